//! Makes an exercise's blanks from the roles of the pieces of labels. No other part of the wording
//! knows what is blank.

use crate::analysis::Facts;
use crate::model::exercise::{BlankKind, Blanks, Exercise};
use crate::present::labels::piece::{Piece, Role};
use crate::present::labels::wording::{Wording, cached, spaced};
use crate::recording::data::RESULT;
use crate::recording::model::{End, RecordedCall, Recording};
use crate::text::{Label, label};
use crate::value::named;

/// The id of a new value has its call's number in the low bits, and its own number above them.
const CALL_BITS: u32 = 40;

/// Turns pieces into labels. Outside an exercise, every piece stays as it is.
#[derive(Clone, Copy)]
pub(crate) struct Mask<'a> {
    pub(crate) blanks: &'a Blanks<'a>,
    /// It words the answers.
    pub(crate) wording: Wording<'a>,
}

impl Mask<'_> {
    pub(crate) fn apply(&self, piece: Piece) -> Label {
        self.replacement(&piece).unwrap_or(piece.text)
    }

    /// Joins the pieces that are not empty.
    pub(crate) fn line<'p>(
        &self,
        pieces: impl IntoIterator<Item = Piece<'p>>,
        separator: &str,
    ) -> Label {
        Label::joined(pieces.into_iter().map(|piece| self.apply(piece)), separator)
    }

    /// Applies the mask to one piece that is broken into lines. A blank takes a single line.
    pub(crate) fn lines(&self, role: Role, lines: Vec<Label>) -> Vec<Label> {
        let whole = self.blanks.is_exercise().then(|| role.of(spaced(lines.clone())));
        whole.and_then(|piece| self.replacement(&piece)).map_or(lines, |blank| vec![blank])
    }

    /// Callers ask this to spare the work of a hint, or to leave out one that is no label.
    pub(crate) fn shows_hints(&self) -> bool {
        !self.blanks.is_exercise()
    }

    pub(crate) fn asks_for_calls(&self) -> bool {
        self.blanks.hides(BlankKind::Call)
    }

    pub(crate) fn asks_for_results(&self) -> bool {
        self.blanks.hides(BlankKind::Result)
    }

    pub(crate) fn asks_for_data(&self) -> bool {
        self.blanks.hides(BlankKind::Data)
    }

    /// Returns `None` if the piece stays as it is.
    fn replacement(&self, Piece { role, text }: &Piece) -> Option<Label> {
        let arrow = || self.wording.pen.glyph("→ ", "-> ");
        match *role {
            _ if !self.blanks.is_exercise() => None,
            Role::Plain => None,
            Role::Hint => Some(Label::default()),
            // The root calls are the question.
            Role::Call(call) if call.depth == 1 => None,
            Role::Call(call) => {
                self.blanks.blank_at_depth(BlankKind::Call, call.number, call.depth, text)
            }
            Role::Outcome(call) => Some(label![arrow(), self.result_blank(call)?]),
            Role::Return(call) => {
                let name = self.apply(Role::Call(call).of(self.wording.call(call)));
                Some(label![name, " ", arrow(), self.result_blank(call)?])
            }
            Role::Printed { by, id } => {
                let blank = self.blanks.blank(BlankKind::Move, id, text);
                blank.or_else(|| Some(self.without_results(by?, &text.plain())))
            }
            Role::NewValue { by, number } => {
                let (call, depth) = by.map_or((0, 0), |call| (call.number, call.depth));
                self.blanks.blank_at_depth(BlankKind::Data, number << CALL_BITS | call, depth, text)
            }
        }
    }

    /// How the call ends is a part of the answer, unless it simply returns.
    fn result_blank(&self, call: &RecordedCall) -> Option<Label> {
        let kind = match call.result()? {
            _ if self.asks_for_results() => BlankKind::Result,
            _ if self.asks_for_data() && returns_an_object(self.wording.recording, call) => {
                BlankKind::Data
            }
            _ => return None,
        };
        let answer = match call.end() {
            Some(End::Returned) => spaced([self.wording.result(call), cached(call)]),
            _ => self.wording.outcome(call),
        };
        self.blanks.blank_at_depth(kind, call.number, call.depth, &label![answer.plain()])
    }

    /// Where a printed line tells a result that is blank, it gets that result's blank.
    fn without_results(&self, printer: &RecordedCall, line: &str) -> Label {
        let recording = self.wording.recording;
        let callees = recording.callees(printer.index).map(|it| &recording.calls[it]);
        let mut blanks = Vec::new();
        for call in callees.chain([printer]).filter(|_| self.asks_for_results()) {
            let result = call
                .result()
                .filter(|&it| printer.start.arguments.iter().all(|(_, given)| given != it));
            let printed = result.map(|it| it.unquoted()).filter(|it| !it.is_empty());
            blanks.extend(printed.zip(self.result_blank(call)));
        }
        with_blanks(line, &blanks)
    }
}

/// Such a result would show changed data, as the tree that an insertion returns shows the new node.
fn returns_an_object(recording: &Recording, call: &RecordedCall) -> bool {
    let result = recording.data_around(call.index)[1]
        .and_then(|end| named(end.variables(call.index), RESULT));
    result.is_some_and(|it| it.object().is_some())
}

/// Replaces each value that stands in the line as a whole word with its blank.
fn with_blanks(line: &str, blanks: &[(&str, Label)]) -> Label {
    let (mut words, mut done) = (Label::default(), 0);
    for (start, _) in line.char_indices() {
        let is_here = |value: &str| {
            line[start..]
                .strip_prefix(value)
                .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let starts_a_word = start >= done && !line[..start].ends_with(char::is_alphanumeric);
        if let Some((value, blank)) =
            blanks.iter().find(|(value, _)| starts_a_word && is_here(value))
        {
            words.push(&label![&line[done..start], blank]);
            done = start + value.len();
        }
    }
    label![words, &line[done..]]
}

/// Where calls store their results, as in a memo, those are the answers to `--blank data`.
pub(crate) fn hide_stored_results(exercise: &mut Exercise, recording: &Recording, facts: &Facts) {
    let stores_result = |call| facts.effects(recording).stores_result(call).any(|it| it);
    if exercise.parts.contains(&BlankKind::Data) && recording.calls.iter().any(stores_result) {
        exercise.parts.push(BlankKind::Result);
    }
}
