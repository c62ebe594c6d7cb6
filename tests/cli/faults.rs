//! Inputs and outputs that fail.

use std::io::Write;

use super::*;

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn compressed_input_is_read_to_its_last_member_and_a_cut_one_is_an_error() {
    let zstd = |text: &str| zstd::encode_all(text.as_bytes(), 1).unwrap();
    for (name, compress) in [("gzip", &gzip as &dyn Fn(&str) -> Vec<u8>), ("zstd", &zstd)] {
        let members = [compress(&text(&[UNIQUE])), compress(&text(&[NONE]))].concat();
        Desk::new().run("convert", &members[..]).is(0, &[UNIQUE, NONE]);
        let cut = Desk::new().run("convert", &members[..members.len() - 3]);
        assert_eq!(cut.says(&format!("<stdin>: the {name} data is cut short")).status, 2);
    }
}

#[test]
fn output_is_compressed_if_its_name_says_so() {
    let desk = Desk::new();
    for (name, first_byte) in [("out.gz", 0x1f), ("out.zst", 0x28)] {
        desk.run(&format!("solve -o {name}"), text(&[UNIQUE; 100])).is(0, &[]);
        assert_eq!(fs::read(desk.path().join(name)).unwrap()[0], first_byte);
        desk.run(&format!("convert {name}"), "").is(0, &[SOLUTION; 100]);
    }
}

#[test]
fn an_unreadable_input_is_named_and_the_others_are_answered() {
    let desk = Desk::new().with("good.txt", UNIQUE).with("prose.txt", "Dear all,\nsee you.\n");
    for bad in ["absent.txt", "prose.txt", "."] {
        desk.run(&format!("solve {bad} good.txt"), "").is(2, &[SOLUTION]).says(&format!("{bad}: "));
        desk.run(&format!("solve {bad} good.txt -o out.txt"), "")
            .is(2, &[])
            .says("out.txt: not written");
        assert_eq!(desk.files(), 2);
    }
}

#[test]
fn the_limits_end_the_run() {
    let long = |start: &str, filler: &str| {
        format!("{start}{}", filler.repeat((1 << 20) / filler.len() + 9))
    };
    let desk = Desk::new().with("good.txt", UNIQUE);
    for input in [
        long("", "1"),
        long("id,puzzle\n\"", "y\n"),
        long("<opensudoku a=\"", "y\n"),
        long("{\"puzzle\":\"", "1"),
    ] {
        desk.run("solve - good.txt", input).is(2, &[]).says("over 1 MiB");
    }
    for input in ["[".repeat(33), format!("<opensudoku>{}", "<a>".repeat(32))] {
        desk.run("solve - good.txt", input).is(2, &[]).says("deeper than 32");
    }
    let label = "y".repeat((1 << 20) - 82);
    run("solve", &[UNIQUE, &format!("{UNIQUE} {label}")]).is(0, &[SOLUTION; 2]);
    run("solve", &[UNIQUE, &format!("{UNIQUE} {label}yyy")]).is(2, &[SOLUTION]).says("<stdin>:2: ");
}

#[test]
fn output_replaces_its_input_only_if_nothing_is_lost() {
    let (good, bad) = (text(&[&UNIQUE.replace('.', "0")]), text(&[UNIQUE, &UNIQUE[1..]]));
    let desk = Desk::new().with("good.txt", good).with("bad.txt", &bad);
    desk.run("convert good.txt -o ./good.txt", "").is(0, &[]);
    desk.run("convert bad.txt -o ./bad.txt", "").is(2, &[]).says("not written");
    desk.run("convert bad.txt -o new.txt", "").is(2, &[]);
    assert_eq!(
        ["good.txt", "bad.txt", "new.txt"].map(|name| desk.read(name)),
        [text(&[UNIQUE]), bad, text(&[UNIQUE, "invalid"])]
    );
    desk.run("convert good.txt -o no/such/folder", "")
        .is(2, &[])
        .says("cannot write no/such/folder");
}

