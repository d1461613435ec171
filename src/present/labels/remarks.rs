//! The sentences on how a run ended, and on a recursion that ran away.

use std::collections::HashSet;

use super::wording::{IN_A_LINE, Wording};
use crate::recording::model::{End, Outcome, RecordedCall};
use crate::text::shortened;

/// A stack this deep that ends in a failure is worth a look at its arguments.
const RUNAWAY_DEPTH: u32 = 100;

pub(crate) fn all(wording: &Wording) -> Vec<String> {
    ending(wording).into_iter().chain(runaway(wording)).chain(notes(wording)).collect()
}

/// On what is left out.
pub(crate) fn notes(wording: &Wording) -> Vec<String> {
    wording.recording.ending.notes.iter().map(|note| sentence(wording, note)).collect()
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
    let text = shortened(text.trim(), 2 * IN_A_LINE, wording.pen.dots());
    if text.ends_with(['.', '?', '!', '…']) { text.into() } else { format!("{text}.") }
}

/// What was seen on the way down, in the calls that never returned.
pub(crate) fn runaway(wording: &Wording) -> Option<String> {
    let recording = wording.recording;
    let chain: Vec<&RecordedCall> = recording
        .stack(recording.has_calls().then(|| recording.deepest_call()))
        .into_iter()
        .map(|call| &recording.calls[call])
        // The deepest call may be a base case, beside the branch that never ends.
        .take_while(|call| matches!(call.end(), None | Some(End::Raised)))
        .collect();
    let deepest = chain.last()?;
    if deepest.depth < RUNAWAY_DEPTH || recording.outcome() == Outcome::Finished {
        return None;
    }
    repetition(wording, &chain).or_else(|| drift(wording, &chain))
}

/// `fact(3) calls fact(3) again, with the same arguments.`
fn repetition(wording: &Wording, chain: &[&RecordedCall]) -> Option<String> {
    let mut seen = HashSet::new();
    let again =
        chain.iter().position(|call| call.start.signature().is_some_and(|it| !seen.insert(it)))?;
    let (name, caller) = (wording.call(chain[again]).plain(), chain[again - 1]);
    Some(if caller.start.signature() == chain[again].start.signature() {
        format!("{name} calls {name} again, with the same arguments.")
    } else {
        format!(
            "{name} leads to {name} again, with the same arguments, through {}.",
            wording.call(caller).plain()
        )
    })
}

/// `n goes 5, 3, 1, -1, … -1989, and no base case stops it.`
fn drift(wording: &Wording, chain: &[&RecordedCall]) -> Option<String> {
    const FIRST_VALUES: usize = 4;
    let function = &chain.last()?.start.function;
    let starts: Vec<_> =
        chain.iter().map(|call| &call.start).filter(|start| start.function == *function).collect();
    let [.., before_last, last] = starts[..] else { return None };
    let (place, (name, last_value)) = last
        .arguments
        .iter()
        .enumerate()
        .find(|&(place, argument)| before_last.arguments.get(place) != Some(argument))?;
    let first = starts.iter().filter_map(|start| start.arguments.get(place)).take(FIRST_VALUES);
    let first: String = first.map(|(_, value)| wording.cut(value) + ", ").collect();
    Some(format!(
        "In {}, {} goes {first}{} {}, and no base case has stopped it.",
        wording.cut(function),
        wording.cut(name),
        wording.pen.dots(),
        wording.cut(last_value)
    ))
}
