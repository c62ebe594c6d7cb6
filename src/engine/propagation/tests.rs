//! The search against brute force: all solutions of a plain puzzle, from the links, sifted by each rule's
//! own `holds`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::batch::{Budget, Vectors};
use crate::engine::{BoardLinks, BoardSearch, Engine, Goal, Reached, Runner};
use crate::puzzle::further::iss_cell;
use crate::puzzle::{BoardPuzzle, Rule, Rules};
use crate::random::Random;

/// How rules are spelled. Each capital after a `$` is drawn at random: see [`Setter::part`].
const RULES: [&str; 37] = [
    ".Diagonal~1",
    ".Diagonal~-1",
    ".DisjointSets",
    ".AllDifferent$L",
    ".AntiKnight",
    ".AntiKing",
    ".Cage~$T$L",
    ".Cage~0$L",
    ".Sum~$T$L$C",
    ".Sum~$T$L",
    ".LittleKiller~$T~R1C3",
    ".Arrow$L",
    ".PillArrow~2$L$L$L",
    ".DoubleArrow$L$C",
    ".Thermo$L",
    ".WhiteDot$P",
    ".BlackDot$P",
    ".X$P",
    ".V$P",
    ".GreaterThan$P",
    ".Whisper~$S$L",
    ".Renban$L",
    ".Palindrome$L",
    ".SameValues~2$P$P",
    ".SameValues~2$C$C",
    ".Between$L",
    ".Lockout~$S$L",
    ".Zipper$L",
    ".RegionSumLine$L",
    ".Modular~$S$L",
    ".Quad~R2C2~$D~$D",
    ".Sandwich~$D~$R",
    ".XSum~$R~$T~",
    ".Skyscraper~$R~~$S",
    ".NumberedRoom~$R~$D",
    ".Indexing~C$C",
    ".Indexing~R$C",
];

struct Setter {
    size: usize,
    random: Random,
}

impl Setter {
    /// A walk of so many cells, by a king's steps or a rook's, that passes none twice.
    fn walk(&mut self, length: usize, is_orthogonal: bool) -> String {
        let mut cells = vec![(self.random.below(self.size), self.random.below(self.size))];
        for _ in 0..200 {
            let (row, column) = cells[cells.len() - 1];
            let next = (
                (row + self.random.below(3)).wrapping_sub(1),
                (column + self.random.below(3)).wrapping_sub(1),
            );
            let is_step = !is_orthogonal || next.0 == row || next.1 == column;
            if cells.len() < length
                && is_step
                && next.0.max(next.1) < self.size
                && !cells.contains(&next)
            {
                cells.push(next);
            }
        }
        cells.into_iter().map(|cell| format!("~{}", iss_cell(cell))).collect()
    }

    fn part(&mut self, kind: char) -> String {
        let (size, length) = (self.size, 2 + self.random.below(3));
        match kind {
            'L' => self.walk(length, false),
            'P' => self.walk(2, true),
            'C' => self.walk(1, true),
            'T' => (3 + self.random.below(2 * size)).to_string(),
            'D' => (1 + self.random.below(size)).to_string(),
            'S' => length.to_string(),
            _ => format!("{}{}", ["R", "C"][length % 2], 1 + self.random.below(4)),
        }
    }

    /// `plain` with rules of these forms, unless what was drawn makes none, as a pill with a cell twice.
    fn with(&mut self, plain: &BoardPuzzle, forms: &str) -> Option<BoardPuzzle> {
        let mut pieces = forms.split('$');
        let mut text = format!(".Shape~{0}x{0}{1}", self.size, pieces.next()?);
        for piece in pieces {
            text += &(self.part(piece.chars().next()?) + &piece[1..]);
        }
        Some(
            text.parse::<BoardPuzzle>()
                .ok()?
                .view()
                .with_candidates(plain.view().cells().collect()),
        )
    }
}

/// A plain puzzle with some hundreds of solutions, and those.
fn plain(size: usize, random: &mut Random) -> (BoardPuzzle, Vec<BoardPuzzle>) {
    let (board, budget) = (Rules::new().board(size).unwrap(), Budget::default());
    let mut links = BoardLinks::new(board.empty(), Some(random), Vectors::best());
    let Ok(Reached::Solution(mut puzzle)) = links.advance(u64::MAX, budget.start()) else {
        panic!()
    };
    let mut cells = Vec::from_iter(0..board.cells());
    random.shuffle(&mut cells);
    loop {
        puzzle.set(cells.pop().unwrap(), board.all_digits());
        let mut search = BoardSearch::new(puzzle.view(), Vectors::best());
        let grids: Vec<_> = std::iter::from_fn(|| search.next(budget.start()).unwrap()).collect();
        if grids.len() >= 200 {
            return (puzzle, grids);
        }
    }
}

