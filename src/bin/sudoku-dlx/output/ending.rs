//! What the ending of an output's name asks for.

use std::path::Path;

use anyhow::{Result, bail};
use sudoku_dlx::Format;

/// The endings of binary formats and of compressions that no command writes.
const UNWRITTEN: &str = "parquet pq npy npz xlsx xls ods arrow feather orc avro h5 hdf5 pkl pickle pt \
    sqlite db xz lzma bz2 lz4 br zip 7z rar tar tgz png jpg jpeg gif webp doc docx odt";
/// The endings of formats that only some commands write, or that only copied records are in.
const OF_OTHER_COMMANDS: &str = "json tsv xml opensudoku yaml yml toml pdf svg";

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    Gzip,
    Zstd,
}

/// The end of a name such as `out.CSV.gz`.
#[derive(Default)]
pub struct FileEnding {
    /// In lower case and without its dot. It is empty if there is none.
    kind: String,
    pub compression: Option<Compression>,
}

impl FileEnding {
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let (name, compression) = match name.rsplit_once('.') {
            Some((rest, "gz")) => (rest, Some(Compression::Gzip)),
            Some((rest, "zst")) => (rest, Some(Compression::Zstd)),
            _ => (&*name, None),
        };
        Self { kind: name.rsplit_once('.').map_or("", |(_, kind)| kind).into(), compression }
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    fn is_among(&self, endings: &str) -> bool {
        endings.split(' ').any(|it| it == self.kind)
    }

    pub fn is_never_written(&self) -> bool {
        self.is_among(UNWRITTEN)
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
        if self.is_among(OF_OTHER_COMMANDS) || format.is_some_and(|it| !offered.contains(&it)) {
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
            "csv" | "tsv" => Some("csv"),
            "html" | "htm" | "pdf" | "svg" | "yaml" | "yml" | "toml" => Some("other"),
            _ => None,
        };
        family(self).is_none() || input.kind.is_empty() || family(self) == family(input)
    }
}
