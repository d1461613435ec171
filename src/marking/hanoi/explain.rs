//! The verdict on a list of moves, in words.

use super::blame::Blame;
use super::read::PlaceInOutput;
use super::replay::LocatedMove;
use super::{Marked, Pair, Replay, Verdict};
use crate::hanoi::wording::{Context, HanoiWording};
use crate::hanoi::{Hanoi, View};
use crate::marking::at_line;
use crate::marking::report::Explanation;
use crate::model::{Mark, Stepping, Style};
use crate::puzzle::Puzzle;
use crate::submissions::Failure;
use crate::text::{Label, PAGE_COLUMNS, Pen, count, grouped, label};
use crate::view::text::{rods, stack};

/// All that there is to say about one file.
pub(super) fn explanation(marked: &Marked, puzzle: &Puzzle, style: &Style) -> Explanation {
    let (wording, pen) = (HanoiWording::new(puzzle, style, Context::Prose), style.pen());
    let Ok(replay) = &marked.outcome else {
        return Explanation { headline: one_line(marked, puzzle, style), paragraphs: Vec::new() };
    };
    let mut paragraphs = vec![vec![
        label![
            "Read ",
            count(replay.moves as u64, "move"),
            "; skipped ",
            count(replay.skipped_lines as u64, "line"),
            "."
        ],
        label![
            "The first move, on line ",
            replay.first.place.line,
            ", was read as ",
            route(&wording, replay.first.pair),
            ":"
        ],
        quotation(&replay.first.place),
    ]];
    if let Some(place) = &replay.nearest_miss {
        let remark = label!["Line ", place.line, " names two rods, but was not read as a move:"];
        paragraphs[0].extend([remark, quotation(place)]);
    }
    paragraphs.extend(
        replay
            .difference
            .as_ref()
            .map(|(number, cited)| difference(*number, cited.as_ref(), puzzle, style)),
    );
    paragraphs.push(blame(marked).map(|sentence| label![sentence]).collect());
    if let Some((cited, rule)) = &replay.illegal {
        let mut lines = vec![label![
            mention(cited),
            ", ",
            route(&wording, cited.pair),
            ", is the first illegal move."
        ]];
        let is_quoted_above =
            replay.difference.as_ref().is_some_and(|(number, _)| *number == cited.number);
        lines.extend((!is_quoted_above).then(|| quotation(&cited.place)));
        lines.extend([
            label!["It breaks a rule: ", rule.to_string(), "."],
            label!["The rods just before it:"],
        ]);
        paragraphs.push([lines, picture(replay, puzzle, pen)].concat());
    } else if replay.verdict == Verdict::Unsolved {
        paragraphs.push(
            [vec![label!["The rods after the last move:"]], picture(replay, puzzle, pen)].concat(),
        );
    }
    let causes = replay
        .mistakes
        .iter()
        .map(|cause| label!["This is exactly what you get when ", cause, "."]);
    paragraphs.push(causes.chain(marked.notes().into_iter().map(|note| label![note])).collect());
    paragraphs.retain(|lines| !lines.is_empty());
    Explanation { headline: label![verdict_in_words(replay, puzzle), cost(marked)], paragraphs }
}

/// The verdict on one of many files.
pub(super) fn one_line(marked: &Marked, puzzle: &Puzzle, style: &Style) -> Label {
    let wording = HanoiWording::new(puzzle, style, Context::Prose);
    match &marked.outcome {
        Err(_) => label![[vec![message(marked, puzzle)], marked.notes()].concat().join(". ")],
        Ok(replay) => {
            let (first, skipped) =
                (route(&wording, replay.first.pair), count(replay.skipped_lines as u64, "line"));
            let reading = label![" (first move read as ", first, "; ", skipped, " skipped)"];
            let notes: Vec<String> =
                marked.notes().into_iter().chain(blame(marked).last()).collect();
            let stop = if notes.is_empty() { "" } else { ". " };
            label![verdict_in_words(replay, puzzle), cost(marked), reading, stop, notes.join(" ")]
        }
    }
}

