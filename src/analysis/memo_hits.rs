//! Finds the hits of a hand-made memo: calls that repeat an earlier call, but make no calls where that
//! one made some.
//!
//! In `fib(5, memo)`, the second `fib(3, memo)` is a hit. A shared input that changes, such as the memo
//! itself, does not count as an argument.
//!
//! Known problem: state outside the arguments is ignored, so a parser's calls may be taken for hits.

use std::collections::HashSet;

use super::effects::Effects;
use super::shared_inputs::SharedInputs;
use crate::recording::model::{End, RecordedCall, Recording};

/// Returns the indices of the calls that are hits.
pub(super) fn find(
    recording: &Recording,
    inputs: &SharedInputs,
    effects: &Effects,
) -> HashSet<usize> {
    let (mut worked_out, mut seen) = (HashSet::new(), HashSet::new());
    // In backtracking, the choices so far set a call apart, though they are not among its arguments.
    let counts = |call: &&RecordedCall| {
        !call.start.resumed && !call.start.cached && !effects.backtracks(&call.start.function)
    };
    for call in recording.calls.iter().filter(counts) {
        let is_a_memo = |parameter: &str| {
            inputs.of_call(call.index).iter().any(|it| *it.parameter == *parameter && it.changes)
        };
        let Some(signature) = call.start.signature_without(is_a_memo) else { continue };
        let next = recording.calls.get(call.index + 1);
        if call.start.fold.is_some() || next.is_some_and(|next| next.parent == Some(call.index)) {
            worked_out.insert(signature);
        } else if call.end() == Some(End::Returned) && worked_out.contains(&signature) {
            seen.insert(call.index);
        }
    }
    seen
}
