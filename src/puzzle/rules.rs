//! Rules as data: from a description of a board to its houses.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::board::Geometry;
use super::{Board, BoardHouse, HouseShape};
use crate::names::{NameError, known_by_name};

const SYMBOLS: &[u8; 25] = b"123456789ABCDEFGHIJKLMNOP";

/// A rule that adds houses or grids to a board. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Both long diagonals hold each digit once.
    X,
    /// So do the windows: boxes that start one cell in, with one cell between them.
    Windoku,
    /// The board is five classic grids that share their corner boxes. It takes no other rule.
    Samurai,
}

impl Rule {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["x", "windoku", "samurai"][self as usize]
    }

    /// The shape of its houses, and their cells.
    fn houses(self, size: usize) -> Result<(HouseShape, Vec<Vec<usize>>), BoardError> {
        let side = size.isqrt();
        let house = |cell: &dyn Fn(usize) -> usize| (0..size).map(cell).collect();
        match self {
            Self::X => Ok((
                HouseShape::Diagonal,
                vec![house(&|n| n * (size + 1)), house(&|n| (n + 1) * (size - 1))],
            )),
            Self::Windoku if side * side == size => {
                let starts = || (0..side - 1).map(|n| 1 + n * (side + 1));
                let corners =
                    starts().flat_map(|row| starts().map(move |column| row * size + column));
                Ok((
                    HouseShape::Window,
                    corners.map(|corner| house(&|n| corner + n / side * size + n % side)).collect(),
                ))
            }
            Self::Samurai => {
                Err(BoardError("a samurai has classic grids, and no other rule".into()))
            }
            Self::Windoku => Err(BoardError(format!(
                "windoku needs square boxes, which {size} x {size} has not"
            ))),
        }
    }
}

known_by_name!(Rule, &[Self::X, Self::Windoku, Self::Samurai]);

impl Board {
    /// The same board, with the houses that its windows imply. Whole rows less the windows in them
    /// leave cells that hold each digit once; so do whole columns; and so then do the cells still left.
    pub(crate) fn with_implied_houses(&self) -> Self {
        if !self.houses().iter().any(|house| house.shape == HouseShape::Window) {
            return self.clone();
        }
        let (size, side) = (self.size(), self.size().isqrt());
        // The lines between the windows make one more group of lines, the last.
        let group =
            |line: usize| if line.is_multiple_of(side + 1) { side - 1 } else { line / (side + 1) };
        let parts =
            (0..).zip(partition(size, |cell| side * group(cell / size) + group(cell % size)));
        let implied = parts.filter(|(part, _)| part / side == side - 1 || part % side == side - 1);
        let shape = HouseShape::Window;
        self.with_houses(implied.map(|(number, cells)| BoardHouse { shape, number, cells }))
    }

    /// The text from which [`Rules`] parse that make this board, unless it is the default one of its
    /// size. The text implies the size, unless that is 9.
    pub fn rules_as_text(&self) -> Option<String> {
        if self.is_classic() {
            return None;
        }
        let (Rules { boxes, regions, symbols, others }, size) = (self.rules(), self.size());
        let names_boxes = *boxes != usual_boxes(size) || size != 9 && !others.is_empty();
        let boxes =
            boxes.filter(|_| names_boxes).map(|(rows, columns)| format!("box={rows}x{columns}"));
        let regions = regions.as_ref().map(|map| format!("regions={}", String::from_iter(map)));
        let symbols = symbols.as_ref().filter(|it| it.as_bytes() != &SYMBOLS[..size]);
        let parts = boxes.into_iter().chain(regions).chain(others.iter().map(Rule::to_string));
        let parts: Vec<_> = parts.chain(symbols.map(|it| format!("symbols={it}"))).collect();
        (!parts.is_empty()).then(|| parts.join(","))
    }
}

/// Rules that make no board, or digits that do not fit one. It displays the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(pub(super) String);

