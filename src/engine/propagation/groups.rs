//! Houses, cages and other groups of cells that must hold certain digits, 16 at a time.
//!
//! A [`GroupBlock`] has a group in each lane. Its state is some rows of lanes:
//!
//! ```text
//!               group 0  group 1  …  group 15
//! 2, 3, 4       the digits that it needs and that had just so many places at the last look
//! first cell    the candidates of that cell, copied whenever they change
//! second cell   (0 where a group has fewer cells)
//! …
//! ```
//!
//! So one sweep over the rows finds the hidden singles and the sets of digits that are left to 16 groups, without a branch.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::cell_set::Peers;
use super::panel::Panel;
use super::{Aligned, DeadEnd, aligned, each_one};
use crate::puzzle::Board;
use crate::puzzle::further::DigitGroup;

const LANES: usize = 16;
pub const MOST_SETS: usize = 16;
/// The rows of a block's state before those of its cells.
const HEAD: usize = 3;

pub type GroupRow = [u16; LANES];

pub struct Groups {
    blocks: Vec<GroupBlock>,
    /// For each cell, `stride` places in the state that copy it. Spare ones are in a row that nothing reads.
    copies: Vec<u32>,
    stride: usize,
    rows: usize,
}

#[repr(C, align(32))]
struct GroupBlock {
    /// Sets that come in fours. A lane with fewer repeats its first.
    sets: [GroupRow; MOST_SETS],
    required: GroupRow,
    /// All ones for a group without sets.
    is_free: GroupRow,
    /// All ones for a group of which some other cell sees two, three and four cells.
    is_seen: [GroupRow; 3],
    /// For each row of cells, all ones for a group that is shorter.
    is_absent: [GroupRow; LANES],
    /// For each row, the cell in each lane. A short group repeats its first, which changes no place of a digit.
    cells: [GroupRow; LANES],
    first_row: usize,
    rows: usize,
    set_count: usize,
}

impl Groups {
    /// A digit points if it has up to `most_places` in a group, from 2 to 4.
    pub fn new(
        mut groups: Vec<DigitGroup>,
        board: &Board,
        peers: &Peers,
        most_places: usize,
    ) -> Self {
        // A block takes as long as its largest group, so groups that are alike go together.
        groups.sort_by_key(|it| (it.sets.is_empty(), it.cells.len(), it.sets.len()));
        let (mut blocks, mut places, mut rows) = (Vec::new(), vec![Vec::new(); board.cells()], 1);
        let alike = groups.chunk_by(|a, b| a.sets.is_empty() == b.sets.is_empty());
        for members in alike.flat_map(|groups| groups.chunks(LANES)) {
            for (lane, group) in members.iter().enumerate() {
                for (row, &cell) in group.cells.iter().enumerate() {
                    places[cell].push(((rows + HEAD + row) * LANES + lane) as u32);
                }
            }
            let block =
                GroupBlock::new(rows, members, |it| peers.most_seen_of(&it.cells).min(most_places));
            rows += HEAD + block.rows;
            blocks.push(block);
        }
        let stride = places.iter().map(Vec::len).max().unwrap_or(0).next_multiple_of(4);
        places.iter_mut().for_each(|places| places.resize(stride, 0));
        Self { blocks, copies: places.concat(), stride, rows }
    }

    /// The state while every cell may have every digit.
    pub fn blank(&self, board: &Board) -> Aligned<GroupRow> {
        let mut state = aligned(self.rows, [0; LANES]);
        self.copies.iter().for_each(|&place| {
            state.as_flattened_mut()[place as usize] = board.all_digits() as u16
        });
        state
    }

    /// Tells the groups the candidates that the `changed` cells of the panel that starts at `first` have `now`.
    #[inline(always)]
    pub fn copy(&self, state: &mut [GroupRow], first: usize, changed: u128, now: &Panel) {
        let state = state.as_flattened_mut();
        for cell in each_one(changed) {
            for places in
                self.copies[(first + cell) * self.stride..][..self.stride].as_chunks::<4>().0
            {
                for &place in places {
                    state[place as usize] = now[cell];
                }
            }
        }
    }

