//! The one look of all pictures. Paints are named by role, never by colour.
//!
//! The hues come from the Okabe–Ito set for colour-blind readers, darkened where text needs the
//! contrast. States also differ in weight and dashes, so that they survive greyscale print.

use crate::model::{Face, State, Theme, Tint};

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rgb(pub(crate) u32);

impl std::fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "#{:06x}", self.0)
    }
}

/// A colour in each [`Theme`]: light, dark and print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color([u32; 3]);

impl Color {
    /// A program's own colour is the same in both themes, and a grey as bright as it in print.
    pub(crate) const fn fixed(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        let grey = (30 * red as u32 + 59 * green as u32 + 11 * blue as u32) / 100;
        Self([rgb, rgb, grey * 0x010101])
    }

    pub(crate) fn in_theme(self, theme: Theme) -> Rgb {
        Rgb(self.0[theme as usize])
    }
}

pub(crate) const INK: Color = Color([0x1a1f26, 0xeef1f5, 0x000000]);
pub(crate) const SLATE: Color = Color([0x59636f, 0xa5afbb, 0x000000]);
pub(crate) const PAPER: Color = Color([0xffffff, 0x12161c, 0xffffff]);
const MIST: Color = Color([0xaab2bc, 0x5b6573, 0x808080]);
const HAZE: Color = Color([0xdfe2e6, 0x303844, 0xd0d0d0]);
const ASH: Color = Color([0xeaecef, 0x2b323c, 0xeeeeee]);
const STONE: Color = Color([0xb9c0c9, 0x485260, 0xb4b4b4]);
const PEWTER: Color = Color([0x7d8794, 0x7d8794, 0x808080]);
const AMBER: Color = Color([0xffd666, 0x54400a, 0xd8d8d8]);
const BLUE: Color = Color([0x0059a8, 0x8cc4ff, 0x000000]);
const VERMILION: Color = Color([0xa33800, 0xffab7a, 0x000000]);
pub(crate) const GREEN: Color = Color([0x006650, 0x6fdcb8, 0x000000]);
const PURPLE: Color = Color([0x7a1f7a, 0xe9a8f0, 0x000000]);
const PALE_BLUE: Color = Color([0xe6f0fb, 0x1e2d40, 0xffffff]);
const PALE_RED: Color = Color([0xfde7df, 0x4a2416, 0xeeeeee]);
const PALE_GREEN: Color = Color([0xdff3ea, 0x153a2e, 0xeeeeee]);
const PALE_AMBER: Color = Color([0xffeab3, 0x453610, 0xd8d8d8]);
const SKY: Color = Color([0xc5dbf3, 0x2c4a6b, 0xffffff]);
/// The outline of a live call on a screen, where a dark page needs a bright one.
const EMBER: Color = Color([0x1a1f26, 0xffd666, 0x000000]);
/// For a live call that is too thin for an outline.
const GOLD: Color = Color([0xe6a800, 0xffd666, 0x808080]);
/// The colours that the player's style sheet uses, by their names there.
pub(crate) const PLAYER_COLORS: [(&str, Color); 14] = [
    ("paper", PAPER),
    ("ink", INK),
    ("slate", SLATE),
    ("mist", MIST),
    ("done", ASH),
    ("live", AMBER),
    ("live-edge", EMBER),
    ("disk", SKY),
    ("rod0", BLUE),
    ("rod1", VERMILION),
    ("rod2", GREEN),
    ("thin-live", GOLD),
    ("raised", PALE_RED),
    ("cached", PALE_GREEN),
];
/// In the order of [`Accent`](crate::text::Accent).
pub(crate) const ACCENT_COLORS: [Color; 5] = [BLUE, VERMILION, GREEN, PURPLE, SLATE];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    /// The class in SVG and Mermaid.
    pub(crate) name: &'static str,
    pub(crate) fill: Option<Color>,
    /// The colour and width of the outline.
    pub(crate) stroke: Option<(Color, f64)>,
    pub(crate) dashed: bool,
    /// As a turtle paints: with round ends and corners, and with holes where a polygon overlaps itself.
    pub(crate) is_a_pen: bool,
}

