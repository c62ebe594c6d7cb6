//! Random small problems with colours and multiplicities, against trying every set of options.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::batch::{Budget, Vectors};
use crate::cover::parallel::Tuning;
use crate::cover::*;

const SECONDARIES: usize = 3;

/// The bounds of the primary items, and for each option a mask of them and a use of each secondary
/// one: 0 for none, 1 for no colour, else the colour.
#[derive(Clone, Debug)]
pub struct Spec {
    bounds: Vec<(usize, usize)>,
    options: Vec<(usize, Vec<u32>)>,
}

pub fn problems(has_multiplicities: bool) -> impl Strategy<Value = Spec> {
    let choices: &[_] = if has_multiplicities {
        &[(1, 1), (1, 1), (0, 1), (2, 2), (1, 3), (0, 2), (2, 9)]
    } else {
        &[(1, 1)]
    };
    vec(proptest::sample::select(choices), 1..6).prop_flat_map(|bounds| {
        let items = bounds.len();
        let mask = vec(0..items, 1..3)
            .prop_map(|items| items.iter().fold(0, |mask, item| mask | 1 << item));
        let uses = vec(proptest::sample::select(&[0, 0, 0, 0, 1, 2, 2, 3][..]), SECONDARIES);
        vec((mask, uses), 0..13).prop_map(move |options| Spec { bounds: bounds.clone(), options })
    })
}

impl Spec {
    pub fn problem(&self) -> Problem {
        self.costing(&[0; 13])
    }

    pub fn costing(&self, costs: &[u64]) -> Problem {
        let mut problem = Problem::new();
        let secondaries: Vec<_> = (0..SECONDARIES).map(|_| problem.secondary()).collect();
        let primaries: Vec<_> = self
            .bounds
            .iter()
            .map(|&(least, most)| problem.bounded(least..=most).unwrap())
            .collect();
        for ((mask, uses), &cost) in self.options.iter().zip(costs) {
            let own = primaries
                .iter()
                .enumerate()
                .filter(|(bit, _)| mask >> bit & 1 != 0)
                .map(|(_, &item)| item);
            let shared = secondaries.iter().zip(uses).filter(|&(_, &colour)| colour != 0);
            let shared = shared
                .map(|(&item, &colour)| if colour == 1 { item } else { item.coloured(colour) });
            problem.add_option_costing(cost, shared.chain(own)).unwrap();
        }
        problem
    }

    pub fn solutions(&self) -> Vec<Vec<u32>> {
        let sets = (0..1u32 << self.options.len())
            .map(|set| (0..13).filter(|bit| set >> bit & 1 != 0).collect());
        let is_solution = |set: &Vec<u32>| {
            let options = || set.iter().map(|&option| &self.options[option as usize]);
            let is_met = |(bit, &(least, most)): (usize, &_)| {
                (least..=most).contains(&options().filter(|it| it.0 >> bit & 1 != 0).count())
            };
            let is_shared = |item: usize| {
                let colours: Vec<_> =
                    options().map(|it| it.1[item]).filter(|&colour| colour != 0).collect();
                colours.len() < 2
                    || colours.iter().all(|&colour| colour > 1 && colour == colours[0])
            };
            self.bounds.iter().enumerate().all(is_met) && (0..SECONDARIES).all(is_shared)
        };
        sorted(sets.filter(is_solution).collect())
    }
}

fn sorted(mut solutions: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    solutions.sort();
    solutions
}

/// Ends each wave of the parallel search after one step, so that it is split wherever it can be.
fn tiny_waves(mut parallel: ParallelSearch) -> ParallelSearch {
    parallel.tuning = Tuning {
        steps: 1,
        shortest_wave: Duration::ZERO,
        longest_wave: Duration::ZERO,
        most_waiting: 24,
    };
    parallel
}

fn list(root: &ProblemSearch, threads: usize) -> Vec<Vec<u32>> {
    let (mut parallel, mut solutions) =
        (tiny_waves(ParallelSearch::listing(root.clone(), u64::MAX)), Vec::new());
    while !parallel.has_ended() {
        parallel.wave(threads);
        solutions.extend(std::iter::from_fn(|| parallel.next_solution().map(Vec::from)));
    }
    assert_eq!((parallel.found(), parallel.share_done()), (solutions.len() as u64, 1.0));
    solutions
}

