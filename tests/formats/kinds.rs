//! One test for each rule of docs/formats.md that the samples do not show.

use super::spelling::spell;
use super::{read, read_in_pieces};

pub const A: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const B: &str =
    "17.2..............6.....71...576.3...64..2..7....418..9.8....2.......95.....8....";
pub const FULL: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Each record must start with what is expected of it: a puzzle, or `LINE: cause`.
#[track_caller]
pub fn assert_reads(text: impl AsRef<[u8]>, expected: &[&str]) {
    let reading = read(&text);
    let found = reading.texts();
    let is_expected =
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.starts_with(b));
    assert!(is_expected, "{found:#?} in\n{}", String::from_utf8_lossy(text.as_ref()));
}

fn form(cells: &str, form: usize) -> String {
    spell(&[cells.into()], form, '.')
}

pub fn rows(cells: &str, gap: &str) -> Vec<String> {
    let row = |row: &[u8]| {
        row.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>().join(gap) + "\n"
    };
    cells.as_bytes().chunks(9).map(row).collect()
}

fn without_line(text: &str, index: usize) -> String {
    text.split_inclusive('\n')
        .enumerate()
        .filter(|&(i, _)| i != index)
        .map(|(_, line)| line)
        .collect()
}

#[test]
fn a_damaged_line_is_never_a_title() {
    assert_reads(format!("{}\n{B}", &A[..30]), &["1: 30 cells", B]);
    assert_reads(format!("{}\n{B}", &A[..7]), &["1: a row of 7 cells", B]);
    assert_reads(format!("{B}\n530"), &[B, "2: a row of 3 cells"]);
    assert_reads(format!("{A}{B}\n"), &["1: 162 cells"]);
    assert_reads(format!("{A} {B}\n"), &["1: two puzzles"]);
    assert_reads(format!("{} 7\n", &A[1..]), &["1: 80 cells"]);
    assert_reads(A.replacen('5', "x", 1), &["1: stray character 'x' at position 1"]);
    assert_reads(
        format!("{A}\nNo. 2: 5.3007E+80\n"),
        &[A, "2: 5.3007E+80 is a number in scientific"],
    );
}

#[test]
fn a_solution_does_not_pass_for_its_damaged_puzzle() {
    let short = &A.replace('.', "0")[1..];
    assert_reads(format!("{short},{FULL}\n"), &["1: 80 cells, expected 81; a spreadsheet"]);
    assert_reads(format!("5.3E+80,{FULL}\n"), &["1: 5.3E+80"]);
    assert_reads(format!("a,b\n{short},{FULL}\n{A},{FULL}\n"), &["2: 80 cells", A]);
}

#[test]
fn titles_dates_ids_and_rules_are_not_records() {
    let prose = format!(
        "My puzzles, vol. 2\n2024-03-09\n{}\n* * *\n...\nd41d8cd98f00b204e9800998ecf8427e\n",
        "-".repeat(81)
    );
    assert_reads(format!("{prose}{A}\n{prose}{}", rows(B, "").concat()), &[A, B]);
    assert_reads(format!("10000000\n{A}\n"), &[A]);
}

#[test]
fn a_missing_row_takes_none_from_the_next_grid() {
    for (shape, lost) in [(6, 3), (7, 0), (7, 5), (7, 10), (8, 2), (8, 11), (9, 2), (12, 4)] {
        let reading = read(without_line(&form(A, shape), lost) + &form(B, shape));
        let [cause, next] = reading.texts()[..] else { panic!("{shape}: {:?}", reading.texts()) };
        assert!(cause.contains("8 rows") && next == B, "{shape}: {cause}");
    }
    let lines = rows(A, "");
    assert_reads(
        format!("{}\n{}", lines[..6].concat(), lines.concat()),
        &["1: a grid of 6 rows", A],
    );
    assert_reads(
        format!("{}\n{}", lines[..3].concat(), lines.concat()),
        &["1: a grid of 3 rows", A],
    );
}

