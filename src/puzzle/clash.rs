//! Givens that break the rules as they stand.

use std::fmt;

use super::{Cell, Cells, HOUSES, House, Puzzle};

/// Two givens with the same digit in one row, column or box.
///
/// It displays as `r1c1 and r1c5 both hold 5 in row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    cells: [Cell; 2],
    digit: u8,
    house: House,
}

impl Clash {
    /// The two cells, in reading order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// The digit that both hold.
    pub fn digit(&self) -> u8 {
        self.digit
    }
}

impl Puzzle {
    /// The first two givens that clash, looking through rows, then columns, then boxes.
    /// A puzzle may be free of clashes and still have no solution.
    pub fn clash(&self) -> Option<Clash> {
        let digits = self.digits();
        HOUSES.iter().enumerate().find_map(|(house, cells)| {
            let mut holders = [None; 10];
            cells.iter().find_map(|&index| {
                let cell = Cell::at(index.into());
                let digit = digits[cell.index()];
                let earlier = holders[usize::from(digit)].replace(cell)?;
                let cells = [earlier, cell];
                (digit != 0).then_some(Clash { cells, digit, house: House::at(house) })
            })
        })
    }

    /// Every given that some other one clashes with.
    pub(crate) fn clashing_cells(&self) -> Cells {
        let digits = self.digits();
        let digit = |cell: Cell| digits[cell.index()];
        let is_repeated = |cell| Cells::peers(cell).into_iter().any(|it| digit(it) == digit(cell));
        Cells::ALL.filter(|cell| digit(cell) != 0 && is_repeated(cell))
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], digit) = (self.cells, self.digit);
        write!(f, "{first} and {second} both hold {digit} in {}", self.house)
    }
}
