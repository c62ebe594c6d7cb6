//! Many puzzles, of which the classic ones lie side by side for the kernels.

use super::{BoardPuzzle, Puzzle, PuzzleView};

/// A list of puzzles on any boards. It keeps its memory when it is cleared.
#[derive(Default)]
pub struct PuzzleList {
    classic: Vec<Puzzle>,
    /// The other puzzles, each with its index in the whole list.
    others: Vec<(usize, BoardPuzzle)>,
}

impl PuzzleList {
    /// The number of puzzles.
    #[inline]
    pub fn len(&self) -> usize {
        self.classic.len() + self.others.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The puzzle at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> PuzzleView<'_> {
        match self.others.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(place) => self.others[place].1.view(),
            Err(others_before) => (&self.classic[index - others_before]).into(),
        }
    }

    /// The puzzles, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = PuzzleView<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The classic puzzles, in order.
    pub fn classic(&self) -> &[Puzzle] {
        &self.classic
    }

    /// The puzzles that are not classic, each with its index.
    pub fn others(&self) -> &[(usize, BoardPuzzle)] {
        &self.others
    }

    /// Adds `puzzle` at the end.
    #[inline]
    pub fn push(&mut self, puzzle: PuzzleView) {
        match puzzle.classic() {
            Some(classic) => self.classic.push(classic),
            None => self.others.push((self.len(), puzzle.into())),
        }
    }

    /// The same without a copy.
    pub fn push_owned(&mut self, puzzle: BoardPuzzle) {
        match puzzle.view().classic() {
            Some(classic) => self.classic.push(classic),
            None => self.others.push((self.len(), puzzle)),
        }
    }

    /// Adds a classic puzzle that `read` fills in where it is to lie, unless `read` returns false.
    #[inline(always)]
    pub fn push_in_place(&mut self, read: impl FnOnce(&mut Puzzle) -> bool) -> bool {
        let index = self.classic.len();
        self.classic.push(Puzzle::EMPTY);
        let is_read = read(&mut self.classic[index]);
        self.classic.truncate(index + usize::from(is_read));
        is_read
    }

    /// Keeps just the first puzzles.
    pub fn truncate(&mut self, length: usize) {
        self.others.truncate(self.others.partition_point(|&(index, _)| index < length));
        self.classic.truncate(length - self.others.len());
    }
}

impl<'a, P: Into<PuzzleView<'a>>> FromIterator<P> for PuzzleList {
    fn from_iter<I: IntoIterator<Item = P>>(puzzles: I) -> Self {
        let mut list = Self::default();
        puzzles.into_iter().for_each(|puzzle| list.push(puzzle.into()));
        list
    }
}
