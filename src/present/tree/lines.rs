//! The lines of a recording's text trace.

use std::ops::Range;

use crate::model::Face;
use crate::present::RecordedSubject;
use crate::present::exercise::blanks::Mask;
use crate::present::labels::call_summary::CallSummary;
use crate::present::labels::changes::{Tense, Verb};
use crate::present::labels::piece::Role;
use crate::present::labels::shared_inputs::InputLines;
use crate::present::labels::wording::{IN_A_BOX, Wording, cached, resumption, spaced, verbs, work};
use crate::recording::model::RecordedCall;
use crate::text::{Accent, Label, count, grouped, label, wrapped};

/// Output that goes on for longer at one time shows only its ends.
const MOST_LINES_IN_A_ROW: usize = 1_000;
const LINES_AT_EACH_END: usize = 5;
const MOST_PRINTED_COLUMNS: usize = 1_000;
/// A range is shortened to keep its line within this, but to no less than the least.
const COLUMNS: usize = 100;
const LEAST_COLUMNS_ON_DATA: usize = 28;
const MARGIN: usize = 7;
const INDENT: usize = 3;

pub(super) struct Lines<'a> {
    subject: &'a RecordedSubject,
    mask: Mask<'a>,
    wording: Wording<'a>,
    numbers_roots: bool,
    inputs: InputLines<'a>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(subject: &'a RecordedSubject, mask: Mask<'a>) -> Self {
        Self {
            subject,
            mask,
            wording: mask.wording,
            numbers_roots: subject.has_several_roots(),
            inputs: InputLines::new(subject),
        }
    }

    /// Returns the lines that give data before a call's own line.
    pub(super) fn inputs(&mut self, call: &RecordedCall) -> Vec<Label> {
        let inputs = match self.mask.shows_hints() {
            true => [self.inputs.new_at(call, |_| true), self.inputs.changed_below(call)].concat(),
            false => self.inputs.for_a_sheet(call),
        };
        let columns =
            COLUMNS.saturating_sub(MARGIN + INDENT * call.depth as usize).max(COLUMNS / 2);
        let lines = inputs.iter().flat_map(|input| {
            let text = input.to_string();
            // A grid is broken between its rows.
            let pieces: Vec<&str> = text
                .split_inclusive(if text.contains("], [") { "], " } else { " " })
                .map(str::trim_end)
                .collect();
            let fits = pieces.iter().all(|piece| piece.len() <= columns);
            let lines =
                if fits { wrapped(pieces, columns) } else { wrapped(text.split(' '), columns) };
            lines
                .into_iter()
                .enumerate()
                .map(|(row, line)| label![if row == 0 { "" } else { "  " }, line])
        });
        lines.collect()
    }

    /// Returns the call's line, and below it what is said of its data if that does not fit there.
    pub(super) fn face(&self, call: &RecordedCall, fold: &[String]) -> Face {
        let number = (self.numbers_roots && call.parent.is_none())
            .then(|| format!("(call {})", grouped(call.number)));
        let number = self.mask.apply(Role::Hint.of(label![number.unwrap_or_default()]));
        let mut line = self.call_line(self.wording, call, fold);
        if !self.mask.shows_hints() {
            let summary = CallSummary { wording: self.wording, call };
            let [choice, effect] =
                summary.questions(&self.mask, Tense::Gerund).map(|it| Label::joined(it, ", "));
            let choice = if choice.is_empty() { choice } else { label!["after ", choice] };
            let questions = Label::joined([choice, effect], "; ");
            return Face { lines: vec![Label::joined([line, questions], "  ")], ..Face::default() };
        }
        if self.subject.recording.data.at(call.life.start).is_none() {
            return Face { lines: vec![Label::joined([line, number], "  ")], ..Face::default() };
        }
        let room = COLUMNS.saturating_sub(MARGIN + INDENT * (call.depth as usize - 1));
        let room_for = |line: &Label| {
            room.saturating_sub(
                line.columns() + if number.is_empty() { 0 } else { 2 + number.columns() },
            )
        };
        // The picture of a tree shows it whole, so a nested value may be cut short here.
        let has_a_node = self
            .subject
            .recording
            .parameters(call.index)
            .iter()
            .any(|(_, it)| self.wording.facts.nodes.held_by(it).is_some());
        if has_a_node && room_for(&line) == 0 {
            let shorter = [2 * IN_A_BOX, 3 * IN_A_BOX / 2]
                .map(|columns| self.call_line(Wording { columns, ..self.wording }, call, fold));
            let shortest =
                || self.call_line(Wording { columns: IN_A_BOX, ..self.wording }, call, fold);
            line = shorter.into_iter().find(|line| room_for(line) > 0).unwrap_or_else(shortest);
        }
        let on_data =
            self.on_data(call, room_for(&line).saturating_sub(2).max(LEAST_COLUMNS_ON_DATA));
        let lines = match on_data.is_empty()
            || on_data.columns() + 2 <= room_for(&line)
            || !fold.is_empty()
        {
            true => vec![Label::joined([line, on_data, number], "  ")],
            false => vec![Label::joined([line, number], "  "), on_data],
        };
        Face { lines, ..Face::default() }
    }

    fn call_line(&self, wording: Wording, call: &RecordedCall, fold: &[String]) -> Label {
        let outcome = match self.has_return_line(call) {
            true => Role::Plain.of(Label::default()),
            false => Role::Outcome(call).of(wording.outcome(call)),
        };
        let seen = if self.subject.is_memo_hit(call) { "(seen before)" } else { "" };
        let fold = (!fold.is_empty()).then(|| label![wording.pen.dots(), " ", fold.join(", ")]);
        let pieces = [
            Role::Call(call).of(wording.call(call)),
            Role::Plain.of(resumption(call)),
            outcome,
            Role::Hint.of(Label::accented(Accent::Cool, seen)),
            Role::Plain.of(fold.unwrap_or_default()),
        ];
        Label::joined([self.mask.line(pieces, " "), work(call)], "  ")
    }

    /// Writes `[38 27] becomes [27 38]` in so many columns, or `(after board[1][2] = true)`.
    fn on_data(&self, call: &RecordedCall, columns: usize) -> Label {
        const BECOMES: &str = " becomes ";
        let summary = CallSummary { wording: self.wording, call };
        let range = |columns: usize| summary.range_text(columns - "[]".len(), " ");
        let changes = range(usize::MAX)
            .is_some_and(|it| it.at_end.is_some_and(|end| end != it.at_start.text));
        // Otherwise the argument itself shows these cells.
        let is_news = changes || summary.range().is_some_and(|it| !it.ends.starts_at_its_row());
        let range = range(if changes { (columns - BECOMES.len()) / 2 } else { columns });
        let cells = range.filter(|_| is_news).map(|range| {
            let mut words = label!["[", range.at_start.text, "]"];
            if let Some(items) = range.at_end.filter(|_| changes) {
                words.push(BECOMES);
                words.push_accented(Accent::Fresh, &format!("[{items}]"));
            }
            words
        });
        let choice =
            Label::joined(summary.choice().iter().map(|it| label![it.text(Tense::Gerund)]), ", ");
        let choice = if choice.is_empty() { choice } else { label!["after ", choice] };
        // "sets" is said once for several assignments in a row.
        let phrases = summary.effect();
        let effect = phrases.iter().enumerate().map(|(index, phrase)| {
            let is_bare = index > 0 && [phrases[index - 1].verb, phrase.verb] == [Verb::Set; 2];
            label![phrase.text(if is_bare { Tense::Imperative } else { Tense::Present })]
        });
        let found = summary.found_state().into_iter().map(|it| label![it.text(Tense::Imperative)]);
        let found = Label::joined(found, ", ");
        let found = if found.is_empty() { found } else { label!["with ", found] };
        let words = Label::joined([found, choice, Label::joined(effect, ", ")], "; ");
        let words = if words.is_empty() { words } else { label!["(", words, ")"] };
        Label::joined([cells.unwrap_or_default(), words], "  ")
    }

    fn has_return_line(&self, call: &RecordedCall) -> bool {
        self.subject.style.returns && call.start.fold.is_none() && call.finish.is_some()
    }

    /// `return 2 from fib(3)`
    pub(super) fn return_line(&self, call: &RecordedCall) -> Option<Label> {
        let name = self.has_return_line(call).then(|| self.wording.call(call))?;
        let name = label!["from ", self.mask.apply(Role::Call(call).of(name))];
        let line = spaced([label![verbs(call)[0]], self.wording.result(call), name, cached(call)]);
        Some(self.mask.apply(Role::Return(call).of(line)))
    }

    pub(super) fn printed(&self, call: Option<&RecordedCall>, span: Range<usize>) -> Vec<Label> {
        let text =
            || (span.start as u64..).zip(self.wording.recording.output[span.clone()].lines());
        let line = |(id, line): (u64, &str)| {
            // Spaces alone would look like an empty line.
            let is_blank = !line.is_empty() && line.trim().is_empty();
            let line = if is_blank { &format!("\"{line}\"") } else { line };
            let line = self.wording.printed_line(line, MOST_PRINTED_COLUMNS);
            label!["prints: ", self.mask.apply(Role::Printed { by: call, id }.of(label![line]))]
        };
        let lines = text().count();
        if lines <= MOST_LINES_IN_A_ROW || self.subject.is_unabridged {
            return text().map(line).collect();
        }
        let omitted = label![
            self.wording.pen.dots(),
            " ",
            count((lines - 2 * LINES_AT_EACH_END) as u64, "more line")
        ];
        let (first, last) =
            (text().take(LINES_AT_EACH_END), text().skip(lines - LINES_AT_EACH_END));
        first.map(line).chain([omitted]).chain(last.map(line)).collect()
    }
}
