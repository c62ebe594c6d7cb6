//! Rules as data: from a description of a board to its houses.

use std::ops::RangeInclusive;

use super::{Board, Group};
use crate::names::known_by_name;

const SYMBOLS: &[u8; 25] = b"123456789ABCDEFGHIJKLMNOP";

/// A rule that adds houses to a board. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Both long diagonals hold each digit once.
    X,
    /// So do the windows: boxes that start one cell in, with one cell between them.
    Windoku,
}

impl Rule {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["x", "windoku"][self as usize]
    }

    /// What its houses are called, and their cells.
    fn houses(self, size: usize) -> Result<(&'static str, Vec<Vec<usize>>), BoardError> {
        let side = size.isqrt();
        let house = |cell: &dyn Fn(usize) -> usize| (0..size).map(cell).collect();
        match self {
            Self::X => {
                Ok(("diagonal", vec![house(&|n| n * (size + 1)), house(&|n| (n + 1) * (size - 1))]))
            }
            Self::Windoku if side * side == size => {
                let starts = || (0..side - 1).map(|n| 1 + n * (side + 1));
                let corners =
                    starts().flat_map(|row| starts().map(move |column| row * size + column));
                Ok((
                    "window",
                    corners.map(|corner| house(&|n| corner + n / side * size + n % side)).collect(),
                ))
            }
            Self::Windoku => Err(BoardError(format!(
                "windoku needs square boxes, which {size} x {size} has not"
            ))),
        }
    }
}

known_by_name!(Rule, &[Self::X, Self::Windoku]);

impl Board {
    /// The same board, with the houses that its windows imply. Whole rows less the windows in them
    /// leave cells that hold each digit once; so do whole columns; and so then do the cells still left.
    pub(crate) fn with_implied_houses(&self) -> Self {
        if !self.houses().iter().any(|house| house.kind == "window") {
            return self.clone();
        }
        let (size, side) = (self.size(), self.size().isqrt());
        // The lines between the windows make one more group of lines, the last.
        let group =
            |line: usize| if line.is_multiple_of(side + 1) { side - 1 } else { line / (side + 1) };
        let parts =
            (0..).zip(partition(size, |cell| side * group(cell / size) + group(cell % size)));
        let implied = parts.filter(|(part, _)| part / side == side - 1 || part % side == side - 1);
        let implied =
            implied.map(|(number, cells)| Group { kind: "implied window", number, cells });
        Self::new(
            self.symbols().into(),
            self.boxes(),
            self.houses().iter().cloned().chain(implied).collect(),
        )
    }
}

/// Rules that make no board, or digits that do not fit one. It displays the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(pub(super) String);

/// A description of a board. What it leaves out is as usual.
///
/// ```
/// use sudoku_dlx::{Count, Rule, Rules, Solver};
///
/// let board = Rules::new().boxes(2, 3).rule(Rule::X).board(6)?;
/// let puzzle = board.parse("123456..............................")?;
/// assert_eq!(Solver::new().count_on_board(&puzzle, None)?, Count::Exact(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    boxes: Option<(usize, usize)>,
    regions: Option<Vec<char>>,
    symbols: Option<String>,
    others: Vec<Rule>,
}

impl Rules {
    /// The sizes that a board can have.
    pub(crate) const SIZES: RangeInclusive<usize> = 4..=25;

    /// The usual rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Boxes of so many rows and columns. By default they are as square as can be, and no higher than wide.
    pub fn boxes(self, rows: usize, columns: usize) -> Self {
        Self { boxes: Some((rows, columns)), ..self }
    }

    /// Jigsaw regions in place of boxes: one character for each cell, with any white space between.
    pub fn regions(self, map: &str) -> Self {
        Self { regions: Some(map.chars().filter(|c| !c.is_whitespace()).collect()), ..self }
    }

    /// The ASCII letters or digits that stand for the digits. The default is `1` to `9`, then `A` on.
    pub fn symbols(self, symbols: &str) -> Self {
        Self { symbols: Some(symbols.into()), ..self }
    }

