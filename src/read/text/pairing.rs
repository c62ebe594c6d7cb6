//! In running text, giving each solution that stands by itself to its puzzle.

use super::TextReader;
use super::item::TextItem;
use super::labels::Labels;
use crate::message::Setting;
use crate::notation::plain::{first_line, lines};
use crate::notation::{Cause, Notation, is_comment};
use crate::puzzle::BoardPuzzle;
use crate::read::Late;
use crate::text::to_text;

/// What a block needs to know of the text before it.
#[derive(Clone, Copy, Default)]
pub struct Pairing<'a> {
    /// Puzzles that have been handed on while a solution could still come. The last is the latest record.
    pub earlier: &'a [TextItem],
    /// An answer key is paired with its puzzles as far as this offset of the block.
    pub key_end: usize,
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