fn count(root: &ProblemSearch, threads: usize) -> u64 {
    let (mut parallel, mut done) =
        (tiny_waves(ParallelSearch::counting(root.clone(), u64::MAX)), 0.0);
    while !parallel.has_ended() {
        parallel.wave(threads);
        assert!(
            parallel.share_done() + 1e-9 >= std::mem::replace(&mut done, parallel.share_done())
        );
    }
    parallel.found()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_links_find_each_solution_once_and_in_one_order(spec in problems(true)) {
        let (problem, expected) = (spec.problem(), spec.solutions());
        let on_links = |learns, vectors| ProblemSearch::on_links(&problem, learns, vectors);
        let root = on_links(false, Vectors::best());
        let alone = list(&root, 1);
        prop_assert_eq!(&sorted(alone.clone()), &expected);
        prop_assert_eq!(&list(&root, 3), &alone);
        prop_assert_eq!(count(&root, 4), expected.len() as u64);
        for vectors in Vectors::available() {
            prop_assert_eq!(&list(&on_links(false, vectors), 1), &alone);
        }
        prop_assert_eq!(sorted(list(&on_links(true, Vectors::best()), 2)), expected);
    }

    #[test]
    fn the_bits_find_the_solutions_in_the_order_of_the_links(spec in any::<bool>().prop_flat_map(problems)) {
        let root = ProblemSearch::on_bits(&spec.problem(), Vectors::best()).unwrap();
        let alone = list(&root, 1);
        prop_assert_eq!(sorted(alone.clone()), spec.solutions());
        prop_assert_eq!(&list(&ProblemSearch::on_links(&spec.problem(), false, Vectors::best()), 1), &alone);
        prop_assert_eq!(count(&root, 3), alone.len() as u64);
        prop_assert_eq!(list(&root, 3), alone);
    }

    #[test]
    fn any_solution_is_the_first_if_that_is_near(spec in problems(true)) {
        let (problem, vectors) = (spec.problem(), Vectors::best());
        let root = ProblemSearch::on_quickest(&problem, vectors);
        let first = list(&root, 1).first().map(|it| Vec::from_iter(it.iter().map(|&it| it as usize)));
        prop_assert_eq!(AnySolution::new(&problem, root, vectors).find(Budget::default().start(), &|_| {}), Ok(first));
    }

    #[test]
    fn a_memo_of_any_size_counts_right(spec in problems(true), bytes in 0..4000usize) {
        let mut memo = Memo::new(&spec.problem(), bytes, Vectors::best());
        memo.finish(Budget::default().start(), |_| {}).unwrap();
        prop_assert_eq!(memo.count().to_u128(), Some(spec.solutions().len() as u128));
    }
}

/// A problem in which each item has three options of its own, and takes `least` to `most` of them.
fn independent(items: usize, least: usize, most: usize) -> Problem {
    let mut problem = Problem::new();
    for _ in 0..items {
        let item = problem.bounded(least..=most).unwrap();
        (0..3).for_each(|_| _ = problem.add_option([item]).unwrap());
    }
    problem
}

#[test]
fn wide_problems_pass_the_ends_of_blocks_and_scan_chunks() {
    let (problem, budget) = (independent(700, 1, 1), Budget::default());
    for root in [
        ProblemSearch::on_links(&problem, false, Vectors::best()),
        ProblemSearch::on_bits(&problem, Vectors::best()).unwrap(),
    ] {
        let mut kept = Vec::new();
        assert_eq!(root.clone().run(u64::MAX, 2, Some(&mut kept)), (2, false));
        assert!(
            kept.chunks(701)
                .all(|solution| solution[1..].iter().map(|option| option / 3).eq(0..700))
        );
    }
    let mut memo = Memo::new(&problem, 1 << 20, Vectors::best());
    memo.finish(budget.start(), |_| {}).unwrap();
    assert_eq!(memo.count().to_string(), num_bigint::BigUint::from(3u8).pow(700).to_string());
}

