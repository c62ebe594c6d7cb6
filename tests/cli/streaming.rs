//! Pipes that stay open or close early, and signals.

use std::process::Stdio;

use super::running::Running;
use super::*;

#[test]
fn answers_come_while_the_input_is_open() {
    let grid = run("convert --format grid", &[UNIQUE]).out;
    let forms = [
        ("", text(&[UNIQUE])),
        (
            "",
            grid.lines()
                .filter(|line| !line.starts_with('+'))
                .flat_map(|row| [row, "\n"])
                .collect(),
        ),
        ("", grid),
        ("id,puzzle\n", format!("1,{UNIQUE}\n")),
        ("", format!("{{\"puzzle\":\"{UNIQUE}\"}}\n")),
    ];
    for (header, record) in forms {
        let desk = Desk::new();
        let mut run = Running::start(&desk, "check");
        run.send(header);
        for _ in 0..3 {
            run.send(&record);
            assert_eq!(run.line().unwrap(), "unique");
        }
        assert_eq!(run.finish().0, Some(0));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let desk = Desk::new();
    let mut run = Running::start(&desk, &format!("solve --all {EMPTY}"));
    assert_eq!(run.line().unwrap().len(), 81);
    run.lines = None;
    assert_eq!(run.finish(), (Some(0), String::new()));
}

/// The binary, with SIGINT set to `default` or to `ignore` whatever this process has inherited.
#[cfg(target_os = "linux")]
fn with_sigint(action: &str, desk: &Desk, arguments: &str) -> Command {
    let mut command = Command::new("env");
    command.args([
        &format!("--{action}-signal=INT"),
        "TERM=xterm",
        env!("CARGO_BIN_EXE_sudoku-dlx"),
    ]);
    command.args(arguments.split_whitespace()).current_dir(desk.path());
    command
}

#[cfg(target_os = "linux")]
#[test]
fn a_sigint_that_the_parent_ignores_is_ignored() {
    let desk = Desk::new();
    let mut run =
        Running::of(with_sigint("ignore", &desk, "check"), Stdio::piped(), Stdio::piped());
    for _ in 0..3 {
        run.send(&text(&[UNIQUE]));
        assert_eq!(run.line().unwrap(), "unique");
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("kill -INT {}", run.id)]);
        finish(shell, "").is(0, &[]);
    }
    assert_eq!(run.finish().0, Some(0));
}

#[test]
fn a_labelled_puzzle_waits_for_its_solution_and_a_bare_one_does_not() {
    let (desk, wrong) = (Desk::new(), SOLUTION.replacen("53", "35", 1));
    let mut run = Running::start(&desk, "check");
    run.send(&format!("{UNIQUE}\nPuzzle: {UNIQUE}\n"));
    assert_eq!(run.line().unwrap(), "unique");
    run.send(&format!("Solution: {wrong}\n"));
    assert_eq!(run.line().unwrap(), "wrong");
    run.send(&text(&[MULTIPLE]));
    assert_eq!(run.line().unwrap(), "multiple");
    run.send(&format!("Solution:\n{wrong}\n{NONE}\n"));
    assert_eq!(run.line().unwrap(), "none");
    assert!(
        run.finish()
            .1
            .contains("<stdin>:6: this solution came after its puzzle was answered, and is wrong")
    );
}

#[test]
fn a_pause_after_the_first_rows_changes_nothing() {
    /// Longer than the silence after which a whole grid is answered.
    const PAUSE: Duration = Duration::from_millis(250);
    let large = run("generate --box 4x4 --seed 2 --format grid", &[]).out;
    let bare = large.replace([' ', '|', '+', '-'], "").trim_start().replace("\n\n", "\n");
    let marks = run("candidates --techniques none --format grid", &[UNIQUE]).out;
    std::thread::scope(|scope| {
        for grid in [&large, &bare, &marks] {
            scope.spawn(|| {
                let (desk, lines) = (Desk::new(), grid.lines().collect::<Vec<_>>());
                let mut run = Running::start(&desk, "check");
                for part in [&lines[..1], &lines[1..2], &lines[2..4], &lines[4..]] {
                    run.send(&text(part));
                    std::thread::sleep(PAUSE);
                }
                assert_eq!(run.line().unwrap(), "unique");
                assert_eq!(run.finish().0, Some(0));
            });
        }
    });
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_a_partial_count() {
    use super::running::{shown, terminal};

    let listing = ["--method search", "--method search --engine simd"].map(|it| (it, "so far"));
    for (flags, progress) in listing.into_iter().chain([("", "by bands")]) {
        let (desk, (mut screen, device)) = (Desk::new(), terminal());
        let arguments = format!("count {flags}");
        let mut run =
            Running::of(with_sigint("default", &desk, &arguments), Stdio::piped(), device);
        run.send(&text(&[MULTIPLE]));
        assert_eq!(run.line().unwrap(), "5");
        run.send(&text(&[&endless(), UNIQUE]));
        assert!(shown(&mut screen, Some(progress)).contains(progress));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("kill -INT {0}; kill -INT {0}; true", run.id)]);
        finish(shell, "").is(0, &[]);
        assert!(shown(&mut screen, None).contains("is partial"));
        assert!(run.line().unwrap().strip_suffix('+').unwrap().parse::<u128>().unwrap() > 0);
        assert_eq!((run.line(), run.finish().0), (None, Some(130)));
    }
}

#[test]
fn a_killed_run_leaves_the_old_output() {
    let desk = Desk::new().with("out.txt", "old");
    let mut run = Running::start(&desk, "solve -o out.txt");
    // More than the pipe and the window hold, so some answers have been written.
    run.send(&text(&[UNIQUE; 60_000]));
    run.kill();
    assert_eq!(desk.read("out.txt"), "old");
    assert!(desk.files() == 1 || !cfg!(target_os = "linux"));
}

#[cfg(target_os = "linux")]
#[test]
fn many_answers_to_one_record_take_no_more_memory_than_few() {
    for command in ["solve --all --engine simd", "shuffle --seed 1 --copies 1e9"] {
        let desk = Desk::new().with("empty.txt", EMPTY);
        let mut run = Running::start(&desk, &format!("{command} empty.txt"));
        let [early, late] = [20_000, 300_000].map(|lines| {
            (0..lines).for_each(|_| assert!(run.line().is_some()));
            let status = fs::read_to_string(format!("/proc/{}/status", run.id)).unwrap();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
            peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
        });
        assert!(late < early + 10_000, "{command}: {early} kB, then {late} kB");
    }
}
