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
use crate::hanoi::puzzle::Puzzle;
use crate::marking::hanoi::{self, MOST_BYTES, Marked, Verdict};
use crate::program::{Input, Program, Workshop};
use crate::text::{MoveField, Template};
use crate::view::Format::{self, Csv, Json, Text};
use crate::view::Printout;

const FORMATS: &[Format] = &[Text, Json, Csv];
/// With base case 0, one more would pass the limit on recorded calls.
const MOST_DISKS_TO_RUN: u32 = 16;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace check 4 --run class/ -o marks.csv  run and mark each program
  hanoi-trace check 4 --run ada.py               explain what one does wrong
  hanoi-trace check 4 out.txt --rods 1,2,3       mark what a program printed")]
#[command(
    after_help = "The verdicts are optimal, solved, unsolved, illegal, failed and unreadable.
Exit status: 0 if all files are optimal, 2 if any is unreadable, else 1."
)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// What each program printed (- is standard input); with --run, programs or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Run each program, with your rights and N as its input, and mark what it prints
    #[arg(long)]
    run: bool,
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
        let files = self.files_to_mark()?;
        files.iter().try_for_each(|file| self.output.spare(file, "one of the files to check"))?;
        self.output.path().map_or(Ok(()), report_file::check_is_free)?;
        let marked = self.mark(&files, &puzzle, wording.as_ref())?;
        let verdicts: Vec<Verdict> = marked.iter().map(Marked::verdict).collect();
        let worst = verdicts.iter().copied().max().unwrap_or(Verdict::Optimal);
        let tally = hanoi::tally(verdicts);
        let printout = match (format, &marked[..]) {
            (Json, _) => {
                Printout::new(String::new(), move |out| hanoi::json::write(&puzzle, &marked, out))
            }
            (Csv, _) => Printout::of_csv(String::new(), hanoi::csv::table(&marked, &puzzle)),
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

    fn files_to_mark(&self) -> anyhow::Result<Vec<PathBuf>> {
        let expanded = |path: &PathBuf| {
            if self.run && path.is_dir() {
                class::programs_in(path)
            } else {
                Ok(vec![path.clone()])
            }
        };
        Ok(self.files.iter().map(expanded).collect::<anyhow::Result<Vec<_>>>()?.concat())
    }

    fn mark(
        &self,
        files: &[PathBuf],
        puzzle: &Puzzle,
        wording: Option<&Template<MoveField>>,
    ) -> anyhow::Result<Vec<Marked>> {
        let read = |path: &Path| {
            let outcome = input::read_named(path, MOST_BYTES, "does the program ever stop?")
                .map_err(|error| error.to_string())
                .and_then(|bytes| hanoi::check(&bytes, puzzle, wording));
            Marked { file: path.to_string_lossy().into(), outcome, ran: None }
        };
        if !self.run {
            refuse_given(self.program.options(), "applies only with --run")?;
            if let Some(file) =
                files.iter().find(|file| file.is_dir() || Program::at(file).is_some())
            {
                crate::cli::hint(&format!(
                    "nothing is run without --run; add it to mark what '{}' prints",
                    file.display()
                ));
            }
            return Ok(files.iter().map(|file| read(file)).collect());
        }
        ensure!(
            puzzle.disks() <= MOST_DISKS_TO_RUN,
            "--run takes up to {MOST_DISKS_TO_RUN} disks, since it records every call; take fewer"
        );
        let input = Input::Apart(format!("{}\n", puzzle.disks()));
        let settings = self.program.for_one_run(Some(puzzle.disks()), Vec::new(), input)?;
        let workshop = Workshop::new()?;
        class::in_parallel(files, |path| {
            let Some(program) = Program::at(path) else { return read(path) };
            hanoi::submission::mark(&workshop, &program, settings.clone(), puzzle, wording)
        })
    }
}
