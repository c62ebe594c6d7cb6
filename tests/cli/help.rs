//! `--help`, `completions` and `man`.

use super::*;

fn commands() -> Vec<String> {
    let help = run("--help", &[]).out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    names.map(String::from).collect()
}

#[test]
fn every_command_has_an_example_a_section_of_the_manual_and_completions() {
    let (manual, bash) = (run("man", &[]).out, run("completions bash", &[]).out);
    assert!(commands().len() >= 20 && manual.contains(".TH sudoku-dlx 1"));
    for name in commands() {
        let help = run(&format!("{name} --help"), &[]).out;
        let examples = help.split_once("\nExample").unwrap_or_else(|| panic!("{name} has none")).1;
        assert!(examples.contains(&format!("sudoku-dlx {name} ")), "{name}");
        assert!(
            manual.contains(&format!(".SH \"sudoku\\-dlx {name}\""))
                && bash.contains(&format!(",{name})"))
        );
    }
    run("completions tcsh", &[]).is(2, &[]).says("possible values");
}

#[cfg(unix)]
#[test]
fn bash_completes_flags_and_their_values_after_each_command() {
    let desk = Desk::new().with("script", &run("completions bash", &[]).out);
    let offered = |words: &str| {
        let call = format!(
            "source ./script; COMP_WORDS=(sudoku-dlx {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _sudoku__dlx sudoku-dlx ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo -n ${{COMPREPLY[@]}}"
        );
        let mut bash = std::process::Command::new("bash");
        String::from_utf8(
            bash.args(["-c", &call]).current_dir(desk.path()).output().unwrap().stdout,
        )
        .unwrap()
    };
    for name in commands() {
        assert_eq!(offered(&format!("{name} --hel")), "--help", "{name}");
    }
    assert_eq!(offered("solve --engine si"), "simd");
}

#[test]
fn only_commands_that_serve_other_boards_offer_them() {
    let mut offering = commands();
    offering.retain(|name| run(&format!("{name} --help"), &[]).out.contains("--regions"));
    assert_eq!(
        offering,
        [
            "solve",
            "check",
            "count",
            "convert",
            "candidates",
            "generate",
            "minimize",
            "shuffle",
            "dedupe",
            "sort",
            "score",
            "print",
            "matrix"
        ]
    );
}

#[test]
fn the_help_of_a_command_starts_as_the_list_of_commands_describes_it() {
    let list = run("--help", &[]).out;
    for name in commands() {
        let help = run(&format!("{name} --help"), &[]).out;
        let about = help.lines().next().unwrap();
        assert!(list.lines().any(|line| line.contains(&name) && line.ends_with(about)), "{about}");
    }
}
