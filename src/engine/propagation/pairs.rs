//! PairedCells of cells with a table of the digits that go together.

use std::collections::BTreeMap;

use super::cell_set::Peers;
use crate::puzzle::further::{Constraints, PairTable};

/// For the low and the high byte of a cell's candidates, the digits that they leave to another cell.
type Support = [[u16; 256]; 2];

pub struct PairedCells {
    /// For each cell, the cells that it is paired with, each with its place in `supports`. The list is
    /// empty if there are no pairs.
    partners: Vec<Vec<(u16, u32)>>,
    supports: Vec<Support>,
}

impl PairedCells {
    /// Also takes from the allowed digits those that have no partner at all.
    pub fn new(constraints: &mut Constraints, peers: &Peers) -> Self {
        let cells = if constraints.pairs.is_empty() { 0 } else { constraints.board.cells() };
        let (mut partners, mut supports) = (vec![Vec::new(); cells], Vec::new());
        let mut known = BTreeMap::new();
        for (&[first, second], table) in &constraints.pairs {
            let same = u16::from(peers.of(first).contains(second));
            let table: PairTable = std::array::from_fn(|bit| table[bit] & !(same << bit));
            let turned =
                std::array::from_fn(|bit| (0..16).map(|it| (table[it] >> bit & 1) << it).sum());
            for (cell, partner, table) in [(first, second, table), (second, first, turned)] {
                constraints.allowed[partner] &= table.iter().fold(0, |any, row| any | row);
                let place = *known.entry(table).or_insert_with(|| {
                    supports.push(support(&table));
                    supports.len() as u32 - 1
                });
                partners[cell].push((partner as u16, place));
            }
        }
        Self { partners, supports }
    }

    /// Narrows the partners of `cell`.
    #[inline(always)]
    pub fn narrow(&self, cells: &mut [u16], cell: usize) {
        let [low, high] = cells[cell].to_le_bytes().map(usize::from);
        for &(partner, place) in self.partners.get(cell).map_or(&[][..], |it| it) {
            let support = &self.supports[place as usize];
            cells[usize::from(partner)] &= support[0][low] | support[1][high];
        }
    }

    pub fn is_empty(&self) -> bool {
        self.partners.is_empty()
    }
}

fn support(table: &PairTable) -> Support {
    [0, 8].map(|first| {
        let mut of_byte = [0; 256];
        for byte in 1..256_usize {
            of_byte[byte] =
                of_byte[byte & (byte - 1)] | table[first + byte.trailing_zeros() as usize];
        }
        of_byte
    })
}
