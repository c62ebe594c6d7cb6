//! In running text, giving each solution and each rule that stands by itself to its puzzle.

use std::ops::Range;

use super::TextReader;
use super::labels::Labels;
use crate::message::Setting;
use crate::notation::plain::{count_line_ends, first_line, lines};
use crate::notation::rule_signs::{has_rule_called, names_a_cell};
use crate::notation::setters::{has_setter_form, is_region_map, region_map};
use crate::notation::{Cause, Notation, Spelled, is_comment};
use crate::puzzle::BoardPuzzle;
use crate::read::Late;
use crate::read::roles::{Interpreter, map_in};
use crate::text::to_text;

/// What letters in the shape of the board are called, and `--ignore` calls a map.
const MAP: &str = "regions";

/// What a block needs to know of the text before it.
#[derive(Clone, Copy, Default)]
pub struct Pairing<'a> {
    /// Puzzles that have been handed on while a solution could still come. The last is the latest record.
    pub earlier: &'a [TextItem],
    /// An answer key is paired with its puzzles as far as this offset of the block.
    pub key_end: usize,
}

/// A puzzle or a full grid of the text, with what has been given to it.
#[derive(Clone)]
pub struct TextItem {
    pub spelled: Spelled,
    /// They are worked out only where a solution may follow.
    pub labels: Option<Labels>,
    /// Whether it is one of the [`Pairing::earlier`] ones.
    pub is_handed_on: bool,
    pub has_more_lines: bool,
    pub is_solved_in_key: bool,
    /// What stands between the item before it and this one.
    pub(super) gap: Range<usize>,
}

impl From<Spelled> for TextItem {
    fn from(spelled: Spelled) -> Self {
        Self {
            spelled,
            labels: None,
            is_handed_on: false,
            has_more_lines: false,
            is_solved_in_key: false,
            gap: 0..0,
        }
    }
}

impl TextItem {
    pub fn is_open(&self) -> bool {
        self.spelled.puzzle.as_ref().is_ok_and(|it| !it.view().is_full())
    }

    pub fn is_full(&self) -> bool {
        self.spelled.puzzle.as_ref().is_ok_and(|it| it.view().is_full())
    }

    fn solves(&self, other: &Self) -> bool {
        matches!((&self.spelled.puzzle, &other.spelled.puzzle), (Ok(grid), Ok(it)) if grid.solves(it))
    }

    fn refuse(&mut self, cause: Cause) {
        if self.spelled.puzzle.is_ok() {
            self.spelled.puzzle = Err(cause);
        }
    }

    fn extend_to(&mut self, span: &Range<usize>) {
        self.spelled.span =
            self.spelled.span.start.min(span.start)..self.spelled.span.end.max(span.end);
        self.has_more_lines = true;
    }

    fn take_rule(&mut self, line: u64, span: &Range<usize>, rule: String, late: &mut Vec<Late>) {
        if self.is_handed_on {
            return late.push(Late::Rule(line, rule));
        }
        self.refuse(Cause::Rule(rule));
        self.extend_to(span);
    }

    /// Becomes `puzzle`, which it makes together with the lines at `span`.
    fn join(
        &mut self,
        line: u64,
        span: &Range<usize>,
        puzzle: Result<BoardPuzzle, Cause>,
        late: &mut Vec<Late>,
    ) {
        if self.is_handed_on {
            if puzzle != self.spelled.puzzle {
                late.push(Late::Rule(line, name_of_rule(&puzzle)));
            }
            return;
        }
        self.spelled.puzzle = puzzle;
        self.extend_to(span);
        self.has_more_lines = false;
        if let Ok(own) = &self.spelled.puzzle {
            self.spelled
                .solutions
                .iter_mut()
                .flatten()
                .for_each(|grid| *grid = on_board_of(own, grid));
        }
    }

    fn take_solution(&mut self, solution: Self, late: &mut Vec<Late>) {
        let Spelled { line, puzzle: grid, solutions: others, .. } = solution.spelled;
        for grid in [grid].into_iter().chain(others) {
            // On the board of the puzzle, which may have rules of its own.
            let own = self.spelled.puzzle.as_ref().ok();
            let grid = grid.map(|grid| own.map_or(grid.clone(), |own| on_board_of(own, &grid)));
            if let Some(own) = own.filter(|_| self.is_handed_on) {
                let fault = grid
                    .as_ref()
                    .map_or_else(|it| Some(it.to_string()), |it| it.view().fault(own.view()));
                late.push(Late::Solution(line, fault));
            }
            self.spelled.solutions.push(grid);
        }
    }
}