    /// A further rule.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.others.push(rule);
        self.others.sort_unstable();
        self.others.dedup();
        self
    }

    /// The size that the boxes, the regions or the symbols imply, if any are given.
    pub fn size(&self) -> Option<usize> {
        let of_boxes = self.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
        let of_regions = self.regions.as_ref().map(|map| (map.len() + map.len().isqrt()).isqrt());
        of_boxes.or(of_regions).or(self.symbols.as_ref().map(|symbols| symbols.chars().count()))
    }

    pub(crate) fn has_symbols(&self) -> bool {
        self.symbols.is_some()
    }

    pub(crate) fn has_shape(&self) -> bool {
        self.boxes.is_some() || self.regions.is_some()
    }

    /// Whether a board's boxes are of a shape that was only assumed, and could lie the other way.
    pub(crate) fn assume_boxes_of(&self, board: &Board) -> bool {
        self.boxes.is_none() && board.boxes().is_some_and(|(rows, columns)| rows != columns)
    }

    /// The board with these rules that has `size` rows.
    ///
    /// # Errors
    ///
    /// If the size is not from 4 to 25, or the rules do not fit it or one another.
    pub fn board(&self, size: usize) -> Result<Board, BoardError> {
        let is_classic = size == 9
            && self.boxes.is_none_or(|boxes| boxes == (3, 3))
            && self.symbols.as_deref().is_none_or(|symbols| symbols == "123456789")
            && self.regions.is_none()
            && self.others.is_empty();
        if is_classic { Ok(Board::classic().clone()) } else { self.build(size) }
    }

    pub(super) fn build(&self, size: usize) -> Result<Board, BoardError> {
        if !Self::SIZES.contains(&size) {
            return Err(BoardError(format!("a board of {size} x {size}; the sizes are 4 to 25")));
        }
        let boxes = self.box_shape(size)?;
        let regions = match (boxes, &self.regions) {
            (Some((rows, columns)), _) => {
                partition(size, |cell| cell / size / rows * rows + cell % size / columns)
            }
            (None, map) => regions(map.as_deref().unwrap_or_default(), size)?,
        };
        let mut kinds = vec![
            ("row", partition(size, |cell| cell / size)),
            ("column", partition(size, |cell| cell % size)),
            (if boxes.is_some() { "box" } else { "region" }, regions),
        ];
        for rule in &self.others {
            kinds.push(rule.houses(size)?);
        }
        let numbered = |(kind, houses): (_, Vec<_>)| {
            (1..).zip(houses).map(move |(number, cells)| Group { kind, number, cells })
        };
        Ok(Board::new(
            self.checked_symbols(size)?,
            boxes,
            kinds.into_iter().flat_map(numbered).collect(),
        ))
    }

    fn box_shape(&self, size: usize) -> Result<Option<(usize, usize)>, BoardError> {
        let usual = (2..=size.isqrt())
            .rfind(|&rows| size.is_multiple_of(rows))
            .map(|rows| (rows, size / rows));
        match (self.boxes, &self.regions) {
            (Some(_), Some(_)) => Err(BoardError("a board has boxes or regions, not both".into())),
            (None, Some(_)) => Ok(None),
            (Some((rows, columns)), None) if rows.checked_mul(columns) == Some(size) => {
                Ok(self.boxes)
            }
            (Some((rows, columns)), None) => Err(BoardError(format!(
                "boxes of {rows} x {columns} do not make a board of {size} x {size}"
            ))),
            (None, None) if usual.is_some() => Ok(usual),
            (None, None) => {
                Err(BoardError(format!("{size} x {size} has no boxes; give it regions")))
            }
        }
    }

    fn checked_symbols(&self, size: usize) -> Result<Vec<u8>, BoardError> {
        let Some(symbols) = &self.symbols else { return Ok(SYMBOLS[..size].into()) };
        let problem = if let Some(other) = symbols.chars().find(|c| !c.is_ascii_alphanumeric()) {
            format!("the symbol {other:?} is not an ASCII letter or digit")
        } else if let Some(twice) = symbols.chars().find(|&c| symbols.matches(c).count() > 1) {
            format!("the symbol {twice} is there twice")
        } else if symbols.len() != size {
            format!("{} symbols for a board of {size} x {size}", symbols.len())
        } else {
            return Ok(symbols.clone().into());
        };
        Err(BoardError(problem))
    }
}

fn partition(size: usize, house_of: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let mut houses = vec![Vec::new(); size];
    (0..size * size).for_each(|cell| houses[house_of(cell)].push(cell));
    houses
}

fn regions(map: &[char], size: usize) -> Result<Vec<Vec<usize>>, BoardError> {
    if map.len() != size * size {
        return Err(BoardError(format!(
            "the map of the regions has {} cells, expected {}",
            map.len(),
            size * size
        )));
    }
    let mut names = map.to_vec();
    names.sort_unstable();
    if let Some(odd) = names.chunk_by(char::eq).find(|cells| cells.len() != size) {
        return Err(BoardError(format!(
            "the region {:?} has {} cells, expected {size}",
            odd[0],
            odd.len()
        )));
    }
    names.dedup();
    Ok(partition(size, |cell| names.partition_point(|&name| name < map[cell])))
}
