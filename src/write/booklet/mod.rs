//! Pages of puzzles to print, as PDF or SVG.

mod diagram;
mod further;
mod helvetica;
mod page;
mod pdf;
mod svg;

use std::io::{self, Write};
use std::str::FromStr;

pub use diagram::Diagram;

use crate::names::{NameError, known_by_name};
use crate::text::to_text;
use page::{Align, PageContent, Text};

/// All lengths are in points.
const MARGIN: f32 = 48.0;
const GUTTER: f32 = 28.0;
const HEADER: f32 = 30.0;
const FOOTER: f32 = 14.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 x 297 mm.
    #[default]
    A4,
    /// 8.5 x 11 inches.
    Letter,
}

impl Paper {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["a4", "letter"][self as usize]
    }

    fn size(self) -> (f32, f32) {
        [(595.28, 841.89), (612.0, 792.0)][self as usize]
    }
}

known_by_name!(Paper, &[Self::A4, Self::Letter]);

/// How many puzzles a page has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PerPage {
    /// One.
    One,
    /// One above the other.
    Two,
    /// Two rows of two.
    Four,
    /// Three rows of two.
    Six,
}

impl PerPage {
    fn columns_and_rows(self) -> (usize, usize) {
        [(1, 1), (1, 2), (2, 2), (2, 3)][self as usize]
    }
}

impl FromStr for PerPage {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let all = [Self::One, Self::Two, Self::Four, Self::Six];
        NameError::choose(text, &all, |count| ["1", "2", "4", "6"][count as usize])
    }
}

/// Numbered puzzles on pages, and after them the answers of those that have one.
///
/// ```
/// use sudoku_dlx::{Booklet, Diagram, PerPage, Solver};
///
/// let puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let solution = Solver::new().solve(&puzzle).grid().unwrap();
/// let mut booklet = Booklet::new().title("Weekend").per_page(PerPage::One);
/// booklet.add(Diagram::new(&puzzle).label("Saturday").note("easy").answer(&solution));
/// assert!(booklet.pdf().starts_with(b"%PDF"));
/// # Ok::<(), sudoku_dlx::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<PerPage>,
    diagrams: Vec<Diagram>,
}

impl Booklet {
    /// An empty booklet on A4, with four puzzles to a page, or fewer if they are large.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts `title` at the top of each page.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Uses this paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts this many puzzles on a page.
    #[must_use]
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Adds a puzzle after the others.
    pub fn add(&mut self, diagram: Diagram) {
        self.diagrams.push(diagram);
    }

    /// The pages as PDF. Its font has Western European letters only; others become `?`.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::write(&self.title, self.paper.size(), self.pages())
    }

    /// The pages as one SVG, each below the last.
    pub fn svg(&self) -> String {
        let mut svg = Vec::new();
        self.write_svg(&mut svg).expect("writing to memory cannot fail");
        to_text(&svg).into()
    }

    /// Writes the [`svg`](Self::svg) page by page, which takes far less memory.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        svg::write(&mut out, &self.title, self.paper.size(), self.pages())
    }

    /// Whether [`pdf`](Self::pdf) can show all of the title and the labels.
    pub fn fits_pdf(&self) -> bool {
        let mut texts = self.diagrams.iter().flat_map(Diagram::texts).chain([&*self.title]);
        texts.all(|text| !helvetica::encode(text).1)
    }

    fn pages(&self) -> impl ExactSizeIterator<Item = PageContent> {
        let numbered: Vec<_> = (1..).zip(&self.diagrams).collect();
        let answers: Vec<_> = numbered.iter().copied().filter(|(_, it)| it.has_answer()).collect();
        let roomy = match self.diagrams.iter().map(Diagram::rows).max() {
            Some(17..) => PerPage::One,
            Some(11..) => PerPage::Two,
            _ => PerPage::Four,
        };
        let small = if answers.iter().all(|(_, it)| it.rows() <= 12) { (3, 4) } else { (2, 3) };
        let sheets = |diagrams: &[_], (columns, rows): (usize, usize), is_key| {
            diagrams
                .chunks(columns * rows)
                .map(|it| (it.to_vec(), (columns, rows), is_key))
                .collect::<Vec<_>>()
        };
        let mut sheets = [
            sheets(&numbered, self.per_page.unwrap_or(roomy).columns_and_rows(), false),
            sheets(&answers, small, true),
        ]
        .concat();
        if sheets.is_empty() {
            sheets.push((Vec::new(), (1, 1), false));
        }
        let sheets = sheets.into_iter().enumerate();
        sheets.map(|(index, (diagrams, shape, is_key))| {
            self.page(index + 1, &diagrams, shape, is_key)
        })
    }

    fn page(
        &self,
        number: usize,
        diagrams: &[(usize, &Diagram)],
        (columns, rows): (usize, usize),
        is_key: bool,
    ) -> PageContent {
        let ((width, height), mut page) = (self.paper.size(), PageContent::default());
        let heading = match (is_key, self.title.as_str()) {
            (false, title) => title.into(),
            (true, "") => "Answers".into(),
            (true, title) => format!("{title}: answers"),
        };
        let top = MARGIN + if heading.is_empty() { 0.0 } else { HEADER };
        let heading = Text::new(&heading, 16.0).bold().within(width - 2.0 * MARGIN);
        page.write(heading, (width / 2.0, MARGIN + 10.0), Align::Middle);
        page.write(
            Text::new(&number.to_string(), 9.0).grey(),
            (width / 2.0, height - MARGIN + FOOTER),
            Align::Middle,
        );

        let (gutter, caption) =
            if is_key { (GUTTER * 0.6, 9.0) } else { (GUTTER, if rows > 2 { 10.5 } else { 12.0 }) };
        let share = |length: f32, parts: usize| (length + gutter) / parts as f32;
        let (across, down) =
            (share(width - 2.0 * MARGIN, columns), share(height - MARGIN - FOOTER - top, rows));
        let above = 1.5 * caption;
        let side = (across - gutter).min(down - gutter - above);
        // Spare width goes to the margins rather than between the columns.
        let across = across.min(side + 2.0 * gutter);
        let left = (width - across * (columns - 1) as f32 - side) / 2.0;
        let top = top + above + (down - gutter - above - side) / 3.0;
        for (place, (number, diagram)) in diagrams.iter().enumerate() {
            let corner =
                (left + across * (place % columns) as f32, top + down * (place / columns) as f32);
            diagram.caption(&mut page, *number, corner, side, caption);
            diagram.draw(&mut page, corner, side, is_key);
        }
        page
    }
}
