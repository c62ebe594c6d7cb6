//! Nishio: an assumption about a digit leads to a contradiction, looking at that digit alone.

use crate::logic::chains::{Best, Node, Workspace};
use crate::logic::{Deduction, Position, Technique};
use crate::sudoku::is_single;

pub fn find(position: &Position, space: &mut Workspace) -> Option<Deduction> {
    let (mut best, implications) = (Best::new(Technique::Nishio), &mut space.spare);
    let starts = position.all_candidates().filter(|c| !is_single(position.candidates(c.cell())));
    for assumption in starts.flat_map(|start| [Node::yes(start), Node::no(start)]) {
        implications.follow(position, assumption, Technique::Nishio);
        best.consider_contradiction(position, implications);
    }
    best.into_step()
}
