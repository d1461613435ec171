//! Puts a call, and what came of it, into words.

use std::borrow::Cow;

use super::brackets::{shortened_among, shortened_value};
use super::call_text::CallText;
use super::function_names::shortened_name;
use super::values::{ValueWriter, WHOLE};
use super::vocabulary::{LEAST_NAME_COLUMNS, Vocabulary};
use crate::analysis::shared_inputs::SharedInput;
use crate::analysis::{Facts, exceptions};
use crate::present::outline::OmittedCalls;
use crate::recording::model::{End, RecordedCall, Recording};
use crate::text::{Accent, Label, Pen, count, grouped, label, screen_line, wrapped};

/// The most columns that a value takes in each kind of place.
pub(crate) const IN_A_LINE: usize = 200;
pub(crate) const IN_A_BOX: usize = 32;
pub(crate) const IN_A_SMALL_BOX: usize = 16;
/// The player opens a cut text at this width. There is a limit, since data may hold itself.
pub(crate) const IN_FULL: usize = 4000;
const MOST_ARGUMENTS: usize = 12;
const MOST_KEY_COLUMNS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub(crate) recording: &'a Recording,
    pub(crate) facts: &'a Facts,
    pub(crate) vocabulary: &'a Vocabulary,
    /// Whether a label may lean on its place in the run, and so name a node by its link.
    pub(crate) is_in_context: bool,
    /// Whether shared data goes by its name although it changes.
    pub(crate) names_changing_data: bool,
    pub(crate) call_text: Option<&'a CallText>,
    pub(crate) pen: Pen,
    /// The most columns for one value.
    pub(crate) columns: usize,
    /// A student needs every value whole, so in an exercise the columns only say where lines break.
    pub(crate) keeps_values_whole: bool,
}

impl<'a> Wording<'a> {
    /// Words calls for a box, outside any exercise.
    pub(crate) fn new(
        recording: &'a Recording,
        facts: &'a Facts,
        vocabulary: &'a Vocabulary,
        pen: Pen,
    ) -> Self {
        Self {
            recording,
            facts,
            vocabulary,
            is_in_context: true,
            names_changing_data: true,
            call_text: None,
            pen,
            columns: IN_A_BOX,
            keeps_values_whole: false,
        }
    }
}

