//! The size, colour and weight of text.

use crate::view::palette::{Color, INK, SLATE};

/// The size of ordinary text.
pub(crate) const EM: f64 = 16.0;
pub(crate) const LINE_HEIGHT: f64 = 1.2 * EM;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) color: Color,
    pub(crate) bold: bool,
    pub(crate) is_monospaced: bool,
}

impl Font {
    pub(crate) const BODY: Self = Self { size: EM, color: INK, bold: false, is_monospaced: false };
    pub(crate) const CODE: Self = Self { is_monospaced: true, ..Self::BODY };
    pub(crate) const MUTED: Self = Self { color: SLATE, ..Self::BODY };
    pub(crate) const STRONG: Self = Self { bold: true, ..Self::BODY };

    pub(crate) const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }
}
