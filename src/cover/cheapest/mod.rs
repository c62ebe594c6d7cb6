//! The solutions of least cost, by branch and bound.
//!
//! A [`subtree`] takes an option or rules it out, [`prices`] bound what its solutions may cost, and a [`sprint`] finishes it
//! once it is small. The search starts as one subtree. If it lasts, it is split into more, which go on in waves and share their
//! solutions after each. Waves are measured in work, so the same one of equally cheap solutions is found on any number of threads.
//!
//! A bound rules nothing out until there are good solutions to compare it with. So one more subtree, the *scout*, searches
//! just the options of least net cost, twice as many each time.

mod costs;
mod found;
mod prices;
mod remainder;
mod selection;
mod sprint;
mod subtree;

use super::{Problem, Work};
use crate::batch::{Allowance, Stop, Vectors, on_each_part};
use costs::Costs;
use subtree::{CostSubtree, WaveTerms};

/// The entries of options that a subtree looks at in one wave: about a millisecond.
const EFFORT_PER_WAVE: i64 = 1 << 20;
const WAVES_PER_SUBTREE: usize = 16;
/// The waves that the first scout may take, and its options for each item.
const SCOUT_WAVES: usize = 64;
const SCOUT_OPTIONS: usize = 2;
/// A sprint may take about as long as the prices of a few nodes.
const SPRINT_PASSES: i64 = 100;
const MOST_SUBTREES: usize = 64;
/// A large problem has fewer subtrees, so that together they hold at most this many entries.
const MOST_ENTRIES: usize = 1 << 25;

/// A solution with its cost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct CostedCover {
    /// The sum of the costs of its options.
    pub cost: u64,
    /// The numbers of its options, ascending.
    pub options: Vec<usize>,
}

/// The search, on the current rayon pool.
pub struct CheapestSearch<'a> {
    costs: Costs<'a>,
    wanted: usize,
    subtrees: Vec<CostSubtree>,
    /// The cheapest solutions so far, in order.
    pub best: Vec<CostedCover>,
    pub work: Work,
    pub(super) effort_per_wave: i64,
    pub(super) sprint_passes: i64,
    /// The settled root, while there are scouts to be made of it.
    root: Option<CostSubtree>,
    scouts: u32,
    /// The wave after which the present scout is dropped.
    scout_ends: usize,
    vectors: Vectors,
}

impl<'a> CheapestSearch<'a> {
    /// A search for the `wanted` cheapest solutions.
    pub fn new(problem: &'a Problem, wanted: usize, vectors: Vectors) -> Self {
        let costs = Costs::new(problem);
        let subtrees = Vec::from_iter((wanted > 0).then(|| CostSubtree::root(&costs)));
        let (best, work) = Default::default();
        Self {
            costs,
            wanted,
            subtrees,
            best,
            work,
            vectors,
            effort_per_wave: EFFORT_PER_WAVE,
            sprint_passes: SPRINT_PASSES,
            root: None,
            scouts: 0,
            scout_ends: 0,
        }
    }

    /// Searches until no cheaper solution is left. Calls `watch` after each wave.
    pub fn finish(&mut self, allowance: Allowance, watch: &dyn Fn(&Self)) -> Result<(), Stop> {
        for wave in 0.. {
            let Self { costs, best, subtrees, .. } = self;
            let (effort, sprint_passes) = (self.effort_per_wave, self.sprint_passes);
            let terms = WaveTerms {
                effort,
                sprint_passes,
                vectors: self.vectors,
                wanted: self.wanted,
                best,
                allowance,
            };
            let has_guess = wave == 0 && subtrees.iter_mut().any(|root| root.settle(costs, &terms));
            let ended = match wave {
                0 => Ok(()),
                _ => on_each_part(subtrees, allowance, |it| it.search(costs, &terms)),
            };
            self.gather();
            watch(self);
            if self.subtrees.iter().all(|it| it.is_scout) {
                break;
            } else if has_guess {
                self.root = self.subtrees.first().cloned();
            }
            ended?;
            self.renew_scout(wave);
            self.split(2 + wave / WAVES_PER_SUBTREE);
        }
        Ok(())
    }

    /// Replaces the scout with a larger one, if it has ended or had its time.
    fn renew_scout(&mut self, wave: usize) {
        let Some(root) = &self.root else { return };
        if wave >= self.scout_ends || !self.subtrees.iter().any(|it| it.is_scout) {
            self.subtrees.retain(|it| !it.is_scout);
            match root.scout(SCOUT_OPTIONS << self.scouts) {
                Some(scout) => self.subtrees.push(scout),
                None => self.root = None,
            }
            (self.scout_ends, self.scouts) = (wave + (SCOUT_WAVES << self.scouts), self.scouts + 1);
        }
    }

    /// The share of the tree that has been searched, if both branches of each guess were of one size.
    pub fn share_done(&self) -> f64 {
        1.0 - self
            .subtrees
            .iter()
            .filter(|it| !it.is_scout)
            .map(CostSubtree::share_left)
            .sum::<f64>()
    }

    fn gather(&mut self) {
        for subtree in &mut self.subtrees {
            self.work += std::mem::take(&mut subtree.work);
            self.best.extend(std::mem::take(&mut subtree.found).covers);
        }
        self.best.sort();
        self.best.dedup();
        self.best.truncate(self.wanted);
        self.subtrees.retain(|it| !it.has_ended());
    }

    /// Splits subtrees until there are `count`, as far as they may and can be.
    fn split(&mut self, count: usize) {
        let most = (MOST_ENTRIES / self.costs.problem.entries().max(1)).clamp(1, MOST_SUBTREES);
        while self.subtrees.len() < count.min(most) {
            let spares = self.subtrees.iter().enumerate().filter(|(_, it)| !it.is_scout);
            let spares = spares.filter_map(|(index, it)| Some((index, it.spare_size()?)));
            let Some((donor, _)) = spares.max_by_key(|it| it.1) else { break };
            let given = self.subtrees[donor].split();
            self.subtrees.push(given);
        }
    }
}
