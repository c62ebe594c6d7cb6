//! Where to cut running text. A grid waits for the line after it, and a puzzle for its solution or its
//! rules, but neither keeps someone waiting who has typed or piped it in.

use std::sync::Arc;
use std::time::Duration;

use super::{Pairing, TextItem, TextLayout, TextReader};
use crate::notation::plain::{Plain, first_line, whole_lines, without_line_end};
use crate::notation::{Notation, Scanned, Scanner, TextLine};
use crate::read::bytes::Delivery;
use crate::read::pending::Pending;
use crate::read::roles::Interpreter;
use crate::read::schema::Schema;
use crate::text::to_text;

/// This much prose is kept for the record after it, whose heading it may be.
const HEADING_BYTES: usize = 4096;

/// Whether `text` has a word that could label a solution.
pub fn mentions_a_solution(text: &[u8]) -> bool {
    let parts = ["olution", "OLUTION", "nswer", "NSWER", "olved", "OLVED"];
    parts.iter().any(|part| memchr::memmem::find(text, part.as_bytes()).is_some())
}

/// What the cuts of one input have to remember.
#[derive(Default)]
pub struct TextCutter {
    /// See [`Pairing`]. Both are as of the start of the next block.
    pub earlier: Arc<Vec<TextItem>>,
    pub key_end: usize,
    /// Whether every puzzle waits for its solution, even at a pause.
    pub always_waits: bool,
}

/// The items of some whole lines, and the offsets at which what follows reads as it would by itself.
struct ScannedText {
    items: Vec<TextItem>,
    cuts: Vec<usize>,
}

impl TextCutter {
    /// How much of `pending`, which is not the end of the input, makes the next block.
    pub fn cut(
        &mut self,
        schema: &Schema,
        layout: &TextLayout,
        pending: Pending,
        delivery: &Delivery,
    ) -> usize {
        let text = whole_lines(pending.bytes);
        let interpreter = Interpreter::new(&schema.options, &schema.notation);
        let is_local = self.key_end == 0 && !layout.has_solutions_first;
        let start = if is_local { late_start(&schema.notation, text) } else { 0 };
        let earlier = if start == 0 { &self.earlier[..] } else { &[] };
        let pairing = Pairing { earlier, key_end: self.key_end };
        let reader =
            TextReader { interpreter: &interpreter, layout, text: &text[start..], pairing };
        // Only at a grid does a pause mean that no further row is to come.
        let is_silent =
            || text.len() == pending.bytes.len() && delivery.stays_silent(Delivery::PAUSE);
        let ScannedText { items, cuts } = reader.scan(is_silent);
        let end = cuts.last().copied().unwrap_or(0);
        let is_prose = items.is_empty();
        let records = reader.paired(
            [earlier.to_vec(), items].concat(),
            (pending.first_line + start.min(1) as u64, 0),
            end,
            &mut Vec::new(),
        );

        let is_released = records.last().is_some_and(|last| {
            let rest = pending.bytes[start + last.spelled.span.end..].trim_ascii();
            pending.is_full() || !self.waits_for(&reader, last, rest, delivery)
        });
        let handed_on = records.len().saturating_sub(usize::from(!is_released));
        // The latest cut between two records. The prose before a record stays with it.
        let cut_after = |index: usize| {
            let cut = *cuts.iter().find(|&&cut| cut >= records[index].spelled.span.end)?;
            records
                .get(index + 1)
                .is_none_or(|next| cut <= next.spelled.span.start)
                .then_some((index + 1, cut))
        };
        let (count, cut) = (0..handed_on).rev().find_map(cut_after).unwrap_or_else(|| {
            let is_long = is_prose && end > 4 * HEADING_BYTES;
            (
                0,
                cuts.iter()
                    .copied()
                    .rfind(|&cut| is_long && cut + HEADING_BYTES <= end)
                    .unwrap_or(0),
            )
        });
        if count > 0 || start > 0 {
            let remembered = |item: &TextItem| TextItem {
                labels: Some(reader.labels(item)),
                is_handed_on: true,
                ..item.clone()
            };
            let from = if self.key_end > start + cut { 0 } else { count.saturating_sub(1) };
            let old = self.earlier.iter().filter(|_| self.key_end > start + cut).cloned();
            self.earlier =
                Arc::new(old.chain(records[from..count].iter().map(remembered)).collect());
        }
        self.key_end = self.key_end.saturating_sub(start + cut);
        start + cut
    }

