//! Makes a [`Recording`] from a recorder's log and what the program printed.

use std::collections::BTreeMap;

use super::objects::Objects;
use super::records::{Entry, Logged, Record, records};
use super::survey::Survey;
use crate::recording::model::builder::Builder;
use crate::recording::model::sieve::Sieve;
use crate::recording::model::{Ending, Finish, Header, Outcome, Program, Recording};
use crate::recording::model::{MOST_CALLS, MOST_DEPTH, MOST_OUTPUT};
use crate::text::grouped;

pub(crate) const SMALLER_CALL: &str = "trace a smaller call with -e";

/// What is known of a run apart from its log.
pub(crate) struct Circumstances<'a> {
    pub(crate) language: &'a str,
    /// Each file's name and text, the program's own first.
    pub(crate) sources: Vec<(String, String)>,
    pub(crate) output: &'a [u8],
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<String>,
}

/// The recording ends exactly at a limit, however far the program got past it.
pub(crate) fn capture(survey: &Survey, run: Circumstances) -> Recording {
    let main_file = run.sources.first().map(|(name, _)| name.clone());
    let mut capture = Capture {
        survey,
        main_file: main_file.as_deref().unwrap_or_default(),
        output: run.output,
        printed: 0,
        printing_line: None,
        builder: Builder::default(),
        objects: Objects::default(),
        threads: BTreeMap::new(),
        shown_thread: 0,
        notes: survey.notes.clone(),
    };
    let limit = records(survey.log)
        .try_for_each(|record| capture.take(record))
        .and_then(|()| capture.print_up_to(usize::MAX));
    let Capture { builder, notes, .. } = capture;
    let (outcome, reason) = match limit {
        Err(passed) => (Outcome::Stopped, Some(passed)),
        Ok(()) if run.reason.is_none() && builder.running().is_some() => {
            (run.outcome, Some("the program exited before its calls returned".into()))
        }
        Ok(()) => (run.outcome, run.reason),
    };
    let program = Some(Program { file: main_file, language: Some(run.language.into()) });
    builder.finish(
        Header { program, sources: run.sources },
        Ending { outcome, reason, line: survey.failing_line, notes, different: None },
    )
}

struct Capture<'a> {
    survey: &'a Survey<'a>,
    main_file: &'a str,
    output: &'a [u8],
    /// How much of the output is in the recording, and the line that prints what comes next.
    printed: usize,
    printing_line: Option<u32>,
    builder: Builder,
    objects: Objects<'a>,
    threads: BTreeMap<u32, Thread>,
    /// Whose calls the builder's stack holds, if it holds any.
    shown_thread: u32,
    notes: Vec<String>,
}

#[derive(Default)]
struct Thread {
    sieve: Sieve,
    /// The depth of its call that started while another thread's were shown.
    overlaps_from: Option<usize>,
}

/// An error says which limit is passed.
type WithinLimits = Result<(), String>;

impl<'a> Capture<'a> {
    fn take(&mut self, Record { thread: number, printed, event }: Record<'a>) -> WithinLimits {
        self.print_up_to(printed)?;
        let is_shown_thread = self.builder.running().is_none() || self.shown_thread == number;
        let thread = self.threads.entry(number).or_default();
        match event {
            Logged::Enter(entry) => self.enter(number, entry, is_shown_thread)?,
            Logged::Leave { kind, line, value } => {
                thread.overlaps_from.take_if(|depth| *depth == thread.sieve.depth());
                if thread.sieve.leave() {
                    self.builder.leave(Finish {
                        kind,
                        value: value.map(|it| self.objects.text(it)),
                        line,
                    });
                }
                self.printing_line = None;
            }
            Logged::Print(line) => {
                self.printing_line = thread.sieve.line(line).filter(|_| is_shown_thread)
            }
            Logged::Quiet(id) => {
                if let Some(name) = self.survey.shown(id).map(|function| &function.name) {
                    self.note(format!(
                        "Some calls of {name} are left out; --function {name} keeps them all"
                    ));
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
            self.note("Threads overlapped, and only the calls of the first are shown".into());
            return Ok(());
        }
        if self.builder.so_far().calls.len() == MOST_CALLS {
            let most = grouped(MOST_CALLS as u64);
            return Err(format!(
                "it passed the limit of {most} calls; {SMALLER_CALL}, or count its calls with growth"
            ));
        }
        if self.builder.running().is_some_and(|caller| caller.depth == MOST_DEPTH) {
            let most = grouped(MOST_DEPTH);
            return Err(format!(
                "it passed the limit of depth {most}; check the base case, or {SMALLER_CALL}"
            ));
        }
        entry.from_line = thread.sieve.keep(entry.from_line);
        self.builder.enter(function.start(entry, &mut self.objects));
        self.shown_thread = number;
        Ok(())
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
            let most = MOST_OUTPUT >> 20;
            return Err(format!("it printed more than {most} MiB; print less, or {SMALLER_CALL}"));
        }
        Ok(())
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
