//! The techniques by name, and sets of them.

use std::fmt;
use std::str::FromStr;

use super::chains::length_tenths;
use super::{Rating, Ratings};
use crate::names::{NameError, known_by_name};

/// A way to find a step. It displays as its name on the command line, such as `x-wing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// The last open cell of a house.
    FullHouse,
    /// The only place for a digit in a house.
    HiddenSingle,
    /// Pointing that leaves a hidden single.
    DirectPointing,
    /// Claiming that leaves a hidden single.
    DirectClaiming,
    /// A hidden pair that leaves a hidden single.
    DirectHiddenPair,
    /// The only candidate of a cell.
    NakedSingle,
    /// A hidden triple that leaves a hidden single.
    DirectHiddenTriple,
    /// In a box, a digit is confined to one line.
    Pointing,
    /// In a line, a digit is confined to one box.
    Claiming,
    /// Two cells of a house hold only two digits.
    NakedPair,
    /// In two lines, a digit is confined to two crossing lines.
    XWing,
    /// Two digits fit only two cells of a house.
    HiddenPair,
    /// Three cells of a house hold only three digits.
    NakedTriple,
    /// An X-wing on three lines.
    Swordfish,
    /// Three digits fit only three cells of a house.
    HiddenTriple,
    /// Either digit of a cell forces a third digit into one of two peers.
    XyWing,
    /// An XY-wing whose pivot holds the third digit too.
    XyzWing,
    /// Four cells must not be left with two digits that could be swapped.
    UniqueRectangle,
    /// A unique rectangle extended to six cells or more.
    UniqueLoop,
    /// Four cells of a house hold only four digits.
    NakedQuad,
    /// An X-wing on four lines.
    Jellyfish,
    /// Four digits fit only four cells of a house.
    HiddenQuad,
    /// Bivalue universal grave: not every cell and digit may be left with two options.
    Bug,
    /// Two cells must leave a candidate to each peer that they share.
    AlignedPairExclusion,
    /// A closed chain on one digit.
    XCycle,
    /// A closed chain of cells with two candidates.
    YCycle,
    /// A chain on one digit from an assumption to its denial.
    XChain,
    /// A closed chain with links of any kind.
    MixedCycle,
    /// A chain with links of any kind from an assumption to its denial.
    MixedChain,
    /// Three cells must leave a candidate to each peer that they share.
    AlignedTripletExclusion,
    /// An assumption leaves no way to place its digit everywhere.
    Nishio,
    /// Chains from each option of a cell or house agree.
    ForcingChain,
    /// Forcing chains whose links build on one another.
    DynamicChain,
    /// Dynamic chains that use pairs, intersections and X-wings on the way.
    DynamicPlus,
    /// A digit is tried, shown to fail, and taken back.
    Trial,
    /// Dynamic chains that use other chains on the way. They come before trials, but are so slow that
    /// they must be asked for by name: no group has them, nor does [`ALL`](Self::ALL).
    NestedChain,
}

