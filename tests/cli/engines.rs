//! The choice of an engine: the variable, and the advice after a long run.

use super::*;

const SMALL_BOARD: &str = "1.....2..3.....4";

fn with_variable(value: &str, arguments: &str, input: &str) -> Run {
    let desk = Desk::new();
    let mut command = desk.command(arguments.split_whitespace());
    command.env("SUDOKU_DLX_ENGINE", value);
    finish(command, format!("{input}\n"))
}

#[test]
fn the_variable_is_the_default_of_the_flag() {
    with_variable("simd", "check --stats", UNIQUE).is(0, &["unique"]).says("; simd, ");
    with_variable("simd", "check --stats --engine dlx-plain", UNIQUE).says("; dlx-plain, ");
    with_variable("", "check --stats", UNIQUE).says("; dlx, ");
    with_variable("fast", "check", UNIQUE).is(2, &[]).says("SUDOKU_DLX_ENGINE: ").says("simd");
    with_variable("fast", "check --engine simd", UNIQUE).is(0, &["unique"]);
}

#[test]
fn where_its_engine_cannot_serve_the_variable_is_passed_over() {
    for engine in ["simd", "backtrack"] {
        for (arguments, input) in [
            ("count", SMALL_BOARD),
            ("cover --count --memo", "a b\na\nb\na b"),
            ("cover --count", "2|a b\na\na b\nb\na"),
        ] {
            let expected = run(arguments, &[input]);
            assert_eq!(expected.status, 0, "{arguments}: {}", expected.err);
            assert_eq!(with_variable(engine, arguments, input), expected);
        }
    }
    assert_eq!(with_variable("simd", "trace", UNIQUE), run("trace", &[UNIQUE]));
    assert_eq!(with_variable("dlx", "trace --engine simd", UNIQUE).status, 2);
}

/// What a run says on a terminal. It gets `line` again and again for a second.
#[cfg(target_os = "linux")]
fn said_on_a_terminal(arguments: &str, line: &str, pause: Duration) -> String {
    use std::io::{Read, Write};
    use std::process::Stdio;

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut screen = fs::File::from(openpt(flags).unwrap());
    unlockpt(&screen).unwrap();
    let desk = Desk::new();
    let mut child = (desk.command(arguments.split_whitespace()))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(ioctl_tiocgptpeer(&screen, flags).unwrap())
        .spawn()
        .unwrap();
    let reader = std::thread::spawn(move || {
        let mut said = Vec::new();
        // The end of a terminal reads as an error.
        _ = screen.read_to_end(&mut said);
        String::from_utf8_lossy(&said).into_owned()
    });
    let (mut input, start) = (child.stdin.take().unwrap(), std::time::Instant::now());
    let lines = text(&vec![line; if pause.is_zero() { 1000 } else { 1 }]);
    while start.elapsed() < Duration::from_secs(1) {
        input.write_all(lines.as_bytes()).unwrap();
        std::thread::sleep(pause);
    }
    drop(input);
    child.wait().unwrap();
    reader.join().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_run_on_a_terminal_names_simd_only_if_that_would_have_paid() {
    let advice = |arguments, line, pause| {
        said_on_a_terminal(arguments, line, Duration::from_millis(pause))
            .matches("--engine simd")
            .count()
    };
    assert_eq!(advice("count", MULTIPLE, 0), 1);
    assert_eq!(advice("count -q", MULTIPLE, 0), 0);
    assert_eq!(advice("count --engine dlx", MULTIPLE, 0), 0);
    assert_eq!(advice("count", UNIQUE, 0), 0, "it needs no guess");
    assert_eq!(advice("count", MULTIPLE, 250), 0, "it waits for its input");
}