impl Wording<'_> {
    /// Whether labels give the name of this input in place of its value.
    pub(crate) fn names_input(&self, input: &SharedInput) -> bool {
        self.vocabulary.is_input_named[input.number] && (self.names_changing_data || !input.changes)
    }

    pub(crate) fn names_argument(&self, call: &RecordedCall, parameter: &str) -> bool {
        self.facts.shared_inputs.argument(call, parameter).is_some_and(|it| self.names_input(it))
    }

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

    /// Rounds the floats in a text, unless it has a whole line, and writes `…` as the pen does.
    pub(crate) fn finished<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = if self.columns < IN_A_LINE {
            self.vocabulary.floats.rounded(text)
        } else {
            text.into()
        };
        let dots = self.pen.dots();
        if text.is_ascii() || dots == "…" { text } else { text.replace('…', dots).into() }
    }

    /// Words the argument at this place: by its name if all calls share it, and otherwise by what sets it apart.
    pub(crate) fn argument<'a>(&self, call: &'a RecordedCall, place: usize) -> Cow<'a, str> {
        let (name, value) = &call.start.arguments[place];
        if self.names_argument(call, name) {
            return self.cut_value(name);
        }
        if let Some(path) =
            self.facts.followed_links.get(call, place).filter(|_| self.is_in_context)
            && let Some(moment) = self.recording.data.at(call.life.start)
        {
            let writer = ValueWriter { moment, nodes: &self.facts.nodes };
            return self.cut(&writer.path(path.steps(), MOST_KEY_COLUMNS)).into();
        }
        if let Some(cells) = self.cells_behind(call, name) {
            return self.cut(&cells).into();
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

    /// Returns what was passed for a parameter, if the call's label shows that by its value or by its name.
    pub(crate) fn argument_in_label<'a>(
        &self,
        call: &'a RecordedCall,
        parameter: &str,
    ) -> Option<&'a str> {
        let mut arguments = call.start.arguments.iter().take(self.most_arguments());
        let place = arguments.position(|(name, _)| **name == *parameter)?;
        let is_a_link = self.facts.followed_links.get(call, place).is_some();
        (!is_a_link && self.by_template(call).is_none())
            .then(|| call.start.arguments[place].1.as_str())
    }

    fn most_arguments(&self) -> usize {
        if self.columns < IN_FULL { MOST_ARGUMENTS } else { IN_FULL }
    }

    /// A pointer that comes with a length shows only so many cells, and not the rest of its array.
    fn cells_behind(&self, call: &RecordedCall, pointer: &str) -> Option<String> {
        let mut ranges = self.facts.ranges.of_call(call.index).iter();
        let range =
            ranges.find(|it| it.ends.from == pointer && it.ends.is_a_pointer_and_a_length())?;
        let moment = self.recording.data.at(call.life.start)?;
        if let Some(characters) = range.characters(moment) {
            return Some(format!("\"{}\"", characters.concat()));
        }
        let writer = ValueWriter { moment, nodes: &self.facts.nodes };
        let cells = moment.target(&range.row)?.cells.get(range.cells.clone())?.iter();
        let cells: Vec<String> =
            cells.map(|it| writer.value(it, self.at_most(IN_A_BOX)).text).collect();
        Some(format!("[{}]", cells.join(", ")))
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
        // A trace words every call, so this spares the allocations of `chunks`.
        let (arguments, dots) = (&call.start.arguments, self.pen.dots());
        let mut words = Label::with_room_for(48);
        words.push(&*self.name(call));
        words.push("(");
        for index in 0..arguments.len().min(self.most_arguments() + 1) {
            words.push(if index > 0 { ", " } else { "" });
            words.push(&*if index < self.most_arguments() {
                self.argument(call, index)
            } else {
                dots.into()
            });
        }
        words.push(")");
        words
    }

    fn name<'a>(&self, call: &'a RecordedCall) -> Cow<'a, str> {
        let (name, columns) = (&*call.start.function, self.columns.max(LEAST_NAME_COLUMNS));
        if name.len() <= columns {
            return name.into();
        }
        shortened_name(name, &self.vocabulary.long_names, columns, self.pen.dots()).into()
    }

    /// `[3, 1], 0, 2`, or the function's name if that would be nothing.
    pub(crate) fn arguments(&self, call: &RecordedCall) -> Label {
        label![self.chunks(call, false, |_| true).join(" ")]
    }

    /// Writes the call on as many lines as it needs, broken between its arguments. Without its name, it has only
    /// the parameters that it `keeps`.
    pub(crate) fn call_lines(
        &self,
        call: &RecordedCall,
        with_name: bool,
        keeps: impl Fn(&str) -> bool,
    ) -> Vec<Label> {
        let pieces = self.chunks(call, with_name, keeps);
        // In a small box, a long value stands on a line of its own.
        let is_crowded = !with_name && pieces.iter().any(|piece| piece.contains(self.pen.dots()));
        let lines = wrapped(
            pieces.iter().map(String::as_str),
            self.columns + if is_crowded { 0 } else { 8 },
        );
        lines.into_iter().map(|line| label![line]).collect()
    }

    /// Splits the call's text after each comma.
    fn chunks(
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
        spaced([outcome, cached(call)])
    }

    /// Gives the whole exception where it starts, and only its type in the calls that it goes on to end.
    pub(crate) fn exception(&self, call: &RecordedCall) -> String {
        let whole = call.value().unwrap_or("an exception");
        let has_room = self.columns >= IN_A_LINE || whole.len() <= self.columns;
        self.cut(if has_room && !exceptions::comes_from_a_callee(self.recording, call) {
            whole
        } else {
            call.result().and_then(|it| it.exception_type()).unwrap_or(whole)
        })
    }

    /// Words what a call gives its caller.
    pub(crate) fn result(&self, call: &RecordedCall) -> Label {
        match call.end() {
            Some(End::Raised) => Label::accented(Accent::Warm, &self.exception(call)),
            _ => Label::accented(Accent::Fresh, &self.cut(call.value().unwrap_or_default())),
        }
    }
}

/// Returns phrases such as `7 calls` and `2 lines printed`.
pub(crate) fn fold(call: &RecordedCall, printed_lines: usize) -> Vec<String> {
    [count(call.start.extent().calls, "call")].into_iter().chain(printed(printed_lines)).collect()
}

/// Returns phrases such as `990 more calls` and `down to depth 995`.
pub(crate) fn omission(omitted: &OmittedCalls) -> Vec<String> {
    let depth = omitted.deepest.map(|depth| format!("down to depth {}", grouped(depth)));
    [more_calls(omitted.calls)]
        .into_iter()
        .chain(depth)
        .chain(printed(omitted.printed_lines))
        .collect()
}

pub(crate) fn more_calls(calls: impl Into<u128>) -> String {
    count(calls, "more call")
}

fn printed(lines: usize) -> Option<String> {
    (lines > 0).then(|| format!("{} printed", count(lines as u64, "line")))
}

/// `(cached)`, where it applies.
pub(crate) fn cached(call: &RecordedCall) -> Label {
    Label::accented(Accent::Cool, if call.start.cached { "(cached)" } else { "" })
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

/// Joins the parts that are not empty, with spaces between them.
pub(crate) fn spaced(parts: impl IntoIterator<Item = Label>) -> Label {
    Label::joined(parts, " ")
}

/// Returns the verb for how a call ends, as in "return", "returns" and "returned".
pub(crate) fn verbs(call: &RecordedCall) -> [&'static str; 3] {
    match call.end() {
        Some(End::Raised) => ["raise", "raises", "raised"],
        Some(End::Yielded) => ["yield", "yields", "yielded"],
        Some(End::Returned) | None => ["return", "returns", "returned"],
    }
}
