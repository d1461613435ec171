//! `growth`: calls against depth, for 1 to N disks or for a program's calls of each size.

use anyhow::{Context, bail, ensure};
use indexmap::IndexSet;

use crate::cli::files::read_files;
use crate::cli::job::Job;
use crate::cli::options::format::{Formats, with_figures};
use crate::cli::options::look::PictureArgs;
use crate::cli::options::part::FunctionArg;
use crate::cli::options::program::{PROGRAM, ProgramArgs, WorkArg};
use crate::cli::options::puzzle::RuleArgs;
use crate::cli::options::source::SubjectArgument;
use crate::cli::options::style::{ColorArg, Destination, StandaloneArg};
use crate::cli::options::{OutputArg, numbers, refuse_given};
use crate::cli::{Fault, Status};
use crate::hanoi::{growth, growth_views, json};
use crate::model::Style;
use crate::present::growth::{Growth, Measurements};
use crate::program::{Input, Program, Session, Settings, WithHints, Workshop};
use crate::recording::log;
use crate::text::{PAGE_COLUMNS, Pen, wrapped};
use crate::view::Format::{self, Csv, Json, Text};
use crate::view::Printout;
use crate::view::figure;
use crate::view::text::table;

static FORMATS: Formats = Formats::new(|| with_figures(&[Text, Csv, Json]));
const MOST_CURVES: usize = 6;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace growth 10                a table for 1 to 10 disks
  hanoi-trace growth 10 -o growth.png  the same as a chart
  hanoi-trace growth fib.py -e 'fib({n\x1b[0m})' -e 'fib_memo({n\x1b[0m})' --sizes 1..25")]
