//! The board that a record states for itself, by its size or in its field `rules`.

use std::rc::Rc;

use super::{FieldValue, FrameField, Interpreter, Topic};
use crate::notation::{Cause, Notation};
use crate::puzzle::{BoardError, BoardPuzzle, Rules};
use crate::read::Field;

/// Whether a field gives rules in the way that they are written, so that they are applied.
pub fn states_rules(name: &str, value: FieldValue) -> bool {
    name.eq_ignore_ascii_case(Field::RULES) && value.text().parse::<Rules>().is_ok()
}

/// The size that a `value` such as `9` or `9x9` states.
fn size_in(value: &str) -> Option<usize> {
    let (rows, columns) = value.split_once(['x', 'X']).unwrap_or((value, value));
    let [rows, columns] = [rows, columns].map(|it| it.trim().trim_end_matches(".0").parse().ok());
    rows.filter(|size| rows == columns && (2..=*Rules::SIZES.end()).contains(size))
}

impl Interpreter<'_> {
    /// The rules that a word of `label` gives, as in `rules=x`.
    pub fn rules_in_label(label: &str) -> Option<&str> {
        let mut words = label.split([' ', '\t']).filter_map(|word| word.strip_prefix("rules="));
        words.find(|text| text.parse::<Rules>().is_ok())
    }

    /// The notations that `fields` allow, the likeliest first. There are none if they state no board.
    pub fn stated_notations<'f>(
        &self,
        fields: impl Iterator<Item = &'f FrameField<'f>>,
    ) -> Result<Vec<Rc<Notation>>, Cause> {
        let (mut size, mut text) = (None, String::new());
        for FrameField { name, meaning, value } in fields {
            if meaning.topic == Some(Topic::Size) {
                // A wrapper's `size` or `rows` may count its records, so a record's own comes last and wins.
                size = size_in(&value.text()).or(size);
            } else if meaning.topic == Some(Topic::RuleList) && states_rules(name, *value) {
                text = value.text().into();
            } else if name == Field::LABEL {
                text = Self::rules_in_label(&value.text()).map_or(text, String::from);
            }
        }
        self.notations(size, &text)
    }

    pub fn notations(&self, size: Option<usize>, text: &str) -> Result<Vec<Rc<Notation>>, Cause> {
        let usual = self.notation.board().size();
        if text.is_empty() && size.is_none_or(|size| size == usual) {
            return Ok(Vec::new());
        }
        let own: Rules = text.parse().unwrap_or_default();
        let sizes = match (own.size(), size) {
            (Some(size), _) => vec![size],
            (None, None) => vec![usual, 9],
            // So large a `size` may count the clues of a classic puzzle, and a small one the rows of a box.
            (None, Some(size @ 17..)) => vec![size, usual],
            (None, Some(size)) => vec![size, size * size],
        };
        let notation = |size: usize| {
            let mut known = self.boards.borrow_mut();
            if let Some((.., notation)) = known.iter().find(|it| (it.0, &*it.1) == (size, text)) {
                return Ok(Rc::clone(notation));
            }
            let fault = |error: BoardError| Cause::Syntax(error.to_string());
            let rules = self.options.rules.and(&own).map_err(fault)?;
            let notation =
                Rc::new(self.options.notation(&rules.board(size).map_err(fault)?, rules));
            // Each jigsaw may have a board of its own, which is not worth looking for again.
            known.truncate(15);
            known.push((size, text.into(), Rc::clone(&notation)));
            Ok(notation)
        };
        let fitting: Vec<_> = sizes.iter().filter_map(|&size| notation(size).ok()).collect();
        if fitting.is_empty() { notation(sizes[0]).map(|it| vec![it]) } else { Ok(fitting) }
    }

    /// Reads a record's puzzle on the board that its `fields` state, and gives that board's notation too.
    pub(super) fn read_on_own_board<'f>(
        &self,
        value: Result<FieldValue, Cause>,
        fields: impl Iterator<Item = &'f FrameField<'f>>,
    ) -> (Option<Rc<Notation>>, Result<BoardPuzzle, Cause>) {
        // The size beside a puzzle in a setter's form may be a prime, which no board has by default.
        let is_setters = |value: &FieldValue| value.is_in_setter_form();
        let is_setters = value.as_ref().is_ok_and(is_setters);
        let fields = fields.filter(|it| !is_setters || it.meaning.topic != Some(Topic::Size));
        let (value, stated) =
            match value.and_then(|value| Ok((value, self.stated_notations(fields)?))) {
                Ok(both) => both,
                Err(cause) => return (None, Err(cause)),
            };
        let mut readings = stated.into_iter().map(|notation| (value.read(&notation), notation));
        let Some(first) = readings.next() else { return (None, value.read(self.notation)) };
        let (puzzle, notation) =
            if first.0.is_ok() { first } else { readings.find(|it| it.0.is_ok()).unwrap_or(first) };
        (Some(notation), puzzle)
    }
}
