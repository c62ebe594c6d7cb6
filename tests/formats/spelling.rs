//! Writes puzzles in the many ways that people do. It shares no code with the crate's writers.

use std::io::Write;

/// A puzzle on a board with square boxes, as a symbol or a dot for each cell.
pub type Cells = String;

pub const FORMS: usize = 22;
pub const BLANKS: [char; 7] = ['.', '0', '-', '*', 'x', '_', 'X'];

fn rows(cells: &str) -> Vec<Vec<String>> {
    let cells: Vec<String> = cells.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(<[_]>::to_vec).collect()
}

/// A grid with `gap` between cells, `bar` between boxes and `rule` between bands.
fn grid(cells: &str, [edge, gap, bar]: [&str; 3], rule: &str, is_framed: bool) -> String {
    let side = cells.chars().count().isqrt().isqrt();
    let row = |row: &Vec<String>| {
        let boxes: Vec<_> = row.chunks(side).map(|cells| cells.join(gap)).collect();
        format!("{edge}{}{}\n", boxes.join(bar), edge.chars().rev().collect::<String>())
    };
    let bands: Vec<String> =
        rows(cells).chunks(side).map(|band| band.iter().map(row).collect()).collect();
    let frame = if is_framed { rule } else { "" };
    format!("{frame}{}{frame}", bands.join(rule))
}

/// The text of `puzzles` in the form with this number. Some forms have their own kind of blank.
pub fn spell(puzzles: &[Cells], form: usize, blank: char) -> String {
    let side = puzzles[0].len().isqrt().isqrt();
    let rule = |[start, stroke, cross, end]: [&str; 4], width: usize| {
        format!("{start}{}{end}\n", vec![stroke.repeat(width); side].join(cross))
    };
    let frame = &rule(["+", "-", "+", "+"], 2 * side + 1);
    let each = |write: &dyn Fn(usize, &str) -> String| -> String {
        let cells = puzzles.iter().map(|cells| cells.replace('.', &blank.to_string()));
        cells.enumerate().map(|(index, cells)| write(index + 1, &cells)).collect()
    };
    let with = |cells: &str, other: &str| cells.replace(blank, other);
    let nested = |cells: &str, blank: &str| {
        let number =
            |cell: &String| u8::from_str_radix(cell, 17).map_or(cell.clone(), |it| it.to_string());
        let listed = |row: &Vec<String>| {
            row.iter().map(|cell| number(&with(cell, blank))).collect::<Vec<_>>().join(", ")
        };
        let rows: Vec<_> = rows(cells).iter().map(|row| format!("[{}]", listed(row))).collect();
        format!("[{}]", rows.join(",\n "))
    };
    match form {
        0 => each(&|_, p| format!("{p}\n")),
        1 => {
            format!("Set 7, März\n{}\n", puzzles.len())
                + &each(&|n, p| format!("{n} {p}  ED=7.1/1.2 #{n}\n\n"))
        }
        2 => each(&|n, p| format!("https://sudoku.example/play?id={n}&p={p}&d=3\n")),
        3 => "ID;Quiz;note\n".to_owned() + &each(&|n, p| format!("{n};{p};\"a;\"\"b\"\"\nc\"\n")),
        4 => "rating\tpos\n".to_owned() + &each(&|n, p| format!("{n}.5\t{p}\n")),
        5 => each(&|n, p| format!("\"{n}\",\"x, y\",\"{p}\"\n")),
        6 => each(&|n, p| format!("Grid {n:02}\n{}", grid(p, ["", "", ""], "", false))),
        7 => each(&|_, p| grid(p, ["", " ", "  "], "\n", false) + "\n"),
        8 => each(&|_, p| grid(p, ["| ", " ", " | "], frame, true)),
        9 => each(&|n, p| {
            format!(
                "{n}.\n{}",
                grid(p, ["", " ", " | "], &rule(["", "-", "-+-", ""], 2 * side - 1), false)
            )
        }),
        10 => each(&|_, p| {
            grid(&with(p, "·"), ["║ ", " ", " │ "], &rule(["╠", "═", "╪", "╣"], 2 * side + 1), true)
                + "\n"
        }),
        11 => each(&|_, p| {
            format!(
                "Any ideas?\n[code]\n{}[/code]\n",
                grid(&with(p, " "), ["| ", " ", " | "], frame, true)
            )
        }),
        12 => each(&|_, p| with(&grid(p, ["", ",", ","], "", false), "") + "\n"),
        13 => each(&|_, p| with(&grid(p, ["", "\t", "\t"], "", false), "") + "\n"),
        14 => {
            each(&|_, p| grid(&with(p, "."), ["", "", "|"], &rule(["", "-", "|", ""], side), false))
        }
        15 => each(&|n, p| format!("{{\"id\": {n}, \"board\": \"{p}\", \"note\": \"]}}\\\"\"}}\n")),
        16 => format!(
            "[{}]",
            each(&|n, p| format!("{}\n{}", if n > 1 { "," } else { "" }, nested(p, "null")))
        ),
        17 => format!(
            "{{\"name\": \"set\",\n\"items\": [{}]}}",
            each(&|n, p| format!(
                "{}{{\"grid\": {}}}",
                if n > 1 { "," } else { "" },
                nested(p, "0")
            ))
        ),
        18 => format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><name>é &amp; b</name>\n{}</opensudoku>",
            each(&|_, p| format!("<game data=\"{p}\"/>\n"))
        ),
        19 => each(&|_, p| {
            rows(p).iter().map(|row| row.concat()).collect::<Vec<_>>().join(" ") + "\n"
        }),
        20 => each(&|_, p| format!("board = {}\n", nested(p, "0").replacen('[', "[\n", 1))),
        21 => each(&|_, p| {
            let marks = |cell: char| {
                "123456789ABCDEFG"[..side * side]
                    .chars()
                    .map(move |digit| if cell == blank || cell == digit { digit } else { '.' })
            };
            p.chars().flat_map(marks).chain(['\n']).collect()
        }),
        _ => unreachable!(),
    }
}

pub const SAVINGS: usize = 3 * 5 * 3;

/// `text` with the line ends, the encoding and the compression that `saving` stands for.
pub fn save(text: &str, saving: usize) -> Vec<u8> {
    let text = text.replace('\n', ["\n", "\r\n", "\r"][saving % 3]);
    let marked = format!("\u{feff}{text}");
    let bytes = match saving / 3 % 5 {
        0 | 1 => text.into_bytes(),
        2 => marked.into_bytes(),
        3 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    };
    match saving / 15 {
        0 => bytes,
        1 => zstd::encode_all(&bytes[..], 1).unwrap(),
        _ => {
            let mut encoder =
                flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(&bytes).unwrap();
            encoder.finish().unwrap()
        }
    }
}

/// A puzzle with boxes of this `side`: a grid by formula, with its digits turned and some cells blank.
pub fn patterned(side: usize, turn: usize, is_given: impl Fn(usize) -> bool) -> Cells {
    let size = side * side;
    let symbol = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        b"123456789ABCDEFG"[(row % side * side + row / side + column + turn) % size]
    };
    (0..size * size).map(|cell| if is_given(cell) { symbol(cell).into() } else { '.' }).collect()
}
