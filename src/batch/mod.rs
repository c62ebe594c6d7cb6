//! Running work on this machine: an ordered, bounded, parallel stream, budgets and vector levels.

mod budget;
mod shelf;
mod stream;
mod vectors;

pub(crate) use budget::Deadline;
pub use budget::{Allowance, Budget, Stop};
pub use shelf::Shelf;
pub use stream::{Next, Outlet, Stream};
pub use vectors::Vectors;
