//! The text format of Knuth's DLX1, DLX2 and DLX3. docs/cover.md states it.

mod matrix;

use std::collections::HashMap;
use std::io::{BufRead, Read};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::cover::{Item, Problem, ProblemError};
use crate::names::known_by_name;
use crate::read::InputError;
use crate::text::to_text;

const LONGEST_LINE: u64 = 256 << 20;
/// A name in a message is cut to this many characters.
const LONGEST_QUOTE: usize = 60;

/// The form of a listing is told by this much of its start.
const SAMPLE: u64 = 1 << 20;

/// The ways to write a problem as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListingForm {
    /// Knuth's format: a line of items, and then the items of each option.
    Dlx,
    /// A row of 0 and 1 for each option, with a column for each item.
    Matrix,
}

impl ListingForm {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["dlx", "matrix"][self as usize]
    }
}

known_by_name!(ListingForm, &[Self::Dlx, Self::Matrix]);

/// A problem in Knuth's text format or as a matrix, with its options as they were written.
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
    is_ambiguous: bool,
}

/// What the names of one listing stand for. Names are bytes, so that no two are taken for one.
#[derive(Default)]
struct Names {
    items: HashMap<Box<[u8]>, Item>,
    colours: HashMap<Box<[u8]>, u32>,
    option: Vec<Item>,
}

impl Listing {
    /// Reads a problem, in time linear in its length. Without a `form`, text that fits both is taken as
    /// Knuth's.
    ///
    /// # Errors
    ///
    /// At the first line that is malformed, if there are no items, or if reading fails.
    pub fn read(mut input: impl BufRead, form: Option<ListingForm>) -> Result<Self, InputError> {
        let mut text = Vec::new();
        input.by_ref().take(SAMPLE).read_to_end(&mut text)?;
        if form.map_or_else(|| !matrix::may_be_a_matrix(&text), |form| form == ListingForm::Dlx) {
            return Self::read_dlx(&mut text.chain(input));
        }
        input.read_to_end(&mut text)?;
        if form.is_some() {
            return matrix::read(&text);
        }
        match (Self::read_dlx(&mut &text[..]), matrix::read(&text)) {
            (Ok(listing), as_matrix) => Ok(Self { is_ambiguous: as_matrix.is_ok(), ..listing }),
            (Err(error), Err(_)) if !matrix::is_plainly_a_matrix(&text) => Err(error),
            (Err(_), as_matrix) => as_matrix,
        }
    }

    fn read_dlx(mut input: &mut dyn BufRead) -> Result<Self, InputError> {
        let (mut listing, mut names, mut line) = (Self::default(), Names::default(), Vec::new());
        for number in 1.. {
            let at_line = |cause: String| InputError::new(Some(number), cause);
            line.clear();
            if (&mut input).take(LONGEST_LINE + 2).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let line = line
                .strip_suffix(b"\n")
                .map_or(&line[..], |line| line.strip_suffix(b"\r").unwrap_or(line));
            if line.len() as u64 > LONGEST_LINE {
                return Err(at_line("a line of over 256 MiB".into()));
            }
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
            let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            match line {
                [] | [b'|', ..] => {}
                _ if names.items.is_empty() => {
                    listing.add_items(words, &mut names).map_err(at_line)?
                }
                _ => listing.add_option(words, number, &mut names).map_err(at_line)?,
            }
        }
        let cause = "no items: the first line that is not a comment must name them";
        if names.items.is_empty() { Err(InputError::new(None, cause)) } else { Ok(listing) }
    }

