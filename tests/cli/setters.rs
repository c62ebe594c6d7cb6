//! Puzzles with further rules, as setters keep them.

use serde_json::{Value, json};

use super::*;

/// Unique, with the solution below.
const SMALL: &str = ".Shape~4x4.Cage~7~R2C1~R3C1.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R2C3_1~R3C2_3";
const SMALL_SOLUTION: &str = "1234341243212143";
const MAP: &str =
    "111222333111222333111222333444555666444555666444555666777888999777888999777888999";

fn collection(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles").join(name)).unwrap()
}

/// An f-puzzles document with the `givens` of a classic line, and `more` keys.
fn document(givens: &str, more: Value) -> Value {
    let cell = |cell: u8| {
        if cell == b'.' { json!({}) } else { json!({"value": cell - b'0', "given": true}) }
    };
    let rows =
        givens.as_bytes().chunks(9).map(|row| row.iter().copied().map(cell).collect::<Value>());
    let mut document = json!({"size": 9, "grid": rows.collect::<Value>()});
    document.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    document
}

fn link(document: &Value) -> String {
    format!(
        "https://www.f-puzzles.com/?load={}",
        lz_str::compress_to_base64(document.to_string().as_str())
    )
}

fn rows(line: &str, width: usize) -> Vec<&str> {
    (0..line.len()).step_by(width).map(|start| &line[start..start + width]).collect()
}

/// The solution of `UNIQUE` with a cage for each half of a row, in the short form, SumoCue's and ISS text.
fn halves() -> [String; 3] {
    let (mut short, mut sumocue, mut iss) = (String::new(), String::from("3x3::k:"), String::new());
    for (number, cells) in
        (0..18).map(|it| (it, it / 2 * 9 + it % 2 * 4..it / 2 * 9 + 4 + it % 2 * 5))
    {
        let total: u32 = SOLUTION[cells.clone()].bytes().map(|it| u32::from(it - b'0')).sum();
        short += &format!(
            "{:<<1$}",
            char::from_digit(total, 36).unwrap().to_ascii_uppercase(),
            cells.len()
        );
        sumocue += &format!("{}:", 256 * total + number as u32).repeat(cells.len());
        iss += &format!(
            ".Cage~{total}{}",
            String::from_iter(cells.rev().map(|it| format!("~R{}C{}", it / 9 + 1, it % 9 + 1)))
        );
    }
    [short, sumocue, iss]
}

#[test]
fn the_collection_is_unique_and_reads_back_from_every_format() {
    let puzzles = collection("variants.txt");
    let solved = Desk::new().run("solve", puzzles.clone());
    for format in ["line", "csv", "jsonl"] {
        let written = Desk::new().run(&format!("convert --format {format}"), puzzles.clone()).out;
        Desk::new().run("check", written.clone()).is(0, &vec!["unique"; solved.lines().len()]);
        assert_eq!(Desk::new().run("solve", written).out, solved.out, "{format}");
    }
    assert!(solved.lines().len() >= 6);
}

#[test]
fn a_jigsaw_reads_back_from_a_table_whose_first_row_needs_no_rules() {
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~1112122233343444.~R1C1_2";
    let (before, table) =
        (run("check", &[UNIQUE, jigsaw]), run("convert --format csv", &[UNIQUE, jigsaw]));
    assert!(table.out.contains("rules=regions="), "{}", table.out);
    assert_eq!(run("check", &table.lines()).out, before.out);
}

#[test]
fn forms_are_mixed_in_one_file() {
    let thermo = document(UNIQUE, json!({"thermometer": [{"lines": [["R1C1", "R1C2"]]}]}));
    let pad = link(&thermo)
        .replace("https://www.f-puzzles.com/?load=", "https://sudokupad.app/fpuzzles")
        .replace('+', "%2B");
    let address = format!("https://example.org/iss/?q={}", SMALL.replace('~', "%7E"));
    let lines = [
        SMALL,
        UNIQUE,
        &link(&thermo),
        &halves()[0],
        &pad,
        &address,
        &format!("7\t{SMALL}\t{SMALL_SOLUTION}"),
    ];
    run("check", &lines)
        .is(1, &["unique", "unique", "none", "multiple", "none", "unique", "unique"]);
    run("check", &[&format!("{SMALL} 1234341221434321")]).is(1, &["wrong"]);
    Desk::new().run(&format!("solve {SMALL}"), "").is(0, &[SMALL_SOLUTION]);
}

#[test]
fn one_killer_in_three_forms_is_one_puzzle() {
    let [short, sumocue, iss] = halves();
    let other = iss.replacen("~R1C1", "", 1);
    run("dedupe", &[&short, &sumocue, &iss, &other]).is(0, &[&short, &other]);
}

