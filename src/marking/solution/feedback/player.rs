//! The player of a failing case, opened at the call that goes wrong.

use crate::analysis::ranges;
use crate::marking::solution::exhibit::FaultyRun;
use crate::model::Style;
use crate::present::{RecordedSubject, Sources, runaway};
use crate::recording::model::Recording;
use crate::slides::player;

/// More calls than this would make a page that is slow on a phone.
const MOST_CALLS: usize = 400;

/// It is missing if the run has no call to show.
pub(super) fn page(FaultyRun { recording, call, .. }: FaultyRun) -> Option<String> {
    let number = recording.calls.get(call)?.number;
    // The player cuts an endless recursion by itself, and says why.
    let recording =
        if runaway(&recording).is_some() { recording } else { part_around(recording, call) };
    let style = Style { is_drawn: true, ..Style::new() };
    let subject = RecordedSubject::new(recording, None, style, false, Sources::Excerpts).ok()?;
    let mut page = Vec::new();
    player::page_at_call(&subject, Some(number)).ok()?.write(&mut page).ok()?;
    String::from_utf8(page).ok()
}

/// A long run starts at the outermost caller that fits. If even the call itself does not, its callees are folded.
fn part_around(recording: Recording, call: usize) -> Recording {
    if recording.calls.len() <= MOST_CALLS {
        return recording;
    }
    let calls_from = |first: usize| {
        let end = recording.calls[first].life.end;
        recording.calls[first..].partition_point(|it| it.life.start < end)
    };
    let root = recording.stack(Some(call)).into_iter().find(|&it| calls_from(it) <= MOST_CALLS);
    let root = root.unwrap_or(call);
    let ranges = ranges::ends_in(&recording, root);
    let part = recording.below(root, ranges);
    let mut depths: Vec<u32> = part.calls.iter().map(|it| it.depth).collect();
    depths.sort_unstable();
    match depths.get(MOST_CALLS) {
        Some(too_deep) => part.folded_at(too_deep - 1),
        None => part,
    }
}
