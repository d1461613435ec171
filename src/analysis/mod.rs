//! What a recording means, as plain data. Nothing here knows a width, a sentence or an exercise.

pub(crate) mod effects;
pub(crate) mod growth;
pub(crate) mod ranges;
pub(crate) mod statement;
pub(crate) mod structure;
