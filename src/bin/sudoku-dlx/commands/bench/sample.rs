//! The puzzles of one comparison, and the check of a solver's answers to them.

use anyhow::{Result, ensure};
use sudoku_dlx::internal::engines::{Goal, Isomorphism, Lookalikes, Outcome, PuzzleList, Random};
use sudoku_dlx::{Engine, Verdict};

use super::Mode;
use super::answers;
use super::contestant::Harness;

pub struct Sample {
    pub puzzles: PuzzleList,
    verdicts: Vec<Verdict>,
}

impl Sample {
    /// `size` puzzles of `corpus`, each used as often as any other, give or take one. Each classic one is
    /// shuffled into an equivalent.
    pub fn draw(corpus: &PuzzleList, size: usize, random: &mut Random) -> PuzzleList {
        let mut order: Vec<_> = corpus.iter().collect();
        random.shuffle(&mut order);
        let mut drawn = PuzzleList::default();
        for puzzle in order.into_iter().cycle().take(size) {
            let equivalent = puzzle.classic().map(|it| Isomorphism::random(random).apply(&it));
            drawn.push(equivalent.as_ref().map_or(puzzle, Into::into));
        }
        drawn
    }

    /// Takes the verdicts from two engines, which search classic puzzles in different ways.
    pub fn new(puzzles: PuzzleList, harness: &Harness) -> Result<Self> {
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

    /// Puzzles of all three verdicts that look like these, if right answers to these could have been guessed.
    /// Only a solution proves itself.
    pub fn control(&self, mode: Mode, seed: u64, harness: &Harness) -> Result<Option<Self>> {
        const MOST_MODELS: usize = 20;
        /// Of very hard puzzles a few are enough.
        const MOST_GUESSES: u64 = 1_000_000;
        if mode == Mode::Solve && !self.verdicts.contains(&Verdict::None) {
            return Ok(None);
        }
        let runner = harness.untimed_runner();
        let (mut lookalikes, mut made) = (Lookalikes::new(&runner, seed), PuzzleList::default());
        for puzzle in self.puzzles.iter().cycle().take(MOST_MODELS) {
            if lookalikes.guesses < MOST_GUESSES {
                lookalikes.of(puzzle).into_iter().for_each(|it| made.push_owned(it));
            }
        }
        let shuffled = Self::draw(&made, made.len(), &mut Random::new(seed));
        (!made.is_empty()).then(|| Self::new(shuffled, harness)).transpose()
    }

    /// The first `count` puzzles, one to a line.
    pub fn text(&self, count: usize) -> Vec<u8> {
        self.puzzles
            .iter()
            .take(count)
            .flat_map(|puzzle| format!("{puzzle}\n").into_bytes())
            .collect()
    }

    /// Checks the outcomes of an engine.
    pub fn judge_outcomes(&self, outcomes: &[Outcome], mode: Mode) -> Result<(), String> {
        let is_right = |index: usize| match (mode, &outcomes[index]) {
            (Mode::Check, outcome) => outcome.verdict() == self.verdicts[index],
            (Mode::Solve, Outcome { count: 0, .. }) => self.verdicts[index] == Verdict::None,
            (Mode::Solve, outcome) => outcome.solution(0).solves(self.puzzles.get(index)),
        };
        match (0..self.puzzles.len()).find(|&index| !is_right(index)) {
            Some(index) => Err(answers::wrong_answer_message(index, self.puzzles.get(index))),
            None => Ok(()),
        }
    }

    /// Checks what a process wrote.
    pub fn judge_text(&self, text: &str, mode: Mode) -> Result<(), String> {
        answers::judge(text, &self.puzzles, &self.verdicts, mode)
    }
}