#[test]
fn row_labels_column_numbers_and_padding_are_not_cells() {
    let framed = form(A, 8);
    let labelled: String = (framed.lines().zip(" ABC DEF GHI ".chars()))
        .map(|(line, label)| format!("{label} {line}\n"))
        .collect();
    assert_reads(format!("    1 2 3   4 5 6   7 8 9\n{labelled}"), &[A]);
    assert_reads(framed.replacen("+\n", "+\n|       |       |       |\n", 3), &[A]);
    assert_reads(framed.replace('\n', "\n\n"), &[A]);
    assert_reads(form(FULL, 14), &[FULL]);
}

#[test]
fn dashes_are_blanks_or_rules_as_the_grid_allows() {
    let sparse = format!("{}{}", ".".repeat(9), &A[9..]);
    assert_reads(form(&sparse, 14).replace('.', "-"), &[&sparse]);
    assert_reads(rows(&sparse, "").concat().replace('.', "-"), &[&sparse]);
    assert_reads(format!("---------\n{}", rows(A, "").concat()), &[A]);
}

#[test]
fn a_spreadsheet_may_have_empty_rows_and_columns_if_the_grid_is_plain() {
    let sheet = |cells: &str| rows(cells, ",").concat().replace('.', "");
    assert_reads(format!("{},,,,,,,,\n{}", sheet(A), sheet(B)), &[A, B]);
    assert_reads(sheet(A).lines().map(|row| format!(",{row},,\n")).collect::<String>(), &[A]);
    assert_reads(sheet(A).replacen('7', "7.00E+00", 1), &[A]);
    assert_reads(sheet(A).replacen('9', "#DIV/0!", 1), &["2: a cell holds \"#DIV/0!\""]);
    let open_below = format!("{}{}", &A[..72], ".".repeat(9));
    assert_reads(format!(",,,,,,,,\n{}", sheet(&open_below)), &["1: cannot tell which empty rows"]);
    let open_left: String =
        A.chars().enumerate().map(|(i, c)| if i % 9 == 0 { '.' } else { c }).collect();
    assert_reads(sheet(&open_left).replace('\n', ",\n"), &["1: cannot tell which columns"]);
}

#[test]
fn pencil_marks_are_kept_and_are_not_guessed_from_a_lost_space() {
    let marks = rows(FULL, ",").concat().replacen('5', "59", 1);
    assert_reads(marks, &["....5...9..3......"]);
    assert_reads(rows(A, " ").concat().replacen("5 3", "53 1", 1), &["1: r1c1 has several digits"]);
    assert_reads(A.repeat(9), &["1: the pencil marks of r1c1"]);
}

#[test]
fn an_open_quote_swallows_no_puzzle() {
    assert_reads(
        format!("puzzle,note\n{A},\"oops\n{B},fine\n{A},\"x\"\n"),
        &["2: a quote that is never closed", B, A],
    );
    assert_reads(format!("note,puzzle\n\"two\nlines\",{A}\n5\" tall,{B}\n"), &[A, B]);
}

#[test]
fn a_table_may_have_a_title_filler_rows_and_its_header_again() {
    let table = format!(
        "sep=;\nExport of 9 March;;\n;;\nid;Puzzle String;level\n1;{A};a\n;;\nid;Puzzle String;level\n2;{B}\nTwo in all\n"
    );
    assert_reads(&table, &[A, B]);
    assert_eq!(
        read(&table).entries[0].fields,
        [("id".into(), "1".into()), ("level".into(), "a".into())]
    );
    assert_reads(
        format!("id,puzzle\n1,\n2,{A},{B}\n"),
        &["2: no puzzle", "3: 3 fields, expected 2"],
    );
    assert_reads(format!("\"puzzle\",\"level\"\n\"1\",\"{A}\",\"easy\"\n"), &[A]);
}

