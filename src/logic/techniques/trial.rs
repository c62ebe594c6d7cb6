//! Trials: suppose a digit, show that it leads to a contradiction, and remove it.
//!
//! Singles are followed from the supposed digit. Where they stall, the trial splits into cases,
//! each of which ends in a contradiction. Only the singles that a contradiction rests on are kept.

use crate::batch::{Allowance, Stop};
use crate::logic::{Constraint, Deduction, Pattern, Position, Technique};
use crate::puzzle::{Candidate, Cell, Cells, Grid, is_single, size};

/// A supposed digit, and the proof that it leads to a contradiction.
#[derive(Clone, Debug)]
pub struct TrialCase {
    pub supposed: Candidate,
    /// The singles that follow, in order, each with the constraint that forces it.
    pub forced: Vec<(Candidate, Constraint)>,
    /// The constraint that cannot be met after those singles.
    pub broken: Constraint,
    /// A refutation of each option that `broken` has left, if it has any.
    pub cases: Vec<TrialCase>,
}

impl TrialCase {
    /// The number of placements that a reader has to follow.
    fn length(&self) -> usize {
        1 + self.forced.len() + self.cases.iter().map(Self::length).sum::<usize>()
    }
}

/// The shortest trial in the cells with the fewest candidates. `solution` only selects the wrong
/// digits; the proofs do not use it.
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
        let place = |&only| Deduction::placing(Technique::Trial, only, Pattern::Trial(None));
        return Ok(right.first().map(place));
    }

    let singles = forced_or_empty(position);
    let breaks_at_once =
        |&candidate: &Candidate| removal_count(position, candidate, &singles).is_none();
    let quick: Vec<_> = wrong.iter().copied().filter(breaks_at_once).collect();
    let mut refuter =
        Refuter { start: position, allowance, removed_by: [Cell::at(0); Candidate::COUNT] };
    let mut shortest: Option<TrialCase> = None;
    for supposed in if quick.is_empty() { wrong } else { quick } {
        let most = shortest.as_ref().map_or(usize::MAX, |case| case.length() - 1);
        shortest =
            refuter.refute(position.clone(), supposed, most)?.map(|(case, _)| case).or(shortest);
    }
    Ok(shortest.and_then(|case| {
        Deduction::removing(Technique::Trial, vec![case.supposed], Pattern::Trial(Some(case)))
    }))
}

/// Calls `place` for `supposed` and for each single that follows, with the constraint that forces
/// it. Returns the first constraint that runs out of options, or `None` if the singles stall.
fn follow(
    position: &mut Position,
    supposed: Candidate,
    mut place: impl FnMut(&mut Position, Candidate, Option<Constraint>, &mut Vec<Constraint>),
) -> Option<Constraint> {
    let mut touched = forced_or_empty(position);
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
        let single = constraint.first(position.options(constraint));
        place(position, single, Some(constraint), &mut touched);
    }
}

fn touch(touched: &mut Vec<Constraint>, removed: Candidate) {
    touched.extend(Constraint::around(removed).map(|member| member.constraint));
}

/// The unmet constraints that have one option left, or none.
fn forced_or_empty(position: &Position) -> Vec<Constraint> {
    Constraint::all().filter(|&c| size(position.options(c)) < 2 && !position.is_met(c)).collect()
}

