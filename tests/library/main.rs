//! The public API, held against an oracle that shares nothing with the solver.

mod oracle;
mod properties;
mod rules;
mod surface;
