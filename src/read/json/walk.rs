//! Reads the records in one JSON value.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::chat::{Exchange, exchanges};
use super::level::{JsonLevel, Member, entries, is_container, level, syntax, with_missing_values};
use super::members::ObjectRole;
use super::shapes::{are_cells_or_rows, is_grid};
use super::usual::start_usual;
use crate::notation::Cause;
use crate::notation::plain::count_line_ends;
use crate::notation::setters::{is_fpuzzles, is_fpuzzles_key};
use crate::read::Records;
use crate::read::roles::{ClaimRank, Content, FieldValue, Frame, FrameField, Interpreter, Meaning};

const UNPAIRED: &str = "solutions that do not match one list of puzzles, entry for entry";

/// Goes through the nested values of one value, in their order.
pub struct JsonReader<'a> {
    /// The value, and its offset in the block.
    json: &'a str,
    start: usize,
    /// The line at this offset of `json`.
    place: (u64, usize),
    records: &'a mut Records,
}

/// What a value is read within.
#[derive(Clone, Copy)]
struct Scope<'a> {
    interpreter: &'a Interpreter<'a>,
    inherited: &'a [FrameField<'a>],
}

impl Scope<'_> {
    fn fields<'m>(self, members: &[Member<'m>]) -> Vec<FrameField<'m>> {
        let field = |(name, json): &Member<'m>| FrameField {
            meaning: self.interpreter.meaning(name),
            name: name.clone(),
            value: FieldValue::Json(json),
        };
        members.iter().map(field).collect()
    }
}

/// A field that has the role of the puzzle, or else of a sure claim.
fn field_for<'a>(json: &'a str, is_puzzle: bool) -> FrameField<'a> {
    let claim = (!is_puzzle).then_some(ClaimRank::Possible);
    let meaning =
        Meaning { puzzle: is_puzzle.then_some(0), solution: claim, prediction: claim, topic: None };
    FrameField { name: "".into(), meaning, value: FieldValue::Json(json) }
}

