//! A recording as a [`Run`].

use std::ops::Range;
use std::rc::Rc;

use super::Recorded;
use super::exercise::{call_gap, outcome_gap};
use super::outline::{self, Gap, Piece};
use super::wording::{
    IN_A_BOX, IN_A_LINE, IN_A_SMALL_BOX, Wording, more_calls, resumption, spaced,
};
use crate::model::exercise::{Blanks, Part};
use crate::model::{Direction, Face, Names, Node, Room, Run, RunBuilder, State, Subject, Tint};
use crate::recording::model::{Call, End, Event, Stage};
use crate::text::{Accent, Label, count, label};

/// Output that goes on for longer at one time shows only its ends in the trace.
const MOST_LINES_IN_A_ROW: usize = 1_000;
const LINES_AT_EACH_END: usize = 5;
const MOST_PRINTED_COLUMNS: usize = 1_000;
const MOST_PRINTED_LINES_IN_A_BOX: usize = 3;
/// A wider tree shares a slide with the stack and the code only if its nodes are compact.
const MOST_COLUMNS_ON_A_SLIDE: usize = 90;
/// A narrower tree is taller than it is wide, so its results stand beside their calls.
const MOST_COLUMNS_WHEN_TALL: usize = 30;

pub(super) fn run(subject: &Recorded, room: Room, blanks: &Blanks) -> Run {
    let Recorded { recording, style, .. } = subject;
    let nodes = Nodes::new(subject, room, blanks);
    let mut run = RunBuilder::with_room_for(recording.calls.len());
    outline::walk(recording, subject.gaps(room)).for_each(|(piece, _)| match piece {
        Piece::Enter(call) => run.enter(nodes.call(&recording.calls[call], None)),
        Piece::Folded(call, printed_lines) => {
            run.fold(nodes.call(&recording.calls[call], Some(printed_lines)))
        }
        // What is printed between the first calls is most often their results.
        Piece::Print { call: None, .. } if blanks.is_exercise() => {}
        Piece::Print { text, .. } => run.print(nodes.printed(text)),
        Piece::Exception(event) if room == Room::Line => match &recording.events[event] {
            Event::Exception(it) if it.stage == Stage::Caught && !blanks.is_exercise() => {
                run.print(vec![nodes.wording.catch_in_a_trace(it)])
            }
            _ => {}
        },
        Piece::Exception(_) => run.pause(),
        Piece::ChainDown(gap) => run.enter(nodes.gap(&gap)),
        Piece::Callees(gap) => run.fold(nodes.gap(&gap)),
        Piece::Leave(_) | Piece::ChainUp(_) => run.leave(),
    });
    let function =
        recording.calls.first().filter(|_| !nodes.with_names).map(|call| &call.start.function);
    let key = function
        .map(|name| label!["A box has the arguments of a call of ", nodes.wording.cut(name), "."]);
    Run { key: key.unwrap_or_default(), ..run.finish(subject.captions(), style.at) }
}

/// The columns taken by the calls that make none, which stand side by side.
fn width(subject: &Recorded, room: Room) -> usize {
    let (wording, calls) = (subject.wording(IN_A_BOX), &subject.recording.calls);
    let mut columns = 0;
    outline::walk(&subject.recording, subject.gaps(room)).for_each(|(piece, _)| {
        if let Piece::Enter(call) | Piece::Folded(call, _) = piece
            && calls.get(call + 1).is_none_or(|next| next.parent != Some(call))
        {
            columns += wording
                .call_lines(&calls[call], true)
                .iter()
                .map(Label::columns)
                .max()
                .unwrap_or(0)
                + 1;
        }
    });
    columns
}

struct Nodes<'a> {
    subject: &'a Recorded,
    room: Room,
    blanks: &'a Blanks<'a>,
    /// Whether a box names its function.
    with_names: bool,
    has_flat_boxes: bool,
    wording: Wording<'a>,
    no_names: Rc<Names>,
}

