//! A submission's verdict, in words that a first-year student understands.

use super::broken_rule::BrokenRule;
use super::first_wrong::{Clue, FirstWrong};
use super::marked::{Finding, Marked, TestResult};
use super::mistake::{Mistake, MistakeKind};
use super::values::with_both_ends;
use crate::marking::at_line;
use crate::marking::report::Explanation;
use crate::submissions::Failure;
use crate::text::{Label, count, grouped, label};

const MOST_COLUMNS: usize = 100;
/// A deeper stack shows only its ends.
const MOST_CALLERS: usize = 12;

/// All that there is to say about one file.
pub(super) fn explanation(marked: &Marked) -> Explanation {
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
    let cause = match (&marked.runaway, &marked.first_wrong, &marked.crash) {
        (Some(runaway), ..) => {
            vec![label!["The recursion never reaches a base case."], label![runaway]]
        }
        (_, Some((test, first_wrong)), _) => story_of(first_wrong, *test),
        (.., Some((test, stack))) => stack_lines(*test, "the call that fails", stack),
        _ => Vec::new(),
    };
    let mut paragraphs = vec![
        tests.collect(),
        [cause, quoted_line(marked)].concat(),
        marked.broken_rules.iter().map(|it| label![it.sentence()]).collect(),
        marked
            .doubt_on_rules
            .iter()
            .map(|it| label!["We cannot tell whether it keeps the rules: ", it, "."])
            .collect(),
        marked.notes.iter().map(|it| label![it]).collect(),
    ];
    paragraphs.retain(|lines| !lines.is_empty());
    // The score stands apart from the first test.
    paragraphs.insert(0, Vec::new());
    Explanation { headline: label![score(marked)], paragraphs }
}

/// The verdict on one of many files.
pub(super) fn one_line(marked: &Marked) -> Label {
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
pub(super) fn message(marked: &Marked) -> String {
    joined(
        [message_on_tests(marked)]
            .into_iter()
            .chain(marked.broken_rules.iter().map(BrokenRule::sentence)),
    )
}

fn message_on_tests(marked: &Marked) -> String {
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
                let call = shortened(marked.crash.as_ref()?.1.last()?);
                (call != name_of(test)).then(|| format!("The call that fails is `{call}`."))
            };
            let why = marked.runaway.clone().or_else(blamed).or_else(crashed);
            let why = why.map(|it| format!(" {it}")).unwrap_or_default();
            format!("{}. `{}` fails: {cause}{}.{why}", score(marked), name_of(test), at_line(*line))
        }
    }
}

/// `it passes 2 of 3 tests`
fn score(marked: &Marked) -> String {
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

fn sentences_on(test: &TestResult) -> Vec<String> {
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

fn blame(FirstWrong { call, mistake, line, clue, .. }: &FirstWrong) -> Vec<String> {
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
    let subject = format!("`{}`", shortened(call));
    let advice = advice(mistake.kind, clue.as_ref());
    sentences(&subject, mistake, &place).into_iter().chain(advice).collect()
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
    let stack = [&first_wrong.callers[..], std::slice::from_ref(&first_wrong.call)].concat();
    let mut lines = stack_lines(test, "the first call to go wrong", &stack);
    lines.extend(blame(first_wrong).iter().map(|it| label![it]));
    lines
}

fn stack_lines(test: usize, last_call: &str, stack: &[String]) -> Vec<Label> {
    let hidden = if stack.len() > MOST_CALLERS {
        MOST_CALLERS / 2..stack.len() - MOST_CALLERS / 2
    } else {
        0..0
    };
    let mut lines =
        vec![label!["In test ", test + 1, ", ", last_call, " is the last one on this stack:"]];
    for (depth, call) in stack.iter().enumerate() {
        let words = match hidden.contains(&depth) {
            true if depth > hidden.start => continue,
            true => format!("({})", count(hidden.len() as u64, "more call")),
            false => shortened(call),
        };
        lines.push(label!["  ".repeat(lines.len()), words]);
    }
    lines
}

fn quoted_line(marked: &Marked) -> Vec<Label> {
    let line = marked.line().zip(marked.source_line.as_ref());
    line.map(|(number, text)| label!["  ", number, " | ", shortened(text)]).into_iter().collect()
}
