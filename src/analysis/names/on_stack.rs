//! Gives each piece of data one name among all the frames of a stack.
//!
//! If `sort(items)` has called `merge(part)` with the same list, the list is `items`. The outermost name
//! is used because it stays the same while the calls below it come and go.
//!
//! Known problem: the running call may use that name for something else.

use std::collections::{HashMap, HashSet};

use super::path::Path;
use super::{NamedData, Names};
use crate::source::Language;
use crate::value::{ObjectId, Value};

pub(crate) struct StackNames<'a> {
    names: Names<'a>,
    /// The data of the running call, the data that several frames share, and the shared variables.
    pub(crate) items: Vec<StackItem<'a>>,
    /// How many variables and fields hold each object.
    holders: HashMap<ObjectId, usize>,
}

pub(crate) struct StackItem<'a> {
    pub(crate) path: Path,
    pub(crate) value: &'a Value,
    /// Whether it is a variable of the running call, and nothing else holds its value.
    pub(crate) is_private: bool,
}

/// What a frame's variable stands for.
pub(crate) enum Denotation<'a> {
    /// It holds a value of its own.
    Value,
    /// It holds an item that others hold too, or points `offset` cells into that item.
    Item { path: &'a Path, offset: u32 },
    /// It wraps other data, all of which is among the items.
    Wrapper { is_receiver: bool },
}

impl<'a> StackNames<'a> {
    /// The stack lists the outermost call first.
    pub(crate) fn new(names: Names<'a>, stack: &[usize]) -> Self {
        let shared = names.of_variables(names.moment.shared());
        let frames: Vec<Vec<NamedData>> =
            stack.iter().map(|&call| names.of_variables(names.moment.variables(call))).collect();
        let (mut holders, mut first_paths) = (HashMap::new(), HashMap::new());
        for data in frames.iter().flatten().chain(&shared) {
            if let Some(id) = data.value.object() {
                *holders.entry(id).or_default() += 1;
                first_paths.entry(id).or_insert(&data.path);
            }
        }
        // `p = &p[1]` would be false, so an array is not called after a pointer that moves along it.
        let neutral_path = Path::variable("array");
        for data in frames.iter().flatten() {
            if let &Value::Reference { object, offset: 1.. } = data.value
                && *first_paths[&object] == data.path
            {
                first_paths.insert(object, &neutral_path);
            }
        }
        let is_shared = |it: &NamedData| it.value.object().is_some_and(|id| holders[&id] > 1);
        let of_waiting = frames.iter().rev().skip(1).flatten().filter(|it| is_shared(it));
        let of_frames = frames.last().into_iter().flatten().chain(of_waiting).map(|it| (it, true));
        let (mut items, mut paths, mut objects) = (Vec::new(), HashSet::new(), HashSet::new());
        for (data, is_local) in of_frames.chain(shared.iter().map(|it| (it, false))) {
            let id = data.value.object();
            if names.nodes.held_by(data.value).or(id).is_some_and(|id| !objects.insert(id)) {
                continue;
            }
            let mut choices = id.map(|id| first_paths[&id]).into_iter().chain([&data.path]);
            if let Some(path) = choices.find(|path| paths.insert(*path)) {
                let is_private = is_local && !data.is_field && !is_shared(data);
                items.push(StackItem { path: path.clone(), value: data.value, is_private });
            }
        }
        Self { names, items, holders }
    }

    pub(crate) fn denotation(&self, variable: &str, value: &Value) -> Denotation<'_> {
        let is_an_item = |cell: &Value| {
            self.items.iter().any(|item| {
                std::ptr::eq(item.value, cell) || cell.object().is_some() && item.value == cell
            })
        };
        let is_receiver = Language::is_receiver(variable);
        if self.names.wrapper(value, is_receiver).is_some_and(|it| it.cells.iter().all(is_an_item))
        {
            return Denotation::Wrapper { is_receiver };
        }
        if let &Value::Reference { object, offset } = value
            && self.holders.get(&object) > Some(&1)
            && self.names.nodes.held_by(value).is_none()
            && let Some(item) = self.items.iter().find(|it| it.value.object() == Some(object))
        {
            return Denotation::Item { path: &item.path, offset };
        }
        Denotation::Value
    }
}
