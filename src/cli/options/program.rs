//! The options that say how a program is run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;

use super::numbers;
use crate::program::{Input, Program, Settings, USUAL_MEMORY, WorkLine};

pub(in crate::cli) const PROGRAM: &str = "Running a program";

#[derive(Args)]
pub(in crate::cli) struct ProgramArgs {
    #[arg(
        help = "Run this expression instead of the program's main part. In it, {n\x1b[0m} stands for each size in growth, or for the number of disks"
    )]
    #[arg(short, long, value_name = "EXPR", allow_hyphen_values = true, help_heading = PROGRAM)]
    #[arg(value_parser = expression)]
    pub(in crate::cli) eval: Vec<String>,
    /// Stop the program after this long [default: 10, or never if it reads a terminal]
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds, help_heading = PROGRAM)]
    #[arg(allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS", help_heading = PROGRAM)]
    arguments: Vec<OsString>,
}

#[derive(Args)]
pub(in crate::cli) struct WorkArg {
    /// Count how often the statements on these lines run in each call
    #[arg(long, value_name = "[FILE:]LINE,...", value_delimiter = ',', help_heading = PROGRAM)]
    pub(in crate::cli) work: Vec<WorkLine>,
}

impl WorkArg {
    pub(in crate::cli) fn option(&self) -> (&'static str, bool) {
        ("--work", !self.work.is_empty())
    }
}

fn expression(text: &str) -> Result<String, &'static str> {
    let is_quoted =
        text.strip_prefix('\'').is_some_and(|rest| !rest.trim_end_matches('\'').contains('\''));
    if is_quoted {
        return Err(
            "it is in quotes, which cmd.exe passes on; use double ones, as in -e \"fib(5)\"",
        );
    }
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(Into::into).ok_or("it is empty; give a call, as in -e 'fib(5)'")
}

impl ProgramArgs {
    /// Each option, and whether it was given.
    pub(in crate::cli) fn options(&self) -> [(&'static str, bool); 3] {
        [
            ("-e", !self.eval.is_empty()),
            ("--timeout", self.timeout.is_some()),
            ("what follows --", !self.arguments.is_empty()),
        ]
    }

    /// The files that the program's arguments may name, as `data.txt` or `--from=data.txt`.
    pub(in crate::cli) fn named_files(&self, program: &Program) -> Vec<PathBuf> {
        let values =
            self.arguments.iter().filter_map(|it| Some(it.to_str()?.split_once('=')?.1.into()));
        let names = self.arguments.iter().cloned().chain(values);
        names.map(|name: OsString| program.working_directory().join(name)).collect()
    }

    /// `disks`, if they are given, stand for `{n}`.
    pub(in crate::cli) fn for_one_run(
        &self,
        disks: Option<u32>,
        functions: Vec<String>,
        input: Input,
    ) -> anyhow::Result<Settings> {
        ensure!(
            self.eval.len() <= 1,
            "only growth takes -e more than once; join the calls, as in -e 'f(1), f(2)'"
        );
        let mut settings = self.settings(functions, input);
        if let (Some(call), Some(disks)) = (settings.expressions.first_mut(), disks) {
            *call = call.replace("{n}", &disks.to_string());
        }
        Ok(settings)
    }

    pub(in crate::cli) fn settings(&self, functions: Vec<String>, input: Input) -> Settings {
        Settings {
            expressions: self.eval.clone(),
            functions,
            arguments: self.arguments.clone(),
            timeout: self.timeout,
            input,
            home: None,
            helpers: Vec::new(),
            most_memory: USUAL_MEMORY,
            is_traced: true,
            records_data: false,
            work: Vec::new(),
            lines: None,
            tested: Vec::new(),
        }
    }
}
