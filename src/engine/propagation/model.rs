//! A board and its rules, compiled for the search.

use std::sync::Arc;

use super::bounds::{MOST_SUMS, SumLanes};
use super::cell_set::{CellSet, Peers};
use super::groups::{Groups, MOST_SETS};
use super::node::Node;
use super::pairs::PairedCells;
use super::panel::{PANEL, Panel};
use super::propagators::Propagators;
use super::{Aligned, aligned, implied};
use crate::puzzle::further::{Constraints, DigitGroup, LinearSum};
use crate::puzzle::{Board, FurtherRule, FurtherRules, PuzzleView};

/// No implied cage is added once there are so many in all.
const MOST_CAGES: usize = 96;

pub struct Model {
    pub board: Board,
    pub further: Option<Arc<FurtherRules>>,
    /// For each cell, the digits that the rules allow whatever the other cells hold.
    pub allowed: Vec<u16>,
    pub panels: usize,
    pub has_only_houses: bool,
    /// For each cell, its panels: all ones where a cell is its peer.
    pub peers: Aligned<Panel>,
    pub groups: Groups,
    pub sums: SumLanes,
    pub pairs: PairedCells,
    pub propagators: Propagators,
    /// The weight of each cell before any dead end. Small constraints give more.
    pub weights: Vec<f32>,
    /// The node in which every cell may have every digit, before anything is deduced.
    pub blank: Node,
}

impl Model {
    /// Whether there can be a model of puzzles on `board`.
    pub fn fits(board: &Board) -> bool {
        board.size() <= FurtherRule::LARGEST_SIZE && board.cells() <= CellSet::CAPACITY
    }

    pub fn serves(&self, puzzle: PuzzleView) -> bool {
        self.board == *puzzle.board()
            && self.further.as_ref().map_or(&[][..], |it| it.rules()) == puzzle.further_rules()
    }

    pub fn new(puzzle: PuzzleView) -> Self {
        let board = puzzle.board().with_implied_houses();
        let mut constraints = Constraints::new(&board);
        puzzle.further_rules().iter().for_each(|rule| rule.meaning().constrain(&mut constraints));
        constraints.copies.extend(implied::leftovers(&board));
        let peers = peers_under(&constraints);
        let Sorted { groups, in_lanes, stated } = Sorted::of(&mut constraints, &peers);

        let has_only_houses =
            puzzle.further_rules().iter().all(|it| matches!(it, FurtherRule::Distinct(_)));
        // Among houses alone searches are short, so the first dead ends must not outweigh all else.
        let (unit, most_places) = if has_only_houses { (20.0, 2) } else { (1.0, 4) };
        let panels = board.cells().div_ceil(PANEL);
        let mut weights = vec![0.0; panels * PANEL];
        let mut weigh = |cells: &mut dyn ExactSizeIterator<Item = usize>| {
            let weight = unit / (cells.len() * cells.len()) as f32;
            cells.for_each(|cell| weights[cell] += weight);
        };
        groups.iter().for_each(|group| weigh(&mut group.cells.iter().copied()));
        in_lanes.iter().chain(&stated).for_each(|sum| weigh(&mut sum.terms.iter().map(|it| it.0)));
        constraints.pairs.keys().for_each(|pair| weigh(&mut pair.iter().copied()));
        constraints.lines.iter().for_each(|(cells, _)| weigh(&mut cells.iter().copied()));

        let mut seen = aligned(board.cells() * panels, [0; PANEL]);
        for (cell, seen) in seen.chunks_mut(panels).enumerate() {
            peers.of(cell).iter().for_each(|peer| seen.as_flattened_mut()[peer] = u16::MAX);
        }
        let (groups, sums) =
            (Groups::new(groups, &board, &peers, most_places), SumLanes::new(&in_lanes, &board));
        let pairs = PairedCells::new(&mut constraints, &peers);
        Self {
            has_only_houses,
            blank: Node::blank(&board, &groups, &sums),
            propagators: Propagators::new(&constraints, stated, &peers),
            allowed: constraints.allowed,
            board: puzzle.board().clone(),
            further: puzzle.further.cloned(),
            peers: seen,
            panels,
            groups,
            sums,
            pairs,
            weights,
        }
    }
}

