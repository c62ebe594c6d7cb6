//! `score`

use super::*;

/// The solution, with a wrong digit in its first blank.
fn slip() -> String {
    format!("531{}", &SOLUTION[3..])
}

#[test]
fn every_prediction_has_a_result() {
    let grids = run("solve --all", &[MULTIPLE]);
    let last = grids.lines()[4];
    let rows = [
        (UNIQUE, SOLUTION.into(), "correct", 51),
        (UNIQUE, slip(), "wrong", 50),
        (UNIQUE, UNIQUE.replace('.', "0"), "wrong", 0),
        (UNIQUE, "I cannot solve this".into(), "wrong", 0),
        (UNIQUE, SOLUTION[1..].into(), "wrong", 0),
        (UNIQUE, format!("The answer is {SOLUTION}"), "correct", 51),
        (UNIQUE, String::new(), "missing", 0),
        (MULTIPLE, last.into(), "correct", 58),
        (MULTIPLE, format!("171{}", &last[3..]), "wrong", 57),
        (CLASH, SOLUTION.into(), "wrong", 0),
    ];
    let csv = rows.iter().map(|(puzzle, output, ..)| format!("{output},{puzzle},{SOLUTION}\n"));
    let json = rows.iter().map(|(puzzle, output, ..)| {
        format!(
            "{}\n",
            serde_json::json!({"output": output, "board": puzzle, "solution": SOLUTION})
        )
    });
    for file in [format!("output,board,answer\n{}", csv.collect::<String>()), json.collect()] {
        let scored = Desk::new().run("score --totals", &*file);
        scored
            .is(1, &rows.each_ref().map(|row| row.2))
            .says("3 of 10 grids (30.00%), 267 of 552 blanks (48.36%)");
        assert_eq!(scored.err.lines().count(), 2, "{}", scored.err);
        scored.says(r#""blanks":552,"blanks_correct":267"#);
        let objects = Desk::new().run("score --format jsonl", &*file).objects();
        assert!(objects.iter().zip(&rows).all(|(object, row)| object["blanks_correct"] == row.3));
        assert_eq!(objects[1]["reason"], "in the prediction, r1c3 and r1c8 both hold 1 in row 1");
    }
}

#[test]
fn the_column_is_found_by_its_name_and_is_never_the_solution() {
    let table = |name: &str| format!("question,answer,{name}\n{UNIQUE},{SOLUTION},{}\n", slip());
    for name in ["prediction", "Predicted", "model_output", "predicted_solution"] {
        Desk::new().run("score", table(name)).is(1, &["wrong"]);
    }
    Desk::new().run("score", table("epoch9")).is(2, &[]).says("epoch9").says("--prediction");
    Desk::new().run("score --prediction epoch9", table("epoch9")).is(1, &["wrong"]);
    Desk::new().run("score -q --prediction 2", table("epoch9")).is(0, &["correct"]);
    Desk::new().run("score --prediction question", table("epoch9")).is(2, &[]);
}

#[test]
fn other_boards_are_scored() {
    let table = [
        "puzzle,prediction",
        "1.....2..3.....4,1243342143122134",
        "1.....2..3.....4,1243342143122114",
    ];
    run("score", &table).is(1, &["correct", "wrong"]).says("23 of 24 blanks");
}

#[test]
fn a_thought_that_is_cut_off_says_nothing() {
    let score = |reply: &str| {
        let record = format!(r#"{{"puzzle": "{UNIQUE}", "response": "{reply}"}}"#);
        run("score", &[&record.replace("GRID", SOLUTION)]).out.trim().to_owned()
    };
    for reply in ["<think>is it <answer>GRID</answer>?", "<think>a</think><think>GRID"] {
        assert_eq!(score(reply), "wrong", "{reply}");
    }
    for reply in ["<answer>GRID</answer><think>or", "<think>a</think>GRID<think>or"] {
        assert_eq!(score(reply), "correct", "{reply}");
    }
}

#[test]
fn an_output_beside_an_input_is_in_doubt_on_a_small_board_too() {
    let record = r#"{"input": "1..4.41.2..3.32.", "output": "1234341221434321"}"#;
    run("score", &[record]).is(2, &["invalid"]).says("see --prediction");
}

#[test]
fn rows_with_commas_are_not_kept_under_the_name_of_a_tsv() {
    let desk = Desk::new().with("x.csv", format!("id,quiz\n1,{UNIQUE}\n"));
    assert_eq!(desk.run("check --keep unique x.csv -o k.tsv", "").says("is not .tsv").status, 2);
}

#[test]
fn predictions_may_come_from_a_file_of_their_own() {
    let wrong = SOLUTION.replacen("53", "35", 1);
    let grids = run("convert --format grid", &[SOLUTION, &wrong]).out;
    for predictions in [
        text(&[SOLUTION, &wrong]),
        grids,
        format!("[\"{SOLUTION}\",\n\"{wrong}\"]"),
        format!("id,pred\n1,{SOLUTION}\n2,{wrong}\n"),
        format!(
            "{{\"response\": \"<answer>{SOLUTION}</answer>\"}}\n{{\"response\": \"{SOLUTION}? <answer>no</answer>\"}}\n"
        ),
    ] {
        let desk = Desk::new().with("said", predictions);
        assert_eq!(
            desk.run("score --predictions said", text(&[UNIQUE; 2])).lines(),
            ["correct", "wrong"]
        );
        for (records, cause) in [(1, "more predictions"), (3, "only 2 predictions")] {
            let run = desk.run("score --predictions said", text(&vec![UNIQUE; records]));
            assert_eq!(run.says(cause).status, 2);
        }
    }
}
