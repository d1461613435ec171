//! Starting the processes of one program, which may be a submission that is kept apart.

use std::path::Path;
use std::process::Command;

use anyhow::Context;

use super::process::{ChildProcesses, Exit, Meter, Quota, Watch};
use super::sandbox::{self, Confinement, Sandbox};
use crate::source::Language;

#[derive(Clone, Copy)]
pub(super) enum Isolation<'a> {
    /// The user's own program, which runs as if they had started it.
    None,
    /// A submission under `--no-sandbox`.
    Metered,
    Confined(&'a Sandbox),
}

impl Isolation<'_> {
    /// The command to start in its place.
    pub(super) fn around(self, command: Command, cell: &Confinement) -> anyhow::Result<Command> {
        match self {
            Isolation::Confined(sandbox) => sandbox.around(&command, cell),
            Isolation::None | Isolation::Metered => Ok(command),
        }
    }

    /// The first of the cell's writable paths is the folder whose size is limited.
    pub(super) fn run(
        self,
        mut command: Command,
        cell: &Confinement,
        mut watch: Watch,
        most_memory: u64,
        language: Language,
    ) -> anyhow::Result<Exit> {
        watch.meter = match self {
            Isolation::None => None,
            Isolation::Metered => Some(Meter::new(None)),
            Isolation::Confined(_) => {
                Some(Meter::new(Some(Quota::of(cell.writable[0], most_memory))))
            }
        };
        let run = || {
            let processes =
                ChildProcesses::start(&mut command, cell.launcher_folder, watch.echo.is_some())
                    .with_context(|| cannot_run(command.get_program().as_ref(), language))?;
            Ok(watch.until_exit(processes)?)
        };
        if let Isolation::Confined(_) = self { sandbox::launching(cell, run) } else { run() }
    }
}

fn cannot_run(tool: &Path, language: Language) -> String {
    format!("cannot run {}; {}", tool.display(), language.table().needs)
}
