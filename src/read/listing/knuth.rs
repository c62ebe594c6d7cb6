//! The text format of Knuth's DLX1 to DLX5. docs/cover.md states it.

use std::collections::HashMap;
use std::io::{BufRead, Read};
use std::ops::RangeInclusive;

use super::{Listing, quoted};
use crate::cover::{Item, ProblemError};
use crate::read::InputError;
use crate::text::to_text;

const LONGEST_LINE: u64 = 256 << 20;

/// What the names of one listing stand for. Names are bytes, so that no two are taken for one.
#[derive(Default)]
struct Names {
    items: HashMap<Box<[u8]>, Item>,
    colours: HashMap<Box<[u8]>, u32>,
    option: Vec<Item>,
    /// A primary item that is named like the start of a comment, until some option has it.
    unused_mark: Option<Item>,
}

/// What a line that starts with `# ` or `//` is, if it stands before all other lines but Knuth's own comments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    Comment,
    Items,
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Whether `word` would start a comment in other programs. To Knuth's it is a name.
fn is_foreign_mark(word: &[u8]) -> bool {
    word == b"#" || word.starts_with(b"//")
}

fn lines(text: &[u8]) -> impl Iterator<Item = impl Iterator<Item = &[u8]> + Clone> {
    let lines = text.split(|&byte| byte == b'\n').map(words);
    lines.filter(|words| words.clone().next().is_some_and(|first| first[0] != b'|'))
}

/// Whether `text` opens with a line that is either a comment or the items.
pub(super) fn opens_with_mark(text: &[u8]) -> bool {
    lines(text).flatten().next().is_some_and(is_foreign_mark)
}

/// Whether the first word of `text` is in a later line too, as it is if it names an item that can be covered.
pub(super) fn repeats_first_word(text: &[u8]) -> bool {
    let first = lines(text).flatten().next();
    lines(text).skip(1).flatten().any(|word| Some(word) == first)
}

pub(super) fn read(mut input: &mut dyn BufRead, opening: Opening) -> Result<Listing, InputError> {
    let (mut listing, mut names, mut line) = (Listing::default(), Names::default(), Vec::new());
    let mut items_line = 0;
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
        let (words, is_first) = (words(line), names.items.is_empty());
        let is_name =
            |word| is_first && opening == Opening::Items || names.items.contains_key(word);
        match words.clone().next() {
            None | Some([b'|', ..]) => {}
            Some(word) if is_foreign_mark(word) && !is_name(word) => {}
            _ if is_first => {
                items_line = number;
                listing.add_items(words, &mut names).map_err(at_line)?;
            }
            _ => listing.add_option(words, number, &mut names).map_err(at_line)?,
        }
    }
    if names.unused_mark.is_some() {
        return Err(InputError::new(
            Some(items_line),
            "a # or // among the items; a comment needs a line of its own",
        ));
    }
    let cause = "no items: the first line that is not a comment must name them";
    if names.items.is_empty() { Err(InputError::new(None, cause)) } else { Ok(listing) }
}

impl Listing {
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
            if is_foreign_mark(word) && !is_secondary {
                names.unused_mark.get_or_insert(item);
            }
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
        let (costs, items) =
            (words.clone().filter(|it| it[0] == b'|'), words.clone().filter(|it| it[0] != b'|'));
        let cost = costs.map(read_cost).try_fold(0u64, |sum, cost| {
            sum.checked_add(cost?).ok_or_else(|| ProblemError::CostOverflow.to_string())
        })?;
        for word in items.clone() {
            let (name, colour) = split_at(word, b':');
            let item = *names.items.get(name).ok_or_else(|| {
                format!("the item {} is not among those of the first line", quoted(name))
            })?;
            names.unused_mark.take_if(|mark| *mark == item);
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
            let mut pairs = items.clone().zip(&names.option);
            quoted(
                pairs
                    .find(|(_, item)| item.index() == index)
                    .map_or(&[], |(word, _)| split_at(word, b':').0),
            )
        };
        self.push(&names.option, cost, line, &mut words.clone()).map_err(|error| match error {
            ProblemError::RepeatedItem(item) => {
                format!("the item {} is in the option twice", name(item))
            }
            ProblemError::ColouredPrimary(item) => {
                format!("the primary item {} cannot have a colour", name(item))
            }
            error => error.to_string(),
        })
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

/// `word` starts with a `|`.
fn read_cost(word: &[u8]) -> Result<u64, String> {
    let is_number = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    match &word[1..] {
        digits if is_number(digits) => to_text(digits)
            .parse()
            .map_err(|_| format!("the cost {} is above 2^64 - 1", quoted(word))),
        [b'-', b'0'..=b'9', ..] => Err(format!("the cost {} is negative", quoted(word))),
        [b'0'..=b'9' | b'.' | b'+', ..] => {
            Err(format!("the cost {} is not a whole number in plain digits", quoted(word)))
        }
        _ => Err(
            "a | within an option; a cost is written |17, and a comment needs a line of its own"
                .into(),
        ),
    }
}
