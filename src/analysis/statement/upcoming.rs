//! The statement that a call is about to run, with the values that it will read.

use super::fill::Filler;
use super::filled::{FilledStatement, Piece};
use super::frame::FrameValues;
use super::scope::Scope;
use crate::source::{Statement, Term, TermKind};

/// The frame's call has a line at this event.
pub(super) fn statement_at(frame: FrameValues, event: usize) -> Option<FilledStatement> {
    let FrameValues { recording, body, may_have_floats, index } = frame;
    let start = recording.start_at(event)?;
    let (on_line, offset) = (body.on_line(start.line), body.offset_of(start.line, start.column)?);
    let statement = on_line.iter().rfind(|it| it.term.span.start <= offset).or(on_line.first())?;
    let whole = &statement.term;
    let code = |span| Piece::Unknown(vec![Piece::Code(body.text(span).into())]);
    let previous = || recording.start_at(recording.previous_line(event)?);
    if statement.is_for_each && previous().is_some_and(|previous| previous >= start) {
        let pieces = vec![code(whole.span.clone())];
        return Some(FilledStatement { pieces, ..FilledStatement::default() });
    }

    let term = part_that_runs(statement, offset);
    let mut changed: Vec<&str> = body.names_changed_in(term).collect();
    if assigns_only_at_its_end(term) {
        changed.clear();
    }
    let locals = frame.locals_at(event);
    let now = Scope { body, locals: &locals, moment: recording.data.at(event), changed: &changed };
    // A call may change what the rest of the statement reads.
    let makes_a_call = term.all().any(|it| it.called_name().is_some());
    let moment = recording.end_of_line(event).and_then(|end| recording.data.at(end));
    let shares_locals = body.has_references || body.language.is_c_family();
    let later = moment.filter(|_| makes_a_call && shares_locals).map(|it| it.variables(index));
    // A variable that has gone out of scope by then keeps its value.
    let later_locals = later.map(|later| [later, &locals].concat());
    let afterwards = Scope { moment, locals: later_locals.as_deref().unwrap_or(&locals), ..now };
    let scopes: Vec<Scope> = [now].into_iter().chain(makes_a_call.then_some(afterwards)).collect();
    let filler = Filler { body, may_have_floats, scopes: &scopes, calls: &[], statement: term };
    let mut filled = FilledStatement { reads: filler.cells_read(), ..filler.fill() };
    filled.pieces.insert(0, code(whole.span.start..term.span.start));
    filled.pieces.push(code(term.span.end..whole.span.end));
    Some(filled)
}

/// The test in the head of a `for` loop runs by itself.
fn part_that_runs(statement: &Statement, offset: usize) -> &Term {
    let whole = &statement.term;
    let mut parts = whole.parts.iter().filter(|_| whole.kind == TermKind::Sequence);
    parts.find(|it| it.span.start == offset && offset > whole.span.start).unwrap_or(whole)
}

/// `i = i + 1` reads the old `i`. In `a[i++] = i`, no one value holds.
fn assigns_only_at_its_end(statement: &Term) -> bool {
    let places = statement.all().filter(|it| it.kind == TermKind::Place).count();
    let mut last_parts = std::iter::successors(Some(statement), |term| {
        term.parts.last().filter(|last| statement.span.end - last.span.end <= ";".len())
    });
    places == 1
        && last_parts
            .any(|it| matches!(&it.parts[..], [target, _] if target.kind == TermKind::Place))
}
