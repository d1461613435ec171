//! The hits of a hand-made memo: calls that repeat an earlier one, but make no calls where that made some.

use std::collections::HashSet;

use super::sharing::Sharing;
use crate::analysis::effects::Effects;
use crate::recording::model::{End, RecordedCall, Recording};

/// The indices of the calls that are seen before.
pub(super) fn seen_before(
    recording: &Recording,
    sharing: &Sharing,
    effects: &Effects,
) -> HashSet<usize> {
    let (mut worked_out, mut seen) = (HashSet::new(), HashSet::new());
    // In backtracking, the choices so far set a call apart, though they are not among its arguments.
    let counts = |call: &&RecordedCall| {
        !call.start.resumed && !call.start.cached && !effects.backtracks(&call.start.function)
    };
    for call in recording.calls.iter().filter(counts) {
        let is_a_memo = |parameter: &str| {
            sharing.of_call(call.index).iter().any(|it| *it.parameter == *parameter && it.changes)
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
