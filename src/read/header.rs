//! Tells from a table's header and first row which column is which.

use std::collections::HashSet;

use super::board::looks_like_a_board;
use super::cells::looks_like_a_puzzle;
use super::claim::ClaimSource;
use super::fields::{End, Splitter};
use super::names::{is_figure, is_solution, puzzle_rank, solution_rank, variant_rule};
use super::plain::{to_text, without_line_end};
use super::table::Table;
use super::text::{has_puzzle_word, read_field};
use crate::message::Setting;
use crate::puzzle::CELLS;

/// The first row of `text` as text fields. Empty if a quote is left open.
pub fn split(text: &[u8], delimiter: u8, columns: usize) -> Vec<String> {
    let mut splitter = Splitter::new(delimiter, columns);
    match splitter.split(text) {
        End::Row(_) => splitter.fields(text).iter().map(|field| to_text(field).into()).collect(),
        End::OpenQuote(_) | End::Unfinished => Vec::new(),
    }
}

/// A line that may be a header, and the row below it.
pub struct Head {
    pub delimiter: u8,
    pub names: Vec<String>,
    pub row: Vec<String>,
}

impl Head {
    /// Whether some column has the name that was asked for, or else a usual name for puzzles.
    pub fn names_a_puzzle(&self, column: Option<&str>) -> bool {
        self.names.iter().any(|name| match column {
            Some(column) if column.parse::<usize>().is_err() => name.eq_ignore_ascii_case(column),
            _ => puzzle_rank(name).is_some(),
        })
    }

    /// The first column of each run that has one for each cell, under names that are numbered alike.
    pub fn runs_of_cells(&self) -> Vec<usize> {
        let stem = |name: &String| {
            let is_number = |c: char| c.is_ascii_digit();
            name.contains(is_number).then(|| name.replace(is_number, ""))
        };
        // As in `A1` to `I9`.
        let are_squares =
            |a: &String, b: &String| a.len() == 2 && b.len() == 2 && stem(b).is_some();
        let (mut runs, mut start) = (Vec::new(), 0);
        for run in self
            .names
            .chunk_by(|a, b| stem(a).is_some() && (stem(a) == stem(b) || are_squares(a, b)))
        {
            if run.len().is_multiple_of(CELLS) && run.iter().collect::<HashSet<_>>().len() >= CELLS
            {
                runs.extend((start..start + run.len()).step_by(CELLS));
            }
            start += run.len();
        }
        runs
    }

    /// Whether the row has a field for each name, and one of them is a puzzle.
    pub fn fits(&self) -> bool {
        self.names.len() == self.row.len()
            && self.row.iter().any(|f| looks_like_a_puzzle(f.as_bytes()))
    }

    /// The table, or what keeps it from being read. `column` is a name or a number from 1.
    pub fn into_table(
        mut self,
        header: &[u8],
        column: Option<&str>,
        claims: &ClaimSource,
    ) -> Result<Table, (String, Setting)> {
        let own_rule = self.names.iter().find_map(|name| variant_rule(name));
        let runs = if column.is_none() { self.runs_of_cells() } else { Vec::new() };
        // R writes no name above its row names.
        let named = self.names.iter().position(|name| puzzle_rank(name).is_some());
        if runs.is_empty()
            && self.row.len() == self.names.len() + 1
            && named.is_some_and(|c| !self.has_cells(c) && self.has_cells(c + 1))
        {
            self.names.insert(0, String::new());
        }
        let claimed =
            self.claimed_column(claims, &runs).map_err(|cause| (cause, claims.setting()))?;
        let (puzzle, solution) = if runs.is_empty() {
            let puzzle = column
                .map_or_else(|| self.puzzle_column(claimed), |column| self.asked_column(column));
            let puzzle = puzzle.map_err(|cause| (cause, Setting::Column))?;
            (puzzle, claimed.or_else(|| self.solution_column(puzzle)))
        } else {
            let is_solution =
                |run: usize| solution_rank(&self.names[run]).is_some() || claimed == Some(run);
            let puzzle = runs.iter().copied().find(|&run| !is_solution(run)).unwrap_or(runs[0]);
            (puzzle, claimed.or(runs.iter().copied().find(|&run| run != puzzle)))
        };
        if claimed == Some(puzzle) {
            return Err((
                format!("column {:?} holds the puzzles", self.names[puzzle]),
                claims.setting(),
            ));
        }
        Ok(Table {
            delimiter: self.delimiter,
            header: without_line_end(header).into(),
            names: distinct(self.names),
            puzzle,
            solution,
            has_predictions: claims.is_prediction,
            width: if runs.is_empty() { 1 } else { CELLS },
            own_rule,
        })
    }

