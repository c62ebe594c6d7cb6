//! The search on [`Quads`], the layout for Sudoku, against brute force.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::dispatch;

use crate::cover::*;
use crate::random::Random;

/// Six groups with three slots each, over six runs. The other items are covered from the start.
const ITEMS: usize = 24;
/// The items of each option that is linked, by its number.
type Options = BTreeMap<usize, [usize; 4]>;
type CoverSet = BTreeSet<BTreeSet<usize>>;

/// Problems in which each run has three random groups, and each group most of its slots.
fn problems() -> impl Iterator<Item = (Options, Search<Quads>)> {
    let mut random = Random::new(1);
    (0..300).map(move |round| {
        let mut runs = [[0, 2, 4]; 81];
        for kind in 0..3 {
            let mut halves = [0, 0, 0, 1, 1, 1];
            random.shuffle(&mut halves);
            runs.iter_mut().zip(halves).for_each(|(runs, half)| runs[kind] += half);
        }
        let (mut options, mut slots) = (Options::new(), [0; 6]);
        for (group, slot) in (0..18).map(|option| (option / 3, option % 3)) {
            if random.below(6) >= round % 3 {
                let [a, b, c] = runs[group].map(|run| 6 + 3 * usize::from(run) + slot);
                options.insert(9 * group + slot, [group, a, b, c]);
                slots[group] |= 1 << slot;
            }
        }
        let is_used = |item: u16| item < 6 || (81..81 + 54).contains(&item) && item % 9 < 3;
        let mut search = Search::new(Quads::new(runs), ITEMS);
        search.start(|links| {
            let level = fearless_simd::Level::new();
            dispatch!(level, simd => links.link(simd, slots.into_iter().enumerate()));
            (0..324).filter(|&item| !is_used(item)).for_each(|item| links.set_covered(item));
        });
        (options, search)
    })
}

fn brute_force(options: &Options) -> CoverSet {
    let mut partial = vec![(BTreeSet::new(), 0u32)];
    for (&number, option) in options {
        let items: u32 = option.iter().map(|item| 1 << item).sum();
        for (mut chosen, covered) in partial.clone() {
            if covered & items == 0 {
                chosen.insert(number);
                partial.push((chosen, covered | items));
            }
        }
    }
    partial.retain(|(_, covered)| *covered == (1 << ITEMS) - 1);
    partial.into_iter().map(|(chosen, _)| chosen).collect()
}

fn advance(search: &mut Search<Quads>, mut guesses: u64) -> SearchEvent {
    let level = fearless_simd::Level::new();
    dispatch!(level, simd => search.advance(simd, &mut guesses, &mut |_, _| {}))
}

/// The solutions found in at most `steps` calls that may each guess once.
fn collect(search: &mut Search<Quads>, steps: usize) -> CoverSet {
    let mut found = CoverSet::new();
    for _ in 0..steps {
        match advance(search, 1) {
            SearchEvent::Solution => assert!(found.insert(search.taken().collect())),
            SearchEvent::Paused => search.layout().audit(),
            SearchEvent::Exhausted => break,
        }
    }
    found
}

#[test]
fn finds_exactly_the_covers_that_brute_force_finds() {
    let mut sizes = BTreeSet::new();
    for (options, mut search) in problems() {
        let found = collect(&mut search, usize::MAX);
        assert_eq!(found, brute_force(&options));
        assert_eq!(advance(&mut search, 1), SearchEvent::Exhausted);
        for solution in &found {
            assert!(is_exact_cover(ITEMS, solution.iter().map(|o| options[o])));
        }
        sizes.insert(found.len().min(2));
    }
    assert_eq!(sizes.len(), 3, "problems with no, one and many solutions");
}

#[test]
fn the_links_are_restored_after_an_early_stop_and_after_the_end() {
    for (_, mut search) in problems() {
        let before = search.layout().snapshot();
        let all = collect(&mut search, usize::MAX);
        assert_eq!(search.layout().snapshot(), before);
        for steps in 1..4 {
            search.rewind();
            collect(&mut search, steps);
            search.rewind();
            assert_eq!(search.layout().snapshot(), before);
        }
        assert_eq!(collect(&mut search, usize::MAX), all);
    }
}

#[test]
fn the_frontier_holds_each_remaining_solution_once() {
    for (round, (options, mut search)) in problems().enumerate() {
        let found = collect(&mut search, round % 5);
        let mut frontier: Vec<BTreeSet<usize>> = Vec::new();
        search.frontier(|set| frontier.push(set.collect()));
        for solution in brute_force(&options) {
            let holders = frontier.iter().filter(|set| set.is_subset(&solution));
            assert_eq!(holders.count(), usize::from(!found.contains(&solution)));
        }
    }
}

#[test]
fn probes_average_to_the_number_of_solutions() {
    let mut random = Random::new(2);
    for (options, mut search) in problems().take(30) {
        let mut probe =
            || dispatch!(fearless_simd::Level::new(), s => search.probe(s, |n| random.below(n)));
        let mean = (0..20_000).map(|_| probe()).sum::<f64>() / 20_000.0;
        let count = brute_force(&options).len() as f64;
        assert!((mean - count).abs() <= 0.1 * count, "{mean} for {count}");
    }
}

#[test]
fn the_checker_refuses_gaps_overlaps_and_unknown_items() {
    assert!(is_exact_cover(4, [[0, 2], [3, 1]]));
    assert!(!is_exact_cover(5, [[0, 2], [3, 1]]));
    assert!(!is_exact_cover(3, [[0, 2], [2, 1]]));
    assert!(!is_exact_cover(3, [[0, 2], [3, 1]]));
}