impl JsonReader<'_> {
    /// Adds the records in `span` of `block`, which starts on `line`.
    pub fn parse(
        block: &[u8],
        line: u64,
        span: Range<usize>,
        interpreter: &Interpreter,
        records: &mut Records,
    ) {
        let bytes = with_missing_values(&block[span.clone()]);
        let Ok(json) = str::from_utf8(&bytes) else {
            return records.push(line, span, &Err(Cause::Syntax("JSON that is not UTF-8".into())));
        };
        JsonReader { json, start: span.start, place: (line, 0), records }
            .value(json, Scope { interpreter, inherited: &[] });
    }

    fn value(&mut self, json: &str, scope: Scope) {
        match level(json) {
            Ok(JsonLevel::Object(members)) => self.object(json, &members, scope),
            Ok(JsonLevel::Array(list)) if !are_cells_or_rows(scope.interpreter.notation, &list) => {
                match exchanges(json, scope.interpreter) {
                    Some(exchanges) => self.conversation(json, &exchanges, Vec::new(), scope),
                    None => self.list(json, &list, scope),
                }
            }
            Ok(_) => self.record(json, &[field_for(json, true)], Ok(0), scope),
            Err(error) => {
                let (line, span) = self.locate(json);
                self.records.push(
                    line + error.line().saturating_sub(1) as u64,
                    span,
                    &Err(syntax(&error)),
                );
            }
        }
    }

    /// A list of records, or one record whose fields have no names: `[7, puzzle, solution]`.
    fn list(&mut self, json: &str, list: &[&str], scope: Scope) {
        if list.len() < 20 {
            let contents: Vec<_> = list
                .iter()
                .map(|it| FieldValue::Json(it).content(scope.interpreter.notation))
                .collect();
            let puzzles = || (0..list.len()).filter(|&it| contents[it] >= Content::Damaged);
            let open: Vec<_> = puzzles().filter(|&it| contents[it] != Content::Full).collect();
            let is_flat = (0..list.len())
                .all(|it| !is_container(list[it]) || contents[it] >= Content::Damaged);
            if let ([place], true) = (&open[..], is_flat && puzzles().count() <= 2) {
                let names = (1..).map(|number| Cow::from(format!("column{number}")));
                let members: Vec<_> = names.zip(list.iter().copied()).collect();
                return self.record(json, &scope.fields(&members), Ok(*place), scope);
            }
        }
        list.iter().for_each(|json| self.value(json, scope));
    }

    fn object(&mut self, json: &str, members: &[Member], scope: Scope) {
        if scope.inherited.is_empty() && start_usual(members, scope.interpreter, self.records) {
            let (line, span) = self.locate(json);
            return self.records.end_usual(line, span);
        }
        let (interpreter, fields) = (scope.interpreter, scope.fields(members));
        // Most records have a puzzle under the surest name, and need no closer look.
        let is_word = |index: &usize| {
            fields[*index].meaning.puzzle == Some(0) && members[*index].1.starts_with('"')
        };
        if let Some(index) = (0..fields.len())
            .find(is_word)
            .filter(|&it| members[it].1.len() == interpreter.notation.board().cells() + 2)
        {
            return self.record(json, &fields, Ok(index), scope);
        }
        let has_grid = |(name, json): &Member| name == "grid" && json.contains('{');
        if members.iter().any(has_grid)
            && interpreter.meaning("grid").puzzle.is_some()
            && is_fpuzzles(json)
        {
            // Its own solution is found within it, as in a link.
            let is_field = |it: &&FrameField| !is_fpuzzles_key(&it.name) && it.name != "solution";
            let own =
                [field_for(json, true)].into_iter().chain(fields.iter().filter(is_field).cloned());
            self.records.mark_uncarried();
            return self.record(json, &own.collect::<Vec<_>>(), Ok(0), scope);
        }
        let stated =
            interpreter.stated_notations(scope.inherited.iter().chain(&fields)).unwrap_or_default();
        let has_puzzle = |notation: &&std::rc::Rc<_>| {
            fields.iter().any(|it| it.value.content(notation) >= Content::Full)
        };
        let own = stated.iter().find(has_puzzle).or(stated.first());
        let notation = own.map_or(interpreter.notation, |it| it);
        let role = interpreter.role_of(members, &fields, notation);
        let has_own = matches!(role, ObjectRole::Record(Ok(it)) if fields[it].value.content(notation) == Content::Open);
        let chat = (0..members.len())
            .filter(|_| !has_own)
            .find_map(|it| Some((it, exchanges(members[it].1, interpreter)?)));
        match (chat, role) {
            (Some((index, exchanges)), _) => {
                let others = [&fields[..index], &fields[index + 1..]].concat();
                self.conversation(json, &exchanges, others, scope);
            }
            (None, ObjectRole::Record(place)) => self.record(json, &fields, place, scope),
            (None, ObjectRole::Wrapper { loose, nested }) => {
                let within = interpreter.within(members, notation);
                self.wrapper(
                    members,
                    &fields,
                    &loose,
                    nested,
                    Scope { interpreter: &within.interpreter(), ..scope },
                );
            }
        }
    }

    /// Adds the records of an object that is none itself. A member with the same keys as a list of bare
    /// puzzles is a column of it. The size and the rules of the other members hold for all records.
    fn wrapper(
        &mut self,
        members: &[Member],
        fields: &[FrameField],
        loose: &[usize],
        mut nested: Vec<usize>,
        scope: Scope,
    ) {
        let interpreter = scope.interpreter;
        interpreter.drop_lists_of_solutions(members, &mut nested);
        let lists: Vec<_> = members
            .iter()
            .map(|it| {
                if is_grid(interpreter.notation, it.1) && interpreter.is_puzzle(it.1) {
                    Vec::new()
                } else {
                    entries(it.1)
                }
            })
            .collect();
        let is_bare =
            |(_, json): &Member| !json.starts_with('{') && !interpreter.contains_puzzles(json);
        let bare: Vec<_> =
            nested.iter().copied().filter(|&it| lists[it].iter().all(is_bare)).collect();
        let list_of = |column: usize| {
            let keys = |index: usize| lists[index].iter().map(|it| &it.0);
            let is_keyed = members[column].1.starts_with('{');
            let has_same_keys = |&list: &usize| match is_keyed {
                true => {
                    keys(column).eq(keys(list))
                        || lists[column].len() < 1000
                            && keys(column).all(|key| keys(list).any(|it| it == key))
                }
                false => keys(column).eq(keys(list)),
            };
            // Of `train_x` and `test_x`, `train_y` goes with the first.
            let words =
                |index: usize| members[index].0.split(['_', ' ', '-']).filter(|it| it.len() > 1);
            let is_akin =
                |&list: &usize| words(list).any(|word| words(column).any(|it| it == word));
            let mut fitting: Vec<_> = bare.iter().copied().filter(has_same_keys).collect();
            if fitting.len() > 1 {
                fitting.retain(is_akin);
            }
            (fitting.len() == 1 && !lists[column].is_empty() && !nested.contains(&column))
                .then(|| fitting[0])
        };
        let owners: Vec<_> = (0..members.len()).map(list_of).collect();
        let is_rest = |index: &usize| {
            owners[*index].is_none() && !nested.contains(index) && !loose.contains(index)
        };
        let is_claim = |index: &usize| {
            let (meaning, json) = (fields[*index].meaning, members[*index].1);
            meaning.topic.is_none()
                && (interpreter.is_puzzle(json) || interpreter.contains_puzzles(json))
        };
        let (unpaired, rest): (Vec<_>, Vec<_>) =
            (0..members.len()).filter(is_rest).partition(is_claim);
        let inherited: Vec<_> =
            scope.inherited.iter().chain(rest.iter().map(|&it| &fields[it])).cloned().collect();
        let scope = Scope { inherited: &inherited, ..scope };
        for (index, (name, json)) in members.iter().enumerate() {
            let columns: Vec<_> =
                (0..members.len()).filter(|&it| owners[it] == Some(index)).collect();
            if loose.binary_search(&index).is_ok() {
                self.records.add_label(name);
                self.record(json, &[field_for(json, true)], Ok(0), scope);
            } else if !columns.is_empty() {
                let by_key: Vec<HashMap<_, _>> =
                    columns.iter().map(|&it| lists[it].iter().cloned().collect()).collect();
                for (place, (key, puzzle)) in lists[index].iter().enumerate() {
                    let cell = |(&column, by_key): (&usize, &HashMap<_, _>)| {
                        let json = if key.is_empty() {
                            lists[column][place].1
                        } else {
                            by_key.get(key).copied().unwrap_or("null")
                        };
                        FrameField { value: FieldValue::Json(json), ..fields[column].clone() }
                    };
                    let row: Vec<_> = [field_for(puzzle, true)]
                        .into_iter()
                        .chain(columns.iter().zip(&by_key).map(cell))
                        .collect();
                    self.records.add_label(key);
                    self.record(puzzle, &row, Ok(0), scope);
                }
            } else if nested.contains(&index) {
                self.value(json, scope);
            } else if unpaired.contains(&index) {
                let (line, span) = self.locate(json);
                self.records.unpaired(line, span, UNPAIRED);
            }
        }
    }

    /// Adds a record for each exchange. A lone one is all of `json`, with its `others` as fields.
    fn conversation(
        &mut self,
        json: &str,
        exchanges: &[Exchange],
        others: Vec<FrameField>,
        scope: Scope,
    ) {
        let is_lone = exchanges.len() == 1;
        let inherited: Vec<_> =
            scope.inherited.iter().chain(others.iter().filter(|_| !is_lone)).cloned().collect();
        let is_prediction = scope.interpreter.options.reads_predictions;
        // A claim under a name of its own outranks the reply.
        let has_named = is_lone && others.iter().any(|it| if is_prediction { it.meaning.prediction } else { it.meaning.solution } == Some(ClaimRank::Named));
        for Exchange { turn, puzzle, reply } in exchanges {
            let mut fields = vec![field_for(puzzle, true)];
            fields.extend(others.iter().filter(|_| is_lone).cloned());
            let said = reply
                .filter(|_| !has_named)
                .and_then(|it| FieldValue::Json(it).read_reply(scope.interpreter.notation));
            // A reply without a grid is a wrong prediction, but claims no solution.
            let said = said.filter(|it| is_prediction || *it != Err(Cause::NoGrid));
            if is_prediction && said.is_some() {
                fields.iter_mut().for_each(|field| field.meaning.prediction = None);
            }
            said.iter().for_each(|grid| self.records.add_claim(grid));
            self.records.mark_uncarried();
            self.record(
                if is_lone { json } else { turn },
                &fields,
                Ok(0),
                Scope { inherited: &inherited, ..scope },
            );
        }
    }

    fn record(
        &mut self,
        json: &str,
        fields: &[FrameField],
        puzzle: Result<usize, Cause>,
        scope: Scope,
    ) {
        let ((line, span), puzzle_field) = (self.locate(json), puzzle.as_ref().ok().copied());
        scope.interpreter.add(
            Frame { line, span, fields, puzzle, puzzle_field, inherited: scope.inherited },
            self.records,
        );
    }

    /// Moves on to `part`, which is a slice of the value, and returns its line and its span in the block.
    fn locate(&mut self, part: &str) -> (u64, Range<usize>) {
        let offset = part.as_ptr().addr() - self.json.as_ptr().addr();
        self.place =
            (self.place.0 + count_line_ends(&self.json.as_bytes()[self.place.1..offset]), offset);
        (self.place.0, self.start + offset..self.start + offset + part.len())
    }
}
