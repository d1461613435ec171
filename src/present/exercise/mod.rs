//! What an exercise gives the student, and what it leaves blank.

pub(super) mod answers;
pub(super) mod assignment;
pub(super) mod blanks;
mod handout;
mod printed;
mod stack_data;
