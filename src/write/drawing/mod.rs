//! The further rules of a puzzle as shapes, for any medium. Lengths are in cells, right and down from the
//! top left corner of the board.

mod lines;
mod rules;

use crate::puzzle::{Board, HouseShape, PuzzleView};

pub type Spot = (f32, f32);
/// Red, green and blue, as `0xrrggbb`.
pub type Ink = u32;

const WHITE: Ink = 0xff_ffff;
const BLACK: Ink = 0x00_0000;
const GREY: Ink = 0xc4_c4c4;
const PALE_GREY: Ink = 0xe0_e0e0;

/// A stroke through some spots. With round ends and one spot it is a disc, so a white one on a dark one makes
/// a ring or a pill.
#[derive(Clone)]
pub struct Ribbon {
    pub spots: Vec<Spot>,
    pub width: f32,
    pub ink: Ink,
    pub style: RibbonStyle,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RibbonStyle {
    Round,
    Square,
    Dashed,
}

/// Text around its middle.
pub struct Inscription {
    pub text: String,
    pub at: Spot,
    pub size: f32,
}

#[derive(Default)]
pub struct RuleDrawing {
    /// What lies under the lines of the grid, from the bottom up, and what lies over them.
    pub under: Vec<Ribbon>,
    pub over: Vec<Ribbon>,
    pub inscriptions: Vec<Inscription>,
    /// The names of the rules that their shapes do not tell, each with its ink if it has one.
    pub legend: Vec<(String, Option<Ink>)>,
    /// How far clues reach out on any side of the board.
    pub margin: f32,
}

/// A drawing under way.
struct Sketch<'a> {
    board: &'a Board,
    drawing: RuleDrawing,
    /// For each cell, the outlines that it is in so far, and the clones.
    outlines: Vec<usize>,
    clones: Vec<usize>,
    clone_count: usize,
}

impl RuleDrawing {
    pub fn of(puzzle: PuzzleView) -> Self {
        let (board, none) = (puzzle.board(), vec![0; puzzle.board().cells()]);
        let mut sketch = Sketch {
            board,
            drawing: Self::default(),
            outlines: none.clone(),
            clones: none,
            clone_count: 0,
        };
        let rules = puzzle.further_rules();
        rules.iter().for_each(|rule| sketch.add(rule, rules));
        // Thin shapes must show where they cross thick ones. A white filling stays on its ring.
        sketch.drawing.under.sort_by_key(|ribbon| ribbon.style != RibbonStyle::Square);
        sketch.drawing
    }

    /// The same over the windows and the diagonals of `board`, for a medium that does not draw those itself.
    pub fn with_houses(mut self, board: &Board) -> Self {
        let houses = board.houses().iter().filter_map(|house| {
            let [first, last] = [0, board.size() - 1].map(|it| middle(board, house.cells[it]));
            match house.shape {
                HouseShape::Diagonal => Some(Ribbon::new(corners(first, last, board), 0.04, GREY)),
                HouseShape::Window => {
                    let side = last.0 - first.0 + 1.0;
                    let tint = Ribbon::new([towards(first, last, 0.5)], side, PALE_GREY);
                    Some(tint.styled(RibbonStyle::Square))
                }
                _ => None,
            }
        });
        self.under.splice(0..0, houses.rev());
        self
    }
}

impl Ribbon {
    fn new(spots: impl Into<Vec<Spot>>, width: f32, ink: Ink) -> Self {
        Self { spots: spots.into(), width, ink, style: RibbonStyle::Round }
    }

    fn styled(self, style: RibbonStyle) -> Self {
        Self { style, ..self }
    }

    /// This one with a white filling.
    fn hollow(self, rim: f32) -> [Self; 2] {
        let filling = Self { width: self.width - 2.0 * rim, ink: WHITE, ..self.clone() };
        [self, filling]
    }

    /// The spots, of which a lone one is doubled, since not every renderer draws a stroke of one.
    pub fn path(&self) -> impl Iterator<Item = Spot> {
        let again = (self.spots.len() == 1).then(|| (self.spots[0].0 + 0.01, self.spots[0].1));
        self.spots.iter().copied().chain(again)
    }
}

impl Sketch<'_> {
    fn middle(&self, cell: usize) -> Spot {
        middle(self.board, cell)
    }

    fn middles(&self, cells: &[usize]) -> Vec<Spot> {
        cells.iter().map(|&cell| self.middle(cell)).collect()
    }

    fn write(&mut self, text: impl ToString, at: Spot, size: f32) {
        self.drawing.inscriptions.push(Inscription { text: text.to_string(), at, size });
    }

    fn explain(&mut self, name: impl Into<String>, ink: Option<Ink>) {
        let entry = (name.into(), ink);
        if !self.drawing.legend.contains(&entry) {
            self.drawing.legend.push(entry);
        }
    }
}

fn middle(board: &Board, cell: usize) -> Spot {
    let (row, column) = board.position(cell);
    (column as f32 + 0.5, row as f32 + 0.5)
}

/// The corners of `board` beyond the middles of the two ends of a diagonal.
fn corners(first: Spot, last: Spot, board: &Board) -> [Spot; 2] {
    let beyond = 0.5 / (board.size() - 1) as f32;
    [-beyond, 1.0 + beyond].map(|share| towards(first, last, share))
}

/// The spot that is this `share` of the way from one spot to another.
fn towards(from: Spot, to: Spot, share: f32) -> Spot {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}
