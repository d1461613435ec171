//! What every view is made from, whatever the subject: plain data, already in words.

mod builder;
pub(crate) mod chart;
pub(crate) mod diagram;
pub(crate) mod exercise;
pub(crate) mod picture;
mod played;
mod step;
mod style;
mod subject;
pub(crate) mod table;
mod work;
pub(crate) mod worksheet;

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

pub(crate) use builder::RunBuilder;
pub(crate) use played::Played;
pub(crate) use step::{
    Code, CodeLine, FrameRow, Question, Scene, Snapshot, Step, drawing_in_words,
};
pub(crate) use style::Theme;
pub use style::{Direction, Style};
pub(crate) use subject::{
    Exports, LineStep, LineStepping, Motion, Position, Room, Stepping, Subject,
};
pub(crate) use work::Work;

use crate::canvas::Canvas;
use crate::text::{Label, count, grouped};
use picture::Miniature;

/// The calls that a view shows, and the order of events. It is flat, since runs may be deep.
pub(crate) struct Run {
    /// In the order in which they start, so a call's caller is the last one on the level above.
    pub(crate) calls: Vec<Node>,
    /// Step 0 is the start, and step k comes just after the kth of these.
    pub(crate) events: Vec<RunEvent>,
    /// The steps that were asked for. The others only lead up to them, or away.
    pub(crate) focus: RangeInclusive<usize>,
    /// The moment that the calls' states are of.
    pub(crate) mark: Option<Mark>,
    pub(crate) captions: Captions,
    /// How to read a node, where its lines do not say.
    pub(crate) key: Label,
    /// `a = [3, 1, 2]`, for the data that its nodes only name.
    pub(crate) inputs: Vec<String>,
    pub(crate) work: Option<Work>,
}

/// A call, or a node that stands for the omitted calls of a long row.
pub(crate) struct Node {
    /// How many nodes lie above this one.
    pub(crate) level: u32,
    /// Omitted calls have none. Below them, it is no longer the level plus 1.
    pub(crate) depth: Option<u32>,
    /// The steps at which it is on the stack. For a folded call: none, from its one step on.
    pub(crate) life: Range<usize>,
    /// The number of its move, or its own number if time is counted in calls.
    pub(crate) timeline_position: Option<u64>,
    /// Equal calls may share them. The text trace needs none.
    pub(crate) names: Rc<CallNames>,
    pub(crate) face: Face,
    /// The line of the text trace on which it returns, if returns get lines.
    pub(crate) return_line: Option<Box<Label>>,
    /// The shapes of the run's drawing that it and its callees draw.
    pub(crate) shapes: Range<u32>,
}

/// Ways to name a call on one line.
#[derive(Default)]
pub(crate) struct CallNames {
    /// `fib(3) → 2`
    pub(crate) whole: Label,
    /// `fib(3)`, which gives nothing away while the call runs.
    pub(crate) without_outcome: Label,
    /// Shorter names for narrow bars. The longest comes first.
    pub(crate) shortened: Vec<Label>,
    /// For the player, what the call's box says of data, in full: as it starts, and once it is done.
    pub(crate) data: [Vec<Label>; 2],
}

impl CallNames {
    pub(crate) fn longest_first(&self) -> impl Iterator<Item = &Label> {
        [&self.whole, &self.without_outcome].into_iter().chain(&self.shortened)
    }
}

/// How a call looks in a tree.
#[derive(Default)]
pub(crate) struct Face {
    pub(crate) lines: Vec<Label>,
    /// How many of the last lines tell what came of the call, and so wait until it is done.
    pub(crate) outcome_lines: u8,
    /// `None` when the picture is of no particular moment.
    pub(crate) state: Option<State>,
    pub(crate) tint: Option<Tint>,
    /// Whether it stands for more calls than it shows.
    pub(crate) folded: bool,
    /// Only the formats that we draw ourselves show a miniature. The lines say the same in words.
    pub(crate) miniature: Option<Box<Miniature>>,
    /// What the call and its callees draw. It is shown below the lines once the call is done.
    pub(crate) thumbnail: Option<Box<Canvas>>,
}

/// The numbers are indices into the calls.
pub(crate) enum RunEvent {
    Enter(usize),
    /// The running call makes its move.
    Move,
    /// The running call prints these lines, or the program does while no call runs.
    Print(Box<[Label]>),
    /// Something happens that only a step tells of, such as an exception.
    Pause,
    Leave(usize),
    /// A whole call starts and ends.
    Folded(usize),
}

