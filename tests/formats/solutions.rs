//! Solutions find their puzzles, and never pass for puzzles themselves.

use serde_json::json;
use sudoku_dlx::Input;

use super::kinds::{A, B, FULL, assert_reads, rows};
use super::{read, read_in_pieces, read_input};

/// Each record as its puzzle and the solution that it claims.
fn claims(input: Input) -> Vec<(String, Option<String>)> {
    let entries = read_input(input).entries.into_iter();
    entries.map(|entry| (entry.puzzle.unwrap_or_else(|cause| cause), entry.solution)).collect()
}

#[track_caller]
fn assert_pairs(text: impl ToString, expected: &[(&str, Option<&str>)]) {
    let found = claims(Input::text(text.to_string()));
    let found: Vec<_> = found.iter().map(|(puzzle, claim)| (&**puzzle, claim.as_deref())).collect();
    assert_eq!(found, expected, "{}", text.to_string());
}

fn nested(cells: &str) -> serde_json::Value {
    let digits: Vec<_> = cells.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    json!(digits.chunks(9).collect::<Vec<_>>())
}

#[test]
fn a_labelled_solution_belongs_to_the_puzzle_before_it() {
    let (a, full) = (rows(A, " ").concat(), rows(FULL, " ").concat());
    for text in [
        format!("{A}\nSolution: {FULL}\n"),
        format!("Puzzle 1:\n{A}\nDifficulty: easy\nThe solution is:\n\n{FULL}\n"),
        format!("## Puzzle\n\n```\n{a}```\n\n## Solution\n\n```text\n{full}```\n"),
        format!("--- Puzzle ---\n{a}--- Solution ---\n{full}"),
        format!("Q: {A}\nA: {FULL}\n"),
        format!("[Puzzle]\n{a}[State]\n{a}[Solution]\n{full}"),
        format!("{a}\n# Solved grid\n{full}"),
        format!("puzzle = {}\nsolution = {}\n", nested(A), nested(FULL)),
        format!("- id: 1\n  question: '{A}'\n  answer: '{FULL}'\n"),
    ] {
        assert_pairs(format!("{text}\n{B}\n"), &[(A, Some(FULL)), (B, None)]);
    }
    let small = "Puzzle: 1..4.41.2..3.32.\nSolution:\n1234\n3412\n2143\n4321\n";
    assert_pairs(small, &[("1..4.41.2..3.32.", Some("1234341221434321"))]);
    let damaged = read(format!("{A}\nSolution: {}\n", &FULL[1..]));
    assert!(damaged.entries[0].solution.as_ref().unwrap().contains("80 cells"));
}

#[test]
fn the_first_cells_are_not_the_number_of_a_label() {
    let spaced = |cells: &str| cells.chars().flat_map(|cell| [' ', cell]).collect::<String>();
    // `FULL` does not solve `B`, so only the labels pair them.
    for text in [
        format!("Puzzle: {B}\nSolution 1: {FULL}\n"),
        format!("Puzzle: {B} 2.3\nSolution 1: {FULL}\n"),
        format!("Puzzle:{}\nSolution:{}\n", spaced(B), spaced(FULL)),
    ] {
        assert_pairs(text, &[(B, Some(FULL))]);
    }
    let key = format!("Puzzle 2.{}\nSolution 1.{}\n", spaced(B), spaced(FULL));
    assert_reads(key, &[B, "2: a solution whose label names no one puzzle"]);
}

#[test]
fn other_full_grids_stay_records() {
    assert_pairs(format!("Solution 1: {FULL}\nSolution 2: {FULL}\n"), &[(FULL, None); 2]);
    for between in ["# solved=true", "1 solution\n", "Solved in 51 steps. Rated 1.2.\n"] {
        let text = format!("{A}\n{between}\n{}", rows(FULL, "").concat());
        assert_pairs(text, &[(A, None), (FULL, None)]);
    }
    let key = format!("Puzzle 1: {A}\nPuzzle 2: {B}\nSolution 1: {FULL}\n");
    let yaml = format!("- question: {A}\n- question: {B}\n- id: 3\n  answer: {FULL}\n");
    assert_pairs(key, &[(A, Some(FULL)), (B, None)]);
    assert_reads(yaml, &[A, B, "4: a solution whose label names no one puzzle"]);
    assert_pairs(format!("{A}\nSolved with a swordfish: {B}\n"), &[(A, None), (B, None)]);
}

#[test]
fn a_bare_solution_gets_one_note_or_is_paired_on_request() {
    let text = format!("{A}\n{FULL}\n").repeat(2000);
    let reading = read_input(Input::text(&text));
    assert_eq!((reading.entries.len(), reading.messages.len()), (4000, 1));
    assert!(reading.messages[0].contains("note: a full grid solves the puzzle above"));
    assert_eq!(claims(Input::text(&text).paired()), vec![(A.into(), Some(FULL.into())); 2000]);
    assert_eq!(read(format!("{}\n{FULL}\n", A.replace('5', "4"))).messages, [""; 0]);
}

