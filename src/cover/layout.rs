//! What Algorithm X needs of a matrix.

use fearless_simd::Simd;

/// An uncovered item with its branch count: the number of ways in which a search can go on from it.
pub trait ItemKey: Copy {
    /// The key that means "scan for the scarcest item". Its branch count is above 1.
    const UNKNOWN: Self;

    /// The branch count. It is 0 at a dead end, and above 1 if no item is left.
    fn branch_count(self) -> usize;

    /// Whether no item is left. Meaningful only for a key from [`Layout::scarcest`].
    fn is_solved(self) -> bool;
}

/// A matrix in memory, which changes as options are taken.
///
/// The search keeps its open choices on a stack. A `level` is a position on that stack.
pub trait Layout {
    type Key: ItemKey;
    /// One way to go on from an item: one of its options or, for a bounded item, taking no more.
    type Branch: Copy;
    /// Whether an item can be left with one branch. If not, the search is compiled without the code
    /// that takes forced branches.
    const HAS_FORCED_BRANCHES: bool = true;

    /// An item with the fewest branches.
    fn scarcest<S: Simd>(&mut self, simd: S) -> Self::Key;

    /// The branch of an item that has exactly one.
    fn only_branch(&self, key: Self::Key) -> Self::Branch;

    /// Chooses an item to branch on, which need not be `scarcest`, and does the work that all its
    /// branches share. Returns the first branch and the number of branches.
    fn open_choice<S: Simd>(&mut self, simd: S, scarcest: Self::Key) -> (Self::Branch, usize);

    /// The branch that follows `branch` in its choice. The caller knows that there is one.
    fn next_branch(&self, branch: Self::Branch) -> Self::Branch;

    /// Takes a branch, which is `FORCED` if it is its item's only one. Returns a hint: an item that
    /// now has at most one branch if it came across any, or else a key with a higher count.
    fn take<const FORCED: bool>(&mut self, branch: Self::Branch) -> Self::Key;

    /// Saves the current state for `level`.
    fn save(&mut self, level: usize);

    /// Restores the state that was saved for `level`.
    fn rewind(&mut self, level: usize);

    /// Rules out the branches before `branch`, right after a rewind to its `level`.
    #[inline(always)]
    fn skip_to(&mut self, _level: usize, _branch: Self::Branch) {}

    /// If the item of `branch` is bounded: how many more options it needs, and how many more it may
    /// have.
    fn remaining_bounds(&self, _branch: Self::Branch) -> Option<(usize, usize)> {
        None
    }

    /// Adds weight to the items behind a dead end: `emptied` lost its last branch to `last`.
    #[inline(always)]
    fn note_dead_end(&mut self, _emptied: Self::Key, _last: Self::Branch) {}

    /// Resets the weights that dead ends have added.
    #[inline(always)]
    fn reset_weights(&mut self) {}

    /// The number of the branch's option. `None` for the branch that takes no option.
    fn option(&self, branch: Self::Branch) -> Option<usize>;
}
