//! A call as it is written.

use super::construct::Construct;
use super::node::Node;

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    /// The plain name, such as `f` for `Tree::f<int>`. It is empty if the function is computed.
    pub(crate) name: &'a str,
    /// The object of a method, or the expression that computes the function.
    pub(crate) receiver: Option<Node<'a>>,
    /// Python lets a lone generator stand in the place of the list.
    pub(crate) argument_list: Option<Node<'a>>,
}

impl<'a> Node<'a> {
    /// A `new` counts as a call of its type.
    pub(crate) fn as_call(self) -> Option<Call<'a>> {
        (self.is(Construct::Call) || self.is(Construct::New)).then_some(())?;
        let callee = self.any_field(&["function", "name", "type"])?;
        let (receiver, name) = match (callee.member_access(), callee.construct()) {
            (Some((object, method)), _) => (Some(object), plain_name(method)),
            (_, Construct::Call | Construct::Subscript | Construct::Brackets) => (Some(callee), ""),
            _ => (self.field("object"), plain_name(callee)),
        };
        Some(Call { name, receiver, argument_list: self.field("arguments") })
    }

    /// The outer calls come first.
    pub(crate) fn calls(self) -> impl Iterator<Item = Call<'a>> {
        self.descendants().filter_map(Self::as_call)
    }
}

impl<'a> Call<'a> {
    pub(crate) fn arguments(self) -> Vec<Node<'a>> {
        match self.argument_list {
            Some(list) if list.is(Construct::Arguments) => list.parts().collect(),
            lone => Vec::from_iter(lone),
        }
    }
}

fn plain_name<'a>(callee: Node<'a>) -> &'a str {
    let words = callee.descendants_outside(|it| it.is(Construct::TypeArguments));
    words.filter(|it| it.construct().is_name()).last().map_or("", Node::text)
}
