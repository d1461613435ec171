//! Gives each piece of data one name among all the frames of a stack.
//!
//! If `sort(items)` has called `merge(part)` with the same list, the list is `part`, as the running call
//! knows it. Data that the running call has no name for belongs to the nearest waiting call that has one.

use foldhash::{HashMap, HashSet};

use super::path::Path;
use super::{NamedData, Names};
use crate::source::Language;
use crate::value::{ObjectId, Value, named};

pub(crate) struct StackNames<'a> {
    names: Names<'a>,
    running: Option<usize>,
    /// The data of the running call, the shared variables, and the data that waiting calls share.
    pub(crate) items: Vec<StackItem<'a>>,
    /// The arrays into whose middle some frame points.
    pointed_into: HashSet<ObjectId>,
}

pub(crate) struct StackItem<'a> {
    pub(crate) path: Path,
    pub(crate) value: &'a Value,
    /// The depth of the waiting call whose name this is, if the running call has no name for it.
    pub(crate) owner: Option<usize>,
    /// Whether a frame's own list of variables says enough about it.
    pub(crate) is_private: bool,
}

/// What a frame's variable stands for.
pub(crate) enum Denotation<'a> {
    /// It holds a value of its own.
    Value,
    /// The items have its value, or all its fields, under this variable's name.
    Namesake,
    /// It points `offset` cells into an item.
    Pointer { path: &'a Path, offset: u32 },
    /// It is the running call's receiver, whose fields are items.
    Receiver,
}

impl<'a> StackNames<'a> {
    /// The stack lists the outermost call first.
    pub(crate) fn new(names: Names<'a>, stack: &[usize]) -> Self {
        let shared = names.of_variables(names.moment.shared());
        // A waiting call can share only its objects.
        let of_call = |call: &usize| {
            let may_be_an_item = |it: &Value| stack.last() == Some(call) || it.object().is_some();
            names.of_chosen_variables(names.moment.variables(*call), may_be_an_item)
        };
        let frames: Vec<Vec<NamedData>> = stack.iter().map(of_call).collect();
        let (mut holders, mut moving) = (HashMap::<ObjectId, usize>::default(), HashSet::default());
        for data in frames.iter().flatten().chain(&shared) {
            if let &Value::Reference { object, offset } = data.value {
                *holders.entry(object).or_default() += 1;
                moving.extend((offset > 0).then_some((object, &data.path)));
            }
        }
        // `p = &p[1]` would be false, so an array is not called after a pointer that moves along it.
        let array_path = |id: ObjectId| {
            let mut all = frames.last().into_iter().chain([&shared]).flatten();
            let stays = |it: &&NamedData| {
                it.value.object() == Some(id) && !moving.contains(&(id, &it.path))
            };
            all.find(stays).map_or(Path::variable("array"), |it| it.path.clone())
        };
        let is_shared = |it: &NamedData| it.value.object().is_some_and(|id| holders[&id] > 1);
        let of_running = frames.last().into_iter().flatten();
        let of_running = of_running.map(|it| (it, None, !it.is_field && !is_shared(it)));
        let of_waiting = frames.iter().enumerate().rev().skip(1).flat_map(|(place, frame)| {
            frame.iter().filter(|it| is_shared(it)).map(move |it| (it, Some(place + 1), true))
        });
        let all = of_running.chain(shared.iter().map(|it| (it, None, false))).chain(of_waiting);
        let (mut items, mut paths, mut objects) =
            (Vec::new(), HashSet::default(), HashSet::default());
        for (data, owner, is_private) in all {
            let id = data.value.object();
            if names.nodes.held_by(data.value).or(id).is_some_and(|id| !objects.insert(id)) {
                continue;
            }
            let of_array = id.filter(|&id| moving.contains(&(id, &data.path))).map(array_path);
            let mut choices = of_array.into_iter().chain([data.path.clone()]);
            if let Some(path) = choices.find(|path| paths.insert((path.clone(), owner))) {
                items.push(StackItem { path, value: data.value, owner, is_private });
            }
        }
        let pointed_into = moving.iter().map(|&(id, _)| id).collect();
        Self { names, running: stack.last().copied(), items, pointed_into }
    }

    pub(crate) fn denotation(&self, variable: &str, value: &Value) -> Denotation<'_> {
        let is_an_item = |cell: &Value| {
            self.items.iter().any(|item| {
                std::ptr::eq(item.value, cell) || cell.object().is_some() && item.value == cell
            })
        };
        let is_receiver = Language::is_receiver(variable);
        let of_running =
            self.running.and_then(|it| named(self.names.moment.variables(it), variable));
        if let Some(wrapper) = self.names.wrapper(value, is_receiver)
            && of_running.map_or(is_receiver, |it| it == value)
            && wrapper.cells.iter().all(is_an_item)
        {
            return if is_receiver { Denotation::Receiver } else { Denotation::Namesake };
        }
        let &Value::Reference { object, offset } = value else { return Denotation::Value };
        let item = self.items.iter().find(|it| it.value.object() == Some(object));
        match item.filter(|it| it.owner.is_none() && self.names.nodes.held_by(value).is_none()) {
            Some(item) if offset == 0 && item.path.as_variable() == Some(variable) => {
                if item.is_private { Denotation::Value } else { Denotation::Namesake }
            }
            Some(StackItem { path, .. }) if self.pointed_into.contains(&object) => {
                Denotation::Pointer { path, offset }
            }
            _ => Denotation::Value,
        }
    }
}
