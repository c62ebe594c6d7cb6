//! The solutions that a subtree finds in one wave, as far as they are among the cheapest.

use std::collections::BTreeSet;

use super::CostedCover;
use super::costs::Costs;
use super::subtree::WaveTerms;

#[derive(Clone, Default)]
pub struct NewCovers {
    pub covers: BTreeSet<CostedCover>,
    /// How many of the dearest of [`WaveTerms::best`] they have pushed out.
    pushed_out: usize,
}

impl NewCovers {
    fn earlier<'a>(&self, terms: &WaveTerms<'a>) -> &'a [CostedCover] {
        &terms.best[..terms.best.len() - self.pushed_out]
    }

    /// The most that a further solution may cost. `None` if none can be cheap enough.
    fn highest_cost(&self, costs: &Costs, terms: &WaveTerms) -> Option<u64> {
        let earlier = self.earlier(terms);
        if earlier.len() + self.covers.len() < terms.wanted {
            return Some(costs.problem.cost_ceiling);
        }
        earlier.last().max(self.covers.last())?.cost.checked_sub(1)
    }

    /// What a further solution may cost besides what is `spent`, scaled.
    pub fn limit(&self, costs: &Costs, terms: &WaveTerms, spent: u64) -> Option<i128> {
        Some(costs.scale(self.highest_cost(costs, terms)?.checked_sub(spent)?))
    }

    /// Keeps the solution with these `options`, if it is new and cheap enough.
    pub fn offer(&mut self, costs: &Costs, terms: &WaveTerms, options: impl Iterator<Item = u32>) {
        let mut options = Vec::from_iter(options.map(|option| option as usize));
        options.sort_unstable();
        let cover =
            CostedCover { cost: options.iter().map(|&it| costs.problem.cost(it)).sum(), options };
        let earlier = self.earlier(terms);
        if Some(cover.cost) > self.highest_cost(costs, terms)
            || earlier.binary_search(&cover).is_ok()
        {
            return;
        }
        self.covers.insert(cover);
        if earlier.len() + self.covers.len() > terms.wanted {
            match earlier.last() > self.covers.last() {
                true => self.pushed_out += 1,
                false => _ = self.covers.pop_last(),
            }
        }
    }
}
