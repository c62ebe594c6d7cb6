//! Other sizes, shapes and rules.

use super::*;

const JIGSAW: &str = "--regions AAABBAABBBCCDDDCCEDDCEEEE";

fn generated(flags: &str) -> [String; 2] {
    let object = &run(&format!("generate --seed 1 --format jsonl {flags}"), &[]).objects()[0];
    ["puzzle", "solution"].map(|key| object[key].as_str().unwrap().into())
}

#[test]
fn counts_are_the_known_ones() {
    let (four, six) = (".".repeat(16), format!("123456{}", ".".repeat(30)));
    for engine in ["dlx", "dlx-plain"] {
        run(&format!("count --engine {engine} {four}"), &[]).is(0, &["288"]);
        run(&format!("count --engine {engine} --rules x"), &[&four]).is(0, &["48"]);
        run(&format!("count --engine {engine} --box 1x4"), &[&four]).is(0, &["576"]);
        run(&format!("count --engine {engine} --box 3x2"), &[&six]).is(0, &["39168"]);
    }
    run("count --limit 7", &[&six]).is(0, &["7+"]).says("boxes of 2 x 3");
    assert_eq!(
        run("solve --all", &[&four])
            .lines()
            .into_iter()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        288
    );
}

#[test]
fn what_is_generated_is_minimal_and_reads_back_from_every_format() {
    let shapes = [
        "--box 2x2",
        "--box 2x4",
        "--box 4x3",
        "--box 4x4",
        "--rules x,windoku",
        "--symbols abcdefghi",
        JIGSAW,
    ];
    for flags in shapes {
        let [puzzle, solution] = generated(flags);
        run(&format!("solve {flags}"), &[&puzzle]).is(0, &[&solution]);
        for format in ["line", "grid", "csv", "jsonl"] {
            let written = run(&format!("check --format {format} {flags}"), &[&puzzle, &puzzle]).out;
            let written = if format == "line" { text(&[&puzzle, &puzzle]) } else { written };
            run(&format!("check --minimal {flags}"), &[&written]).is(0, &["minimal"; 2]);
        }
    }
}

#[test]
fn the_rules_hold_in_a_solution() {
    let [_, solution] = generated("--rules x,windoku");
    let window = |corner: usize| (0..9).map(|n| corner + n / 3 * 9 + n % 3).collect::<Vec<_>>();
    let diagonals = [(0..9).map(|n| 10 * n).collect(), (1..10).map(|n| 8 * n).collect()];
    for cells in [10, 14, 46, 50].map(window).into_iter().chain(diagonals) {
        assert!(
            (b'1'..=b'9').all(|digit| cells.iter().any(|&cell| solution.as_bytes()[cell] == digit))
        );
    }
}

#[test]
fn sizes_and_symbols_are_told_from_the_records() {
    let [puzzle, solution] = generated("--box 4x4");
    let spelled = |text: &str, spell: &dyn Fn(u32) -> String, gap: &str| {
        let cells: Vec<_> =
            text.chars().map(|c| c.to_digit(17).map_or(".".into(), spell)).collect();
        cells
            .chunks(16)
            .map(|row| row.join(gap) + if gap.is_empty() { "" } else { "\n" })
            .collect::<String>()
    };
    let (hexadecimal, letter) =
        (|digit: u32| format!("{:X}", digit - 1), |digit: u32| char::from(64 + digit as u8).into());
    for spell in [&hexadecimal as &dyn Fn(u32) -> String, &letter] {
        for gap in ["", " "] {
            run("solve", &[&spelled(&puzzle, spell, gap)]).is(0, &[&spelled(&solution, spell, "")]);
        }
    }
    let numbers = spelled(&puzzle, &|digit| digit.to_string(), " ");
    for text in [
        numbers.replace('.', "0"),
        numbers.replace('\n', " "),
        format!("Big one\n{}", numbers.replace(' ', ",")),
        puzzle.to_lowercase(),
    ] {
        run("solve", &[&text]).is(0, &[&solution]);
    }
    let [large, _] = generated("--box 5x5");
    run(&format!("check {large}"), &[]).is(0, &["unique"]);
}

#[test]
fn a_file_has_one_size() {
    let [four, sixteen] = ["--box 2x2", "--box 4x4"].map(|flags| generated(flags)[0].clone());
    run("check", &[UNIQUE, &sixteen, &four, UNIQUE])
        .is(2, &["unique", "invalid", "invalid", "unique"]);
    run("check", &[&sixteen, UNIQUE, &sixteen[1..], &sixteen])
        .is(2, &["unique", "invalid", "invalid", "unique"])
        .says(":3: 255 cells, expected 256");
    run("check", &[&UNIQUE[..36], UNIQUE]).is(2, &["invalid", "unique"]);
    run("count", &["................"; 16]).is(2, &[]).says("4 x 4 or 16 x 16");
    run("count --box 2x2", &["................"; 16]).is(0, &["288"; 16]);
}

