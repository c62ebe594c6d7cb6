//! The arguments of each rule of ISS text.

use super::draft::{Added, PuzzleDraft, number, position, short};
use super::syntax;
use crate::notation::Cause;
use crate::puzzle::further::kinds::*;

/// What adds the rule of this `name` to a draft, given its arguments.
pub fn reader(name: &str) -> Option<fn(&mut PuzzleDraft, &[&str]) -> Added> {
    Some(match name {
        "" => givens,
        "Diagonal" => |draft, arguments| match arguments {
            [slope @ ("1" | "-1")] => draft.add_diagonal(*slope == "1").map(drop),
            _ => Err(syntax("a diagonal is 1 or -1")),
        },
        "DisjointSets" => |draft, rest| nothing(rest).and_then(|()| draft.add_disjoint_sets()),
        "AntiKnight" => |draft, rest| nothing(rest).and_then(|()| draft.add(ChessMove::Knight)),
        "AntiKing" => |draft, rest| nothing(rest).and_then(|()| draft.add(ChessMove::King)),
        "AllDifferent" => |draft, cells| {
            draft.add(Distinct {
                cells: draft.different_cells(cells, 1)?,
                shape: DistinctShape::Region,
            })
        },
        "Cage" => |draft, arguments| {
            let (total, cells) = numbered(arguments)?;
            draft.add(Cage {
                cells: draft.different_cells(cells, 1)?,
                total: Some(total).filter(|&it| it > 0),
            })
        },
        "Sum" => sum,
        "LittleKiller" => little_killer,
        "Arrow" => |draft, cells| arrow(draft, 1, cells),
        "PillArrow" => |draft, arguments| {
            let (figures, cells) = numbered(arguments)?;
            arrow(draft, figures as usize, cells)
        },
        "DoubleArrow" => |draft, cells| draft.add(DoubleArrow { line: line(draft, cells, 3)? }),
        "Thermo" => {
            |draft, cells| draft.add(Thermometer { line: line(draft, cells, 1)?, is_slow: false })
        }
        "WhiteDot" => |draft, cells| dots(draft, cells, Relation::WHITE_DOT),
        "BlackDot" => |draft, cells| dots(draft, cells, Relation::BLACK_DOT),
        "X" => |draft, cells| dots(draft, cells, Relation::X),
        "V" => |draft, cells| dots(draft, cells, Relation::V),
        "GreaterThan" => |draft, cells| {
            neighbouring(draft, cells)?
                .into_iter()
                .try_for_each(|cells| draft.add(Inequality { cells }))
        },
        "Whisper" => |draft, arguments| {
            let has_gap = arguments.first().is_some_and(|it| position(it).is_err());
            let (gap, cells) = if has_gap { numbered(arguments)? } else { (5, arguments) };
            draft.add(Whisper { line: line(draft, cells, 1)?, gap })
        },
        "Renban" => |draft, cells| {
            let line = line(draft, cells, 1)?;
            draft.different_cells(cells, 1).and_then(|_| draft.add(Renban { line }))
        },
        "Palindrome" => |draft, cells| draft.add(Palindrome { line: line(draft, cells, 1)? }),
        "SameValues" => same_values,
        "Between" => |draft, cells| draft.add(BetweenLine { line: line(draft, cells, 2)? }),
        "Lockout" => |draft, arguments| {
            let (gap, cells) = numbered(arguments)?;
            draft.add(LockoutLine { line: line(draft, cells, 2)?, gap })
        },
        "Zipper" => |draft, cells| draft.add(Zipper { line: line(draft, cells, 1)? }),
        "RegionSumLine" => |draft, cells| draft.add(RegionSumLine { line: line(draft, cells, 1)? }),
        "Entropic" => {
            |draft, cells| draft.add_class_line(line(draft, cells, 1)?, DigitPartition::Thirds)
        }
        "Modular" => |draft, arguments| {
            let (modulus, cells) = numbered(arguments)?;
            draft.add_class_line(line(draft, cells, 1)?, DigitPartition::Modulo(modulus))
        },
        "Quad" => |draft, arguments| match arguments {
            [corner, digits @ ..] => draft.add_quadruple(draft.cell(corner)?, digits),
            [] => Err(syntax("it has no cell")),
        },
        "Sandwich" => |draft, arguments| match numbered(arguments)? {
            (total, [name]) => draft.add(Sandwich { line: whole_line(draft, name)?, total }),
            _ => Err(syntax("it needs a total, and one row or column")),
        },
        "XSum" => |draft, arguments| outside(draft, arguments, OutsideKind::XSum),
        "Skyscraper" => |draft, arguments| outside(draft, arguments, OutsideKind::Skyscraper),
        "NumberedRoom" => |draft, arguments| outside(draft, arguments, OutsideKind::NumberedRoom),
        "Indexing" => |draft, arguments| match arguments {
            [kind @ ("C" | "R"), cells @ ..] => (draft.cells(cells, 1)?.into_iter())
                .try_for_each(|cell| draft.add(Indexer { cell, is_across: *kind == "C" })),
            _ => Err(syntax("it needs C or R before its cells")),
        },
        _ => return None,
    })
}

fn nothing(arguments: &[&str]) -> Added {
    match arguments.iter().all(|it| it.is_empty()) {
        true => Ok(()),
        false => Err(Cause::Unserved("its arguments are not applied".into())),
    }
}

