//! Finds where a printed line gives an answer away.

use std::ops::Range;

use foldhash::HashSet;

use crate::recording::model::{RecordedEvent, Recording};
use crate::text::{Label, label};

/// Returns the parts of the output that are printed before the printing call can know a result, in order.
/// A base case makes no call, so its line counts if other calls run the same statement before their first.
pub(super) fn on_the_way_down(recording: &Recording) -> Vec<Range<usize>> {
    let (mut spans, mut statements, mut of_base_cases) =
        (Vec::new(), HashSet::default(), Vec::new());
    for (index, event) in recording.events.iter().enumerate() {
        let RecordedEvent::Print { call: Some(call), text, line } = event else { continue };
        let statement = line.map(|line| (&*recording.calls[*call].start.function, line));
        match recording.callees(*call).next() {
            Some(first) if index < recording.calls[first].life.start => {
                spans.push(text.clone());
                statements.extend(statement);
            }
            Some(_) => {}
            None => of_base_cases.extend(statement.map(|it| (it, text.clone()))),
        }
    }
    let shared = of_base_cases.into_iter().filter(|(statement, _)| statements.contains(statement));
    spans.extend(shared.map(|(_, text)| text));
    spans.sort_by_key(|span| span.start);
    spans
}

/// Replaces each answer that stands in the line as a whole word with its blank. It also returns the rest of
/// the line.
pub(super) fn with_blanks(line: &str, blanks: &[(String, Label)]) -> (Label, String) {
    let (mut words, mut rest, mut done) = (Label::default(), String::new(), 0);
    for (start, _) in line.char_indices() {
        let is_here = |answer: &str| {
            let after = line[start..].strip_prefix(answer).filter(|_| !answer.is_empty());
            after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        let starts_a_word = start >= done && !line[..start].ends_with(char::is_alphanumeric);
        if let Some((answer, blank)) =
            blanks.iter().find(|(answer, _)| starts_a_word && is_here(answer))
        {
            words.push(&label![&line[done..start], blank]);
            rest += &line[done..start];
            done = start + answer.len();
        }
    }
    (label![words, &line[done..]], rest + &line[done..])
}

/// Whether the line holds a part of the answer, or the answer in another form: joined, grouped or rounded.
pub(super) fn hints_at(line: &str, answer: &str) -> bool {
    let (line, answer) = (line.to_lowercase(), answer.to_lowercase());
    let (printed, parts) = (words(&line), words(&answer));
    let joined = parts.concat();
    let is_shared = |word: &&str| parts.iter().any(|part| part == word || rounds_to(part, word));
    printed.iter().any(is_shared) || joined.len() > 1 && printed.concat().contains(&joined)
}

pub(super) fn stands_twice(answer: &str, line: &str) -> bool {
    words(line).into_iter().filter(|word| *word == answer).count() > 1
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '.');
    words.map(|it| it.trim_matches('.')).filter(|it| !it.is_empty()).collect()
}

fn rounds_to(exact: &str, printed: &str) -> bool {
    let Some((_, decimals)) = printed.split_once('.') else { return false };
    exact.parse::<f64>().is_ok_and(|it| format!("{it:.0$}", decimals.len()) == printed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_found_in_any_usual_form() {
        for (line, answer) in [
            ("1 2 3", "[1, 2, 3]"),
            ("item 2.", "[1, 2, 3]"),
            ("ABC", "['a', 'b', 'c']"),
            ("3,628,800", "3628800"),
            ("about 0.67", "0.6666666666666666"),
            ("true", "True"),
        ] {
            assert!(hints_at(line, answer), "{line}");
        }
        for (line, answer) in [("done", "[1, 2]"), ("leave 12", "2"), ("0.5", "0.66"), ("a", "[]")]
        {
            assert!(!hints_at(line, answer), "{line}");
        }
    }
}
