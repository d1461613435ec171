//! Variables, objects, and the way back up.

mod exceptions;
mod generated;
mod inferences;
mod labels;
mod limits;
mod many_objects;
mod memory;
mod own_values;
mod parts;
mod pictures;
mod random_programs;
mod ranges;
mod recordings;
mod sameness;
mod statements;
mod values;
mod work;
mod worksheets;

use crate::saved::{Saved, object};
