//! The matrix as bits, with one puzzle in each 16-bit lane of a vector.
//!
//! ```text
//!            lane 0      lane 1            lane 15
//! cell 0   | 000010000 | 111111111 | ... | 100000110 |    nine candidate bits per lane:
//! cell 1   | 001001011 | 000000001 | ... | 010000000 |    the 729 options of its puzzle
//!   ...
//! cell 80  | 110000000 | 000101000 | ... | 111111111 |
//! ```
//!
//! [`sweep`] removes candidates in all lanes at once, without a branch or a shuffle. A lane that is
//! dead, solved or settled is then served alone. Lanes never affect one another, so results do not
//! depend on the vector width. [`reduce`] only settles puzzles, for the links, with the help of
//! [`look_ahead`]. [`search`], [`tally`] and [`walk`] also split them as [`split`] proposes: they are
//! the `simd` engine. [`haste`] speeds it where solutions abound, and [`rescue`] is its safety net.

mod haste;
mod look_ahead;
mod reduce;
mod rescue;
mod search;
mod set;
mod split;
mod state;
mod sweep;
mod tally;
mod transfer;
mod walk;

pub use reduce::{Reduced, Reducer};
pub use search::LaneSearcher;
pub use tally::LaneTallier;
pub use walk::LaneWalker;
