//! What Algorithm X needs of a matrix.

use fearless_simd::Simd;

/// An uncovered item, with the number of ways to go on from it.
pub trait Scarcest: Copy {
    /// Stands for an item that is still to be looked for. It has several ways.
    const UNKNOWN: Self;

    /// 0 at a dead end. Several if no item is left.
    fn ways(self) -> usize;

    /// Whether no item is left, for one that was looked for.
    fn is_solved(self) -> bool;
}

/// A matrix in memory, which changes as options are taken.
///
/// The search keeps its open choices on a stack, and names each by its `level` there.
pub trait Layout {
    type Key: Scarcest;
    /// One way to go on from an item: as a rule, one of its options.
    type Branch: Copy;

    /// An item with the fewest ways.
    fn scarcest<S: Simd>(&mut self, simd: S) -> Self::Key;

    /// The only branch of an item with one way.
    fn only(&self, key: Self::Key) -> Self::Branch;

    /// Chooses an item to branch on, which need not be `scarcest`, and does what all its branches
    /// have in common. Returns the first of them, and how many there are.
    fn open<S: Simd>(&mut self, simd: S, scarcest: Self::Key) -> (Self::Branch, usize);

    /// The next branch of an item that is open. There is one.
    fn after(&self, branch: Self::Branch) -> Self::Branch;

    /// Takes a branch, which came from [`only`](Self::only) if it is `ALONE`. Returns a hint: an
    /// item that now has no way or one, if it came across any.
    fn take<const ALONE: bool>(&mut self, branch: Self::Branch) -> Self::Key;

    /// Remembers the present state as that of `level`.
    fn mark(&mut self, level: usize);

    /// Returns to the state of `level`.
    fn rewind(&mut self, level: usize);

    /// Rules out the branches before `branch`, right after a rewind to its `level`.
    #[inline(always)]
    fn pass_to(&mut self, _level: usize, _branch: Self::Branch) {}

    /// For an open item that may be covered several times: how many options it needs, and how many it
    /// may have.
    fn quota(&self, _branch: Self::Branch) -> Option<(usize, usize)> {
        None
    }

    /// Learns from an item that has run out of ways after `last` was taken.
    #[inline(always)]
    fn blame(&mut self, _emptied: Self::Key, _last: Self::Branch) {}

    /// Forgets what it has learnt.
    #[inline(always)]
    fn forget(&mut self) {}

    /// The number of the branch's option, unless it is that of taking none.
    fn option(&self, branch: Self::Branch) -> Option<usize>;
}