#[test]
fn a_broken_json_line_spoils_only_itself() {
    let line = |cells: &str| format!("{{\"puzzle\": \"{cells}\"}}\n");
    for broken in ["{\"puzzle\": [[5, 3], [\n", "{\"puzzle\": \"53..\n", "{\"id\": 1,\n", "oops\n"]
    {
        assert_reads(line(A) + broken + &line(B), &[A, "2: bad JSON", B]);
    }
    assert_reads(
        format!("[\"{A}\",\n{{\"id\": 2}},\n\"{B}\""),
        &[A, "2: no puzzle", B, "3: the JSON ends inside"],
    );
}

#[test]
fn json_and_xml_far_larger_than_a_record_are_streamed() {
    let puzzles = vec![A.to_owned(); 14_000];
    for shape in [16, 17, 18] {
        let reading = read(spell(&puzzles, shape, '.'));
        assert!(reading.texts() == puzzles, "{shape}: {:?}", reading.error);
    }
    assert_reads(form(A, 18).replace("</opensudoku>", ""), &[A, "4: the XML ends inside"]);
}

#[test]
fn labels_survive_windows_encodings() {
    let reading = read([A.as_bytes(), b"\tCaf\xe9 \x96 no. 1"].concat());
    assert_eq!(reading.entries[0].fields, [("label".into(), "Café – no. 1".into())]);
    assert_reads(
        A.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        &["0: the text is not UTF-8; if it is UTF-16"],
    );
}

#[test]
fn a_row_too_many_or_too_few_in_a_run_yields_no_puzzle() {
    let (a, b) = (rows(A, ""), rows(B, ""));
    assert_reads(a[..4].concat() + &a[3..].concat(), &["1: a grid of 10 rows"]);
    assert_reads(a[1..].concat() + &b.concat(), &["1: a grid of 17 rows"]);
    assert_reads((a.concat() + &b.concat()).repeat(101), &[A, B].repeat(101));
    assert_reads(format!("#1\n{}#2\n{}", a[1..].concat(), b.concat()), &["2: a grid of 8 rows", B]);
    let banded = |cells| form(cells, 9).split_once('\n').unwrap().1.to_owned();
    assert_reads(banded(A) + &banded(B), &[A, B]);
}

#[test]
fn data_frames_number_their_rows_and_columns() {
    let numbered = |first, blank| {
        rows(A, ",")
            .iter()
            .zip(first..)
            .map(|(row, n)| format!("{n},{}", row.replace('.', blank)))
            .collect::<String>()
    };
    assert_reads(format!(",0,1,2,3,4,5,6,7,8\n{}", numbered(0, "0")), &[A]);
    assert_reads(numbered(1, "NA"), &[A]);
    assert_reads(format!("1 2 3 4 5 6 7 8 9\n{}", rows(A, " ").concat()), &[A]);
}

#[test]
fn a_tag_or_a_fence_above_a_grid_is_not_its_label() {
    let grid = rows(A, " ").concat();
    for (above, label) in [
        ("[code]", None),
        ("<PRE>", None),
        ("```text", None),
        ("[7]", Some("[7]")),
        ("Code", Some("Code")),
    ] {
        let records = sudoku_dlx::Input::text(format!("{above}\n{grid}"))
            .open()
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(records.iter().next().unwrap().label(), label, "{above}");
    }
}

#[test]
fn decoration_around_rows_is_dropped() {
    let spaced = rows(A, " ");
    let with = |decorate: &dyn Fn(usize, &str) -> String| {
        (1..).zip(&spaced).map(|(n, row)| decorate(n, row.trim()) + "\n").collect::<String>()
    };
    assert_reads(with(&|n, row| format!("Row {n}: {row}")), &[A]);
    assert_reads(with(&|_, row| format!("> {row}<br>")), &[A]);
    assert_reads(with(&|n, row| format!("{} {row} <- here", char::from(b'@' + n as u8))), &[A]);
    assert_reads(
        format!("[code]{}[/code]", spaced.concat().trim().replace('5', "\x1b[1m5\x1b[0m")),
        &[A],
    );
    assert_reads(
        format!(
            "array([{}], dtype=int8)",
            with(&|_, row| format!("[{}],", row.replace(' ', ", "))).trim()
        ),
        &[A],
    );
}