/// Each technique with its name, its group, and its lowest rating in tenths.
const TABLE: [(Technique, &str, &str, u8); Technique::COUNT] = [
    (Technique::FullHouse, "full-house", "singles", 10),
    (Technique::HiddenSingle, "hidden-single", "singles", 12),
    (Technique::DirectPointing, "direct-pointing", "intersections", 17),
    (Technique::DirectClaiming, "direct-claiming", "intersections", 19),
    (Technique::DirectHiddenPair, "direct-hidden-pair", "subsets", 20),
    (Technique::NakedSingle, "naked-single", "singles", 23),
    (Technique::DirectHiddenTriple, "direct-hidden-triple", "subsets", 25),
    (Technique::Pointing, "pointing", "intersections", 26),
    (Technique::Claiming, "claiming", "intersections", 28),
    (Technique::NakedPair, "naked-pair", "subsets", 30),
    (Technique::XWing, "x-wing", "fish", 32),
    (Technique::HiddenPair, "hidden-pair", "subsets", 34),
    (Technique::NakedTriple, "naked-triple", "subsets", 36),
    (Technique::Swordfish, "swordfish", "fish", 38),
    (Technique::HiddenTriple, "hidden-triple", "subsets", 40),
    (Technique::XyWing, "xy-wing", "wings", 42),
    (Technique::XyzWing, "xyz-wing", "wings", 44),
    (Technique::UniqueRectangle, "unique-rectangle", "uniqueness", 45),
    (Technique::UniqueLoop, "unique-loop", "uniqueness", 46),
    (Technique::NakedQuad, "naked-quad", "subsets", 50),
    (Technique::Jellyfish, "jellyfish", "fish", 52),
    (Technique::HiddenQuad, "hidden-quad", "subsets", 54),
    (Technique::Bug, "bug", "uniqueness", 56),
    (Technique::AlignedPairExclusion, "aligned-pair-exclusion", "exclusions", 62),
    (Technique::XCycle, "x-cycle", "chains", 65),
    (Technique::YCycle, "y-cycle", "chains", 65),
    (Technique::XChain, "x-chain", "chains", 66),
    (Technique::MixedCycle, "mixed-cycle", "chains", 70),
    (Technique::MixedChain, "mixed-chain", "chains", 70),
    (Technique::AlignedTripletExclusion, "aligned-triplet-exclusion", "exclusions", 75),
    (Technique::Nishio, "nishio", "chains", 75),
    (Technique::ForcingChain, "forcing-chain", "chains", 80),
    (Technique::DynamicChain, "dynamic-chain", "chains", 85),
    (Technique::DynamicPlus, "dynamic-plus", "chains", 90),
    (Technique::Trial, "trial", "", u8::MAX),
    (Technique::NestedChain, "nested-chain", "", 95),
];

const GROUPS: [&str; 8] =
    ["singles", "intersections", "subsets", "fish", "wings", "uniqueness", "exclusions", "chains"];

impl Technique {
    pub(crate) const COUNT: usize = Self::NestedChain as usize + 1;

    /// Every technique but [`NestedChain`](Self::NestedChain), in the order in which they are tried.
    pub const ALL: &'static [Self] = Self::NAMED.split_at(Self::NestedChain as usize).0;

    const NAMED: &'static [Self] = &{
        let (mut all, mut index) = ([Self::Trial; Self::COUNT], 0);
        while index < Self::COUNT {
            all[index] = TABLE[index].0;
            assert!(all[index] as usize == index, "the table is in the order of the variants");
            index += 1;
        }
        all
    };

    /// The name, in lower case with hyphens.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The rating of the technique's simplest steps.
    pub const fn lowest_rating(self) -> Rating {
        Rating::from_tenths(TABLE[self as usize].3)
    }

    /// The ratings that the technique's steps can have, ascending.
    pub(crate) fn each_rating(self) -> impl Iterator<Item = Rating> {
        let (most_added, stride) = match self {
            Self::HiddenSingle => (3, 3),
            Self::UniqueRectangle => (3, 1),
            Self::UniqueLoop => (7, 1),
            Self::Bug => (6, 1),
            _ if self.group() == "chains" => (length_tenths(self, usize::MAX), 1),
            _ => (0, 1),
        };
        (0..=most_added).step_by(stride).map(move |added| self.lowest_rating().plus(added))
    }

    /// The range from the lowest to the highest of [`each_rating`](Self::each_rating).
    pub(crate) fn ratings(self) -> Ratings {
        let lowest = self.lowest_rating();
        Ratings::new(lowest, self.each_rating().last().unwrap_or(lowest))
    }

    /// Whether the technique is a full house, a hidden single or a naked single.
    pub fn is_single(self) -> bool {
        self.group() == "singles"
    }

    pub(crate) fn group(self) -> &'static str {
        TABLE[self as usize].2
    }

    /// The direct form of the technique, which goes on to place a digit, if it has one.
    fn direct(self) -> Option<Self> {
        match self {
            Self::Pointing => Some(Self::DirectPointing),
            Self::Claiming => Some(Self::DirectClaiming),
            Self::HiddenPair => Some(Self::DirectHiddenPair),
            Self::HiddenTriple => Some(Self::DirectHiddenTriple),
            _ => None,
        }
    }
}

