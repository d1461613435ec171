//! A call's work as JSON.

use serde::Serialize;

use super::line::JsonObject;
use crate::recording::model::{CallStart, Fold};

#[derive(Serialize)]
pub(crate) struct WorkJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    work: Option<u64>,
    /// Only a fold has it.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    work_by_depth: &'a [u64],
}

impl<'a> WorkJson<'a> {
    pub(crate) fn of(start: &'a CallStart) -> Self {
        Self {
            work: start.total_work(),
            work_by_depth: if start.fold.is_some() { &start.work } else { &[] },
        }
    }
}

pub(super) fn read(call: &JsonObject, fold: Option<Fold>) -> Result<Box<[u64]>, String> {
    let Some(work) = call.get::<u64>("work", "a whole number")? else { return Ok(Box::default()) };
    let by_depth: Vec<u64> =
        call.get("work_by_depth", "a list of whole numbers")?.unwrap_or(vec![work]);
    let adds_up =
        by_depth.iter().try_fold(0, |sum: u64, part| sum.checked_add(*part)) == Some(work);
    if !adds_up || by_depth.len() != fold.map_or(1, |fold| fold.levels as usize) {
        return Err(r#""work_by_depth" needs a number for each level of the call's fold, and they must add up to its "work""#.into());
    }
    Ok(by_depth.into())
}
