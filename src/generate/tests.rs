use std::time::Duration;

use super::*;
use crate::batch::{Budget, Stop, Vectors};
use crate::puzzle::{ALL_DIGITS, Board, Puzzle};
use crate::random::Random;
use crate::{Engine, IfUnique, Level, Solver, Technique, Verdict};

fn first(recipe: &Recipe, count: usize) -> Vec<Puzzle> {
    Solver::new().generate(recipe, 42).unwrap().take(count).collect()
}

fn clues(puzzle: &Puzzle) -> usize {
    puzzle.digits().iter().filter(|&&digit| digit != 0).count()
}

/// The redundant groups of clues, found by an engine that the generator does not use.
fn redundant_groups(puzzle: &Puzzle, symmetry: Symmetry) -> Vec<Vec<usize>> {
    let solver = Solver::new().engine(Engine::DlxPlain);
    assert_eq!(solver.check(puzzle), Verdict::Unique, "{puzzle}");
    let is_redundant = |group: &Vec<usize>| {
        let givens = group.iter().filter(|&&cell| puzzle.digits()[cell] != 0).count();
        assert!(givens % group.len() == 0, "{puzzle} lacks the symmetry {symmetry}");
        let mut fewer = *puzzle;
        group.iter().for_each(|&cell| fewer.candidates[cell] = ALL_DIGITS);
        givens > 0 && solver.check(&fewer) == Verdict::Unique
    };
    symmetry.groups(Board::classic()).into_iter().filter(is_redundant).collect()
}

#[test]
fn both_methods_make_minimal_puzzles_in_every_symmetry() {
    for (&method, &symmetry) in
        Method::ALL.iter().flat_map(|m| Symmetry::ALL.iter().map(move |s| (m, s)))
    {
        for puzzle in first(&Recipe::new().method(method).symmetry(symmetry), 25) {
            assert_eq!(redundant_groups(&puzzle, symmetry), [[0; 0]; 0], "{puzzle}");
        }
    }
}

#[test]
fn the_symmetries_are_the_ones_that_they_are_named_for() {
    let of_r1c2 =
        Symmetry::ALL.iter().map(|symmetry| symmetry.groups(Board::classic()).swap_remove(1));
    let expected: [&[usize]; 5] = [&[1], &[1, 79], &[1, 17, 79, 63], &[1, 7], &[1, 9]];
    assert!(of_r1c2.eq(expected));
}

#[test]
fn clue_counts_are_met_from_rare_to_full() {
    for &method in Method::ALL {
        for (range, is_minimal) in
            [(20..=21, true), (27..=28, true), (30..=34, false), (50..=50, false)]
        {
            for puzzle in first(&Recipe::new().method(method).clues(range.clone()), 4) {
                assert!(range.contains(&clues(&puzzle)), "{puzzle}");
                assert_eq!(redundant_groups(&puzzle, Symmetry::None).is_empty(), is_minimal);
            }
        }
        let loose = first(&Recipe::new().method(method).minimal(false), 10);
        assert!(loose.iter().all(|puzzle| !redundant_groups(puzzle, Symmetry::None).is_empty()));
    }
}

#[test]
fn difficulties_are_met() {
    let rated = |recipe: Recipe| {
        first(&recipe, 3).into_iter().map(|it| Solver::new().rate(&it).unique().unwrap())
    };
    for &level in Level::ALL {
        assert!(rated(Recipe::new().level(level)).all(|it| it.level() == level));
    }
    assert!(
        rated(Recipe::new().ratings("3.4".parse().unwrap())).all(|it| it.rating().value() == 3.4)
    );
    let wing = Recipe::new().needs(Technique::XWing);
    assert!(rated(wing.clone()).all(|it| it.hardest() == Some(Technique::XWing)));
    let harder = wing.ratings("4.2..4.5".parse().unwrap());
    assert!(rated(harder).all(|it| it.uses(Technique::XWing) > 0 && it.rating().value() > 4.0));
}

