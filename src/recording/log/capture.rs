//! Makes a [`Recording`] from a recorder's log and what the program printed.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::objects::Objects;
use super::records::{Entry, Logged, Record, records};
use super::survey::{Function, Survey};
use crate::recording::model::builder::Builder;
use crate::recording::model::sieve::Sieve;
use crate::recording::model::{End, Ending, Finish, Header, Outcome, Program, Recording, Stop};
use crate::recording::model::{MOST_CALLS, MOST_DEPTH, MOST_OUTPUT};
use crate::text::grouped;

/// What is known of a run apart from its log.
pub(crate) struct RunInfo<'a> {
    pub(crate) language: &'a str,
    pub(crate) main_file: &'a str,
    pub(crate) output: &'a [u8],
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Stop>,
}

/// The recording ends exactly at a limit, however far the program got past it. It has no sources yet.
pub(crate) fn capture(survey: &Survey, run: RunInfo) -> Recording {
    let mut capture = Capture {
        survey,
        main_file: run.main_file,
        room_for_helpers: MOST_CALLS.saturating_sub(survey.recursive_calls()),
        output: run.output,
        printed: 0,
        printing_line: None,
        builder: Builder::default(),
        objects: Objects::default(),
        threads: BTreeMap::new(),
        shown_thread: 0,
        notes: survey.notes.clone(),
        lacks_calls: false,
    };
    let limit = records(survey.log)
        .try_for_each(|record| capture.take(record))
        .and_then(|()| capture.print_up_to(usize::MAX));
    let Capture { builder, notes, lacks_calls, .. } = capture;
    let notes = notes.into_iter().collect();
    let (outcome, reason) = match limit {
        Err(passed) => (Outcome::Stopped, Some(passed)),
        Ok(()) if run.reason.is_none() && builder.running().is_some() => {
            (run.outcome, Some(Stop::ExitedEarly))
        }
        Ok(()) => (run.outcome, run.reason),
    };
    let program =
        Some(Program { file: Some(run.main_file.into()), language: Some(run.language.into()) });
    builder.finish(
        Header { program, sources: Vec::new() },
        Ending { outcome, reason, line: survey.failing_line, notes, different: None, lacks_calls },
    )
}

struct Capture<'a> {
    survey: &'a Survey<'a>,
    main_file: &'a str,
    /// How many more calls of functions that do not recurse can be shown. They never end a run.
    room_for_helpers: usize,
    output: &'a [u8],
    /// How much of the output is in the recording, and the line that prints what comes next.
    printed: usize,
    printing_line: Option<u32>,
    builder: Builder,
    objects: Objects<'a>,
    threads: BTreeMap<u32, Thread<'a>>,
    /// Whose calls the builder's stack holds, if it holds any.
    shown_thread: u32,
    notes: IndexSet<String>,
    lacks_calls: bool,
}

#[derive(Default)]
struct Thread<'a> {
    sieve: Sieve,
    /// The depth of its call that started while another thread's were shown.
    overlaps_from: Option<usize>,
    /// The results of calls that have yet to end, each with the call's depth.
    results: Vec<(usize, &'a str)>,
    /// The calls that an exception ended before the recorder could name it.
    raised_unnamed: Vec<usize>,
    /// The last call that an exception ended, if that call is shown.
    raised_last: Option<usize>,
}

/// An error says which limit is passed.
type WithinLimits = Result<(), Stop>;

