//! What the members of an object are to one another: a record, or a wrapper around records.

use super::level::{Member, entries};
use crate::notation::{Cause, Notation};
use crate::read::roles::{Content, FrameField, Interpreter, Topic, choose_puzzle};

/// How an object is read.
pub enum ObjectRole {
    /// It is one record, with its puzzle in the member at this index.
    Record(Result<usize, Cause>),
    /// Its `loose` members are puzzles, labelled by their names, and its `nested` ones hold records.
    Wrapper { loose: Vec<usize>, nested: Vec<usize> },
}

impl Interpreter<'_> {
    /// An object is one record if a usual key holds a puzzle. Otherwise its puzzles are *loose* under other
    /// keys, or *nested* in its values. `notation` is that of the size that it states.
    pub(super) fn role_of(
        &self,
        members: &[Member],
        fields: &[FrameField],
        notation: &Notation,
    ) -> ObjectRole {
        let columns: Vec<_> =
            fields.iter().map(|it| (it.meaning, it.value.content(notation))).collect();
        let (all, is_puzzle) =
            (0..fields.len(), |index: usize| columns[index].1 >= Content::Damaged);
        let ranked = all.clone().filter_map(|index| Some((columns[index].0.puzzle?, index)));
        let record = || {
            ObjectRole::Record(choose_puzzle(&columns).map_err(|rivals| {
                match (rivals, &self.options.column) {
                    (Some(_), _) => Cause::TwoPuzzles,
                    (None, Some(key)) => Cause::NoPuzzleUnder(key.clone()),
                    (None, None) => Cause::NoPuzzle,
                }
            }))
        };
        if ranked.clone().any(|(_, index)| is_puzzle(index)) {
            return record();
        }

        let named = ranked.min().map(|(_, index)| index);
        // Where a key is named, only what lies under it counts. Solutions are not puzzles.
        let asked = named.filter(|_| self.options.column.is_some());
        let candidates = all.filter(|&index| {
            let name = columns[index].0;
            let is_claim =
                name.is_solution() || self.options.reads_predictions && name.prediction.is_some();
            asked.is_none_or(|it| it == index)
                && !is_claim
                && !matches!(name.topic, Some(Topic::Ignored | Topic::Rule))
        });
        let loose: Vec<_> = candidates
            .clone()
            .filter(|&it| self.options.column.is_none() && is_puzzle(it))
            .collect();
        let open = loose.iter().filter(|&&index| columns[index].1 != Content::Full).count();
        let inner = self.within(members, notation);
        let nested: Vec<_> =
            candidates.filter(|&it| inner.interpreter().contains_puzzles(members[it].1)).collect();
        // `{"1": "53..7…", "2": "…"}` is two puzzles, labelled 1 and 2. So is an object with little else.
        let is_numbered =
            |&index: &usize| members[index].0.contains(|it: char| it.is_ascii_digit());
        let is_all = loose.len() == members.len();
        let is_map = open > 1 && is_all
            || named.is_none()
                && match loose.len() {
                    0 => false,
                    1 => is_all,
                    count => loose.iter().all(is_numbered) || open != 1 && (is_all || count > 2),
                };
        if is_map
            || !nested.is_empty()
            || loose.is_empty() && named.is_some_and(|it| members[it].1 == "[]")
        {
            ObjectRole::Wrapper { loose, nested }
        } else if self.options.column.is_some() && named.is_none() {
            ObjectRole::Record(Err(Cause::NoPuzzleUnder(
                self.options.column.clone().unwrap_or_default(),
            )))
        } else {
            record()
        }
    }

    /// Takes out of `nested` the lists of full grids that go with a list of puzzles.
    pub(super) fn drop_lists_of_solutions(&self, members: &[Member], nested: &mut Vec<usize>) {
        let lists: Vec<_> =
            nested.iter().map(|&index| (index, entries(members[index].1))).collect();
        let is_full = |list: &[Member]| list.first().is_some_and(|it| self.is_full_grid(it.1));
        let lengths: Vec<_> =
            lists.iter().filter(|it| !is_full(&it.1)).map(|it| it.1.len()).collect();
        let holds_solutions = |(index, list): &(usize, Vec<Member>)| {
            let name = self.meaning(&members[*index].0);
            !lengths.is_empty()
                && name.puzzle != Some(0)
                && is_full(list)
                && (name.solution.is_some() || lengths.contains(&list.len()))
        };
        *nested = lists.iter().filter(|it| !holds_solutions(it)).map(|it| it.0).collect();
    }
}
