//! Noticing the rules that a record brings, so that it is never answered as if it had none.

use std::borrow::Cow;

use super::names::{Topic, is_rule_word, letters, may_be_rule_word};
use super::{FieldValue, Interpreter};
use crate::puzzle::{Board, HouseShape};
use crate::read::json::{JsonLevel, entries, is_container, level, text};
use crate::text::to_text;

/// What a field has that says it has no such rule.
const NOTHING: [&str; 12] =
    ["", "[]", "{}", "null", "false", "no", "none", "0", "0.0", "na", "nan", "n/a"];
/// What a list of rules may name of classic Sudoku itself.
const CLASSIC_WORDS: &str =
    "row rows column columns col cols box boxes block blocks classic standard normal sudoku true";
/// What marks the strings in which other programs pack puzzles with rules.
const PACKED_FORMS: [(&str, &str); 7] = [
    ("3x3::k:", "killer"),
    ("3x3:d:k:", "killer"),
    ("3x3k:", "killer"),
    ("SumoCueV1=", "SumoCue"),
    ("N4Ig", "f-puzzles"),
    ("sudokupad.app/", "SudokuPad"),
    ("crackingthecryptic.com/sudoku/", "SudokuPad"),
];

/// Whether `text` holds a cell such as `r4c7`.
pub fn names_a_cell(text: &[u8]) -> bool {
    let is_cell = |at: usize| {
        let row = text[..at].iter().rev().take_while(|it| it.is_ascii_digit()).count();
        row > 0
            && row < at
            && text[at - row - 1] | 32 == b'r'
            && text.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    memchr::memchr2_iter(b'c', b'C', text).any(is_cell)
}

/// How many cells `text` names, if it has no other words and is no list of moves such as `r1c2=5`.
fn listed_cells(text: &str) -> usize {
    if !names_a_cell(text.as_bytes()) {
        return 0;
    }
    let words = text
        .split(|it: char| !it.is_alphanumeric())
        .filter(|word| word.contains(char::is_alphabetic));
    let is_cells = |word: &str| {
        names_a_cell(word.as_bytes())
            && word.chars().all(|it| it.is_ascii_digit() || "rcRC".contains(it))
    };
    let (cells, moves) =
        (text.matches(['c', 'C']).count(), text.matches('=').count() + text.matches("<>").count());
    let is_list = words.clone().all(|word| is_cells(word) || word.len() == 1 || word == "sum");
    if is_list && moves < cells { cells } else { 0 }
}

/// The first word of a description of rules that names one.
fn rule_named_in(text: &str) -> Option<&str> {
    let is_x = matches!(letters(text).as_str(), "x" | "sudokux" | "xsudoku");
    let words = text.split(|it: char| !it.is_alphabetic() && !"-_".contains(it));
    let mut words = words.flat_map(|word| [word].into_iter().chain(word.split(['-', '_'])));
    // In prose, words such as `even` and `region` say nothing.
    let is_prose = text.split_whitespace().count() > 4;
    let is_rule = |word: &&str| match is_prose {
        true => {
            is_rule_word(word) && !letters(word).starts_with("region")
                || ["knight", "dot", "dots"].contains(word)
        }
        false => may_be_rule_word(word),
    };
    if is_x { Some(text) } else { words.find(is_rule) }
}

/// Whether `cells` give each cell of `board` a region: each value as often as there are digits, in
/// connected cells. No solution is like that.
pub fn is_region_map<T: PartialEq>(board: &Board, cells: &[T]) -> bool {
    let neighbours = |cell: usize| {
        let (row, column) = board.position(cell);
        let around = [
            (row + 1, column),
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row, column.wrapping_sub(1)),
        ];
        around
            .into_iter()
            .filter_map(|it| board.cell_at(it))
            .filter(move |&it| cells[it] == cells[cell])
    };
    if cells.len() != board.cells() || neighbours(0).next().is_none() {
        return false;
    }
    let mut is_seen = vec![false; cells.len()];
    (0..cells.len()).all(|first| {
        let (mut open, mut size) = (vec![first], 0);
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut is_seen[cell], true) {
                size += 1;
                open.extend(neighbours(cell));
            }
        }
        size == 0
            || size == board.size()
                && cells.iter().filter(|&it| *it == cells[first]).count() == size
    })
}