impl<'a> Nodes<'a> {
    fn new(subject: &'a Recorded, room: Room, blanks: &'a Blanks) -> Self {
        let style = &subject.style;
        let columns = if room == Room::Line { 0 } else { width(subject, room) };
        let compact = match room {
            Room::Window { small_boxes } => small_boxes,
            Room::Pane => columns > MOST_COLUMNS_ON_A_SLIDE,
            _ => style.compact,
        };
        let value_columns = match room {
            Room::Line => IN_A_LINE,
            _ if compact => IN_A_SMALL_BOX,
            _ => IN_A_BOX,
        };
        let with_names = !compact || subject.has_several_functions();
        Self {
            subject,
            room,
            blanks,
            with_names,
            has_flat_boxes: room == Room::Page
                && style.at.is_none()
                && style.direction == Direction::Down
                && !compact
                && columns <= MOST_COLUMNS_WHEN_TALL,
            wording: subject.wording(value_columns),
            no_names: Rc::default(),
        }
    }

    /// A folded call comes with the number of lines that it prints.
    fn call(&self, call: &Call, folded: Option<usize>) -> Node {
        let wording = &self.wording;
        let fold = folded.map(|printed_lines| wording.fold(call, printed_lines));
        let (mut face, names) = if self.room == Room::Line {
            (self.line(call, fold), Rc::clone(&self.no_names))
        } else {
            let is_player = matches!(self.room, Room::Window { .. });
            let naming = if is_player { self.subject.wording(IN_A_LINE) } else { *wording };
            let whole = spaced([naming.call(call), naming.outcome(call)]);
            let shortened = vec![naming.arguments(call)];
            let names = Names { whole, without_outcome: naming.call(call), shortened };
            (self.boxed(call, fold), Rc::new(names))
        };
        face.state = self.state(&call.life);
        face.folded = folded.is_some();
        face.tint = match call.end() {
            _ if self.blanks.hides(Part::Result) => None,
            Some(End::Raised) => Some(Tint::Raised),
            _ => call.start.cached.then_some(Tint::Cached),
        };
        let return_line = (self.has_return_line(call)).then(|| Box::new(self.return_line(call)));
        Node { return_line, ..Node::new(Some(call.depth), Some(call.number), names, face) }
    }

    fn has_return_line(&self, call: &Call) -> bool {
        let is_whole = call.start.fold.is_none() && call.finish.is_some();
        self.room == Room::Line && self.subject.style.returns && is_whole
    }

    /// The call, or the blank that stands for it.
    fn name(&self, call: &Call) -> Label {
        let name = self.wording.call(call);
        call_gap(self.blanks, call, &name).unwrap_or(name)
    }

    fn line(&self, call: &Call, fold: Option<String>) -> Face {
        let outcome =
            if self.has_return_line(call) { Label::default() } else { self.outcome(call) };
        let fold = fold.map(|fold| label![self.wording.pen.dots(), " ", fold]).unwrap_or_default();
        let line = spaced([self.name(call), resumption(call), outcome, fold]);
        Face { lines: vec![line], ..Face::default() }
    }

    fn outcome(&self, call: &Call) -> Label {
        outcome_gap(self.blanks, &self.wording, call).unwrap_or_else(|| self.wording.outcome(call))
    }

    /// `return 2 from fib(3)`
    fn return_line(&self, call: &Call) -> Label {
        let name = self.name(call);
        if let Some(gap) = outcome_gap(self.blanks, &self.wording, call) {
            return label![name, " ", gap];
        }
        let value =
            Label::accented(Accent::Fresh, &self.wording.cut(call.value().unwrap_or_default()));
        let (verb, value) = match call.end() {
            Some(End::Raised) => {
                ("raise", Label::accented(Accent::Warm, &self.wording.exception(call)))
            }
            Some(End::Yielded) => ("yield", value),
            Some(End::Returned) | None => ("return", value),
        };
        let cached = Label::accented(Accent::Cool, if call.start.cached { "(cached)" } else { "" });
        spaced([label![verb], value, label!["from ", name], cached])
    }

