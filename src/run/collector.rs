//! Gathering the answers to one block, as text or as values.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::render::{Aside, Renderer};
use crate::batch::Work;
use crate::message::{Message, Severity};
use crate::puzzle::{Class, Classes, PuzzleList};
use crate::read::{Late, Record, Records};
use crate::run::answer::{Answer, Detail, Facts, RecordStatus, Totals};
use crate::write::Format;

/// The answers to one record are handed over when they reach this size, or this age.
const HAND_OVER_BYTES: usize = 128 << 10;
const HAND_OVER_TIME: Duration = Duration::from_millis(50);

/// The answers to a block, or to a part of one. Either the text or the list is filled.
#[derive(Default)]
pub struct BlockOutput {
    pub text: Vec<u8>,
    /// Each has the index of its record within the block.
    pub answers: Vec<Answer>,
    pub messages: Vec<Message>,
    pub totals: Totals,
    /// What came for the puzzles of earlier blocks.
    pub late: Vec<Late>,
    /// Parts of the text or of the list that wait to learn whether their class is new.
    pub classes: Vec<(Class, Range<usize>)>,
    /// For a sort, the key of each record, if it has one, and where its text ends.
    pub keys: Vec<(Option<u64>, usize)>,
    /// Set if an interrupt cut the text short, with the count so far of its last record.
    pub partial: Option<u128>,
}

impl BlockOutput {
    /// Drops or marks the records whose class has been `seen`, and adds the others to it.
    pub fn keep_new(&mut self, seen: &mut Classes) {
        let (mut read, mut written) = (0, 0);
        for (class, span) in self.classes.drain(..) {
            let is_new = seen.insert_class(class);
            let status = if is_new { RecordStatus::Ok } else { RecordStatus::Duplicate };
            self.totals.add(status, Work::default());
            if let Some(answer) = self.answers.get_mut(span.start) {
                answer.status = status;
            } else {
                let kept = read..if is_new { span.end } else { span.start };
                self.text.copy_within(kept.clone(), written);
                (read, written) = (span.end, written + kept.len());
            }
        }
        self.text.drain(written..read);
    }
}

/// Takes the answers to one block, in order.
pub struct Collector<'a> {
    pub records: &'a Records,
    /// Without a renderer, the answers are kept as values.
    pub renderer: Option<(&'a Renderer, Format)>,
    /// Takes the output so far when it grows large, and may wait for its reader. It gives back a
    /// buffer for further text.
    pub hand_over: Option<&'a dyn Fn(BlockOutput) -> Vec<u8>>,
    pub output: BlockOutput,
    /// For each valid record, if the task has extra columns that need them.
    pub facts: Vec<Facts>,
    pub sorts: bool,
    /// When the output was last handed over, or it was first asked whether that is due.
    pub handed_over: Option<Instant>,
}

impl<'a> Collector<'a> {
    /// Without a `renderer`, it keeps the answers as values.
    pub fn new(records: &'a Records, renderer: Option<&'a Renderer>) -> Self {
        // On a terminal the format waits for the first record.
        let format = |it: &Renderer| if records.is_empty() { Format::Line } else { it.format() };
        Self {
            records,
            renderer: renderer.map(|renderer| (renderer, format(renderer))),
            hand_over: None,
            output: BlockOutput::default(),
            facts: Vec::new(),
            sorts: false,
            handed_over: None,
        }
    }

