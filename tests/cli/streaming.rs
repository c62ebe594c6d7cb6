//! Pipes that stay open or close early, and signals.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::*;

fn start(desk: &Desk, arguments: &str) -> (Child, Lines<BufReader<ChildStdout>>) {
    let mut command = desk.command(arguments.split_whitespace());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    (child, lines)
}

fn send(child: &mut Child, text: &str) {
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
}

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
        let (mut child, mut lines) = start(&desk, "check");
        send(&mut child, header);
        for _ in 0..3 {
            send(&mut child, &record);
            assert_eq!(lines.next().unwrap().unwrap(), "unique");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let desk = Desk::new();
    let (child, mut lines) = start(&desk, &format!("solve --all {EMPTY}"));
    assert_eq!(lines.next().unwrap().unwrap().len(), 81);
    drop(lines);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_a_partial_count() {
    for engine in ["dlx", "simd"] {
        let desk = Desk::new();
        let (mut child, mut lines) = start(&desk, &format!("count --engine {engine}"));
        // The first answer shows that Ctrl-C is being caught.
        send(&mut child, &text(&[MULTIPLE]));
        assert_eq!(lines.next().unwrap().unwrap(), "5");
        send(&mut child, &text(&[EMPTY, UNIQUE]));
        std::thread::sleep(Duration::from_millis(500));
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {0}; kill -INT {0}; true", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let rest: Vec<_> = lines.map(Result::unwrap).collect();
        let [count] = &rest[..] else { panic!("{rest:?}") };
        assert!(count.strip_suffix('+').unwrap().parse::<u64>().unwrap() > 0);
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn a_killed_run_leaves_the_old_output() {
    let desk = Desk::new().with("out.txt", "old");
    let (mut child, _lines) = start(&desk, "solve -o out.txt");
    // More than the pipe and the window hold, so some answers have been written.
    send(&mut child, &text(&[UNIQUE; 60_000]));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(desk.read("out.txt"), "old");
    assert!(desk.files() == 1 || !cfg!(target_os = "linux"));
}
