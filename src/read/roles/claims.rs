//! The fields that claim to solve a record's puzzle: its solutions, or for a score its prediction.

use super::{
    ClaimRank, Content, FieldValue, FrameField, Interpreter, Meaning, Topic, map_in, states_rules,
};
use crate::message::Setting;
use crate::notation::{Cause, Notation};
use crate::puzzle::BoardPuzzle;
use crate::read::Records;
use crate::read::info::Remark;
use crate::read::json::{entries, is_container, is_grid};

type Read = Result<BoardPuzzle, Cause>;

#[derive(Default)]
pub struct ClaimFields {
    /// The indices of the fields.
    pub places: Vec<usize>,
    /// Whether the record has a place for a claim, and nothing in it.
    is_empty: bool,
    doubt: Option<Cause>,
}

impl Interpreter<'_> {
    /// The claims among `fields`, of which the one at `puzzle` is the puzzle.
    pub(super) fn claims(
        &self,
        fields: &[FrameField],
        puzzle: Option<usize>,
        notation: &Notation,
    ) -> ClaimFields {
        let is_other = |&index: &usize| {
            Some(index) != puzzle
                && !states_rules(&fields[index].name, fields[index].value)
                && !matches!(
                    fields[index].meaning.topic,
                    Some(Topic::Ours | Topic::Ignored | Topic::Rule)
                )
        };
        let others = (0..fields.len()).filter(is_other);
        if self.options.reads_predictions {
            let is_under_input =
                puzzle.is_some_and(|it| fields[it].name.eq_ignore_ascii_case("input"));
            return prediction(fields, others.collect(), is_under_input, notation);
        }
        // Each claim with its rank, in which a field without a telling name comes last.
        let rank = |index: usize| {
            let FrameField { meaning, value, .. } = fields[index];
            let is_claim = match (meaning.solution, value) {
                (None, _) if self.options.solution.is_some() => false,
                // A number under `solutions` is a count. Under `solution` it is one too, unless it is long.
                (Some(ClaimRank::Named), _) => {
                    value.content(notation) != Content::Figure
                        || !fields[index].name.ends_with(['s', 'S'])
                            && value.text().parse().is_ok_and(|number: u64| number > 999)
                }
                (_, FieldValue::Json(json)) if is_container(json) && !is_grid(notation, json) => {
                    !grids_within(notation, json, meaning.solution.is_some()).is_empty()
                }
                // The map in a label such as `rules=regions=1112…` has as many cells as a solution.
                _ if is_only_rules(&value.text(), notation) => false,
                (named, _) => match value.content(notation) {
                    Content::Full => map_in(notation.board(), &value.text()).is_none(),
                    Content::Damaged => {
                        !value.text().contains("..")
                            && map_in(notation.board(), &value.text()).is_none()
                    }
                    // A grid with a few blanks is a solution with holes, unless it repeats the puzzle.
                    Content::Open => value.read(notation).is_ok_and(|grid| {
                        let is_nearly_full = 10 * grid.view().clues() >= 9 * grid.board().cells();
                        (is_nearly_full || named == Some(ClaimRank::Likely))
                            && puzzle.is_none_or(|it| fields[it].value.read(notation) != Ok(grid))
                    }),
                    _ => false,
                },
            };
            is_claim.then_some((meaning.solution.unwrap_or(ClaimRank::Doubtful), index))
        };
        let mut ranked: Vec<_> = others.filter_map(rank).collect();
        let best = ranked.iter().map(|it| it.0).min();
        ranked.retain(|&(rank, index)| Some(rank) == best && !fields[index].value.is_missing());
        let places: Vec<_> = ranked.into_iter().map(|it| it.1).collect();
        ClaimFields { is_empty: best.is_some() && places.is_empty(), places, doubt: None }
    }

    /// The record's puzzle as its `claims` leave it, and the claims of each record that is to be made of it.
    pub(super) fn with_claims(
        &self,
        puzzle: Read,
        claims: &ClaimFields,
        fields: &[FrameField],
        line: u64,
        notation: &Notation,
        records: &mut Records,
    ) -> (Read, Vec<Vec<Read>>) {
        let values = claims.places.iter().map(|&index| fields[index].value);
        let is_full = puzzle.as_ref().is_ok_and(|it| it.view().is_full());
        let puzzle = match &claims.doubt {
            Some(doubt) => puzzle.and(Err(doubt.clone())),
            None if is_full
                && !self.options.reads_predictions
                && values.clone().any(|it| it.content(notation) == Content::Open) =>
            {
                Err(Cause::SwappedColumns)
            }
            None => puzzle,
        };
        if !records.wanted.solutions {
            return (puzzle, vec![Vec::new()]);
        }
        records.empty_solutions += u64::from(claims.is_empty && puzzle.is_ok());
        let asked = if self.options.reads_predictions {
            &self.options.prediction
        } else {
            &self.options.solution
        };
        if asked.is_some() && claims.places.is_empty() && !claims.is_empty {
            records.remark(line, Remark::NoClaim);
        }
        let listed = values.flat_map(|value| match value {
            FieldValue::Json(json) if is_container(json) && !is_grid(notation, json) => {
                let inner = match self.options.reads_predictions {
                    true if json.starts_with('[') => {
                        entries(json).into_iter().map(|it| it.1).collect()
                    }
                    _ => grids_within(notation, json, true),
                };
                if inner.is_empty() {
                    vec![value]
                } else {
                    inner.into_iter().map(FieldValue::Json).collect()
                }
            }
            _ => vec![value],
        });
        let versions: Vec<_> = match self.options.reads_predictions {
            true => listed.map(|value| Vec::from_iter(value.read_reply(notation))).collect(),
            false => vec![listed.map(|value| value.read(notation)).collect()],
        };
        (puzzle, if versions.is_empty() { vec![Vec::new()] } else { versions })
    }
}

