//! Houses, cages and other groups of cells that must hold certain digits, 16 at a time.
//!
//! A [`GroupBlock`] has a group in each lane. Its state is some rows of lanes:
//!
//! ```text
//!               group 0  group 1  …  group 15
//! live sets     a bit for each set of digits that the group may still hold
//! 2, 3, 4       the digits that it needs and that had just so many places at the last look
//! first cell    the candidates of that cell, copied whenever they change
//! second cell   (0 where a group has fewer cells)
//! …
//! ```
//!
//! So one sweep over the rows finds the hidden singles and the dead sets of 16 groups, without a branch.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::cell_set::Peers;
use super::{Panel, each_one};
use crate::puzzle::Board;
use crate::puzzle::further::DigitGroup;

const LANES: usize = 16;
pub const MOST_SETS: usize = 16;
/// The rows of a block's state before those of its cells.
const HEAD: usize = 4;

pub type Lanes = [u16; LANES];

pub struct Groups {
    blocks: Vec<GroupBlock>,
    /// The cells of each group, by its block and lane. An unused lane has none.
    pub cells: Vec<Vec<u16>>,
    /// The groups on whose sets the search may guess, each with the place of its live sets in the state.
    pub branched: Vec<(u16, u32)>,
    /// For each cell, `stride` places in the state that copy it. Spare ones are in a row that nothing reads.
    copies: Vec<u32>,
    stride: usize,
    rows: usize,
}

struct GroupBlock {
    first_row: usize,
    /// For each row of cells, the cell in each lane.
    cells: Vec<Lanes>,
    required: Lanes,
    /// A lane with fewer sets than this is filled up with 0.
    sets: Vec<Lanes>,
    /// All ones for a group without sets.
    is_free: Lanes,
    /// All ones for a group of which some other cell sees two, three and four cells.
    is_seen: [Lanes; 3],
}

impl Groups {
    /// The search may guess on the first `branched` of `groups`.
    pub fn new(groups: Vec<DigitGroup>, branched: usize, board: &Board, peers: &Peers) -> Self {
        let mut groups: Vec<_> = groups.into_iter().enumerate().collect();
        // A block takes as long as its largest group, so groups that are alike go together.
        groups.sort_by_key(|(_, it)| (it.sets.is_empty(), it.cells.len(), it.sets.len()));
        let (mut blocks, mut cells, mut guessed) = (Vec::new(), Vec::new(), Vec::new());
        let (mut places, mut rows) = (vec![Vec::new(); board.cells()], 1);
        let alike = groups.chunk_by(|a, b| a.1.sets.is_empty() == b.1.sets.is_empty());
        for members in alike.flat_map(|groups| groups.chunks(LANES)) {
            for (lane, (index, group)) in members.iter().enumerate() {
                for (row, &cell) in group.cells.iter().enumerate() {
                    places[cell].push(((rows + HEAD + row) * LANES + lane) as u32);
                }
                if *index < branched && group.sets.len() > 1 {
                    guessed.push((cells.len() as u16, (rows * LANES + lane) as u32));
                }
                cells.push(group.cells.iter().map(|&cell| cell as u16).collect());
            }
            let block =
                GroupBlock::new(rows, &Vec::from_iter(members.iter().map(|it| &it.1)), peers);
            rows += HEAD + block.cells.len();
            blocks.push(block);
            cells.resize(blocks.len() * LANES, Vec::new());
        }
        let stride = places.iter().map(Vec::len).max().unwrap_or(0).next_multiple_of(4);
        places.iter_mut().for_each(|places| places.resize(stride, 0));
        Self { blocks, cells, branched: guessed, copies: places.concat(), stride, rows }
    }

    /// The state while every cell may have every digit.
    pub fn blank(&self, board: &Board) -> Vec<Lanes> {
        let mut state = vec![[0; LANES]; self.rows];
        (0..board.cells()).for_each(|it| self.copy(&mut state, it, board.all_digits() as u16));
        for block in &self.blocks {
            let live = |lane| (0..block.sets.len()).filter(move |&set| block.sets[set][lane] != 0);
            state[block.first_row] = std::array::from_fn(|lane| live(lane).map(|it| 1 << it).sum());
        }
        state
    }

    /// Tells the groups of `cell` that it has these `digits` now.
    #[inline(always)]
    pub fn copy(&self, state: &mut [Lanes], cell: usize, digits: u16) {
        let state = state.as_flattened_mut();
        for places in self.copies[cell * self.stride..][..self.stride].as_chunks::<4>().0 {
            places.iter().for_each(|&place| state[place as usize] = digits);
        }
    }

    /// Narrows `cells` by every group, and adds to `confined` each group that has newly confined some
    /// digits to a few of its cells. Tells whether it narrowed any, or which group cannot hold.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &self,
        simd: S,
        state: &mut [Lanes],
        cells: &mut [u16],
        confined: &mut [Lanes],
        last: &mut usize,
    ) -> Result<bool, usize> {
        let mut has_narrowed = false;
        for (index, (block, confined)) in self.blocks.iter().zip(confined).enumerate() {
            let state = &mut state[block.first_row..][..HEAD + block.cells.len()];
            let narrowed = block.sweep(simd, state, cells, confined);
            let narrowed = narrowed.map_err(|lane| index * LANES + lane)?;
            if narrowed != 0 {
                *last = index * LANES + narrowed.trailing_zeros() as usize;
            }
            has_narrowed |= narrowed != 0;
        }
        Ok(has_narrowed)
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Takes the `confined` digits of each group from the cells that see all their places.
    #[inline(always)]
    pub fn point<S: Simd>(
        &self,
        simd: S,
        cells: &mut [Panel],
        peers: &[Panel],
        confined: &mut [Lanes],
    ) {
        let zero = u16x16::splat(simd, 0);
        for (block, confined) in self.blocks.iter().zip(confined) {
            let digits = std::mem::take(confined);
            let lanes = u16x16::from_slice(simd, &digits).simd_ne(zero).to_bitmask();
            for lane in each_one(lanes.into()) {
                block.point(simd, lane % LANES, digits[lane % LANES], cells, peers);
            }
        }
    }
}

