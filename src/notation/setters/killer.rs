//! The two strings in which collections of killers are kept. Each is turned into ISS text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::draft::short as start_of;
use super::syntax;
use crate::notation::Cause;
use crate::notation::plain::pieces;
use crate::puzzle::further::iss_cell;
use crate::puzzle::{Board, CELLS};

const SUMOCUE: [&str; 2] = ["3x3::k:", "3x3:d:k:"];

/// The step from a cell of a short killer to a neighbour in its cage.
fn pointer(sign: char) -> Option<(isize, isize)> {
    let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    "^v<>`',.".find(sign).map(|index| steps[index])
}

/// The place of a short killer in `line`. A word of about its length and mostly of arrows is a damaged one.
pub fn find_short(line: &[u8]) -> Option<Range<usize>> {
    if line.len() < CELLS / 2 || memchr::memchr2(b'^', b'<', line).is_none() {
        return None;
    }
    let is_killer = |word: &Range<usize>| {
        let word = &line[word.clone()];
        let arrows = word.iter().filter(|it| b"^v<>".contains(it)).count();
        let is_sign = |it: &u8| it.is_ascii_alphanumeric() || pointer(char::from(*it)).is_some();
        word.len() == CELLS && arrows >= 4 && word.iter().all(is_sign)
            || (CELLS / 2..2 * CELLS + 2).contains(&word.len())
                && 2 * arrows > word.len()
                && word.iter().any(|it| it.is_ascii_uppercase() || it.is_ascii_digit())
    };
    // A comma may be a pointer, or end a field.
    let mut words = pieces(line, |byte| b" \t\r\n\";|:".contains(&byte));
    let mut fields = pieces(line, |byte| b" \t\r\n\";|:,".contains(&byte));
    let is_whole = |word: &Range<usize>| word.len() == CELLS && is_killer(word);
    (words.find(is_whole).or_else(|| fields.find(is_whole)))
        .or_else(|| pieces(line, |byte| b" \t\r\n\";|:".contains(&byte)).find(is_killer))
}

pub fn short(word: &str) -> Result<String, Cause> {
    let (signs, board): (Vec<_>, _) = (word.chars().collect(), Board::classic());
    if signs.len() != CELLS {
        return Err(syntax(format!(
            "a short killer of {} characters, expected {CELLS}",
            signs.len()
        )));
    }
    let mut cages = BTreeMap::<usize, (u32, Vec<usize>)>::new();
    for cell in 0..CELLS {
        let fault = |at: usize, what: &str| {
            syntax(format!("{:?} at {} {what}", signs[at], board.cell_name(at)))
        };
        let mut head = cell;
        for steps in 0.. {
            let Some(step) = pointer(signs[head]) else { break };
            head =
                board.step_from(head, step).ok_or_else(|| fault(head, "points off the board"))?;
            if steps == CELLS {
                return Err(fault(cell, "leads round in a circle, and to no total"));
            }
        }
        let total = match signs[head] {
            sign @ ('0'..='9' | 'A'..='Z') => sign.to_digit(36),
            sign @ 'a'..='j' => sign.to_digit(36).map(|it| it + 26),
            _ => None,
        };
        let total = total.ok_or_else(|| fault(head, "is no total"))?;
        cages.entry(head).or_insert((total, Vec::new())).1.push(cell);
    }
    Ok(iss_cages(cages.into_values()))
}

pub fn find_sumocue(line: &[u8]) -> Option<Range<usize>> {
    let start =
        memchr::memchr_iter(b':', line).find(|&at| line[..at].ends_with(b"3x3"))? - "3x3".len();
    let mark = SUMOCUE.iter().find(|mark| line[start..].starts_with(mark.as_bytes()))?;
    let rest = line[start + mark.len()..].iter();
    let length = rest.take_while(|&&it| it.is_ascii_alphanumeric() || b":-.".contains(&it)).count();
    Some(start..start + mark.len() + length)
}

/// Each of the 81 numbers is 256 times a total, plus the number of its cage.
pub fn sumocue(word: &str) -> Result<String, Cause> {
    let (flags, numbers) = word.split_once("k:").unwrap_or_default();
    let numbers: Vec<_> = numbers.split_terminator(':').collect();
    if numbers.len() != CELLS {
        return Err(syntax(format!(
            "a SumoCue killer of {} numbers, expected {CELLS}",
            numbers.len()
        )));
    }
    let mut cages = BTreeMap::<u32, (u32, Vec<usize>)>::new();
    for (cell, text) in numbers.into_iter().enumerate() {
        let fault = |what| {
            syntax(format!("{:?} at {} {what}", start_of(text), Board::classic().cell_name(cell)))
        };
        let number: u32 = text.parse().map_err(|_| fault("is no number"))?;
        if let total @ 1.. = number / 256 {
            let cage = cages.entry(number % 256).or_insert((total, Vec::new()));
            if cage.0 != total {
                return Err(fault("gives its cage a second total"));
            }
            cage.1.push(cell);
        }
    }
    let diagonals = if flags.contains('d') { ".Diagonal~1.Diagonal~-1" } else { "" };
    Ok(format!("{diagonals}{}", iss_cages(cages.into_values())))
}

fn iss_cages(cages: impl Iterator<Item = (u32, Vec<usize>)>) -> String {
    let name = |&cell: &usize| format!("~{}", iss_cell(Board::classic().position(cell)));
    cages
        .map(|(total, cells)| format!(".Cage~{total}{}", String::from_iter(cells.iter().map(name))))
        .collect()
}
