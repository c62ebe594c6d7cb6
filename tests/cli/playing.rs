//! `play`, and the help that someone at a terminal gets.

use std::net::TcpListener;

use super::running::Running;
use super::*;

#[test]
fn play_prints_its_address_and_refuses_a_port_in_use_or_an_input_without_puzzles() {
    let desk = Desk::new().with("empty.txt", "# nothing\n");
    let mut board = Running::start(&desk, "play --no-open --port 0");
    let address = board.line().unwrap();
    let port = address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
    assert!(TcpListener::bind(format!("127.0.0.1:{port}")).is_err());
    desk.run(&format!("play --no-open --port {port}"), "")
        .is(2, &[])
        .says(&format!("port {port} is in use"));
    board.kill();
    desk.run("play --no-open --port 0 empty.txt", "").is(2, &[]).says("empty.txt: no puzzle found");
    desk.run("play --no-open --port 0 missing.txt", "").is(2, &[]).says("missing.txt");
}

/// Ctrl-C goes to a whole group of processes.
#[cfg(target_os = "linux")]
#[test]
fn the_browser_that_play_starts_is_not_in_its_group() {
    use std::os::unix::fs::PermissionsExt;
    use std::{fs, thread, time::Duration};

    let desk = Desk::new()
        .with("xdg-open", "#!/bin/sh\nread -r stat </proc/$$/stat\necho \"$stat\" >stat\n");
    fs::set_permissions(desk.path().join("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = desk.command(["play", "--port", "0"]);
    let quiet = std::process::Stdio::null;
    let mut board =
        command.env("PATH", desk.path()).stdout(quiet()).stderr(quiet()).spawn().unwrap();
    let group = |stat: String| stat.rsplit(')').next()?.split_whitespace().nth(2).map(String::from);
    let browser = (0..2000).find_map(|_| {
        thread::sleep(Duration::from_millis(10));
        group(fs::read_to_string(desk.path().join("stat")).ok()?)
    });
    let own = group(fs::read_to_string(format!("/proc/{}/stat", board.id())).unwrap());
    board.kill().and_then(|()| board.wait()).unwrap();
    assert_ne!(browser.expect("a browser is started"), own.unwrap());
}

#[test]
fn a_puzzle_or_a_file_in_place_of_a_command_gets_a_tip() {
    let desk = Desk::new().with("mine.txt", UNIQUE);
    for argument in [UNIQUE, "mine.txt"] {
        desk.run(argument, "").is(2, &[]).says("put a command before it");
    }
    assert!(!desk.run("slove", "").says("solve").err.contains("put a command"));
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_hint_asks_labels_its_grid_and_advises() {
    use std::io::Write;

    use super::running::{device, shown, terminal};

    let hint = |position: &str| {
        let (mut screen, _) = terminal();
        let desk = Desk::new();
        let mut child = desk
            .command(["hint"])
            .env("NO_COLOR", "1")
            .stdin(device(&screen))
            .stdout(device(&screen))
            .stderr(device(&screen))
            .spawn()
            .unwrap();
        assert!(shown(&mut screen, Some("Ctrl-D")).starts_with("Paste the position"));
        write!(screen, "{position}\n\x04").unwrap();
        let text = shown(&mut screen, None).replace('\r', "");
        child.wait().unwrap();
        text
    };
    let grid_of =
        |text: &str| text[text.find("     c1").unwrap()..=text.rfind('+').unwrap()].to_owned();

    let single = grid_of(&hint(UNIQUE));
    assert!(
        single.starts_with("     c1 c2 c3   c4") && single.contains("\nr1 | 5  3  .  | .  7"),
        "{single}"
    );
    run("convert", &[&single]).is(0, &[UNIQUE]);

    let puzzle =
        "..38..4..7........5....61....5.2...3.6.....5.1..4..2....75....8........6..8..45..";
    let stalled = run("candidates --techniques singles", &[puzzle]).out;
    let text = hint(stalled.trim());
    assert!(text.contains("Swordfish"), "{text}");
    run("convert", &[&grid_of(&text)]).is(0, &[stalled.trim()]);

    let cell_lost = grid_of(&text).replace("23* 8", "238");
    assert_eq!(run("convert", &[&cell_lost]).status, 2);

    assert!(hint(NONE).contains("--original PUZZLE"));
}
