//! The matrix as bits: a set of the live options, and a table of those that each option rules out.
//!
//! Taking an option is one AND with its row of the table. Nothing is undone: a choice keeps a copy
//! of the state, which is a few words.
//!
//! An item with bounds is not in that table. Its uses are counted, and it branches as on the [links](super::links), so
//! both find the solutions in one order.

use std::convert::identity;
use std::sync::Arc;

use fearless_simd::Simd;

use super::problem::Bounds;
use super::{ItemKey, Layout, Problem};

const MOST_BYTES: usize = 256 << 20;
/// The words in a block. Sets are whole blocks, so that the loops over them are vectorised.
pub const BLOCK: usize = 4;

pub type WordBlock = [u64; BLOCK];

/// For each bit of a block, the block with that bit and all later ones.
static FROM_BIT: [WordBlock; 64 * BLOCK] = {
    let (mut blocks, mut bit) = ([[u64::MAX; BLOCK]; _], 1);
    while bit < 64 * BLOCK {
        blocks[bit] = blocks[bit - 1];
        blocks[bit][(bit - 1) / 64] <<= 1;
        bit += 1;
    }
    blocks
};

/// A problem that the chosen engine cannot express or hold. It displays the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unsupported(pub(crate) String);

/// The read-only tables that all copies of a search share.
struct Tables {
    /// The blocks in a set of options. A state is such a set, then a set of the open primary items.
    option_blocks: usize,
    state_blocks: usize,
    /// For each primary item, its options.
    options_of: Vec<WordBlock>,
    /// For each option, the bits of a state that stay set when the option is taken.
    survivors: Vec<WordBlock>,
    /// The bounds of each primary item. It is empty if all are 1 to 1.
    bounds: Vec<Bounds>,
    /// For each entry of `bounds`, the bits of a state that stay set when the item takes no more options.
    closers: Vec<WordBlock>,
    /// The bounded items of all options, and where those of each option start.
    bounded: Vec<u32>,
    starts: Vec<u32>,
}

#[derive(Clone)]
pub struct Bits {
    tables: Arc<Tables>,
    state: Vec<WordBlock>,
    /// The saved state of each level, one after another.
    checkpoints: Vec<WordBlock>,
    /// For each entry of `Tables::bounds`, its least uses minus those so far. They are saved like the state.
    needs: Vec<i32>,
    saved_needs: Vec<i32>,
}

/// The item's branch count in the upper half, and its number in the lower.
#[derive(Clone, Copy)]
pub struct BitsKey(u64);

impl ItemKey for BitsKey {
    const UNKNOWN: Self = Self(u64::MAX);

    #[inline(always)]
    fn branch_count(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    fn is_solved(self) -> bool {
        self.0 == u64::MAX
    }
}

#[derive(Clone, Copy)]
pub struct BitsBranch {
    item: u32,
    /// `None` for the last branch of an item that need not be used again.
    option: Option<u32>,
}

fn set_bit(blocks: &mut [WordBlock], bit: usize, is_set: bool) {
    let word = &mut blocks.as_flattened_mut()[bit / 64];
    *word = *word & !(1 << (bit % 64)) | u64::from(is_set) << (bit % 64);
}

impl Bits {
    /// The blocks in a set of options and in a state, and the bytes that the tables and a search may take.
    pub fn size(problem: &Problem) -> (usize, usize, usize) {
        let (primaries, options) = (problem.bounds.iter().flatten().count(), problem.options());
        let blocks = |bits: usize| bits.div_ceil(64 * BLOCK).max(1);
        let (option_blocks, state_blocks) = (blocks(options), blocks(options) + blocks(primaries));
        let state_bytes = state_blocks * size_of::<WordBlock>();
        // The checkpoints may grow to one for each use of an item.
        let uses = problem
            .bounds
            .iter()
            .flatten()
            .map(|it| it.most as usize)
            .fold(0, usize::saturating_add);
        let needs_bytes = if problem.has_multiplicities() { 4 * primaries } else { 0 };
        let checkpoints = uses.min(options + primaries).saturating_mul(state_bytes + needs_bytes);
        let tables = (options + problem.items() + needs_bytes / 4).saturating_mul(state_bytes);
        (option_blocks, state_blocks, tables.saturating_add(checkpoints))
    }

