//! The trace and the stack with blanks. The trace does not stream, since the blanks need two passes.

use std::rc::Rc;

use super::narration::moves_next;
use super::wording::{HanoiWording, fold, in_groups};
use super::{Event, Frame, Hanoi, Progress, observe};
use crate::model::exercise::{BlankKind, Blanks};
use crate::model::{Face, Node, Run, RunBuilder, Scene, Snapshot, Subject};
use crate::text::{Label, label};

/// The root call always stays.
pub(super) fn cover_call(blanks: &Blanks, frame: Frame, words: Label) -> Label {
    let id = frame.moves_before().wrapping_mul(128) + u64::from(frame.depth());
    if frame.depth() == 1 { words } else { blanks.cover(BlankKind::Call, id, words) }
}

pub(super) fn trace(hanoi: &Hanoi, blanks: &Blanks) -> Run {
    let (wording, dots) = (hanoi.prose(), hanoi.style.pen().dots());
    let node = |frame: Frame, folded: bool| {
        let call = cover_call(blanks, frame, wording.call(frame));
        let has_return_line = hanoi.style.returns && !folded;
        let return_line = has_return_line.then(|| Box::new(label!["return from ", call]));
        let line = if folded { label![call, fold(frame, dots, in_groups)] } else { call };
        let face =
            Face { lines: vec![line], state: hanoi.state_of(frame), folded, ..Face::default() };
        Node { return_line, ..Node::new(Some(frame.depth()), None, Rc::default(), face) }
    };
    let mut run = RunBuilder::with_room_for(0);
    observe(&hanoi.puzzle, &hanoi.view, |event| match event {
        Event::Call(frame) => run.enter(node(frame, false)),
        Event::Move(made) => {
            let words = blanks.cover(BlankKind::Move, made.number, wording.movement(made));
            run.print(vec![wording.numbered(&label![made.number], words)])
        }
        Event::Return(_) => run.leave(),
        Event::Folded(frame) => run.fold(node(frame, true)),
    });
    run.finish(hanoi.captions(), hanoi.style.at)
}

pub(super) fn blank_stack(
    snapshot: &mut Snapshot,
    progress: &Progress,
    is_returning: bool,
    wording: &HanoiWording,
    blanks: &Blanks,
) {
    for (row, (frame, phase)) in snapshot.step.frames.iter_mut().zip(progress.frames()) {
        row.call = cover_call(blanks, frame, row.call.clone());
        // `move disk 3` would give away both the call and the move.
        if blanks.is_exercise() && moves_next(frame, phase) {
            let made = frame.own_move();
            let blank = blanks.blank(BlankKind::Move, made.number, &wording.movement(made));
            row.next = blank.unwrap_or_else(|| label!["move"]);
        }
    }
    if let Some(Event::Move(made)) = progress.event.filter(|_| !is_returning) {
        snapshot.action = blanks.cover(BlankKind::Move, made.number, snapshot.action.clone());
    } else if let Some(top) = snapshot.step.frames.last() {
        snapshot.action = label![top.call, if is_returning { " returns" } else { " starts" }];
    }
    if let Scene::Rods { moved, .. } = &mut snapshot.step.scene {
        moved.take_if(|_| blanks.hides(BlankKind::Move));
    }
}
