//! Whisper lines, on which neighbours are far apart.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Whisper {
    pub line: Vec<usize>,
    /// The least difference.
    pub gap: i32,
}

impl RuleMeaning for Whisper {
    fn name(&self) -> &'static str {
        "whisper line"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        grid.along(&self.line).windows(2).all(|pair| (pair[0] - pair[1]).abs() >= self.gap)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        constraints.steps(&self.line, |one, next| one + self.gap <= next || next + self.gap <= one);
    }
}
