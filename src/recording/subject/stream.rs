//! A recording's trace, worded line by line. That takes a third less memory and time than a `Run`.

use std::io::{self, Write};

use super::Recorded;
use super::call_tree::Nodes;
use super::outline::{self, Piece};
use crate::model::exercise::Blanks;
use crate::model::{Purpose, Subject};
use crate::recording::model::Event;
use crate::view::text::trace::Printer;

pub(super) fn write(subject: &Recorded, out: &mut dyn Write) -> io::Result<()> {
    let Recorded { recording, style, .. } = subject;
    let no_blanks = Blanks::default();
    let nodes = Nodes::new(subject, Purpose::Trace, &no_blanks);
    let mut printer = Printer::start(subject.max_depth, style.pen(), out)?;
    // Whether nothing more stands under the running call, from this event on.
    let is_over = |event: usize| match recording.events.get(event) {
        Some(Event::Leave(_)) => !style.returns,
        next => next.is_none(),
    };
    let (mut return_lines, mut follows_a_gap) = (Vec::new(), false);
    for (piece, progress) in outline::walk(recording, subject.gaps(Purpose::Trace)) {
        let (node, end) = match &piece {
            &Piece::Enter(call) => {
                (nodes.call(&recording.calls[call], None), recording.calls[call].life.end)
            }
            &Piece::Folded(call, lines) => {
                (nodes.call(&recording.calls[call], Some(lines)), progress.events)
            }
            Piece::ChainDown(gap) | Piece::Callees(gap) => (nodes.gap(gap), gap.life.end),
            Piece::Print { text, .. } => {
                printer.lines(&nodes.printed(text.clone()), is_over(progress.events))?;
                continue;
            }
            Piece::Leave(_) | Piece::ChainUp(_) => {
                printer.lines(return_lines.pop().flatten().as_slice(), true)?;
                printer.leave();
                continue;
            }
        };
        let (is_last, mut lines) = (follows_a_gap || is_over(end), node.face.lines.into_iter());
        follows_a_gap = matches!(piece, Piece::ChainDown(_));
        let name = lines.next().unwrap_or_default();
        if follows_a_gap || matches!(piece, Piece::Enter(_)) {
            printer.enter(node.depth, is_last)?;
            return_lines.push(lines.next());
        } else {
            printer.start_line(node.depth, is_last)?;
        }
        printer.words(&name)?;
        printer.end_line()?;
    }
    printer.finish(&subject.captions())
}
