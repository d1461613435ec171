//! A recording's source files as one listing.

use std::ops::Range;

use super::labels::wording::IN_FULL;
use crate::model::CodeLine;
use crate::model::picture::CutText;
use crate::recording::model::Recording;
use crate::recording::source::excerpts::shown_lines;
use crate::source::{Highlight, SourceFile, Syntax};
use crate::text::{Accent, Label, label, screen_line, tab_after};

const MOST_COLUMNS: usize = 400;

/// How much of the source a view holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sources {
    /// The user alone sees the view, so it has every line.
    Whole,
    /// The view can be published, so it has only the functions that it shows.
    Excerpts,
}

#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) lines: Vec<CodeLine>,
    pub(crate) cut_lines: Vec<CutText>,
    /// Each file's name, with the number of each of its lines that is there and that line's place.
    places: Vec<(String, Vec<(u32, usize)>)>,
}

impl Listing {
    /// Where there are several files, each starts with its name. A blank line stands for lines that are left out.
    pub(crate) fn of(recording: &Recording, sources: Sources, dots: &str) -> Self {
        let mut files = Vec::new();
        for file in &recording.header.sources {
            let shown = (sources == Sources::Excerpts).then(|| shown_lines(recording, file));
            let is_shown =
                |number: u32| shown.as_ref().is_none_or(|it| it.contains(&(number as usize)));
            let lines = highlighted_lines(file, is_shown, dots);
            files.extend((!lines.is_empty()).then_some((&file.name, lines)));
        }
        let mut listing = Self::default();
        for (name, lines) in files {
            if recording.header.sources.len() > 1 {
                listing.lines.push(code_line(None, name, dots));
            }
            listing.add_file(name, lines, dots);
        }
        listing
    }

    fn add_file(&mut self, name: &str, lines: Vec<(u32, CodeLine)>, dots: &str) {
        let mut places: Vec<(u32, usize)> = Vec::new();
        for (number, mut line) in lines {
            let shown = line.text.shortened(MOST_COLUMNS.saturating_sub(line.indent), dots);
            let whole = std::mem::replace(&mut line.text, shown.clone());
            self.cut_lines.extend(CutText::of(shown, whole));
            if places.last().is_some_and(|(previous, _)| previous + 1 < number) {
                self.lines.push(code_line(None, "", dots));
            }
            places.push((number, self.lines.len()));
            self.lines.push(line);
        }
        self.places.push((name.into(), places));
    }

    /// The place of a file's line in the listing, if it is there.
    pub(crate) fn locate(&self, file: Option<&str>, line: Option<u32>) -> Option<usize> {
        let (_, places) = self.places.iter().find(|(name, _)| Some(name.as_str()) == file)?;
        let index = places.binary_search_by_key(&line?, |&(number, _)| number).ok()?;
        Some(places[index].1)
    }
}

pub(super) fn code_line(number: Option<u32>, text: &str, dots: &str) -> CodeLine {
    let line = screen_line(text, MOST_COLUMNS, dots);
    let text = line.trim_start_matches(' ');
    CodeLine { number, indent: line.len() - text.len(), text: label![text] }
}

fn highlighted_lines(
    file: &SourceFile,
    is_shown: impl Fn(u32) -> bool,
    dots: &str,
) -> Vec<(u32, CodeLine)> {
    let highlights = file.syntax().map(Syntax::highlights).unwrap_or_default();
    let (mut lines, mut end) = (Vec::new(), 0);
    for (number, line) in (1..).zip(file.text.split_inclusive('\n')) {
        end += line.len();
        if is_shown(number) {
            let indent = code_line(None, line, dots).indent;
            let code = line.trim_start_matches([' ', '\t']);
            let start = end - code.len();
            let length = code.trim_end().ceil_char_boundary(4 * IN_FULL + 1);
            let text = highlighted(&file.text, start..start + length, &highlights, indent);
            let text = text.shortened(IN_FULL, dots);
            lines.push((number, CodeLine { number: Some(number), indent, text }));
        }
    }
    lines
}

/// Colours the `part` of a source that stands after an `indent`, and writes its tabs as spaces.
fn highlighted(
    source: &str,
    part: Range<usize>,
    highlights: &[(Range<usize>, Highlight)],
    indent: usize,
) -> Label {
    let mut label = Label::default();
    let mut push = |span: Range<usize>, accent| {
        for (place, text) in source.get(span).unwrap_or_default().split('\t').enumerate() {
            if place > 0 {
                label.push(&tab_after(indent + label.columns()));
            }
            label.push(&Label::accented_if(accent, text));
        }
    };
    let first = highlights.partition_point(|(span, _)| span.end <= part.start);
    let mut written = part.start;
    for (span, highlight) in
        highlights[first..].iter().take_while(|(span, _)| span.start < part.end)
    {
        let accent = match highlight {
            Highlight::Keyword => Accent::Cool,
            Highlight::Constant => Accent::Warm,
            Highlight::String => Accent::Fresh,
            Highlight::Comment => Accent::Muted,
        };
        let span = span.start.max(part.start)..span.end.min(part.end);
        push(written..span.start, None);
        written = span.end;
        push(span, Some(accent));
    }
    push(written..part.end, None);
    label
}
