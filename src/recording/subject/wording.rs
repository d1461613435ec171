//! How a recorded call, and what came of it, are put into words.

use std::borrow::Cow;
use std::rc::Rc;

use super::brackets::shortened_value;
use super::names::told_apart;
use super::outline::Gap;
use crate::recording::model::{Call, End, Event, Recording};
use crate::text::{Accent, Label, Pen, count, grouped, label, screen_line, wrapped};

/// The most columns that a value takes in each kind of place.
pub(super) const IN_A_LINE: usize = 200;
pub(super) const IN_A_BOX: usize = 28;
pub(super) const IN_A_SMALL_BOX: usize = 14;
const MOST_ARGUMENTS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub(super) recording: &'a Recording,
    /// The names of its functions that may be too long.
    pub(super) functions: &'a [Rc<str>],
    pub(super) pen: Pen,
    /// The most columns for one value.
    pub(super) columns: usize,
}

impl Wording<'_> {
    pub(super) fn cut(&self, text: &str) -> String {
        self.cut_value(text).into()
    }

    /// A recorder's own mark of a cut follows the pen too.
    fn cut_value<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let dots = self.pen.dots();
        if text.is_ascii() || dots == "…" {
            return shortened_value(text, self.columns, dots);
        }
        shortened_value(&text.replace('…', dots), self.columns, dots).into_owned().into()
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
            words.push(&*if index < MOST_ARGUMENTS { self.cut_value(value) } else { dots.into() });
        }
        words.push(")");
        words
    }

    fn name<'a>(&self, call: &'a Call) -> Cow<'a, str> {
        let (name, columns) = (&*call.start.function, self.columns.max(IN_A_BOX));
        if name.len() <= columns {
            return name.into();
        }
        told_apart(name, self.functions, columns, self.pen.dots()).into()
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
                words.push_accented(Accent::Fresh, &self.cut_value(value));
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
        self.cut(if has_room && !self.has_it_from_a_callee(call) {
            whole
        } else {
            whole.split(": ").next().unwrap_or(whole)
        })
    }

    /// Whether a call is ended by an exception that has ended one of its callees.
    fn has_it_from_a_callee(&self, call: &Call) -> bool {
        let mut earlier = self.recording.events[call.life.start..call.life.end - 1].iter().rev();
        let is_raised_here = earlier.find_map(|event| match event {
            Event::Exception(_) => Some(true),
            Event::Leave(callee) => {
                (self.recording.calls[*callee].end() == Some(End::Raised)).then_some(false)
            }
            _ => None,
        });
        call.passes_on && is_raised_here == Some(false)
    }

    /// What a call gives its caller.
    pub(super) fn result(&self, call: &Call) -> Label {
        match call.end() {
            Some(End::Raised) => Label::accented(Accent::Warm, &self.exception(call)),
            _ => Label::accented(Accent::Fresh, &self.cut(call.value().unwrap_or_default())),
        }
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
