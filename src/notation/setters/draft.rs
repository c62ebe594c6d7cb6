//! A puzzle while its setter's form is read: what ISS text and f-puzzles have in common.

use super::{SetterOptions, syntax};
use crate::notation::Cause;
use crate::puzzle::further::SetterForm;
use crate::puzzle::further::kinds::*;
use crate::puzzle::{Board, BoardPuzzle, FurtherRule, FurtherRules, HouseShape, Rules};

/// The most cells that the rules of one puzzle may name in all.
const MOST_CELLS: usize = 20_000;
/// No total, difference or other clue can be greater.
const LARGEST_NUMBER: i32 = 1_000_000;
/// A longer pill would need a line of thousands of cells.
const LONGEST_PILL: usize = 4;

/// What comes of adding a rule to a draft.
pub type Added = Result<(), Cause>;

pub struct PuzzleDraft {
    /// The board as the form states it, without what the user has asked for.
    pub board: Board,
    own: Rules,
    candidates: Vec<u32>,
    rules: Vec<FurtherRule>,
    cells_named: usize,
}

/// The number that `text` is, if a rule can have it.
pub fn number(text: &str) -> Result<i32, Cause> {
    let number = text.trim().parse().ok().filter(|it| (0..=LARGEST_NUMBER).contains(it));
    number
        .ok_or_else(|| syntax(format!("{:?} is no number from 0 to {LARGEST_NUMBER}", short(text))))
}

/// The start of `text`, for a message.
pub fn short(text: &str) -> String {
    text.chars().take(24).collect()
}

/// The row and the column, from 1, of a cell such as `R4C7`, `R12C3` or `RcC3`. They may be off the board.
pub fn position(name: &str) -> Result<(usize, usize), Cause> {
    let lower = name.to_ascii_lowercase();
    let index =
        |text: &str| usize::from_str_radix(text, if text.len() == 1 { 36 } else { 10 }).ok();
    let parts = || {
        let rest = lower.strip_prefix('r').filter(|it| it.is_ascii())?;
        // The first character is of the row, even if it is a `c`.
        let at = 1 + rest.get(1..)?.find('c')?;
        index(&rest[..at]).zip(index(&rest[at + 1..]))
    };
    parts().ok_or_else(|| syntax(format!("{:?} is no cell", short(name))))
}

/// `cause` as a fault in one rule, which is `named` for the message.
pub fn in_rule(named: &str, cause: Cause) -> Cause {
    match cause {
        Cause::Syntax(text) => Cause::Syntax(format!("{named}: {text}")),
        Cause::Unserved(text) => Cause::Unserved(format!("{named}: {text}")),
        other => other,
    }
}

impl PuzzleDraft {
    /// `size`, if a puzzle of that size can have further rules. `key` is what states it.
    pub fn checked_size(size: usize, key: &str) -> Result<usize, Cause> {
        let sizes = *Rules::SIZES.start()..=FurtherRule::LARGEST_SIZE;
        if !sizes.contains(&size) {
            return Err(Cause::Unserved(format!(
                "a {key} of {size} x {size}; the sizes are 4 to 16"
            )));
        }
        Ok(size)
    }

    pub fn new(own: Rules, size: usize) -> Result<Self, Cause> {
        let board = own.board(size).map_err(|it| Cause::Unserved(it.to_string()))?;
        let candidates = vec![board.all_digits(); board.cells()];
        Ok(Self { board, own, candidates, rules: Vec::new(), cells_named: 0 })
    }

    pub fn size(&self) -> usize {
        self.board.size()
    }

    pub fn cell(&self, name: &str) -> Result<usize, Cause> {
        let (row, column) = position(name)?;
        let cell = self.board.cell_at((row.wrapping_sub(1), column.wrapping_sub(1)));
        cell.ok_or_else(|| syntax(format!("{name} is off the board of {}", self.board)))
    }

    /// The cells with these `names`, of which there must be `fewest` or more.
    pub fn cells(&self, names: &[&str], fewest: usize) -> Result<Vec<usize>, Cause> {
        let cells = names.iter().map(|name| self.cell(name)).collect::<Result<Vec<_>, _>>()?;
        if cells.len() < fewest {
            return Err(syntax(format!("it has {} cells, and needs {fewest}", cells.len())));
        }
        Ok(cells)
    }

