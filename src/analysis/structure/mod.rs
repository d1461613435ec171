//! What the objects of a run are to a reader: nodes, rows and grids, each with a name.
//! Pictures and labels both build on this.

pub(crate) mod grid;
pub(crate) mod holdings;
pub(crate) mod kinds;
pub(crate) mod nodes;
pub(crate) mod strings;
pub(crate) mod writing;
