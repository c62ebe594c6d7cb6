//! Nested chains: their ratings, their soundness at every level, and the bounds that screen them.

use super::*;
use crate::batch::Budget;
use crate::logic::{Position, Solvable, Strategist, Technique, Techniques};
use crate::puzzle::{Grid, Puzzle};
use crate::{Rating, Solver, Task};

/// Arto Inkala's puzzles of 2012 and 2006.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// The position at which these `techniques` stall, and the solution.
fn stalled(line: &str, techniques: &str) -> (Position, Grid) {
    let (puzzle, budget): (Puzzle, _) = (line.parse().unwrap(), Budget::default());
    let solution = Solver::new().solve(&puzzle).grid().unwrap();
    let solvable = Solvable::unique(&puzzle, &solution, budget.start());
    (
        Strategist::default().follow(solvable, techniques.parse().unwrap(), |_, _| true).unwrap(),
        solution,
    )
}

fn followed(position: &Position, assumption: ChainNode, rules: &Forcing) -> Implications {
    let (mut case, budget) = (Implications::default(), Budget::default());
    let settings =
        ChainSettings { ties: Ties::AsExplainer, keeps_proofs: false, allowance: budget.start() };
    case.follow(position, assumption, rules, settings, &mut None);
    case
}

#[test]
fn well_known_puzzles_get_their_well_known_ratings_on_any_number_of_threads() {
    let puzzles: [Puzzle; 2] = [INKALA, ESCARGOT].map(|line| line.parse().unwrap());
    let rate = |threads| {
        let answers =
            Solver::new().threads(threads).unwrap().answer(&Task::rate().nested(), &puzzles);
        Vec::from_iter(answers.unwrap().iter().map(|answer| answer.difficulty().unwrap().clone()))
    };
    let rated = rate(3);
    let figures = rated
        .iter()
        .map(|it| format!("{}/{}/{}", it.rating(), it.first_placement(), it.first_step()));
    assert_eq!(Vec::from_iter(figures), ["10.7/10.7/9.7", "10.5/1.2/1.2"]);
    assert!(
        rated.iter().all(
            |it| it.uses(Technique::Trial) == 0 && it.hardest() == Some(Technique::NestedChain)
        )
    );
    assert_eq!(rate(1), rated);
    assert_eq!(Solver::new().rate(&puzzles[1]).unique().unwrap().rating(), Rating::BEYOND);
}

#[test]
fn a_bound_holds_all_that_its_assumption_leads_to() {
    let (position, _) = stalled(INKALA, "-trial");
    let (numbering, mut reach) = (Numbering::new(&position).unwrap(), ChainClosure::default());
    for (rules, screening) in &Forcing::NESTED_LEVELS[..2] {
        let by_cases = *screening == Some(Screening::Cases);
        let closure = |&rivals: &DenseSet| reach.closure(&numbering, &position, rivals, by_cases);
        let bounds = CaseBounds::new(&numbering, numbering.rivals.iter().map(closure).collect());
        let mut contradictions = 0;
        for assumption in position.all_candidates().flat_map(ChainNode::both) {
            let case = followed(&position, assumption, rules);
            assert!(
                (ruled_out(&numbering, &case) - bounds.of(assumption)).is_empty(),
                "{assumption:?}"
            );
            assert_eq!(
                case.contradiction().is_some(),
                bounds.may_contradict(assumption),
                "{assumption:?}"
            );
            contradictions += usize::from(case.contradiction().is_some());
        }
        assert!(contradictions > 0);
    }
}

#[test]
fn at_every_level_only_the_truth_follows_from_the_truth() {
    // The deepest levels are quick only where few candidates are left.
    let puzzles = include_str!("../../../puzzles/diabolical.txt").lines().skip(1).take(30);
    let stalls =
        puzzles.map(|line| stalled(line, "singles,-trial")).filter(|it| !it.0.open().is_empty());
    let (position, solution) =
        stalls.min_by_key(|(position, _)| position.all_candidates().count()).unwrap();
    let holds = |node: ChainNode| Puzzle::from(solution).allows(node.candidate()) == node.is_true();
    for (rules, _) in &Forcing::NESTED_LEVELS {
        let mut refuted = 0;
        for assumption in position.all_candidates().flat_map(ChainNode::both) {
            let case = followed(&position, assumption, rules);
            refuted += usize::from(case.contradiction().is_some());
            if holds(assumption) {
                assert_eq!(case.contradiction(), None);
                case.reached().for_each(|node| assert!(holds(node), "{node:?}"));
            }
        }
        assert!(refuted > 0);
    }
}

#[test]
fn an_inner_chain_is_worded_and_drawn_beneath_its_step() {
    let explanation = Solver::new()
        .explain(&ESCARGOT.parse().unwrap(), Techniques::WITH_NESTED)
        .unique()
        .unwrap();
    let nested = Vec::from_iter(
        explanation.steps().iter().filter(|it| it.technique() == Technique::NestedChain),
    );
    assert!(nested.len() > 1);
    for step in nested {
        let (outer, inner) = step.text().split_once("\n  Chain 1, ").unwrap();
        assert!(outer.starts_with("Nested ") && outer.contains("(chain 1, as "), "{outer}");
        assert_eq!(
            inner.matches("\n  Chain ").count() + 1,
            (1..).take_while(|n| outer.contains(&format!("(chain {n},"))).count()
        );
        let lines = step.lines();
        let start = lines.iter().position(|line| line.text.contains("there is an inner")).unwrap();
        let mut within =
            lines[start + 1..].iter().take_while(|line| line.depth > lines[start].depth);
        assert!(within.any(|line| !line.figure.links.is_empty()));
    }
}