    /// The same, ascending, if none is named twice.
    pub fn different_cells(&self, names: &[&str], fewest: usize) -> Result<Vec<usize>, Cause> {
        let mut cells = self.cells(names, fewest)?;
        cells.sort_unstable();
        match cells.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(syntax(format!("it has {} twice", self.board.cell_name(pair[0])))),
            None => Ok(cells),
        }
    }

    pub fn digit(&self, text: &str) -> Result<i32, Cause> {
        let digit = number(text).ok().filter(|&it| (1..=self.size()).contains(&(it as usize)));
        digit.ok_or_else(|| {
            syntax(format!("{:?} is no digit from 1 to {}", short(text), self.size()))
        })
    }

    /// Leaves `cell` none but these `digits`.
    pub fn restrict(&mut self, cell: usize, digits: &[i32]) {
        self.candidates[cell] &= digits.iter().fold(0, |all, digit| all | 1 << (digit - 1));
    }

    /// The cells from `first` on in steps of so many rows and columns, to the edge.
    pub fn ray(&self, first: usize, step: (isize, isize)) -> Vec<usize> {
        std::iter::successors(Some(first), |&cell| self.board.step_from(cell, step)).collect()
    }

    pub fn neighbours(&self, cell: usize) -> Vec<usize> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
        steps.filter_map(|step| self.board.step_from(cell, step)).collect()
    }

    pub fn add(&mut self, rule: impl Into<FurtherRule>) -> Added {
        let rule = rule.into();
        self.cells_named += rule.meaning().cells().len().max(1);
        if self.cells_named > MOST_CELLS {
            return Err(syntax(format!("the rules name more than {MOST_CELLS} cells in all")));
        }
        self.rules.push(rule);
        Ok(())
    }

    /// Adds a long diagonal, and gives its cells.
    pub fn add_diagonal(&mut self, is_rising: bool) -> Result<Vec<usize>, Cause> {
        let cells =
            if is_rising { self.ray(self.size() - 1, (1, -1)) } else { self.ray(0, (1, 1)) };
        self.add(Distinct { cells: cells.clone(), shape: DistinctShape::Diagonal })?;
        Ok(cells)
    }

    pub fn add_disjoint_sets(&mut self) -> Added {
        if self.board.boxes().is_none_or(|(rows, _)| rows == 1) {
            return Err(Cause::Unserved("disjoint sets on a board without boxes".into()));
        }
        let board = self.board.clone();
        let boxes = || board.houses().iter().filter(|house| house.shape == HouseShape::Box);
        (0..self.size()).try_for_each(|place| {
            let cells = boxes().map(|house| house.cells[place]).collect();
            self.add(Distinct { cells, shape: DistinctShape::DisjointSet })
        })
    }

    /// An arrow whose line is drawn from `origin`.
    pub fn add_arrow(&mut self, pill: &[usize], origin: usize, line: &[usize]) -> Added {
        if pill.len() > LONGEST_PILL || pill.len() > 1 && self.size() > 9 {
            return Err(Cause::Unserved(format!(
                "a pill of {} cells on {}",
                pill.len(),
                self.board
            )));
        }
        self.add(Arrow { cells: [pill, line].concat(), figures: pill.len(), origin })
    }

    pub fn add_class_line(&mut self, line: Vec<usize>, classes: DigitPartition) -> Added {
        match classes {
            DigitPartition::Modulo(0) => Err(syntax("nothing can be taken modulo 0")),
            DigitPartition::Thirds if !self.size().is_multiple_of(3) => {
                Err(Cause::Unserved(format!("the digits of {} have no even thirds", self.board)))
            }
            _ => self.add(ClassLine { line, classes }),
        }
    }

    pub fn add_quadruple(&mut self, corner: usize, digits: &[&str]) -> Added {
        let mut digits = digits.iter().map(|it| self.digit(it)).collect::<Result<Vec<_>, _>>()?;
        digits.sort_unstable();
        match self.board.step_from(corner, (1, 1)) {
            _ if digits.len() > 4 => Err(syntax(format!("{} digits for four cells", digits.len()))),
            Some(last) => {
                self.add(Quadruple { cells: [corner, corner + 1, last - 1, last], digits })
            }
            None => Err(syntax("its cells are off the board")),
        }
    }

    /// Adds that no neighbours are in `relation`, but for those with a mark that `exempts` them. All marks
    /// must have been added.
    pub fn add_no_dots(&mut self, relation: Relation, exempts: fn(Relation) -> bool) -> Added {
        let marked = self.rules.iter().filter_map(|rule| match rule {
            FurtherRule::Dot(dot) if exempts(dot.relation) => Some(dot.cells),
            _ => None,
        });
        let exempt = std::collections::BTreeSet::from_iter(marked).into_iter().collect();
        self.add(NoDots { relation, exempt })
    }

    pub fn has_rule(&self, is_wanted: impl Fn(&FurtherRule) -> bool) -> bool {
        self.rules.iter().any(is_wanted)
    }

    /// The puzzle. It keeps its `form` unless 81 cells say all of it.
    pub fn finish(
        self,
        form: SetterForm,
        stray_drawing: Option<String>,
        options: &SetterOptions,
    ) -> Result<BoardPuzzle, Cause> {
        let is_classic =
            self.board.is_classic() && self.rules.is_empty() && stray_drawing.is_none();
        let board = match options.rules == Rules::new() {
            true => Ok(self.board),
            false => options.rules.and(&self.own).and_then(|rules| rules.board(self.board.size())),
        };
        let mut further = FurtherRules::new(self.rules, form);
        further.stray_drawing = stray_drawing;
        let puzzle = board.map_err(|it| syntax(it.to_string()))?.with_candidates(self.candidates);
        Ok(puzzle.with_further(Some(further).filter(|_| !is_classic)))
    }
}

/// Whether `relation` is that of a Kropki dot.
pub fn is_kropki(relation: Relation) -> bool {
    !is_x_or_v(relation)
}

pub fn is_x_or_v(relation: Relation) -> bool {
    matches!(relation, Relation::Total(_))
}
