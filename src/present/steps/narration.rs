//! The two sentences that every step-by-step view says of a recording.

use crate::present::labels::remarks;
use crate::present::labels::wording::{Wording, fold, more_calls, omission, spaced, verbs};
use crate::present::outline::ShownEvent;
use crate::recording::model::{End, Exception, RecordedCall, RecordedEvent, Stage, StatementStart};
use crate::text::{Accent, Label, count, label, ordinal};

impl Wording<'_> {
    fn named(&self, call: Option<usize>, otherwise: &str) -> Label {
        call.map_or_else(|| label![otherwise], |call| self.call(&self.recording.calls[call]))
    }

    /// `worked_out` is what a call that returns has made its result from, such as `2 * 1`.
    pub(crate) fn happened(&self, shown: Option<&ShownEvent>, worked_out: Option<&str>) -> Label {
        let calls = &self.recording.calls;
        match shown {
            None => label!["The run starts, and the stack is empty."],
            Some(&ShownEvent::Enter(call)) => {
                let verb = if calls[call].start.resumed { " resumes " } else { " calls " };
                label![
                    self.named(calls[call].parent, "The program"),
                    verb,
                    self.call(&calls[call]),
                    "."
                ]
            }
            Some(ShownEvent::Print { call, text }) => {
                let mut lines = self.recording.output[text.clone()]
                    .lines()
                    .filter(|line| !line.trim().is_empty());
                let first = self.printed_line(lines.next().unwrap_or_default(), 2 * self.columns);
                let rest = match lines.count() as u64 {
                    0 => String::new(),
                    more => format!(" (and {})", count(more, "more line")),
                };
                label![self.named(*call, "The program"), " prints: ", first, rest]
            }
            Some(&ShownEvent::Leave(call)) => label![self.ended(&calls[call], worked_out), "."],
            Some(&ShownEvent::Exception(event)) => match &self.recording.events[event] {
                RecordedEvent::Exception(it) => {
                    label![self.handler(it), " ", self.handling(it, 2 * self.columns), "."]
                }
                _ => Label::default(),
            },
            Some(&ShownEvent::Line(event)) => match self.recording.start_at(event) {
                Some(start) => label!["About to run line ", start.line, ": "],
                None => label!["No more lines are recorded, so the run goes on by calls."],
            },
            Some(&ShownEvent::Folded(call, printed_lines)) => {
                label![
                    self.ended(&calls[call], None),
                    ", folded: ",
                    fold(&calls[call], printed_lines).join(", "),
                    "."
                ]
            }
            Some(ShownEvent::ChainDown(omitted) | ShownEvent::Callees(omitted)) => {
                label!["Folded: ", omission(omitted).join(", "), "."]
            }
            Some(ShownEvent::ChainUp(omitted)) => {
                label!["The ", count(omitted.calls, "folded call"), " end."]
            }
        }
    }

    /// Names whoever raises or catches an exception.
    fn handler(&self, exception: &Exception) -> Label {
        match &exception.by {
            Some(function) => label![self.cut(function)],
            None => self.named(exception.call, "The program"),
        }
    }

    /// `catches KeyError: 'a', on line 7`
    fn handling(&self, exception: &Exception, columns: usize) -> Label {
        let verb = if exception.stage == Stage::Raised { "raises " } else { "catches " };
        let value =
            Self { columns, ..*self }.cut(exception.value.as_deref().unwrap_or("an exception"));
        let line = exception.line.map(|line| format!(", on line {line}"));
        label![verb, Label::accented(Accent::Warm, &value), line.unwrap_or_default()]
    }

    /// The line stands under the running call, so it does not name that call.
    pub(crate) fn catch_in_a_trace(&self, exception: &Exception) -> Label {
        let is_running_call = exception.by.is_none() && exception.call.is_some();
        let handler = if is_running_call { Label::default() } else { self.handler(exception) };
        spaced([handler, self.handling(exception, self.columns)])
    }

    /// `fib(1) returns 1 to fib(2)`
    fn ended(&self, call: &RecordedCall, worked_out: Option<&str>) -> Label {
        let name = self.call(call);
        match call.end() {
            None => label![name, " never returns"],
            Some(End::Raised) if call.passes_on => {
                let kind =
                    call.result().and_then(|it| it.exception_type()).unwrap_or("The exception");
                label![Label::accented(Accent::Warm, &self.cut(kind)), " ends ", name]
            }
            Some(End::Raised) => label![name, " raises ", self.result(call)],
            Some(End::Returned | End::Yielded) => {
                let source = label![if call.start.cached { "from the cache" } else { "" }];
                let receiver = label!["to ", self.named(call.parent, "the program")];
                let worked_out =
                    worked_out.filter(|it| Some(*it) != call.value() && it.len() <= self.columns);
                let sum = worked_out.filter(|_| call.value().is_some()).map(|it| label![it, " ="]);
                let verb = label![verbs(call)[1]];
                spaced([name, verb, sum.unwrap_or_default(), self.result(call), source, receiver])
            }
        }
    }

    pub(crate) fn upcoming(&self, shown: Option<&ShownEvent>) -> Label {
        let calls = &self.recording.calls;
        let action = match shown {
            None => {
                return label![remarks::ending(self).unwrap_or_else(|| "The run is over.".into())];
            }
            Some(&ShownEvent::Enter(call) | &ShownEvent::Folded(call, _)) => {
                let (call, name) = (&calls[call], self.call(&calls[call]));
                match call.parent {
                    _ if call.start.resumed => label!["resume ", name],
                    Some(_) if !call.start.is_helper => {
                        label!["the ", ordinal(call.place), " call, ", name]
                    }
                    _ => label!["call ", name],
                }
            }
            Some(ShownEvent::Print { .. }) => label!["print"],
            Some(&ShownEvent::Line(event)) => label![line_in_words(self.recording.start_at(event))],
            Some(&ShownEvent::Exception(event)) => match &self.recording.events[event] {
                RecordedEvent::Exception(it) if it.stage == Stage::Caught => {
                    label!["the exception is caught"]
                }
                _ => label!["an exception is raised"],
            },
            Some(&ShownEvent::Leave(call)) if calls[call].end() == Some(End::Raised) => {
                label!["an exception ends ", self.call(&calls[call])]
            }
            Some(&ShownEvent::Leave(call)) => label![
                verbs(&calls[call])[0],
                " to ",
                self.named(calls[call].parent, "the program")
            ],
            Some(ShownEvent::ChainDown(omitted) | ShownEvent::Callees(omitted)) => {
                label![more_calls(omitted.calls), ", folded"]
            }
            Some(ShownEvent::ChainUp(_)) => label!["the folded calls end"],
        };
        label!["Next: ", action, "."]
    }
}

pub(super) fn line_in_words(start: Option<StatementStart>) -> String {
    start.map_or("a line that is not recorded".into(), |it| format!("line {}", it.line))
}
