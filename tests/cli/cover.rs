//! `cover` and `matrix`.

use super::*;

fn queens(size: usize) -> String {
    let names =
        |letter: char, count| (0..count).map(|n| format!("{letter}{n} ")).collect::<String>();
    let square = |n| {
        format!(
            "r{} c{} a{} b{}\n",
            n / size,
            n % size,
            n / size + n % size,
            size - 1 + n / size - n % size
        )
    };
    let items = [
        names('r', size),
        names('c', size),
        "| ".into(),
        names('a', 2 * size),
        names('b', 2 * size),
    ];
    items.concat() + "\n" + &(0..size * size).map(square).collect::<String>()
}

/// It has 2 to the power of `items` solutions.
fn doubling(items: usize) -> String {
    let names: Vec<_> = (0..items).map(|n| format!("i{n}")).collect();
    format!("{}\n{}", names.join(" "), (names.join("\n") + "\n").repeat(2))
}

#[test]
fn every_way_to_count_agrees() {
    for flags in ["", "-j1", "--engine dlx", "--engine simd", "--memo", "--memo --memory 1"] {
        run(&format!("cover --count {flags}"), &[&queens(9)]).is(0, &["352"]);
    }
    run("cover --estimate", &[&queens(9)]).is(0, &["352 ±0%"]);
    run("cover --count --limit 10", &[&queens(9)]).is(0, &["10+"]);
    run("cover --count --memo --format jsonl", &[&doubling(70)])
        .is(0, &[r#"{"status":"exact","count":1180591620717411303424}"#]);
    run("cover --estimate --probes 10", &["30|a", &"a\n".repeat(60)]).is(0, &["1.18e17 ±0.1%"]);
    run("cover --estimate --probes 10", &[&doubling(600)]).is(0, &["4.15e180 ±0.1%"]);
}

#[test]
fn solutions_come_in_one_order_on_any_number_of_threads() {
    let all = run("cover --all -j1", &[&queens(11)]).out;
    assert_eq!(all.split("\n\n").count(), 2680);
    assert_eq!(run("cover --all -j4", &[&queens(11)]).out, all);
    assert!(all.starts_with(&(run("cover", &[&queens(11)]).out + "\n")));
    let objects = run("cover --limit 3 --format jsonl", &[&queens(11)]).objects();
    assert_eq!(
        (objects.len(), &objects[0]["options"][0]),
        (3, &all.lines().next().unwrap().into())
    );
}

#[test]
fn no_solution_and_no_time_have_their_statuses() {
    run("cover", &[&queens(3)]).is(1, &["none"]);
    run("cover --count", &[&queens(3)]).is(0, &["0"]);
    run("cover --count --timeout 0.05", &[&doubling(60)]).is(3, &["timeout"]);
}

#[test]
fn the_text_may_be_looser_than_knuths() {
    let text = "\u{feff}| comment\r\n\r\na-very-long-name :2|b |é\r\n\ta-very-long-name  é:dark:red\r\né\r\nb é:dark:red";
    let run = Desk::new().run("cover", text);
    run.is(0, &["a-very-long-name é:dark:red", "b é:dark:red"])
        .says("<stdin>:5: warning: the option has no primary item");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, message) in [
        ("| nothing else", "<stdin>: no items"),
        ("a a", ":1: the item `a` is named twice"),
        ("a | x | y", ":1: a second |"),
        ("a| x", ":1: `a|` has no name"),
        ("a:1", ":1: the name `a:1` has a :"),
        ("3:2|a", ":1: in `3:2|a`, the upper bound"),
        ("x|a", ":1: `x|a` is not b|name"),
        ("a | 2|x", ":1: the secondary item `x` cannot have bounds"),
        ("a\n\nb", ":3: the item `b` is not among"),
        ("a\na a", ":2: the item `a` is in the option twice"),
        ("a\na:1", ":2: the primary item `a` cannot have a colour"),
        ("a | x\na x:", ":2: `x:` has no colour"),
        ("a\na | note", ":2: a | within an option"),
        ("a b // the items\na b", ":1: a # or // among the items"),
        (r#"{"A":[1,4],"B":[7]}"#, "no JSON list of options"),
        ("a\na |-3", ":2: the cost `|-3` is negative"),
        ("a\na |1.5", ":2: the cost `|1.5` is not a whole number"),
        ("a\na |18446744073709551616", ":2: the cost `|18446744073709551616` is above"),
        ("a b\na |18446744073709551615\nb |1", ":3: with this cost"),
        ("[[1,4],\n[4,4]]", ":2: the option at index 1 has the item `4` twice"),
        ("[[1,4],[4.0]]", ":1: the option at index 1 has `4.0`"),
        ("[[1,4,7],[1,4]", "no JSON list of options"),
        ("[1,4,7]", "is no list of items"),
        ("[[1,0,0],\n[0,1]]", ":2: a row of 2 columns"),
        ("[[1 0 0]\n [0 1 1]", ":2: the text ends before its last ]"),
        ("[[1 0 ... 0]\n [0 1 ... 1]]", ":1: `...` stands for"),
        (
            "4\n1 0 1\n0 1 0",
            ":1: `4` is neither a row nor the size of the matrix: 2 rows, 3 columns",
        ),
    ] {
        run("cover", &[text]).is(2, &[]).says(message);
    }
}

#[test]
fn engines_say_what_they_cannot_do() {
    run("cover --count", &["a", &"a\n".repeat(50_000)]).is(0, &["50000"]);
    run("cover --engine simd", &["a", &"a\n".repeat(50_000)])
        .is(2, &[])
        .says("MiB for 50000 options");
    run("cover --engine backtrack", &["a", "a"]).is(2, &[]).says("serves only classic");
}

#[test]
fn the_matrix_has_the_solutions_of_its_puzzle() {
    let empty = run("matrix", &[EMPTY]);
    assert_eq!((empty.lines()[1].split(' ').count(), empty.lines().len()), (324, 2 + 729));
    for (puzzle, count) in
        [(MULTIPLE, "5"), (SOLUTION, "1"), (NONE, "0"), (CLASH, "0"), ("................", "288")]
    {
        run("cover --count", &[&run("matrix", &[puzzle]).out]).is(0, &[count]);
    }
    run("matrix", &[UNIQUE, UNIQUE]).is(2, &[]).says("one puzzle");
}

#[test]
fn a_matrix_is_read_as_people_save_it() {
    let rows = [
        "0 0 1 0 1 1 0",
        "0 0 0 0 0 0 0",
        "1 0 0 1 0 0 1",
        "0 1 1 0 0 1 0",
        "1 0 0 1 0 0 0",
        "0 1 0 0 0 0 1",
    ];
    let each = |spell: &dyn Fn(usize, &str) -> String| {
        rows.iter().enumerate().map(|(index, row)| spell(index, row)).collect::<String>()
    };
    for file in [
        each(&|_, row| format!("{row}\n")),
        each(&|_, row| format!("{}\r\n", row.replace(' ', ""))),
        each(&|_, row| format!("\u{a0}\n{}\n", row.replace(' ', "\u{a0}"))),
        each(&|_, row| format!("{}\n", row.replace('1', "1.0e+00"))),
        each(&|_, row| {
            format!("{}\n", row.replace('1', "True").replace('0', "False").replace(' ', "\t"))
        }),
        format!(
            "\u{feff}a;b;c;d;e;f;g\n{}",
            each(&|_, row| format!("{}\n", row.replace(' ', ";")))
        ),
        format!(
            ",0,1,2,3,4,5,6\n{}",
            each(&|index, row| format!("{index},{}\n", row.replace(' ', ",")))
        ),
        format!("// rows, columns\n6 7\n{}", each(&|_, row| format!("{row}\n"))),
        format!("7,,,,,,\r\n{}", each(&|_, row| format!("{}\r\n", row.replace(' ', ",")))),
        format!("[{}]", each(&|_, row| format!("[{}\n  {}]\n ", &row[..9], &row[10..]))),
        format!(
            "array([{}],\n  shape=(6, 7), dtype=uint8)\n",
            each(&|_, row| format!("[{}],\n", row.replace(' ', ",\n ")))
        ),
        format!("# Knuth's\n[{}]", each(&|_, row| format!("[{}], ", row.replace(' ', ", ")))),
    ] {
        Desk::new().run("cover --all --indices", &*file).is(0, &["0 4 5"]).says("is dropped");
    }
    run("cover", &rows).is(0, &[rows[0], rows[4], rows[5]]);
    assert_eq!(
        run("cover --indices --format jsonl", &rows).objects()[0]["options"],
        serde_json::json!([0, 4, 5])
    );
    run("cover", &["1,0,1", "0,1"]).is(2, &[]).says(":2: a row of 2 columns");
    for damaged in [",0,1,1", "#DIV/0!,0,1,1"] {
        run("cover", &[damaged, "1,0,0,0"]).is(2, &[]).says(":1: column 1 holds");
    }
    run("cover", &["1 0 1", "0 2 0"]).is(2, &[]).says(":2: column 2 holds `2`");
}

#[test]
fn what_fits_two_forms_with_different_answers_is_refused() {
    let both = ["0 1", "1 0"];
    run("cover --indices", &both).is(2, &[]).says("(dlx) and rows (matrix); name one with --from");
    run("cover --indices --from matrix", &both).is(0, &["0 1"]);
    run("cover --indices --from dlx", &both).is(0, &["0"]);
    run("cover", &["0 1", "0", "2"]).is(2, &[]).says("not among those of the first line");
    run("cover", &["a b"]).is(1, &["none"]);
    run("cover", &["r1,1 r1,2"]).is(1, &["none"]);

    let both = ["# a b", "a b", "# a", "a", "b"];
    run("cover", &both).is(2, &[]).says("(dlx) or a comment (commented)");
    run("cover --from dlx", &both).is(0, &["# a", "b"]);
    run("cover --from commented", &both).is(0, &["a", "b"]);
}

#[test]
fn comments_of_other_programs_are_skipped_unless_they_are_items() {
    for mark in ["#", "//"] {
        let text =
            format!("\u{feff}{mark} a b c\r\na b\r\n  {mark} the options\r\na\r\n{mark}\r\nb\r\n");
        Desk::new().run("cover", &*text).is(0, &["a", "b"]);
    }
    run("cover", &["# a", "# a"]).is(0, &["# a"]);
    run("cover", &["a 2|# #b", "# a", "#b #"]).is(0, &["# a", "#b #"]);
}

#[test]
fn a_json_list_of_options_is_read_where_it_is_no_matrix() {
    run("cover", &["[[1,4,7],[1,4],[4,5,7],[3,5,6],[2,3,6,7],[2,7]]"])
        .is(0, &["[1,4]", "[3,5,6]", "[2,7]"]);
    run("cover --indices", &["// pieces", r#"[["a b", [0, 1]],"#, r#" [], ["a"], ["a b"]]"#])
        .is(0, &["0 2"])
        .says(":3: warning");
    run("cover --indices", &[r#"[["a","b"]]"#]).is(0, &["0"]);
    run("cover --indices", &["[[1,0],[0,1]]"]).is(0, &["0 1"]);
    run("cover --indices --from json", &["[[1,0],[0,1]]"]).is(0, &["0"]);
}

#[test]
fn the_cheapest_solutions_come_first_with_their_costs() {
    let text = ["2|a b | x", "a |1", "a x:red |2", "a x:blue |3 |1", "b x:blue |1", "b x:red |8"];
    run("cover --cheapest 5 --indices", &text).is(0, &["0 2 3", "0 1 4"]).says("costs 6 to 11");
    run("cover --cheapest 1 --indices --format jsonl", &text)
        .is(0, &[r#"{"status":"solved","cost":6,"proven":true,"options":[0,2,3]}"#]);
    run("cover --cheapest 1", &text).is(0, &[text[1], text[3], text[4]]);
    run("cover --count", &text).is(0, &["2"]);
    run("cover --cheapest 1", &[&queens(3)]).is(1, &["none"]);
}

#[test]
fn a_search_for_the_cheapest_that_runs_out_of_time_gives_its_best() {
    let mut lines = Vec::from_iter(queens(40).lines().map(String::from));
    (1..lines.len()).for_each(|line| lines[line] += &format!(" |{}", line.pow(3) % 1009));
    let run = run("cover --cheapest 1 --timeout 3 --format jsonl", &[&lines.join("\n")]);
    let [best, end] = &run.objects()[..] else { panic!("{}", run.out) };
    assert_eq!((&best["proven"], &end["status"]), (&false.into(), &"timeout".into()));
    assert_eq!(best["options"].as_array().unwrap().len(), 40);
    assert!(run.err.contains("not proven"), "{}", run.err);
}

#[test]
fn one_placing_of_many_queens_is_found() {
    let placing = run("cover --timeout 100", &[&queens(70)]).out;
    assert_eq!(std::collections::BTreeSet::from_iter(placing.split_whitespace()).len(), 280);
    assert_eq!(run("cover -j1 --engine dlx", &[&queens(70)]).out, placing);
}
