//! The choices that change how a run looks.

use super::Mark;
use super::exercise::Exercise;
use super::worksheet::Paper;
use crate::error::Error;
use crate::text::{CallField, MoveField, Pen, Template};

/// How a [`CallTree`](crate::CallTree) is worded and drawn. Each format uses the choices that
/// apply to it.
///
/// ```
/// use hanoi_trace::Style;
///
/// let style = Style::new().with_call_text("solve({n}, {from}, {aux}, {to})")?.with_ascii(true);
/// assert!(style.with_move_text("{colour}").is_err());
/// # Ok::<(), hanoi_trace::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub(crate) call_text: Option<Template<CallField>>,
    /// As it was typed, since its placeholders depend on the subject.
    pub(crate) typed_call_text: Option<String>,
    /// Whether it is for a picture, in which floats are rounded.
    pub(crate) is_drawn: bool,
    pub(crate) move_text: Option<Template<MoveField>>,
    pub(crate) returns: bool,
    pub(crate) ascii: bool,
    pub(crate) color: bool,
    pub(crate) at: Option<Mark>,
    pub(crate) compact: bool,
    pub(crate) direction: Direction,
    /// Whether a tree may grow the other way in order to fit its paper.
    pub(crate) may_turn: bool,
    pub(crate) standalone: bool,
    /// In place of a picture's own heading. An empty one drops it.
    pub(crate) title: Option<String>,
    pub(crate) theme: Option<Theme>,
    /// In pixels.
    pub(crate) width: Option<u32>,
    pub(crate) exercise: Option<Exercise>,
    pub(crate) paper: Option<Paper>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Theme {
    #[default]
    Light,
    Dark,
    Print,
}

/// Which way a drawn tree grows from its root call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// Callees are below their caller.
    #[default]
    Down,
    /// Callees are to the right of their caller.
    Right,
}

impl Style {
    /// The default wording, without colour.
    pub fn new() -> Self {
        Self::default()
    }

    /// Labels calls with a template of `{n}`, `{from}`, `{to}`, `{aux}` and `{depth}`.
    pub fn with_call_text(self, template: &str) -> Result<Self, Error> {
        Ok(Self { call_text: Some(Template::parse(template)?), ..self })
    }

    /// Words moves with a template of `{number}`, `{disk}`, `{from}` and `{to}`.
    pub fn with_move_text(self, template: &str) -> Result<Self, Error> {
        Ok(Self { move_text: Some(Template::parse(template)?), ..self })
    }

    /// Text: gives each return a line.
    pub fn with_returns(self, returns: bool) -> Self {
        Self { returns, ..self }
    }

    /// Text: draws with ASCII only.
    pub fn with_ascii(self, ascii: bool) -> Self {
        Self { ascii, ..self }
    }

    /// Text: gives each rod a colour, by terminal escape codes.
    pub fn with_color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Text and pictures: marks the calls that are on the stack at this move.
    pub fn with_stack_at(self, move_number: u64) -> Self {
        Self { at: Some(Mark::Move(move_number.into())), ..self }
    }

    /// Pictures: draws small nodes.
    pub fn with_compact(self, compact: bool) -> Self {
        Self { compact, ..self }
    }

    /// Pictures: sets which way the tree grows.
    pub fn with_direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// TikZ: writes a whole document, not a fragment to `\input`.
    pub fn with_standalone(self, standalone: bool) -> Self {
        Self { standalone, ..self }
    }

    pub(crate) fn theme(&self) -> Theme {
        self.theme.unwrap_or_default()
    }

    /// A picture's own heading gives counts away, so an exercise has its task there.
    pub(crate) fn title_or(&self, own: String) -> String {
        self.title
            .clone()
            .or(self.exercise.as_ref().map(|_| "Fill in the gaps".into()))
            .unwrap_or(own)
    }

    pub(crate) fn pen(&self) -> Pen {
        Pen::new(self.color, self.ascii)
    }
}
