//! A line of cells under an automaton: a digit stays if some path through the candidates takes it.

use crate::puzzle::further::{Automaton, Transition};

/// The memory for the walks forward and back.
#[derive(Default)]
pub struct Walks {
    /// For each state, the number of the last walk that reached it.
    reached: Vec<u64>,
    walk: u64,
    /// The states that were reached, one layer after the other.
    states: Vec<u32>,
    /// The transitions that the candidates allow, each with the state that it leaves.
    taken: Vec<(u32, Transition)>,
    /// Where the transitions of each cell begin in `taken`.
    starts: Vec<usize>,
}

impl Walks {
    /// Narrows `digits`, and tells whether any path is left.
    #[inline(always)]
    pub fn narrow(&mut self, automaton: &Automaton, digits: &mut [u16]) -> bool {
        let Self { reached, walk, states, taken, starts } = self;
        // Each list has room for one more than it can get, so that it is written to without a branch.
        if taken.len() <= automaton.transition_count() {
            let unused = Transition { to: 0, digits: 0 };
            taken.resize(automaton.transition_count() + 1, (0, unused));
            states.resize(taken.len() + 1, 0);
            reached.resize(taken.len() + 1, 0);
        }
        let (forward, back) = (*walk + 1, *walk + 2);
        *walk = back;
        starts.clear();
        states[0] = automaton.start();
        let (mut layer, mut count) = (0..1, 0);
        for &candidates in &*digits {
            let start = count;
            starts.push(start);
            for &from in &states[layer.clone()] {
                for &way in automaton.transitions(from) {
                    taken[count] = (from, way);
                    count += usize::from(way.digits & candidates != 0);
                }
            }
            layer = layer.end..layer.end;
            for (_, way) in &taken[start..count] {
                states[layer.end] = way.to;
                layer.end += usize::from(
                    std::mem::replace(&mut reached[way.to as usize], forward) != forward,
                );
            }
        }
        if layer.is_empty() {
            return false;
        }
        reached[0] = back;
        for (candidates, &start) in digits.iter_mut().zip(&*starts).rev() {
            let mut supported = 0;
            for &(from, way) in &taken[start..std::mem::replace(&mut count, start)] {
                let leads_on = reached[way.to as usize] == back;
                supported |= if leads_on { way.digits } else { 0 };
                reached[from as usize] = reached[from as usize].max(forward + u64::from(leads_on));
            }
            *candidates &= supported;
        }
        true
    }
}
