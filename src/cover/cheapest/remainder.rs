//! What is left of the problem at one node, packed for the many passes over it.

use super::costs::Costs;
use super::selection::Selection;

/// An item that some live option has without a colour.
#[derive(Clone, Copy)]
pub struct OpenItem {
    pub number: u32,
    /// Its live options, and how many of them a solution has, at least and at most.
    pub options: u32,
    pub least: u32,
    pub most: u32,
}

#[derive(Clone)]
pub struct Remainder {
    pub items: Vec<OpenItem>,
    /// Whether some live option gives an item a colour.
    pub has_colours: bool,
    /// For each item of the problem, its index in `items`, if it is there.
    places: Vec<u32>,
    /// The items of all live options, as indices in `items`.
    pub entries: Vec<u32>,
    /// The scaled cost of each live option, and the end of its entries.
    pub options: Vec<(i64, u32)>,
}

impl Remainder {
    pub fn new(costs: &Costs) -> Self {
        let (items, entries, options) = Default::default();
        Self { items, has_colours: false, places: vec![0; costs.problem.items()], entries, options }
    }

    /// Packs the `live` options, all of which `selection` allows.
    pub fn pack(&mut self, costs: &Costs, selection: &Selection, live: &[u32]) {
        self.items.clear();
        self.entries.clear();
        self.options.clear();
        let mut entry_count = 0;
        for &option in live {
            let entries = costs.problem.option(option as usize);
            entry_count += entries.len();
            for entry in entries.iter().filter(|it| it.colour == 0) {
                let place = &mut self.places[entry.item as usize];
                match self.items.get_mut(*place as usize) {
                    Some(item) if item.number == entry.item => item.options += 1,
                    _ => {
                        let (least, most) = selection.demand(costs.problem, entry.item as usize);
                        *place = self.items.len() as u32;
                        self.items.push(OpenItem { number: entry.item, options: 1, least, most });
                    }
                }
                self.entries.push(*place);
            }
            self.options.push((costs.scaled[option as usize], self.entries.len() as u32));
        }
        self.items.iter_mut().for_each(|item| item.most = item.most.min(item.options));
        self.has_colours = entry_count > self.entries.len();
    }

    /// The items of the live option with this index, as indices in `items`.
    #[inline]
    pub fn items_of(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.options[before].1);
        &self.entries[start as usize..self.options[index].1 as usize]
    }
}
