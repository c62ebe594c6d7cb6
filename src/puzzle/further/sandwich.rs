//! Sandwich sums: the cells of a row or column between its least and its greatest digit add up to a total.

use super::{Constraints, FullGrid, RuleMeaning};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sandwich {
    /// A whole row or column, ascending.
    pub line: Vec<usize>,
    pub total: i32,
}

/// How far along the line the automaton is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SandwichPart {
    Before,
    /// After the crust `opened`, with the filling's sum so far, and its digits if they are remembered.
    Filling {
        opened: i32,
        sum: i32,
        digits: u16,
    },
    After,
}

impl RuleMeaning for Sandwich {
    fn name(&self) -> &'static str {
        "sandwich"
    }

    fn cells(&self) -> &[usize] {
        &self.line
    }

    fn holds(&self, grid: &FullGrid) -> bool {
        let (digits, size) = (grid.along(&self.line), self.line.len() as i32);
        let filling = digits.split(|&digit| digit == 1 || digit == size).nth(1);
        filling.is_some_and(|filling| filling.iter().sum::<i32>() == self.total)
    }

    fn constrain(&self, constraints: &mut Constraints) {
        let size = constraints.size();
        let remembered = constraints.remembered_digits();
        let step = |stretch, _, digit: i32| {
            let (is_crust, bit) = (digit == 1 || digit == size, 1 << (digit - 1) & remembered);
            match stretch {
                SandwichPart::Before if is_crust => {
                    Some(SandwichPart::Filling { opened: digit, sum: 0, digits: 0 })
                }
                SandwichPart::Filling { opened, sum, .. } if is_crust => {
                    (digit != opened && sum == self.total).then_some(SandwichPart::After)
                }
                SandwichPart::Filling { opened, sum, digits } => {
                    (digits & bit == 0 && sum + digit <= self.total).then_some(
                        SandwichPart::Filling { opened, sum: sum + digit, digits: digits | bit },
                    )
                }
                _ => (!is_crust).then_some(stretch),
            }
        };
        constraints
            .line(&self.line, SandwichPart::Before, step, |stretch| stretch == SandwichPart::After);
    }
}
