//! The events that a view shows. A runaway recursion keeps its first and last few calls, and the rest
//! are omitted. So does a row of calls, down or across, for which the view has no room.

use std::ops::Range;

use crate::analysis::runaway;
use crate::model::Room;
use crate::recording::model::{Outcome, RecordedEvent, Recording};
use crate::view::Format;

/// The longest row that every view shows whole. The widest trees that fit a recording are less deep.
pub(crate) const LONGEST_ROW: u32 = 32;
const LONGEST_CHAIN_IN_A_PICTURE: u32 = 128;
/// The indentation makes a chain's text grow with the square of its length.
const LONGEST_CHAIN_IN_TEXT: u32 = 1_024;
pub(crate) const FIRST_SHOWN: u32 = 5;
pub(crate) const LAST_SHOWN: u32 = 3;

/// Which long rows have their middle omitted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Omissions {
    in_runaways: bool,
    in_chains_longer_than: Option<u32>,
    among_callees: bool,
}

impl Omissions {
    pub(crate) fn in_room(room: Room, recording: &Recording) -> Self {
        let calls = recording.calls.len() as u128;
        let fits_the_player = Format::Html.call_limit().is_none_or(|limit| calls <= limit.most);
        let longest_chain = match room {
            Room::Window { .. } if fits_the_player => {
                let in_runaways = recording.outcome() != Outcome::Finished;
                return Self { in_runaways, ..Self::default() };
            }
            Room::Line => LONGEST_CHAIN_IN_TEXT,
            Room::Bar | Room::Page => LONGEST_CHAIN_IN_A_PICTURE,
            Room::CrowdedPage | Room::Pane | Room::Window { .. } => LONGEST_ROW,
        };
        Self {
            in_runaways: true,
            in_chains_longer_than: Some(longest_chain),
            among_callees: room != Room::Line,
        }
    }
}

#[derive(Clone)]
pub(crate) enum ShownEvent {
    Enter(usize),
    Print {
        call: Option<usize>,
        text: Range<usize>,
    },
    Leave(usize),
    /// An exception is raised or caught, in the event with this index.
    Exception(usize),
    /// A statement is about to run, in the event with this index.
    Line(usize),
    /// A folded call, and how many lines it prints.
    Folded(usize, usize),
    /// The middle of a chain, on the way down. The chain's last calls come next.
    ChainDown(Box<OmittedCalls>),
    /// The middle of a chain, on the way up.
    ChainUp(Box<OmittedCalls>),
    /// The middle of one caller's many callees.
    Callees(Box<OmittedCalls>),
}

#[derive(Clone, Default)]
pub(crate) struct OmittedCalls {
    /// The events that it spans.
    pub(crate) life: Range<usize>,
    pub(crate) calls: u64,
    /// The greatest depth in it, unless all its calls stand side by side.
    pub(crate) deepest: Option<u32>,
    pub(crate) printed_lines: usize,
}

/// How far the whole run has got.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunProgress {
    pub(crate) events: usize,
    /// The number of the last call to start.
    pub(crate) number: u64,
    pub(crate) bytes_printed: usize,
}

/// Returns each event that is shown, with the progress just after it.
pub(crate) fn walk(
    recording: &Recording,
    omissions: Omissions,
) -> impl Iterator<Item = (ShownEvent, RunProgress)> {
    let mut walk = Walk { recording, omissions, shape: Subtrees::of(recording), chain: None };
    let mut progress = RunProgress::default();
    std::iter::from_fn(move || {
        let (shown, until) = walk.shown_at(progress.events)?;
        progress.advance(recording, until);
        Some((shown, progress))
    })
}

struct Walk<'a> {
    recording: &'a Recording,
    omissions: Omissions,
    shape: Subtrees<'a>,
    /// The chain that is being shown: the event after its last shown call, and its omitted calls.
    chain: Option<(usize, Box<OmittedCalls>)>,
}

