//! The scale of Sudoku Explainer, and the levels on it.

use std::fmt;
use std::str::FromStr;

use crate::names::{NameError, known_by_name, split_range};

/// A difficulty on the scale of Sudoku Explainer, in steps of a tenth. It displays as `3.2`.
///
/// ```
/// use sudoku_dlx::{Level, Rating};
///
/// let rating: Rating = "3.2".parse()?;
/// assert_eq!(rating, Rating::from_tenths(32));
/// assert_eq!(rating.level(), Level::Hard);
/// assert!(rating < Rating::BEYOND);
/// # Ok::<(), sudoku_dlx::NameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The rating of a grid that is full already.
    pub const ZERO: Self = Self(0);
    /// The rating of a puzzle on which every technique stalls. It displays as `9.5+`, and is above
    /// all others.
    pub const BEYOND: Self = Self(u8::MAX);
    /// The lowest rating, in tenths, that Sudoku Explainer gives a puzzle beyond our techniques.
    const LEAST_BEYOND: u8 = 95;

    /// The rating of `tenths / 10`.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating as a number. For [`BEYOND`](Self::BEYOND) it is 9.5, the lower bound.
    pub fn value(self) -> f64 {
        f64::from(self.lower_bound().0) / 10.0
    }

    pub(crate) fn lower_bound(self) -> Self {
        if self == Self::BEYOND { Self(Self::LEAST_BEYOND) } else { self }
    }

    /// The level that the rating falls in.
    pub fn level(self) -> Level {
        let mut levels = Level::ALL.iter().copied();
        levels.find(|level| level.ratings().contains(self)).unwrap_or(Level::Diabolical)
    }

    /// A number in the order of the ratings.
    pub(crate) fn tenths(self) -> u8 {
        self.0
    }

    /// The tenths by which this rating exceeds `other`. [`BEYOND`](Self::BEYOND) counts as 11.0.
    pub(crate) fn tenths_above(self, other: Self) -> usize {
        self.0.min(110).saturating_sub(other.0).into()
    }

    pub(crate) fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BEYOND => f.pad("9.5+"),
            Self(tenths) => f.pad(&format!("{}.{}", tenths / 10, tenths % 10)),
        }
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rating({self})")
    }
}

impl FromStr for Rating {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        if text.trim() == "9.5+" {
            return Ok(Self::BEYOND);
        }
        let tenths = text.trim().parse::<f64>().ok().map(|rating| 10.0 * rating);
        let tenths =
            tenths.filter(|&tenths| tenths >= 0.0 && (tenths - tenths.round()).abs() < 1e-6);
        let rating = tenths.map(|tenths| Self((tenths.round() as u8).min(u8::MAX - 1)));
        rating.ok_or_else(|| NameError::new(text, "a rating in tenths, such as 3.2"))
    }
}

/// An inclusive range of ratings. It parses from `3.0..4.4`, `7..`, `..2.3` or `3.2`.
///
/// [`Rating::BEYOND`] is in every range that reaches above 9.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratings {
    pub(crate) low: Rating,
    pub(crate) high: Rating,
}

impl Ratings {
    /// Every rating.
    pub const ALL: Self = Self { low: Rating::ZERO, high: Rating::BEYOND };

    /// The ratings from `low` to `high`.
    pub fn new(low: Rating, high: Rating) -> Self {
        Self { low, high }
    }

    /// Whether `rating` is in the range.
    pub fn contains(self, rating: Rating) -> bool {
        match rating {
            Rating::BEYOND => self.high.0 > Rating::LEAST_BEYOND,
            _ => (self.low..=self.high).contains(&rating),
        }
    }

    /// The highest rating that a step of a puzzle in the range can have.
    pub(crate) fn ceiling(self) -> Rating {
        if self.contains(Rating::BEYOND) { Rating::BEYOND } else { self.high }
    }
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.high {
            Rating::BEYOND => write!(f, "{}..", self.low),
            high => write!(f, "{}..{high}", self.low),
        }
    }
}

impl FromStr for Ratings {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let (low, high) = split_range(text);
        let range = Self {
            low: low.map_or(Ok(Rating::ZERO), str::parse)?,
            high: high.map_or(Ok(Rating::BEYOND), str::parse)?,
        };
        let is_range = range.low <= range.high && !text.trim().is_empty();
        if is_range { Ok(range) } else { Err(NameError::new(text, "a range from low to high")) }
    }
}

/// A band of ratings, as puzzle books name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Below 1.5.
    Easy,
    /// From 1.5 to 2.4.
    Medium,
    /// From 2.5 to 4.9.
    Hard,
    /// From 5.0.
    Diabolical,
}

impl Level {
    /// Every level, from the easiest.
    pub const ALL: &'static [Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical"][self as usize]
    }

    /// The ratings of this level.
    pub fn ratings(self) -> Ratings {
        let (low, high) = [(0, 14), (15, 24), (25, 49), (50, u8::MAX)][self as usize];
        Ratings::new(Rating(low), Rating(high))
    }
}

known_by_name!(Level, Self::ALL);
