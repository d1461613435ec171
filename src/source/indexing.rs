//! Where a function's source uses its variables as indices.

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
    /// `None` stands for any other expression.
    pub(crate) indices: Vec<Option<Index>>,
}

/// `c` or `c + 1`
#[derive(Clone, PartialEq)]
pub(crate) struct Index {
    pub(crate) variable: String,
    pub(crate) offset: i32,
}

/// A longer chain of fields or of subscripts is not followed, so that the work stays linear.
const LONGEST_CHAIN: usize = 16;

impl Indexing {
    pub(super) fn of(function: Node) -> Self {
        let mut indexing = Self::default();
        for node in own_nodes(function) {
            let lookup = Lookup::at(node).filter(|it| !indexing.lookups.contains(it));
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
    fn at(node: Node) -> Option<Self> {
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
        Some(Self { container: path(container)?, indices })
    }
}

impl Index {
    fn at(node: Node) -> Option<Self> {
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

/// Returns the nodes of a function's body, without those of the named functions inside it.
pub(super) fn own_nodes(function: Node) -> impl Iterator<Item = Node> {
    let body = function.field("body").into_iter();
    body.flat_map(|body| body.descendants_outside(|it| it.is(Construct::Function)))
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

/// Returns the names in `self.grid`, or `None` for an expression that is more than names.
pub(super) fn path(mut node: Node) -> Option<Vec<String>> {
    let mut names = Vec::new();
    while let Some((object, field)) = node.member_access().filter(|_| names.len() < LONGEST_CHAIN) {
        names.push(field);
        node = object;
    }
    (node.is(Construct::Name) || node.is(Construct::This)).then(|| names.push(node))?;
    Some(names.into_iter().rev().map(|name| name.text().into()).collect())
}