#[test]
fn a_line_in_an_unusual_spelling_is_read_or_refused_but_not_skipped() {
    let groups = rows(B, "").concat().replace('\n', "/");
    for line in [
        format!("No. 2: {groups} 7.2"),
        format!("**{B}**"),
        format!("#2 {B}"),
        B.replace("...", "…"),
    ] {
        assert_reads(format!("{A}\n{line}\n"), &[A, B]);
    }
    for blank in ["o", "#"] {
        assert_reads(
            format!("{A}\n{}\n", B.replacen("17", "..", 1).replace('.', blank)),
            &[A, "2: stray character"],
        );
    }
    for line in [
        "NA",
        "none",
        &format!("p2 {}", &B[..14]),
        &format!("#VALUE!,{FULL}"),
        &format!("2,,{FULL}"),
        "2.06e79",
    ] {
        assert_reads(format!("{A}\n{line}\n"), &[A, "2: "]);
    }
}

#[test]
fn a_solution_column_stays_one_whatever_its_first_value() {
    let reading = read(format!("puzzle,solution\n{A},unknown\n{A},{FULL}\n{FULL}\n{FULL},{A}\n"));
    assert!(reading.entries[1].solution.is_some());
    assert_eq!(
        reading.texts()[2..],
        ["4: 1 fields, expected 2", "5: the puzzle and its solution are in each other's columns"]
    );
    assert!(read(format!("puzzle,solutions\n{B},5\n")).entries[0].solution.is_none());
    assert_reads(format!("id,start,end\n1,,{FULL}\n"), &["1: cannot tell which column"]);
}

#[test]
fn json_wrappers_give_every_puzzle_and_no_solution() {
    for json in [
        format!(r#"{{"puzzles": ["{A}", "{B}"], "solutions": ["{FULL}", "{FULL}"]}}"#),
        format!(r#"{{"puzzle": {{"0": "{A}", "1": "{B}"}}, "solution": {{"0": "{FULL}"}}}}"#),
        format!(r#"{{"easy": ["{A}"], "daily": "{B}"}}"#),
        format!(r#"[[1, "{A}", "{FULL}"], [2, "{B}"]]"#),
    ] {
        assert_reads(json, &[A, B]);
    }
    assert_reads(format!(r#"[null, "{A}", "{B}"]"#), &["1: ", A, B]);
    assert_reads(format!(r#"{{"puzzle": null, "result": "{FULL}"}}"#), &["1: null stands"]);
    assert_reads(r#"{"puzzles": []}"#, &[]);
    let many = |cells: &str| vec![format!("\"{cells}\""); 14_000].join(",");
    assert!(
        read(format!(r#"{{"solutions": [{}], "puzzles": [{}]}}"#, many(FULL), many(A))).texts()
            == [A; 14_000]
    );
}

#[test]
fn a_damaged_game_spoils_only_itself() {
    let xml = format!(
        "<opensudoku>\n<game data=\"{A}/>\n<game data=\"{B}\">\n<p>{A}</p><solution>{FULL}</solution></opensudoku>"
    );
    assert_reads(xml, &["2: bad XML", B, A]);
}

#[test]
fn no_cut_falls_between_a_grids_start_and_the_row_that_revealed_it() {
    let (row, empty) = ("--4|---|---\n", "---|---|---\n");
    let text = format!("{}---+---+---\n{}2.\n{}\n", row.repeat(2), empty.repeat(3), row.repeat(9));
    for size in 1..text.len() {
        assert_eq!(read_in_pieces(text.as_bytes(), size, true), read(&text), "{size}");
    }
}
