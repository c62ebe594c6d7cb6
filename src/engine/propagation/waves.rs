//! One puzzle's search on all threads, with a result that does not depend on their number.
//!
//! The search starts as one subtree. If it lasts, it is split into more and more, and goes on in waves: in
//! each, every subtree makes so many guesses. Splits and the order of solutions depend on those counts alone.
//! Subtrees far apart also keep a search for any solution from staying in a barren one.

use std::collections::VecDeque;

use super::Model;
use super::subtree::{Stint, Subtree};
use crate::batch::{Allowance, Stop, Vectors, WORK_OF_A_STINT, Work, on_each_part};
use crate::puzzle::{Board, BoardPuzzle, CELLS, PuzzleView};
use crate::random::Random;

/// The guesses of a subtree in one wave, and between two looks at the clock: about a millisecond.
const GUESSES_PER_WAVE: u64 = 256;
/// There is one more subtree for every so many guesses so far.
const GUESSES_PER_SUBTREE: u64 = 2048;
const MOST_SUBTREES: usize = 64;
/// The effort of the propagators in a unit of a work limit.
const EFFORT_PER_UNIT: u64 = 100;
/// A large board has fewer subtrees, so that they stay within this memory.
const MOST_BYTES: usize = 32 << 20;

/// The search for the solutions of one puzzle after another. It keeps its model while the rules stay.
pub struct Propagation {
    model: Model,
    vectors: Vectors,
    /// Never empty, though a sole one may have ended.
    subtrees: Vec<Subtree>,
    /// The cells of the solutions that were kept and not yet handed out.
    ready: VecDeque<u16>,
    pub found: u64,
    pub work: Work,
}

impl Propagation {
    /// Whether puzzles on `board` can be searched.
    pub fn fits(board: &Board) -> bool {
        Model::fits(board)
    }

    /// The search of `puzzle`, in the memory of a `spare` one if there is any.
    pub fn start(spare: Option<Box<Self>>, puzzle: PuzzleView, vectors: Vectors) -> Box<Self> {
        let mut search = spare.filter(|it| it.model.serves(puzzle)).unwrap_or_else(|| {
            let (model, subtrees) = (Model::new(puzzle), vec![Subtree::default()]);
            let (ready, work) = Default::default();
            Box::new(Self { model, vectors, subtrees, ready, found: 0, work })
        });
        search.subtrees.truncate(1);
        search.subtrees[0].start(&search.model, puzzle);
        search.ready.clear();
        (search.found, search.work) = (0, Work::default());
        search
    }

    pub fn has_ended(&self) -> bool {
        self.subtrees[0].has_ended()
    }

    /// The next solution that has been kept, once it has passed each further rule's own test.
    pub fn take_solution(&mut self) -> Option<BoardPuzzle> {
        let Model { board, further, allowed, .. } = &self.model;
        if self.ready.is_empty() {
            return None;
        }
        let grid =
            board.with_candidates(self.ready.drain(..allowed.len()).map(u32::from).collect());
        let fault = further.as_ref().and_then(|rules| rules.fault(grid.view()));
        assert!(fault.is_none(), "the search gave {grid}, in which {}", fault.unwrap_or_default());
        Some(grid)
    }

    /// Searches on for a moment. It may stop once `limit` solutions have been found in all, and it keeps
    /// those that are among the first `keep`.
    pub fn advance(&mut self, limit: u64, keep: u64, allowance: Allowance) -> Result<(), Stop> {
        // A wave takes a stint for each subtree and for each 81 cells.
        let boards = self.model.allowed.len().div_ceil(CELLS);
        // Long sums and lines can make a guess fifty times as slow, so their effort in the last wave is charged too.
        let effort: usize = self.subtrees.iter_mut().map(Subtree::take_effort).sum();
        let stints = (boards * self.subtrees.len()) as u64;
        allowance.spend(WORK_OF_A_STINT * stints + effort as u64 / EFFORT_PER_UNIT)?;
        let keep = keep.saturating_sub(self.found);
        let (model, vectors) = (&self.model, self.vectors);
        if let [only] = &mut self.subtrees[..]
            && self.work.guesses < GUESSES_PER_SUBTREE
        {
            // Wherever this pauses for solutions, the first split must come at the same guess.
            let guesses = GUESSES_PER_WAVE - self.work.guesses % GUESSES_PER_WAVE;
            only.search(vectors, model, Stint { guesses, solutions: limit - self.found, keep });
            self.gather();
            return Ok(());
        }
        self.split();
        let model = &self.model;
        let stint = Stint { guesses: GUESSES_PER_WAVE, solutions: u64::MAX, keep };
        // What part of a wave has found is not counted, since it would depend on the threads.
        on_each_part(&mut self.subtrees, allowance, |it| it.search(vectors, model, stint))?;
        self.gather();
        allowance.report_search(self.work.guesses, self.share_done());
        Ok(())
    }

    /// The share of the tree that has been searched, if both branches of each guess were of one size.
    fn share_done(&self) -> f64 {
        1.0 - self.subtrees.iter().map(Subtree::share_left).sum::<f64>()
    }

    fn gather(&mut self) {
        for subtree in &mut self.subtrees {
            self.work += std::mem::take(&mut subtree.work);
            self.found += std::mem::take(&mut subtree.found);
            self.ready.extend(subtree.kept.drain(..));
        }
        if self.subtrees.iter().any(|it| !it.has_ended()) {
            self.subtrees.retain(|it| !it.has_ended());
        }
    }

    fn split(&mut self) {
        let deepest_stack = self.model.blank.bytes() * self.model.allowed.len();
        let most = (MOST_BYTES / deepest_stack).clamp(1, MOST_SUBTREES);
        let wanted = (1 + self.work.guesses / GUESSES_PER_SUBTREE).min(most as u64) as usize;
        while self.subtrees.len() < wanted {
            let spares = self.subtrees.iter().enumerate();
            let spares = spares.filter_map(|(index, it)| Some((index, it.spare_share()?)));
            let Some((donor, _)) = spares.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            let given = self.subtrees[donor].split();
            self.subtrees.insert(donor + 1, given);
        }
    }

    /// A subtree at the root of `puzzle`, for [`probe`](Self::probe).
    pub fn root(&self, puzzle: PuzzleView) -> Subtree {
        let mut root = Subtree::default();
        root.start(&self.model, puzzle);
        root
    }

    /// One random walk from `root`, with all the work on that so far.
    pub fn probe(&self, root: &mut Subtree, random: &mut Random) -> (f64, Work) {
        (root.probe(self.vectors, &self.model, random), root.work)
    }
}