impl<'a> Capture<'a> {
    fn take(&mut self, Record { thread: number, printed, event }: Record<'a>) -> WithinLimits {
        self.print_up_to(printed)?;
        let is_shown_thread = self.builder.running().is_none() || self.shown_thread == number;
        let thread = self.threads.entry(number).or_default();
        match event {
            Logged::Enter(entry) => self.enter(number, entry, is_shown_thread)?,
            Logged::Leave { kind, line, value } => self.leave(number, kind, line, value),
            Logged::Result(value) => thread.results.push((thread.sieve.depth(), value)),
            Logged::Exception(exception) => {
                for call in thread.raised_unnamed.drain(..).chain(thread.raised_last.take()) {
                    self.builder.amend_value(call, self.objects.text(exception));
                }
            }
            Logged::Print(line) => {
                self.printing_line = thread.sieve.line(line).filter(|_| is_shown_thread)
            }
            Logged::Quiet(id) => {
                if let Some(function) = self.survey.shown(id) {
                    self.note_missing_calls(function);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, number: u32, mut entry: Entry<'a>, is_shown_thread: bool) -> WithinLimits {
        self.printing_line = None;
        let thread = self.threads.entry(number).or_default();
        let Some(function) = self.survey.shown(entry.function) else {
            let function = self.survey.functions.get(&entry.function);
            let is_in_main_file = function.is_some_and(|it| *it.file == *self.main_file);
            thread.sieve.leave_out(entry.from_line, is_in_main_file, &self.builder);
            return Ok(());
        };
        if !is_shown_thread || thread.overlaps_from.is_some() {
            thread.sieve.leave_out(None, false, &self.builder);
            thread.overlaps_from.get_or_insert(thread.sieve.depth());
            self.notes
                .insert("Threads overlapped, and only the calls of the first are shown".into());
            return Ok(());
        }
        if !function.recurses {
            if self.room_for_helpers == 0 {
                thread.sieve.leave_out(entry.from_line, false, &self.builder);
                self.note_missing_calls(function);
                return Ok(());
            }
            self.room_for_helpers -= 1;
        }
        if self.builder.so_far().calls.len() == MOST_CALLS {
            return Err(Stop::TooManyCalls);
        }
        if self.builder.running().is_some_and(|caller| caller.depth == MOST_DEPTH) {
            return Err(Stop::TooDeep);
        }
        entry.from_line = thread.sieve.keep(entry.from_line);
        self.builder.enter(function.start(entry, &mut self.objects));
        self.shown_thread = number;
        Ok(())
    }

    fn leave(&mut self, number: u32, kind: End, line: Option<u32>, value: Option<&'a str>) {
        self.printing_line = None;
        let thread = self.threads.entry(number).or_default();
        let depth = thread.sieve.depth();
        thread.overlaps_from.take_if(|overlapping| *overlapping == depth);
        let result = thread.results.pop_if(|(owner, _)| *owner == depth);
        let value = value.or(result.filter(|_| kind == End::Returned).map(|(_, value)| value));
        let mut call = None;
        if thread.sieve.leave() {
            let value = value.map(|value| self.objects.text(value));
            call = self.builder.leave(Finish { kind, value, line });
        }
        if kind == End::Raised {
            thread.raised_last = call;
            thread.raised_unnamed.extend(call.filter(|_| value.is_none()));
        }
    }

    fn print_up_to(&mut self, end: usize) -> WithinLimits {
        let is_inside_a_letter =
            |at: &usize| self.output.get(*at).is_some_and(|b| b & 0xc0 == 0x80);
        let end = (end.min(self.output.len())..).find(|at| !is_inside_a_letter(at)).unwrap_or(end);
        if end <= self.printed {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&self.output[self.printed..end]);
        let room = MOST_OUTPUT - self.builder.so_far().output.len();
        self.builder.print(&text[..text.floor_char_boundary(room)], self.printing_line);
        self.printed = end;
        if text.len() > room {
            return Err(Stop::TooMuchOutput(MOST_OUTPUT as u64));
        }
        Ok(())
    }

    fn note_missing_calls(&mut self, Function { name, recurses, .. }: &Function) {
        let most = grouped(MOST_CALLS as u64);
        self.lacks_calls = true;
        self.notes.insert(if *recurses {
            format!("Some calls of {name} are left out; --function {name} keeps them all")
        } else if self.survey.has_recursion() {
            format!("Some calls of {name} are left out, to stay within {most} calls")
        } else {
            format!("Nothing recursed, and only the first calls are shown, {most} at most")
        });
    }
}
