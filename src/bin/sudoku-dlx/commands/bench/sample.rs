//! The puzzles of one comparison, and the check of a solver's answers to them.

use anyhow::{Result, ensure};
use sudoku_dlx::internal::write::puzzle_line;
use sudoku_dlx::internal::{Goal, Isomorphism, Outcome, Random};
use sudoku_dlx::{Engine, Puzzle, Verdict};

use super::Mode;
use super::solver::Track;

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
    pub fn new(puzzles: Vec<Puzzle>, track: &Track) -> Result<Self> {
        let [verdicts, others] = [Engine::Dlx, Engine::Simd].map(|engine| {
            let (outcomes, _) = track.search(&track.runner(engine), &puzzles, Goal::CHECK, None);
            outcomes.iter().map(Outcome::verdict).collect::<Vec<_>>()
        });
        ensure!(
            verdicts == others || track.is_interrupted(),
            "dlx and simd disagree on a verdict, which is a bug"
        );
        Ok(Self { puzzles, verdicts })
    }

    /// The puzzles, one to a line.
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.puzzles.iter().for_each(|puzzle| puzzle_line(&mut text, puzzle));
        text
    }

    /// Checks the outcomes of an engine.
    pub fn judge_outcomes(&self, outcomes: &[Outcome], mode: Mode) -> Result<(), String> {
        self.first_fault(|index, puzzle, verdict| match (mode, outcomes[index].solved().grid()) {
            (Mode::Check, _) => outcomes[index].verdict() == verdict,
            (Mode::Solve, Some(grid)) => grid.solves(puzzle),
            (Mode::Solve, None) => verdict == Verdict::None,
        })
    }

    /// Checks what a process wrote. If there are more lines than puzzles, prose is passed over.
    pub fn judge_text(&self, text: &str, mode: Mode) -> Result<(), String> {
        let mut lines: Vec<&str> = text.lines().collect();
        if lines.len() != self.puzzles.len() {
            let is_answer = |word: &str| word.len() >= 81 || said(word).is_some();
            lines.retain(|line| words(line).any(is_answer));
        }
        if lines.len() != self.puzzles.len() {
            return Err(format!("{} answers to {} puzzles", lines.len(), self.puzzles.len()));
        }
        self.first_fault(|index, puzzle, verdict| is_right(lines[index], puzzle, verdict, mode))
    }

    fn first_fault(
        &self,
        is_right: impl Fn(usize, &Puzzle, Verdict) -> bool,
    ) -> Result<(), String> {
        let mut cases = self.puzzles.iter().zip(&self.verdicts).enumerate();
        match cases.find(|&(index, (puzzle, &verdict))| !is_right(index, puzzle, verdict)) {
            Some((index, (puzzle, _))) => {
                Err(format!("no right answer to puzzle {}, {puzzle}", index + 1))
            }
            None => Ok(()),
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
}

fn said(word: &str) -> Option<Verdict> {
    let verdicts =
        [("none", Verdict::None), ("unique", Verdict::Unique), ("multiple", Verdict::Multiple)];
    verdicts
        .into_iter()
        .find(|(name, _)| word.eq_ignore_ascii_case(name))
        .map(|(_, verdict)| verdict)
}

fn is_right(line: &str, puzzle: &Puzzle, verdict: Verdict, mode: Mode) -> bool {
    let is_full =
        |word: &&str| word.len() == 81 && word.bytes().all(|byte| (b'1'..=b'9').contains(&byte));
    let grids = words(line).filter(is_full).filter_map(|word| word.parse::<Puzzle>().ok());
    // A full puzzle may be echoed, though it is no solution.
    let mut grids = grids.filter(|grid| grid != puzzle || verdict != Verdict::None).peekable();
    let claim = words(line).find_map(said);
    let is_complete = grids.peek().is_some()
        || verdict == Verdict::None
        || mode == Mode::Check && claim.is_some();
    is_complete
        && claim.is_none_or(|claim| claim == verdict)
        && grids.all(|grid| puzzle.is_solved_by(&grid))
}
