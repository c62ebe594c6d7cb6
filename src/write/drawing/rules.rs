//! The shapes of each kind of rule, as setters draw them.

use super::lines::arrowhead;
use super::{BLACK, GREY, Ink, PALE_GREY, Ribbon, RibbonStyle, Sketch, WHITE, corners, towards};
use crate::puzzle::FurtherRule;
use crate::puzzle::further::kinds::*;

const DARK_GREY: Ink = 0x88_8888;
const GREEN: Ink = 0x8f_e08f;
const PURPLE: Ink = 0xe3_a8ec;
const BLUE: Ink = 0x8c_d4f5;
const DARK_BLUE: Ink = 0x3b_6fd4;
const ORANGE: Ink = 0xfa_c898;
const TEAL: Ink = 0x74_cfc4;
const LAVENDER: Ink = 0xb9_b3f0;
const PINK: Ink = 0xf9_d4d4;
const YELLOW: Ink = 0xf7_eebb;

impl Sketch<'_> {
    /// Draws `rule`, which is one of `all`.
    pub(super) fn add(&mut self, rule: &FurtherRule, all: &[FurtherRule]) {
        let (name, cells) = (rule.meaning().name(), rule.meaning().cells());
        match rule {
            FurtherRule::Distinct(Distinct { shape: DistinctShape::Diagonal, .. }) => {
                let [first, last] = [cells[0], cells[cells.len() - 1]].map(|it| self.middle(it));
                self.drawing.under.push(Ribbon::new(corners(first, last, self.board), 0.04, BLUE));
            }
            FurtherRule::Distinct(Distinct { shape: DistinctShape::Region, .. }) => {
                self.outline(cells, None, DARK_BLUE, RibbonStyle::Round);
                self.explain("no repeats", Some(DARK_BLUE));
            }
            FurtherRule::Distinct(_) => self.explain("disjoint sets", None),
            FurtherRule::ChessMove(_) | FurtherRule::NoDots(_) => self.explain(name, None),
            FurtherRule::Cage(cage) => self.outline(cells, cage.total, BLACK, RibbonStyle::Dashed),
            FurtherRule::CellSum(CellSum { total, direction: Some(step), .. }) => {
                self.outside(total.to_string(), cells[0], *step)
            }
            FurtherRule::CellSum(sum) => {
                self.outline(cells, Some(sum.total), DARK_BLUE, RibbonStyle::Dashed);
                self.explain("dashed: sum with repeats", Some(DARK_BLUE));
            }
            FurtherRule::Arrow(arrow) => self.arrow(arrow),
            FurtherRule::DoubleArrow(_) => self.ringed_line(cells, 0.06, DARK_GREY, name),
            FurtherRule::BetweenLine(_) => self.ringed_line(cells, 0.16, GREY, name),
            FurtherRule::LockoutLine(line) => {
                self.ringed_line(cells, 0.1, DARK_BLUE, &format!("{name}, ends {} apart", line.gap))
            }
            FurtherRule::Thermometer(Thermometer { is_slow, .. }) => {
                let ink = if *is_slow { YELLOW } else { GREY };
                self.drawing.under.push(Ribbon::new(self.middles(cells), 0.28, ink));
                self.drawing.under.push(Ribbon::new(self.middles(&cells[..1]), 0.74, ink));
                if *is_slow {
                    self.explain(name, Some(ink));
                }
            }
            FurtherRule::Dot(dot) => self.dot(dot),
            FurtherRule::Inequality(_) => {
                let [greater, smaller] = [cells[0], cells[1]].map(|cell| self.middle(cell));
                let sign = arrowhead(greater, towards(greater, smaller, 0.57), 0.13);
                self.drawing
                    .over
                    .extend([Ribbon::new(sign, 0.1, WHITE), Ribbon::new(sign, 0.035, BLACK)]);
            }
            FurtherRule::Parity(parity) => {
                let style = if parity.is_odd { RibbonStyle::Round } else { RibbonStyle::Square };
                self.drawing
                    .under
                    .push(Ribbon::new(self.middles(cells), 0.74, PALE_GREY).styled(style));
            }
            FurtherRule::Whisper(whisper) => {
                let ink = if whisper.gap == 5 {
                    GREEN
                } else {
                    ORANGE - 0x1800 * (whisper.gap as u32 % 5)
                };
                self.line(cells, 0.22, ink, &format!("{name}, {} apart", whisper.gap));
            }
            FurtherRule::Renban(_) => self.line(cells, 0.3, PURPLE, name),
            FurtherRule::Palindrome(_) => self.line(cells, 0.14, GREY, name),
            FurtherRule::Zipper(_) => self.line(cells, 0.2, LAVENDER, name),
            FurtherRule::RegionSumLine(_) => self.line(cells, 0.18, BLUE, name),
            FurtherRule::ClassLine(ClassLine { classes: DigitPartition::Thirds, .. }) => {
                self.line(cells, 0.16, ORANGE, name)
            }
            FurtherRule::ClassLine(ClassLine {
                classes: DigitPartition::Modulo(modulus), ..
            }) => {
                self.line(
                    cells,
                    0.12,
                    TEAL - 0x1400 * (*modulus as u32 % 6),
                    &format!("{name}, by {modulus}"),
                );
            }
            FurtherRule::SameDigits(same) => self.clones(same),
            FurtherRule::Quadruple(quadruple) => self.quadruple(quadruple),
            FurtherRule::Sandwich(sandwich) => self.clue(rule, sandwich.total, all),
            FurtherRule::OutsideClue(outside) => self.clue(rule, outside.clue, all),
            FurtherRule::Indexer(indexer) => {
                let (width, ink) = if indexer.is_across { (0.98, PINK) } else { (0.7, YELLOW) };
                let tint = Ribbon::new(self.middles(cells), width, ink).styled(RibbonStyle::Square);
                self.drawing
                    .under
                    .insert(if indexer.is_across { 0 } else { self.drawing.under.len() }, tint);
                self.explain(name, Some(ink));
            }
        }
    }

    fn line(&mut self, cells: &[usize], width: f32, ink: Ink, name: &str) {
        self.drawing.under.push(Ribbon::new(self.middles(cells), width, ink));
        self.explain(name, Some(ink));
    }

    fn ringed_line(&mut self, cells: &[usize], width: f32, ink: Ink, name: &str) {
        self.drawing.under.insert(0, Ribbon::new(self.middles(cells), width, ink));
        for end in [cells[0], cells[cells.len() - 1]] {
            self.drawing.under.extend(Ribbon::new([self.middle(end)], 0.8, ink).hollow(0.05));
        }
        self.explain(name, Some(ink));
    }

    fn arrow(&mut self, arrow: &Arrow) {
        let (pill, line) = arrow.cells.split_at(arrow.figures);
        let spots = self.middles(&[&[arrow.origin], line].concat());
        let head = arrowhead(spots[spots.len() - 2], spots[spots.len() - 1], 0.17);
        let mut shaft = spots.clone();
        shaft[0] = towards(spots[0], spots[1], 0.25);
        self.drawing
            .under
            .extend([Ribbon::new(shaft, 0.05, DARK_GREY), Ribbon::new(head, 0.05, DARK_GREY)]);
        self.drawing.under.extend(Ribbon::new(self.middles(pill), 0.82, DARK_GREY).hollow(0.045));
    }

    fn dot(&mut self, dot: &Dot) {
        let [one, other] = dot.cells.map(|cell| self.middle(cell));
        let at = towards(one, other, 0.5);
        if (one.0 - other.0).abs() + (one.1 - other.1).abs() > 1.5 {
            self.drawing.under.push(Ribbon::new([one, other], 0.02, DARK_GREY));
        }
        let (width, rim, text) = match dot.relation {
            Relation::WHITE_DOT => (0.24, 0.025, String::new()),
            Relation::BLACK_DOT => return self.drawing.over.push(Ribbon::new([at], 0.24, BLACK)),
            Relation::Difference(difference) => (0.32, 0.025, difference.to_string()),
            Relation::Ratio(ratio) => (0.42, 0.06, format!("×{ratio}")),
            Relation::Total(total) => {
                self.drawing.over.push(Ribbon::new([at], 0.3, WHITE));
                return self.write(if total == 5 { "V" } else { "X" }, at, 0.32);
            }
        };
        self.drawing.over.extend(Ribbon::new([at], width, BLACK).hollow(rim));
        self.write(text, at, 0.2);
    }

    fn quadruple(&mut self, quadruple: &Quadruple) {
        let (x, y) = towards(self.middle(quadruple.cells[0]), self.middle(quadruple.cells[3]), 0.5);
        self.drawing.over.extend(Ribbon::new([(x, y)], 0.6, BLACK).hollow(0.025));
        let rows: Vec<_> = quadruple.digits.chunks(2).collect();
        for (index, digits) in rows.iter().enumerate() {
            let symbols =
                digits.iter().map(|&it| char::from(self.board.symbols()[it as usize - 1]));
            let down = 0.22 * (index as f32 - (rows.len() - 1) as f32 / 2.0);
            self.write(String::from_iter(symbols), (x, y + down), 0.24);
        }
    }

    /// Tints the cells, and marks them with the number of their rule, and with a letter for their part.
    fn clones(&mut self, same: &SameDigits) {
        self.clone_count += 1;
        for (place, &cell) in same.cells.iter().enumerate() {
            let ((x, y), letter) =
                (self.middle(cell), char::from(b'a' + (place / same.length % 26) as u8));
            let mark = if same.length > 1 {
                format!("{}{letter}", self.clone_count)
            } else {
                self.clone_count.to_string()
            };
            self.write(mark, (x + 0.3 - 0.3 * (self.clones[cell] % 3) as f32, y + 0.37), 0.17);
            self.clones[cell] += 1;
            self.drawing
                .under
                .insert(0, Ribbon::new([(x, y)], 0.98, PALE_GREY).styled(RibbonStyle::Square));
        }
        self.explain("marked alike: the same digits", Some(PALE_GREY));
    }

    /// A number before a row or column. Beside other kinds of such clues, it has a letter.
    fn clue(&mut self, rule: &FurtherRule, number: i32, all: &[FurtherRule]) {
        let letter = |rule: &FurtherRule| match rule {
            FurtherRule::Sandwich(_) => Some("s"),
            FurtherRule::OutsideClue(outside) => Some(["x", "k", "r"][outside.kind as usize]),
            _ => None,
        };
        let (name, cells, own) = (rule.meaning().name(), rule.meaning().cells(), letter(rule));
        let is_mixed = all.iter().filter_map(letter).any(|other| Some(other) != own);
        let own = own.filter(|_| is_mixed);
        let [from, to] = [cells[0], cells[1]].map(|cell| self.middle(cell));
        let step = ((to.1 - from.1) as isize, (to.0 - from.0) as isize);
        self.outside(format!("{}{number}", own.unwrap_or_default()), cells[0], step);
        self.explain(format!("{}: {name}", own.unwrap_or("outside")), None);
    }
}