#[test]
fn probes_through_multiplicities_come_near_the_count() {
    let (problem, vectors) = (independent(8, 1, 3), Vectors::best());
    for root in [
        ProblemSearch::on_links(&problem, false, vectors),
        ProblemSearch::on_bits(&problem, vectors).unwrap(),
    ] {
        let found = Probes::new(50_000, 1).estimate(root, Budget::default().start());
        let Estimate { value, margin, .. } = found.estimate.unwrap();
        assert!(
            (value - 7f64.powi(8)).abs() < 2.0 * margin && margin < value / 10.0,
            "{value} {margin}"
        );
    }
}

/// `queens` queens on a board of `size` columns and as many rows as queens.
pub fn queens(queens: usize, size: usize, mut cost: impl FnMut() -> u64) -> Problem {
    let mut problem = Problem::new();
    let rows = Vec::from_iter((0..queens).map(|_| problem.primary()));
    let columns = Vec::from_iter((0..size).map(|_| problem.primary()));
    let diagonals = Vec::from_iter((0..2 * (queens + size)).map(|_| problem.secondary()));
    for (r, c) in (0..queens * size).map(|square| (square / size, square % size)) {
        let option = [rows[r], columns[c], diagonals[r + c], diagonals[queens + 2 * size + r - c]];
        problem.add_option_costing(cost(), option).unwrap();
    }
    problem
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn a_stuck_search_for_any_solution_ends_alike_on_any_threads_and_layout() {
    let vectors = Vectors::best();
    let find = |problem: &Problem, root: ProblemSearch, threads| {
        let mut search = AnySolution::new(problem, root, vectors);
        (search.patience, search.stints_per_wave) = (0, 1);
        let found = on_threads(threads, || search.find(Budget::default().start(), &|_| {}));
        (found.unwrap(), search.work().guesses)
    };
    for (problem, is_solvable) in [(queens(120, 120, || 0), true), (queens(11, 10, || 0), false)] {
        let (found, guesses) = find(&problem, ProblemSearch::on_links(&problem, false, vectors), 1);
        let on_bits = ProblemSearch::on_bits(&problem, vectors).unwrap();
        assert_eq!(find(&problem, on_bits, 3), (found.clone(), guesses));
        assert!(found.is_some() == is_solvable && (256..200_000).contains(&guesses), "{guesses}");
        if let Some(options) = found {
            let mut items =
                Vec::from_iter(options.iter().flat_map(|&it| problem.option(it)).map(|it| it.item));
            items.sort_unstable();
            items.dedup();
            assert_eq!((options.len(), items.len()), (120, 480));
        }
    }
}

#[test]
fn the_quickest_layout_is_the_bits_for_a_dense_problem_and_the_links_for_a_sparse_one() {
    let is_on_links =
        |problem| ProblemSearch::on_quickest(&problem, Vectors::best()).links().is_some();
    assert!(!is_on_links(queens(13, 13, || 0)));
    assert!(is_on_links(independent(5000, 1, 1)));
}

#[test]
fn a_refused_option_leaves_the_problem_as_it_was() {
    let mut problem = Problem::new();
    let (primary, secondary, foreign) =
        (problem.primary(), problem.secondary(), independent(3, 1, 1).primary());
    assert_eq!(
        problem.add_option([primary, secondary, primary]),
        Err(ProblemError::RepeatedItem(0))
    );
    assert_eq!(problem.add_option([primary.coloured(1)]), Err(ProblemError::ColouredPrimary(0)));
    assert_eq!(problem.add_option([primary, foreign]), Err(ProblemError::UnknownItem(3)));
    assert_eq!(problem.add_option([secondary]), Err(ProblemError::NoPrimaryItem));
    assert_eq!(problem.bounded(0..=0), Err(ProblemError::EmptyBounds));
    assert_eq!(problem.add_option([secondary, primary]), Ok(0));
    assert_eq!(list(&ProblemSearch::on_links(&problem, false, Vectors::best()), 1), [[0]]);
}
