//! Finds the names by which a call knows its data. Labels, frames and pictures all use these.
//!
//! A variable names its value. An object that only holds other data gives way to its fields, so in a
//! method the grid `this.board` is `board`, and its second row is `board[1]`.
//!
//! Known problem: an object that lies more than one step beyond those names has no name.

mod changed_places;
mod followed_links;
mod on_stack;
mod path;

use std::rc::Rc;

pub(crate) use changed_places::{Action, NamedChange, name_changes};
pub(crate) use followed_links::FollowedLinks;
pub(crate) use on_stack::{Denotation, StackItem, StackNames};
pub(crate) use path::{Path, PathStep};

use foldhash::HashMap;

use super::shape::nodes::Nodes;
use crate::recording::data::{DataAtEvent, RESULT};
use crate::recording::model::unqualified;
use crate::source::Language;
use crate::value::{Object, ObjectId, ObjectKind, Value, named};

const MOST_NESTING: usize = 3;

pub(crate) struct NamedData<'a> {
    pub(crate) path: Path,
    pub(crate) value: &'a Value,
    /// Whether it is a field of an object, and not a variable.
    pub(crate) is_field: bool,
}

/// The name of an object. In C, it may be the name of a pointer that lies `offset` items into the object.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct ObjectName {
    path: Path,
    pub(super) offset: usize,
}

/// Names the data at one event.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub(crate) moment: DataAtEvent<'a>,
    pub(crate) nodes: &'a Nodes,
}

impl<'a> Names<'a> {
    /// Returns the data of a call's frame, and then the shared data.
    pub(crate) fn visible_to(self, call: usize) -> Vec<NamedData<'a>> {
        let mut visible = self.of_variables(self.moment.variables(call));
        visible.extend(self.of_variables(self.moment.shared()));
        visible
    }

    /// Gives each object near a call the first name that leads to it.
    pub(super) fn of_objects(self, call: usize) -> HashMap<ObjectId, ObjectName> {
        let variable = |(name, value): &'a (Rc<str>, Value)| {
            let is_implied = Language::is_receiver(name) && self.nodes.held_by(value).is_none();
            (if is_implied { Path::default() } else { Path::variable(Rc::clone(name)) }, value)
        };
        let variables = self.moment.variables(call).iter().chain(self.moment.shared());
        let mut near: Vec<(Path, &Value)> = variables.map(variable).collect();
        near.extend(self.visible_to(call).into_iter().map(|it| (it.path, it.value)));

        let mut further = Vec::new();
        for (path, value) in near.iter().filter(|(path, _)| !path.steps().is_empty()) {
            let parts = self.moment.target(&self.nodes.direct(value)).into_iter().flat_map(parts);
            further.extend(parts.map(|(step, part)| (path.then(step), part)));
        }
        let mut names = HashMap::default();
        for (path, value) in near.into_iter().chain(further) {
            if let Value::Reference { object, offset } = self.nodes.direct(value) {
                names.entry(object).or_insert(ObjectName { path, offset: offset as usize });
            }
        }
        names
    }

    /// Returns the variable of the call that holds this node, since that names the node best.
    pub(crate) fn variable_holding_node(self, call: usize, value: &Value) -> Option<&'a str> {
        self.nodes.held_by(value)?;
        self.moment.variables(call).iter().find(|(_, it)| it == value).map(|(name, _)| &**name)
    }

    fn of_variables(self, variables: &'a [(Rc<str>, Value)]) -> Vec<NamedData<'a>> {
        self.of_chosen_variables(variables, |_| true)
    }

    fn of_chosen_variables(
        self,
        variables: &'a [(Rc<str>, Value)],
        is_chosen: impl Fn(&Value) -> bool,
    ) -> Vec<NamedData<'a>> {
        let start = |(name, value): &'a (Rc<str>, Value)| {
            let name = if **name == *RESULT { "returned".into() } else { Rc::clone(name) };
            (Path::variable(name), value, 0)
        };
        let chosen = variables.iter().filter(|(_, value)| is_chosen(value));
        let mut pending: Vec<_> = chosen.rev().map(start).collect();
        let mut found = Vec::new();
        while let Some((path, value, nesting)) = pending.pop() {
            let (is_field, is_receiver) =
                (nesting > 0, path.as_variable().is_some_and(Language::is_receiver));
            let wrapper = self.wrapper(value, is_receiver).filter(|_| nesting < MOST_NESTING);
            if let Some(value) = self.moment.target(value).and_then(Object::as_pointer) {
                found.push(NamedData { path: path.then(PathStep::Dereference), value, is_field });
            } else if let Some(wrapper) = wrapper {
                let first = pending.len();
                for (field, value) in wrapper.fields() {
                    let path = match is_receiver && named(variables, field).is_none() {
                        true => Path::variable(Rc::clone(field)),
                        false => path.then(PathStep::Field(Rc::clone(field))),
                    };
                    pending.insert(first, (path, value, nesting + 1));
                }
            } else {
                found.push(NamedData { path, value, is_field });
            }
        }
        found
    }

    /// Returns the object if it only wraps other data. A node does not, nor does a record of plain values.
    fn wrapper(self, value: &Value, is_receiver: bool) -> Option<&'a Object> {
        let object = self.moment.target(value).filter(|it| !it.is_container())?;
        let holds_data = is_receiver || object.cells.iter().any(|cell| cell.object().is_some());
        (holds_data && self.nodes.held_by(value).is_none()).then_some(object)
    }
}

/// Returns the cells of an object that refer to other objects, each with the step that leads to it.
fn parts(object: &Object) -> Vec<(PathStep, &Value)> {
    let mut parts: Vec<(PathStep, &Value)> = match object.kind {
        _ if object.has_items() => (0..).map(PathStep::Index).zip(&object.cells).collect(),
        ObjectKind::Map => {
            object.entries().map(|(key, value)| (PathStep::Key(key.clone()), value)).collect()
        }
        _ => object.fields().map(|(name, it)| (PathStep::Field(Rc::clone(name)), it)).collect(),
    };
    parts.retain(|(_, value)| value.object().is_some());
    parts
}

/// Finds the value that the source means by `grid`, `self.grid` or `Maze.GRID` in a call.
pub(crate) fn look_up<'a>(
    moment: DataAtEvent<'a>,
    call: usize,
    path: &[String],
) -> Option<&'a Value> {
    let (locals, (first, fields)) = (moment.variables(call), path.split_first()?);
    let field = |value: &Value, name: &str| moment.target(value)?.field(name);
    let shared = |name: &str| {
        let is_named = |whole: &str| unqualified(whole) == name;
        moment.shared().iter().find(|(whole, _)| is_named(whole)).map(|(_, value)| value)
    };
    let mut implied = locals.iter().filter(|(name, _)| name.rsplit('.').next() == Some("this"));
    let start = named(locals, first)
        .or_else(|| implied.find_map(|(_, receiver)| field(receiver, first)))
        .or_else(|| shared(first));
    match start {
        Some(start) => fields.iter().try_fold(start, |value, name| field(value, name)),
        None => shared(path.last()?).filter(|_| path.len() == 2 && !Language::is_receiver(first)),
    }
}
