//! The text of solutions, and of how their search ended.

use clap::ValueEnum;
use sudoku_dlx::exact_cover::Listing;
use sudoku_dlx::internal::wording::{Value, json_object, printable};
use sudoku_dlx::{Estimate, RecordStatus, Work};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CoverFormat {
    Line,
    Jsonl,
}

/// How a search ended.
pub struct SearchEnd {
    pub status: RecordStatus,
    pub count: Option<String>,
    pub estimate: Option<Estimate>,
    /// The costs of the solutions that were printed, if they were asked for.
    pub costs: Vec<u64>,
    /// Unless the solver's progress tells it.
    pub work: Option<Work>,
}

impl SearchEnd {
    pub fn new(status: impl Into<RecordStatus>) -> Self {
        Self { status: status.into(), count: None, estimate: None, costs: Vec::new(), work: None }
    }

    pub fn counted(count: impl ToString, status: impl Into<RecordStatus>) -> Self {
        Self { count: Some(count.to_string()), ..Self::new(status) }
    }

    /// What follows any solutions.
    pub fn text(&self, format: CoverFormat) -> Vec<u8> {
        let line = match (self.status, &self.count) {
            (RecordStatus::Solved, _) | (RecordStatus::Partial, None) => return Vec::new(),
            _ if format == CoverFormat::Jsonl => return self.json(),
            (RecordStatus::Exact, Some(count)) => count.clone(),
            (_, Some(count)) => format!("{count}+"),
            (status, None) => self.estimate.map_or(status.to_string(), |it| it.to_string()),
        };
        (line + "\n").into()
    }

    fn json(&self) -> Vec<u8> {
        let mut members = vec![("status", self.status.name().into())];
        members.extend(self.count.iter().map(|count| ("count", Value::Json(count.into()))));
        if let Some(estimate) = self.estimate {
            let (low, high) = estimate.interval().into_inner();
            let figures = [("estimate", estimate.value), ("low", low), ("high", high)];
            members.extend(figures.map(|(name, it)| (name, Value::Json(format!("{it:e}").into()))));
            members.extend(estimate.doubt().map(|doubt| ("reason", doubt.into())));
        }
        let mut text = Vec::new();
        json_object(&mut text, members);
        text
    }
}

/// Gathers the text of solutions.
pub struct Printer<'a> {
    pub listing: &'a Listing,
    format: CoverFormat,
    has_indices: bool,
    is_terminal: bool,
    pub text: Vec<u8>,
    pub has_begun: bool,
}

impl<'a> Printer<'a> {
    pub fn new(
        listing: &'a Listing,
        format: CoverFormat,
        has_indices: bool,
        is_terminal: bool,
    ) -> Self {
        Self { listing, format, has_indices, is_terminal, text: Vec::new(), has_begun: false }
    }

    /// Adds a solution, with any `cost` and whether its rank is proven.
    pub fn add(&mut self, options: &[usize], cost: Option<(u64, bool)>) {
        let listing = self.listing;
        let numbers = options.iter().map(|&option| listing.index(option));
        let options = options.iter().filter_map(|&option| listing.option(option));
        self.separate();
        if self.format == CoverFormat::Jsonl {
            let options: serde_json::Value =
                if self.has_indices { numbers.collect() } else { options.collect() };
            let json = |value: String| Value::Json(value.into());
            let cost = cost.map(|(cost, is_proven)| {
                [("cost", json(cost.to_string())), ("proven", json(is_proven.to_string()))]
            });
            let members =
                [("status", "solved".into())].into_iter().chain(cost.into_iter().flatten());
            json_object(&mut self.text, members.chain([("options", json(options.to_string()))]));
        } else if self.has_indices {
            let numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
            self.text.extend(numbers.join(" ").bytes().chain(*b"\n"));
        } else {
            for words in options {
                let words = if self.is_terminal { printable(words) } else { words.into() };
                self.text.extend_from_slice(words.as_bytes());
                self.text.push(b'\n');
            }
        }
        self.has_begun = true;
    }

    /// Adds the blank line that follows a solution of several lines, if there is one so far.
    pub fn separate(&mut self) {
        if self.has_begun && self.format == CoverFormat::Line && !self.has_indices {
            self.text.push(b'\n');
        }
    }
}
