//! Why a run did not come to its usual end, and what its recording leaves out.

use std::rc::Rc;
use std::time::Duration;

use super::limits::MOST_OUTPUT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    TooManyCalls,
    TooDeep,
    LogIsFull,
    /// Each of these three has its limit, in bytes.
    TooMuchOutput(u64),
    TooMuchMemory(u64),
    TooMuchWritten(u64),
    TooManyProcesses(usize),
    /// It got too little of the processor to use up its time.
    Starved,
    TimedOut(Duration),
    /// It timed out after its shown calls had ended, as at a window that stays open.
    Waited(Duration),
    Interrupted,
    /// An exception that nothing caught, as its type and message.
    Raised(String),
    /// With the line that was running.
    Crashed(Crash, Option<u32>),
    ExitStatus(i32),
    /// As the system names it.
    Signal(String),
    /// The program exited successfully from inside a call.
    ExitedEarly,
    RecordingIsCutShort,
    /// In the words of a saved recording.
    Stated(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Crash {
    Arithmetic,
    Abort,
    #[strum(serialize = "instruction")]
    IllegalInstruction,
    #[strum(serialize = "null")]
    NullPointer,
    #[strum(serialize = "overflow")]
    StackOverflow,
    #[strum(serialize = "pointer")]
    BadPointer,
}

/// What a recording leaves out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Note {
    /// In the words of a recorder, a build or a saved recording.
    Stated(String),
    ThreadsOverlapped,
    /// This function was taken for a helper, and was no longer logged when it began to recurse.
    RecursedTooLate(Rc<str>),
    NoRoomForHelper(Rc<str>),
    NoRoomWithoutRecursion,
    /// So many shapes are kept.
    DrawingIsCut(usize),
    DrawingHasBadNumbers,
}

impl Stop {
    /// Takes the name that a recorder gives to one of its limits.
    pub(crate) fn at_limit(name: &str) -> Option<Self> {
        match name {
            "calls" => Some(Self::TooManyCalls),
            "depth" => Some(Self::TooDeep),
            "log" => Some(Self::LogIsFull),
            "output" => Some(Self::TooMuchOutput(MOST_OUTPUT as u64)),
            _ => None,
        }
    }
}
