//! Neighbourhoods and patterns.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use sudoku_dlx::{
    Classes, CluePattern, Engine, Input, Level, Puzzle, PuzzleView, Recipe, RecordStatus, Rules,
    Solver, Symmetry, Task, Vectors, Verdict,
};

fn minimal(index: usize) -> Puzzle {
    include_str!("../../puzzles/minimal.txt").lines().nth(1 + index).unwrap().parse().unwrap()
}

/// Takes clues out and puts them in one at a time, in all ways, and checks each result.
fn blind_search(puzzle: &Puzzle, remove: usize, add: usize) -> BTreeSet<String> {
    let mut near = HashSet::from([puzzle.digits()]);
    for is_added in std::iter::repeat_n(false, remove).chain(std::iter::repeat_n(true, add)) {
        let changes = |digits: [u8; 81]| {
            let cells = (0..81).filter(move |&cell| (digits[cell] == 0) == is_added);
            let choices = cells.flat_map(move |cell| {
                if is_added { 1..=9 } else { 0..=0 }.map(move |it| (cell, it))
            });
            choices.map(move |(cell, digit)| {
                std::array::from_fn(|at| if at == cell { digit } else { digits[at] })
            })
        };
        near = near.into_iter().flat_map(changes).collect();
    }
    near.remove(&puzzle.digits());
    let near: Vec<_> =
        near.into_iter().map(|digits| Puzzle::from_digits(digits).unwrap()).collect();
    let checked = near.iter().zip(Solver::new().engine(Engine::Simd).check_batch(&near));
    checked
        .filter(|(_, verdict)| *verdict == Verdict::Unique)
        .map(|(it, _)| it.to_string())
        .collect()
}

fn made(solver: &Solver, task: &Task, puzzles: &[Puzzle]) -> Vec<(usize, Puzzle)> {
    let answers = solver.answer(task, puzzles).unwrap();
    let each = answers.iter().map(|answer| {
        let [puzzle, solution] =
            [answer.puzzle(), answer.solution()].map(|it| it.unwrap().classic().unwrap());
        assert!(PuzzleView::from(&solution).solves((&puzzle).into()));
        (answer.index(), puzzle)
    });
    each.collect()
}

fn with_digit(puzzle: &Puzzle, cell: usize, digit: u8) -> Puzzle {
    let mut digits = puzzle.digits();
    digits[cell] = digit;
    Puzzle::from_digits(digits).unwrap()
}

#[test]
fn a_neighbourhood_is_that_of_the_blind_search_with_each_puzzle_once() {
    let (solver, first) = (Solver::new(), minimal(0));
    let [clue, blank] =
        [true, false].map(|it| (0..81).find(|&cell| (first.digits()[cell] != 0) == it).unwrap());
    let right = solver.solve(&first).grid().unwrap().digits()[blank];
    let [redundant, wrong] = [right, right % 9 + 1].map(|digit| with_digit(&first, blank, digit));
    let (ambiguous, clashing) =
        (with_digit(&first, clue, 0), with_digit(&first, blank, first.digits()[clue]));
    let mut found = 0;
    for puzzle in [first, minimal(1), redundant, wrong, ambiguous, clashing] {
        for (remove, add) in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2)] {
            let near = made(&solver, &Task::vary(remove, add), &[puzzle]);
            let mut near: Vec<_> = near.iter().map(|(_, it)| it.to_string()).collect();
            near.sort();
            assert_eq!(
                near,
                Vec::from_iter(blind_search(&puzzle, remove, add)),
                "{puzzle} -{remove} +{add}"
            );
            found += near.len();
        }
    }
    assert!(found > 5000, "{found}");
}

#[test]
fn two_clues_out_and_in_is_one_out_and_then_the_rest() {
    let (solver, puzzle) = (Solver::new(), minimal(2));
    let near = made(&solver, &Task::vary(2, 2), &[puzzle]);
    let clues = (0..81).filter(|&cell| puzzle.digits()[cell] != 0);
    let fewer: Vec<_> = clues.map(|cell| with_digit(&puzzle, cell, 0)).collect();
    let mut expected: HashSet<_> =
        made(&solver, &Task::vary(1, 2), &fewer).into_iter().map(|it| it.1).collect();
    expected.remove(&puzzle);
    assert_eq!(near.len(), expected.len());
    assert!(near.len() > 100 && near.iter().all(|(_, it)| expected.contains(it)));
}

#[test]
fn minimal_neighbours_are_those_without_a_redundant_clue_in_any_batch() {
    let puzzles: Vec<_> = (0..60).map(minimal).collect();
    let on = |threads| Solver::new().threads(threads).unwrap();
    let mut all = made(&on(3), &Task::vary(1, 1), &puzzles);
    let one_by_one = |(index, puzzle)| {
        made(&on(1), &Task::vary(1, 1), &[puzzle]).into_iter().map(move |it| (index, it.1))
    };
    assert_eq!(all, Vec::from_iter(puzzles.iter().copied().enumerate().flat_map(one_by_one)));
    let (count, solver) = (all.len(), on(1));
    all.retain(|(_, it)| solver.redundant_clues(it).unique().unwrap().is_empty());
    assert!(!all.is_empty() && all.len() < count);
    assert_eq!(made(&on(2), &Task::vary_minimal(1, 1), &puzzles), all);
}

