//! A run as it was recorded: flat lists of calls and events, and the data at those events.

pub(super) mod builder;
mod call;
mod call_equality;
mod drawing;
pub(super) mod exceptions;
pub(super) mod filter;
mod limits;
mod lines;
pub(crate) mod narrow;
mod places;
mod relatives;
pub(crate) mod root;
mod stop;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use call::{CallStart, End, Finish, Fold, Partial, RecordedCall, unqualified};
pub(crate) use call_equality::HiddenState;
pub(crate) use drawing::{DrawingChange, RecordedDrawing};
pub(crate) use limits::{
    MOST_BYTES, MOST_CALLS, MOST_CELLS, MOST_DEPTH, MOST_LINES, MOST_OUTPUT, MOST_SHAPES,
};
pub(crate) use lines::StatementStart;
pub(crate) use stop::{Crash, Note, Stop};

use super::data::{Data, DataAtEvent};
use crate::source::SourceFile;
use crate::value::{Value, ValueText};

/// Calls are referred to by their index.
#[derive(Clone, Default)]
pub(crate) struct Recording {
    pub(crate) header: Header,
    /// In the order in which they start.
    pub(crate) calls: Vec<RecordedCall>,
    pub(crate) events: Vec<RecordedEvent>,
    /// All that was printed.
    pub(crate) output: String,
    pub(crate) data: Data,
    pub(crate) drawing: RecordedDrawing,
    pub(crate) ending: Ending,
}

#[derive(Clone, Default)]
pub(crate) struct Header {
    pub(crate) program: Option<ProgramName>,
    pub(crate) sources: Vec<Arc<SourceFile>>,
    /// The files that mention a floating-point type on a line that was not saved.
    pub(crate) floats_in: Vec<String>,
    /// In a part of a run: how many numbers come before its first call's.
    pub(crate) calls_before: u64,
    /// In a part of a run: the ranges that only the whole run could show to be such.
    pub(crate) ranges: Vec<RangeEnds>,
}

/// Two parameters of the root call that are a range of a row. The row's own parameter may stand for an end:
/// a pointer is the start and `to` is then a length, and a copy is both ends.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(crate) struct RangeEnds {
    pub(crate) of: String,
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) inclusive: bool,
}

impl RangeEnds {
    pub(crate) fn starts_at_its_row(&self) -> bool {
        self.from == self.of
    }

    pub(crate) fn is_a_pointer_and_a_length(&self) -> bool {
        self.starts_at_its_row() && !self.is_a_copy()
    }

    pub(crate) fn is_a_copy(&self) -> bool {
        self.to == self.of
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct ProgramName {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) language: Option<String>,
}

#[derive(Clone)]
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
    /// A statement or a test is about to run. Without a `start`, the recorder has no room for more lines.
    Line {
        call: usize,
        start: Option<StatementStart>,
    },
}

/// An exception as it is raised or caught. Each call that it ends has an event of its own.
#[derive(Clone)]
pub(crate) struct Exception {
    pub(crate) stage: Stage,
    /// The call that is running.
    pub(crate) call: Option<usize>,
    pub(crate) value: Option<ValueText>,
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

#[derive(Clone, Default)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Stop>,
    /// Where it failed.
    pub(crate) line: Option<u32>,
    pub(crate) notes: Vec<Note>,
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
        named.or(self.sources.first().map(|file| file.name.as_str()))
    }
}

impl Recording {
    pub(crate) fn output(&self) -> &str {
        &self.output
    }

    /// A call's variables as it starts. It has none where no data is recorded.
    pub(crate) fn parameters(&self, call: usize) -> &[(Rc<str>, Value)] {
        self.data.at(self.calls[call].life.start).map_or(&[], |moment| moment.variables(call))
    }

    /// The data as a call starts, and as it ends.
    pub(crate) fn data_around(&self, call: usize) -> [Option<DataAtEvent<'_>>; 2] {
        let RecordedCall { life, finish, .. } = &self.calls[call];
        [self.data.at(life.start), self.data.at(life.end - 1).filter(|_| finish.is_some())]
    }

    pub(crate) fn is_python(&self) -> bool {
        self.language() == Some("python")
    }

    pub(crate) fn is_in_c_family(&self) -> bool {
        matches!(self.language(), Some("c" | "cpp"))
    }

    fn language(&self) -> Option<&str> {
        self.header.program.as_ref()?.language.as_deref()
    }

    pub(crate) fn first_number(&self) -> u64 {
        self.header.calls_before + 1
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
}
