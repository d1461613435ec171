//! A node of a syntax tree, which knows its language and its text.

use std::iter::{from_fn, once, successors};
use std::ops::Deref;

use super::construct::Construct;
use super::language::Language;

/// Its position, its kind and its flags are those of tree-sitter's node.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) raw: tree_sitter::Node<'a>,
    pub(crate) language: Language,
    /// The text of the whole file.
    pub(super) code: &'a str,
}

impl<'a> Deref for Node<'a> {
    type Target = tree_sitter::Node<'a>;

    fn deref(&self) -> &Self::Target {
        &self.raw
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<'a> Node<'a> {
    pub(crate) fn construct(self) -> Construct {
        self.language.construct(self.kind_id())
    }

    pub(crate) fn is(self, construct: Construct) -> bool {
        self.construct() == construct
    }

    pub(crate) fn text(self) -> &'a str {
        self.code.get(self.byte_range()).unwrap_or_default()
    }

    /// Lines are counted from 1.
    pub(crate) fn line(self) -> usize {
        self.start_position().row + 1
    }

    pub(crate) fn last_line(self) -> usize {
        self.end_position().row + 1
    }

    pub(super) fn with(self, raw: tree_sitter::Node<'a>) -> Self {
        Self { raw, ..self }
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.raw.parent().map(|it| self.with(it))
    }

    pub(crate) fn child(self, index: usize) -> Option<Self> {
        self.raw.child(index).map(|it| self.with(it))
    }

    /// Returns the child that has this role in the grammar, such as `body`.
    pub(crate) fn field(self, name: &str) -> Option<Self> {
        self.raw.child_by_field_name(name).map(|it| self.with(it))
    }

    /// Returns the first of these fields that it has, for a role that the grammars name differently.
    pub(crate) fn any_field(self, names: &[&str]) -> Option<Self> {
        names.iter().find_map(|name| self.field(name))
    }

    /// Returns all the children that have this role.
    pub(crate) fn fields(self, name: &str) -> Vec<Self> {
        self.raw.children_by_field_name(name, &mut self.walk()).map(|it| self.with(it)).collect()
    }

    pub(crate) fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        let children = self.raw.children(&mut self.walk()).map(|it| self.with(it)).collect();
        Vec::into_iter(children)
    }

    /// Returns its children without punctuation, keywords and comments.
    pub(crate) fn parts(self) -> impl DoubleEndedIterator<Item = Self> {
        self.children().filter(|it| it.is_named() && (!it.is_extra() || it.is_error()))
    }

    pub(crate) fn following_token(self) -> Option<Self> {
        let next = once(self).chain(self.ancestors()).find_map(|it| it.raw.next_sibling())?;
        successors(Some(self.with(next)), |it| it.child(0)).last()
    }

    /// The nearest comes first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |it| it.parent())
    }

    /// Returns the node itself and all that it holds, in the order of the source.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        self.descendants_outside(|_| false)
    }

    /// Like `descendants`, but does not look inside the inner nodes that `is_closed` accepts.
    pub(crate) fn descendants_outside(
        self,
        is_closed: impl Fn(Self) -> bool,
    ) -> impl Iterator<Item = Self> {
        let (mut cursor, mut is_done) = (self.raw.walk(), false);
        from_fn(move || {
            let node = (!is_done).then(|| self.with(cursor.node()))?;
            let has_entered = (node == self || !is_closed(node)) && cursor.goto_first_child();
            while !has_entered && !is_done && !cursor.goto_next_sibling() {
                is_done = !cursor.goto_parent();
            }
            Some(node)
        })
    }

    /// Returns the names of the variables, fields and functions in it.
    pub(crate) fn names(self) -> impl Iterator<Item = Self> {
        self.descendants().filter(|it| it.is(Construct::Name) || it.is(Construct::MemberName))
    }

    pub(crate) fn without_brackets(self) -> Self {
        let inner = |it: &Self| it.is(Construct::Brackets).then(|| it.parts().next())?;
        successors(Some(self), inner).last().unwrap_or(self)
    }

    /// Returns the node and each that leads from it to the name that it declares: `int *f(x)`,
    /// `*f(x)`, `f(x)`, `f`.
    pub(crate) fn declarators(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |node| match node.kind() {
            "reference_declarator" | "parenthesized_declarator" | "variadic_declarator" => {
                node.parts().next()
            }
            _ => node.field("declarator"),
        })
    }

    /// Returns `f` for `Tree::f`, and for a definition or a parameter of that name.
    pub(crate) fn own_name(self) -> Self {
        let declared = self.declarators().last();
        successors(declared, |it| it.field("name")).last().unwrap_or(self)
    }

    pub(crate) fn is_static(self) -> bool {
        let mut heading = self.descendants().take_while(|it| *it != self.own_name());
        self.is(Construct::Function) && heading.any(|it| it.kind() == "static")
    }

    /// Whether it is a statement that is only a string.
    pub(crate) fn is_docstring(self) -> bool {
        self.is(Construct::ExpressionStatement)
            && self.child(0).is_some_and(|it| it.is(Construct::String))
    }

    /// If this node is the inside of a string, or a header's name in angle brackets, returns that text.
    pub(crate) fn string_text(self) -> Option<&'a str> {
        match self.construct() {
            Construct::StringText => Some(self.text()),
            Construct::String => self.text().strip_prefix('<')?.strip_suffix('>'),
            _ => None,
        }
    }

    /// Returns the sign of an operation or an assignment, and nothing for any other node.
    pub(crate) fn operator(self) -> &'a str {
        self.any_field(&["operator", "operators"]).map_or("", Self::text)
    }

    /// Returns the signs of an operation or an assignment. A chain of comparisons has several.
    pub(crate) fn operators(self) -> impl Iterator<Item = Self> {
        let is_an_operation = !self.is(Construct::PointerOperation) && !self.is(Construct::Field);
        let roles = ["operator", "operators"].into_iter().filter(move |_| is_an_operation);
        roles.flat_map(move |role| self.fields(role))
    }

    /// Returns the target and the value of an assignment, an initializer or a loop over items.
    pub(crate) fn binding(self) -> Option<(Self, Option<Self>)> {
        use Construct::{Assignment, AugmentedAssignment, ComprehensionLoop, ForEach, Initializer};
        let binds = [Assignment, AugmentedAssignment, Initializer, ForEach, ComprehensionLoop];
        binds.contains(&self.construct()).then_some(())?;
        Some((
            self.any_field(&["left", "name", "declarator"])?,
            self.any_field(&["right", "value"]),
        ))
    }

    /// Returns the condition of a conditional expression, and the two values that it chooses between.
    pub(super) fn branches(self) -> Option<[Self; 3]> {
        let [first, second, third] = self.parts().collect::<Vec<_>>().try_into().ok()?;
        // Python writes the condition in the middle.
        let starts_with_condition = self.field("condition").is_some();
        Some(if starts_with_condition { [first, second, third] } else { [second, first, third] })
    }

    /// Returns the object and the name in `object.name` or `object->name`.
    pub(super) fn member_access(self) -> Option<(Self, Self)> {
        self.is(Construct::Field).then_some(())?;
        self.any_field(&["object", "argument"]).zip(self.any_field(&["attribute", "field"]))
    }
}
