//! The planes and the boxes against the oracle and against each other, and how they end searches
//! that find no solution.

use super::*;
use crate::engine::handover::GUESSES_BEFORE_HANDOVER;
use crate::puzzle::{ALL_DIGITS, House, digit_bit};

/// Around the sizes at which a batch moves to the planes, and around each width of a vector.
const BATCH_SIZES: [usize; 14] = [1, 63, 64, 95, 96, 127, 128, 129, 255, 256, 257, 511, 512, 513];

/// Puzzles without a solution that each take over a million guesses by branching on triads alone.
const HARD_TO_REFUTE: [&str; 3] = [
    "....17........2........3.....34........9..3..5.9...4...........1..6.............6",
    ".......7.......1....1.7.2...5.............9.......5..........53........7........4",
    "..........2........7................8....79..1.45.....4.1..........4.............",
];

const GOALS: [Goal; 5] =
    [Goal::SOLVE, Goal::CHECK, Goal::PROVE, Goal::keeping(2, 2), Goal::count(LIMIT as u64)];

#[test]
fn a_batch_of_any_size_has_the_oracles_counts_and_the_solutions_of_a_walk() {
    let plain = CASES.iter().filter(|case| !case.puzzle.has_pencil_marks());
    // Pencil marks leave lanes idle, so only plain puzzles fill the lanes exactly.
    let mixes: [Vec<&Case>; 2] = [plain.cycle().take(513).collect(), CASES.iter().collect()];
    for (engine, cases) in
        [Engine::Dlx, Engine::Simd].iter().flat_map(|&e| mixes.iter().map(move |m| (e, m)))
    {
        let (alone, puzzles) =
            (runner(engine), Vec::from_iter(cases.iter().map(|case| case.puzzle)));
        let walks: Vec<Vec<Grid>> =
            puzzles.iter().map(|it| grids(&alone, it).take(2).collect()).collect();
        for runner in at_every_level(engine) {
            for (turn, size) in BATCH_SIZES.into_iter().enumerate() {
                for goal in [GOALS[turn % 4], GOALS[(turn + 1) % 5]] {
                    let outcomes = search(&runner, 1, &puzzles[..size.min(puzzles.len())], goal);
                    for ((outcome, case), walk) in outcomes.iter().zip(cases).zip(&walks) {
                        let context = (engine, runner.vectors.name(), size, goal, case.puzzle);
                        let count = goal.limit.min(case.solutions.len() as u64);
                        assert_eq!(outcome.count, count, "{context:?}");
                        assert!(walk.starts_with(kept(outcome, goal)), "{context:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn both_kernels_make_the_same_guesses_on_hard_puzzles() {
    let lines = include_str!("../../../puzzles/diabolical.txt").lines().skip(1);
    let puzzles: Vec<Puzzle> = lines.map(|line| line[..81].parse().unwrap()).collect();
    for runner in at_every_level(Engine::Simd) {
        let batch = search(&runner, 1, &puzzles, Goal::PROVE);
        let alike = puzzles.iter().zip(&batch).filter(|(puzzle, on_planes)| {
            runner.search_one(*puzzle, Goal::PROVE, runner.budget.start()).work.guesses
                == on_planes.work.guesses
        });
        // The kernels may find a contradiction at different depths.
        assert!(100 * alike.count() >= 97 * puzzles.len());
        assert!(
            batch.iter().map(|outcome| outcome.work.guesses).sum::<u64>() > puzzles.len() as u64
        );
    }
}

#[test]
fn early_branching_counts_dense_batches_rightly_and_in_fewer_sweeps() {
    let dense = CASES.iter().filter(|it| it.solutions.len() >= 20 && !it.puzzle.has_pencil_marks());
    let cases: Vec<_> = dense.cycle().take(3000).collect();
    let puzzles: Vec<_> = cases.iter().map(|case| case.puzzle).collect();
    for runner in at_every_level(Engine::Simd) {
        let counted = search(&runner, 1, &puzzles, Goal::count(20));
        assert!(counted.iter().all(|outcome| outcome.count == 20));

        let sweeps = |goal| -> u64 {
            search(&runner, 1, &puzzles, goal).iter().map(|it| it.work.iterations).sum()
        };
        let (early, settled) = (sweeps(Goal::CHECK), sweeps(Goal::PROVE));
        assert!(10 * early < 9 * settled, "{early} against {settled}");
    }
}

#[test]
fn counts_that_outgrow_their_lanes_are_handed_over_whole() {
    let (alone, beyond) = (runner(Engine::Dlx), 5000);
    let dense =
        CASES.iter().filter(|it| it.solutions.len() == LIMIT && !it.puzzle.has_pencil_marks());
    let counted = dense.map(|it| {
        (it.puzzle, alone.search_one(&it.puzzle, Goal::count(beyond), alone.budget.start()).count)
    });
    let cases: Vec<_> = counted.filter(|&(_, count)| count < beyond).collect();
    assert!(cases.len() >= 3, "{}", cases.len());
    // With 100 puzzles, idle lanes have taken forks before the handover.
    for size in [100, 600] {
        let (puzzles, counts): (Vec<_>, Vec<_>) = cases.iter().copied().cycle().take(size).unzip();
        for mut runner in at_every_level(Engine::Simd) {
            runner.sharing.guess_limit = 1;
            let outcomes = search(&runner, 1, &puzzles, Goal::count(u64::MAX));
            assert!(outcomes.iter().map(|outcome| outcome.count).eq(counts.iter().copied()));
        }
    }
}

#[test]
fn subtrees_without_solutions_are_refuted_on_every_path() {
    let runner = runner(Engine::Simd);
    for puzzle in HARD_TO_REFUTE.map(|line| line.parse::<Puzzle>().unwrap()) {
        let mut walk = runner.walk(&puzzle);
        assert_eq!(walk.next(), None);
        assert!(walk.work().guesses < 10_000, "{puzzle}");

        let mut batch = puzzles();
        batch[0] = puzzle;
        for (goal, size) in GOALS.into_iter().flat_map(|goal| [(goal, 1), (goal, batch.len())]) {
            let outcome = &search(&runner, 2, &batch[..size], goal)[0];
            assert!(outcome.count == 0 && outcome.work.guesses < 10_000, "{goal:?}: {puzzle}");
        }

        // The count moves to the planes once the other parts have given it some solutions.
        let mut parts = vec![puzzle];
        let few = CASES
            .iter()
            .filter(|case| case.solutions.len() < LIMIT && !case.puzzle.has_pencil_marks());
        parts.extend(few.clone().map(|case| case.puzzle));
        let expected: usize = few.map(|case| case.solutions.len()).sum();
        let mut found = 0;
        let work = Engine::Simd.tallier(Vectors::best()).tally(&mut parts, &mut |more| {
            found += more as usize;
            true
        });
        assert!(expected > 1000 && found == expected, "{found} of {expected}");
        assert!(work.guesses < 1_000_000, "{work:?}");
    }
}

/// Loose pencil marks around a solution, except that some cells of one house have too few digits.
fn pigeonhole(solution: &[u8; 81], random: &mut Random) -> Puzzle {
    let looseness = 4 + random.below(7);
    let mut candidates = solution.map(|digit| {
        let others = (1..=9).filter(|_| random.below(10) < looseness).map(digit_bit);
        others.fold(digit_bit(digit), |digits, other| digits | other)
    });
    let (mut house, mut digits) = (
        std::array::from_fn::<_, 9, _>({
            let house = House::at(random.below(27));
            move |place| house.cell(place)
        }),
        [1, 2, 3, 4, 5, 6, 7, 8, 9],
    );
    random.shuffle(&mut house);
    random.shuffle(&mut digits);
    let size = 3 + random.below(5);
    let few = digits[..size].iter().map(|&digit| digit_bit(digit)).sum();
    for (place, cell) in house.into_iter().enumerate() {
        candidates[cell.index()] = if place <= size { few } else { ALL_DIGITS };
    }
    Puzzle { candidates }
}

#[test]
fn every_fast_engine_refutes_pigeonholes_in_few_guesses() {
    let mut random = Random::new(5);
    let solved = CASES.iter().filter_map(|case| case.solutions.first());
    let puzzles: Vec<_> = solved.take(150).map(|grid| pigeonhole(grid, &mut random)).collect();
    for engine in [Engine::Dlx, Engine::DlxPlain, Engine::Simd] {
        let runner = runner(engine);
        for goal in [Goal::SOLVE, Goal::CHECK] {
            for (outcome, puzzle) in search(&runner, 1, &puzzles, goal).iter().zip(&puzzles) {
                assert!(outcome.count == 0 && outcome.work.guesses < 50_000, "{engine}: {puzzle}");
            }
        }
    }
}

#[test]
fn forward_checking_takes_far_fewer_options_than_the_plain_links() {
    let lines = include_str!("../../../puzzles/diabolical.txt").lines().skip(1);
    let puzzles: Vec<Puzzle> = lines.map(|line| line[..81].parse().unwrap()).collect();
    let [checked, plain] = [Engine::Dlx, Engine::DlxPlain].map(|engine| {
        let outcomes = search(&runner(engine), 1, &puzzles, Goal::CHECK);
        outcomes.iter().map(|outcome| outcome.work.iterations).sum::<u64>()
    });
    assert!(0 < checked && 10 * checked < plain, "{checked} against {plain}");
}

/// Marks with at most four solutions that `simd` cannot list before the handover. They are made by adding
/// candidates to `solution`.
fn hard_marks(solution: &[u8; 81], random: &mut Random) -> Option<Puzzle> {
    let (simd, mut puzzle) = (runner(Engine::Simd), Puzzle { candidates: solution.map(digit_bit) });
    let mut options = Vec::from_iter(0..729);
    random.shuffle(&mut options);
    options.into_iter().find_map(|option| {
        let mut looser = puzzle;
        looser.candidates[option / 9] |= 1 << (option % 9);
        let outcome = simd.search_one(&looser, Goal::keeping(5, 1), simd.budget.start());
        let is_rare = outcome.count == 1 || outcome.count < 5 && outcome.work.guesses > 200;
        puzzle = if is_rare { looser } else { puzzle };
        (is_rare && outcome.work.guesses > 2 * GUESSES_BEFORE_HANDOVER).then_some(puzzle)
    })
}

#[test]
fn hard_marks_are_handed_to_the_links_with_each_solution_once() {
    let (mut random, mut handed_over) = (Random::new(6), 0);
    let (simd, dlx) = (runner(Engine::Simd), runner(Engine::Dlx));
    for solution in CASES.iter().filter_map(|case| case.solutions.first()).take(12) {
        let Some(puzzle) = hard_marks(solution, &mut random) else { continue };
        let [mut walked, mut wanted] = [&simd, &dlx].map(|it| Vec::from_iter(grids(it, &puzzle)));
        let [outcome, on_links] = [&simd, &dlx].map(|it| search(it, 1, &[puzzle], Goal::PROVE));
        assert_eq!(kept(&outcome[0], Goal::PROVE), &walked[..1]);
        let guesses = outcome[0].work.guesses;
        handed_over += usize::from(guesses > GUESSES_BEFORE_HANDOVER);
        assert!(
            guesses <= 2 * GUESSES_BEFORE_HANDOVER + on_links[0].work.guesses || walked.len() > 1,
            "{puzzle}"
        );

        // A count that stops at every report, and so is cut into parts before and after the handover.
        let (mut tallier, mut parts) = (Engine::Simd.tallier(Vectors::best()), vec![puzzle]);
        let (mut found, mut reports) = (0, 0);
        while !parts.is_empty() {
            tallier.tally(&mut parts, &mut |more| {
                (found, reports) = (found + more as usize, reports + 1);
                reports % 7 > 0
            });
        }
        assert_eq!(found, wanted.len(), "{puzzle}");
        walked.sort_by_key(Grid::to_string);
        wanted.sort_by_key(Grid::to_string);
        assert_eq!(walked, wanted);
    }
    assert!(handed_over >= 5, "{handed_over}");
}

#[test]
fn the_links_dive_for_the_verdicts_of_a_batch_with_many_solutions() {
    let dense =
        CASES.iter().filter(|it| it.solutions.len() == LIMIT && !it.puzzle.has_pencil_marks());
    let cases: Vec<_> = dense.cycle().take(600).chain(CASES.iter()).collect();
    let puzzles: Vec<_> = cases.iter().map(|case| case.puzzle).collect();
    let [dived, ordered] =
        [Goal::CHECK, Goal::PROVE].map(|goal| search(&runner(Engine::Dlx), 1, &puzzles, goal));
    for (outcome, case) in dived.iter().zip(cases) {
        assert_eq!(outcome.count, case.solutions.len().min(2) as u64, "{}", case.puzzle);
    }
    let guesses = |all: &[Outcome]| all[..600].iter().map(|it| it.work.guesses).sum::<u64>();
    assert!(guesses(&dived) < guesses(&ordered), "{} and {}", guesses(&dived), guesses(&ordered));
}
