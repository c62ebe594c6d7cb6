//! What the ending of an output's name asks for.

use std::path::Path;

use anyhow::{Result, bail};
use sudoku_dlx::Format;
use sudoku_dlx::internal::wording::kind_of;

/// The endings of formats that only some commands write, or that only copied records are in.
const OF_OTHER_COMMANDS: &str = "json tsv xml opensudoku yaml yml toml pdf svg";

/// The end of a name such as `out.CSV.gz`.
#[derive(Default)]
pub struct FileEnding {
    /// In lower case and without its dot. It is empty if there is none.
    kind: String,
}

impl FileEnding {
    pub fn of(path: &Path) -> Self {
        Self { kind: kind_of(path) }
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The format that it chooses, if any.
    pub fn format(&self) -> Option<Format> {
        match self.kind() {
            "csv" => Some(Format::Csv),
            "jsonl" | "ndjson" => Some(Format::Jsonl),
            "html" | "htm" => Some(Format::Html),
            _ => None,
        }
    }

    /// The same, for a command that writes only the formats that are `offered`.
    pub fn format_among(&self, offered: &[Format]) -> Result<Option<Format>> {
        let (format, kind) = (self.format(), self.kind());
        let is_of_others = OF_OTHER_COMMANDS.split(' ').any(|it| it == kind);
        if is_of_others || format.is_some_and(|it| !offered.contains(&it)) {
            let advice = if kind == "json" { "name it .jsonl" } else { "choose another ending" };
            let flag = if offered.is_empty() { "" } else { ", or give --format" };
            bail!("this command does not write .{kind}; {advice}{flag}");
        }
        Ok(format)
    }

    /// Whether a file with this ending may hold records as they stand in one with the ending of `input`.
    pub fn suits_copies_of(&self, input: &Self) -> bool {
        let family = |ending: &Self| match ending.kind() {
            "json" | "jsonl" | "ndjson" | "parquet" | "pq" => Some("json"),
            "xml" | "opensudoku" => Some("xml"),
            "csv" => Some("csv"),
            "tsv" => Some("tsv"),
            "html" | "htm" | "pdf" | "svg" | "yaml" | "yml" | "toml" => Some("other"),
            _ => None,
        };
        family(self).is_none() || input.kind.is_empty() || family(self) == family(input)
    }
}