/// The number of solutions, once the search has found just those of `grids` that keep the rules.
fn agreed_count(puzzle: &BoardPuzzle, grids: &[BoardPuzzle], vectors: Vectors) -> usize {
    let expected: BTreeSet<_> =
        grids.iter().filter(|it| it.solves(puzzle)).map(|it| it.to_string()).collect();
    let runner = Runner::new(Engine::Dlx, vectors, Budget::default());
    let mut found: Vec<_> = runner.walk(puzzle).map(|it| it.to_string()).collect();
    found.sort_unstable();
    assert!(
        found.iter().eq(&expected),
        "{} solutions, not {}: {puzzle}",
        found.len(),
        expected.len()
    );
    // A player sees a clash in just the full grids that are wrong, and in no part of a right one.
    for (index, grid) in grids.iter().enumerate().step_by(16) {
        let mut played = puzzle.view().with_candidates(grid.view().cells().collect());
        let is_right = grid.solves(puzzle);
        assert_eq!(played.view().clashing_cells().is_empty(), is_right, "{played}");
        let board = puzzle.board();
        (0..board.cells()).step_by(2 + index % 3).for_each(|it| played.set(it, board.all_digits()));
        assert!(!is_right || played.view().clashing_cells().is_empty(), "{played}");
    }
    expected.len()
}

#[test]
fn each_rule_keeps_just_the_grids_in_which_it_holds() {
    let (mut random, mut telling) = (Random::new(1), BTreeSet::new());
    let mut levels = Vec::from_iter(Vectors::available()).into_iter().cycle();
    for size in [4, 6, 6, 9, 9, 12, 16] {
        let (puzzle, grids) = plain(size, &mut random);
        let mut setter = Setter { size, random: random.clone() };
        for form in RULES.into_iter().chain([".Entropic$L"]).flat_map(|form| [form; 10]) {
            let Some(ruled) = setter.with(&puzzle, form) else { continue };
            let count = agreed_count(&ruled, &grids, levels.next().unwrap());
            telling.extend(Some(form).filter(|_| 0 < count && count < grids.len()));
        }
    }
    let untried: Vec<_> = RULES.iter().filter(|form| !telling.contains(*form)).collect();
    assert!(untried.is_empty(), "these always kept all grids, or none: {untried:?}");
}

#[test]
fn mixes_of_rules_agree_with_brute_force() {
    let (mut random, mut solvable) = (Random::new(2), 0);
    for size in [4, 6, 6, 6, 9] {
        let (puzzle, grids) = plain(size, &mut random);
        let mut setter = Setter { size, random: random.clone() };
        for _ in 0..400 {
            let forms: String =
                (0..2 + random.below(3)).map(|_| RULES[random.below(RULES.len())]).collect();
            let Some(ruled) = setter.with(&puzzle, &forms) else { continue };
            solvable += usize::from(agreed_count(&ruled, &grids, Vectors::best()) > 0);
        }
    }
    assert!(solvable > 50, "only {solvable} had a solution");
}

#[test]
fn killers_made_from_a_grid_agree_with_brute_force() {
    let mut random = Random::new(3);
    for size in [6, 6, 9, 9, 9, 12, 16] {
        let (puzzle, grids) = plain(size, &mut random);
        for _ in 0..8 {
            let (digits, mut text) =
                (grids[random.below(grids.len())].view().digits(), String::new());
            let (mut first, is_down) = (0, random.below(2) == 0);
            while first + 5 < digits.len() {
                let places = first..first + 2 + random.below(4);
                let cells = places.clone().map(|it| {
                    if is_down { (it % size, it / size) } else { (it / size, it % size) }
                });
                let total: u32 =
                    cells.clone().map(|(row, column)| u32::from(digits[row * size + column])).sum();
                text += &format!(
                    ".Sum~{total}{}",
                    String::from_iter(cells.map(|it| format!("~{}", iss_cell(it))))
                );
                first = places.end + 6 * usize::from(random.below(3) == 0);
            }
            let ruled = Setter { size, random: random.clone() }.with(&puzzle, &text).unwrap();
            assert!(agreed_count(&ruled, &grids, Vectors::best()) > 0);
        }
    }
}

