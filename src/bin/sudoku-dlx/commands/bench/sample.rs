//! The puzzles of one comparison, and the check of a solver's answers to them.

use anyhow::{Result, ensure};
use sudoku_dlx::internal::engines::{Goal, Isomorphism, Outcome, Random};
use sudoku_dlx::{Engine, Puzzle, Verdict};

use super::Mode;
use super::answers::{self, Evidence};
use super::contestant::Harness;

pub struct Sample {
    pub puzzles: Vec<Puzzle>,
    verdicts: Vec<Verdict>,
}

impl Sample {
    /// `size` equivalents of puzzles of `corpus`, each used as often as any other, give or take one.
    pub fn draw(corpus: &[Puzzle], size: usize, random: &mut Random) -> Vec<Puzzle> {
        let mut order: Vec<&Puzzle> = corpus.iter().collect();
        random.shuffle(&mut order);
        let drawn = order.into_iter().cycle().take(size);
        drawn.map(|puzzle| Isomorphism::random(random).apply(puzzle)).collect()
    }

    /// Takes the verdicts from two engines that search in different ways.
    pub fn new(puzzles: Vec<Puzzle>, harness: &Harness) -> Result<Self> {
        let [verdicts, others] = [Engine::Dlx, Engine::Simd].map(|engine| {
            let (outcomes, _) =
                harness.search(&harness.runner(engine), &puzzles, Goal::CHECK, None);
            outcomes.iter().map(Outcome::verdict).collect::<Vec<_>>()
        });
        ensure!(
            verdicts == others || harness.is_interrupted(),
            "dlx and simd disagree on a verdict, which is a bug"
        );
        Ok(Self { puzzles, verdicts })
    }

    /// The first `count` puzzles, one to a line.
    pub fn text(&self, count: usize) -> Vec<u8> {
        self.puzzles[..count].iter().flat_map(|puzzle| format!("{puzzle}\n").into_bytes()).collect()
    }

    /// Checks the outcomes of an engine.
    pub fn judge_outcomes(&self, outcomes: &[Outcome], mode: Mode) -> Result<(), String> {
        let is_right = |index: usize| match (mode, outcomes[index].solved().grid()) {
            (Mode::Check, _) => outcomes[index].verdict() == self.verdicts[index],
            (Mode::Solve, Some(grid)) => grid.solves(&self.puzzles[index]),
            (Mode::Solve, None) => self.verdicts[index] == Verdict::None,
        };
        match (0..self.puzzles.len()).find(|&index| !is_right(index)) {
            Some(index) => Err(answers::wrong_answer_message(index, &self.puzzles[index])),
            None => Ok(()),
        }
    }

    /// Checks what a process wrote.
    pub fn judge_text(&self, text: &str, mode: Mode) -> Result<Evidence, String> {
        answers::judge(text, &self.puzzles, &self.verdicts, mode)
    }
}
