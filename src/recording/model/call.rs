//! One call of a recording: how it starts, and how it ends.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::value::ValueText;

#[derive(Clone)]
pub(crate) struct RecordedCall {
    pub(crate) index: usize,
    pub(crate) start: CallStart,
    /// `None` if the run ended first.
    pub(crate) finish: Option<Finish>,
    pub(crate) parent: Option<usize>,
    pub(crate) depth: u32,
    /// Counted from 1 over the whole run, with the calls inside folds.
    pub(crate) number: u64,
    /// Counted from 1 among its caller's callees.
    pub(crate) place: u32,
    /// Its events, from its start to its finish.
    pub(crate) life: Range<usize>,
    /// Whether it is ended by an exception that an earlier event has told of.
    pub(crate) passes_on: bool,
}

/// What a call's first event tells of it.
#[derive(Clone)]
pub(crate) struct CallStart {
    pub(crate) function: Rc<str>,
    /// Each parameter's name and value.
    pub(crate) arguments: Vec<(Rc<str>, ValueText)>,
    /// What else is known of the arguments whose text does not tell them from all others.
    pub(crate) partial: Box<[(Rc<str>, Partial)]>,
    /// Where the function is.
    pub(crate) file: Option<Rc<str>>,
    pub(crate) line: Option<u32>,
    /// The line from which its caller makes this call.
    pub(crate) from_line: Option<u32>,
    pub(crate) cached: bool,
    /// A generator that goes on. It has a number, but does not count as a call.
    pub(crate) resumed: bool,
    /// Only a recording by lines has these. They have no number, and no place in the call tree.
    pub(crate) is_helper: bool,
    pub(crate) fold: Option<Fold>,
    /// The work of this call and of the helpers below it. A fold has a sum for each of its levels. It is empty if
    /// no work is counted.
    pub(crate) work: Box<[u64]>,
}

/// What a folded call stands for, itself included.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(crate) struct Fold {
    pub(crate) calls: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) resumptions: u32,
    pub(crate) levels: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

#[derive(Clone)]
pub(crate) struct Finish {
    pub(crate) kind: End,
    pub(crate) value: Option<ValueText>,
    pub(crate) line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Returned,
    Raised,
    Yielded,
}

impl CallStart {
    /// `work` has a sum for each level, from the one that lies so many `levels` below this call.
    pub(crate) fn add_work(&mut self, work: &[u64], levels: usize) {
        if !work.is_empty() && self.work.len() < levels + work.len() {
            let zeros = std::iter::repeat(0);
            self.work = self.work.iter().copied().chain(zeros).take(levels + work.len()).collect();
        }
        self.work
            .iter_mut()
            .skip(levels)
            .zip(work)
            .for_each(|(sum, more)| *sum = sum.saturating_add(*more));
    }

    /// Includes the work of all the calls that are folded into this one.
    pub(crate) fn total_work(&self) -> Option<u64> {
        self.work.iter().copied().reduce(u64::saturating_add)
    }

    /// What this call stands for: itself alone, unless it is folded.
    pub(crate) fn extent(&self) -> Fold {
        let numbers = u32::from(!self.is_helper);
        let resumptions = u32::from(self.resumed) * numbers;
        self.fold.unwrap_or(Fold { calls: numbers - resumptions, resumptions, levels: 1 })
    }
}

impl RecordedCall {
    /// Its own number, or that of the last call folded into it.
    pub(crate) fn last_number(&self) -> u64 {
        let extent = self.start.extent();
        self.number + u64::from(extent.calls) + u64::from(extent.resumptions) - 1
    }

    pub(crate) fn deepest(&self) -> u32 {
        self.depth + self.start.extent().levels - 1
    }

    pub(crate) fn end(&self) -> Option<End> {
        self.finish.as_ref().map(|finish| finish.kind)
    }

    /// Returns its result, what it yields, or the exception that ends it.
    pub(crate) fn result(&self) -> Option<&ValueText> {
        self.finish.as_ref()?.value.as_ref()
    }

    /// Returns the text of [`Self::result`].
    pub(crate) fn value(&self) -> Option<&str> {
        self.result().map(ValueText::as_str)
    }
}

/// What is known of an argument whose text does not tell all. The numbers are only compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) struct Partial {
    /// Arguments that differ in this are different, as two objects are.
    pub(crate) identity: u32,
    /// Arguments that agree in this too are the same. Without it, that cannot be told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) contents: Option<u32>,
}

impl Partial {
    /// This goes with a text that is cut, if nothing else is known.
    pub(crate) const UNKNOWN: Self = Self { identity: 0, contents: None };
}

/// Returns `insert` for `Tree.insert` or `Tree::insert`.
pub(crate) fn unqualified(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}
