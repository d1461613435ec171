//! Marking students' work.

pub(crate) mod hanoi;
