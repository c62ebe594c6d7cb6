//! Noticing the rules that a record brings, so that it is never answered as if it had none.

use std::borrow::Cow;

use super::names::Topic;
use super::{FieldValue, FrameField, Interpreter};
use crate::names::letters;
use crate::notation::rule_signs::{
    has_rule_called, is_rule_word, listed_cells, names_a_cell, packed_rule, rule_by_cells,
    rule_named_in, rules_in_members, rules_named_in, says_nothing,
};
use crate::notation::setters::region_map;
use crate::puzzle::{Board, HouseShape, PuzzleView};
use crate::read::json::{JsonLevel, entries, is_container, level, text};
use crate::text::to_text;

/// What a list of rules may name of classic Sudoku itself.
const CLASSIC_WORDS: &str =
    "row rows column columns col cols box boxes block blocks classic standard normal sudoku true";
/// Whether `text` is a map of regions, and if so, whether they differ from those of `board`.
pub fn map_in(board: &Board, text: &str) -> Option<bool> {
    let cells = region_map(board, text)?;
    let own =
        board.houses().iter().filter(|it| matches!(it.shape, HouseShape::Box | HouseShape::Region));
    Some(own.clone().any(|house| house.cells.iter().any(|&it| cells[it] != cells[house.cells[0]])))
}

impl Interpreter<'_> {
    /// As [`rule_in_field`](Self::rule_in_field), but words for rules that `puzzle` has are none.
    pub fn rule_beside(&self, field: &FrameField, puzzle: PuzzleView) -> Option<String> {
        let FrameField { name, meaning, value } = field;
        let rule = self.rule_in_field(name, meaning.topic, *value, puzzle.board())?;
        let text = value.text();
        let is_description = matches!(meaning.topic, Some(Topic::RuleList | Topic::Kind))
            && rules_named_in(&text).any(|it| it == rule);
        if !is_description || puzzle.further.is_none() {
            return Some(rule);
        }
        let mut named = rules_named_in(&text);
        named.find(|it| !self.options.ignores(it) && !has_rule_called(puzzle, it)).map(String::from)
    }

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
        if says_nothing(&written) {
            return None;
        }
        let (own_name, is_list) = (|| Some(name.to_owned()), is_container(&written));
        match (topic, map_in(board, &written)) {
            (_, Some(is_other)) => own_name().filter(|_| is_other),
            // A data set may say where in the world its puzzles are from.
            (Some(Topic::Rule), _)
                if name.eq_ignore_ascii_case("region")
                    && !is_list
                    && written.len() < board.cells() =>
            {
                None
            }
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
            _ => packed_rule(&written, |it| self.options.ignores(it)),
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
                && !says_nothing(value)
        };
        let has_unknown = topic == Some(Topic::RuleList) && members.iter().any(is_unknown);
        inner.or_else(|| (lists_cells || has_unknown).then(|| name.into()))
    }

    /// The rule that a line of text or a label states.
    pub fn rule_in_line(&self, line: &str) -> Option<String> {
        let (whole, line) = (line, line.trim().trim_start_matches(['-', '*', '>', ' ', '"']));
        let (head, rest) = line.split_once([':', '=']).unwrap_or((line, ""));
        let name = head.trim_end_matches(|it: char| it.is_ascii_digit() || " \"*".contains(it));
        // `Cage 3: r1c1 r1c2` and `Rules: anti-knight`, but not the title `Killer: the next one`.
        let topic = (name.len() < 24).then(|| self.meaning(name).topic).flatten();
        let is_data = rest.contains(|it: char| it.is_ascii_digit())
            || ["true", "yes"].contains(&&*letters(rest))
            || rest.contains(['[', '<', '>']);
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
            .or_else(|| packed_rule(line, |it| self.options.ignores(it)))
            .or_else(|| rule_by_cells(line))
            .or_else(of_words)
            .or_else(|| {
                rules_in_members(whole).find(|it| !self.options.ignores(it)).map(String::from)
            })
            .filter(|it| !self.options.ignores(it))
    }
}
