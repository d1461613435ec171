//! Giving each piece of data one name at a step, and wording the frames' variables with those names.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::step_context::StepContext;
use crate::analysis::structure::holdings::{Holding, holder, holdings, is_receiver};
use crate::recording::data::{Datum, ObjectId, RESULT};
use crate::text::{Accent, Label, label};

const MOST_COLUMNS_IN_A_FRAME: usize = 32;

pub(crate) struct DataNames<'a> {
    context: StepContext<'a>,
    /// What the running call and the shared variables hold, and what several frames share.
    pub(super) items: Vec<NamedDatum<'a>>,
    /// How many variables and fields hold each object.
    holders: HashMap<ObjectId, usize>,
}

pub(super) struct NamedDatum<'a> {
    pub(super) name: String,
    pub(super) datum: &'a Datum,
    /// Whether a frame's row shows its value in any case.
    pub(super) is_in_a_frame: bool,
}

impl<'a> DataNames<'a> {
    pub(crate) fn new(context: StepContext<'a>) -> Self {
        let held = |variables| holdings(context.now, variables, context.nodes);
        let shared = held(context.now.shared());
        let frames: Vec<Vec<Holding>> =
            context.stack.iter().map(|&call| held(context.now.variables(call))).collect();
        let (mut holders, mut first_names) = (HashMap::new(), HashMap::new());
        for holding in frames.iter().flatten().chain(&shared) {
            if let Some(id) = holding.datum.object() {
                *holders.entry(id).or_default() += 1;
                first_names.entry(id).or_insert(&holding.name);
            }
        }
        // `p = &p[1]` would be false, so an array is not called after a pointer that moves along it.
        let neutral_name = "array".to_string();
        for holding in frames.iter().flatten() {
            if let &Datum::Reference { object, offset: 1.. } = holding.datum
                && *first_names[&object] == holding.name
            {
                first_names.insert(object, &neutral_name);
            }
        }
        let is_shared = |it: &Holding| it.datum.object().is_some_and(|id| holders[&id] > 1);
        let of_waiting = frames.iter().rev().skip(1).flatten().filter(|it| is_shared(it));
        let of_frames = frames.last().into_iter().flatten().chain(of_waiting).map(|it| (it, true));
        let (mut items, mut names, mut objects) = (Vec::new(), HashSet::new(), HashSet::new());
        for (holding, is_local) in of_frames.chain(shared.iter().map(|it| (it, false))) {
            let id = holding.datum.object();
            if context.nodes.held_by(holding.datum).or(id).is_some_and(|id| !objects.insert(id)) {
                continue;
            }
            // The outermost name stays the same while the calls below it come and go.
            let mut choices = id.map(|id| first_names[&id]).into_iter().chain([&holding.name]);
            if let Some(name) = choices.find(|name| names.insert(*name)) {
                let is_in_a_frame = is_local && !holding.is_field && !is_shared(holding);
                items.push(NamedDatum { name: name.clone(), datum: holding.datum, is_in_a_frame });
            }
        }
        Self { context, items, holders }
    }

    /// `n = 3`, for each of a frame's variables. Data that others hold too goes by its name.
    pub(crate) fn of_call(&self, call: usize) -> Vec<Label> {
        let variables = self.context.now.variables(call);
        variables
            .iter()
            .filter(|(name, _)| **name != *RESULT)
            .filter_map(|variable| self.assignment(variable))
            .collect()
    }

    fn assignment(&self, (name, datum): &(Rc<str>, Datum)) -> Option<Label> {
        let StepContext { now, nodes, .. } = self.context;
        let (variable, by_name) = (self.context.words(name), |name: &str| {
            Label::accented(Accent::Cool, &(self.context.format_value)(name))
        });
        if let Some(holder) = holder(now, name, datum, nodes)
            && holder.cells.iter().all(|cell| {
                self.items.iter().any(|item| {
                    std::ptr::eq(item.datum, cell) || cell.object().is_some() && item.datum == cell
                })
            })
        {
            return (!is_receiver(name)).then(|| by_name(name));
        }
        let is_shared =
            |id: &ObjectId| self.holders.get(id) > Some(&1) && nodes.held_by(datum).is_none();
        let item = datum
            .object()
            .filter(is_shared)
            .and_then(|id| self.items.iter().find(|it| it.datum.object() == Some(id)));
        Some(match (item, datum) {
            (Some(item), &Datum::Reference { offset: offset @ 1.., .. }) => {
                label![variable, " = &", by_name(&item.name), "[", offset, "]"]
            }
            (Some(item), _) if *item.name == **name => by_name(name),
            (Some(item), _) => label![variable, " = ", by_name(&item.name)],
            (None, _) => {
                label![variable, " = ", self.context.written(datum, MOST_COLUMNS_IN_A_FRAME)]
            }
        })
    }
}
