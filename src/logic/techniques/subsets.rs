//! The search behind naked subsets, hidden subsets and fish: n members with n options among them.

use crate::puzzle::{bits, size};

/// Offers `visit` each set of `count` members whose `options` are `count` in all, with those
/// options, by ascending bit mask. A member needs two options or more.
pub fn find<T>(
    options: &[u16; 9],
    count: usize,
    visit: impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    find_with(options, count, (0, 0), visit)
}

/// As [`find`], for sets that include the members and the options in `start`.
pub fn find_with<T>(
    options: &[u16; 9],
    count: usize,
    start: (u16, u16),
    mut visit: impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    let fits = |member: usize| u16::from((2..=count).contains(&size(options[member]))) << member;
    let eligible = (0..9).map(fits).sum::<u16>() & !start.0;
    if size(eligible | start.0) < count || size(start.1) > count {
        return None;
    }
    extend(options, count, eligible, start, &mut visit)
}

fn extend<T>(
    options: &[u16; 9],
    count: usize,
    eligible: u16,
    (members, union): (u16, u16),
    visit: &mut impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    if size(members) == count {
        return if size(union) == count { visit(members, union) } else { None };
    }
    // The highest member is chosen first, so that the masks ascend.
    bits(eligible).skip(count - size(members) - 1).find_map(|highest| {
        let (below, union) = (eligible & ((1 << highest) - 1), union | options[highest]);
        if size(union) > count {
            return None;
        }
        extend(options, count, below, (members | 1 << highest, union), visit)
    })
}

/// The union of the options of every member that is not in `members`.
pub fn of_others(options: &[u16; 9], members: u16) -> u16 {
    bits(0x1ff & !members).fold(0, |union, other| union | options[other])
}
