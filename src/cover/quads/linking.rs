//! Links options into their lists, and puts them on the trail, a group at a time.
//!
//! The code never branches on which slots a group has, because no CPU could predict that.

use fearless_simd::{mask16x16, prelude::*, u8x16, u16x16};

use super::{
    FIRST_RUN_ROW, GROUPS, MOST_NODES, MaskedArray, ONE_OPTION, Quads, ROW, RUNS, SLOTS, Slots,
};

const ALL_SLOTS: Slots = (1 << SLOTS) - 1;
const LANE_NUMBERS: [u16; ROW] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const LANE_BITS: [u16; ROW] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0, 0];

/// For each set of slots, the links of a circular list of those slots and the head, which is slot
/// 9. A slot's byte has the slot above it in its low half, and the slot below it in its high half.
static SLOT_LISTS: [[u8; ROW]; 1 << SLOTS] = {
    let (mut lists, mut slots) = ([[0; ROW]; 1 << SLOTS], 0);
    while slots < 1 << SLOTS {
        let (mut above, mut slot) = (SLOTS, 0);
        while slot <= SLOTS {
            if (slots | 1 << SLOTS) >> slot & 1 == 1 {
                lists[slots][slot] |= above as u8;
                lists[slots][above] |= (slot as u8) << 4;
                above = slot;
            }
            slot += 1;
        }
        slots += 1;
    }
    lists
};

/// For each set of slots, their numbers, ascending. A ninth could only be 8, so it is left out.
static NUMBERS: [[u16; 8]; 1 << SLOTS] = {
    let (mut numbers, mut slots) = ([[0; 8]; 1 << SLOTS], 0);
    while slots < 1 << SLOTS {
        let (mut rest, mut place) = (slots as Slots, 0);
        while rest != 0 && place < 8 {
            numbers[slots][place] = rest.trailing_zeros() as u16;
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        slots += 1;
    }
    numbers
};

impl Quads {
    /// Gives each node its item, and each item its head.
    pub(super) fn label_nodes(&mut self) {
        for (group, runs) in self.runs.into_iter().enumerate() {
            let first = 4 * ROW * group;
            self.heads[group as u16] = (first + SLOTS) as u16;
            self.items.slice_mut(first..first + SLOTS).fill(group as u16);
            for (row, run) in (1..).zip(runs.map(usize::from)) {
                for slot in 0..SLOTS {
                    let item = (GROUPS + SLOTS * run + slot) as u16;
                    self.items[(first + ROW * row + slot) as u16] = item;
                    self.heads[item] = (ROW * (FIRST_RUN_ROW + run) + slot) as u16;
                }
            }
        }
    }

    /// Uncovers all items, and links exactly these options. No group may come twice. The shared
    /// item of a group that does not come gets a key of zero options, and its list is not valid.
    #[inline(always)]
    pub fn link<S: Simd>(&mut self, simd: S, options: impl Iterator<Item = (usize, Slots)>) {
        let (lanes, bits) =
            (u16x16::simd_from(simd, LANE_NUMBERS), u16x16::simd_from(simd, LANE_BITS));
        self.keys.slice_mut(0..GROUPS).iter_mut().zip(0..).for_each(|(key, item)| *key = item);
        self.trail_length = 0;

        // The runs' lists are built in two passes: `up` forwards, then `down` backwards. During a
        // pass, each head holds the node that was linked last.
        let mut keys = [lanes; RUNS];
        for (run, keys) in keys.iter_mut().enumerate() {
            let heads = lanes + (ROW * (FIRST_RUN_ROW + run)) as u16;
            *keys += (GROUPS + SLOTS * run) as u16;
            (*self.up.row(FIRST_RUN_ROW + run), *self.down.row(FIRST_RUN_ROW + run)) =
                (*heads, *heads);
        }
        let (mut groups, mut count) = ([(0, 0); GROUPS], 0);
        for (group, slots) in options {
            (groups[count], count) = ((group as u8, slots), count + 1);
            let (first, runs) = ((4 * ROW * group) as u16, self.runs[group]);
            let (low, high) =
                u8x16::simd_from(simd, SLOT_LISTS[usize::from(slots & ALL_SLOTS)]).widen();
            let list = low.combine(high);
            *self.up.row(4 * group) = *(list & 15 | first);
            *self.down.row(4 * group) = *(list >> 4 | first);
            self.keys[group as u16] += slots.count_ones() as i16 * ONE_OPTION;

            let is_linked = (bits & slots).simd_ne(0);
            chain_nodes(&mut self.up, group, runs, is_linked, lanes + first);
            for run in runs {
                keys[usize::from(run)] += is_linked.to_vector().cast_unsigned() & ONE_OPTION as u16;
            }
        }
        for &(group, slots) in groups[..count].iter().rev() {
            let (group, is_linked) = (usize::from(group), (bits & slots).simd_ne(0));
            chain_nodes(
                &mut self.down,
                group,
                self.runs[group],
                is_linked,
                lanes + (4 * ROW * group) as u16,
            );
        }

        // A store is wider than a run's nine items, so each run overwrites the excess of the one
        // before.
        for (run, keys) in keys.iter().enumerate() {
            let first = GROUPS + SLOTS * run;
            let keys = bits.simd_ne(0).select(*keys, u16x16::splat(simd, i16::MAX as u16));
            keys.cast_signed().store_slice(self.keys.slice_mut(first..first + ROW));
        }
    }

    #[inline(always)]
    pub(super) fn add_to_trail(&mut self, options: impl Iterator<Item = (usize, Slots)>) {
        let mut length = usize::from(self.trail_length);
        for (group, slots) in options {
            let (first, places) =
                ((4 * ROW * group) as u16, self.trail.slice_mut(length..length + SLOTS));
            for (place, number) in places.iter_mut().zip(&NUMBERS[usize::from(slots & ALL_SLOTS)]) {
                *place = first + number;
            }
            places[8] = first + 8;
            length += slots.count_ones() as usize;
        }
        self.trail_length = length as u16;
    }
}

/// Points the `links` of a group at the nodes linked last in its `runs`, and makes its own linked
/// nodes the last. `nodes` has the numbers of the nodes in the group's first row.
#[inline(always)]
fn chain_nodes<S: Simd>(
    links: &mut MaskedArray<u16, MOST_NODES>,
    group: usize,
    runs: [u8; 3],
    is_linked: mask16x16<S>,
    mut nodes: u16x16<S>,
) {
    for (row, run) in (1..).zip(runs) {
        nodes += ROW as u16;
        let heads = links.row(FIRST_RUN_ROW + usize::from(run));
        let passed = u16x16::simd_from(nodes.simd, *heads);
        *heads = *is_linked.select(nodes, passed);
        *links.row(4 * group + row) = *passed;
    }
}
