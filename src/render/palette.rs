//! The one look of all pictures. Paints are named by role, never by colour.
//!
//! The hues come from the Okabe–Ito set for colour-blind readers, darkened where text needs the
//! contrast. States also differ in weight and dashes, so that they survive greyscale print.

use crate::trace::State;

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Color(pub(crate) u32);

impl std::fmt::Display for Color {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "#{:06x}", self.0)
    }
}

pub(crate) const INK: Color = Color(0x1a1f26);
pub(crate) const SLATE: Color = Color(0x59636f);
const WHITE: Color = Color(0xffffff);
const AMBER: Color = Color(0xffe08a);
const BLUE: Color = Color(0x0059a8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    /// The class in SVG and Mermaid, and the style in TikZ.
    pub(crate) name: &'static str,
    pub(crate) fill: Option<Color>,
    /// The colour and width of the outline.
    pub(crate) stroke: Option<(Color, f64)>,
    pub(crate) dashed: bool,
}

impl Paint {
    pub(crate) const PLAIN: Self = Self::area("plain", Color(0xe6f0fb)).outlined(SLATE, 1.0);
    pub(crate) const DONE: Self = Self::area("done", Color(0xdfe2e6)).outlined(SLATE, 1.0);
    pub(crate) const LIVE: Self = Self::area("live", AMBER).outlined(INK, 2.5);
    pub(crate) const PENDING: Self = Self::area("pending", WHITE).outlined(SLATE, 1.0).dashed();

    const fn area(name: &'static str, fill: Color) -> Self {
        Self { name, fill: Some(fill), stroke: None, dashed: false }
    }

    const fn outlined(self, color: Color, width: f64) -> Self {
        Self { stroke: Some((color, width)), ..self }
    }

    const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// The paint of a call.
    pub(crate) fn of(state: Option<State>) -> Self {
        match state {
            None => Self::PLAIN,
            Some(State::Done) => Self::DONE,
            Some(State::OnStack) => Self::LIVE,
            Some(State::Pending) => Self::PENDING,
        }
    }
}