#[test]
fn a_run_of_rules_goes_with_the_puzzle_right_above_it() {
    let (wrong, right) = (".Thermo~R1C1~R1C2", ".Thermo~R1C2~R1C1");
    run("check", &[UNIQUE, UNIQUE, right, wrong, UNIQUE]).is(1, &["unique", "none", "unique"]);
    run("check", &[&rows(UNIQUE, 9)[..], &[wrong]].concat()).is(1, &["none"]);
    run("check", &[UNIQUE, "", wrong]).is(1, &["unique", "multiple"]);
    run("check", &[".~R1C1_1", ".~R1C2_1"]).is(1, &["multiple", "multiple"]);
    let one = text(&[".~R1C1_1", "", "# the same digit", ".~R1C2_1"]);
    Desk::new().with("a.iss", one).run("check a.iss", "").is(1, &["none"]);
}

#[test]
fn a_puzzle_without_further_rules_is_classic_in_any_form() {
    let plain = document(UNIQUE, json!({"title": "Plain", "highlightConflicts": false}));
    let rating = run("rate", &[UNIQUE]);
    for form in [plain.to_string(), link(&plain)] {
        run("convert", &[&form]).is(0, &[UNIQUE]);
        assert_eq!(run("rate", &[&form]), rating);
    }
    let claimed = document(
        UNIQUE,
        json!({"solution": Vec::from_iter(SOLUTION.bytes().rev().map(|it| it - b'0'))}),
    );
    for form in [claimed.to_string(), link(&claimed), json!({"puzzle": link(&claimed)}).to_string()]
    {
        run("check", &[&form]).is(1, &["wrong"]);
    }
}

#[test]
fn a_drawing_on_no_rule_is_unsupported_only_where_it_could_matter() {
    let line = json!([{"lines": [["R5C1", "R5C2"]]}]);
    let check = |givens, more| run("check", &[&link(&document(givens, more))]);
    check(UNIQUE, json!({"line": line})).is(0, &["unique"]);
    check(EMPTY, json!({"line": line, "renban": line})).is(1, &["multiple"]);
    check(EMPTY, json!({"line": line}))
        .is(2, &["unsupported"])
        .says("the drawing \"line\" at r5c1");
    run("solve", &[&document(EMPTY, json!({"line": line})).to_string()]).is(2, &["unsupported"]);
}

#[test]
fn other_rules_are_named_and_can_be_ignored() {
    let lunchbox = format!("{SMALL}.Lunchbox~3~R1C1~R1C2");
    run("check", &[&lunchbox]).is(2, &["unsupported"]).says("\"Lunchbox\" is not applied");
    run("check --ignore lunchbox", &[&lunchbox]).is(0, &["unique"]);
    let nabner = link(&document(UNIQUE, json!({"nabner": [{"lines": [["R1C1", "R1C2"]]}]})));
    run("check", &[&nabner]).is(2, &["unsupported"]).says("\"nabner\"");
    run("check", &[".Shape~6x8.AntiKing"]).is(2, &["unsupported"]).says("Shape");
    run("check", &["https://sudokupad.app/sclN4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSS"])
        .is(2, &["unsupported"])
        .says("scl");
    run("check", &["https://sudokupad.app/abc123xyz"])
        .is(2, &["unsupported"])
        .says("short SudokuPad link");
}

#[test]
fn a_fault_is_named_with_its_place() {
    let whole = link(&document(UNIQUE, json!({})));
    let huge = link(&json!({"title": "a".repeat(2 << 20)}));
    let off_board =
        document(EMPTY, json!({"killercage": [{"cells": ["R1C1"]}, {"cells": ["R10C1"]}]}))
            .to_string();
    for (line, cause) in [
        (".Shape~4x4.Cage~7~R2C1~R5C1", ".Cage~7~R2C1~R5C1: R5C1 is off the board of 4 x 4"),
        (".AntiKing.Cage~7~R2C1~R2C1", "it has r2c1 twice"),
        (".AntiKing.~R1C1_10", "r1c1: \"10\" is no digit from 1 to 9"),
        (".AntiKing.WhiteDot~R1C1~R5C5", "no two of its cells are neighbours"),
        (&whole[..whole.len() - 40], "a damaged link: it is cut off"),
        (&huge, "expands past 1 MiB"),
        (&off_board, "killercage 2: R10C1 is off the board"),
        (&format!("<{}", &halves()[0][1..]), "'<' at r1c1 points off the board"),
        (&halves()[0][1..], "a short killer of 80 characters"),
    ] {
        run("check", &[line]).is(2, &["invalid"]).says("<stdin>:1: ").says(cause);
    }
}

