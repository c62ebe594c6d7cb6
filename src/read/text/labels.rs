//! What the words on and above a record of running text say that it is.

use crate::notation::is_markup;
use crate::notation::plain::lines;
use crate::read::roles::is_puzzle_word;
use crate::text::to_text;

const SOLUTION_WORDS: [&str; 7] =
    ["solution", "solved", "answer", "soln", "sol", "output", "completed"];
const PREDICTION_WORDS: [&str; 5] = ["prediction", "predicted", "response", "guess", "model"];
/// A heading with one of these opens an answer key.
const KEY_WORDS: [&str; 3] = ["solutions", "answers", "key"];
/// Words that tell no two puzzles apart.
const FILLERS: [&str; 12] =
    ["no", "nr", "number", "the", "to", "for", "of", "is", "a", "q", "final", "code"];

/// The text that labels one record.
#[derive(Clone, Default)]
pub struct Labels {
    /// The rest of its line, or the title of its grid.
    pub own: String,
    /// The last line of words above that, if it introduces what follows.
    pub heading: String,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|it| it.eq_ignore_ascii_case(word))
}

impl Labels {
    /// `gap` is all that stands between the record before and this one.
    pub fn new(own: &str, gap: &[u8]) -> Self {
        // A tag or a fence may open a block of code below the heading.
        let last = lines(gap)
            .map(|(_, line)| to_text(line.trim_ascii()))
            .filter(|it| !is_markup(it) && it.contains(char::is_alphanumeric))
            .last();
        // A remark on what came before, such as `1 solution`, is no heading.
        let is_heading = |line: &str| {
            let is_count = line.starts_with(|it: char| it.is_ascii_digit())
                && words(line).next().is_some()
                && !line.contains(['.', ')']);
            words(line).count() <= 2 && !is_count
                || line.trim_end_matches(['*', '_', ' ']).ends_with(':')
        };
        Self {
            own: own.into(),
            heading: last.filter(|it| is_heading(it)).unwrap_or_default().into(),
        }
    }

    /// Whether they call the record a puzzle, as `Puzzle:` does. Neither a comment nor a link is such a label.
    pub fn name_a_puzzle(&self) -> bool {
        [&self.heading, &self.own].into_iter().any(|line| {
            let pieces =
                line.split([' ', '\t', ':', '=']).filter(|it| it.contains(char::is_alphanumeric));
            let mut first = pieces.take(2).take_while(|piece| piece.len() < 16).flat_map(words);
            !line.starts_with("# ") && first.any(is_puzzle_word)
        })
    }

    /// Whether they call the record a solution. One that `is_damaged` may be any puzzle, so its label must
    /// start with the word.
    pub fn name_a_solution(&self, is_damaged: bool, or_prediction: bool) -> bool {
        let names_it = |line: &str| {
            // `solved=yes` is a field of the record.
            let is_field = |piece: &&str| {
                piece.trim_end_matches('=').contains('=')
                    && piece.len() < 32
                    && !piece.contains('[')
            };
            let words = line.split_whitespace().filter(|it| !is_field(it)).flat_map(words);
            let mut words = words.take(if is_damaged { 1 } else { usize::MAX });
            words.any(|it| {
                is_among(it, &SOLUTION_WORDS) || or_prediction && is_among(it, &PREDICTION_WORDS)
            })
        };
        names_it(&self.own) || !words(&self.own).any(is_puzzle_word) && names_it(&self.heading)
    }

    /// Whether a heading such as `Answers` stands in `gap`, or is the record's own title.
    pub fn open_a_key(&self, gap: &[u8]) -> bool {
        let is_key = |line: &str| {
            words(line).count() <= 4
                && words(line).any(|it| is_among(it, &KEY_WORDS))
                && !line.contains(|it: char| it.is_ascii_digit())
        };
        is_key(&self.own) || lines(gap).any(|(_, line)| is_key(&to_text(line)))
    }

    /// What tells the record's puzzle from others: its first number, or else its other words.
    pub fn name(&self) -> Option<RecordName> {
        [&self.own, &self.heading].into_iter().find_map(|line| {
            // What follows a colon, a bracket or a tab is a remark, such as a rating.
            let label = line
                .trim_start_matches(['[', '('])
                .split([':', '(', '\t'])
                .next()
                .unwrap_or_default();
            let pieces = label.split(|it: char| it.is_whitespace() || "#,;)]*-_".contains(it));
            let number = |piece: &str| {
                piece
                    .trim_start_matches(|it: char| it.is_alphabetic() || it == '.')
                    .trim_end_matches('.')
                    .parse()
                    .ok()
            };
            let is_role = |word: &&str| {
                is_puzzle_word(word)
                    || [&SOLUTION_WORDS[..], &KEY_WORDS, &FILLERS]
                        .iter()
                        .any(|it| is_among(word, it))
            };
            let words: Vec<_> =
                words(label).filter(|word| !is_role(word)).map(str::to_lowercase).collect();
            let name = RecordName { number: pieces.clone().find_map(number), words };
            (name.number.is_some() || !name.words.is_empty()).then_some(name)
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct RecordName {
    pub number: Option<u32>,
    words: Vec<String>,
}

impl RecordName {
    /// Whether a solution of this name can be that of the `puzzle`: it says nothing that the puzzle's does not.
    pub fn fits(&self, puzzle: &Self) -> bool {
        self.number.is_none_or(|number| Some(number) == puzzle.number)
            && self.words.iter().all(|it| puzzle.words.contains(it))
    }
}
