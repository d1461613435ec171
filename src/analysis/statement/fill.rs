//! Finding what is known about each part of a statement.

use std::ops::Range;

use super::filled::{FilledStatement, Known, Piece, Position, ReadCell};
use super::scope::Scope;
use crate::source::{Construct, FunctionBody, Term, TermKind};
use crate::value::{Kind, Value, ValueText};

/// A longer sequence is not copied into a statement.
const MOST_ITEMS: usize = 20;

/// What has become of a call in the statement.
pub(super) enum SiteState<'a> {
    Running,
    Returned { value: &'a ValueText, is_new: bool },
}

pub(super) struct Filler<'a> {
    pub(super) body: &'a FunctionBody,
    /// Whether the recording may have taken a float of C for an integer.
    pub(super) may_have_floats: bool,
    /// A value is known only if it is the same in all of these.
    pub(super) scopes: &'a [Scope<'a>],
    pub(super) calls: &'a [(&'a Term, SiteState<'a>)],
    pub(super) statement: &'a Term,
}

impl Filler<'_> {
    pub(super) fn fill(&self) -> FilledStatement {
        let pieces = self.pieces(self.statement, Position::Alone);
        let has_floats = self.has_a_float_literal() || pieces.iter().any(Piece::has_a_float);
        FilledStatement { pieces, divides: self.divides(), has_floats, ..Default::default() }
    }

    pub(super) fn cells_read(&self) -> Vec<ReadCell> {
        let (mut cells, mut pending) = (Vec::new(), vec![self.statement]);
        while let Some(term) = pending.pop() {
            let mut in_each_scope = self.scopes.iter().map(|scope| scope.cell(term));
            let cell = in_each_scope.next().flatten();
            let cell = cell.filter(|first| in_each_scope.all(|it| it.as_ref() == Some(first)));
            // The row of a cell, and that of a place which is assigned to, is not read as a whole.
            let skips_container = cell.is_some() || term.kind == TermKind::Place;
            cells.extend(cell);
            let runs = |part: &&Term| {
                let mut in_each_scope = self.scopes.iter().map(|it| it.parts_that_run(term));
                in_each_scope.all(|parts| parts.iter().any(|it| std::ptr::eq(*it, *part)))
            };
            pending.extend(term.parts.iter().skip(skips_container.into()).filter(runs));
        }
        cells
    }

    fn divides(&self) -> bool {
        self.statement.all().any(|it| matches!(&it.kind, TermKind::Operator(sign) if sign == "/"))
    }

    /// C's grammar has one kind of node for all numbers.
    fn has_a_float_literal(&self) -> bool {
        let mut numbers =
            self.statement.all().filter(|it| it.kind == TermKind::Literal(Construct::Number));
        numbers.any(|it| self.body.text(it.span.clone()).contains('.'))
    }

    fn pieces(&self, term: &Term, position: Position) -> Vec<Piece> {
        let is_site = |site: &Term| site.span == term.span && term.called_name().is_some();
        match self.calls.iter().find(|(site, _)| is_site(site)) {
            Some((_, SiteState::Running)) => return vec![Piece::Hole],
            Some(&(_, SiteState::Returned { value, is_new })) => {
                let value = self.with_declared_kind(value, term).unwrap_or_else(|| value.clone());
                return vec![Piece::Result { value, position, is_new }];
            }
            None => {}
        }
        let written = match term.kind {
            TermKind::Comment => Vec::new(),
            TermKind::Fixed => vec![Piece::Unknown(vec![self.code(term.span.clone())])],
            TermKind::Name | TermKind::Place | TermKind::Choice => {
                vec![Piece::Unknown(self.pieces_of_parts(term, position))]
            }
            _ => self.pieces_of_parts(term, position),
        };
        match self.known(term) {
            Some(value) => vec![Piece::Lookup { value, position, written }],
            None => written,
        }
    }

    fn pieces_of_parts(&self, term: &Term, position: Position) -> Vec<Piece> {
        let mut parts: Vec<(usize, &Term)> = term.parts.iter().enumerate().collect();
        parts.sort_by_key(|(_, part)| part.span.start);
        let (mut pieces, mut done) = (Vec::new(), term.span.start);
        for (index, part) in parts {
            pieces.push(self.code(done..part.span.start.max(done)));
            if term.kind == TermKind::Place && index == 0 && part.kind == TermKind::Name {
                pieces.push(self.code(part.span.clone()));
            } else {
                pieces.extend(self.pieces(part, position_of_part(term, index, position)));
            }
            done = part.span.end;
        }
        pieces.push(self.code(done..term.span.end.max(done)));
        pieces
    }

    fn code(&self, span: Range<usize>) -> Piece {
        Piece::Code(self.body.text(span).into())
    }

    fn known(&self, term: &Term) -> Option<Known> {
        use TermKind::{Call, Field, Item, Name, Target};
        matches!(term.kind, Name | Item | Field(_) | Target | Call { .. }).then_some(())?;
        let mut in_each_scope = self.scopes.iter().map(|&scope| known_in(scope, term));
        let first = in_each_scope.next()??;
        in_each_scope.all(|other| other.as_ref() == Some(&first)).then_some(())?;
        match first {
            Known::Single(value) => self.with_declared_kind(&value, term).map(Known::Single),
            sequence => Some(sequence),
        }
    }

    /// An old recording has C's float 2 as an integer, so its declaration must tell. Returns `None`
    /// if that matters to the statement and is not known.
    fn with_declared_kind(&self, value: &ValueText, term: &Term) -> Option<ValueText> {
        if !self.may_have_floats || value.kind != Kind::Integer || !self.divides() {
            return Some(value.clone());
        }
        let name = term.all().find_map(|it| match &it.kind {
            TermKind::Call { name, .. } | TermKind::Field(name) => Some(name.as_str()),
            _ => (it.kind == TermKind::Name).then(|| self.body.text(it.span.clone())),
        });
        let is_float = *self.body.is_float.get(name?)?;
        Some(if is_float { ValueText::new(Kind::Float, value) } else { value.clone() })
    }
}

fn position_of_part(term: &Term, index: usize, own: Position) -> Position {
    use TermKind::{Call, Field, Item, Operator, Place, Target};
    match (&term.kind, index) {
        (Item | Field(_) | Target | Place | Call { has_receiver: true, .. }, 0) => {
            Position::Container
        }
        // A minus sign binds more tightly than any operator after it but `**`.
        (Operator(sign), 0)
            if term.parts.len() == 2 && sign != "**" && own != Position::TightOperand =>
        {
            Position::Alone
        }
        (Operator(_), _) => Position::TightOperand,
        _ => Position::Alone,
    }
}

fn known_in(scope: Scope, term: &Term) -> Option<Known> {
    let whole =
        |value: &Value| value.as_text().filter(|it| it.is_whole && !it.has_object_number).cloned();
    let value = scope.value(term)?;
    let Some(id) = value.object() else { return whole(&value).map(Known::Single) };
    let object = scope.moment?.object(id).filter(|it| it.has_literal)?;
    (object.length <= MOST_ITEMS && !object.is_cut()).then_some(())?;
    let items = object.cells.iter().map(whole).collect::<Option<_>>()?;
    Some(Known::Sequence(items))
}
