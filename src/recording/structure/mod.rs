//! What the objects of a run are to a reader: nodes, rows and grids, each with a name.
//! Pictures and labels both build on this.

pub(super) mod grid;
pub(super) mod holdings;
pub(super) mod kinds;
pub(super) mod nodes;
pub(super) mod strings;
pub(super) mod writing;
