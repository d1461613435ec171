//! Marking a student's program by running it.

use super::blame::Blame;
use super::{Marked, Outcome, Verdict, check, play};
use crate::hanoi::puzzle::Puzzle;
use crate::program::{CompileError, Program, Session, Settings, Workshop};
use crate::recording::model::{self, Recording, Stop};
use crate::text::{MoveField, Template};

const END_OF_INPUT: [&str; 2] = ["EOFError", "NoSuchElementException"];

/// What running a program adds to the report on its output.
#[derive(Default)]
pub(crate) struct Ran {
    /// Its calls and its greatest depth, if it was built.
    pub(super) cost: Option<(u64, u32)>,
    /// Why it did not finish, and on which line.
    pub(super) failure: Option<(String, Option<u32>)>,
    /// The call that printed the first wrong move.
    pub(super) printer: Option<Blame>,
    /// The first call whose arguments are wrong.
    pub(super) astray: Option<Blame>,
}

impl Ran {
    /// The line to look at first.
    pub(super) fn line(&self) -> Option<u32> {
        let blamed = self.astray.as_ref().or(self.printer.as_ref()).and_then(|blame| blame.line);
        self.failure.as_ref().map_or(blamed, |&(_, line)| line)
    }
}

pub(crate) fn mark(
    workshop: &Workshop,
    program: &Program,
    settings: Settings,
    puzzle: &Puzzle,
    wording: Option<&Template<MoveField>>,
) -> Marked {
    let file = program.path.to_string_lossy().into();
    let (outcome, ran) =
        match Session::new(workshop, program, settings).and_then(|session| session.record()) {
            Ok(recorded) => judge(&recorded.result, puzzle, wording),
            // A missing compiler, or a fault of ours, is not the student's.
            Err(error) => {
                let failure = error
                    .downcast_ref::<CompileError>()
                    .map(|it| (format!("it cannot be run: {}", it.message), it.line));
                (Err(format!("{error:#}")), Ran { failure, ..Ran::default() })
            }
        };
    Marked { file, outcome, ran: Some(ran) }
}

fn judge(
    recording: &Recording,
    puzzle: &Puzzle,
    wording: Option<&Template<MoveField>>,
) -> (Outcome, Ran) {
    let mut ran =
        Ran { cost: Some((recording.total_calls(), recording.max_depth())), ..Ran::default() };
    if recording.outcome() != model::Outcome::Finished {
        let cause = recording.reason().map(Stop::cause).unwrap_or_default();
        // As in "Press Enter to quit", which is no fault of the student's.
        if END_OF_INPUT.iter().any(|error| cause.starts_with(error)) {
            return (
                Err("it asks for more input than the number of disks; run it yourself, or use -e"
                    .into()),
                ran,
            );
        }
        ran.failure = Some((cause.clone(), recording.last_line()));
        return (Err(cause), ran);
    }
    let mut outcome = match recording.output().trim() {
        "" => Err("it prints nothing; if it only defines its function, call that with -e".into()),
        _ => check(recording.output().as_bytes(), puzzle, wording),
    };
    if let (Ok(report), Ok(played)) = (&mut outcome, play(recording.output(), puzzle, wording)) {
        if let Some((number, _)) = report.difference {
            ran.printer = recording.printer_of(&played, number as usize - 1);
            ran.astray = recording.first_astray(&played, number as usize - 1);
        }
        if report.verdict == Verdict::Optimal && puzzle.disks() > 1 && !recording.is_recursive() {
            report.notes.push("The moves are right, but no recursion makes them.".into());
        }
    }
    (outcome, ran)
}