    /// Narrows `cells` by every group. Adds to `confined` the digits that
    /// a group has newly confined to a few of its cells.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &self,
        simd: S,
        state: &mut [GroupRow],
        cells: &mut [u16],
        confined: &mut [GroupRow],
    ) -> Result<(), DeadEnd> {
        for (block, confined) in self.blocks.iter().zip(confined) {
            let state = &mut state[block.first_row..][..HEAD + block.rows];
            block.sweep(simd, state, cells, confined)?;
        }
        Ok(())
    }

    /// Adds to each of `cells` its digits that have just one other place in some house. `state` has settled.
    #[inline(always)]
    pub fn add_paired_digits<S: Simd>(&self, simd: S, state: &[GroupRow], cells: &mut [u16]) {
        for block in self.blocks.iter().filter(|block| block.set_count == 0) {
            let (head, rows) = state[block.first_row..][..HEAD + block.rows].split_at(HEAD);
            for (row, digits) in rows.iter().enumerate() {
                let paired = u16x16::from_slice(simd, digits) & u16x16::from_slice(simd, &head[0]);
                for lane in each_one(paired.simd_ne(0).to_bitmask().into()) {
                    cells[usize::from(block.cells[row][lane])] |= paired[lane];
                }
            }
        }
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
        confined: &mut [GroupRow],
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
    fn new(
        first_row: usize,
        groups: &[DigitGroup],
        most_seen: impl Fn(&DigitGroup) -> usize,
    ) -> Self {
        let lanes = |value: &dyn Fn(&DigitGroup) -> u16| -> GroupRow {
            from_fn(|lane| groups.get(lane).map_or(0, value))
        };
        let most = |count: fn(&DigitGroup) -> usize| groups.iter().map(count).max();
        let cell = |row: usize| lanes(&|it| *it.cells.get(row).unwrap_or(&it.cells[0]) as u16);
        let set =
            |row: usize| lanes(&|it| it.sets.get(row).or(it.sets.first()).copied().unwrap_or(0));
        let most_seen = lanes(&|it| most_seen(it) as u16);
        let mask = |is_set: bool| if is_set { u16::MAX } else { 0 };
        Self {
            first_row,
            rows: most(|it| it.cells.len()).unwrap_or(0),
            cells: from_fn(cell),
            is_absent: from_fn(|row| lanes(&|it| mask(row >= it.cells.len()))),
            required: lanes(&|it| it.required),
            sets: from_fn(set),
            set_count: most(|it| it.sets.len()).unwrap_or(0).next_multiple_of(4),
            is_free: lanes(&|it| mask(!it.sets.is_empty())).map(|has_sets| !has_sets),
            is_seen: [2, 3, 4].map(|count| most_seen.map(|most| mask(most >= count))),
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        state: &mut [GroupRow],
        cells: &mut [u16],
        confined: &mut GroupRow,
    ) -> Result<(), DeadEnd> {
        let load = |lanes: &GroupRow| u16x16::from_slice(simd, lanes);
        let (zero, one) = (u16x16::splat(simd, 0), u16x16::splat(simd, 1));
        let Some((head, rows)) = state.split_first_chunk_mut::<HEAD>() else { return Ok(()) };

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
        if self.set_count > 0 {
            let mut common = !allowed;
            for sets in self.sets[..self.set_count].as_chunks::<4>().0 {
                // A set is out unless each cell has one of its digits.
                let mut least = [one; 4];
                for (row, is_absent) in rows.iter().zip(&self.is_absent) {
                    let digits = load(row) | load(is_absent);
                    for (least, set) in least.iter_mut().zip(sets) {
                        *least = (*least).min(digits & load(set));
                    }
                }
                for (least, set) in least.into_iter().zip(sets) {
                    let set = load(set);
                    let is_in = (set & !places[0] | placed & !set | least ^ one)
                        .simd_eq(zero)
                        .to_vector()
                        .bitcast::<u16x16<S>>();
                    allowed |= set & is_in;
                    common &= set | !is_in;
                }
            }
            is_dead |= allowed.simd_eq(zero);
            needed |= common;
        }
        if is_dead.any_true() {
            return Err(DeadEnd);
        }

        let (open, mut newly) = (needed & !placed, load(confined) & !placed & places[1]);
        for count in 1..4 {
            let exactly = open & places[count] & !places[count + 1];
            newly |= exactly & !load(&head[count - 1]) & load(&self.is_seen[count - 1]);
            exactly.store_slice(&mut head[count - 1]);
        }
        newly.store_slice(confined);

        for lane in each_one((places[0] & !allowed).simd_ne(zero).to_bitmask().into()) {
            let lane = lane % LANES;
            for row in &self.cells[..self.rows] {
                cells[usize::from(row[lane])] &= allowed[lane];
            }
        }
        // Of the digits that have one place, each group places its lowest. The others follow in the next round.
        let hidden = open & !places[1];
        let (hidden, mut holder) = (hidden & (zero - hidden), zero);
        let lanes = hidden.simd_ne(zero).to_bitmask();
        if lanes != 0 {
            for (row, cells) in rows.iter().zip(&self.cells) {
                holder = (load(row) & hidden).simd_eq(zero).select(holder, load(cells));
            }
        }
        for lane in each_one(lanes.into()) {
            cells[usize::from(holder[lane % LANES])] &= hidden[lane % LANES];
        }
        Ok(())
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
        let is_narrow = S::u16s::LEN < LANES;
        let (panels, mut holders, mut count) = (cells.len(), [(0, 0); LANES], 0);
        for row in &self.cells[..self.rows] {
            let here = cells.as_flattened()[usize::from(row[lane])];
            holders[count % LANES] = (row[lane] * panels as u16, here);
            // On one panel and wide vectors, a loop of a fixed length is quicker than a shorter one.
            count += usize::from(here & digits != 0 || panels == 1 && !is_narrow);
        }
        let holders = &holders[..count];
        for (panel, cells) in cells.iter_mut().enumerate() {
            let peers = &peers[panel..];
            // A whole panel would take nearly all registers of 128 bits.
            if is_narrow {
                clear_seen::<S, 3>(simd, digits, holders, peers, cells, 0);
                clear_seen::<S, 3>(simd, digits, holders, peers, cells, 3);
            } else {
                clear_seen::<S, 6>(simd, digits, holders, peers, cells, 0);
            }
        }
    }
}

/// In `ROWS` rows of `cells` from the `first`, takes each of `digits` from the cells that see all its places.
/// `holders` are the cells of a group, each as its index in `peers` and its candidates.
#[inline(always)]
fn clear_seen<S: Simd, const ROWS: usize>(
    simd: S,
    digits: u16,
    holders: &[(u16, u16)],
    peers: &[Panel],
    cells: &mut Panel,
    first: usize,
) {
    // For each cell, the digits that have a place in the group which the cell does not see.
    let mut spared = [u16x16::splat(simd, !digits); ROWS];
    for &(cell, here) in holders {
        let (here, peers) =
            (u16x16::splat(simd, here), peers[usize::from(cell)].as_chunks::<LANES>().0);
        for (spared, peers) in spared.iter_mut().zip(&peers[first..]) {
            *spared |= here & !u16x16::from_slice(simd, peers);
        }
    }
    for (spared, cells) in spared.iter().zip(&mut cells.as_chunks_mut::<LANES>().0[first..]) {
        (u16x16::from_slice(simd, cells) & *spared).store_slice(cells);
    }
}
