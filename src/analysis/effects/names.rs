//! The names under which one call knows the objects near it.

use std::collections::HashMap;

use crate::analysis::structure::holdings::{in_sight_of, is_receiver};
use crate::analysis::structure::nodes::Nodes;
use crate::analysis::structure::writing::ValueWriter;
use crate::recording::data::{DataAtEvent, Datum, ObjectId, ObjectShape};

pub(crate) const MOST_NAME_COLUMNS: usize = 24;

/// In C, the name may be that of a pointer so many items into the object.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) offset: usize,
}

/// The objects that a frame's variables hold, and those one step further. The receiver has no name.
pub(crate) fn names_in(moment: DataAtEvent, call: usize, nodes: &Nodes) -> HashMap<ObjectId, Name> {
    let variables = moment.variables(call).iter().chain(moment.shared());
    let unnamed_if_receiver = |name: &str, datum| {
        if is_receiver(name) && nodes.held_by(datum).is_none() {
            String::new()
        } else {
            name.into()
        }
    };
    let mut near: Vec<(String, &Datum)> =
        variables.map(|(name, datum)| (unnamed_if_receiver(name, datum), datum)).collect();
    near.extend(in_sight_of(moment, call, nodes).into_iter().map(|it| (it.name, it.datum)));
    let mut further = Vec::new();
    for (name, object) in
        near.iter().filter_map(|(name, datum)| Some((name, moment.target(&nodes.direct(datum))?)))
    {
        let key = |key: &Datum| ValueWriter { moment, nodes }.value(key, MOST_NAME_COLUMNS);
        let items = object
            .cells
            .iter()
            .enumerate()
            .filter(|(_, it)| object.shape == ObjectShape::Items && it.object().is_some());
        further.extend(items.map(|(index, item)| (format!("{name}[{index}]"), item)));
        further.extend(
            object
                .entries()
                .filter(|(_, it)| it.object().is_some())
                .map(|(it, value)| (format!("{name}[{}]", key(it)), value)),
        );
        further.extend(
            object
                .fields()
                .filter(|_| !name.is_empty())
                .map(|(field, value)| (format!("{name}.{field}"), value)),
        );
    }
    let mut names = HashMap::new();
    for (name, datum) in near.into_iter().chain(further) {
        if let Datum::Reference { object, offset } = nodes.direct(datum) {
            names.entry(object).or_insert(Name { text: name, offset: offset as usize });
        }
    }
    names
}