#[test]
fn new_clues_keep_to_the_pencil_marks() {
    let (solver, puzzle) = (Solver::new(), minimal(3));
    let near = made(&solver, &Task::vary(1, 1), &[puzzle]);
    let new_clue =
        |it: &Puzzle| (0..81).find(|&cell| puzzle.digits()[cell] == 0 && it.digits()[cell] != 0);
    let (cell, digit) =
        near.iter().find_map(|(_, it)| new_clue(it).map(|cell| (cell, it.digits()[cell]))).unwrap();
    let (mut marks, place) = (PuzzleView::from(&puzzle).marks(), 9 * cell + usize::from(digit - 1));
    marks.replace_range(place..=place, ".");
    let near = made(&solver, &Task::vary(1, 1), &[marks.parse().unwrap()]);
    assert!(!near.is_empty());
    assert!(
        near.iter()
            .all(|(_, it)| it.digits()[cell] != digit && solver.check(it) == Verdict::Unique)
    );
}

#[test]
fn a_neighbourhood_that_is_too_large_times_out_and_the_next_gets_its_turn() {
    let solver = Solver::new().timeout(Duration::from_millis(50));
    let answers =
        solver.answer(&Task::vary(6, 6), &[minimal(0), Puzzle::EMPTY, minimal(1)]).unwrap();
    let late =
        answers.iter().filter(|it| it.status() == RecordStatus::Timeout).map(|it| it.index());
    assert_eq!(Vec::from_iter(late), [0, 2]);
}

#[test]
fn puzzles_on_a_pattern_are_unique_distinct_and_meet_the_rest_of_the_recipe() {
    let (solver, pattern) = (Solver::new(), CluePattern::of(&minimal(4)));
    let on_pattern = Recipe::new().pattern(pattern);
    let (mut classes, puzzles) =
        (Classes::new(), Vec::from_iter(solver.generate(&on_pattern, 1).unwrap().take(8)));
    assert!(puzzles.iter().all(|it| CluePattern::of(it) == pattern && classes.insert(it)));
    assert_eq!(solver.check_batch(&puzzles), [Verdict::Unique; 8]);
    for vectors in Vectors::available() {
        let other = Solver::new().threads(3).unwrap().vectors(vectors);
        assert_eq!(
            Vec::from_iter(other.generate(&on_pattern, 1).unwrap().take(8)),
            puzzles,
            "{vectors:?}"
        );
    }

    let puzzle =
        solver.generate(&on_pattern.level(Level::Hard).minimal(true), 1).unwrap().next().unwrap();
    assert_eq!(solver.rate(&puzzle).unique().unwrap().level(), Level::Hard);
    assert_eq!(
        (CluePattern::of(&puzzle), solver.redundant_clues(&puzzle).unique()),
        (pattern, Some(vec![]))
    );
}

#[test]
fn a_pattern_that_cannot_work_is_refused_with_the_reason() {
    let solver = Solver::new();
    let recipe = |has_clue: fn(usize) -> bool| {
        let text: String = (0..81).map(|cell| if has_clue(cell) { 'x' } else { '.' }).collect();
        Recipe::new().pattern(text.parse().unwrap())
    };
    for (recipe, reason) in [
        (recipe(|cell| cell % 6 == 0), "has 14 of the 17 clues"),
        (recipe(|cell| ![3, 5].contains(&(cell / 9))), "rows 4 and 6 of the pattern are empty"),
        (recipe(|cell| cell % 9 < 7), "columns 8 and 9"),
        (recipe(|cell| cell > 0).clues(20..=30), "has 80 clues"),
        (recipe(|cell| cell > 0).symmetry(Symmetry::Mirror), "symmetry mirror"),
        (recipe(|cell| cell < 9 || cell % 4 == 0).minimal(true), "row 1 of the pattern is full"),
    ] {
        let refusal = solver.generate(&recipe, 1).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert!(
        solver.generate(&recipe(|cell| ![2, 3].contains(&(cell / 9))), 1).unwrap().next().is_some()
    );
    assert!(solver.generation(&Rules::new().board(6).unwrap(), &recipe(|_| true), 1).is_err());
}

#[test]
fn a_pattern_is_read_as_people_draw_it() {
    let (puzzle, pattern) = (minimal(0), CluePattern::of(&minimal(0)));
    let line = pattern.to_string();
    let rows = Vec::from_iter((0..9).map(|row| &line[9 * row..][..9]));
    let framed = rows
        .iter()
        .map(|row| format!("| {} | {} | {} |\r\n+-----+\r\n", &row[..3], &row[3..6], &row[6..]));
    let utf16: Vec<u8> = format!("\u{feff}{}", rows.join("\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        utf16,
        line.replace('x', "\u{25a0}").replace('.', "0 ").into(),
        line.replace('x', "#").into(),
        String::from_iter(framed).into(),
        format!("# A heart\n{}", rows.join("\n").replace('x', "#")).into(),
        puzzle.to_string().replace('.', "-").into(),
        format!("# A heart\n{puzzle}\tno. 1\n").into(),
    ] {
        assert_eq!(Input::reader(&bytes[..]).clue_pattern().unwrap(), pattern);
    }
    for (text, cause) in [
        (line[1..].into(), "a pattern of 80 cells, expected 81"),
        (line.replace('.', "_"), "write . or 0"),
        (rows.join("\n").replace('.', ",").replace('x', "x,"), "write . or 0"),
        (
            format!("{}\n{}{}", &line[..8], &line[8..9], rows[1..].join("\n")),
            "row 1 of the pattern has 8",
        ),
    ] {
        let error = Input::text(text).clue_pattern().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