/// The verdict in a sentence.
pub(super) fn message(marked: &Marked, puzzle: &Puzzle) -> String {
    match (marked.ran.as_ref().and_then(|ran| ran.failure.as_ref()), &marked.outcome) {
        (Some(Failure { cause, line, .. }), _) => format!("{cause}{}", at_line(*line)),
        (None, outcome) => {
            outcome.as_ref().map_or_else(String::clone, |replay| verdict_in_words(replay, puzzle))
        }
    }
}

fn cost(marked: &Marked) -> String {
    let cost = marked.ran.as_ref().and_then(|ran| ran.cost);
    cost.map(|(calls, depth)| format!("; {}, stack depth {}", count(calls, "call"), grouped(depth)))
        .unwrap_or_default()
}

/// What the student's own calls have to do with the first wrong move, the likelier cause last.
fn blame(marked: &Marked) -> impl Iterator<Item = String> {
    let blames = marked.ran.iter().flat_map(|ran| ran.printer.iter().chain(&ran.astray));
    blames.map(|Blame { call, line, should_be }| match should_be {
        None => format!("The first wrong move is printed by {call}{}.", at_line(*line)),
        Some(right) => format!(
            "The first call to go astray is {call}{}; it should be {right}.",
            at_line(*line)
        ),
    })
}

pub(super) fn verdict_in_words(replay: &Replay, puzzle: &Puzzle) -> String {
    let (moves, target) = (count(replay.moves as u64, "legal move"), puzzle.name(puzzle.to()));
    let differs = replay.difference.as_ref().map_or(0, |(number, _)| *number);
    match (&replay.illegal, replay.verdict) {
        (Some((cited, _)), _) if cited.number == differs => {
            format!("move {} breaks a rule", grouped(differs))
        }
        (Some((cited, _)), _) => format!(
            "move {} goes astray, and move {} breaks a rule",
            grouped(differs),
            grouped(cited.number)
        ),
        (None, Verdict::Optimal) => format!("{moves}, the fewest possible"),
        (None, Verdict::Solved) => {
            format!("{moves}, where {} would do", grouped(puzzle.totals().moves()))
        }
        (None, _) => format!("after {moves} the tower is not on {target}"),
    }
}

/// What the recursion does at the move where the list first leaves it.
fn difference(
    number: u64,
    cited: Option<&LocatedMove>,
    puzzle: &Puzzle,
    style: &Style,
) -> Vec<Label> {
    let mut lines = match cited {
        Some(cited) => vec![
            label![mention(cited), " is the first that differs from the optimal list:"],
            quotation(&cited.place),
        ],
        None => vec![label!["The list ends too soon: move ", grouped(number), " is missing."]],
    };
    let style = Style { at: Some(Mark::Move(number.into())), ..style.clone() };
    let Ok(solver) = Hanoi::new(puzzle.clone(), View::all(), style) else {
        lines.push(label!["The tower is on the target by then, and every call has returned."]);
        return lines;
    };
    let right = solver.snapshot();
    lines.push(label!["It should ", right.action, ", with these calls on the stack:"]);
    lines.extend(stack::frame_table(&right.step.frames).iter().map(|row| label!["  ", row]));
    lines
}

fn picture(replay: &Replay, puzzle: &Puzzle, pen: Pen) -> Vec<Label> {
    let columns = PAGE_COLUMNS - 2;
    let lines = rods::drawn(puzzle, &replay.rods, None, pen, columns)
        .unwrap_or_else(|| rods::listed(puzzle, &replay.rods, columns));
    lines.iter().map(|line| label!["  ", line]).collect()
}

fn mention(cited: &LocatedMove) -> String {
    format!("Move {} (line {})", grouped(cited.number), cited.place.line)
}

fn quotation(place: &PlaceInOutput) -> Label {
    label!["  > ", place.excerpt]
}

fn route(wording: &HanoiWording, (from, to): Pair) -> Label {
    label![wording.rod(from), " to ", wording.rod(to)]
}