/// The number of candidates that `supposed` and its singles remove. `None` at a contradiction.
///
/// The result does not depend on the order of the singles, so unlike [`follow`] this looks at a
/// constraint only when it is down to one option. `forced` must list those that already are.
fn removal_count(position: &Position, supposed: Candidate, forced: &[Constraint]) -> Option<usize> {
    let mut options: [u16; Constraint::COUNT] =
        std::array::from_fn(|it| position.options(Constraint::at(it)));
    let (mut is_met, mut removed) = ([false; Constraint::COUNT], 0);
    let mut singles = Vec::with_capacity(Constraint::COUNT);
    singles.extend_from_slice(forced);
    let mut placed = supposed;
    loop {
        Constraint::around(placed).iter().for_each(|it| is_met[it.constraint.index()] = true);
        for own in Constraint::around(placed) {
            for rival in own.constraint.members(options[own.constraint.index()]) {
                removed += 1;
                for member in Constraint::around(rival) {
                    let left = &mut options[member.constraint.index()];
                    *left &= !member.bit;
                    if is_single(*left) {
                        singles.push(member.constraint);
                    }
                }
            }
        }
        let Some(next) = std::iter::from_fn(|| singles.pop()).find(|it| !is_met[it.index()]) else {
            return Some(removed);
        };
        placed = next.members(options[next.index()]).next()?;
    }
}

struct Refuter<'a> {
    start: &'a Position,
    allowance: Allowance<'a>,
    /// For each candidate removed since the start, the cell whose digit removed it.
    removed_by: [Cell; Candidate::COUNT],
}

impl Refuter<'_> {
    /// Refutes a wrong digit, unless that takes more than `most` placements. Also returns the cells
    /// filled in the trial that the proof rests on.
    fn refute(
        &mut self,
        mut position: Position,
        supposed: Candidate,
        most: usize,
    ) -> Result<Option<(TrialCase, Cells)>, Stop> {
        self.allowance.check()?;
        let mut singles = Vec::new();
        let broken = follow(&mut position, supposed, |position, candidate, cause, touched| {
            singles.extend(cause.map(|cause| (candidate, cause)));
            position.place_reporting(candidate, |rival| {
                self.removed_by[rival.index()] = candidate.cell();
                touch(touched, rival);
            });
        });
        let broken = broken.unwrap_or_else(|| best_split(&position));
        let mut needed = self.removers(broken, position.options(broken));
        // Each case that is still to come takes at least its supposed digit.
        let (mut cases, mut least) = (Vec::new(), 1 + size(position.options(broken)));
        for option in position.members(broken) {
            let Some(spare) = most.checked_sub(least) else { return Ok(None) };
            let Some((case, rests_on)) = self.refute(position.clone(), option, spare + 1)? else {
                return Ok(None);
            };
            least += case.length() - 1;
            cases.push(case);
            needed |= rests_on - position.open();
        }
        let mut forced = Vec::new();
        for &(single, cause) in singles.iter().rev() {
            if needed.contains(single.cell()) {
                needed |= self.removers(cause, 0);
                forced.push((single, cause));
            }
        }
        forced.reverse();
        Ok((least + forced.len() <= most)
            .then_some((TrialCase { supposed, forced, broken, cases }, needed)))
    }

    /// The cells whose digits removed the options of `constraint`, other than the options `left`.
    fn removers(&self, constraint: Constraint, left: u16) -> Cells {
        let gone = constraint.members(self.start.options(constraint) & !left);
        gone.map(|candidate| self.removed_by[candidate.index()]).collect()
    }
}

/// The constraint to split on when no single is left: of those with the fewest options, the one
/// whose cases remove the most candidates.
fn best_split(position: &Position) -> Constraint {
    let open = || Constraint::all().filter(|&c| position.options(c) != 0);
    let fewest = open().map(|c| size(position.options(c))).min();
    // A candidate is in up to four of those constraints, so its count is cached.
    let mut known = [None; Candidate::COUNT];
    let score = |&c: &Constraint| -> u128 {
        let removed = |option: Candidate| {
            let count = || removal_count(position, option, &[]).unwrap_or(Candidate::COUNT) as u16;
            u128::from(*known[option.index()].get_or_insert_with(count))
        };
        position.members(c).map(removed).product()
    };
    let splits = open().filter(|&c| Some(size(position.options(c))) == fewest);
    splits.max_by_key(score).expect("a wrong digit never fills the grid of a unique puzzle")
}
