//! The keys that a saved recording shares with the JSON documents of a run.

use std::ops::Not;

use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::recording::model::{CallStart, Fold, Outcome, ProgramName, Recording};

/// The keys that every document starts with.
#[skip_serializing_none]
#[derive(Serialize)]
pub(crate) struct HeadJson<'a> {
    version: u32,
    problem: &'static str,
    program: Option<&'a ProgramName>,
}

impl<'a> HeadJson<'a> {
    pub(crate) fn of(recording: &'a Recording) -> Self {
        Self { version: 1, problem: "program", program: recording.header.program.as_ref() }
    }
}

/// The keys of a call that stand only where they apply.
#[skip_serializing_none]
#[derive(Serialize)]
pub(crate) struct TraitsJson<'a> {
    #[serde(skip_serializing_if = "Not::not")]
    cached: bool,
    #[serde(skip_serializing_if = "Not::not")]
    resumed: bool,
    #[serde(skip_serializing_if = "Not::not")]
    helper: bool,
    folded: Option<Fold>,
    work: Option<u64>,
    work_by_depth: Option<&'a [u64]>,
}

impl<'a> TraitsJson<'a> {
    pub(crate) fn of(start: &'a CallStart) -> Self {
        let (folded, work) = (start.fold, start.total_work());
        let work_by_depth = folded.and(work).map(|_| &*start.work);
        Self {
            cached: start.cached,
            resumed: start.resumed,
            helper: start.is_helper,
            folded,
            work,
            work_by_depth,
        }
    }
}

#[skip_serializing_none]
#[derive(Serialize)]
pub(crate) struct EndingJson {
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<String>,
    pub(crate) line: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    pub(crate) different: Option<u32>,
}
