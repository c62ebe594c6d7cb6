//! Every step against the true solution, and every technique on a puzzle that needs it.

use std::sync::Arc;

use super::*;
use crate::batch::{Budget, Stop};
use crate::puzzle::{Candidate, Cell, Grid, Puzzle, digit_bit};
use crate::random::Random;
use crate::{IfUnique, Reduced, Solver};

/// For each technique, a puzzle whose hardest step it makes, and that step's rating. The last is Arto
/// Inkala's of 2012, and the others are from `generate`.
const EXAMPLES: &str = include_str!("examples.txt");
const MULTIPLE: &str =
    "17.2..............6.....71...576.3...64..2..7....418..9.8....2.......95.....8....";

fn examples() -> impl Iterator<Item = (Puzzle, Technique, Rating)> {
    EXAMPLES.lines().map(|line| {
        let words: Vec<_> = line.split(' ').collect();
        (words[0].parse().unwrap(), words[1].parse().unwrap(), words[2].parse().unwrap())
    })
}

fn example(technique: Technique) -> Puzzle {
    examples().find(|example| example.1 == technique).unwrap().0
}

fn solution(puzzle: &Puzzle) -> Grid {
    Solver::new().solve(puzzle).grid().unwrap()
}

/// Explains `puzzle`, and checks that each step changes something, is true, and that all fill the grid.
#[track_caller]
fn explained(puzzle: &Puzzle, techniques: Techniques) -> Explanation {
    let explanation = Solver::new().explain(puzzle, techniques).unique().unwrap();
    let (truth, mut position) = (Puzzle::from(solution(puzzle)), Position::new(puzzle));
    for step in explanation.steps() {
        assert!(techniques.contains(step.technique()), "{puzzle}: {step}");
        assert_ne!(step.placement().is_some(), !step.eliminations().is_empty(), "{step}");
        for &removed in step.eliminations() {
            assert!(position.has(removed) && !truth.allows(removed), "{puzzle}: {step}");
            position.remove(removed);
        }
        if let Some(placed) = step.placement() {
            assert!(position.has(placed) && truth.allows(placed), "{puzzle}: {step}");
            position.place(placed);
        }
    }
    assert_eq!(position.to_puzzle(), truth);
    explanation
}

#[test]
fn each_technique_is_the_hardest_step_of_a_puzzle_that_goes_otherwise_without_it() {
    let covered: Vec<_> = examples().map(|(_, technique, _)| technique).collect();
    assert_eq!(
        covered,
        Techniques::ALL.filter(|it| it != Technique::DirectClaiming).iter().collect::<Vec<_>>()
    );
    for (puzzle, technique, rating) in examples() {
        let explanation = explained(&puzzle, Techniques::ALL);
        let difficulty = explanation.difficulty();
        assert_eq!((difficulty.hardest(), difficulty.rating()), (Some(technique), rating));
        assert_eq!(Solver::new().rate(&puzzle), IfUnique::Unique(difficulty.clone()));
        if technique != Technique::Trial {
            // The two solves first differ at the first step that uses a technique which the second
            // lacks.
            let fewer = Techniques::ALL.without(technique);
            let (steps, other) = (explanation.steps(), explained(&puzzle, fewer));
            let parting = steps
                .iter()
                .zip(other.steps())
                .position(|(a, b)| (a.technique(), a.text()) != (b.technique(), b.text()));
            assert_eq!(parting, steps.iter().position(|step| !fewer.contains(step.technique())));
        }
    }
}

#[test]
fn direct_claiming_stands_in_for_direct_pointing() {
    let techniques = Techniques::ALL.without(Technique::DirectPointing);
    let puzzles = include_str!("../../puzzles/medium.txt").lines().skip(1).take(60);
    let mut uses = puzzles.map(|line| {
        explained(&line.parse().unwrap(), techniques).difficulty().uses(Technique::DirectClaiming)
    });
    assert!(uses.any(|count| count > 0));
}