impl Paint {
    pub(crate) const PLAIN: Self = Self::area("plain", PALE_BLUE).outlined(SLATE, 1.0);
    pub(crate) const DONE: Self = Self::area("done", ASH).outlined(SLATE, 1.0);
    pub(crate) const LIVE: Self = Self::area("live", AMBER).outlined(INK, 2.5);
    pub(crate) const PENDING: Self = Self::area("pending", PAPER).outlined(SLATE, 1.0).dashed();
    pub(crate) const RAISED: Self = Self::area("raised", PALE_RED).outlined(VERMILION, 1.5);
    pub(crate) const CACHED: Self = Self::area("cached", PALE_GREEN).outlined(GREEN, 1.5);
    pub(crate) const REPEATED: Self = Self::area("repeated", PALE_AMBER).outlined(SLATE, 1.0);
    /// For rows so thin that a thick border would crowd their text.
    pub(crate) const LIVE_ROW: Self = Self::area("live-row", AMBER).outlined(INK, 1.25);
    pub(crate) const LEAVING: Self = Self::area("leaving", ASH).outlined(SLATE, 1.25).dashed();
    pub(crate) const SLOT: Self = Self::line("slot", MIST, 1.0).dashed();
    pub(crate) const PAPER: Self = Self::area("paper", PAPER);
    pub(crate) const BLANK: Self = Self::area("blank", PAPER).outlined(MIST, 1.0);
    pub(crate) const EDGE: Self = Self::line("edge", SLATE, 1.25);
    pub(crate) const DASHED_EDGE: Self = Self::line("dashed-edge", SLATE, 1.25).dashed();
    pub(crate) const LIVE_EDGE: Self = Self::line("live-edge", INK, 3.0);
    /// Arrowheads, and the triangle that stands for folded calls.
    pub(crate) const MARK: Self = Self::area("mark", SLATE);
    pub(crate) const GUIDE: Self = Self::line("guide", INK, 1.5).dashed();
    pub(crate) const GRID: Self = Self::line("grid", HAZE, 1.0);
    pub(crate) const DISK: Self = Self::area("disk", SKY).outlined(SLATE, 1.0);
    pub(crate) const CELL: Self = Self::area("cell", PAPER).outlined(SLATE, 1.0);
    pub(crate) const KEY_CELL: Self = Self::area("key-cell", ASH).outlined(SLATE, 1.0);
    pub(crate) const SHADED_CELL: Self = Self::area("shaded-cell", STONE).outlined(SLATE, 1.0);
    pub(crate) const WAITING_CELL: Self =
        Self::area("waiting-cell", PALE_AMBER).outlined(SLATE, 1.0);
    pub(crate) const RUNNING_CELL: Self = Self::area("running-cell", AMBER).outlined(SLATE, 1.0);
    pub(crate) const RUNNING_OUTLINE: Self = Self::line("running-outline", EMBER, 3.0);
    pub(crate) const CHANGED_OUTLINE: Self = Self::line("changed-outline", GREEN, 2.5);
    pub(crate) const READ_OUTLINE: Self = Self::line("read-outline", BLUE, 2.5);
    pub(crate) const READ_BAR: Self = Self::area("read-bar", BLUE);
    pub(crate) const WAITING_AREA: Self = Self::area("waiting-area", PALE_AMBER);
    pub(crate) const RUNNING_AREA: Self = Self::area("running-area", AMBER);
    pub(crate) const BAR: Self = Self::area("number-bar", PEWTER);
    /// A changed bar, a changed cell of a miniature, and the head of a changed link.
    pub(crate) const CHANGED: Self = Self::area("changed", GREEN);
    pub(crate) const FILLED: Self = Self::area("filled", INK);
    pub(crate) const LINK: Self = Self::line("link", SLATE, 1.5);
    pub(crate) const LIVE_LINK: Self = Self::line("live-link", INK, 2.5);
    pub(crate) const CHANGED_LINK: Self = Self::line("changed-link", GREEN, 4.0);
    pub(crate) const RODS: [Self; 3] =
        [Self::area("rod0", BLUE), Self::area("rod1", VERMILION), Self::area("rod2", GREEN)];
    pub(crate) const CALLS_CURVE: Self = Self::line("calls-curve", VERMILION, 3.0);
    pub(crate) const CALLS_POINT: Self = Self::area("calls-point", VERMILION);
    pub(crate) const STACK_CURVE: Self = Self::line("stack-curve", BLUE, 3.0).dashed();
    pub(crate) const STACK_POINT: Self = Self::area("stack-point", BLUE);

    pub(crate) const THIRD_CURVE: Self = Self::line("third-curve", GREEN, 1.5);
    pub(crate) const THIRD_POINT: Self = Self::area("third-point", GREEN);

    pub(crate) const TURTLE: Self =
        Self::area("turtle", Color::fixed(0x0072b2)).outlined(Color::fixed(0xffffff), 1.0);

    pub(crate) const fn canvas(background: u32) -> Self {
        Self::area("canvas", Color::fixed(background)).outlined(MIST, 1.0)
    }

    pub(crate) const fn pen(rgb: u32, width: f64) -> Self {
        Self { is_a_pen: true, ..Self::line("pen", Color::fixed(rgb), width) }
    }

    pub(crate) const fn pen_fill(rgb: u32) -> Self {
        Self { is_a_pen: true, ..Self::area("pen-fill", Color::fixed(rgb)) }
    }

    /// It lies around what the running call has drawn.
    pub(crate) const fn halo(width: f64) -> Self {
        Self { name: "halo", ..Self::pen(0xffc933, width) }
    }

    const fn line(name: &'static str, color: Color, width: f64) -> Self {
        Self { name, fill: None, stroke: Some((color, width)), dashed: false, is_a_pen: false }
    }

    const fn area(name: &'static str, fill: Color) -> Self {
        Self { name, fill: Some(fill), stroke: None, dashed: false, is_a_pen: false }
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
