//! Lets the links refute subtrees in which the boxes find no solution.
//!
//! The boxes branch on triads. Some sparse grids and pencil marks have a contradiction among a few
//! cells that the boxes reach only at the bottom of a huge tree, and the links at once. So a search
//! that has long found nothing gives its pending nodes to the links, and drops those that they
//! refute. These have no solutions, so neither counts nor order can change.

use fearless_simd::Simd;

use super::dlx::{CheckedLinks, checked_links};
use super::job::Walker;
use super::triads::boxes::{BoxCells, Triads};
use crate::cover::SearchEvent;

/// The guesses of the boxes before the links first run: more than the hardest known puzzles need.
const FIRST_WAIT: u64 = 2048;
/// The wait after a refutation is short, because such subtrees seldom come alone.
const WAIT_AFTER_SUCCESS: u64 = 128;
/// On each subtree the links may make one guess for every so many that the boxes and the links have
/// made since the last solution. So the allowance grows even while the links refute small subtrees.
const GUESSES_PER_ALLOWED_GUESS: u64 = 32;
const LEAST_ALLOWANCE: u64 = 256;

/// The links that help one search on the boxes, and the schedule on which they run.
pub struct Rescue<S: Simd> {
    simd: S,
    /// Allocated on first use.
    links: Option<Box<CheckedLinks<S>>>,
    /// The guesses between two attempts. It doubles after each attempt that refutes nothing.
    wait: u64,
    due: u64,
    /// The guess count of the boxes at the last solution, and the guesses of the links since.
    last_solution_at: u64,
    link_guesses: u64,
    /// While the links are searching: the index of the first pending node that they were given.
    first_given: Option<usize>,
}

impl<S: Simd> Rescue<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            links: None,
            wait: FIRST_WAIT,
            due: FIRST_WAIT,
            last_solution_at: 0,
            link_guesses: 0,
            first_given: None,
        }
    }

    /// Resets the schedule for a new search.
    #[inline(always)]
    pub fn start(&mut self) {
        self.wait = self.wait.min(FIRST_WAIT);
        (self.due, self.first_given) = (self.wait, None);
        (self.last_solution_at, self.link_guesses) = (0, 0);
    }

    #[inline(always)]
    pub fn note_solution(&mut self, guesses: u64) {
        (self.wait, self.due) = (FIRST_WAIT, guesses + FIRST_WAIT);
        (self.last_solution_at, self.link_guesses) = (guesses, 0);
    }

    pub fn is_due(&self, guesses: u64) -> bool {
        guesses >= self.due
    }

    /// Runs the links until their next pause. They get the union of all `pending` nodes, then of
    /// all but the oldest, and so on. Once they refute a union, its nodes are dropped and a new
    /// wait begins.
    #[cold]
    #[inline(never)]
    pub fn advance(&mut self, pending: &mut Vec<Triads<S>>, marks: &BoxCells<S>, guesses: u64) {
        let links = self.links.get_or_insert_with(|| Box::new(checked_links(self.simd)));
        let spent = guesses - self.last_solution_at + self.link_guesses;
        let allowance = (spent / GUESSES_PER_ALLOWED_GUESS).max(LEAST_ALLOWANCE);
        let next = match self.first_given.map(|first| (first, links.advance())) {
            None => 0,
            Some((_, SearchEvent::Paused)) if links.work().guesses < allowance => return,
            Some((first, SearchEvent::Exhausted)) => {
                pending.truncate(first);
                self.link_guesses += links.work().guesses;
                return self.wait_again(guesses, WAIT_AFTER_SUCCESS);
            }
            Some((first, _)) => {
                self.link_guesses += links.work().guesses;
                first + 1
            }
        };
        match pending[next..].iter().copied().reduce(|all, node| all.union(&node)) {
            Some(union) => {
                links.start(&union.puzzle(marks));
                self.first_given = Some(next);
            }
            None => self.wait_again(guesses, 2 * self.wait),
        }
    }

    fn wait_again(&mut self, guesses: u64, wait: u64) {
        (self.wait, self.due, self.first_given) = (wait, guesses + wait, None);
    }
}
