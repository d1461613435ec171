//! What a student is asked to predict before a step of a recording.

use crate::model::Question;
use crate::present::labels::wording::Wording;
use crate::present::outline::ShownEvent;
use crate::recording::model::{End, RecordedCall, RecordedEvent, Recording};
use crate::text::{label, printable};
use crate::value::ValueText;

pub(crate) fn before(wording: &Wording, next: &ShownEvent) -> Option<Question> {
    let calls = &wording.recording.calls;
    match *next {
        ShownEvent::Enter(call) | ShownEvent::Folded(call, _) if !calls[call].start.resumed => {
            on_arguments(wording, &calls[calls[call].parent?], &calls[call])
        }
        ShownEvent::Leave(call)
            if calls[call].end() == Some(End::Returned)
                && !hands_on(wording.recording, &calls[call]) =>
        {
            let prompt = label!["What does ", wording.call(&calls[call]), " return?"];
            Question::new(prompt, vec![("result".into(), typed(calls[call].result()?)?)])
        }
        _ => None,
    }
}

/// Whether a call returns what its last callee gave it. The page shows that value, so it cannot be asked for.
fn hands_on(recording: &Recording, call: &RecordedCall) -> bool {
    let last_callee =
        recording.events[call.life.start..call.life.end - 1].iter().rev().find_map(|event| {
            match *event {
                RecordedEvent::Leave(callee) => Some(&recording.calls[callee]),
                _ => None,
            }
        });
    last_callee.is_some_and(|callee| callee.result() == call.result())
}

fn on_arguments(wording: &Wording, caller: &RecordedCall, call: &RecordedCall) -> Option<Question> {
    let is_new = |argument: &&_| {
        caller.start.function != call.start.function || !caller.start.arguments.contains(argument)
    };
    let asked = call
        .start
        .arguments
        .iter()
        .filter(is_new)
        .filter(|(name, _)| !wording.names_argument(call, name));
    let fields = asked
        .map(|(name, value)| Some((wording.cut(name), typed(value)?)))
        .collect::<Option<_>>()?;
    Question::new(
        label![wording.call(caller), " now calls ", wording.cut(&call.start.function), ", with"],
        fields,
    )
}

/// Nobody can type a value that is cut, or work out the number of an object, as in `Node#2`.
fn typed(value: &ValueText) -> Option<String> {
    (value.is_whole && !value.has_object_number).then(|| printable(value))
}
