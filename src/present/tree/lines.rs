//! The lines of a recording's text trace.

use std::ops::Range;

use crate::model::Face;
use crate::model::exercise::Blanks;
use crate::present::Recorded;
use crate::present::exercise::blanks::{
    call_blank, outcome_blank, outcome_or_blank, printed_or_blank,
};
use crate::present::exercise::data_blanks;
use crate::present::labels::call_summary::Doings;
use crate::present::labels::changes::Tense;
use crate::present::labels::shared_inputs::Givens;
use crate::present::labels::wording::{IN_A_BOX, IN_A_LINE, Wording, resumption, spaced, work};
use crate::recording::model::{End, RecordedCall};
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

pub(crate) struct Lines<'a> {
    subject: &'a Recorded,
    blanks: &'a Blanks<'a>,
    wording: Wording<'a>,
    numbers_roots: bool,
    givens: Givens,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(subject: &'a Recorded, blanks: &'a Blanks) -> Self {
        let numbers_roots = subject.has_several_roots() && !blanks.is_exercise();
        Self {
            subject,
            blanks,
            wording: subject.wording(IN_A_LINE),
            numbers_roots,
            givens: Givens::default(),
        }
    }

    /// The lines that come before a call's.
    pub(crate) fn givens(&mut self, call: &RecordedCall) -> Vec<Label> {
        let givens = match self.blanks.is_exercise() {
            true => self.givens.for_a_sheet(self.subject, call),
            false => [
                self.givens.new_at(self.subject, call, |_| true),
                self.givens.edited_below(self.subject, call),
            ]
            .concat(),
        };
        let columns =
            COLUMNS.saturating_sub(MARGIN + INDENT * call.depth as usize).max(COLUMNS / 2);
        let lines = givens.iter().flat_map(|given| {
            // A grid is broken between its rows.
            let pieces: Vec<&str> = given
                .split_inclusive(if given.contains("], [") { "], " } else { " " })
                .map(str::trim_end)
                .collect();
            let fits = pieces.iter().all(|piece| piece.len() <= columns);
            let lines =
                if fits { wrapped(pieces, columns) } else { wrapped(given.split(' '), columns) };
            lines
                .into_iter()
                .enumerate()
                .map(|(row, line)| label![if row == 0 { "" } else { "  " }, line])
        });
        lines.collect()
    }

    /// The call's line, and below it what is said of its data if that does not fit there.
    pub(crate) fn face(&self, call: &RecordedCall, fold: Option<String>) -> Face {
        let number = (self.numbers_roots && call.parent.is_none())
            .then(|| format!("(call {})", grouped(call.number)));
        let number = label![number.unwrap_or_default()];
        let mut line = self.call_line(self.wording, call, &fold);
        if self.blanks.is_exercise() {
            let covers = data_blanks::of_call(
                &Doings { subject: self.subject, wording: self.wording, call },
                self.blanks,
            );
            let covers = Label::joined(covers.into_iter().flatten(), ", ");
            return Face { lines: vec![Label::joined([line, covers], "  ")], ..Face::default() };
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
            .any(|(_, it)| self.subject.analysis().nodes.held_by(it).is_some());
        if has_a_node && room_for(&line) == 0 {
            let shorter = [2 * IN_A_BOX, 3 * IN_A_BOX / 2]
                .map(|columns| self.call_line(Wording { columns, ..self.wording }, call, &fold));
            let shortest =
                || self.call_line(Wording { columns: IN_A_BOX, ..self.wording }, call, &fold);
            line = shorter.into_iter().find(|line| room_for(line) > 0).unwrap_or_else(shortest);
        }
        let on_data =
            self.on_data(call, room_for(&line).saturating_sub(2).max(LEAST_COLUMNS_ON_DATA));
        let lines = match on_data.is_empty()
            || on_data.columns() + 2 <= room_for(&line)
            || fold.is_some()
        {
            true => vec![Label::joined([line, on_data, number], "  ")],
            false => vec![Label::joined([line, number], "  "), on_data],
        };
        Face { lines, ..Face::default() }
    }

    fn call_line(&self, wording: Wording, call: &RecordedCall, fold: &Option<String>) -> Label {
        let name = wording.call(call);
        let name = call_blank(self.blanks, call, &name).unwrap_or(name);
        let outcome =
            (!self.has_return_line(call)).then(|| outcome_or_blank(self.blanks, &wording, call));
        let is_seen = !self.blanks.is_exercise() && self.subject.is_seen_before(call);
        let seen = Label::accented(Accent::Cool, if is_seen { "(seen before)" } else { "" });
        let fold = fold.as_ref().map(|fold| label![wording.pen.dots(), " ", fold]);
        let line = spaced([
            name,
            resumption(call),
            outcome.unwrap_or_default(),
            seen,
            fold.unwrap_or_default(),
        ]);
        Label::joined([line, work(call)], "  ")
    }

    /// `[38 27] becomes [27 38]` in so many columns, or `(after board[1][2] = true)`.
    fn on_data(&self, call: &RecordedCall, columns: usize) -> Label {
        const BECOMES: &str = " becomes ";
        let doings = Doings { subject: self.subject, wording: self.wording, call };
        let range = |columns: usize| doings.range(columns - "[]".len(), " ");
        match (range(usize::MAX), range((columns - BECOMES.len()) / 2)) {
            (Some((whole, Some(later))), Some((before, Some(after)))) if whole != later => {
                return label![
                    "[",
                    before,
                    "]",
                    BECOMES,
                    Label::accented(Accent::Fresh, &format!("[{after}]"))
                ];
            }
            (Some(_), _) => {
                return range(columns)
                    .map(|(items, _)| label!["[", items, "]"])
                    .unwrap_or_default();
            }
            _ => {}
        }
        let choice = doings.choice(Tense::Choice).join(", ");
        let choice = (!choice.is_empty()).then(|| format!("after {choice}"));
        let effect = doings.effect(Tense::Effect).join(", ").replace(", sets ", ", ");
        let words = Label::joined([label![choice.unwrap_or_default()], label![effect]], "; ");
        if words.is_empty() { words } else { label!["(", words, ")"] }
    }

    fn has_return_line(&self, call: &RecordedCall) -> bool {
        self.subject.style.returns && call.start.fold.is_none() && call.finish.is_some()
    }

    /// The call, or the blank that stands for it.
    fn name(&self, call: &RecordedCall) -> Label {
        let name = self.wording.call(call);
        call_blank(self.blanks, call, &name).unwrap_or(name)
    }

    /// `return 2 from fib(3)`
    pub(crate) fn return_line(&self, call: &RecordedCall) -> Option<Label> {
        let name = self.has_return_line(call).then(|| self.name(call))?;
        if let Some(blank) = outcome_blank(self.blanks, &self.wording, call) {
            return Some(label![name, " ", blank]);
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
        Some(spaced([label![verb], value, label!["from ", name], cached]))
    }

    pub(crate) fn printed(&self, call: Option<&RecordedCall>, span: Range<usize>) -> Vec<Label> {
        let text =
            || (span.start as u64..).zip(self.wording.recording.output[span.clone()].lines());
        let line = |(id, line): (u64, &str)| {
            let line = self.wording.printed_line(line, MOST_PRINTED_COLUMNS);
            label!["prints: ", printed_or_blank(self.blanks, &self.wording, call, id, &line)]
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
