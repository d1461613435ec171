//! A recursion tracer for teaching. A really recursive Tower of Hanoi solver reports every call,
//! move and return, which shows that 2^n − 1 calls need only n frames of stack.
//!
//! | To | Use |
//! |---|---|
//! | set up the disks and rods | [`Puzzle`] |
//! | receive the events as they happen | [`solve`] |
//! | keep the calls, and print them | [`CallTree`], [`Format`], [`Style`] |
//! | show only a part of a long run | [`View`] |
//! | see the stack at one move | [`Moment`] |
//! | try moves against the rules | [`Rods`] |
//!
//! ```
//! use hanoi_trace::{CallTree, Format, Puzzle, Style, View};
//!
//! let tree = CallTree::record(&Puzzle::new(2)?, &View::all())?;
//! let mut trace = Vec::new();
//! tree.write(Format::Text, &Style::new(), &mut trace)?;
//! assert_eq!(String::from_utf8(trace)?, "\
//! depth
//!     1  hanoi(2, A, C, B)
//!     2  ├─ hanoi(1, A, B, C)
//!        │  └─ #1 move disk 1 from A to B
//!        ├─ #2 move disk 2 from A to C
//!     2  └─ hanoi(1, B, C, A)
//!           └─ #3 move disk 1 from B to C
//! 2 disks: 3 moves, 3 calls, stack depth 2
//! ");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` adds the `hanoi-trace` program. A library user can turn it off.

// Some private helpers serve only the program. The default build still reports unused ones.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// docs/architecture.md gives the order in which these may import each other.
mod error;

mod text;

mod limit;

#[cfg(feature = "cli")]
mod interrupt;

mod puzzle;

mod canvas;

mod model;

mod view;

#[cfg(feature = "cli")]
mod slides;

#[cfg(feature = "cli")]
mod stepper;

mod hanoi;

#[cfg(feature = "cli")]
mod source;

#[cfg(feature = "cli")]
mod value;

#[cfg(feature = "cli")]
mod recording;

#[cfg(feature = "cli")]
mod analysis;

#[cfg(feature = "cli")]
mod present;

#[cfg(feature = "cli")]
mod program;

#[cfg(feature = "cli")]
mod assignment;

#[cfg(feature = "cli")]
mod submissions;

#[cfg(feature = "cli")]
mod marking;

#[cfg(feature = "cli")]
mod notes;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
pub use cli::run_cli;
pub use error::Error;
pub use hanoi::{Call, CallTree, Doing, Event, Format, Frame, Moment, View, solve};
pub use model::{Direction, Style};
pub use puzzle::{BaseCase, IllegalMove, Move, Puzzle, Rod, Rods, Totals};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
