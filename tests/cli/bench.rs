//! `bench`, with small shell commands as the outside solvers.
#![cfg(unix)]

use super::*;

fn bench(flags: &str, against: &[&str]) -> (Desk, Run) {
    let desk = Desk::new().with("few.txt", text(&[UNIQUE, MULTIPLE, NONE]));
    let arguments = format!("bench few.txt -n 30 --repeats 2 {flags}");
    let outside = against.iter().flat_map(|&solver| ["--against", solver]);
    let mut command = desk.command(arguments.split_whitespace().chain(outside));
    command.env("SOLVER", env!("CARGO_BIN_EXE_sudoku-dlx"));
    let run = finish(command, "");
    (desk, run)
}

fn column(run: &Run, name: &str) -> Vec<String> {
    run.objects().iter().map(|object| object[name].to_string().replace('"', "")).collect()
}

#[test]
fn the_report_states_its_conditions_in_every_format() {
    let (desk, table) = bench("--mode check -j 1 --chart chart.svg", &[]);
    assert_eq!((table.status, table.lines().len()), (0, 6));
    assert!(
        table.lines()[0].starts_with("uniqueness, in memory; ")
            && table.lines()[0].contains("1 thread;")
    );
    assert!(table.out.contains("1.00x") && desk.read("chart.svg").contains(">dlx-plain<"));

    let data = bench("--format jsonl", &[]).1;
    assert_eq!(column(&data, "solver"), ["dlx", "dlx-plain", "simd"]);
    assert_eq!(column(&data, "mode"), ["first solution"; 3]);
    assert!(
        data.objects()
            .iter()
            .all(|row| row["microseconds_min"].as_f64() <= row["microseconds"].as_f64())
    );
    let csv = bench("--format csv --engine backtrack", &[]).1;
    assert!(
        csv.lines()[0].starts_with("corpus,solver,status,")
            && csv.lines()[1].starts_with("few.txt,backtrack,ok,30,")
    );
}

#[test]
fn outside_solvers_may_use_pipes_or_files_and_say_more_than_the_solution() {
    let against = [
        "pipe=\"$SOLVER\" solve",
        "files=\"$SOLVER\" solve --format csv {in} -o {out}",
        "verdicts=\"$SOLVER\" check",
    ];
    let run = bench("--engine simd --mode check --format jsonl", &against).1;
    assert_eq!((run.status, column(&run, "status")), (0, vec!["ok".to_owned(); 4]), "{}", run.err);
    assert_eq!(column(&run, "timing"), ["whole process"; 4]);
}

#[test]
fn a_solver_that_fails_gets_no_time() {
    let against = [
        "liar=tr . 1",
        "lazy=\"$SOLVER\" solve | head -n 29",
        "vague=\"$SOLVER\" check; true",
        "broken=kill -9 $$",
        "flood=yes",
    ];
    let run = bench("--engine dlx --format jsonl", &against).1;
    assert_eq!(column(&run, "status"), ["ok", "wrong", "wrong", "wrong", "crashed", "wrong"]);
    assert_eq!(column(&run, "microseconds")[1..], ["null"; 5]);
    assert_eq!(run.says("liar: wrong: no right answer to puzzle").status, 1);

    let run = bench("--engine dlx --format jsonl --timeout 1", &["sleeper=sleep 600"]).1;
    assert_eq!((run.status, column(&run, "status").pop()), (3, Some("hung".into())));
}

#[test]
fn the_seed_fixes_the_shuffled_puzzles() {
    let seen = |seed: u64| {
        bench(&format!("--engine dlx --seed {seed}"), &["spy=tee seen.txt"]).0.read("seen.txt")
    };
    assert_eq!(seen(4), seen(4));
    assert_ne!(seen(4), seen(5));
    assert!(!seen(4).contains(UNIQUE));
    let counts = run("count", &[&seen(4)]);
    assert_eq!(
        ["0", "1", "5"].map(|count| counts.lines().iter().filter(|&&line| line == count).count()),
        [10; 3]
    );
}
