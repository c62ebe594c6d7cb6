//! Columns, labels, supplied solutions, `--keep` and `convert`.

use serde_json::json;

use super::*;

fn data_set() -> [String; 5] {
    let swapped = format!("35{}", &SOLUTION[2..]);
    [
        "id,Puzzle,solution,status".into(),
        format!("7,{UNIQUE},{SOLUTION},\"train, a\""),
        format!("8,{UNIQUE},{swapped},test\r"),
        format!("9,{MULTIPLE},,test"),
        format!("10,{UNIQUE},{},test", &SOLUTION[1..]),
    ]
}

#[test]
fn a_supplied_solution_is_verified() {
    let rows = data_set().join("\n");
    run("check", &[&rows]).is(1, &["unique", "wrong", "multiple", "wrong"]);
    let objects = run("check --format jsonl", &[&rows]).objects();
    assert_eq!(
        objects[1]["reason"],
        "in the solution given, r1c1 holds 3, which the puzzle rules out"
    );
    let report = run("check --format csv", &[&rows]).out;
    run("check", &[&report]).is(1, &["unique", "wrong", "multiple", "wrong"]);
    assert!(objects[3]["reason"].as_str().unwrap().contains("80 cells"));
    for line in [
        format!("{UNIQUE}:1:{SOLUTION}"),
        format!("{SOLUTION},{UNIQUE}"),
        json!({"quiz": UNIQUE, "answer": SOLUTION}).to_string(),
    ] {
        run("check", &[&line]).is(0, &["unique"]);
        run("check", &[&line.replace("534678", "534687")]).is(1, &["wrong"]);
    }
}

#[test]
fn keep_copies_records_as_they_were_written() {
    let rows = data_set();
    let kept = |verdicts: &str| run(&format!("check --keep {verdicts}"), &[&rows.join("\n")]);
    assert_eq!(
        (kept("wrong").status, kept("wrong").out),
        (0, text(&[&rows[0], &rows[2], &rows[4]]))
    );
    assert_eq!(kept("unique,multiple").out, text(&[&rows[0], &rows[1], &rows[3]]));

    let desk = Desk::new().with("a.csv", rows.join("\n")).with("b.txt", UNIQUE);
    assert_eq!(desk.run("check --keep unique a.csv b.txt", "").says("one form").status, 2);

    let xml =
        format!("<opensudoku><game data='{UNIQUE}'/><game data='{NONE}'></game></opensudoku>");
    let grids = run("convert --format grid", &[UNIQUE, NONE]).out;
    for input in [xml, grids, json!([{"puzzle": UNIQUE}, {"puzzle": NONE}]).to_string()] {
        run("convert", &[&run("check --keep none", &[&input]).out]).is(0, &[NONE]);
    }
}

#[test]
fn other_columns_are_carried_through_and_keep_clear_of_ours() {
    let rows = data_set()[..2].join("\n");
    let expected = format!("2,,{UNIQUE},solved,{SOLUTION},,7,{SOLUTION},\"train, a\"");
    run("solve --format csv", &[&rows]).is(
        0,
        &["line,label,puzzle,status,solution,reason,id,input_solution,input_status", &expected],
    );
    let object = &run("count --format jsonl", &[&rows]).objects()[0];
    assert_eq!(
        [&object["id"], &object["solution"], &object["count"]],
        [&json!("7"), &json!(SOLUTION), &json!(1)]
    );
}

#[test]
fn json_values_keep_their_types_and_late_keys_are_not_lost_in_csv() {
    let lines = [
        json!({"id": 1, "puzzle": UNIQUE, "tags": ["a", 2]}),
        json!({"id": 2, "puzzle": NONE, "note": "late"}),
    ]
    .map(|v| v.to_string());
    let object = &run("convert --format jsonl", &[&lines[0]]).objects()[0];
    assert_eq!([&object["id"], &object["tags"]], [&json!(1), &json!(["a", 2])]);
    assert_eq!(
        run("convert --format csv", &[&lines[0], &lines[1]]).lines()[2],
        format!("2,note=late,{NONE},ok,,2,")
    );
}

#[test]
fn everything_written_is_read_back() {
    let marks: String = (0..729)
        .map(|i| if i < 9 || i % 7 == 0 { '.' } else { char::from(b'1' + (i % 9) as u8) })
        .collect();
    let puzzles = [UNIQUE, MULTIPLE, CLASH, EMPTY, SOLUTION, &marks];
    let labelled = puzzles.map(|puzzle| format!("{puzzle}\t=1+2, \"x\"; 123456789"));
    let labelled = labelled.each_ref().map(String::as_str);
    run("convert", &labelled).is(0, &puzzles);
    for command in ["convert", "check", "count --limit 9"] {
        for format in ["grid", "csv", "jsonl"] {
            let written = run(&format!("{command} --format {format}"), &labelled).out;
            run("convert", &[&written]).is(0, &puzzles);
            assert_eq!(
                run("convert --format jsonl", &[&written]).objects()[1]["label"],
                "=1+2, \"x\"; 123456789"
            );
        }
    }
    run("convert", &[&run("solve --format grid", &[UNIQUE]).out]).is(0, &[SOLUTION]);
    run("convert", &[&run("solve --format csv", &[]).out]).is(0, &[]);
}

