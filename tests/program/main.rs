//! The program, run as a user runs it. Tests that need an outside tool are ignored by default.

mod bad_input;
mod browser;
mod check;
mod check_reading;
mod docs;
mod embed;
mod embed_safety;
mod figures;
mod files;
mod geometry;
mod graphviz;
mod growth;
mod help;
mod json;
mod latex;
mod recording_input;
mod recording_properties;
mod recording_views;
mod slides;
mod support;
mod text;
mod textbook;
mod tmux;