#[test]
fn no_block_of_a_file_ends_between_a_puzzle_and_its_solution() {
    let (a, full) = (rows(A, " ").concat(), rows(FULL, "").concat());
    let spellings = [format!("{A}\nSolution: {FULL}\n"), format!("{a}\nSolution:\n\n{full}\n")];
    let text = (0..3000).map(|n| format!("{}{}", "\n".repeat(n % 3), spellings[n / 500 % 2]));
    let text: String = text.collect();
    for input in [Input::text(&text), Input::reader(text.as_bytes())] {
        assert!(claims(input) == vec![(A.into(), Some(FULL.into())); 3000]);
    }
}

#[test]
fn a_solution_is_no_puzzle_wherever_its_reader_pauses() {
    let (a, full) = (rows(A, " ").concat(), rows(FULL, "").concat());
    let text = format!("{a}\nSolution:\n\n{full}\n{B}\nSolution:\n\n{FULL}\n");
    for size in 1..text.len() {
        assert_eq!(read_in_pieces(text.as_bytes(), size, true).texts(), [A, B], "{size}");
    }
}

#[test]
fn the_reply_in_a_conversation_is_the_solution() {
    let turn = |role: &str, content: String| json!({"role": role, "content": content});
    let (ask, reply) =
        (turn("user", format!("Solve {A}")), format!("You gave\n{A}\nI get\n{FULL}"));
    let example = turn("system", format!("Write it like {B}"));
    let parts = json!({"role": "user", "content": [{"type": "text", "text": A}]});
    for line in [
        json!({"id": 1, "messages": [example, ask, turn("assistant", reply.clone())]}),
        json!([ask, turn("assistant", reply)]),
        json!({"conversations": [{"from": "human", "value": A}, {"from": "gpt", "value": FULL}]}),
        json!([turn("player", A.into()), turn("Assistant ", FULL.into())]),
        json!([ask, turn("solver", FULL.into())]),
        json!({"input": [parts], "ideal": FULL}),
    ] {
        assert_pairs(format!("{line}\n{line}\n"), &[(A, Some(FULL)); 2]);
    }
    let twice = json!({"messages": [ask, turn("assistant", FULL.into()), turn("user", B.into())]});
    assert_pairs(twice, &[(A, Some(FULL)), (B, None)]);
    let lost =
        json!({"messages": [turn("user", "Solve it".into()), turn("assistant", FULL.into())]});
    assert_reads(lost.to_string(), &["1: no puzzle"]);
}

#[test]
fn a_full_grid_gives_way_to_a_puzzle_beside_it_unless_it_is_called_the_puzzle() {
    let (small, solved) = ("1..4.41.2..3.32.", "1234341221434321");
    for (puzzle, full) in [(A, FULL), (small, solved)] {
        for (name, expected) in [("board", puzzle), ("puzzle", full)] {
            assert_reads(format!("{name},masked\n{full},{puzzle}\n"), &[expected]);
            assert_reads(format!(r#"{{"{name}": "{full}", "masked": "{puzzle}"}}"#), &[expected]);
        }
    }
    let table = format!("grid,task\n{FULL},{A}\n");
    assert_pairs(&table, &[(A, Some(FULL))]);
    assert_eq!(claims(Input::text(table).column("grid"))[0].0, FULL);
}

#[test]
fn lists_of_solutions_are_checked_and_are_no_puzzles() {
    assert_pairs(
        json!({"inputs": [A, B], "labels": [FULL, FULL]}),
        &[(A, Some(FULL)), (B, Some(FULL))],
    );
    assert_pairs(json!({"a": [nested(FULL)], "b": [nested(A)]}), &[(A, Some(FULL))]);
    let wrong = FULL.replacen("53", "35", 1);
    assert_pairs(json!({"input": A, "solutions": [FULL, wrong]}), &[(A, Some(&wrong))]);
    assert_pairs(json!({"p1": A, "p2": FULL, "by": "me"}), &[(A, None), (FULL, None)]);
    let many = json!({"inputs": vec![A; 14_000], "labels": vec![FULL; 14_000]});
    assert!(read(many.to_string()).texts() == [A; 14_000]);
}

#[test]
fn an_answer_key_beyond_the_limit_is_refused() {
    let puzzles: String = (1..4000).map(|number| format!("Puzzle {number}: {B}\n")).collect();
    for key in ["Answers\n1.", "Solution 1:"] {
        let reading = read_input(Input::text(format!("{puzzles}{key} {FULL}\n")));
        assert!(
            reading.texts()[3999].contains("a solution whose label names no one puzzle"),
            "{key}"
        );
    }
}

#[test]
fn a_long_number_is_a_damaged_solution_and_a_count_is_none() {
    let claim =
        |name: &str| read(format!("puzzle,{name}\n{A},12345\n")).entries[0].solution.is_some();
    assert_eq!([claim("solution"), claim("solutions")], [true, false]);
}
