//! An expression of any of the four languages, with only the differences that filling it in needs.

use std::ops::Range;

use super::call::Call;
use super::construct::Construct;
use super::node::Node;

/// Deeper syntax is left as it is written, so that our own stack is safe.
const MOST_NESTING: usize = 100;

pub(crate) struct Term {
    pub(crate) span: Range<usize>,
    pub(crate) kind: TermKind,
    pub(crate) parts: Vec<Term>,
}

#[derive(PartialEq, Eq)]
pub(crate) enum TermKind {
    Name,
    Literal(Construct),
    /// The parts are the container and the index.
    Item,
    /// The one part is the object that has the field.
    Field(String),
    /// `*p`, whose one part is the pointer.
    Target,
    /// Any receiver is the first part, and the arguments are the others.
    Call {
        name: String,
        has_receiver: bool,
    },
    Operator(String),
    /// The condition, and the two that it chooses between.
    Choice,
    /// `and` or `or`. Its second part does not run if the first has this truth value.
    ShortCircuit {
        ends_at: bool,
    },
    /// Python's `not`, or a chain of comparisons with their signs.
    Test(Vec<String>),
    Brackets,
    /// It is assigned to, or its address is taken. The parts are those of a lookup.
    Place,
    /// It may run any number of times, as the body of a comprehension does.
    Repeated,
    /// Its parts run in the order in which they are written, in every language.
    Sequence,
    /// Nothing inside may be replaced, as in a string or after `sizeof`.
    Fixed,
    Comment,
    Other,
}

impl Term {
    pub(super) fn of(node: Node) -> Self {
        TermReader { nesting: 0 }.term(node)
    }

    /// Returns the term itself and all that it holds.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Term> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let term = pending.pop()?;
            pending.extend(term.parts.iter().rev());
            Some(term)
        })
    }

    pub(crate) fn called_name(&self) -> Option<&str> {
        if let TermKind::Call { name, .. } = &self.kind { Some(name) } else { None }
    }

    /// Whether this statement is nothing but the given term, and perhaps a semicolon.
    pub(crate) fn is_only(&self, inner: &Term) -> bool {
        let is_a_wrapper = self.kind == TermKind::Other && self.span.start == inner.span.start;
        self.span == inner.span
            || is_a_wrapper && matches!(&self.parts[..], [only] if only.span == inner.span)
    }

    pub(crate) fn without_brackets(&self) -> &Term {
        match (&self.kind, &self.parts[..]) {
            (TermKind::Brackets, [inner]) => inner.without_brackets(),
            _ => self,
        }
    }
}

#[derive(Clone, Copy)]
struct TermReader {
    nesting: usize,
}

impl TermReader {
    fn term(self, node: Node) -> Term {
        let inner = Self { nesting: self.nesting + 1 };
        let (kind, parts) = if self.nesting < MOST_NESTING {
            inner.read(node)
        } else {
            (TermKind::Fixed, Vec::new())
        };
        Term { span: node.byte_range(), kind, parts }
    }

    fn terms<'a>(self, nodes: impl IntoIterator<Item = Node<'a>>) -> Vec<Term> {
        nodes.into_iter().map(|node| self.term(node)).collect()
    }

    /// Comments are among these, so that they can be left out when the term is written.
    fn named_parts(self, node: Node) -> Vec<Term> {
        self.terms(node.children().filter(|it| it.is_named()))
    }

    fn read(self, node: Node) -> (TermKind, Vec<Term>) {
        use Construct::*;
        if let Some(call) = node.as_call() {
            return self.call(call);
        }
        if let Some((object, name)) = node.member_access() {
            return (TermKind::Field(name.text().into()), self.terms([object]));
        }
        if let Some((target, value)) = node.binding() {
            let parts = [place(self.term(target))].into_iter().chain(self.terms(value));
            return (TermKind::Other, parts.collect());
        }
        let all = |kind: TermKind| (kind, self.named_parts(node));
        match node.construct() {
            Name | This => (TermKind::Name, Vec::new()),
            // Besides a comment, this may be a backslash that continues a line.
            _ if node.is_extra() && !node.is_error() => all(TermKind::Comment),
            String if node.children().any(|it| it.is(Interpolation)) => all(TermKind::Fixed),
            literal @ (Null | Boolean | Number | Character | String) => {
                (TermKind::Literal(literal), Vec::new())
            }
            Subscript => all(TermKind::Item),
            PointerOperation if node.operator() == "*" => all(TermKind::Target),
            PointerOperation | Increment => {
                (TermKind::Other, self.named_parts(node).into_iter().map(place).collect())
            }
            Operation => match node.operator() {
                "&&" | "and" => all(TermKind::ShortCircuit { ends_at: false }),
                "||" | "or" => all(TermKind::ShortCircuit { ends_at: true }),
                sign => all(TermKind::Operator(sign.into())),
            },
            Test => all(TermKind::Test(node.operators().map(|it| it.text().into()).collect())),
            Conditional => match node.branches().filter(|_| node.named_child_count() == 3) {
                Some(branches) => (TermKind::Choice, self.terms(branches)),
                None => all(TermKind::Fixed),
            },
            Brackets => all(TermKind::Brackets),
            KeywordArgument => (TermKind::Other, self.terms(node.field("value"))),
            Comprehension => self.comprehension(node),
            Declaration | Comma => all(TermKind::Sequence),
            Lambda | Switch | Unevaluated | QualifiedName | Members | Error => all(TermKind::Fixed),
            _ => all(TermKind::Other),
        }
    }

    fn call(self, call: Call) -> (TermKind, Vec<Term>) {
        let mut parts = self.terms(call.receiver);
        match call.argument_list {
            Some(list) if list.is(Construct::Arguments) => parts.extend(self.named_parts(list)),
            lone => parts.extend(self.terms(lone)),
        }
        (TermKind::Call { name: call.name.into(), has_receiver: call.receiver.is_some() }, parts)
    }

    /// Only what its first loop runs over is worked out once.
    fn comprehension(self, node: Node) -> (TermKind, Vec<Term>) {
        let first_loop = node.children().find(|it| it.is(Construct::ComprehensionLoop));
        let part = |child: Node| match self.term(child) {
            term if Some(child) == first_loop => term,
            term => Term { span: term.span.clone(), kind: TermKind::Repeated, parts: vec![term] },
        };
        (TermKind::Sequence, node.children().filter(|it| it.is_named()).map(part).collect())
    }
}

/// Marks a term as assigned to. A pattern such as `a, b` becomes as many places.
pub(super) fn place(target: Term) -> Term {
    let parts = match target.kind {
        TermKind::Name => Vec::new(),
        TermKind::Item | TermKind::Field(_) | TermKind::Target => target.parts,
        _ => return Term { parts: target.parts.into_iter().map(place).collect(), ..target },
    };
    Term { span: target.span, kind: TermKind::Place, parts }
}
