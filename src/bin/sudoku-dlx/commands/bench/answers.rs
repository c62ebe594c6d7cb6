//! Reading and checking what an outside solver wrote.

use sudoku_dlx::internal::engines::PuzzleList;
use sudoku_dlx::{PuzzleView, Verdict};

use super::Mode;

/// Checks `text`, which should have a line for each of the `puzzles`.
pub fn judge(
    text: &str,
    puzzles: &PuzzleList,
    verdicts: &[Verdict],
    mode: Mode,
) -> Result<(), String> {
    let cells = puzzles.iter().map(|it| it.board().cells()).min().unwrap_or(0);
    let lines = answer_lines(text, puzzles.len(), cells)?;
    let counts = if mode == Mode::Check { counts(&lines, verdicts, cells) } else { None };

    for (index, ((line, puzzle), &verdict)) in
        lines.iter().zip(puzzles.iter()).zip(verdicts).enumerate()
    {
        let claim =
            words(line).find_map(verdict_named).or(counts.as_ref().map(|counts| counts[index]));
        let fault = if !is_right(line, claim, puzzle, verdict, mode) {
            wrong_answer_message(index, puzzle)
        } else if mode == Mode::Check && claim.is_none() && verdict != Verdict::None {
            format!(
                "no verdict or count for puzzle {}, and a solution proves no uniqueness",
                index + 1
            )
        } else {
            continue;
        };
        return Err(format!("{fault}; received {}", quoted(line)));
    }
    Ok(())
}

pub fn wrong_answer_message(index: usize, puzzle: PuzzleView) -> String {
    format!("no right answer to puzzle {}, {puzzle}", index + 1)
}

/// The line that answers each puzzle. If there are more lines than puzzles, prose and a leading
/// count of the puzzles are skipped.
fn answer_lines(text: &str, puzzles: usize, cells: usize) -> Result<Vec<&str>, String> {
    let all: Vec<&str> = text.lines().collect();
    let has_answer =
        |line: &&str| words(line).any(|word| word.len() >= cells || verdict_named(word).is_some());
    let answers: Vec<&str> = all.iter().copied().filter(has_answer).collect();
    let mut numbers: Vec<&str> =
        all.iter().copied().filter(|line| line.trim().parse::<u64>().is_ok()).collect();
    if numbers.len() == puzzles + 1 && numbers[0].trim() == puzzles.to_string() {
        numbers.remove(0);
    }
    let found = answers.len().max(numbers.len());
    let first = all.first().map(|line| format!("; the first line is {}", quoted(line)));
    let lines = [all, answers, numbers].into_iter().find(|lines| lines.len() == puzzles);
    lines
        .ok_or_else(|| format!("{found} answers to {puzzles} puzzles{}", first.unwrap_or_default()))
}

/// Reads the one number on each line as a count of solutions. Beside a solution, a number could
/// also be an index or a time, so there the numbers must be correct counts, or all 0, 1 or 2.
fn counts(lines: &[&str], verdicts: &[Verdict], cells: usize) -> Option<Vec<Verdict>> {
    let only_number = |line: &&str| {
        let mut numbers =
            words(line).filter(|word| word.len() < cells).filter_map(|word| word.parse().ok());
        numbers.next().filter(|_| numbers.next().is_none())
    };
    let numbers: Vec<u64> = lines.iter().map(only_number).collect::<Option<_>>()?;
    let verdict =
        |&count: &u64| [Verdict::None, Verdict::Unique, Verdict::Multiple][count.min(2) as usize];
    let claims: Vec<Verdict> = numbers.iter().map(verdict).collect();
    let are_counts = claims == verdicts
        || numbers.iter().all(|&number| number <= 2)
        || !lines.iter().any(|line| words(line).any(|word| is_full(word, cells)));
    are_counts.then_some(claims)
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
}

fn verdict_named(word: &str) -> Option<Verdict> {
    let verdicts =
        [("none", Verdict::None), ("unique", Verdict::Unique), ("multiple", Verdict::Multiple)];
    verdicts
        .into_iter()
        .find(|(name, _)| word.eq_ignore_ascii_case(name))
        .map(|(_, verdict)| verdict)
}

fn is_full(word: &str, cells: usize) -> bool {
    word.len() >= cells && !word.contains(['.', '0'])
}

fn is_right(
    line: &str,
    claim: Option<Verdict>,
    puzzle: PuzzleView,
    verdict: Verdict,
    mode: Mode,
) -> bool {
    let (board, cells) = (puzzle.board(), puzzle.board().cells());
    let grids =
        words(line).filter(|word| word.len() == cells).filter_map(|word| board.parse(word).ok());
    // A solver may echo a full grid that breaks the rules. That does not claim a solution.
    let mut grids = grids
        .filter(|grid| {
            grid.view().clues() == cells && (grid.view() != puzzle || verdict != Verdict::None)
        })
        .peekable();
    let is_complete = grids.peek().is_some()
        || verdict == Verdict::None
        || mode == Mode::Check && claim.is_some();
    is_complete
        && claim.is_none_or(|claim| claim == verdict)
        && grids.all(|grid| grid.view().solves(puzzle))
}

fn quoted(line: &str) -> String {
    /// Room for a puzzle, two solutions and a few words.
    const MOST_CHARACTERS: usize = 300;
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("\"{}\"...", &line[..end]),
        None => format!("\"{line}\""),
    }
}
