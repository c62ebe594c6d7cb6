//! Naming a file that is not text, and what to do with it.

use infer::MatcherType;

const EXPORT: &str = "export it as CSV or JSON lines";

/// The first bytes, the name and the remedy of kinds that `infer` does not know.
const OTHERS: [(&[u8], &str, &str); 10] = [
    (
        b"\x93NUMPY",
        "a NumPy .npy file",
        "give numpy.load(...) to the Python package, or use numpy.savetxt",
    ),
    (b"\x80\x04\x95", "a Python pickle", EXPORT),
    (b"\x80\x05\x95", "a Python pickle", EXPORT),
    (b"\xd0\xcf\x11\xe0", "an old Office file, such as .xls", "save it as CSV"),
    (b"ARROW1", "an Arrow file", EXPORT),
    (b"\xff\xff\xff\xff", "an Arrow stream", EXPORT),
    (b"\x89HDF", "an HDF5 file", EXPORT),
    (
        b"version https://git-lfs",
        "a Git LFS pointer, not the data",
        "fetch that with `git lfs pull`",
    ),
    (b"\xff\xfe\0\0", "UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32", "save it as UTF-8"),
];

/// Why a file that begins with `start` cannot be read, if it is of some other known kind.
pub fn foreign(start: &[u8], is_utf16: bool) -> Option<String> {
    if let Some((_, name, remedy)) = OTHERS.iter().find(|(magic, ..)| start.starts_with(magic)) {
        return Some(format!("this is {name}; {remedy}"));
    }
    let kind = infer::get(start).filter(|_| !is_utf16)?;
    // Some signatures are just two letters, with which a title or a large puzzle may begin.
    let is_binary =
        !start[0].is_ascii() || start.iter().any(|byte| *byte < 9 || (14..26).contains(byte));
    let (name, remedy) = match (kind.extension(), kind.matcher_type()) {
        ("pdf", _) => ("a PDF document".into(), "copy the puzzles out of it as text"),
        ("bz2", _) if start.get(4..7) == Some(b"1AY") => {
            ("bzip2 data".into(), "decompress it first")
        }
        (_, MatcherType::Text) => return None,
        _ if !is_binary => return None,
        ("zip", _) => ("a ZIP archive or a workbook".into(), "unpack it or save it as CSV"),
        ("tar", _) => ("a tar archive".into(), "unpack it, or pipe `tar -xOf` in"),
        ("sqlite", _) => ("an SQLite database".into(), EXPORT),
        (ending, MatcherType::Archive) => (format!("a .{ending} archive"), "unpack it first"),
        (ending, MatcherType::Image) => (format!("a .{ending} picture"), "type its cells as text"),
        (ending, _) => (format!("a .{ending} file"), "save the puzzles as text or CSV"),
    };
    Some(format!("this is {name}; {remedy}"))
}
