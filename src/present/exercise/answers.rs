//! The answers of an exercise: which of them are one answer, and whether the key has them whole.

use std::ops::Range;

use foldhash::HashMap;

use super::printed::on_the_way_down;
use crate::model::exercise::{BlankKind, Exercise};
use crate::present::labels::values::{ValueWriter, WHOLE, is_cut};
use crate::present::labels::wording::Wording;
use crate::recording::data::RESULT;
use crate::recording::model::{End, RecordedCall};
use crate::text::grouped;
use crate::value::{Value, named};

/// What an exercise needs to know of the whole run. Outside an exercise it is empty.
#[derive(Default)]
pub(crate) struct Answers {
    /// Each call's number for the blank of its result.
    pub(super) result_ids: Vec<u64>,
    /// Whether calls store their results, as in a memo.
    pub(super) are_stored: bool,
    printed_on_the_way_down: Vec<Range<usize>>,
}

impl Answers {
    pub(crate) fn of(wording: &Wording) -> Self {
        let Wording { recording, facts, .. } = wording;
        let stores_result = |call| facts.effects(recording).stores_result(call).any(|it| it);
        Self {
            result_ids: result_ids(wording),
            are_stored: recording.calls.iter().any(stores_result),
            printed_on_the_way_down: on_the_way_down(recording),
        }
    }

    /// Stored results are the answers to `--blank data`, so they are hidden with it.
    pub(crate) fn hide_stored_results(&self, exercise: &mut Exercise) {
        if self.are_stored && exercise.parts.contains(&BlankKind::Data) {
            exercise.parts.push(BlankKind::Result);
        }
    }

    /// A line's id is a position in the text that it was printed with.
    pub(super) fn is_printed_on_the_way_down(&self, id: u64) -> bool {
        let (spans, position) = (&self.printed_on_the_way_down, id as usize);
        let first_to_end_later = spans.partition_point(|span| span.end <= position);
        spans.get(first_to_end_later).is_some_and(|span| span.contains(&position))
    }
}

/// Calls that read alike and give one result would answer each other, so each gets the number of the first.
fn result_ids(wording: &Wording) -> Vec<u64> {
    let mut first = HashMap::default();
    let id = |call: &RecordedCall| {
        let words = (wording.call(call).plain(), call.value().map(String::from));
        *first.entry(words).or_insert(call.number)
    };
    wording.recording.calls.iter().map(id).collect()
}

/// Returns the result, if it is an object that the data holds.
pub(super) fn returned_object<'a>(wording: &Wording<'a>, call: &RecordedCall) -> Option<&'a Value> {
    let end = wording.recording.data_around(call.index)[1]?;
    named(end.variables(call.index), RESULT).filter(|it| it.object().is_some())
}

/// A recorder shortens a long result, but the data may still hold all of it.
pub(super) fn restored_result(wording: &Wording, call: &RecordedCall) -> Option<String> {
    call.result().filter(|it| is_cut(it) && call.end() == Some(End::Returned))?;
    let moment = wording.recording.data_around(call.index)[1]?;
    let writer = ValueWriter { moment, nodes: &wording.facts.nodes };
    let written = writer.value(returned_object(wording, call)?, WHOLE);
    (!written.is_cut).then_some(written.text)
}

/// Names the first call with an answer that the recording does not hold whole.
pub(crate) fn warning(wording: &Wording, exercise: &Exercise) -> Option<String> {
    let Wording { recording, facts, .. } = wording;
    let is_cut_short = |call: &RecordedCall, part: &BlankKind| match part {
        BlankKind::Call => {
            let mut arguments = call.start.arguments.iter();
            call.depth > 1
                && arguments.any(|(name, it)| is_cut(it) && !wording.names_argument(call, name))
        }
        BlankKind::Result => {
            call.end() != Some(End::Raised)
                && call.result().is_some_and(is_cut)
                && restored_result(wording, call).is_none()
        }
        BlankKind::Data => {
            let effects = facts.effects(recording);
            let changes = effects.choice(call.index).iter().chain(effects.effect(call.index));
            changes.filter_map(|it| it.value.as_ref()?.as_text()).any(is_cut)
        }
        BlankKind::Move => false,
    };
    let mut calls = recording.calls.iter();
    let call = calls.find(|call| exercise.parts.iter().any(|part| is_cut_short(call, part)))?;
    Some(format!(
        "An answer of call {} is too long to be recorded whole, so the key cannot give it; trace a smaller input.",
        grouped(call.number)
    ))
}
