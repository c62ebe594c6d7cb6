//! A short search at fixed prices, on sets of bits. A step of it takes a hundredth of the time that new prices take, so
//! it finishes small subtrees, and those in which prices tell little.
//!
//! Options are numbered by net cost, so those that have become too dear are the end of a set, and an item's cheapest
//! option is its first. To add up those cheapest options for a closer bound does not pay.

use fearless_simd::dispatch;

use super::remainder::Remainder;
use crate::batch::Vectors;
use crate::cover::bits::{BLOCK, WordBlock};

const MOST_OPTIONS: usize = 4096;
const MOST_ITEMS: usize = 512;

/// A node on the path.
#[derive(Clone, Copy)]
struct SprintLevel {
    /// The net cost of the options taken.
    spent: i64,
    /// The blocks of its set of live options that are in use, and the length of its list of uncovered items.
    blocks: usize,
    open: usize,
    /// The item that it branches on, and the option that is being tried.
    item: usize,
    option: usize,
}

#[derive(Clone, Default)]
pub struct Sprint {
    /// For each option, its net cost or 0 if that is negative, and its index in the [`Remainder`].
    options: Vec<(i64, u32)>,
    width: usize,
    /// For each item, its options.
    sets: Vec<WordBlock>,
    path: Vec<SprintLevel>,
    /// For each level, its live options, and its items that must be covered.
    live: Vec<WordBlock>,
    open: Vec<u16>,
    is_covered: Vec<bool>,
    /// The options, as indices in the remainder, of which every solution has been reported.
    pub finished: Vec<u32>,
    pub guesses: u64,
}

impl Sprint {
    /// Sets the search up, unless the remainder is too large for it or has anything but plain items.
    pub fn start(&mut self, rest: &Remainder, net_costs: &[i64]) -> bool {
        let (items, count) = (&rest.items, net_costs.len());
        if count > MOST_OPTIONS
            || items.len() > MOST_ITEMS
            || rest.has_colours
            || items.iter().any(|it| it.most > 1)
        {
            return false;
        }
        self.options.clear();
        self.options.extend(net_costs.iter().map(|&it| it.max(0)).zip(0..));
        self.options.sort_unstable();
        self.width = count.div_ceil(64 * BLOCK);
        self.sets.clear();
        self.sets.resize(items.len() * self.width, [0; _]);
        let sets = self.sets.as_flattened_mut();
        for (bit, &(_, index)) in self.options.iter().enumerate() {
            let mut needed = 0;
            for &item in rest.items_of(index as usize) {
                sets[item as usize * self.width * BLOCK + bit / 64] |= 1 << (bit % 64);
                needed += items[item as usize].least as usize;
            }
            if needed == 0 {
                return false;
            }
        }
        self.open.clear();
        self.open.extend((0..items.len() as u16).filter(|&it| items[usize::from(it)].least > 0));
        self.path.clear();
        self.path.push(SprintLevel {
            spent: 0,
            blocks: self.width,
            open: self.open.len(),
            item: 0,
            option: 0,
        });
        self.open.resize((self.open.len() + 1) * items.len(), 0);
        self.live.resize((self.path[0].open + 1) * self.width, [0; _]);
        self.live[..self.width].fill([u64::MAX; _]);
        self.is_covered.clear();
        self.is_covered.resize(items.len(), false);
        self.finished.clear();
        true
    }

    /// Looks for the solutions with a net cost of at most `slack`, and tells whether it got through them within `effort`.
    /// `report` gets the indices in the remainder of the options of each, and returns the slack from then on.
    pub fn run(
        &mut self,
        vectors: Vectors,
        rest: &Remainder,
        mut slack: i64,
        effort: &mut i64,
        report: &mut dyn FnMut(&mut dyn Iterator<Item = u32>) -> i64,
    ) -> bool {
        dispatch!(vectors.level(), _simd => {
            let mut has_branch = self.choose(slack, effort);
            loop {
                if !has_branch {
                    self.path.pop();
                    match self.path[..] {
                        [] => return true,
                        [root] => self.finished.push(self.options[root.option].1),
                        _ => {}
                    }
                }
                if *effort < 0 {
                    return false;
                }
                has_branch = self.take_next(rest, slack) && {
                    if self.path[self.path.len() - 1].open == 0 {
                        let taken = self.path[..self.path.len() - 1].iter();
                        slack = report(&mut taken.map(|level| self.options[level.option].1));
                        false
                    } else {
                        self.choose(slack, effort)
                    }
                };
            }
        })
    }

