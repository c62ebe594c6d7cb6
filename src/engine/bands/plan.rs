//! Chooses the orientation of the grid and the order of its chutes that make the sum cheapest.

use std::array::from_fn;

use super::chute::{ChuteWays, Way};
use super::digits::{DigitClasses, Orbit};
use super::table::{LANES, LanePartitions};
use crate::puzzle::{ALL_DIGITS, Digits};

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A grid, transposed and rearranged to make its sum the cheapest.
pub struct Plan {
    /// The ways of the first stack go in the vector lanes, those of the second in the outer loop,
    /// and those of the third in the inner loop.
    pub stacks: [ChuteWays; 3],
    pub bands: [ChuteWays; 3],
    pub classes: DigitClasses,
    /// The first way of each orbit of the first stack.
    pub pairs: Vec<LanePair>,
    /// The vector operations of the whole sum.
    pub cost: u64,
}

/// One or two ways of the first stack with equal orbits and the same partition in the first band.
/// Their lanes can be added before multiplying by the orbit's size and the first band's entry.
pub struct LanePair {
    ways: [Option<Way>; 2],
    pub orbit: Orbit,
}

impl Plan {
    pub fn new(cells: &[Digits; 81]) -> Self {
        let classes = DigitClasses::new(cells);
        let three_chutes = |along: usize, across: usize| -> [ChuteWays; 3] {
            from_fn(|chute| {
                let cell =
                    |line: usize, place: usize| cells[(3 * chute + line) * across + place * along];
                let boxes = from_fn(|at| from_fn(|line| from_fn(|it| cell(line, 3 * at + it))));
                ChuteWays::new(boxes, classes.marker)
            })
        };
        let mut families = [three_chutes(9, 1), three_chutes(1, 9)];
        let orbits =
            families.each_ref().map(|it| it.each_ref().map(|it| first_of_orbits(it, &classes)));
        let choices = [0, 1].into_iter().flat_map(|family| ORDERS.map(|order| (family, order)));
        let costs = choices.map(|(family, order)| {
            let batches = orbits[family][order[0]].len().div_ceil(LANES) as u64;
            (batches * batch_cost(&families[family], &families[1 - family], order), family, order)
        });
        let (cost, family, order) = costs.min().expect("there are twelve choices");
        families.swap(0, family);
        let [stacks, bands] = families;

        // The inner loop reads the other two bands at random, so they should be the small ones.
        let mut band_order = ORDERS[0];
        band_order.sort_by_key(|&band| std::cmp::Reverse(stacks[order[2]].partitions[band].len()));
        let orbits = orbits[family][order[0]].iter();
        Self {
            stacks: reordered(stacks, order).map(|stack| with_boxes_in(band_order, stack)),
            bands: reordered(bands, band_order).map(|band| with_boxes_in(order, band)),
            pairs: paired(
                orbits.map(|&(orbit, way)| (orbit, reordered(way, band_order))).collect(),
            ),
            classes,
            cost,
        }
    }

    /// How many solutions each solution in the sum stands for, by swaps of lines.
    pub fn copies(&self) -> u32 {
        self.stacks.iter().chain(&self.bands).map(|chute| chute.copies).product()
    }
}

/// The partition that each lane of `pairs` has in `band`.
pub fn lane_partitions(pairs: &[LanePair], band: usize) -> LanePartitions {
    from_fn(|lane| Some(pairs.get(lane / 2)?.ways[lane % 2]?[band]))
}

fn first_of_orbits(chute: &ChuteWays, classes: &DigitClasses) -> Vec<(Orbit, Way)> {
    let first = |&way: &Way| Some((classes.orbit(ALL_DIGITS, chute.partitions_of(way))?, way));
    chute.ways.iter().filter_map(first).collect()
}

/// The operations for one vector of ways: the terms, and the entries of the three tables.
fn batch_cost(
    stacks: &[ChuteWays; 3],
    bands: &[ChuteWays; 3],
    [_, outer, inner]: [usize; 3],
) -> u64 {
    /// A partition of a box's columns is compatible with 216 of the 1,680 partitions of its rows.
    const PARTITIONS_PER_CROSSING: u64 = 8;
    let partitions = |chute: &ChuteWays, place: usize| chute.partitions[place].len() as u64;
    let table = |band: usize| {
        let entries = partitions(&stacks[outer], band) * partitions(&stacks[inner], band);
        entries * partitions(&bands[band], inner).div_ceil(PARTITIONS_PER_CROSSING)
    };
    stacks[outer].ways.len() as u64 * stacks[inner].ways.len() as u64
        + (0..3).map(table).sum::<u64>()
}

fn paired(mut orbits: Vec<(Orbit, Way)>) -> Vec<LanePair> {
    orbits.sort_unstable();
    let alike = orbits.chunk_by(|a, b| (a.0, a.1[0]) == (b.0, b.1[0]));
    let pair = |two: &[(Orbit, Way)]| LanePair {
        ways: from_fn(|it| Some(two.get(it)?.1)),
        orbit: two[0].0,
    };
    alike.flat_map(|ways| ways.chunks(2)).map(pair).collect()
}

fn with_boxes_in(order: [usize; 3], chute: ChuteWays) -> ChuteWays {
    ChuteWays {
        boxes: reordered(chute.boxes, order),
        partitions: reordered(chute.partitions, order),
        ways: chute.ways.into_iter().map(|way| reordered(way, order)).collect(),
        copies: chute.copies,
    }
}

fn reordered<T>(three: [T; 3], order: [usize; 3]) -> [T; 3] {
    let mut three = three.map(Some);
    order.map(|index| three[index].take().expect("an order has each index once"))
}