/// Whether `text` is a map of regions, and if so, whether they differ from those of `board`.
pub fn map_in(board: &Board, text: &str) -> Option<bool> {
    if text.len() < board.cells() || text.len() > 12 * board.cells() {
        return None;
    }
    let words: Vec<_> =
        text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let cells = if words.len() == board.cells() {
        words
    } else {
        words.iter().flat_map(|it| it.split_inclusive(|_| true)).collect()
    };
    let own =
        board.houses().iter().filter(|it| matches!(it.shape, HouseShape::Box | HouseShape::Region));
    is_region_map(board, &cells).then(|| {
        own.clone().any(|house| house.cells.iter().any(|&it| cells[it] != cells[house.cells[0]]))
    })
}

impl Interpreter<'_> {
    /// The rule that a field brings, as the input spells it. The field is neither puzzle nor solution.
    pub fn rule_in_field(
        &self,
        name: &str,
        topic: Option<Topic>,
        value: FieldValue,
        board: &Board,
    ) -> Option<String> {
        let written = match (topic, value) {
            (Some(Topic::Ours | Topic::Ignored), _) | (_, FieldValue::Cells(..)) => return None,
            (_, FieldValue::Text(bytes)) => to_text(bytes.trim_ascii()),
            (_, FieldValue::Json(json)) => text(json),
        };
        if NOTHING.iter().any(|it| it.eq_ignore_ascii_case(&written)) {
            return None;
        }
        let (own_name, is_list) = (|| Some(name.to_owned()), is_container(&written));
        match (topic, map_in(board, &written)) {
            (_, Some(is_other)) => own_name().filter(|_| is_other),
            (Some(Topic::Rule), _) => {
                own_name().filter(|_| !is_list || written.contains(char::is_alphanumeric))
            }
            (Some(Topic::RuleOrWord), _)
                if is_list
                    || written.eq_ignore_ascii_case("true")
                    || names_a_cell(written.as_bytes()) =>
            {
                own_name()
            }
            _ if is_list => self.rule_in_list(name, topic, &written, board),
            (Some(Topic::RuleList | Topic::Kind), _) if rule_named_in(&written).is_some() => {
                rule_named_in(&written).filter(|it| !self.options.ignores(it)).map(String::from)
            }
            _ if listed_cells(&written) > 1 => own_name(),
            _ => self.packed_rule(&written),
        }
    }

    fn rule_in_list(
        &self,
        name: &str,
        topic: Option<Topic>,
        json: &str,
        board: &Board,
    ) -> Option<String> {
        let is_pair = |json: &str| match json.starts_with('[').then(|| level(json)) {
            Some(Ok(JsonLevel::Array(pair))) => {
                pair.len() == 2
                    && pair.iter().all(|it| it.parse().is_ok_and(|it: usize| it <= board.size()))
            }
            _ => false,
        };
        let members = entries(json);
        let has = |keys: &[&str]| members.iter().any(|(key, _)| keys.contains(&&*letters(key)));
        let lists_cells = has(&["cells"])
            || has(&["row", "r"]) && has(&["col", "column", "c"])
            || members
                .iter()
                .any(|(_, it)| is_pair(it) || listed_cells(&text(it)) > 0 && !is_container(it))
            || members.is_empty() && listed_cells(json) > 0;
        let inner = members.iter().find_map(|(key, value)| {
            // An element of a list is known by the list's name, and a member that lists cells by the object's.
            let own = self.meaning(key).topic.filter(|&it| it != Topic::Size);
            let is_own = own.is_some() || topic == Some(Topic::RuleList) && !key.is_empty();
            let (name, topic) = if is_own { (&**key, own) } else { (name, topic) };
            self.rule_in_field(name, topic, FieldValue::Json(value), board)
        });
        let is_unknown = |(key, value): &(Cow<str>, &str)| {
            let word = if json.starts_with('{') { key } else { &text(value) };
            let is_classic = CLASSIC_WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
            !is_classic
                && !word.contains(' ')
                && !self.options.ignores(word)
                && !NOTHING.contains(value)
        };
        let has_unknown = topic == Some(Topic::RuleList) && members.iter().any(is_unknown);
        inner.or_else(|| (lists_cells || has_unknown).then(|| name.into()))
    }

    /// The rule that a line of text or a label states.
    pub fn rule_in_line(&self, line: &str) -> Option<String> {
        let line = line.trim().trim_start_matches(['-', '*', '>', ' ', '"']);
        let (head, rest) = line.split_once([':', '=']).unwrap_or((line, ""));
        let name = head.trim_end_matches(|it: char| it.is_ascii_digit() || " \"*".contains(it));
        let first = name.split(' ').next().unwrap_or(name);
        // `Cage 3: r1c1 r1c2` and `Rules: anti-knight`, but not the title `Killer: the next one`.
        let topic = (name.len() < 24).then(|| self.meaning(name).topic).flatten();
        let is_data =
            rest.contains(|it: char| it.is_ascii_digit()) || rest.split_whitespace().count() == 1;
        let stated = match topic {
            Some(Topic::Ignored) => return None,
            Some(Topic::Rule) if rest.trim().is_empty() && line.ends_with(':') => Some(name.into()),
            Some(Topic::Rule) if !is_data => None,
            Some(_) => self.rule_in_field(
                name,
                topic,
                FieldValue::Text(rest.as_bytes()),
                self.notation.board(),
            ),
            None => None,
        };
        let of_cells = || match names_a_cell(line.as_bytes()) {
            true if may_be_rule_word(first) => Some(first.into()),
            true if listed_cells(line) > 1 || listed_cells(rest) > 1 => {
                Some(line.chars().take(24).collect())
            }
            _ => None,
        };
        // In a label, any word may be a field.
        let of_words = || {
            let (name, value) = line
                .split([' ', '\t'])
                .skip(1)
                .filter_map(|word| word.split_once('='))
                .find(|it| is_rule_word(it.0))?;
            self.rule_in_field(
                name,
                Some(Topic::Rule),
                FieldValue::Text(value.as_bytes()),
                self.notation.board(),
            )
        };
        stated
            .or_else(|| self.packed_rule(line))
            .or_else(of_cells)
            .or_else(of_words)
            .filter(|it| !self.options.ignores(it))
    }

    /// The first rule of ISS text, or the name of the program whose packed form `text` is in.
    fn packed_rule(&self, text: &str) -> Option<String> {
        let iss = text.split_once("?q=").map_or(text, |(_, query)| query).strip_prefix('.');
        let rules = iss
            .into_iter()
            .flat_map(|it| it.split('.'))
            .map(|rule| rule.split_once('~').ok_or(rule.trim()));
        let mut names = rules.filter_map(|rule| match rule {
            Ok(("", _)) => Some("~"),
            Ok((name, _)) => name.chars().all(char::is_alphabetic).then_some(name),
            Err(name) => is_rule_word(name).then_some(name),
        });
        let of_program = || {
            PACKED_FORMS
                .iter()
                .find(|(mark, _)| text.len() > 24 && text.contains(mark))
                .map(|it| it.1)
        };
        // A short killer has an arrow in most of its 81 cells.
        let is_short_killer =
            |word: &str| word.len() == 81 && word.matches(['<', '>', '^', 'v']).count() > 27;
        let of_killer = || text.split_whitespace().any(is_short_killer).then_some("killer");
        names
            .find(|name| !self.options.ignores(name))
            .or_else(of_program)
            .or_else(of_killer)
            .map(String::from)
    }
}
