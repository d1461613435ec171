//! Marking a class against a model solution.

use anyhow::{anyhow, ensure};

use super::class;
use super::input::input_for;
use super::options::Args;
use super::report::{ClassReport, Unmarked};
use crate::cli::Status;
use crate::cli::options::refuse_given;
use crate::marking::hanoi::MOST_BYTES;
use crate::marking::solution::{self, Leniency, Marked, Model, Verdict, WantsInput, report};
use crate::marking::submissions::{Ignored, Runnable, Runner, Wanted};
use crate::marking::tally;
use crate::model::Style;
use crate::program::{Input, Program, Settings, Workshop, read_source};
use crate::view::Format::{self, Csv, Json};
use crate::view::Printout;

pub(super) fn mark(
    args: &Args,
    model: &Program,
    format: Format,
    style: &Style,
) -> anyhow::Result<ClassReport> {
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
    let (marked, ignored) = mark_class(args, model, &runnable, &runner)?;

    let status = match marked.iter().map(Marked::verdict).max() {
        None | Some(Verdict::Right) => Status::Success,
        Some(Verdict::Unreadable) => Status::Error,
        Some(Verdict::Wrong | Verdict::Failed) => Status::Fault,
    };
    let tally =
        tally(marked.iter().map(Marked::verdict).collect()) + &solution::passes_by_test(&marked);
    let hint = marked.iter().any(Marked::is_wrong_only_in_arguments).then(|| {
        "a submission returns the right results, but does not leave its arguments as the model does; \
         if the exercise allows that, add --ignore-arguments".to_string()
    });
    let Unmarked { ignored, lines: ignored_lines, hints } = Unmarked::new(ignored, format);
    let printout = match (format, &marked[..]) {
        (Json, _) => {
            Printout::new(String::new(), move |out| report::write_json(&marked, &ignored, out))
        }
        (Csv, _) => Printout::of_csv(String::new(), report::table(&marked)),
        (_, [only]) => Printout::of_text(
            String::new(),
            solution::explanation(only, style.pen()) + &ignored_lines,
        ),
        _ => {
            let lines: String =
                marked.iter().map(|it| solution::one_line(it, style.pen())).collect();
            Printout::of_text(String::new(), lines + &ignored_lines + &tally)
        }
    };
    Ok(ClassReport { printout: printout.with_hints(hints).with_hints(hint), tally, status })
}

fn mark_class(
    args: &Args,
    program: &Program,
    runnable: &Runnable,
    runner: &Runner,
) -> anyhow::Result<(Vec<Marked>, Vec<Ignored>)> {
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
    let marked = class::in_parallel(&submissions, "marked", |it| model.mark(runner, it))?;
    Ok((marked, ignored))
}
