//! The picture of a list or a tree.

use std::collections::BTreeSet;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::forest::{Forest, Places, list_places};
use super::linked_groups::LinkedGroup;
use super::step_context::{StepContext, emphasis};
use crate::analysis::changes::has_new_values;
use crate::analysis::indices::{CallState, innermost_first};
use crate::analysis::shape::node_types::keyed_cells;
use crate::analysis::shape::nodes::is_empty_link;
use crate::model::picture::{Link, Linked, LinkedNode};
use crate::text::{Label, label};
use crate::value::{Kind, ObjectId, Value};

/// So many nodes of a large group are shown, around the running call's.
const MOST_IN_A_LIST: usize = 7;
const MOST_IN_A_TREE: usize = 19;
const MOST_LEVELS_FROM_THE_FOCUS: usize = 3;
const MOST_LINES: usize = 3;
const MOST_COLUMNS: usize = 14;

/// The picture of a large group holds only some of the members.
pub(super) fn picture(
    context: &StepContext,
    group: &LinkedGroup,
    members: BTreeSet<ObjectId>,
) -> Linked {
    let (states, pointers) = marks(context, &members);
    let (ids, places) = match group.places_at(context.now.event()) {
        Some(places) => (members, places.clone()),
        None => {
            let focus = members.iter().copied().rev().max_by_key(|id| states.get(id));
            part_around(context, group, focus, members)
        }
    };
    let ids: IndexSet<ObjectId, RandomState> = ids.into_iter().collect();
    let (mut links, mut keys) = (Vec::new(), HashMap::default());
    for (from, node) in
        ids.iter().enumerate().filter_map(|(at, &id)| Some((at, context.now.object(id)?)))
    {
        let earlier = context.before.and_then(|it| Some((it, it.object(ids[from])?)));
        let earlier = earlier
            .filter(|(_, it)| !it.is_cut())
            .map(|(before, it)| context.nodes.links(before, it));
        for link in context.nodes.links(context.now, node) {
            let Some(to) = ids.get_index_of(&link.to) else { continue };
            let is_changed = earlier.as_ref().is_some_and(|earlier| !earlier.contains(&link));
            let name = link
                .field
                .filter(|_| context.nodes.link_fields(node).len() > 1)
                .map(|it| context.words(&it));
            // In a dict that stands for an object, the key is the name of a field.
            let (key, field) =
                if group.shape.has_records { (None, link.key) } else { (link.key, None) };
            keys.extend(key.map(|key| (link.to, bare(context, &key))));
            let name = name.or(field.map(|key| bare(context, &key))).unwrap_or_default();
            links.push(Link { from, to, name, is_changed });
        }
    }
    let was_seen =
        |id: &ObjectId| context.before.is_some_and(|before| before.object(*id).is_some());
    let node = |id: &ObjectId| {
        let lines = lines_of(context, group, *id);
        let earlier = context.before.filter(|it| it.object(*id).is_some_and(|it| !it.is_cut()));
        let is_changed = match earlier {
            Some(before) => has_new_values(context.nodes, before, context.now, *id),
            None => !was_seen(id) && ids.iter().any(was_seen),
        };
        LinkedNode {
            lines: keys.get(id).cloned().into_iter().chain(lines).collect(),
            place: places[id],
            emphasis: emphasis(states.get(id).copied()),
            is_changed,
            pointers: Label::joined(
                pointers.get(id).into_iter().flatten().map(|it| context.words(it)),
                ", ",
            ),
        }
    };
    Linked { is_list: group.shape.is_list, nodes: ids.iter().map(node).collect(), links }
}

/// A call's nodes are those of its parameters. The names are those that the running call can see.
fn marks(
    context: &StepContext,
    members: &BTreeSet<ObjectId>,
) -> (HashMap<ObjectId, CallState>, HashMap<ObjectId, IndexSet<String>>) {
    let member = |value: &Value| context.nodes.held_by(value).filter(|id| members.contains(id));
    let (mut states, mut pointers) =
        (HashMap::default(), HashMap::<_, IndexSet<String>>::default());
    for (call, state) in innermost_first(context.stack) {
        for node in
            context.wording.recording.parameters(call).iter().filter_map(|(_, value)| member(value))
        {
            states.entry(node).or_insert(state);
        }
    }
    for data in context.stack.last().into_iter().flat_map(|&call| context.names().visible_to(call))
    {
        if let Some(node) = member(data.value) {
            pointers.entry(node).or_default().insert(context.name(&data.path));
        }
    }
    (states, pointers)
}

