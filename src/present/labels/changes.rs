//! A call's edits in words, under the names by which that call knows its data as it starts.

use std::cmp::Reverse;

use indexmap::IndexSet;

use crate::analysis::effects::edit::{Edit, EditTarget};
use crate::analysis::effects::names::{MOST_NAME_COLUMNS, Name, names_in};
use crate::analysis::structure::nodes::Nodes;
use crate::analysis::structure::writing::ValueWriter;
use crate::recording::data::{Datum, FREED};
use crate::recording::model::Recording;
use crate::text::{count, list};

const MOST_LISTED: usize = 3;

#[derive(Clone, Copy)]
pub(crate) enum Tense {
    /// `after board[1][2] = true`
    Choice,
    /// `sets board[1][2] = true`
    Effect,
    /// `board[1][2] = true`, for a box.
    Bare,
    /// As in a box, but each edit is listed however many there are.
    Sheet,
}

/// The value is apart from its words, since an exercise leaves it blank.
pub(crate) struct Phrase {
    pub(crate) before: String,
    pub(crate) value: String,
    pub(crate) after: String,
}

impl Phrase {
    fn new(before: impl Into<String>, value: String, after: impl Into<String>) -> Self {
        Self { before: before.into(), value, after: after.into() }
    }

    pub(crate) fn text(&self) -> String {
        format!("{}{}{}", self.before, self.value, self.after)
    }
}

/// One phrase for each edit of this call, or one for them all if they are many.
pub(crate) fn phrases(
    recording: &Recording,
    nodes: &Nodes,
    call: usize,
    edits: &[&Edit],
    tense: Tense,
) -> Vec<Phrase> {
    let Some(moment) = recording.data_around(call)[0].filter(|_| !edits.is_empty()) else {
        return Vec::new();
    };
    let names = names_in(moment, call, nodes);
    let name_of = |edit: &Edit| match edit.cell.object() {
        Some(object) => names.get(&object).cloned().or_else(|| {
            let node = ValueWriter { moment, nodes }
                .value(&Datum::Reference { object, offset: 0 }, MOST_NAME_COLUMNS);
            nodes.has(object).then_some(Name { text: node, offset: 0 })
        }),
        None => Some(Name::default()),
    };
    let mut named: Vec<(&Edit, Name)> =
        edits.iter().filter_map(|&edit| Some((edit, name_of(edit)?))).collect();
    // A store through `Node **link` is seen twice: there, and in the field to which the link points.
    let is_seen_twice = |edit: &Edit| {
        let is_the_field = |it: &&Edit| {
            matches!(it.cell, EditTarget::Field(..))
                && (it.event, &it.value) == (edit.event, &edit.value)
        };
        edit.cell.object().and_then(|id| moment.object(id)?.as_pointer()).is_some()
            && edits.iter().any(is_the_field)
    };
    named.retain(|(edit, _)| !is_seen_twice(edit));
    // In this order, no edit changes what the name in a later one stands for.
    named.sort_by_key(|(_, name)| Reverse(name.text.matches('.').count()));
    let [set, add, remove, free, change] = match tense {
        Tense::Choice => ["", "adding ", "removing ", "freeing ", "changing "],
        Tense::Effect => ["sets ", "adds ", "removes ", "frees ", "changes "],
        Tense::Bare | Tense::Sheet => ["", "add ", "remove ", "free ", "change "],
    };
    let is_for_a_sheet = matches!(tense, Tense::Sheet);
    if named.len() > MOST_LISTED && !is_for_a_sheet {
        let wholes = named.iter().filter_map(|(_, name)| name.text.split(['[', '.']).next());
        let wholes: IndexSet<&str> = wholes.filter(|it| !it.is_empty()).collect();
        let place = (1..=2).contains(&wholes.len()).then(|| format!(" in {}", list(wholes, "and")));
        return vec![Phrase::new(
            change,
            count(named.len() as u64, "value"),
            place.unwrap_or_default(),
        )];
    }
    // A node is best known by the parameter that holds it.
    let parameter_holding = |datum: &Datum| {
        let mut parameters =
            moment.variables(call).iter().filter(|_| nodes.held_by(datum).is_some());
        parameters.find(|(_, it)| it == datum).map(|(name, _)| name.to_string())
    };
    let columns = if is_for_a_sheet { usize::MAX } else { MOST_NAME_COLUMNS };
    let words = |(edit, Name { text: name, offset }): (&Edit, Name)| {
        let writer = ValueWriter { moment: recording.data.at(edit.event)?, nodes };
        let written = |datum: &Datum| {
            parameter_holding(datum).unwrap_or_else(|| writer.value(datum, columns))
        };
        let place = match (&edit.cell, &edit.value) {
            (EditTarget::Member(_, member), Some(_)) => {
                return Some(Phrase::new(add, written(member), format!(" to {name}")));
            }
            (EditTarget::Member(_, it) | EditTarget::Entry(_, it), None) => {
                return Some(Phrase::new(remove, written(it), format!(" from {name}")));
            }
            (EditTarget::Item(id, _), _) if moment.object(*id)?.as_pointer().is_some() => {
                format!("*{name}")
            }
            (EditTarget::Item(_, index), _) => {
                format!("{name}[{}]", *index as isize - offset as isize)
            }
            (EditTarget::Entry(_, key), _) => format!("{name}[{}]", written(key)),
            (EditTarget::Field(_, field), _) if name.is_empty() => field.to_string(),
            (EditTarget::Field(_, field), _) => format!("{name}.{field}"),
            (EditTarget::Shared(variable), _) => variable.to_string(),
        };
        let value = edit.value.as_ref()?;
        Some(match value.text().is_some_and(|it| it.ends_with(FREED)) {
            true => {
                let before = recording.data.before(edit.event)?;
                let old = edit.cell.contents(before).pop()?;
                let freed = parameter_holding(&old)
                    .unwrap_or_else(|| ValueWriter { moment: before, nodes }.value(&old, columns));
                Phrase::new(free, freed, "")
            }
            false => Phrase::new(format!("{set}{place} = "), written(value), ""),
        })
    };
    named.into_iter().filter_map(words).collect()
}
