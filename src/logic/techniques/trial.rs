//! Trials: suppose a digit, show where it breaks, and take it back.
//!
//! Singles are followed from the supposed digit. Where they stall, the trial splits into cases, each
//! of which breaks. Only the singles that a break rests on are kept.

use crate::batch::{Allowance, Stop};
use crate::logic::{Constraint, Deduction, Pattern, Position, Technique};
use crate::sudoku::{Candidate, Cell, Cells, Grid, is_single, size};

/// A supposed digit, and how it breaks.
#[derive(Clone, Debug)]
pub struct Case {
    pub supposed: Candidate,
    /// The singles that follow, in order.
    pub forced: Vec<Candidate>,
    /// The constraint that cannot be met then.
    pub broken: Constraint,
    /// One for each option that the constraint has left, if it has any.
    pub cases: Vec<Case>,
}

impl Case {
    /// The digits that a reader has to follow.
    fn length(&self) -> usize {
        1 + self.forced.len() + self.cases.iter().map(Self::length).sum::<usize>()
    }
}

/// The shortest trial in the cells with the fewest candidates. `solution` tells which digits will
/// break, but has no part in showing it.
pub fn find(
    position: &Position,
    solution: &Grid,
    allowance: Allowance,
) -> Result<Option<Deduction>, Stop> {
    let cells = (1..=9).map(|count| position.cells_of_size(count)).find(|cells| !cells.is_empty());
    let candidates =
        cells.into_iter().flatten().flat_map(|cell| position.members(Constraint::cell(cell)));
    let digits = solution.digits();
    let (right, wrong): (Vec<_>, Vec<_>) =
        candidates.partition(|c| digits[c.cell().index()] == c.digit());
    if wrong.is_empty() {
        return Ok(right
            .first()
            .map(|&only| Deduction::placing(Technique::Trial, only, Pattern::Trial(None))));
    }

    let breaks_at_once = |&candidate: &Candidate| progress(position, candidate).is_none();
    let quick: Vec<_> = wrong.iter().copied().filter(breaks_at_once).collect();
    let mut refuter =
        Refuter { start: position, allowance, removed_by: [Cell::at(0); Candidate::COUNT] };
    let mut cases = Vec::new();
    for supposed in if quick.is_empty() { wrong } else { quick } {
        cases.push(refuter.refute(position.clone(), supposed)?.0);
    }
    Ok(cases.into_iter().min_by_key(Case::length).and_then(|case| {
        Deduction::removing(Technique::Trial, vec![case.supposed], Pattern::Trial(Some(case)))
    }))
}

/// Places `supposed` and the singles that follow, telling `place` to do each with the constraint that
/// forces it. Returns the first constraint that runs out of options.
fn follow(
    position: &mut Position,
    supposed: Candidate,
    mut place: impl FnMut(&mut Position, Candidate, Option<Constraint>, &mut Vec<Constraint>),
) -> Option<Constraint> {
    let is_tight = |position: &Position, c| size(position.options(c)) < 2 && !position.is_met(c);
    let mut touched: Vec<_> = Constraint::all().filter(|&c| is_tight(position, c)).collect();
    place(position, supposed, None, &mut touched);
    let (mut checked, mut next) = (0, 0);
    loop {
        let is_broken = |&&c: &&Constraint| position.options(c) == 0 && !position.is_met(c);
        if let Some(&broken) = touched[checked..].iter().find(is_broken) {
            return Some(broken);
        }
        checked = touched.len();
        next += touched[next..].iter().position(|&c| is_single(position.options(c)))?;
        let constraint = touched[next];
        place(
            position,
            constraint.first(position.options(constraint)),
            Some(constraint),
            &mut touched,
        );
    }
}

fn touch(touched: &mut Vec<Constraint>, removed: Candidate) {
    touched.extend(Constraint::around(removed).map(|member| member.constraint));
}

/// How many candidates go with `supposed` and its singles, unless they break.
fn progress(position: &Position, supposed: Candidate) -> Option<usize> {
    let mut removed = 0;
    let broken = follow(&mut position.clone(), supposed, |position, candidate, _, touched| {
        position.place_and_tell(candidate, |rival| {
            removed += 1;
            touch(touched, rival);
        });
    });
    broken.is_none().then_some(removed)
}

struct Refuter<'a> {
    start: &'a Position,
    allowance: Allowance<'a>,
    /// For each candidate that has gone since the start, the cell whose digit removed it.
    removed_by: [Cell; Candidate::COUNT],
}

impl Refuter<'_> {
    /// The case of a wrong digit, and the cells filled during the trial that it rests on.
    fn refute(
        &mut self,
        mut position: Position,
        supposed: Candidate,
    ) -> Result<(Case, Cells), Stop> {
        self.allowance.check()?;
        let mut singles = Vec::new();
        let broken = follow(&mut position, supposed, |position, candidate, cause, touched| {
            singles.extend(cause.map(|cause| (candidate, cause)));
            position.place_and_tell(candidate, |rival| {
                self.removed_by[rival.index()] = candidate.cell();
                touch(touched, rival);
            });
        });
        let broken = broken.unwrap_or_else(|| best_split(&position));
        let mut needed = self.removers(broken, position.options(broken));
        let mut cases = Vec::new();
        for option in position.members(broken) {
            let (case, rests_on) = self.refute(position.clone(), option)?;
            cases.push(case);
            needed |= rests_on - position.open();
        }
        let mut forced = Vec::new();
        for &(single, cause) in singles.iter().rev() {
            if needed.contains(single.cell()) {
                needed |= self.removers(cause, 0);
                forced.push(single);
            }
        }
        forced.reverse();
        Ok((Case { supposed, forced, broken, cases }, needed))
    }

    /// The cells that removed the options of `constraint`, but for those `left`.
    fn removers(&self, constraint: Constraint, left: u16) -> Cells {
        let gone = constraint.members(self.start.options(constraint) & !left);
        gone.map(|candidate| self.removed_by[candidate.index()]).collect()
    }
}

/// Among the constraints with the fewest options, the one whose cases get furthest.
fn best_split(position: &Position) -> Constraint {
    let open = || Constraint::all().filter(|&c| position.options(c) != 0);
    let fewest = open().map(|c| size(position.options(c))).min();
    let promise = |&c: &Constraint| -> u128 {
        let progress = |option| progress(position, option).unwrap_or(Candidate::COUNT) as u128;
        position.members(c).map(progress).product()
    };
    let splits = open().filter(|&c| Some(size(position.options(c))) == fewest);
    splits.max_by_key(promise).expect("a wrong digit never fills the grid of a unique puzzle")
}
