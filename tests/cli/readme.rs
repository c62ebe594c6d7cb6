//! The shell examples of the README and the docs print what they show.
#![cfg(unix)]

use super::*;

const PAGES: &[&str] = &[
    include_str!("../../README.md"),
    include_str!("../../docs/commands.md"),
    include_str!("../../docs/formats.md"),
    include_str!("../../docs/making.md"),
    include_str!("../../docs/hunting.md"),
    include_str!("../../docs/boards.md"),
    include_str!("../../docs/setters.md"),
    include_str!("../../docs/cover.md"),
    include_str!("../../docs/scaling.md"),
    include_str!("../../docs/data-sets.md"),
];

#[test]
fn console_examples_print_what_they_show() {
    let binary = Path::new(env!("CARGO_BIN_EXE_sudoku-dlx"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let blocks = PAGES.iter().flat_map(|page| page.split("```console").skip(1));
    let examples: Vec<_> =
        blocks.flat_map(|block| block.split("```").next().unwrap().split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 8);

    let desk = Desk::new();
    std::os::unix::fs::symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"),
        desk.path().join("puzzles"),
    )
    .unwrap();
    for example in examples {
        let mut lines = example.lines();
        let script = lines.next().unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {script}")])
            .current_dir(desk.path())
            .env("PATH", &path);
        shell.env_remove("CLICOLOR_FORCE");
        assert_eq!(finish(shell, "").lines(), lines.collect::<Vec<_>>(), "{script}");
    }
}
