//! Where a function's source uses its variables as indices.

use super::bindings::{Bindings, LONGEST_CHAIN, own_nodes, path};
use super::construct::Construct;
use super::node::Node;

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
    /// The same, but with `self.grid` in place of a local name for it.
    pub(crate) original: Vec<String>,
    /// `None` stands for any other expression.
    pub(crate) indices: Vec<Option<Index>>,
    /// Whether it is `a + i`, which may point just past the items.
    pub(crate) is_an_address: bool,
}

/// `c` or `c + 1`
#[derive(Clone, PartialEq)]
pub(crate) struct Index {
    pub(crate) variable: String,
    pub(crate) offset: i32,
}

impl Indexing {
    pub(super) fn of(function: Node) -> Self {
        let (mut indexing, bindings) = (Self::default(), Bindings::of(function));
        for node in own_nodes(function) {
            let lookup = Lookup::at(node, &bindings).filter(|it| !indexing.lookups.contains(it));
            indexing.lookups.extend(lookup);
            if let Some(call) = node.as_call() {
                let arguments = call.arguments().into_iter().map(Index::at);
                indexing.calls.push((call.name.into(), arguments.collect()));
            }
        }
        indexing
    }
}

impl Lookup {
    /// Returns `None` unless the container and all the indices are parameters.
    pub(super) fn in_names_of_caller(
        &self,
        passed_as: impl Fn(&str) -> Option<Index>,
    ) -> Option<Self> {
        let mut container = self.container.clone();
        container[0] = passed_as(&container[0]).filter(|it| it.offset == 0)?.variable;
        let passed_index = |index: &Option<Index>| {
            let index = index.as_ref().filter(|it| it.offset == 0)?;
            passed_as(&index.variable).map(Some)
        };
        let indices = self.indices.iter().map(passed_index).collect::<Option<_>>()?;
        Some(Self { original: container.clone(), container, indices, ..*self })
    }

    fn at(node: Node, bindings: &Bindings) -> Option<Self> {
        let (mut container, mut indices) = (node, Vec::new());
        while let Some((outer, own)) = item_access(container) {
            // Adding a constant to a pointer says nothing of a variable.
            let is_a_sum = container.is(Construct::Operation);
            (indices.len() < LONGEST_CHAIN && (!is_a_sum || own[0].is(Construct::Name)))
                .then_some(())?;
            // `memo[(i, j)]` has two indices, as `memo[i, j]` has.
            let own = match own[..] {
                [tuple] if tuple.is(Construct::Collection) => tuple.parts().collect(),
                _ => own,
            };
            indices.splice(..0, own.into_iter().map(Index::at));
            container = outer.without_brackets();
        }
        (!indices.is_empty()).then_some(())?;
        let container = path(container)?;
        let original = bindings.resolved(container.clone(), node);
        Some(Self { container, original, indices, is_an_address: node.is(Construct::Operation) })
    }
}

impl Index {
    pub(super) fn at(node: Node) -> Option<Self> {
        let passed = node.field("value").filter(|_| node.is(Construct::KeywordArgument));
        let node = passed.unwrap_or(node).without_brackets();
        let (variable, offset) = match node.operator() {
            sign @ ("+" | "-") => {
                let number = node.field("right")?.text();
                (node.field("left")?, format!("{sign}{number}").parse().ok()?)
            }
            _ => (node, 0),
        };
        variable.is(Construct::Name).then(|| Self { variable: variable.text().into(), offset })
    }
}

/// Returns the container and the indices of `a[i]` or `a.get(i)`. In C, `a + i` counts too, since it
/// is the address of `a[i]`.
pub(super) fn item_access(node: Node) -> Option<(Node, Vec<Node>)> {
    if node.is(Construct::Subscript) {
        let mut parts = node.parts();
        return Some((parts.next()?, parts.collect()));
    }
    if node.language.is_c_family() && node.operator() == "+" {
        return Some((node.field("left")?, vec![node.field("right")?]));
    }
    let call =
        node.as_call().filter(|it| node.language.table().lookup_methods.contains(&it.name))?;
    Some((call.receiver?, vec![*call.arguments().first()?]))
}
