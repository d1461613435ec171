//! A recording's source files as one listing.

use std::ops::Range;

use crate::model::CodeLine;
use crate::recording::model::Header;
use crate::text::screen_line;

const MOST_COLUMNS: usize = 400;

impl Header {
    /// The file that a call is in unless it names another.
    pub(crate) fn main_file(&self) -> Option<&str> {
        let named = self.program.as_ref().and_then(|program| program.file.as_deref());
        named.or(self.sources.first().map(|(name, _)| name.as_str()))
    }

    /// Where there are several files, each starts with its name.
    pub(crate) fn listing(&self, dots: &str) -> Vec<CodeLine> {
        let mut listing = Vec::new();
        for (name, text) in &self.sources {
            if self.sources.len() > 1 {
                listing.push(CodeLine {
                    number: None,
                    indent: 0,
                    text: screen_line(name, MOST_COLUMNS, dots),
                });
            }
            listing.extend((1..).zip(text.lines()).map(|(number, line)| {
                let line = screen_line(line, MOST_COLUMNS, dots);
                let text = line.trim_start_matches(' ');
                CodeLine {
                    number: Some(number),
                    indent: line.len() - text.len(),
                    text: text.into(),
                }
            }));
        }
        listing
    }

    /// Each file's lines in the listing.
    pub(crate) fn spans(&self) -> Vec<Range<usize>> {
        let (heading, mut end) = (usize::from(self.sources.len() > 1), 0);
        let span = |(_, text): &(String, String)| {
            let start = end + heading;
            end = start + text.lines().count();
            start..end
        };
        self.sources.iter().map(span).collect()
    }

    /// The place of a file's line in the listing, if the sources have it.
    pub(crate) fn locate(
        &self,
        spans: &[Range<usize>],
        file: Option<&str>,
        line: Option<u32>,
    ) -> Option<usize> {
        let file = file.or(self.main_file())?;
        let span = &spans[self.sources.iter().position(|(name, _)| name == file)?];
        span.clone().nth(line?.checked_sub(1)? as usize)
    }
}
