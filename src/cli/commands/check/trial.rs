//! `check homework.toml` alone, which tests the assignment's tests.

use std::time::{Duration, Instant};

use anyhow::ensure;

use super::class;
use super::delivery::Delivery;
use crate::assignment::{Assignment, Cases};
use crate::cli::Status;
use crate::marking::solution::Model;
use crate::program::{Settings, USUAL_TIMEOUT};
use crate::submissions::{Runnable, Runner};
use crate::view::text::json;
use crate::view::{Format, Printout};

/// Many a fault makes a loop endless. A case then gets this long, and the time that the model took for all of them.
const SPARE_TIME: Duration = Duration::from_secs(1);

pub(super) fn check_format(format: Format) -> anyhow::Result<()> {
    ensure!(
        [Format::Text, Format::Json].contains(&format),
        "without --run there are no marks to write; choose text or json, or name the students' work after --run"
    );
    Ok(())
}

pub(super) fn try_the_tests(
    assignment: &Assignment,
    cases: &Cases,
    runner: &Runner,
    runnable: &Runnable,
    delivery: &Delivery,
) -> anyhow::Result<Status> {
    let start = Instant::now();
    let model = Model::new(assignment, cases, runner, runnable)?;
    let timeout =
        runner.settings.timeout.unwrap_or(USUAL_TIMEOUT).min(start.elapsed() + SPARE_TIME);
    let hasty = Runner {
        settings: Settings { timeout: Some(timeout), ..runner.settings.clone() },
        ..runner.clone()
    };
    let mutants = model.mutants(runnable);
    let fates = class::in_parallel(&mutants, "tried", |it| model.fate_of(it, &hasty, runnable))?;
    let trial = model.trial(&mutants, &fates.into_iter().collect::<Result<Vec<_>, _>>()?);
    let mut bytes = Vec::new();
    match delivery.format {
        Format::Json => {
            json::write(&trial, |key, _| ["tasks", "survivors"].contains(&key), &mut bytes)?
        }
        _ => bytes.extend(delivery.style.pen().paint_lines(&trial.lines()).bytes()),
    }
    delivery.write(Printout::of_text(String::new(), String::from_utf8(bytes)?))?;
    Ok(Status::Success)
}
