//! How a recorded call, and what came of it, are put into words.

use std::borrow::Cow;
use std::rc::Rc;

use super::brackets::{shortened_among, shortened_value};
use super::call_text::CallText;
use super::floats::Floats;
use super::function_names::told_apart;
use crate::present::aliases::Aliases;
use crate::present::outline::OmittedCalls;
use crate::present::sharing::Sharing;
use crate::recording::model::{End, RecordedCall, RecordedEvent, Recording};
use crate::text::{Accent, Label, Pen, count, grouped, label, screen_line, wrapped};

/// The most columns that a value takes in each kind of place.
pub(crate) const IN_A_LINE: usize = 200;
pub(crate) const IN_A_BOX: usize = 32;
pub(crate) const IN_A_SMALL_BOX: usize = 16;
const WHOLE: usize = 1 << 24;
const MOST_ARGUMENTS: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub(crate) recording: &'a Recording,
    /// The names of its functions that may be too long.
    pub(crate) functions: &'a [Rc<str>],
    pub(crate) sharing: &'a Sharing,
    pub(crate) aliases: &'a Aliases,
    /// Whether a label may lean on its place in the run, and so name a node by its link.
    pub(crate) is_in_context: bool,
    /// Whether shared data goes by its name although it changes.
    pub(crate) names_changing_data: bool,
    pub(crate) floats: &'a Floats,
    pub(crate) call_text: Option<&'a CallText>,
    pub(crate) pen: Pen,
    /// The most columns for one value.
    pub(crate) columns: usize,
    /// A student needs every value whole, so in an exercise the columns only say where lines break.
    pub(crate) keeps_values_whole: bool,
}