fn part_around(
    context: &StepContext,
    group: &LinkedGroup,
    focus: Option<ObjectId>,
    members: BTreeSet<ObjectId>,
) -> (BTreeSet<ObjectId>, Places) {
    let whole = Forest::at(context.now, members, context.nodes);
    let most = if group.shape.is_list { MOST_IN_A_LIST } else { MOST_IN_A_TREE };
    let mut near: IndexSet<ObjectId, RandomState> = focus.into_iter().collect();
    for _ in 0..if group.shape.is_list { MOST_IN_A_LIST } else { MOST_LEVELS_FROM_THE_FOCUS } {
        let ends = whole.branches.iter().flat_map(|it| [(it.from, it.to), (it.to, it.from)]);
        let next: Vec<ObjectId> =
            ends.filter(|(end, _)| near.contains(end)).map(|(_, other)| other).collect();
        near.extend(next);
        near.truncate(most);
    }
    let part = Forest::at(context.now, near.into_iter().collect(), context.nodes);
    let places =
        if group.shape.is_list { list_places([&part].into_iter()) } else { part.tree_places() };
    (part.nodes, places)
}

fn bare(context: &StepContext, value: &Value) -> Label {
    match value.unquoted().filter(|text| !text.trim().is_empty()) {
        Some(text) => context.written(&Value::new(Kind::String, text), MOST_COLUMNS),
        None => context.written(value, MOST_COLUMNS),
    }
}

/// A node's first value stands alone, and any others have their names.
fn lines_of(context: &StepContext, group: &LinkedGroup, id: ObjectId) -> Vec<Label> {
    let Some(node) = context.now.object(id).filter(|it| it.is_known()) else {
        return vec![context.words("…")];
    };
    let is_link = |value: &Value| !context.nodes.reached_through(context.now, value).is_empty();
    if node.has_items() {
        let item = |it: &Value| if is_link(it) { label!["_"] } else { bare(context, it) };
        let items = Label::joined(node.cells.iter().take(MOST_COLUMNS / 2).map(item), " ");
        let shown =
            label![items, context.words(if node.length > MOST_COLUMNS / 2 { " …" } else { "" })];
        context.note_cut(|| [shown.clone(), Label::joined(node.cells.iter().map(item), " ")]);
        return vec![shown];
    }
    let link_fields = context.nodes.link_fields(node);
    // A link that leads nowhere known, as one into freed memory does, is written out.
    let is_drawn = |name: &str, value: &Value| {
        (value.object().is_some() || is_empty_link(value))
            && link_fields.iter().any(|it| *it.name == *name)
    };
    let fields = node.fields().filter(|(name, value)| !is_drawn(name, value));
    let is_empty =
        |it: &Value| is_empty_link(it) || context.now.target(it).is_some_and(|it| it.length == 0);
    let entries = keyed_cells(node).filter(|(_, value)| !is_link(value) && !is_empty(value));
    let values: Vec<(Label, &Value)> = fields
        .map(|(name, value)| (context.words(name), value))
        .chain(entries.filter_map(|(key, value)| Some((bare(context, key?), value))))
        .collect();
    // A dict whose keys are data, as in a tree of folders, is told by its keys.
    let is_named_by_keys = node.is_map() && !group.shape.has_records;
    let line = |(place, (name, value)): (usize, &(Label, &Value))| {
        if value.is(Kind::Freed) {
            label![name, " (freed)"]
        } else if place == 0 && !is_named_by_keys && !value.is(Kind::Boolean) {
            bare(context, value)
        } else {
            label![name, "=", context.written(value, MOST_COLUMNS)]
        }
    };
    let names_its_type = group.shape.has_several_types || values.is_empty() && !node.is_container();
    let type_name = names_its_type.then(|| context.words(&node.type_name));
    let mut lines: Vec<Label> =
        type_name.into_iter().chain(values.iter().enumerate().map(line)).collect();
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines[MOST_LINES - 1].push(&context.words(", …"));
    }
    lines
}
