//! A puzzle and what stands right below it: rules in ISS text, or a map of regions.

use super::setters::{is_region_map, with_givens};
use super::{Cause, Notation, Spelled};
use crate::puzzle::BoardPuzzle;

impl Spelled {
    /// The region of each cell, if this is no puzzle but a map of regions.
    pub fn as_map(&self) -> Option<Vec<u32>> {
        let grid = self.puzzle.as_ref().ok()?.view();
        let is_map =
            |cells: &Vec<u32>| grid.further.is_none() && is_region_map(grid.board(), cells);
        // In a map the first cell repeats a neighbour, which spares most grids a closer look.
        let repeats =
            [1, grid.board().size()].iter().any(|&it| grid.candidates(it) == grid.candidates(0));
        repeats.then(|| grid.cells().collect()).filter(is_map)
    }
}

impl Notation {
    /// The one puzzle that `above` and `below` make, if they do. `gap` stands between them.
    pub fn joined(
        &self,
        above: &Spelled,
        gap: &[u8],
        below: &Spelled,
    ) -> Option<Result<BoardPuzzle, Cause>> {
        let is_plain = above.puzzle.as_ref().map_or(true, |it| it.view().further.is_none());
        if below.is_run_of_rules && (is_plain && gap.is_empty() || self.is_one_puzzle()) {
            return Some(
                above.puzzle.clone().and_then(|it| with_givens(&below.puzzle.clone()?, &it)),
            );
        }
        let open = above.puzzle.as_ref().ok().filter(|it| !it.view().is_full())?;
        Some(self.with_regions(open, &below.as_map()?))
    }
}
