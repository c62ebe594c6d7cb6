//! A set of puzzles in which equivalent ones count as one.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

use super::Puzzle;
use crate::puzzle::PuzzleView;

/// 81 decimal digits, twelve to five bytes.
type Packed = [u8; 34];

/// Each partition has its own table, so that growing one needs little spare memory, and its own 32-bit indices.
const PARTITIONS: usize = 16;
/// The forms in one allocation. Chunks never move or double.
const CHUNK: usize = 1024;

/// The canonical form of a puzzle, which any thread can work out ahead of a look-up.
#[derive(Clone, Debug)]
pub struct Class(CanonicalForm);

#[derive(Clone, Debug)]
enum CanonicalForm {
    Givens(Packed),
    Marks(Box<Puzzle>),
    /// All that makes up a puzzle that is not classic.
    Exact(String),
}

impl Class {
    /// The class of `puzzle`.
    pub fn of(puzzle: &Puzzle) -> Self {
        let form = puzzle.canonical();
        if form.has_pencil_marks() {
            return Self(CanonicalForm::Marks(Box::new(form)));
        }
        let mut packed = [0; 34];
        for (bytes, digits) in packed.chunks_mut(5).zip(form.digits().chunks(12)) {
            let number = digits.iter().fold(0, |number, &digit| 10 * number + u64::from(digit));
            bytes.copy_from_slice(&number.to_le_bytes()[..bytes.len()]);
        }
        Self(CanonicalForm::Givens(packed))
    }

    /// The same for any puzzle. One that is not classic is in a class with just its equals.
    pub fn of_any(puzzle: PuzzleView) -> Self {
        if let Some(classic) = puzzle.classic() {
            return Self::of(&classic);
        }
        let houses = BTreeSet::from_iter(
            puzzle.board().houses().iter().skip(2 * puzzle.board().size()).map(|it| &it.cells),
        );
        let cells = Vec::from_iter(puzzle.cells());
        Self(CanonicalForm::Exact(format!("{houses:?}{cells:?}{:?}", puzzle.further_rules())))
    }
}

/// A set of puzzles in which [equivalent](Puzzle::canonical) ones count as one.
///
/// The set keeps the canonical forms themselves, so it is exact. Each takes about 45 bytes; one with
/// pencil marks takes up to ten times that.
///
/// ```
/// use sudoku_dlx::{Classes, Puzzle};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut seen = Classes::new();
/// assert!(seen.insert(&puzzle));
/// assert!(!seen.insert(&puzzle.shuffled(1)));
/// # Ok::<(), sudoku_dlx::ParseError>(())
/// ```
#[derive(Clone, Default)]
pub struct Classes {
    partitions: [Partition; PARTITIONS],
    with_marks: HashSet<Puzzle>,
    others: HashSet<String>,
    hasher: RandomState,
}

#[derive(Clone, Default)]
struct Partition {
    indices: HashTable<u32>,
    chunks: Vec<Vec<Packed>>,
}

fn form(chunks: &[Vec<Packed>], index: u32) -> &Packed {
    &chunks[index as usize / CHUNK][index as usize % CHUNK]
}

impl Classes {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `puzzle`, and tells whether no equivalent was there before.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        self.insert_class(Class::of(puzzle))
    }

    /// Whether an equivalent of `puzzle` is there.
    pub fn contains(&self, puzzle: &Puzzle) -> bool {
        self.contains_class(&Class::of(puzzle))
    }

    pub(crate) fn contains_class(&self, class: &Class) -> bool {
        match &class.0 {
            CanonicalForm::Marks(form) => self.with_marks.contains(&**form),
            CanonicalForm::Exact(text) => self.others.contains(text),
            CanonicalForm::Givens(packed) => self.locate(packed).2,
        }
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.with_marks.len()
            + self.others.len()
            + self.partitions.iter().map(|partition| partition.indices.len()).sum::<usize>()
    }

    /// Whether there is no class.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn insert_class(&mut self, class: Class) -> bool {
        let packed = match class.0 {
            CanonicalForm::Marks(form) => return self.with_marks.insert(*form),
            CanonicalForm::Exact(text) => return self.others.insert(text),
            CanonicalForm::Givens(packed) => packed,
        };
        let (hash, partition, false) = self.locate(&packed) else { return false };
        let Partition { indices, chunks } = &mut self.partitions[partition];
        let index = indices.len();
        chunks.resize_with(index / CHUNK + 1, || Vec::with_capacity(CHUNK));
        chunks[index / CHUNK].push(packed);
        let index = u32::try_from(index).expect("no memory holds 2^36 forms");
        indices.insert_unique(hash, index, |&index| self.hasher.hash_one(form(chunks, index)));
        true
    }

    /// The hash of `packed`, its partition, and whether it is there.
    fn locate(&self, packed: &Packed) -> (u64, usize, bool) {
        let hash = self.hasher.hash_one(packed);
        // The table uses the lowest bits and the highest.
        let partition = (hash >> 40) as usize % PARTITIONS;
        let Partition { indices, chunks } = &self.partitions[partition];
        (hash, partition, indices.find(hash, |&index| form(chunks, index) == packed).is_some())
    }
}

impl fmt::Debug for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Classes").field("len", &self.len()).finish_non_exhaustive()
    }
}
