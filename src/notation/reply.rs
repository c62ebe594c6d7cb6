//! The grid that a reply in prose gives as its answer.

use super::{Cause, Notation, read_usual};
use crate::puzzle::{BoardPuzzle, Puzzle};

/// The part of a model's `reply` that counts: its last `<answer>`, or else all after its thinking.
fn what_is_said(reply: &str) -> &str {
    let lower = reply.to_ascii_lowercase();
    let thought_end = lower.rfind("</think>").map_or(0, |at| at + "</think>".len());
    // A thought that was cut off runs to the end.
    let cut_off = lower[thought_end..].find("<think>");
    let said = thought_end..cut_off.map_or(reply.len(), |at| thought_end + at);
    let (reply, lower) = (&reply[said.clone()], &lower[said]);
    match lower.rfind("<answer>").map(|at| at + "<answer>".len()) {
        Some(start) => {
            &reply[start..lower[start..].find("</answer>").map_or(reply.len(), |it| start + it)]
        }
        None if thought_end == 0 && cut_off.is_some() => "",
        None => reply,
    }
}

impl Notation {
    /// The last full grid that `reply` says, or else its last attempt at one.
    pub fn read_reply(&self, reply: &str) -> Result<BoardPuzzle, Cause> {
        let mut puzzle = Puzzle::EMPTY;
        if self.board.is_classic() && read_usual(reply.as_bytes(), &mut puzzle) {
            return Ok(puzzle.into());
        }
        // In a reply, `#` starts a heading or marks the answer, and starts no comment.
        let said = what_is_said(reply).replace('#', " ");
        let found = self.all_in(said.as_bytes()).into_iter();
        let mut grids: Vec<_> =
            found.flat_map(|it| [it.puzzle].into_iter().chain(it.solutions)).collect();
        let last_full =
            grids.iter().rposition(|grid| grid.as_ref().is_ok_and(|it| it.view().is_full()));
        grids.truncate(last_full.map_or(grids.len(), |it| it + 1));
        grids.pop().unwrap_or(Err(Cause::NoGrid))
    }
}
