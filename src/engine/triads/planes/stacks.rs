//! A depth-first search in every lane. A *fork* is the second branch of a split, kept for later.

use fearless_simd::Simd;

use super::{LaneRow, LaneSet, MOST_LANES, Planes, RoundStatus, lanes};
use crate::engine::triads::boxes::{BoxCells, Triads};
use crate::puzzle::Puzzle;

/// One lane's forks lie at the depths `oldest..end`. Other lanes took the forks below `oldest`.
#[derive(Clone, Copy, Default)]
struct LaneStack {
    oldest: u8,
    /// A path splits each digit of each chute at most twice, so this stays below 109.
    end: u8,
    guesses: u16,
}

/// The planes, with a stack of forks for each lane.
pub struct ForkStacks<S: Simd> {
    pub planes: Planes<S>,
    pub busy: LaneSet<S>,
    /// The busy lanes that have forks.
    pub forked: LaneSet<S>,
    /// The lanes that take the first branch of their split in the next round, and the second.
    branches: [LaneSet<S>; 2],
    /// The forks, as rows with their split, at `depth * lanes + lane`.
    forks: Vec<LaneRow>,
    stacks: [LaneStack; MOST_LANES],
    /// The greatest depth that any lane has reached.
    deepest: usize,
}

impl<S: Simd> ForkStacks<S> {
    pub fn new(simd: S) -> Self {
        let (none, stacks) = (LaneSet::none(simd), [LaneStack::default(); _]);
        Self {
            planes: Planes::new(simd),
            busy: none,
            forked: none,
            branches: [none; 2],
            forks: Vec::new(),
            stacks,
            deepest: 0,
        }
    }

    #[inline(always)]
    pub fn idle(&self) -> LaneSet<S> {
        self.busy.complement()
    }

    /// Starts a search in an idle lane.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, row: &LaneRow) {
        self.planes.set_row(lane, row);
        self.busy.insert(lane);
    }

    #[inline(always)]
    pub fn stop(&mut self, lanes: LaneSet<S>) {
        lanes.each(|lane| self.stacks[lane] = LaneStack::default());
        (self.busy, self.forked) = (self.busy - lanes, self.forked - lanes);
        self.branches = [self.branches[0] - lanes, self.branches[1] - lanes];
    }

    #[inline(always)]
    pub fn round(&mut self) -> RoundStatus<S> {
        let branches = std::mem::replace(&mut self.branches, [LaneSet::none(self.planes.simd); 2]);
        self.planes.round::<true>(self.busy, branches)
    }

    /// Pushes a fork for each `open` lane. The lane takes the first branch in the next round.
    #[inline(always)]
    pub fn split(&mut self, open: LaneSet<S>) {
        if self.forks.len() < (self.deepest + 1) * lanes::<S>() {
            self.forks.resize((self.deepest + 1) * lanes::<S>(), LaneRow::default());
        }
        let (forks, mut deepest) = (&mut self.forks[..], self.deepest);
        open.each(
            #[inline(always)]
            |lane| {
                let stack = &mut self.stacks[lane];
                let depth = usize::from(stack.end);
                (stack.end, stack.guesses) = (stack.end + 1, stack.guesses.wrapping_add(1));
                deepest = deepest.max(depth + 1);
                self.planes.copy_row(lane, &mut forks[depth * lanes::<S>() + lane]);
            },
        );
        (self.forked, self.branches[0], self.deepest) = (self.forked | open, open, deepest);
    }

    /// Resumes each `ended` lane at its latest fork, and returns the lanes that had none.
    #[inline(always)]
    pub fn backtrack(&mut self, ended: LaneSet<S>) -> LaneSet<S> {
        let (forks, resumed) = (&self.forks[..], ended & self.forked);
        let emptied = resumed.filter(
            #[inline(always)]
            |lane| {
                let stack = &mut self.stacks[lane];
                stack.end -= 1;
                let is_last = stack.end == stack.oldest;
                self.planes.set_row(lane, &forks[usize::from(stack.end) * lanes::<S>() + lane]);
                is_last
            },
        );
        (self.forked, self.branches[1]) = (self.forked - emptied, resumed);
        ended - resumed
    }

    /// Moves the oldest fork of `giver`, which is the last part of its search, to the idle `taker`.
    #[inline(always)]
    pub fn give(&mut self, giver: usize, taker: usize) {
        let stack = &mut self.stacks[giver % MOST_LANES];
        let fork = self.forks[usize::from(stack.oldest) * lanes::<S>() + giver];
        stack.oldest += 1;
        self.forked.remove_if(giver, stack.end == stack.oldest);
        self.start(taker, &fork);
        self.branches[1].insert(taker);
    }

    /// Calls `visit` with each node that a busy lane has yet to search, the last in order first.
    #[inline(always)]
    pub fn pending(&mut self, lane: usize, mut visit: impl FnMut(Triads<S>)) {
        let (LaneStack { oldest, end, .. }, simd) = (self.stacks[lane], self.planes.simd);
        for depth in oldest..=end {
            let (row, branch) = match depth < end {
                true => (self.forks[usize::from(depth) * lanes::<S>() + lane], Some(1)),
                false => {
                    (self.planes.row(lane), self.branches.iter().position(|it| it.contains(lane)))
                }
            };
            visit(match branch {
                Some(branch) => row.branches(simd)[branch],
                None => row.triads(simd),
            });
        }
    }

    /// Adds what a busy lane has yet to search to `parts`.
    #[inline(never)]
    pub fn export(&mut self, lane: usize, parts: &mut Vec<Puzzle>) {
        let simd = self.planes.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                self.pending(
                    lane,
                    #[inline(always)]
                    |node| parts.push(node.puzzle(&BoxCells::blank(simd))),
                );
            },
        );
    }

    /// Returns and resets a lane's guess count. Call it before that wraps at 65,536.
    #[inline(always)]
    pub fn take_guesses(&mut self, lane: usize) -> u64 {
        std::mem::take(&mut self.stacks[lane % MOST_LANES].guesses).into()
    }
}
