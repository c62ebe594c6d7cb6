//! In running text, giving each rule and each map of regions to its puzzle.

use std::ops::Range;

use super::TextReader;
use super::item::{MAP, TextItem, on_board_of};
use crate::notation::plain::{count_line_ends, first_line, lines};
use crate::notation::rule_signs::{has_rule_called, names_a_cell};
use crate::notation::setters::{has_setter_form, is_region_map, region_map};
use crate::notation::{Cause, Notation, Spelled, is_comment};
use crate::puzzle::BoardPuzzle;
use crate::read::Late;
use crate::read::roles::{Interpreter, map_in};
use crate::text::to_text;

impl TextReader<'_> {
    /// Gives the rules in labels and between `items` to their puzzles, and makes an item of each row
    /// that has lost its puzzle.
    pub(super) fn with_rules(
        &self,
        items: Vec<TextItem>,
        (mut line, mut offset): (u64, usize),
        end: usize,
        late: &mut Vec<Late>,
    ) -> Vec<TextItem> {
        let (mut all, mut loose_map) = (Vec::<TextItem>::with_capacity(items.len()), None);
        for mut item in items.into_iter().map(Some).chain([None]) {
            if let Some(earlier) = item.take_if(|it| it.is_handed_on) {
                all.push(earlier);
                continue;
            }
            let span = item.as_ref().map_or(end..end, |it| it.spelled.span.clone());
            let mut gap = offset.min(span.start)..span.start;
            for (place, found) in self.findings(gap.clone(), all.is_empty() && line == 1) {
                let number = line + count_line_ends(&self.text[offset..place.start]);
                let is_apart =
                    |between: &[u8]| lines(between).any(|(_, it)| it.trim_ascii().is_empty());
                let heads_next = (all.is_empty() || is_apart(&self.text[gap.start..place.start]))
                    && !is_apart(&self.text[place.end..gap.end]);
                match (
                    found,
                    item.as_mut().filter(|_| heads_next || all.is_empty()),
                    all.last_mut(),
                ) {
                    (Cause::Rule(rule), Some(owner), _)
                    | (Cause::Rule(rule), None, Some(owner)) => {
                        let text = to_text(&self.text[place.clone()]);
                        match owner
                            .spelled
                            .puzzle
                            .as_ref()
                            .ok()
                            .and_then(|it| self.with_map_in(it, &text))
                        {
                            Some(puzzle) => owner.join(number, &place, puzzle, late),
                            None => owner.take_rule(number, &place, rule, late),
                        }
                    }
                    (cause, ..) => {
                        gap.start = place.end;
                        all.push(Spelled::bare(number, place, Err(cause)).into());
                    }
                }
            }
            line += count_line_ends(&self.text[offset.min(span.end)..span.end]);
            offset = offset.max(span.end);
            let Some(mut item) = item else { break };
            item.gap = gap.start.min(item.spelled.span.start)..item.spelled.span.start;
            self.apply_own_rules(&mut item);
            let (notation, is_prediction) =
                (self.interpreter.notation, self.interpreter.options.reads_predictions);
            let between = &self.text[item.gap.clone()];
            if let Some(above) =
                all.last_mut().filter(|_| item.spelled.is_run_of_rules || !is_prediction)
                && let Some(puzzle) = notation.joined(&above.spelled, between, &item.spelled)
            {
                above.join(item.spelled.line, &item.spelled.span, puzzle, late);
                continue;
            } else if item.spelled.as_map().is_some() && !is_prediction {
                loose_map = item.spelled.as_map();
                item.refuse(Cause::Syntax("a map of regions without a puzzle".into()));
            } else if let Some(regions) = loose_map.take()
                && let Some(map) = all.pop()
            {
                // A map that follows no puzzle stands above its own.
                let puzzle =
                    item.spelled.puzzle.clone().and_then(|it| notation.with_regions(&it, &regions));
                item.join(map.spelled.line, &map.spelled.span, puzzle, late);
            }
            all.push(item);
        }
        let board = self.interpreter.notation.board();
        if board.boxes() == Some((1, board.size())) && !self.interpreter.options.rules.has_shape() {
            let lacks_map = |it: &&mut TextItem| {
                it.is_open()
                    && it.spelled.puzzle.as_ref().is_ok_and(|it| it.view().further.is_none())
            };
            all.iter_mut().filter(lacks_map).for_each(|it| {
                it.refuse(Cause::Syntax(format!("{board} has no boxes; give it regions")))
            });
        }
        all
    }

    /// `puzzle` with the regions that `text` is a map of, if it is one.
    fn with_map_in(&self, puzzle: &BoardPuzzle, text: &str) -> Option<Result<BoardPuzzle, Cause>> {
        Some(self.interpreter.notation.with_regions(puzzle, &region_map(puzzle.board(), text)?))
    }

    /// The rules and the lost puzzles among the lines of `gap`, each with its place.
    pub(super) fn findings(
        &self,
        gap: Range<usize>,
        is_above_all: bool,
    ) -> Vec<(Range<usize>, Cause)> {
        let (board, mut found) = (self.interpreter.notation.board(), Vec::new());
        // The start and the number of the latest lines that each have a character for each cell of a row.
        let mut rows = (0, 0);
        for (offset, line) in
            lines(&self.text[gap.clone()]).filter(|it| !is_comment(it.1.trim_ascii()))
        {
            let (span, text) = (gap.start + offset..gap.start + offset + line.len(), to_text(line));
            let written = line.iter().filter(|it| it.is_ascii_alphanumeric()).count();
            rows = match written {
                0 => continue,
                _ if written == board.size() => {
                    (if rows.1 == 0 { span.start } else { rows.0 }, rows.1 + 1)
                }
                _ => (0, 0),
            };
            let lost =
                self.layout.row_shape.and_then(|shape| shape.lost_puzzle(line, is_above_all));
            if let Some(rule) = self.interpreter.rule_in_line(&text) {
                found.push((span, Cause::Rule(rule)));
            } else if rows.1 == board.size() || map_in(board, &text).is_some() {
                // Whether they mark regions or cages, such letters are no prose.
                found.push((
                    if rows.1 == 0 { span } else { rows.0..span.end },
                    Cause::Rule(MAP.into()),
                ));
            } else if let Some(field) = lost {
                let cause = if field.is_empty() {
                    Cause::NoPuzzle
                } else {
                    Cause::Placeholder(to_text(field).chars().take(20).collect())
                };
                found.push((span, cause));
            }
        }
        found
    }

    /// Puts `item` on the board that its label states, or refuses it for a rule of its label or the input.
    fn apply_own_rules(&self, item: &mut TextItem) {
        let Spelled { label, puzzle, solutions, span, is_run_of_rules, .. } = &mut item.spelled;
        let (interpreter, mut rule) = (self.interpreter, self.layout.rule.clone());
        if let Some(text) = Interpreter::rules_in_label(label) {
            let own = interpreter.notations(None, text).and_then(|notations| {
                let mut read =
                    notations.iter().filter_map(|it| it.all_in(&self.text[span.clone()]).pop());
                let first = read.next().ok_or(Cause::NoPuzzle)?;
                Ok(if first.puzzle.is_ok() {
                    first
                } else {
                    read.next().filter(|it| it.puzzle.is_ok()).unwrap_or(first)
                })
            });
            (*puzzle, *solutions) =
                own.map_or_else(|cause| (Err(cause), Vec::new()), |it| (it.puzzle, it.solutions));
        } else if !label.is_empty() {
            let stated = interpreter.rule_in_line(label);
            let is_applied = |name: &String| {
                puzzle.as_ref().is_ok_and(|it| {
                    it.view().further.is_some()
                        && has_rule_called(it.view(), name)
                        && !names_a_cell(label.as_bytes())
                })
            };
            rule = rule.or(stated.filter(|name| !is_applied(name)));
            let mut words = label
                .split([' ', '\t', ',', ';'])
                .filter(|_| !interpreter.options.reads_predictions);
            if let Some(jigsaw) =
                puzzle.as_ref().ok().and_then(|own| words.find_map(|it| self.with_map_in(own, it)))
            {
                *puzzle = jigsaw;
                solutions.retain(|it| {
                    it.as_ref().is_ok_and(|grid| {
                        !is_region_map(grid.board(), &Vec::from_iter(grid.view().cells()))
                    })
                });
                if let Ok(own) = puzzle {
                    solutions.iter_mut().flatten().for_each(|grid| *grid = on_board_of(own, grid));
                }
            }
        }
        let first = first_line(&self.text[span.clone()]);
        if let Ok(own) = puzzle
            && !interpreter.options.reads_predictions
            && memchr::memmem::find(first, b"N4Ig").is_some()
        {
            solutions.extend(Notation::new(own.board()).solution_within(&to_text(first)));
        }
        match (rule, &puzzle) {
            // A line of rules may look like a damaged puzzle.
            (Some(rule), _) => *puzzle = Err(Cause::Rule(rule)),
            (None, Ok(_)) => {}
            (None, Err(_)) if *is_run_of_rules || has_setter_form(first) => {}
            (None, Err(_)) => {
                let line = to_text(first);
                interpreter
                    .rule_in_line(&line)
                    .into_iter()
                    .for_each(|rule| *puzzle = Err(Cause::Rule(rule)));
            }
        }
    }
}