#[test]
fn any_choice_of_techniques_is_sound_also_with_pencil_marks() {
    let mut random = Random::new(5);
    let puzzles = include_str!("../../puzzles/minimal.txt").lines().skip(1).take(150);
    for (index, line) in puzzles.enumerate() {
        let mut puzzle: Puzzle = line.parse().unwrap();
        let truth = solution(&puzzle).digits();
        for cell in (0..index % 3 * 60).map(|_| random.below(81)).collect::<Vec<_>>() {
            puzzle.candidates[cell] &= !(1 << random.below(9)) | digit_bit(truth[cell]);
        }
        let chosen = Technique::ALL.iter().filter(|_| random.below(4) == 0);
        let techniques = chosen.copied().fold(Techniques::NONE, Techniques::with);
        explained(&puzzle, techniques.with(Technique::Trial));
    }
}

#[test]
fn a_trial_holds_by_the_singles_that_it_shows() {
    fn replay(mut position: Position, case: &techniques::trial::TrialCase) {
        position.place(case.supposed);
        for &(single, cause) in &case.forced {
            assert!(position.members(cause).eq([single]));
            position.place(single);
        }
        assert!(!position.is_met(case.broken));
        assert!(position.members(case.broken).eq(case.cases.iter().map(|it| it.supposed)));
        case.cases.iter().for_each(|inner| replay(position.clone(), inner));
    }
    let (puzzle, budget, mut splits) = (example(Technique::Trial), Budget::default(), 0);
    let truth = solution(&puzzle);
    let check = |step: Deduction, position: &Position| {
        if let Pattern::Trial(Some(case)) = &step.pattern {
            splits += case.cases.len();
            replay(position.clone(), case);
        }
        true
    };
    let solvable = Solvable::unique(&puzzle, &truth, budget.start());
    Strategist::default().follow(solvable, "singles".parse().unwrap(), check).unwrap();
    assert!(splits > 0);
}

#[test]
fn candidates_of_a_puzzle_with_several_solutions_keep_them_all() {
    let (solver, mut random) = (Solver::new(), Random::new(8));
    let loosened =
        examples().filter(|example| example.2 < Rating::from_tenths(70)).map(|(mut puzzle, ..)| {
            let givens: Vec<_> = (0..81).filter(|&cell| puzzle.digits()[cell] != 0).collect();
            puzzle.candidates[givens[random.below(givens.len())]] = 0x1ff;
            puzzle
        });
    for puzzle in loosened.chain([MULTIPLE.parse().unwrap()]) {
        let Reduced::Candidates(left) =
            solver.candidates(&puzzle, "-dynamic-plus".parse().unwrap())
        else {
            panic!("{puzzle} has a solution");
        };
        assert_eq!(solver.count(&left, None), solver.count(&puzzle, None), "{puzzle}");
    }
}

#[test]
fn rating_within_a_range_agrees_with_the_full_rating() {
    let (strategist, budget) = (Strategist::default(), Budget::default());
    for (puzzle, _, rating) in examples() {
        let truth = solution(&puzzle);
        for range in
            ["..1.2", "2.0..2.3", "2.6..4.5", "4.6..6.5", "6.6..7.5", "7.6..8.4", "9..9.5", "9.5.."]
        {
            let wanted: Ratings = range.parse().unwrap();
            let found =
                strategist.rate_within(Solvable::unique(&puzzle, &truth, budget.start()), wanted);
            let expected = wanted.contains(rating).then_some(rating);
            assert_eq!(found.unwrap().map(|it| it.rating()), expected, "{puzzle} in {range}");
        }
    }
}

#[test]
fn an_interrupt_ends_the_steps() {
    let puzzle = example(Technique::XWing);
    let (truth, budget) =
        (solution(&puzzle), Budget { interrupt: Some(Arc::new(true.into())), ..Budget::default() });
    let rated = Strategist::default().rate(Solvable::unique(&puzzle, &truth, budget.start()));
    assert_eq!(rated, Err(Stop::Interrupt));
}