fn on_board_of(puzzle: &BoardPuzzle, grid: &BoardPuzzle) -> BoardPuzzle {
    if puzzle.board() == grid.board() || puzzle.board().cells() != grid.board().cells() {
        grid.clone()
    } else {
        puzzle.board().with_candidates(grid.view().cells().collect())
    }
}

fn name_of_rule(puzzle: &Result<BoardPuzzle, Cause>) -> String {
    match puzzle {
        Ok(puzzle) => {
            puzzle.view().further_rules().first().map_or(MAP, |it| it.meaning().name()).into()
        }
        Err(Cause::Rule(name)) => name.clone(),
        Err(_) => "in ISS text".into(),
    }
}

impl Pairing<'_> {
    /// Whether only the lines next to a puzzle can give it a solution, and only by their label.
    pub(super) fn is_by_neighbours_alone(self, reader: &TextReader) -> bool {
        self.key_end == 0
            && !reader.interpreter.options.is_paired
            && !reader.layout.has_solutions_first
    }
}

impl TextReader<'_> {
    pub(super) fn labels(&self, item: &TextItem) -> Labels {
        item.labels.clone().unwrap_or_else(|| {
            // The title of a grid may be a comment, which is then no label.
            let title = to_text(first_line(&self.text[item.spelled.span.clone()]));
            let own = if item.spelled.label.is_empty() && is_comment(title.as_bytes()) {
                &title
            } else {
                &*item.spelled.label
            };
            Labels::new(own.trim(), &self.text[item.gap.clone()])
        })
    }

    /// The records that `items` make, which lie between the line and offset `start`, and `end`.
    pub(super) fn paired(
        &self,
        items: Vec<TextItem>,
        start: (u64, usize),
        end: usize,
        late: &mut Vec<Late>,
    ) -> Vec<TextItem> {
        let items = self.with_rules(items, start, end, late);
        let mut records = self.with_solutions(items, late);
        records.retain(|item| !item.is_handed_on);
        for item in records.iter_mut().filter(|item| item.spelled.solutions.len() > 1) {
            self.refuse_doubtful_solutions(item);
        }
        records
    }

    /// Gives the rules in labels and between `items` to their puzzles, and makes an item of each row
    /// that has lost its puzzle.
    fn with_rules(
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

    /// Whether the labels of `item` call it a solution.
    pub(super) fn is_solution(&self, item: &TextItem, before: Option<&TextItem>) -> bool {
        if item.is_open()
            || item.is_handed_on
            || item.spelled.label.is_empty()
                && item.gap.is_empty()
                && item.spelled.span.len() < 2 * self.interpreter.notation.board().cells()
                && !self.text[item.spelled.span.clone()].starts_with(b"#")
        {
            return false;
        }
        let labels = self.labels(item);
        labels.name_a_solution(
            item.spelled.puzzle.is_err(),
            self.interpreter.options.reads_predictions,
        ) || labels.own.starts_with('A')
            && labels.own[1..].trim_matches(':').is_empty()
            && before.is_some_and(|it| self.labels(it).own.trim_end_matches(':') == "Q")
    }

    fn with_solutions(&self, items: Vec<TextItem>, late: &mut Vec<Late>) -> Vec<TextItem> {
        let (mut records, mut waiting) =
            (Vec::<TextItem>::with_capacity(items.len()), Vec::<TextItem>::new());
        let (mut is_in_key, mut follows_puzzle) = (false, false);
        for mut item in items {
            let has_place = records.last().is_some_and(|last| !last.is_full());
            let is_bare = std::mem::replace(&mut follows_puzzle, false)
                && item.is_full()
                && self.interpreter.options.is_paired;
            is_in_key = match item.is_full() && has_place && !item.is_handed_on {
                true => is_in_key || self.labels(&item).open_a_key(&self.text[item.gap.clone()]),
                false => is_in_key && !item.is_open(),
            };
            let is_solution = is_in_key || is_bare || self.is_solution(&item, records.last());
            if is_solution && self.layout.has_solutions_first {
                waiting.push(item);
            } else if is_solution && has_place {
                self.give_to_owner(item, is_in_key, is_bare, &mut records, late);
            } else {
                for solution in waiting.drain(..) {
                    item.extend_to(&(solution.gap.start..solution.spelled.span.end));
                    item.take_solution(solution, late);
                }
                follows_puzzle = !item.is_full();
                records.push(item);
            }
        }
        waiting
            .iter_mut()
            .for_each(|it| it.refuse(Cause::Syntax("a solution that no puzzle follows".into())));
        records.extend(waiting);
        records
    }

    /// Gives `solution` to the record before it, or to the one that its label names. Else it is refused.
    fn give_to_owner(
        &self,
        mut solution: TextItem,
        is_in_key: bool,
        is_bare: bool,
        records: &mut Vec<TextItem>,
        late: &mut Vec<Late>,
    ) {
        let (name, last) = (self.labels(&solution).name().filter(|_| !is_bare), records.len() - 1);
        let name_of = |item: &TextItem| self.labels(item).name();
        let fits = |item: &TextItem| {
            name.as_ref().zip(name_of(item)).is_some_and(|(own, its)| own.fits(&its))
        };
        let has_other_number = |item: &TextItem| {
            let [own, its] =
                [&name, &name_of(item)].map(|name| name.as_ref().and_then(|it| it.number));
            own.zip(its).is_some_and(|(own, its)| own != its)
        };
        let is_next = !is_in_key && !records[last].is_solved_in_key;
        let mut owner =
            (is_next && (solution.solves(&records[last]) || fits(&records[last]))).then_some(last);
        if owner.is_none() && solution.spelled.span.end <= self.pairing.key_end {
            let named: Vec<_> =
                (0..=last).filter(|&it| !records[it].is_full() && fits(&records[it])).collect();
            // Where chapters number their puzzles alike, only the grid tells which is meant.
            let solved =
                || (0..=last).rfind(|&it| records[it].is_open() && solution.solves(&records[it]));
            owner = if let [only] = named[..] {
                Some(only)
            } else {
                solved().filter(|it| named.contains(it) || is_in_key && name.is_none())
            };
        }
        let is_other = is_in_key
            || has_other_number(&records[last])
            || self.starts_yaml_item(&solution, &records[last]);
        let is_refusal =
            |item: &TextItem| matches!(&item.spelled.puzzle, Err(Cause::UnpairedSolution));
        match owner.or((!is_other || is_refusal(&records[last])).then_some(last)) {
            Some(owner) => {
                match owner == last && (is_next || is_refusal(&records[last])) {
                    true => records[owner].extend_to(&solution.spelled.span),
                    false => {
                        (records[owner].is_solved_in_key, records[owner].has_more_lines) =
                            (true, true)
                    }
                }
                if let Ok(own) = &records[owner].spelled.puzzle
                    && own.board().cells() != self.interpreter.notation.board().cells()
                    && let Some(again) = Notation::new(own.board())
                        .all_in(&self.text[solution.spelled.span.clone()])
                        .pop()
                {
                    solution.spelled.puzzle = again.puzzle;
                }
                records[owner].take_solution(solution, late);
            }
            None => {
                solution.spelled.puzzle = Err(Cause::UnpairedSolution);
                records.push(solution);
            }
        }
    }

    /// Whether a dash parts `item` from the one `before` it. In a list of Markdown, both have one.
    fn starts_yaml_item(&self, item: &TextItem, before: &TextItem) -> bool {
        let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
        let has_dash = |line: &[u8]| line.trim_ascii_start().starts_with(b"- ");
        let own = first_line(&self.text[item.spelled.span.clone()]);
        has_dash(own) && !self.labels(before).own.starts_with("- ")
            || lines(&self.text[item.gap.clone()])
                .any(|(_, line)| has_dash(line) && indent(line) < indent(own))
    }

    /// Refuses a puzzle with several grids that may be an answer key without labels, or a solution
    /// beside a prediction.
    fn refuse_doubtful_solutions(&self, item: &mut TextItem) {
        let Ok(puzzle) = item.spelled.puzzle.as_ref().map(BoardPuzzle::view) else { return };
        let is_of_another = |grid: &BoardPuzzle| {
            let kept = puzzle
                .clue_cells()
                .filter(|&it| grid.view().candidates(it) == puzzle.candidates(it));
            2 * kept.count() < puzzle.clues()
        };
        if self.interpreter.options.reads_predictions {
            item.refuse(Cause::Ambiguous(
                "several grids could be the prediction".into(),
                Setting::Prediction,
            ));
        } else if item.has_more_lines && item.spelled.solutions.iter().flatten().any(is_of_another)
        {
            item.refuse(Cause::Syntax(
                "several solutions follow, and some belong to other puzzles; number both alike"
                    .into(),
            ));
        }
    }
}
