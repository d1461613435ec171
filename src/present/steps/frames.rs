//! The rows of the stack at one event: each call, where it stands, its statement and its variables.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::narration::line_in_words;
use super::statement::{Statements, TAIL_CALL, WrittenStatement};
use super::{brief_variables, variables};
use crate::analysis::names::StackNames;
use crate::analysis::statement::StatementStage;
use crate::model::FrameRow;
use crate::present::labels::wording::{IN_FULL, Wording, more_calls, spaced, verbs};
use crate::present::listing::Listing;
use crate::present::outline::{FIRST_SHOWN, LAST_SHOWN, LONGEST_ROW};
use crate::present::picture::StepContext;
use crate::recording::model::{End, RecordedCall, RecordedEvent, Recording, Stage};
use crate::text::{Accent, Label, label, ordinal, shortened};
use crate::value::Value;

/// The stack at one event. A call that ends there is still on it.
pub(crate) struct Stack<'a> {
    pub(crate) recording: &'a Recording,
    pub(crate) statements: &'a Statements,
    pub(crate) event: usize,
    /// Outermost first.
    pub(crate) calls: Vec<usize>,
    /// Whether a call that ends there has handed its result to its caller.
    pub(crate) has_handed_over: bool,
}

impl Stack<'_> {
    pub(crate) fn is_ending(&self) -> bool {
        matches!(self.recording.events[self.event], RecordedEvent::Leave(_))
    }

    /// Returns a note if the recording has data, but not at this event.
    pub(crate) fn note_on_data(&self) -> Option<&'static str> {
        let data = &self.recording.data;
        let is_missing =
            !self.calls.is_empty() && !data.is_empty() && data.at(self.event).is_none();
        is_missing.then_some("Variables are not recorded at this step.")
    }

    /// Returns the statement of the frame at this place in the stack.
    pub(crate) fn pending(&self, place: usize) -> Option<Rc<WrittenStatement>> {
        let (call, stage) = match self.calls.get(place + 1) {
            Some(&callee) if self.has_received(place) => (callee, StatementStage::Received),
            Some(&callee) => (callee, StatementStage::Awaited),
            None if self.is_ending() => (self.calls[place], StatementStage::Returning),
            None => return self.statements.upcoming(self.recording, self.event),
        };
        self.statements.at(self.recording, call, stage)
    }

    pub(crate) fn line(&self, place: usize) -> Option<u32> {
        match self.calls.get(place + 1) {
            Some(&callee) => self.recording.calls[callee].start.from_line,
            None => match &self.recording.events[self.event] {
                RecordedEvent::Exception(exception) if exception.by.is_some() => None,
                event => self.recording.place_of(event).1,
            },
        }
    }

    fn has_received(&self, place: usize) -> bool {
        self.has_handed_over && self.is_ending() && place + 2 == self.calls.len()
    }
}

pub(crate) struct FrameRows<'a> {
    pub(crate) stack: &'a Stack<'a>,
    pub(crate) wording: Wording<'a>,
    pub(crate) data: Option<&'a (StepContext<'a>, StackNames<'a>)>,
    pub(crate) shows_statements: bool,
    /// A longer statement is shortened.
    pub(crate) statement_columns: usize,
    /// Whether the running call may give away the result that it is about to return.
    pub(crate) shows_result: bool,
    /// A step has the code at hand, so its frames show their lines and have no resume points.
    pub(crate) listing: Option<&'a Listing>,
    pub(crate) waiting_rows: &'a WaitingRows,
}

/// Most frames of a step wait as they did in the last one. This has a row for each place in the stack.
#[derive(Default)]
pub(crate) struct WaitingRows(RefCell<HashMap<usize, (Waiting, FrameRow)>>);

/// The call that a frame waits for, and the address of the frame's variables.
type Waiting = (usize, *const (Rc<str>, Value));