    /// Drops the options that are too dear for the last level, and gives it the item with the fewest. Returns false at a dead end.
    #[inline(always)]
    fn choose(&mut self, slack: i64, effort: &mut i64) -> bool {
        let (depth, width) = (self.path.len() - 1, self.width);
        let level = &mut self.path[depth];
        let left = slack - level.spent;
        let affordable = self.options.partition_point(|it| it.0 <= left);
        level.blocks = level.blocks.min(affordable.div_ceil(64 * BLOCK));
        let live = self.live[depth * width..][..level.blocks].as_flattened_mut();
        for (index, word) in live.iter_mut().enumerate().skip(affordable / 64) {
            *word &= if index == affordable / 64 { (1 << (affordable % 64)) - 1 } else { 0 };
        }
        let live = &self.live[depth * width..][..level.blocks];
        let mut fewest = u64::MAX;
        for &item in &self.open[depth * self.is_covered.len()..][..level.open] {
            let set = &self.sets[usize::from(item) * width..][..live.len()];
            let mut counts = [0; BLOCK];
            for (live, set) in live.iter().zip(set) {
                counts = std::array::from_fn(|word| {
                    counts[word] + u64::from((live[word] & set[word]).count_ones())
                });
            }
            fewest = fewest.min(counts.iter().sum::<u64>() << 16 | u64::from(item));
            *effort -= live.len() as i64 + 2;
            if fewest >> 16 == 0 {
                return false;
            }
        }
        level.item = (fewest & 0xffff) as usize;
        self.guesses += u64::from(fewest >> 16 > 1);
        true
    }

    /// Adds a level for the next option of the last level's item, if there is one that is cheap enough.
    #[inline(always)]
    fn take_next(&mut self, rest: &Remainder, slack: i64) -> bool {
        let (depth, width, stride) = (self.path.len() - 1, self.width, self.is_covered.len());
        let level = &mut self.path[depth];
        let (live, next) = self.live[depth * width..].split_at_mut(width);
        let Some(option) = first_common(&live[..level.blocks], &self.sets[level.item * width..])
        else {
            return false;
        };
        let (spent, index) =
            (level.spent.saturating_add(self.options[option].0), self.options[option].1);
        if spent > slack {
            return false;
        }
        live.as_flattened_mut()[option / 64] &= !(1 << (option % 64));
        level.option = option;
        let (next, items) = (&mut next[..level.blocks], rest.items_of(index as usize));
        next.iter_mut().zip(live).for_each(|(next, live)| *next = *live);
        for &item in items {
            self.is_covered[item as usize] = true;
            for (next, set) in next.iter_mut().zip(&self.sets[item as usize * width..]) {
                *next = std::array::from_fn(|word| next[word] & !set[word]);
            }
        }
        let ((open, still_open), mut count) = (self.open[depth * stride..].split_at_mut(stride), 0);
        for &item in &open[..level.open] {
            still_open[count] = item;
            count += usize::from(!self.is_covered[usize::from(item)]);
        }
        items.iter().for_each(|&item| self.is_covered[item as usize] = false);
        let child = SprintLevel { spent, open: count, ..*level };
        self.path.push(child);
        true
    }
}

#[inline(always)]
fn first_common(one: &[WordBlock], other: &[WordBlock]) -> Option<usize> {
    let words = one.as_flattened().iter().zip(other.as_flattened()).map(|(one, other)| one & other);
    words
        .enumerate()
        .find(|&(_, word)| word != 0)
        .map(|(index, word)| 64 * index + word.trailing_zeros() as usize)
}
