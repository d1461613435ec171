//! What an exercise gives the student, and what it leaves blank.

pub(super) mod assignment;
pub(super) mod blanks;
pub(super) mod data_blanks;
mod handout;
