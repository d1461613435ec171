//! Why a run ended, and what its recording leaves out, in words.

use std::fmt;

use crate::recording::jsonl::EndingJson;
use crate::recording::model::{Crash, Ending, MOST_BYTES, MOST_CALLS, MOST_DEPTH, Note, Stop};
use crate::text::grouped;

const SMALLER_CALL: &str = "trace a smaller call with -e";

impl Ending {
    pub(crate) fn in_words(&self) -> EndingJson {
        EndingJson {
            outcome: self.outcome,
            reason: self.reason.as_ref().map(Stop::to_string),
            line: self.line,
            notes: self.notes.iter().map(Note::sentence).collect(),
            different: self.different,
        }
    }
}

impl Note {
    pub(super) fn sentence(&self) -> String {
        let most = grouped(MOST_CALLS as u64);
        match self {
            Note::Stated(text) => text.clone(),
            Note::ThreadsOverlapped => {
                "Threads overlapped, and only the calls of the first are shown".into()
            }
            Note::RecursedTooLate(name) => {
                format!("Some calls of {name} are left out; --function {name} keeps them all")
            }
            Note::NoRoomForHelper(name) => {
                format!("Some calls of {name} are left out, to stay within {most} calls")
            }
            Note::NoRoomWithoutRecursion => {
                format!("Nothing recursed, and only the first {most} calls at most are shown")
            }
            Note::DrawingIsCut(shapes) => {
                format!("The drawing is cut after its first {} shapes", grouped(*shapes as u64))
            }
            Note::DrawingHasBadNumbers => {
                "The drawing leaves out shapes whose coordinates are too large, or are not numbers"
                    .into()
            }
        }
    }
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
