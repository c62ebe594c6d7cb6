//! Lines whose inner cells are inside, or outside, the range of their two ends.

use std::ops::RangeInclusive;

use super::{Constraints, FullGrid, RuleMeaning};

/// A line of two cells or more, whose inner cells are strictly between its ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BetweenLine {
    pub line: Vec<usize>,
}

impl RuleMeaning for BetweenLine {
    fn name(&self) -> &'static str {
        "between line"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let (low, high, inner) = ends_and_inner(grid, &self.line);
        inner.iter().all(|&digit| low < digit && digit < high)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constrain_by_ends(constraints, &self.line, 0, |range, digit| {
            digit > *range.start() && digit < *range.end()
        });
    }
}

/// A line of two cells or more, whose inner cells are outside the range of its ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LockoutLine {
    pub line: Vec<usize>,
    /// The least difference of the ends.
    pub gap: i32,
}

impl RuleMeaning for LockoutLine {
    fn name(&self) -> &'static str {
        "lockout line"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let (low, high, inner) = ends_and_inner(grid, &self.line);
        high - low >= self.gap && inner.iter().all(|&digit| digit < low || high < digit)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constrain_by_ends(constraints, &self.line, self.gap, |range, digit| {
            !range.contains(&digit)
        });
    }
}

fn ends_and_inner(grid: &FullGrid, line: &[usize]) -> (i32, i32, Vec<i32>) {
    let (first, last) = (grid.at(line[0]), grid.at(line[line.len() - 1]));
    (first.min(last), first.max(last), grid.along(&line[1..line.len() - 1]))
}

/// The automaton reads both ends first, and its state is their range.
fn constrain_by_ends(
    constraints: &mut Constraints,
    line: &[usize],
    gap: i32,
    fits: fn(RangeInclusive<i32>, i32) -> bool,
) {
    let mut cells = line.to_vec();
    cells.rotate_right(1);
    for &inner in &cells[2..] {
        cells[..2]
            .iter()
            .for_each(|&end| constraints.pair([inner, end], |one, other| one != other));
    }
    let step = |(low, high): (i32, i32), place, digit: i32| match place {
        0 => Some((digit, digit)),
        1 => ((digit - low).abs() >= gap).then_some((low.min(digit), high.max(digit))),
        _ => fits(low..=high, digit).then_some((low, high)),
    };
    constraints.line(&cells, (0, 0), step, |_| true);
}
