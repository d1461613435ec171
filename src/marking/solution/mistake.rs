//! How a student's answer differs from the model's.

use super::answer::{Answer, Argument};
use super::aspects::Aspects;
use super::compare::{Comparison, Equality};
use super::scalars::where_texts_differ;
use super::value_text::{with_blanks_spelled_out, with_both_ends};
use crate::text::{count, grouped, ordinal};
use crate::value::Kind;

/// The most characters of a value in a sentence.
const IN_A_SENTENCE: usize = 80;

/// The first way in which an answer is wrong.
#[derive(Clone)]
pub(super) struct Mistake {
    /// `returned 3`
    pub(super) did: String,
    /// `return 1`
    pub(super) should: String,
    /// A further sentence.
    pub(super) detail: Option<String>,
    pub(super) kind: MistakeKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MistakeKind {
    Result,
    /// It returns a value, where the model has none to return.
    UnwantedResult,
    /// It returns no value, where the model has one.
    MissingResult,
    /// The same, and it prints where the model does not.
    PrintedResult,
    Argument,
    /// The same, although it returns the right result.
    ArgumentBesideResult,
    Output,
    Crash,
}

impl Mistake {
    pub(super) fn crash(model: &Answer, aspects: &Aspects) -> Self {
        let should = match model.has_a_result() && aspects.result {
            true => format!("return {}", model.written_result(IN_A_SENTENCE)),
            false => "come to its end".into(),
        };
        Self { did: "failed".into(), should, detail: None, kind: MistakeKind::Crash }
    }

    pub(super) fn is_in_result(&self) -> bool {
        matches!(self.kind, MistakeKind::Result | MistakeKind::MissingResult)
    }
}

impl Answer {
    /// An error says why it cannot be told. A sure mistake in one aspect outweighs a doubt in another.
    pub(super) fn mistake(
        &self,
        model: &Self,
        aspects: &Aspects,
    ) -> Result<Option<Mistake>, String> {
        let (mut equality, in_any_order) =
            (model.equality_for(self), aspects.leniency.in_any_order);
        equality.tolerance.least_precision = aspects.least_precision;
        equality.classes = aspects.classes.clone();
        let result = aspects.result.then(|| self.mistake_in_result(model, &equality, in_any_order));
        let arguments =
            aspects.arguments.iter().map(|&it| self.mistake_in_argument(model, &equality, it));
        let printed = aspects.printed.then(|| Ok(self.mistake_in_output(model, in_any_order)));
        let mut doubt = None;
        for found in result.into_iter().chain(arguments).chain(printed) {
            match found {
                Ok(None) => {}
                Ok(Some(mut mistake)) => {
                    let has_the_result = aspects.result && model.has_a_result() && doubt.is_none();
                    if has_the_result && mistake.kind == MistakeKind::Argument {
                        mistake.did = format!("returned the right result, but {}", mistake.did);
                        mistake.kind = MistakeKind::ArgumentBesideResult;
                    }
                    return Ok(Some(mistake));
                }
                Err(reason) => doubt = doubt.or(Some(reason)),
            }
        }
        doubt.map_or(Ok(None), Err)
    }

    fn mistake_in_result(
        &self,
        model: &Self,
        equality: &Equality,
        in_any_order: bool,
    ) -> Result<Option<Mistake>, String> {
        let (Some(expected), Some(got)) = (&model.result, &self.result) else {
            return Err("its result cannot be read".into());
        };
        let detail = match (expected.get(0), got.get(0)) {
            (None, None) => return Ok(None),
            (Some(expected), Some(got)) => match equality.compare(expected, got, in_any_order) {
                Comparison::Same => return Ok(None),
                Comparison::CannotTell(reason) => return Err(reason),
                Comparison::Different(_)
                    if matches!(equality.compare(expected, got, true), Comparison::Same) =>
                {
                    Some(only_the_order("items"))
                }
                Comparison::Different(place) => {
                    place.map(|place| format!("In the result, {place}."))
                }
            },
            _ => None,
        };
        let should = if model.yields() { "yield" } else { "return" };
        Ok(Some(Mistake {
            did: self.what_it_returned(),
            should: format!("{should} {}", model.written_result(IN_A_SENTENCE)),
            detail,
            kind: match (model.has_a_result(), self.has_a_result()) {
                (true, true) => MistakeKind::Result,
                (true, false) if model.lines().is_empty() && !self.lines().is_empty() => {
                    MistakeKind::PrintedResult
                }
                (true, false) => MistakeKind::MissingResult,
                (false, _) => MistakeKind::UnwantedResult,
            },
        }))
    }

