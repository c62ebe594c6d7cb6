//! The ways to share the digits among the lines of one band or stack.

use std::array::from_fn;

use crate::puzzle::{ALL_DIGITS, Digits, size};

/// The candidates of a box, by line and then by place on the line.
pub type BoxLines = [[Digits; 3]; 3];

/// Which three digits lie on each of the three lines of a box: nine bits for each line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoxPartition(u32);

impl BoxPartition {
    const ALL_BITS: u32 = (1 << 27) - 1;

    pub fn line(self, line: usize) -> Digits {
        (self.0 >> (9 * line)) as Digits & ALL_DIGITS
    }

    /// The line of `digit`, which is from 0.
    pub fn line_of(self, digit: usize) -> usize {
        (self.0 >> digit & 0o001_001_001).trailing_zeros() as usize / 9
    }

    /// Of the 1,680 partitions, those that the candidates in `lines` allow, ascending.
    fn all_within(lines: &BoxLines) -> Vec<Self> {
        let [first, second, third] = lines.map(|cells| {
            (0..=ALL_DIGITS).filter(|&it| size(it) == 3 && can_hold(cells, it)).collect::<Vec<_>>()
        });
        let mut partitions = Vec::new();
        for &high in &third {
            for &middle in second.iter().filter(|&middle| middle & high == 0) {
                let low = ALL_DIGITS ^ high ^ middle;
                if first.binary_search(&low).is_ok() {
                    partitions.push(Self(
                        u32::from(high) << 18 | u32::from(middle) << 9 | u32::from(low),
                    ));
                }
            }
        }
        partitions
    }
}

/// Whether three cells can take one of three `digits` each: Hall's condition.
fn can_hold(cells: [Digits; 3], digits: Digits) -> bool {
    let [a, b, c] = cells.map(|cell| cell & digits);
    a | b | c == digits
        && [a, b, c].iter().all(|&one| one != 0)
        && [a | b, a | c, b | c].iter().all(|&two| size(two) > 1)
}

/// A partition for each box of a chute, as its index, such that no digit is twice on a line.
pub type Way = [u16; 3];

/// A band, whose lines are rows, or a stack, whose lines are columns.
pub struct ChuteWays {
    pub boxes: [BoxLines; 3],
    /// For each box, the partitions that some way uses.
    pub partitions: [Vec<BoxPartition>; 3],
    /// At most 94,080, and a third as many for each clue.
    pub ways: Vec<Way>,
    /// How many ways each of `ways` stands for, by swaps of lines that have the same candidates.
    pub copies: u32,
}

impl ChuteWays {
    /// Lines with the same candidates can be swapped. Of the ways that differ only by that, this
    /// keeps the one in which the digit `marker` visits those lines in order.
    pub fn new(boxes: [BoxLines; 3], marker: usize) -> Self {
        let are_alike = |&(a, b): &(usize, usize)| boxes.iter().all(|it| it[a] == it[b]);
        let alike: Vec<_> = [(0, 1), (0, 2), (1, 2)].into_iter().filter(are_alike).collect();
        let is_kept = |partitions: [BoxPartition; 3]| {
            let visit = |line| partitions.iter().position(|it| it.line_of(marker) == line);
            alike.iter().all(|&(earlier, later)| visit(earlier) < visit(later))
        };
        let (partitions, mut ways) = (boxes.each_ref().map(BoxPartition::all_within), Vec::new());
        for (i, &first) in partitions[0].iter().enumerate() {
            for (j, &second) in
                partitions[1].iter().enumerate().filter(|(_, it)| it.0 & first.0 == 0)
            {
                let third = BoxPartition(BoxPartition::ALL_BITS ^ first.0 ^ second.0);
                if let Ok(k) = partitions[2].binary_search(&third)
                    && is_kept([first, second, third])
                {
                    ways.push([i, j, k].map(|index| index as u16));
                }
            }
        }
        let partitions = from_fn(|place| keep_used(&partitions[place], &mut ways, place));
        Self { boxes, partitions, ways, copies: [1, 2, 2, 6][alike.len()] }
    }

    pub fn partitions_of(&self, way: Way) -> [BoxPartition; 3] {
        from_fn(|place| self.partitions[place][usize::from(way[place])])
    }

    /// The ways, in one list for each partition of the box at `place`.
    pub fn ways_by_partition(&self, place: usize) -> Vec<Vec<Way>> {
        let mut lists = vec![Vec::new(); self.partitions[place].len()];
        self.ways.iter().for_each(|&way| lists[usize::from(way[place])].push(way));
        lists
    }
}

/// The partitions that `ways` use at `place`. The ways are renumbered to match.
fn keep_used(partitions: &[BoxPartition], ways: &mut [Way], place: usize) -> Vec<BoxPartition> {
    let (mut numbers, mut used) = (vec![None; partitions.len()], Vec::new());
    for way in ways {
        let old = usize::from(way[place]);
        way[place] = *numbers[old].get_or_insert_with(|| {
            used.push(partitions[old]);
            used.len() as u16 - 1
        });
    }
    used
}
