//! Makes an exercise's blanks from the roles of the pieces of labels. No other part of the wording
//! knows what is blank.

use super::answers::{Answers, restored_result, returned_object};
use super::printed::{hints_at, stands_twice, with_blanks};
use crate::model::exercise::{BlankKind, Blanks};
use crate::present::labels::piece::{Piece, Role};
use crate::present::labels::wording::{Wording, cached, spaced};
use crate::recording::model::{End, RecordedCall};
use crate::text::{Label, label};

/// The id of a new value has its call's number in the low bits, and its own number above them.
const CALL_BITS: u32 = 40;

/// Turns pieces into labels. Outside an exercise, every piece stays as it is.
#[derive(Clone, Copy)]
pub(crate) struct Mask<'a> {
    pub(crate) blanks: &'a Blanks<'a>,
    pub(crate) answers: &'a Answers,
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
                blank.or_else(|| Some(self.without_answers(by?, id, text)))
            }
            Role::NewValue { by, number } => {
                if let Some(call) = by.and_then(|by| self.call_that_gave(by, text)) {
                    return self.blank_of_result(call, text);
                }
                let (call, depth) = by.map_or((0, 0), |call| (call.number, call.depth));
                self.blanks.blank_at_depth(BlankKind::Data, number << CALL_BITS | call, depth, text)
            }
        }
    }

    /// How the call ends is a part of the answer, unless it simply returns.
    fn result_blank(&self, call: &RecordedCall) -> Option<Label> {
        let answer = match call.end() {
            Some(End::Returned) => spaced([label![self.result(call)], cached(call)]),
            _ => self.wording.outcome(call),
        };
        self.blank_of_result(call, &label![answer.plain()])
    }

    fn result(&self, call: &RecordedCall) -> String {
        restored_result(&self.wording, call).unwrap_or_else(|| self.wording.result(call).plain())
    }

    /// Every place that shows a call's result is blank, or none is.
    fn blank_of_result(&self, call: &RecordedCall, answer: &Label) -> Option<Label> {
        let kind = match call.result()? {
            _ if self.asks_for_results() => BlankKind::Result,
            // Such a result would show changed data, as the tree that an insertion returns shows the new node.
            _ if self.asks_for_data() && returned_object(&self.wording, call).is_some() => {
                BlankKind::Data
            }
            _ => return None,
        };
        self.blanks.blank_at_depth(kind, self.answers.result_ids[call.index], call.depth, answer)
    }

    fn with_callees(&self, call: &RecordedCall) -> impl Iterator<Item = &RecordedCall> {
        let recording = self.wording.recording;
        [call.index].into_iter().chain(recording.callees(call.index)).map(|it| &recording.calls[it])
    }

    /// If a call stores its own result or a callee's, returns the call whose result that is.
    fn call_that_gave(&self, storer: &RecordedCall, value: &Label) -> Option<&RecordedCall> {
        let effects = self.wording.facts.effects(self.wording.recording);
        let is_asked_for =
            |call| self.asks_for_results() || returned_object(&self.wording, call).is_some();
        self.with_callees(storer).filter(|_| !effects.effect(storer.index).is_empty()).find(
            |call| {
                call.result().is_some() && is_asked_for(call) && self.result(call) == value.plain()
            },
        )
    }

    /// Where a printed line repeats a blank call or a blank result, it gets that blank. If it tells a result
    /// in some other way, it is blank as a whole.
    fn without_answers(&self, printer: &RecordedCall, id: u64, line: &Label) -> Label {
        let may_know_results = !self.answers.is_printed_on_the_way_down(id);
        let (mut blanks, mut results) = (Vec::new(), Vec::new());
        for call in self.with_callees(printer) {
            let name = Role::Call(call).of(self.wording.call(call));
            blanks.extend(self.replacement(&name).map(|blank| (name.text.plain(), blank)));
            let result = call.result().filter(|_| may_know_results && self.asks_for_results());
            if let Some((result, blank)) = result.zip(self.result_blank(call)) {
                let answer =
                    restored_result(&self.wording, call).unwrap_or(result.unquoted().into());
                blanks.push((answer.clone(), blank));
                results.push(answer);
            }
        }
        let (with_blanks, rest) = with_blanks(&line.plain(), &blanks);
        let may_show_the_memo =
            self.asks_for_results() && self.answers.are_stored && rest.contains(['{', '[']);
        // In `fib(5) = 5`, two blanks would tell that the result is the argument.
        let is_told =
            |answer: &String| hints_at(&rest, answer) || stands_twice(answer, &line.plain());
        match may_show_the_memo || results.iter().any(is_told) {
            true => self.blanks.line_as_a_blank(line),
            false => with_blanks,
        }
    }
}
