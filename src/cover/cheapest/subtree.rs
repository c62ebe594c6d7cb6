//! A depth-first search that takes an option, and later rules it out.

use super::CostedCover;
use super::costs::Costs;
use super::found::NewCovers;
use super::prices::{Prices, Schedule};
use super::remainder::Remainder;
use super::selection::Selection;
use super::sprint::Sprint;
use crate::batch::{Allowance, Vectors, Work};

/// Deeper guesses do not save their prices. Any prices give a valid bound.
const MOST_SAVED_PRICES: usize = 1 << 18;

/// The terms of one wave.
pub struct WaveTerms<'a> {
    pub effort: i64,
    /// The effort of a sprint, in passes over the live options.
    pub sprint_passes: i64,
    pub vectors: Vectors,
    pub wanted: usize,
    /// The cheapest solutions before this wave, in order.
    pub best: &'a [CostedCover],
    pub allowance: Allowance<'a>,
}

/// The state in which a guessed option is ruled out, as the lengths of the lists.
#[derive(Clone, Copy)]
struct Fork {
    live: usize,
    taken: usize,
    saved_prices: usize,
    share: f64,
}

/// What the search does after a look at a node.
enum NextMove {
    Backtrack,
    LookAgain,
    /// Take the live option with this index.
    Guess(usize),
}

#[derive(Clone)]
pub struct CostSubtree {
    /// All options. The first `live` may yet be taken, and those that left last follow them, so that a
    /// change of `live` brings them back.
    options: Vec<u32>,
    live: usize,
    selection: Selection,
    rest: Remainder,
    prices: Prices,
    sprint: Sprint,
    /// Whether it only seeks good solutions among some options, which others will search again.
    pub is_scout: bool,
    forks: Vec<Fork>,
    saved_prices: Vec<(u32, i64)>,
    /// The current node's share of the whole tree, or `None` after a dead end.
    share: Option<f64>,
    /// Set until the current node has had its prices improved.
    schedule: Option<Schedule>,
    /// Whether the selection has changed, and may be a solution.
    is_new: bool,
    pub found: NewCovers,
    pub work: Work,
}