/// A description of a board. What it leaves out is as usual.
///
/// It parses from the text of the column `rules`, such as `box=3x2,x`, `regions=MAP` or `symbols=ABCD`.
///
/// ```
/// use sudoku_dlx::{Count, Rule, Rules, Solver};
///
/// let board = Rules::new().boxes(2, 3).rule(Rule::X).board(6)?;
/// let puzzle = board.parse("123456..............................")?;
/// assert_eq!(Solver::new().search(&puzzle, None)?.count, Count::Exact(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(super) boxes: Option<(usize, usize)>,
    regions: Option<Vec<char>>,
    pub(super) symbols: Option<String>,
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

    /// A rule that adds houses.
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

    /// Both descriptions as one, unless they give different shapes or symbols.
    pub(crate) fn and(&self, other: &Self) -> Result<Self, BoardError> {
        let shape = |it: &Self| Some((it.boxes, it.regions.as_deref().map(numbered_regions)));
        let differ = self.has_shape() && other.has_shape() && shape(self) != shape(other)
            || self.has_symbols() && other.has_symbols() && self.symbols != other.symbols;
        if differ {
            return Err(BoardError("its board contradicts the one that was asked for".into()));
        }
        let both = Self {
            boxes: self.boxes.or(other.boxes),
            regions: self.regions.clone().or(other.regions.clone()),
            symbols: self.symbols.clone().or(other.symbols.clone()),
            others: self.others.clone(),
        };
        Ok(other.others.iter().copied().fold(both, Self::rule))
    }

    /// The board with these rules that has `size` rows.
    ///
    /// # Errors
    ///
    /// If the size is not from 4 to 25, or the rules do not fit it or one another.
    pub fn board(&self, size: usize) -> Result<Board, BoardError> {
        if size == 9 && *self == Self::new() {
            return Ok(Board::classic().clone());
        }
        self.geometry(size).map(Board::from)
    }

    pub(super) fn geometry(&self, size: usize) -> Result<Geometry, BoardError> {
        if !Self::SIZES.contains(&size) {
            return Err(BoardError(format!("a board of {size} x {size}; the sizes are 4 to 25")));
        }
        if self.others == [Rule::Samurai] && size == 9 && self.box_shape(size)? == Some((3, 3)) {
            let symbols = Some(self.checked_symbols(size)?);
            return Ok(super::samurai::geometry(Self {
                boxes: Some((3, 3)),
                symbols,
                ..self.clone()
            }));
        }
        let boxes = self.box_shape(size)?;
        let regions = match (boxes, &self.regions) {
            (Some((rows, columns)), _) => {
                partition(size, |cell| cell / size / rows * rows + cell % size / columns)
            }
            (None, map) => regions(map.as_deref().unwrap_or_default(), size)?,
        };
        let mut kinds = vec![
            (HouseShape::Row, partition(size, |cell| cell / size)),
            (HouseShape::Column, partition(size, |cell| cell % size)),
            (if boxes.is_some() { HouseShape::Box } else { HouseShape::Region }, regions),
        ];
        for rule in &self.others {
            kinds.push(rule.houses(size)?);
        }
        let numbered = |(shape, houses): (_, Vec<_>)| {
            (1..).zip(houses).map(move |(number, cells)| BoardHouse { shape, number, cells })
        };
        let regions = self.regions.as_deref().map(numbered_regions);
        let symbols = Some(self.checked_symbols(size)?);
        Ok(Geometry::new(
            Self { boxes, regions, symbols, others: self.others.clone() },
            (0..size * size).map(|cell| (cell / size, cell % size)).collect(),
            kinds.into_iter().flat_map(numbered).collect(),
        ))
    }

    fn box_shape(&self, size: usize) -> Result<Option<(usize, usize)>, BoardError> {
        let usual = usual_boxes(size);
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

    fn checked_symbols(&self, size: usize) -> Result<String, BoardError> {
        let Some(symbols) = &self.symbols else {
            return Ok(String::from_utf8_lossy(&SYMBOLS[..size]).into());
        };
        let problem = if let Some(other) = symbols.chars().find(|c| !c.is_ascii_alphanumeric()) {
            format!("the symbol {other:?} is not an ASCII letter or digit")
        } else if let Some(twice) = symbols.chars().find(|&c| symbols.matches(c).count() > 1) {
            format!("the symbol {twice} is there twice")
        } else if symbols.len() != size {
            format!("{} symbols for a board of {size} x {size}", symbols.len())
        } else {
            return Ok(symbols.clone());
        };
        Err(BoardError(problem))
    }
}

impl FromStr for Rules {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let mut parts = text.split([',', ' ', '+']).filter(|part| !part.is_empty());
        parts.try_fold(Self::new(), |rules, part| match part.split_once('=') {
            Some(("regions", map)) => Ok(rules.regions(map)),
            Some(("symbols", symbols)) => Ok(rules.symbols(symbols)),
            Some(("box", shape)) => {
                let sides =
                    shape.split_once('x').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
                let (rows, columns) =
                    sides.ok_or_else(|| NameError::new(shape, "a shape such as 2x3"))?;
                Ok(rules.boxes(rows, columns))
            }
            _ => Ok(rules.rule(part.parse()?)),
        })
    }
}

/// The squarest boxes that are no higher than wide. A prime size has none.
pub fn usual_boxes(size: usize) -> Option<(usize, usize)> {
    (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).map(|rows| (rows, size / rows))
}

/// `map` with the usual symbols, in the order of its own. A user's symbols might not survive in a table.
fn numbered_regions(map: &[char]) -> Vec<char> {
    let names = std::collections::BTreeSet::from_iter(map);
    let symbol =
        |name| SYMBOLS.get(names.range::<&char, _>(..name).count()).map_or('?', |&it| it.into());
    map.iter().map(symbol).collect()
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
