//! The cheapest solutions, against the costs of all solutions.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::general::{on_threads, problems, queens};
use crate::batch::{Budget, Vectors};
use crate::cover::*;
use crate::random::Random;

/// Short waves split the search wherever it can be, and short sprints stop halfway.
const TUNINGS: [(i64, i64); 4] = [(1 << 20, 100), (100, 0), (300, 1), (20_000, 4)];

fn cheapest(problem: &Problem, wanted: usize, (effort, passes): (i64, i64)) -> Vec<CostedCover> {
    let mut search = CheapestSearch::new(problem, wanted, Vectors::best());
    (search.effort_per_wave, search.sprint_passes) = (effort, passes);
    search.finish(Budget::default().start(), &|_| {}).unwrap();
    search.best
}

fn all_solutions(problem: &Problem) -> Vec<Vec<u32>> {
    let (mut kept, mut solutions) = (Vec::new(), Vec::new());
    ProblemSearch::on_links(problem, false, Vectors::best()).run(
        u64::MAX,
        u64::MAX,
        Some(&mut kept),
    );
    let mut words = kept.into_iter();
    while let Some(length) = words.next() {
        solutions.push(words.by_ref().take(length as usize).collect());
    }
    solutions
}

fn assert_finds_the_cheapest(problem: &Problem, solutions: &[Vec<u32>], wanted: usize) {
    let cover = |options: &Vec<u32>| {
        let options = Vec::from_iter(options.iter().map(|&it| it as usize));
        CostedCover { cost: options.iter().map(|&it| problem.cost(it)).sum(), options }
    };
    let mut all = Vec::from_iter(solutions.iter().map(cover));
    all.sort();
    for tuning in TUNINGS {
        let found = cheapest(problem, wanted, tuning);
        assert!(
            found.iter().map(|it| it.cost).eq(all.iter().take(wanted).map(|it| it.cost)),
            "{tuning:?}"
        );
        assert!(
            found.is_sorted_by(|a, b| a < b)
                && found.iter().all(|it| all.binary_search(it).is_ok())
        );
    }
}

fn costs() -> impl Strategy<Value = Vec<u64>> {
    let near = |base: u64| vec(prop_oneof![Just(0), 0..20u64, base..base + 20], 13).boxed();
    prop_oneof![vec(0..3u64, 13).boxed(), near(1000), near(1_000_000_000), near(1 << 60)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn colours_and_multiplicities_have_the_cheapest_of_all_sets(
        spec in any::<bool>().prop_flat_map(problems),
        costs in costs(),
        wanted in proptest::sample::select(&[0, 1, 1, 2, 5, 10_000][..]),
    ) {
        assert_finds_the_cheapest(&spec.costing(&costs), &spec.solutions(), wanted);
    }
}

#[test]
fn problems_with_scouts_and_sprints_have_the_cheapest_of_all_solutions() {
    let (mut random, mut solvable) = (Random::new(3), 0);
    for round in 0..40 {
        let (mut problem, range) = (Problem::new(), [2, 10, 1000, 1 << 55][round % 4]);
        let mut items = Vec::from_iter((0..11).map(|_| problem.primary()));
        items.push(if round % 3 == 0 {
            problem.bounded(1..=3).unwrap()
        } else {
            problem.primary()
        });
        let spare = problem.secondary();
        for _ in 0..[70, 150][round % 5 / 4] {
            random.shuffle(&mut items);
            let own = items[..3 + random.below(3)].iter().copied();
            let option = own.chain((random.below(6) == 0).then_some(spare));
            problem.add_option_costing(random.below(range) as u64, option).unwrap();
        }
        let solutions = all_solutions(&problem);
        solvable += usize::from(solutions.len() > 7);
        assert_finds_the_cheapest(&problem, &solutions, [1, 7, 1][round % 3]);
    }
    assert!(solvable > 10, "{solvable}");
}

#[test]
fn equally_cheap_solutions_are_the_same_on_any_number_of_threads() {
    let mut random = Random::new(4);
    let problem = queens(11, 11, || random.below(3) as u64);
    assert_finds_the_cheapest(&problem, &all_solutions(&problem), 20);
    let [one, three] =
        [1, 3].map(|threads| on_threads(threads, || cheapest(&problem, 20, (500, 1))));
    assert_eq!(one, three);
}

#[test]
fn the_bound_proves_a_large_assignment_in_few_guesses() {
    let (mut problem, size) = (Problem::new(), 40);
    let items = Vec::from_iter((0..2 * size).map(|_| problem.primary()));
    let mut random = Random::new(5);
    let prices = Vec::from_iter((0..2 * size).map(|_| random.below(1000) as u64));
    for (a, b) in (0..size * size).map(|it| (it / size, size + it % size)) {
        let extra = if b - size == (7 * a) % size { 0 } else { 1 + random.below(1000) as u64 };
        problem.add_option_costing(prices[a] + prices[b] + extra, [items[a], items[b]]).unwrap();
    }
    let mut search = CheapestSearch::new(&problem, 1, Vectors::best());
    search.finish(Budget::default().start(), &|_| {}).unwrap();
    assert_eq!(search.best[0].cost, prices.iter().sum::<u64>());
    assert!(search.work.guesses < 1000, "{:?}", search.work);
}

#[test]
fn costs_are_refused_only_if_a_solution_might_overflow() {
    let mut problem = Problem::new();
    let (a, b) = (problem.primary(), problem.primary());
    assert_eq!(problem.add_option_costing(u64::MAX - 1, [a]), Ok(0));
    assert_eq!(problem.add_option_costing(u64::MAX - 2, [a]), Ok(1));
    assert_eq!(problem.add_option_costing(2, [b]), Err(ProblemError::CostOverflow));
    assert_eq!(problem.add_option_costing(1, [b]), Ok(2));
    assert_finds_the_cheapest(&problem, &[vec![0, 2], vec![1, 2]], 2);
}