#[test]
fn chains_have_their_common_names() {
    let puzzles = include_str!("../../puzzles/tough.txt").lines().skip(1).take(60);
    let steps = puzzles.map(|line| explained(&line.parse().unwrap(), "-nishio".parse().unwrap()));
    let text: String =
        steps.flat_map(|it| it.steps().to_vec()).map(|step| format!("\n{step}")).collect();
    for name in ["Skyscraper", "Two-string kite", "Turbot fish", "W-wing", "XY-chain"] {
        assert!(text.contains(&format!("\n{name}: if r")), "{name}");
    }
}

#[test]
fn mistakes_are_told_apart() {
    let original = example(Technique::NakedPair);
    let truth = solution(&original).digits();
    let right = |cell: usize| Candidate::of(Cell::at(cell), truth[cell]);
    let (givens, blanks): (Vec<_>, Vec<_>) =
        (0..81).partition(|&cell| original.digits()[cell] != 0);
    let (mut position, wrong) = (original, truth[blanks[0]] % 9 + 1);
    position.candidates[blanks[0]] = digit_bit(wrong);
    position.candidates[blanks[1]] &= !digit_bit(truth[blanks[1]]);
    position.candidates[blanks[2]] = digit_bit(truth[blanks[2]]);
    position.candidates[givens[0]] = 0x1ff;
    position.candidates[givens[15]] = digit_bit(truth[givens[15]] % 9 + 1);
    let expected = vec![
        Mistake::WrongEntry(Candidate::of(Cell::at(blanks[0]), wrong)),
        Mistake::ErasedMark(right(blanks[1])),
        Mistake::ChangedGiven(right(givens[15])),
    ];
    assert_eq!(Solver::new().mistakes(&original, &position), IfUnique::Unique(expected));
}

#[test]
fn lists_and_ranges_parse_or_say_why_not() {
    let list = |text: &str| {
        text.parse::<Techniques>().map(|it| it.iter().map(Technique::name).collect::<Vec<_>>())
    };
    assert_eq!(list("Fish, no-swordfish").unwrap(), ["x-wing", "jellyfish", "trial"]);
    assert_eq!(list("intersections,-pointing,-trial").unwrap(), ["direct-claiming", "claiming"]);
    assert_eq!(list("-bug").unwrap().len(), Technique::ALL.len() - 1);
    assert!(list("xwing").unwrap_err().to_string().starts_with("`xwing` is not a group"));
    assert!(list("singles,").is_err());

    let range = |text: &str| text.parse::<Ratings>().map(|it| it.to_string());
    assert_eq!(
        ["3..4.4", "..2", "7..", "3.2", "1..=2"].map(|it| range(it).unwrap()),
        ["3.0..4.4", "0.0..2.0", "7.0..", "3.2..3.2", "1.0..2.0"]
    );
    assert!(["4..3", "3.25", "x", "", "-1..2", "nan"].iter().all(|text| range(text).is_err()));
    let levels = [14, 15, 24, 25, 49, 50].map(|tenths| Rating::from_tenths(tenths).level().name());
    assert_eq!(levels, ["easy", "medium", "medium", "hard", "hard", "diabolical"]);
}

#[test]
fn each_line_of_a_proof_rests_only_on_lines_that_hold_there() {
    let mut links = 0;
    let nested = (example(Technique::Trial), Techniques::WITH_NESTED);
    for (puzzle, techniques) in examples().map(|it| (it.0, Techniques::ALL)).chain([nested]) {
        for step in explained(&puzzle, techniques).steps() {
            let lines = step.lines();
            let is_proof = ["chains", ""].contains(&step.technique().group());
            assert_eq!(
                lines.last().map(|it| it.text.clone()),
                is_proof.then(|| format!("So {}.", step.effect()))
            );
            for line in &lines {
                let earlier = std::iter::successors(line.after, |&it| lines[it].after)
                    .map(|it| &lines[it].figure);
                for link in &line.figure.links {
                    let tells = |it: &Figure| {
                        it.marked.contains(&link.from) || it.denied.contains(&link.from)
                    };
                    assert!(earlier.clone().any(tells), "{step}: {}", line.text);
                    links += 1;
                }
            }
        }
    }
    assert!(links > 500, "{links}");
}
