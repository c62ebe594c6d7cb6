//! A plot of the number of filled cells at each step of a search.

use sudoku_dlx::internal::engines::Trace;
use sudoku_dlx::internal::wording::grouped;

use super::svg::{ACCENT, FAINT, MUTED, Svg};
use crate::figures::abbreviated;

const LEFT: f64 = 56.0;
const TOP: f64 = 92.0;
const WIDTH: f64 = 860.0;
const HEIGHT: f64 = 324.0;

/// The plot of `trace`. Where a point stands for many steps, it is drawn as a band from the fewest
/// filled cells to the most.
pub fn trace_plot(trace: &Trace) -> String {
    let (steps, guesses) = (trace.outcome.work.iterations, trace.outcome.work.guesses);
    let ending = match (trace.outcome.stop, trace.outcome.count) {
        (Some(_), _) => "stopped",
        (None, 0) => "no solution",
        (None, _) => "solved",
    };
    let title = format!("{}: {ending} after {} steps", trace.engine, grouped(steps));
    let mut note = format!("{} givens, {} guesses.", trace.givens, grouped(guesses));
    if trace.span_bits > 0 {
        let span = grouped(1_u64 << trace.span_bits);
        note +=
            &format!(" The band spans the fewest and the most cells filled in each {span} steps.");
    } else if let Some(reduced) =
        (trace.spans.first()).and_then(|[at_0, _]| usize::from(*at_0).checked_sub(trace.givens + 1))
    {
        note += &format!(" The reduction filled {} more cells before the first step.", reduced + 1);
    }
    let mut svg = Svg::new(LEFT + WIDTH + 44.0, TOP + HEIGHT + 56.0, &title, &note);

    let x = |step: u64| LEFT + WIDTH * step.min(steps) as f64 / steps.max(1) as f64;
    let y = |cells: usize| TOP + HEIGHT * (1.0 - cells as f64 / 81.0);
    svg.text((20.0, TOP - 14.0), "note", "filled cells");
    for cells in (0..=81).step_by(9) {
        svg.rectangle((LEFT, y(cells) - 0.5), (WIDTH, 1.0), if cells == 0 { MUTED } else { FAINT });
        svg.text((LEFT - 8.0, y(cells) + 4.0), "end", &cells.to_string());
    }
    let tick = tick_distance(steps);
    for step in (0..=steps / tick).map(|index| index * tick) {
        svg.rectangle((x(step) - 0.5, y(0)), (1.0, 5.0), MUTED);
        svg.text((x(step), y(0) + 20.0), "middle", &abbreviated(step as f64));
    }
    svg.text((LEFT + WIDTH / 2.0, y(0) + 42.0), "note middle", "search steps");

    let edge = |side: usize| {
        let spans = trace.spans.iter().enumerate();
        spans.map(move |(index, span)| (x((index as u64) << trace.span_bits), y(span[side].into())))
    };
    svg.polygon(edge(1).chain(edge(0).rev()), ACCENT);
    if trace.outcome.count > 0 {
        svg.dot((x(steps), y(81)), ACCENT);
    }
    svg.finish()
}

/// The smallest round distance between ticks that gives at most eight whole intervals in `steps`.
fn tick_distance(steps: u64) -> u64 {
    let mut round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    round.find(|&tick| steps / tick <= 8).unwrap_or(u64::MAX)
}
