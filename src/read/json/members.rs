//! What the members of an object are to one another: a record, or a wrapper around records.

use std::borrow::Cow;

use super::JsonRules;
use super::level::{Level, is_container, level, text};
use crate::read::Cause;
use crate::read::names::{is_figure, is_goal, is_solution, variant_rule};

/// A name, and its value as JSON.
pub type Member<'a> = (Cow<'a, str>, &'a str);

/// How an object is read.
pub enum Reading {
    /// It is one record, with its puzzle in the member at this index.
    Record(Result<usize, Cause>),
    /// Its `loose` members are puzzles, labelled by their names, and its `nested` ones hold records.
    /// One member may list the `solutions` of the only nested one.
    Wrapper { loose: Vec<usize>, nested: Vec<usize>, solutions: Option<usize> },
}

impl<'r> JsonRules<'r> {
    /// An object is one record if a usual key holds a puzzle. Otherwise its puzzles are the *loose* ones
    /// under any other key, of which the *open* ones have blanks, or are *nested* in its values.
    pub(super) fn reading(self, members: &[Member]) -> Reading {
        let (all, value) = (0..members.len(), |index: usize| members[index].1);
        let ranked = all.clone().filter_map(|index| Some((self.rank(&members[index].0)?, index)));
        let surest = ranked.clone().filter(|&(_, index)| self.is_puzzle(value(index))).min();
        if let Some((_, index)) =
            surest.filter(|&(rank, index)| rank == 0 || self.is_open(value(index)))
        {
            return Reading::Record(Ok(index));
        }

        let named = surest.or(ranked.clone().min()).map(|(_, index)| index);
        // Where a key is named, only what lies under it counts. Solutions are not puzzles.
        let asked = named.filter(|_| self.key.is_some());
        let is_claim = |name: &str| {
            is_solution(name) || self.claims.is_by_name() && self.claims.rank(name).is_some()
        };
        let candidates =
            all.clone().filter(|&it| asked.is_none_or(|i| i == it) && !is_claim(&members[it].0));
        let loose: Vec<_> = candidates
            .clone()
            .filter(|&it| self.key.is_none() && self.is_puzzle(value(it)))
            .collect();
        let open: Vec<_> = loose.iter().copied().filter(|&it| self.is_open(value(it))).collect();
        if surest.is_some() {
            // Under a name such as `board`, a full grid is the solution if a puzzle stands beside it.
            let better =
                ranked.filter(|(_, index)| open.contains(index)).min().map(|(_, index)| index);
            return Reading::Record(place(
                better.as_ref().map_or(&open, std::slice::from_ref),
                named,
                None,
            ));
        }
        let inner = self.within(members);
        let mut nested: Vec<_> =
            candidates.filter(|&it| inner.contains_puzzles(value(it))).collect();
        let is_numbered = |&index: &usize| members[index].0.contains(|c: char| c.is_ascii_digit());
        let is_all = loose.len() == members.len();
        let is_map = open.len() > 1 && is_all
            || named.is_none()
                && match loose.len() {
                    0 => false,
                    1 => is_all,
                    count => {
                        loose.iter().all(is_numbered) || open.len() != 1 && (is_all || count > 2)
                    }
                };
        if is_map || !nested.is_empty() {
            let solutions = self.list_of_solutions(members, &mut nested);
            Reading::Wrapper { loose, nested, solutions }
        } else if named.is_some_and(|index| value(index) == "[]") {
            Reading::Wrapper { loose: Vec::new(), nested, solutions: None }
        } else {
            Reading::Record(place(&open, named.or(loose.first().copied()), self.key))
        }
    }

