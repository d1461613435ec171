//! Why a run did not come to its usual end.

use std::fmt;
use std::time::Duration;

use super::limits::{MOST_BYTES, MOST_CALLS, MOST_DEPTH};
use crate::text::grouped;

const SMALLER_CALL: &str = "trace a smaller call with -e";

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crash {
    Arithmetic,
    Abort,
    IllegalInstruction,
    NullPointer,
    StackOverflow,
    BadPointer,
}

impl Stop {
    pub(crate) fn cause(&self) -> String {
        match self {
            Stop::TooManyCalls => {
                format!("it passed the limit of {} calls", grouped(MOST_CALLS as u64))
            }
            Stop::TooDeep => format!("it passed the limit of depth {}", grouped(MOST_DEPTH)),
            Stop::LogIsFull => format!("its calls fill the limit of {} MiB", MOST_BYTES >> 20),
            Stop::TooMuchOutput(most) => format!("it printed more than {} MiB", most >> 20),
            Stop::TooMuchMemory(most) => {
                format!("it used more than {} MiB of memory", grouped(most >> 20))
            }
            Stop::TooMuchWritten(most) => format!("it wrote more than {} MiB of files", most >> 20),
            Stop::TooManyProcesses(most) => format!("it started more than {most} processes"),
            Stop::Starved => "the machine was too busy to let it finish".into(),
            Stop::TimedOut(timeout) => format!("it ran for more than {} s", timeout.as_secs_f64()),
            Stop::Waited(timeout) => format!(
                "the recursion finished, but the program was still running after {} s",
                timeout.as_secs_f64()
            ),
            Stop::Interrupted => "it was interrupted".into(),
            Stop::Raised(text) | Stop::Stated(text) => text.clone(),
            Stop::Crashed(crash, _) => crash.description().into(),
            Stop::ExitStatus(status) => format!("it exited with status {status}"),
            Stop::Signal(signal) => format!("it was ended by {signal}"),
            Stop::ExitedEarly => "the program exited before its calls returned".into(),
            Stop::RecordingIsCutShort => "the recording's last line is cut short".into(),
        }
    }

    /// What someone who is tracing the program can do about it.
    fn advice(&self) -> Option<String> {
        Some(match self {
            Stop::TooManyCalls => format!("{SMALLER_CALL}, or count its calls with growth"),
            Stop::TooDeep => format!("check the base case, or {SMALLER_CALL}"),
            Stop::LogIsFull => SMALLER_CALL.into(),
            Stop::TooMuchOutput(_) => format!("print less, or {SMALLER_CALL}"),
            Stop::TimedOut(_) => format!("raise --timeout, or {SMALLER_CALL}"),
            Stop::Waited(_) => "trace the call alone with -e, or lower --timeout".into(),
            _ => return None,
        })
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.cause())?;
        if let Stop::Crashed(_, Some(line)) = self {
            write!(formatter, ", at line {line}")?;
        }
        self.advice().map_or(Ok(()), |advice| write!(formatter, "; {advice}"))
    }
}

impl Crash {
    fn description(self) -> &'static str {
        match self {
            Crash::Arithmetic => "an arithmetic error, such as a division by zero",
            Crash::Abort => "it was aborted",
            Crash::IllegalInstruction => {
                "an illegal instruction, which often means that a function lacks its return statement"
            }
            Crash::NullPointer => "a segmentation fault, from a null pointer",
            Crash::StackOverflow => "a stack overflow",
            Crash::BadPointer => "a segmentation fault, from a bad pointer or index",
        }
    }
}
