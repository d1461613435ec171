//! What every step-by-step view says of a recording: the frames, and two sentences.

use super::outline::{FIRST_SHOWN, LAST_SHOWN, LONGEST_ROW, Piece};
use super::remarks;
use super::wording::{Wording, more_calls, spaced};
use crate::model::FrameRow;
use crate::recording::model::{Call, End, Event};
use crate::text::{Accent, Label, count, label, ordinal};

impl Wording<'_> {
    /// The stack once this many events have happened. A frame that is about to return gives its
    /// result away only if it `foretells`.
    pub(super) fn frames(&self, events: usize, foretells: bool) -> Vec<FrameRow> {
        let (calls, stack) =
            (&self.recording.calls, self.recording.stack(self.recording.running_after(events)));
        let row = |index: usize| {
            let call = &calls[stack[index]];
            let (now, next_event) = match stack.get(index + 1).map(|&callee| &calls[callee]) {
                Some(callee) => (waiting(callee), callee.life.end),
                None => (self.just_now(&self.recording.events[events - 1]), events),
            };
            let next = self.next_action(self.recording.events.get(next_event), foretells);
            FrameRow { depth: Some(call.depth), call: self.call(call), now: label![now], next }
        };
        if stack.len() <= LONGEST_ROW as usize {
            return (0..stack.len()).map(row).collect();
        }
        let hidden = FIRST_SHOWN as usize..stack.len() - LAST_SHOWN as usize;
        let call = label![self.pen.dots(), " ", more_calls(hidden.len() as u64)];
        let gap = FrameRow { depth: None, call, now: Label::default(), next: Label::default() };
        (0..hidden.start).map(row).chain([gap]).chain((hidden.end..stack.len()).map(row)).collect()
    }

    fn just_now(&self, event: &Event) -> String {
        match *event {
            Event::Enter(call) if self.recording.calls[call].start.resumed => "just resumed".into(),
            Event::Enter(_) => "just called".into(),
            Event::Print { .. } => "printing".into(),
            Event::Leave(callee) => {
                let callee = &self.recording.calls[callee];
                format!("{} {}", ordinal(callee.place), verbs(callee)[2])
            }
        }
    }

    fn next_action(&self, event: Option<&Event>, foretells: bool) -> Label {
        match event {
            None => label!["stop"],
            Some(&Event::Enter(callee)) => {
                label![ordinal(self.recording.calls[callee].place), " call"]
            }
            Some(Event::Print { .. }) => label!["print"],
            Some(&Event::Leave(call)) => {
                let call = &self.recording.calls[call];
                spaced([
                    label![verbs(call)[0]],
                    if foretells { self.result(call) } else { Label::default() },
                ])
            }
        }
    }

    fn result(&self, call: &Call) -> Label {
        match call.end() {
            Some(End::Raised) => Label::accented(Accent::Warm, &self.exception(call)),
            _ => Label::accented(Accent::Fresh, &self.cut(call.value().unwrap_or_default())),
        }
    }

    fn named(&self, call: Option<usize>, otherwise: &str) -> Label {
        call.map_or_else(|| label![otherwise], |call| self.call(&self.recording.calls[call]))
    }

    pub(super) fn happened(&self, piece: Option<&Piece>) -> Label {
        let calls = &self.recording.calls;
        match piece {
            None => label!["The run starts, and the stack is empty."],
            Some(&Piece::Enter(call)) => {
                let verb = if calls[call].start.resumed { " resumes " } else { " calls " };
                label![
                    self.named(calls[call].parent, "The program"),
                    verb,
                    self.call(&calls[call]),
                    "."
                ]
            }
            Some(Piece::Print { call, text }) => {
                let mut lines = self.recording.output[text.clone()]
                    .lines()
                    .filter(|line| !line.trim().is_empty());
                let first = self.printed_line(lines.next().unwrap_or_default(), 2 * self.columns);
                let rest = match lines.count() as u64 {
                    0 => String::new(),
                    more => format!(" (and {})", count(more, "more line")),
                };
                label![self.named(*call, "The program"), " prints: ", first, rest]
            }
            Some(&Piece::Leave(call)) => label![self.ended(&calls[call]), "."],
            Some(&Piece::Folded(call, printed_lines)) => {
                label![
                    self.ended(&calls[call]),
                    ", folded: ",
                    self.fold(&calls[call], printed_lines),
                    "."
                ]
            }
            Some(Piece::ChainDown(gap) | Piece::Callees(gap)) => {
                label!["Folded: ", self.gap(gap), "."]
            }
            Some(Piece::ChainUp(gap)) => label!["The ", count(gap.calls, "folded call"), " end."],
        }
    }

    /// `fib(1) returns 1 to fib(2)`
    fn ended(&self, call: &Call) -> Label {
        let name = self.call(call);
        match call.end() {
            None => label![name, " never returns"],
            Some(End::Raised) if self.passes_on(call) => {
                label![self.result(call), " ends ", name, " too"]
            }
            Some(End::Raised) => label![name, " raises ", self.result(call)],
            Some(End::Returned | End::Yielded) => {
                let source = label![if call.start.cached { "from the cache" } else { "" }];
                let receiver = label!["to ", self.named(call.parent, "the program")];
                spaced([name, label![verbs(call)[1]], self.result(call), source, receiver])
            }
        }
    }

    pub(super) fn upcoming(&self, piece: Option<&Piece>) -> Label {
        let calls = &self.recording.calls;
        let action = match piece {
            None => {
                return label![remarks::ending(self).unwrap_or_else(|| "The run is over.".into())];
            }
            Some(&Piece::Enter(call) | &Piece::Folded(call, _)) => {
                let (call, name) = (&calls[call], self.call(&calls[call]));
                match call.parent {
                    _ if call.start.resumed => label!["resume ", name],
                    Some(_) => label!["the ", ordinal(call.place), " call, ", name],
                    None => label!["call ", name],
                }
            }
            Some(Piece::Print { .. }) => label!["print"],
            Some(&Piece::Leave(call)) if calls[call].end() == Some(End::Raised) => {
                label!["an exception ends ", self.call(&calls[call])]
            }
            Some(&Piece::Leave(call)) => label![
                verbs(&calls[call])[0],
                " to ",
                self.named(calls[call].parent, "the program")
            ],
            Some(Piece::ChainDown(gap) | Piece::Callees(gap)) => {
                label![more_calls(gap.calls), ", folded"]
            }
            Some(Piece::ChainUp(_)) => label!["the folded calls end"],
        };
        label!["Next: ", action, "."]
    }
}

/// `in 2nd call (line 4)`
fn waiting(callee: &Call) -> String {
    let line = callee.start.from_line.map(|line| format!(" (line {line})"));
    format!("in {} call{}", ordinal(callee.place), line.unwrap_or_default())
}

/// How a call ends: to do it, it does it, it did it.
fn verbs(call: &Call) -> [&'static str; 3] {
    match call.end() {
        Some(End::Raised) => ["raise", "raises", "raised"],
        Some(End::Yielded) => ["yield", "yields", "yielded"],
        Some(End::Returned) | None => ["return", "returns", "returned"],
    }
}