fn peers_under(constraints: &Constraints) -> Peers {
    let mut peers = Peers::none(constraints.board.cells());
    constraints.board.houses().iter().for_each(|house| peers.join(&house.cells));
    constraints.distinct.iter().for_each(|cells| peers.join(cells));
    for (cells, table) in &constraints.pairs {
        if table.iter().enumerate().all(|(bit, row)| row >> bit & 1 == 0) {
            peers.join(cells);
        }
    }
    peers
}

/// The groups and the sums, stated and implied, each with the mechanism that suits it.
struct Sorted {
    groups: Vec<DigitGroup>,
    in_lanes: Vec<LinearSum>,
    stated: Vec<LinearSum>,
}

impl Sorted {
    fn of(constraints: &mut Constraints, peers: &Peers) -> Self {
        let (board, size) = (constraints.board, constraints.board.size());
        let (mut groups, mut in_lanes, mut stated) =
            (constraints.groups.clone(), Vec::new(), Vec::new());
        let as_group = |sum: &LinearSum| {
            let cells: Vec<_> = sum.terms.iter().map(|term| term.0).collect();
            let is_cage = sum.terms.iter().all(|term| term.1 == 1) && peers.all_differ(&cells);
            let sets = if is_cage { sets_adding_up(size, cells.len(), sum.total) } else { None };
            sets.filter(|it| !it.is_empty()).map(|sets| DigitGroup { cells, required: 0, sets })
        };
        for sum in &constraints.sums {
            match as_group(sum) {
                Some(group) => groups.push(group),
                None => {
                    stated.extend([sum.clone()].into_iter().chain(implied::shortened(sum, board)))
                }
            }
        }
        for sum in implied::sums(constraints) {
            match as_group(&sum) {
                _ if sum.terms.is_empty() && sum.total == 0 => {}
                _ if !SumLanes::can_hold(&sum, size) => constraints.contradict(),
                _ if sum.terms.is_empty() || !SumLanes::fits(&sum, size) => {}
                Some(group) if groups.len() < MOST_CAGES => groups.push(group),
                _ if in_lanes.len() < MOST_SUMS => in_lanes.push(sum),
                _ => {}
            }
        }
        let houses = board.houses().iter().map(|house| &house.cells);
        let full = houses.chain(constraints.distinct.iter().filter(|cells| cells.len() == size));
        let required = board.all_digits() as u16;
        groups.extend(full.map(|it| DigitGroup { cells: it.clone(), required, sets: Vec::new() }));
        for (cells, table) in constraints.pairs.iter().filter(|it| peers.all_differ(it.0)) {
            let with = |low: usize| {
                let fits = move |&high: &usize| (table[low] >> high | table[high] >> low) & 1 != 0;
                (low + 1..size).filter(fits).map(move |high| 1 << low | 1 << high)
            };
            let sets: Vec<_> = (0..size).flat_map(with).collect();
            if (1..=MOST_SETS).contains(&sets.len()) {
                groups.push(DigitGroup { cells: cells.into(), required: 0, sets });
            }
        }
        Self { groups, in_lanes, stated }
    }
}

/// The sets of `count` digits up to `size` that add up to `total`, ascending, unless there are too many.
fn sets_adding_up(size: usize, count: usize, total: i32) -> Option<Vec<u16>> {
    fn extend(sets: &mut Vec<u16>, taken: u16, below: i32, count: i32, total: i32) {
        let (least, most) = (count * (count + 1) / 2, count * (2 * below - count - 1) / 2);
        if count == 0 && total == 0 {
            sets.push(taken);
        } else if count > 0 && (least..=most).contains(&total) && sets.len() <= MOST_SETS {
            for digit in count..below {
                extend(sets, taken | 1 << (digit - 1), digit, count - 1, total - digit);
            }
        }
    }
    let mut sets = Vec::new();
    extend(&mut sets, 0, size as i32 + 1, count as i32, total);
    (sets.len() <= MOST_SETS).then_some(sets)
}
