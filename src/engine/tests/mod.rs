//! Every engine, at every vector level, against the oracle.

#[path = "../../../tests/common/oracle.rs"]
mod oracle;

mod kernels;

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::runner::Sharing;
use super::*;
use crate::batch::{Budget, Stop};
use crate::cover::Probes;
use crate::puzzle::{Grid, Isomorphism, Puzzle};
use crate::random::Random;

pub const LIMIT: usize = 300;

/// A puzzle with its first `LIMIT` solutions in reading order, by the oracle.
pub struct Case {
    pub puzzle: Puzzle,
    pub solutions: Vec<[u8; 81]>,
}

pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let case = |marks| Case {
        puzzle: Puzzle { candidates: marks },
        solutions: oracle::solutions(&marks, LIMIT),
    };
    oracle::puzzles(7).take(400).map(case).collect()
});

fn puzzles() -> Vec<Puzzle> {
    CASES.iter().map(|case| case.puzzle).collect()
}

fn runner(engine: Engine) -> Runner {
    Runner::new(engine, Vectors::best(), Budget::default())
}

fn grids<'a>(runner: &'a Runner, puzzle: &'a Puzzle) -> impl Iterator<Item = Grid> + 'a {
    runner.walk(puzzle).map(|it| Grid::from_digits(it.view().classic().unwrap().digits()))
}

#[test]
fn work_that_follows_a_search_has_only_the_time_that_the_search_left() {
    const TIMEOUT: Duration = Duration::from_secs(60);
    let budget = Budget { timeout: Some(TIMEOUT), ..Budget::default() };
    let runner = Runner::new(Engine::DlxPlain, Vectors::best(), budget);
    let time_left = runner.search_then(
        &[&Puzzle::EMPTY].into_iter().collect(),
        Goal::count(1_000_000),
        &|_, outcome, left| {
            assert_eq!(outcome.stop, None);
            left.clock().start().time_left().unwrap()
        },
    );
    // No machine lists a million solutions on the plain links in less.
    assert!(time_left[0] < TIMEOUT - Duration::from_millis(20));
}

/// Shares all work out at the first chance, so that every hand-over happens in every run.
fn restless(mut runner: Runner) -> Runner {
    runner.sharing = Sharing {
        guess_limit: 0,
        cost_before_bands: 0,
        batch_time: Duration::ZERO,
        tally_time: Duration::ZERO,
    };
    runner
}

fn at_every_level(engine: Engine) -> impl Iterator<Item = Runner> {
    Vectors::available().map(move |vectors| Runner::new(engine, vectors, Budget::default()))
}

fn search(runner: &Runner, threads: usize, puzzles: &[Puzzle], goal: Goal) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| runner.search(puzzles, &mut outcomes, goal));
    outcomes
}

fn kept(outcome: &Outcome, goal: Goal) -> &[Grid] {
    &outcome.solutions[..outcome.count.min(goal.keep) as usize]
}

fn assert_agrees(runner: &Runner, threads: usize) {
    let goals = [Goal::SOLVE, Goal::CHECK, Goal::keeping(2, 2), Goal::count(LIMIT as u64)];
    for goal in goals {
        for (outcome, case) in search(runner, threads, &puzzles(), goal).iter().zip(CASES.iter()) {
            let context = format!(
                "{} on {}, {goal:?}: {}",
                runner.engine,
                runner.vectors.name(),
                case.puzzle
            );
            let count = goal.limit.min(case.solutions.len() as u64);
            assert_eq!((outcome.count, outcome.stop), (count, None), "{context}");
            let grids: BTreeSet<_> = kept(outcome, goal).iter().map(Grid::digits).collect();
            assert_eq!(grids.len() as u64, count.min(goal.keep), "{context}");
            assert!(
                grids.iter().all(|grid| oracle::solves(grid, &case.puzzle.candidates)),
                "{context}"
            );
        }
    }
}

#[test]
fn the_cases_have_every_kind_of_puzzle() {
    let with = |counts: std::ops::Range<usize>| {
        CASES.iter().filter(move |case| counts.contains(&case.solutions.len()))
    };
    for counts in [0..1, 1..2, 2..LIMIT, LIMIT..LIMIT + 1] {
        assert!(with(counts.clone()).count() >= 20, "{counts:?}");
    }
    assert!(with(0..1).filter(|case| case.puzzle.clashing_cells().is_empty()).count() >= 20);
    assert!(with(0..1).any(|case| !case.puzzle.clashing_cells().is_empty()));
    assert!(with(1..LIMIT).any(|case| case.puzzle.has_pencil_marks()));
}

