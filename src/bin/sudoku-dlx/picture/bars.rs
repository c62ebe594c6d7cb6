//! Panels of horizontal bars, each panel on its own scale.

use super::svg::{ACCENT, MUTED, Svg};

const ROW: f64 = 20.0;
const BAR_WIDTH: f64 = 480.0;
/// A generous width for a character of the font.
const CHARACTER: f64 = 8.2;

/// One bar.
pub struct ChartBar {
    /// The label to the left of the bar.
    pub name: String,
    /// Its length, from 0 to 1.
    pub share: f64,
    /// The text to the right of the bar.
    pub caption: String,
    /// Whether it is in colour.
    pub is_accented: bool,
}

/// Bars under one heading.
pub struct ChartPanel {
    /// The heading.
    pub name: String,
    /// The bars, from the top.
    pub bars: Vec<ChartBar>,
}

/// An SVG chart with the panels one below the other.
pub fn bar_chart(title: &str, note: &str, panels: &[ChartPanel]) -> String {
    let bars = || panels.iter().flat_map(|panel| &panel.bars);
    let length = |text: &str| text.chars().count() as f64 * CHARACTER;
    let left = 40.0 + bars().map(|bar| length(&bar.name)).fold(0.0, f64::max);
    let widest = bars().map(|bar| BAR_WIDTH * bar.share + length(&bar.caption)).fold(0.0, f64::max);
    let width = (left + widest + 28.0).max(40.0 + 0.85 * length(note)).round();
    let height = 72.0 + ROW * (bars().count() as f64 + 1.6 * panels.len() as f64);

    let mut svg = Svg::new(width, height.round(), title, note);
    let mut y = 52.0;
    for panel in panels {
        y += 1.6 * ROW;
        svg.text((20.0, y), "strong", &panel.name);
        for bar in &panel.bars {
            y += ROW;
            let colour = if bar.is_accented { ACCENT } else { MUTED };
            svg.text((left - 8.0, y), "end", &bar.name);
            svg.rectangle((left, y - 12.0), (BAR_WIDTH * bar.share, 15.0), colour);
            svg.text((left + BAR_WIDTH * bar.share + 6.0, y), "note", &bar.caption);
        }
    }
    svg.finish()
}
