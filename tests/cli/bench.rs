//! `bench`, with small shell commands as the outside solvers.
#![cfg(unix)]

use super::*;

fn bench(flags: &str, against: &[&str]) -> (Desk, Run) {
    bench_on(&[UNIQUE, MULTIPLE, NONE], flags, against)
}

fn bench_on(corpus: &[&str], flags: &str, against: &[&str]) -> (Desk, Run) {
    let desk = Desk::new().with("few.txt", text(corpus));
    let arguments = format!("bench few.txt -n 30 --repeats 2 {flags}");
    let outside = against.iter().flat_map(|&solver| ["--against", solver]);
    let mut command = desk.command(arguments.split_whitespace().chain(outside));
    command.env("SOLVER", env!("CARGO_BIN_EXE_sudoku-dlx"));
    let run = finish(command, "");
    (desk, run)
}

fn column(run: &Run, name: &str) -> Vec<String> {
    run.objects().iter().map(|row| row.get(name).unwrap().to_string().replace('"', "")).collect()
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
    for row in data.objects() {
        let [least, median] =
            ["microseconds_min", "microseconds"].map(|it| row[it].as_f64().unwrap());
        assert!(0.0 < least && least <= median);
    }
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
        "numbered=\"$SOLVER\" solve | grep -n .",
    ];
    let run = bench("--engine simd --format jsonl", &against).1;
    assert_eq!((run.status, column(&run, "status")), (0, vec!["ok".to_owned(); 4]), "{}", run.err);
    assert_eq!(column(&run, "timing"), ["whole process"; 4]);
}

#[test]
fn counts_are_taken_for_verdicts_alone_or_beside_other_output() {
    let against = [
        "limited=\"$SOLVER\" count | sed -E 's/^([3-9]|..+)$/2/'",
        "whole=\"$SOLVER\" count",
        "announced=wc -l < {in}; \"$SOLVER\" count {in}; echo done",
        "fields=\"$SOLVER\" count {in} | paste -d: {in} -",
    ];
    let run = bench("--engine simd --mode check --format jsonl", &against).1;
    assert_eq!((run.status, column(&run, "status")), (0, vec!["ok".to_owned(); 5]), "{}", run.err);

    let run = bench("--engine simd --mode check", &["hopeful=sed 's/.*/count: 1/'"]).1;
    assert_eq!(
        run.says("hopeful: wrong: no right answer").says("; received \"count: 1\"").status,
        1
    );
    bench("--engine simd", &["mute=echo usage: mute FILE"])
        .1
        .says("the first line is \"usage: mute FILE\"");
    assert_eq!(bench("--engine simd", &["counter=\"$SOLVER\" count"]).1.status, 1);
}

#[test]
fn a_solver_that_proves_nothing_gets_no_time() {
    let against = [
        "honest=\"$SOLVER\" check",
        "constant=sed s/.*/unique/",
        "first=\"$SOLVER\" solve",
        "hopeful=\"$SOLVER\" solve | sed 's/^[1-9]*$/& unique/'",
        "trusting=\"$SOLVER\" check | sed s/none/unique/",
    ];
    let run = bench_on(&[UNIQUE], "--engine simd --mode check --format jsonl", &against).1;
    assert_eq!(column(&run, "status"), ["ok", "ok", "wrong", "wrong", "wrong", "wrong"]);
    assert_eq!(column(&run, "microseconds")[2..], ["null"; 4]);
    run.says("constant: wrong: on puzzles with no solution, one and several: no right answer");
    assert_eq!(run.says("first: wrong: no verdict or count for puzzle 1").status, 1);
}

#[test]
fn a_time_that_may_mislead_comes_with_a_warning() {
    let against = [
        "late=sleep 0.5; \"$SOLVER\" solve",
        "steady=while read line; do sleep 0.05; echo $line; done | \"$SOLVER\" solve",
    ];
    let run = bench("--engine simd", &against).1;
    run.says("late: warning: the run is so short that starting the process dominates");
    assert!(!run.err.contains("steady"), "{}", run.err);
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
