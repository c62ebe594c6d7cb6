//! Parquet, whole and damaged.

use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, Int32Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use super::kinds::{A, B, FULL};
use super::read;

const SCHEMA: &str = "message rows {
    optional binary puzzle (STRING);
    required group solution (LIST) { repeated group list { required int32 element; } }
}";

/// A row group for each puzzle, which has `FULL` as a list for its solution.
fn parquet(puzzles: &[Option<&str>], compression: Compression) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(SCHEMA).unwrap());
    let properties = Arc::new(WriterProperties::builder().set_compression(compression).build());
    let mut file = SerializedFileWriter::new(Vec::new(), schema, properties).unwrap();
    let digits: Vec<_> = FULL.bytes().map(|digit| i32::from(digit - b'0')).collect();
    let repetitions: Vec<_> = (0..81).map(|cell| i16::from(cell > 0)).collect();
    for puzzle in puzzles {
        let mut group = file.next_row_group().unwrap();
        let (mut column, texts) =
            (group.next_column().unwrap().unwrap(), Vec::from_iter(puzzle.map(ByteArray::from)));
        column
            .typed::<ByteArrayType>()
            .write_batch(&texts, Some(&[texts.len() as i16]), None)
            .unwrap();
        column.close().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column
            .typed::<Int32Type>()
            .write_batch(&digits, Some(&[1; 81]), Some(&repetitions))
            .unwrap();
        column.close().unwrap();
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

#[test]
fn strings_lists_and_nulls_are_read_under_each_compression() {
    let zstd = Compression::ZSTD(Default::default());
    for compression in [
        Compression::UNCOMPRESSED,
        Compression::SNAPPY,
        Compression::GZIP(Default::default()),
        zstd,
    ] {
        let reading = read(parquet(&[Some(A), None, Some(B)], compression));
        assert_eq!(reading.texts(), [A, "2: null stands where a puzzle was lost", B]);
        assert_eq!(reading.entries[2].solution.as_deref(), Some(FULL));
    }
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let bytes = parquet(&[Some(A), Some(B)], Compression::SNAPPY);
    for length in (8..bytes.len()).step_by(7) {
        let error = read(&bytes[..length]).error.unwrap();
        assert!(error.contains("the Parquet data is"), "{length}: {error}");
    }
}
