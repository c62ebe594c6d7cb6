//! The one chooser of roles. Of a record's named fields it tells the puzzle, the solutions or the
//! prediction, the size and the rules, whether they come from a table, JSON or XML.

mod claims;
mod names;
mod own_board;
mod rules;

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

pub use names::{ClaimRank, Meaning, Topic, is_puzzle_word};

pub use own_board::states_rules;
pub use rules::map_in;

use super::json;
use super::schema::ReadOptions;
use super::{Field, Records};
use crate::names::{is_in, letters};
use crate::notation::rule_signs::names_a_cell;
use crate::notation::setters::{has_setter_form, is_fpuzzles, region_map};
use crate::notation::{Cause, Notation, is_placeholder};
use crate::puzzle::BoardPuzzle;
use crate::text::{is_formula, to_text};

/// The names under which a map of regions takes the place of the boxes.
const MAP_NAMES: &str = "region regionmap jigsaw irregular layout map";

/// What a field holds, as it was written.
#[derive(Clone, Copy)]
pub enum FieldValue<'a> {
    Text(&'a [u8]),
    Json(&'a str),
    /// A run of columns, one for each cell.
    Cells(&'a [&'a [u8]]),
}

#[derive(Clone)]
pub struct FrameField<'a> {
    pub name: Cow<'a, str>,
    pub meaning: Meaning,
    pub value: FieldValue<'a>,
}

/// A record as its format gives it, before its fields have roles.
pub struct Frame<'a> {
    pub line: u64,
    pub span: Range<usize>,
    pub fields: &'a [FrameField<'a>],
    /// The index of the puzzle's field, or why the record has no puzzle.
    pub puzzle: Result<usize, Cause>,
    /// The field that is meant for the puzzle, and so is not carried, even if the record has none.
    pub puzzle_field: Option<usize>,
    /// The fields of what encloses the record, whose size and rules hold for it too.
    pub inherited: &'a [FrameField<'a>],
}

/// What kind of thing a field holds. Of a column's rows, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Missing,
    /// A count, a time or a flag.
    Figure,
    Other,
    /// A puzzle or a solution that cannot be read.
    Damaged,
    Full,
    /// A puzzle with blanks.
    Open,
}

/// Gives fields their roles, on the board of one input.
pub struct Interpreter<'a> {
    pub options: &'a ReadOptions,
    pub notation: &'a Notation,
    /// The boards that records have stated, by their size and the text of their rules.
    boards: RefCell<Vec<(usize, String, Rc<Notation>)>>,
    /// The first names that were met. JSON has the same ones in every record.
    meanings: RefCell<Vec<(String, Meaning)>>,
}

/// What makes the interpreter for the values of an object.
pub struct Within<'a>(Cow<'a, ReadOptions>, &'a Notation);

impl Within<'_> {
    pub fn interpreter(&self) -> Interpreter<'_> {
        Interpreter::new(&self.0, self.1)
    }
}

/// The field that holds the puzzle, given the meaning of each name and what stands under it. `Err` has
/// the two that could, or `None` if none does.
pub fn choose_puzzle(fields: &[(Meaning, Content)]) -> Result<usize, Option<[usize; 2]>> {
    let has_open =
        fields.iter().any(|&(name, content)| content == Content::Open && !name.is_solution());
    // Only the name `puzzle` is sure enough to make a puzzle of a full grid that stands beside one.
    let is_solution =
        |name: Meaning, content| content == Content::Full && has_open && name.puzzle != Some(0);
    let has_missing = fields.iter().any(|&(_, content)| content == Content::Missing);
    let rank = |&(name, content): &(Meaning, Content)| match (name.puzzle, content) {
        _ if is_solution(name, content) || name.topic == Some(Topic::Ignored) => None,
        (Some(rank), Content::Damaged | Content::Full | Content::Open) => Some((0, rank)),
        (None, _) if name.is_solution() || name.prediction == Some(ClaimRank::Named) => None,
        (None, Content::Open) => Some((1, 0)),
        (Some(rank), _) => Some((2, rank)),
        (None, Content::Damaged) => Some((3, 0)),
        // Beside an empty field, a full grid may be the solution of a puzzle that is missing.
        (None, Content::Full) if !has_missing => Some((4, 0)),
        (None, _) => None,
    };
    let best = fields.iter().filter_map(rank).min().ok_or(None)?;
    let mut places = (0..fields.len()).filter(|&place| rank(&fields[place]) == Some(best));
    match (places.next(), places.next()) {
        (Some(first), Some(second)) => Err(Some([first, second])),
        (only, _) => only.ok_or(None),
    }
}

