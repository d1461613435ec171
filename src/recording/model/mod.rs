//! A run as it was recorded: flat lists of calls and events, and the data at those events.

pub(super) mod builder;
mod call;
mod likeness;
mod limits;
pub(super) mod narrow;
pub(super) mod relay;
pub(crate) mod root;
pub(super) mod sieve;
mod stop;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub(crate) use call::{CallStart, End, Finish, Fold, Partial, RecordedCall};
pub(crate) use limits::{MOST_BYTES, MOST_CALLS, MOST_CELLS, MOST_DEPTH, MOST_OUTPUT};
pub(crate) use stop::{Crash, Stop};

use super::data::{Data, DataAtEvent, Datum, Value};

/// Calls are referred to by their index.
#[derive(Default)]
pub(crate) struct Recording {
    pub(crate) header: Header,
    /// In the order in which they start.
    pub(crate) calls: Vec<RecordedCall>,
    pub(crate) events: Vec<RecordedEvent>,
    /// All that was printed.
    pub(crate) output: String,
    pub(crate) data: Data,
    pub(crate) ending: Ending,
}

#[derive(Default)]
pub(crate) struct Header {
    pub(crate) program: Option<ProgramName>,
    /// Each file's name and text.
    pub(crate) sources: Vec<(String, String)>,
    /// In a part of a run: how many numbers come before its first call's.
    pub(crate) calls_before: u64,
    /// In a part of a run: the ranges that only the whole run could show to be such.
    pub(crate) ranges: Vec<RangeEnds>,
}

/// Two parameters of the root call that are a range of a row.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(crate) struct RangeEnds {
    pub(crate) of: String,
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) inclusive: bool,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct ProgramName {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) language: Option<String>,
}

pub(crate) enum RecordedEvent {
    Enter(usize),
    /// `text` is a part of the output. Between root calls, no call prints it.
    Print {
        call: Option<usize>,
        text: Range<usize>,
        line: Option<u32>,
    },
    Leave(usize),
    Exception(Box<Exception>),
}

/// An exception as it is raised or caught. Each call that it ends has an event of its own.
pub(crate) struct Exception {
    pub(crate) stage: Stage,
    /// The call that is running.
    pub(crate) call: Option<usize>,
    pub(crate) value: Option<Value>,
    /// The function that does it, if that is not shown, and its file.
    pub(crate) by: Option<Rc<str>>,
    pub(crate) file: Option<Rc<str>>,
    pub(crate) line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    Raised,
    Caught,
}

#[derive(Default)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Stop>,
    /// Where it failed.
    pub(crate) line: Option<u32>,
    /// What the recorder has to add, such as that it left something out.
    pub(crate) notes: Vec<String>,
    /// How many calls are different, which cannot be counted once some are folded.
    pub(crate) different: Option<u32>,
    /// Whether calls were left out to stay within the limits. A saved recording has only the note.
    pub(crate) lacks_calls: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    #[default]
    Finished,
    Failed,
    Stopped,
}

impl Header {
    /// The file that a call is in unless it names another.
    pub(crate) fn main_file(&self) -> Option<&str> {
        let named = self.program.as_ref().and_then(|program| program.file.as_deref());
        named.or(self.sources.first().map(|(name, _)| name.as_str()))
    }
}

impl Recording {
    pub(crate) fn output(&self) -> &str {
        &self.output
    }

    /// The call in which an event happens, if any, and the line.
    pub(crate) fn place_of(&self, event: &RecordedEvent) -> (Option<usize>, Option<u32>) {
        match *event {
            RecordedEvent::Enter(call) => (Some(call), self.calls[call].start.line),
            RecordedEvent::Print { call, line, .. } => (call, line),
            RecordedEvent::Leave(call) => {
                (Some(call), self.calls[call].finish.as_ref().and_then(|it| it.line))
            }
            RecordedEvent::Exception(ref exception) => (exception.call, exception.line),
        }
    }

    pub(crate) fn file_of_event<'a>(&'a self, event: &'a RecordedEvent) -> Option<&'a str> {
        match event {
            RecordedEvent::Exception(exception) if exception.file.is_some() => {
                exception.file.as_deref()
            }
            _ => self.file_of(self.place_of(event).0),
        }
    }