#[cfg(unix)]
#[test]
fn output_keeps_modes_links_and_devices() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    let desk = Desk::new().with("old.txt", "old").with("usual.txt", "");
    let mode =
        |name: &str| fs::metadata(desk.path().join(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(desk.path().join("old.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("old.txt", desk.path().join("link")).unwrap();
    assert!(Command::new("mkfifo").arg(desk.path().join("pipe")).status().unwrap().success());
    let (pipe, (sender, piped)) = (desk.path().join("pipe"), std::sync::mpsc::channel());
    std::thread::spawn(move || sender.send(fs::read_to_string(pipe).unwrap()));
    for name in ["link", "new.txt", "pipe"] {
        desk.run(&format!("solve -o {name}"), UNIQUE).is(0, &[]);
    }
    assert_eq!(piped.recv_timeout(DEADLINE), Ok(text(&[SOLUTION])));
    assert_eq!(
        (desk.read("old.txt"), mode("old.txt"), mode("new.txt")),
        (text(&[SOLUTION]), 0o640, mode("usual.txt"))
    );
    assert!(fs::metadata(desk.path().join("pipe")).unwrap().file_type().is_fifo());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let (desk, arguments) = (Desk::new(), format!("solve {UNIQUE}"));
    let run = running::Running::with(&desk, &arguments, full.into(), std::process::Stdio::piped());
    let (status, said) = run.finish();
    assert!(status == Some(2) && said.contains("cannot write standard output"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_grow_is_an_error_and_does_not_appear() {
    let desk = Desk::new();
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        "ulimit -f 1; exec \"$0\" solve -o out.txt",
        env!("CARGO_BIN_EXE_sudoku-dlx"),
    ]);
    shell.current_dir(desk.path());
    finish(shell, text(&[UNIQUE; 100])).is(2, &[]).says("cannot write out.txt");
    assert_eq!(desk.files(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_descriptor_is_written_to_where_it_stands() {
    let desk = Desk::new().with("log", "earlier\n");
    let script =
        r#"exec 3>>log 4>new; echo a >&4; "$0" solve $1 -o /dev/fd/3; "$0" solve $1 -o /dev/fd/4"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_sudoku-dlx"), UNIQUE]).current_dir(desk.path());
    finish(shell, "").is(0, &[]);
    assert_eq!(
        [desk.read("log"), desk.read("new")],
        ["earlier", "a"].map(|it| text(&[it, SOLUTION]))
    );
    desk.run("solve -o /dev/fd/99", UNIQUE).is(2, &[]).says("cannot write /dev/fd/99");
}

#[cfg(unix)]
#[test]
fn output_keeps_the_owner_where_that_is_allowed() {
    use std::os::unix::fs::{MetadataExt, chown};
    let desk = Desk::new().with("old.txt", "old");
    let owner =
        || fs::metadata(desk.path().join("old.txt")).map(|it| (it.uid(), it.gid())).unwrap();
    // Only root can make this another's file.
    _ = chown(desk.path().join("old.txt"), Some(1234), Some(1234));
    let before = owner();
    desk.run("solve -o old.txt", UNIQUE).is(0, &[]);
    assert_eq!((owner(), desk.read("old.txt")), (before, text(&[SOLUTION])));
}

#[test]
fn a_flipped_bit_in_our_zstd_is_noticed() {
    let (desk, puzzles) = (Desk::new(), [UNIQUE, MULTIPLE, NONE]);
    desk.run("convert -o out.zst", text(&puzzles)).is(0, &[]);
    let bytes = fs::read(desk.path().join("out.zst")).unwrap();
    for place in (0..bytes.len()).step_by(5) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        let run = desk.run("convert", damaged);
        assert!(run.status == 2 || run.lines() == puzzles, "{place}: {run:?}");
    }
}
