//! Tells whether the bits or the links search a problem faster, by counting what a short search on the links does.
//!
//! A step on the links costs in proportion to the nodes that it unlinks. On the bits it is the open items times the
//! length of a set of options. So the bits win on small or dense problems, and the links on large and sparse ones.

use fearless_simd::dispatch;

use super::bits::Bits;
use super::links::Links;
use super::{Problem, Search, SearchEvent};
use crate::batch::Vectors;

/// The guesses and solutions of the trial. Only the second half is counted, since the first is spent near the root.
const STEPS: u64 = 512;
/// The time to unlink a node and to link it again, and that of a step besides, in blocks of bits that could be counted meanwhile.
const BLOCKS_PER_NODE: usize = 4;
const BLOCKS_PER_STEP: usize = 16;

pub fn are_bits_quicker(problem: &Problem, links: Links, vectors: Vectors) -> bool {
    let (option_blocks, state_blocks, _) = Bits::size(problem);
    let (mut search, mut steps) = (Search::new(links, 0), STEPS);
    let (mut on_links, mut on_bits, mut unlinked) = (0, 0, Vec::new());
    for half in [STEPS / 2, 0] {
        (on_links, on_bits) = (0, 0);
        let mut observe = |links: &Links, depth: usize| {
            let (now, open_items) = links.load();
            unlinked.truncate(depth - 1);
            on_links += BLOCKS_PER_STEP + BLOCKS_PER_NODE * (now - unlinked.last().unwrap_or(&0));
            on_bits += open_items * option_blocks + state_blocks;
            unlinked.push(now);
        };
        while steps > half {
            let mut guesses = steps - half;
            let event = dispatch!(vectors.level(), simd => search.advance(simd, &mut guesses, &mut observe));
            if event == SearchEvent::Exhausted {
                // So short a search does not pay for the table.
                return false;
            }
            steps = half + guesses.saturating_sub(1);
        }
    }
    on_bits < on_links
}
