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
        reached.resize(reached.len().max(automaton.start() as usize + 1), 0);
        let (forward, back) = (*walk + 1, *walk + 2);
        *walk = back;
        states.clear();
        taken.clear();
        starts.clear();
        states.push(automaton.start());
        let mut layer = 0..1;
        for &candidates in &*digits {
            starts.push(taken.len());
            for place in layer.clone() {
                let from = states[place];
                for &way in automaton.transitions(from) {
                    if way.digits & candidates != 0 {
                        taken.push((from, way));
                        if std::mem::replace(&mut reached[way.to as usize], forward) != forward {
                            states.push(way.to);
                        }
                    }
                }
            }
            layer = layer.end..states.len();
        }
        if layer.is_empty() {
            return false;
        }
        reached[0] = back;
        for (candidates, &start) in digits.iter_mut().zip(&*starts).rev() {
            let mut supported = 0;
            for (from, way) in taken.drain(start..) {
                let leads_on = reached[way.to as usize] == back;
                supported |= if leads_on { way.digits } else { 0 };
                reached[from as usize] = reached[from as usize].max(forward + u64::from(leads_on));
            }
            *candidates &= supported;
        }
        true
    }
}