#[test]
fn a_damaged_grid_spoils_only_itself() {
    let lines = [
        "12..", "..1.", "2...", "", "1...", "..2.", ".3..", "...4", "", "1...", "..2", ".3..",
        "...4",
    ];
    let run = run("convert --box 2x2", &lines);
    run.is(2, &["invalid", "1.....2..3.....4", "invalid"])
        .says(":1: a grid of 3 rows, expected 4")
        .says(":11: a row of 3 cells");
}

#[test]
fn grids_as_people_write_them() {
    const WANTED: &str = "1..4.41.2..3.32.";
    for text in [
        "1.|.4\n.4|1.\n--|--\n2.|.3\n.3|2.",
        "----\n1..4\n.41.\n2..3\n.32.\n----",
        "1--4\n-41-\n\n2--3\n-32-",
        "1,,,4\n,4,1,\n2,,,3\n,3,2,",
        "|1| | |4|\n| |4|1| |\n|2| | |3|\n| |3|2| |",
        "7\n1..4\n.41.\n2..3\n.32.",
        "1234341221434321,1..4.41.2..3.32.",
        r#"{"puzzle":[[1,null,"",4],[0,4,1,0],[2,0,0,3],[0,3,2,0]]}"#,
    ] {
        run("convert", &[text]).is(0, &[WANTED]);
    }
    run("solve", &["A..D.DA.B..C.CB."]).is(0, &["ABCDCDABBADCDCBA"]);
    let tall = run("generate --box 3x2 --seed 1 --format grid", &[]).out;
    run("check", &[&tall]).is(0, &["unique"]).says("boxes of 3 x 2");
}

