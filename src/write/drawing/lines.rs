//! The shapes that several rules share: outlines, arrowheads and clues outside the board.

use super::{BLACK, Ink, Ribbon, RibbonStyle, Sketch, Spot, WHITE};

/// The two strokes of a point at `tip`, which comes from `from`.
pub fn arrowhead(from: Spot, tip: Spot, size: f32) -> [Spot; 3] {
    let (across, down) = (tip.0 - from.0, tip.1 - from.1);
    let scale = size / (across * across + down * down).sqrt().max(0.01);
    let (across, down) = (across * scale, down * scale);
    [
        (tip.0 - across - down, tip.1 - down + across),
        tip,
        (tip.0 - across + down, tip.1 - down - across),
    ]
}

impl Sketch<'_> {
    /// A line just inside the edge of `cells`, with any `total` in the corner of the first. Where outlines
    /// overlap, each lies further in.
    pub(super) fn outline(
        &mut self,
        cells: &[usize],
        total: Option<i32>,
        ink: Ink,
        style: RibbonStyle,
    ) {
        let depth = cells.iter().map(|&cell| self.outlines[cell]).max().unwrap_or(0);
        cells.iter().for_each(|&cell| self.outlines[cell] = depth + 1);
        let inset = 0.09 + 0.05 * (depth % 4) as f32;
        let has =
            |cell, step| self.board.step_from(cell, step).is_some_and(|it| cells.contains(&it));
        let mut edges = Vec::new();
        for &cell in cells {
            let (x, y) = self.middle(cell);
            for (down, right) in
                [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(|&it| !has(cell, it))
            {
                // An edge ends short at an outer corner, and runs on at an inner one.
                let end = |side: isize| {
                    let along = (side * right.abs(), side * down.abs());
                    let length =
                        match (has(cell, along), has(cell, (along.0 + down, along.1 + right))) {
                            (false, _) => 0.5 - inset,
                            (true, false) => 0.5,
                            (true, true) => 0.5 + inset,
                        };
                    let shift = |out: isize, along: isize| {
                        out as f32 * (0.5 - inset) + along as f32 * length
                    };
                    (x + shift(right, along.1), y + shift(down, along.0))
                };
                edges.push(Ribbon::new([end(-1), end(1)], 0.02, ink).styled(style));
            }
        }
        self.drawing.over.extend(edges);
        if let (Some(total), Some(&first)) = (total, cells.iter().min()) {
            let (text, (x, y)) = (total.to_string(), self.middle(first));
            let (left, y) = (x - 0.45 + 0.3 * (depth % 3) as f32, y - 0.35);
            let right = left + 0.135 * text.len() as f32;
            self.drawing.over.push(Ribbon::new([(left + 0.08, y), (right - 0.06, y)], 0.21, WHITE));
            self.write(text, ((left + right) / 2.0, y), 0.24);
        }
    }

    /// Writes `text` outside the board, before the cell `first`, from which its rule goes on in these steps.
    pub(super) fn outside(&mut self, text: String, first: usize, (down, right): (isize, isize)) {
        let ((x, y), is_diagonal) = (self.middle(first), down != 0 && right != 0);
        let at = |steps: f32| (x - steps * right as f32, y - steps * down as f32);
        let is_free = |spot: Spot| {
            let distance = |it: Spot| (it.0 - spot.0).abs().max((it.1 - spot.1).abs());
            self.drawing.inscriptions.iter().all(|it| distance(it.at) > 0.45)
        };
        let places = [1.0, 1.7, 2.4].into_iter();
        let steps = places.clone().find(|&steps| is_free(at(steps))).unwrap_or(3.1);
        if is_diagonal {
            self.drawing.over.push(Ribbon::new([at(steps - 0.26), at(0.56)], 0.025, BLACK));
            self.drawing.over.push(Ribbon::new(arrowhead(at(1.0), at(0.56), 0.08), 0.025, BLACK));
        }
        let size = if text.len() > 2 { 0.32 } else { 0.42 };
        self.write(text, at(steps), size);
        self.drawing.margin = self.drawing.margin.max(steps - 0.1);
    }
}
