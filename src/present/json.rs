//! A recording as one flat JSON document. Its keys are a promise: see `docs/json.md`.

use std::io::{self, Write};
use std::rc::Rc;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;

use super::outline::RunProgress;
use super::steps::frames::Stack;
use crate::canvas::{CanvasShape, HexColor, Turtle};
use crate::model::Played;
use crate::recording::data::RESULT;
use crate::recording::jsonl::{
    EndingJson, HeadJson, ObjectJson, TraitsJson, ValueJson, VariablesJson,
};
use crate::recording::model::{End, Note, RecordedCall, Recording};
use crate::value::{Value, named};
use crate::view::text::json::{self, RodJson};

#[derive(Serialize)]
struct CallJson<'a> {
    /// A helper has none.
    number: Option<u64>,
    parent: Option<u64>,
    depth: u32,
    function: &'a str,
    args: Box<RawValue>,
    end: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    #[serde(flatten)]
    traits: TraitsJson<'a>,
}

impl<'a> CallJson<'a> {
    fn of(Recording { calls, .. }: &'a Recording, index: usize) -> Self {
        let call @ RecordedCall { start, .. } = &calls[index];
        let arguments = start.arguments.iter().map(|(name, value)| (&**name, &**value));
        Self {
            number: number_of(call),
            parent: call.parent.and_then(|parent| number_of(&calls[parent])),
            depth: call.depth,
            function: &start.function,
            args: json::verbatim(&IndexMap::<_, _>::from_iter(arguments)),
            end: match call.end() {
                Some(End::Returned) => "returned",
                Some(End::Raised) => "raised",
                Some(End::Yielded) => "yielded",
                None => "unfinished",
            },
            value: call.value(),
            traits: TraitsJson::of(start),
        }
    }
}

fn number_of(call: &RecordedCall) -> Option<u64> {
    (!call.start.is_helper).then_some(call.number)
}

/// Converts each call only as it is written.
struct CallsJson<'a>(&'a Recording);

impl Serialize for CallsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.calls.len()).map(|index| CallJson::of(self.0, index)))
    }
}

#[skip_serializing_none]
#[derive(Serialize)]
struct FrameJson<'a> {
    #[serde(flatten)]
    call: CallJson<'a>,
    line: Option<u32>,
    pending: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    tail_call: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    results: Vec<String>,
    variables: Option<Box<RawValue>>,
    result: Option<Box<RawValue>>,
}

impl<'a> FrameJson<'a> {
    fn of(stack: &Stack<'a>, place: usize) -> Self {
        let (call, pending) = (stack.calls[place], stack.pending(place));
        let held = stack.recording.data.at(stack.event).map(|moment| moment.variables(call));
        let own = |held: &[(Rc<str>, Value)]| {
            held.iter().filter(|(name, _)| **name != *RESULT).cloned().collect::<Vec<_>>()
        };
        Self {
            call: CallJson::of(stack.recording, call),
            line: stack.line(place),
            pending: pending.as_ref().map(|it| it.text()),
            tail_call: pending.as_ref().is_some_and(|it| it.facts.is_tail_call),
            results: pending.map(|it| it.loose_results()).unwrap_or_default(),
            variables: held.map(|held| json::verbatim(&VariablesJson::of(&own(held)))),
            result: held
                .and_then(|held| named(held, RESULT))
                .map(|it| json::verbatim(&ValueJson::from(it))),
        }
    }
}

#[derive(Serialize)]
struct DataJson {
    shared: Box<RawValue>,
    objects: IndexMap<String, Box<RawValue>>,
}

impl DataJson {
    fn of(stack: &Stack) -> Option<Self> {
        let moment = stack.recording.data.at(stack.event)?;
        let mut reached = moment.reached_from(moment.roots(&stack.calls));
        reached.sort_unstable();
        let object = |id: u32| {
            Some((id.to_string(), json::verbatim(&ObjectJson::whole(moment.object(id)?))))
        };
        let shared = json::verbatim(&VariablesJson::of(moment.shared()));
        Some(Self { shared, objects: reached.into_iter().filter_map(object).collect() })
    }
}

#[derive(Serialize)]
struct DrawingJson<'a> {
    drawing: Vec<ShapeJson<'a>>,
    turtles: Vec<Turtle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<HexColor>,
}

