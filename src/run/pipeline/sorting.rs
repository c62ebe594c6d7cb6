//! Holding the records of a run, to write them in another order.

use std::io::{self, Write};

use crate::run::Writer;
use crate::run::collector::BlockOutput;
use crate::text::grouped;

/// The sorted records are written in pieces of this size.
const PIECE: usize = 64 << 10;

/// Records without a key come last, in either direction.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Held {
    lacks_key: bool,
    key: u64,
    /// The block, and the record's place in its text. They also keep the sort stable.
    block: u32,
    start: u32,
    end: u32,
}

pub struct Sorter {
    is_reversed: bool,
    most_bytes: usize,
    bytes: usize,
    blocks: Vec<Box<[u8]>>,
    records: Vec<Held>,
}

impl Sorter {
    pub fn new(is_reversed: bool, most_bytes: usize) -> Self {
        Self { is_reversed, most_bytes, bytes: 0, blocks: Vec::new(), records: Vec::new() }
    }

    /// Takes the records of one block, or says that there is no room for them.
    pub fn hold(&mut self, output: &BlockOutput) -> Result<(), String> {
        self.bytes += output.text.len() + output.keys.len() * size_of::<Held>();
        if self.bytes > self.most_bytes {
            let (mib, held) =
                (grouped((self.most_bytes >> 20) as u64), grouped(self.records.len() as u64));
            return Err(format!(
                "sorting holds all records in memory, and {mib} MiB have room for only {held}"
            ));
        }
        let (block, mut start) = (self.blocks.len() as u32, 0);
        self.blocks.push(output.text.as_slice().into());
        for &(key, end) in &output.keys {
            let (start, end) = (std::mem::replace(&mut start, end) as u32, end as u32);
            let (lacks_key, key) = (key.is_none(), key.unwrap_or(0));
            self.records.push(Held {
                lacks_key,
                key: if self.is_reversed { !key } else { key },
                block,
                start,
                end,
            });
        }
        Ok(())
    }

    pub fn write(mut self, writer: &mut Writer<&mut dyn Write>) -> io::Result<()> {
        self.records.sort_unstable();
        let mut text = Vec::with_capacity(2 * PIECE);
        for Held { block, start, end, .. } in self.records {
            text.extend_from_slice(&self.blocks[block as usize][start as usize..end as usize]);
            if text.len() >= PIECE {
                writer.write_rendered(&text)?;
                text.clear();
            }
        }
        writer.write_rendered(&text)
    }
}
