//! The entries of each kind of rule in an f-puzzles document.

use super::super::draft::{Added, PuzzleDraft, short};
use super::super::syntax;
use super::entry::{RuleEntry, text_of};
use crate::notation::Cause;
use crate::puzzle::FurtherRule;
use crate::puzzle::further::kinds::*;

/// What adds an entry under this `key` to a draft.
pub fn reader(key: &str) -> Option<fn(&mut PuzzleDraft, RuleEntry) -> Added> {
    Some(match key {
        "extraregion" => |draft, entry| {
            let cells = draft.different_cells(&entry.names("cells")?, 1)?;
            draft.add(Distinct { cells, shape: DistinctShape::Region })
        },
        "killercage" => |draft, entry| {
            let cells = draft.different_cells(&entry.names("cells")?, 1)?;
            draft.add(Cage { cells, total: entry.value()?.filter(|&total| total > 0) })
        },
        "littlekillersum" => little_killer,
        "arrow" => arrow,
        "doublearrow" => |draft, entry| lines(draft, entry, 3, |line| DoubleArrow { line }),
        "thermometer" => {
            |draft, entry| lines(draft, entry, 1, |line| Thermometer { line, is_slow: false })
        }
        "slowthermometer" => {
            |draft, entry| lines(draft, entry, 1, |line| Thermometer { line, is_slow: true })
        }
        "difference" => {
            |draft, entry| dot(draft, entry, Relation::Difference(entry.value()?.unwrap_or(1)))
        }
        "ratio" => |draft, entry| dot(draft, entry, Relation::Ratio(entry.value()?.unwrap_or(2))),
        "xv" => |draft, entry| match text_of(&entry.own["value"]).trim() {
            "X" | "x" => dot(draft, entry, Relation::X),
            "V" | "v" => dot(draft, entry, Relation::V),
            other => Err(Cause::Unserved(format!("the value {:?} is not applied", short(other)))),
        },
        "minimum" => |draft, entry| extreme(draft, entry, |cell, neighbour| [neighbour, cell]),
        "maximum" => |draft, entry| extreme(draft, entry, |cell, neighbour| [cell, neighbour]),
        "odd" => |draft, entry| draft.add(Parity { cell: entry.cell(draft)?, is_odd: true }),
        "even" => |draft, entry| draft.add(Parity { cell: entry.cell(draft)?, is_odd: false }),
        "whispers" => |draft, entry| {
            let gap = entry.value()?.unwrap_or(5);
            lines(draft, entry, 1, |line| Whisper { line, gap })
        },
        "renban" => |draft, entry| lines(draft, entry, 1, |line| Renban { line: each_once(line) }),
        "palindrome" => |draft, entry| lines(draft, entry, 1, |line| Palindrome { line }),
        "clone" => clone,
        "betweenline" => |draft, entry| lines(draft, entry, 2, |line| BetweenLine { line }),
        "zipperline" => |draft, entry| lines(draft, entry, 1, |line| Zipper { line }),
        "regionsumline" => |draft, entry| lines(draft, entry, 1, |line| RegionSumLine { line }),
        "entropicline" => |draft, entry| class_lines(draft, entry, DigitPartition::Thirds),
        "modularline" => |draft, entry| {
            class_lines(draft, entry, DigitPartition::Modulo(entry.value()?.unwrap_or(3)))
        },
        "quadruple" => quadruple,
        "sandwichsum" => |draft, entry| {
            let mut line = entry.ray(draft, None)?;
            line.sort_unstable();
            entry.value()?.map_or(Ok(()), |total| draft.add(Sandwich { line, total }))
        },
        "xsum" => |draft, entry| outside(draft, entry, OutsideKind::XSum),
        "skyscraper" => |draft, entry| outside(draft, entry, OutsideKind::Skyscraper),
        "columnindexer" => |draft, entry| indexers(draft, entry, true),
        "rowindexer" => |draft, entry| indexers(draft, entry, false),
        _ => return None,
    })
}

fn lines<R: Into<FurtherRule>>(
    draft: &mut PuzzleDraft,
    entry: RuleEntry,
    fewest: usize,
    rule: impl Fn(Vec<usize>) -> R,
) -> Added {
    entry.lines(draft, fewest)?.into_iter().try_for_each(|line| draft.add(rule(line)))
}

fn class_lines(draft: &mut PuzzleDraft, entry: RuleEntry, classes: DigitPartition) -> Added {
    entry.lines(draft, 1)?.into_iter().try_for_each(|line| draft.add_class_line(line, classes))
}

