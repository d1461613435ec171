//! The solver, and everything that is recorded from its events.

mod frame;
mod growth;
mod moment;
mod seek;
mod solver;
mod step;
mod tree;
mod view;

pub use frame::Frame;
pub(crate) use frame::State;
pub(crate) use growth::{Cost, costs};
pub use moment::{Doing, Moment};
pub(crate) use solver::observe;
pub use solver::{Event, solve};
pub(crate) use step::{Phase, Step};
pub use tree::{Call, CallTree};
pub use view::View;
