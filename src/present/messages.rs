//! Calls and runaway recursions in words, for messages that stand outside any view.

use super::labels::remarks;
use super::labels::vocabulary::Vocabulary;
use super::labels::wording::Wording;
use crate::analysis::Facts;
use crate::model::Style;
use crate::recording::model::{RecordedCall, Recording};

/// Words a call as messages name it, such as `fib(3)`.
pub(crate) fn call_name(recording: &Recording, call: &RecordedCall) -> String {
    in_a_message(recording, |wording| wording.call(call).plain())
}

/// Says how the arguments of a recursion that never ends fail to approach a base case.
pub(crate) fn runaway(recording: &Recording) -> Option<String> {
    in_a_message(recording, remarks::runaway)
}

/// A message stands alone, so it gives every argument by its value.
fn in_a_message<T>(recording: &Recording, say: impl Fn(&Wording) -> T) -> T {
    let (facts, style) = (Facts::default(), Style::new());
    say(&Wording::new(recording, &facts, &Vocabulary::of(recording, &facts, &style), style.pen()))
}