#[test]
fn fast_engines_agree_with_the_oracle_at_every_vector_level() {
    for engine in [Engine::Dlx, Engine::DlxPlain, Engine::Simd] {
        at_every_level(engine).for_each(|runner| assert_agrees(&runner, 1));
    }
}

#[test]
fn backtrack_finds_the_oracles_solutions_in_reading_order() {
    let runner = runner(Engine::Backtrack);
    assert_agrees(&runner, 2);
    for case in CASES.iter().filter(|case| case.solutions.len() < LIMIT) {
        let mut expected = case.solutions.clone();
        expected.sort();
        assert!(grids(&runner, &case.puzzle).map(|grid| grid.digits()).eq(expected));
    }
}

#[test]
fn engines_agree_with_the_oracle_when_all_work_is_shared_out() {
    for engine in [Engine::Dlx, Engine::DlxPlain, Engine::Simd] {
        assert_agrees(&restless(runner(engine)), 3);
    }
}

#[test]
fn a_walk_gives_each_solution_once_and_starts_as_a_search_does() {
    let goal = Goal::keeping(2, 2);
    for runner in [Engine::Dlx, Engine::DlxPlain, Engine::Simd].into_iter().flat_map(at_every_level)
    {
        for (outcome, case) in search(&runner, 1, &puzzles(), goal).iter().zip(CASES.iter()) {
            let grids: Vec<Grid> = grids(&runner, &case.puzzle).take(LIMIT).collect();
            assert!(grids.starts_with(kept(outcome, goal)), "{}: {}", runner.engine, case.puzzle);
            let distinct: BTreeSet<_> = grids.iter().map(Grid::digits).collect();
            assert_eq!((grids.len(), distinct.len()), (case.solutions.len(), case.solutions.len()));
            assert!(distinct.iter().all(|grid| oracle::solves(grid, &case.puzzle.candidates)));
        }
    }
}

#[test]
fn the_first_solution_does_not_depend_on_width_threads_or_neighbours() {
    for engine in [Engine::Dlx, Engine::Simd] {
        let alone = runner(engine);
        let expected: Vec<_> =
            puzzles().iter().map(|puzzle| grids(&alone, puzzle).next()).collect();
        let firsts =
            |outcomes: Vec<Outcome>| outcomes.iter().map(|o| o.solved().grid()).collect::<Vec<_>>();
        assert_eq!(
            firsts(
                puzzles()
                    .iter()
                    .map(|p| alone.search_one(p, Goal::SOLVE, alone.budget.start()))
                    .collect()
            ),
            expected
        );
        for runner in at_every_level(engine) {
            assert_eq!(firsts(search(&runner, 1, &puzzles(), Goal::SOLVE)), expected);
            assert_eq!(firsts(search(&restless(runner), 3, &puzzles(), Goal::SOLVE)), expected);
        }
    }
}

#[test]
fn a_large_count_is_the_same_on_every_engine_level_and_thread_count() {
    let puzzle: Puzzle = ".3.9..........4..97...56.....15...9.5.7.6..8...2....734..3............."
        .to_owned()
        .chars()
        .chain(std::iter::repeat('.'))
        .take(81)
        .collect::<String>()
        .parse()
        .unwrap();
    let expected = oracle::solutions(&puzzle.candidates, usize::MAX).len() as u64;
    assert!(expected > 10_000, "{expected}");
    for runner in
        at_every_level(Engine::Simd).chain([runner(Engine::Dlx), restless(runner(Engine::Simd))])
    {
        for threads in [1, 4] {
            assert_eq!(
                search(&runner, threads, &[puzzle], Goal::count(u64::MAX))[0].count,
                expected
            );
            assert_eq!(
                search(&runner, threads, &[puzzle], Goal::count(expected - 1))[0].count,
                expected - 1
            );
        }
    }
}

