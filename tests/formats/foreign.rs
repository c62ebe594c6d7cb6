//! What other programs write: their spellings of a grid, their documents, and their damage.

use std::io::Write;

use serde_json::json;
use sudoku_dlx::{Input, Rules};

use super::kinds::{A, B, FULL, assert_reads, rows};
use super::{read, read_input};

const SMALL: &str = "1..4.41.2..3.32.";

/// The rows of `cells`, each made by `row` from its number and its cells with this `blank`.
fn grid(cells: &str, blank: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let cells: Vec<_> = cells.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    (1..).zip(cells.chunks(cells.len().isqrt())).map(|(n, it)| row(n, it.into()) + "\n").collect()
}

#[test]
fn literals_and_prints_of_arrays_are_read_on_any_size() {
    for cells in [A, SMALL] {
        let size = cells.len().isqrt();
        let within =
            |start: &str, end: &str, rows: String| format!("{start}{}{end}\n", rows.trim_end());
        let floats = |row: Vec<String>, ending: &str| {
            row.iter().map(|cell| format!("{cell}{ending}")).collect::<Vec<_>>().join(" ")
        };
        let header: String = (1..=size).map(|n| format!(" [,{n}]")).collect();
        for text in [
            within(
                "int g[N][N] = {",
                "};",
                grid(cells, "0", |_, it| format!("{{{}}},", it.join(", "))),
            ),
            within("B = [", "];", grid(cells, "0", |_, it| it.join(" ") + ";")),
            within("[", "]", grid(cells, "0", |_, it| format!(" [{}]", floats(it, ".")))),
            grid(cells, "0", |_, it| floats(it, ".000000000000000000e+00")),
            grid(cells, "-1", |_, it| it.join(" ")),
            grid(cells, "-1", |_, it| it.join(",")),
            grid(cells, "?", |_, it| it.join("")),
            grid(cells, "-1", |_, it| it.join(",")).trim_end().replace('\n', ","),
            cells.replace('.', "?"),
            format!("{size} {size}\n") + &grid(cells, "0", |_, it| it.join(" ")),
            format!("{header}\n") + &grid(cells, "0", |n, it| format!("[{n},] {}", it.join(" "))),
        ] {
            assert_reads(&text, &[cells]);
            assert_eq!(read(&text).messages, [""; 0], "{text}");
        }
    }
    let flat = rows(A, " ").concat().replace('.', "0").replace('\n', " ");
    let wrapped = format!("[{}\n {}\n {}]\n", &flat[..73], &flat[74..147], flat[148..].trim_end());
    assert_reads(format!("{wrapped}{wrapped}12345\n{}", &wrapped[..80]), &[A, A, "8: "]);
    let stack = grid(A, "0", |_, row| format!("  [{}]", row.join(" ")));
    assert_reads(format!("[[{0}]\n\n [{0}]]\n", stack.trim()), &[A, A]);
    let r = grid(A, "NA", |_, row| row.join(",") + ",");
    assert_reads(
        format!("m <- matrix(c({}), nrow = 9, byrow = TRUE)", r.trim_end_matches([',', '\n'])),
        &[A],
    );
}

#[test]
fn labels_of_rows_and_columns_are_no_cells_on_any_size() {
    // The first row has just one blank, so with its number it has as many things as a full row.
    let dense = format!("53467891.{}", &A[9..]);
    for cells in [A, &dense, SMALL] {
        let numbers: Vec<_> = (1..=cells.len().isqrt()).map(|n| n.to_string()).collect();
        let head =
            format!("| | {} |\n|{}\n", numbers.join(" | "), "---|".repeat(numbers.len() + 1));
        let labels: [&dyn Fn(usize) -> String; 3] =
            [&|n| n.to_string(), &|n| char::from(b'@' + n as u8).into(), &|n| format!("**R{n}**")];
        for label in labels {
            let body = grid(cells, " ", |n, row| format!("| {} | {} |", label(n), row.join(" | ")));
            assert_reads(head.clone() + &body, &[cells]);
        }
        if cells != SMALL {
            let bold =
                |cell: &String| if cell == " " { cell.clone() } else { format!("**{cell}**") };
            let row = |n, row: Vec<_>| {
                format!("| **{n}** | {} |", row.iter().map(bold).collect::<Vec<_>>().join(" | "))
            };
            assert_reads(head + &grid(cells, " ", row), &[cells]);
        }
        let frame = grid(cells, "0", |n, row| format!("{n}  {}", row.join("  ")));
        assert_reads(format!("   {}\n{frame}", numbers.join("  ")), &[cells]);
    }
}

