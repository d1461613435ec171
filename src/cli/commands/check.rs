//! `check`: what is wrong with a student's move list.

use std::path::PathBuf;

use anyhow::ensure;

use crate::check::{self, MOST_BYTES, Outcome, Verdict};
use crate::cli::Status;
use crate::cli::files::input;
use crate::cli::job::Job;
use crate::cli::options::OutputArg;
use crate::cli::options::puzzle::PuzzleArgs;
use crate::cli::options::style::{AsciiArg, CallTextArg, ColorArg, Destination, LOOK};
use crate::print::Format::{self, Json, Text};
use crate::print::Printout;
use crate::text::{MoveField, Template, printable};

const FORMATS: &[Format] = &[Text, Json];

#[derive(clap::Args)]
#[command(after_help = "The verdicts are optimal, solved, unsolved, illegal and unreadable.
Exit status: 0 if all files are optimal, 2 if any is unreadable, else 1.

Examples:
  python3 hanoi.py | hanoi-trace check 3 -
  hanoi-trace check 4 --rods 1,2,3 --to 2 submissions/*.txt
  hanoi-trace check 3 out.txt --move-text 'disk {disk} to {to} from {from}'")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// What each program printed; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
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
        let wording = self.wording()?;
        self.files
            .iter()
            .try_for_each(|file| self.output.spare(file, "one of the files to check"))?;

        let check_file = |path: &PathBuf| -> (String, Outcome) {
            let outcome = input::read_named(path, MOST_BYTES, "does the program ever stop?")
                .map_err(|error| error.to_string())
                .and_then(|bytes| check::check(&bytes, &puzzle, wording.as_ref()));
            (printable(&path.to_string_lossy()), outcome)
        };
        let outcomes: Vec<_> = self.files.iter().map(check_file).collect();
        let verdicts: Vec<Verdict> =
            outcomes.iter().map(|(_, outcome)| Verdict::of(outcome)).collect();
        let worst = verdicts.iter().copied().max().unwrap_or(Verdict::Optimal);
        let printout = match (format, &outcomes[..]) {
            (Json, _) => {
                Printout::new(String::new(), move |out| check::json::write(&puzzle, &outcomes, out))
            }
            (_, [(name, outcome)]) => {
                Printout::of_text(String::new(), check::explanation(name, outcome, &puzzle, &style))
            }
            _ => {
                let lines: String = outcomes
                    .iter()
                    .map(|(name, outcome)| check::one_line(name, outcome, &puzzle, &style))
                    .collect();
                Printout::of_text(String::new(), lines + &check::tally(verdicts))
            }
        };
        Job::new(format, &self.output, &style, printout).deliver()?;
        Ok(match worst {
            Verdict::Optimal => Status::Success,
            Verdict::Unreadable => Status::Error,
            _ => Status::Fault,
        })
    }

    fn wording(&self) -> anyhow::Result<Option<Template<MoveField>>> {
        let wording = self
            .move_text
            .as_deref()
            .map(Template::parse)
            .transpose()
            .map_err(|error| anyhow::anyhow!("--move-text: {error}"))?;
        let names_both_rods = wording
            .as_ref()
            .is_none_or(|wording| wording.has(MoveField::From) && wording.has(MoveField::To));
        ensure!(
            names_both_rods,
            "--move-text: a move cannot be replayed without both its rods; use {{from}} and {{to}}"
        );
        Ok(wording)
    }
}