impl<'a> FieldValue<'a> {
    /// The text, or JSON as it is written. Columns of cells have none.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(bytes) => to_text(bytes),
            Self::Json(json) => json::text(json),
            Self::Cells(_) => "".into(),
        }
    }

    pub fn read(self, notation: &Notation) -> Result<BoardPuzzle, Cause> {
        match self {
            // Spaces around the cells may be blanks, or mere padding.
            Self::Text(bytes) if bytes.len() == notation.board().cells() => {
                notation.read_field(bytes)
            }
            Self::Text(bytes) => notation.read_field(bytes.trim_ascii()),
            Self::Json(json) => json::read_puzzle(notation, json),
            Self::Cells(cells) => notation.read_cells(cells.iter()),
        }
    }

    pub fn is_in_setter_form(self) -> bool {
        match self {
            Self::Json(json) if json::is_container(json) => is_fpuzzles(json),
            Self::Json(json) => has_setter_form(json.as_bytes()),
            Self::Text(bytes) => has_setter_form(bytes),
            Self::Cells(_) => false,
        }
    }

    fn is_missing(self) -> bool {
        let is_missing =
            |text: &[u8]| text.trim_ascii().is_empty() || is_placeholder(text.trim_ascii());
        match self {
            Self::Text(bytes) => is_missing(bytes),
            Self::Json(json) => {
                json == "[]" || json.len() < 16 && is_missing(json::text(json).as_bytes())
            }
            Self::Cells(cells) => cells.iter().all(|cell| is_missing(cell)),
        }
    }

    pub fn content(self, notation: &Notation) -> Content {
        if self.is_missing() {
            return Content::Missing;
        }
        let text = self.text();
        let is_flag =
            ["true", "false", "yes", "no"].iter().any(|it| it.eq_ignore_ascii_case(&text));
        let is_small = |number: f64| number < 1e14;
        if is_flag
            || text.len() < 24
                && text.trim().trim_end_matches('+').parse().is_ok_and(is_small)
                && text.len() != notation.board().cells()
        {
            return Content::Figure;
        }
        let is_damaged = || match self {
            Self::Json(json) if json::is_container(json) => {
                json::is_like_a_grid(notation, json) || is_fpuzzles(json)
            }
            Self::Cells(_) => true,
            _ => notation.is_damaged_puzzle(text.as_bytes()),
        };
        let is_short = text.len() < notation.board().cells()
            && !matches!(self, Self::Cells(_))
            && !self.is_in_setter_form();
        match (!is_short).then(|| self.read(notation)) {
            Some(Ok(grid)) if grid.view().is_full() && grid.view().further.is_none() => {
                Content::Full
            }
            Some(Ok(_) | Err(Cause::Rule(_) | Cause::Unserved(_))) => Content::Open,
            _ if is_damaged() => Content::Damaged,
            _ => Content::Other,
        }
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(options: &'a ReadOptions, notation: &'a Notation) -> Self {
        Self { options, notation, boards: RefCell::default(), meanings: RefCell::default() }
    }

    pub fn meaning(&self, name: &str) -> Meaning {
        let mut known = self.meanings.borrow_mut();
        if let Some(&(_, meaning)) = known.iter().find(|it| it.0 == name) {
            return meaning;
        }
        let meaning = Meaning::of(name, self.options);
        known.truncate(63);
        known.push((name.into(), meaning));
        meaning
    }

    /// For the values of an object with these `members`. Below the key that was asked for, any key will do.
    pub fn within(&self, members: &[(Cow<str>, &str)], notation: &'a Notation) -> Within<'a> {
        let has_key = self.options.column.is_some()
            && members.iter().any(|it| self.meaning(&it.0).puzzle.is_some());
        let any_key = || Cow::Owned(ReadOptions { column: None, ..self.options.clone() });
        Within(if has_key { any_key() } else { Cow::Borrowed(self.options) }, notation)
    }

    /// Adds the record of `frame`. With a list of predictions, that is one record for each.
    pub fn add(&self, frame: Frame, records: &mut Records) {
        let Frame { line, span, fields, puzzle: place, puzzle_field, inherited } = frame;
        let others = || fields.iter().enumerate().filter(|(index, _)| puzzle_field != Some(*index));
        let value = place.map(|index| fields[index].value);
        let (own, mut puzzle) =
            self.read_on_own_board(value.clone(), inherited.iter().chain(fields));
        let notation = own.as_deref().unwrap_or(self.notation);
        let map = others().find(|(_, it)| {
            it.value.text().len() >= notation.board().cells()
                && is_in(MAP_NAMES, &letters(&it.name))
                && it.meaning.topic != Some(Topic::Ignored)
        });
        if let (Ok(found), Some((_, map))) = (&puzzle, map)
            && let Some(regions) = region_map(found.board(), &map.value.text())
        {
            puzzle = notation.with_regions(found, &regions);
        }
        // A puzzle in a setter's form has a board of its own, and its solutions are on that.
        let of_puzzle = puzzle
            .as_ref()
            .ok()
            .filter(|it| it.board() != notation.board())
            .map(|it| Notation::new(it.board()));
        let notation = of_puzzle.as_ref().unwrap_or(notation);
        let within = value
            .as_ref()
            .ok()
            .filter(|it| {
                records.wanted.solutions
                    && !self.options.reads_predictions
                    && it.is_in_setter_form()
            })
            .and_then(|it| notation.solution_within(&it.text()));
        let claims = self.claims(fields, puzzle_field, notation);
        if let (Ok(found), Ok(value)) = (&puzzle, value) {
            let mut rest = inherited
                .iter()
                .chain(others().filter(|(index, _)| !claims.places.contains(index)).map(|it| it.1));
            let of_field = |it: &FrameField| match states_rules(&it.name, it.value) {
                true => None,
                false => self.rule_beside(it, found.view()),
            };
            if let Some(rule) =
                rest.find_map(of_field).or_else(|| self.rule_around_cells(value, found))
            {
                puzzle = Err(Cause::Rule(rule));
            }
        }
        let (puzzle, versions) = self.with_claims(puzzle, &claims, fields, line, notation, records);
        for solutions in versions {
            if records.wanted.fields {
                others().for_each(|(_, field)| carry(field, records));
            }
            solutions.iter().chain(&within).for_each(|solution| records.add_claim(solution));
            records.push(line, span.clone(), &puzzle);
        }
    }

    /// The rule that the puzzle's own field states beside the cells, as a prompt may.
    fn rule_around_cells(&self, value: FieldValue, puzzle: &BoardPuzzle) -> Option<String> {
        let text = value.text();
        let has_words = text.len() > puzzle.board().cells() && !json::is_container(&text);
        text.lines()
            .filter(|line| has_words && !has_setter_form(line.as_bytes()))
            .find_map(|line| self.rule_in_line(line))
    }
}

/// Whether a field is too short or too plain to be a grid or a rule, whatever its name.
#[inline]
pub fn is_plain(field: &[u8]) -> bool {
    field.len() < 5
        || field.len() < 12 && field.iter().all(u8::is_ascii_digit)
        || field.len() < 40
            && field
                .iter()
                .fold(true, |all, byte| all & !matches!(byte, b'[' | b'{' | b'~' | b'+' | b'='))
            && !names_a_cell(field)
            && !Notation::classic().looks_like_a_puzzle(field)
}

/// Gives the next of the `records` this `field` to carry.
fn carry(field: &FrameField, records: &mut Records) {
    match field.value {
        _ if field.meaning.topic == Some(Topic::Ignored) => records.mark_uncarried(),
        // The columns of a run of cells are carried one by one.
        FieldValue::Cells(_) => {}
        FieldValue::Text(text) if field.name.is_empty() && text.trim_ascii().is_empty() => {}
        FieldValue::Text(text) => carry_text(&field.name, text, records),
        FieldValue::Json(json) => {
            let is_json = !json.starts_with('"');
            records.add_field(Field { name: &field.name, value: &json::carried(json), is_json });
        }
    }
}

/// The same for text, without the apostrophe that keeps a spreadsheet from taking it for a formula.
#[inline]
pub fn carry_text(name: &str, text: &[u8], records: &mut Records) {
    let unguarded = text.strip_prefix(b"'").filter(|rest| is_formula(rest));
    records.add_field(Field { name, value: &to_text(unguarded.unwrap_or(text)), is_json: false });
}
