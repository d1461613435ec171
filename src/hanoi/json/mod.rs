//! The JSON documents. `docs/json.md` describes them.

mod lines;
mod wire;

use std::io::{self, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

pub(crate) use lines::write_lines;
pub(crate) use wire::PuzzleDocument;
use wire::{Count, FrameJson, MoveJson, TotalsJson};

use super::growth::GrowthRow;
use super::growth_views::BUILD_NOTE;
use super::{Call, CallTree, Doing, Event, Phase, Progress, View, each_move};
use crate::puzzle::Puzzle;
use crate::view::text::json::{self, RodJson};

/// Writes the common keys and then those of `body`.
fn write_document(puzzle: &Puzzle, body: impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    json::write(PuzzleDocument::new(puzzle, body), starts_line, out)
}

fn starts_line(key: &str, brackets: usize) -> bool {
    const ANYWHERE: [&str; 10] =
        ["puzzle", "totals", "root", "first", "move", "second", "folded", "frames", "note", "rows"];
    // `moves` is a list at the top and a count further in; `rods` likewise has two meanings.
    ANYWHERE.contains(&key) || (brackets == 1 && ["moves", "rods"].contains(&key))
}

pub(crate) fn write_tree(tree: &CallTree, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Body<'a> {
        totals: TotalsJson,
        root: CallJson<'a>,
    }
    let puzzle = tree.puzzle();
    write_document(
        puzzle,
        Body { totals: puzzle.totals().into(), root: CallJson(puzzle, tree.root()) },
        out,
    )
}

/// Converts each call only as it is written, so that no second tree is built.
struct CallJson<'a>(&'a Puzzle, &'a Call);

impl Serialize for CallJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            frame: FrameJson<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            first: Option<CallJson<'a>>,
            #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
            own_move: Option<MoveJson<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            second: Option<CallJson<'a>>,
        }
        let Self(puzzle, call) = *self;
        let convert = if call.is_folded() { FrameJson::folded } else { FrameJson::new };
        let fields = Fields {
            frame: convert(puzzle, call.frame()),
            first: call.first().map(|callee| CallJson(puzzle, callee)),
            own_move: call.own_move().map(|made| MoveJson::new(puzzle, made)),
            second: call.second().map(|callee| CallJson(puzzle, callee)),
        };
        fields.serialize(serializer)
    }
}

pub(crate) fn write_moves(puzzle: &Puzzle, view: &View, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Body<'a> {
        moves: MovesJson<'a>,
    }
    write_document(puzzle, Body { moves: MovesJson(puzzle, view) }, out)
}

/// Runs the solver while it is written, so that the list is never held in memory.
struct MovesJson<'a>(&'a Puzzle, &'a View);

impl Serialize for MovesJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(puzzle, view) = *self;
        let mut list = serializer.serialize_seq(None)?;
        each_move(puzzle, view, |made| list.serialize_element(&MoveJson::new(puzzle, made)))?;
        list.end()
    }
}

pub(super) fn write_stack(
    puzzle: &Puzzle,
    moment: &Progress,
    returning_call: Option<u128>,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        call: Option<Count>,
        #[serde(rename = "move")]
        last_move: Option<MoveJson<'a>>,
        frames: Vec<LiveFrame<'a>>,
        rods: [RodJson<'a>; 3],
    }
    #[derive(Serialize)]
    struct LiveFrame<'a> {
        #[serde(flatten)]
        frame: FrameJson<'a>,
        doing: &'static str,
    }
    let frames = moment.frames().map(|(frame, phase)| {
        let doing = match phase.doing() {
            _ if phase == Phase::Entered => "called",
            Doing::First => "first",
            Doing::Move => "move",
            Doing::Second => "second",
        };
        LiveFrame { frame: FrameJson::new(puzzle, frame), doing }
    });
    let last_mover =
        (moment.moves > 0).then(|| Progress::at_move(puzzle, moment.moves).stack.pop());
    let body = Body {
        call: returning_call
            .or(matches!(moment.event, Some(Event::Call(_))).then_some(moment.calls))
            .map(Count),
        last_move: last_mover.flatten().map(|frame| MoveJson::new(puzzle, frame.own_move())),
        frames: frames.collect(),
        rods: RodJson::all(puzzle, &moment.rods),
    };
    write_document(puzzle, body, out)
}

pub(crate) fn write_growth(
    puzzle: &Puzzle,
    costs: &[GrowthRow],
    measured: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Body {
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<&'static str>,
        rows: Vec<Row>,
    }
    #[derive(Serialize)]
    struct Row {
        disks: u32,
        #[serde(flatten)]
        totals: TotalsJson,
        #[serde(skip_serializing_if = "Option::is_none")]
        stack_bytes: Option<usize>,
    }
    let row = |cost: &GrowthRow| Row {
        disks: cost.disks,
        totals: cost.totals.into(),
        stack_bytes: measured.then_some(cost.stack_bytes),
    };
    write_document(
        puzzle,
        Body { note: measured.then_some(BUILD_NOTE), rows: costs.iter().map(row).collect() },
        out,
    )
}
