//! Colour and glyphs for the terminal.

use owo_colors::{OwoColorize, XtermColors};

use super::{Accent, Label};

/// Blue, orange, green, purple and grey from the 256-colour palette. They are mid-tones, so they read on light
/// and on dark backgrounds, and unlike the first 16 colours no theme redefines them.
const ACCENT_CODES: [u8; 5] = [32, 166, 29, 133, 244];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    color: bool,
    ascii: bool,
}

impl Pen {
    pub(crate) fn new(color: bool, ascii: bool) -> Self {
        Self { color, ascii }
    }

    /// The place of an accent in the terminal's palette, if colour is in use.
    pub(crate) fn color_of(self, accent: Option<Accent>) -> Option<u8> {
        accent.filter(|_| self.color).map(|accent| ACCENT_CODES[accent as usize])
    }

    pub(crate) fn dots(self) -> &'static str {
        self.glyph("…", "...")
    }

    pub(crate) fn glyph<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    pub(crate) fn paint(self, label: &Label) -> String {
        let mut painted = String::new();
        self.paint_onto(&mut painted, label);
        painted
    }

    pub(crate) fn paint_onto(self, painted: &mut String, label: &Label) {
        for (text, accent) in label.spans() {
            match self.color_of(accent) {
                Some(code) => *painted += &text.color(XtermColors::from(code)).to_string(),
                None => *painted += text,
            }
        }
    }

    /// Paints lines one below the other, without the spaces at their ends.
    pub(crate) fn paint_lines(self, lines: &[Label]) -> String {
        lines.iter().map(|line| self.paint(line).trim_end().to_string() + "\n").collect()
    }

    pub(crate) fn bold(self, text: &str) -> String {
        if self.color { text.bold().to_string() } else { text.to_string() }
    }
}
