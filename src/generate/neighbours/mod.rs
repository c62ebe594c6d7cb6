//! The puzzles that lie a few clues from a given one.
//!
//! Removing a clue and putting it back changes nothing. So the neighbourhood that removes A clues
//! and adds B is listed as the changes that remove A - k and add B - k different ones, for each k.
//! That way no puzzle comes twice.

mod search;

use std::ops::ControlFlow;

pub use search::Neighbour;

use crate::puzzle::{ALL_DIGITS, CELLS, Cells, Digits, Puzzle, bits};

#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood {
    pub remove: usize,
    pub add: usize,
    pub only_minimal: bool,
}

/// A neighbour with all its changes made, except that the last new clue is still to be added.
#[derive(Clone, Copy)]
pub struct Base {
    /// The index of the puzzle that it comes from.
    pub origin: usize,
    puzzle: Puzzle,
    removed: Cells,
    added: Cells,
    /// For each cell, the digits that may be the last clue. `None` if no clue is to be added.
    last_clues: Option<[Digits; CELLS]>,
}

/// Receives the bases of a neighbourhood. Either call may break off the listing.
pub trait BaseVisitor {
    fn visit(&mut self, base: Base) -> ControlFlow<()>;

    /// Whether a `puzzle` that is to get several more clues has a solution.
    fn is_solvable(&mut self, origin: usize, puzzle: &Puzzle) -> ControlFlow<(), bool>;
}

impl Neighbourhood {
    /// Visits the bases of `puzzle`, those of the smallest changes first.
    pub fn for_each_base(
        self,
        origin: usize,
        puzzle: &Puzzle,
        visitor: &mut dyn BaseVisitor,
    ) -> ControlFlow<()> {
        let (clues, start) = (puzzle.clue_cells(), Base::whole(origin, *puzzle));
        if self.remove > clues.len() || self.add > CELLS - clues.len() + self.remove {
            return ControlFlow::Continue(());
        }
        let changes =
            (0..=self.remove.min(self.add)).rev().map(|k| (self.remove - k, self.add - k));
        changes.filter(|&change| change != (0, 0)).try_for_each(|(remove, add)| {
            start.remove(clues, remove, &mut |base| match add {
                0 => visitor.visit(base),
                _ => base.add(base.open_digits(puzzle), add, visitor),
            })
        })
    }
}

impl Base {
    fn whole(origin: usize, puzzle: Puzzle) -> Self {
        Self { origin, puzzle, removed: Cells::NONE, added: Cells::NONE, last_clues: None }
    }

    /// Visits each way to remove `count` of the `clues`.
    fn remove(
        &self,
        mut clues: Cells,
        count: usize,
        visit: &mut dyn FnMut(Base) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if count == 0 {
            return visit(*self);
        }
        clues.into_iter().take((clues.len() + 1).saturating_sub(count)).try_for_each(|cell| {
            clues = clues - cell.into();
            let mut fewer = Self { removed: self.removed | cell.into(), ..*self };
            fewer.puzzle.candidates[cell.index()] = ALL_DIGITS;
            fewer.remove(clues, count - 1, visit)
        })
    }

    /// The digits that could be new clues beside those of `original`.
    fn open_digits(&self, original: &Puzzle) -> [Digits; CELLS] {
        let (mut placed, clues) = ([0; 27], self.puzzle.clue_cells());
        for cell in clues {
            cell.houses()
                .into_iter()
                .for_each(|house| placed[house] |= self.puzzle.candidates[cell.index()]);
        }
        let mut digits = [0; CELLS];
        for cell in Cells::ALL - clues {
            let own = original.candidates[cell.index()];
            let allowed = if self.removed.contains(cell) { ALL_DIGITS & !own } else { own };
            digits[cell.index()] =
                cell.houses().iter().fold(allowed, |left, &it| left & !placed[it]);
        }
        digits
    }

    /// Visits each way to add all but the last of `count` clues from `digits`, in reading order.
    fn add(
        self,
        mut digits: [Digits; CELLS],
        count: usize,
        visitor: &mut dyn BaseVisitor,
    ) -> ControlFlow<()> {
        if count == 1 {
            return visitor.visit(Self { last_clues: Some(digits), ..self });
        } else if !visitor.is_solvable(self.origin, &self.puzzle)? {
            return ControlFlow::Continue(());
        }
        let open = Cells::ALL.filter(|cell| digits[cell.index()] != 0);
        for cell in open.into_iter().take((open.len() + 1).saturating_sub(count)) {
            for bit in bits(std::mem::take(&mut digits[cell.index()])) {
                let (mut more, mut later) = (self, digits);
                (more.added, more.puzzle.candidates[cell.index()]) =
                    (self.added | cell.into(), 1 << bit);
                Cells::peers(cell).into_iter().for_each(|peer| later[peer.index()] &= !(1 << bit));
                more.add(later, count - 1, visitor)?;
            }
        }
        ControlFlow::Continue(())
    }
}
