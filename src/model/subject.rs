//! What the views ask of a subject: the built-in Hanoi, or a recording.

use std::io::{self, Write};

use super::diagram::Diagram;
use super::picture::CutText;
use super::worksheet::{Assignment, Topic};
use super::{Captions, Code, Mark, Run, Snapshot, Step, Style};
use crate::error::Error;

/// A run, with the choice of what to show of it and in which style.
pub(crate) trait Subject: Stepping + Exports {
    fn style(&self) -> &Style;

    fn captions(&self) -> Captions;

    /// How many calls [`Subject::run`] would give, so that a limit can refuse at once.
    fn size(&self, room: Room) -> u128;

    fn run(&self, room: Room) -> Run;

    /// Each distinct call once, with how often it is made.
    fn merged(&self) -> Result<Diagram, Error>;

    /// What a sheet of paper gives beside the tree or the stack.
    fn assignment(&self, topic: Topic) -> Assignment;
}

/// The room that a view has for each call. It sets the wording, and how much of a long row is
/// left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Room {
    /// A whole line of text, and any number of lines.
    Line,
    /// A part of a line of text.
    Bar,
    /// A box, in a tree that has the page to itself.
    Page,
    /// A box in a tree, on paper that is too small for whole calls.
    CrowdedPage,
    /// A box, in a tree that shares a slide with the stack and the code.
    Pane,
    /// A box in a window of any size, where a call's name can be opened in full.
    Window { small_boxes: bool },
}

/// How many events of the whole run have happened.
pub(crate) type Position = u128;

pub(crate) trait Stepping {
    fn code(&self) -> Code;

    fn step(&self, at: Position) -> Step<'_>;

    /// Stays in place where there is nowhere to go.
    fn go(&self, from: Position, motion: Motion) -> Position;

    /// Fails if the run has no such moment.
    fn locate(&self, mark: Mark) -> Result<Position, Error>;

    /// The columns that the widest call and the widest resume point take in a stack.
    fn frame_columns(&self) -> [usize; 2];

    /// The steps of the run for slides and the player, in order.
    fn slide_steps(&self, room: Room) -> Box<dyn Iterator<Item = Step<'_>> + '_>;

    /// What is shortened in the title, the notes and the code, which every step shows.
    fn lasting_cut_texts(&self) -> Vec<CutText> {
        Vec::new()
    }

    /// The step at the style's mark, or else the first at which the stack is at its deepest.
    fn snapshot(&self) -> Snapshot<'_>;

    /// The same run by lines, if those are recorded.
    fn by_lines(&self) -> Option<&dyn LineStepping> {
        None
    }
}

/// A run with more steps: one before each statement, and the calls and returns of helpers. Its
/// positions count these steps.
pub(crate) trait LineStepping {
    fn line_step(&self, at: Position) -> Step<'_>;

    fn go_by_line(&self, from: Position, motion: Motion) -> Position;

    /// The position of the last step by calls that has been taken at this one.
    fn position_by_calls(&self, by_lines: Position) -> Position;

    fn position_by_lines(&self, by_calls: Position) -> Position;

    /// That of the line which was asked for, if one was.
    fn marked_position(&self) -> Option<Position>;

    fn slide_line_steps(&self, room: Room) -> Box<dyn ExactSizeIterator<Item = LineStep<'_>> + '_>;
}

pub(crate) struct LineStep<'a> {
    pub(crate) step: Step<'a>,
    /// The number of the last of [`Stepping::slide_steps`] that has been taken.
    pub(crate) moment: usize,
    pub(crate) starts_a_visit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Forward,
    Back,
    /// To the next move or call, whichever time is counted in.
    NextTick,
    PreviousTick,
    /// Runs the next call to its end.
    Over,
    /// Runs the present call to its end.
    Out,
    End,
}

/// The outputs that a subject writes itself: in its own terms, or as a stream.
pub(crate) trait Exports {
    fn write_trace(&self, out: &mut dyn Write) -> io::Result<()>;

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;

    fn write_json_lines(&self, out: &mut dyn Write) -> io::Result<()>;

    /// The moment of [`Stepping::snapshot`].
    fn write_stack_json(&self, out: &mut dyn Write) -> io::Result<()>;
}
