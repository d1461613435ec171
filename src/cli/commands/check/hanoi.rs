//! Marking move lists, or the programs that print them.

use std::path::Path;

use anyhow::{Context, ensure};

use super::delivery::Delivery;
use super::options::Args;
use super::{class, memory};
use crate::cli::Status;
use crate::cli::files::input;
use crate::cli::options::refuse_given;
use crate::cli::options::style::wording_to_read;
use crate::marking::hanoi::submission::{RunFindings, Task};
use crate::marking::hanoi::{self, HanoiExercise, MOST_BYTES, Marked};
use crate::marking::report::{Report, Row};
use crate::program::{Input, Program};
use crate::submissions::{HandedIn, Ignored, ProgramSearch, Runner, StudentIdentity};
use crate::text::Template;
use crate::view::Format;

/// With base case 0, one more would pass the limit on recorded calls.
const MOST_DISKS_TO_RUN: u32 = 16;

pub(super) fn mark(disks: u32, delivery: &Delivery) -> anyhow::Result<Status> {
    let Delivery { args, style, .. } = *delivery;
    refuse_given(
        [("--any-order", args.any_order), ("--ignore-arguments", args.ignore_arguments)],
        "applies only with a model solution",
    )?;
    let puzzle = args.rules.puzzle(disks)?;
    ensure!(disks > 0, "0 disks take no moves, so there is nothing to check; take at least 1 disk");
    let wording = wording_to_read(
        args.move_text.as_deref().map(Template::parse).transpose().context("--move-text")?,
    )?;
    let task = Task { puzzle: &puzzle, wording: wording.as_ref() };
    let (rows, ignored) =
        if args.run { mark_programs(args, &task)? } else { (mark_lists(args, &task)?, Vec::new()) };
    delivery.deliver(Report { exercise: HanoiExercise { puzzle: &puzzle, style }, rows, ignored })
}

fn mark_lists(args: &Args, task: &Task) -> anyhow::Result<Vec<Row<Marked>>> {
    let for_classes = [("--no-sandbox", args.no_sandbox), ("--one-student", args.one_student)];
    let options = args.program.options().into_iter().chain(for_classes);
    refuse_given(options, "applies only with --run")?;
    if let Some(file) = args.files.iter().find(|it| it.is_dir() || Program::at(it).is_some()) {
        crate::cli::hint(&format!(
            "nothing is run without --run; add it to mark what '{}' prints",
            file.display()
        ));
    }
    let rows = args.files.iter().map(|file| Row {
        file: file.to_string_lossy().into(),
        student: StudentIdentity::named_after(file),
        findings: mark_list(file, task),
    });
    Ok(rows.collect())
}

fn mark_programs(args: &Args, task: &Task) -> anyhow::Result<(Vec<Row<Marked>>, Vec<Ignored>)> {
    let disks = task.puzzle.disks();
    ensure!(
        disks <= MOST_DISKS_TO_RUN,
        "--run takes up to {MOST_DISKS_TO_RUN} disks, since it records every call; take fewer"
    );
    let mut settings = args.program.for_one_run(Some(disks), Vec::new(), Input::Shared)?;
    settings.most_memory = memory::share_among_submissions(None, Format::Text)?;
    let workshop = &args.workshop(&[])?;
    let runner = Runner {
        workshop,
        settings,
        tested_functions: Vec::new(),
        input: format!("{disks}\n"),
        most_output: MOST_BYTES,
    };
    let wanted = ProgramSearch {
        expression: runner.settings.expressions.first().map(String::as_str),
        report: args.output.path(),
        ..ProgramSearch::default()
    };
    let (submissions, ignored) = class::submissions(args, &wanted, &runner)?;
    let rows = class::rows(&submissions, |submission| match &submission.work {
        HandedIn::Program(program) => task.mark(&runner, program),
        HandedIn::Other(path) => mark_list(path, task),
        HandedIn::Unreadable(cause) => {
            Marked { outcome: Err(cause.clone()), ran: Some(RunFindings::default()) }
        }
    })?;
    Ok((rows, ignored))
}

fn mark_list(path: &Path, task: &Task) -> Marked {
    let outcome = input::read_named(path, MOST_BYTES, "does the program ever stop?")
        .map_err(|error| error.to_string())
        .and_then(|bytes| hanoi::check(&bytes, task.puzzle, task.wording));
    Marked { outcome, ran: None }
}
