//! `check`: what is wrong with a student's move list, or with the program that prints it.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{class, report_file};
use crate::cli::Status;
use crate::cli::files::input;
use crate::cli::job::Job;
use crate::cli::options::program::ProgramArgs;
use crate::cli::options::puzzle::PuzzleArgs;
use crate::cli::options::style::{
    AsciiArg, CallTextArg, ColorArg, Destination, LOOK, wording_to_read,
};
use crate::cli::options::{OutputArg, refuse_given};
use crate::marking::hanoi::submission::{Ran, Task};
use crate::marking::hanoi::{self, MOST_BYTES, Marked, Verdict};
use crate::marking::submissions::{Runner, Submission, Work};
use crate::program::{Input, Program, Workshop};
use crate::text::Template;
use crate::view::Format::{self, Csv, Json, Text};
use crate::view::Printout;

const FORMATS: &[Format] = &[Text, Json, Csv];
/// With base case 0, one more would pass the limit on recorded calls.
const MOST_DISKS_TO_RUN: u32 = 16;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace check 4 --run class.zip -o marks.csv  run and mark a whole class
  hanoi-trace check 4 --run ada.py                  explain what one does wrong
  hanoi-trace check 4 out.txt --rods 1,2,3          mark what a program printed")]
#[command(
    after_help = "The verdicts are optimal, solved, unsolved, illegal, failed and unreadable.
Exit status: 0 if all files are optimal, 2 if any is unreadable, else 1."
)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// What each program printed (- is standard input); with --run, programs, or a class's folder or zip file
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Run each program in a sandbox, with N as its input, and mark what it prints
    #[arg(long)]
    run: bool,
    /// With --run, give the programs your own rights; for a system that has no sandbox
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    program: ProgramArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    /// The wording of the moves in the files, from {number} {disk} {from} {to}
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    move_text: Option<String>,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let format = self.output.format(self.format, FORMATS)?;
        let style = Destination::terminal().style(
            format,
            FORMATS,
            &self.output,
            &[&self.call_text, &self.ascii, &self.color],
        )?;
        let puzzle = self.puzzle.puzzle()?;
        ensure!(
            puzzle.disks() > 0,
            "0 disks take no moves, so there is nothing to check; take at least 1 disk"
        );
        let wording = wording_to_read(
            self.move_text.as_deref().map(Template::parse).transpose().context("--move-text")?,
        )?;
        self.files
            .iter()
            .try_for_each(|file| self.output.spare(file, "one of the files to check"))?;
        self.output.path().map_or(Ok(()), report_file::check_is_free)?;
        let task = Task { puzzle: &puzzle, wording: wording.as_ref() };
        let marked = if self.run { self.mark_programs(&task)? } else { self.mark_lists(&task)? };
        let verdicts: Vec<Verdict> = marked.iter().map(Marked::verdict).collect();
        let worst = verdicts.iter().copied().max().unwrap_or(Verdict::Optimal);
        let tally = hanoi::tally(verdicts);
        let printout = match (format, &marked[..]) {
            (Json, _) => {
                Printout::new(String::new(), move |out| hanoi::json::write(&puzzle, &marked, out))
            }
            (Csv, _) => {
                let table = Printout::of_csv(String::new(), hanoi::csv::table(&marked, &puzzle));
                if self.output.path().is_some() { for_excel(table) } else { table }
            }
            (_, [only]) => {
                Printout::of_text(String::new(), hanoi::explanation(only, &puzzle, &style))
            }
            _ => {
                let lines: String =
                    marked.iter().map(|it| hanoi::one_line(it, &puzzle, &style)).collect();
                Printout::of_text(String::new(), lines + &tally)
            }
        };
        Job::new(format, &self.output, &style, printout).deliver()?;
        if self.output.path().is_some() && worst != Verdict::Optimal {
            crate::cli::hint(&tally);
        }
        Ok(match worst {
            Verdict::Optimal => Status::Success,
            Verdict::Unreadable => Status::Error,
            _ => Status::Fault,
        })
    }

    fn mark_lists(&self, task: &Task) -> anyhow::Result<Vec<Marked>> {
        let options = self.program.options().into_iter().chain([("--no-sandbox", self.no_sandbox)]);
        refuse_given(options, "applies only with --run")?;
        if let Some(file) = self.files.iter().find(|it| it.is_dir() || Program::at(it).is_some()) {
            crate::cli::hint(&format!(
                "nothing is run without --run; add it to mark what '{}' prints",
                file.display()
            ));
        }
        Ok(self.files.iter().map(|file| mark_list(file, task)).collect())
    }

    fn mark_programs(&self, task: &Task) -> anyhow::Result<Vec<Marked>> {
        let disks = task.puzzle.disks();
        ensure!(
            disks <= MOST_DISKS_TO_RUN,
            "--run takes up to {MOST_DISKS_TO_RUN} disks, since it records every call; take fewer"
        );
        let settings = self.program.for_one_run(Some(disks), Vec::new(), Input::Shared)?;
        let workshop = &Workshop::for_marking(&self.files, !self.no_sandbox)?;
        let runner =
            Runner { workshop, settings, input: format!("{disks}\n"), most_output: MOST_BYTES };
        let submissions = class::submissions(&self.files, self.output.path(), &runner)?;
        class::in_parallel(&submissions, "marked", |Submission { student, shown, work }| match work
        {
            Work::Program(program) => task.mark(&runner, program, shown, student),
            Work::Other(path) => mark_list(path, task),
            Work::Unreadable(cause) => Marked {
                file: shown.clone(),
                student: student.clone(),
                outcome: Err(cause.clone()),
                ran: Some(Ran::default()),
            },
        })
    }
}

fn mark_list(path: &Path, task: &Task) -> Marked {
    let outcome = input::read_named(path, MOST_BYTES, "does the program ever stop?")
        .map_err(|error| error.to_string())
        .and_then(|bytes| hanoi::check(&bytes, task.puzzle, task.wording));
    let student = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
    Marked { file: path.to_string_lossy().into(), student, outcome, ran: None }
}

/// Excel reads a file as UTF-8 only if it starts with a byte-order mark.
fn for_excel(table: Printout) -> Printout {
    Printout::new(String::new(), |out| {
        out.write_all("\u{feff}".as_bytes())?;
        table.write(out)
    })
}
