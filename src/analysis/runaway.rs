//! Finds how a recursion that never ends fails to approach a base case.
//!
//! Either a call repeats one that is still waiting, as when `fact(3)` calls `fact(3)`, or a parameter
//! drifts past the base case, as `n` does in 5, 3, 1, -1.
//!
//! Known problem: a correct recursion that is only too deep for the stack also drifts.

use foldhash::HashSet;

use crate::recording::model::{End, Outcome, RecordedCall, Recording};
use crate::value::ValueText;

/// A stack this deep that ends in a failure is worth a look at its arguments.
const LEAST_DEPTH: u32 = 100;

pub(crate) enum Runaway<'a> {
    /// The call has the same arguments as one that is waiting, which may be its own caller.
    Repeats { call: &'a RecordedCall, caller: &'a RecordedCall, repeats_caller: bool },
    /// The argument at this position still changes in the last of these calls of one function.
    Drifts { calls: Vec<&'a RecordedCall>, position: usize },
}

/// Whether the stack was very deep at this call, and never unwound from it by returning.
pub(crate) fn has_run_away(call: &RecordedCall) -> bool {
    call.depth >= LEAST_DEPTH && never_returns(call)
}

fn never_returns(call: &RecordedCall) -> bool {
    matches!(call.end(), None | Some(End::Raised))
}

pub(crate) fn find(recording: &Recording) -> Option<Runaway<'_>> {
    let chain: Vec<&RecordedCall> = recording
        .stack(recording.has_calls().then(|| recording.deepest_call()))
        .into_iter()
        .map(|call| &recording.calls[call])
        // The deepest call may be a base case, beside the branch that never ends.
        .take_while(|call| never_returns(call))
        .collect();
    let last = *chain.last()?;
    // The deepest branch of `fib(150)` comes back, although the whole run is stopped.
    let has_come_back = last.end().is_none()
        && recording.callees(last.index).any(|callee| {
            recording.calls[callee].start.function == last.start.function
                && recording
                    .callees(callee)
                    .any(|it| recording.calls[it].start.function == last.start.function)
        });
    if !has_run_away(last) || has_come_back || recording.outcome() == Outcome::Finished {
        return None;
    }
    // In C, a pointer that has left its string may find one empty string after another.
    let may_have_moved = |call: &&RecordedCall| {
        let is_empty = |(_, value): &(_, ValueText)| &**value == "\"\"";
        recording.is_in_c_family() && call.start.arguments.iter().any(is_empty)
    };
    let comparable = chain.iter().position(may_have_moved).unwrap_or(chain.len());
    repetition(&chain[..comparable]).or_else(|| drift(chain))
}

fn repetition<'a>(chain: &[&'a RecordedCall]) -> Option<Runaway<'a>> {
    let mut seen = HashSet::default();
    let again =
        chain.iter().position(|call| call.start.signature().is_some_and(|it| !seen.insert(it)))?;
    let (call, caller) = (chain[again], chain[again - 1]);
    let repeats_caller = caller.start.signature() == call.start.signature();
    Some(Runaway::Repeats { call, caller, repeats_caller })
}

fn drift(mut calls: Vec<&RecordedCall>) -> Option<Runaway<'_>> {
    let function = &calls.last()?.start.function;
    calls.retain(|call| call.start.function == *function);
    let [.., before_last, last] = calls[..] else { return None };
    let (earlier, arguments) = (&before_last.start.arguments, &last.start.arguments);
    let position = (0..arguments.len()).find(|&it| earlier.get(it) != arguments.get(it))?;
    Some(Runaway::Drifts { calls, position })
}