#[test]
fn impossible_recipes_are_refused_with_the_reason() {
    let ratings = |text: &str| Recipe::new().ratings(text.parse().unwrap());
    for (recipe, reason) in [
        (Recipe::new().clues(10..=16), "fewer than 17"),
        (Recipe::new().clues(82..=90), "only 81 cells"),
        (Recipe::new().clues(80..=81).minimal(true), "is minimal"),
        (Recipe::new().clues(26..=27).symmetry(Symmetry::QuarterTurn), "no pattern"),
        (Recipe::new().clues(79..=81).level(Level::Hard), "every step is a full house"),
        (Recipe::new().needs(Technique::DirectClaiming), "direct pointing"),
        (Recipe::new().needs(Technique::XWing).level(Level::Easy), "rated 3.2"),
        (ratings("3..4").level(Level::Easy), "of that level"),
        (ratings("6.3..6.4"), "no technique"),
        (ratings("..1.1"), "60 clues"),
    ] {
        let error = CheckedRecipe::new(&recipe).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_hopeless_recipe_runs_out_of_time() {
    let solver = Solver::new().timeout(Duration::from_millis(30));
    let mut puzzles = solver.generate(&Recipe::new().clues(60..=70).minimal(true), 1).unwrap();
    assert_eq!((puzzles.next(), puzzles.stopped()), (None, Some(Stop::Timeout)));
}

#[test]
fn attempts_are_the_same_at_every_vector_level() {
    let budget = Budget::default();
    for recipe in [Recipe::new(), Recipe::new().clues(21..=21).method(Method::Reveal)] {
        let attempt = |vectors| {
            let generator = Generator::new(CheckedRecipe::new(&recipe).unwrap(), 9, vectors);
            generator
                .attempt(3, budget.start())
                .unwrap()
                .iter()
                .map(|it| it.puzzle)
                .collect::<Vec<_>>()
        };
        let expected = attempt(Vectors::best());
        assert!(
            !expected.is_empty()
                && Vectors::available().all(|vectors| attempt(vectors) == expected)
        );
    }
}

#[test]
fn full_grids_are_valid_and_not_shuffles_of_one_another() {
    let (mut random, mut classes) = (Random::new(1), crate::Classes::new());
    for grid in (0..20).map(|_| full_grid::full_grid(&mut random)) {
        assert!(grid.solves(&Puzzle::EMPTY) && classes.insert(&grid.into()));
    }
}

#[test]
fn minimizing_keeps_the_solution_and_the_pencil_marks() {
    let (solver, mut random) = (Solver::new(), Random::new(2));
    for (index, mut puzzle) in first(&Recipe::new().clues(45..=45), 30).into_iter().enumerate() {
        let solution = Puzzle::from(solver.solve(&puzzle).grid().unwrap());
        for cell in
            (0..81).filter(|&cell| index % 2 == 1 && puzzle.digits()[cell] == 0).collect::<Vec<_>>()
        {
            puzzle.candidates[cell] = random.below(512) as u16 | solution.candidates[cell];
        }
        let cells =
            |clues: Vec<crate::Candidate>| clues.iter().map(|it| vec![it.cell().index()]).collect();
        let named: Option<Vec<_>> = solver.redundant_clues(&puzzle).unique().map(cells);
        assert_eq!(named, Some(redundant_groups(&puzzle, Symmetry::None)));

        let minimal = solver.minimize(&puzzle, 1).unique().unwrap();
        assert!(
            redundant_groups(&minimal, Symmetry::None).is_empty()
                && minimal.is_solved_by(&solution)
        );
        let is_kept = |cell: usize| minimal.candidates[cell] == puzzle.candidates[cell];
        assert!((0..81).all(|cell| is_kept(cell) || puzzle.digits()[cell] != 0));
    }
    assert_eq!(solver.minimize(&Puzzle::EMPTY, 1), IfUnique::Multiple);
}

#[test]
fn the_checks_of_one_puzzle_share_its_clock() {
    use crate::batch::{Budget, Clock, Deadline, Stop, Vectors};
    use crate::engine::{Goal, IfUnique};

    let solver = crate::Solver::new();
    let puzzle = solver.generate(&Recipe::new(), 1).unwrap().next().unwrap();
    let (proof, pruner) =
        (solver.search_one(&puzzle, Goal::PROVE), Pruner::new(Vectors::best(), Budget::default()));
    let spent = Clock::Shared(Deadline::after(Some(std::time::Duration::ZERO)));
    assert_eq!(
        pruner.minimize(&[&puzzle].into_iter().collect(), &[proof], 1, spent),
        [IfUnique::Stopped(Stop::Timeout)]
    );
}