#[test]
fn labels_stay_text() {
    let line = format!("{UNIQUE}\t=HYPERLINK(\"x\")\x1b[2J");
    assert!(run("solve --format csv", &[&line]).out.contains(",\"'=HYPERLINK(\"\"x\"\")"));
    assert!(
        run("solve --format grid", &[&line]).out.starts_with("# =HYPERLINK(\"x\")\\u{1b}[2J\n")
    );
    assert!(!run("solve", &[&UNIQUE.replacen('.', "\x1b", 1)]).says("stray").err.contains('\x1b'));
}

#[test]
fn nth_counts_across_inputs() {
    let desk =
        Desk::new().with("a.txt", text(&[UNIQUE; 100])).with("b.txt", text(&[NONE, MULTIPLE]));
    desk.run("convert --nth 102 a.txt b.txt", "").is(0, &[MULTIPLE]);
    desk.run("convert --nth 103 a.txt b.txt", "").is(2, &[]).says("after record 102");
    assert_eq!(desk.run("convert --format jsonl a.txt b.txt", "").objects()[100]["file"], "b.txt");
}

#[test]
fn an_ambiguous_table_names_the_flag_that_settles_it() {
    let table = ["before,after", &format!("{UNIQUE},{MULTIPLE}")];
    run("convert", &table).is(2, &[]).says("\"before\" and \"after\"").says("--column");
    run("convert --column After", &table).is(0, &[MULTIPLE]);
    run("convert --column 2", &table[1..]).is(0, &[MULTIPLE]);
    run("convert --column middle", &table).is(2, &[]).says("no column \"middle\"");
    run("convert --column b", &[&json!({"a": UNIQUE, "b": NONE}).to_string()]).is(0, &[NONE]);
    run("convert --from text", &[&format!("{{\"x\" {UNIQUE}")]).is(0, &[UNIQUE]);
}

#[test]
fn a_count_line_that_disagrees_gets_a_warning_and_skipped_lines_are_counted() {
    run("check", &["3", UNIQUE, UNIQUE])
        .is(0, &["unique"; 2])
        .says("count line says 3 puzzles, but the file has 2");
    assert_eq!(run("check", &["2", UNIQUE, UNIQUE]).err, "");
    assert_eq!(run("check", &["1", UNIQUE, "2", UNIQUE]).err, "");
    run("check --stats", &["My set", "", UNIQUE, "The end"]).says("2 lines skipped");
}

#[test]
fn what_is_kept_is_well_formed_utf8() {
    let xml = format!(
        "<opensudoku><game data='{UNIQUE}'><note>x</note></game><p>{UNIQUE}</p><p><![CDATA[{UNIQUE}]]></p>\
         <game data='{UNIQUE}'><p>{NONE}</p></game></opensudoku>"
    );
    let kept = run("check --keep unique", &[&xml]);
    let elements = [
        format!("<game data='{UNIQUE}'><note>x</note></game>"),
        format!("<puzzle>{UNIQUE}</puzzle>"),
        format!("<puzzle><![CDATA[{UNIQUE}]]></puzzle>"),
        format!("<game data='{UNIQUE}'/>"),
    ];
    assert_eq!(kept.lines()[2..6], elements);
    run("convert", &[&kept.out]).is(0, &[UNIQUE; 4]);
    let western = [b"puzzle,cit\xe9\n", UNIQUE.as_bytes(), b",Caf\xe9\n"].concat();
    Desk::new()
        .run("check --keep unique", western)
        .is(0, &["puzzle,cité", &format!("{UNIQUE},Café")]);
    let paired = [format!("Puzzle: {UNIQUE}"), format!("Solution: {SOLUTION}")];
    run("check --keep unique", &[&paired[0], &paired[1]]).is(0, &[&paired[0], &paired[1], ""]);
}

#[test]
fn fields_in_another_order_find_their_columns() {
    let lines = [r#""a":1,"b":2"#, r#""b":3,"c":4,"a":5,"a":6"#]
        .map(|it| format!(r#"{{"puzzle":"{NONE}",{it}}}"#));
    let table = run("convert --format csv", &[&lines[0], &lines[1]]);
    assert_eq!(table.lines()[2], format!("2,c=4 a=6,{NONE},ok,,5,3"));
}

#[test]
fn a_bare_solution_names_the_flag_that_pairs_it() {
    run("check", &[UNIQUE, SOLUTION]).is(0, &["unique"; 2]).says("--pair");
    run("check --pair", &[UNIQUE, SOLUTION, MULTIPLE, SOLUTION]).is(1, &["unique", "wrong"]);
    run("check --encoding klingon", &[UNIQUE]).is(2, &[]).says("not an encoding");
}

#[test]
fn puzzles_from_one_grid_are_duplicates_by_solution() {
    let fuller = UNIQUE.replacen('.', "4", 1);
    let shuffled = run("shuffle --seed 1", &[&fuller]).out;
    let lines = [UNIQUE, shuffled.trim(), MULTIPLE];
    run("dedupe", &lines).is(0, &lines);
    run("dedupe --by solution", &lines).is(0, &[UNIQUE, MULTIPLE]);
    let desk = Desk::new().with("train.txt", fuller);
    desk.run("dedupe --by solution --exclude train.txt", text(&lines)).is(0, &[MULTIPLE]);
}
