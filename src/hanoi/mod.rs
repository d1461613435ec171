//! The solver, and what is made from its events.

mod call_tree;
mod exercise;
mod frame;
pub(crate) mod growth;
pub(crate) mod growth_views;
pub(crate) mod json;
mod merged;
mod moment;
pub(crate) mod move_list;
mod narration;
mod progress;
mod pseudocode;
mod seek;
mod shown;
mod solver;
mod stencil;
mod stepping;
mod subject;
mod trace;
mod tree;
mod view;
pub(crate) mod wording;
mod write;

pub use frame::Frame;
pub use moment::{Doing, Moment};
use progress::{Phase, Progress};
pub(crate) use shown::Hanoi;
use solver::solve_call;
pub use solver::{Event, solve};
pub(crate) use solver::{each_move, observe};
pub use tree::{Call, CallTree};
pub use view::View;
pub use write::Format;
