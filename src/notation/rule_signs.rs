//! The signs by which text states a rule that is not applied.

use crate::names::{is_in, letters};
use crate::puzzle::{HouseShape, PuzzleView};

/// Names that stand for nothing but a rule.
pub const RULE: &str = "cage killer killercage littlekiller littlekillersum thermo thermometer \
    slowthermometer arrow pillarrow doublearrow kropki strictkropki whitedot blackdot sandwich \
    sandwichsum renban whisper germanwhisper palindrome inequalitie inequality greaterthan antiknight \
    antiking nonconsecutive anticonsecutive consecutive diagonal windoku hyper jigsaw irregular region \
    extraregion disjoint disjointgroup disjointset xv strictxv betweenline lockout zipper zipperline \
    regionsumline entropic entropicline modularline quadruple xsum skyscraper numberedroom \
    columnindexer rowindexer samurai visualelement";
/// Names of rules that are ordinary words too. Only a list or `true` makes a rule of them.
pub const RULE_OR_WORD: &str = "odd even parity minimum maximum difference ratio negative clone dot quad \
    between modular knight king";
/// The names under which rules are listed or described.
pub const RULE_LIST: &str = "rule ruleset constraint variant";
/// What stands for the name of a rule where a whole puzzle in a setter's form is out of place.
const SETTERS_PUZZLE: &str = "a setter's puzzle";
const QUOTES: [char; 2] = ['"', '\''];
/// What marks the strings in which other programs pack puzzles with rules, and that are not read.
const PACKED_FORMS: [(&str, &str); 2] = [("3x3k:", "killer"), ("SumoCueV1=", "SumoCue")];

/// Whether a field with this `value` says that there is no such rule.
pub fn says_nothing(value: &str) -> bool {
    ["", "[]", "{}", "null", "false", "no", "none", "0", "0.0", "na", "nan", "n/a"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(value))
}

