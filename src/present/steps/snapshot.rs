//! The one moment that `stack` shows.

use crate::model::Played;
use crate::model::{Mark, Scene, Snapshot};
use crate::present::RecordedSubject;
use crate::present::exercise::assignment;
use crate::present::exercise::blanks::Mask;
use crate::present::labels::piece::Role;
use crate::present::labels::wording::{IN_A_BOX, spaced};
use crate::present::outline::{LONGEST_ROW, RunProgress};
use crate::recording::model::{End, RecordedEvent};
use crate::text::{Label, grouped, label};

impl RecordedSubject {
    /// The moment is just after the marked event, or else as the first of the deepest calls starts.
    pub(crate) fn moment(&self) -> RunProgress {
        let calls = &self.recording.calls;
        let event = self.marked.unwrap_or_else(|| calls[self.recording.deepest_call()].life.start);
        let mut progress = RunProgress::default();
        progress.advance(&self.recording, event + 1);
        if let RecordedEvent::Enter(call) = self.recording.events[event] {
            progress.number = calls[call].number;
        }
        progress
    }

    /// Returns the number of the call that returns, or else of the last one to start.
    pub(crate) fn marked_number(&self, progress: RunProgress) -> u64 {
        match self.recording.events[progress.events - 1] {
            RecordedEvent::Leave(call) => self.recording.calls[call].number,
            _ => progress.number,
        }
    }

    /// One print may hold many moves, of which the marked one is then the last to count.
    pub(crate) fn moves_at_mark(&self, played: &Played, progress: RunProgress) -> usize {
        match self.style.at {
            Some(Mark::Move(number)) => number as usize,
            _ => played.moves_within(progress.bytes_printed),
        }
    }

    pub(crate) fn snapshot_with(&self, mask: &Mask) -> Snapshot<'_> {
        let progress = self.moment();
        let event = &self.recording.events[progress.events - 1];
        let (top, mut step) = (
            self.recording.place_of(event).0,
            self.frames_and_data_at(progress, progress.events - 1, mask, false),
        );
        let (wording, stack) = (mask.wording, self.recording.stack(top));
        let mut name = label![""];
        for row in &mut step.frames {
            let Some(call) =
                row.depth.map(|depth| &self.recording.calls[stack[depth as usize - 1]])
            else {
                continue;
            };
            name = mask.apply(Role::Call(call).of(row.call.clone()));
            // A frame has not ended, so it shows an outcome only where that is asked for.
            row.call = spaced([name.clone(), mask.apply(Role::Outcome(call).of(Label::default()))]);
        }
        if !mask.shows_hints() {
            step.scene = Scene::Empty;
            step.data = assignment::beside_a_stack(self, &stack, progress.events - 1, mask);
        }
        let top = top.map(|top| &self.recording.calls[top]);
        let mut position = format!("Call {}", self.among_calls(self.marked_number(progress)));
        let verb = match (event, top) {
            (RecordedEvent::Leave(_), _) if !mask.shows_hints() => " ends",
            (RecordedEvent::Leave(_), Some(call)) if call.end() == Some(End::Raised) => {
                " is ended by an exception"
            }
            (RecordedEvent::Leave(_), Some(call)) if call.end() == Some(End::Yielded) => " yields",
            (RecordedEvent::Leave(_), _) => " returns",
            (_, Some(call)) if call.start.resumed => " resumes",
            _ => " starts",
        };
        let mut action = label![name, verb];
        if let (RecordedEvent::Leave(_), Some(call)) = (event, top)
            && call.end() == Some(End::Returned)
            && mask.shows_hints()
        {
            let with_result = spaced([action.clone(), wording.result(call)]);
            if with_result.columns() <= Snapshot::MOST_ACTION_COLUMNS {
                action = with_result;
            }
        }
        if let Some(visit) = self.visit_in_words(progress.events - 1) {
            (position, action) = (visit, label![name, " is about to run it"]);
        }
        if let Some(played) = &self.played {
            let (moves, is_at_a_move) = (
                self.moves_at_mark(played, progress),
                matches!(self.style.at, Some(Mark::Move(_))),
            );
            step.show_rods(played, moves, is_at_a_move);
            if let (true, Some(&((from, to), _))) = (is_at_a_move, played.printed[..moves].last()) {
                position = format!(
                    "Move {} of {}",
                    grouped(moves as u64),
                    grouped(played.printed.len() as u64)
                );
                action =
                    label!["from ", played.puzzle.label(from), " to ", played.puzzle.label(to)];
            }
        }
        Snapshot {
            position,
            action,
            about: format!("of {}", self.name(self.wording(IN_A_BOX))),
            summary: step.depth_summary(self.max_depth, self.started(progress).into()),
            slots: if self.max_depth <= LONGEST_ROW {
                self.max_depth as usize
            } else {
                step.frames.len()
            },
            remarks: self.remarks(),
            step,
        }
    }
}