impl Wording<'_> {
    pub(crate) fn at_most(&self, columns: usize) -> usize {
        if self.keeps_values_whole { WHOLE } else { columns }
    }

    pub(crate) fn cut(&self, text: &str) -> String {
        self.cut_value(text).into()
    }

    fn cut_value<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.finished(text) {
            whole if self.keeps_values_whole => whole,
            Cow::Borrowed(text) => shortened_value(text, self.columns, self.pen.dots()),
            Cow::Owned(text) => {
                shortened_value(&text, self.columns, self.pen.dots()).into_owned().into()
            }
        }
    }

    /// With its floats rounded, unless there is a whole line for it. Any mark of a cut follows the pen.
    pub(crate) fn finished<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = if self.columns < IN_A_LINE { self.floats.rounded(text) } else { text.into() };
        let dots = self.pen.dots();
        if text.is_ascii() || dots == "…" { text } else { text.replace('…', dots).into() }
    }

    /// The argument at this place: its name if all calls share it, and otherwise what sets it apart.
    pub(crate) fn argument<'a>(&self, call: &'a RecordedCall, place: usize) -> Cow<'a, str> {
        let (name, value) = &call.start.arguments[place];
        let shared = self.sharing.argument(call, name);
        if shared.is_some_and(|it| it.goes_by_name && (self.names_changing_data || !it.changes)) {
            return self.cut_value(name);
        }
        if let Some(alias) = self.aliases.get(call, place).filter(|_| self.is_in_context) {
            return self.cut(alias).into();
        }
        if value.len() <= self.at_most(self.columns) {
            return self.cut_value(value);
        }
        let neighbours =
            self.recording.neighbours(call).filter_map(|it| it.start.arguments.get(place));
        let neighbours: Vec<Cow<str>> = neighbours.map(|(_, value)| self.finished(value)).collect();
        let neighbours: Vec<&str> = neighbours.iter().map(|it| &**it).collect();
        shortened_among(&self.finished(value), &neighbours, self.columns, self.pen.dots())
            .into_owned()
            .into()
    }

    fn by_template(&self, call: &RecordedCall) -> Option<Label> {
        self.call_text?.fill(call, |place| self.argument(call, place).into())
    }

    pub(crate) fn printed_line(&self, line: &str, columns: usize) -> String {
        screen_line(line, self.at_most(columns), self.pen.dots())
    }

    /// `sort([3, 1], 0, 2)`
    pub(crate) fn call(&self, call: &RecordedCall) -> Label {
        if let Some(words) = self.by_template(call) {
            return words;
        }
        // A trace words every call, so this spares the allocations of `pieces`.
        let (arguments, dots) = (&call.start.arguments, self.pen.dots());
        let mut words = Label::with_room_for(48);
        words.push(&*self.name(call));
        words.push("(");
        for index in 0..arguments.len().min(MOST_ARGUMENTS + 1) {
            words.push(if index > 0 { ", " } else { "" });
            words.push(&*if index < MOST_ARGUMENTS {
                self.argument(call, index)
            } else {
                dots.into()
            });
        }
        words.push(")");
        words
    }

    fn name<'a>(&self, call: &'a RecordedCall) -> Cow<'a, str> {
        let (name, columns) = (&*call.start.function, self.columns.max(IN_A_BOX));
        if name.len() <= columns {
            return name.into();
        }
        told_apart(name, self.functions, columns, self.pen.dots()).into()
    }

    /// `[3, 1], 0, 2`, or the function's name if that would be nothing.
    pub(crate) fn arguments(&self, call: &RecordedCall) -> Label {
        label![self.pieces(call, false, |_| true).join(" ")]
    }

    /// The call on as many lines as it needs, broken between its arguments. Without its name, it has only
    /// the parameters that it `keeps`.
    pub(crate) fn call_lines(
        &self,
        call: &RecordedCall,
        with_name: bool,
        keeps: impl Fn(&str) -> bool,
    ) -> Vec<Label> {
        let pieces = self.pieces(call, with_name, keeps);
        // In a small box, a long value stands on a line of its own.
        let is_crowded = !with_name && pieces.iter().any(|piece| piece.contains(self.pen.dots()));
        let lines = wrapped(
            pieces.iter().map(String::as_str),
            self.columns + if is_crowded { 0 } else { 8 },
        );
        lines.into_iter().map(|line| label![line]).collect()
    }

    /// The call's text, cut after each comma.
    fn pieces(
        &self,
        call: &RecordedCall,
        with_name: bool,
        keeps: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        if let Some(words) = self.by_template(call) {
            return vec![words.plain()];
        }
        let arguments = &call.start.arguments;
        let with_name = with_name || !arguments.iter().any(|(name, _)| keeps(name));
        let mut places =
            (0..arguments.len()).filter(|&place| with_name || keeps(&arguments[place].0));
        let values =
            places.by_ref().take(MOST_ARGUMENTS).map(|place| self.argument(call, place).into());
        let mut pieces: Vec<String> = values.collect();
        pieces.extend(places.next().map(|_| self.pen.dots().into()));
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
    pub(crate) fn outcome(&self, call: &RecordedCall) -> Label {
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
    pub(crate) fn exception(&self, call: &RecordedCall) -> String {
        let whole = call.value().unwrap_or("an exception");
        let has_room = self.columns >= IN_A_LINE || whole.len() <= self.columns;
        self.cut(if has_room && !self.has_it_from_a_callee(call) {
            whole
        } else {
            whole.split(": ").next().unwrap_or(whole)
        })
    }

    /// Whether a call is ended by an exception that has ended one of its callees.
    fn has_it_from_a_callee(&self, call: &RecordedCall) -> bool {
        let mut earlier = self.recording.events[call.life.start..call.life.end - 1].iter().rev();
        let is_raised_here = earlier.find_map(|event| match event {
            RecordedEvent::Exception(_) => Some(true),
            RecordedEvent::Leave(callee) => {
                (self.recording.calls[*callee].end() == Some(End::Raised)).then_some(false)
            }
            _ => None,
        });
        call.passes_on && is_raised_here == Some(false)
    }

    /// What a call gives its caller.
    pub(crate) fn result(&self, call: &RecordedCall) -> Label {
        match call.end() {
            Some(End::Raised) => Label::accented(Accent::Warm, &self.exception(call)),
            _ => Label::accented(Accent::Fresh, &self.cut(call.value().unwrap_or_default())),
        }
    }

    /// `7 calls, 2 lines printed`
    pub(crate) fn fold(&self, call: &RecordedCall, printed_lines: usize) -> String {
        count(call.start.extent().calls, "call") + &printed(printed_lines)
    }

    /// `990 more calls, down to depth 995`
    pub(crate) fn omitted(&self, omitted: &OmittedCalls) -> String {
        let depth = omitted.deepest.map(|depth| format!(", down to depth {}", grouped(depth)));
        more_calls(omitted.calls) + &depth.unwrap_or_default() + &printed(omitted.printed_lines)
    }
}

pub(crate) fn more_calls(calls: impl Into<u128>) -> String {
    count(calls, "more call")
}

fn printed(lines: usize) -> String {
    if lines == 0 { String::new() } else { format!(", {} printed", count(lines as u64, "line")) }
}

/// `(resumed)`, where it applies.
pub(crate) fn resumption(call: &RecordedCall) -> Label {
    Label::accented(Accent::Cool, if call.start.resumed { "(resumed)" } else { "" })
}

/// `work 8`, where that is counted.
pub(crate) fn work(call: &RecordedCall) -> Label {
    call.start
        .total_work()
        .map(|work| Label::accented(Accent::Warm, &format!("work {}", grouped(work))))
        .unwrap_or_default()
}

/// The parts that are not empty, with spaces between them.
pub(crate) fn spaced(parts: impl IntoIterator<Item = Label>) -> Label {
    Label::joined(parts, " ")
}
