//! A recording's source files as one listing.

use crate::model::CodeLine;
use crate::recording::model::Recording;
use crate::recording::source::excerpts::shown_lines;
use crate::text::screen_line;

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
    /// Each file's name, with the number of each of its lines that is there and that line's place.
    places: Vec<(String, Vec<(u32, usize)>)>,
}

impl Listing {
    /// Where there are several files, each starts with its name. A blank line stands for lines that are left out.
    pub(crate) fn of(recording: &Recording, sources: Sources, dots: &str) -> Self {
        let mut files = Vec::new();
        for file in &recording.header.sources {
            let mut lines: Vec<(u32, &str)> = (1..).zip(file.text.lines()).collect();
            if sources == Sources::Excerpts {
                let shown = shown_lines(recording, file);
                lines.retain(|(number, _)| shown.contains(&(*number as usize)));
            }
            files.extend((!lines.is_empty()).then_some((&file.name, lines)));
        }
        let mut listing = Self::default();
        for (name, lines) in &files {
            if recording.header.sources.len() > 1 {
                listing.lines.push(code_line(None, name, dots));
            }
            listing.add_file(name, lines, dots);
        }
        listing
    }

    fn add_file(&mut self, name: &str, lines: &[(u32, &str)], dots: &str) {
        let mut places: Vec<(u32, usize)> = Vec::new();
        for &(number, text) in lines {
            if places.last().is_some_and(|(previous, _)| previous + 1 < number) {
                self.lines.push(code_line(None, "", dots));
            }
            places.push((number, self.lines.len()));
            self.lines.push(code_line(Some(number), text, dots));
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
    CodeLine { number, indent: line.len() - text.len(), text: text.into() }
}