#[test]
fn a_remark_may_follow_a_row_but_a_number_in_prose_is_none() {
    for remark in
        ["ED=8.3/8.3/2.6", "  30 clues", "(30 clues)", "# easy", "% easy", "8.3", "C25/M2"]
    {
        assert_reads(format!("{} {remark}\n", rows(A, " ").concat().trim_end()), &[A]);
    }
    assert_reads(format!("123456789 was the seed\n{}", rows(A, "").concat()), &[A]);
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let names = |stem: &str| (0..81).map(|n| format!("{stem}{n}")).collect::<Vec<_>>().join(",");
    let fields =
        |cells: &str| rows(&cells.replace('.', "0"), ",").concat().trim_end().replace('\n', ",");
    assert_reads(format!("{}\n{}\n{}\n", names(""), fields(A), ",".repeat(80)), &[A]);
    let table =
        format!("id,{},{},level\n7,{},{},3\n", names("p"), names("s"), fields(A), fields(FULL));
    let entry = &read(table).entries[0];
    assert_eq!((entry.puzzle.as_deref(), entry.solution.as_deref()), (Ok(A), Some(FULL)));
    assert_eq!(entry.fields[0], ("id".into(), "7".into()));
}

#[test]
fn flags_on_pencil_marks_are_passed_over() {
    let marks = |cell: &str| rows(FULL, " ").concat().replacen("5 3", &format!("{cell} 123"), 1);
    for flagged in ["*59", "#59", "59#", "-59", "5-9", "^59", "a59", "59B", "A*59", "5(9)"] {
        assert_reads(marks(flagged), &[read(marks("59")).texts()[0]]);
    }
}

#[test]
fn digits_from_zero_are_refused_until_they_are_named() {
    let zero_based =
        |cells: &str| -> Vec<_> { cells.chars().map(|it| Some(it.to_digit(10)? - 1)).collect() };
    let text = json!(zero_based(A)).to_string();
    assert_reads(&text, &["1: both 0 and another blank, and no 9"]);
    let lower = |cell: Option<u32>| cell.map_or(".".into(), |digit| digit.to_string());
    let lowered: String = zero_based(A).into_iter().map(lower).collect();
    assert_reads(grid(&lowered, "-1", |_, row| row.join(" ")), &["1: both 0 and another blank"]);
    let named = Input::text(text).rules(Rules::new().symbols("012345678"));
    assert_eq!(read_input(named).texts(), [lowered]);
}

#[test]
fn hodoku_deletes_candidates_only_in_its_own_format() {
    let marks = read(format!(":0000:x:+{A}:113 911::\n")).texts()[0].to_owned();
    assert_eq!(&marks[..27], "....5......3.......23456789");
    assert_reads(format!("{A}:113\n"), &[A]);
    assert_reads(format!(":0000:x:{A}:11::\n"), &["1: the deleted candidate \"11\""]);
}

#[test]
fn a_rule_refuses_its_record_and_lost_bytes_are_said_once() {
    let killer = json!({"puzzle": A, "fog": [{"cells": ["r1c1"]}]});
    let plain = json!({"puzzle": A, "cages": [], "type": "classic"});
    assert_reads(format!("{plain}\n{killer}\n{plain}\n"), &[A, "2: the rule \"fog\"", A]);
    let crashed = read(format!("{A}\n{0}{B}\n{0}", "\0".repeat(4096)));
    assert_eq!((crashed.texts(), crashed.messages.len()), (vec![A, B], 1));
    assert_reads(format!("{}\0\0{}\n", &A[..40], &B[40..]), &["1: 40 cells"]);
}

