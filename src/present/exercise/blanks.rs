//! The blanks in a recorded call.

use crate::model::exercise::{BlankKind, Blanks};
use crate::present::Recorded;
use crate::present::labels::wording::Wording;
use crate::recording::data::{RESULT, named};
use crate::recording::model::{End, RecordedCall, Recording};
use crate::text::{Label, label};

/// Root calls always stay.
pub(crate) fn call_blank(blanks: &Blanks, call: &RecordedCall, words: &Label) -> Option<Label> {
    if call.depth == 1 {
        None
    } else {
        blanks.blank_at_depth(BlankKind::Call, call.number, call.depth, words)
    }
}

/// `→ ______`. How the call ends is a part of the answer.
pub(crate) fn outcome_blank(
    blanks: &Blanks,
    wording: &Wording,
    call: &RecordedCall,
) -> Option<Label> {
    Some(label![wording.pen.glyph("→ ", "-> "), result_blank(blanks, wording, call)?])
}

fn result_blank(blanks: &Blanks, wording: &Wording, call: &RecordedCall) -> Option<Label> {
    let part = match call.value()? {
        _ if blanks.hides(BlankKind::Result) => BlankKind::Result,
        _ if blanks.hides(BlankKind::Data) && returns_an_object(wording.recording, call) => {
            BlankKind::Data
        }
        _ => return None,
    };
    let (arrow, outcome) = (wording.pen.glyph("→ ", "-> "), wording.outcome(call).plain());
    let answer = outcome.strip_prefix(arrow).filter(|_| call.end() == Some(End::Returned));
    blanks.blank_at_depth(part, call.number, call.depth, &label![answer.unwrap_or(&outcome)])
}

/// As an insertion into a tree does, whose result would show the new node.
fn returns_an_object(recording: &Recording, call: &RecordedCall) -> bool {
    let result = recording.data_around(call.index)[1]
        .and_then(|end| named(end.variables(call.index), RESULT));
    result.is_some_and(|it| it.object().is_some())
}

/// A line that a call prints. Where it tells a result that is blank, it has that result's blank.
pub(crate) fn printed_or_blank(
    blanks: &Blanks,
    wording: &Wording,
    call: Option<&RecordedCall>,
    id: u64,
    line: &str,
) -> Label {
    if let Some(blank) = blanks.blank(BlankKind::Move, id, &label![line]) {
        return blank;
    }
    let Some(call) = call.filter(|_| blanks.hides(BlankKind::Result)) else { return label![line] };
    let callees = wording.recording.callees(call.index).map(|it| &wording.recording.calls[it]);
    let is_an_argument = |value: &str| call.start.arguments.iter().any(|(_, it)| **it == *value);
    let mut covers = Vec::new();
    for returner in callees.chain([call]) {
        let value = returner
            .value()
            .filter(|it| !is_an_argument(it))
            .map(|it| it.trim_matches(['\'', '"']));
        covers
            .extend(value.filter(|it| !it.is_empty()).zip(result_blank(blanks, wording, returner)));
    }
    with_blanks(line, &covers)
}

/// Each value that stands in the line as a whole word is replaced with its blank.
fn with_blanks(line: &str, covers: &[(&str, Label)]) -> Label {
    let (mut words, mut done) = (Label::default(), 0);
    for (start, _) in line.char_indices() {
        let is_here = |value: &str| {
            line[start..]
                .strip_prefix(value)
                .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let starts_a_word = start >= done && !line[..start].ends_with(char::is_alphanumeric);
        if let Some((value, blank)) =
            covers.iter().find(|(value, _)| starts_a_word && is_here(value))
        {
            words.push(&label![&line[done..start], blank]);
            done = start + value.len();
        }
    }
    label![words, &line[done..]]
}

/// What came of a call, or the blank that stands for it.
pub(crate) fn outcome_or_blank(blanks: &Blanks, wording: &Wording, call: &RecordedCall) -> Label {
    outcome_blank(blanks, wording, call).unwrap_or_else(|| wording.outcome(call))
}

impl Recorded {
    /// Where calls store their results, as in a memo, those are the answers to `--blank data`.
    pub(crate) fn blank_results_that_are_stored(&mut self) {
        let stores_its_result = |call: &RecordedCall| {
            let mut stored =
                self.effects().effect(call.index).iter().filter_map(|it| it.value.as_ref()?.text());
            stored.any(|text| Some(text) == call.value())
        };
        let hides_data =
            self.style.exercise.as_ref().is_some_and(|it| it.parts.contains(&BlankKind::Data));
        if hides_data
            && self.recording.calls.iter().any(stores_its_result)
            && let Some(exercise) = &mut self.style.exercise
        {
            exercise.parts.push(BlankKind::Result);
        }
    }
}
