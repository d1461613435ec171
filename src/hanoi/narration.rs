//! What every step-by-step view says: the frames, two sentences, the counters and the code.

use super::pseudocode::{PseudocodeLine, statements};
use super::wording::{HanoiWording, in_groups, moves_inside};
use super::{Event, Frame, Phase, Progress};
use crate::model::{FrameRow, Question, Scene, Step};
use crate::puzzle::Puzzle;
use crate::text::{Label, count, grouped, label};

/// `next` is the event that the view shows next, which may be a fold.
pub(super) fn step<'a>(
    wording: &HanoiWording<'a>,
    progress: &Progress,
    next: Option<Event>,
) -> Step<'a> {
    let row = |(frame, phase): (Frame, Phase)| {
        let (now, next) = resume_point(frame, phase);
        FrameRow {
            depth: Some(frame.depth()),
            call: wording.call(frame),
            now: label![now],
            next: label![next],
            ..FrameRow::default()
        }
    };
    let running =
        progress.frames().last().map(|(frame, phase)| PseudocodeLine::running(frame, phase));
    let line_of = |wanted| statements(wording.puzzle).iter().position(|&it| Some(it) == wanted);
    let moved = if let Some(Event::Move(made)) = progress.event { Some(made) } else { None };
    Step {
        frames: progress.frames().map(row).collect(),
        story: [happened(wording, progress), upcoming(wording, progress, next)],
        question: next.and_then(|next| question(wording, progress, next)),
        counters: counters(wording.puzzle, progress),
        moves: progress.moves,
        calls: progress.calls,
        line: line_of(running),
        testing_line: line_of(
            (running == Some(PseudocodeLine::Heading)).then_some(PseudocodeLine::Test),
        ),
        ..Step::new(Scene::Rods { puzzle: wording.puzzle, rods: progress.rods.clone(), moved })
    }
}

/// What a live frame is doing now, and what it will resume with.
fn resume_point(frame: Frame, phase: Phase) -> (&'static str, String) {
    let now = match phase {
        Phase::Entered => "just called",
        Phase::InFirstCall => "in 1st call",
        Phase::AfterFirstCall => "1st returned",
        Phase::Moving => "moving",
        Phase::InSecondCall => "in 2nd call",
        Phase::AfterSecondCall => "2nd returned",
    };
    let next = match phase {
        _ if moves_next(frame, phase) => format!("move disk {}", frame.n()),
        Phase::Entered if !frame.is_base_case() => "1st call".into(),
        Phase::Moving if !frame.is_base_case() => "2nd call".into(),
        _ => "return".into(),
    };
    (now, next)
}

pub(super) fn moves_next(frame: Frame, phase: Phase) -> bool {
    match phase {
        Phase::Entered => frame.is_base_case() && frame.n() > 0,
        _ => matches!(phase, Phase::InFirstCall | Phase::AfterFirstCall),
    }
}

/// What just happened.
fn happened(wording: &HanoiWording, progress: &Progress) -> Label {
    let call = |frame| wording.call(frame);
    match (progress.event, &progress.stack[..]) {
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
            label![call(frame), " runs and returns, folded: ", moves_inside(frame, in_groups), "."]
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
fn upcoming(wording: &HanoiWording, progress: &Progress, next: Option<Event>) -> Label {
    match (next, &progress.stack[..]) {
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

/// What a student can be asked before this event.
fn question(wording: &HanoiWording, progress: &Progress, next: Event) -> Option<Question> {
    let (&running, name) = (progress.stack.last()?, |rod| wording.puzzle.name(rod).to_string());
    let arguments = |frame: Frame| {
        [
            ("n", frame.n().to_string()),
            ("from", name(frame.from())),
            ("to", name(frame.to())),
            ("aux", name(frame.aux())),
        ]
    };
    let (words, fields): (_, Vec<_>) = match next {
        Event::Call(callee) | Event::Folded(callee) => {
            let new = arguments(callee).into_iter().filter(|it| !arguments(running).contains(it));
            (" now makes a call, with", new.collect())
        }
        Event::Move(made) => (
            " now moves",
            vec![("disk", made.disk.to_string()), ("from", name(made.from)), ("to", name(made.to))],
        ),
        Event::Return(_) => return None,
    };
    let fields = fields.into_iter().map(|(name, answer)| (name.into(), answer)).collect();
    Question::new(label![wording.call(running), words], fields)
}

/// Moves, calls and depth.
fn counters(puzzle: &Puzzle, progress: &Progress) -> [String; 3] {
    let totals = puzzle.totals();
    [
        format!("move {} of {}", grouped(progress.moves), grouped(totals.moves)),
        format!("{} so far", count(progress.calls, "call")),
        format!("depth {}, at most {}", progress.stack.len(), totals.max_depth),
    ]
}