    /// Whether to hold back the `last` record until the next one has come. `rest` is what follows it so far.
    fn waits_for(
        &self,
        reader: &TextReader,
        last: &TextItem,
        rest: &[u8],
        delivery: &Delivery,
    ) -> bool {
        let labels = reader.labels(last);
        let is_unsolved = !last.is_full() && last.spelled.solutions.is_empty();
        let is_expected =
            self.always_waits || reader.interpreter.options.is_paired || labels.name_a_puzzle();
        let lacks_puzzle = reader.layout.has_solutions_first && last.spelled.puzzle.is_err();
        let patience = if rest.is_empty() { Duration::ZERO } else { Delivery::PAUSE };
        let has_rule =
            || to_text(rest).lines().any(|it| reader.interpreter.rule_in_line(it).is_some());
        is_unsolved && is_expected || lacks_puzzle || !delivery.has_paused(patience) || has_rule()
    }
}

impl TextReader<'_> {
    /// Scans the text, which more may follow unless it ends with a grid and then `is_silent`.
    fn scan(&self, is_silent: impl Fn() -> bool) -> ScannedText {
        let mut scanner = Scanner::new(self.interpreter.notation, self.text, 1);
        let (mut items, mut cuts) = (Vec::new(), vec![0]);
        let mut take = |piece| {
            if let Scanned::Puzzle(spelled) = piece {
                items.push(TextItem::from(spelled));
            }
        };
        while scanner.step(true, &mut take) {
            // A replay shows that the meaning of some earlier lines was still open.
            let cut = scanner.open_since().unwrap_or(scanner.next.1);
            cuts.truncate(cuts.partition_point(|&it| it < cut));
            cuts.push(cut);
        }
        if scanner.has_whole_grids() && is_silent() {
            scanner.finish(&mut take);
            cuts.push(self.text.len());
        }
        let end = cuts.last().copied().unwrap_or(0);
        items.retain(|item| item.spelled.span.end <= end);
        ScannedText { items, cuts }
    }

    /// The length of the longest start of the text whose lines read the same whatever follows.
    pub fn whole_length(self) -> usize {
        Self { text: whole_lines(self.text), ..self }.scan(|| false).cuts.pop().unwrap_or(0)
    }

    /// What the first records of the text tell about all of it, unless it takes more text to tell.
    pub fn layout(&self, is_whole: bool) -> Option<TextLayout> {
        let ScannedText { items, .. } = self.scan(|| true);
        let Some(first) = items.first() else { return is_whole.then(TextLayout::default) };
        let (span, notation) = (first.spelled.span.clone(), self.interpreter.notation);
        let mut above = self.findings(0..span.start, true).into_iter();
        let rule = above.find_map(|(_, cause)| {
            if let crate::notation::Cause::Rule(rule) = cause { Some(rule) } else { None }
        });
        let mut first = first.clone();
        first.labels =
            Some(super::labels::Labels::new(&first.spelled.label, &self.text[..span.start]));
        let starts_with_solution = first.is_full()
            && first.labels.as_ref().is_some_and(|it| it.name_a_solution(false, false));
        let has_solutions_first = starts_with_solution && items.iter().any(TextItem::is_open);
        let row_shape = super::RowShape::of(first_line(&self.text[span]), notation);
        (is_whole || has_solutions_first || !starts_with_solution).then_some(TextLayout {
            has_solutions_first,
            row_shape,
            rule,
        })
    }
}

/// Where one of the last lines of `text` starts that nothing before it bears on, or else 0. Such a line
/// has a puzzle with blanks and stands below another line with a puzzle, or is a bare full grid below another.
fn late_start(notation: &Notation, text: &[u8]) -> usize {
    const LINES_BACK: usize = 8;
    let line_at = |start: usize| without_line_end(first_line(&text[start..]));
    let starts = memchr::memrchr_iter(b'\n', text).skip(1).map(|end| end + 1).take(LINES_BACK);
    let mut below = None;
    for start in starts {
        let is_full = match notation.classify(&Plain::new(line_at(start))) {
            TextLine::Blank => continue,
            TextLine::Puzzle(found) => found.puzzle.ok().map(|puzzle| puzzle.view().is_full()),
            _ => None,
        };
        match (below, is_full) {
            (Some((_, false)), Some(_)) => return start + first_line(&text[start..]).len(),
            (Some((lower, true)), Some(true))
                if line_at(lower).len() == notation.board().cells() =>
            {
                return lower;
            }
            _ => below = is_full.map(|is_full| (start, is_full)),
        }
    }
    0
}
