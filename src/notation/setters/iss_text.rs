//! Finding ISS text, that of Interactive Sudoku Solver, in a line, and the lines that make one puzzle.

use std::ops::Range;

use super::percent_decoded;
use crate::notation::is_comment;
use crate::notation::plain::{lines, pieces};
use crate::notation::rule_signs::names_a_cell;

/// A run that starts with more lines of givens than any board has cells is a list of puzzles.
const MOST_LINES_OF_GIVENS: usize = 256;

/// Whether `word` starts as ISS text does: with `.~R1C1`, `.Cage~` or `.AntiKnight`.
fn starts_rule(word: &[u8]) -> bool {
    let dots = word.iter().take_while(|&&byte| byte == b'.').count();
    let rest = &word[dots..];
    let (name, after) =
        rest.split_at(rest.iter().take_while(|it| it.is_ascii_alphabetic()).count());
    dots > 0
        && match (name, after) {
            ([], [b'~', b'R' | b'r', ..]) | ([b'A'..=b'Z', ..], [b'~', ..]) => true,
            // Unlike a word of prose or a row of letters, a name has a second capital or is a known one.
            ([b'A'..=b'Z', b'a'..=b'z', more @ ..], [] | [b'.', ..]) => {
                name == b"Windoku"
                    || more.iter().any(u8::is_ascii_uppercase) && more.iter().any(|&it| it > b'p')
                    || more.starts_with(b"ti")
                    || after.contains(&b'~')
            }
            _ => false,
        }
}

/// The place of the ISS text in `line`, with the address that it may be part of.
pub fn find(line: &[u8]) -> Option<Range<usize>> {
    let may_start = |(&byte, &next): (&u8, &u8)| {
        (byte == b'?') | (byte == b'.') & ((next == b'~') | next.is_ascii_uppercase())
    };
    if !line.iter().zip(line.get(1..)?).fold(false, |any, pair| any | may_start(pair)) {
        return None;
    }
    let ends_field = |byte: u8| b"\t\r\n,;|\"'`<>()[]".contains(&byte);
    for field in pieces(line, ends_field) {
        let text = &line[field.clone()];
        let mut words = pieces(text, |byte| byte == b' ');
        let is_address = |word: &[u8]| {
            let query = memchr::memmem::find(word, b"?q=").map(|at| &word[at + 3..]);
            query.is_some_and(|it| {
                starts_rule(percent_decoded(&String::from_utf8_lossy(it)).as_bytes())
            })
        };
        let starts = |word: &Range<usize>| {
            let word = &text[word.clone()];
            starts_rule(word) || word.len() > 8 && word.contains(&b'?') && is_address(word)
        };
        let Some(Range { start, mut end }) = words.find(starts) else { continue };
        // Spaces may stand between the parts of the text.
        for word in words {
            let is_joined = b".~_".contains(&text[end - 1])
                || b"~_".contains(&text[word.start])
                || starts_rule(&text[word.clone()])
                || text[word.clone()] == *b"."
                || names_a_cell(&text[word.clone()]);
            if !is_joined {
                break;
            }
            end = word.end;
        }
        return Some(field.start + start..field.start + end);
    }
    None
}

/// The ISS text that `found` is, or has after `?q=`.
pub fn of_address(found: &str) -> String {
    let Some((_, query)) = found.split_once("?q=") else { return found.into() };
    percent_decoded(query.split(['&', '#']).next().unwrap_or_default()).replace('+', " ")
}

/// The rules of some lines as one, without comments.
pub fn joined(text: &str) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !is_comment(line.as_bytes()));
    lines.map(|line| line.split('#').next().unwrap_or_default()).collect()
}

/// A line that is just ISS text, and perhaps a comment.
#[derive(Clone, Copy, PartialEq)]
pub enum IssLine {
    Givens,
    OneRule,
    SeveralRules,
}

impl IssLine {
    pub fn of(line: &[u8]) -> Option<Self> {
        let line = line.trim_ascii_start();
        let line = line
            .strip_prefix(b".")?
            .split(|&byte| byte == b'#')
            .next()
            .map(|it| &line[..=it.len()])?;
        let text = line.trim_ascii_end();
        let first = text.iter().find(|&&byte| byte != b'.')?;
        if !(first.is_ascii_uppercase() || *first == b'~') || find(text)? != (0..text.len()) {
            return None;
        }
        let rules = text.split(|&byte| byte == b'.').filter(|it| !it.trim_ascii().is_empty());
        Some(match rules.count() {
            1 if *first == b'~' => Self::Givens,
            1 => Self::OneRule,
            _ => Self::SeveralRules,
        })
    }

    pub fn is_one_rule(self) -> bool {
        self != Self::SeveralRules
    }
}

/// What the lines at the start of some text are, if the first is ISS text with one rule.
pub enum IssRun {
    /// That depends on lines that have not come yet.
    Undecided,
    /// So many bytes are one puzzle.
    Puzzle(usize),
    /// So many bytes are a puzzle on each line.
    OnlyGivens(usize),
}

impl IssRun {
    /// If `is_one_puzzle`, the run takes any ISS text, and goes on past blank lines.
    pub fn at(text: &[u8], may_follow: bool, is_one_puzzle: bool) -> Option<Self> {
        let (mut end, mut count, mut has_rule) = (0, 0, is_one_puzzle);
        let mut rest = lines(text);
        let has_ended = rest.any(|(offset, line)| {
            let bare = line.trim_ascii();
            match IssLine::of(line).filter(|it| is_one_puzzle || it.is_one_rule()) {
                Some(kind) => {
                    (end, count) = (offset + line.len(), count + 1);
                    has_rule |= kind != IssLine::Givens;
                    !has_rule && count > MOST_LINES_OF_GIVENS
                }
                None => count == 0 || !(is_comment(bare) || is_one_puzzle && bare.is_empty()),
            }
        });
        (count > 0).then_some(match has_rule {
            _ if may_follow && !has_ended => Self::Undecided,
            true => Self::Puzzle(end),
            false => Self::OnlyGivens(end),
        })
    }
}
