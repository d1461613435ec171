//! A submission's verdict, in words that a first-year student understands.

use super::broken_rule::BrokenRule;
use super::first_wrong::{Clue, FirstWrong};
use super::marked::{Finding, MarkedTask, TestResult};
use super::mistake::{Mistake, MistakeKind};
use super::value_text::with_both_ends;
use crate::marking::at_line;
use crate::marking::report::Explanation;
use crate::submissions::Failure;
use crate::text::{Label, count, grouped, label};

pub(super) const NO_BASE_CASE: &str = "No base case stops the recursion";
const MOST_COLUMNS: usize = 100;
/// A deeper stack shows only its ends.
const MOST_CALLERS: usize = 12;

/// All that there is to say about one file.
pub(super) fn explanation(marked: &MarkedTask) -> Explanation {
    if marked.tests.iter().all(|it| {
        matches!(it.finding, Finding::Refused(_) | Finding::CannotTell(_)) && it.got.is_none()
    }) {
        return Explanation { headline: one_line(marked), paragraphs: vec![quoted_line(marked)] };
    }
    let tests = (1u32..).zip(&marked.tests).flat_map(|(number, test)| {
        let verb = if test.has_passed() { "passes" } else { "does not pass" };
        let heading = label!["Test ", number, " ", verb, ": ", name_of(test)];
        [heading].into_iter().chain(sentences_on(test).into_iter().map(|it| label!["  ", it]))
    });
    let cause = cause_of(marked).map(|(_, lines)| lines).unwrap_or_default();
    let mut paragraphs = vec![
        tests.collect(),
        [cause, quoted_line(marked)].concat(),
        sentences_on_rules(marked).map(|it| label![it]).collect(),
        marked.notes.iter().map(|it| label![it]).collect(),
    ];
    paragraphs.retain(|lines| !lines.is_empty());
    // The score stands apart from the first test.
    paragraphs.insert(0, Vec::new());
    Explanation { headline: label![score(marked)], paragraphs }
}

pub(super) fn sentences_on_rules(marked: &MarkedTask) -> impl Iterator<Item = String> {
    let doubt = |reason| format!("We cannot tell whether it keeps the rules: {reason}.");
    marked
        .broken_rules
        .iter()
        .map(BrokenRule::sentence)
        .chain(marked.doubt_on_rules.iter().map(doubt))
}

/// Why one of the tests does not pass, with the index of that test.
pub(super) fn cause_of(marked: &MarkedTask) -> Option<(usize, Vec<Label>)> {
    match (&marked.runaway, &marked.first_wrong, &marked.crash) {
        (Some(runaway), ..) => {
            let test = marked.tests.iter().position(TestResult::has_failed)?;
            Some((test, vec![label![NO_BASE_CASE, "."], label![runaway]]))
        }
        (_, Some((test, first_wrong)), _) => Some((*test, story_of(first_wrong, *test))),
        (.., Some((test, stack))) => {
            Some((*test, stack_lines(*test, "the call that fails", stack)))
        }
        _ => None,
    }
}

/// The verdict on one of many files.
pub(super) fn one_line(marked: &MarkedTask) -> Label {
    label![joined([message(marked)].into_iter().chain(marked.notes.iter().cloned()))]
}

/// Each sentence but the last gets a full stop, if it lacks one.
pub(super) fn joined(sentences: impl Iterator<Item = String>) -> String {
    let join = |text: String, next: String| {
        format!("{text}{} {next}", if text.ends_with('.') { "" } else { "." })
    };
    sentences.reduce(join).unwrap_or_default()
}

pub(super) fn shortened(code: &str) -> String {
    with_both_ends(code, MOST_COLUMNS)
}

/// The verdict in a sentence or a few.
pub(super) fn message(marked: &MarkedTask) -> String {
    joined(
        [message_on_tests(marked)]
            .into_iter()
            .chain(marked.broken_rules.iter().map(BrokenRule::sentence)),
    )
}

fn message_on_tests(marked: &MarkedTask) -> String {
    let Some(test) = marked.deciding_test() else { return score(marked) };
    match (&test.finding, &marked.first_wrong) {
        (Finding::Passed, _) => score(marked),
        (Finding::CannotTell(reason), _) => reason.clone(),
        (Finding::Refused(Failure { cause, line, .. }), _) => format!("{cause}{}", at_line(*line)),
        (Finding::Wrong(_), Some((_, first_wrong))) => {
            format!("{}. {}", score(marked), blame(first_wrong).join(" "))
        }
        (Finding::Wrong(mistake), None) => format!(
            "{}. {}",
            score(marked),
            sentences(&format!("`{}`", name_of(test)), mistake, "").join(" ")
        ),
        (Finding::Failed(Failure { cause, line, .. }), first_wrong) => {
            let blamed = || first_wrong.as_ref().map(|(_, it)| blame(it).join(" "));
            let crashed = || {
                let [_, .., call] = &marked.crash.as_ref()?.1[..] else { return None };
                Some(format!("The call that fails is `{}`.", shortened(call)))
            };
            let why = marked.runaway.clone().or_else(blamed).or_else(crashed);
            let why = why.map(|it| format!(" {it}")).unwrap_or_default();
            format!("{}. `{}` fails: {cause}{}.{why}", score(marked), name_of(test), at_line(*line))
        }
    }
}

