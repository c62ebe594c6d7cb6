//! Filling a set of classes on all threads.

use super::{CHUNK, Solver};
use crate::batch::{Stop, map_in_parallel};
use crate::engine::IfUnique;
use crate::puzzle::{Class, Classes, PuzzleList, PuzzleView};

impl Solver {
    /// [`Classes::insert`] for each puzzle, in order. One that is not classic is in a class with just its equals.
    pub fn insert_batch<P: Sync>(&self, classes: &mut Classes, puzzles: &[P]) -> Vec<bool>
    where
        for<'a> &'a P: Into<PuzzleView<'a>>,
    {
        let found = self.in_pool(|| {
            map_in_parallel(puzzles.len(), &|index| Class::of_any((&puzzles[index]).into()))
        });
        found.into_iter().map(|class| classes.insert_class(class)).collect()
    }

    /// The same for the solution of each unique puzzle, and for each other puzzle itself.
    ///
    /// # Errors
    ///
    /// If a search is stopped.
    pub fn insert_solutions<P: Sync>(
        &self,
        classes: &mut Classes,
        puzzles: &[P],
    ) -> Result<Vec<bool>, Stop>
    where
        for<'a> &'a P: Into<PuzzleView<'a>>,
    {
        let chunks: Vec<_> = puzzles.chunks(CHUNK / 8).collect();
        let of_chunk = |index: usize| self.classes_of_solutions(&chunks[index].iter().collect());
        let found = self.in_pool(|| map_in_parallel(chunks.len(), &of_chunk));
        found.into_iter().flatten().map(|class| Ok(classes.insert_class(class?))).collect()
    }

    /// The class of the solution of each puzzle, or without just one solution that of the puzzle.
    pub(crate) fn classes_of_solutions(&self, puzzles: &PuzzleList) -> Vec<Result<Class, Stop>> {
        let found =
            self.if_unique_each(puzzles, &|_, proof, _| Ok(Class::of_any(proof.solution(0))));
        let class = |((found, _), puzzle)| match found {
            IfUnique::Unique(class) => Ok(class),
            IfUnique::Stopped(stop) => Err(stop),
            _ => Ok(Class::of_any(puzzle)),
        };
        found.into_iter().zip(puzzles.iter()).map(class).collect()
    }
}
