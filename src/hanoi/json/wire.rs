//! The objects that several JSON documents share. Their keys are a promise: see `docs/json.md`.

use serde::{Serialize, Serializer};

use crate::hanoi::Frame;
use crate::puzzle::{Move, Puzzle, Totals};

/// A count or move number. JavaScript and jq round integers above 2^53 − 1 without a word, so
/// those are written as strings.
#[derive(Clone, Copy)]
pub(crate) struct Count(pub(crate) u128);

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u64::try_from(self.0) {
            Ok(exact) if exact < 1 << 53 => serializer.serialize_u64(exact),
            _ => serializer.collect_str(&self.0),
        }
    }
}

/// The keys that every document starts with, then its own.
#[derive(Serialize)]
pub(crate) struct PuzzleDocument<'a, Body> {
    version: u32,
    problem: &'static str,
    puzzle: PuzzleJson<'a>,
    #[serde(flatten)]
    body: Body,
}

impl<'a, Body> PuzzleDocument<'a, Body> {
    pub(crate) fn new(puzzle: &'a Puzzle, body: Body) -> Self {
        let puzzle = PuzzleJson {
            disks: puzzle.disks(),
            rods: puzzle.names(),
            from: puzzle.name(puzzle.from()),
            to: puzzle.name(puzzle.to()),
            aux: puzzle.name(puzzle.aux()),
            base_case: puzzle.base_case() as u32,
        };
        Self { version: 1, problem: "hanoi", puzzle, body }
    }
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    disks: u32,
    rods: [&'a str; 3],
    from: &'a str,
    to: &'a str,
    aux: &'a str,
    base_case: u32,
}

#[derive(Serialize)]
pub(super) struct TotalsJson {
    moves: Count,
    calls: Count,
    max_depth: u32,
}

impl From<Totals> for TotalsJson {
    fn from(totals: Totals) -> Self {
        Self {
            moves: Count(totals.moves.into()),
            calls: Count(totals.calls),
            max_depth: totals.max_depth,
        }
    }
}

#[derive(Serialize)]
pub(super) struct FrameJson<'a> {
    n: u32,
    from: &'a str,
    to: &'a str,
    aux: &'a str,
    depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    folded: Option<FoldJson>,
}

#[derive(Serialize)]
struct FoldJson {
    first_move: Count,
    last_move: Count,
    calls: Count,
}

impl<'a> FrameJson<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, frame: Frame) -> Self {
        let [from, to, aux] = [frame.from(), frame.to(), frame.aux()].map(|rod| puzzle.name(rod));
        Self { n: frame.n(), from, to, aux, depth: frame.depth(), folded: None }
    }

    pub(super) fn folded(puzzle: &'a Puzzle, frame: Frame) -> Self {
        let (first, last) = frame.moves().into_inner();
        let fold = FoldJson {
            first_move: Count(first.into()),
            last_move: Count(last.into()),
            calls: Count(frame.calls()),
        };
        Self { folded: Some(fold), ..Self::new(puzzle, frame) }
    }
}

#[derive(Serialize)]
pub(super) struct MoveJson<'a> {
    number: Count,
    disk: u32,
    from: &'a str,
    to: &'a str,
}

impl<'a> MoveJson<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, made: Move) -> Self {
        Self {
            number: Count(made.number.into()),
            disk: made.disk,
            from: puzzle.name(made.from),
            to: puzzle.name(made.to),
        }
    }
}
