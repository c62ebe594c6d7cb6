//! The wording of trials, with a line for each case.

use super::phrases::{alternatives, is};
use crate::logic::techniques::trial::TrialCase;
use crate::logic::{Constraint, Requirement};

pub fn reason(case: Option<&TrialCase>) -> String {
    match case {
        Some(case) if case.cases.is_empty() => format!("suppose {} Take it back.", tell(case, 1)),
        Some(case) => format!("suppose {}\nEvery case breaks. Take it back.", tell(case, 1)),
        None => "a cell has only one candidate to try, and nothing breaks.".into(),
    }
}

fn tell(case: &TrialCase, depth: usize) -> String {
    let mut text = format!("{}.", is(case.supposed));
    if !case.forced.is_empty() {
        let singles: Vec<_> = case.forced.iter().map(|(it, _)| it.to_string()).collect();
        text += &format!(" Singles follow: {}.", singles.join(", "));
    }
    if case.cases.is_empty() {
        return format!("{text} Now {}.", no_option_left(case.broken));
    }
    text +=
        &format!(" Now {}.", alternatives(case.broken, case.cases.iter().map(|it| it.supposed)));
    for inner in &case.cases {
        text += &format!("\n{}Suppose {}", "  ".repeat(depth), tell(inner, depth + 1));
    }
    text
}

/// The clause that says that `constraint` has no option left.
pub fn no_option_left(constraint: Constraint) -> String {
    match constraint.requirement() {
        Requirement::Cell(cell) => format!("{cell} has no candidate"),
        Requirement::Digit(house, digit) => format!("{digit} has no place in {house}"),
    }
}
