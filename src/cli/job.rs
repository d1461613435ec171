//! A command's result, checked and ready to write, and where it is to go.

use std::path::{Path, PathBuf};

use super::Status;
use super::files::output;
use super::options::OutputArg;
use crate::model::Style;
use crate::view::{Format, Printout};

pub(super) struct Job {
    pub(super) format: Format,
    pub(super) output: Option<PathBuf>,
    pub(super) style: Style,
    pub(super) printout: Printout,
    pub(super) status: Status,
}

impl Job {
    pub(super) fn new(
        format: Format,
        output: &OutputArg,
        style: &Style,
        printout: Printout,
    ) -> Self {
        Self {
            format,
            output: output.path().map(Path::to_path_buf),
            style: style.clone(),
            printout,
            status: Status::Success,
        }
    }

    pub(super) fn deliver(mut self) -> anyhow::Result<Status> {
        let hints = std::mem::take(&mut self.printout.hints);
        match &self.output {
            Some(path) => output::write_file(path, |out| self.printout.write(out))?,
            None => output::write_stdout(self.style.color, |out| self.printout.write(out))?,
        }
        hints.iter().for_each(|hint| crate::cli::hint(hint));
        Ok(self.status)
    }
}
