//! Rules that are no houses.

use super::PuzzleView;

/// A rule that a solution must keep, beside the houses of its board. There is no such rule yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FurtherRule {}

impl FurtherRule {
    /// How the full `grid` breaks the rule, if it does.
    pub fn fault(&self, _grid: PuzzleView) -> Option<String> {
        match *self {}
    }
}
