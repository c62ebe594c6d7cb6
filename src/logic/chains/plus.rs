//! The patterns that a dynamic-plus chain may use when its links yield nothing more.

use super::Ties;
use super::implications::{Removal, RemovalCause};
use crate::logic::techniques::{fish, hidden_subset, intersection, naked_subset};
use crate::logic::{Deduction, Pattern, Position, Technique};
use crate::puzzle::{ALL_DIGITS, Candidate, Cells, HouseKind, bits, digit_bit};

/// The removals by the first kind of pattern that the chain has brought about in `grid`. Their
/// premises are the candidates of `start` that had to be removed for the pattern to hold.
pub fn find(start: &Position, grid: &Position, ties: Ties) -> Vec<Removal> {
    let mut found = Vec::new();
    for kind in 0..4 {
        let mut keep = |step: Deduction| {
            let (premises, mut candidates) = (premises(start, &step.pattern), step.eliminations);
            if ties == Ties::AsExplainer {
                if let Pattern::Fish { kind: HouseKind::Row, .. } = step.pattern {
                    candidates.sort_by_key(|candidate| candidate.cell().column());
                }
                sort_as_explainer(&mut candidates);
            }
            if !premises.is_empty() {
                found.push(Removal {
                    candidates,
                    premises,
                    by: RemovalCause::Pattern(step.technique),
                });
            }
            None
        };
        match kind {
            0 => intersection::scan(grid, Technique::Pointing, &mut keep)
                .or_else(|| intersection::scan(grid, Technique::Claiming, &mut keep)),
            1 => hidden_subset::scan(grid, Technique::HiddenPair, keep),
            2 => naked_subset::scan(grid, Technique::NakedPair, keep),
            _ => fish::scan(grid, Technique::XWing, keep),
        };
        if !found.is_empty() {
            break;
        }
    }
    found
}

/// Sorts the removals of one step as Sudoku Explainer lists them: by the bucket of their cell in a
/// hash table.
pub fn sort_as_explainer(candidates: &mut [Candidate]) {
    let cells: Cells = candidates.iter().map(|candidate| candidate.cell()).collect();
    let buckets = if cells.len() > 12 { 32 } else { 16 };
    candidates.sort_by_key(|candidate| candidate.cell().index() % buckets);
}

/// The candidates of `start` that must be false for `pattern` to hold. Empty if the pattern takes
/// up most of the open cells or lines, since the rating then counts the complementary pattern.
fn premises(start: &Position, pattern: &Pattern) -> Vec<Candidate> {
    let open_lines =
        |digit| HouseKind::Row.houses().filter(|&row| start.places(row, digit) != 0).count();
    match *pattern {
        Pattern::Intersection { digit, base, cover, .. } => {
            start.among(Cells::from(base) - cover.into(), digit_bit(digit))
        }
        Pattern::HiddenSubset(pair) if start.open_count(pair.house) > 4 => {
            start.among(Cells::from(pair.house) - pair.cells, pair.digits)
        }
        Pattern::NakedSubset(pair) if start.open_count(pair.house) >= 4 => {
            start.among(pair.cells, ALL_DIGITS & !pair.digits)
        }
        Pattern::Fish { digit, kind, bases, covers } if open_lines(digit) >= 4 => {
            let outside = bits(bases).map(|line| kind.house(line).cells_at(0x1ff & !covers));
            start.among(outside.collect(), digit_bit(digit))
        }
        _ => Vec::new(),
    }
}
