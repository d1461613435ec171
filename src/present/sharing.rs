//! The arguments that all the calls of a recursion share. A long one is shown once, and then goes by its name.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::aliases::Aliases;
use crate::analysis::ranges::Ranges;
use crate::analysis::structure::grid::row_in;
use crate::analysis::structure::nodes::Nodes;
use crate::recording::data::{self, Datum, Object, ObjectShape};
use crate::recording::model::{RecordedCall, Recording};

const MOST_COLUMNS: usize = 20;
/// A container that never changes says nothing of any one call, so it gets less room.
const MOST_COLUMNS_IF_CONSTANT: usize = 12;

#[derive(Default)]
pub(crate) struct Sharing {
    /// For each call that has any, the place of its recursion's in the list.
    of_calls: HashMap<usize, usize>,
    recursions: Vec<Vec<Shared>>,
}

pub(crate) struct Shared {
    pub(crate) parameter: Rc<str>,
    /// `None` for a plain value, and where no data is recorded.
    pub(crate) object: Option<Datum>,
    /// The first call to get it.
    pub(crate) first_call: usize,
    pub(crate) goes_by_name: bool,
    pub(crate) changes: bool,
}

impl Sharing {
    pub(crate) fn of(
        recording: &Recording,
        nodes: &Nodes,
        ranges: &Ranges,
        is_exercise: bool,
    ) -> Self {
        let (recursions, mut uses) = (recording.recursions(), HashMap::<_, usize>::new());
        for call in &recording.calls {
            for (name, datum) in
                recording.parameters(call.index).iter().filter(|(_, it)| it.object().is_some())
            {
                *uses.entry((&call.start.function, name, datum)).or_default() += 1;
            }
        }
        let mut sharing = Self::default();
        for calls in recursions {
            let (recursion, root) = (
                Recursion { recording, nodes, ranges, is_exercise, calls: &calls },
                &recording.calls[calls[0]],
            );
            let shared = |(name, text): &(Rc<str>, _)| {
                let is_used_again = |datum: &Datum| uses[&(&root.start.function, name, datum)] > 1;
                recursion
                    .shared_object(name, is_used_again)
                    .or_else(|| recursion.shared_text(name, text))
            };
            let shared: Vec<Shared> = root.start.arguments.iter().filter_map(shared).collect();
            if !shared.is_empty() {
                sharing.of_calls.extend(calls.iter().map(|&call| (call, sharing.recursions.len())));
                sharing.recursions.push(shared);
            }
        }
        sharing
    }

    pub(crate) fn of_call(&self, call: usize) -> &[Shared] {
        self.of_calls.get(&call).map_or(&[], |&place| &self.recursions[place])
    }

    /// A root call may get `None` where the others get the data, as with a memo that it makes itself.
    pub(crate) fn argument(&self, call: &RecordedCall, parameter: &str) -> Option<&Shared> {
        self.of_call(call.index)
            .iter()
            .find(|it| *it.parameter == *parameter && it.first_call <= call.index)
    }

    pub(crate) fn goes_by_name(&self, call: &RecordedCall, parameter: &str) -> bool {
        self.argument(call, parameter).is_some_and(|shared| shared.goes_by_name)
    }

    /// For each function, the parameters that tell its calls apart.
    pub(crate) fn telling<'a>(
        &self,
        recording: &'a Recording,
        aliases: &Aliases,
    ) -> HashSet<(&'a str, &'a str)> {
        let (mut firsts, mut telling) = (HashMap::new(), HashSet::new());
        for call in &recording.calls {
            for (place, (name, value)) in call.start.arguments.iter().enumerate() {
                let key = (&*call.start.function, &**name);
                let differs =
                    !self.goes_by_name(call, name) && *firsts.entry(key).or_insert(value) != value;
                telling.extend((differs || aliases.get(call, place).is_some()).then_some(key));
            }
        }
        telling
    }
}

struct Recursion<'a> {
    recording: &'a Recording,
    nodes: &'a Nodes,
    ranges: &'a Ranges,
    /// Then no label may show data that changes, since that holds answers.
    is_exercise: bool,
    /// The root call comes first.
    calls: &'a [usize],
}

impl Recursion<'_> {
    fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        let arguments =
            self.calls.iter().flat_map(|&call| &self.recording.calls[call].start.arguments);
        arguments.filter(move |(known, _)| **known == *name).map(|(_, text)| &**text)
    }

    fn shared_object(
        &self,
        name: &Rc<str>,
        is_used_again: impl Fn(&Datum) -> bool,
    ) -> Option<Shared> {
        let recording = self.recording;
        let held = self
            .calls
            .iter()
            .map_while(|&call| Some((call, data::named(recording.parameters(call), name)?)));
        let mut held =
            held.skip_while(|&(call, datum)| call == self.calls[0] && datum.object().is_none());
        let (first_call, datum) = held
            .next()
            .filter(|(_, it)| it.object().is_some() && self.nodes.held_by(it).is_none())?;
        let is_folded = recording.calls[first_call].start.fold.is_some();
        let has_range = self.ranges.of_call(first_call).iter().any(|range| range.row == *datum);
        (held.all(|(_, other)| other == datum) && (is_folded || has_range || is_used_again(datum)))
            .then_some(())?;

        let moment = recording.data.at(recording.calls[first_call].life.start)?;
        let (object, life) = (moment.target(datum)?, &recording.calls[self.calls[0]].life);
        let changes = moment.reached_from([datum]).into_iter().any(|id| match self.is_exercise {
            true => recording.data.ever_changes(id),
            false => recording.data.changes_within(id, moment, life.end),
        });
        let widest = self.texts(name).map(UnicodeWidthStr::width).max().unwrap_or(0);
        let is_a_plain_list = |it: &Object| {
            it.shape != ObjectShape::Entries
                && it.cells.iter().all(|cell| row_in(moment, cell).is_none())
        };
        let goes_by_name = match changes {
            true => {
                self.is_exercise || widest > MOST_COLUMNS || has_range || !is_a_plain_list(object)
            }
            false => {
                widest > if object.is_container() { MOST_COLUMNS_IF_CONSTANT } else { MOST_COLUMNS }
            }
        };
        Some(Shared {
            parameter: Rc::clone(name),
            object: Some(datum.clone()),
            first_call,
            goes_by_name,
            changes,
        })
    }

    /// Two texts that are cut may be of different values.
    fn shared_text(&self, name: &Rc<str>, text: &data::Value) -> Option<Shared> {
        let partial = |call: usize| {
            self.recording.calls[call]
                .start
                .partial
                .iter()
                .find(|(known, _)| known == name)
                .map(|(_, it)| *it)
        };
        let is_shared = self.calls.len() > 1
            && text.width() > MOST_COLUMNS
            && self.texts(name).filter(|other| *other == text.as_str()).count() == self.calls.len()
            && partial(self.calls[0]).is_none_or(|it| it.identity > 0)
            && self.calls.iter().all(|&call| {
                partial(call).map(|it| it.identity) == partial(self.calls[0]).map(|it| it.identity)
            });
        is_shared.then(|| Shared {
            parameter: Rc::clone(name),
            object: None,
            first_call: self.calls[0],
            goes_by_name: true,
            changes: false,
        })
    }
}
