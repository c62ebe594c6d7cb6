//! The drawing of a puzzle's further rules on a page.

use super::helvetica::CAP_HEIGHT;
use super::page::{Align, PageContent, Point, Text};
use crate::write::drawing::{Ribbon, RibbonStyle, RuleDrawing};

/// Writes the legend of `drawing` at the bottom of the square with this corner and `side`. Gives the corner
/// and the side that are left for a board of so many `rows`, with the margin for its clues around it.
pub fn make_room(
    drawing: &RuleDrawing,
    page: &mut PageContent,
    (x, y): Point,
    side: f32,
    rows: usize,
) -> (Point, f32) {
    let size = (side / 34.0).clamp(4.5, 9.0);
    let (mut placed, mut line, mut left) = (Vec::new(), 0, 0.0);
    for (name, ink) in &drawing.legend {
        let (text, sample) =
            (Text::new(name, size).within(side), if ink.is_some() { 1.8 * size } else { 0.0 });
        if left > 0.0 && left + sample + text.width() > side {
            (line, left) = (line + 1, 0.0);
        }
        let width = sample + text.width() + 2.0 * size;
        placed.push((text, *ink, sample, line, left));
        left += width;
    }
    let height =
        if placed.is_empty() { 0.0 } else { (1.4 * size * (line as f32 + 1.3)).min(side / 2.0) };
    for (text, ink, sample, line, left) in placed {
        let (x, baseline) = (x + left, y + side - height + 1.4 * size * (line as f32 + 1.1));
        let spots = [0.3, 1.1].map(|it| (x + it * size, baseline - 0.35 * size)).into();
        page.over.extend(ink.map(|ink| Ribbon {
            spots,
            width: 0.6 * size,
            ink,
            style: RibbonStyle::Round,
        }));
        page.write(text, (x + sample, baseline), Align::Start);
    }
    let board = (side - height) * rows as f32 / (rows as f32 + 2.0 * drawing.margin);
    ((x + (side - board) / 2.0, y + (side - height - board) / 2.0), board)
}

/// Draws on a board with this corner, whose cells have the side `step`.
pub fn draw(drawing: &RuleDrawing, page: &mut PageContent, (x, y): Point, step: f32) {
    let on_page = |(across, down): Point| (x + step * across, y + step * down);
    let placed = |it: &Ribbon| Ribbon {
        spots: it.spots.iter().copied().map(on_page).collect(),
        width: it.width * step,
        ..*it
    };
    page.under.extend(drawing.under.iter().map(placed));
    page.over.extend(drawing.over.iter().map(placed));
    for inscription in &drawing.inscriptions {
        let (text, (x, y)) =
            (Text::new(&inscription.text, inscription.size * step), on_page(inscription.at));
        let baseline = y + CAP_HEIGHT * text.size / 2.0;
        page.write(text, (x, baseline), Align::Middle);
    }
}