    /// The files that calls and events are in, each as often as it is named.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let of_exceptions = self.events.iter().filter_map(|event| match event {
            RecordedEvent::Exception(exception) => exception.file.as_deref(),
            _ => None,
        });
        self.calls.iter().filter_map(|call| call.start.file.as_deref()).chain(of_exceptions)
    }

    /// The file and the line at which the run failed, unless its last event shows them.
    pub(crate) fn failing_place(&self) -> Option<(Option<&str>, u32)> {
        let is_told = match self.events.last()? {
            &RecordedEvent::Leave(call) => self.calls[call].end() == Some(End::Raised),
            _ => false,
        };
        let line = self.ending.line.filter(|_| !is_told && self.outcome() == Outcome::Failed)?;
        Some((self.file_of(self.running_after(self.events.len())), line))
    }

    /// A call's variables as it starts. It has none where no data is recorded.
    pub(crate) fn parameters(&self, call: usize) -> &[(Rc<str>, Datum)] {
        self.data.at(self.calls[call].life.start).map_or(&[], |moment| moment.variables(call))
    }

    /// The data as a call starts, and as it ends.
    pub(crate) fn data_around(&self, call: usize) -> [Option<DataAtEvent<'_>>; 2] {
        let RecordedCall { life, finish, .. } = &self.calls[call];
        [self.data.at(life.start), self.data.at(life.end - 1).filter(|_| finish.is_some())]
    }

    /// Each call of a function that no other call of it waits for, with all the calls of it below that one.
    pub(crate) fn recursions(&self) -> Vec<Vec<usize>> {
        let (mut recursions, mut latest) = (Vec::<Vec<usize>>::new(), HashMap::new());
        for (index, call) in self.calls.iter().enumerate() {
            let place = latest.entry(&*call.start.function).or_insert(recursions.len());
            match recursions.get_mut(*place) {
                Some(calls) if self.calls[calls[0]].life.contains(&call.life.start) => {
                    calls.push(index)
                }
                _ => {
                    *place = recursions.len();
                    recursions.push(vec![index]);
                }
            }
        }
        recursions
    }

    pub(crate) fn is_recursive(&self) -> bool {
        let deepest = self.stack(self.has_calls().then(|| self.deepest_call()));
        let function = |place: usize| &self.calls[deepest[place]].start.function;
        (1..deepest.len()).any(|inner| (0..inner).any(|outer| function(inner) == function(outer)))
    }

    pub(crate) fn is_python(&self) -> bool {
        self.header.program.as_ref().is_some_and(|it| it.language.as_deref() == Some("python"))
    }

    pub(crate) fn first_number(&self) -> u64 {
        self.header.calls_before + 1
    }

    /// Its caller, its first callee, and the calls just before and after it.
    pub(crate) fn neighbours(&self, call: &RecordedCall) -> impl Iterator<Item = &RecordedCall> {
        let is_a_print = |event: &&RecordedEvent| matches!(event, RecordedEvent::Print { .. });
        let before = self.events[..call.life.start].iter().rev().find(|it| !is_a_print(it));
        let after = self.events[call.life.end..].iter().find(|it| !is_a_print(it));
        let beside = before.into_iter().chain(after).filter_map(|event| self.place_of(event).0);
        call.parent
            .into_iter()
            .chain(self.callees(call.index).next())
            .chain(beside)
            .map(|it| &self.calls[it])
    }

    /// The calls that a call makes itself, in order.
    pub(crate) fn callees(&self, call: usize) -> impl Iterator<Item = usize> {
        let is_callee =
            move |it: &usize| self.calls.get(*it).is_some_and(|it| it.parent == Some(call));
        std::iter::successors(Some(call + 1).filter(is_callee), move |&callee| {
            let end = self.calls[callee].life.end;
            Some(self.calls.partition_point(|later| later.life.start < end)).filter(is_callee)
        })
    }

    /// What happens outside all calls happens in the main file.
    pub(crate) fn file_of(&self, call: Option<usize>) -> Option<&str> {
        call.and_then(|call| self.calls[call].start.file.as_deref()).or(self.header.main_file())
    }

    /// Drops the files that no call is in, but for the main one.
    pub(crate) fn drop_unused_sources(&mut self) {
        let used: HashSet<String> = self
            .files()
            .chain(self.header.main_file())
            .collect::<HashSet<_>>()
            .into_iter()
            .map(Into::into)
            .collect();
        self.header.sources.retain(|(name, _)| used.contains(name));
    }

    /// The event in which this byte of the output is printed.
    pub(crate) fn event_printing(&self, offset: usize) -> Option<usize> {
        self.events.iter().position(
            |event| matches!(event, RecordedEvent::Print { text, .. } if text.contains(&offset)),
        )
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.ending.outcome
    }

    pub(crate) fn has_calls(&self) -> bool {
        !self.calls.is_empty()
    }

    pub(crate) fn reason(&self) -> Option<&Stop> {
        self.ending.reason.as_ref()
    }

    /// For each depth, the work of each call there, or of the calls there in one fold. It is empty if no
    /// work is counted.
    pub(crate) fn work_by_depth(&self) -> Vec<Vec<u64>> {
        let mut depths: Vec<Vec<u64>> = Vec::new();
        for call in &self.calls {
            for (depth, &work) in (call.depth as usize..).zip(&call.start.work) {
                depths.resize(depths.len().max(depth), Vec::new());
                depths[depth - 1].push(work);
            }
        }
        depths
    }

    pub(crate) fn total_calls(&self) -> u64 {
        self.calls.iter().map(|call| u64::from(call.start.extent().calls)).sum()
    }

    pub(crate) fn last_number(&self) -> u64 {
        self.calls.last().map_or(self.header.calls_before, RecordedCall::last_number)
    }

    pub(crate) fn max_depth(&self) -> u32 {
        self.calls.iter().map(RecordedCall::deepest).max().unwrap_or(0)
    }

    pub(crate) fn has_folds(&self) -> bool {
        self.calls.iter().any(|call| call.start.fold.is_some())
    }

    /// Where a run that did not finish was last seen.
    pub(crate) fn last_line(&self) -> Option<u32> {
        let running = self.running_after(self.events.len()).map(|call| &self.calls[call].start);
        self.ending.line.or(running.and_then(|start| start.from_line.or(start.line)))
    }

    /// The first call that is as deep as any.
    pub(crate) fn deepest_call(&self) -> usize {
        (0..self.calls.len()).rev().max_by_key(|&call| self.calls[call].depth).unwrap_or(0)
    }

    /// A call and those that wait for it, outermost first.
    pub(crate) fn stack(&self, top: Option<usize>) -> Vec<usize> {
        let mut stack: Vec<usize> =
            std::iter::successors(top, |&call| self.calls[call].parent).collect();
        stack.reverse();
        stack
    }

    /// The call that is running once this many events have happened.
    pub(crate) fn running_after(&self, events: usize) -> Option<usize> {
        match self.events[events.checked_sub(1)?] {
            RecordedEvent::Enter(call) => Some(call),
            RecordedEvent::Print { call, .. } => call,
            RecordedEvent::Leave(call) => self.calls[call].parent,
            RecordedEvent::Exception(ref exception) => exception.call,
        }
    }
}