impl GroupBlock {
    fn new(first_row: usize, groups: &[&DigitGroup], peers: &Peers) -> Self {
        let lanes = |value: &dyn Fn(&DigitGroup) -> u16| -> Lanes {
            std::array::from_fn(|lane| groups.get(lane).map_or(0, |group| value(group)))
        };
        let most = |count: fn(&DigitGroup) -> usize| groups.iter().map(|it| count(it)).max();
        // A short group repeats its first cell, which makes no difference to where its digits can be.
        let cell = |row: usize| lanes(&|it| *it.cells.get(row).unwrap_or(&it.cells[0]) as u16);
        let set = |row: usize| lanes(&|it| it.sets.get(row).copied().unwrap_or(0));
        let most_seen = lanes(&|it| peers.most_seen_of(&it.cells) as u16);
        let mask = |is_set: bool| if is_set { u16::MAX } else { 0 };
        Self {
            first_row,
            cells: (0..most(|it| it.cells.len()).unwrap_or(0)).map(cell).collect(),
            required: lanes(&|it| it.required),
            sets: (0..most(|it| it.sets.len()).unwrap_or(0)).map(set).collect(),
            is_free: lanes(&|it| mask(!it.sets.is_empty())).map(|has_sets| !has_sets),
            is_seen: [2, 3, 4].map(|count| most_seen.map(|most| mask(most >= count))),
        }
    }

    /// Gives the lanes that narrowed a cell, or one that cannot hold.
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        state: &mut [Lanes],
        cells: &mut [u16],
        confined: &mut Lanes,
    ) -> Result<u64, usize> {
        let load = |lanes: &Lanes| u16x16::from_slice(simd, lanes);
        let (zero, one) = (u16x16::splat(simd, 0), u16x16::splat(simd, 1));
        let Some((head, rows)) = state.split_first_chunk_mut::<HEAD>() else { return Ok(0) };

        // The digits with at least one place, two, and so on to five; and those that are placed.
        let (mut places, mut placed) = ([zero; 5], zero);
        for row in &*rows {
            let digits = load(row);
            for count in (1..5).rev() {
                places[count] |= places[count - 1] & digits;
            }
            places[0] |= digits;
            placed |= (digits & (digits - one)).simd_eq(zero).select(digits, zero);
        }
        let (mut needed, mut allowed) = (load(&self.required), load(&self.is_free));
        let mut is_dead = (needed & !places[0]).simd_ne(zero);
        if !self.sets.is_empty() {
            let (was_live, mut live, mut common, mut bit) = (load(&head[0]), zero, !allowed, one);
            for set in &self.sets {
                let set = load(set);
                let mut is_out = (set & !places[0] | placed & !set | bit & !was_live).simd_ne(zero);
                for row in &*rows {
                    let digits = load(row);
                    is_out |= (digits & set).simd_eq(zero) & digits.simd_ne(zero);
                }
                live |= is_out.select(zero, bit);
                allowed |= is_out.select(zero, set);
                common &= is_out.select(!zero, set);
                bit += bit;
            }
            live.store_slice(&mut head[0]);
            is_dead |= allowed.simd_eq(zero);
            needed |= common;
        }
        if is_dead.any_true() {
            return Err(is_dead.to_bitmask().trailing_zeros() as usize);
        }

        let (open, mut newly) = (needed & !placed, load(confined));
        for count in 1..4 {
            let exactly = open & places[count] & !places[count + 1];
            newly |= exactly & !load(&head[count]) & load(&self.is_seen[count - 1]);
            exactly.store_slice(&mut head[count]);
        }
        newly.store_slice(confined);

        let hidden = open & !places[1];
        let narrowing = (hidden | places[0] & !allowed).simd_ne(zero).to_bitmask();
        for lane in each_one(narrowing.into()) {
            let lane = lane % LANES;
            let (hidden, allowed) = (hidden[lane], allowed[lane]);
            for row in &self.cells {
                let digits = &mut cells[usize::from(row[lane])];
                let only_here = *digits & hidden;
                if super::has_several(only_here) {
                    return Err(lane);
                }
                *digits = if only_here != 0 { only_here } else { *digits & allowed };
            }
        }
        Ok(narrowing)
    }

    #[inline(always)]
    fn point<S: Simd>(
        &self,
        simd: S,
        lane: usize,
        digits: u16,
        cells: &mut [Panel],
        peers: &[Panel],
    ) {
        let panels = cells.len();
        for panel in 0..panels {
            // For each cell, the digits that have a place in the group which the cell does not see.
            let mut spared = [u16x16::splat(simd, !digits); 6];
            for row in &self.cells {
                let cell = usize::from(row[lane]);
                let here = cells.as_flattened()[cell];
                if panels > 1 && here & digits == 0 {
                    continue;
                }
                let (here, peers) = (u16x16::splat(simd, here), &peers[cell * panels + panel]);
                for (spared, peers) in spared.iter_mut().zip(peers.as_chunks::<LANES>().0) {
                    *spared |= here & !u16x16::from_slice(simd, peers);
                }
            }
            for (spared, cells) in spared.iter().zip(cells[panel].as_chunks_mut::<LANES>().0) {
                (u16x16::from_slice(simd, cells) & *spared).store_slice(cells);
            }
        }
    }
}
