//! Finding the last clues that leave a base one solution, without trying most of them.
//!
//! Where a clue leaves two solutions, they agree in most cells. The digits that they share are a
//! *witness*: no puzzle whose clues are all among them is unique. So one search rules out dozens of
//! clues, also for other bases. The witnesses found with one clue removed serve every base that
//! lacks that clue and more.
//!
//! All bases advance together, so that each round of searches is one batch.

use std::array::from_fn;
use std::collections::HashMap;

use super::Base;
use crate::batch::{Clock, Stop, Work};
use crate::engine::{Goal, Outcome};
use crate::generate::Pruner;
use crate::generate::pruner::without;
use crate::puzzle::{
    CELLS, Candidate, Cell, Cells, Digits, Grid, Puzzle, digit_bit, each_digit, size,
};

/// With fewer bases left than this, each tries several cells in a round, to keep the planes busy.
const CELLS_PER_ROUND: usize = 512;

pub struct Neighbour {
    pub origin: usize,
    pub puzzle: Puzzle,
    pub solution: Grid,
}

type Witness = [Digits; CELLS];

/// The bases of one origin that lack the same clues.
type Family = (usize, Cells);

/// The search on one base.
struct BaseSearch<'a> {
    base: &'a Base,
    /// The last clues that have been neither tried nor ruled out.
    undecided: [Digits; CELLS],
    /// The index of its family's witnesses, and how many of them it has seen.
    family: usize,
    witnesses_seen: usize,
    /// Whether the base itself is still to be searched, since no witness has shown it to be ambiguous.
    is_unsearched: bool,
    found: Vec<(Option<Candidate>, Grid)>,
}

impl BaseSearch<'_> {
    fn rule_out_by(&mut self, witnesses: &[Witness]) {
        let Base { puzzle, added, .. } = self.base;
        for witness in witnesses {
            if added.into_iter().all(|it| witness[it.index()] == puzzle.candidates[it.index()]) {
                self.undecided = from_fn(|cell| self.undecided[cell] & !witness[cell]);
                self.is_unsearched = false;
            }
        }
    }

    /// Takes the undecided clues of the cell that has most. They can be tried in one round, since
    /// the witness of one digit in a cell never rules out another digit there.
    fn take_cell(&mut self) -> impl Iterator<Item = Candidate> + use<> {
        let keys = (0..)
            .zip(self.undecided)
            .map(|(cell, digits): (u16, _)| (size(digits) as u16) << 7 | cell);
        let cell = Cell::at(usize::from(keys.fold(0, u16::max) & 127));
        each_digit(std::mem::take(&mut self.undecided[cell.index()]))
            .map(move |digit| Candidate::of(cell, digit))
    }

    /// Ends the search on a base that has at most one solution by itself.
    fn settle(&mut self, solution: Option<Grid>) {
        let undecided = std::mem::replace(&mut self.undecided, [0; CELLS]);
        let Some(solution) = solution else { return };
        if self.base.last_clues.is_none() {
            self.found.push((None, solution));
        }
        let clues = Cell::all().zip(solution.digits());
        let clues = clues.filter(|&(cell, digit)| undecided[cell.index()] & digit_bit(digit) != 0);
        self.found.extend(clues.map(|(cell, digit)| (Some(Candidate::of(cell, digit)), solution)));
    }
}

#[derive(Default)]
struct Witnesses {
    indices: HashMap<Family, usize>,
    lists: Vec<Vec<Witness>>,
}

impl Witnesses {
    /// Starts a search of `base`, applying the witnesses found with each of its removed clues
    /// alone.
    fn search<'a>(&mut self, base: &'a Base) -> BaseSearch<'a> {
        let family = *self.indices.entry((base.origin, base.removed)).or_insert(self.lists.len());
        self.lists.resize_with(self.indices.len(), Vec::new);
        let undecided = base.last_clues.unwrap_or([0; CELLS]);
        let mut search = BaseSearch {
            base,
            undecided,
            family,
            witnesses_seen: 0,
            is_unsearched: true,
            found: Vec::new(),
        };
        let smaller =
            base.removed.into_iter().filter_map(|it| self.indices.get(&(base.origin, it.into())));
        smaller.for_each(|&family| search.rule_out_by(&self.lists[family]));
        search
    }
}

impl Pruner {
    /// The unique neighbours that the `bases` have, in their order and then in that of the last clue.
    /// `originals` are the puzzles that they come from, by their `origin`. The search adds to `work`.
    pub fn neighbours(
        &self,
        originals: &[Puzzle],
        bases: &[Base],
        only_minimal: bool,
        work: &mut Work,
    ) -> Result<Vec<Neighbour>, Stop> {
        let (mut witnesses, single_removals) =
            (Witnesses::default(), single_removals(originals, bases));
        self.decide(&single_removals, &mut witnesses, work)?;
        let mut neighbours = Vec::new();
        for BaseSearch { base, mut found, .. } in self.decide(bases, &mut witnesses, work)? {
            found.sort_unstable_by_key(|&(clue, _)| clue);
            let neighbour = |(clue, solution)| Neighbour {
                origin: base.origin,
                puzzle: with(base.puzzle, clue),
                solution,
            };
            neighbours.extend(found.into_iter().map(neighbour));
        }
        if only_minimal { self.keep_minimal(neighbours) } else { Ok(neighbours) }
    }

