//! Steps in words.

use std::fmt;

use super::{
    Deduction, Difficulty, Figure, Link, ProofLine, Rating, Solvable, Strategist, Technique,
    Techniques, wording,
};
use crate::batch::Stop;
use crate::puzzle::{Candidate, Cell, Puzzle};

/// One step of an explanation. It displays as its text.
#[derive(Clone)]
pub struct Step {
    deduction: Deduction,
    text: String,
    figure: Figure,
}

impl Step {
    /// The technique that found it.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// How hard it is to find.
    pub fn rating(&self) -> Rating {
        self.deduction.rating
    }

    /// The digit that it places, if any. That digit then leaves the candidates of the cell's peers.
    pub fn placement(&self) -> Option<Candidate> {
        self.deduction.placement
    }

    /// The candidates that it removes, if it places nothing.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.deduction.eliminations
    }

    /// Why it holds, in English. A step with several cases has a line for each. The wording may
    /// change between releases.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cells of the pattern that it rests on, in reading order. A chain has links instead.
    pub fn cells(&self) -> Vec<Cell> {
        self.figure.cells.into_iter().collect()
    }

    /// The candidates of that pattern, or those that a chain or a trial makes true.
    pub fn candidates(&self) -> &[Candidate] {
        &self.figure.marked
    }

    /// The inferences of its chains, if it has any.
    pub fn links(&self) -> &[Link] {
        &self.figure.links
    }

    pub(crate) fn figure(&self) -> &Figure {
        &self.figure
    }

    /// What players call it, which is how its text starts.
    pub(crate) fn name(&self) -> &str {
        self.text.split(':').next().unwrap_or_default()
    }

    /// Its placement or removals, as a clause such as `r1c2 is 5`.
    pub(crate) fn effect(&self) -> String {
        wording::effect(&self.deduction)
    }

    /// Where to look for it, on the board and in words.
    pub(crate) fn pointer(&self) -> (Figure, String) {
        let outline = self.figure.outline(&self.deduction);
        let text = wording::pointer(&outline);
        (outline, text)
    }

    /// Its chain or trial, a statement at a time.
    pub(crate) fn lines(&self) -> Vec<ProofLine> {
        wording::lines(&self.deduction)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Step").field(&self.text).finish()
    }
}

/// The steps from a position, each the easiest that there is.
#[derive(Clone, Debug)]
pub struct Explanation {
    start: Puzzle,
    steps: Vec<Step>,
    difficulty: Difficulty,
    has_stalled: bool,
}

impl Explanation {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the techniques ran out first. With [`Technique::Trial`] they never do.
    pub fn has_stalled(&self) -> bool {
        self.has_stalled
    }

    /// The difficulty of these steps. It is the puzzle's if they solve it with all techniques.
    pub fn difficulty(&self) -> &Difficulty {
        &self.difficulty
    }

    /// The candidates before the first step.
    pub(crate) fn start(&self) -> &Puzzle {
        &self.start
    }
}

impl Strategist {
    /// The steps that solve a unique puzzle.
    pub fn explain(&self, solvable: Solvable, allowed: Techniques) -> Result<Explanation, Stop> {
        self.explain_until(solvable, allowed, |_| false)
    }

    /// The steps up to the next placement.
    pub fn hint(&self, solvable: Solvable, allowed: Techniques) -> Result<Explanation, Stop> {
        self.explain_until(solvable, allowed, |step| step.placement.is_some())
    }

    /// The easiest step alone.
    pub(crate) fn next_step(
        &self,
        solvable: Solvable,
        allowed: Techniques,
    ) -> Result<Explanation, Stop> {
        self.explain_until(solvable, allowed, |_| true)
    }

    fn explain_until(
        &self,
        solvable: Solvable,
        allowed: Techniques,
        is_last: impl Fn(&Deduction) -> bool,
    ) -> Result<Explanation, Stop> {
        let (mut steps, mut difficulty, mut has_ended) = (Vec::new(), Difficulty::NONE, false);
        let end = self.follow(solvable, allowed, |deduction, position| {
            difficulty.add(&deduction);
            has_ended = is_last(&deduction);
            let (text, figure) =
                (wording::text(&deduction, position), Figure::of(&deduction, position));
            steps.push(Step { deduction, text, figure });
            !has_ended
        })?;
        let start = solvable.start().to_puzzle();
        Ok(Explanation {
            start,
            steps,
            difficulty,
            has_stalled: !has_ended && !end.open().is_empty(),
        })
    }
}
