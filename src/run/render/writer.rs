//! Answers in a row, with their header and footer.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::{Aside, Renderer};
use crate::read::{FolderMerger, Form, InputInfo, Record};
use crate::run::answer::Answer;
use crate::text::{printable, to_text};
use crate::write::{Format, walkthrough};

/// Writes the answers that a program picks from a [stream](crate::Solver::stream). To write them all,
/// [`Solver::pipe`](crate::Solver::pipe) is faster.
pub struct Writer<W> {
    pub(crate) renderer: Arc<Renderer>,
    pub(crate) out: W,
    /// Whether the header has been written. An earlier shard may have done that.
    pub(crate) has_begun: bool,
    /// Whether a later shard will end the output.
    pub(crate) is_continued: bool,
    /// The first input that records are copied from.
    copied: Option<Arc<InputInfo>>,
    folders: FolderMerger,
}

impl<W: Write> Writer<W> {
    pub(crate) fn with(out: W, renderer: Renderer) -> Self {
        let renderer = Arc::new(renderer);
        Self {
            renderer,
            out,
            has_begun: false,
            is_continued: false,
            copied: None,
            folders: FolderMerger::default(),
        }
    }

    /// Writes the `answer` to `record`.
    ///
    /// # Errors
    ///
    /// If writing fails, records are to be copied from inputs that differ in form or header, or a
    /// puzzle cannot be replaced.
    pub fn write(&mut self, record: Record, answer: &Answer) -> io::Result<()> {
        self.admit(record.info()).map_err(io::Error::other)?;
        let mut text = Vec::new();
        match self.renderer.render(&mut text, self.renderer.format(), record, answer) {
            Some(Aside::Failure(cause)) => Err(io::Error::other(cause)),
            _ => self.write_rendered(&text),
        }
    }

    /// Ends the output, and gives it back.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn finish(mut self) -> io::Result<W> {
        // An empty table has its header, but XML without a game is no collection.
        let footer = self.copied.as_ref().map_or("", |info| info.footer);
        if self.has_begun || footer.is_empty() {
            self.begin()?;
            let end = [&self.folders.close(), footer.as_bytes()].concat();
            self.write_quoted_input(&end)?;
        }
        if self.own_format() == Some(Format::Html) && !self.is_continued {
            self.out.write_all(walkthrough::foot().as_bytes())?;
        }
        self.out.flush().map(|()| self.out)
    }

    /// Fails if records of this input cannot be copied beside the earlier ones.
    pub(crate) fn admit(&mut self, info: &Arc<InputInfo>) -> Result<(), &'static str> {
        let copies = self.renderer.options.keep.is_some();
        if copies && !self.copied.get_or_insert_with(|| Arc::clone(info)).is_like(info) {
            return Err(
                "records are copied only from inputs of one form with one header; convert them first",
            );
        }
        Ok(())
    }

    /// Writes the answers to a block, and passes them on at once.
    pub(crate) fn write_block(&mut self, text: &[u8]) -> io::Result<()> {
        self.write_rendered(text).and_then(|()| self.out.flush())
    }

    /// Writes answers that the renderer has made into `text`.
    pub(crate) fn write_rendered(&mut self, text: &[u8]) -> io::Result<()> {
        let Some((_, paragraphs)) = text.split_last() else { return Ok(()) };
        let gap: &[u8] = if self.has_begun { b"\n" } else { b"" };
        self.begin()?;
        match self.renderer.has_paragraphs(self.renderer.format()) {
            // The blank line after a paragraph waits for the next.
            true => self.out.write_all(&[gap, paragraphs].concat()),
            false if self.copied.as_ref().is_some_and(|it| it.form == Form::Xml) => {
                let merged = self.folders.merge(text);
                self.write_quoted_input(&merged)
            }
            false => self.write_quoted_input(text),
        }
    }

    /// The format that was asked for, unless records are copied in their own.
    fn own_format(&self) -> Option<Format> {
        self.renderer.options.format.filter(|_| self.renderer.options.keep.is_none())
    }

    /// Writes the header, unless that has been done.
    pub(crate) fn begin(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            return Ok(());
        }
        let mut header =
            self.copied.as_ref().map_or(Vec::new(), |info| to_text(&info.header).as_bytes().into());
        match self.own_format() {
            Some(Format::Csv) => self.renderer.table.csv_header(&mut header),
            Some(Format::Html) => header.extend(walkthrough::head().bytes()),
            _ => {}
        }
        self.write_quoted_input(&header)
    }

    /// Writes text that may quote the input, and so must not be able to command a terminal.
    fn write_quoted_input(&mut self, text: &[u8]) -> io::Result<()> {
        if !self.renderer.options.is_terminal {
            return self.out.write_all(text);
        }
        let shown =
            |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n";
        self.out.write_all(
            String::from_utf8_lossy(text).lines().map(shown).collect::<String>().as_bytes(),
        )
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("options", &self.renderer.options).finish_non_exhaustive()
    }
}
