//! Any view of any subject, in any format. Each checks its limit before it makes anything.

mod format;
mod printout;

use std::rc::Rc;

pub(crate) use format::{Format, PAGE_LIMIT, TREE_LIMIT};
pub(crate) use printout::Printout;

use crate::error::Error;
use crate::limit::Limit;
use crate::run::diagram::Diagram;
use crate::run::{Purpose, Run, Subject};
use crate::{figure, render};

/// The run, unless it is past the limit.
pub(crate) fn run_within(
    limit: Option<Limit>,
    subject: &dyn Subject,
    purpose: Purpose,
) -> Result<Run, Error> {
    check(limit, subject.size(purpose))?;
    Ok(subject.run(purpose))
}

fn check(limit: Option<Limit>, calls: u128) -> Result<(), Error> {
    limit.map_or(Ok(()), |limit| limit.check(calls))
}

pub(crate) fn trace(subject: Rc<dyn Subject>, format: Format) -> Result<Printout, Error> {
    let description = format!("The calls of {}.", subject.captions().about);
    match format {
        Format::Text => Ok(Printout::new(description, move |out| subject.write_trace(out))),
        Format::Jsonl => Ok(Printout::new(description, move |out| subject.write_json_lines(out))),
        Format::Json => {
            check(format.call_limit(), subject.size(Purpose::Trace))?;
            Ok(Printout::new(description, move |out| subject.write_json(out)))
        }
        drawn => {
            let run = run_within(drawn.call_limit(), &*subject, Purpose::Figure)?;
            Printout::of_diagram(
                Diagram::call_tree(run, subject.style().direction),
                drawn,
                subject.style(),
            )
        }
    }
}

pub(crate) fn merged(subject: &dyn Subject, format: Format) -> Result<Printout, Error> {
    let diagram = subject.merged()?;
    check(format.call_limit(), diagram.nodes.len() as u128)?;
    Printout::of_diagram(diagram, format, subject.style())
}

pub(crate) fn stack(subject: Rc<dyn Subject>, format: Format) -> Result<Printout, Error> {
    let (snapshot, style) = (subject.snapshot(), subject.style());
    let description = snapshot.description();
    match format {
        Format::Text => {
            Ok(Printout::of_text(description, render::stack::text(&snapshot, style.pen())))
        }
        Format::Json => {
            let subject = Rc::clone(&subject);
            Ok(Printout::new(description, move |out| subject.write_stack_json(out)))
        }
        drawn => Printout::of_figure(figure::stack::figure(&snapshot), drawn, style),
    }
}

pub(crate) fn timeline(subject: &dyn Subject, format: Format) -> Result<Printout, Error> {
    if format == Format::Text {
        let run = run_within(Some(format::TEXT_TIMELINE_LIMIT), subject, Purpose::TextTimeline)?;
        let text = render::timeline::text(&run, subject.style().pen());
        let printout = Printout::of_text(run.describe(figure::timeline::PICTURE), text);
        return Ok(printout.legible_if(render::timeline::fits_a_page(&run)));
    }
    let figure =
        figure::timeline::figure(&run_within(format.call_limit(), subject, Purpose::Figure)?);
    let fits = figure::is_readable_on_a_slide(figure.drawing.width, figure.drawing.height);
    Ok(Printout::of_figure(figure, format, subject.style())?.legible_if(fits))
}
