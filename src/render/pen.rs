//! Colour and glyphs for the terminal.

use owo_colors::{OwoColorize, XtermColors};

use super::{Label, Style};

/// Blue, orange and green from the 256-colour palette. They are mid-tones, so they read on light
/// and on dark backgrounds, and unlike the first 16 colours no theme redefines them.
pub(crate) const ROD_COLORS: [u8; 3] = [32, 166, 29];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    color: bool,
    ascii: bool,
}

impl Pen {
    pub(crate) fn new(style: &Style) -> Self {
        Self { color: style.color, ascii: style.ascii }
    }

    pub(crate) fn glyph<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    pub(crate) fn paint(self, label: &Label) -> String {
        let paint_span = |(text, rod): (&str, Option<crate::puzzle::Rod>)| match rod {
            Some(rod) if self.color => {
                text.color(XtermColors::from(ROD_COLORS[rod as usize])).to_string()
            }
            _ => text.to_string(),
        };
        label.spans().map(paint_span).collect()
    }

    /// Paints lines one below the other, without the spaces at their ends.
    pub(crate) fn paint_lines(self, lines: &[Label]) -> String {
        lines.iter().map(|line| self.paint(line).trim_end().to_string() + "\n").collect()
    }

    pub(crate) fn bold(self, text: &str) -> String {
        if self.color { text.bold().to_string() } else { text.to_string() }
    }
}
