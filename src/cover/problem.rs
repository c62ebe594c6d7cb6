//! An exact-cover problem, with secondary items, colours and multiplicities.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use bitvec::vec::BitVec;

/// Nodes are numbered in 32 bits, and sizes counted in 30.
const MOST_NODES: usize = 1 << 29;

/// An item of the [`Problem`] that made it, perhaps with a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    index: usize,
    colour: Option<u32>,
}

impl Item {
    /// This secondary item with a colour. Options that give it the same colour may share it.
    #[must_use]
    pub fn coloured(self, colour: u32) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// The number of items that were made before this one.
    pub fn index(self) -> usize {
        self.index
    }
}

/// Why an item or an option cannot be added. Items are named by their [`index`](Item::index).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The bounds of an item allow no use of it.
    #[error("the upper bound is 0, or below the lower one")]
    EmptyBounds,
    /// An option has an item of another problem.
    #[error("item {0} is not of this problem")]
    UnknownItem(usize),
    /// An option has this item twice.
    #[error("item {0} is in the option twice")]
    RepeatedItem(usize),
    /// An option gives a colour to this primary item.
    #[error("item {0} is primary, and so cannot have a colour")]
    ColouredPrimary(usize),
    /// An option has no primary item, so no search would come to it.
    #[error("the option has no primary item")]
    NoPrimaryItem,
    /// The problem has outgrown its 32-bit links.
    #[error("the problem has over 2^29 entries")]
    TooLarge,
    /// With this option, the cost of a solution might not fit in 64 bits.
    #[error("with this cost, that of a solution may be above 2^64 - 1")]
    CostOverflow,
}

/// How many options of a solution may have a primary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub least: u32,
    pub most: u32,
}

impl Bounds {
    pub const ONCE: Self = Self { least: 1, most: 1 };
}

/// An item in an option.
#[derive(Clone, Copy, Debug)]
pub(super) struct OptionEntry {
    pub item: u32,
    /// The colour, renumbered from 1, or 0 for none.
    pub colour: u32,
}

/// Items, and options that are sets of them. A solution is a set of options.
///
/// | Item | In a solution |
/// | --- | --- |
/// | [`primary`](Self::primary) | exactly one option has it |
/// | [`bounded`](Self::bounded) | so many options have it |
/// | [`secondary`](Self::secondary) | at most one option has it, or several with one [colour](Item::coloured) |
///
/// The [module](crate::exact_cover) has examples.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The bounds of each item, or `None` for a secondary item.
    pub(super) bounds: Vec<Option<Bounds>>,
    entries: Vec<OptionEntry>,
    /// Where the entries of each option end.
    ends: Vec<u32>,
    colours: HashMap<u32, u32>,
    /// The cost of each option, up to the last that has one.
    costs: Vec<u64>,
    /// For each item, the greatest cost and the total cost of the options whose first primary item it is.
    charges: Vec<(u64, u64)>,
    /// No solution costs more than this.
    pub(super) cost_ceiling: u64,
    /// The items of the option that is being added.
    in_option: BitVec,
}

impl Problem {
    /// A problem without items.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item that must be covered exactly once.
    pub fn primary(&mut self) -> Item {
        self.add_item(Some(Bounds::ONCE))
    }

    /// Adds a primary item whose number of options in a solution must lie in the range `times`.
    ///
    /// # Errors
    ///
    /// If the range is empty or ends at 0.
    pub fn bounded(&mut self, times: RangeInclusive<usize>) -> Result<Item, ProblemError> {
        if times.is_empty() || *times.end() == 0 {
            return Err(ProblemError::EmptyBounds);
        }
        // No item has `MOST_NODES` options, so capping a bound there changes nothing.
        let [least, most] = [times.start(), times.end()].map(|&it| it.min(MOST_NODES) as u32);
        Ok(self.add_item(Some(Bounds { least, most })))
    }

    /// Adds an item that need not be covered.
    pub fn secondary(&mut self) -> Item {
        self.add_item(None)
    }

    fn add_item(&mut self, bounds: Option<Bounds>) -> Item {
        self.bounds.push(bounds);
        self.in_option.push(false);
        self.charges.push((0, 0));
        Item { index: self.bounds.len() - 1, colour: None }
    }

