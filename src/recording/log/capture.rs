//! Makes a [`Recording`] from a recorder's log and what the program printed.

use std::collections::BTreeMap;
use std::mem::take;

use indexmap::IndexSet;

use super::exceptions::{ExceptionPlace, Exceptions};
use super::fields::Fields;
use super::records::{CallRecord, FunctionId, Logged, Record, records};
use super::survey::{LoggedFunction, Survey};
use super::texts::TextReader;
use super::values::LoggedValues;
use crate::recording::model::builder::Builder;
use crate::recording::model::filter::{CallFilter, EndedCall};
use crate::recording::model::{
    End, Ending, Finish, Header, Note, Outcome, ProgramName, Recording, Stage, Stop,
};
use crate::recording::model::{MOST_CALLS, MOST_DEPTH, MOST_OUTPUT, unqualified};

/// What is known of a run apart from its log.
pub(crate) struct RunInfo<'a> {
    pub(crate) language: &'a str,
    pub(crate) main_file: &'a str,
    pub(crate) output: &'a [u8],
    pub(crate) counts_work: bool,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Stop>,
}

/// The recording ends exactly at a limit, however far the program got past it. It has no sources yet.
pub(crate) fn capture<'a>(survey: &'a Survey<'a>, run: RunInfo<'a>) -> Recording {
    // Labels number their objects first, so that they are the same with data and without.
    let texts = survey.numbers_objects_in_data.then(|| {
        let mut labels = Capture::new(survey, &run, TextReader::default());
        let of_calls = |it: &Record| !it.event.is_data() && !matches!(it.event, Logged::Line(_));
        let _ = records(survey.log).filter(of_calls).try_for_each(|it| labels.take(it));
        labels.values.texts
    });
    let mut capture = Capture::new(survey, &run, texts.unwrap_or_default());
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
        Ok(()) => match run.reason {
            Some(Stop::TimedOut(timeout))
                if survey.has_recursion() && builder.running().is_none() =>
            {
                (run.outcome, Some(Stop::Waited(timeout)))
            }
            reason => (run.outcome, reason),
        },
    };
    let program =
        Some(ProgramName { file: Some(run.main_file.into()), language: Some(run.language.into()) });
    let mut recording = builder.finish(
        Header { program, ..Header::default() },
        Ending { outcome, reason, line: survey.failing_line, notes, different: None, lacks_calls },
    );
    drop_unrelated_shared(&mut recording, survey);
    recording
}

/// A recorder reports all globals. Those stay that a shown function names, or that change while it runs.
fn drop_unrelated_shared(recording: &mut Recording, survey: &Survey) {
    let names = survey.names_in_shown();
    // `node.left` names an object's field, and not the default that a Python class has for it.
    let fields = recording.data.field_names();
    let is_named = |name: &str| names.contains(unqualified(name)) && !fields.contains(name);
    if recording.data.shared_names().all(is_named) {
        return;
    }
    let is_inside_a_call = |event: usize| recording.running_after(event).is_some();
    let changing = recording.data.changing_shared(|name| !is_named(name), is_inside_a_call);
    recording.data =
        recording.data.keeping(|_| true, |name| is_named(name) || changing.contains(name));
}

struct Capture<'a> {
    survey: &'a Survey<'a>,
    main_file: &'a str,
    counts_work: bool,
    /// How many more calls of functions that do not recurse can be shown. They never end a run.
    room_for_helpers: usize,
    output: &'a [u8],
    /// How much of the output is in the recording, and the line that prints what comes next.
    printed: usize,
    printing_line: Option<u32>,
    printing_has_data: bool,
    builder: Builder,
    values: LoggedValues<'a>,
    threads: BTreeMap<u32, Thread<'a>>,
    /// Whose calls the builder's stack holds, if it holds any.
    shown_thread: u32,
    notes: IndexSet<Note>,
    lacks_calls: bool,
    /// Helpers are entered only while lines are being recorded.
    follows_lines: bool,
}

#[derive(Default)]
struct Thread<'a> {
    filter: CallFilter,
    /// The depth of its call that started while another thread's were shown.
    overlaps_from: Option<usize>,
    /// The results of calls that have yet to end, each with the call's depth.
    results: Vec<(usize, &'a str)>,
    /// The function of each logged frame.
    functions: Vec<FunctionId>,
    exceptions: Exceptions,
    /// Whether the data is whole for its next step, and the variables of the frame that this starts.
    has_data: bool,
    new_variables: Option<Fields<'a>>,
}