#[test]
fn traps_take_few_guesses_however_they_are_shuffled() {
    let mut random = Random::new(3);
    for line in include_str!("../../../puzzles/traps.txt").lines().skip(1) {
        let puzzle: Puzzle = line.parse().unwrap();
        let copies: Vec<_> =
            (0..30).map(|_| Isomorphism::random(&mut random).apply(&puzzle)).collect();
        let outcomes = [Engine::Dlx, Engine::Simd]
            .map(|engine| search(&runner(engine), 1, &copies, Goal::CHECK));
        for outcome in outcomes.as_slice().concat() {
            assert_eq!(outcome.count, outcomes[0][0].count, "{line}");
            assert!(outcome.work.guesses < 5000, "{line}");
        }
    }
}

#[test]
fn a_timeout_stops_only_its_own_puzzle_and_leaves_the_engine_fit() {
    let unique = CASES.iter().find(|case| case.solutions.len() == 1).unwrap();
    let full = Puzzle::from_digits(unique.solutions[0]).unwrap();
    for &engine in Engine::ALL {
        let budget = Budget { timeout: Some(Duration::from_millis(20)), ..Budget::default() };
        let mut runner = Runner::new(engine, Vectors::best(), budget);
        for keep in [0, 1] {
            let outcomes =
                search(&runner, 2, &[full, Puzzle::EMPTY, full], Goal::keeping(u64::MAX, keep));
            let stops: Vec<_> = outcomes.iter().map(|outcome| outcome.stop).collect();
            assert_eq!(stops, [None, Some(Stop::Timeout), None], "{engine}");
        }
        let mut walk = runner.walk(&Puzzle::EMPTY);
        walk.by_ref().for_each(drop);
        assert_eq!(walk.stop(), Some(Stop::Timeout));
        drop(walk);
        runner.budget.timeout = None;
        assert_eq!(runner.search_one(&unique.puzzle, Goal::CHECK, runner.budget.start()).count, 1);
        assert_eq!(runner.walk(&unique.puzzle).count(), 1);
    }
}

#[test]
fn after_an_interrupt_no_puzzle_has_a_verdict() {
    let budget = Budget { interrupt: Some(Arc::new(AtomicBool::new(true))), ..Budget::default() };
    let outcomes =
        search(&Runner::new(Engine::Simd, Vectors::best(), budget), 2, &puzzles(), Goal::CHECK);
    assert!(outcomes.iter().all(|outcome| outcome.stop == Some(Stop::Interrupt)));
}

#[test]
fn an_estimate_holds_the_known_count_and_ignores_the_threads() {
    let runner = runner(Engine::Dlx);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| runner.estimate((&Puzzle::EMPTY).into(), Probes::new(8000, 1)))
            .estimate
            .unwrap()
    };
    let estimate = on(1);
    assert_eq!(on(3), estimate);
    assert!((estimate.value - 6.670_903_752e21).abs() < 1.5 * estimate.margin, "{estimate}");
    assert!(estimate.margin < 0.1 * estimate.value, "{estimate}");

    let few = CASES.iter().find(|case| (2..LIMIT).contains(&case.solutions.len())).unwrap();
    let exact = runner.estimate((&few.puzzle).into(), Probes::new(8000, 1)).estimate.unwrap();
    assert_eq!((exact.value, exact.margin), (few.solutions.len() as f64, 0.0));
}

#[test]
fn a_trace_runs_from_the_givens_to_a_full_grid_in_bounded_size() {
    let puzzle: Puzzle =
        include_str!("../../../puzzles/tough.txt").lines().nth(1).unwrap().parse().unwrap();
    for engine in [Engine::Dlx, Engine::DlxPlain, Engine::Backtrack] {
        let runner = runner(engine);
        let trace = runner.trace(&puzzle).unwrap();
        assert_eq!(
            trace.outcome.work,
            runner.search_one(&puzzle, Goal::SOLVE, runner.budget.start()).work
        );
        assert_eq!(
            trace.spans.len() as u64,
            (trace.outcome.work.iterations >> trace.span_bits) + 1
        );
        assert!(trace.spans.len() <= 1024);
        assert!(
            trace
                .spans
                .iter()
                .all(|&[fewest, most]| trace.givens <= fewest.into() && fewest <= most)
        );
        assert_eq!(trace.spans.last().unwrap()[1], 81);
    }
}
