//! Marking a student's program by running it.

use super::blame::Blame;
use super::{Marked, ReplayOrCause, Verdict, check, play};
use crate::program::Observed;
use crate::puzzle::Puzzle;
use crate::recording::model::Recording;
use crate::submissions::{Attempt, Failure, Runnable, Runner};
use crate::text::{MoveField, Template};

/// What running a program adds to the replay of its output.
#[derive(Default)]
pub(crate) struct RunFindings {
    /// Its calls and its greatest depth, if all were recorded.
    pub(super) cost: Option<(u64, u32)>,
    pub(super) failure: Option<Failure>,
    /// The call that printed the first wrong move.
    pub(super) printer: Option<Blame>,
    /// The first call whose arguments are wrong.
    pub(super) astray: Option<Blame>,
    pub(super) notes: Vec<String>,
}

impl RunFindings {
    /// The line to look at first.
    pub(super) fn line(&self) -> Option<u32> {
        let blamed = self.astray.as_ref().or(self.printer.as_ref()).and_then(|blame| blame.line);
        self.failure.as_ref().map_or(blamed, |failure| failure.line)
    }
}

/// What a class is marked against.
pub(crate) struct Task<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) wording: Option<&'a Template<MoveField>>,
}

impl Task<'_> {
    pub(crate) fn mark(&self, runner: &Runner, program: &Runnable) -> Marked {
        let mut ran = RunFindings::default();
        let outcome = match runner.attempt(program) {
            Attempt::Traced(observed) => {
                let outcome = self.judge(&observed, &mut ran);
                let is_odd = outcome.as_ref().map_or(true, |it| it.solves_another_size);
                match is_odd.then(|| runner.excuse_for_odd_output(program)).flatten() {
                    Some(excuse) => {
                        return Marked { outcome: Err(excuse), ran: Some(RunFindings::default()) };
                    }
                    None => outcome,
                }
            }
            Attempt::Untraced(output) => {
                ran.notes.push("It cannot be traced within the recorder's limits, so its calls are not counted.".into());
                self.check_output(&output)
            }
            Attempt::Failed(failure, recording) => {
                ran.cost = recording.and_then(|recording| cost_of(&recording));
                Err(ran.failure.insert(failure).cause.clone())
            }
            Attempt::Unreadable(cause) => Err(cause),
        };
        Marked { outcome, ran: Some(ran) }
    }

    fn check_output(&self, output: &[u8]) -> ReplayOrCause {
        match output.trim_ascii() {
            [] => {
                Err("it prints nothing; if it only defines its function, call that with -e".into())
            }
            _ => check(output, self.puzzle, self.wording),
        }
    }

    fn judge(&self, observed: &Observed, ran: &mut RunFindings) -> ReplayOrCause {
        let &Observed { ref recording, counts_every_call, .. } = observed;
        // The calls that are missing may be the very ones that recurse.
        ran.cost = cost_of(recording).filter(|_| counts_every_call || recording.is_recursive());
        let replay = self.check_output(recording.output().as_bytes())?;
        if let Some((number, _)) = replay.difference
            && let Ok(played) = play(recording.output(), self.puzzle, self.wording)
        {
            ran.printer = recording.printer_of(&played, number as usize - 1);
            ran.astray = recording.first_astray(&played, number as usize - 1);
        }
        let is_surely_iterative = !recording.is_recursive() && counts_every_call;
        if replay.verdict == Verdict::Optimal && self.puzzle.disks() > 1 && is_surely_iterative {
            ran.notes.push("The moves are right, but the program uses no recursion.".into());
        }
        Ok(replay)
    }
}

/// How far a run got before a limit stopped it says nothing of the program, and may differ each time.
fn cost_of(recording: &Recording) -> Option<(u64, u32)> {
    let is_whole = !recording.ending.lacks_calls
        && recording.outcome() != crate::recording::model::Outcome::Stopped;
    is_whole.then(|| (recording.total_calls(), recording.max_depth()))
}
