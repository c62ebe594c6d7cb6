//! The one tokenizer: how puzzles on any board are spelled in text. docs/formats.md states the forms.
//!
//! A [`Notation`] knows the symbols and the shape of one board. It reads a [`cell`], a [`word`] of
//! cells, a [`row`] and a [`line`](mod@line). The [`Scanner`] gathers lines into puzzles, each with its place in
//! the text. Files, tables and the roles of solutions are the business of `read`.

mod cell;
mod decoration;
mod error;
mod grid;
mod groups;
mod joining;
mod line;
mod line_puzzle;
mod packed;
pub mod plain;
mod reply;
mod respelling;
mod row;
pub mod rule_signs;
mod scanner;
pub mod setters;
mod usual;
mod word;
mod wrapped;

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use cell::Token;
pub use cell::is_placeholder;
pub use decoration::is_markup;
pub use error::{Cause, ParseError};
pub use line::{TextLine, is_comment};
pub use scanner::{Scanned, Scanner, Spelled};
use setters::SetterOptions;
pub use usual::{has_usual_blank, read_usual, read_usual_with};

use crate::puzzle::{Board, BoardPuzzle, Puzzle};

/// The way in which the puzzles of one board are written.
#[derive(Clone)]
pub struct Notation {
    board: Board,
    /// The number of digits, and so of the cells in a row.
    size: usize,
    cells: usize,
    /// The rows of a band and the columns of a stack, between which a grid may have rules and bars.
    band: usize,
    stack: usize,
    /// For each byte, the digit from 1 that it is the symbol of, or else 0.
    digits: [u8; 256],
    setter_options: Arc<SetterOptions>,
}

impl Notation {
    pub fn new(board: &Board) -> Self {
        let (size, mut digits) = (board.size(), [0; 256]);
        // A letter may have either case, unless the other case is a symbol too.
        for case in [u8::to_ascii_lowercase, u8::to_ascii_uppercase, u8::clone] {
            (1..)
                .zip(board.symbols())
                .for_each(|(digit, it)| digits[usize::from(case(it))] = digit);
        }
        // People frame a jigsaw as they would the usual board of its size.
        let (band, stack) =
            board.boxes().or(crate::puzzle::usual_boxes(size)).unwrap_or((size, size));
        Self {
            board: board.clone(),
            size,
            cells: board.cells(),
            band,
            stack,
            digits,
            setter_options: Arc::default(),
        }
    }

    /// The same, with what the user has said about puzzles in setters' forms.
    pub fn with_options(self, options: SetterOptions) -> Self {
        Self { setter_options: Arc::new(options), ..self }
    }

    pub fn classic() -> &'static Self {
        static CLASSIC: LazyLock<Notation> = LazyLock::new(|| Notation::new(Board::classic()));
        &CLASSIC
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The puzzles of `text`, whole or damaged, and nothing of the prose around them.
    pub fn all_in(&self, text: &[u8]) -> Vec<Spelled> {
        let mut all = Vec::new();
        Scanner::new(self, text, 1).scan_to_end(&mut |piece| {
            if let Scanned::Puzzle(spelled) = piece {
                all.push(spelled);
            }
        });
        all
    }

    /// Reads text that is exactly one puzzle, such as a field of a table.
    #[inline]
    pub fn read_field(&self, text: &[u8]) -> Result<BoardPuzzle, Cause> {
        self.read_one(text).map_err(|(_, cause)| cause)
    }

    /// The one puzzle of `text`, or else the cause, with the line if it lies in one.
    #[inline]
    fn read_one(&self, text: &[u8]) -> Result<BoardPuzzle, (Option<u64>, Cause)> {
        let mut puzzle = Puzzle::EMPTY;
        if self.board.is_classic() && read_usual(text, &mut puzzle) {
            return Ok(puzzle.into());
        }
        if text.trim_ascii_start().starts_with(b"{")
            && let Ok(json) = str::from_utf8(text.trim_ascii())
            && setters::is_fpuzzles(json)
        {
            return self.read_fpuzzles(json).map_err(|cause| (None, cause));
        }
        let mut all = self.all_in(text);
        all.dedup_by(|below, above| {
            let joined = self.joined(
                above,
                text.get(above.span.end..below.span.start).unwrap_or_default(),
                below,
            );
            joined.map(|puzzle| (above.puzzle, above.span.end) = (puzzle, below.span.end)).is_some()
        });
        let read = all.into_iter().map(|it| it.puzzle.map_err(|cause| (Some(it.line), cause)));
        let mut puzzles = read.collect::<Result<Vec<_>, _>>()?;
        // The text may go on with the puzzle's solution.
        puzzles.dedup_by(|later, puzzle| !puzzle.view().is_full() && later.solves(puzzle));
        match puzzles.len() {
            0 => Err((None, Cause::NoPuzzle)),
            1 => Ok(puzzles.remove(0)),
            several => Err((None, Cause::PuzzleCount(several))),
        }
    }

