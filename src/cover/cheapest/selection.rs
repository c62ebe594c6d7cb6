//! The options that have been taken, and what they leave of each item.

use crate::cover::Problem;

/// In place of a colour: no further option may have the item.
const FULL: u32 = u32::MAX;

#[derive(Clone)]
pub struct Selection {
    pub options: Vec<u32>,
    pub cost: u64,
    /// The number of items that need further options.
    pub unmet: usize,
    /// For each item, how many options have it.
    uses: Vec<u32>,
    /// For each item, the colour that further options must give it, 0 for any or none, or [`FULL`].
    colours: Vec<u32>,
}

/// How often `item` may be used without a colour, at least and at most.
fn bounds(problem: &Problem, item: usize) -> (u32, u32) {
    problem.bounds[item].map_or((0, 1), |it| (it.least, it.most))
}

impl Selection {
    pub fn empty(problem: &Problem) -> Self {
        let unmet = problem.bounds.iter().flatten().filter(|it| it.least > 0).count();
        let zeros = vec![0; problem.items()];
        Self { options: Vec::new(), cost: 0, unmet, uses: zeros.clone(), colours: zeros }
    }

    #[inline]
    pub fn allows(&self, problem: &Problem, option: u32) -> bool {
        problem.option(option as usize).iter().fold(true, |allows, entry| {
            let colour = self.colours[entry.item as usize];
            allows & ((colour == 0) | (colour == entry.colour))
        })
    }

    /// How many more options an item without a colour needs, and how many more it may have.
    #[inline]
    pub fn demand(&self, problem: &Problem, item: usize) -> (u32, u32) {
        let (least, most) = bounds(problem, item);
        (least.saturating_sub(self.uses[item]), most - self.uses[item])
    }

    /// Adds an option that it [`allows`](Self::allows).
    pub fn push(&mut self, problem: &Problem, option: u32) {
        self.options.push(option);
        self.cost += problem.cost(option as usize);
        for entry in problem.option(option as usize) {
            let (item, (least, most)) = (entry.item as usize, bounds(problem, entry.item as usize));
            self.uses[item] += 1;
            self.unmet -= usize::from(self.uses[item] == least);
            let is_full = entry.colour == 0 && self.uses[item] == most;
            self.colours[item] = if is_full { FULL } else { entry.colour };
        }
    }

    /// Keeps just the first options.
    pub fn truncate(&mut self, problem: &Problem, length: usize) {
        for option in self.options.drain(length..) {
            self.cost -= problem.cost(option as usize);
            for entry in problem.option(option as usize) {
                let item = entry.item as usize;
                self.unmet += usize::from(self.uses[item] == bounds(problem, item).0);
                self.uses[item] -= 1;
                self.colours[item] = if self.uses[item] == 0 { 0 } else { entry.colour };
            }
        }
    }
}
