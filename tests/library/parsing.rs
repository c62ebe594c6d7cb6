//! A string is one puzzle with all its rules, or an error. It agrees with the reading of a file.

use sudoku_dlx::{BoardPuzzle, Input, Rules};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn parse(text: &str) -> Result<BoardPuzzle, sudoku_dlx::ParseError> {
    text.replace("PUZZLE", PUZZLE).parse()
}

/// An f-puzzles document whose only given is a 7 in the corner.
fn document() -> serde_json::Value {
    let mut grid = vec![vec![serde_json::json!({}); 9]; 9];
    grid[0][0] = serde_json::json!({"value": 7, "given": true});
    serde_json::json!({"size": 9, "grid": grid})
}

/// For each record of a file with this text, whether it has a puzzle.
fn read(text: &str) -> Vec<bool> {
    let blocks = Input::text(text.replace("PUZZLE", PUZZLE)).open().unwrap().map(Result::unwrap);
    blocks.flat_map(|it| Vec::from_iter(it.iter().map(|it| it.puzzle().is_ok()))).collect()
}

#[test]
fn a_rule_beside_the_cells_is_never_dropped() {
    for text in [
        r#"{"puzzle": "PUZZLE", "antiknight": true}"#,
        r#"{"puzzle":"PUZZLE","cages":[{"sum":3,"cells":[2,3]}]}"#,
        "{\n \"puzzle\": \"PUZZLE\",\n \"odd\": [\n  3\n ]\n}",
        r#"{"variant": "diagonal", "puzzle": "PUZZLE"}"#,
        r#"<game data="PUZZLE" antiking="true"/>"#,
        "puzzle,antiknight\nPUZZLE,true",
        "PUZZLE\nantiknight: true",
        ".AntiKnight\n.AntiKing\nCage 3: r2c1 r3c1",
        ".Shape~9x9\n.~R1C3_1~R2C5_1\nThermo~R1C1~R1C2~R1C3",
        "PUZZLE\nSandwich~10~R1",
    ] {
        assert!(parse(text).is_err_and(|it| it.is_unsupported()), "{text}");
        assert_eq!(read(text), [false], "{text}");
    }
    assert_eq!(read("PUZZLE\n{'puzzle': 'PUZZLE', 'antiknight': True}"), [true, false]);
}

#[test]
fn a_field_that_states_no_rule_is_passed_over() {
    for text in [
        r#"{"puzzle": "PUZZLE", "antiknight": false, "cages": [], "region": "Europe"}"#,
        r#"{"puzzle": "PUZZLE", "type": "classic", "ratio": 0.5, "source": "killer.example"}"#,
        "id,puzzle\n7,PUZZLE",
    ] {
        assert_eq!(parse(text), parse("PUZZLE"), "{text}");
    }
}

#[test]
fn a_document_among_other_text_is_not_lost() {
    let (line, lines) = (document().to_string(), format!("{:#}", document()));
    assert_eq!(read(&format!("PUZZLE\n{line}\n")), [true, true]);
    assert!(read(&format!("PUZZLE\n{lines}\n")).contains(&false));
    for json in [&line, &lines] {
        assert!(parse(&format!("{json}\nPUZZLE")).is_err());
        assert!(parse(&format!("PUZZLE\n{json}")).is_err());
        let with_rule = parse(&format!("{json}\n.AntiKnight"));
        assert!(with_rule.is_err() || with_rule.unwrap().view().clues() == 1);
    }
}

#[test]
fn a_classic_puzzle_beside_a_setters_givens_is_a_second_puzzle() {
    assert!(parse(".AntiKing.~R1C3_1~R1C4_2 PUZZLE").is_err_and(|it| it.cause().contains("two")));
    assert_eq!(parse(".AntiKing.~R1C1_5 PUZZLE").unwrap().view().clues(), 30);
}

#[test]
fn a_byte_order_mark_and_any_line_ends_change_nothing() {
    let grid = Vec::from_iter((0..9).map(|row| &PUZZLE[9 * row..][..9])).join("\n");
    for text in [&grid, ".AntiKnight\n.~R1C3_1~R2C5_1\n", &format!("{:#}", document())] {
        let clean = Ok(parse(text).unwrap());
        assert_eq!(parse(&format!("\u{feff}{text}")), clean);
        assert_eq!(parse(&text.replace('\n', "\r")), clean);
        assert_eq!(parse(&text.replace('\n', "\r\n")), clean);
    }
}

#[test]
fn cells_that_spell_the_name_of_a_rule_are_cells() {
    let line = format!("{:.<256}", ".1.CAGE");
    assert_eq!(Rules::new().board(16).unwrap().parse(&line).unwrap().view().clues(), 5);
}
