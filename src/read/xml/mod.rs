//! OpenSudoku XML: each `game` element is a record, with the puzzle in an attribute. So is a puzzle
//! in the text of any other element.

mod copying;
mod cut;
mod read;

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

pub use copying::{Enclosure, FOOTER, FolderMerger, first_uncopied, header};
pub use cut::{OpenElements, cut};
pub use read::parse;

use super::roles::Meaning;
use crate::text::printable;

/// OpenSudoku's own attributes for a puzzle, the surest first.
const ATTRIBUTES: [&str; 3] = ["original_values", "data", "cells_data"];

fn reader(text: &[u8]) -> Reader<&[u8]> {
    let mut reader = Reader::from_reader(text);
    // The text starts and ends anywhere in the document.
    let config = reader.config_mut();
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    config.allow_dangling_amp = true;
    reader
}

/// The attribute that holds the puzzle: the `key` that was asked for, or else a usual one.
fn puzzle_attribute(element: &BytesStart, key: Option<&str>) -> Option<String> {
    let attributes = element.attributes().map_while(Result::ok);
    let ranked = attributes.filter_map(|attribute| {
        let name = attribute.key.0;
        let usual = || {
            Some(
                ATTRIBUTES.len()
                    + Meaning::usual(name).puzzle.filter(|_| attribute.value.len() >= 16)?,
            )
        };
        let own = || ATTRIBUTES.iter().position(|known| *known == name).or_else(usual);
        Some((key.map_or_else(own, |key| (key == name).then_some(0))?, name.to_owned()))
    });
    ranked.min().map(|(_, name)| name)
}

/// Whether `text` is whole elements and text.
fn is_well_formed(text: &[u8]) -> bool {
    let (mut reader, mut depth) = (Reader::from_reader(text), 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(it) | Event::Empty(it)) if it.attributes().any(|it| it.is_err()) => {
                return false;
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) => return depth == 0,
            Err(_) => return false,
            Ok(_) => {}
        }
    }
}

/// A record as it was `written`, made into one well-formed element.
pub fn as_element(written: &str) -> String {
    let is_tag = written.starts_with('<') && !written.starts_with("<![");
    let closed = format!("{}/>", written.strip_suffix('>').unwrap_or(written));
    let forms = if is_tag {
        vec![written.into(), closed]
    } else {
        vec![format!("<puzzle>{written}</puzzle>")]
    };
    let whole = forms.into_iter().find(|form: &String| is_well_formed(form.as_bytes()));
    whole.unwrap_or_else(|| format!("<game damaged=\"{}\"/>", escape(printable(written))))
}