    pub fn new(problem: &Problem) -> Result<Self, Unsupported> {
        let ((places, primaries), options) = (problem.primary_first(), problem.options());
        let (option_blocks, state_blocks, bytes) = Self::size(problem);
        if bytes > MOST_BYTES {
            return Err(Unsupported(format!(
                "simd would need {} MiB for {options} options, and allows itself {}; use dlx",
                bytes.div_ceil(1 << 20),
                MOST_BYTES >> 20,
            )));
        }

        let mut bounds: Vec<_> = problem.bounds.iter().flatten().copied().collect();
        bounds.truncate(if problem.has_multiplicities() { primaries } else { 0 });
        let (mut bounded, mut starts) = (Vec::new(), vec![0]);
        let mut options_of = vec![[0; BLOCK]; problem.items() * option_blocks];
        let mut colours = vec![Vec::new(); problem.items()];
        for option in 0..options {
            for entry in problem.option(option) {
                let place = places[entry.item as usize] as usize;
                set_bit(&mut options_of[place * option_blocks..], option, true);
                match bounds.get(place) {
                    None | Some(&Bounds::ONCE) => colours[place].push((entry.colour, option)),
                    Some(_) => bounded.push(place as u32),
                }
            }
            starts.push(bounded.len() as u32);
        }
        let mut state = vec![[0; BLOCK]; state_blocks];
        (0..options).for_each(|bit| set_bit(&mut state, bit, true));
        (0..primaries).for_each(|bit| set_bit(&mut state[option_blocks..], bit, true));

        let mut survivors = state.repeat(options);
        (0..options).for_each(|it| set_bit(&mut survivors[it * state_blocks..], it, false));
        for (place, mut holders) in colours.into_iter().enumerate() {
            holders.sort_unstable();
            for alike in holders.chunk_by(|a, b| a.0 == b.0) {
                let mut conflicts = options_of[place * option_blocks..][..option_blocks].to_vec();
                let sharers = alike.iter().filter(|&&(colour, _)| colour != 0);
                sharers.for_each(|&(_, option)| set_bit(&mut conflicts, option, false));
                for &(_, option) in alike {
                    let row = &mut survivors[option * state_blocks..][..state_blocks];
                    row.as_flattened_mut()
                        .iter_mut()
                        .zip(conflicts.as_flattened())
                        .for_each(|(word, conflicts)| *word &= !conflicts);
                    if place < primaries {
                        set_bit(&mut row[option_blocks..], place, false);
                    }
                }
            }
        }
        let mut closers = state.repeat(bounds.len());
        for (item, row) in closers.chunks_mut(state_blocks).enumerate() {
            let own = options_of[item * option_blocks..][..option_blocks].as_flattened();
            row.as_flattened_mut().iter_mut().zip(own).for_each(|(word, own)| *word &= !own);
            set_bit(&mut row[option_blocks..], item, false);
        }
        options_of.truncate(primaries * option_blocks);
        let needs = bounds.iter().map(|it| it.least as i32).collect();
        let tables = Tables {
            option_blocks,
            state_blocks,
            options_of,
            survivors,
            bounds,
            closers,
            bounded,
            starts,
        };
        let (checkpoints, saved_needs) = (Vec::new(), Vec::new());
        Ok(Self { tables: Arc::new(tables), state, checkpoints, needs, saved_needs })
    }

    /// The branch with the first live option of `item` from `start` on.
    #[inline(always)]
    fn next_option(&self, item: u32, start: usize) -> BitsBranch {
        let width = self.tables.option_blocks;
        let options = self.tables.options_of[item as usize * width..][..width].as_flattened();
        let (live, mut mask) = (self.state.as_flattened(), u64::MAX << (start % 64));
        for index in start / 64..options.len() {
            let word = options[index] & live[index] & std::mem::replace(&mut mask, u64::MAX);
            if word != 0 {
                return BitsBranch {
                    item,
                    option: Some(64 * index as u32 + word.trailing_zeros()),
                };
            }
        }
        BitsBranch { item, option: None }
    }

    /// Takes a branch of a problem with bounds, but for the option's row of the table.
    #[inline(always)]
    fn count_uses<const FORCED: bool>(&mut self, BitsBranch { item, option }: BitsBranch) {
        let (tables, state) = (&*self.tables, &mut self.state[..]);
        let without = |item: u32| &tables.closers[item as usize * tables.state_blocks..];
        let Some(option) = option.map(|it| it as usize) else { return keep(state, without(item)) };
        // The earlier branches have had the solutions with earlier options of this item.
        if !FORCED {
            let last = option / (64 * BLOCK);
            keep(&mut state[..last], without(item));
            let (block, others) = (state[last], without(item)[last]);
            let from_option = &FROM_BIT[option % (64 * BLOCK)];
            state[last] =
                std::array::from_fn(|word| block[word] & (others[word] | from_option[word]));
        }
        for &item in
            &tables.bounded[tables.starts[option] as usize..tables.starts[option + 1] as usize]
        {
            let (need, Bounds { least, most }) =
                (&mut self.needs[item as usize], tables.bounds[item as usize]);
            *need -= 1;
            if *need == least as i32 - most as i32 {
                keep(state, without(item));
            }
        }
    }