    /// The rules for the values of an object. Below the key that was asked for, any key will do.
    pub(super) fn within(self, members: &[Member]) -> JsonRules<'r> {
        Self {
            key: self.key.filter(|_| members.iter().all(|(name, _)| self.rank(name).is_none())),
            ..self
        }
    }

    /// Takes out of `nested` the lists of full grids that go with a list of puzzles. Returns the member
    /// that has a solution for each puzzle, if it is plain which.
    fn list_of_solutions(self, members: &[Member], nested: &mut Vec<usize>) -> Option<usize> {
        let entries = |index: usize| entries(members[index].1);
        let is_full = |index: usize| self.starts_with_full_grid(members[index].1.as_bytes());
        let lengths: Vec<_> =
            nested.iter().filter(|&&it| !is_full(it)).map(|&it| entries(it).len()).collect();
        let goes_with_puzzles = |index: usize| {
            let name = &members[index].0;
            !lengths.is_empty()
                && self.rank(name) != Some(0)
                && is_full(index)
                && (is_goal(name) || lengths.contains(&entries(index).len()))
        };
        nested.retain(|&index| !goes_with_puzzles(index));
        let [only] = nested[..] else { return None };
        let keys = |index: usize| entries(index).into_iter().map(|(name, _)| name);
        (0..members.len()).find(|&index| goes_with_puzzles(index) && keys(index).eq(keys(only)))
    }

    /// The solutions that the `others` of a record claim, as JSON. The list is empty if they have a
    /// place for one, and nothing in it.
    pub(super) fn claims<'a>(
        self,
        others: impl Iterator<Item = &'a Member<'a>>,
    ) -> Option<Vec<&'a str>> {
        let is_full = |json: &str| {
            json.len() >= self.grammar.cells() && self.is_puzzle(json) && !self.is_open(json)
        };
        let grids = |json: &'a str| match json.starts_with('[').then(|| level(json)) {
            Some(Ok(Level::Array(list))) if !self.is_grid(&list) => list,
            _ => vec![json],
        };
        let is_by_name = self.claims.is_by_name();
        let claims = others.filter_map(|&(ref name, value)| match self.claims.rank(name) {
            Some(rank) if (rank < 2 || is_by_name) && ["null", "\"\"", "[]"].contains(&value) => {
                Some((usize::MAX, Vec::new()))
            }
            // A prediction is one grid, and a damaged one is no list of them.
            Some(rank) if self.claims.is_prediction => Some((rank, vec![value])),
            rank if is_by_name => Some((rank?, grids(value))),
            Some(rank @ ..2) => {
                (!is_figure(&text(value)) && !value.starts_with('{')).then(|| (rank, grids(value)))
            }
            rank if value.len() >= self.grammar.cells() => {
                let grids = if rank.is_some() { grids(value) } else { vec![value] };
                grids.first().is_some_and(|it| is_full(it)).then(|| (rank.unwrap_or(4), grids))
            }
            _ => None,
        });
        claims.min_by_key(|&(rank, _)| rank).map(|(_, grids)| grids)
    }
}

/// The place of a record's puzzle. A full grid beside a puzzle, or beside the place for one, is not it.
fn place(open: &[usize], named: Option<usize>, key: Option<&str>) -> Result<usize, Cause> {
    match (open, named) {
        (&[index], _) | ([], Some(index)) => Ok(index),
        ([], None) => Err(key.map_or(Cause::NoPuzzle, |key| Cause::NoPuzzleUnder(key.into()))),
        _ => Err(Cause::TwoPuzzles),
    }
}

/// The members of an object, or the elements of an array with empty names.
pub fn entries(json: &str) -> Vec<Member<'_>> {
    match is_container(json).then(|| level(json)) {
        Some(Ok(Level::Object(members))) => members,
        Some(Ok(Level::Array(elements))) => {
            elements.into_iter().map(|it| ("".into(), it)).collect()
        }
        _ => Vec::new(),
    }
}

/// The rule of a variant that a member brings, if it brings one.
pub fn own_rule((name, value): &Member) -> Option<&'static str> {
    match value.as_bytes() {
        b"[]" | b"{}" => None,
        [b'[' | b'{', ..] | b"true" => variant_rule(name),
        [b'"', ..] if ["variant", "type", "rules"].contains(&&**name) => {
            text(value).split([' ', ',', '_']).find_map(variant_rule)
        }
        _ => None,
    }
}
