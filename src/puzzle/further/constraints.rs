//! The few mechanisms in which every rule is stated for the search.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Automaton;
use crate::puzzle::Board;

/// For each digit of one cell, from 0, the digits that another cell may then have, as bits.
pub type PairTable = [u16; 16];

/// Cells that between them hold certain digits. Sets of digits are bits.
#[derive(Clone, Debug)]
pub struct DigitGroup {
    pub cells: Vec<usize>,
    /// Each of these is in some cell.
    pub required: u16,
    /// If there are any, the cells differ and hold just the digits of one of them.
    pub sets: Vec<u16>,
}

/// The digits of some cells, each times its factor, add up to `total`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinearSum {
    /// Each cell once, ascending, with a factor that is not 0.
    pub terms: Vec<(usize, i32)>,
    pub total: i32,
}

/// What the rules of one puzzle ask, beyond the houses of `board`.
pub struct Constraints<'a> {
    pub board: &'a Board,
    /// For each cell, the digits that it may have.
    pub allowed: Vec<u16>,
    /// Lists of cells in which no digit repeats.
    pub distinct: Vec<Vec<usize>>,
    pub groups: Vec<DigitGroup>,
    /// The table from the first cell to the second, which is the later one.
    pub pairs: BTreeMap<[usize; 2], PairTable>,
    pub sums: Vec<LinearSum>,
    /// Cells whose digits, in this order, the automaton accepts.
    pub lines: Vec<(Vec<usize>, Arc<Automaton>)>,
    /// Two lists of cells that hold each digit equally often.
    pub copies: Vec<[Vec<usize>; 2]>,
}

impl<'a> Constraints<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            allowed: vec![board.all_digits() as u16; board.cells()],
            distinct: Vec::new(),
            groups: Vec::new(),
            pairs: BTreeMap::new(),
            sums: Vec::new(),
            lines: Vec::new(),
            copies: Vec::new(),
        }
    }

    /// The greatest digit.
    pub fn size(&self) -> i32 {
        self.board.size() as i32
    }

    /// The digits for which `is_wanted` holds, as bits.
    pub fn digits(&self, is_wanted: impl Fn(i32) -> bool) -> u16 {
        (1..=self.size()).map(|digit| u16::from(is_wanted(digit)) << (digit - 1)).sum()
    }

    pub fn allow(&mut self, cell: usize, is_allowed: impl Fn(i32) -> bool) {
        self.allowed[cell] &= self.digits(is_allowed);
    }

    /// States a rule that no grid keeps.
    pub fn contradict(&mut self) {
        self.allowed[0] = 0;
    }

    /// `cells` must be different cells.
    pub fn all_differ(&mut self, cells: &[usize]) {
        if cells.len() > self.board.size() {
            return self.contradict();
        }
        self.distinct.push(cells.into());
    }

    /// The digits of the two cells, which may be one, are such that `fits` holds.
    pub fn pair(&mut self, [first, second]: [usize; 2], fits: impl Fn(i32, i32) -> bool) {
        if first == second {
            return self.allow(first, |digit| fits(digit, digit));
        }
        let fits = |early, late| if first < second { fits(early, late) } else { fits(late, early) };
        let rows: PairTable = std::array::from_fn(|bit| match bit as i32 + 1 {
            early if early <= self.size() => self.digits(|late| fits(early, late)),
            _ => 0,
        });
        let table = self.pairs.entry([first.min(second), first.max(second)]).or_insert(rows);
        table.iter_mut().zip(rows).for_each(|(row, more)| *row &= more);
    }

    /// [`pair`](Self::pair) for each cell of `line` and the next.
    pub fn steps(&mut self, line: &[usize], fits: impl Fn(i32, i32) -> bool) {
        line.windows(2).for_each(|step| self.pair([step[0], step[1]], &fits));
    }

    /// A cell may be in several of `terms`.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (usize, i32)>, total: i32) {
        let mut factors = BTreeMap::new();
        terms.into_iter().for_each(|(cell, factor)| *factors.entry(cell).or_insert(0) += factor);
        let terms: Vec<_> = factors.into_iter().filter(|&(_, factor)| factor != 0).collect();
        let adds_up = |sum: i64| sum == i64::from(total);
        let times = |factor: i32, digit: i32| i64::from(factor) * i64::from(digit);
        match terms[..] {
            [] if total == 0 => {}
            [] => self.contradict(),
            [(cell, factor)] => self.allow(cell, |digit| adds_up(times(factor, digit))),
            _ => self.sums.push(LinearSum { terms, total }),
        }
    }

    pub fn total(&mut self, cells: &[usize], total: i32) {
        self.sum(cells.iter().map(|&cell| (cell, 1)), total);
    }

    pub fn equal_sums(&mut self, left: &[usize], right: &[usize]) {
        let left = left.iter().map(|&cell| (cell, 1));
        self.sum(left.chain(right.iter().map(|&cell| (cell, -1))), 0);
    }

    /// All of `parts` have the same sum.
    pub fn one_sum(&mut self, mut parts: Vec<Vec<usize>>) {
        /// Each part is tied to this many, the shortest, whose sums are the first to be known.
        const MOST_TIES: usize = 4;
        parts.sort_by_key(Vec::len);
        for (index, part) in parts.iter().enumerate() {
            parts[..index.min(MOST_TIES)].iter().for_each(|other| self.equal_sums(part, other));
        }
    }

    /// The digits that an automaton's state can afford to remember, in order not to take one twice.
    pub fn remembered_digits(&self) -> u16 {
        if self.size() <= 9 { u16::MAX } else { 0 }
    }

    /// The digits of `cells` lead from `start` through `step` to a state for which `accepts` holds.
    /// `step` is given a state, the place of a cell and its digit.
    pub fn line<S: Copy + Ord>(
        &mut self,
        cells: &[usize],
        start: S,
        step: impl Fn(S, usize, i32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) {
        let Some(automaton) = Automaton::unrolled(cells.len(), self.size(), start, step, accepts)
        else {
            return self.contradict();
        };
        let known = self.lines.iter().map(|(_, known)| known).find(|it| ***it == automaton);
        let automaton = known.cloned().unwrap_or_else(|| Arc::new(automaton));
        self.lines.push((cells.into(), automaton));
    }
}
