//! Reads the records in one JSON value.

use std::borrow::Cow;
use std::ops::Range;

use super::JsonRules;
use super::chat::{Exchange, exchanges};
use super::level::{Level, is_container, level, syntax, text};
use super::members::{Member, Reading, entries, own_rule};
use crate::puzzle::AnyPuzzle;
use crate::read::info::Remark;
use crate::read::plain::count_line_ends;
use crate::read::{Cause, Field, Records};

/// Adds the records in `span` of `block`, which starts on `line`.
pub fn parse(block: &[u8], line: u64, span: Range<usize>, rules: JsonRules, records: &mut Records) {
    match str::from_utf8(&block[span.clone()]) {
        Ok(json) => {
            let mut walk = Walk { block, rules, line, offset: span.start, records };
            walk.value(json);
        }
        Err(_) => records.push(line, span, Err(Cause::Syntax("JSON that is not UTF-8".into()))),
    }
}

/// Goes through nested values in their order.
struct Walk<'a> {
    block: &'a [u8],
    rules: JsonRules<'a>,
    /// The line at `offset`.
    line: u64,
    offset: usize,
    records: &'a mut Records,
}

impl Walk<'_> {
    fn value(&mut self, json: &str) {
        let rules = self.rules;
        match level(json) {
            Ok(Level::Object(members)) => self.object(json, &members),
            Ok(Level::Array(list)) if !rules.is_grid(&list) => match exchanges(json, rules) {
                Some(exchanges) => self.conversation(json, &exchanges, &[]),
                None => self.list(json, &list),
            },
            Ok(_) => self.push(json, 0, rules.read_puzzle(json)),
            Err(error) => self.push(json, error.line().saturating_sub(1), Err(syntax(&error))),
        }
    }

    /// A list of records, or one record whose fields have no names: `[7, puzzle, solution]`.
    fn list(&mut self, json: &str, list: &[&str]) {
        let rules = self.rules;
        let puzzles = || list.iter().filter(|json| rules.is_puzzle(json));
        let is_flat =
            list.len() < 20 && list.iter().all(|json| !is_container(json) || rules.is_puzzle(json));
        if is_flat
            && puzzles().filter(|json| rules.is_open(json)).count() == 1
            && puzzles().count() <= 2
        {
            let names = (1..).map(|number| Cow::from(format!("column{number}")));
            let members: Vec<_> = names.zip(list.iter().copied()).collect();
            let place = list.iter().position(|json| rules.is_puzzle(json) && rules.is_open(json));
            return self.record(json, &members, place.ok_or(Cause::NoPuzzle));
        }
        list.iter().for_each(|json| self.value(json));
    }

    fn object(&mut self, json: &str, members: &[Member]) {
        let rules = self.rules;
        if let Some(rule) = members.iter().find_map(own_rule) {
            let line = self.line_of(json);
            self.records.remark(line, Remark::OwnRules(rule));
        }
        let reading = rules.reading(members);
        let has_own = || matches!(reading, Reading::Record(Ok(it)) if rules.is_puzzle(members[it].1) && rules.is_open(members[it].1));
        let chat = (0..members.len()).find_map(|it| Some((it, exchanges(members[it].1, rules)?)));
        if let Some((index, exchanges)) = chat.filter(|_| !has_own()) {
            let others: Vec<_> =
                members[..index].iter().chain(&members[index + 1..]).cloned().collect();
            return self.conversation(json, &exchanges, &others);
        }
        match reading {
            Reading::Record(place) => self.record(json, members, place),
            Reading::Wrapper { loose, nested, solutions } => {
                self.rules = rules.within(members);
                for (index, (name, value)) in members.iter().enumerate() {
                    if loose.binary_search(&index).is_ok() {
                        self.records.add_label(name);
                        self.push(value, 0, rules.read_puzzle(value));
                    } else if nested.binary_search(&index).is_ok() {
                        self.with_solutions(value, solutions.map(|it| members[it].1));
                    }
                }
                self.rules = rules;
            }
        }
    }

    /// Adds the records in `json`. If they are bare puzzles, `solutions` may list one for each.
    fn with_solutions(&mut self, json: &str, solutions: Option<&str>) {
        let (rules, puzzles) = (self.rules, solutions.map_or(Vec::new(), |_| entries(json)));
        let is_bare = |(_, json): &Member| !json.starts_with('{') && !rules.contains_puzzles(json);
        let Some(solutions) = solutions.filter(|_| puzzles.iter().all(is_bare)) else {
            return self.value(json);
        };
        for ((name, puzzle), (_, solution)) in puzzles.iter().zip(entries(solutions)) {
            self.records.add_label(name);
            if self.records.extras.solutions && solution != "null" && !rules.claims.is_prediction {
                self.records.add_solution(rules.read_puzzle(solution));
            }
            self.push(puzzle, 0, rules.read_puzzle(puzzle));
        }
    }

    /// Adds a record for each exchange. A lone one is all of `json`, with its `others` as fields.
    fn conversation(&mut self, json: &str, exchanges: &[Exchange], others: &[Member]) {
        for Exchange { turn, puzzle, reply } in exchanges {
            let grammar = self.rules.grammar;
            // A claim under a name of its own outranks the reply.
            let claims = self.rules.claims;
            let is_named =
                claims.is_by_name() && others.iter().any(|(name, _)| claims.rank(name).is_some());
            if let Some(claim) =
                reply.filter(|_| !is_named).and_then(|it| grammar.read_reply(text(it).as_bytes()))
            {
                self.records.add_solution(claim);
            }
            let (json, others) =
                if exchanges.len() == 1 { (json, others) } else { (*turn, &[][..]) };
            self.add_others(json, others.iter());
            self.push(json, 0, self.rules.read_puzzle(puzzle));
        }
    }

    /// Adds the object `json` as one record, whose puzzle is the member at `place`.
    fn record(&mut self, json: &str, members: &[Member], place: Result<usize, Cause>) {
        let others = members.iter().enumerate().filter(|(index, _)| place.as_ref() != Ok(index));
        self.add_others(json, others.map(|(_, member)| member));
        self.push(json, 0, place.and_then(|index| self.rules.read_puzzle(members[index].1)));
    }

    /// Gives the next record, which is `json`, these fields, and the solutions among them.
    fn add_others<'m>(&mut self, json: &str, others: impl Iterator<Item = &'m Member<'m>> + Clone) {
        if self.records.extras.solutions {
            let (rules, claims) = (self.rules, self.rules.claims(others.clone()));
            self.records.empty_solutions += u64::from(claims.as_ref().is_some_and(Vec::is_empty));
            if claims.is_none() && rules.claims.name().is_some() {
                let line = self.line_of(json);
                self.records.remark(line, Remark::NoClaim);
            }
            for claim in claims.into_iter().flatten() {
                self.records.add_solution(match rules.read_puzzle(claim) {
                    read if rules.claims.is_prediction => {
                        rules.grammar.or_in_reply(read, text(claim).as_bytes())
                    }
                    read => read,
                });
            }
        }
        if self.records.extras.fields {
            for (name, value) in others {
                let (is_json, value) = (!value.starts_with('"'), &text(value));
                self.records.add_field(Field { name, value, is_json });
            }
        }
    }

    /// Ends the record `json`, which is a slice of the block.
    fn push(&mut self, json: &str, lines_in: usize, puzzle: Result<AnyPuzzle, Cause>) {
        let line = self.line_of(json) + lines_in as u64;
        self.records.push(line, self.offset..self.offset + json.len(), puzzle);
    }

    /// Moves on to `json`, which is a slice of the block, and returns its line.
    fn line_of(&mut self, json: &str) -> u64 {
        let start = json.as_ptr().addr() - self.block.as_ptr().addr();
        self.line += count_line_ends(&self.block[self.offset..start]);
        self.offset = start;
        self.line
    }
}
