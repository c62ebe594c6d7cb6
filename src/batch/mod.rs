//! The ordered, bounded, parallel stream. It knows nothing of the work that it spreads.

mod shelf;
mod stream;

pub use shelf::Shelf;
pub use stream::{Next, Outlet, Stream};
