//! The columns of `csv` and `jsonl`, each with the way to its value.

use crate::logic::{Difficulty, Rating, Technique, Techniques};
use crate::read::{Field, Record};
use crate::run::answer::Answer;
use crate::write::Value::{self, Json, Number};
use crate::write::steps_as_json;

/// What one row is made of.
#[derive(Clone, Copy)]
pub struct AnsweredRecord<'a> {
    pub record: Record<'a>,
    pub answer: &'a Answer,
}

#[derive(Clone, Copy)]
pub enum Column {
    Named(&'static str, fn(AnsweredRecord) -> Option<Value>),
    /// How often the solve uses this technique.
    Uses(Technique),
}

use Column::Named;

pub const LINE: Column = Named("line", |row| Some(Number(row.record.line())));
pub const LABEL: Column = Named("label", |row| {
    let label = row.record.fields().find(|field| field.name == Field::LABEL);
    label.filter(|field| !field.value.is_empty()).map(value_of)
});
pub const PUZZLE: Column = Named("puzzle", |row| row.record.view().map(Value::Puzzle));
pub const FILE: Column = Named("file", |row| Some(row.record.input().into()));
pub const STATUS: Column = Named("status", |row| Some(row.answer.status.name().into()));
pub const REASON: Column = Named("reason", |row| row.answer.reason().map(Value::from));
pub const SOLUTION: Column = Named("solution", |row| row.answer.solution().map(Value::Puzzle));
pub const SECOND_SOLUTION: Column =
    Named("second_solution", |row| row.answer.second_solution().map(Value::Puzzle));
pub const COUNT: Column = Named("count", |row| {
    let count = row.answer.count()?;
    Some(u64::try_from(count).map_or_else(|_| Json(count.to_string().into()), Number))
});
pub const ESTIMATE: Column = Named("estimate", |row| float(row.answer.estimate()?.value));
pub const LOW: Column = Named("low", |row| float(*row.answer.estimate()?.interval().start()));
pub const HIGH: Column = Named("high", |row| float(*row.answer.estimate()?.interval().end()));
pub const CLUES: Column = Named("clues", |row| Some(Number(row.answer.puzzle()?.clues() as u64)));
pub const BLANKS: Column = Named("blanks", |row| Some(Number(row.answer.blanks()?.total)));
pub const BLANKS_CORRECT: Column =
    Named("blanks_correct", |row| Some(Number(row.answer.blanks()?.correct)));
pub const OWN_CLUES: Column = Named("clues", |row| Some(Number(row.record.view()?.clues() as u64)));
pub const OWN_SOLUTION: Column = Named("solution", |row| {
    Some(Value::Puzzle(row.answer.facts.as_ref()?.solution.as_ref()?.view()))
});
pub const OWN_RATING: Column =
    Named("rating", |row| Some(rating_value(row.answer.facts.as_ref()?.rating?)));
pub const AUTOMORPHISMS: Column = Named("automorphisms", |row| {
    Some(Number(row.record.view()?.classic()?.automorphisms().into()))
});
pub const RATING: Column = Named("rating", |row| rating(row, Difficulty::rating));
pub const FIRST_PLACEMENT: Column = Named("ep", |row| rating(row, Difficulty::first_placement));
pub const FIRST_STEP: Column = Named("ed", |row| rating(row, Difficulty::first_step));
pub const LEVEL: Column = Named("level", |row| Some(row.answer.level()?.name().into()));
pub const HARDEST: Column =
    Named("hardest", |row| Some(row.answer.difficulty()?.hardest()?.name().into()));
pub const STEP_COUNT: Column =
    Named("steps", |row| Some(Number(row.answer.difficulty()?.steps() as u64)));
pub const TECHNIQUES: Column = Named("techniques", |row| {
    let difficulty = row.answer.difficulty()?;
    let used = Techniques::WITH_NESTED.iter().filter(|&technique| difficulty.uses(technique) > 0);
    let members: Vec<_> = used.map(|it| format!(r#""{it}":{}"#, difficulty.uses(it))).collect();
    Some(Json(format!("{{{}}}", members.join(",")).into()))
});
pub const STEPS: Column =
    Named("steps", |row| Some(Json(steps_as_json(row.answer.explanation()?).into())));
pub const CANDIDATES: Column =
    Named("candidates", |row| Some(Value::Text(row.answer.candidates()?.marks().into())));
pub const REDUNDANT: Column = Named("redundant", |row| {
    Some(Json(serde_json::to_string(row.answer.redundant_clues()?).ok()?.into()))
});
pub const STATS: Column = Named("stats", |row| Some(Value::Work(row.answer.work)));
pub const GUESSES: Column = Named("guesses", |row| Some(Number(row.answer.work.guesses)));
pub const ITERATIONS: Column = Named("iterations", |row| Some(Number(row.answer.work.iterations)));

/// The puzzle that was made, under this `name`.
pub const fn made(name: &'static str) -> Column {
    Named(name, |row| row.answer.puzzle().map(Value::Puzzle))
}

impl Column {
    pub fn name(&self) -> &'static str {
        match *self {
            Named(name, _) => name,
            Self::Uses(technique) => technique.name(),
        }
    }

    pub fn value(self, row: AnsweredRecord) -> Value {
        let value = match self {
            Named(_, value) => value(row),
            Self::Uses(it) => row.answer.difficulty().map(|rated| Number(rated.uses(it) as u64)),
        };
        value.unwrap_or_default()
    }
}

/// The fields of `record` that a row carries over, after the `rules` of its board if that needs any.
pub fn carried<'a>(
    record: Record<'a>,
    rules: Option<&'a str>,
) -> impl Iterator<Item = (&'a str, Value<'a>)> + Clone {
    let fields = record.fields().filter(|field| field.name != Field::LABEL);
    let fields = fields.filter_map(move |field| match field.name {
        // The board's rules take in all that the record's own said, unless that was prose.
        Field::RULES if rules.is_some() && field.states_rules() => None,
        Field::RULES if rules.is_some() => Some(("input_rules", value_of(field))),
        name => Some((name, value_of(field))),
    });
    rules.map(|text| (Field::RULES, text.into())).into_iter().chain(fields)
}

fn value_of(field: Field) -> Value {
    match field.value {
        _ if field.is_null() => Value::Absent,
        json if field.is_json => Json(json.into()),
        text => text.into(),
    }
}

fn float(number: f64) -> Option<Value<'static>> {
    Some(Json(format!("{number:e}").into()))
}

fn rating(row: AnsweredRecord, part: fn(&Difficulty) -> Rating) -> Option<Value> {
    Some(rating_value(part(row.answer.difficulty()?)))
}

/// A rating is a number, unless it is open-ended.
fn rating_value(rating: Rating) -> Value<'static> {
    let shown = rating.to_string();
    if shown.ends_with('+') { Value::Text(shown.into()) } else { Json(shown.into()) }
}