    /// The branch count of an item with so many live options, in a problem with bounds.
    #[inline(always)]
    fn bounded_count(&self, item: usize, options: u64) -> u64 {
        (options + 1).saturating_sub(self.needs[item].max(0) as u64)
    }

    /// The open item for which `count` finds the fewest live options. Stops at an item with none. To stop at one with a
    /// single option is no faster.
    #[inline(always)]
    fn scarcest_by(&self, count: impl Fn(usize) -> u64) -> BitsKey {
        let mut best = BitsKey::UNKNOWN;
        for (index, &(mut open)) in
            self.state[self.tables.option_blocks..].as_flattened().iter().enumerate()
        {
            while open != 0 {
                let item = 64 * index + open.trailing_zeros() as usize;
                best.0 = best.0.min(count(item) << 32 | item as u64);
                open &= open - 1;
                if best.branch_count() == 0 {
                    return best;
                }
            }
        }
        best
    }
}

/// Works on whole blocks, since a vector cannot be loaded quickly just after one of its words has been stored.
#[inline(always)]
fn keep(state: &mut [WordBlock], kept: &[WordBlock]) {
    for (block, kept) in state.iter_mut().zip(kept) {
        *block = std::array::from_fn(|word| block[word] & kept[word]);
    }
}

#[inline(always)]
fn count_common(one: &[WordBlock], other: &[WordBlock]) -> u64 {
    let pairs = one.as_flattened().iter().zip(other.as_flattened());
    pairs.map(|(one, other)| u64::from((one & other).count_ones())).sum()
}

impl Layout for Bits {
    type Key = BitsKey;
    type Branch = BitsBranch;

    #[inline(always)]
    fn scarcest<S: Simd>(&mut self, _: S) -> BitsKey {
        let (options_of, width) = (&self.tables.options_of[..], self.tables.option_blocks);
        let first = [self.state[0]];
        let in_one_block = identity(
            #[inline(always)]
            |item: usize| count_common(&first, &options_of[item..][..1]),
        );
        let in_many = identity(
            #[inline(always)]
            |item: usize| count_common(&self.state[..width], &options_of[item * width..][..width]),
        );
        match (width, self.needs.is_empty()) {
            (1, true) => self.scarcest_by(in_one_block),
            (_, true) => self.scarcest_by(in_many),
            (1, false) => self.scarcest_by(
                #[inline(always)]
                |item| self.bounded_count(item, in_one_block(item)),
            ),
            (_, false) => self.scarcest_by(
                #[inline(always)]
                |item| self.bounded_count(item, in_many(item)),
            ),
        }
    }

    #[inline(always)]
    fn only_branch(&self, key: BitsKey) -> BitsBranch {
        self.next_option(key.0 as u32, 0)
    }

    #[inline(always)]
    fn open_choice<S: Simd>(&mut self, _: S, scarcest: BitsKey) -> (BitsBranch, usize) {
        (self.only_branch(scarcest), scarcest.branch_count())
    }

    #[inline(always)]
    fn next_branch(&self, branch: BitsBranch) -> BitsBranch {
        self.next_option(branch.item, branch.option.map_or(0, |it| it as usize + 1))
    }

    #[inline(always)]
    fn take<const FORCED: bool>(&mut self, branch: BitsBranch) -> BitsKey {
        if !self.needs.is_empty() {
            self.count_uses::<FORCED>(branch);
        }
        let Some(option) = branch.option else { return BitsKey::UNKNOWN };
        let survivors = &self.tables.survivors[option as usize * self.tables.state_blocks..];
        keep(&mut self.state, survivors);
        BitsKey::UNKNOWN
    }

    #[inline(always)]
    fn save(&mut self, level: usize) {
        self.checkpoints.truncate(level * self.state.len());
        self.checkpoints.extend(self.state.iter().copied());
        if !self.needs.is_empty() {
            self.saved_needs.truncate(level * self.needs.len());
            self.saved_needs.extend_from_slice(&self.needs);
        }
    }

    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        let saved = &self.checkpoints[level * self.state.len()..];
        self.state.iter_mut().zip(saved).for_each(|(block, saved)| *block = *saved);
        if let count @ 1.. = self.needs.len() {
            self.needs.copy_from_slice(&self.saved_needs[level * count..][..count]);
        }
    }

    fn remaining_bounds(&self, branch: BitsBranch) -> Option<(usize, usize)> {
        let bounds =
            self.tables.bounds.get(branch.item as usize).filter(|&&it| it != Bounds::ONCE)?;
        let need = self.needs[branch.item as usize];
        Some((need.max(0) as usize, (need + (bounds.most - bounds.least) as i32) as usize))
    }

    fn option(&self, branch: BitsBranch) -> Option<usize> {
        branch.option.map(|it| it as usize)
    }
}
