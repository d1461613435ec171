//! Finds the hits of a hand-made memo: calls that repeat a finished call and give its result, but make no
//! calls where that one made some.
//!
//! In `fib(5, memo)`, the second `fib(3, memo)` is a hit. A shared input that changes, such as the memo
//! itself, does not count as an argument.
//!
//! Known problem: a base case that only reads changing data looks like a hit, if its result is the same.

use foldhash::{HashMap, HashSet};

use super::effects::Effects;
use super::found_state::FoundState;
use super::shared_inputs::SharedInputs;
use crate::recording::data::RESULT;
use crate::recording::model::{End, RecordedCall, Recording};
use crate::value::{ObjectId, named};

/// Returns the indices of the calls that are hits.
pub(super) fn find(
    recording: &Recording,
    inputs: &SharedInputs,
    effects: &Effects,
    found: &FoundState,
) -> HashSet<usize> {
    let (mut worked_out, mut seen) = (HashMap::default(), HashSet::default());
    // In backtracking, the choices so far set a call apart, though they are not among its arguments.
    let counts = |call: &&RecordedCall| {
        !call.start.resumed
            && !call.start.cached
            && !effects.backtracks(&call.start.function)
            && found.of_call(call.index).is_empty()
    };
    for call in recording.calls.iter().filter(counts) {
        let is_a_memo = |parameter: &str| {
            inputs.of_call(call.index).iter().any(|it| *it.parameter == *parameter && it.changes)
        };
        let Some(signature) = call.start.signature_without(is_a_memo) else { continue };
        let Some(result) = result_of(recording, call) else { continue };
        let key = (signature, call.end(), result);
        let next = recording.calls.get(call.index + 1);
        if call.start.fold.is_some() || next.is_some_and(|next| next.parent == Some(call.index)) {
            worked_out.entry(key).or_insert(call.life.end);
        } else if call.end() == Some(End::Returned)
            && worked_out.get(&key).is_some_and(|&end| end <= call.life.start)
            && !resizes_an_input(recording, inputs, call)
        {
            seen.insert(call.index);
        }
    }
    seen
}

/// A hit only looks into its memo. A call that takes a token from a list does more.
fn resizes_an_input(recording: &Recording, inputs: &SharedInputs, call: &RecordedCall) -> bool {
    let mut objects = inputs.of_call(call.index).iter().filter_map(|it| it.object.as_ref());
    objects.any(|object| {
        let [start, end] =
            recording.data_around(call.index).map(|it| Some(it?.target(object)?.length));
        start.zip(end).is_some_and(|(start, end)| start != end)
    })
}

/// Two results that are cut short may look alike, so they count only if they are one object.
fn result_of<'a>(
    recording: &'a Recording,
    call: &'a RecordedCall,
) -> Option<(Option<&'a str>, Option<ObjectId>)> {
    if call.result().is_none_or(|it| it.is_whole) {
        return Some((call.value(), None));
    }
    let returned = named(recording.data_around(call.index)[1]?.variables(call.index), RESULT)?;
    Some((call.value(), Some(returned.object()?)))
}