    fn add_items<'a>(
        &mut self,
        words: impl Iterator<Item = &'a [u8]>,
        names: &mut Names,
    ) -> Result<(), String> {
        let mut is_secondary = false;
        for mut word in words {
            if let Some(rest) = word.strip_prefix(b"|") {
                if std::mem::replace(&mut is_secondary, true) {
                    return Err("a second | among the items".into());
                } else if rest.is_empty() {
                    continue;
                }
                word = rest;
            }
            let (name, item) = match split_at(word, b'|') {
                (name, None) if is_secondary => (name, self.problem.secondary()),
                (name, None) => (name, self.problem.primary()),
                (_, Some([])) => {
                    return Err(format!(
                        "{} has no name after its |; put a space before a | that ends the primary items",
                        quoted(word)
                    ));
                }
                (_, Some(name)) if is_secondary => {
                    return Err(format!("the secondary item {} cannot have bounds", quoted(name)));
                }
                (bounds, Some(name)) => {
                    let times = read_bounds(bounds)
                        .ok_or_else(|| format!("{} is not b|name or a:b|name", quoted(word)))?;
                    (
                        name,
                        self.problem
                            .bounded(times)
                            .map_err(|error| format!("in {}, {error}", quoted(word)))?,
                    )
                }
            };
            if name.contains(&b':') || name.contains(&b'|') {
                return Err(format!("the name {} has a : or a |", quoted(name)));
            } else if names.items.insert(name.into(), item).is_some() {
                return Err(format!("the item {} is named twice", quoted(name)));
            }
        }
        Ok(())
    }

    fn add_option<'a>(
        &mut self,
        words: impl Iterator<Item = &'a [u8]> + Clone,
        line: u64,
        names: &mut Names,
    ) -> Result<(), String> {
        names.option.clear();
        for word in words.clone() {
            let (name, colour) = split_at(word, b':');
            let item = *names.items.get(name).ok_or_else(|| match name {
                [b'|', ..] => "a | within an option; a comment needs a line of its own".into(),
                _ => format!("the item {} is not among those of the first line", quoted(name)),
            })?;
            names.option.push(match colour {
                None => item,
                Some([]) => return Err(format!("{} has no colour after its :", quoted(word))),
                Some(colour) => {
                    item.coloured(names.colours.get(colour).copied().unwrap_or_else(|| {
                        let next = names.colours.len() as u32;
                        names.colours.insert(colour.into(), next);
                        next
                    }))
                }
            });
        }
        let name = |index| {
            let mut pairs = words.clone().zip(&names.option);
            quoted(
                pairs
                    .find(|(_, item)| item.index() == index)
                    .map_or(&[], |(word, _)| split_at(word, b':').0),
            )
        };
        self.push(&names.option, line, &mut words.clone()).map_err(|error| match error {
            ProblemError::RepeatedItem(item) => {
                format!("the item {} is in the option twice", name(item))
            }
            ProblemError::ColouredPrimary(item) => {
                format!("the primary item {} cannot have a colour", name(item))
            }
            error => error.to_string(),
        })
    }

    /// Adds the option that is written as `words` on `line`, or drops it if it has no primary item.
    pub(super) fn push(
        &mut self,
        items: &[Item],
        line: u64,
        words: &mut dyn Iterator<Item = &[u8]>,
    ) -> Result<(), ProblemError> {
        match self.problem.add_option(items.iter().copied()) {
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

    /// The words of the option with this number, with single spaces, or its row of a matrix, if there is one.
    pub fn option(&self, number: usize) -> Option<&str> {
        let end = *self.ends.get(number)?;
        Some(&self.texts[number.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }

    /// The place of the option with this number among all that were written, dropped ones too, from 0.
    pub fn index(&self, number: usize) -> usize {
        number + self.kept_before.partition_point(|&kept| kept <= number)
    }

    /// Whether the text was read in Knuth's format, but would make a matrix too.
    pub fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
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

fn split_at(word: &[u8], mark: u8) -> (&[u8], Option<&[u8]>) {
    memchr::memchr(mark, word).map_or((word, None), |at| (&word[..at], Some(&word[at + 1..])))
}

/// `b`, `a:b` or `:b`.
fn read_bounds(text: &[u8]) -> Option<RangeInclusive<usize>> {
    let number = |digits: &[u8]| {
        let add = |number: usize, &digit: &u8| {
            number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as usize)
        };
        digits.iter().try_fold(0, add)
    };
    match split_at(text, b':') {
        (both, None) => Some(number(both)?..=number(both)?),
        (least, Some(most)) => Some(number(least)?..=number(most)?),
    }
}

fn quoted(name: &[u8]) -> String {
    let shown = to_text(name);
    format!(
        "`{shown:.LONGEST_QUOTE$}{}`",
        if shown.chars().count() > LONGEST_QUOTE { "..." } else { "" }
    )
}
