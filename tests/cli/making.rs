//! `generate`, `minimize`, `shuffle`, `canonical`, `dedupe` and `print`.

use sudoku_dlx::{Recipe, Solver};

use super::*;

/// These pin the seeds: a release that changes one of them breaks a promise.
const GOLDEN: &str = include_str!("golden.txt");
const COLLECTIONS: [&str; 6] = [
    include_str!("../../puzzles/minimal.txt"),
    include_str!("../../puzzles/easy.txt"),
    include_str!("../../puzzles/medium.txt"),
    include_str!("../../puzzles/hard.txt"),
    include_str!("../../puzzles/diabolical.txt"),
    include_str!("../../puzzles/tough.txt"),
];

#[test]
fn seeds_give_what_they_always_gave() {
    for line in GOLDEN.lines() {
        let (arguments, expected) = line.split_once(" => ").unwrap();
        assert_eq!(run(arguments, &[UNIQUE]).lines().last(), Some(&expected), "{arguments}");
    }
}

#[test]
fn each_collection_starts_as_its_heading_makes_it() {
    for collection in COLLECTIONS {
        let lines: Vec<_> = collection.lines().collect();
        let flags =
            lines[0].strip_prefix(&format!("# sudoku-dlx generate -n {} ", lines.len() - 1));
        run(&format!("generate -n 2 {}", flags.unwrap()), &[]).is(0, &lines[1..3]);
    }
}

#[test]
fn no_two_puzzles_of_the_collections_share_a_solution() {
    let solved = run("solve", &[&COLLECTIONS.concat()]);
    let solutions = std::collections::BTreeSet::from_iter(solved.lines());
    assert_eq!(solutions.len(), 2800);
}

#[test]
fn the_library_and_any_number_of_threads_make_the_same_puzzles() {
    let solver = Solver::new();
    let puzzles = solver.generate(&Recipe::new(), 5).unwrap().take(600);
    let expected: String = puzzles.map(|puzzle| format!("{puzzle}\n")).collect();
    for threads in [1, 3] {
        assert_eq!(run(&format!("generate -n 600 --seed 5 -j {threads}"), &[]).out, expected);
    }
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_run() {
    for command in ["generate -n 3", "shuffle"] {
        let first = run(command, &[UNIQUE]);
        assert_eq!(run(&format!("{command} --{}", first.err), &[UNIQUE]).out, first.out);
        assert!(first.status == 0 && first.err.starts_with("seed "));
        assert_ne!(run(command, &[UNIQUE]).out, first.out);
    }
}

#[test]
fn generated_tables_and_grids_read_back() {
    let lines = run("generate -n 3 --seed 2", &[]).out;
    for format in ["csv", "jsonl", "grid"] {
        let written = run(&format!("generate -n 3 --seed 2 --format {format}"), &[]).out;
        assert_eq!(run("convert", &[&written]).out, lines);
        run("check --minimal", &[&written]).is(0, &["minimal"; 3]);
    }
}

#[test]
fn impossible_and_hopeless_requests_end() {
    run("generate --clues 10..16", &[]).is(2, &[]).says("fewer than 17 clues");
    run("generate --clues 30..20", &[]).is(2, &[]).says("from low to high");
    run("generate -n 2 --clues 60 --minimal --timeout 0.05", &[]).is(3, &["timeout"; 2]);
}

#[test]
fn minimize_leaves_what_check_calls_minimal() {
    let minimal = run("minimize", &[UNIQUE, MULTIPLE, NONE]);
    assert_eq!((minimal.status, &minimal.lines()[1..]), (1, &["multiple", "none"][..]));
    let records = [minimal.lines()[0], UNIQUE, MULTIPLE];
    run("check --minimal", &records).is(1, &["minimal", "redundant", "multiple"]);
    run("check --keep redundant", &records).is(0, &[UNIQUE]);
    run("solve", &records[..1]).is(0, &[SOLUTION]);
    let objects = run("check --minimal --format jsonl", &records).objects();
    assert_eq!(objects[0]["redundant"].to_string(), "[]");
    assert_eq!(objects[1]["redundant"][0].to_string(), "[1,1,5]");
}

#[test]
fn shuffles_differ_from_record_to_record_and_keep_their_form() {
    let records = [UNIQUE, UNIQUE, MULTIPLE, NONE, CLASH];
    let shuffled = run("shuffle --seed 1", &records);
    assert_ne!(shuffled.lines()[0], shuffled.lines()[1]);
    assert_eq!(run("canonical", &shuffled.lines()).out, run("canonical", &records).out);
}

#[test]
fn dedupe_keeps_the_first_of_each_class_as_it_was_written() {
    let originals: Vec<_> = COLLECTIONS[0].lines().skip(1).collect();
    let copies = run("shuffle --seed 1", &originals).out;
    let rows = |puzzles: Vec<&str>, tag: &str| -> String {
        puzzles.iter().map(|puzzle| format!("\"{tag}\",{}\r\n", puzzle.replace('.', "0"))).collect()
    };
    let first = format!("id,quiz\r\n{}", rows(originals.clone(), "a, b"));
    let desk = Desk::new().with("all.csv", first.clone() + &rows(copies.lines().collect(), "c"));
    assert_eq!(desk.run("dedupe -j3 all.csv", "").out, first);

    let desk = desk.with("train.txt", &copies[82..]).with("bad.txt", &UNIQUE[1..]);
    assert_eq!(
        desk.run("dedupe --exclude train.txt all.csv", "").lines(),
        first.lines().take(2).collect::<Vec<_>>()
    );
    desk.run("dedupe --exclude bad.txt all.csv", "").is(2, &[]).says("bad.txt:1: 80 cells");
    run("dedupe --format line", &[UNIQUE, &UNIQUE[1..], UNIQUE, NONE])
        .is(2, &[UNIQUE, "invalid", NONE]);
}

#[test]
fn print_sets_numbered_pages_with_labels_levels_and_answers() {
    let desk = Desk::new().with("in.txt", text(&[&format!("{UNIQUE}\t<A&B>"), UNIQUE, MULTIPLE]));
    desk.run("print in.txt --per-page 2 --answers -o b.svg", "")
        .is(0, &[])
        .says("in.txt:3: warning: several");
    let svg = desk.read("b.svg");
    let count = |text: &str| svg.matches(text).count();
    assert_eq!(
        [count("<g "), count(">&lt;A&amp;B&gt;<"), count(">easy<"), count(">Answers<")],
        [3, 2, 4, 1]
    );

    desk.run("print in.txt --per-page 1 --paper letter -o b.pdf", "").is(0, &[]);
    let pdf = String::from_utf8_lossy(&fs::read(desk.path().join("b.pdf")).unwrap()).into_owned();
    assert!(pdf.starts_with("%PDF") && pdf.contains("/Count 3") && pdf.contains("[0 0 612 792]"));
    desk.run("print --title 数独 -o c.pdf", UNIQUE).says("not in the PDF's font");
    desk.run("print --title a\u{ffff}b -o c.svg", UNIQUE).is(0, &[]);
    assert!(desk.read("c.svg").contains("a\\u{ffff}b") && !desk.read("c.svg").contains('\u{ffff}'));
    desk.run("print in.txt", "").is(2, &[]).says("-o FILE.pdf");
    desk.run("print -o d.pdf", "").is(2, &[]).says("no puzzle");
}