#[derive(Serialize)]
struct ShapeJson<'a> {
    call: Option<u64>,
    #[serde(flatten)]
    shape: &'a CanvasShape,
}

impl<'a> DrawingJson<'a> {
    fn at(recording: &'a Recording, events: usize) -> Option<Self> {
        let drawing = Some(&recording.drawing).filter(|it| !it.is_empty())?;
        let shapes = drawing.canvas.shapes[..drawing.drawn_within(events)].iter().enumerate();
        let shapes =
            shapes.map(|(index, shape)| ShapeJson { call: recording.drawer_of(index), shape });
        Some(Self {
            drawing: shapes.collect(),
            turtles: drawing.turtles_at(events),
            background: drawing.canvas.background,
        })
    }
}

fn starts_line(key: &str, brackets: usize) -> bool {
    let outer = [
        "totals", "calls", "call", "frames", "shared", "objects", "drawing", "turtles", "move",
        "rods",
    ];
    match brackets {
        1 => outer.contains(&key),
        2 => key.starts_with(|it: char| it.is_ascii_digit()),
        _ => key == "line",
    }
}

pub(super) fn document(recording: &Recording, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        #[serde(flatten)]
        head: HeadJson<'a>,
        totals: TotalsJson,
        #[serde(flatten)]
        verdict: EndingJson,
        output: &'a str,
        calls: CallsJson<'a>,
    }
    #[derive(Serialize)]
    struct TotalsJson {
        calls: u64,
        max_depth: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        work: Option<u128>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        work_by_depth: Vec<u128>,
    }
    let work_by_depth: Vec<u128> = recording
        .work_by_depth()
        .iter()
        .map(|terms| terms.iter().copied().map(u128::from).sum())
        .collect();
    let document = Document {
        head: HeadJson::of(recording),
        totals: TotalsJson {
            calls: recording.total_calls(),
            max_depth: recording.max_depth(),
            work: work_by_depth.iter().copied().reduce(|sum, more| sum + more),
            work_by_depth,
        },
        verdict: EndingJson { line: None, different: None, ..recording.ending.in_words() },
        output: &recording.output,
        calls: CallsJson(recording),
    };
    json::write(document, starts_line, out)
}

/// `moves` are those of a student's Hanoi, with how many are made.
pub(super) fn stack(
    stack: &Stack,
    progress: RunProgress,
    moves: Option<(&Played, usize)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        #[serde(flatten)]
        head: HeadJson<'a>,
        call: u64,
        output: &'a str,
        frames: Vec<FrameJson<'a>>,
        #[serde(flatten)]
        data: Option<DataJson>,
        #[serde(flatten)]
        drawing: Option<DrawingJson<'a>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        notes: Vec<String>,
        #[serde(flatten)]
        tower: Option<Tower<'a>>,
    }
    let (recording, data) = (stack.recording, DataJson::of(stack));
    let notes = recording.ending.notes.iter().map(Note::sentence);
    let document = Document {
        head: HeadJson::of(recording),
        notes: notes.chain(stack.note_on_data().map(Into::into)).collect(),
        data,
        drawing: DrawingJson::at(recording, progress.events),
        call: progress.number,
        output: &recording.output[..progress.bytes_printed],
        frames: (0..stack.calls.len()).map(|place| FrameJson::of(stack, place)).collect(),
        tower: moves.map(|(played, moves)| Tower::after(played, moves)),
    };
    json::write(document, starts_line, out)
}

#[derive(Serialize)]
struct Tower<'a> {
    r#move: Option<MoveJson<'a>>,
    rods: [RodJson<'a>; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal: Option<String>,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    number: usize,
    /// An illegal move takes none.
    disk: Option<u32>,
    from: &'a str,
    to: &'a str,
}

impl<'a> Tower<'a> {
    fn after(played: &'a Played, moves: usize) -> Self {
        let name = |rod| played.puzzle.name(rod);
        let rods = RodJson::all(&played.puzzle, &played.rods_after(moves));
        let last = played.printed[..moves].last().map(|&((from, to), _)| MoveJson {
            number: moves,
            disk: played.legal.get(moves - 1).map(|(made, _)| made.disk),
            from: name(from),
            to: name(to),
        });
        Self { r#move: last, rods, illegal: played.fault(moves) }
    }
}
