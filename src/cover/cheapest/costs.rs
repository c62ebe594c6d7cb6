//! The costs of a problem in the fixed-point numbers that bounds are computed in. No rounding can then lose a solution.

use crate::cover::Problem;

/// The bits of the greatest scaled cost. The rest of an `i64` is room for sums of prices.
const BITS: i32 = 48;

pub struct Costs<'a> {
    pub problem: &'a Problem,
    /// For each option, its cost divided by `divisor`, times 2 to the power of `shift`, and rounded down.
    pub scaled: Vec<i64>,
    /// Every cost is a multiple of this.
    divisor: u64,
    shift: i32,
    /// The prices of any option's items add up without overflow if none is further from 0 than this.
    pub highest_price: i64,
}

impl<'a> Costs<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let costs = (0..problem.options()).map(|option| problem.cost(option));
        let divisor = costs.clone().fold(0, greatest_common_divisor).max(1);
        let greatest = costs.clone().max().unwrap_or(0) / divisor;
        let longest = (0..problem.options()).map(|it| problem.option(it).len()).max().unwrap_or(1);
        let (shift, highest_price) =
            (BITS - 1 - greatest.max(1).ilog2() as i32, (1 << 62) / longest as i64);
        let mut this = Self { problem, scaled: Vec::new(), divisor, shift, highest_price };
        this.scaled = costs.map(|cost| this.scale(cost) as i64).collect();
        this
    }

    /// A set of options that costs at most `cost` has scaled costs that add up to at most this.
    pub fn scale(&self, cost: u64) -> i128 {
        i128::from(cost / self.divisor) << self.shift.max(0) >> (-self.shift).max(0)
    }

    /// The least difference between two costs, scaled.
    pub fn step(&self) -> i128 {
        self.scale(self.divisor).max(1)
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
