//! Marking students' work.

pub(crate) mod hanoi;
pub(crate) mod submissions;
