//! Getting the right answers: from a model solution, with the tests of an assignment or of `-e`, or from a handout.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use itertools::Itertools;

use super::delivery::Delivery;
use super::homework::Outputs;
use super::input::input_for;
use super::{class, memory, report_file, trial};
use crate::assignment::{Assignment, Cases, CourseSources, Declarations, Leniency};
use crate::cli::Status;
use crate::cli::files::{input, read_files};
use crate::cli::options::refuse_given;
use crate::marking::hanoi::MOST_BYTES;
use crate::marking::solution::{self, Handout, Model, WantsInput, damaged};
use crate::program::{Input, Program, Settings, Workshop, read_source};
use crate::submissions::{Helpers, Ignored, ProgramSearch, Runnable, Runner, Submission};

const MOST_ASSIGNMENT_BYTES: u64 = 1 << 20;
const MOST_HANDOUT_BYTES: u64 = 256 << 20;

pub(super) fn mark_expressions(model: &Program, delivery: &Delivery) -> anyhow::Result<Status> {
    let args = delivery.args;
    let leniency =
        Leniency { in_any_order: args.any_order, ignores_arguments: args.ignore_arguments };
    with_model(&Assignment::of_expressions(model, &args.program.eval, leniency), delivery)
}

pub(super) fn mark_assignment(path: &Path, delivery: &Delivery) -> anyhow::Result<Status> {
    let args = delivery.args;
    args.output.refuse_to_overwrite(path, "the assignment")?;
    let bytes = input::read_file(path, MOST_ASSIGNMENT_BYTES, "generate its cases with values");
    let assignment = Assignment::read(path, &bytes.with_context(|| path.display().to_string())?)?;
    assignment.helpers.iter().try_for_each(|it| args.output.refuse_to_overwrite(it, "a helper"))?;
    if let Some(handout) = &args.handout {
        check_handout(handout, &assignment)?;
    }
    with_model(&assignment, delivery)
}

pub(super) fn mark_handout(path: &Path, delivery: &Delivery) -> anyhow::Result<Status> {
    let (args, name) = (delivery.args, || path.display().to_string());
    args.output.refuse_to_overwrite(path, "the handout")?;
    let bytes = input::read_file(path, MOST_HANDOUT_BYTES, "ask the course for a smaller one");
    let handout = bytes.and_then(|it| Handout::read(&it)).with_context(name)?;
    ensure!(args.run, "the tests run your program; add --run to allow that");
    refuse_options_for_hanoi(delivery)?;
    let assignment = &handout.assignment.open(path).map_err(damaged).with_context(name)?;
    let outputs = Outputs::new(assignment, &[path.into()], delivery)?;

    let workshop = &args.workshop(&[])?;
    let helpers =
        Helpers::restored(&handout.helpers, workshop).map_err(damaged).with_context(name)?;
    let sources = CourseSources::new(handout.declarations.clone(), &helpers.sources());
    let cases = Cases::of(assignment, &sources).map_err(damaged).with_context(name)?;
    let model = handout.model(assignment, &cases).map_err(damaged).with_context(name)?;
    let is_defined = |function: &str| handout.functions.contains(function);
    let mut runner = runner_for(assignment, &cases, is_defined, delivery, workshop)?;
    let class = class_for(assignment, &cases, &helpers, &runner, delivery)?;
    outputs.check_class(&class.0)?;
    runner.input.clone_from(&handout.input);
    outputs.mark(class, &model, &runner)
}

