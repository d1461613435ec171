//! A recording as one flat JSON document. Its keys are a promise: see `docs/json.md`.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::outline::Progress;
use crate::hanoi::puzzle::Rod;
use crate::model::Played;
use crate::recording::model::{Call, End, Fold, Outcome, Program, Recording, Start};
use crate::view::text::json;

/// The keys that every document starts with.
#[derive(Serialize)]
struct Head<'a> {
    version: u32,
    problem: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<&'a Program>,
}

impl<'a> Head<'a> {
    fn of(recording: &'a Recording) -> Self {
        Self { version: 1, problem: "program", program: recording.header.program.as_ref() }
    }
}

/// The keys of a call that stand only where they apply.
#[derive(Serialize)]
struct Traits {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cached: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    resumed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    folded: Option<Fold>,
}

impl From<&Start> for Traits {
    fn from(start: &Start) -> Self {
        Self { cached: start.cached, resumed: start.resumed, folded: start.fold }
    }
}

#[derive(Serialize)]
struct Verdict<'a> {
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl<'a> Verdict<'a> {
    fn of(Recording { ending, .. }: &'a Recording) -> Self {
        Self {
            outcome: ending.outcome,
            reason: ending.reason.as_ref().map(ToString::to_string),
            notes: &ending.notes,
        }
    }
}

#[derive(Serialize)]
struct CallJson<'a> {
    number: u64,
    parent: Option<u64>,
    depth: u32,
    function: &'a str,
    args: Box<RawValue>,
    end: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    #[serde(flatten)]
    traits: Traits,
}

/// Converts each call only as it is written.
struct CallsJson<'a>(&'a Recording, Vec<usize>);

impl Serialize for CallsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Recording { calls, .. }, chosen) = self;
        serializer.collect_seq(chosen.iter().map(|&index| {
            let call @ Call { start, .. } = &calls[index];
            CallJson {
                number: call.number,
                parent: call.parent.map(|parent| calls[parent].number),
                depth: call.depth,
                function: &start.function,
                args: json::users_object(
                    start.arguments.iter().map(|(name, value)| (&**name, &**value)),
                ),
                end: match call.end() {
                    Some(End::Returned) => "returned",
                    Some(End::Raised) => "raised",
                    Some(End::Yielded) => "yielded",
                    None => "unfinished",
                },
                value: call.value(),
                traits: start.into(),
            }
        }))
    }
}

fn starts_line(key: &str, brackets: usize) -> bool {
    brackets == 1 && ["totals", "calls", "call", "frames", "move", "rods"].contains(&key)
}

pub(super) fn document(recording: &Recording, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        #[serde(flatten)]
        head: Head<'a>,
        totals: Totals,
        #[serde(flatten)]
        verdict: Verdict<'a>,
        output: &'a str,
        calls: CallsJson<'a>,
    }
    #[derive(Serialize)]
    struct Totals {
        calls: u64,
        max_depth: u32,
    }
    let document = Document {
        head: Head::of(recording),
        totals: Totals { calls: recording.total_calls(), max_depth: recording.max_depth() },
        verdict: Verdict::of(recording),
        output: &recording.output,
        calls: CallsJson(recording, (0..recording.calls.len()).collect()),
    };
    json::write(document, starts_line, out)
}

/// `moves` are those of a student's Hanoi, with how many are made.
pub(super) fn stack(
    recording: &Recording,
    progress: Progress,
    moves: Option<(&Played, usize)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        #[serde(flatten)]
        head: Head<'a>,
        call: u64,
        output: &'a str,
        frames: CallsJson<'a>,
        #[serde(flatten)]
        tower: Option<Tower<'a>>,
    }
    let document = Document {
        head: Head::of(recording),
        call: progress.number,
        output: &recording.output[..progress.bytes_printed],
        frames: CallsJson(recording, recording.stack(recording.running_after(progress.events))),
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

#[derive(Serialize)]
struct RodJson<'a> {
    name: &'a str,
    disks: Vec<u32>,
}

impl<'a> Tower<'a> {
    fn after(played: &'a Played, moves: usize) -> Self {
        let (name, rods) = (|rod| played.puzzle.name(rod), played.rods_after(moves));
        let last = played.printed[..moves].last().map(|&((from, to), _)| MoveJson {
            number: moves,
            disk: played.legal.get(moves - 1).map(|(made, _)| made.disk),
            from: name(from),
            to: name(to),
        });
        let rods = Rod::ALL.map(|rod| RodJson { name: name(rod), disks: rods.disks(rod) });
        Self { r#move: last, rods, illegal: played.fault(moves) }
    }
}
