//! Reading one share of a file, and little else.
//!
//! A shard starts at the first line from its share of the bytes on that is a valid record by itself.
//! Such a line ends whatever came before it, so the shards read what one pass would.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use super::block::Nesting;
use super::{Block, LinesBefore, Shard, Source, records_of};
use crate::message::Setting;
use crate::notation::plain::first_line;
use crate::puzzle::BoardPuzzle;
use crate::read::bytes::{Bytes, Delivery, Storage, with_usual_line_ends};
use crate::read::pending::MOST_PENDING;
use crate::read::schema::{ReadOptions, Schema, Syntax};
use crate::read::text::TextCutter;
use crate::read::{InputError, Records, Wanted};

impl<'a> Source<'a> {
    /// Opens one shard of the regular file at `path`, whose bytes pass through `watched`. With it
    /// come the first records of the whole file.
    pub(in crate::read) fn open_shard(
        path: &Path,
        shard: Shard,
        options: &Arc<ReadOptions>,
        watched: impl FnOnce(Bytes<'a>) -> Bytes<'a>,
    ) -> Result<(Self, Records), InputError> {
        let mut head = Self::open(Box::new(File::open(path)?), options, Delivery::Stored)?;
        let start = match head.storage {
            Storage::Plain(mark) => mark + head.schema.start as u64,
            Storage::Compressed => return Err(uncuttable("compressed data or Parquet")),
            Storage::Encoded(encoding) => return Err(uncuttable(&encoding.to_string())),
        };
        let (start_line, (first, first_end)) = (head.line, head.first_records()?);

        let mut file = File::open(path)?;
        let size = file.metadata()?.len().max(start);
        let boundary = |shards: u64| {
            let even =
                (u128::from(size - start) * u128::from(shards) / u128::from(shard.total)) as u64;
            // The first shard has the first record, so that the others know that they continue.
            if shards == 0 {
                Ok(start)
            } else {
                next_record(&file, &head.schema, start + even.max(first_end), size)
            }
        };
        let (from, to) = (boundary(shard.number - 1)?, boundary(shard.number)?);
        file.seek(SeekFrom::Start(from))?;

        let info = head.info_mut();
        info.announced = None;
        if !shard.is_first() {
            (info.skipped, info.assumes_boxes) = (0, false);
            info.lines_before = Some(Arc::new(LinesBefore::new(path.into(), from)));
        }
        let source = Self {
            input: with_usual_line_ends(watched(Box::new(file.take(to - from)))),
            rest: Vec::new(),
            is_uncut: false,
            line: if shard.is_first() { start_line } else { 1 },
            ahead: Default::default(),
            end: None,
            nesting: Nesting::default(),
            text: TextCutter::default(),
            ..head
        };
        Ok((source, first))
    }

    /// The first block that has records, and where the first of them ends. Fails unless that is a line.
    fn first_records(&mut self) -> Result<(Records, u64), InputError> {
        let (mut block, mut records, mut passed) = (Block::default(), Records::default(), 0);
        while self.next_block(1 << 12, &mut block)? {
            block.parse(Wanted { fields: true, ..Wanted::default() }, &mut records);
            let Some(span) = records.iter().next().map(|record| record.span()) else {
                passed += block.text().len() as u64;
                continue;
            };
            let has_lines = block.text()[span.clone()].trim_ascii().contains(&b'\n');
            let is_enclosed = passed > 0 || !block.text()[..span.start].trim_ascii().is_empty();
            let top = first_line(&block.text()[span.clone()]);
            return match &self.schema.syntax {
                Syntax::Text(layout) if layout.has_solutions_first => {
                    Err(uncuttable("text with solutions above their puzzles"))
                }
                Syntax::Text(_) if has_lines && record_of(&self.schema, top).is_none() => {
                    Err(uncuttable("a file of grids"))
                }
                Syntax::Json if has_lines || is_enclosed => {
                    Err(uncuttable("JSON other than JSON lines"))
                }
                Syntax::Xml => Err(uncuttable("XML")),
                _ => Ok((records, passed + span.end as u64)),
            };
        }
        Ok((records, passed))
    }
}

fn uncuttable(kind: &str) -> InputError {
    let cause = format!("cannot cut {kind} into shards; convert it to a plain file of lines first");
    InputError::new(None, cause).settled_by(Setting::Shard)
}

/// Where the first line from `offset` on starts that is a valid record by itself, or else `size`.
fn next_record(mut file: &File, schema: &Arc<Schema>, offset: u64, size: u64) -> io::Result<u64> {
    let mut position = file.seek(SeekFrom::Start(offset.saturating_sub(1)))?;
    let (mut text, mut line) = (BufReader::new(file), Vec::new());
    let mut follows_full_grid = false;
    while position < size {
        position += if line.ends_with(b"\n") { 0 } else { text.skip_until(b'\n')? as u64 };
        line.clear();
        let length = text.by_ref().take(MOST_PENDING as u64).read_until(b'\n', &mut line)?;
        let puzzle = record_of(schema, &line);
        // In text, a full grid may be the solution of what is above it.
        let is_full = matches!(schema.syntax, Syntax::Text(_))
            && puzzle.as_ref().is_some_and(|it| it.view().is_full());
        let is_bare = line.trim_ascii().len() == schema.notation.board().cells();
        if length == 0 || puzzle.is_some() && (!is_full || follows_full_grid && is_bare) {
            return Ok(position.min(size));
        }
        follows_full_grid = is_full;
        position += length as u64;
    }
    Ok(size)
}

/// The puzzle of a line that is a valid record by itself.
fn record_of(schema: &Arc<Schema>, line: &[u8]) -> Option<BoardPuzzle> {
    let cannot_continue = match &schema.syntax {
        Syntax::Table(table) => table.is_row(line, &schema.notation),
        Syntax::Json => !line.first()?.is_ascii_whitespace(),
        _ => true,
    };
    let records = cannot_continue.then(|| records_of(schema, line, true))?;
    records.iter().next()?.view().map(BoardPuzzle::from)
}
