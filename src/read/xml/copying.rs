//! What has to stand around copied records, so that OpenSudoku can import them.

use quick_xml::events::Event;

use super::{is_well_formed, reader};
use crate::notation::plain::lines;
use crate::text::to_text;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
pub const FOOTER: &str = "</opensudoku>\n";
const FOLDER_END: &str = "</folder>\n";
/// The elements that describe a collection.
const ABOUT: [&str; 8] =
    ["name", "author", "description", "comment", "created", "source", "level", "sourceURL"];

/// The header for the records of a document that begins with `start`: its own root, if that is
/// OpenSudoku's, and the elements that describe it. `None` if it takes more text to tell.
pub fn header(start: &[u8], is_whole: bool) -> Option<Vec<u8>> {
    let text = to_text(start);
    let (mut reader, mut parts) = (reader(text.as_bytes()), Vec::new());
    loop {
        let from = reader.buffer_position() as usize;
        let event = reader.read_event();
        let has_ended = match &event {
            Ok(Event::Start(root)) if parts.is_empty() && root.name().0 == "opensudoku" => false,
            Ok(Event::Start(it)) if !parts.is_empty() && ABOUT.contains(&it.name().0) => {
                reader.read_to_end(it.name()).is_err()
            }
            Ok(Event::Empty(it)) if !parts.is_empty() && ABOUT.contains(&it.name().0) => false,
            Ok(Event::Start(_) | Event::Empty(_) | Event::End(_)) => break,
            Ok(Event::Eof) | Err(_) => true,
            Ok(_) => continue,
        };
        match has_ended {
            true if is_whole => break,
            true => return None,
            false => parts.push(format!("{}\n", &text[from..reader.buffer_position() as usize])),
        }
    }
    let own = Some(parts.concat()).filter(|it| is_well_formed(format!("{it}{FOOTER}").as_bytes()));
    Some(format!("{DECLARATION}{}", own.as_deref().unwrap_or("<opensudoku>\n")).into())
}

/// The folders around a record, as their start tags and their end tags, each on a line.
#[derive(Default)]
pub struct Enclosure {
    pub start: String,
    pub end: String,
}

impl Enclosure {
    /// That of the `open` elements, each given as its name and its start tag.
    pub(super) fn of(open: &[(String, String)]) -> Self {
        let is_folder = |(name, tag): &&(String, String)| {
            name == "folder" && is_well_formed(format!("{tag}{FOLDER_END}").as_bytes())
        };
        let folders = open.iter().skip(1).filter(is_folder);
        let start = folders.clone().map(|(_, tag)| tag.replace(['\r', '\n'], " ") + "\n").collect();
        Self { start, end: FOLDER_END.repeat(folders.count()) }
    }
}

/// Takes records that each stand in their own [`Enclosure`], and lets neighbours share their folders.
#[derive(Default)]
pub struct FolderMerger {
    /// The start tags that have been written, and whose end tags have not.
    open: Vec<Vec<u8>>,
    /// How many of those have been closed in the text so far.
    closed: usize,
}

impl FolderMerger {
    /// What to write for `text`, which is whole records. The last end tags wait for the next text.
    pub fn merge(&mut self, text: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        for (_, line) in lines(text) {
            if line == FOLDER_END.as_bytes() && self.closed < self.open.len() {
                self.closed += 1;
            } else if self.open.get(self.open.len() - self.closed).is_some_and(|it| it == line) {
                self.closed -= 1;
            } else {
                out.extend(self.close());
                out.extend(line);
                let is_start = line.starts_with(b"<folder")
                    && is_well_formed(&[line, FOLDER_END.as_bytes()].concat());
                self.open.extend(is_start.then(|| line.into()));
            }
        }
        out
    }

    /// The end tags that wait.
    pub fn close(&mut self) -> Vec<u8> {
        self.open.truncate(self.open.len() - self.closed);
        FOLDER_END.repeat(std::mem::take(&mut self.closed)).into()
    }
}

/// The offset of the first thing in a `gap` between records that neither the `header` nor a record's
/// enclosure repeats.
pub fn first_uncopied(gap: &[u8], header: &[u8]) -> Option<usize> {
    let (mut offset, mut is_in_new_folder) = (0, false);
    gap.split(|&byte| byte == b'<').find_map(|piece| {
        let (start, piece) = (offset, to_text(piece));
        offset += piece.len() + 1;
        let (piece, was_in_new_folder) = (piece.trim(), is_in_new_folder);
        is_in_new_folder =
            piece.starts_with("folder") && piece.ends_with('>') && !piece.ends_with("/>");
        let is_copied = is_in_new_folder
            || piece == "/folder>" && !was_in_new_folder
            || ["", "/opensudoku>", "/game>"].contains(&piece)
            || piece.starts_with("?xml ")
            || start > 0 && to_text(header).contains(&format!("<{piece}"));
        (!is_copied).then_some(start.min(gap.len()))
    })
}