    pub fn is_solvable(&self, puzzle: &Puzzle) -> Result<bool, Stop> {
        Ok(self.search(std::slice::from_ref(puzzle), 1, Clock::EachPuzzle(None))?[0].count > 0)
    }

    fn decide<'a>(
        &self,
        bases: &'a [Base],
        witnesses: &mut Witnesses,
        work: &mut Work,
    ) -> Result<Vec<BaseSearch<'a>>, Stop> {
        let mut searches: Vec<_> = bases.iter().map(|base| witnesses.search(base)).collect();
        let (mut busy, mut outcomes): (Vec<_>, _) = ((0..searches.len()).collect(), Vec::new());
        let (mut trials, mut probes) = (Vec::new(), Vec::new());
        while !busy.is_empty() {
            let cells = CELLS_PER_ROUND.div_ceil(busy.len()).min(4);
            trials.clear();
            busy.retain(|&index| {
                let (search, before) = (&mut searches[index], trials.len());
                let known = &witnesses.lists[search.family];
                search.rule_out_by(&known[search.witnesses_seen..]);
                search.witnesses_seen = known.len();
                if !std::mem::take(&mut search.is_unsearched) {
                    (0..cells).for_each(|_| {
                        trials.extend(search.take_cell().map(|it| (index, Some(it))))
                    });
                } else {
                    trials.push((index, None));
                }
                trials.len() > before
            });
            probes.clear();
            probes.extend(trials.iter().map(|&(index, clue)| with(bases[index].puzzle, clue)));
            outcomes.resize_with(outcomes.len().max(probes.len()), Outcome::default);
            self.0.search_by(
                Clock::EachPuzzle(None),
                &probes,
                &mut outcomes[..probes.len()],
                Goal::keeping(2, 2),
            );
            for (&(index, clue), outcome) in trials.iter().zip(&outcomes) {
                let (search, [first, second]) = (&mut searches[index], &outcome.solutions);
                *work += outcome.work;
                match (outcome.stop, outcome.count, clue) {
                    (Some(stop), ..) => return Err(stop),
                    (_, 2.., _) => witnesses.lists[search.family].push(witness(first, second)),
                    (_, count, None) => search.settle((count == 1).then_some(*first)),
                    (_, 1, clue) => search.found.push((clue, *first)),
                    (_, 0, _) => {}
                }
            }
        }
        Ok(searches)
    }

    /// Keeps the minimal neighbours. A round tests one clue of each puzzle, since most fail early.
    fn keep_minimal(&self, neighbours: Vec<Neighbour>) -> Result<Vec<Neighbour>, Stop> {
        let mut left: Vec<_> =
            neighbours.into_iter().map(|it| (it.puzzle.clue_cells(), it)).collect();
        loop {
            let probe = |(untried, it): &(Cells, Neighbour)| {
                Some(without(it.puzzle, untried.first()?.into()))
            };
            let probes: Vec<_> = left.iter().filter_map(probe).collect();
            if probes.is_empty() {
                return Ok(left.into_iter().map(|(_, neighbour)| neighbour).collect());
            }
            let mut outcomes = self.search(&probes, 2, Clock::EachPuzzle(None))?.into_iter();
            left.retain_mut(|(untried, _)| {
                let Some(cell) = untried.first() else { return true };
                *untried = *untried - cell.into();
                outcomes.next().is_some_and(|outcome| outcome.count > 1)
            });
        }
    }
}

/// A base with just one clue removed, for each clue that some of `bases` lack together with
/// another. These are searched only for their witnesses.
fn single_removals(originals: &[Puzzle], bases: &[Base]) -> Vec<Base> {
    let mut single_removals = Vec::new();
    for same_origin in bases.chunk_by(|one, other| one.origin == other.origin) {
        let (origin, removals) =
            (same_origin[0].origin, same_origin.iter().map(|base| base.removed));
        for cell in removals.filter(|removed| removed.has_several()).collect::<Cells>() {
            let puzzle = without(originals[origin], cell.into());
            let single = Base { removed: cell.into(), ..Base::whole(origin, puzzle) };
            single_removals
                .push(Base { last_clues: Some(single.open_digits(&originals[origin])), ..single });
        }
    }
    single_removals
}

fn with(mut puzzle: Puzzle, clue: Option<Candidate>) -> Puzzle {
    clue.inspect(|clue| puzzle.candidates[clue.cell().index()] = digit_bit(clue.digit()));
    puzzle
}

fn witness(one: &Grid, other: &Grid) -> Witness {
    let (one, other) = (one.digits(), other.digits());
    from_fn(|cell| u16::from(one[cell] == other[cell]) << (one[cell] - 1))
}
