//! Further rules as part of an exact-cover problem with colours.
//!
//! Each cell has a secondary item whose colour is its digit. Each constraint becomes an automaton, with a
//! primary item for each of its steps. An option of that is a transition: it colours the cell that it reads,
//! and the secondary items for the states before and after. So one set of options spells each solution.

use std::fmt::Write;

use super::{Constraints, FurtherRule};
use crate::puzzle::{Board, each_bit};

/// The items and options to add to those of a board's houses, as text.
#[derive(Default)]
pub struct RuleOptions {
    pub primary: Vec<String>,
    pub secondary: Vec<String>,
    /// Each on a line.
    pub options: String,
    allowed: Vec<u16>,
    /// For each cell, its lists of different cells.
    distinct: Vec<Vec<usize>>,
}

impl RuleOptions {
    pub fn new(board: &Board, rules: &[FurtherRule]) -> Self {
        let mut constraints = Constraints::new(board);
        rules.iter().for_each(|rule| rule.meaning().constrain(&mut constraints));
        state_as_lines(&mut constraints);
        let digit_of = |cell| format!("{}=", board.cell_name(cell));
        let mut all = Self {
            secondary: (0..board.cells()).map(digit_of).collect(),
            distinct: vec![Vec::new(); board.cells()],
            allowed: constraints.allowed,
            ..Self::default()
        };
        for (number, cells) in (1..).zip(&constraints.distinct) {
            cells.iter().for_each(|&cell| all.distinct[cell].push(number));
            all.secondary.extend((1..=board.size()).map(|digit| format!("u{number}#{digit}")));
        }
        for (number, (cells, automaton)) in (1..).zip(&constraints.lines) {
            let mut states = vec![automaton.start()];
            all.secondary.extend((0..=cells.len()).map(|step| format!("s{number}.{step}")));
            for (before, &cell) in cells.iter().enumerate() {
                let (step, cell) = (before + 1, digit_of(cell));
                all.primary.push(format!("k{number}.{step}"));
                for from in std::mem::take(&mut states) {
                    for way in automaton.transitions(from) {
                        let head = format!(
                            "k{number}.{step} s{number}.{before}:{from} s{number}.{step}:{}",
                            way.to
                        );
                        each_bit(way.digits.into())
                            .for_each(|bit| _ = writeln!(all.options, "{head} {cell}:{}", bit + 1));
                        states.push(way.to);
                    }
                }
                states.sort_unstable();
                states.dedup();
            }
        }
        all
    }

    /// The further items of the option that puts a digit, from 0, in a cell, unless the rules forbid that.
    pub fn items_of(&self, (cell, bit): (usize, usize)) -> Option<String> {
        let lists = self.distinct[cell].iter().map(|number| format!(" u{number}#{}", bit + 1));
        let items = format!(" {}:{}{}", self.secondary[cell], bit + 1, lists.collect::<String>());
        Some(items).filter(|_| self.allowed[cell] >> bit & 1 != 0)
    }
}

fn state_as_lines(constraints: &mut Constraints) {
    for (cells, table) in std::mem::take(&mut constraints.pairs) {
        let step = |first: i32, place, digit: i32| match place {
            0 => Some(digit),
            _ => (table[first as usize - 1] >> (digit - 1) & 1 != 0).then_some(0),
        };
        constraints.line(&cells, 0, step, |_| true);
    }
    for group in std::mem::take(&mut constraints.groups) {
        let step = |seen: u16, _, digit: i32| Some(seen | 1 << (digit - 1));
        let is_set = |seen| group.sets.is_empty() || group.sets.contains(&seen);
        constraints.line(&group.cells, 0, step, |seen| group.required & !seen == 0 && is_set(seen));
    }
    for sum in std::mem::take(&mut constraints.sums) {
        let (cells, factors): (Vec<_>, Vec<_>) = sum.terms.into_iter().unzip();
        let step = |so_far: i32, place: usize, digit| Some(so_far + factors[place] * digit);
        constraints.line(&cells, 0, step, |so_far| so_far == sum.total);
    }
    for parts in std::mem::take(&mut constraints.copies) {
        for counted in 1..=constraints.size() {
            let sign = |place| if place < parts[0].len() { 1 } else { -1 };
            let step = |surplus: i32, place, digit| {
                Some(surplus + i32::from(digit == counted) * sign(place))
            };
            constraints.line(&parts.concat(), 0, step, |surplus| surplus == 0);
        }
    }
}
