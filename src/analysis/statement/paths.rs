//! The orders in which a line can make its calls.

use crate::source::{Statement, Term, TermKind};

/// A line with more than these is shown as it is written.
const MOST_PATHS: usize = 256;

/// A call in the source, with the index of its statement on the line.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) statement: usize,
    pub(super) term: &'a Term,
}

impl PartialEq for Site<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.term.span == other.term.span
    }
}

/// One way through a line.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Path<'a> {
    pub(super) sites: Vec<Site<'a>>,
    /// The statement by which it leaves the function, if it does.
    pub(super) returns_by: Option<usize>,
}

pub(super) struct PathFinder<'a> {
    /// Whether calls of this name are in the recording.
    pub(super) is_shown: &'a dyn Fn(&str) -> bool,
    /// C leaves the order of operands and of arguments to the compiler.
    pub(super) is_order_free: bool,
}

type Orders<'a> = Vec<Vec<&'a Term>>;

impl PathFinder<'_> {
    /// Of several statements, any may be passed over. `None` if there are too many ways, or no end to them.
    pub(super) fn paths<'a>(&self, line: &'a [Statement]) -> Option<Vec<Path<'a>>> {
        let mut paths = vec![Path::default()];
        for (index, statement) in line.iter().enumerate() {
            let (orders, mut longer) = (self.orders(&statement.term)?, Vec::new());
            for path in paths.iter().filter(|path| path.returns_by.is_none()) {
                longer.extend(orders.iter().map(|order| {
                    let sites = order.iter().map(|&term| Site { statement: index, term });
                    let sites = path.sites.iter().copied().chain(sites).collect();
                    Path { sites, returns_by: statement.returns.then_some(index) }
                }));
            }
            for path in longer {
                paths.extend((!paths.contains(&path)).then_some(path));
            }
            (paths.len() <= MOST_PATHS).then_some(())?;
        }
        Some(paths)
    }

    pub(super) fn is_site(&self, term: &Term) -> bool {
        term.called_name().is_some_and(self.is_shown)
    }

    fn orders<'a>(&self, term: &'a Term) -> Option<Orders<'a>> {
        if !term.all().any(|inner| self.is_site(inner)) {
            return Some(vec![Vec::new()]);
        }
        let parts: Vec<Orders> =
            term.parts.iter().map(|it| self.orders(it)).collect::<Option<_>>()?;
        let inside = match (&term.kind, &parts[..]) {
            (TermKind::Repeated | TermKind::Fixed, _) => return None,
            (TermKind::Choice, [condition, one, other]) => {
                in_turn(&[condition.clone(), [&one[..], other].concat()])?
            }
            (TermKind::ShortCircuit { .. }, [first, second]) => {
                in_turn(&[first.clone(), [&[Vec::new()], &second[..]].concat()])?
            }
            (kind, _) if self.is_order_free && *kind != TermKind::Sequence => in_any_order(parts)?,
            _ => in_turn(&parts)?,
        };
        if self.is_site(term) { in_turn(&[inside, vec![vec![term]]]) } else { Some(inside) }
    }
}

fn in_turn<'a>(parts: &[Orders<'a>]) -> Option<Orders<'a>> {
    parts.iter().try_fold(vec![Vec::new()], |starts: Orders, part| {
        let joined =
            starts.iter().flat_map(|start| part.iter().map(move |end| [&start[..], end].concat()));
        (starts.len() * part.len() <= MOST_PATHS).then(|| joined.collect())
    })
}

fn in_any_order(mut parts: Vec<Orders>) -> Option<Orders> {
    parts.retain(|part| part.iter().any(|order| !order.is_empty()));
    if parts.len() < 2 {
        return in_turn(&parts);
    }
    let mut orders = Vec::new();
    for first in 0..parts.len() {
        let mut rest = parts.clone();
        let first = rest.remove(first);
        orders.extend(in_turn(&[first, in_any_order(rest)?])?);
        (orders.len() <= MOST_PATHS).then_some(())?;
    }
    Some(orders)
}
