//! The rules that a part-filled grid has broken already. Each rule is judged alone, and a blank may hold any
//! digit, so this sees no further than a player does at a glance.

use std::collections::{BTreeMap, BTreeSet};

use super::{Automaton, Constraints, DigitGroup, FurtherRule, LinearSum, PairTable};
use crate::puzzle::{PuzzleView, each_bit};

impl PuzzleView<'_> {
    /// The filled cells that break a house or a further rule.
    pub(crate) fn clashing_cells(self) -> BTreeSet<usize> {
        let in_houses = self.board().houses().iter().flat_map(|house| self.repeats(&house.cells));
        let of_rules = self.further_rules().iter().flat_map(|rule| self.breaking(rule));
        in_houses.chain(of_rules).collect()
    }

    /// The filled cells that leave `rule` no way to hold.
    fn breaking(self, rule: &FurtherRule) -> Vec<usize> {
        let mut asked = Constraints::new(self.board());
        rule.meaning().constrain(&mut asked);
        let mut cells = Vec::new();
        if asked.allowed.contains(&0) {
            cells.extend(rule.meaning().cells());
        }
        let is_barred =
            |&(cell, &allowed): &(_, &u16)| allowed != 0 && self.may_be(cell) & allowed == 0;
        cells.extend(asked.allowed.iter().enumerate().filter(is_barred).map(|(cell, _)| cell));
        cells.extend(asked.distinct.iter().flat_map(|group| self.repeats(group)));
        let pairs = asked.pairs.iter().filter(|&(&pair, table)| !self.may_pair(pair, table));
        cells.extend(pairs.flat_map(|(pair, _)| pair));
        let groups = asked.groups.iter().filter(|group| !self.may_hold(group));
        cells.extend(groups.flat_map(|group| &group.cells));
        let sums = asked.sums.iter().filter(|sum| !self.may_add_up(sum));
        cells.extend(sums.flat_map(|sum| sum.terms.iter().map(|&(cell, _)| cell)));
        let lines = asked.lines.iter().filter(|(line, automaton)| !self.may_spell(line, automaton));
        cells.extend(lines.flat_map(|(line, _)| line));
        let copies = asked.copies.iter().filter(|[one, other]| !self.may_match(one, other));
        cells.extend(copies.flatten().flatten());
        if cells.is_empty() && !self.may_chain(&asked.pairs) {
            cells.extend(rule.meaning().cells());
        }
        cells.retain(|&cell| self.given(cell).is_some());
        cells
    }

    /// The digit of a filled cell, or any digit, as bits.
    fn may_be(self, cell: usize) -> u16 {
        self.given(cell).map_or(self.board().all_digits() as u16, |bit| 1 << bit)
    }

    fn digits_in(self, cells: &[usize]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.given(cell)).collect()
    }

    fn repeats(self, cells: &[usize]) -> Vec<usize> {
        let digits = self.digits_in(cells);
        let is_repeated = |digit| digits.iter().filter(|&&it| it == digit).count() > 1;
        cells.iter().copied().filter(|&cell| self.given(cell).is_some_and(is_repeated)).collect()
    }

    fn may_pair(self, [first, second]: [usize; 2], table: &PairTable) -> bool {
        each_bit(self.may_be(first).into()).any(|bit| table[bit] & self.may_be(second) != 0)
    }

    /// Whether the pairs leave each cell a digit, also across blanks, as between a thermometer's 5 and 3.
    fn may_chain(self, pairs: &BTreeMap<[usize; 2], PairTable>) -> bool {
        let mut left: Vec<_> = (0..self.board().cells()).map(|cell| self.may_be(cell)).collect();
        loop {
            let before = left.clone();
            for (&[first, second], table) in pairs {
                let fitting =
                    each_bit(left[first].into()).filter(|&it| table[it] & left[second] != 0);
                let (own, others) =
                    fitting.fold((0, 0), |(own, all), it| (own | 1 << it, all | table[it]));
                (left[first], left[second]) = (own, left[second] & others);
            }
            if left == before {
                return !left.contains(&0);
            }
        }
    }

    fn may_hold(self, DigitGroup { cells, required, sets }: &DigitGroup) -> bool {
        let digits = self.digits_in(cells);
        let held = digits.iter().fold(0_u16, |held, bit| held | 1 << bit);
        let fits = |set: &u16| held & !set == 0 && held.count_ones() as usize == digits.len();
        (required & !held).count_ones() as usize <= cells.len() - digits.len()
            && (sets.is_empty() || sets.iter().any(fits))
    }

    fn may_add_up(self, sum: &LinearSum) -> bool {
        let (mut least, mut most) = (0, 0);
        for &(cell, factor) in &sum.terms {
            let digits = self.given(cell).map_or([1, self.board().size()], |bit| [bit + 1; 2]);
            let [one, other] = digits.map(|digit| i64::from(factor) * digit as i64);
            (least, most) = (least + one.min(other), most + one.max(other));
        }
        (least..=most).contains(&sum.total.into())
    }

    fn may_spell(self, line: &[usize], automaton: &Automaton) -> bool {
        let step = |states: BTreeSet<u32>, &cell: &usize| {
            let ways = states.into_iter().flat_map(|state| automaton.transitions(state));
            ways.filter(|way| way.digits & self.may_be(cell) != 0).map(|way| way.to).collect()
        };
        !line.iter().fold([automaton.start()].into(), step).is_empty()
    }

    /// Whether `other` has room for each digit of `one`. The two have as many cells.
    fn may_match(self, one: &[usize], other: &[usize]) -> bool {
        let (own, others) = (self.digits_in(one), self.digits_in(other));
        let times = |digits: &[usize], digit| digits.iter().filter(|&&it| it == digit).count();
        let needed = |digit| times(&own, digit).max(times(&others, digit));
        (0..self.board().size()).map(needed).sum::<usize>() <= other.len()
    }
}
