//! Pictures, as SVG.

mod bars;
mod svg;
mod trace;

pub use bars::{ChartBar, ChartPanel, bar_chart};
pub use trace::trace_plot;
