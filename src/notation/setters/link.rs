//! Links to f-puzzles and SudokuPad, which hold a document packed by lz-string.

use std::ops::Range;

use serde_json::Value;

use super::{fpuzzles, percent_decoded, syntax};
use crate::notation::Cause;
use crate::notation::plain::pieces;

/// How `{"` is packed, and so every document.
const START: &str = "N4Ig";
const SITES: [&str; 3] = ["sudokupad.app/", "crackingthecryptic.com/sudoku/", "f-puzzles.com/?"];
/// The most characters of a document, which is the most bytes of any record.
const LONGEST: usize = 1 << 20;

/// The place of a link in `line`, or of a packed document by itself.
pub fn find(line: &[u8]) -> Option<Range<usize>> {
    let has = |text: &[u8], part: &str| memchr::memmem::find(text, part.as_bytes()).is_some();
    if line.len() <= 20 || memchr::memchr2(b'N', b'/', line).is_none() {
        return None;
    }
    let is_link = |word: &Range<usize>| {
        let word = &line[word.clone()];
        let starts = ["", "fpuz", "fpuzzles", "scl", "ctc"];
        let is_packed = |it: &&str| {
            word.strip_prefix(it.as_bytes()).is_some_and(|it| it.starts_with(START.as_bytes()))
        };
        word.len() > 20
            && (starts.iter().any(is_packed)
                || has(word, "load=N4Ig")
                || SITES.iter().any(|site| has(word, site)))
    };
    pieces(line, |byte| b" \t\r\n,;|\"'`<>()[]".contains(&byte)).find(is_link)
}

/// The f-puzzles document of a link.
pub fn document(link: &str) -> Result<Value, Cause> {
    let link = percent_decoded(link);
    let unserved = |cause: &str| Err(Cause::Unserved(cause.into()));
    let (before, packed) = match (link.find(START), link.split_once("load=")) {
        (Some(at), _) => link.split_at(at),
        (None, Some(parts)) => parts,
        (None, None) => {
            let site = if link.contains("f-puzzles") { "f-puzzles" } else { "SudokuPad" };
            return unserved(&format!(
                "a short {site} link, whose puzzle is on a server; give the full f-puzzles link"
            ));
        }
    };
    if before.ends_with("scl") || before.ends_with("ctc") {
        return unserved(
            "a SudokuPad scl link, which holds drawings and no rules; give the f-puzzles link",
        );
    }
    let packed =
        packed.split(['?', '&', '#']).next().unwrap_or_default().trim_end_matches(['=', '.']);
    let json = unpacked(packed).map_err(|cause| syntax(format!("a damaged link: {cause}")))?;
    fpuzzles::parse(&json).map_err(|cause| super::draft::in_rule("a damaged link", cause))
}

/// Undoes lz-string, which is LZW over UTF-16. Its crate cannot stop at a limit, and a small link can
/// expand to gigabytes.
fn unpacked(packed: &str) -> Result<String, String> {
    let six_bits = |(index, sign): (usize, char)| match sign {
        'A'..='Z' => Ok(sign as u32 - 'A' as u32),
        'a'..='z' => Ok(sign as u32 - 'a' as u32 + 26),
        '0'..='9' => Ok(sign as u32 - '0' as u32 + 52),
        '+' => Ok(62),
        '/' | '-' => Ok(63),
        _ => Err(format!("{sign:?} at position {} of its packed part", index + 1)),
    };
    let groups = packed.chars().enumerate().map(six_bits).collect::<Result<Vec<_>, _>>()?;
    let mut bits = groups.iter().flat_map(|group| (0..6).rev().map(move |bit| group >> bit & 1));
    let mut read = |count: u32| {
        let number = (0..count).map(|place| Some(bits.next()? << place)).sum::<Option<u32>>();
        number.ok_or_else(|| format!("it is cut off after {} characters", packed.len()))
    };
    // Each word of the dictionary is a stretch of the text so far. The codes 0 to 2 are commands.
    let (mut text, mut words) = (Vec::<u16>::new(), vec![0..0; 3]);
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let code = read(words.len().ilog2() + 1)? as usize;
        match (code, words.get(code).cloned(), &previous) {
            (0 | 1, ..) => {
                text.push(read(8 << code)? as u16);
                words.push(start..start + 1);
            }
            (2, ..) => return Ok(String::from_utf16_lossy(&text)),
            (_, Some(word), _) => text.extend_from_within(word),
            (_, None, Some(word)) if code == words.len() => {
                text.extend_from_within(word.clone());
                text.push(text[word.start]);
            }
            _ => return Err("it cannot be unpacked".into()),
        }
        words.extend(previous.replace(start..text.len()).map(|word| word.start..word.end + 1));
        if text.len() > LONGEST {
            return Err("it expands past 1 MiB, the limit of a record".into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(proptest::prelude::ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn unpacks_what_the_crate_packs(text in "[ab{\"é◯😀]{0,300}") {
            let packed = lz_str::compress_to_base64(text.as_str());
            assert_eq!(unpacked(packed.trim_end_matches('=')), Ok(text));
        }
    }
}
