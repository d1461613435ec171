//! A recording as a [`Run`]: the lines of a text trace, or the boxes of a drawn tree.

mod boxes;
mod lines;
pub(super) mod merged;

use std::ops::Range;
use std::rc::Rc;

use self::boxes::Boxes;
use self::lines::Lines;
use super::RecordedSubject;
use super::exercise::blanks::Mask;
use super::labels::wording::{IN_A_LINE, IN_FULL, Wording, fold, more_calls, omission, spaced};
use super::outline::{self, OmittedCalls, ShownEvent};
use crate::model::exercise::Blanks;
use crate::model::{CallNames, Face, Node, Room, Run, RunBuilder, State, Subject, Tint, Work};
use crate::recording::model::{End, RecordedCall, RecordedEvent, Stage};
use crate::text::label;

pub(crate) fn run(subject: &RecordedSubject, room: Room, blanks: &Blanks) -> Run {
    let RecordedSubject { recording, style, .. } = subject;
    let boxes = (room != Room::Line).then(|| Boxes::new(subject, room, blanks));
    let wording = boxes.as_ref().map_or(subject.wording(IN_A_LINE), |boxes| boxes.wording);
    let mask = subject.mask(blanks, IN_A_LINE);
    let mut lines = Lines::new(subject, mask);
    let nodes = NodeMaker { subject, room, mask, wording, boxes, no_names: Rc::default() };
    let mut run = RunBuilder::with_room_for(recording.calls.len());
    for (shown, _) in outline::walk(recording, subject.omissions(room)) {
        if let (ShownEvent::Enter(call) | ShownEvent::Folded(call, _), Room::Line) = (&shown, room)
        {
            let inputs = lines.inputs(&recording.calls[*call]);
            if !inputs.is_empty() {
                run.print(inputs);
            }
        }
        match shown {
            ShownEvent::Enter(call) => run.enter(nodes.call(&lines, &recording.calls[call], None)),
            ShownEvent::Folded(call, printed_lines) => {
                run.fold(nodes.call(&lines, &recording.calls[call], Some(printed_lines)))
            }
            // What is printed between the root calls is most often their results.
            ShownEvent::Print { call: None, .. } if !mask.shows_hints() => {}
            ShownEvent::Print { call, text } if room == Room::Line => {
                run.print(lines.printed(call.map(|it| &recording.calls[it]), text))
            }
            ShownEvent::Print { .. } => run.print(Vec::new()),
            ShownEvent::Exception(event) if room == Room::Line => match &recording.events[event] {
                RecordedEvent::Exception(it) if it.stage == Stage::Caught && mask.shows_hints() => {
                    run.print(vec![wording.catch_in_a_trace(it)])
                }
                _ => {}
            },
            ShownEvent::Exception(_) | ShownEvent::Line(_) => run.pause(),
            ShownEvent::ChainDown(omitted) => run.enter(nodes.omitted(&omitted)),
            ShownEvent::Callees(omitted) => run.fold(nodes.omitted(&omitted)),
            ShownEvent::Leave(_) | ShownEvent::ChainUp(_) => run.leave(),
        }
    }
    let (key, inputs) = nodes.boxes.map(|boxes| (boxes.key(), boxes.inputs())).unwrap_or_default();
    let work = Work::of(&recording.work_by_depth());
    Run { key, inputs, work, ..run.finish(subject.captions(), style.at) }
}

struct NodeMaker<'a> {
    subject: &'a RecordedSubject,
    room: Room,
    mask: Mask<'a>,
    wording: Wording<'a>,
    /// The text trace has none.
    boxes: Option<Boxes<'a>>,
    no_names: Rc<CallNames>,
}

impl NodeMaker<'_> {
    /// A folded call comes with the number of lines that it prints.
    fn call(&self, lines: &Lines, call: &RecordedCall, folded: Option<usize>) -> Node {
        let fold = folded.map(|printed_lines| fold(call, printed_lines)).unwrap_or_default();
        let (mut face, names, return_line) = match &self.boxes {
            None => (lines.face(call, &fold), Rc::clone(&self.no_names), lines.return_line(call)),
            Some(boxes) => (boxes.face(call, &fold), self.names(call).into(), None),
        };
        face.state = self.state(&call.life);
        face.folded = folded.is_some();
        face.tint = match call.end() {
            _ if self.mask.asks_for_results() => None,
            Some(End::Raised) => Some(Tint::Raised),
            _ if call.start.cached => Some(Tint::Cached),
            _ => {
                (self.mask.shows_hints() && self.subject.is_memo_hit(call)).then_some(Tint::Cached)
            }
        };
        Node {
            return_line: return_line.map(Box::new),
            shapes: compact(self.subject.recording.drawn_by(call.index)),
            ..Node::new(Some(call.depth), Some(call.number), names, face)
        }
    }

    fn names(&self, call: &RecordedCall) -> CallNames {
        let is_player = matches!(self.room, Room::Window { .. });
        let naming = if is_player { self.subject.wording(IN_FULL) } else { self.wording };
        let whole = spaced([naming.call(call), naming.outcome(call)]);
        CallNames {
            whole,
            without_outcome: naming.call(call),
            shortened: vec![naming.arguments(call)],
            data: self
                .boxes
                .as_ref()
                .filter(|_| is_player)
                .map(|it| it.data_in_full(call))
                .unwrap_or_default(),
        }
    }

    fn omitted(&self, omitted: &OmittedCalls) -> Node {
        let (dots, phrases) = (self.wording.pen.dots(), omission(omitted));
        let words = phrases.join(", ");
        let lines = match self.room {
            Room::Line => vec![label![dots, " ", words]],
            _ => phrases.iter().map(|part| label![part]).collect(),
        };
        let shortened = vec![label![more_calls(omitted.calls)], label![dots]];
        let names = CallNames {
            whole: label![words],
            without_outcome: label![words],
            shortened,
            ..CallNames::default()
        };
        let face =
            Face { lines, state: self.state(&omitted.life), folded: true, ..Face::default() };
        let shapes = compact(self.subject.recording.drawing.drawn_between(&omitted.life));
        Node { shapes, ..Node::new(None, None, names.into(), face) }
    }

    fn state(&self, life: &Range<usize>) -> Option<State> {
        Some(State::at_step(self.subject.marked?, life))
    }
}

/// A run may have very many nodes, and has few enough shapes for 32 bits.
fn compact(shapes: Range<usize>) -> Range<u32> {
    shapes.start as u32..shapes.end as u32
}