    /// Whether `word` looks like one character for each cell. This is wider than [`Self::is_cell`], so
    /// that a line with a wrong symbol is reported as that, and not as a rule.
    fn is_bare_cells(&self, word: &str) -> bool {
        let may_be_cell =
            |it: u8| it.is_ascii_alphanumeric() | matches!(it, b'.' | b'-' | b'*' | b'_' | b'?');
        // Unlike `all`, a fold has no early exit, so the compiler tests many bytes at once.
        word.len() == self.cells && word.bytes().fold(true, |all, it| all & may_be_cell(it))
    }

    /// The first rule that `text` states outside the setters' forms, with its line.
    fn unapplied_rule(&self, text: &str) -> Option<(Option<u64>, Cause)> {
        // Bare cells state no rule, even where their letters spell a rule's name.
        if self.is_bare_cells(text.trim_ascii()) || setters::is_fpuzzles(text.trim()) {
            return None;
        }
        let is_setters = |line: &str| {
            setters::has_setter_form(line.as_bytes()) || setters::is_fpuzzles(line.trim())
        };
        (1..).zip(text.lines()).filter(|(_, line)| !is_setters(line)).find_map(|(number, line)| {
            Some((Some(number), Cause::Rule(rule_signs::rule_beside_puzzle(line.trim())?)))
        })
    }

    fn parse(&self, text: &str) -> Result<BoardPuzzle, ParseError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if text.trim_end().contains('\r') && !text.contains('\n') {
            return self.parse(&text.replace('\r', "\n"));
        }
        self.unapplied_rule(text)
            .map_or_else(|| self.read_one(text.as_bytes()), Err)
            .map_err(|fault| ParseError::new(text, fault))
    }
}

impl Board {
    /// Reads one puzzle: a line, a grid or pencil marks, of symbols or of spaced numbers. A puzzle in a
    /// setter's form states its own board, which must agree with this one unless this is the classic one.
    ///
    /// # Errors
    ///
    /// If `text` is not exactly one puzzle on this board.
    pub fn parse(&self, text: &str) -> Result<BoardPuzzle, ParseError> {
        if self.is_classic() {
            return Notation::classic().parse(text);
        }
        let options = SetterOptions { rules: self.rules().clone(), ..SetterOptions::default() };
        Notation::new(self).with_options(options).parse(text)
    }
}

/// Reads one puzzle: a classic one in any of its forms, or one in a setter's form, which states its own board
/// and rules.
///
/// ```
/// use sudoku_dlx::{BoardPuzzle, Count, Solver};
///
/// let puzzle: BoardPuzzle = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1".parse()?;
/// assert_eq!(Solver::new().search(&puzzle, None)?.count, Count::Exact(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for BoardPuzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Notation::classic().parse(text)
    }
}

impl Puzzle {
    /// Reads just the usual form, and faster than parsing does: 1 to 9, and `.` or `0` for a blank.
    ///
    /// ```
    /// use sudoku_dlx::Puzzle;
    ///
    /// assert_eq!(Puzzle::from_line(&[b'0'; 81]), Some(Puzzle::EMPTY));
    /// assert_eq!(Puzzle::from_line(&[b'q'; 81]), None);
    /// ```
    #[inline]
    pub fn from_line(line: &[u8; 81]) -> Option<Self> {
        let mut puzzle = Self::EMPTY;
        read_usual(line, &mut puzzle).then_some(puzzle)
    }
}

/// Reads one puzzle: a line of 81 cells, a grid of nine rows, or pencil marks.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let puzzle = Notation::classic().parse(text)?;
        let cause = || match puzzle.view().further_rules().first() {
            Some(rule) => rule.described(puzzle.board()),
            None => format!("a board or drawings of its own, of {}", puzzle.board()),
        };
        let refusal = || Cause::Unserved(format!("this is no classic puzzle: it has {}", cause()));
        puzzle.view().classic().ok_or_else(|| ParseError::new(text, (None, refusal())))
    }
}