impl CostSubtree {
    pub fn root(costs: &Costs) -> Self {
        Self {
            options: Vec::from_iter(0..costs.problem.options() as u32),
            live: costs.problem.options(),
            selection: Selection::empty(costs.problem),
            rest: Remainder::new(costs),
            prices: Prices::new(costs),
            sprint: Sprint::default(),
            is_scout: false,
            forks: Vec::new(),
            saved_prices: Vec::new(),
            share: Some(1.0),
            schedule: Some(Schedule::ROOT),
            is_new: true,
            found: NewCovers::default(),
            work: Work::default(),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.share.is_none() && self.forks.is_empty()
    }

    pub fn share_left(&self) -> f64 {
        self.forks.iter().map(|it| it.share).chain(self.share).sum()
    }

    /// The number of live options in what [`split`](Self::split) would give away, if it can.
    pub fn spare_size(&self) -> Option<usize> {
        self.forks
            .first()
            .filter(|_| self.share.is_some() || self.forks.len() > 1)
            .map(|it| it.live)
    }

    /// Gives the oldest fork away.
    pub fn split(&mut self) -> Self {
        let mut given = Self { share: None, ..self.clone() };
        given.saved_prices.truncate(self.forks.get(1).map_or(usize::MAX, |it| it.saved_prices));
        given.forks = vec![self.forks.remove(0)];
        given
    }

    pub fn search(&mut self, costs: &Costs, terms: &WaveTerms) {
        // Effort that went beyond the last wave's allowance counts against this wave.
        self.prices.effort = (self.prices.effort - terms.effort).max(0);
        while self.prices.effort < terms.effort && (self.share.is_some() || self.backtrack(costs)) {
            match self.look(costs, terms) {
                NextMove::Backtrack => self.share = None,
                NextMove::LookAgain => {}
                NextMove::Guess(index) => self.guess(costs, index),
            }
        }
    }

    /// Goes on up to the first guess, and tells whether there is one.
    pub fn settle(&mut self, costs: &Costs, terms: &WaveTerms) -> bool {
        loop {
            match self.look(costs, terms) {
                NextMove::LookAgain if terms.allowance.check().is_ok() => {}
                NextMove::LookAgain => return false,
                NextMove::Guess(_) => {
                    self.prices.effort = 0;
                    return true;
                }
                NextMove::Backtrack => {
                    self.share = None;
                    return false;
                }
            }
        }
    }

    /// A search of a settled root with just so many options for each item, those of least net cost. `None` if that
    /// would be half of them.
    pub fn scout(&self, options_per_item: usize) -> Option<Self> {
        let size = options_per_item * self.rest.items.len();
        if 2 * size > self.live {
            return None;
        }
        let mut ranked = Vec::from_iter(self.prices.net_costs.iter().zip(&self.options));
        ranked.sort_unstable();
        let options = ranked[..size].iter().map(|it| *it.1).collect();
        Some(Self {
            options,
            live: size,
            is_scout: true,
            schedule: Some(Schedule::NODE),
            ..self.clone()
        })
    }

    fn backtrack(&mut self, costs: &Costs) -> bool {
        let Some(fork) = self.forks.pop() else { return false };
        self.selection.truncate(costs.problem, fork.taken);
        for (item, price) in self.saved_prices.drain(fork.saved_prices..) {
            self.prices.of_items[item as usize] = price;
        }
        (self.live, self.share, self.is_new) = (fork.live, Some(fork.share), false);
        self.schedule = Some(Schedule::NODE);
        true
    }

    fn guess(&mut self, costs: &Costs, index: usize) {
        let (taken, saved_prices) = (self.selection.options.len(), self.saved_prices.len());
        if saved_prices < MOST_SAVED_PRICES {
            let (items, prices) = (&self.rest.items, &self.prices.of_items);
            self.saved_prices
                .extend(items.iter().map(|it| (it.number, prices[it.number as usize])));
        }
        self.take(costs, index);
        self.share = self.share.map(|share| share / 2.0);
        self.forks.extend(self.share.map(|share| Fork {
            live: self.live,
            taken,
            saved_prices,
            share,
        }));
        self.work.guesses += 1;
        self.schedule = Some(Schedule::NODE);
    }

    fn take(&mut self, costs: &Costs, index: usize) {
        self.selection.push(costs.problem, self.options[index]);
        self.rule_out(index);
        self.work.iterations += 1;
        self.is_new = true;
    }

    /// The last live option takes the place of the one at `index`.
    #[inline]
    fn rule_out(&mut self, index: usize) {
        self.live -= 1;
        self.options.swap(index, self.live);
    }

    /// What the options still to be taken may cost together, scaled.
    fn limit(&self, costs: &Costs, terms: &WaveTerms) -> Option<i128> {
        self.found.limit(costs, terms, self.selection.cost)
    }

    fn look(&mut self, costs: &Costs, terms: &WaveTerms) -> NextMove {
        let is_solution = std::mem::take(&mut self.is_new) && self.selection.unmet == 0;
        if is_solution {
            self.found.offer(costs, terms, self.selection.options.iter().copied());
        }
        let Some(limit) = self.limit(costs, terms) else { return NextMove::Backtrack };
        self.prices.effort += 2 * self.live as i64 + 64;
        for index in (0..self.live).rev() {
            if !self.selection.allows(costs.problem, self.options[index]) {
                self.rule_out(index);
            }
        }
        self.rest.pack(costs, &self.selection, &self.options[..self.live]);
        self.prices.effort += 4 * self.rest.entries.len() as i64;
        let needy = self.rest.items.iter().filter(|it| it.least > 0);
        if self.live == 0
            || needy.clone().filter(|it| it.options >= it.least).count() < self.selection.unmet
        {
            return NextMove::Backtrack;
        } else if needy.clone().any(|it| it.options == it.least) {
            return self.take_forced(costs);
        }
        let (live, schedule) = (&self.options[..self.live], self.schedule.take());
        let bound = match schedule {
            Some(it) => self.prices.improve(costs, &self.rest, live, limit, it, terms.allowance),
            None => self.prices.bound(&self.rest),
        };
        let slack = limit - bound;
        if slack < 0 {
            return NextMove::Backtrack;
        }
        if schedule.is_some()
            && let Some(step) = self.try_sprint(costs, terms, bound, slack)
        {
            return step;
        }
        let before = self.live;
        for index in (0..before).rev() {
            if i128::from(self.prices.net_costs[index]) > slack {
                self.rule_out(index);
            }
        }
        if self.live < before { NextMove::LookAgain } else { NextMove::Guess(self.best_guess()) }
    }

    /// `None` if the sprint has changed nothing.
    fn try_sprint(
        &mut self,
        costs: &Costs,
        terms: &WaveTerms,
        bound: i128,
        slack: i128,
    ) -> Option<NextMove> {
        let Self { sprint, rest, prices, found, selection, options, .. } = self;
        if !sprint.start(rest, &prices.net_costs) {
            return None;
        }
        // Net costs saturate as they add up, so the greatest slack allows anything.
        let narrow = |slack: i128| slack.clamp(-1, i64::MAX.into()) as i64;
        let allowed = terms.sprint_passes * rest.entries.len() as i64;
        let mut effort = allowed;
        let has_ended = sprint.run(terms.vectors, rest, narrow(slack), &mut effort, &mut |taken| {
            let taken = taken.map(|index| options[index as usize]);
            found.offer(costs, terms, selection.options.iter().copied().chain(taken));
            found.limit(costs, terms, selection.cost).map_or(-1, |limit| narrow(limit - bound))
        });
        prices.effort += allowed - effort + 4 * rest.entries.len() as i64;
        self.work.guesses += std::mem::take(&mut sprint.guesses);
        if has_ended {
            return Some(NextMove::Backtrack);
        }
        let mut finished = std::mem::take(&mut sprint.finished);
        finished.sort_unstable();
        finished.iter().rev().for_each(|&index| self.rule_out(index as usize));
        (!finished.is_empty()).then_some(NextMove::LookAgain)
    }

    /// Takes all options of the items that need all of theirs.
    fn take_forced(&mut self, costs: &Costs) -> NextMove {
        for index in (0..self.live).rev() {
            let mut items =
                self.rest.items_of(index).iter().map(|&it| self.rest.items[it as usize]);
            if items.any(|it| it.options == it.least) {
                if !self.selection.allows(costs.problem, self.options[index]) {
                    return NextMove::Backtrack;
                }
                self.take(costs, index);
            }
        }
        NextMove::LookAgain
    }

    /// The option that is likeliest to be in a cheap solution, with a leaning to items that have few to spare.
    fn best_guess(&self) -> usize {
        let score = |index: usize| {
            let items = self.rest.items_of(index).iter().map(|&it| self.rest.items[it as usize]);
            let spare = items.filter(|it| it.least > 0).map(|it| it.options - it.least).min();
            let share = self.prices.shares[self.options[index] as usize] + 0.01;
            (
                (share * share / spare.unwrap_or(u32::MAX) as f32).to_bits(),
                !self.prices.net_costs[index],
            )
        };
        (0..self.live).max_by_key(|&index| score(index)).unwrap_or(0)
    }
}