#[test]
fn a_json_line_cut_anywhere_spoils_only_itself() {
    let line = json!({"id": [1, [2]], "more": {"a": 1}, "puzzle": A}).to_string();
    for length in 1..line.len() {
        for after in ["", "\n", "\n\n", "  ", "Killed\n"] {
            let reading = read(format!("{line}\n{}\n{after}{line}\n{line}\n", &line[..length]));
            let valid = reading.entries.iter().filter(|entry| entry.puzzle.is_ok()).count();
            assert!(
                valid == 3 && reading.entries.len() > 3,
                "{length} {after:?}: {:?}",
                reading.texts()
            );
        }
    }
    assert_reads(format!("{{\"meta\":\n{{\"a\":1}},\n\"puzzle\":\"{A}\"}}\n"), &[A]);
}

#[test]
fn a_quoted_field_may_have_a_puzzle_on_a_line_of_its_own() {
    assert_reads(
        format!("id,puzzle,note\n1,{A},\"like\n{B}\nbut harder\"\n2,\"\n{B}\n\",x\n"),
        &[A, B],
    );
    assert_reads(format!("puzzle,note\n{A},\"oops\n{B}\n{A},\"x\"\n"), &["2: a quote", B, A]);
}

#[test]
fn xml_has_puzzles_in_cdata_and_over_lines_but_not_in_comments() {
    let lines = rows(B, "").concat();
    let xml = format!(
        "<!-- a\nset -->\n<?xml version=\"1.0\"?><r><!-- <p>{FULL}</p> --><p><![CDATA[{A}]]></p>\
         <p>\n{lines}</p><p>{}</p><p>\n{}</p><q grid=\"{A}\" size=\"9\"/></r>",
        lines.replace('\n', "&#10;"),
        &lines[10..],
    );
    assert_reads(xml, &[A, B, B, "14: a grid of 8 rows", A]);
    // The player has entered a 4 in the first blank.
    let cell = |cell: char| if cell == '.' { "0|-|1|".into() } else { format!("{cell}|-|0|") };
    let saved = A.chars().map(cell).collect::<String>().replacen("0|-|1|", "4|1,2,|1|", 1);
    assert_reads(format!("<opensudoku><game data=\"version: 1&#10;{saved}\"/></opensudoku>"), &[A]);
}

#[test]
fn padded_gzip_and_zstd_with_a_long_window_are_read() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    writeln!(gzip, "{A}").unwrap();
    let padded = [gzip.finish().unwrap(), vec![0; 70_000]].concat();
    assert_reads(padded.repeat(2), &[A, A]);
    assert_reads([&padded[..], b"rubbish after all"].concat(), &[A, "0: the gzip data"]);
    let mut zstd = zstd::Encoder::new(Vec::new(), 1).unwrap();
    zstd.window_log(28).unwrap();
    writeln!(zstd, "{A}").and_then(|()| zstd.flush()).unwrap();
    assert_reads(zstd.finish().unwrap(), &[A]);
}

#[test]
fn a_foreign_file_is_named_and_text_that_starts_like_one_is_not() {
    for (start, name) in [
        (&b"%PDF-1.7\n"[..], "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a .png picture"),
        (b"PK\x03\x04\x14\0\0\0", "a ZIP"),
        (b"\xfd7zXZ\0\0", "a .xz archive"),
        (b"BZh91AY&SY", "bzip2"),
        (b"SQLite format 3\0", "an SQLite"),
        (b"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"),
    ] {
        assert_reads(start, &[&format!("0: this is {name}")]);
    }
    for title in ["BMW", "MZ", "ID3", "BC"] {
        assert_reads(format!("{title}\n{A}\n"), &[A]);
    }
}

#[test]
fn a_named_encoding_is_used_unless_there_is_a_mark() {
    let label = |bytes: &[u8]| {
        let input = Input::reader(bytes).encoding("cp1251".parse().unwrap());
        read_input(input).entries[0].fields[0].1.clone()
    };
    assert_eq!(label(&[A.as_bytes(), b" \xc4\xe0"].concat()), "Да");
    assert_eq!(label(format!("\u{feff}{A} Да").as_bytes()), "Да");
}

#[test]
fn a_rule_is_named_on_any_size_and_a_title_or_a_place_is_none() {
    assert_reads(
        json!({"puzzle": SMALL, "fog": ["r1c1", "r1c2"]}).to_string(),
        &["1: the rule \"fog\""],
    );
    assert_reads(format!("Killer: next\n{A}\n"), &[A]);
    assert_reads(format!("puzzle,region\n{A},Europe\n"), &[A]);
}
