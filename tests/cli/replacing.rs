//! What `-o` writes by the ending of its name, and when it may replace an input.

use super::*;

#[test]
fn the_ending_chooses_the_format_or_is_refused() {
    let desk = Desk::new();
    for (arguments, name, start) in [
        ("solve", "out.CSV", "line,"),
        ("solve", "out.jsonl", "{"),
        ("explain", "out.html", "<!"),
        ("solve --format line", "out.csv", SOLUTION),
    ] {
        desk.run(&format!("{arguments} -o {name}"), UNIQUE).is(0, &[]);
        assert!(desk.read(name).starts_with(start), "{arguments} -o {name}");
    }
    let written = desk.files();
    for name in ["out.parquet", "out.txt.xz", "out.json"] {
        assert_eq!(desk.run(&format!("solve -o {name}"), UNIQUE).status, 2, "{name}");
    }
    assert_eq!(desk.files(), written);
}

#[test]
fn an_input_is_replaced_only_by_all_of_its_records() {
    for (arguments, content) in [
        ("check", text(&[UNIQUE])),
        ("convert", text(&["# CC BY 4.0", UNIQUE])),
        ("convert", format!("{UNIQUE},{SOLUTION}\n")),
        ("check --keep unique", format!("{{\"puzzle\": \"{UNIQUE}\", \"fog\": [\"r1c1\"]}}\n")),
        ("count --timeout 0.01 --method search", endless()),
    ] {
        let desk = Desk::new().with("f", &content);
        assert_eq!(desk.run(&format!("{arguments} f -o ./f"), "").status, 2, "{arguments}");
        assert_eq!(desk.read("f"), content);
    }
    let desk = Desk::new().with("f", text(&[UNIQUE, MULTIPLE, UNIQUE]));
    desk.run("dedupe f -o f", "").is(0, &[]);
    assert_eq!(desk.read("f"), text(&[UNIQUE, MULTIPLE]));
}

#[test]
fn copies_from_opensudoku_keep_what_the_app_needs() {
    let game = format!("<game data=\"{UNIQUE}\"/>\n");
    let start = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku version=\"2\">\n<name>Mine</name>\n<folder name=\"Easy\">\n";
    let end = "</folder>\n</opensudoku>\n";
    assert_eq!(
        run("dedupe", &[&format!("{start}{game}{game}{end}")]).out,
        format!("{start}{game}{end}")
    );
}

/// An ACL is an extended attribute too, but only some file systems take one.
#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_keeps_its_extended_attributes() {
    let desk = Desk::new().with("old.txt", "old");
    let path = desk.path().join("old.txt");
    // The owner, one more user, the group, the mask and the others, as Linux stores them.
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, !0), (2, 4, 1234), (4, 0, !0), (16, 4, !0), (32, 0, !0)];
    let bytes = |(tag, rights, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    let acl = [2u32.to_le_bytes().into(), entries.map(bytes).concat()].concat();
    let attributes = [("system.posix_acl_access", &acl[..]), ("user.origin", b"here")];
    let set: Vec<_> =
        attributes.iter().filter(|(name, value)| xattr::set(&path, name, value).is_ok()).collect();
    desk.run("solve -o old.txt", UNIQUE).is(0, &[]);
    assert_eq!(desk.read("old.txt"), text(&[SOLUTION]));
    for (name, value) in set {
        assert_eq!(xattr::get(&path, name).unwrap().as_deref(), Some(*value), "{name}");
    }
}
