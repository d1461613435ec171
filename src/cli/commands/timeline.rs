//! `timeline`: stack depth over time.

use crate::cli::job::Job;
use crate::cli::options::OutputArg;
use crate::cli::options::format::{Formats, with_figures};
use crate::cli::options::look::PictureArgs;
use crate::cli::options::part::{MomentArgs, ViewArgs};
use crate::cli::options::style::{
    AsciiArg, CallTextArg, ColorArg, Destination, StandaloneArg, StyleOption,
};
use crate::cli::options::subject::{Request, SubjectArgs};
use crate::text::list;
use crate::view::Format::Text;
use crate::view::{self, Format};

static FORMATS: Formats = Formats::new(|| with_figures(&[Text]));

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace timeline 4                    as text
  hanoi-trace timeline fib.py -o depth.png  your own program, as a picture
  hanoi-trace timeline 64 --max-depth 4     the top of a huge run")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) subject: SubjectArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(&FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    pub(super) output: OutputArg,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    moment: MomentArgs,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    standalone: StandaloneArg,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, &FORMATS)?;
        let options: [&dyn StyleOption; 5] =
            [&self.call_text, &self.standalone, &self.ascii, &self.color, &self.picture];
        let mut style = destination.style(format, &FORMATS, &self.output, &options)?;
        style.at = self.moment.mark();
        let loaded = self.subject.load(Request {
            view: self.view,
            ..Request::new(style, destination, Some(&self.output))
        })?;
        let printout =
            view::timeline(&*loaded.subject, format).map_err(|error| loaded.advise(error, &[]))?;
        let hint = format!(
            "this timeline is too large to read on a page; try {}",
            list(loaded.part_options(), "or")
        );
        Ok(loaded.job(format, &self.output, printout.if_illegible(&hint)))
    }
}
