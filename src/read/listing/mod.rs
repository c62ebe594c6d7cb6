//! An exact-cover problem as text. docs/cover.md states the forms.

mod form;
mod json;
mod knuth;
mod matrix;

use std::io::BufRead;
use std::str::FromStr;

pub use form::ListingForm;

use crate::cover::{Item, Problem, ProblemError};
use crate::read::InputError;
use crate::text::to_text;

/// A name in a message is cut to this many characters.
const LONGEST_QUOTE: usize = 60;

/// A problem that was read in some [`ListingForm`], with its options as they were written.
///
/// ```
/// use sudoku_dlx::Solver;
/// use sudoku_dlx::exact_cover::Listing;
///
/// let listing: Listing = "a b | x\na x:red\nb x:blue\nb x:red\n".parse()?;
/// let solution = Solver::new().covers(listing.problem())?.next().unwrap();
/// let options: Vec<_> = solution.iter().map(|&option| listing.option(option).unwrap()).collect();
/// assert_eq!(options, ["a x:red", "b x:red"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub(super) problem: Problem,
    texts: String,
    /// Where the text of each option ends.
    ends: Vec<usize>,
    dropped: Vec<u64>,
    /// For each option that was dropped, the options that were kept before it.
    kept_before: Vec<usize>,
}

impl Listing {
    /// Reads a problem, in time linear in its length. Without a `form`, that is detected.
    ///
    /// # Errors
    ///
    /// At the first line that is malformed, if there are no items, if the text fits two forms with different
    /// answers, or if reading fails.
    pub fn read(mut input: impl BufRead, form: Option<ListingForm>) -> Result<Self, InputError> {
        form::read(&mut input, form)
    }

    fn has_options(&self) -> bool {
        !self.ends.is_empty() || !self.dropped.is_empty()
    }

    /// Adds the option that is written as `words` on `line`, or drops it if it has no primary item.
    pub(super) fn push(
        &mut self,
        items: &[Item],
        cost: u64,
        line: u64,
        words: &mut dyn Iterator<Item = &[u8]>,
    ) -> Result<(), ProblemError> {
        match self.problem.add_option_costing(cost, items.iter().copied()) {
            Ok(_) => {
                for (index, word) in words.enumerate() {
                    self.texts.extend([if index == 0 { "" } else { " " }, &to_text(word)]);
                }
                self.ends.push(self.texts.len());
            }
            Err(ProblemError::NoPrimaryItem) => {
                self.dropped.push(line);
                self.kept_before.push(self.ends.len());
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The words of the option with this number, with single spaces, or its row of a matrix or its JSON list, if there is one.
    pub fn option(&self, number: usize) -> Option<&str> {
        let end = *self.ends.get(number)?;
        Some(&self.texts[number.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }

    /// The place of the option with this number among all that were written, dropped ones too, from 0.
    pub fn index(&self, number: usize) -> usize {
        number + self.kept_before.partition_point(|&kept| kept <= number)
    }

    /// The lines of the options that were left out, because they have no primary item.
    pub fn dropped(&self) -> &[u64] {
        &self.dropped
    }
}

impl FromStr for Listing {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read(text.as_bytes(), None)
    }
}

fn quoted(name: &[u8]) -> String {
    let shown = to_text(name);
    format!(
        "`{shown:.LONGEST_QUOTE$}{}`",
        if shown.chars().count() > LONGEST_QUOTE { "..." } else { "" }
    )
}
