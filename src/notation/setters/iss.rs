//! A puzzle from its ISS text: first the names of all its rules, then its board, then each rule.

use super::draft::{PuzzleDraft, in_rule, is_kropki, is_x_or_v, short};
use super::{SetterOptions, iss_rules, syntax};
use crate::notation::Cause;
use crate::puzzle::further::SetterForm;
use crate::puzzle::further::kinds::{Distinct, DistinctShape, Relation};
use crate::puzzle::{BoardPuzzle, HouseShape, Rule, Rules, usual_boxes};

/// The rules that make the board.
const OF_THE_BOARD: [&str; 4] = ["Shape", "NoBoxes", "Windoku", "Jigsaw"];
/// The rules that depend on all marks between cells.
const OF_NO_DOTS: [&str; 3] = ["StrictKropki", "StrictXV", "AntiConsecutive"];

/// One rule, as `Cage~7~R1C1~R1C2`. That of the givens has no name.
struct IssRule<'a> {
    text: &'a str,
    name: &'a str,
    arguments: Vec<&'a str>,
}

impl IssRule<'_> {
    fn blame(&self, cause: Cause) -> Cause {
        let more = if self.text.chars().count() > 24 { "…" } else { "" };
        in_rule(&format!(".{}{more}", short(self.text)), cause)
    }

    fn takes_nothing(&self) -> Result<(), Cause> {
        match self.arguments.iter().all(|it| it.is_empty()) {
            true => Ok(()),
            false => Err(self.blame(Cause::Unserved("its arguments are not applied".into()))),
        }
    }
}

pub fn read(text: &str, options: &SetterOptions) -> Result<BoardPuzzle, Cause> {
    let text: String = text.split_whitespace().collect();
    let rules = text.split('.').filter(|rule| !rule.is_empty()).map(|text| {
        let mut parts = text.split('~');
        IssRule { text, name: parts.next().unwrap_or_default(), arguments: parts.collect() }
    });
    let rules: Vec<_> =
        rules.filter(|it| it.name.is_empty() || !options.ignores(it.name)).collect();
    // An unknown rule may give a meaning to what would be a fault in a known one.
    let is_known = |name| {
        OF_THE_BOARD.contains(&name)
            || OF_NO_DOTS.contains(&name)
            || iss_rules::reader(name).is_some()
    };
    if let Some(rule) = rules.iter().find(|rule| !is_known(rule.name)) {
        return Err(match rule.name.chars().all(|it| it.is_ascii_alphabetic()) {
            true => Cause::Rule(short(rule.name)),
            false => rule.blame(syntax("this is no rule")),
        });
    }
    let mut draft = board(&rules)?;
    for rule in &rules {
        if let Some(add) = iss_rules::reader(rule.name) {
            add(&mut draft, &rule.arguments).map_err(|cause| rule.blame(cause))?;
        }
    }
    for name in OF_NO_DOTS {
        let Some(rule) = rules.iter().find(|rule| rule.name == name) else { continue };
        rule.takes_nothing()?;
        let (relations, exempts): (&[_], fn(Relation) -> bool) = match name {
            "StrictKropki" => (&[Relation::WHITE_DOT, Relation::BLACK_DOT], is_kropki),
            "StrictXV" => (&[Relation::X, Relation::V], is_x_or_v),
            _ => (&[Relation::WHITE_DOT], |_| false),
        };
        relations.iter().try_for_each(|&relation| draft.add_no_dots(relation, exempts))?;
    }
    let written = rules.iter().filter(|rule| !["", "Shape"].contains(&rule.name));
    let written: String = written.flat_map(|rule| [".", rule.text]).collect();
    let form = SetterForm::Iss(format!(".Shape~{0}x{0}{written}", draft.size()));
    draft.finish(form, None, options)
}

fn size(rules: &[IssRule]) -> Result<usize, Cause> {
    let mut shapes = rules.iter().filter(|rule| rule.name == "Shape");
    let Some(shape) = shapes.next() else { return Ok(9) };
    if let Some(other) = shapes.find(|other| other.text != shape.text) {
        return Err(other.blame(syntax("there is another shape before it")));
    }
    let sides = shape.arguments.first().and_then(|it| it.split_once('x'));
    let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns): (usize, usize) =
        sides.ok_or_else(|| shape.blame(syntax("this is no shape")))?;
    let is_usual_range = |it: &&str| {
        [String::new(), rows.to_string(), format!("1-{rows}")].contains(&it.to_string())
    };
    if rows != columns || !shape.arguments[1..].iter().all(is_usual_range) {
        let cause = "only squares with a digit for each row, from 1, are served";
        return Err(shape.blame(Cause::Unserved(cause.into())));
    }
    PuzzleDraft::checked_size(rows, "Shape")
}

/// The draft with the board of `rules`. Where the boxes stay, a jigsaw's regions are further rules.
fn board(rules: &[IssRule]) -> Result<PuzzleDraft, Cause> {
    let size = size(rules)?;
    let has = |name: &str| {
        rules.iter().find(|rule| rule.name == name).map(IssRule::takes_nothing).transpose()
    };
    let jigsaw = |rule: &IssRule| {
        let map = rule.arguments.iter().max_by_key(|it| it.len()).copied().unwrap_or_default();
        let regions = Rules::new().regions(map);
        let board = regions.board(size).map_err(|it| rule.blame(syntax(it.to_string())))?;
        Ok::<_, Cause>((regions, board))
    };
    let jigsaws = rules.iter().filter(|rule| rule.name == "Jigsaw").map(jigsaw);
    let mut jigsaws = jigsaws.collect::<Result<Vec<_>, _>>()?;
    let has_boxes = has("NoBoxes")?.is_none();
    let mut own = match usual_boxes(size).filter(|_| has_boxes) {
        Some((rows, columns)) => Rules::new().boxes(rows, columns),
        // Boxes that are the rows ask for nothing more.
        None if jigsaws.is_empty() => Rules::new().boxes(1, size),
        None => jigsaws.remove(0).0,
    };
    if own.board(size).is_ok_and(|it| it.boxes() == Some((1, size)))
        && rules.iter().any(|rule| rule.name == "RegionSumLine")
    {
        return Err(Cause::Unserved("a RegionSumLine on a board without boxes or regions".into()));
    }
    if has("Windoku")?.is_some() {
        own = own.rule(Rule::Windoku);
    }
    let mut draft = PuzzleDraft::new(own, size).map_err(|cause| in_rule(".Windoku", cause))?;
    for (_, board) in jigsaws {
        for house in board.houses().iter().filter(|house| house.shape == HouseShape::Region) {
            draft.add(Distinct { cells: house.cells.clone(), shape: DistinctShape::Region })?;
        }
    }
    Ok(draft)
}
