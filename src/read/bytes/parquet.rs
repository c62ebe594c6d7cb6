//! Parquet, as one JSON line for each row. The columns then get their roles as the keys of JSON do.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};

use super::Bytes;

pub const MAGIC: &[u8] = b"PAR1\x15";
/// The name of the thread that decodes. The decoder panics on some damaged files, which ends only that.
pub const PARQUET_THREAD: &str = "parquet";
/// Parquet is read from its end, so a pipe has to be held in memory.
const MOST_FROM_A_PIPE: u64 = 256 << 20;
const PIECE: usize = 64 << 10;

/// The rows of a `file`, of which one row group is open at a time.
pub fn rows_of(file: impl ChunkReader + 'static) -> io::Result<Bytes<'static>> {
    let (sender, pieces) = sync_channel(4);
    let decode = move || {
        let mut piece = Vec::new();
        for row in RowIter::from_file_into(Box::new(SerializedFileReader::new(file)?)) {
            write_row(&mut piece, &row?)?;
            piece.push(b'\n');
            if piece.len() >= PIECE && sender.send(std::mem::take(&mut piece)).is_err() {
                break;
            }
        }
        _ = sender.send(piece);
        Ok(())
    };
    let decoder = thread::Builder::new().name(PARQUET_THREAD.into()).spawn(decode)?;
    Ok(Box::new(RowText { piece: Cursor::default(), pieces, decoder: Some(decoder) }))
}

/// The same for an `input` that can be read only from its start.
pub fn rows_of_stream(input: Bytes) -> io::Result<Bytes<'static>> {
    let mut whole = Vec::new();
    if input.take(MOST_FROM_A_PIPE + 1).read_to_end(&mut whole)? as u64 > MOST_FROM_A_PIPE {
        return Err(io::Error::other(
            "Parquet of over 256 MiB is read only whole, from a plain file",
        ));
    }
    rows_of(bytes::Bytes::from(whole))
}

struct RowText {
    piece: Cursor<Vec<u8>>,
    pieces: Receiver<Vec<u8>>,
    decoder: Option<JoinHandle<Result<(), ParquetError>>>,
}

impl Read for RowText {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let read @ 1.. = self.piece.read(buffer)? {
                return Ok(read);
            }
            let Ok(piece) = self.pieces.recv() else { break };
            self.piece = Cursor::new(piece);
        }
        let cause = match self.decoder.take().map(JoinHandle::join) {
            None | Some(Ok(Ok(()))) => return Ok(0),
            Some(Ok(Err(error))) => format!("is cut short or damaged: {error}"),
            Some(Err(_)) => "is damaged, or has a column of a type that is not read".into(),
        };
        Err(io::Error::new(ErrorKind::InvalidData, format!("the Parquet data {cause}")))
    }
}

fn write_row(out: &mut Vec<u8>, row: &Row) -> io::Result<()> {
    write_list(out, *b"{}", row.get_column_iter(), |out, (name, value)| {
        write_member(out, name, value)
    })
}

fn write_member(out: &mut Vec<u8>, name: &str, value: &Field) -> io::Result<()> {
    serde_json::to_writer(&mut *out, name)?;
    out.push(b':');
    write_value(out, value)
}

fn write_value(out: &mut Vec<u8>, value: &Field) -> io::Result<()> {
    use Field::{Bool, Byte, Int, Long, Null, Short, UByte, UInt, ULong, UShort};
    match value {
        Null | Bool(_) | Byte(_) | Short(_) | Int(_) | Long(_) | UByte(_) | UShort(_) | UInt(_)
        | ULong(_) => {
            write!(out, "{value}")
        }
        Field::Float(number) => Ok(serde_json::to_writer(out, number)?),
        Field::Double(number) => Ok(serde_json::to_writer(out, number)?),
        Field::Str(text) => Ok(serde_json::to_writer(out, text)?),
        Field::Bytes(bytes) => match bytes.as_utf8() {
            Ok(text) => Ok(serde_json::to_writer(out, text)?),
            // A picture beside the puzzle would not fit into a record.
            Err(_) => write!(out, "\"({} bytes)\"", bytes.len()),
        },
        Field::Group(row) => write_row(out, row),
        Field::ListInternal(list) => write_list(out, *b"[]", list.elements(), write_value),
        Field::MapInternal(map) => {
            write_list(out, *b"{}", map.entries(), |out, (key, value)| match key {
                Field::Str(name) => write_member(out, name, value),
                _ => write_member(out, &key.to_string(), value),
            })
        }
        _ => Ok(serde_json::to_writer(out, &value.to_string())?),
    }
}

fn write_list<T>(
    out: &mut Vec<u8>,
    [open, close]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, item)?;
    }
    out.write_all(&[close])
}
