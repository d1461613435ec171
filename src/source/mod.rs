//! A program's source, parsed once. This module knows nothing of a run.
//!
//! A [`SourceFile`] parses its text when it is first asked for its [`Syntax`]. That has the tree,
//! and an index of the [`Function`]s, whose statements and lookups are read when they are needed.
//! Code that serves all languages asks a [`Node`] for its [`Construct`], which comes from the
//! table of the [`Language`].

mod bindings;
mod body;
mod call;
mod construct;
mod file;
mod highlight;
mod index_flow;
mod indexing;
mod language;
mod node;
mod origins;
mod preprocessor;
mod snippet;
mod syntax;
mod tail;
mod term;

pub(crate) use body::{FunctionBody, Statement};
pub(crate) use construct::Construct;
pub(crate) use file::{Function, SourceFile};
pub(crate) use highlight::Highlight;
pub(crate) use index_flow::{IndexedRow, indexed_rows};
pub(crate) use indexing::{Index, Indexing, Lookup};
pub(crate) use language::Language;
pub(crate) use node::Node;
pub(crate) use origins::Origins;
pub(crate) use preprocessor::{Masked, blank};
pub(crate) use snippet::{Snippet, names_in_expression};
pub(crate) use syntax::{ParseCache, Syntax};
pub(crate) use term::{Term, TermKind};
