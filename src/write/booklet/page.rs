//! The contents of a page, in any file format. Coordinates go right and down from the top left.

use super::helvetica;
use crate::text::printable;
use crate::write::drawing::Ribbon;

pub type Point = (f32, f32);

/// The lengths of a dash and of the gap after it, in widths of their line.
pub const DASHES: [f32; 2] = [4.0, 3.5];

/// Shades of grey, from black at 0 to white at 1.
pub const BLACK: f32 = 0.0;
pub const DARK_GREY: f32 = 0.35;
pub const LIGHT_GREY: f32 = 0.72;
pub const PALE_GREY: f32 = 0.88;

#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

pub struct Text {
    pub content: String,
    pub size: f32,
    pub is_bold: bool,
    pub shade: f32,
}

impl Text {
    pub fn new(content: &str, size: f32) -> Self {
        Self { content: printable(content).into(), size, is_bold: false, shade: BLACK }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn grey(self) -> Self {
        Self { shade: DARK_GREY, ..self }
    }

    pub fn width(&self) -> f32 {
        self.content.chars().map(|c| helvetica::width(c, self.is_bold)).sum::<f32>() * self.size
    }

    /// The text, cut short with an ellipsis if it is wider than `room`.
    pub fn within(mut self, room: f32) -> Self {
        if self.width() > room {
            let mut left = room / self.size - helvetica::width('…', self.is_bold);
            let fits = |&c: &char| {
                left -= helvetica::width(c, self.is_bold);
                left >= 0.0
            };
            self.content = self.content.chars().take_while(fits).chain(['…']).collect();
        }
        self
    }
}

/// Lines of one weight.
pub struct Strokes {
    pub weight: f32,
    pub shade: f32,
    pub lines: Vec<[Point; 2]>,
}

/// The contents of one page. The fields are drawn in the order in which they are declared.
#[derive(Default)]
pub struct PageContent {
    /// Tinted squares, by their corner and side.
    pub squares: Vec<(Point, f32)>,
    pub under: Vec<Ribbon>,
    pub strokes: Vec<Strokes>,
    pub over: Vec<Ribbon>,
    /// Each text with its anchor point on the baseline, and its alignment to that point.
    pub texts: Vec<(Text, Point, Align)>,
}

impl PageContent {
    pub fn write(&mut self, text: Text, at: Point, align: Align) {
        if !text.content.is_empty() {
            self.texts.push((text, at, align));
        }
    }
}
