//! A slow, obvious solver and a maker of test puzzles. They use nothing of the crate.

/// For each cell, a bit for each digit that it may hold. Bit 0 is the digit 1.
pub type Marks = [u16; 81];

fn are_peers(a: usize, b: usize) -> bool {
    a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3))
}

/// Whether `grid` keeps the marks and has no digit twice in a row, column or box.
pub fn solves(grid: &[u8; 81], marks: &Marks) -> bool {
    (0..81).all(|a| {
        marks[a] >> (grid[a] - 1) & 1 == 1 && (0..a).all(|b| grid[a] != grid[b] || !are_peers(a, b))
    })
}

/// Up to `limit` solutions, by trying each digit in a cell that has the fewest.
pub fn solutions(marks: &Marks, limit: usize) -> Vec<[u8; 81]> {
    let peers: Vec<Vec<usize>> =
        (0..81).map(|a| (0..81).filter(|&b| are_peers(a, b)).collect()).collect();
    let (mut found, mut stack) = (Vec::new(), vec![(*marks, [0; 81])]);
    while found.len() < limit
        && let Some((marks, grid)) = stack.pop()
    {
        let empty = (0..81).filter(|&cell| grid[cell] == 0);
        let Some(cell) = empty.min_by_key(|&cell| marks[cell].count_ones()) else {
            found.push(grid);
            continue;
        };
        for bit in (0..9).filter(|bit| marks[cell] >> bit & 1 == 1) {
            let (mut marks, mut grid) = (marks, grid);
            grid[cell] = bit + 1;
            peers[cell].iter().for_each(|&peer| marks[peer] &= !(1 << bit));
            stack.push((marks, grid));
        }
    }
    found
}

/// Endless puzzles with 24 to 50 givens from random grids. Some have one given changed, and some
/// have pencil marks, so that there are puzzles with no, one and many solutions.
pub fn puzzles(seed: u64) -> impl Iterator<Item = Marks> {
    let mut state = seed;
    let mut below = move |bound: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    (0..).map(move |round: usize| {
        // The boxes on the diagonal do not see one another, so any filling of them has a solution.
        let mut start = [0x1ff; 81];
        for corner in [0, 30, 60] {
            let mut digits: Vec<_> = (0..9).collect();
            (0..9)
                .for_each(|i| start[corner + i / 3 * 9 + i % 3] = 1 << digits.remove(below(9 - i)));
        }
        let mut marks = solutions(&start, 1)[0].map(|digit| 1 << (digit - 1));
        let mut cells: Vec<usize> = (0..81).collect();
        for left in (24 + below(27)..81).rev() {
            let cell = cells.remove(below(left + 1));
            marks[cell] = match round % 5 {
                0 => marks[cell] | (below(512) | below(512)) as u16,
                _ => 0x1ff,
            };
        }
        let cell = cells[0];
        let is_free =
            |bit: &usize| (0..81).all(|other| !are_peers(cell, other) || marks[other] != 1 << bit);
        match (round % 10, (0..9).filter(is_free).find(|bit| marks[cell] != 1 << bit)) {
            (1, _) => marks[cell] = 1 << below(9),
            (2..=4, Some(bit)) => marks[cell] = 1 << bit,
            (5, _) if round % 20 == 5 => marks[cell] = 0,
            _ => {}
        }
        marks
    })
}