impl FrameRows<'_> {
    pub(crate) fn all(&self) -> Vec<FrameRow> {
        let height = self.stack.calls.len();
        let row = |place| match self.listing {
            Some(listing) => self.remembered_row(place, listing),
            None => self.row(place),
        };
        let live = height - usize::from(self.stack.has_handed_over && self.stack.is_ending());
        if live <= LONGEST_ROW as usize {
            return (0..height).map(row).collect();
        }
        let hidden = FIRST_SHOWN as usize..live - LAST_SHOWN as usize;
        let call = label![self.wording.pen.dots(), " ", more_calls(hidden.len() as u64)];
        let omitted = FrameRow { call, ..FrameRow::default() };
        (0..hidden.start).map(row).chain([omitted]).chain((hidden.end..height).map(row)).collect()
    }

    fn remembered_row(&self, place: usize, listing: &Listing) -> FrameRow {
        let Some(waiting) = self.waiting(place) else { return self.row_that_opens(place, listing) };
        let mut rows = self.waiting_rows.0.borrow_mut();
        if let Some((_, row)) = rows.get(&place).filter(|(known, _)| *known == waiting) {
            return row.clone();
        }
        let row = self.row_that_opens(place, listing);
        if self.shows_only_plain_values(place) {
            rows.insert(place, (waiting, row.clone()));
        }
        row
    }

    /// It is missing unless the frame waits, and its variables have not changed in this step.
    fn waiting(&self, place: usize) -> Option<Waiting> {
        let ((context, _), calls) = (self.data?, &self.stack.calls);
        let has_waited = context.before.is_some_and(|before| {
            std::ptr::eq(before.variables(calls[place]), context.now.variables(calls[place]))
        });
        let callee =
            *calls.get(place + 1).filter(|_| has_waited && !self.stack.has_received(place))?;
        Some((callee, context.now.variables(calls[place]).as_ptr()))
    }

    /// An object may change while its frame waits, unless the frame knows it only by its name.
    fn shows_only_plain_values(&self, place: usize) -> bool {
        let Some((context, _)) = self.data else { return false };
        let call = &self.stack.recording.calls[self.stack.calls[place]];
        context.now.variables(call.index).iter().all(|(name, value)| {
            value.object().is_none()
                || self.wording.names_argument(call, name)
                    && brief_variables::adds_nothing(context, call, name, value)
        })
    }

    fn row_that_opens(&self, place: usize, listing: &Listing) -> FrameRow {
        let parts = |row: &FrameRow| {
            vec![row.statement.clone(), Label::joined(row.variables.iter().cloned(), ", ")]
        };
        let mut row = self.row_of_a_step(place, listing);
        let is_cut = |part: &Label| part.contains(self.wording.pen.dots());
        if is_cut(&row.statement) || row.variables.iter().any(is_cut) {
            let wording = Wording { columns: IN_FULL, ..self.wording };
            let uncut = Self { wording, statement_columns: IN_FULL, ..*self };
            row.in_full = parts(&uncut.row_of_a_step(place, listing));
        }
        row
    }

    /// Returns a row with the call, its line, and the variables that the call's label does not give.
    fn row_of_a_step(&self, place: usize, listing: &Listing) -> FrameRow {
        let (wording, call) = (self.wording, &self.stack.recording.calls[self.stack.calls[place]]);
        let pending = self.stack.pending(place);
        let statement = match pending.as_ref().filter(|it| !it.is_only_a_call()) {
            Some(pending) => pending.label(wording, self.statement_columns),
            None => {
                let is_tail_call = pending.is_some_and(|it| it.facts.is_tail_call);
                let remark =
                    Label::accented(Accent::Cool, if is_tail_call { TAIL_CALL } else { "" });
                spaced([self.line_as_written(place, listing), remark])
            }
        };
        let variables = self.variables(place, |context, name, value| {
            !brief_variables::adds_nothing(context, call, name, value)
        });
        FrameRow {
            depth: Some(call.depth),
            call: wording.call(call),
            statement,
            variables,
            ..FrameRow::default()
        }
    }

    /// The line is empty for a call that has only just started, or that has simply come to its end.
    fn line_as_written(&self, place: usize, listing: &Listing) -> Label {
        let Stack { recording, event, ref calls, .. } = *self.stack;
        let callee = calls.get(place + 1).map(|&callee| &recording.calls[callee]);
        let is_on_a_line = callee.is_some()
            || match recording.events[event] {
                RecordedEvent::Enter(_) => false,
                RecordedEvent::Leave(call) => recording.calls[call].end() == Some(End::Raised),
                _ => true,
            };
        let number = self.stack.line(place).filter(|_| is_on_a_line);
        let Some(index) = listing.locate(recording.file_of(Some(calls[place])), number) else {
            let awaited = callee.filter(|_| !self.stack.has_received(place));
            return label![awaited.map(waiting).unwrap_or_default()];
        };
        let line = listing.lines[index].text.plain();
        label![&*shortened(&line, self.statement_columns, self.wording.pen.dots())]
    }

    fn variables(
        &self,
        place: usize,
        keeps: impl Fn(&StepContext, &str, &Value) -> bool,
    ) -> Vec<Label> {
        let Some((context, names)) = self.data else { return Vec::new() };
        let context = &StepContext { wording: self.wording, ..*context };
        variables::of_call(context, names, self.stack.calls[place], |name, value| {
            keeps(context, name, value)
        })
    }

    fn row(&self, place: usize) -> FrameRow {
        let Stack { recording, event, ref calls, .. } = *self.stack;
        let call = &recording.calls[calls[place]];
        let (now, next_event) = match calls.get(place + 1).map(|&callee| &recording.calls[callee]) {
            Some(callee) if self.stack.has_received(place) => {
                (format!("{} {}", ordinal(callee.place), verbs(callee)[2]), callee.life.end)
            }
            Some(callee) => (waiting(callee), callee.life.end),
            None => (self.just_now(call), event + usize::from(!self.stack.is_ending())),
        };
        let is_running = place + 1 == calls.len();
        let pending = self.shows_statements.then(|| self.stack.pending(place)).flatten();
        // A call that stands alone says less than the resume point does.
        let is_a_lone_tail_call =
            pending.as_ref().is_some_and(|it| it.facts.is_tail_call && it.facts.is_a_lone_call);
        let pending = pending.filter(|it| !it.facts.is_a_lone_call);
        let next =
            self.next_action(recording.events.get(next_event), is_running && self.shows_result);
        let remark = is_a_lone_tail_call.then(|| Label::accented(Accent::Cool, TAIL_CALL));
        FrameRow {
            depth: Some(call.depth),
            call: self.wording.call(call),
            now: label![now],
            next: spaced([next, remark.unwrap_or_default()]),
            statement: pending
                .map(|it| it.label(self.wording, self.statement_columns))
                .unwrap_or_default(),
            variables: self.variables(place, |_, _, _| true),
            in_full: Vec::new(),
        }
    }

    fn just_now(&self, call: &RecordedCall) -> String {
        let words = match &self.stack.recording.events[self.stack.event] {
            RecordedEvent::Enter(_) if call.start.resumed => "just resumed",
            RecordedEvent::Enter(_) => "just called",
            RecordedEvent::Print { .. } => "printing",
            RecordedEvent::Leave(_) => "at its end",
            RecordedEvent::Exception(exception) if exception.stage == Stage::Raised => "raising",
            RecordedEvent::Exception(_) => "catching",
            RecordedEvent::Line { start, .. } => return format!("at {}", line_in_words(*start)),
        };
        words.into()
    }

    fn next_action(&self, event: Option<&RecordedEvent>, shows_result: bool) -> Label {
        let calls = &self.stack.recording.calls;
        match event {
            None => label!["stop"],
            Some(&RecordedEvent::Enter(callee)) => label![which_call(&calls[callee])],
            Some(RecordedEvent::Line { start, .. }) => label![line_in_words(*start)],
            Some(RecordedEvent::Print { .. }) => label!["print"],
            Some(RecordedEvent::Exception(exception)) if exception.stage == Stage::Raised => {
                label!["raise"]
            }
            Some(RecordedEvent::Exception(_)) => label!["catch"],
            Some(&RecordedEvent::Leave(call)) => {
                let result = shows_result.then(|| self.wording.result(&calls[call]));
                spaced([label![verbs(&calls[call])[0]], result.unwrap_or_default()])
            }
        }
    }
}

/// `in 2nd call (line 4)`
fn waiting(callee: &RecordedCall) -> String {
    let line = callee.start.from_line.map(|line| format!(" (line {line})"));
    format!("in {}{}", which_call(callee), line.unwrap_or_default())
}

/// A helper's calls are not counted among those of its caller.
fn which_call(callee: &RecordedCall) -> String {
    match callee.start.is_helper {
        true => callee.start.function.to_string(),
        false => format!("{} call", ordinal(callee.place)),
    }
}
