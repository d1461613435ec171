//! Any view of any subject, in any format. Each checks its limit before it makes anything.

pub(crate) mod figure;
mod format;
pub(crate) mod palette;
pub(crate) mod text;

use std::io::Write;
use std::iter;
use std::mem::take;
use std::rc::Rc;

pub(crate) use format::{Draws, Format, PAGE_LIMIT, Printout, TREE_LIMIT};

use crate::error::{Error, invalid};
use crate::limit::Limit;
use crate::model::diagram::Diagram;
use crate::model::worksheet::Topic;
use crate::model::{Direction, Room, Run, Style, Subject};

/// The run, unless it is past the limit.
pub(crate) fn run_within(
    limit: Option<Limit>,
    subject: &dyn Subject,
    room: Room,
) -> Result<Run, Error> {
    check(limit, subject.size(room))?;
    Ok(subject.run(room))
}

fn check(limit: Option<Limit>, calls: u128) -> Result<(), Error> {
    limit.map_or(Ok(()), |limit| limit.check(calls))
}

pub(crate) fn trace(subject: Rc<dyn Subject>, format: Format) -> Result<Printout, Error> {
    let description = format!("The calls of {}.", subject.captions().about);
    match format {
        Format::Text if subject.style().exercise.is_some() => {
            let mut run = run_within(Some(format::EXERCISE_LIMIT), &*subject, Room::Line)?;
            check_has_blanks(subject.style(), || run.has_blanks())?;
            let hints = take_spoilers(subject.style(), &mut run.captions.remarks);
            let write = move |out: &mut dyn Write| text::trace::write(&run, subject.style(), out);
            Ok(Printout::new(description, write).with_hints(hints))
        }
        Format::Text => Ok(Printout::new(description, move |out| subject.write_trace(out))),
        Format::Jsonl => Ok(Printout::new(description, move |out| subject.write_json_lines(out))),
        Format::Json => {
            check(format.call_limit(), subject.size(Room::Line))?;
            Ok(Printout::new(description, move |out| subject.write_json(out)))
        }
        drawn => {
            let (mut run, style) =
                (run_within(drawn.call_limit(), &*subject, Room::Page)?, subject.style());
            check_has_blanks(style, || run.has_blanks())?;
            let hints = take_spoilers(style, &mut run.captions.remarks);
            let Some(paper) = style.paper else {
                let diagram = Diagram::call_tree(run, style.direction);
                return Ok(Printout::of_diagram(diagram, drawn, style)?.with_hints(hints));
            };
            let crowded = iter::once_with(|| {
                let mut run = subject.run(Room::CrowdedPage);
                take_spoilers(style, &mut run.captions.remarks);
                run
            });
            let sheets = iter::once(run).chain(crowded).flat_map(|run| ways_to_draw(run, style));
            let page = figure::paper::page(paper, &subject.assignment(Topic::Tree), sheets, style)?;
            Ok(Printout::of_figure(page, drawn, style)?.with_hints(hints))
        }
    }
}

fn ways_to_draw(run: Run, style: &Style) -> Vec<figure::Sheet> {
    let mut diagram = Diagram::call_tree(run, style.direction);
    let mut sheets = vec![figure::graph::sheet(&diagram)];
    if style.may_turn {
        diagram.direction = Direction::Right;
        sheets.push(figure::graph::sheet(&diagram));
    }
    sheets
}

fn check_has_blanks(style: &Style, has_blanks: impl FnOnce() -> bool) -> Result<(), Error> {
    if style.exercise.is_none() || has_blanks() {
        return Ok(());
    }
    Err(invalid!(
        "nothing here would be blank; choose another part for --blank\nUse results if the calls return values, moves if they print, data if they change it, and calls if the root call makes any."
    ))
}

/// In an exercise the remarks would give answers away, so they leave the sheet and become hints.
fn take_spoilers(style: &Style, remarks: &mut Vec<String>) -> Vec<String> {
    if style.exercise.is_some() { take(remarks) } else { Vec::new() }
}

pub(crate) fn merged(subject: &dyn Subject, format: Format) -> Result<Printout, Error> {
    let diagram = subject.merged()?;
    check(format.call_limit(), diagram.nodes.len() as u128)?;
    Printout::of_diagram(diagram, format, subject.style())
}

pub(crate) fn stack(subject: Rc<dyn Subject>, format: Format) -> Result<Printout, Error> {
    let (mut snapshot, style) = (subject.snapshot(), subject.style());
    check_has_blanks(style, || snapshot.has_blanks())?;
    let hints = take_spoilers(style, &mut snapshot.remarks);
    let description = snapshot.description();
    let printout = match format {
        Format::Text => {
            Ok(Printout::of_text(description, text::stack::text(&snapshot, style.pen())))
        }
        Format::Json => {
            let subject = Rc::clone(&subject);
            Ok(Printout::new(description, move |out| subject.write_stack_json(out)))
        }
        drawn => {
            let sheet = figure::stack::sheet(&snapshot);
            let figure = match style.paper {
                Some(paper) => {
                    figure::paper::page(paper, &subject.assignment(Topic::Stack), [sheet], style)?
                }
                None => sheet.finish(style),
            };
            Printout::of_figure(figure, drawn, style)
        }
    };
    Ok(printout?.with_hints(hints))
}

pub(crate) fn timeline(subject: &dyn Subject, format: Format) -> Result<Printout, Error> {
    if format == Format::Text {
        let run = run_within(Some(format::TEXT_TIMELINE_LIMIT), subject, Room::Bar)?;
        let text = text::timeline::text(&run, subject.style().pen());
        let printout = Printout::of_text(run.describe(figure::timeline::PICTURE), text);
        return Ok(printout.legible_if(text::timeline::fits_a_page(&run)));
    }
    let figure = figure::timeline::sheet(&run_within(format.call_limit(), subject, Room::Page)?)
        .finish(subject.style());
    let fits = figure::is_readable_on_a_slide(figure.drawing.width, figure.drawing.height);
    Ok(Printout::of_figure(figure, format, subject.style())?.legible_if(fits))
}
