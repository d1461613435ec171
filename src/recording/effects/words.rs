//! A call's edits in words, under the names by which that call knows its data as it starts.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexSet;

use super::edit::Edit;
use crate::recording::data::{Datum, Moment, ObjectId, Shape};
use crate::recording::model::Recording;
use crate::recording::structure::holdings::{in_sight_of, is_receiver};
use crate::recording::structure::nodes::Nodes;
use crate::recording::structure::writing::Writer;
use crate::text::{count, list};

const MOST_LISTED: usize = 2;
const MOST_NAME_COLUMNS: usize = 24;

#[derive(Clone, Copy)]
pub(crate) enum Tense {
    /// `after board[1][2] = true`
    Choice,
    /// `sets board[1][2] = true`
    Effect,
    /// `board[1][2] = true`, for a box.
    Bare,
}

/// One phrase for each edit of this call, or one for them all if they are many.
pub(crate) fn phrases(
    recording: &Recording,
    nodes: &Nodes,
    call: usize,
    edits: &[&Edit],
    tense: Tense,
) -> Vec<String> {
    let Some(moment) = recording.data_around(call)[0].filter(|_| !edits.is_empty()) else {
        return Vec::new();
    };
    let names = names_in(moment, call, nodes);
    let named = edits.iter().filter_map(|&edit| {
        let writer = Writer { moment: recording.data.at(edit.event)?, nodes };
        let name = match edit.cell.object() {
            Some(object) => names.get(&object).cloned().or_else(|| {
                nodes.has(object).then(|| {
                    writer.value(&Datum::Reference { object, offset: 0 }, MOST_NAME_COLUMNS)
                })
            })?,
            None => String::new(),
        };
        Some((edit, name, writer))
    });
    let mut named: Vec<_> = named.collect();
    // In this order, no edit changes what the name in a later one stands for.
    named.sort_by_key(|(_, name, _)| Reverse(name.matches('.').count()));
    let (verbs, change) = match tense {
        Tense::Choice => (["", "adding ", "removing "], "changing"),
        Tense::Effect => (["sets ", "adds ", "removes "], "changes"),
        Tense::Bare => (["", "add ", "remove "], "change"),
    };
    // A node is best known by the parameter that holds it.
    let parameter = |datum: &Datum| {
        moment
            .variables(call)
            .iter()
            .find(|(_, it)| it == datum && nodes.held_by(it).is_some())
            .map(|(name, _)| name.to_string())
    };
    if named.len() <= MOST_LISTED {
        let words = |(edit, name, writer): (&Edit, String, Writer)| {
            edit.words(
                &name,
                |datum| parameter(datum).unwrap_or_else(|| writer.value(datum, MOST_NAME_COLUMNS)),
                verbs,
            )
        };
        return named.into_iter().map(words).collect();
    }
    let wholes: IndexSet<&str> = named
        .iter()
        .filter_map(|(_, name, _)| name.split(['[', '.']).next())
        .filter(|it| !it.is_empty())
        .collect();
    let place = if (1..=MOST_LISTED).contains(&wholes.len()) {
        format!(" in {}", list(wholes, "and"))
    } else {
        String::new()
    };
    vec![format!("{change} {}{place}", count(named.len() as u64, "value"))]
}

/// The objects that a frame's variables hold, and those one step further. The receiver has no name.
fn names_in(moment: Moment, call: usize, nodes: &Nodes) -> HashMap<ObjectId, String> {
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
        near.iter().filter_map(|(name, datum)| Some((name, moment.target(datum)?)))
    {
        let key = |key: &Datum| Writer { moment, nodes }.value(key, MOST_NAME_COLUMNS);
        let items = object
            .cells
            .iter()
            .enumerate()
            .filter(|(_, it)| object.shape == Shape::Items && it.object().is_some());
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
        // From the middle of an array, its indices would be wrong.
        if let Datum::Reference { object, offset: 0 } = *datum {
            names.entry(object).or_insert(name);
        }
    }
    names
}