/// `it passes 2 of 3 tests`
fn score(marked: &MarkedTask) -> String {
    let cost = marked.cost.filter(|_| marked.tests_passed() == marked.tests.len());
    let cost = cost.map(|(calls, depth)| {
        format!(", with at most {} and stack depth {}", count(calls, "call"), grouped(depth))
    });
    format!(
        "it passes {} of {}{}",
        marked.tests_passed(),
        count(marked.tests.len() as u64, "test"),
        cost.unwrap_or_default()
    )
}

pub(super) fn name_of(test: &TestResult) -> String {
    test.expression.as_ref().map_or("the whole program".into(), |it| shortened(it))
}

pub(super) fn sentences_on(test: &TestResult) -> Vec<String> {
    match &test.finding {
        Finding::Passed => Vec::new(),
        Finding::Wrong(mistake) => sentences("It", mistake, ""),
        Finding::Failed(Failure { cause, line, .. })
        | Finding::Refused(Failure { cause, line, .. }) => {
            let should = format!("It should give {}.", shortened(&test.expected));
            let should = (!test.expected.is_empty()).then_some(should);
            [format!("It fails: {cause}{}.", at_line(*line))].into_iter().chain(should).collect()
        }
        Finding::CannotTell(reason) => {
            vec![format!("We cannot tell whether it is right: {reason}.")]
        }
    }
}

/// `It returned 3, on line 3. It should return 1.`
fn sentences(
    subject: &str,
    Mistake { did, should, detail, .. }: &Mistake,
    place: &str,
) -> Vec<String> {
    [format!("{subject} {did}{place}. It should {should}.")]
        .into_iter()
        .chain(detail.clone())
        .collect()
}

fn blame(first_wrong: &FirstWrong) -> Vec<String> {
    blame_on(&format!("`{}`", shortened(&first_wrong.call)), first_wrong)
}

/// `subject` stands for the wrong call.
pub(super) fn blame_on(
    subject: &str,
    FirstWrong { mistake, line, clue, .. }: &FirstWrong,
) -> Vec<String> {
    let joint = match mistake.kind {
        MistakeKind::Result
        | MistakeKind::UnwantedResult
        | MistakeKind::MissingResult
        | MistakeKind::PrintedResult
        | MistakeKind::Crash => "on",
        MistakeKind::Argument | MistakeKind::ArgumentBesideResult | MistakeKind::Output => {
            "and ended on"
        }
    };
    let place = line.map(|line| format!(", {joint} line {line}")).unwrap_or_default();
    let advice = advice(mistake.kind, clue.as_ref());
    sentences(subject, mistake, &place).into_iter().chain(advice).collect()
}

fn advice(kind: MistakeKind, clue: Option<&Clue>) -> Option<String> {
    let sentence = match (kind, clue) {
        (_, Some(Clue::DropsAResult(line))) => {
            &format!("The call on line {line} returns a result, but nothing is done with it.")
        }
        (MistakeKind::UnwantedResult, _) => {
            "Look at what the exercise asks the function to return."
        }
        (MistakeKind::PrintedResult, _) => {
            "It prints something, but printing a value does not return it."
        }
        (MistakeKind::MissingResult, Some(Clue::CalleesAreRight)) => {
            "Each call that it made gave the right answer, so check that every way through the function returns its answer."
        }
        (MistakeKind::MissingResult, None) => {
            "Check that every way through the function returns its answer."
        }
        (_, Some(Clue::CalleesAreRight)) => {
            "Each call that it made gave the right answer for its own arguments. Check that those are the calls that it needs, and check what it does before and after them."
        }
        (_, Some(Clue::PassesAFraction(callee))) => &format!(
            "It calls `{}`, which has a fraction in place of an integer.",
            shortened(callee)
        ),
        (_, Some(Clue::IsABaseCase)) => "It makes no calls, so look at the base case.",
        (_, Some(Clue::StopsEarly)) => {
            "It makes no calls, although for the model this is not yet a base case. Check that no base case or return comes too early."
        }
        (_, Some(Clue::MissesABaseCase(None))) => {
            "The model answers this without a call, so a base case may be missing."
        }
        (_, Some(Clue::MissesABaseCase(Some(callee)))) => {
            let callee = shortened(callee);
            &format!("The model has a base case here, but this call goes on to {callee}.")
        }
        (_, None) => return None,
    };
    Some(sentence.into())
}

fn story_of(first_wrong: &FirstWrong, test: usize) -> Vec<Label> {
    let mut lines = stack_lines(test, "the first call to go wrong", &first_wrong.stack());
    lines.extend(blame(first_wrong).iter().map(|it| label![it]));
    lines
}

fn stack_lines(test: usize, last_call: &str, stack: &[String]) -> Vec<Label> {
    let heading = label!["In test ", test + 1, ", ", last_call, " is the last one on this stack:"];
    [heading].into_iter().chain(indented(stack).iter().map(|it| label!["  ", it])).collect()
}

/// Each call stands further to the right than its caller.
pub(super) fn indented(stack: &[String]) -> Vec<String> {
    let mut calls: Vec<String> = stack.iter().map(|call| shortened(call)).collect();
    if stack.len() > MOST_CALLERS {
        let hidden = MOST_CALLERS / 2..stack.len() - MOST_CALLERS / 2;
        calls.splice(hidden.clone(), [format!("({})", count(hidden.len() as u64, "more call"))]);
    }
    calls.iter().enumerate().map(|(depth, call)| "  ".repeat(depth) + call).collect()
}

pub(super) fn quoted_line(marked: &MarkedTask) -> Vec<Label> {
    let line = marked.line().zip(marked.source_line.as_ref());
    line.map(|(number, text)| label!["  ", number, " | ", shortened(text)]).into_iter().collect()
}