/// The number that comes first, and the other arguments.
fn numbered<'a>(arguments: &'a [&'a str]) -> Result<(i32, &'a [&'a str]), Cause> {
    let (first, rest) = arguments.split_first().ok_or_else(|| syntax("it has no number"))?;
    Ok((number(first)?, rest))
}

fn line(draft: &PuzzleDraft, cells: &[&str], fewest: usize) -> Result<Vec<usize>, Cause> {
    if cells.last() == Some(&"LOOP") {
        return Err(Cause::Unserved("LOOP is not applied".into()));
    }
    draft.cells(cells, fewest)
}

/// `R1C1_5` is a given, and `R1C1_1_2` two candidates.
fn givens(draft: &mut PuzzleDraft, arguments: &[&str]) -> Added {
    for argument in arguments.iter().filter(|it| !it.is_empty()) {
        let (cell, digits) = argument.split_once('_').unwrap_or((argument, ""));
        let cell = draft.cell(cell)?;
        let digits = digits.split('_').map(|it| draft.digit(it)).collect::<Result<Vec<_>, _>>();
        let in_cell = |cause| super::draft::in_rule(&draft.board.cell_name(cell), cause);
        draft.restrict(cell, &digits.map_err(in_cell)?);
    }
    Ok(())
}

fn sum(draft: &mut PuzzleDraft, arguments: &[&str]) -> Added {
    if arguments.first().is_some_and(|total| total.contains("_=_")) {
        return Err(Cause::Unserved("its factors are not applied".into()));
    }
    let (total, cells) = numbered(arguments)?;
    let mut cells = draft.cells(cells, 1)?;
    cells.sort_unstable();
    draft.add(CellSum { cells, total, direction: None })
}

fn little_killer(draft: &mut PuzzleDraft, arguments: &[&str]) -> Added {
    let (total, [first]) = numbered(arguments)? else {
        return Err(syntax("it needs a total, and one cell at the edge"));
    };
    let (first, last) = (draft.cell(first)?, draft.size() - 1);
    let step = match draft.board.position(first) {
        (row, 0) if row < last => (1, 1),
        (0, _) => (1, -1),
        (_, column) if column == last => (-1, -1),
        (row, _) if row == last => (-1, 1),
        _ => return Err(syntax("its cell is not at the edge")),
    };
    draft.add(CellSum { cells: draft.ray(first, step), total, direction: Some(step) })
}

fn arrow(draft: &mut PuzzleDraft, figures: usize, names: &[&str]) -> Added {
    let cells = line(draft, names, figures + 1)?;
    let pill = draft.different_cells(&names[..figures], 1)?;
    let (row, column) = draft.board.position(cells[figures]);
    let distance = |cell: &&usize| {
        let (own_row, own_column) = draft.board.position(**cell);
        own_row.abs_diff(row) + own_column.abs_diff(column)
    };
    let origin = *pill.iter().min_by_key(distance).unwrap_or(&cells[0]);
    draft.add_arrow(&pill, origin, &cells[figures..])
}

/// Each two orthogonal neighbours among the cells, the earlier first.
fn neighbouring(draft: &PuzzleDraft, names: &[&str]) -> Result<Vec<[usize; 2]>, Cause> {
    let cells = draft.different_cells(names, 2).and_then(|_| draft.cells(names, 2))?;
    let pairs = cells.iter().enumerate().flat_map(|(place, &cell)| {
        let later = &cells[place + 1..];
        draft.neighbours(cell).into_iter().filter(|it| later.contains(it)).map(move |it| [cell, it])
    });
    let pairs: Vec<_> = pairs.collect();
    if pairs.is_empty() { Err(syntax("no two of its cells are neighbours")) } else { Ok(pairs) }
}

fn dots(draft: &mut PuzzleDraft, names: &[&str], relation: Relation) -> Added {
    neighbouring(draft, names)?.into_iter().try_for_each(|[one, other]| {
        draft.add(Dot { cells: [one.min(other), one.max(other)], relation })
    })
}

fn same_values(draft: &mut PuzzleDraft, arguments: &[&str]) -> Added {
    let (parts, cells) = numbered(arguments)?;
    let cells = draft.cells(cells, 1)?;
    if !cells.len().is_multiple_of(parts as usize) {
        return Err(syntax(format!("{} cells make no {parts} equal parts", cells.len())));
    }
    draft.add(SameDigits { length: cells.len() / parts as usize, cells })
}

/// The cells of a row or column such as `R1` or `C4`.
fn whole_line(draft: &PuzzleDraft, name: &str) -> Result<Vec<usize>, Cause> {
    let (first, step) = match name.chars().next() {
        Some('R' | 'r') => (format!("{name}C1"), (0, 1)),
        _ => (format!("R1{name}"), (1, 0)),
    };
    let no_line = |_| syntax(format!("{:?} is no row or column of {}", short(name), draft.board));
    let first = draft.cell(&first).ok().filter(|_| name.starts_with(['R', 'r', 'C', 'c']));
    Ok(draft.ray(first.ok_or(()).map_err(no_line)?, step))
}

/// A row or column, its clue from the left or the top, and that from the other side.
fn outside(draft: &mut PuzzleDraft, arguments: &[&str], kind: OutsideKind) -> Added {
    let Some((name, clues @ ([_] | [_, _]))) = arguments.split_first() else {
        return Err(syntax("it needs a row or column, and one or two clues"));
    };
    let mut line = whole_line(draft, name)?;
    for clue in clues {
        if !clue.is_empty() {
            draft.add(OutsideClue { line: line.clone(), kind, clue: number(clue)? })?;
        }
        line.reverse();
    }
    Ok(())
}