    /// The puzzles of the records that are to be answered.
    #[inline]
    pub fn puzzles(&self) -> &'a PuzzleList {
        self.records.list()
    }

    /// Whether the output so far should be handed over before more is added.
    pub fn is_full(&self) -> bool {
        self.output.text.len() + size_of_val(&self.output.answers[..]) >= HAND_OVER_BYTES
    }

    /// Hands over the output so far, if anything takes it, and may wait for its reader.
    pub fn hand_over(&mut self) {
        if let Some(take) = self.hand_over {
            self.output.text = take(std::mem::take(&mut self.output));
        }
    }

    /// Hands over the output if it is full or old. Returns the time that a slow reader has taken.
    pub fn hand_over_if_due(&mut self) -> Duration {
        let Some(now) = self.hand_over.map(|_| Instant::now()) else { return Duration::ZERO };
        if !self.is_full() && now - *self.handed_over.get_or_insert(now) < HAND_OVER_TIME {
            return Duration::ZERO;
        }
        self.hand_over();
        *self.handed_over.insert(Instant::now()) - now
    }

    pub fn format(&self) -> Option<Format> {
        self.renderer.map(|(_, format)| format)
    }

    /// Whether each answer is written as one line.
    pub fn writes_plain_lines(&self) -> bool {
        self.renderer
            .is_some_and(|(it, format)| format == Format::Line && it.options.keep.is_none())
    }

    /// Answers the records without a puzzle, and leaves the others to `answer`, with their puzzle's index.
    #[inline]
    pub fn for_each(&mut self, mut answer: impl FnMut(&mut Self, Record<'a>, usize)) {
        for record in self.records.iter() {
            match record.puzzle_index() {
                _ if self.output.partial.is_some() => return,
                Some(index) => answer(self, record, index),
                None => self.put_unread(record),
            }
        }
    }

    /// Answers a record that is malformed, or has a rule that is not applied.
    pub fn put_unread(&mut self, record: Record) {
        let status =
            if record.is_unsupported() { RecordStatus::Unsupported } else { RecordStatus::Invalid };
        self.put(record, &mut Answer::new(status, Work::default()));
    }

    /// Takes an answer for each valid record.
    pub fn put_all(&mut self, answers: impl IntoIterator<Item = Answer>) {
        let mut answers: Vec<_> = answers.into_iter().collect();
        self.for_each(|collector, record, index| collector.put(record, &mut answers[index]));
    }

    /// Takes and counts the last answer to `record`.
    pub fn put(&mut self, record: Record, answer: &mut Answer) {
        answer.status = self.facts_of(record).and_then(|it| it.stopped).unwrap_or(answer.status);
        if answer.status == RecordStatus::Partial && self.renderer.is_some() {
            self.output.partial = Some(answer.count().unwrap_or(0));
        }
        let status =
            if self.put_uncounted(record, answer) { answer.status } else { RecordStatus::Invalid };
        self.output.totals.add(status, answer.work);
        if self.sorts {
            let key = if let Detail::Key(key) = answer.detail { Some(key) } else { None };
            self.output.keys.push((key, self.output.text.len()));
        }
    }

    fn facts_of(&self, record: Record) -> Option<&Facts> {
        self.facts.get(record.puzzle_index()?)
    }

    /// Takes a record that is a duplicate if its class turns out to have come before.
    pub fn put_if_new(&mut self, record: Record, class: Class) {
        let length = |output: &BlockOutput| output.text.len() + output.answers.len();
        let start = length(&self.output);
        self.put_uncounted(record, &mut Answer::new(RecordStatus::Ok, Work::default()));
        self.output.classes.push((class, start..length(&self.output)));
    }

    /// Answers are large, so they are passed by reference, and moved only if they are kept. Returns
    /// false if the answer cannot be written.
    pub fn put_uncounted(&mut self, record: Record, answer: &mut Answer) -> bool {
        answer.add_reason(record);
        answer.facts = self.facts_of(record).cloned().map(Box::new);
        let Some((renderer, format)) = self.renderer else {
            let answer = std::mem::replace(answer, Answer::new(answer.status, answer.work));
            self.output.answers.push(Answer { index: record.index(), ..answer });
            return true;
        };
        let BlockOutput { text, messages, .. } = &mut self.output;
        if matches!(answer.status, RecordStatus::Invalid | RecordStatus::Unsupported) {
            messages.extend(record.puzzle().err().map(Message::from));
        }
        let mut say = |severity, text| {
            messages.push(record.info().message(severity, Some(record.line()), text))
        };
        answer.remark().into_iter().for_each(|(severity, text)| say(severity, text));
        match renderer.render(text, format, record, answer) {
            Some(Aside::Detail(detail)) => say(Severity::Detail, detail),
            Some(Aside::Failure(cause)) => {
                say(Severity::Error, cause.into());
                return false;
            }
            None => {}
        }
        true
    }
}