    fn what_it_returned(&self) -> String {
        let written = self.written_result(IN_A_SENTENCE);
        match self.result().map(|it| (it.cell, it.object())) {
            Some((cell, _)) if cell.value.is(Kind::Opaque) => {
                format!("returned {}", with_article(cell.unread_type().unwrap_or_default()))
            }
            Some((_, Some(iterator))) if self.yields() => {
                format!("returned {} that yields {written}", with_article(&iterator.type_name))
            }
            _ => format!("returned {written}"),
        }
    }

    fn mistake_in_argument(
        &self,
        model: &Self,
        equality: &Equality,
        argument: Argument,
    ) -> Result<Option<Mistake>, String> {
        let Some(expected) = model.argument_after(argument) else { return Ok(None) };
        let is_copied = self.takes_a_copy_of(argument);
        let got =
            if is_copied { model.argument_before(argument) } else { self.argument_after(argument) };
        let got = got.filter(|_| self.argument_count() >= model.argument_count());
        let got = got.ok_or("what it leaves in its arguments cannot be read")?;
        let name = match argument {
            Argument::Receiver => {
                format!("its {}", got.object().map_or("object", |it| &it.type_name))
            }
            Argument::At(_) if model.argument_count() == 1 => "its argument".into(),
            Argument::At(place) => format!("its {} argument", ordinal(place as u32 + 1)),
        };
        match equality.compare(expected, got, false) {
            Comparison::Same => Ok(None),
            Comparison::CannotTell(reason) => Err(reason),
            Comparison::Different(place) => Ok(Some(Mistake {
                did: format!("left {name} as {}", got.written(IN_A_SENTENCE)),
                should: format!("leave it as {}", expected.written(IN_A_SENTENCE)),
                detail: match is_copied {
                    true => Some(
                        "It is passed by value, so the function changes only its own copy.".into(),
                    ),
                    false => place.map(|place| format!("In {name}, {place}.")),
                },
                kind: MistakeKind::Argument,
            })),
        }
    }

    fn mistake_in_output(&self, model: &Self, in_any_order: bool) -> Option<Mistake> {
        let (got, expected) = (self.lines(), model.lines());
        let same = got.iter().zip(&expected).take_while(|(one, other)| one == other).count();
        let (mut sorted_got, mut sorted_expected) = (got.clone(), expected.clone());
        sorted_got.sort_unstable();
        sorted_expected.sort_unstable();
        let has_the_lines = sorted_got == sorted_expected;
        if got == expected || has_the_lines && in_any_order {
            return None;
        }
        let quoted = |line: &str| {
            format!("\"{}\"", with_blanks_spelled_out(&with_both_ends(line, IN_A_SENTENCE)))
        };
        let number = grouped(same as u64 + 1);
        let missing = first_missing(&sorted_expected, &sorted_got).filter(|_| in_any_order);
        let (did, should) = match (missing, got.get(same), expected.get(same)) {
            (Some(missing), ..) => (
                format!("printed {}", count(got.len() as u64, "line")),
                format!("also print {}", quoted(missing)),
            ),
            (None, Some(own), Some(right)) if !in_any_order => (
                format!("printed {} as line {number} of its output", quoted(own)),
                format!("print {} there", quoted(right)),
            ),
            (None, None, Some(right)) => (
                format!("printed {}", count(same as u64, "line")),
                format!("go on to print {}", quoted(right)),
            ),
            _ => (
                format!("printed {}", count(got.len() as u64, "line")),
                match expected.len() {
                    0 => "print nothing".into(),
                    lines => format!("print only {}", count(lines as u64, "line")),
                },
            ),
        };
        let in_the_line = got
            .get(same)
            .zip(expected.get(same))
            .filter(|_| !in_any_order)
            .and_then(|(own, right)| where_texts_differ(right, own));
        let detail = if has_the_lines {
            Some(only_the_order("lines"))
        } else {
            in_the_line.map(|it| format!("In that line, {it}."))
        };
        Some(Mistake { did, should, detail, kind: MistakeKind::Output })
    }
}

/// Both are sorted.
fn first_missing<'a>(expected: &[&'a str], got: &[&str]) -> Option<&'a str> {
    let times = |lines: &[&str], line: &str| {
        lines.partition_point(|it| *it <= line) - lines.partition_point(|it| *it < line)
    };
    expected.iter().copied().find(|line| times(got, line) < times(expected, line))
}

fn with_article(noun: &str) -> String {
    let starts_with_a_vowel = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {noun}", if starts_with_a_vowel { "an" } else { "a" })
}

fn only_the_order(what: &str) -> String {
    format!("It has the right {what}, and they differ only in order.")
}
