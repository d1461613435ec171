//! How a program is to be run, and how its recorder is told of that.

use super::counted_lines::WorkLine;
use super::run::Input;
use crate::recording::model::root::Root;
use crate::recording::model::{MOST_BYTES, MOST_CALLS, MOST_DEPTH, MOST_LINES, unqualified};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// After so many calls, a function that has not recursed is logged no more.
const MOST_HELPER_CALLS: usize = 10_000;
/// A recorder does not know which frames are shown, so it stops a little past each limit.
const SLACK: usize = 100;
/// Data is recorded for so many calls of each function that may be shown, and of each other one; for so
/// many prints and exceptions; and up to so many items at each step.
const DATA_LIMITS: [usize; 4] = [2_048, 128, 4_096, 2_000];

#[derive(Clone)]
pub(crate) struct Settings {
    /// What may be run in place of the program's main part.
    pub(crate) expressions: Vec<String>,
    /// The functions to show, if they are not to be found unaided.
    pub(crate) functions: Vec<String>,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) input: Input,
    /// For a submission: the folder that holds its private copy, and in which it may write.
    pub(crate) home: Option<PathBuf>,
    /// The course's own files in that copy.
    pub(crate) helpers: Vec<PathBuf>,
    /// In bytes. It holds only inside the sandbox.
    pub(crate) most_memory: u64,
    pub(crate) is_traced: bool,
    pub(crate) records_data: bool,
    pub(crate) work: Vec<WorkLine>,
    /// If a step is recorded before each statement: the call that gets the room for those.
    pub(crate) lines: Option<Root>,
    /// If the expressions are tests: the function that each one calls last, if it is a call.
    pub(crate) tested: Vec<Option<String>>,
}

/// How an expression of a submission is started.
#[derive(Clone, Copy, Default)]
pub(crate) struct Start {
    /// Whether the program's own main part runs first, up to its first call of the same function.
    pub(crate) is_in_main: bool,
    /// The depth that the model reaches, for which the stack must have room.
    pub(crate) depth: Option<u32>,
}

/// `docs/recorders.md` describes each.
#[derive(Clone, Copy, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum RecorderMode {
    Record,
    Count,
    Off,
}

impl Settings {
    pub(super) fn instruct_recorder(
        &self,
        command: &mut Command,
        mode: RecorderMode,
        expression: usize,
    ) {
        let Settings { expressions, functions, records_data, tested, is_traced, .. } = self;
        let tested = tested.get(expression).filter(|_| *is_traced && mode != RecorderMode::Record);
        let names = functions.iter().map(|name| unqualified(name));
        let number = if expressions.is_empty() { String::new() } else { expression.to_string() };
        command
            .env("HANOI_TRACE_MODE", mode.as_ref())
            .env("HANOI_TRACE_TESTED", tested.map_or("", |name| name.as_deref().unwrap_or("-")))
            .envs(
                limits_for_recorder(*records_data)
                    .map(|(name, limits)| (format!("HANOI_TRACE_{name}"), limits)),
            )
            .env("HANOI_TRACE_LINES", self.lines.map(lines_for_recorder).unwrap_or_default())
            .env("HANOI_TRACE_FUNCTIONS", names.collect::<Vec<_>>().join(" "))
            .env("HANOI_TRACE_EVAL", expressions.get(expression).map_or("", String::as_str))
            .env("HANOI_TRACE_EVAL_NUMBER", number);
    }
}

/// The two variables that hold them, without their prefix.
pub(crate) fn limits_for_recorder(records_data: bool) -> [(&'static str, String); 2] {
    let (calls, depth) = (MOST_CALLS + SLACK, MOST_DEPTH as usize + SLACK);
    let for_data = DATA_LIMITS.map(|most| if records_data { most } else { 0 }.to_string());
    [
        ("LIMITS", format!("{calls} {depth} {MOST_HELPER_CALLS} {MOST_BYTES}")),
        ("DATA", for_data.join(" ")),
    ]
}

fn lines_for_recorder(root: Root) -> String {
    match root {
        Root::Number(number) => format!("{MOST_LINES} {}", number.min(MOST_CALLS as u128)),
        Root::Last => format!("{MOST_LINES} -1"),
    }
}
