//! The events that a view shows. A row of calls too long to read, down or across, keeps its first
//! and last few, and a gap counts the rest.

use std::ops::Range;

use crate::recording::model::{Event, Recording};

/// The longest row that is shown whole. The widest trees that fit a recording are less deep.
pub(super) const LONGEST_ROW: u32 = 32;
pub(super) const FIRST_SHOWN: u32 = 5;
pub(super) const LAST_SHOWN: u32 = 3;

/// Which long rows get a gap.
#[derive(Clone, Copy, Default)]
pub(super) struct Gaps {
    pub(super) in_chains: bool,
    pub(super) among_callees: bool,
}

#[derive(Clone)]
pub(super) enum Piece {
    Enter(usize),
    Print {
        call: Option<usize>,
        text: Range<usize>,
    },
    Leave(usize),
    /// It is raised or caught, in the event with this index.
    Exception(usize),
    /// A folded call, and how many lines it prints.
    Folded(usize, usize),
    /// The middle of a chain, on the way down. The chain's last calls come next.
    ChainDown(Box<Gap>),
    /// The same on the way up.
    ChainUp(Box<Gap>),
    /// The middle of one caller's many callees.
    Callees(Box<Gap>),
}

#[derive(Clone, Default)]
pub(super) struct Gap {
    /// The events that it spans.
    pub(super) life: Range<usize>,
    pub(super) calls: u64,
    /// The greatest depth in it, unless all its calls stand side by side.
    pub(super) deepest: Option<u32>,
    pub(super) printed_lines: usize,
}

/// How far the whole run has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) events: usize,
    /// The number of the last call to start.
    pub(super) number: u64,
    pub(super) bytes_printed: usize,
}

/// Each piece, with the progress just after it.
pub(super) fn walk(recording: &Recording, gaps: Gaps) -> impl Iterator<Item = (Piece, Progress)> {
    let mut walk = Walk { recording, gaps, shape: Shape::of(recording), chain: None };
    let mut progress = Progress::default();
    std::iter::from_fn(move || {
        let (piece, until) = walk.piece_at(progress.events)?;
        progress.advance(recording, until);
        Some((piece, progress))
    })
}

struct Walk<'a> {
    recording: &'a Recording,
    gaps: Gaps,
    shape: Shape<'a>,
    /// The chain that is being shown: the event after its last shown call, and its gap.
    chain: Option<(usize, Box<Gap>)>,
}

impl Walk<'_> {
    /// The piece that starts with this event, and the event at which the next one does.
    fn piece_at(&mut self, event: usize) -> Option<(Piece, usize)> {
        let recording = self.recording;
        if let Some((_, gap)) = self.chain.take_if(|(end, _)| *end == event) {
            let Range { start, end } = gap.life;
            let run_goes_on = recording.running_after(end) == recording.running_after(start);
            return run_goes_on.then_some((Piece::ChainUp(gap), end));
        }
        Some(match recording.events.get(event)? {
            Event::Print { call, text, .. } => {
                (Piece::Print { call: *call, text: text.clone() }, event + 1)
            }
            &Event::Leave(call) => (Piece::Leave(call), event + 1),
            Event::Exception(_) => (Piece::Exception(event), event + 1),
            &Event::Enter(call) => self.piece_for(call),
        })
    }

    fn piece_for(&mut self, call: usize) -> (Piece, usize) {
        let Self { recording, gaps, ref shape, .. } = *self;
        let life @ Range { start, end } = recording.calls[call].life.clone();
        if let Some(until) = shape.end_of_callees(call).filter(|_| gaps.among_callees) {
            (Piece::Callees(tally(recording, start..until, 0..0)), until)
        } else if let Some(tail) = shape.tail_of_chain(call).filter(|_| gaps.in_chains) {
            let tail = &recording.calls[tail].life;
            let gap = tally(recording, life, tail.clone());
            self.chain = Some((tail.end, gap.clone()));
            (Piece::ChainDown(gap), tail.start)
        } else if recording.calls[call].start.fold.is_some() {
            (Piece::Folded(call, tally(recording, life, 0..0).printed_lines), end)
        } else {
            (Piece::Enter(call), start + 1)
        }
    }
}

impl Progress {
    pub(super) fn advance(&mut self, recording: &Recording, until: usize) {
        for event in &recording.events[self.events..until] {
            match event {
                Event::Enter(call) => self.number = recording.calls[*call].last_number(),
                Event::Print { text, .. } => self.bytes_printed = text.end,
                Event::Leave(_) | Event::Exception(_) => {}
            }
        }
        self.events = until;
    }
}

/// Counts what happens in `life`, but for the part that is `shown`.
fn tally(recording: &Recording, life: Range<usize>, shown: Range<usize>) -> Box<Gap> {
    let mut gap = Gap { life: life.clone(), ..Gap::default() };
    let start_depth =
        recording.running_after(life.start + 1).map_or(0, |first| recording.calls[first].depth);
    for index in life.filter(|index| !shown.contains(index)) {
        match &recording.events[index] {
            Event::Enter(call) => {
                let call = &recording.calls[*call];
                gap.calls += u64::from(call.start.extent().calls);
                gap.deepest =
                    gap.deepest.max(Some(call.deepest()).filter(|&depth| depth > start_depth));
            }
            Event::Print { text, .. } => {
                gap.printed_lines += recording.output[text.clone()].lines().count()
            }
            Event::Leave(_) | Event::Exception(_) => {}
        }
    }
    Box::new(gap)
}

/// What lies below each call.
struct Shape<'a> {
    recording: &'a Recording,
    /// The levels at and below each call, and its last callee with the most.
    levels: Vec<(u32, usize)>,
    /// How many callees each call has, and last, how many first calls there are.
    callees: Vec<u32>,
}

impl<'a> Shape<'a> {
    fn of(recording: &'a Recording) -> Self {
        let count = recording.calls.len();
        let (mut levels, mut callees) = (vec![(1, 0); count], vec![0; count + 1]);
        for (index, call) in recording.calls.iter().enumerate().rev() {
            callees[call.parent.unwrap_or(count)] += 1;
            if let Some(parent) = call.parent.filter(|&parent| levels[index].0 >= levels[parent].0)
            {
                levels[parent] = (levels[index].0 + 1, index);
            }
        }
        Self { recording, levels, callees }
    }

    /// If a gap among callees starts with this call: the event at which it ends.
    fn end_of_callees(&self, call: usize) -> Option<usize> {
        let calls = &self.recording.calls;
        let (parent, row) =
            (calls[call].parent, self.callees[calls[call].parent.unwrap_or(calls.len())]);
        if row <= LONGEST_ROW || calls[call].place != FIRST_SHOWN + 1 {
            return None;
        }
        let last_hidden = calls[call..]
            .iter()
            .find(|later| later.parent == parent && later.place == row - LAST_SHOWN);
        last_hidden.map(|last| last.life.end)
    }

    /// If a gap in a chain starts with this call: the first call to show after it.
    fn tail_of_chain(&self, call: usize) -> Option<usize> {
        if self.recording.calls[call].depth != FIRST_SHOWN + 1
            || FIRST_SHOWN + self.levels[call].0 <= LONGEST_ROW
        {
            return None;
        }
        std::iter::successors(Some(call), |&caller| Some(self.levels[caller].1))
            .find(|&lower| self.levels[lower].0 <= LAST_SHOWN)
    }
}
