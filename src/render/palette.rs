//! The one look of all pictures. Paints are named by role, never by colour.
//!
//! The hues come from the Okabe–Ito set for colour-blind readers, darkened where text needs the
//! contrast. States also differ in weight and dashes, so that they survive greyscale print.

use crate::run::{Face, State, Tint};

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
const MIST: Color = Color(0xaab2bc);
const WHITE: Color = Color(0xffffff);
const AMBER: Color = Color(0xffd666);
const BLUE: Color = Color(0x0059a8);
const VERMILION: Color = Color(0xa33800);
const GREEN: Color = Color(0x006650);
/// In the order of [`Accent`](crate::text::Accent).
pub(crate) const ACCENT_COLORS: [Color; 3] = [BLUE, VERMILION, GREEN];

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
    pub(crate) const DONE: Self = Self::area("done", Color(0xeaecef)).outlined(SLATE, 1.0);
    pub(crate) const LIVE: Self = Self::area("live", AMBER).outlined(INK, 2.5);
    pub(crate) const PENDING: Self = Self::area("pending", WHITE).outlined(SLATE, 1.0).dashed();
    pub(crate) const RAISED: Self = Self::area("raised", Color(0xfde7df)).outlined(VERMILION, 1.5);
    pub(crate) const CACHED: Self = Self::area("cached", Color(0xdff3ea)).outlined(GREEN, 1.5);
    pub(crate) const REPEATED: Self = Self::area("repeated", Color(0xffeab3)).outlined(SLATE, 1.0);
    /// For rows so thin that a thick border would crowd their text.
    pub(crate) const LIVE_ROW: Self = Self::area("live-row", AMBER).outlined(INK, 1.25);
    pub(crate) const SLOT: Self = Self::line("slot", MIST, 1.0).dashed();
    pub(crate) const PAPER: Self = Self::area("paper", WHITE);
    pub(crate) const EDGE: Self = Self::line("edge", SLATE, 1.25);
    pub(crate) const DASHED_EDGE: Self = Self::line("dashed-edge", SLATE, 1.25).dashed();
    pub(crate) const LIVE_EDGE: Self = Self::line("live-edge", INK, 3.0);
    /// Arrowheads, and the triangle that stands for folded calls.
    pub(crate) const MARK: Self = Self::area("mark", SLATE);
    pub(crate) const GUIDE: Self = Self::line("guide", INK, 1.5).dashed();
    pub(crate) const GRID: Self = Self::line("grid", Color(0xdfe2e6), 1.0);
    pub(crate) const DISK: Self = Self::area("disk", Color(0xc5dbf3)).outlined(SLATE, 1.0);
    pub(crate) const RODS: [Self; 3] =
        [Self::area("rod0", BLUE), Self::area("rod1", VERMILION), Self::area("rod2", GREEN)];
    pub(crate) const CALLS_CURVE: Self = Self::line("calls-curve", VERMILION, 3.0);
    pub(crate) const CALLS_POINT: Self = Self::area("calls-point", VERMILION);
    pub(crate) const STACK_CURVE: Self = Self::line("stack-curve", BLUE, 3.0).dashed();
    pub(crate) const STACK_POINT: Self = Self::area("stack-point", BLUE);

    pub(crate) const THIRD_CURVE: Self = Self::line("third-curve", GREEN, 1.5);
    pub(crate) const THIRD_POINT: Self = Self::area("third-point", GREEN);

    const fn line(name: &'static str, color: Color, width: f64) -> Self {
        Self { name, fill: None, stroke: Some((color, width)), dashed: false }
    }

    const fn area(name: &'static str, fill: Color) -> Self {
        Self { name, fill: Some(fill), stroke: None, dashed: false }
    }

    const fn outlined(self, color: Color, width: f64) -> Self {
        Self { stroke: Some((color, width)), ..self }
    }

    const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// At a marked moment, a call's state matters more than what comes of it.
    pub(crate) fn of(face: &Face) -> Self {
        face.state.map(Self::from).or(face.tint.map(Self::from)).unwrap_or(Self::PLAIN)
    }
}

impl From<State> for Paint {
    fn from(state: State) -> Self {
        match state {
            State::Done => Self::DONE,
            State::OnStack => Self::LIVE,
            State::Pending => Self::PENDING,
        }
    }
}

impl From<Tint> for Paint {
    fn from(tint: Tint) -> Self {
        match tint {
            Tint::Raised => Self::RAISED,
            Tint::Cached => Self::CACHED,
            Tint::Repeated => Self::REPEATED,
        }
    }
}
