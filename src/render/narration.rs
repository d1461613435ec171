//! What every step-by-step view says: a sentence, the counters, and the line of code.

use super::wording::moves_inside;
use super::{CallField, Label, Wording, label};
use crate::puzzle::{BaseCase, Puzzle};
use crate::trace::{Event, Phase, Step};
use crate::words::{count, grouped};

/// What just happened.
pub(crate) fn happened(wording: &Wording, step: &Step) -> Label {
    let call = |frame| wording.call(frame);
    match (step.event, &step.stack[..]) {
        (Some(Event::Call(frame)), [.., caller, _]) => {
            label![call(*caller), " calls ", call(frame), "."]
        }
        (Some(Event::Call(frame)), _) => label!["The run starts with ", call(frame), "."],
        (Some(Event::Move(made)), [.., mover]) if wording.has_own_move_text => {
            label![call(*mover), " prints: ", wording.movement(made)]
        }
        (Some(Event::Move(made)), [.., mover]) => {
            label![
                call(*mover),
                " moves disk ",
                made.disk,
                " from ",
                wording.rod(made.from),
                " to ",
                wording.rod(made.to),
                "."
            ]
        }
        (Some(Event::Return(frame)), [.., caller]) => {
            label![call(frame), " returns to ", call(*caller), "."]
        }
        (Some(Event::Return(frame)), []) => {
            label![call(frame), " returns, and the stack is empty."]
        }
        (Some(Event::Folded(frame)), _) => {
            label![call(frame), " runs and returns, folded: ", moves_inside(frame), "."]
        }
        _ => label![
            "The tower of ",
            count(wording.puzzle.disks(), "disk"),
            " is on ",
            wording.rod(wording.puzzle.from()),
            ", and the stack is empty."
        ],
    }
}

/// Where control goes next.
pub(crate) fn upcoming(wording: &Wording, step: &Step, next: Option<Event>) -> Label {
    match (next, &step.stack[..]) {
        (Some(Event::Call(frame) | Event::Folded(frame)), stack) => {
            let which = match stack.last() {
                None => "call ",
                Some(caller) if caller.moves_before() == frame.moves_before() => "the 1st call, ",
                Some(_) => "the 2nd call, ",
            };
            label!["Next: ", which, wording.call(frame), "."]
        }
        (Some(Event::Move(made)), _) => {
            label![
                "Next: ",
                wording.movement(made),
                if wording.has_own_move_text { "" } else { "." }
            ]
        }
        (Some(Event::Return(_)), [.., caller, _]) => {
            label!["Next: return to ", wording.call(*caller), "."]
        }
        (Some(Event::Return(_)), _) => label!["Next: return, which ends the run."],
        (None, _) => {
            label!["The run is over, with the tower on ", wording.rod(wording.puzzle.to()), "."]
        }
    }
}

/// Moves, calls and depth.
pub(crate) fn counters(puzzle: &Puzzle, step: &Step) -> [String; 3] {
    let totals = puzzle.totals();
    [
        format!("move {} of {}", grouped(step.moves), grouped(totals.moves)),
        format!("{} so far", count(step.calls, "call")),
        format!("depth {}, at most {}", step.stack.len(), totals.max_depth),
    ]
}

/// The solver as pseudocode: each line with its level of indentation.
pub(crate) fn code(wording: &Wording) -> Vec<(usize, String)> {
    let call = |[n, from, to, aux, depth]: [&str; 5]| {
        let argument = |field| match field {
            CallField::N => label![n],
            CallField::From => label![from],
            CallField::To => label![to],
            CallField::Aux => label![aux],
            CallField::Depth => label![depth],
        };
        wording.call_text.fill(argument).plain()
    };
    let mut lines = vec![(0, call(["n", "from", "to", "aux", "depth"]) + ":")];
    match wording.puzzle.base_case() {
        BaseCase::Zero => lines.push((1, "if n > 0:".into())),
        BaseCase::One => lines.extend([
            (1, "if n = 1:".into()),
            (2, "move disk 1: from -> to".into()),
            (1, "else:".into()),
        ]),
    }
    lines.push((2, call(["n-1", "from", "aux", "to", "depth+1"])));
    lines.push((2, "move disk n: from -> to".into()));
    lines.push((2, call(["n-1", "aux", "to", "from", "depth+1"])));
    lines
}

/// The line of [`code`] that the top frame is on. After a return, it is the call that came back.
pub(crate) fn current_line(puzzle: &Puzzle, step: &Step) -> Option<usize> {
    const BASE_CASE_MOVE: usize = 2;
    let first_call = if puzzle.base_case() == BaseCase::Zero { 2 } else { 4 };
    step.frames().last().map(|(frame, phase)| match phase {
        Phase::Entered => 0,
        Phase::Moving if frame.is_base_case() => BASE_CASE_MOVE,
        Phase::InFirstCall | Phase::AfterFirstCall => first_call,
        Phase::Moving => first_call + 1,
        Phase::InSecondCall | Phase::AfterSecondCall => first_call + 2,
    })
}
