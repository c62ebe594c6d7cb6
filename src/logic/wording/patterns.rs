//! The wording of the simple patterns: singles, intersections, subsets, fish, wings and exclusions.

use super::phrases::{all, any, cell_with};
use crate::logic::{Deduction, Position, Subset};
use crate::puzzle::{
    ALL_DIGITS, Candidate, Cell, Cells, Digits, House, HouseKind, bits, digit_bit, each_digit,
    lowest_digit,
};

fn placed(step: &Deduction) -> (Cell, u8) {
    let candidate = step.placement.expect("a single places a digit");
    (candidate.cell(), candidate.digit())
}

pub fn full_house(step: &Deduction, house: House) -> String {
    let (cell, digit) = placed(step);
    format!("{cell} is the last open cell of {house}, which lacks only {digit}.")
}

pub fn hidden_single(step: &Deduction, position: &Position, house: House) -> String {
    let (cell, digit) = placed(step);
    let (cross_hatching, uncrossed) = position.cross_hatching(house, Candidate::of(cell, digit));
    let crossed = match cross_hatching.len() {
        1 => format!("the {digit} in {} crosses out", all(cross_hatching)),
        _ => format!("the {digit}s in {} cross out", all(cross_hatching)),
    };
    let earlier = format!("it is no longer a candidate of {}", any(uncrossed));
    let why = match (cross_hatching.is_empty(), uncrossed.is_empty()) {
        (true, true) => "the other cells are filled".into(),
        (true, false) => earlier,
        (false, true) => format!("{crossed} the other open cells"),
        (false, false) => format!("{earlier}, and {crossed} the rest"),
    };
    format!("in {house}, {digit} fits only {cell}: {why}.")
}

pub fn naked_single(step: &Deduction, position: &Position) -> String {
    let (cell, digit) = placed(step);
    let (mut left, mut reasons) = (ALL_DIGITS & !digit_bit(digit), Vec::new());
    let mut houses = House::around(cell);
    houses.sort_by_key(|&house| position.open_count(house));
    for house in houses {
        let seen = position.placed(house) & left;
        if seen != 0 {
            reasons.push(format!("{house} has {}", all(each_digit(seen))));
        }
        left &= !seen;
    }
    if left != 0 {
        let verb = if left.count_ones() == 1 { "was" } else { "were" };
        reasons.push(format!("{} {verb} ruled out before", all(each_digit(left))));
    }
    format!("{digit} is the only candidate of {cell}: {}.", reasons.join("; "))
}

pub fn intersection(
    position: &Position,
    digit: u8,
    [base, cover]: [House; 2],
    then: Option<House>,
) -> String {
    let cells = base.cells_at(position.places(base, digit));
    let left =
        then.map(|house| format!(" That leaves it one place in {house}.")).unwrap_or_default();
    format!("the {digit} of {base} is in {}, and so nowhere else in {cover}.{left}", any(cells))
}

pub fn naked_subset(Subset { house, cells, digits }: Subset) -> String {
    let (cells, digits) = (all(cells), all(each_digit(digits)));
    format!("{cells} hold only {digits}, and so use these up for {house}.")
}

pub fn hidden_subset(step: &Deduction, Subset { house, cells, digits }: Subset) -> String {
    let (cells, digits) = (all(cells), all(each_digit(digits)));
    let left =
        step.placement.map(|it| format!(" That leaves {} one place in {house}.", it.digit()));
    let left = left.unwrap_or_default();
    format!("in {house}, {digits} fit only {cells}, and so fill those cells.{left}")
}

pub fn fish(digit: u8, kind: HouseKind, bases: u16, covers: u16) -> String {
    let (base, cover) =
        if kind == HouseKind::Row { ("rows", "columns") } else { ("columns", "rows") };
    let [bases, covers] = [bases, covers].map(|lines| all(bits(lines).map(|line| line + 1)));
    format!(
        "in {base} {bases}, {digit} fits only {cover} {covers}. Each of those {base} takes its \
         {digit} there, which leaves none for the rest of those {cover}."
    )
}

pub fn wing(position: &Position, pivot: Cell, pincers: [Cell; 2], digit: u8) -> String {
    let [one, other] = pincers.map(|pincer| {
        let (held, shared) =
            (position.candidates(pincer), position.candidates(pincer) & !digit_bit(digit));
        format!("If it is {}, then {} is {digit}.", lowest_digit(shared), cell_with(pincer, held))
    });
    let holds_it = position.has(Candidate::of(pivot, digit));
    let holders = any(holds_it.then_some(pivot).into_iter().chain(pincers));
    format!(
        "{pivot} is {}. {one} {other} Thus {holders} is {digit}, and no cell that sees {} can be.",
        any(each_digit(position.candidates(pivot))),
        if holds_it { "all three" } else { "both" },
    )
}

pub fn exclusion(step: &Deduction, position: &Position, cells: Cells, excluders: Cells) -> String {
    let described = excluders.into_iter().map(|cell| cell_with(cell, position.candidates(cell)));
    let each = if cells.len() == 2 { "both" } else { "all" };
    let mut text = format!("{} {each} see {}.", all(cells), all(described));
    for &removed in &step.eliminations {
        let others = cells - removed.cell().into();
        let mut failures = Vec::new();
        list_failures(position, excluders, &mut vec![removed], others, &mut failures);
        text += &format!("\n  With {removed}: {}.", failures.join("; "));
    }
    text
}

/// Adds to `out` why each way to extend `chosen` over the `open` cells fails.
fn list_failures(
    position: &Position,
    excluders: Cells,
    chosen: &mut Vec<Candidate>,
    open: Cells,
    out: &mut Vec<String>,
) {
    let used: Digits = chosen.iter().fold(0, |used, it| used | digit_bit(it.digit()));
    let (&last, earlier) = chosen.split_last().expect("the removed candidate comes first");
    let repeats = |it: &&Candidate| {
        it.digit() == last.digit() && Cells::peers(it.cell()).contains(last.cell())
    };
    let way = chosen[1..].iter().map(Candidate::to_string).collect::<Vec<_>>().join(" with ");
    if let Some(repeated) = earlier.iter().find(repeats) {
        out.push(format!("{way} repeats the digit of {}", repeated.cell()));
    } else if let Some(emptied) =
        excluders.into_iter().find(|&cell| position.candidates(cell) & !used == 0)
    {
        out.push(format!("{way} leaves nothing for {emptied}"));
    } else if let Some(cell) = open.first() {
        for candidate in position.among(cell.into(), ALL_DIGITS) {
            chosen.push(candidate);
            list_failures(position, excluders, chosen, open - cell.into(), out);
            chosen.pop();
        }
    }
}