impl Walk<'_> {
    /// Returns the shown event that starts with this recorded one, and where the next starts.
    fn shown_at(&mut self, event: usize) -> Option<(ShownEvent, usize)> {
        let recording = self.recording;
        if let Some((_, omitted)) = self.chain.take_if(|(end, _)| *end == event) {
            let Range { start, end } = omitted.life;
            let run_goes_on = recording.running_after(end) == recording.running_after(start);
            return run_goes_on.then_some((ShownEvent::ChainUp(omitted), end));
        }
        Some(match recording.events.get(event)? {
            RecordedEvent::Print { call, text, .. } => {
                (ShownEvent::Print { call: *call, text: text.clone() }, event + 1)
            }
            &RecordedEvent::Leave(call) => (ShownEvent::Leave(call), event + 1),
            RecordedEvent::Exception(_) => (ShownEvent::Exception(event), event + 1),
            RecordedEvent::Line { .. } => (ShownEvent::Line(event), event + 1),
            &RecordedEvent::Enter(call) => self.shown_for(call),
        })
    }

    fn shown_for(&mut self, call: usize) -> (ShownEvent, usize) {
        let Self { recording, omissions, ref shape, .. } = *self;
        let life @ Range { start, end } = recording.calls[call].life.clone();
        if let Some(until) = shape.end_of_callees(call).filter(|_| omissions.among_callees) {
            (ShownEvent::Callees(tally(recording, start..until, 0..0)), until)
        } else if let Some(tail) = shape.tail_of_chain(call, omissions) {
            let tail = &recording.calls[tail].life;
            let omitted = tally(recording, life, tail.clone());
            self.chain = Some((tail.end, omitted.clone()));
            (ShownEvent::ChainDown(omitted), tail.start)
        } else if recording.calls[call].start.fold.is_some() {
            (ShownEvent::Folded(call, tally(recording, life, 0..0).printed_lines), end)
        } else {
            (ShownEvent::Enter(call), start + 1)
        }
    }
}

impl RunProgress {
    pub(crate) fn advance(&mut self, recording: &Recording, until: usize) {
        for event in &recording.events[self.events..until] {
            match event {
                RecordedEvent::Enter(call) => self.number = recording.calls[*call].last_number(),
                RecordedEvent::Print { text, .. } => self.bytes_printed = text.end,
                RecordedEvent::Leave(_)
                | RecordedEvent::Exception(_)
                | RecordedEvent::Line { .. } => {}
            }
        }
        self.events = until;
    }
}

/// Counts what happens in `life`, but for the part that is `shown`.
fn tally(recording: &Recording, life: Range<usize>, shown: Range<usize>) -> Box<OmittedCalls> {
    let mut omitted = OmittedCalls { life: life.clone(), ..OmittedCalls::default() };
    let start_depth =
        recording.running_after(life.start + 1).map_or(0, |first| recording.calls[first].depth);
    for index in life.filter(|index| !shown.contains(index)) {
        match &recording.events[index] {
            RecordedEvent::Enter(call) => {
                let call = &recording.calls[*call];
                omitted.calls += u64::from(call.start.extent().calls);
                omitted.deepest =
                    omitted.deepest.max(Some(call.deepest()).filter(|&depth| depth > start_depth));
            }
            RecordedEvent::Print { text, .. } => {
                omitted.printed_lines += recording.output[text.clone()].lines().count()
            }
            RecordedEvent::Leave(_) | RecordedEvent::Exception(_) | RecordedEvent::Line { .. } => {}
        }
    }
    Box::new(omitted)
}

/// What lies below each call.
struct Subtrees<'a> {
    recording: &'a Recording,
    /// The levels at and below each call, and its last callee with the most.
    levels: Vec<(u32, usize)>,
    /// How many callees each call has, and last, how many root calls there are.
    callees: Vec<u32>,
}

impl<'a> Subtrees<'a> {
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

    /// If omitted callees start with this call, returns the event at which they end.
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

    /// If the omitted part of a chain starts with this call, returns the first call to show after it.
    fn tail_of_chain(&self, call: usize, omissions: Omissions) -> Option<usize> {
        let calls = &self.recording.calls;
        let length = FIRST_SHOWN + self.levels[call].0;
        if calls[call].depth != FIRST_SHOWN + 1 || length <= LONGEST_ROW {
            return None;
        }
        let mut chain = std::iter::successors(Some(call), |&caller| Some(self.levels[caller].1))
            .take(self.levels[call].0 as usize);
        let is_cut = omissions.in_chains_longer_than.is_some_and(|longest| length > longest)
            || omissions.in_runaways && chain.clone().any(|it| runaway::has_run_away(&calls[it]));
        chain.find(|&lower| self.levels[lower].0 <= LAST_SHOWN).filter(|_| is_cut)
    }
}