known_by_name!(Technique, Self::NAMED);

/// The techniques that may be used.
///
/// A set parses from a list of techniques and groups with commas. A `-` or `no-` before a name
/// switches it off, and a list that starts with such a name starts from `all`. [`Technique::Trial`]
/// is on unless it is switched off.
///
/// ```
/// use sudoku_dlx::{Technique, Techniques};
///
/// let techniques: Techniques = "singles,subsets,-hidden-quad".parse()?;
/// assert!(techniques.contains(Technique::NakedPair) && techniques.contains(Technique::Trial));
/// assert!(!techniques.contains(Technique::HiddenQuad) && !techniques.contains(Technique::XWing));
/// # Ok::<(), sudoku_dlx::NameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Techniques(u64);

impl Techniques {
    /// Every technique but [`Technique::NestedChain`].
    pub const ALL: Self = Self((1 << Technique::ALL.len()) - 1);
    /// [`ALL`](Self::ALL) and nested chains, which rate the hardest puzzles as Sudoku Explainer
    /// does.
    pub const WITH_NESTED: Self = Self((1 << Technique::COUNT) - 1);
    /// No technique, not even trials.
    pub const NONE: Self = Self(0);

    /// Whether `technique` is in the set.
    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as usize & 1 != 0
    }

    pub(crate) fn nests(self) -> bool {
        self.contains(Technique::NestedChain)
    }

    /// This set with `technique` added.
    #[must_use]
    pub fn with(self, technique: Technique) -> Self {
        Self(self.0 | 1 << technique as usize)
    }

    /// This set without `technique`, and without its direct form if it has one.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        self.filter(|other| other != technique && Some(other) != technique.direct())
    }

    /// The techniques of this set that are also valid for a puzzle with several solutions.
    pub(crate) fn without_uniqueness(self) -> Self {
        self.filter(|technique| technique.group() != "uniqueness").without(Technique::Trial)
    }

    pub(crate) fn filter(self, is_kept: impl Fn(Technique) -> bool) -> Self {
        self.iter().filter(|&technique| is_kept(technique)).fold(Self::NONE, Self::with)
    }

    /// The techniques of the set, in the order of their declaration.
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::NAMED.iter().copied().filter(move |&technique| self.contains(technique))
    }

    fn named(name: &str) -> Option<Self> {
        let named =
            Self::WITH_NESTED.filter(|t| t.name() == name || !name.is_empty() && t.group() == name);
        match name {
            "all" => Some(Self::ALL),
            "none" => Some(Self::NONE),
            _ => Some(named).filter(|&named| named != Self::NONE),
        }
    }
}

impl Default for Techniques {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Debug for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl FromStr for Techniques {
    type Err = NameError;

    fn from_str(list: &str) -> Result<Self, NameError> {
        let mut techniques = Self::NONE.with(Technique::Trial);
        for (index, word) in list.to_ascii_lowercase().split(',').map(str::trim).enumerate() {
            let off = word.strip_prefix('-').or(word.strip_prefix("no-"));
            let name = off.unwrap_or(word.trim_start_matches('+'));
            let named = Self::named(name).ok_or_else(|| {
                let names: Vec<_> = Self::WITH_NESTED.iter().map(Technique::name).collect();
                let (groups, names) = (GROUPS.join(", "), names.join(", "));
                let expected = format!("a group (all, none, {groups}) or a technique ({names})");
                NameError::new(name, expected)
            })?;
            techniques = match off {
                Some(_) if index == 0 => named.iter().fold(Self::ALL, Self::without),
                Some(_) => named.iter().fold(techniques, Self::without),
                None => named.iter().fold(techniques, Self::with),
            };
        }
        Ok(techniques)
    }
}
