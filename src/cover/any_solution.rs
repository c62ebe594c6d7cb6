//! A search for one solution, whichever it is.
//!
//! It starts as the plain search, and so gives the first solution if that is near. A plain search that is stuck has made
//! a bad choice near its root. So it is then split into parts, and joined by *restarters*: searches that shuffle the
//! options, branch on the items of earlier dead ends, and soon start again. All go on in waves of so many guesses, and
//! the first of them to find a solution wins, whatever the number of threads.

use super::links::Links;
use super::{Problem, ProblemSearch, Work};
use crate::batch::{Allowance, Stop, Vectors, on_each_part};
use crate::random::Random;

/// The guesses between two looks at the clock.
const GUESSES_PER_STINT: u64 = 256;
const MOST_PARTS: usize = 48;
const MOST_RESTARTERS: usize = 8;
/// Each part and restarter may have links of its own. Together they have at most this many entries, unless there is just one of each.
const MOST_ENTRIES: usize = 1 << 24;

/// A search that starts again after a number of guesses from Luby's sequence.
struct Restarter {
    random: Random,
    restarts: u64,
    guesses_left: u64,
}

struct Contender {
    /// A restarter has none before its first turn.
    search: Option<ProblemSearch>,
    restarter: Option<Restarter>,
    /// The solution found, after its length.
    kept: Vec<u32>,
    has_ended: bool,
    /// The work of a restarter's earlier searches.
    work: Work,
}

/// The search, on the current rayon pool.
pub struct AnySolution<'a> {
    problem: &'a Problem,
    vectors: Vectors,
    /// The parts of the plain search, in its order, and then the restarters.
    contenders: Vec<Contender>,
    /// The work of the parts that have ended.
    work: Work,
    /// The guesses after which the plain search counts as stuck.
    pub(super) patience: u64,
    pub(super) stints_per_wave: u64,
}

impl<'a> AnySolution<'a> {
    /// `root` is the plain search of `problem`.
    pub fn new(problem: &'a Problem, root: ProblemSearch, vectors: Vectors) -> Self {
        let (contenders, work) = (vec![Contender::new(Some(root), None)], Work::default());
        Self { problem, vectors, contenders, work, patience: 1 << 16, stints_per_wave: 8 }
    }

    /// The options of a solution, ascending, if there is one. Calls `watch` after each wave.
    pub fn find(
        &mut self,
        allowance: Allowance,
        watch: &dyn Fn(&Self),
    ) -> Result<Option<Vec<usize>>, Stop> {
        loop {
            let (problem, vectors, stints) = (self.problem, self.vectors, self.stints_per_wave);
            on_each_part(&mut self.contenders, allowance, |contender| {
                for _ in (0..stints).take_while(|_| allowance.check().is_ok()) {
                    contender.advance(problem, vectors);
                }
            })?;
            watch(self);
            if let Some([_, options @ ..]) =
                self.contenders.iter().map(|it| &it.kept[..]).find(|it| !it.is_empty())
            {
                return Ok(Some(options.iter().map(|&option| option as usize).collect()));
            }
            let is_refuted =
                self.contenders.iter().any(|it| it.has_ended && it.restarter.is_some());
            self.contenders.extract_if(.., |it| it.has_ended).for_each(|it| self.work += it.work());
            if is_refuted || self.parts().next().is_none() {
                return Ok(None);
            } else if self.work().guesses >= self.patience {
                self.widen();
            }
        }
    }

    fn parts(&self) -> impl Iterator<Item = &ProblemSearch> {
        self.contenders.iter().filter(|it| it.restarter.is_none()).flat_map(|it| &it.search)
    }

    /// Doubles the parts and the restarters, up to their limits.
    fn widen(&mut self) {
        let (parts, most) =
            (self.parts().count(), (MOST_ENTRIES / self.problem.entries().max(1)).max(1));
        let restarters = self.contenders.len() - parts;
        for seed in restarters..(2 * restarters).clamp(1, most.min(MOST_RESTARTERS)) {
            let restarter =
                Restarter { random: Random::new(seed as u64), restarts: 0, guesses_left: 0 };
            self.contenders.push(Contender::new(None, Some(restarter)));
        }
        for _ in parts..(2 * parts).min(most.min(MOST_PARTS)) {
            let shares = self.parts().map(ProblemSearch::share_left).enumerate();
            let Some((largest, _)) = shares.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            let Some(later) = self.contenders[largest].search.as_mut().and_then(|it| it.split(1.0))
            else {
                break;
            };
            self.contenders.insert(largest + 1, Contender::new(Some(later), None));
        }
    }

    /// The share of the plain search that is done.
    pub fn share_done(&self) -> f64 {
        (1.0 - self.parts().map(ProblemSearch::share_left).sum::<f64>()).max(0.0)
    }

    pub fn work(&self) -> Work {
        let mut work = self.work;
        self.contenders.iter().for_each(|it| work += it.work());
        work
    }
}

impl Contender {
    fn new(search: Option<ProblemSearch>, restarter: Option<Restarter>) -> Self {
        Self { search, restarter, kept: Vec::new(), has_ended: false, work: Work::default() }
    }

    fn work(&self) -> Work {
        let mut work = self.work;
        self.search.iter().for_each(|search| work += search.work());
        work
    }

    /// Makes one stint of guesses, unless it has its answer.
    fn advance(&mut self, problem: &Problem, vectors: Vectors) {
        if self.has_ended || !self.kept.is_empty() {
            return;
        }
        if let Some(restarter) = &mut self.restarter {
            if restarter.guesses_left == 0 {
                let old = self.search.take().inspect(|old| self.work += old.work());
                self.search =
                    Some(ProblemSearch::on(restarter.restart(problem, old.as_ref()), vectors));
            }
            restarter.guesses_left = restarter.guesses_left.saturating_sub(GUESSES_PER_STINT);
        }
        if let Some(search) = &mut self.search {
            (_, self.has_ended) = search.run(GUESSES_PER_STINT, 1, Some(&mut self.kept));
        }
    }
}

impl Restarter {
    /// New links, with the weights of the `old` search.
    fn restart(&mut self, problem: &Problem, old: Option<&ProblemSearch>) -> Links {
        let mut order = Vec::from_iter(0..problem.options());
        self.random.shuffle(&mut order);
        let mut links = Links::in_order(problem, true, &mut order.into_iter());
        old.and_then(ProblemSearch::links).inspect(|old| links.weights.clone_from(&old.weights));
        self.restarts += 1;
        // Even the shortest run gets a guess for each primary item, so that it can reach a solution.
        self.guesses_left = luby(self.restarts) * (GUESSES_PER_STINT + links.load().1 as u64);
        links
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, 1, ... from `index` 1 on.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
