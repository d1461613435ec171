//! The sentences on how a run ended, and on a recursion that ran away.

use super::wording::{IN_A_LINE, Wording};
use crate::analysis::runaway::{self, Runaway};
use crate::recording::model::{Outcome, RecordedCall};
use crate::text::shortened;

const FIRST_VALUES: usize = 4;

pub(crate) fn all(wording: &Wording) -> Vec<String> {
    ending(wording).into_iter().chain(runaway(wording)).chain(notes(wording)).collect()
}

/// Says what the recorder has left out.
fn notes(wording: &Wording) -> Vec<String> {
    wording.recording.ending.notes.iter().map(|note| sentence(wording, &note.sentence())).collect()
}

/// Nothing needs saying of a run that simply finished.
pub(crate) fn ending(wording: &Wording) -> Option<String> {
    let ending = &wording.recording.ending;
    let verdict = match ending.outcome {
        Outcome::Finished if ending.reason.is_none() => return None,
        Outcome::Finished => "The run ended",
        Outcome::Failed => "The run failed",
        Outcome::Stopped => "The run was stopped",
    };
    Some(match &ending.reason {
        Some(reason) => format!("{verdict}: {}", sentence(wording, &reason.to_string())),
        None => format!("{verdict} before its end."),
    })
}

fn sentence(wording: &Wording, text: &str) -> String {
    let text = shortened(text.trim(), wording.columns.max(2 * IN_A_LINE), wording.pen.dots());
    if text.ends_with(['.', '?', '!', '…']) { text.into() } else { format!("{text}.") }
}

/// Says what was seen on the way down, in the calls that never returned.
pub(crate) fn runaway(wording: &Wording) -> Option<String> {
    let name = |call| wording.call(call).plain();
    match runaway::find(wording.recording)? {
        Runaway::Repeats { call, repeats_caller: true, .. } => {
            Some(format!("{0} calls {0} again, with the same arguments.", name(call)))
        }
        Runaway::Repeats { call, caller, .. } => Some(format!(
            "{0} leads to {0} again, with the same arguments, through {1}.",
            name(call),
            name(caller)
        )),
        Runaway::Drifts { calls, position } => drift(wording, &calls, position),
    }
}

/// `In f, n goes 5, 3, 1, -1, … -1989, and no base case has stopped it.`
fn drift(wording: &Wording, calls: &[&RecordedCall], position: usize) -> Option<String> {
    let last = &calls.last()?.start;
    let (name, last_value) = &last.arguments[position];
    let first = calls.iter().filter_map(|it| it.start.arguments.get(position)).take(FIRST_VALUES);
    let first: String = first.map(|(_, value)| wording.cut(value) + ", ").collect();
    Some(format!(
        "In {}, {} goes {first}{} {}, and no base case has stopped it.",
        wording.cut(&last.function),
        wording.cut(name),
        wording.pen.dots(),
        wording.cut(last_value)
    ))
}
