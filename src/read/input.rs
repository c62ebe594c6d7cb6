//! Where puzzles are read from, and what is known of them beforehand.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bytes::{Bytes, Delivery, decode, of_stored};
use super::predictions::PredictionReader;
use super::schema::ReadOptions;
use super::{Encoding, Form, Listing, ListingForm, Records, Shard, Source};
use crate::generate::{CluePattern, CluePatternError};
use crate::message::Setting;
use crate::puzzle::{Board, Puzzle, Rules};
use crate::read::InputError;

/// A file, a stream or some text that holds puzzles, in any form and on any board.
///
/// Nothing is read before it is [opened](Self::open), or given to a [`Solver`](crate::Solver::pipe).
/// The form, the board and the column are detected, unless they are set here.
#[must_use]
pub struct Input<'a> {
    pub(crate) name: Arc<str>,
    origin: Origin<'a>,
    options: ReadOptions,
    pub(crate) shard: Option<Shard>,
    pub(crate) keeps_fields: bool,
    pub(crate) predictions: Option<Box<Input<'a>>>,
}

enum Origin<'a> {
    Owned(OwnedOrigin),
    Reader(Bytes<'a>),
}

enum OwnedOrigin {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl<'a> Input<'a> {
    /// The file at `path`, which may be compressed.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(&path.display().to_string(), Origin::Owned(OwnedOrigin::File(path)))
    }

    /// Standard input. What has arrived is answered without waiting for more.
    pub fn stdin() -> Self {
        Self::new("<stdin>", Origin::Owned(OwnedOrigin::Stdin))
    }

    /// This text.
    pub fn text(text: impl Into<String>) -> Self {
        Self::new("<text>", Origin::Owned(OwnedOrigin::Text(text.into())))
    }

    /// The bytes of `reader`, which may be borrowed. A run that ends early waits for its last read.
    pub fn reader(reader: impl Read + Send + 'a) -> Self {
        Self::new("<reader>", Origin::Reader(Box::new(reader)))
    }

    fn new(name: &str, origin: Origin<'a>) -> Self {
        let options = ReadOptions::default();
        Self {
            name: name.into(),
            origin,
            options,
            shard: None,
            keeps_fields: true,
            predictions: None,
        }
    }

    /// Calls the input `name` in records and messages. A file is called by its path.
    pub fn name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Reads it in this form.
    pub fn form(mut self, form: Form) -> Self {
        self.options.form = Some(form);
        self
    }

    /// Takes the puzzles from the column, key or attribute with this name. A column may also be given
    /// by its number, from 1.
    pub fn column(mut self, column: &str) -> Self {
        self.options.column = Some(column.into());
        self
    }

    /// Takes the solutions from the column, key or attribute with this name, or the column with this
    /// number from 1.
    pub fn solution(mut self, column: &str) -> Self {
        self.options.solution = Some(column.into());
        self
    }

    /// The same for the predictions that [`Task::score`](crate::Task::score) judges.
    pub fn prediction(mut self, column: &str) -> Self {
        self.options.prediction = Some(column.into());
        self
    }

    /// Takes those predictions from a `file` of their own, which has one for each record, in order.
    /// [`prediction`](Self::prediction) on that file names their column or key.
    pub fn predictions(self, file: Input<'a>) -> Self {
        Self { predictions: Some(Box::new(file)), ..self }
    }

