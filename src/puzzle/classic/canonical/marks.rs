//! The canonical form of pencil marks, by trying the orders of the columns as rows tell them apart.

use super::{FACTORIALS, ORDERS, drop_repeats, next_rows, orientations};
use crate::puzzle::{ALL_DIGITS, Digits, Puzzle, bits, size};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MarksArrangement {
    orientation: usize,
    columns: [u8; 9],
    /// A bit for each place whose column could still change places with the one before it.
    tied: u16,
    used_rows: u16,
    /// Sets of digits that no cell has told apart yet, ordered by their new labels; padded with 0.
    classes: [Digits; 9],
}

/// A cell's sort key: a blank first, no candidates last. The function is its own inverse.
pub fn rank(digits: Digits) -> Digits {
    if digits == 0 || digits == ALL_DIGITS { digits ^ ALL_DIGITS } else { digits }
}

impl MarksArrangement {
    /// The smallest relabelling of `digits`: they split each class, and take its first labels.
    fn relabel(&mut self, digits: Digits) -> Digits {
        if digits == ALL_DIGITS {
            return digits;
        }
        let (mut relabelled, mut labelled, mut split) = (0, 0, 0);
        for class in std::mem::take(&mut self.classes) {
            relabelled |= ((1 << size(class & digits)) - 1) << labelled;
            labelled += size(class);
            for part in [class & digits, class & !digits].into_iter().filter(|&part| part != 0) {
                self.classes[split] = part;
                split += 1;
            }
        }
        relabelled
    }
}

/// The search for the smallest next row, with the arrangements that give it.
struct NextRow {
    smallest: [Digits; 9],
    /// The ways to the arrangement that is being extended.
    ways: u32,
    kept: Vec<(MarksArrangement, u32)>,
}

impl NextRow {
    /// Tries each order of the tied columns that gives other `cells`, from this `stack` on.
    fn extend(&mut self, from: MarksArrangement, cells: &[Digits; 9], stack: usize) {
        if stack == 3 {
            return self.kept.push((from, self.ways));
        }
        let (start, tied) = (3 * stack, from.tied >> (3 * stack) & 0b110);
        let cell = |place: usize| cells[usize::from(from.columns[start + place])];
        let group = |place: usize| (1..=place).filter(|place| tied >> place & 1 == 0).count();
        'orders: for order in &ORDERS[..if tied == 0 { 1 } else { 6 }] {
            let is_repeat =
                |(a, b): (usize, usize)| order[a] > order[b] && cell(order[a]) == cell(order[b]);
            if (0..3).any(|place| group(order[place]) != group(place))
                || [(0, 1), (0, 2), (1, 2)].into_iter().any(is_repeat)
            {
                continue;
            }
            let mut to = from;
            for (place, &source) in (start..).zip(order) {
                to.columns[place] = from.columns[start + source];
                if place > start && cell(source) != cell(order[place - start - 1]) {
                    to.tied &= !(1 << place);
                }
                let rank = rank(to.relabel(cell(source)));
                if rank > self.smallest[place] {
                    continue 'orders;
                } else if rank < self.smallest[place] {
                    self.smallest[place..].fill(Digits::MAX);
                    self.smallest[place] = rank;
                    self.kept.clear();
                }
            }
            self.extend(to, cells, stack + 1);
        }
    }
}

pub fn smallest(puzzle: &Puzzle) -> (Puzzle, u32) {
    let start = |index: usize| {
        let columns = std::array::from_fn(|c| (3 * ORDERS[index % 6][c / 3] + c % 3) as u8);
        let classes = std::array::from_fn(|class| if class == 0 { ALL_DIGITS } else { 0 });
        MarksArrangement { orientation: index / 6, columns, tied: 0o666, used_rows: 0, classes }
    };
    let (grids, mut form) = (orientations(&puzzle.candidates), Puzzle::EMPTY);
    let mut kept: Vec<_> = (0..2 * 6).map(|index| (start(index), 1)).collect();
    for (index, cells) in form.candidates.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let mut next = NextRow { smallest: [Digits::MAX; 9], ways: 0, kept: Vec::new() };
        for (from, ways) in kept {
            let (grid, rows) = (&grids[from.orientation], next_rows(from.used_rows));
            // Of equal rows in one band, the first will do.
            let twins = |row: usize| {
                bits(rows).filter(move |&it| it / 3 == row / 3 && grid[it] == grid[row])
            };
            for row in bits(rows).filter(|&row| twins(row).next() == Some(row)) {
                next.ways = ways * twins(row).count() as u32;
                next.extend(
                    MarksArrangement { used_rows: from.used_rows | 1 << row, ..from },
                    &grid[row],
                    0,
                );
            }
        }
        kept = next.kept;
        drop_repeats(&mut kept, index);
        *cells = next.smallest.map(rank);
    }
    let free_orders =
        |tied: u16| [0, 3, 6].map(|start| FACTORIALS[1 + size(tied >> start & 0b110)]);
    (form, kept.iter().map(|(it, ways)| ways * free_orders(it.tied).iter().product::<u32>()).sum())
}
