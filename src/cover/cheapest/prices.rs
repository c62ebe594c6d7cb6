//! A lower bound on the cost of covering what is left, from a price for each item.
//!
//! An option's *net cost* is its cost less the prices of its items. Whatever the prices are, a solution costs at least
//! those of the items that it needs, plus all negative net costs. That is the Lagrangian relaxation, and with the best
//! prices it is as strong as the linear one. They are sought by Barahona and Anbil's volume algorithm: an item that the
//! options of negative net cost have lately used too little gets dearer, and one that they have used too much cheaper.

use super::costs::Costs;
use super::remainder::Remainder;
use crate::batch::Allowance;

/// How long better prices are sought.
#[derive(Clone, Copy)]
pub struct Schedule {
    rounds: u32,
    /// The step shrinks after so many rounds without a better bound.
    misses: u32,
    /// Progress is judged after so many rounds.
    period: u32,
    /// Whether slow progress leads to a longer memory of uses, and not to the end.
    is_thorough: bool,
}

impl Schedule {
    pub const ROOT: Self = Self { rounds: 1000, misses: 10, period: 50, is_thorough: true };
    /// For a node whose prices are those of its parent.
    pub const NODE: Self = Self { rounds: 96, misses: 2, period: 8, is_thorough: false };
}

#[derive(Clone, Default)]
pub struct Prices {
    /// The price of each item of the problem.
    pub of_items: Vec<i64>,
    /// For each option of the problem, how often its net cost has lately been negative. That tends to its part in the best
    /// fractional solution.
    pub shares: Vec<f32>,
    /// The net cost of each live option.
    pub net_costs: Vec<i64>,
    /// The entries of options that have been looked at.
    pub effort: i64,
    // The rest has an element for each item or option of the remainder.
    best: Vec<i64>,
    tried: Vec<i64>,
    tried_net_costs: Vec<i64>,
    uses: Vec<f32>,
    mean_uses: Vec<f32>,
    shortages: Vec<f32>,
    live_shares: Vec<f32>,
}

impl Prices {
    /// Each option's cost is shared among its primary items, and an item's first price is its least share.
    pub fn new(costs: &Costs) -> Self {
        let (problem, mut prices) = (costs.problem, vec![None::<i64>; costs.problem.items()]);
        for (option, cost) in costs.scaled.iter().enumerate() {
            let items = problem.option(option).iter().map(|it| it.item as usize);
            let needed = items.filter(|&item| problem.bounds[item].is_some_and(|it| it.least > 0));
            let share = (cost / needed.clone().count().max(1) as i64).min(costs.highest_price);
            needed.for_each(|item| {
                prices[item] = Some(prices[item].map_or(share, |it| it.min(share)))
            });
        }
        let of_items = prices.into_iter().map(Option::unwrap_or_default).collect();
        Self { of_items, shares: vec![0.0; problem.options()], ..Self::default() }
    }

    /// The bound at the present prices. It also sets the net costs.
    pub fn bound(&mut self, rest: &Remainder) -> i128 {
        self.tried.clear();
        self.tried.extend(rest.items.iter().map(|it| self.of_items[it.number as usize]));
        self.best.resize(rest.items.len(), 0);
        self.uses.resize(rest.items.len(), 0.0);
        self.net_costs.resize(rest.options.len(), 0);
        self.tried_net_costs.resize(rest.options.len(), 0);
        let bound = self.bound_of_tried(rest);
        self.keep_tried();
        bound
    }

