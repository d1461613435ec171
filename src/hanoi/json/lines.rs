//! JSON Lines: one event a line, printed as it happens.

use std::io::{self, Write};

use serde::Serialize;

use super::wire::{FrameJson, MoveJson, PuzzleDocument, TotalsJson};
use crate::hanoi::{Event, View, solve};
use crate::puzzle::Puzzle;
use crate::text::buffered;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum EventJson<'a> {
    Start(PuzzleDocument<'a, Start>),
    Call(FrameJson<'a>),
    Move(MoveJson<'a>),
    Return(FrameJson<'a>),
    Folded(FrameJson<'a>),
    End,
}

#[derive(Serialize)]
struct Start {
    totals: TotalsJson,
}

pub(crate) fn write_lines(puzzle: &Puzzle, view: &View, out: &mut dyn Write) -> io::Result<()> {
    let mut out = buffered(out);
    let mut write = |line: EventJson| {
        serde_json::to_writer(&mut out, &line)?;
        out.write_all(b"\n")
    };
    write(EventJson::Start(PuzzleDocument::new(puzzle, Start { totals: puzzle.totals().into() })))?;
    solve(puzzle, view, |event| {
        write(match event {
            Event::Call(frame) => EventJson::Call(FrameJson::new(puzzle, frame)),
            Event::Move(made) => EventJson::Move(MoveJson::new(puzzle, made)),
            Event::Return(frame) => EventJson::Return(FrameJson::new(puzzle, frame)),
            Event::Folded(frame) => EventJson::Folded(FrameJson::folded(puzzle, frame)),
        })
    })?;
    write(EventJson::End)?;
    out.flush()
}