#[test]
fn a_lost_puzzle_keeps_its_place_and_no_other_is_made_up() {
    const GOOD: &str = "1..4\n.41.\n2..3\n.32.\n";
    for damaged in [
        "1..4.41.2..3.32,1234341221434321",
        ",1234341221434321",
        "NA",
        "1..\n",
        "1..4\n.\n2..3\n.32.\n",
        "1..4\n1..4\n.41.\n2..3\n.32.\n",
        "1..4\n.41.\n",
    ] {
        run("check", &[GOOD, damaged, GOOD]).is(2, &["unique", "invalid", "unique"]);
    }
    run("convert --box 2x2", &[r#"{"puzzle":[[1,0,0,4],[0,4,1],[0,2,0,0,3],[0,3,2,0]]}"#])
        .is(2, &["invalid"]);
    run("solve", &["1..4\n.41.\n2..3\n.325"])
        .is(2, &["invalid"])
        .says(":4: stray character '5' at position 4");
}

#[test]
fn verdicts_have_their_reasons() {
    let lines = ["11..............", "1...............", "1............... 2134341212434321"];
    let reasons: Vec<_> = run("check --format jsonl", &lines)
        .objects()
        .iter()
        .map(|it| it["reason"].to_string())
        .collect();
    assert_eq!(reasons[0], "\"r1c1 and r1c2 both hold 1 in row 1\"");
    assert!(
        reasons[1].contains("two solutions differ at r")
            && reasons[2].contains("r1c1 holds 2, which the puzzle")
    );
    run("solve", &lines[1..2]).says("more than one solution");
}

#[test]
fn what_serves_only_classic_sudoku_says_so() {
    for command in
        ["rate", "canonical", "trace -o t.svg", "solve --engine simd", "check --engine backtrack"]
    {
        run(command, &["1..............."]).is(2, &[]).says("serves only classic");
        run(&format!("{command} --rules x"), &[UNIQUE]).is(2, &[]).says("serves only classic");
    }
    run("generate --box 2x3 --level easy", &[]).is(2, &[]).says("only for classic");
}

#[test]
fn rules_that_make_no_board_are_refused() {
    for (flags, message) in [
        ("--box 6x6", "the sizes are 4 to 25"),
        ("--box 2x3 --rules windoku", "square boxes"),
        ("--box 2x2 --symbols 123", "3 symbols"),
        ("--symbols 1231", "twice"),
        ("--symbols 12345", "give it regions"),
        ("--regions 1122112233443345", "has 3 cells, expected 4"),
        ("--regions 112211223344334", "15 cells, expected 16"),
        ("--regions 1112133223443244 --rules x,windoku", "no grid"),
    ] {
        run(&format!("generate {flags}"), &[]).is(2, &[]).says(message);
    }
}

#[test]
fn a_small_board_runs_out_of_classes_but_not_of_puzzles() {
    let run = run("generate --box 2x2 -n 60 --seed 1", &[]);
    assert_eq!(
        run.says("equivalent to earlier")
            .lines()
            .into_iter()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        60
    );
}

#[test]
fn print_draws_diagonals_and_tints_windows() {
    let (desk, [puzzle, _]) = (Desk::new(), generated("--rules x,windoku"));
    desk.run("print --rules x,windoku --answers -o b.svg", &*puzzle).is(0, &[]);
    let svg = desk.read("b.svg");
    assert_eq!([svg.matches("<rect x=").count(), svg.matches("<path").count()], [2 * 36, 2 * 3]);
    // A diagonal is one stroke in a blank cell, and two short ones around a digit.
    let givens =
        (0..9).flat_map(|n| [10 * n, 8 * n + 8]).filter(|&it| &puzzle[it..=it] != ".").count();
    let strokes = svg
        .split("<path")
        .skip(1)
        .step_by(3)
        .map(|path| path.split('>').next().unwrap().matches('M').count());
    assert!(strokes.eq([18 + givens, 36]));
}

/// The links alone take minutes or more on each of these.
const STUCK_WITH_GRIDS: &str =
    "--regions 111112233112222333112223333444444666444555666775585666755888889757789999777889999";
const STUCK_WITHOUT: &str =
    "--regions 114223333114223666114223336114525536144522566744555566747888999777888889777899999";

#[test]
fn boards_on_which_the_links_are_stuck_get_their_verdicts() {
    for (flags, cells) in [(STUCK_WITH_GRIDS, 81), ("--box 4x4 --rules x,windoku", 256)] {
        let empty = ".".repeat(cells);
        let grids = run(&format!("solve --all --limit 3 {flags}"), &[&empty]);
        run(&format!("check {flags}"), &grids.lines()).is(0, &["unique"; 3]);
        run(&format!("solve {flags}"), &[&empty, &empty]).is(0, &[grids.lines()[0]; 2]);
        run(&format!("check {flags}"), &[&empty]).is(1, &["multiple"]);
        run(&format!("count --limit 30 {flags}"), &[&empty]).is(0, &["30+"]);
    }
    for (command, status, answer) in [
        ("solve", 1, "none"),
        ("check", 1, "none"),
        ("count", 0, "0"),
        ("count --estimate", 0, "0 ±0%"),
    ] {
        run(&format!("{command} {STUCK_WITHOUT}"), &[EMPTY]).is(status, &[answer]);
    }
}

#[test]
fn generate_refuses_what_cannot_exist() {
    for (flags, cause) in [
        (STUCK_WITHOUT, "no grid meets these rules"),
        ("--box 2x2 --clues 3", "fewer than 4 clues"),
        ("--box 3x2 --clues 7", "fewer than 8 clues"),
        ("--symbols ABCDEFGHI --clues ..16", "fewer than 17 clues"),
        ("--box 2x2 --clues 7 --minimal", "no minimal puzzle"),
        ("--box 2x3 --clues 31.. --minimal", "some row is full"),
    ] {
        run(&format!("generate --seed 1 {flags}"), &[]).is(2, &[]).says(cause);
    }
    for flags in
        ["--box 2x2 --clues 4", "--box 2x2 --clues 6 --minimal", "--box 2x2 --rules x --clues 3"]
    {
        assert_eq!(run(&format!("generate --seed 1 {flags}"), &[]).status, 0, "{flags}");
    }
}

#[test]
fn rules_travel_with_their_puzzles_through_tables() {
    let shapes = ["--box 3x2", "--rules x,windoku", "--symbols abcdefghi", JIGSAW];
    let rows =
        shapes.map(|flags| run(&format!("generate --seed 1 --format jsonl {flags}"), &[]).out);
    let table = run("convert --format csv", &[&rows.concat()]).out;
    for written in [rows.concat(), table] {
        run("check --minimal", &[&written]).is(0, &["minimal"; 4]);
    }
}

#[test]
fn true_candidates_and_minimize_serve_every_board() {
    run("candidates --exact", &["1234341221..43.."]).is(
        0,
        &[&["1....2....3....4", "..3....41....2..", ".2..1......4..3.", "...4..3..2..1..."]
            .concat()],
    );
    for flags in ["--box 2x3", "--rules x", JIGSAW] {
        let [_, solution] = generated(flags);
        let minimal = run(&format!("minimize --seed 1 {flags}"), &[&solution]).out;
        run(&format!("check --minimal {flags}"), &[&minimal]).is(0, &["minimal"]);
        run(&format!("solve {flags}"), &[&minimal]).is(0, &[&solution]);
    }
}