#[test]
fn rules_that_cannot_hold_together_are_named() {
    let puzzle = ".Cage~3~R1C1~R1C2.AntiKing.Cage~4~R1C8~R1C9.Thermo~R5C5~R5C6";
    run("check", &[puzzle])
        .is(1, &["none"])
        .says("these rules cannot hold together: the cage at r1c1, the cage at r1c8\n");
}

#[test]
fn commands_honour_the_rules_or_refuse_them() {
    let loose = SMALL.replace("~R2C1_3~R2C3_1~R3C2_3", "");
    run("count", &[&loose]).is(0, &["6"]);
    assert_eq!(run("solve --all", &[&loose]).lines().len(), 6);
    run("count --estimate", &[&loose]).is(0, &["6 ±0%"]);
    assert!(run("candidates --exact", &[&loose]).out.starts_with("1....2....3....4..34..34"));
    let fewer = run("minimize", &[&format!("{SMALL}~R1C1_1")]).out;
    Desk::new().run("check --minimal", fewer).is(0, &["minimal"]);
    Desk::new().run("cover --count", run("matrix", &[&loose]).out).is(0, &["6"]);
    let scored = [SMALL_SOLUTION, "2134341212434321"]
        .map(|it| json!({"puzzle": SMALL, "prediction": it}).to_string());
    assert_eq!(run("score", &[&scored[0], &scored[1]]).lines(), ["correct", "wrong"]);
    assert!(run("bench -n 10 --repeats 1 --mode check", &[SMALL]).out.contains("default"));
    let killer = &halves()[2];
    for command in [
        "rate",
        "explain",
        "hint",
        "canonical",
        "shuffle",
        "check --engine dlx",
        "matrix --format dimacs",
    ] {
        assert_eq!(run(command, &[killer]).says("the cage at r1c1").status, 2, "{command}");
    }
}

#[test]
fn a_hard_puzzle_runs_out_of_time() {
    run("count --timeout 0.2", &[".AntiKing.Cage~10~R1C1~R1C2"]).is(3, &["timeout"]);
}

#[test]
fn a_jigsaw_has_its_map_below_or_beside_it() {
    let map = format!("111122333111222333112222333{}", &MAP[27..]);
    let expected = run(&format!("count --regions {map}"), &[UNIQUE]).out;
    assert_ne!(expected, run("count", &[UNIQUE]).out);
    let (grid, letters) =
        (rows(UNIQUE, 9), String::from_iter(map.bytes().map(|it| char::from(it + 16))));
    for map in [&map, &letters] {
        let beside: Vec<_> =
            grid.iter().zip(rows(map, 9)).map(|(cells, map)| format!("{cells}  {map}")).collect();
        let as_field = json!({"puzzle": UNIQUE, "regions": map}).to_string();
        for lines in [
            [&grid[..], &rows(map, 9)].concat(),
            vec![UNIQUE, map],
            beside.iter().map(String::as_str).collect(),
            vec![&as_field],
        ] {
            assert_eq!(run("count", &lines).out, expected, "{lines:?}");
            assert_eq!(
                Desk::new().run("count", run("convert", &lines).out).out,
                expected,
                "{lines:?}"
            );
        }
    }
    let five =
        [rows("1234.....................", 5), rows("1112211222334443354435555", 5)].concat();
    assert_eq!(
        run("count", &five).out,
        run("count --regions 1112211222334443354435555", &five[..5]).out
    );
}

#[test]
fn a_samurai_is_read_with_blanks_or_spaces_in_its_gaps() {
    let spaced = collection("samurai.txt");
    let solution = Desk::new().run("solve", spaced.clone()).out;
    assert_eq!(solution.trim().len(), 369);
    let grid = spaced.lines().filter(|line| !line.starts_with('#'));
    let blanks: String =
        grid.map(|line| format!("{line:21}\n").replace(' ', "0").replace('.', "0")).collect();
    let framed = Desk::new().run("convert --format grid", spaced.clone()).out;
    let table = Desk::new().run("solve --format csv", spaced.clone()).out;
    for form in
        [blanks.replace('\n', ""), blanks, framed, table, Desk::new().run("convert", spaced).out]
    {
        Desk::new().run("check", form.clone()).is(0, &["unique"]);
        assert_eq!(Desk::new().run("solve", form).out, solution);
    }
}

#[test]
fn print_draws_the_rules() {
    let desk = Desk::new();
    desk.run("print -o a.svg", text(&[&format!("{SMALL}.XSum~R1~1~")])).is(0, &[]);
    let svg = desk.read("a.svg");
    for part in ["stroke-dasharray", ">7</text>", "stroke=\"#c4c4c4\"", "outside: X-sum"] {
        assert!(svg.contains(part), "{part}");
    }
}
