//! The picture of a list or a tree.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;

use super::forest::{Forest, Places, list_places};
use super::linked_groups::LinkedGroup;
use super::sight::Sight;
use crate::model::picture::{Emphasis, Link, Linked, LinkedNode};
use crate::recording::data::{Datum, FREED, ObjectId, ObjectShape};
use crate::recording::structure::holdings::holdings;
use crate::recording::structure::kinds::keyed_cells;
use crate::recording::structure::nodes::is_null;
use crate::recording::structure::strings::unquoted;
use crate::text::{Label, label};

/// So many nodes of a large group are shown, around the running call's.
const MOST_IN_A_LIST: usize = 7;
const MOST_IN_A_TREE: usize = 19;
const MOST_LEVELS_FROM_THE_FOCUS: usize = 3;
const MOST_LINES: usize = 3;
const MOST_COLUMNS: usize = 14;

/// It may hold only some of the members.
pub(super) fn picture(sight: &Sight, group: &LinkedGroup, members: BTreeSet<ObjectId>) -> Linked {
    let (emphases, pointers) = marks(sight, &members);
    let (ids, places) = match group.places_at(sight.event) {
        Some(places) => (members, places.clone()),
        None => {
            let focus = members.iter().copied().rev().max_by_key(|id| emphases.get(id));
            part_around(sight, group, focus, members)
        }
    };
    let ids: IndexSet<ObjectId> = ids.into_iter().collect();
    let (mut links, mut keys) = (Vec::new(), HashMap::new());
    for (from, node) in
        ids.iter().enumerate().filter_map(|(at, &id)| Some((at, sight.now.object(id)?)))
    {
        let earlier = sight.before.and_then(|it| Some((it, it.object(ids[from])?)));
        let earlier = earlier
            .filter(|(_, it)| !it.is_cut())
            .map(|(before, it)| sight.nodes.links(before, it));
        for link in sight.nodes.links(sight.now, node) {
            let Some(to) = ids.get_index_of(&link.to) else { continue };
            let is_changed = earlier.as_ref().is_some_and(|earlier| !earlier.contains(&link));
            let name = link
                .field
                .filter(|_| sight.nodes.link_fields(node).len() > 1)
                .map(|it| sight.words(&it));
            // In a dict that stands for an object, the key is the name of a field.
            let (key, field) = if group.has_records { (None, link.key) } else { (link.key, None) };
            keys.extend(key.map(|key| (link.to, bare(sight, &key))));
            let name = name.or(field.map(|key| bare(sight, &key))).unwrap_or_default();
            links.push(Link { from, to, name, is_changed });
        }
    }
    let was_seen = |id: &ObjectId| sight.before.is_some_and(|before| before.object(*id).is_some());
    let node = |id: &ObjectId| {
        let lines = lines_of(sight, group, *id);
        let earlier = sight.before.filter(|it| it.object(*id).is_some_and(|it| !it.is_cut()));
        let is_changed = match earlier {
            Some(before) => lines_of(&Sight { now: before, ..*sight }, group, *id) != lines,
            None => !was_seen(id) && ids.iter().any(was_seen),
        };
        LinkedNode {
            lines: keys.get(id).cloned().into_iter().chain(lines).collect(),
            place: places[id],
            emphasis: emphases.get(id).copied().unwrap_or_default(),
            is_changed,
            pointers: Label::joined(
                pointers.get(id).into_iter().flatten().map(|it| sight.words(it)),
                ", ",
            ),
        }
    };
    Linked { is_list: group.is_list, nodes: ids.iter().map(node).collect(), links }
}

/// A call's nodes are those of its parameters. The names are those that the running call can see.
fn marks(
    sight: &Sight,
    members: &BTreeSet<ObjectId>,
) -> (HashMap<ObjectId, Emphasis>, HashMap<ObjectId, Vec<String>>) {
    let member = |datum: &Datum| sight.nodes.held_by(datum).filter(|id| members.contains(id));
    let (mut emphases, mut pointers) = (HashMap::new(), HashMap::<_, Vec<String>>::new());
    for (call, emphasis) in sight.frames() {
        for node in sight.recording.parameters(call).iter().filter_map(|(_, datum)| member(datum)) {
            emphases.entry(node).or_insert(emphasis);
        }
    }
    let own = sight.stack.last().map(|&call| sight.now.variables(call));
    for variables in own.into_iter().chain([sight.now.shared()]) {
        for holding in holdings(sight.now, variables, sight.nodes) {
            if let Some(names) = member(holding.datum).map(|node| pointers.entry(node).or_default())
                && !names.contains(&holding.name)
            {
                names.push(holding.name);
            }
        }
    }
    (emphases, pointers)
}

