//! Tells the form of a listing. Each form that may fit is tried on the whole text.

use std::io::{BufRead, Read};

use super::knuth::{self, Opening};
use super::{Listing, json, matrix};
use crate::message::Setting;
use crate::names::known_by_name;
use crate::read::InputError;
use crate::text::to_text;

/// This much of a listing tells whether it can be anything but plainly Knuth's.
const SAMPLE: u64 = 1 << 20;
/// The limit for a listing that is not plainly Knuth's, and so is held in memory.
const MOST_BYTES: u64 = 1 << 30;

/// The ways to write a problem as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListingForm {
    /// Knuth's format: a line of items, and then the items of each option.
    Dlx,
    /// A row of 0 and 1 for each option, with a column for each item.
    Matrix,
    /// A JSON list of options, each a list of items.
    Json,
    /// As [`Dlx`](Self::Dlx), but a first line that starts with `# ` or `//` is a comment even if it could name the items.
    Commented,
}

impl ListingForm {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["dlx", "matrix", "json", "commented"][self as usize]
    }
}

known_by_name!(ListingForm, &[Self::Dlx, Self::Matrix, Self::Json, Self::Commented]);

pub(super) fn read(
    input: &mut dyn BufRead,
    form: Option<ListingForm>,
) -> Result<Listing, InputError> {
    let mut bytes = Vec::new();
    (&mut *input).take(SAMPLE).read_to_end(&mut bytes)?;
    let streams = match form {
        None => !knuth::opens_with_mark(&bytes) && !matrix::may_fit(&to_text(&bytes)),
        Some(ListingForm::Dlx) => !knuth::opens_with_mark(&bytes),
        Some(form) => form == ListingForm::Commented,
    };
    if streams {
        return knuth::read(&mut bytes.chain(input), Opening::Comment);
    }
    input.take(MOST_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(InputError::new(
            None,
            "over 1 GiB; a larger problem must be in Knuth's format, with no comment but |",
        ));
    }
    match form {
        Some(ListingForm::Matrix) => matrix::read(&to_text(&bytes)),
        Some(ListingForm::Json) => json::read(&to_text(&bytes)),
        Some(_) => with_opening_item(&bytes)
            .map_or_else(|| knuth::read(&mut &bytes[..], Opening::Comment), Ok),
        None => detect(&bytes),
    }
}

/// The reading in which an opening `#` or `//` is an item, if there is one.
fn with_opening_item(bytes: &[u8]) -> Option<Listing> {
    let may_be_item = knuth::opens_with_mark(bytes) && knuth::repeats_first_word(bytes);
    may_be_item.then(|| knuth::read(&mut &bytes[..], Opening::Items).ok()).flatten()
}

fn detect(bytes: &[u8]) -> Result<Listing, InputError> {
    let text = to_text(bytes);
    let (as_rows, name) = match matrix::read(&text) {
        Ok(listing) if listing.has_options() => (Ok(listing), ListingForm::Matrix),
        _ if json::may_fit(&text) => (json::read(&text), ListingForm::Json),
        failed => (failed, ListingForm::Matrix),
    };
    let as_knuths = match (knuth::read(&mut &bytes[..], Opening::Comment), with_opening_item(bytes))
    {
        (Ok(_), Some(_)) => {
            return Err(ambiguous(
                "its first line may be the items (dlx) or a comment (commented)",
            ));
        }
        (_, Some(listing)) => Ok(listing),
        (commented, None) => commented,
    };
    // Any one line would pass for a list of items without options.
    let is_one_row = |knuths: &Listing, rows: &Result<_, _>| {
        let has_brackets = text.contains(['[', '{']);
        !knuths.has_options()
            && matrix::is_punctuated(&text)
            && (rows.is_ok() || has_brackets || knuths.problem.items() == 1)
    };
    match (as_knuths, as_rows) {
        (Ok(knuths), rows) if is_one_row(&knuths, &rows) => rows,
        (Ok(knuths), Ok(rows))
            if !(knuths.problem.has_bare_item() && rows.problem.has_bare_item()) =>
        {
            Err(ambiguous(&format!("it fits both Knuth's format (dlx) and rows ({name})")))
        }
        (Ok(knuths), _) => Ok(knuths),
        (Err(error), Err(_)) if !matrix::is_plainly_a_matrix(&text) => Err(error),
        (Err(_), rows) => rows,
    }
}

fn ambiguous(readings: &str) -> InputError {
    InputError::new(None, format!("the answer depends on how the text is read: {readings}"))
        .settled_by(Setting::From)
}
