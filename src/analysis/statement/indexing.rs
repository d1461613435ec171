//! Where a function's source uses its variables as indices.

use super::body::FunctionBody;
use super::term::{Term, TermKind};

/// The methods with which Java, C++ and Python look up an item by their first argument.
const LOOKUPS: [&str; 8] =
    ["charAt", "get", "set", "at", "put", "containsKey", "getOrDefault", "count"];

#[derive(Default)]
pub(crate) struct Indexing {
    pub(crate) lookups: Vec<Lookup>,
    /// For each call in it: the function's name, and the variable that each argument is made from.
    pub(crate) calls: Vec<(String, Vec<Option<Index>>)>,
}

/// `self.grid[r][c + 1]`
#[derive(PartialEq)]
pub(crate) struct Lookup {
    pub(crate) container: Vec<String>,
    /// `None` stands for any other expression.
    pub(crate) indices: Vec<Option<Index>>,
}

/// `c` or `c + 1`
#[derive(Clone, PartialEq)]
pub(crate) struct Index {
    pub(crate) variable: String,
    pub(crate) offset: i32,
}

impl Indexing {
    pub(super) fn of(body: &FunctionBody) -> Self {
        let mut indexing = Self::default();
        for term in body.statements.iter().flat_map(|statement| statement.term.all()) {
            let lookup = lookup(body, term)
                .filter(|it| !it.indices.is_empty() && !indexing.lookups.contains(it));
            indexing.lookups.extend(lookup);
            if let TermKind::Call { name, has_receiver } = &term.kind {
                let arguments =
                    term.parts[usize::from(*has_receiver)..].iter().map(|it| index(body, it));
                indexing.calls.push((name.clone(), arguments.collect()));
            }
        }
        indexing
    }
}

fn lookup(body: &FunctionBody, term: &Term) -> Option<Lookup> {
    let term = term.without_brackets();
    let (container, indices) = match (&term.kind, &term.parts[..]) {
        (TermKind::Item | TermKind::Place, [container, indices @ ..]) if !indices.is_empty() => {
            (container, indices)
        }
        (TermKind::Call { name, has_receiver: true }, [container, index, ..])
            if LOOKUPS.contains(&&**name) =>
        {
            (container, std::slice::from_ref(index))
        }
        // In C, `a + i` is the address of `a[i]`.
        (TermKind::Operator(sign), [array, index])
            if body.is_c() && sign == "+" && index.kind == TermKind::Name =>
        {
            (array, std::slice::from_ref(index))
        }
        _ => return Some(Lookup { container: path(body, term)?, indices: Vec::new() }),
    };
    let mut outer = lookup(body, container)?;
    outer.indices.extend(indices.iter().map(|it| index(body, it)));
    Some(outer)
}

fn path(body: &FunctionBody, term: &Term) -> Option<Vec<String>> {
    match (&term.kind, &term.parts[..]) {
        (TermKind::Name, _) => Some(vec![body.text(term.span.clone()).into()]),
        (TermKind::Field(name), [owner]) => Some([path(body, owner)?, vec![name.clone()]].concat()),
        _ => None,
    }
}

fn index(body: &FunctionBody, term: &Term) -> Option<Index> {
    let (term, text) = (term.without_brackets(), |term: &Term| body.text(term.span.clone()));
    let (variable, offset) = match (&term.kind, &term.parts[..]) {
        (TermKind::Operator(sign), [variable, number]) if sign == "+" || sign == "-" => {
            (variable, format!("{sign}{}", text(number)).parse().ok()?)
        }
        _ => (term, 0),
    };
    (variable.kind == TermKind::Name).then(|| Index { variable: text(variable).into(), offset })
}
