//! The moment at which a line is about to run for some time.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::{Error, invalid};
use crate::present::RecordedSubject;
use crate::recording::model::Recording;
use crate::text::{count, grouped, list};

#[derive(Clone, Copy)]
pub(crate) struct Visit<'a> {
    /// By default it is the main file.
    pub(crate) file: Option<&'a Path>,
    pub(crate) line: u32,
    /// Counted from 1.
    pub(crate) number: usize,
}

impl Recording {
    /// Gives the event and the line of each visit to a line of this file.
    fn visits_in(&self, file: Option<&str>) -> impl Iterator<Item = (usize, u32)> {
        let visits = (0..self.events.len()).filter(move |&event| {
            self.starts_a_visit(event) && self.file_of_event(&self.events[event]) == file
        });
        visits.filter_map(|event| Some((event, self.start_at(event)?.line)))
    }

    pub(in crate::present) fn find_visit(&self, visit: &Visit) -> Result<usize, Error> {
        let visits: Vec<_> = self.visits_in(self.file_named(visit.file)?).collect();
        let line = visit.line;
        let own: Vec<usize> = visits.iter().filter(|it| it.1 == line).map(|it| it.0).collect();
        if let Some(&event) = own.get(visit.number - 1) {
            return Ok(event);
        }
        let times = count(own.len() as u64, "time");
        let lines: BTreeSet<u32> = visits.iter().map(|&(_, line)| line).collect();
        let nearest = [lines.range(..line).next_back(), lines.range(line..).next()];
        let nearest = nearest.into_iter().flatten().map(|line| format!("line {line}"));
        Err(if self.lacks_lines() {
            invalid!(
                "line {line} runs {times} in the part of the run whose lines are recorded; pick a later call with --root"
            )
        } else if !own.is_empty() {
            let last = grouped(own.len() as u64);
            invalid!("line {line} runs only {times}; choose a visit from 1 to {last}")
        } else if lines.is_empty() {
            invalid!("line {line} runs {times} inside the calls that are shown; name another file")
        } else {
            let choices = list(nearest, "or");
            invalid!("line {line} runs {times} inside the calls that are shown; try {choices}")
        })
    }

    /// The path may start from the program's folder, or from any folder above that.
    fn file_named(&self, path: Option<&Path>) -> Result<Option<&str>, Error> {
        let Some(path) = path else { return Ok(self.header.main_file()) };
        let names: BTreeSet<&str> = self.files().chain(self.header.main_file()).collect();
        let named = names.iter().filter(|name| path.ends_with(name)).max_by_key(|it| it.len());
        named.map(|name| Some(*name)).ok_or_else(|| {
            let choices = list(names.iter(), "or");
            invalid!("no call of this run is in '{}'; name {choices}", path.display())
        })
    }
}

impl RecordedSubject {
    /// `Line 12, visit 3 of 17`, if a line is about to run at this event.
    pub(super) fn visit_in_words(&self, event: usize) -> Option<String> {
        let recording = &self.recording;
        let line = recording.start_at(event)?.line;
        let visits = recording.visits_in(recording.file_of_event(&recording.events[event]));
        let visits: Vec<_> = visits.filter(|&(_, its)| its == line).collect();
        let number = grouped(visits.partition_point(|&(its, _)| its <= event) as u64);
        let all =
            (!recording.lacks_lines()).then(|| format!(" of {}", grouped(visits.len() as u64)));
        Some(format!("Line {line}, visit {number}{}", all.unwrap_or_default()))
    }
}