/// Whether `text` holds a cell such as `r4c7`.
pub fn names_a_cell(text: &[u8]) -> bool {
    let is_cell = |at: usize| {
        let row = text[..at].iter().rev().take_while(|it| it.is_ascii_digit()).count();
        row > 0
            && row < at
            && text[at - row - 1] | 32 == b'r'
            && text.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    memchr::memchr2_iter(b'c', b'C', text).any(is_cell)
}

/// How many cells `text` names, if it has no other words and is no list of moves such as `r1c2=5`.
pub fn listed_cells(text: &str) -> usize {
    if !names_a_cell(text.as_bytes()) {
        return 0;
    }
    let words = text
        .split(|it: char| !it.is_alphanumeric())
        .filter(|word| word.contains(char::is_alphabetic));
    let is_cells = |word: &str| {
        names_a_cell(word.as_bytes())
            && word.chars().all(|it| it.is_ascii_digit() || "rcRC".contains(it))
    };
    let (cells, moves) =
        (text.matches(['c', 'C']).count(), text.matches('=').count() + text.matches("<>").count());
    let is_list = words.clone().all(|word| is_cells(word) || word.len() == 1 || word == "sum");
    if is_list && moves < cells { cells } else { 0 }
}

/// The first word of a description of rules that names one.
pub fn rule_named_in(text: &str) -> Option<&str> {
    rules_named_in(text).next()
}

pub fn rules_named_in(text: &str) -> impl Iterator<Item = &str> {
    let is_x = matches!(letters(text).as_str(), "x" | "sudokux" | "xsudoku");
    let words = text.split(|it: char| !it.is_alphabetic() && !"-_".contains(it));
    let words = words.flat_map(|word| [word].into_iter().chain(word.split(['-', '_'])));
    // In prose, words such as `even` and `region` say nothing.
    let is_prose = text.split_whitespace().count() > 4;
    let is_rule = move |word: &&str| match is_prose {
        true => {
            is_rule_word(word) && !letters(word).starts_with("region")
                || ["knight", "dot", "dots"].contains(word)
        }
        false => may_be_rule_word(word),
    };
    is_x.then_some(text).into_iter().chain(words.filter(is_rule))
}

/// Whether `puzzle` has a rule that a description would call `word`.
pub fn has_rule_called(puzzle: PuzzleView, word: &str) -> bool {
    let word = letters(word);
    let stem = match word.trim_end_matches('s') {
        "killer" | "killercage" => "cage",
        "kropki" | "strictkropki" => "dot",
        "x" | "sudokux" | "xsudoku" => "diagonal",
        "xv" | "strictxv" => {
            return has_rule_called(puzzle, "v")
                || has_rule_called(puzzle, "negativex")
                || puzzle.further_rules().iter().any(|it| it.meaning().name() == "X");
        }
        "germanwhisper" => "whisper",
        "pillarrow" => "arrow",
        "anticonsecutive" => "consecutive",
        "greaterthan" | "inequalitie" => "inequality",
        "jigsaw" | "irregular" | "region" if puzzle.board().boxes().is_none() => return true,
        "windoku" | "hyper" => {
            return puzzle.board().houses().iter().any(|it| it.shape == HouseShape::Window);
        }
        stem => stem,
    };
    puzzle
        .further_rules()
        .iter()
        .map(|rule| letters(rule.meaning().name()))
        .any(|name| if stem.len() == 1 { name == stem } else { name.contains(stem) })
}

/// Whether one `word` of running text names a rule and nothing else.
pub fn is_rule_word(word: &str) -> bool {
    word.len() > 1 && is_in(RULE, &letters(word))
}

/// Whether it may name one, where rules are spoken of.
pub fn may_be_rule_word(word: &str) -> bool {
    is_rule_word(word) || is_in(RULE_OR_WORD, &letters(word))
}

/// The first rule of ISS text, or the name of the program whose packed form `text` is in.
pub fn packed_rule(text: &str, is_ignored: impl Fn(&str) -> bool) -> Option<String> {
    let iss = text.split_once("?q=").map_or(text, |(_, query)| query).strip_prefix('.');
    let rules = iss
        .into_iter()
        .flat_map(|it| it.split('.'))
        .map(|rule| rule.split_once('~').ok_or(rule.trim()));
    let mut names = rules.filter_map(|rule| match rule {
        Ok(("", _)) => Some("~"),
        Ok((name, _)) => name.chars().all(char::is_alphabetic).then_some(name),
        Err(name) => is_rule_word(name).then_some(name),
    });
    let of_program = || {
        PACKED_FORMS.iter().find(|(mark, _)| text.len() > 24 && text.contains(mark)).map(|it| it.1)
    };

    let of_setter = || super::setters::has_setter_form(text.as_bytes()).then_some(SETTERS_PUZZLE);
    let is_iss = names.clone().next().is_some();
    names
        .find(|name| !is_ignored(name))
        .or_else(of_program)
        .or_else(|| of_setter().filter(|_| !is_iss))
        .map(String::from)
}

/// The rule of a `line` that lists cells, as `Cage 12: r1c1 r1c2` does.
pub fn rule_by_cells(line: &str) -> Option<String> {
    let first = line.split([' ', ':', '=']).next().unwrap_or(line);
    let rest = line.split_once([':', '=']).map_or("", |(_, rest)| rest);
    // ISS text that has lost its dot.
    if let Some((name, _)) = first.split_once('~')
        && (may_be_rule_word(name) || names_a_cell(first.as_bytes()))
    {
        return Some(if name.is_empty() { "~" } else { name }.into());
    }
    match names_a_cell(line.as_bytes()) {
        true if may_be_rule_word(first) => Some(first.into()),
        true if listed_cells(line) > 1 || listed_cells(rest) > 1 => {
            Some(line.chars().take(24).collect())
        }
        _ => None,
    }
}

/// The rules that a `line` of text states as JSON or XML would, as in `"antiknight": true`.
pub fn rules_in_members(line: &str) -> impl Iterator<Item = &str> {
    memchr::memchr2_iter(b':', b'=', line.as_bytes()).filter_map(|at| {
        let (before, rest) = (line[..at].trim_end(), line[at + 1..].trim_start());
        let is_attribute = line[at..].starts_with('=') && rest.starts_with(QUOTES);
        let before = before.strip_suffix(QUOTES).or(is_attribute.then_some(before))?;
        let name = before.rsplit(['"', '\'', ' ']).next()?;
        // Only the start of a value is looked at, so that a long line takes linear time.
        let rest = &rest[..rest.floor_char_boundary(256)];
        let is_list = rest.starts_with(['[', '{']);
        let value = match rest.strip_prefix(QUOTES) {
            Some(text) => text.split(QUOTES).next()?,
            None if is_list => rest.split_inclusive([']', '}']).next()?,
            None => rest.split([',', '}', ']', ' ']).next()?,
        };
        let is_true = value.eq_ignore_ascii_case("true");
        if says_nothing(value) {
            None
        } else if name == "given" && is_true {
            Some(SETTERS_PUZZLE)
        } else if is_in(RULE_LIST, &letters(name)) || ["type", "kind"].contains(&name) {
            rule_named_in(value).or((is_list || value.contains('=')).then_some(name))
        } else {
            // A data set may say where in the world its puzzles are from.
            let is_plain_rule = is_rule_word(name) && (name != "region" || value.len() >= 81);
            (is_plain_rule || may_be_rule_word(name) && (is_list || is_true)).then_some(name)
        }
    })
}

/// The column that is named for rules, if `line` is the header of a table of puzzles.
fn rule_in_header(line: &str) -> Option<&str> {
    let mut names = line.split([',', ';', '\t']).map(|name| name.trim().trim_matches('"'));
    let is_header = names
        .clone()
        .any(|it| is_in("puzzle quiz quizze question sudoku grid board", &letters(it)));
    names.find(|name| is_header && (is_rule_word(name) || is_in(RULE_LIST, &letters(name))))
}

/// The rule that a `line` of the text of one puzzle states.
pub fn rule_beside_puzzle(line: &str) -> Option<String> {
    let named = || {
        let (name, value) = line.split_once([':', '='])?;
        let name = name.split_whitespace().last()?;
        let has_data = value.contains(|it: char| it.is_ascii_digit()) && value.len() < 81
            || ["true", "yes"].contains(&&*letters(value));
        match is_in(RULE_LIST, &letters(name)) {
            true => rule_named_in(value.trim()),
            false => (is_rule_word(name) && has_data).then_some(name),
        }
    };
    let of_field =
        || named().or_else(|| rules_in_members(line).next()).or_else(|| rule_in_header(line));
    packed_rule(line, |_| false)
        .or_else(|| rule_by_cells(line))
        .or_else(|| of_field().map(String::from))
}