    /// The column of the claims, if only a name can tell it. In a table of `runs` it starts one.
    fn claimed_column(
        &self,
        claims: &ClaimSource,
        runs: &[usize],
    ) -> Result<Option<usize>, String> {
        let rank = |column: usize| {
            let name = &self.names[column];
            claims.rank(name).or_else(|| {
                claims.rank(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_'))
            })
        };
        let columns = if runs.is_empty() { (0..self.names.len()).collect() } else { runs.to_vec() };
        let ranked = |rank: &dyn Fn(usize) -> Option<usize>| {
            columns.iter().filter_map(|&it| Some((rank(it)?, it))).min().map(|(_, column)| column)
        };
        match claims.name() {
            _ if !claims.is_by_name() => Ok(None),
            Some(name) => self
                .asked_column(name)
                .or_else(|cause| ranked(&rank).filter(|_| !runs.is_empty()).ok_or(cause))
                .map(Some),
            None => {
                let unknown = || {
                    format!(
                        "cannot tell which column holds the predictions; the columns are {:?}",
                        distinct(self.names.clone())
                    )
                };
                ranked(&rank).map(Some).ok_or_else(unknown)
            }
        }
    }

    fn solution_column(&self, puzzle: usize) -> Option<usize> {
        let others = (0..self.names.len()).filter(|&column| column != puzzle);
        let named = others.clone().filter_map(|column| {
            let (rank, value) = (solution_rank(&self.names[column])?, to_text(self.value(column)));
            let is_likely = if rank < 2 {
                !is_figure(&value)
            } else {
                value.is_empty() || self.has_cells(column)
            };
            is_likely.then_some((rank, column))
        });
        let unnamed = || {
            others.clone().find(|&column| {
                self.is_full(column) == Some(true) || self.stands_for_solution(column)
            })
        };
        named.min().map(|(_, column)| column).or_else(unnamed)
    }

    fn value(&self, column: usize) -> &[u8] {
        self.row.get(column).map_or(&[], |field| field.as_bytes())
    }

    fn has_cells(&self, column: usize) -> bool {
        has_puzzle_word(self.value(column))
            || self.is_full(column).is_some()
            || self.row.get(column).is_some_and(|it| it.len() > 16 && looks_like_a_board(it))
    }

    /// Whether the first row has a full grid in `column`, if it has a puzzle there at all.
    fn is_full(&self, column: usize) -> Option<bool> {
        read_field(self.value(column)).ok().map(|puzzle| puzzle.is_full())
    }

    /// Whether `column` has a full grid in the first row, and another has a puzzle of that size.
    fn stands_for_solution(&self, column: usize) -> bool {
        let has_blanks = |column: usize| {
            let on_board = || self.value(column).iter().any(|byte| b".0-_*".contains(byte));
            self.is_full(column).map_or_else(on_board, |is_full| !is_full)
        };
        let is_puzzle = |other: usize| {
            let is_alike = self.is_full(other).is_some() && self.is_full(column).is_some()
                || self.value(other).len() == self.value(column).len();
            is_alike && has_blanks(other) && !is_solution(&self.names[other])
        };
        let is_grid = self.is_full(column).is_some()
            || self.row.get(column).is_some_and(|it| looks_like_a_board(it));
        is_grid && !has_blanks(column) && (0..self.names.len()).any(is_puzzle)
    }

    fn asked_column(&self, column: &str) -> Result<usize, String> {
        let exact = self.names.iter().position(|name| name == column);
        let similar = || self.names.iter().position(|name| name.eq_ignore_ascii_case(column));
        let numbered =
            || column.parse::<usize>().ok()?.checked_sub(1).filter(|&c| c < self.names.len());
        let missing =
            || format!("no column {column:?}; the columns are {:?}", distinct(self.names.clone()));
        exact.or_else(similar).or_else(numbered).ok_or_else(missing)
    }

    fn puzzle_column(&self, claimed: Option<usize>) -> Result<usize, String> {
        // Only the name `puzzle` is sure enough to make a puzzle of a full grid.
        let rank = |column: usize| {
            puzzle_rank(&self.names[column])
                .filter(|&rank| rank == 0 || !self.stands_for_solution(column))
        };
        let tests: [&dyn Fn(usize) -> bool; 6] = [
            &|column| rank(column) == Some(0) && self.has_cells(column),
            &|column| rank(column).is_some() && self.has_cells(column),
            &|column| self.is_full(column) == Some(false),
            &|column| {
                rank(column).is_some()
                    && rank(column) == (0..self.names.len()).filter_map(rank).min()
            },
            &|column| {
                self.has_cells(column)
                    && self.is_full(column).is_none()
                    && !self.stands_for_solution(column)
            },
            // Beside an empty field, a full grid may be the solution of a missing puzzle.
            &|column| self.has_cells(column) && !self.row.contains(&String::new()),
        ];
        for test in tests {
            match (0..self.names.len())
                .filter(|&column| claimed != Some(column) && test(column))
                .collect::<Vec<_>>()[..]
            {
                [] => {}
                [column] => return Ok(column),
                [first, second, ..] => {
                    let names = distinct(self.names.clone());
                    let (first, second) = (&names[first], &names[second]);
                    return Err(format!("columns {first:?} and {second:?} both hold puzzles"));
                }
            }
        }
        Err("cannot tell which column holds the puzzles".into())
    }
}

/// The names, with `column3` for an empty third one and `note_3` for a third that repeats `note`.
fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    for (name, number) in names.iter_mut().zip(1..) {
        if name.is_empty() {
            *name = format!("column{number}");
        }
        while !seen.insert(name.clone()) {
            *name = format!("{name}_{number}");
        }
    }
    names
}
