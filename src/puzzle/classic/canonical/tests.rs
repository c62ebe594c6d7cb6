use super::*;
use crate::Solver;
use crate::puzzle::Classes;
use crate::random::Random;

/// Sparse, usual, full, clashing and symmetric grids.
fn samples() -> Vec<Puzzle> {
    let lines = include_str!("../../../../puzzles/minimal.txt").lines().skip(1).take(2);
    let mut puzzles: Vec<Puzzle> = lines.map(|line| line.parse().unwrap()).collect();
    puzzles.push(Solver::new().solve(&puzzles[0]).grid().unwrap().into());
    let mut random = Random::new(3);
    for (givens, digits) in [(0, 1), (3, 9), (9, 2), (40, 3)] {
        let mut cells = [0; 81];
        (0..givens).for_each(|_| cells[random.below(81)] = 1 + random.below(digits) as u8);
        puzzles.push(Puzzle::from_digits(cells).unwrap());
    }
    puzzles
        .push(Puzzle::from_digits(std::array::from_fn(|cell| u8::from(cell % 10 == 0))).unwrap());
    puzzles
}

/// The smallest of all 3,359,232 arrangements, with digits labelled in order of appearance, and how
/// many give it.
fn by_brute_force(puzzle: &Puzzle) -> (Puzzle, u32) {
    let threes = || {
        (0..27).map(|n| [n / 9, n / 3 % 3, n % 3]).filter(|[a, b, c]| a != b && b != c && a != c)
    };
    let mut orders: Vec<[usize; 9]> = Vec::new();
    for (outer, a) in threes().flat_map(|outer| threes().map(move |a| (outer, a))) {
        for (b, c) in threes().flat_map(|b| threes().map(move |c| (b, c))) {
            orders.push(std::array::from_fn(|line| {
                3 * outer[line / 3] + [a, b, c][line / 3][line % 3]
            }));
        }
    }
    assert_eq!(orders.len(), 1296);
    let (digits, mut best, mut ways) = (puzzle.digits(), [u8::MAX; 81], 0);
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut labelled) = ([0; 10], 0);
            let cells = (0..81).map(move |cell| {
                let digit = usize::from(digits[rows[cell / 9] * down + columns[cell % 9] * across]);
                if digit != 0 && labels[digit] == 0 {
                    labelled += 1;
                    labels[digit] = labelled;
                }
                labels[digit]
            });
            let order = cells.clone().cmp(best);
            if order.is_lt() {
                best.iter_mut().zip(cells).for_each(|(place, digit)| *place = digit);
                ways = 0;
            }
            ways += u32::from(order.is_le());
        }
    }
    (Puzzle::from_digits(best).unwrap(), ways)
}

#[test]
fn the_form_is_the_smallest_in_the_whole_group() {
    use rayon::prelude::*;
    samples().par_iter().for_each(|puzzle| {
        let expected = by_brute_force(puzzle);
        assert_eq!((givens::smallest(puzzle), marks::smallest(puzzle)), (expected, expected));
    });
}

#[test]
fn both_algorithms_agree_on_grids_of_any_density() {
    let mut random = Random::new(4);
    for givens in 0..120 {
        let (mut cells, digits) = ([0; 81], 1 + random.below(9));
        (0..givens).for_each(|_| cells[random.below(81)] = 1 + random.below(digits) as u8);
        let puzzle = Puzzle::from_digits(cells).unwrap();
        assert_eq!(
            givens::smallest(&puzzle),
            marks::smallest(&puzzle.shuffled(givens)),
            "{puzzle}"
        );
    }
}

const MOST_SYMMETRIC: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

#[test]
fn automorphisms_are_counted_up_to_a_renaming() {
    assert_eq!(MOST_SYMMETRIC.parse::<Puzzle>().unwrap().shuffled(1).automorphisms(), 648);
    let mut marked = Puzzle::EMPTY;
    marked.candidates[40] = 0b11;
    assert_eq!(marked.automorphisms(), 3_359_232 / 81);
    marked.candidates[41] = 0b1100;
    // Their row stays, and so does the third column of their stack.
    assert_eq!(marked.automorphisms(), (1296 / 9) * (1296 / 9));
}

#[test]
fn the_form_by_solution_has_the_smallest_solution_and_is_that_of_all_equivalents() {
    let solver = Solver::new();
    let lines = include_str!("../../../../puzzles/minimal.txt").lines().skip(1).take(20);
    let mut puzzles: Vec<Puzzle> = lines.map(|line| line.parse().unwrap()).collect();
    let symmetric = MOST_SYMMETRIC.parse().unwrap();
    puzzles.extend((0..5).map(|seed| solver.minimize(&symmetric, seed).unique().unwrap()));
    let solution = |puzzle: &Puzzle| Puzzle::from(solver.solve(puzzle).grid().unwrap());
    for puzzle in puzzles {
        let form = solver.canonical_by_solution(&puzzle).unique().unwrap();
        assert_eq!(solution(&form), solution(&puzzle).canonical());
        assert_eq!(form.canonical(), puzzle.canonical());
        for other in (0..5).map(|seed| puzzle.shuffled(seed)) {
            assert_eq!(solver.canonical_by_solution(&other).unique(), Some(form));
        }
    }
    // Some automorphism takes any cell to the first, and a blank is smallest there.
    let mut one_blank: Puzzle = symmetric;
    one_blank.candidates[40] = 0x1ff;
    assert_eq!(solver.canonical_by_solution(&one_blank).unique().unwrap().digits()[0], 0);
}

#[test]
fn pencil_marks_are_part_of_the_class() {
    let (mut random, mut classes) = (Random::new(5), Classes::new());
    let mut puzzle = samples()[0];
    for seed in 0..20 {
        let blanks: Vec<_> = (0..81).filter(|&cell| puzzle.candidates[cell] == 0x1ff).collect();
        assert!(classes.insert(&puzzle) && !classes.insert(&puzzle.shuffled(seed)));
        assert_eq!(puzzle.canonical().canonical(), puzzle.canonical());
        puzzle.candidates[blanks[random.below(blanks.len())]] = random.below(0x1ff) as u16;
    }
    assert_eq!((classes.len(), classes.contains(&puzzle)), (20, false));
}

#[test]
fn a_shuffle_takes_a_given_to_every_cell_and_digit_alike() {
    let one = Puzzle::from_digits(std::array::from_fn(|cell| u8::from(cell == 0))).unwrap();
    let mut counts = [0.0f64; 729];
    for digits in (0..729 * 50).map(|seed| one.shuffled(seed).digits()) {
        let cell = digits.iter().position(|&digit| digit != 0).unwrap();
        counts[9 * cell + usize::from(digits[cell] - 1)] += 1.0;
    }
    // The mean of this statistic is 728, and its deviation 38.
    let chi_square: f64 = counts.iter().map(|count| (count - 50.0).powi(2) / 50.0).sum();
    assert!((600.0..860.0).contains(&chi_square), "{chi_square}");
}