impl FieldValue<'_> {
    /// The grid that a model's reply gives, or why it gives none. `None` if there is no reply.
    pub fn read_reply(self, notation: &Notation) -> Option<Read> {
        match self {
            _ if self.is_missing() => None,
            Self::Cells(_) => Some(self.read(notation)),
            Self::Json(json) if json.starts_with('[') => Some(self.read(notation)),
            // A turn of a conversation has the reply as its longest member.
            Self::Json(json) if json.starts_with('{') => {
                Self::Json(entries(json).into_iter().map(|it| it.1).max_by_key(|it| it.len())?)
                    .read_reply(notation)
            }
            _ => Some(notation.read_reply(&self.text())),
        }
    }
}

/// Whether `label` gives rules, and has no room for a grid beside them.
fn is_only_rules(label: &str, notation: &Notation) -> bool {
    Interpreter::rules_in_label(label)
        .is_some_and(|rules| label.len() - rules.len() < notation.board().cells())
}

/// The field of the prediction among `others`. Where it could be the truth or one of two, there is doubt.
fn prediction(
    fields: &[FrameField],
    others: Vec<usize>,
    is_under_input: bool,
    notation: &Notation,
) -> ClaimFields {
    let content = |index: usize| fields[index].value.content(notation);
    let rank = |&index: &usize| {
        let rank = fields[index].meaning.prediction?;
        (rank == ClaimRank::Named || content(index) != Content::Figure).then_some(rank)
    };
    let Some(best) = others.iter().filter_map(rank).min() else { return ClaimFields::default() };
    let places: Vec<_> = others.iter().copied().filter(|it| rank(it) == Some(best)).collect();
    let is_rival = |&&index: &&usize| match fields[index].meaning {
        _ if index == places[0] => false,
        _ if places.contains(&index) => true,
        Meaning { solution: None, prediction: None, .. } => {
            best >= ClaimRank::Possible && content(index) == Content::Full
        }
        _ => false,
    };
    let name = &fields[places[0]].name;
    let has_solution =
        others.iter().any(|&it| it != places[0] && fields[it].meaning.solution.is_some());
    let doubt = match others.iter().find(is_rival) {
        Some(&rival) => {
            Some(format!("{name:?} or {:?} could hold the prediction", fields[rival].name))
        }
        None if best == ClaimRank::Doubtful && is_under_input && !has_solution => {
            Some(format!("beside \"input\", {name:?} could be the solution or the prediction"))
        }
        None => None,
    };
    let doubt = doubt.map(|text| Cause::Ambiguous(text, Setting::Prediction));
    ClaimFields {
        is_empty: content(places[0]) == Content::Missing,
        places: places[..1].into(),
        doubt,
    }
}

/// The grids at any depth of a list or an object: all if it `is_named` for them, or else those that are.
fn grids_within<'a>(notation: &Notation, json: &'a str, is_named: bool) -> Vec<&'a str> {
    let within = |(key, value): (std::borrow::Cow<str>, &'a str)| {
        let meaning = Meaning::usual(&key);
        let is_named = is_named || meaning.is_solution();
        match FieldValue::Json(value).content(notation) {
            Content::Full | Content::Damaged if is_named => vec![value],
            Content::Open if is_named && (key.is_empty() || meaning.is_solution()) => vec![value],
            _ if is_container(value) && !is_grid(notation, value) => {
                grids_within(notation, value, is_named)
            }
            _ => Vec::new(),
        }
    };
    if json.len() < notation.board().cells() / 2 {
        Vec::new()
    } else {
        entries(json).into_iter().flat_map(within).collect()
    }
}
