//! The matrix as bits: a set of the live options, and a table of those that each option rules out.
//!
//! Taking an option is one AND with its row of the table. Nothing is undone: a choice keeps a copy
//! of the state, which is a few words.

use std::sync::Arc;

use fearless_simd::Simd;

use super::problem::Bounds;
use super::{ItemKey, Layout, Problem};

const MOST_BYTES: usize = 256 << 20;
/// The words in a block. Sets are whole blocks, so that the loops over them are vectorised.
const BLOCK: usize = 4;

type WordBlock = [u64; BLOCK];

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
}

#[derive(Clone)]
pub struct Bits {
    tables: Arc<Tables>,
    state: Vec<WordBlock>,
    /// The saved state of each level, one after another.
    checkpoints: Vec<WordBlock>,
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
    option: u32,
}

fn set_bit(blocks: &mut [WordBlock], bit: usize, is_set: bool) {
    let word = &mut blocks.as_flattened_mut()[bit / 64];
    *word = *word & !(1 << (bit % 64)) | u64::from(is_set) << (bit % 64);
}

impl Bits {
    pub fn new(problem: &Problem) -> Result<Self, Unsupported> {
        if problem.bounds.iter().flatten().any(|&bounds| bounds != Bounds::ONCE) {
            return Err(Unsupported("simd cannot express multiplicities; use dlx".into()));
        }
        let ((places, primaries), options) = (problem.primary_first(), problem.options());
        let blocks = |bits: usize| bits.div_ceil(64 * BLOCK).max(1);
        let (option_blocks, state_blocks) = (blocks(options), blocks(options) + blocks(primaries));
        // The checkpoints may grow to one state for each primary item.
        let rows = options + problem.items() + primaries;
        let bytes = rows.saturating_mul(state_blocks * size_of::<WordBlock>());
        if bytes > MOST_BYTES {
            return Err(Unsupported(format!(
                "simd would need {} MiB for {options} options, and allows itself {}; use dlx",
                bytes.div_ceil(1 << 20),
                MOST_BYTES >> 20,
            )));
        }

        let mut options_of = vec![[0; BLOCK]; problem.items() * option_blocks];
        let mut colours = vec![Vec::new(); problem.items()];
        for option in 0..options {
            for entry in problem.option(option) {
                let place = places[entry.item as usize] as usize;
                set_bit(&mut options_of[place * option_blocks..], option, true);
                colours[place].push((entry.colour, option));
            }
        }
        let mut state = vec![[0; BLOCK]; state_blocks];
        (0..options).for_each(|bit| set_bit(&mut state, bit, true));
        (0..primaries).for_each(|bit| set_bit(&mut state[option_blocks..], bit, true));

        let mut survivors = state.repeat(options);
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
        options_of.truncate(primaries * option_blocks);
        let tables = Arc::new(Tables { option_blocks, state_blocks, options_of, survivors });
        Ok(Self { tables, state, checkpoints: Vec::new() })
    }

    /// The first live option of `item` from `start` on.
    #[inline(always)]
    fn next_option(&self, item: u32, start: usize) -> BitsBranch {
        let width = self.tables.option_blocks;
        let options = self.tables.options_of[item as usize * width..][..width].as_flattened();
        let (live, mut index) = (self.state.as_flattened(), start / 64);
        let mut word = options[index] & live[index] & (u64::MAX << (start % 64));
        while word == 0 {
            index += 1;
            word = options[index] & live[index];
        }
        BitsBranch { item, option: 64 * index as u32 + word.trailing_zeros() }
    }

    /// The open item for which `count` finds the fewest live options. Stops at an item with none.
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
        match width {
            1 => {
                let live = [self.state[0]];
                self.scarcest_by(
                    #[inline(always)]
                    |item| count_common(&live, &options_of[item..][..1]),
                )
            }
            _ => self.scarcest_by(
                #[inline(always)]
                |item| count_common(&self.state[..width], &options_of[item * width..][..width]),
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
        self.next_option(branch.item, branch.option as usize + 1)
    }

    #[inline(always)]
    fn take<const FORCED: bool>(&mut self, branch: BitsBranch) -> BitsKey {
        let survivors = &self.tables.survivors[branch.option as usize * self.tables.state_blocks..];
        for (block, survivors) in self.state.iter_mut().zip(survivors) {
            *block = std::array::from_fn(|word| block[word] & survivors[word]);
        }
        BitsKey::UNKNOWN
    }

    #[inline(always)]
    fn save(&mut self, level: usize) {
        self.checkpoints.truncate(level * self.state.len());
        self.checkpoints.extend(self.state.iter().copied());
    }

    #[inline(always)]
    fn rewind(&mut self, level: usize) {
        let saved = &self.checkpoints[level * self.state.len()..];
        self.state.iter_mut().zip(saved).for_each(|(block, saved)| *block = *saved);
    }

    fn option(&self, branch: BitsBranch) -> Option<usize> {
        Some(branch.option as usize)
    }
}
