//! Finds the call in which an exception starts.
//!
//! If `parse` raises and its caller `term` does not catch, the exception ends both calls, but `term`
//! has it from a callee.

use crate::recording::model::{End, RecordedCall, RecordedEvent, Recording};

/// Whether a call is ended by an exception that has already ended one of its callees.
pub(crate) fn comes_from_a_callee(recording: &Recording, call: &RecordedCall) -> bool {
    let mut earlier = recording.events[call.life.start..call.life.end - 1].iter().rev();
    let is_raised_here = earlier.find_map(|event| match event {
        RecordedEvent::Exception(_) => Some(true),
        RecordedEvent::Leave(callee) => {
            (recording.calls[*callee].end() == Some(End::Raised)).then_some(false)
        }
        _ => None,
    });
    call.passes_on && is_raised_here == Some(false)
}