#[test]
fn the_rules_of_the_whole_board_and_those_of_fpuzzles_alone_agree_with_brute_force() {
    let (puzzle, grids) = plain(4, &mut Random::new(4));
    let pair = json!(["R1C1", "R1C2"]);
    let documents = [
        json!({"slowthermometer": [{"lines": [["R1C1", "R2C2", "R3C3"]]}]}),
        json!({"difference": [{"cells": pair, "value": "2"}]}),
        json!({"ratio": [{"cells": pair, "value": 3}]}),
        json!({"minimum": [{"cell": "R2C2"}, {"cell": "R2C3"}], "odd": [{"cell": "R1C1"}]}),
        json!({"maximum": [{"cell": "R2C2"}], "even": [{"cell": "R4C1"}]}),
    ];
    for mut document in documents {
        (document["size"], document["grid"]) = (json!(4), json!(vec![vec![json!({}); 4]; 4]));
        let ruled: BoardPuzzle = document.to_string().parse().unwrap();
        let ruled = ruled.view().with_candidates(puzzle.view().cells().collect());
        assert!(
            (1..grids.len()).contains(&agreed_count(&ruled, &grids, Vectors::best())),
            "{document}"
        );
    }
    // With the marks of one grid, a negative rule leaves that grid and few others.
    let (puzzle, grids) = plain(6, &mut Random::new(5));
    let digits = grids[0].view().digits();
    let pairs = (0..36).flat_map(|cell| [(cell, cell + 1), (cell, cell + 6)]);
    let pairs = pairs.filter(|&(one, other)| other < 36 && (other % 6 > 0 || other - one == 6));
    let marks = |name: &str, has: fn(u8, u8) -> bool| -> String {
        let marked = pairs.clone().filter(|&(one, other)| has(digits[one], digits[other]));
        marked
            .map(|(a, b)| {
                format!(".{name}~{}~{}", iss_cell((a / 6, a % 6)), iss_cell((b / 6, b % 6)))
            })
            .collect()
    };
    let kropki = marks("WhiteDot", |a, b| a.abs_diff(b) == 1)
        + &marks("BlackDot", |a, b| a == 2 * b || b == 2 * a);
    let xv = marks("X", |a, b| a + b == 10) + &marks("V", |a, b| a + b == 5);
    for text in [kropki + ".StrictKropki", xv + ".StrictXV"] {
        let ruled = Setter { size: 6, random: Random::new(0) }.with(&puzzle, &text).unwrap();
        assert!(agreed_count(&ruled, &grids, Vectors::best()) > 0);
    }
}

#[test]
fn boards_without_further_rules_have_the_solutions_of_the_links() {
    let jigsaw = Rules::new().regions("AAABB AABBB CCDDD CCEDD CEEEE");
    for (rules, size) in
        [(Rules::new().rule(Rule::X), 6), (Rules::new().rule(Rule::Windoku), 4), (jigsaw, 5)]
    {
        let puzzle = rules.board(size).unwrap().empty();
        let [own, of_links] = [false, true].map(|is_named| {
            let runner =
                Runner::new(Engine::Dlx, Vectors::best(), Budget::default()).named(is_named);
            runner.search_one(&puzzle, Goal::count(u64::MAX), Budget::default().start()).count
        });
        assert!(own == of_links && own > 0, "{own} and {of_links} on {}", puzzle.board());
    }
}

#[test]
fn the_order_and_the_work_of_a_long_search_do_not_depend_on_the_threads() {
    let puzzle: BoardPuzzle =
        ".Shape~6x6.Thermo~R1C1~R2C2~R3C3~R4C4.Cage~9~R6C1~R6C2.Renban~R1C5~R1C6".parse().unwrap();
    let [one, five] = [1, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let runner = Runner::new(Engine::Dlx, Vectors::best(), Budget::default());
            let mut walk = runner.walk(&puzzle);
            let grids: Vec<_> = walk.by_ref().collect();
            let count =
                runner.search_one(&puzzle, Goal::count(u64::MAX), Budget::default().start());
            assert_eq!((count.count, count.work), (grids.len() as u64, walk.work()));
            (grids, count.work)
        })
    });
    assert!(one == five && one.1.guesses > 10_000, "{:?} and {:?}", one.1, five.1);
    assert_eq!(BTreeSet::from_iter(one.0.iter().map(|it| it.to_string())).len(), one.0.len());
}

#[cfg(feature = "files")]
#[test]
fn the_matrix_of_a_puzzle_with_further_rules_has_as_many_solutions() {
    let mut setter = Setter { size: 4, random: Random::new(6) };
    let (puzzle, grids) = plain(4, &mut setter.random);
    for form in RULES.into_iter().flat_map(|form| [form; 3]) {
        let Some(ruled) = setter.with(&puzzle, form) else { continue };
        let listing = crate::read::Listing::read(ruled.view().matrix().as_bytes(), None).unwrap();
        let covers = crate::solver::Solver::new().count_covers(listing.problem(), None).unwrap();
        assert_eq!(
            covers.found(),
            grids.iter().filter(|it| it.solves(&ruled)).count() as u64,
            "{ruled}"
        );
    }
}
