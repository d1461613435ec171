//! The program, run as a user runs it. Tests that need an outside tool are ignored by default.

mod bad_input;
mod files;
mod graphviz;
mod help;
mod json;
mod support;
mod text;
mod textbook;