    /// Starts reading the input as predictions for puzzles on `board`.
    pub(crate) fn open_as_predictions(
        self,
        board: &Board,
    ) -> Result<PredictionReader<'a>, InputError> {
        let open = || decode(self.origin.open()?.0, self.options.encoding);
        let (text, _) = open().map_err(|error| error.of_input(&self.name))?;
        PredictionReader::open(self.name, text, self.options, board)
    }

    /// Leaves out the rule, key or column with this name, on purpose. Without that, a record with a rule
    /// that is not applied is [unsupported](crate::Record::is_unsupported).
    pub fn ignore(mut self, name: &str) -> Self {
        self.options.ignored.push(name.into());
        self
    }

    /// Reads the predictions as the solutions that the records claim.
    pub(crate) fn claiming_predictions(mut self) -> Self {
        self.options.reads_predictions = true;
        self
    }

    /// Reads the puzzles on a board with these rules. What they leave open is detected.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.options.rules = rules;
        self
    }

    /// Reads text in this encoding, unless it starts with a byte-order mark.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = Some(encoding);
        self
    }

    /// Takes a full grid below a puzzle as its solution, even without a label that says so.
    pub fn paired(mut self) -> Self {
        self.options.is_paired = true;
        self
    }

    /// Reads only this share of a plain file with one record on each line.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Drops labels and other columns, which is faster.
    pub fn without_fields(self) -> Self {
        Self { keeps_fields: false, ..self }
    }

    /// Reads an exact-cover problem in any [`ListingForm`], in place of puzzles. Without a
    /// `form`, that is detected.
    ///
    /// # Errors
    ///
    /// As for [`Listing::read`].
    pub fn listing(self, form: Option<ListingForm>) -> Result<Listing, InputError> {
        let read = || {
            let (text, _) = decode(self.origin.open()?.0, self.options.encoding)?;
            Listing::read(BufReader::with_capacity(1 << 16, text), form)
        };
        read().map_err(|error| error.of_input(&self.name))
    }

    /// Reads a pattern of clues, in place of puzzles. One puzzle in any form stands for its pattern.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or is neither.
    pub fn clue_pattern(self) -> Result<CluePattern, InputError> {
        /// Far more than any pattern takes, so that a corpus is not read whole by mistake.
        const MOST_BYTES: u64 = 1 << 16;
        let read = || {
            let mut bytes = Vec::new();
            decode(self.origin.open()?.0, self.options.encoding)?
                .0
                .take(MOST_BYTES)
                .read_to_end(&mut bytes)?;
            let text = String::from_utf8(bytes)
                .map_err(|_| InputError::new(None, "the text is not UTF-8"))?;
            let of_puzzle = || {
                let records = Input::text(&text).open().ok()?.next()?.ok()?;
                let only = records
                    .list()
                    .classic()
                    .first()
                    .filter(|it| records.len() == 1 && **it != Puzzle::EMPTY);
                only.map(CluePattern::of)
            };
            text.parse().or_else(|error: CluePatternError| {
                of_puzzle().ok_or_else(|| InputError::new(None, error))
            })
        };
        read().map_err(|error| error.of_input(&self.name))
    }

    /// About how many bytes there are to read, where that is known beforehand.
    pub(crate) fn size(&self) -> Option<u64> {
        let metadata = match &self.origin {
            Origin::Owned(OwnedOrigin::Stdin) => stdin().and_then(|file| file.metadata()),
            Origin::Owned(OwnedOrigin::File(path)) => fs::metadata(path),
            Origin::Owned(OwnedOrigin::Text(text)) => return Some(text.len() as u64),
            Origin::Reader(_) => return None,
        };
        let size = metadata.ok().filter(fs::Metadata::is_file)?.len();
        Some(size / self.shard.map_or(1, |shard| shard.total))
    }

    pub(crate) fn is_borrowed(&self) -> bool {
        matches!(self.origin, Origin::Reader(_))
            || self.predictions.as_ref().is_some_and(|it| it.is_borrowed())
    }

    /// The same input, free of any lifetime, unless it [is borrowed](Self::is_borrowed).
    pub(crate) fn into_owned(self) -> Option<Input<'static>> {
        let Self { name, origin: Origin::Owned(origin), options, shard, keeps_fields, predictions } =
            self
        else {
            return None;
        };
        let predictions = predictions.and_then(|it| it.into_owned()).map(Box::new);
        Some(Input {
            name,
            origin: Origin::Owned(origin),
            options,
            shard,
            keeps_fields,
            predictions,
        })
    }

    /// Starts reading the input with this `index` in its run, and adds the bytes read, as they are
    /// stored, to `position`. With a shard come the first records of the whole file.
    pub(crate) fn source(
        self,
        index: usize,
        position: &Arc<AtomicU64>,
    ) -> Result<(Source<'a>, Option<Records>), InputError> {
        let is_one_puzzle = [".iss", ".iss.gz", ".iss.zst"]
            .iter()
            .any(|it| self.name.to_ascii_lowercase().ends_with(it));
        let options = Arc::new(ReadOptions { is_one_puzzle, ..self.options });
        let counted = |bytes| Box::new(Counted(bytes, Arc::clone(position))) as Bytes;
        let open = || match (self.shard, self.origin) {
            (None, origin) => {
                let (bytes, delivery) = origin.open()?;
                Ok((Source::open(counted(bytes), &options, delivery)?, None))
            }
            (Some(shard), Origin::Owned(OwnedOrigin::File(path)))
                if fs::metadata(&path)?.is_file() =>
            {
                let (source, first) = Source::open_shard(&path, shard, &options, counted)?;
                Ok((source, Some(first)))
            }
            (Some(_), _) => {
                let cause = "a pipe or a typed puzzle cannot be cut into shards; name a file";
                Err(InputError::new(None, cause).settled_by(Setting::Shard))
            }
        };
        let (mut source, first) = open().map_err(|error: InputError| error.of_input(&self.name))?;
        let info = source.info_mut();
        (info.name, info.index) = (self.name, index);
        Ok((source, first))
    }
}

impl<'a> Origin<'a> {
    fn open(self) -> io::Result<(Bytes<'a>, Delivery)> {
        let file = match self {
            Self::Owned(OwnedOrigin::Stdin) => stdin()?,
            Self::Owned(OwnedOrigin::File(path)) => File::open(path)?,
            Self::Owned(OwnedOrigin::Text(text)) => {
                return Ok((Box::new(Cursor::new(text)), Delivery::Stored));
            }
            Self::Reader(reader) => return Ok(Delivery::of_reader(reader)),
        };
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Ok((of_stored(file)?, Delivery::Stored));
        }
        let delivery = Delivery::Stream(file.try_clone()?);
        Ok((Box::new(file), delivery))
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Standard input without a buffer, which would hide waiting bytes from a poll.
fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into());
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stdin())
        .try_clone_to_owned()?
        .into());
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
}

struct Counted<'a>(Bytes<'a>, Arc<AtomicU64>);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&read| _ = self.1.fetch_add(read as u64, Relaxed))
    }
}
