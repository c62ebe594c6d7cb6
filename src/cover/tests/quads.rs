//! The search on the layout of Sudoku.

use std::collections::BTreeSet;

use fearless_simd::{Level, dispatch};

use crate::cover::*;
use crate::random::Random;

const ITEMS: usize = 16;
type Options = Vec<[usize; 4]>;
type Solutions = BTreeSet<BTreeSet<usize>>;

/// Problems with a few planted covers, or none, among random options.
fn problems() -> impl Iterator<Item = (Options, Search<Quads<ITEMS>>)> {
    let mut random = Random::new(1);
    (0..150).map(move |round| {
        let mut items: [usize; ITEMS] = std::array::from_fn(|item| item);
        let mut options = Options::new();
        for draw in 0..20 {
            random.shuffle(&mut items);
            let wanted = if draw < round % 4 { 4 } else { 1 };
            options.extend(&items.as_chunks().0[..wanted]);
        }
        random.shuffle(&mut options);
        let matrix: Vec<_> = options.iter().map(|option| option.map(|item| item as u16)).collect();
        let mut search = Search::new(Quads::new(&matrix), ITEMS);
        search.start(|links| links.link(&Vec::from_iter(0..matrix.len() as u16)));
        (options, search)
    })
}

fn brute_force(options: &Options) -> Solutions {
    let mut partial = vec![(BTreeSet::new(), 0u32)];
    for (number, option) in options.iter().enumerate() {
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

fn advance(search: &mut Search<Quads<ITEMS>>, mut guesses: u64) -> Progress {
    dispatch!(Level::new(), simd => search.advance(simd, &mut guesses, &mut |_, _| {}))
}

/// The solutions found in at most `steps` calls that may each guess once.
fn collect(search: &mut Search<Quads<ITEMS>>, steps: usize) -> Solutions {
    let mut found = Solutions::new();
    for _ in 0..steps {
        match advance(search, 1) {
            Progress::Solution => assert!(found.insert(search.taken().collect())),
            Progress::Paused => search.layout().audit(),
            Progress::Exhausted => break,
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
        assert_eq!(advance(&mut search, 1), Progress::Exhausted);
        for solution in &found {
            assert!(is_exact_cover(ITEMS, solution.iter().map(|&o| options[o])));
        }
        sizes.insert(found.len().min(2));
    }
    assert_eq!(sizes.len(), 3, "problems with no, one and many solutions");
}

#[test]
fn the_links_are_restored_after_an_early_stop_and_after_the_end() {
    for (_, mut search) in problems() {
        let before = search.layout().image();
        let all = collect(&mut search, usize::MAX);
        assert_eq!(search.layout().image(), before);
        for steps in 1..4 {
            search.rewind();
            collect(&mut search, steps);
            search.rewind();
            assert_eq!(search.layout().image(), before);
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
    for (options, mut search) in problems().take(8) {
        let mut probe = || dispatch!(Level::new(), s => search.probe(s, |n| random.below(n)));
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