    /// Seeks a better [`bound`](Self::bound) for the `live` options, but none above `limit`.
    pub fn improve(
        &mut self,
        costs: &Costs,
        rest: &Remainder,
        live: &[u32],
        limit: i128,
        schedule: Schedule,
        allowance: Allowance,
    ) -> i128 {
        let mut bound = self.bound(rest);
        if bound > limit {
            return bound;
        }
        self.recall_uses(rest, live);
        let (mut pace, mut misses, mut judged, mut weight) = (0.5, 0, bound, 0.1);
        for round in 1..=schedule.rounds {
            // The step aims at the limit, unless that is far off.
            let gap = ((limit - bound).min(bound.abs() / 10) + costs.step()) as f64;
            self.try_step(rest, pace * gap, costs.highest_price);
            let tried = self.bound_of_tried(rest);
            self.remember_uses(weight);
            if tried > bound {
                (bound, misses, pace) = (tried, 0, (pace * 1.2).min(2.0));
                self.keep_tried();
            } else {
                misses += 1;
                pace *= if misses % schedule.misses == 0 { 0.6 } else { 1.0 };
            }
            if bound > limit || pace < 1e-4 {
                break;
            } else if round % schedule.period == 0 {
                let is_slow = ((bound - std::mem::replace(&mut judged, bound)) as f64) < 0.03 * gap;
                if is_slow && !schedule.is_thorough || allowance.check().is_err() {
                    break;
                } else if is_slow {
                    weight = (weight / 2.0).max(0.005);
                }
            }
        }
        rest.items
            .iter()
            .zip(&self.best)
            .for_each(|(it, &price)| self.of_items[it.number as usize] = price);
        live.iter()
            .zip(&self.live_shares)
            .for_each(|(&it, &share)| self.shares[it as usize] = share);
        bound
    }

    /// It also finds the net costs and the uses at the tried prices.
    fn bound_of_tried(&mut self, rest: &Remainder) -> i128 {
        let (prices, uses, mut bound, mut start) = (&self.tried[..], &mut self.uses[..], 0, 0);
        for (item, &price) in rest.items.iter().zip(prices) {
            bound += i128::from(price) * i128::from(if price > 0 { item.least } else { item.most });
        }
        uses.fill(0.0);
        for (&(cost, end), net_cost) in rest.options.iter().zip(&mut self.tried_net_costs) {
            let items = &rest.entries[std::mem::replace(&mut start, end as usize)..end as usize];
            *net_cost = items.iter().fold(cost, |net, &item| net - prices[item as usize]);
            if *net_cost < 0 {
                bound += i128::from(*net_cost);
                items.iter().for_each(|&item| uses[item as usize] += 1.0);
            }
        }
        self.effort += (rest.entries.len() + 4 * rest.items.len()) as i64;
        bound
    }

    fn keep_tried(&mut self) {
        std::mem::swap(&mut self.best, &mut self.tried);
        std::mem::swap(&mut self.net_costs, &mut self.tried_net_costs);
    }

    fn recall_uses(&mut self, rest: &Remainder, live: &[u32]) {
        self.live_shares.clear();
        self.live_shares.extend(live.iter().map(|&option| self.shares[option as usize]));
        self.mean_uses.clear();
        self.mean_uses.resize(rest.items.len(), 0.0);
        for (index, share) in self.live_shares.iter().enumerate() {
            rest.items_of(index).iter().for_each(|&item| self.mean_uses[item as usize] += share);
        }
    }

    /// Adds the uses at the tried prices to the running means, with this `weight`.
    fn remember_uses(&mut self, weight: f32) {
        // Subnormal numbers are slow.
        let moved = |mean: f32, now: f32| {
            Some(mean + weight * (now - mean)).filter(|&it| it > 1e-6).unwrap_or(0.0)
        };
        self.mean_uses
            .iter_mut()
            .zip(&self.uses)
            .for_each(|(mean, &uses)| *mean = moved(*mean, uses));
        for (share, &net_cost) in self.live_shares.iter_mut().zip(&self.tried_net_costs) {
            *share = moved(*share, f32::from(net_cost < 0));
        }
    }

    /// Moves from the best prices as far as would raise the bound by `gain`, if it rose evenly.
    fn try_step(&mut self, rest: &Remainder, gain: f64, highest_price: i64) {
        self.shortages.clear();
        self.shortages.extend(rest.items.iter().zip(&self.best).zip(&self.mean_uses).map(
            |((item, price), &uses)| {
                let (least, most) = (item.least as f32, item.most as f32);
                match price {
                    1.. => least - uses,
                    0 => uses.max(least).min(most) - uses,
                    _ => most - uses,
                }
            },
        ));
        let stride =
            gain / f64::from(self.shortages.iter().map(|it| it * it).sum::<f32>()).max(0.01);
        for (index, item) in rest.items.iter().enumerate() {
            let old = self.best[index];
            let new = old.saturating_add((stride * f64::from(self.shortages[index])) as i64);
            // The bound has a kink where the price of an item with a range of uses changes sign.
            let stops = item.least < item.most && old != 0 && (new < 0) != (old < 0);
            self.tried[index] = if stops { 0 } else { new.clamp(-highest_price, highest_price) };
        }
    }
}
