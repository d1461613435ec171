//! Marking a class against a model solution.

use anyhow::{anyhow, ensure};

use super::class;
use super::delivery::Delivery;
use super::input::input_for;
use super::options::Args;
use crate::cli::options::refuse_given;
use crate::cli::{Status, hint};
use crate::marking::hanoi::MOST_BYTES;
use crate::marking::report::Report;
use crate::marking::solution::{self, Leniency, Model, ModelExercise, WantsInput};
use crate::marking::submissions::{Runnable, Runner, Wanted};
use crate::program::{Input, Program, Settings, Workshop, read_source};

pub(super) fn mark(model: &Program, delivery: &Delivery) -> anyhow::Result<Status> {
    let Delivery { args, style, .. } = *delivery;
    let wordings = [
        ("--move-text", args.move_text.is_some()),
        ("--call-text", style.typed_call_text.is_some()),
    ];
    refuse_given(args.rules.options().chain(wordings), "applies only to a Tower of Hanoi")?;
    ensure!(
        args.run,
        "marking against a model runs it and the students' programs; add --run to allow that"
    );
    read_source(&model.path).map_err(|error| error.context(model.path.display().to_string()))?;
    args.output.refuse_to_overwrite(&model.path, "the model")?;

    let private = [args.files_on_disk(), vec![model.path.clone()]].concat();
    let workshop = &Workshop::for_marking(&private, !args.no_sandbox)?;
    let tested = args
        .program
        .eval
        .iter()
        .map(|it| solution::outermost_function(it, model.language))
        .collect();
    let settings = Settings { tested, ..args.program.settings(Vec::new(), Input::Shared) };
    let runnable = Runnable::at(&model.path);
    let function = |test: &String| solution::tested_function(test, model.language, &runnable);
    let tested_functions = args.program.eval.iter().map(function).collect();
    let mut runner = Runner {
        workshop,
        settings,
        tested_functions,
        input: String::new(),
        most_output: MOST_BYTES,
    };
    runner.input = input_for(&runnable, &runner)?;
    let report = mark_class(args, model, &runnable, &runner)?;

    let may_allow_copies = report.rows.iter().any(|it| it.findings.is_wrong_only_in_arguments());
    let status = delivery.deliver(report)?;
    if may_allow_copies {
        hint(
            "a submission returns the right results, but does not leave its arguments as the model does; \
             if the exercise allows that, add --ignore-arguments",
        );
    }
    Ok(status)
}

fn mark_class(
    args: &Args,
    program: &Program,
    runnable: &Runnable,
    runner: &Runner,
) -> anyhow::Result<Report<ModelExercise>> {
    let tests = &args.program.eval;
    let functions = runner.tested_functions.iter().zip(tests);
    let functions = functions.map(|(function, test)| &**function.as_ref().unwrap_or(test));
    let functions = functions.collect::<Vec<_>>().join(" ");
    let wanted = Wanted {
        expression: (!tests.is_empty()).then_some(&functions),
        model: Some(program),
        report: args.output.path(),
    };
    let (submissions, ignored) = class::submissions(args, &wanted, runner)?;
    ensure!(
        !submissions.is_empty(),
        "there is nothing to mark but the model; name the students' programs after --run"
    );
    let leniency =
        Leniency { in_any_order: args.any_order, ignores_arguments: args.ignore_arguments };
    let model = Model::new(runner, runnable, program, leniency);
    let model = model.map_err(|error| match error.is::<WantsInput>() {
        true => error,
        false => anyhow!("the model {}: {error:#}\nNobody is marked.", program.path.display()),
    })?;
    let rows = class::rows(&submissions, |work| model.mark(runner, work))?;
    Ok(Report { exercise: ModelExercise, rows, ignored })
}
