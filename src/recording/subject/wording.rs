//! How a recorded call, and what came of it, are put into words.

use std::borrow::Cow;

use super::brackets::shortened_value;
use super::outline::Gap;
use crate::recording::model::{Call, End, Event, Recording};
use crate::text::{Accent, Label, Pen, count, grouped, label, screen_line, shortened, wrapped};

/// The most columns that a value takes in each kind of place.
pub(super) const IN_A_LINE: usize = 200;
pub(super) const IN_A_BOX: usize = 28;
pub(super) const IN_A_SMALL_BOX: usize = 14;
const MOST_ARGUMENTS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub(super) recording: &'a Recording,
    pub(super) pen: Pen,
    /// The most columns for one value.
    pub(super) columns: usize,
}

impl Wording<'_> {
    pub(super) fn cut(&self, text: &str) -> String {
        shortened_value(text, self.columns, self.pen.dots()).into()
    }

    pub(super) fn printed_line(&self, line: &str, columns: usize) -> String {
        screen_line(line, columns, self.pen.dots())
    }

    /// `sort([3, 1], 0, 2)`
    pub(super) fn call(&self, call: &Call) -> Label {
        // A trace words every call, so this spares the allocations of `pieces`.
        let (arguments, dots) = (&call.start.arguments, self.pen.dots());
        let mut words = Label::with_room_for(48);
        words.push(&*self.name(call));
        words.push("(");
        for (index, (_, value)) in arguments.iter().take(MOST_ARGUMENTS + 1).enumerate() {
            words.push(if index > 0 { ", " } else { "" });
            words.push(&*if index < MOST_ARGUMENTS {
                shortened_value(value, self.columns, dots)
            } else {
                dots.into()
            });
        }
        words.push(")");
        words
    }

    fn name<'a>(&self, call: &'a Call) -> Cow<'a, str> {
        shortened(&call.start.function, self.columns.max(IN_A_BOX), self.pen.dots())
    }

    /// `[3, 1], 0, 2`, or the function's name if that would be nothing.
    pub(super) fn arguments(&self, call: &Call) -> Label {
        label![self.pieces(call, false).join(" ")]
    }

    /// The call on as many lines as it needs, broken between its arguments.
    pub(super) fn call_lines(&self, call: &Call, with_name: bool) -> Vec<Label> {
        let pieces = self.pieces(call, with_name);
        // In a small box, a long value stands on a line of its own.
        let is_crowded = !with_name && pieces.iter().any(|piece| piece.contains(self.pen.dots()));
        let lines = wrapped(
            pieces.iter().map(String::as_str),
            self.columns + if is_crowded { 0 } else { 8 },
        );
        lines.into_iter().map(|line| label![line]).collect()
    }

    /// The call's text, cut after each comma.
    fn pieces(&self, call: &Call, with_name: bool) -> Vec<String> {
        let values = call.start.arguments.iter().map(|(_, value)| self.cut(value));
        let mut pieces: Vec<String> = values.take(MOST_ARGUMENTS).collect();
        pieces
            .extend((call.start.arguments.len() > MOST_ARGUMENTS).then(|| self.pen.dots().into()));
        let with_name = with_name || pieces.is_empty();
        pieces.resize(pieces.len().max(1), String::new());
        let last = pieces.len() - 1;
        pieces[..last].iter_mut().for_each(|piece| piece.push(','));
        if with_name {
            let name = self.name(call);
            pieces[0] = format!("{name}({}", pieces[0]);
            pieces[last].push(')');
        }
        pieces
    }

    /// `→ 2`, `raises KeyError`. It is empty for a call that simply returns.
    pub(super) fn outcome(&self, call: &Call) -> Label {
        let result = |verb: &str| match call.value() {
            Some(value) => {
                let mut words = Label::with_room_for(24);
                words.push(verb);
                words.push(" ");
                words.push_accented(
                    Accent::Fresh,
                    &shortened_value(value, self.columns, self.pen.dots()),
                );
                words
            }
            None => label![verb],
        };
        let outcome = match (call.end(), call.value()) {
            (None, _) => Label::accented(Accent::Warm, "(unfinished)"),
            (Some(End::Raised), _) => {
                Label::accented(Accent::Warm, &format!("raises {}", self.exception(call)))
            }
            (Some(End::Yielded), _) => result("yields"),
            (Some(End::Returned), None) => label![if call.start.resumed { "ends" } else { "" }],
            (Some(End::Returned), Some(_)) => result(self.pen.glyph("→", "->")),
        };
        if call.start.cached {
            spaced([outcome, Label::accented(Accent::Cool, "(cached)")])
        } else {
            outcome
        }
    }

    /// The whole exception where it starts, and only its type in the calls that it goes on to end.
    pub(super) fn exception(&self, call: &Call) -> String {
        let whole = call.value().unwrap_or("an exception");
        let has_room = self.columns >= IN_A_LINE || whole.len() <= self.columns;
        self.cut(if has_room && !self.passes_on(call) {
            whole
        } else {
            whole.split(": ").next().unwrap_or(whole)
        })
    }

    /// Whether a call is ended by the exception that has just ended its callee.
    pub(super) fn passes_on(&self, call: &Call) -> bool {
        let Some(&Event::Leave(callee)) = self.recording.events.get(call.life.end.wrapping_sub(2))
        else {
            return false;
        };
        let callee = &self.recording.calls[callee];
        callee.end() == Some(End::Raised) && callee.value() == call.value()
    }

    /// `7 calls, 2 lines printed`
    pub(super) fn fold(&self, call: &Call, printed_lines: usize) -> String {
        count(call.start.extent().calls, "call") + &printed(printed_lines)
    }

    /// `990 more calls, down to depth 995`
    pub(super) fn gap(&self, gap: &Gap) -> String {
        let depth = gap.deepest.map(|depth| format!(", down to depth {}", grouped(depth)));
        more_calls(gap.calls) + &depth.unwrap_or_default() + &printed(gap.printed_lines)
    }
}

pub(super) fn more_calls(calls: impl Into<u128>) -> String {
    count(calls, "more call")
}

fn printed(lines: usize) -> String {
    if lines == 0 { String::new() } else { format!(", {} printed", count(lines as u64, "line")) }
}

/// `(resumed)`, where it applies.
pub(super) fn resumption(call: &Call) -> Label {
    Label::accented(Accent::Cool, if call.start.resumed { "(resumed)" } else { "" })
}

/// The parts that are not empty, with spaces between them.
pub(super) fn spaced(parts: impl IntoIterator<Item = Label>) -> Label {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    let joined = |mut line: Label, part: Label| {
        line.push(" ");
        line.push(&part);
        line
    };
    parts.reduce(joined).unwrap_or_default()
}
