//! Two parts that hold each digit equally often.

use super::super::has_several;

/// For each number from 1 to 4, the digits that are at least so often among some sets.
type Tally = [u16; 4];

#[inline(always)]
fn tally(sets: impl Iterator<Item = u16>) -> Tally {
    sets.fold([0; 4], |[a, b, c, d], set| [a | set, b | a & set, c | b & set, d | c & set])
}

/// Narrows `digits`, whose halves are the parts. Tells whether they can be the same.
#[inline(always)]
pub fn narrow(digits: &mut [u16]) -> bool {
    let (first, second) = digits.split_at_mut(digits.len() / 2);
    if !first.iter().chain(&*second).any(|&it| has_several(it)) {
        let count = |part: &[u16], digit: &u16| part.iter().filter(|&it| it == digit).count();
        return first.iter().all(|digit| count(first, digit) == count(second, digit));
    }
    let placed = |part: &[u16]| tally(part.iter().map(|&it| if has_several(it) { 0 } else { it }));
    let possible = |part: &[u16]| tally(part.iter().copied());
    let (placed, possible) = ([placed(first), placed(second)], [possible(first), possible(second)]);
    for (own, part) in [first, second].into_iter().enumerate() {
        let other = 1 - own;
        // The digits of which the part has as many as the other can, and those that it needs wherever they fit.
        let (mut spent, mut forced) = (!possible[other][0], 0);
        for count in 0..3 {
            spent |= placed[own][count] & !possible[other][count + 1];
            forced |= placed[other][count] & !possible[own][count + 1];
        }
        if (0..4).any(|count| placed[other][count] & !possible[own][count] != 0) {
            return false;
        }
        for open in part.iter_mut().filter(|it| has_several(**it)) {
            *open &= if *open & forced != 0 { forced } else { !spent };
        }
    }
    true
}
