//! The lines of a recording's text trace.

use std::ops::Range;

use super::Recorded;
use super::doings::Doings;
use super::exercise::{call_gap, outcome_gap, outcome_or_gap};
use super::givens::Givens;
use super::wording::{IN_A_LINE, Wording, resumption, spaced};
use crate::model::Face;
use crate::model::exercise::{Blanks, Part};
use crate::recording::effects::words::Tense;
use crate::recording::model::{Call, End};
use crate::text::{Accent, Label, count, grouped, label, shortened, wrapped};

/// Output that goes on for longer at one time shows only its ends.
const MOST_LINES_IN_A_ROW: usize = 1_000;
const LINES_AT_EACH_END: usize = 5;
const MOST_PRINTED_COLUMNS: usize = 1_000;
/// What is said of a call's data is shortened to keep its line within this, but to no less than the least.
const COLUMNS: usize = 100;
const LEAST_COLUMNS_ON_DATA: usize = 28;
const MARGIN: usize = 7;
const INDENT: usize = 3;

pub(super) struct Lines<'a> {
    subject: &'a Recorded,
    blanks: &'a Blanks<'a>,
    wording: Wording<'a>,
    numbers_roots: bool,
    givens: Givens,
}

impl<'a> Lines<'a> {
    pub(super) fn new(subject: &'a Recorded, blanks: &'a Blanks) -> Self {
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
    pub(super) fn givens(&mut self, call: &Call) -> Vec<Label> {
        let mut givens = self.givens.new_at(self.subject, call, |_| true);
        givens.extend(self.givens.chosen_in(self.subject, call));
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

    pub(super) fn face(&self, call: &Call, fold: Option<String>) -> Face {
        let outcome =
            (!self.has_return_line(call)).then(|| outcome_or_gap(self.blanks, &self.wording, call));
        let is_seen = !self.blanks.is_exercise() && self.subject.is_seen_before(call);
        let seen = Label::accented(Accent::Cool, if is_seen { "(seen before)" } else { "" });
        let fold = fold.map(|fold| label![self.wording.pen.dots(), " ", fold]).unwrap_or_default();
        let mut line =
            spaced([self.name(call), resumption(call), outcome.unwrap_or_default(), seen, fold]);
        let number = (self.numbers_roots && call.parent.is_none())
            .then(|| format!("  (call {})", grouped(call.number)));
        if !self.blanks.is_exercise() && self.subject.recording.data.at(call.life.start).is_some() {
            let used = MARGIN
                + INDENT * (call.depth as usize - 1)
                + line.columns()
                + number.as_ref().map_or(0, String::len);
            line = Label::joined(
                [
                    line,
                    self.on_data(call, COLUMNS.saturating_sub(used + 2).max(LEAST_COLUMNS_ON_DATA)),
                ],
                "  ",
            );
        }
        line.push(&number.unwrap_or_default());
        Face { lines: vec![line], ..Face::default() }
    }

    /// `[38 27] becomes [27 38]`, or `(after board[1][2] = true)`.
    fn on_data(&self, call: &Call, columns: usize) -> Label {
        const BECOMES: &str = " becomes ";
        let doings = Doings { subject: self.subject, wording: self.wording, call };
        match (doings.range(usize::MAX, " "), doings.range((columns - BECOMES.len()) / 2 - 2, " "))
        {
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
                return doings
                    .range(columns - 2, " ")
                    .map(|(items, _)| label!["[", items, "]"])
                    .unwrap_or_default();
            }
            _ => {}
        }
        let choice = doings.choice(Tense::Choice).join(", ");
        let choice = (!choice.is_empty()).then(|| format!("after {choice}"));
        let parts: Vec<String> = choice.into_iter().chain(doings.effect(Tense::Effect)).collect();
        let words = parts.join("; ");
        if words.is_empty() {
            Label::default()
        } else {
            label!["(", &*shortened(&words, columns - 2, self.wording.pen.dots()), ")"]
        }
    }

    fn has_return_line(&self, call: &Call) -> bool {
        self.subject.style.returns && call.start.fold.is_none() && call.finish.is_some()
    }

    /// The call, or the blank that stands for it.
    fn name(&self, call: &Call) -> Label {
        let name = self.wording.call(call);
        call_gap(self.blanks, call, &name).unwrap_or(name)
    }

    /// `return 2 from fib(3)`
    pub(super) fn return_line(&self, call: &Call) -> Option<Label> {
        let name = self.has_return_line(call).then(|| self.name(call))?;
        if let Some(gap) = outcome_gap(self.blanks, &self.wording, call) {
            return Some(label![name, " ", gap]);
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

    pub(super) fn printed(&self, span: Range<usize>) -> Vec<Label> {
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
}
