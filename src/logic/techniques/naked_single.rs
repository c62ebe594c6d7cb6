//! The only candidate of a cell.

use crate::logic::{Constraint, Deduction, Pattern, Position, Technique};
use crate::puzzle::is_single;

pub fn find(position: &Position) -> Option<Deduction> {
    let cell = position.open().into_iter().find(|&cell| is_single(position.candidates(cell)))?;
    let candidate = Constraint::cell(cell).first(position.candidates(cell));
    Some(Deduction::placing(Technique::NakedSingle, candidate, Pattern::NakedSingle))
}
