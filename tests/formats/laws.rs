//! The four laws of docs/formats.md, each on generated input.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;
use sudoku_dlx::{Format, Input, RecordStatus, Solver, Task, WriteOptions};

use super::kinds::{A, B, FULL};
use super::properties::{damaged, seeded};
use super::spelling::{FORMS, patterned, spell};
use super::{Reading, Trickle, read, read_in_pieces};

/// Rules that nothing applies: a known name, or a list of cells under any name.
const RULES: [(&str, &str); 4] = [
    ("odd", r#"[[0, 2], [1, 1]]"#),
    ("fog", r#"["r1c1", "r1c2"]"#),
    ("snake", r#"[{"cells": [3, 4, 5]}]"#),
    ("inequalities", r#""<<>><>""#),
];

/// Prose and comments, each with a word that no output has by itself.
const ASIDES: [&str; 4] = ["# Licence: CC0\n", "Thanks to all setters\n", "\n", "// draft\n"];

fn is_refused(reading: &Reading) -> bool {
    reading.error.is_some() || reading.entries.iter().any(|entry| entry.puzzle.is_err())
}

/// The records of each status in a check of `input`, or `None` if the run as a whole has failed.
fn statuses(input: Input) -> Option<Vec<u64>> {
    let (solver, options) = (Solver::new().threads(1).unwrap(), WriteOptions::new());
    let totals = solver.pipe(&Task::check(), [input], &options, std::io::sink(), |_| {}).unwrap();
    let is_answered = totals.is_complete && totals.of(RecordStatus::Unsupported) == 0;
    is_answered.then(|| RecordStatus::ALL.iter().map(|&status| totals.of(status)).collect())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_puzzle_is_passed_over(form in 0..FORMS, place in any::<Index>(), around in select(&[("", ""), ("#2. ", ""), ("See ", " too."), ("7,", ",easy")][..])) {
        let mut lines: Vec<_> = spell(&[A.into(), A.into()], form, '.').lines().map(String::from).collect();
        lines.insert(place.index(lines.len() + 1), format!("{}{B}{}", around.0, around.1));
        let (text, reading) = (lines.join("\n"), read(lines.join("\n")));
        let is_in_field = reading.entries.iter().flat_map(|it| &it.fields).any(|it| it.1.contains(B));
        prop_assert!(reading.texts().contains(&B) || is_in_field || is_refused(&reading), "{}", text);
    }

    #[test]
    fn no_rule_is_passed_over((name, value) in select(&RULES[..]), depth in 0..4usize, before in 0..3usize) {
        let rule: serde_json::Value = serde_json::from_str(value).unwrap();
        let nested = (0..depth).fold(json!({name: rule}), |inner, level| if level % 2 == 0 { json!({"meta": inner}) } else { json!({"more": [inner]}) });
        let mut record = nested.clone();
        record["puzzle"] = A.into();
        let quoted = rule.as_str().unwrap_or(value).replace('"', "\"\"");
        for text in [
            format!("{}{record}\n", format!("{}\n", json!({"puzzle": B})).repeat(before)),
            json!({"about": nested, "puzzles": [A]}).to_string(),
            format!("puzzle,{name}\n{}{A},\"{quoted}\"\n", format!("{B},\n").repeat(before)),
            format!("{}{A}\n{name}: r1c1 r1c2\n", format!("{B}\n").repeat(before)),
        ] {
            prop_assert!(!read(&text).texts().contains(&A), "{}", text);
        }
    }

    #[test]
    fn the_first_row_alone_decides_nothing(
        header in select(&["a,b", "puzzle,solution", "board,result", "grid,task"][..]),
        rows in prop::collection::vec((select(&[A, B, "", "NA"][..]), select(vec![FULL, "", "0", &FULL[1..]])), 1..6),
        is_swapped in any::<bool>(),
        turn in any::<Index>(),
    ) {
        let row = |&(puzzle, grid): &(&str, &str)| if is_swapped { format!("{grid},{puzzle}\n") } else { format!("{puzzle},{grid}\n") };
        let mut lines: Vec<_> = [(A, FULL)].iter().chain(&rows).map(row).collect();
        let first = statuses(Input::text(format!("{header}\n{}", lines.concat())));
        let turn = turn.index(lines.len());
        lines.rotate_left(turn);
        let text = format!("{header}\n{}", lines.concat());
        prop_assert_eq!(statuses(Input::text(&text)), first, "{}", text);
    }

    #[test]
    fn pauses_change_no_status(bytes in damaged(), read_size in 1..400usize) {
        let whole = statuses(Input::reader(&bytes[..]));
        prop_assert_eq!(statuses(Input::reader(Trickle(&bytes, read_size))), whole, "{}", bytes.escape_ascii());
    }

    #[test]
    fn pauses_change_no_puzzle(bytes in damaged(), read_size in 1..400usize) {
        let (whole, pieces) = (read(&bytes), read_in_pieces(&bytes, read_size, true));
        prop_assert_eq!(pieces.texts(), whole.texts(), "{}", bytes.escape_ascii());
    }

    #[test]
    fn a_wrong_solution_is_found_wherever_it_stands(before in 0..900usize, prose in 0..300usize, read_size in 40..5000usize) {
        let (puzzle, aside) = (patterned(3, 1, |cell| cell > 3), "Some words on it.\n".repeat(prose));
        let text = format!("{}{puzzle}\n{aside}Solution: {FULL}\n", format!("{A}\n").repeat(before));
        for input in [Input::text(&text), Input::reader(Trickle(text.as_bytes(), read_size))] {
            prop_assert_eq!(statuses(input).unwrap()[RecordStatus::Wrong as usize], 1);
        }
    }

    #[test]
    fn what_may_replace_its_input_is_whole(
        form in 0..FORMS,
        asides in prop::collection::vec((any::<Index>(), select(&ASIDES[..])), 0..2),
        format in prop::option::of(select(&[Format::Line, Format::Grid, Format::Csv, Format::Jsonl][..])),
    ) {
        let mut lines: Vec<_> = spell(&[A.into(), B.into()], form, '.').split_inclusive('\n').map(String::from).collect();
        asides.iter().for_each(|(place, aside)| lines.insert(place.index(lines.len() + 1), aside.to_string()));
        let options = WriteOptions::new().in_place();
        let options = match format { Some(format) => options.format(format), None => options.keep(RecordStatus::ALL) };
        let (text, mut out) = (lines.concat(), Vec::new());
        let totals = Solver::new().pipe(&Task::convert(), [Input::text(&text)], &options, &mut out, |_| {}).unwrap();
        let out = String::from_utf8(out).unwrap();
        let is_lost = |word: &&str| text.contains(word) && !out.contains(word);
        let has_lost = read(&out).texts() != [A, B]
            || ["CC0", "setters", "draft", "März", "ED=7.1", "sudoku.example", "ideas", "&amp; b"].iter().any(is_lost);
        prop_assert!(!has_lost || totals.loss.is_some(), "{}\nbecame\n{}", text, out);
    }
}
