//! The options of `check`.

use std::path::PathBuf;

use crate::cli::options::OutputArg;
use crate::cli::options::program::ProgramArgs;
use crate::cli::options::puzzle::RuleArgs;
use crate::cli::options::source::SubjectArgument;
use crate::cli::options::style::{AsciiArg, CallTextArg, ColorArg, LOOK};
use crate::view::Format::{self, Csv, Gradescope, Json, Junit, Text};

pub(super) const FORMATS: &[Format] = &[Text, Json, Csv, Gradescope, Junit];
const COMPARING: &str = "For a model";
const HANDING_BACK: &str = "For an assignment";

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace check hw.toml --run all.zip -o marks.csv  mark a whole homework
  hanoi-trace check hw.toml                             test its tests
  hanoi-trace check tests.json --run mine.py            try a course's handout
  hanoi-trace check 4 --run class.zip -o marks.csv      mark a class's Hanoi
  hanoi-trace check fib.py --run class.zip -e 'fib(9)'  test it against yours
  hanoi-trace check 4 out.txt --rods 1,2,3              mark what was printed")]
#[command(
    after_help = "The exit status is 0 if all are optimal or right, 2 if any is unreadable, and 1 otherwise."
)]
pub(in crate::cli) struct Args {
    /// An assignment or its handout, a model to test with -e, or a number of disks
    #[arg(value_name = "ASSIGNMENT|MODEL|N", value_parser = SubjectArgument::parse, allow_negative_numbers = true)]
    pub(super) subject: SubjectArgument,
    #[command(flatten)]
    pub(super) rules: RuleArgs,
    /// What programs printed (- is standard input), or with --run the programs
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Run each program in a sandbox; a Tower of Hanoi gets N as its input
    #[arg(long)]
    pub(super) run: bool,
    /// Take all the named files and folders as one student's work
    #[arg(long)]
    pub(super) one_student: bool,
    /// Give the programs your own rights, where there is no sandbox
    #[arg(long)]
    pub(super) no_sandbox: bool,
    /// Accept the returned items, or the printed lines, in any order
    #[arg(long, help_heading = COMPARING)]
    pub(super) any_order: bool,
    /// Do not compare what a call leaves in its arguments
    #[arg(long, help_heading = COMPARING)]
    pub(super) ignore_arguments: bool,
    #[command(flatten)]
    pub(super) program: ProgramArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    pub(super) format: Option<Format>,
    #[command(flatten)]
    pub(super) output: OutputArg,
    /// Fill in this export from Moodle or Canvas, and write it to -o
    #[arg(long, value_name = "EXPORT.csv", help_heading = HANDING_BACK)]
    pub(super) gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if that is not clear
    #[arg(long, value_name = "NAME", requires = "gradebook", help_heading = HANDING_BACK)]
    pub(super) column: Option<String>,
    /// Write a page of feedback for each student
    #[arg(long, value_name = "FOLDER|FILE.zip", help_heading = HANDING_BACK)]
    pub(super) feedback: Option<PathBuf>,
    /// Write the visible tests, which students can run without the model
    #[arg(long, value_name = "FILE.json", help_heading = HANDING_BACK)]
    #[arg(conflicts_with_all = ["run", "files", "format", "output"])]
    pub(super) handout: Option<PathBuf>,
    /// Say how the files word a move, with {number} {disk} {from} {to}
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    pub(super) move_text: Option<String>,
    #[command(flatten)]
    pub(super) call_text: CallTextArg,
    #[command(flatten)]
    pub(super) ascii: AsciiArg,
    #[command(flatten)]
    pub(super) color: ColorArg,
}
