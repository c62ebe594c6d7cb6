//! The small parts that sentences are made of.

use std::fmt::Display;

use crate::logic::{Constraint, Deduction, Requirement, Technique};
use crate::puzzle::{Candidate, Cell, Digits, each_digit};

/// `a, b and c`
pub fn all(things: impl IntoIterator<Item = impl Display>) -> String {
    list(things, "and")
}

/// `a, b or c`
pub fn any(things: impl IntoIterator<Item = impl Display>) -> String {
    list(things, "or")
}

fn list(things: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let words: Vec<_> = things.into_iter().map(|thing| thing.to_string()).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

pub fn capitalized(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// `r1c2 (3 or 7)`
pub fn cell_with(cell: Cell, digits: Digits) -> String {
    format!("{cell} ({})", any(each_digit(digits)))
}

/// `r1c2 is 5`
pub fn is(candidate: Candidate) -> String {
    format!("{} is {}", candidate.cell(), candidate.digit())
}

/// `r1c2 and r1c3 are not 5 or 7`, with a clause for each set of digits.
pub fn are_not(candidates: &[Candidate]) -> String {
    let mut sorted = candidates.to_vec();
    sorted.sort_unstable();
    let mut groups: Vec<(Vec<Cell>, Vec<u8>)> = Vec::new();
    for run in sorted.chunk_by(|a, b| a.cell() == b.cell()) {
        let (cell, digits) = (run[0].cell(), run.iter().map(|it| it.digit()).collect());
        match groups.iter_mut().find(|(_, others)| *others == digits) {
            Some((cells, _)) => cells.push(cell),
            None => groups.push((vec![cell], digits)),
        }
    }
    let clause = |(cells, digits): &(Vec<Cell>, Vec<u8>)| {
        let verb = if cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} not {}", all(cells), any(digits))
    };
    let clauses: Vec<_> = groups.iter().map(clause).collect();
    match clauses.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
        _ => clauses.concat(),
    }
}

pub fn effect(step: &Deduction) -> String {
    step.placement.map_or_else(|| are_not(&step.eliminations), is)
}

/// `r1c2 is 5 or 7`, or `the 5 of row 1 is in r1c2 or r1c3`
pub fn alternatives(constraint: Constraint, options: impl Iterator<Item = Candidate>) -> String {
    match constraint.requirement() {
        Requirement::Cell(cell) => format!("{cell} is {}", any(options.map(Candidate::digit))),
        Requirement::Digit(house, digit) => {
            format!("the {digit} of {house} is in {}", any(options.map(Candidate::cell)))
        }
    }
}

/// The technique's name within a sentence.
pub fn name(technique: Technique) -> String {
    match technique {
        Technique::XWing => "X-wing".into(),
        Technique::XyWing => "XY-wing".into(),
        Technique::XyzWing => "XYZ-wing".into(),
        Technique::Bug => "bivalue universal grave (BUG)".into(),
        Technique::XCycle => "X-cycle".into(),
        Technique::YCycle => "Y-cycle".into(),
        Technique::XChain => "X-chain".into(),
        Technique::MixedCycle => "continuous loop".into(),
        Technique::MixedChain => "alternating inference chain".into(),
        Technique::Nishio => "Nishio".into(),
        _ => technique.name().replace('-', " "),
    }
}