    /// On a slide, what is printed has a pane of its own.
    fn boxed(&self, call: &Call, fold: Option<String>) -> Face {
        let mut lines = self.wording.call_lines(call, self.with_names);
        if self.blanks.hides(Part::Call) {
            let whole = spaced(lines.clone());
            lines = call_gap(self.blanks, call, &whole).map_or(lines, |gap| vec![gap]);
        }
        lines.push(resumption(call));
        lines.extend(fold.iter().flat_map(|fold| fold.split(", ")).map(|part| label![part]));
        lines.retain(|line| !line.is_empty());
        let known_at_start = lines.len();
        if self.room == Room::Page && fold.is_none() {
            lines.extend(self.quoted_output(call));
        }
        let outcome = self.outcome(call);
        match &mut lines[..] {
            [only] if self.has_flat_boxes => *only = spaced([only.clone(), outcome]),
            _ if outcome.is_empty() => {}
            _ => lines.push(outcome),
        }
        Face { outcome_lines: (lines.len() - known_at_start) as u8, lines, ..Face::default() }
    }

    /// The first lines that a call prints itself.
    fn quoted_output(&self, call: &Call) -> Vec<Label> {
        let recording = self.wording.recording;
        let (mut lines, mut next) = (Vec::new(), call.life.start + 1);
        while next < call.life.end {
            next = match &recording.events[next] {
                Event::Enter(callee) => recording.calls[*callee].life.end,
                Event::Print { text, .. } => {
                    let numbered =
                        (text.start as u64..).zip(recording.output[text.clone()].lines());
                    lines.extend(numbered.filter(|(_, line)| !line.trim().is_empty()));
                    next + 1
                }
                Event::Leave(_) | Event::Exception(_) => next + 1,
            };
        }
        let shown = if lines.len() > MOST_PRINTED_LINES_IN_A_BOX + 1 {
            MOST_PRINTED_LINES_IN_A_BOX
        } else {
            lines.len()
        };
        let quoted = lines[..shown].iter().map(|&(id, line)| {
            let line = label![self.wording.printed_line(line, self.wording.columns + 6)];
            label!["“", self.blanks.cover(Part::Move, id, line), "”"]
        });
        let rest =
            (shown < lines.len()).then(|| label![count((lines.len() - shown) as u64, "more line")]);
        quoted.chain(rest).collect()
    }

    fn gap(&self, gap: &Gap) -> Node {
        let (dots, words) = (self.wording.pen.dots(), self.wording.gap(gap));
        let lines = match self.room {
            Room::Line => vec![label![dots, " ", words]],
            _ => words.split(", ").map(|part| label![part]).collect(),
        };
        let shortened = vec![label![more_calls(gap.calls)], label![dots]];
        let names = Names { whole: label![words], without_outcome: label![words], shortened };
        Node::new(
            None,
            None,
            names.into(),
            Face { lines, state: self.state(&gap.life), folded: true, ..Face::default() },
        )
    }

    /// Only the trace gives output lines of their own.
    fn printed(&self, span: Range<usize>) -> Vec<Label> {
        if self.room != Room::Line {
            return Vec::new();
        }
        let text =
            || (span.start as u64..).zip(self.wording.recording.output[span.clone()].lines());
        let line = |(id, line): (u64, &str)| {
            let line = label![self.wording.printed_line(line, MOST_PRINTED_COLUMNS)];
            label!["prints: ", self.blanks.cover(Part::Move, id, line)]
        };
        let lines = text().count();
        if lines <= MOST_LINES_IN_A_ROW || self.subject.is_unabridged {
            return text().map(line).collect();
        }
        let gap = label![
            self.wording.pen.dots(),
            " ",
            count((lines - 2 * LINES_AT_EACH_END) as u64, "more line")
        ];
        let (first, last) =
            (text().take(LINES_AT_EACH_END), text().skip(lines - LINES_AT_EACH_END));
        first.map(line).chain([gap]).chain(last.map(line)).collect()
    }

    fn state(&self, life: &Range<usize>) -> Option<State> {
        Some(State::at_step(self.subject.marked?, life))
    }
}
