//! Answering the Python package, which records in its own process and leaves all else to us.
//!
//! A question is a line of JSON on standard input, and so is the answer on standard output. Either may
//! have an attachment after that line.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use anyhow::Context;
use clap::CommandFactory;
use serde::Deserialize;
use serde_json::json;

use super::commands::Cli;
use crate::program::{Language, limits_for_recorder, work_in_a_cell};
use crate::recording::jsonl;
use crate::recording::log::{RunInfo, Survey, capture};
use crate::recording::model::{MOST_LINES, MOST_OUTPUT, Note, Outcome, Recording, Stop};
use crate::source::SourceFile;

pub(super) const ARGUMENT: &str = "--answer-python-package";
const VIEWS: [&str; 4] = ["trace", "stack", "timeline", "slides"];

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum PackageQuestion {
    /// The recorder's limits, and the options of each view.
    About {},
    /// What to tell the recorder of a line of `--work`.
    Work { file: String, text: String, line: String },
    /// The log and then the output are attached. The answer has the calls at each depth, and the recording.
    Recording(FinishedRun),
}

#[derive(Deserialize)]
struct FinishedRun {
    main_file: String,
    sources: Vec<(String, String)>,
    notes: Vec<String>,
    functions: Vec<String>,
    counts_work: bool,
    /// The limit at which the recording has stopped, though the function went on.
    limit: Option<String>,
    is_interrupted: bool,
    log_bytes: usize,
}

pub(super) fn answer() -> anyhow::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::BufWriter::new(io::stdout().lock()));
    let (mut question, mut attachment) = (String::new(), Vec::new());
    input.read_line(&mut question)?;
    input.read_to_end(&mut attachment)?;
    match serde_json::from_str(&question)
        .context("the package and the program do not match; install the wheel again")?
    {
        PackageQuestion::About {} => writeln!(out, "{}", about())?,
        PackageQuestion::Work { file, text, line } => {
            writeln!(out, "{}", json!(work_in_a_cell(&file, &text, &line).context("--work")?))?
        }
        PackageQuestion::Recording(run) => {
            let recording = run.recording(&attachment)?;
            let without_lines = recording.has_lines().then(|| recording.clone().without_lines());
            let by_calls = without_lines.as_ref().unwrap_or(&recording);
            let mut calls_by_depth = vec![0; by_calls.max_depth() as usize];
            by_calls.calls.iter().for_each(|call| calls_by_depth[call.depth as usize - 1] += 1);
            writeln!(out, "{}", json!(calls_by_depth))?;
            jsonl::write(&recording, recording.ending.in_words(), &mut out)?;
        }
    }
    Ok(out.flush()?)
}

fn about() -> serde_json::Value {
    let cli = Cli::command();
    let takes_a_value = |option: &clap::Arg| {
        Some((format!("--{}", option.get_long()?), option.get_action().takes_values()))
    };
    let views = cli.get_subcommands().filter(|command| VIEWS.contains(&command.get_name()));
    let commands: BTreeMap<&str, BTreeMap<String, bool>> = views
        .map(|it| (it.get_name(), it.get_arguments().filter_map(takes_a_value).collect()))
        .collect();
    json!({"variables": BTreeMap::from(limits_for_recorder(true)), "most_output": MOST_OUTPUT, "most_lines": MOST_LINES, "commands": commands})
}

impl FinishedRun {
    fn recording(self, attachment: &[u8]) -> anyhow::Result<Recording> {
        let (log, output) =
            attachment.split_at_checked(self.log_bytes).context("the log is cut short")?;
        let log = String::from_utf8_lossy(log);
        let survey = Survey::of(&log, &self.functions);
        let (outcome, reason) = match survey.failure.clone() {
            _ if self.is_interrupted => (Outcome::Stopped, Some(Stop::Interrupted)),
            Some(failure) => (Outcome::Failed, Some(failure)),
            None => (Outcome::Finished, None),
        };
        if outcome == Outcome::Finished {
            survey.check_choice(&self.functions).context("--function")?;
        }
        let (language, main_file) = (Language::Python.name(), &self.main_file);
        let info = RunInfo {
            language,
            main_file,
            output,
            counts_work: self.counts_work,
            outcome,
            reason: reason.clone(),
        };
        let mut recording = capture(&survey, info);
        // The recorder stops a little past each limit, so the recording may reach one that it has not.
        let reached = recording.reason().filter(|&it| Some(it) != reason.as_ref()).cloned();
        if let Some(limit) = self.limit.as_deref().and_then(Stop::at_limit).or(reached) {
            recording.ending.outcome = outcome;
            recording.ending.reason =
                reason.or(Some(Stop::Stated("its last calls are not recorded".into())));
            recording.ending.notes.push(Note::Stated(format!(
                "The recording stops early, since {}. The function itself went on",
                limit.cause()
            )));
        }
        recording.ending.notes.extend(self.notes.into_iter().map(Note::Stated));
        recording.header.sources =
            self.sources.into_iter().map(|(name, text)| SourceFile::new(name, text)).collect();
        recording.drop_unused_sources();
        Ok(recording)
    }
}
