//! Decides which variables a step's frame leaves out, so that it says nothing twice.
//!
//! Below `search(31, 0, 14)`, the frame has `middle = 7`, but not `low = 0` until that changes.

use crate::present::labels::wording::IN_FULL;
use crate::present::picture::StepContext;
use crate::recording::model::RecordedCall;
use crate::value::{Kind, Value, named};

pub(super) fn adds_nothing(
    context: &StepContext,
    call: &RecordedCall,
    name: &str,
    value: &Value,
) -> bool {
    is_only_numbered(value) || is_given_by_label(context, call, name, value)
}

/// Nothing is known of a value such as `ValueError#1` but its type.
fn is_only_numbered(value: &Value) -> bool {
    matches!(value, Value::Text(text) if text.kind == Kind::Opaque && text.has_object_number)
}

fn is_given_by_label(
    context: &StepContext,
    call: &RecordedCall,
    name: &str,
    value: &Value,
) -> bool {
    let wording = context.wording;
    let Some(argument) = wording.argument_in_label(call, name) else { return false };
    let at_start = wording.recording.data.at(call.life.start);
    let passed = at_start.and_then(|it| named(it.variables(call.index), name));
    let (Some(at_start), Some(passed)) = (at_start, passed) else {
        return value.text() == Some(argument);
    };
    // A label that has the name of some data stays true when that data changes.
    let has_same_contents = || {
        let start = StepContext { now: at_start, ..*context };
        let (data, until) = (&wording.recording.data, context.now.event() + 1);
        !at_start.reached_from([passed]).iter().any(|&id| data.changes_within(id, at_start, until))
            || start.writer().value(passed, IN_FULL).text
                == context.writer().value(value, IN_FULL).text
    };
    passed == value
        && (value.object().is_none() || wording.names_argument(call, name) || has_same_contents())
}
