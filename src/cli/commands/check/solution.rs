//! Marking a class against a model solution, with the tests of an assignment or of `-e`.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::delivery::Delivery;
use super::input::input_for;
use super::options::Args;
use super::{class, trial};
use crate::assignment::{Assignment, Cases, CourseSources, Leniency};
use crate::cli::files::input;
use crate::cli::options::refuse_given;
use crate::cli::{Status, hint};
use crate::marking::hanoi::MOST_BYTES;
use crate::marking::report::{Report, Row};
use crate::marking::solution::{self, HomeworkExercise, Model, ModelExercise, WantsInput};
use crate::program::{Input, Program, Settings, Workshop, read_source};
use crate::submissions::{Helpers, Runnable, Runner, Wanted};

const MOST_ASSIGNMENT_BYTES: u64 = 1 << 20;

pub(super) fn mark_expressions(model: &Program, delivery: &Delivery) -> anyhow::Result<Status> {
    let args = delivery.args;
    let leniency =
        Leniency { in_any_order: args.any_order, ignores_arguments: args.ignore_arguments };
    mark(&Assignment::of_expressions(model, &args.program.eval, leniency), delivery)
}

pub(super) fn mark_assignment(path: &Path, delivery: &Delivery) -> anyhow::Result<Status> {
    let args = delivery.args;
    let in_the_file = [
        ("-e", !args.program.eval.is_empty()),
        ("--any-order", args.any_order),
        ("--ignore-arguments", args.ignore_arguments),
    ];
    refuse_given(
        in_the_file,
        "does not apply to an assignment, whose file says that for each task",
    )?;
    args.output.refuse_to_overwrite(path, "the assignment")?;
    let bytes = input::read_file(path, MOST_ASSIGNMENT_BYTES, "generate its cases with values");
    let assignment = Assignment::read(path, &bytes.with_context(|| path.display().to_string())?)?;
    assignment.helpers.iter().try_for_each(|it| args.output.refuse_to_overwrite(it, "a helper"))?;
    mark(&assignment, delivery)
}

fn mark(assignment: &Assignment, delivery: &Delivery) -> anyhow::Result<Status> {
    let (&Delivery { args, style, .. }, model) = (delivery, &assignment.model);
    let wordings = [
        ("--move-text", args.move_text.is_some()),
        ("--call-text", style.typed_call_text.is_some()),
    ];
    refuse_given(args.rules.options().chain(wordings), "applies only to a Tower of Hanoi")?;
    ensure!(
        args.run || args.files.is_empty(),
        "marking against a model runs it and the students' programs; add --run to allow that"
    );
    if !args.run {
        trial::check_format(delivery.format)?;
    }
    read_source(&model.path).map_err(|error| error.context(model.path.display().to_string()))?;
    args.output.refuse_to_overwrite(&model.path, "the model")?;

    let secrets = [&model.path].into_iter().chain(&assignment.path).cloned();
    let private: Vec<_> = args.files_on_disk().into_iter().chain(secrets).collect();
    let workshop = &Workshop::for_marking(&private, !args.no_sandbox)?;
    let helpers = Helpers::at(&assignment.helpers, workshop)?;
    let runnable = helpers.added_to(Runnable::at(&model.path));
    let model_sources = runnable.own_sources().into_iter().cloned().collect();
    let cases =
        Cases::of(assignment, &CourseSources { model: model_sources, helpers: helpers.sources() })?;
    let mut runner = runner_for(assignment, &cases, &runnable, args, workshop);
    if !args.run {
        runner.input = input_for(&runnable, &runner, &cases)?;
        return trial::try_the_tests(assignment, &cases, &runner, &runnable, delivery);
    }

    let functions = runner.tested_functions.iter().zip(&cases.expressions);
    let functions = functions.map(|(function, it)| &**function.as_ref().unwrap_or(&it.example));
    let functions = functions.collect::<Vec<_>>().join(", ");
    let wanted = Wanted {
        expression: (!functions.is_empty()).then_some(&functions),
        model: Some(model),
        report: args.output.path(),
        helpers: Some(&helpers),
        has_one_row_per_student: assignment.path.is_some(),
        file: assignment.file.as_deref(),
    };
    let (submissions, ignored) = class::submissions(args, &wanted, &runner)?;
    ensure!(
        !submissions.is_empty(),
        "there is nothing to mark but the model; name the students' programs after --run"
    );
    runner.input = input_for(&runnable, &runner, &cases)?;
    let model = Model::new(assignment, &cases, &runner, &runnable).map_err(|error| match error
        .is::<WantsInput>(
    ) {
        true => error,
        false => anyhow!("{error:#}\nNobody is marked."),
    })?;
    let rows = class::rows(&submissions, |work| model.mark(&runner, work))?;

    let may_allow_copies =
        rows.iter().flat_map(|it| &it.findings).any(|it| it.is_wrong_only_in_arguments());
    let (status, leniency) = if assignment.path.is_some() {
        let report = Report { exercise: HomeworkExercise(assignment), rows, ignored };
        (delivery.deliver(report)?, "ignore_arguments = true")
    } else {
        let rows = rows.into_iter().flat_map(of_the_only_task).collect();
        (delivery.deliver(Report { exercise: ModelExercise, rows, ignored })?, "--ignore-arguments")
    };
    if may_allow_copies {
        hint(&format!(
            "a submission returns the right results, but does not leave its arguments as the model does; \
             if the exercise allows that, add {leniency}"
        ));
    }
    Ok(status)
}

fn runner_for<'a>(
    assignment: &Assignment,
    cases: &Cases,
    model: &Runnable,
    args: &Args,
    workshop: &'a Workshop,
) -> Runner<'a> {
    let (language, given) =
        (assignment.model.language, args.program.settings(Vec::new(), Input::Shared));
    let examples = || cases.expressions.iter().map(|it| &it.example);
    let settings = Settings {
        expressions: cases.expressions.iter().map(|it| it.code.clone()).collect(),
        tested: examples().map(|it| solution::outermost_function(it, language)).collect(),
        timeout: given.timeout.or(assignment.timeout),
        most_memory: assignment.most_memory.unwrap_or(given.most_memory),
        ..given
    };
    Runner {
        workshop,
        settings,
        tested_functions: examples()
            .map(|it| solution::tested_function(it, language, model))
            .collect(),
        input: String::new(),
        most_output: MOST_BYTES,
    }
}

fn of_the_only_task<Findings>(
    Row { file, student, mut findings }: Row<Vec<Findings>>,
) -> Option<Row<Findings>> {
    Some(Row { file, student, findings: findings.pop()? })
}
