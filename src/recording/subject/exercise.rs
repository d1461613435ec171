//! The gaps in a recorded call.

use super::wording::Wording;
use crate::model::exercise::{Blanks, Part};
use crate::recording::model::{Call, End};
use crate::text::{Label, label};

/// Root calls always stay.
pub(super) fn call_gap(blanks: &Blanks, call: &Call, words: &Label) -> Option<Label> {
    if call.depth == 1 { None } else { blanks.gap(Part::Call, call.number, words) }
}

/// `→ ______`. How the call ends is a part of the answer.
pub(super) fn outcome_gap(blanks: &Blanks, wording: &Wording, call: &Call) -> Option<Label> {
    call.value().filter(|_| blanks.hides(Part::Result))?;
    let (arrow, outcome) = (wording.pen.glyph("→ ", "-> "), wording.outcome(call).plain());
    let answer = outcome.strip_prefix(arrow).filter(|_| call.end() == Some(End::Returned));
    let gap = blanks.gap(Part::Result, call.number, &label![answer.unwrap_or(&outcome)])?;
    Some(label![arrow, gap])
}

/// What came of a call, or the blank that stands for it.
pub(super) fn outcome_or_gap(blanks: &Blanks, wording: &Wording, call: &Call) -> Label {
    outcome_gap(blanks, wording, call).unwrap_or_else(|| wording.outcome(call))
}