/// A line that is drawn as a loop, or that branches, passes some cells twice.
fn each_once(mut line: Vec<usize>) -> Vec<usize> {
    let mut seen = std::collections::BTreeSet::new();
    line.retain(|&cell| seen.insert(cell));
    line
}

fn little_killer(draft: &mut PuzzleDraft, entry: RuleEntry) -> Added {
    let direction = match &*text_of(&entry.own["direction"]) {
        "UL" => (-1, -1),
        "UR" => (-1, 1),
        "DL" => (1, -1),
        "DR" => (1, 1),
        other => return Err(syntax(format!("{:?} is no direction", short(other)))),
    };
    let cells = entry.ray(draft, Some(direction))?;
    if !entry.own["cells"].is_null() && draft.cells(&entry.names("cells")?, 1)? != cells {
        return Err(syntax("its cells are not those of its diagonal"));
    }
    entry
        .value()?
        .map_or(Ok(()), |total| draft.add(CellSum { cells, total, direction: Some(direction) }))
}

/// Each line starts in the circle, and adds up by itself.
fn arrow(draft: &mut PuzzleDraft, entry: RuleEntry) -> Added {
    let pill = draft.different_cells(&entry.names("cells")?, 1)?;
    entry.lines(draft, 2)?.into_iter().try_for_each(|line| match pill.contains(&line[0]) {
        true => draft.add_arrow(&pill, line[0], &line[1..]),
        false => Err(syntax("a line does not start in its circle")),
    })
}

fn dot(draft: &mut PuzzleDraft, entry: RuleEntry, relation: Relation) -> Added {
    match draft.different_cells(&entry.names("cells")?, 2)?[..] {
        [one, other] => draft.add(Dot { cells: [one, other], relation }),
        _ => Err(syntax("it has more than two cells")),
    }
}

/// A cell that is below, or above, each neighbour without the same mark. `order` puts the greater first.
fn extreme(
    draft: &mut PuzzleDraft,
    entry: RuleEntry,
    order: fn(usize, usize) -> [usize; 2],
) -> Added {
    // There cannot be more marks than cells, and a longer list must not take quadratic time.
    if entry.all.len() > draft.board.cells() {
        return Err(syntax("there are more of them than cells"));
    }
    let marked = entry.all.iter().filter_map(|own| RuleEntry { own, ..entry }.cell(draft).ok());
    let (cell, marked): (_, Vec<_>) = (entry.cell(draft)?, marked.collect());
    let mut neighbours = draft.neighbours(cell).into_iter().filter(|it| !marked.contains(it));
    neighbours.try_for_each(|neighbour| draft.add(Inequality { cells: order(cell, neighbour) }))
}

fn clone(draft: &mut PuzzleDraft, entry: RuleEntry) -> Added {
    let cells = draft.cells(&entry.names("cells")?, 1)?;
    let copies = draft.cells(&entry.names("cloneCells")?, 1)?;
    if cells.len() != copies.len() {
        return Err(syntax(format!("{} cells have {} copies", cells.len(), copies.len())));
    }
    let mut pairs = cells.into_iter().zip(copies);
    pairs.try_for_each(|(cell, copy)| draft.add(SameDigits { cells: vec![cell, copy], length: 1 }))
}

fn quadruple(draft: &mut PuzzleDraft, entry: RuleEntry) -> Added {
    let cells = draft.different_cells(&entry.names("cells")?, 4)?;
    if cells != [0, 1, draft.size(), draft.size() + 1].map(|offset| cells[0] + offset) {
        return Err(syntax("its cells are no square of four"));
    }
    let digits = entry.own["values"].as_array().ok_or_else(|| syntax("it has no values"))?;
    let digits: Vec<_> = digits.iter().map(text_of).collect();
    draft.add_quadruple(cells[0], &Vec::from_iter(digits.iter().map(String::as_str)))
}

fn outside(draft: &mut PuzzleDraft, entry: RuleEntry, kind: OutsideKind) -> Added {
    let line = entry.ray(draft, None)?;
    entry.value()?.map_or(Ok(()), |clue| draft.add(OutsideClue { line, kind, clue }))
}

fn indexers(draft: &mut PuzzleDraft, entry: RuleEntry, is_across: bool) -> Added {
    let cells = draft.cells(&entry.names("cells")?, 0)?;
    cells.into_iter().try_for_each(|cell| draft.add(Indexer { cell, is_across }))
}