pub(in crate::cli) struct Args {
    /// How many disks (1 to 64), or a program
    #[arg(value_name = "N|FILE", value_parser = SubjectArgument::parse, allow_negative_numbers = true)]
    pub(super) source: SubjectArgument,
    #[command(flatten)]
    rules: RuleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(&FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    pub(super) output: OutputArg,
    /// Add the bytes of native stack that each run used; they depend on the build
    #[arg(long)]
    pub(super) measure: bool,
    #[arg(help = "The values of {n\x1b[0m} in each -e [default: 1..10]")]
    #[arg(long, value_name = "A..B|A,B,...", value_parser = numbers::sizes, help_heading = PROGRAM)]
    #[arg(allow_hyphen_values = true)]
    sizes: Option<numbers::Sizes>,
    #[command(flatten)]
    work: WorkArg,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    function: FunctionArg,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    standalone: StandaloneArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, &FORMATS)?;
        let style = destination.style(
            format,
            &FORMATS,
            &self.output,
            &[&self.standalone, &self.color, &self.picture],
        )?;
        let (printout, status) = match &self.source {
            SubjectArgument::Disks(disks) => {
                (self.of_hanoi(*disks, format, &style)?, Status::Success)
            }
            SubjectArgument::Program(program) => self.of_program(program, format, &style)?,
            SubjectArgument::Recording(_) => bail!(
                "growth runs a program once for each size; name a {} file, or a number of disks",
                Program::extensions()
            ),
        };
        Ok(Job { status, ..Job::new(format, &self.output, &style, printout) })
    }

    fn of_hanoi(&self, disks: u32, format: Format, style: &Style) -> anyhow::Result<Printout> {
        let more = [("--sizes", self.sizes.is_some()), self.function.option(), self.work.option()];
        refuse_given(self.program.options().into_iter().chain(more), "applies only to a program")?;
        // Only JSON names the rods.
        format.check_options(
            &FORMATS,
            &self.rules.rod_options().map(|(option, given)| (option, given, &[Json][..])),
        )?;
        let puzzle = self.rules.puzzle(disks)?;
        ensure!(puzzle.disks() > 0, "growth counts from 1 disk up to N; give at least 1 disk");

        let (costs, measured) = (growth::costs(&puzzle), self.measure);
        let description = growth_views::describe(&costs);
        Ok(match format {
            Text => {
                let mut text = table::text(&growth_views::table(&costs, measured), style.pen());
                text.extend(measured.then(|| format!("{}\n", growth_views::BUILD_NOTE)));
                Printout::of_text(description, text)
            }
            // A remark inside the file would trip up whatever reads it.
            Csv => Printout::of_csv(description, growth_views::records(&costs, measured))
                .hint_unless(!measured, growth_views::BUILD_NOTE),
            Json => Printout::new(description, move |out| {
                json::write_growth(&puzzle, &costs, measured, out)
            }),
            drawn => Printout::of_sheet(
                figure::growth::sheet(&growth_views::chart(&costs, puzzle.base_case(), measured)),
                drawn,
                style,
            )?,
        })
    }

    fn of_program(
        &self,
        program: &Program,
        format: Format,
        style: &Style,
    ) -> anyhow::Result<(Printout, Status)> {
        let about_hanoi = self.rules.options().chain([("--measure", self.measure)]);
        refuse_given(about_hanoi, "applies only to the built-in Hanoi")?;
        let templates = &self.program.eval;
        ensure!(
            !templates.is_empty() && templates.iter().all(|template| template.contains("{n}")),
            "growth needs each call with {{n}} for its size, as in -e 'fib({{n}})' --sizes 1..20"
        );
        ensure!(
            templates.len() <= MOST_CURVES,
            "growth takes -e at most {MOST_CURVES} times; drop some"
        );
        self.program.named_files(program).into_iter().for_each(read_files::note);
        read_files::note(&program.path);

        let WithHints { result: (growth, stops), hints } =
            read_files::while_watching(|| self.run(program))
                .with_context(|| program.path.display().to_string())?;
        if growth.curves.is_empty() {
            return Err(Fault(stops.join("\n")).into());
        }
        let description = growth.describe();
        let mut printout = match format {
            Text => Printout::of_text(description, as_text(&growth, style.pen())),
            Csv => Printout::of_csv(description, growth.records()),
            Json => Printout::new(description, move |out| growth.write_json(out)),
            drawn => Printout::of_sheet(figure::growth::sheet(&growth.chart()), drawn, style)?,
        };
        let status = if stops.is_empty() { Status::Success } else { Status::Fault };
        printout.hints.extend(hints.into_iter().chain(stops));
        Ok((printout, status))
    }

    /// A curve ends at its first run that does not finish, and a sentence says why. Each run is a
    /// process of its own, so that no cache is warm.
    fn run(&self, program: &Program) -> anyhow::Result<WithHints<(Growth, Vec<String>)>> {
        let (templates, sizes) =
            (&self.program.eval, self.sizes.clone().map_or((1..=10).collect(), |sizes| sizes.0));
        let filled = |template: &String| {
            sizes.iter().map(|n| template.replace("{n}", &n.to_string())).collect::<Vec<_>>()
        };
        let expressions: Vec<String> = templates.iter().flat_map(filled).collect();
        let settings = self.program.settings(self.function.names(), Input::Given(String::new()));
        let workshop = Workshop::new()?;
        let settings =
            Settings { expressions: expressions.clone(), work: self.work.work.clone(), ..settings };
        let session = Session::new(&workshop, program, settings)?;
        session.compiled_files().iter().for_each(read_files::note);

        let (mut curves, mut stops, mut hints) = (Vec::new(), Vec::new(), IndexSet::new());
        for (template, first) in templates.iter().zip((0..).step_by(sizes.len())) {
            let mut logs = Vec::new();
            for (index, _) in (first..).zip(&sizes) {
                let counted = session.count(index)?;
                hints.extend(counted.hints);
                match counted.result {
                    Ok(log) => logs.push(log),
                    Err(reason) => {
                        let expression = &expressions[index];
                        stops.push(format!(
                            "{expression} did not finish, so its curve ends: {reason}"
                        ));
                        break;
                    }
                }
            }
            let costs = log::costs(&logs, &self.function.names());
            ensure!(
                costs.is_empty() || costs.iter().any(|cost| cost.calls > 0),
                "{template} calls none of the functions to be shown; check -e and --function"
            );
            curves.extend(
                (!costs.is_empty()).then(|| Measurements { expression: template.clone(), costs }),
            );
        }
        let (file, language) = (program.file_name(), program.language.name());
        let growth =
            Growth { file, language, sizes, counts_work: !self.work.work.is_empty(), curves };
        Ok(WithHints { result: (growth, stops), hints: hints.into_iter().collect() })
    }
}

fn as_text(growth: &Growth, pen: Pen) -> String {
    let part = |(numbers, sentences): (_, Vec<String>)| {
        let lines =
            sentences.iter().flat_map(|sentence| wrapped(sentence.split(' '), PAGE_COLUMNS));
        let fits: String = lines.map(|line| line + "\n").collect();
        let in_ascii = || fits.replace('²', "^2").replace('³', "^3").replace('ⁿ', "^n");
        table::text(&numbers, pen) + &pen.glyph(fits.clone(), in_ascii())
    };
    growth.tables(pen.dots()).map(part).collect::<Vec<_>>().join("\n")
}