fn with_model(assignment: &Assignment, delivery: &Delivery) -> anyhow::Result<Status> {
    let (args, model) = (delivery.args, &assignment.model);
    refuse_options_for_hanoi(delivery)?;
    ensure!(
        args.run || args.files.is_empty(),
        "marking against a model runs it and the students' programs; add --run to allow that"
    );
    if !args.run {
        trial::check_format(delivery.format)?;
    }
    read_source(&model.path).map_err(|error| error.context(model.path.display().to_string()))?;
    args.output.refuse_to_overwrite(&model.path, "the model")?;
    let secrets: Vec<PathBuf> =
        [&model.path].into_iter().chain(&assignment.path).cloned().collect();
    let outputs =
        Outputs::new(assignment, &[&secrets[..], &assignment.helpers].concat(), delivery)?;

    let workshop = &args.workshop(&secrets)?;
    let helpers = Helpers::at(&assignment.helpers, workshop)?;
    let runnable = helpers.added_to(Runnable::at(&model.path));
    let declarations = Declarations::of(runnable.own_sources().into_iter().map(|it| &**it));
    let cases = Cases::of(assignment, &CourseSources::new(declarations, &helpers.sources()))?;
    let mut runner = runner_for(assignment, &cases, |it| runnable.defines(it), delivery, workshop)?;
    if !args.run {
        runner.input = input_for(&runnable, &runner, &cases)?;
        let Some(path) = &args.handout else {
            return trial::try_the_tests(assignment, &cases, &runner, &runnable, delivery);
        };
        let model = Model::new(assignment, &cases, &runner, &runnable)?;
        let handout = Handout::of(&model, &runnable, &helpers, &runner.input)?.to_json()?;
        ensure!(
            handout.len() as u64 <= MOST_HANDOUT_BYTES,
            "the handout would be over the limit of {} MiB; hide the largest tests",
            MOST_HANDOUT_BYTES >> 20
        );
        return report_file::save_bytes(&handout, path).map(|()| Status::Success);
    }

    let class = class_for(assignment, &cases, &helpers, &runner, delivery)?;
    outputs.check_class(&class.0)?;
    runner.input = input_for(&runnable, &runner, &cases)?;
    let with_consequence = |error: anyhow::Error| {
        if error.is::<WantsInput>() { error } else { anyhow!("{error:#}\nNobody is marked.") }
    };
    let model = Model::new(assignment, &cases, &runner, &runnable).map_err(with_consequence)?;
    outputs.mark(class, &model, &runner)
}

fn check_handout(path: &Path, assignment: &Assignment) -> anyhow::Result<()> {
    ensure!(
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")),
        "a handout is known by its name; end '{}' in .json",
        path.display()
    );
    ensure!(
        assignment.tests.iter().any(|test| !test.is_hidden),
        "every test is hidden, so the handout would be empty; move some from hidden to tests"
    );
    assignment.helpers.iter().for_each(read_files::note);
    Ok(())
}

fn refuse_options_for_hanoi(&Delivery { args, style, .. }: &Delivery) -> anyhow::Result<()> {
    let wordings = [
        ("--move-text", args.move_text.is_some()),
        ("--call-text", style.typed_call_text.is_some()),
    ];
    refuse_given(args.rules.options().chain(wordings), "applies only to a Tower of Hanoi")
}

fn class_for(
    assignment: &Assignment,
    cases: &Cases,
    helpers: &Helpers,
    runner: &Runner,
    &Delivery { args, .. }: &Delivery,
) -> anyhow::Result<(Vec<Submission>, Vec<Ignored>)> {
    let functions = runner.tested_functions.iter().zip(&cases.expressions);
    let functions =
        functions.map(|(function, it)| function.as_ref().unwrap_or(&it.example)).join(", ");
    let wanted = ProgramSearch {
        expression: (!functions.is_empty()).then_some(&functions),
        model: Some(&assignment.model),
        report: args.output.path(),
        helpers: Some(helpers),
        has_one_row_per_student: assignment.path.is_some(),
        file: assignment.file.as_deref(),
    };
    class::submissions(args, &wanted, runner)
}

/// `is_defined` says whether the model defines a function.
fn runner_for<'a>(
    assignment: &Assignment,
    cases: &Cases,
    is_defined: impl Fn(&str) -> bool,
    delivery: &Delivery,
    workshop: &'a Workshop,
) -> anyhow::Result<Runner<'a>> {
    let language = assignment.model.language;
    let given = delivery.args.program.settings(Vec::new(), Input::Shared);
    let examples = || cases.expressions.iter().map(|it| &it.example);
    let settings = Settings {
        expressions: cases.expressions.iter().map(|it| it.code.clone()).collect(),
        tested: examples().map(|it| solution::outermost_function(it, language)).collect(),
        timeout: given.timeout.or(assignment.timeout),
        most_memory: memory::share_among_submissions(assignment.most_memory, delivery.format)?,
        ..given
    };
    let tested_function = |it: &String| solution::tested_function(it, language, &is_defined);
    Ok(Runner {
        workshop,
        settings,
        tested_functions: examples().map(tested_function).collect(),
        input: String::new(),
        most_output: MOST_BYTES,
    })
}
