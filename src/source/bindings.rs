//! The values that a function assigns to its variables, and the data that a name so stands for.

use super::construct::Construct;
use super::node::Node;

/// A longer chain of fields or of subscripts is not followed, so that the work stays linear.
pub(super) const LONGEST_CHAIN: usize = 16;

pub(super) struct Bindings<'a>(Vec<Binding<'a>>);

struct Binding<'a> {
    variable: &'a str,
    value: Node<'a>,
    /// The byte from which it holds. It is `None` for a step such as `i += 1`.
    holds_from: Option<usize>,
}

impl<'a> Bindings<'a> {
    pub(super) fn of(function: Node<'a>) -> Self {
        Self(own_nodes(function).flat_map(bindings_at).collect())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        self.0.iter().map(|it| (it.variable, it.value))
    }

    /// After `a = self.items`, the path `a` stands for `self.items`.
    pub(super) fn resolved(&self, names: Vec<String>, place: Node) -> Vec<String> {
        // The variable of `for row in grid` is no other name for the grid.
        let is_an_alias = |value: &Node| value.parent().is_none_or(|it| !is_a_loop(it));
        match self.latest(&names[0], place).filter(is_an_alias).and_then(path) {
            Some(start) => [&start, &names[1..]].concat(),
            None => names,
        }
    }

    /// Whether an index is a slice such as `:n`, or a variable that counts from a number.
    pub(super) fn starts_at_a_constant(&self, index: Node) -> bool {
        if index.is(Construct::Slice) {
            return index.child(0).is_some_and(|it| !it.is_named() || it.is(Construct::Number));
        }
        // Adding a number to such a variable changes nothing.
        let has_an_offset = index.field("right").is_some_and(|it| it.is(Construct::Number));
        let variable = index.field("left").filter(|_| has_an_offset).unwrap_or(index);
        let Some(value) = self.latest(variable.text(), index) else { return false };
        match value.as_call().filter(|call| call.name == "range").map(|call| call.arguments()) {
            Some(ends) => ends.len() < 2 || ends[0].is(Construct::Number),
            None => value.is(Construct::Number),
        }
    }

    /// Returns the value that is assigned last in the source before a place.
    fn latest(&self, variable: &str, place: Node) -> Option<Node<'a>> {
        let earlier = self.0.iter().filter(|it| {
            it.variable == variable && it.holds_from.is_some_and(|from| from <= place.start_byte())
        });
        earlier.max_by_key(|it| it.holds_from).map(|it| it.value)
    }
}

fn is_a_loop(node: Node) -> bool {
    node.is(Construct::ForEach) || node.is(Construct::ComprehensionLoop)
}

/// In `i, j = lo, hi`, each target gets only its own value.
fn bindings_at<'a>(node: Node<'a>) -> Vec<Binding<'a>> {
    let Some((target, Some(value))) = node.binding() else { return Vec::new() };
    let target = target.declarators().last().unwrap_or(target);
    let pairs: Vec<(Node, Node)> = match target.construct() {
        Construct::Name => vec![(target, value)],
        Construct::Subscript | Construct::Field => Vec::new(),
        _ if value.is(Construct::Collection) => target.parts().zip(value.parts()).collect(),
        _ => Vec::new(),
    };
    // A comprehension's loop stands after the expression that uses its variable.
    let holds_from = match node.parent().filter(|_| node.is(Construct::ComprehensionLoop)) {
        Some(comprehension) => comprehension.start_byte(),
        None => value.end_byte(),
    };
    let binding = |(target, value): (Node<'a>, Node<'a>)| {
        let is_a_step = !["", "=", ":="].contains(&node.operator())
            || value.names().any(|it| it.text() == target.text());
        Binding { variable: target.text(), value, holds_from: (!is_a_step).then_some(holds_from) }
    };
    pairs.into_iter().map(binding).collect()
}

/// Returns the nodes of a function's body, without those of the named functions inside it.
pub(super) fn own_nodes(function: Node) -> impl Iterator<Item = Node> {
    let body = function.field("body").into_iter();
    body.flat_map(|body| body.descendants_outside(|it| it.is(Construct::Function)))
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
