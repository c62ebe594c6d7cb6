//! Puzzles as Python holds them, read chunk by chunk on the threads that work on them.

use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};
use sudoku_dlx::{
    Board, BoardPuzzle, Input, ParseError, Puzzle, PuzzleView, RecordStatus, Setting,
};

use crate::call::Settings;
use crate::value_error;

/// The board of strings is told by this many of them.
const SAMPLE: usize = 16;
const SAMURAI_CELLS: usize = 369;

/// A list of strings and `None`, or an array with a row of cells for each puzzle.
pub enum Held<'py> {
    Texts(Vec<Option<PyBackedStr>>),
    Bytes(PyReadonlyArray2<'py, u8>),
    Integers(PyReadonlyArray2<'py, i64>),
    /// An array, and for each row whether it is missing.
    WithGaps(Box<Self>, Vec<bool>),
}

/// The same, for any thread. With cells comes the length of a row.
#[derive(Clone, Copy)]
pub enum Rows<'a> {
    Texts(&'a [Option<PyBackedStr>]),
    Bytes(&'a [u8], usize),
    Integers(&'a [i64], usize),
}

impl<'py> Held<'py> {
    pub fn new(puzzles: &Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(if let Ok(list) = puzzles.cast::<PyList>() {
            let text = |item: Bound<'py, PyAny>| item.cast_into::<PyString>().ok()?.try_into().ok();
            Self::Texts(list.iter().map(text).collect())
        } else if let Ok((cells, gaps)) = puzzles.extract::<(Bound<PyAny>, _)>() {
            Self::WithGaps(Self::new(&cells)?.into(), gaps)
        } else if let Ok(bytes) = puzzles.cast::<PyArray2<u8>>() {
            Self::Bytes(bytes.try_readonly()?)
        } else {
            Self::Integers(puzzles.cast::<PyArray2<i64>>()?.try_readonly()?)
        })
    }

    pub fn rows(&self) -> PyResult<Rows<'_>> {
        Ok(match self {
            Self::Texts(texts) => Rows::Texts(texts),
            Self::Bytes(cells) => Rows::Bytes(cells.as_slice()?, cells.shape()[1].max(1)),
            Self::Integers(cells) => Rows::Integers(cells.as_slice()?, cells.shape()[1].max(1)),
            Self::WithGaps(cells, _) => cells.rows()?,
        })
    }

    /// Whether each row is missing, if that is not told by the row itself.
    pub fn gaps(&self) -> &[bool] {
        if let Self::WithGaps(_, gaps) = self { gaps } else { &[] }
    }
}

/// Puzzles that are all classic, or of any kinds.
pub enum Puzzles {
    Classic(Vec<Puzzle>),
    OnBoard(Vec<BoardPuzzle>),
}

/// Why a row has no puzzle.
pub struct Unread {
    pub cause: String,
    /// `invalid` or `unsupported`.
    pub status: RecordStatus,
}

impl From<String> for Unread {
    fn from(cause: String) -> Self {
        Self { cause, status: RecordStatus::Invalid }
    }
}

impl From<ParseError> for Unread {
    fn from(error: ParseError) -> Self {
        let status =
            if error.is_unsupported() { RecordStatus::Unsupported } else { RecordStatus::Invalid };
        Self { cause: error.to_string(), status }
    }
}

impl Puzzles {
    pub fn with_capacity(board: &Board, capacity: usize) -> Self {
        if board.is_classic() {
            Self::Classic(Vec::with_capacity(capacity))
        } else {
            Self::OnBoard(Vec::new())
        }
    }

    pub fn view(&self, index: usize) -> PuzzleView<'_> {
        match self {
            Self::Classic(all) => (&all[index]).into(),
            Self::OnBoard(all) => (&all[index]).into(),
        }
    }

    #[inline]
    fn push(&mut self, puzzle: BoardPuzzle) {
        match (&mut *self, puzzle.view().classic()) {
            (Self::Classic(all), Some(classic)) => all.push(classic),
            (Self::Classic(all), None) => {
                *self = Self::OnBoard(all.iter().map(|&it| it.into()).chain([puzzle]).collect())
            }
            (Self::OnBoard(all), _) => all.push(puzzle),
        }
    }

    /// Adds the puzzle with these digits.
    pub fn push_digits(&mut self, digits: &[u8], board: &Board) -> Result<(), String> {
        match (&mut *self, digits.try_into()) {
            (Self::Classic(all), Ok(digits)) if board.is_classic() => {
                all.push(Puzzle::from_digits(digits).map_err(|it| it.to_string())?)
            }
            _ => self.push(board.puzzle(digits).map_err(|it| it.to_string())?),
        }
        Ok(())
    }
}

impl Rows<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::Texts(texts) => texts.len(),
            Self::Bytes(cells, width) => cells.len() / width,
            Self::Integers(cells, width) => cells.len() / width,
        }
    }

    /// The board that `settings` name, and as far as they leave it open, that of the first puzzles.
    pub fn board(self, settings: &Settings) -> PyResult<Board> {
        let rules = &settings.rules;
        let texts = match self {
            Self::Texts(texts) => texts.iter().flatten().take(SAMPLE),
            Self::Bytes(_, width) | Self::Integers(_, width) => {
                return rules
                    .board(if width == SAMURAI_CELLS { 9 } else { width.isqrt() })
                    .map_err(value_error);
            }
        };
        let usual = match settings.has_rules {
            true => rules.board(rules.size().unwrap_or(9)).map_err(value_error)?,
            false if texts.clone().any(|text| text.parse::<BoardPuzzle>().is_ok()) => {
                return Ok(Board::classic().clone());
            }
            false => Board::classic().clone(),
        };
        if texts.clone().any(|text| usual.parse(text).is_ok()) {
            return Ok(usual);
        }
        // The shape of the boxes and the symbols may show only in several puzzles.
        let sample: String = texts.clone().flat_map(|text| [text, "\n\n"]).collect();
        match Input::text(sample).rules(rules.clone()).open() {
            Ok(reader) if texts.clone().any(|text| reader.board().parse(text).is_ok()) => {
                Ok(reader.board().clone())
            }
            Err(error) if error.setting() == Some(Setting::Boxes) => {
                Err(value_error(format!("{}; see box=", error.cause())))
            }
            _ => Ok(usual),
        }
    }

    /// Whether the row at `index` is a missing value.
    pub fn is_missing(self, index: usize) -> bool {
        matches!(self, Self::Texts(texts) if texts[index].as_ref().is_none_or(|it| it.trim().is_empty()))
    }

    /// Adds the puzzle at `index` to `puzzles`, or says what is wrong with it.
    #[inline]
    pub fn read(self, index: usize, board: &Board, puzzles: &mut Puzzles) -> Result<(), Unread> {
        match self {
            Self::Texts(texts) => {
                let text = texts[index].as_ref().ok_or_else(|| String::from("not a string"))?;
                puzzles.push(board.parse(text)?);
                Ok(())
            }
            Self::Bytes(cells, width) => {
                Ok(puzzles.push_digits(&cells[index * width..][..width], board)?)
            }
            Self::Integers(cells, width) => {
                let (cells, size) = (&cells[index * width..][..width], board.size());
                let narrowed = |digits: &mut [u8]| {
                    let bits = digits.iter_mut().zip(cells).fold(0, |bits, (digit, &cell)| {
                        *digit = cell as u8;
                        bits | cell
                    });
                    match cells
                        .iter()
                        .take_while(|_| bits >> 8 != 0)
                        .position(|cell| cell >> 8 != 0)
                    {
                        Some(at) => Err(format!(
                            "r{}c{} holds {}, expected 0 to {size}",
                            at / size + 1,
                            at % size + 1,
                            cells[at]
                        )),
                        None => Ok(()),
                    }
                };
                // A length that is known beforehand lets the loop be vectorised whole.
                if width == 81 {
                    let mut digits = [0; 81];
                    narrowed(&mut digits)?;
                    Ok(puzzles.push_digits(&digits, board)?)
                } else {
                    let mut digits = vec![0; width];
                    narrowed(&mut digits)?;
                    Ok(puzzles.push_digits(&digits, board)?)
                }
            }
        }
    }

    /// The digits at `index` that can be digits of `board`, with 0 for all else.
    pub fn salvaged(self, index: usize, board: &Board) -> Vec<u8> {
        let (cells, size) = (board.cells(), board.size() as i64);
        let digit = |cell: i64| if (0..=size).contains(&cell) { cell as u8 } else { 0 };
        match self {
            Self::Bytes(all, width) if width == cells => {
                all[index * width..][..width].iter().map(|&it| digit(it.into())).collect()
            }
            Self::Integers(all, width) if width == cells => {
                all[index * width..][..width].iter().map(|&it| digit(it)).collect()
            }
            _ => vec![0; cells],
        }
    }
}