/// How far a call has got at some moment of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Done,
    OnStack,
    Pending,
}

/// What makes a call stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Raised,
    Cached,
    Repeated,
}

/// A moment of a run: just after a move, or just as a call starts or returns. All count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Move(u128),
    Call(u128),
    Return(u128),
}

/// What a run's time is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeUnit {
    Move,
    Call,
}

/// What is said of the whole run. All of it is printable, and may hold users' text.
#[derive(Clone)]
pub(crate) struct Captions {
    /// `Tower of Hanoi`
    pub(crate) name: String,
    /// What follows "the call tree of" in a description.
    pub(crate) about: String,
    /// `3 disks: 7 moves, 7 calls, stack depth 3`
    pub(crate) summary: String,
    /// Sentences on what went wrong, or was left out.
    pub(crate) remarks: Vec<String>,
    /// The remarks that hold from the first step on.
    pub(crate) notes: Vec<String>,
    pub(crate) calls: u128,
    pub(crate) max_depth: u32,
    pub(crate) time_unit: TimeUnit,
}

impl Run {
    /// The depth of the calls on each level, where they all have the same.
    pub(crate) fn depths(&self) -> Vec<Option<u32>> {
        let mut depths: Vec<Option<u32>> = Vec::new();
        for call in &self.calls {
            match depths.get_mut(call.level as usize) {
                None => depths.push(call.depth),
                Some(depth) if call.depth.is_some() && *depth != call.depth => *depth = None,
                Some(_) => {}
            }
        }
        depths
    }

    pub(crate) fn has_blanks(&self) -> bool {
        let printed = self.events.iter().filter_map(|entry| match entry {
            RunEvent::Print(lines) => Some(&lines[..]),
            _ => None,
        });
        self.calls
            .iter()
            .map(|call| call.face.shown_lines())
            .chain(printed)
            .flatten()
            .chain(self.calls.iter().filter_map(|call| call.return_line.as_deref()))
            .any(Label::has_blank)
    }

    /// The innermost call on the stack at the mark, or the fold that hides it.
    pub(crate) fn marked_call(&self) -> Option<usize> {
        self.calls.iter().rposition(|call| call.face.state == Some(State::OnStack))
    }

    /// A picture of this run in words. `picture` says which.
    pub(crate) fn describe(&self, picture: &str) -> String {
        let marks = self.mark.map(|mark| format!(" The calls on the stack at {mark} are marked."));
        format!("{picture} of {}.{}", self.captions.about, marks.unwrap_or_default())
    }
}

impl Face {
    pub(crate) fn shown_lines(&self) -> &[Label] {
        self.so_far(&self.lines)
    }

    /// The lines that stand beside its miniature, if it has one.
    pub(crate) fn drawn_lines(&self) -> &[Label] {
        self.miniature.as_ref().map_or(&self.lines, |miniature| &miniature.lines)
    }

    /// Leaves out the lines of the outcome until the call is done.
    pub(crate) fn so_far<'a>(&self, lines: &'a [Label]) -> &'a [Label] {
        match self.state {
            None | Some(State::Done) => lines,
            Some(_) => &lines[..lines.len() - usize::from(self.outcome_lines)],
        }
    }
}

impl State {
    pub(crate) fn at_step(step: usize, life: &Range<usize>) -> Self {
        match step {
            _ if step < life.start => State::Pending,
            _ if step < life.end => State::OnStack,
            _ => State::Done,
        }
    }
}

impl Captions {
    pub(crate) fn describe_merged(&self) -> String {
        format!("Each distinct call, and how often it is made, in {}.", self.about)
    }

    /// `7 calls, but never more than 3 on the stack`
    pub(crate) fn headline(&self) -> String {
        let (calls, depth) = (count(self.calls, "call"), grouped(self.max_depth));
        match self.calls {
            1 => format!("{calls}, and 1 frame on the stack"),
            all if all == self.max_depth.into() => format!("{calls}, all on the stack at once"),
            _ => format!("{calls}, but never more than {depth} on the stack"),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Mark::Move(number) => write!(formatter, "move {}", grouped(number)),
            Mark::Call(number) => write!(formatter, "call {}", grouped(number)),
            Mark::Return(number) => write!(formatter, "the return of call {}", grouped(number)),
        }
    }
}

impl TimeUnit {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            TimeUnit::Move => "move",
            TimeUnit::Call => "call",
        }
    }
}