/// An error says which limit is passed.
type WithinLimits = Result<(), Stop>;

impl<'a> Capture<'a> {
    fn new(survey: &'a Survey<'a>, run: &RunInfo<'a>, texts: TextReader<'a>) -> Self {
        Self {
            survey,
            main_file: run.main_file,
            counts_work: run.counts_work,
            room_for_helpers: MOST_CALLS.saturating_sub(survey.recursive_calls()),
            output: run.output,
            printed: 0,
            printing_line: None,
            printing_has_data: false,
            builder: Builder::with_room_for(survey.recursive_calls().min(MOST_CALLS)),
            values: LoggedValues::new(texts),
            threads: BTreeMap::new(),
            shown_thread: 0,
            notes: survey.notes.iter().cloned().map(Note::Stated).collect(),
            lacks_calls: false,
            follows_lines: false,
        }
    }

    fn take(&mut self, Record { thread: number, printed, event }: Record<'a>) -> WithinLimits {
        self.print_up_to(printed)?;
        let is_shown_thread = self.builder.running().is_none() || self.shown_thread == number;
        let thread = self.threads.entry(number).or_default();
        match event {
            Logged::Enter(entry) => self.enter(number, entry, is_shown_thread)?,
            Logged::Leave { kind, line, value } => self.leave(number, kind, line, value),
            Logged::Discarded => (thread.has_data, thread.new_variables) = (false, None),
            Logged::Result(value) => thread.results.push((thread.filter.depth(), value)),
            Logged::Exception(exception) => {
                thread.exceptions.name(self.values.texts.exception(exception), &mut self.builder)
            }
            Logged::Handling { stage, function, line, value } => {
                let has_data = take(&mut thread.has_data);
                if is_shown_thread && self.handle(number, stage, function, line, value) && has_data
                {
                    self.builder.attach_data();
                }
            }
            Logged::Print(line) => {
                self.printing_line = thread.filter.line(line).filter(|_| is_shown_thread);
                self.printing_has_data = take(&mut thread.has_data) && is_shown_thread;
            }
            Logged::Line(start) => {
                let has_data = take(&mut thread.has_data);
                if thread.filter.is_running_kept() && self.builder.line(start) {
                    self.follows_lines = start.is_some();
                    if has_data {
                        self.builder.attach_data();
                    }
                }
            }
            Logged::Variables(depth, fields) if depth > thread.filter.depth() => {
                thread.new_variables = Some(fields)
            }
            Logged::Variables(depth, fields) => {
                if let Some(call) = thread.filter.kept_at(depth) {
                    let variables = self.values.variables(fields, self.builder.data());
                    self.builder.data().set_variables(call, variables);
                }
            }
            Logged::Shared(fields) => {
                let variables = self.values.variables(fields, self.builder.data());
                self.builder.data().set_shared(variables);
            }
            Logged::Object(record) => self.values.set_object(record, self.builder.data()),
            Logged::Data(present) => {
                thread.has_data = true;
                if let Some(identities) = present {
                    self.values.keep_only(identities, self.builder.data());
                }
            }
            Logged::Drawing(json) => match serde_json::from_str(json) {
                Ok(change) => self.builder.draw(change),
                Err(_) => drop(self.notes.insert(Note::DrawingHasBadNumbers)),
            },
            Logged::Work(work) if is_shown_thread => self.builder.add_work(&[work]),
            Logged::Quiet(id) => {
                if let Some(function) = self.survey.shown(id) {
                    self.note_missing_calls(function);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn enter(
        &mut self,
        number: u32,
        mut entry: CallRecord<'a>,
        is_shown_thread: bool,
    ) -> WithinLimits {
        (self.printing_line, self.printing_has_data) = (None, false);
        let thread = self.threads.entry(number).or_default();
        let (has_data, variables) = (take(&mut thread.has_data), thread.new_variables.take());
        thread.functions.push(entry.function);
        let caller = self.builder.running().filter(|_| thread.filter.is_running_kept());
        let is_entered = self.follows_lines && caller.is_some_and(|it| it.depth < MOST_DEPTH);
        let function = self.survey.functions.get(&entry.function);
        let Some(function) = function.filter(|it| it.is_shown || is_entered) else {
            let is_in_main_file = function.is_some_and(|it| *it.file == *self.main_file);
            thread.filter.leave_out(entry.from_line, is_in_main_file, &self.builder);
            return Ok(());
        };
        if !is_shown_thread || thread.overlaps_from.is_some() {
            thread.filter.leave_out(None, false, &self.builder);
            thread.overlaps_from.get_or_insert(thread.filter.depth());
            self.notes.insert(Note::ThreadsOverlapped);
            return Ok(());
        }
        if function.is_shown && !function.recurses {
            if self.room_for_helpers == 0 {
                thread.filter.leave_out(entry.from_line, false, &self.builder);
                self.note_missing_calls(function);
                return Ok(());
            }
            self.room_for_helpers -= 1;
        }
        if function.is_shown && self.builder.so_far().last_number() == MOST_CALLS as u64 {
            return Err(Stop::TooManyCalls);
        }
        if self.builder.running().is_some_and(|caller| caller.depth == MOST_DEPTH) {
            return Err(Stop::TooDeep);
        }
        entry.from_line = thread.filter.keep(entry.from_line, &self.builder);
        let (call, variables) = (self.builder.so_far().calls.len(), variables.filter(|_| has_data));
        self.builder.enter(function.start(entry, variables.clone(), &mut self.values));
        if self.counts_work {
            self.builder.add_work(&[0]);
        }
        if let Some(fields) = variables {
            let variables = self.values.variables(fields, self.builder.data());
            self.builder.data().set_variables(call, variables);
            self.builder.attach_data();
        }
        self.shown_thread = number;
        Ok(())
    }

    fn leave(&mut self, number: u32, kind: End, line: Option<u32>, value: Option<&'a str>) {
        (self.printing_line, self.printing_has_data) = (None, false);
        let thread = self.threads.entry(number).or_default();
        let has_data = take(&mut thread.has_data);
        let is_shown_thread = thread.overlaps_from.is_none() && self.shown_thread == number;
        if kind == End::Raised
            && is_shown_thread
            && !thread.exceptions.has_reached_the_running_call(&thread.filter)
        {
            let function = thread.functions.last().copied();
            if self.handle(number, Stage::Raised, function, line, value) && has_data {
                self.builder.attach_data();
            }
        }

        let thread = self.threads.entry(number).or_default();
        let depth = thread.filter.depth();
        thread.functions.pop();
        thread.overlaps_from.take_if(|overlapping| *overlapping == depth);
        let result = thread.results.pop_if(|(owner, _)| *owner == depth);
        let value = value.or(result.filter(|_| kind == End::Returned).map(|(_, value)| value));
        let ended = thread.filter.leave();
        let was_shown = ended == EndedCall::Kept;
        if was_shown {
            let value = value.map(|it| match kind {
                End::Raised => self.values.texts.exception(it),
                End::Returned | End::Yielded => self.values.texts.value(it),
            });
            self.builder.leave(Finish { kind, value, line });
        }
        let Thread { exceptions, filter, .. } = thread;
        exceptions.forget_frame(filter);
        let is_reported = kind == End::Raised
            && exceptions.pass_up(ended, value.is_some(), filter, &mut self.builder);
        if has_data && (was_shown || is_reported) {
            self.builder.attach_data();
        }
    }

    /// Says whether this makes an event.
    fn handle(
        &mut self,
        number: u32,
        stage: Stage,
        function: Option<FunctionId>,
        line: Option<u32>,
        value: Option<&'a str>,
    ) -> bool {
        (self.printing_line, self.printing_has_data) = (None, false);
        let Thread { exceptions, filter, functions, .. } = self.threads.entry(number).or_default();
        let place = ExceptionPlace {
            function: function.and_then(|id| self.survey.functions.get(&id)),
            is_shown: filter.is_running_kept() && functions.last() == function.as_ref(),
            line,
        };
        exceptions.handle(
            stage,
            value.map(|it| self.values.texts.exception(it)),
            place,
            filter,
            &mut self.builder,
        )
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
        if take(&mut self.printing_has_data) && self.builder.running().is_some() {
            self.builder.attach_data();
        }
        self.printed = end;
        if text.len() > room {
            return Err(Stop::TooMuchOutput(MOST_OUTPUT as u64));
        }
        Ok(())
    }

    fn note_missing_calls(&mut self, LoggedFunction { name, recurses, .. }: &LoggedFunction) {
        self.lacks_calls = true;
        self.notes.insert(if *recurses {
            Note::RecursedTooLate(name.clone())
        } else if self.survey.has_recursion() {
            Note::NoRoomForHelper(name.clone())
        } else {
            Note::NoRoomWithoutRecursion
        });
    }
}
