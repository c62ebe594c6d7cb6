//! Large counts, and the candidates that are in some solution.

use sudoku_dlx::exact_cover::Problem;
use sudoku_dlx::{
    Count, CountMethod, Engine, Probes, Puzzle, RecordStatus, Reduced, Rules, Solver, Task,
    WideCount,
};

use super::solving::puzzle;
use super::*;

const GRIDS: u128 = 6_670_903_752_021_072_936_960;
const SPARSE: &str =
    ".........9......6.......29...........9.7..8.5...5....66.1......53..2........8....";
const ITS_SOLUTIONS: u64 = 88_904_240;

#[test]
fn every_method_gives_the_same_counts_and_limits() {
    let puzzles: Vec<_> = oracle::puzzles(3).take(200).map(|marks| puzzle(&marks)).collect();
    for limit in [Some(0), Some(1), Some(7), Some(5000)] {
        let expected = Solver::new().count_method(CountMethod::Search).count_batch(&puzzles, limit);
        for method in [CountMethod::Auto, CountMethod::Bands] {
            assert_eq!(Solver::new().count_method(method).count_batch(&puzzles, limit), expected);
        }
    }
}

#[test]
fn a_limit_holds_on_both_sides_of_a_large_count() {
    let sparse: Puzzle = SPARSE.parse().unwrap();
    for engine in [Engine::Dlx, Engine::Simd] {
        let count = |limit| Solver::new().engine(engine).timeout(DEADLINE).count(&sparse, limit);
        for limit in [4096, 4097, 100_000, ITS_SOLUTIONS] {
            assert_eq!(count(Some(limit)), Count::AtLeast(limit));
        }
        assert_eq!([Some(ITS_SOLUTIONS + 1), None].map(count), [Count::Exact(ITS_SOLUTIONS); 2]);
    }
}

#[test]
fn a_count_beyond_64_bits_is_exact_where_there_is_room() {
    let (solver, unique) = (Solver::new().timeout(DEADLINE), UNIQUE.parse().unwrap());
    assert_eq!(solver.count_wide_batch(&[Puzzle::EMPTY, unique]), [GRIDS, 1].map(WideCount::Exact));
    assert_eq!(solver.count(&Puzzle::EMPTY, None), Count::AtLeast(u64::MAX));
}

#[test]
fn a_count_by_bands_leaves_no_trace_in_later_ones() {
    let mut puzzles = vec![UNIQUE.parse::<Puzzle>().unwrap(); 9000];
    puzzles[..2].fill(SPARSE.parse().unwrap());
    for engine in [Engine::Dlx, Engine::Simd] {
        let counts = Solver::new().engine(engine).threads(1).unwrap().count_wide_batch(&puzzles);
        assert_eq!(counts[..2], [WideCount::Exact(ITS_SOLUTIONS.into()); 2]);
        assert!(counts[2..].iter().all(|&count| count == WideCount::Exact(1)));
    }
}

#[test]
fn the_baselines_keep_listing() {
    for engine in [Engine::DlxPlain, Engine::Backtrack] {
        let solver = Solver::new().engine(engine).timeout(Duration::from_millis(200));
        let answer =
            &solver.answer(&Task::count(None), [&SPARSE.parse::<Puzzle>().unwrap()]).unwrap()[0];
        assert_eq!((answer.status(), answer.count()), (RecordStatus::Timeout, None));
        assert!(answer.count_at_timeout().unwrap() < ITS_SOLUTIONS.into());
    }
}

#[test]
fn marks_with_a_huge_sum_and_few_solutions_are_listed() {
    // Each cell has a digit of one grid, and about half of the others.
    let grid = oracle::solutions(&[0x1ff; 81], 1)[0];
    let noise =
        |cell: usize| ((cell as u64 + 3).pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as u16;
    let marks = puzzle(&std::array::from_fn(|cell| {
        1 << (grid[cell] - 1)
            | noise(cell)
            | noise(cell + 81) & noise(cell + 162) & noise(cell + 243)
    }));
    let count = |method| {
        Solver::new()
            .engine(Engine::Simd)
            .count_method(method)
            .timeout(DEADLINE)
            .count(&marks, None)
    };
    let listed = count(CountMethod::Search);
    assert!(matches!(listed, Count::Exact(50_000..)), "{listed:?}");
    assert_eq!(count(CountMethod::Auto), listed);
}

#[test]
fn the_bands_refuse_other_boards() {
    let (solver, empty) =
        (Solver::new().count_method(CountMethod::Bands), Rules::new().board(4).unwrap().empty());
    assert!(solver.answer(&Task::count(None), [&empty]).is_err());
    assert!(solver.answer(&Task::check(), [&empty]).is_ok());
}

#[test]
fn exact_candidates_are_the_union_of_the_solutions() {
    for marks in oracle::puzzles(5).take(200) {
        let grids = oracle::solutions(&marks, 500);
        let union = std::array::from_fn(|cell| {
            grids.iter().fold(0, |all, grid| all | 1 << (grid[cell] - 1))
        });
        let expected = match grids.len() {
            0 => Reduced::None,
            500 => continue,
            _ => Reduced::Candidates(puzzle(&union)),
        };
        for engine in [Engine::Dlx, Engine::Simd] {
            assert_eq!(Solver::new().engine(engine).exact_candidates(&puzzle(&marks)), expected);
        }
    }
    assert_eq!(Solver::new().exact_candidates(&Puzzle::EMPTY), Reduced::Candidates(Puzzle::EMPTY));
}

/// The partitions of a set of `size` things, whose probes differ wildly.
fn partitions(size: usize) -> Problem {
    let mut problem = Problem::new();
    let items: Vec<_> = (0..size).map(|_| problem.primary()).collect();
    for subset in 1..1_u32 << size {
        let members = (0..size).filter(|member| subset >> member & 1 == 1);
        problem.add_option(members.map(|member| items[member])).unwrap();
    }
    problem
}

#[test]
fn an_interval_covers_the_count_or_is_in_doubt() {
    let (solver, problem) = (Solver::new().engine(Engine::Simd), partitions(11));
    for seed in 0..3 {
        let estimate =
            solver.estimate_covers(&problem, Probes::new(20_000, seed)).unwrap().estimate.unwrap();
        assert!(estimate.doubt().is_some(), "{estimate} for 678,570");
    }
    let covers = |&seed: &u64| {
        let answer =
            &solver.answer(&Task::estimate(Probes::new(4000, seed)), [&Puzzle::EMPTY]).unwrap()[0];
        let estimate = answer.estimate().unwrap();
        estimate.doubt().is_none() && estimate.interval().contains(&(GRIDS as f64))
    };
    assert!((35..=40).contains(&(0..40).filter(covers).count()));
}

#[test]
fn an_estimate_heeds_the_interrupt_even_in_a_small_tree() {
    let solver = Solver::new().interrupt(std::sync::Arc::new(true.into()));
    let answer = solver.estimate_covers(&partitions(5), Probes::new(1000, 1)).unwrap();
    assert_eq!((answer.estimate, answer.stop), (None, Some(sudoku_dlx::Stop::Interrupt)));
}
