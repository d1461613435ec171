//! `timeline`: stack depth over time.

use super::args::{AtArg, OutputArg, PuzzleArgs, ViewArgs};
use super::format::Format::{self, Svg, Text, Tikz};
use super::job::{BY_DEPTH, BY_MOVES, Job, advise};
use super::style::{AsciiArg, CallTextArg, ColorArg, Medium, StandaloneArg, StyleOption};
use crate::error::Error;
use crate::figure::{self, svg, tikz};
use crate::limit::Limit;
use crate::print::Printout;
use crate::render::{call_graph, timeline};
use crate::trace::CallTree;

const FORMATS: &[Format] = &[Text, Svg, Tikz];
const TEXT_LIMIT: Limit = Limit { output: "a text timeline", ..svg::LIMIT };

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace timeline 4 --at 11
  hanoi-trace timeline 6 -o timeline.svg
  hanoi-trace timeline 64 --max-depth 4")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    at: AtArg,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    standalone: StandaloneArg,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        let options: [&dyn StyleOption; 4] =
            [&self.call_text, &self.standalone, &self.ascii, &self.color];
        let mut style = medium.style(format, FORMATS, &self.output, &options)?;
        let puzzle = self.puzzle.puzzle()?;
        let view = self.view.view(&puzzle)?;
        style.at = self.at.move_in(&puzzle)?;

        let limit = match format {
            Svg => svg::LIMIT,
            Tikz => tikz::LIMIT,
            _ => TEXT_LIMIT,
        };
        let prepare = || -> Result<Printout, Error> {
            limit.check(view.shown(&puzzle).calls)?;
            let tree = CallTree::record(&puzzle, &view)?;
            if format == Text {
                let text = timeline::text(&tree, &style);
                let fits = timeline::fits_a_page(&tree);
                let description =
                    call_graph::describe("Stack depth over time in a run", &tree, &style);
                return Ok(Printout::of_text(description, text).hint_unless(fits, TOO_WIDE));
            }
            let figure = figure::timeline::figure(&tree, &style);
            let fits = figure::is_readable_on_a_slide(figure.drawing.width, figure.drawing.height);
            Ok(format.print_figure(figure, &style)?.hint_unless(fits, TOO_WIDE))
        };
        let printout = prepare().map_err(|error| advise(error, &puzzle, &[BY_DEPTH, BY_MOVES]))?;
        Ok(Job::new(format, &self.output, &style, printout))
    }
}

const TOO_WIDE: &str = "this timeline is too large to read on a page; try --max-depth or --moves";
