//! Counts by bands, compared with counts by search, of equivalent grids, and of a puzzle's parts.

use super::*;
use crate::batch::Budget;
use crate::engine::tests::{CASES, LIMIT};
use crate::engine::{Engine, Goal, Runner};
use crate::puzzle::{ALL_DIGITS, Isomorphism, bits};
use crate::random::Random;

const GRIDS: u128 = 6_670_903_752_021_072_936_960;

fn count_at(vectors: Vectors, puzzle: &Puzzle) -> u128 {
    let (summed, stop) = BandCount::new(puzzle).run(vectors, Budget::default().start(), &|_| true);
    assert_eq!((summed.share, stop), (1.0, None));
    summed.solutions
}

fn count(puzzle: &Puzzle) -> u128 {
    count_at(Vectors::best(), puzzle)
}

fn listed(puzzle: &Puzzle, limit: u64) -> Option<u128> {
    let runner = Runner::new(Engine::Simd, Vectors::best(), Budget::default());
    let found = runner.search_one(puzzle, Goal::count(limit), runner.budget.start()).count;
    (found < limit).then_some(found.into())
}

fn starting(givens: &str) -> Puzzle {
    format!("{givens:.<81}").parse().unwrap()
}

#[test]
fn small_counts_are_those_of_the_oracle_at_every_level() {
    for vectors in Vectors::available() {
        for case in CASES.iter().filter(|case| case.solutions.len() < LIMIT) {
            assert_eq!(
                count_at(vectors, &case.puzzle),
                case.solutions.len() as u128,
                "{}",
                case.puzzle
            );
        }
    }
}

#[test]
fn grids_with_symmetries_have_the_counts_that_listing_gives() {
    let (random, mut compared) = (&mut Random::new(1), 0);
    for (round, grid) in
        CASES.iter().filter_map(|case| case.solutions.first()).take(120).enumerate()
    {
        // Unused digits and empty lines, in any chutes, and in every third round pencil marks.
        let (unused, empty_rows, empty_columns) = (round % 5, random.below(4), random.below(4));
        let mut puzzle = Puzzle::from_digits(*grid).unwrap();
        for (cell, &digit) in grid.iter().enumerate() {
            if cell / 9 < empty_rows || cell % 9 < empty_columns || usize::from(digit) <= unused {
                puzzle.candidates[cell] = ALL_DIGITS;
            } else if random.below(4) == 0 {
                let marks = if round % 3 == 0 { (random.below(512) as u16) << unused } else { !0 };
                puzzle.candidates[cell] |= marks & ALL_DIGITS;
            }
        }
        let puzzle = Isomorphism::random(random).apply(&puzzle);
        if let Some(expected) = listed(&puzzle, 100_000) {
            assert_eq!(count(&puzzle), expected, "{puzzle}");
            compared += 1;
        }
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn shuffled_copies_have_one_count() {
    let sparse =
        ".........9......6.......29...........9.7..8.5...5....66.1......53..2........8....";
    let unused_digits =
        "74....1.........7.....31.......2............41....8........................8...3.";
    for (line, expected) in [(sparse, 88_904_240), (unused_digits, 60_168_434_880)] {
        for (seed, vectors) in (0..4).zip(Vectors::available().collect::<Vec<_>>().iter().cycle()) {
            assert_eq!(count_at(*vectors, &starting(line).shuffled(seed)), expected, "{line}");
        }
    }
}

#[test]
fn the_parts_add_up_to_the_whole() {
    let whole = starting(
        "...8....56...........5.9.....8.........6849...........5...9..1..7....3...........",
    );
    for cell in [0, 47, 80] {
        let within = |digits: u16| {
            let mut part = whole;
            part.candidates[cell] = digits;
            count(&part)
        };
        assert_eq!(bits(ALL_DIGITS).map(|digit| within(1 << digit)).sum::<u128>(), 990_355_043);
        assert_eq!(within(0b1_0010_0111) + within(0b0_1101_1000), 990_355_043);
    }
}

#[test]
fn the_grids_are_those_that_felgenhauer_and_jarvis_counted() {
    assert_eq!(count(&Puzzle::EMPTY), GRIDS);
    assert_eq!(count(&starting("123456789").shuffled(1)), GRIDS / 362_880);
}

#[test]
fn the_fullest_bands_do_not_overflow() {
    // With the same three triples in the columns of all boxes, a band has its most completions.
    let triple = |cell: usize| 0b111 << (3 * ((cell + cell / 27) % 3));
    let mut puzzle = Puzzle { candidates: std::array::from_fn(triple) };
    assert_eq!(count(&puzzle), 1728_u128.pow(3));
    // No two rows of the first band are alike now.
    puzzle.candidates[0] &= !1;
    puzzle.candidates[9] &= !2;
    assert_eq!(count(&puzzle), 1728_u128.pow(3) / 2);
}

#[test]
fn a_count_that_is_called_off_has_a_part_of_the_solutions() {
    let puzzle = starting(
        "......83.................14..7.......1..........9..2......6..5.7..2......6.1.....",
    );
    let budget = Budget::default();
    let (summed, stop) =
        BandCount::new(&puzzle).run(Vectors::best(), budget.start(), &|it| it.share < 0.3);
    assert!((1..2_256_432_844).contains(&summed.solutions) && stop.is_none());
    assert!((0.3..0.9).contains(&summed.share));
}
