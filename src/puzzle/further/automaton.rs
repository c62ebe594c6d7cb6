//! A rule along a line of cells, as a layered graph: each path from the start to the end spells digits that
//! keep the rule.

use std::collections::BTreeMap;

/// A step from a state to one in the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    pub to: u32,
    /// The digits that take this step, as bits.
    pub digits: u16,
}

/// The least such graph. State 0 is the end, and the last state is the start.
#[derive(Debug, PartialEq, Eq)]
pub struct Automaton {
    /// Where the transitions of each state begin, and then where they all end.
    bounds: Vec<u32>,
    transitions: Vec<Transition>,
}

impl Automaton {
    /// The graph for `length` cells and the digits up to `size`, unless no digits keep the rule.
    pub(super) fn unrolled<S: Copy + Ord>(
        length: usize,
        size: i32,
        start: S,
        step: impl Fn(S, usize, i32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Option<Self> {
        let mut layers = vec![vec![start]];
        for place in 0..length {
            let mut next = Vec::new();
            for &state in &layers[place] {
                next.extend((1..=size).filter_map(|digit| step(state, place, digit)));
            }
            next.sort_unstable();
            next.dedup();
            layers.push(next);
        }
        // From the end back, states that lead nowhere are dropped, and those that go on alike are merged.
        let mut graph = Self { bounds: vec![0, 0], transitions: Vec::new() };
        let mut numbers: Vec<_> =
            layers[length].iter().map(|&it| accepts(it).then_some(0)).collect();
        for place in (0..length).rev() {
            let mut known = BTreeMap::new();
            let number = |&state: &S| {
                let target = |digit| {
                    numbers[layers[place + 1].binary_search(&step(state, place, digit)?).ok()?]
                };
                let ways = merged((1..=size).map(target));
                (!ways.is_empty())
                    .then(|| *known.entry(ways).or_insert_with_key(|it| graph.add(it)))
            };
            numbers = layers[place].iter().map(number).collect();
        }
        numbers[0].map(|_| graph)
    }

    fn add(&mut self, transitions: &[Transition]) -> u32 {
        self.transitions.extend(transitions);
        self.bounds.push(self.transitions.len() as u32);
        self.start()
    }

    pub fn start(&self) -> u32 {
        self.bounds.len() as u32 - 2
    }

    pub fn transition_count(&self) -> usize {
        self.transitions.len()
    }

    #[inline]
    pub fn transitions(&self, state: u32) -> &[Transition] {
        let state = state as usize;
        &self.transitions[self.bounds[state] as usize..self.bounds[state + 1] as usize]
    }
}

/// One transition for each of the states that the digits, in order, lead to.
fn merged(targets: impl Iterator<Item = Option<u32>>) -> Vec<Transition> {
    let mut ways = Vec::<Transition>::new();
    for (bit, to) in targets.enumerate().filter_map(|(bit, to)| Some((bit, to?))) {
        match ways.iter_mut().find(|way| way.to == to) {
            Some(way) => way.digits |= 1 << bit,
            None => ways.push(Transition { to, digits: 1 << bit }),
        }
    }
    ways
}