    /// Adds an option, and returns its number, from 0. Equal options count separately.
    ///
    /// # Errors
    ///
    /// As [`ProblemError`] lists them. The problem then stays as it was.
    pub fn add_option(
        &mut self,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<usize, ProblemError> {
        self.add_option_costing(0, items)
    }

    /// Adds an option with a `cost`, for [`Solver::cheapest_covers`](crate::Solver::cheapest_covers).
    ///
    /// # Errors
    ///
    /// As for [`add_option`](Self::add_option).
    pub fn add_option_costing(
        &mut self,
        cost: u64,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<usize, ProblemError> {
        let start = self.entries.len();
        let added = items.into_iter().try_for_each(|item| self.add_entry(item));
        let entries = &self.entries[start..];
        entries.iter().for_each(|entry| self.in_option.set(entry.item as usize, false));
        let primary =
            entries.iter().find_map(|it| Some((it.item as usize, self.bounds[it.item as usize]?)));
        let added =
            added.and_then(|()| self.charge(cost, primary.ok_or(ProblemError::NoPrimaryItem)?));
        added.inspect_err(|_| self.entries.truncate(start))?;
        self.ends.push(self.entries.len() as u32);
        Ok(self.ends.len() - 1)
    }

    /// Notes the `cost` of the next option, whose first primary item is `item`.
    fn charge(&mut self, cost: u64, (item, bounds): (usize, Bounds)) -> Result<(), ProblemError> {
        if cost == 0 {
            return Ok(());
        }
        let (greatest, total) = self.charges[item];
        let most =
            |greatest: u64, total: u128| total.min(u128::from(greatest) * u128::from(bounds.most));
        let (new_greatest, new_total) = (greatest.max(cost), u128::from(total) + u128::from(cost));
        let others = u128::from(self.cost_ceiling) - most(greatest, total.into());
        let ceiling = u64::try_from(others + most(new_greatest, new_total));
        self.cost_ceiling = ceiling.map_err(|_| ProblemError::CostOverflow)?;
        self.charges[item] = (new_greatest, total.saturating_add(cost));
        self.costs.resize(self.ends.len(), 0);
        self.costs.push(cost);
        Ok(())
    }

    fn add_entry(&mut self, Item { index, colour }: Item) -> Result<(), ProblemError> {
        let bounds = self.bounds.get(index).ok_or(ProblemError::UnknownItem(index))?;
        if bounds.is_some() && colour.is_some() {
            return Err(ProblemError::ColouredPrimary(index));
        } else if self.bounds.len() + self.entries.len() + self.ends.len() + 2 >= MOST_NODES {
            return Err(ProblemError::TooLarge);
        } else if self.in_option.replace(index, true) {
            return Err(ProblemError::RepeatedItem(index));
        }
        let next = self.colours.len() as u32 + 1;
        let colour = colour.map_or(0, |colour| *self.colours.entry(colour).or_insert(next));
        self.entries.push(OptionEntry { item: index as u32, colour });
        Ok(())
    }

    /// The number of items.
    pub fn items(&self) -> usize {
        self.bounds.len()
    }

    /// The number of options.
    pub fn options(&self) -> usize {
        self.ends.len()
    }

    /// The cost of the option with this number. It is 0 if none was given.
    pub fn cost(&self, option: usize) -> u64 {
        self.costs.get(option).copied().unwrap_or(0)
    }

    /// Whether some item must be covered and is in no option, so that there is no solution.
    #[cfg(feature = "files")]
    pub(crate) fn has_bare_item(&self) -> bool {
        let mut is_bare = BitVec::<usize>::from_iter(
            self.bounds.iter().map(|it| it.is_some_and(|it| it.least > 0)),
        );
        self.entries.iter().for_each(|entry| is_bare.set(entry.item as usize, false));
        is_bare.any()
    }

    pub(super) fn has_multiplicities(&self) -> bool {
        self.bounds.iter().flatten().any(|&bounds| bounds != Bounds::ONCE)
    }

    /// The number of items in all options.
    pub(super) fn entries(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(super) fn option(&self, number: usize) -> &[OptionEntry] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[number] as usize]
    }

    /// Each item's index when the primary ones come first, and the number of primary items.
    pub(super) fn primary_first(&self) -> (Vec<u32>, usize) {
        let primaries = self.bounds.iter().flatten().count();
        let mut next = [primaries as u32, 0];
        let place = |bounds: &Option<Bounds>| {
            let next = &mut next[usize::from(bounds.is_some())];
            std::mem::replace(next, *next + 1)
        };
        (self.bounds.iter().map(place).collect(), primaries)
    }
}