fn part_around(
    sight: &Sight,
    group: &LinkedGroup,
    focus: Option<ObjectId>,
    members: BTreeSet<ObjectId>,
) -> (BTreeSet<ObjectId>, Places) {
    let whole = Forest::at(sight.now, members, sight.nodes);
    let most = if group.is_list { MOST_IN_A_LIST } else { MOST_IN_A_TREE };
    let mut near: IndexSet<ObjectId> = focus.into_iter().collect();
    for _ in 0..if group.is_list { MOST_IN_A_LIST } else { MOST_LEVELS_FROM_THE_FOCUS } {
        let ends = whole.branches.iter().flat_map(|it| [(it.from, it.to), (it.to, it.from)]);
        let next: Vec<ObjectId> =
            ends.filter(|(end, _)| near.contains(end)).map(|(_, other)| other).collect();
        near.extend(next);
        near.truncate(most);
    }
    let part = Forest::at(sight.now, near.into_iter().collect(), sight.nodes);
    let places = if group.is_list { list_places([&part].into_iter()) } else { part.tree_places() };
    (part.nodes, places)
}

fn bare(sight: &Sight, datum: &Datum) -> Label {
    match datum.text().map(unquoted).filter(|text| !text.trim().is_empty()) {
        Some(text) => sight.written(&Datum::Text(text.into()), MOST_COLUMNS),
        None => sight.written(datum, MOST_COLUMNS),
    }
}

/// Its first value stands alone, and any others have their names.
fn lines_of(sight: &Sight, group: &LinkedGroup, id: ObjectId) -> Vec<Label> {
    let Some(node) = sight.now.object(id).filter(|it| it.shape != ObjectShape::Unknown) else {
        return vec![sight.words("…")];
    };
    let is_link = |datum: &Datum| !sight.nodes.reached_through(sight.now, datum).is_empty();
    if node.shape == ObjectShape::Items {
        let item = |it: &Datum| if is_link(it) { label!["_"] } else { bare(sight, it) };
        let items = Label::joined(node.cells.iter().take(MOST_COLUMNS / 2).map(item), " ");
        return vec![label![
            items,
            sight.words(if node.length > MOST_COLUMNS / 2 { " …" } else { "" })
        ]];
    }
    let link_fields = sight.nodes.link_fields(node);
    // A link that leads nowhere known, as one into freed memory does, is written out.
    let is_drawn = |name: &str, value: &Datum| {
        value.text().is_none_or(is_null) && link_fields.iter().any(|it| *it.name == *name)
    };
    let fields = node.fields().filter(|(name, value)| !is_drawn(name, value));
    let is_empty = |it: &Datum| {
        it.text().is_some_and(is_null) || sight.now.target(it).is_some_and(|it| it.length == 0)
    };
    let entries = keyed_cells(node).filter(|(_, value)| !is_link(value) && !is_empty(value));
    let values: Vec<(Label, &Datum)> = fields
        .map(|(name, value)| (sight.words(name), value))
        .chain(entries.filter_map(|(key, value)| Some((bare(sight, key?), value))))
        .collect();
    // A dict whose keys are data, as in a tree of folders, is told by its keys.
    let is_named_by_keys = node.shape == ObjectShape::Entries && !group.has_records;
    let line = |(place, (name, value)): (usize, &(Label, &Datum))| {
        let is_a_flag =
            value.text().is_some_and(|it| ["true", "false"].contains(&&*it.to_lowercase()));
        if value.text().is_some_and(|it| it.ends_with(FREED)) {
            label![name, " ", FREED]
        } else if place == 0 && !is_named_by_keys && !is_a_flag {
            bare(sight, value)
        } else {
            label![name, "=", sight.written(value, MOST_COLUMNS)]
        }
    };
    let names_its_type = group.has_several_types || values.is_empty() && !node.is_container();
    let type_name = names_its_type.then(|| sight.words(&node.type_name));
    let mut lines: Vec<Label> =
        type_name.into_iter().chain(values.iter().enumerate().map(line)).collect();
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines[MOST_LINES - 1].push(&sight.words(", …"));
    }
    lines
}
