//! The search on [`Quads`], the layout for Sudoku, against plain backtracking.

use std::collections::BTreeSet;

use fearless_simd::{dispatch, prelude::*, u16x16};

use crate::cover::*;
use crate::random::Random;

const ITEMS: usize = 324;
/// The numbers of some options.
type Options = BTreeSet<usize>;
type CoverSet = BTreeSet<Options>;

fn items_of(option: usize) -> [usize; 4] {
    let (group, slot) = (option / 9, option % 9);
    let shared = [group / 9, 9 + group % 9, 18 + group / 27 * 3 + group / 3 % 3];
    let [a, b, c] = shared.map(|run| 81 + 9 * run + slot);
    [group, a, b, c]
}

fn sets_of<S: Simd>(simd: S, options: &Options) -> OptionSets<S> {
    let mut sets = [[u16x16::splat(simd, 0); 3]; 3];
    for option in options {
        let [vector, lane, slot] = QuadsOption::new(option / 9, option % 9).position();
        sets.as_flattened_mut()[vector][lane] |= 1 << slot;
    }
    sets
}

/// What each item's list should hold, in a fixed order.
fn lists_of(options: &Options) -> Vec<Vec<usize>> {
    let mut lists = vec![Vec::new(); ITEMS];
    options.iter().for_each(|&it| items_of(it).into_iter().for_each(|item| lists[item].push(it)));
    lists.sort();
    lists
}

fn linked_lists(links: &Quads) -> Vec<Vec<usize>> {
    let mut lists = links.audit();
    lists.sort();
    lists
}

/// Problems with most options of one to three covers that differ in some slots, and a few other options.
fn problems() -> impl Iterator<Item = (Options, Search<Quads>)> {
    let mut random = Random::new(1);
    (0..120).map(move |round| {
        let (mut options, mut slots) = (Options::new(), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
        for _ in 0..=round % 3 {
            random.shuffle(&mut slots[round % 4 * 2..]);
            options.extend((0..81).map(|it| 9 * it + slots[(it + it / 9 * 3 + it / 27) % 9]));
        }
        options.extend((0..40).map(|_| random.below(729)));
        options.retain(|_| random.below(200) > 0);
        let mut search = Search::new(Quads::new(), ITEMS);
        search.start(|links| {
            dispatch!(fearless_simd::Level::new(), simd => links.link(&sets_of(simd, &options)));
        });
        (options, search)
    })
}

fn brute_force(options: &Options) -> CoverSet {
    fn extend(left: &[usize], chosen: &mut Vec<usize>, covers: &mut CoverSet) {
        let mut counts = [0; 81];
        left.iter().for_each(|option| counts[option / 9] += 1);
        let open = (0..81).filter(|&group| chosen.iter().all(|it| it / 9 != group));
        let Some(group) = open.min_by_key(|&group| counts[group]) else {
            covers.insert(chosen.iter().copied().collect());
            return;
        };
        for &option in left.iter().filter(|&option| option / 9 == group) {
            let fits =
                |&it: &usize| (0..4).all(|kind| items_of(it)[kind] != items_of(option)[kind]);
            chosen.push(option);
            extend(&left.iter().copied().filter(fits).collect::<Vec<_>>(), chosen, covers);
            chosen.pop();
        }
    }
    let mut covers = CoverSet::new();
    extend(&options.iter().copied().collect::<Vec<_>>(), &mut Vec::new(), &mut covers);
    covers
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
            SearchEvent::Paused => _ = search.layout().audit(),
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
            assert!(is_exact_cover(ITEMS, solution.iter().map(|&option| items_of(option))));
        }
        sizes.insert(found.len().min(2));
    }
    assert_eq!(sizes.len(), 3, "problems with no, one and many solutions");
}

#[test]
fn the_links_are_restored_after_an_early_stop_and_after_the_end() {
    for (options, mut search) in problems() {
        let all = collect(&mut search, usize::MAX);
        assert_eq!(linked_lists(search.layout()), lists_of(&options));
        for steps in 1..4 {
            search.rewind();
            collect(&mut search, steps);
            search.rewind();
            assert_eq!(linked_lists(search.layout()), lists_of(&options));
        }
        assert_eq!(collect(&mut search, usize::MAX), all);
    }
}

/// Small steps unlink options and large ones start a tier. The paths are deep enough to use up the tiers.
#[test]
fn narrowing_leaves_just_the_options_that_are_left() {
    let (mut random, mut links) = (Random::new(3), Quads::new());
    let mut path = vec![Options::from_iter(0..729)];
    dispatch!(fearless_simd::Level::new(), simd => {
        links.link(&sets_of(simd, &path[0]));
        links.save(0);
        for step in 0..600 {
            if step % 16 == 0 {
                path.truncate(1 + random.below(path.len().min(6)));
            }
            let (level, odds) = (path.len() - 1, [8, 8, 8, 100][random.below(4)]);
            let left = path[level].iter().copied().filter(|_| random.below(odds) > 0).collect();
            links.narrow(level, &sets_of(simd, &path[level]), &sets_of(simd, &left));
            assert_eq!(linked_lists(&links), lists_of(&left));
            links.save(level + 1);
            path.push(left);
        }
    });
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
        let mean = (0..4000).map(|_| probe()).sum::<f64>() / 4000.0;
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
