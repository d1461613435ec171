//! What a recording means, as plain data. Nothing here knows a width, a sentence or an exercise.

pub(crate) mod changes;
pub(crate) mod effects;
pub(crate) mod exceptions;
mod found_state;
pub(crate) mod growth;
pub(crate) mod indices;
mod memo_hits;
pub(crate) mod names;
pub(crate) mod ranges;
pub(crate) mod runaway;
pub(crate) mod same_call;
pub(crate) mod shape;
pub(crate) mod shared_inputs;
pub(crate) mod statement;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::recording::data::DataAtEvent;
use crate::recording::model::Recording;
use crate::value::{Object, ObjectId, Value};
use effects::Effects;
use found_state::FoundState;
use names::FollowedLinks;
use ranges::Ranges;
use shape::container::{ContainerShape, shape_of};
use shape::grid::GridPattern;
use shape::nodes::Nodes;
use shared_inputs::SharedInputs;

/// The facts about the calls of one recording. Those that only some views need are found on demand.
#[derive(Default)]
pub(crate) struct Facts {
    pub(crate) nodes: Nodes,
    pub(crate) ranges: Ranges,
    pub(crate) shared_inputs: SharedInputs,
    pub(crate) followed_links: FollowedLinks,
    pub(crate) has_lines: bool,
    effects: OnceCell<Effects>,
    found_state: OnceCell<FoundState>,
    different_calls: OnceCell<Option<u32>>,
    memo_hits: OnceCell<HashSet<usize>>,
    grid_patterns: RefCell<HashMap<ObjectId, GridPattern>>,
    /// By the container, and the number of indices that the source gives it.
    shapes: RefCell<HashMap<(ObjectId, usize), ContainerShape>>,
    fullest_events: RefCell<HashMap<ObjectId, Option<usize>>>,
    /// The last row whose numbers were read, by its address and the part of it.
    last_numbers: RefCell<Option<(RowPart, Numbers)>>,
}

type RowPart = (*const Object, Range<usize>);
type Numbers = Rc<[Option<f64>]>;

impl Facts {
    pub(crate) fn of(recording: &Recording) -> Self {
        let nodes = Nodes::of(recording);
        let ranges = Ranges::of(recording, &nodes);
        Self {
            shared_inputs: SharedInputs::of(recording, &nodes, &ranges),
            followed_links: FollowedLinks::of(recording, &nodes),
            has_lines: recording.has_lines(),
            nodes,
            ranges,
            ..Self::default()
        }
    }

    pub(crate) fn effects(&self, recording: &Recording) -> &Effects {
        self.effects.get_or_init(|| Effects::of(recording, &self.nodes))
    }

    pub(crate) fn found_state(&self, recording: &Recording) -> &FoundState {
        self.found_state.get_or_init(|| FoundState::of(recording, self.effects(recording)))
    }

    pub(crate) fn grid_pattern(&self, recording: &Recording, grid: ObjectId) -> GridPattern {
        let mut known = self.grid_patterns.borrow_mut();
        known.entry(grid).or_insert_with(|| GridPattern::of(recording, grid)).clone()
    }

    /// Returns the last moment from which an object has as many items as it ever has.
    pub(crate) fn fullest<'a>(
        &self,
        recording: &'a Recording,
        id: ObjectId,
    ) -> Option<DataAtEvent<'a>> {
        let find = || {
            let fullest = recording.data.versions(id).max_by_key(|(_, object)| object.recorded());
            fullest.map(|(moment, _)| moment.event())
        };
        recording.data.at((*self.fullest_events.borrow_mut().entry(id).or_insert_with(find))?)
    }

    /// Returns the shape that a container has at its fullest.
    pub(crate) fn shape(
        &self,
        recording: &Recording,
        id: ObjectId,
        dimensions: usize,
    ) -> Option<ContainerShape> {
        let moment = self.fullest(recording, id)?;
        let container = moment.object(id)?;
        let find = || shape_of(moment, &self.nodes, container, dimensions);
        Some(*self.shapes.borrow_mut().entry((id, dimensions)).or_insert_with(find))
    }

    /// Returns the finite numbers in a part of one of the recording's rows.
    pub(crate) fn numbers(&self, row: &Object, part: Range<usize>) -> Numbers {
        let (key, mut last) =
            ((std::ptr::from_ref(row), part.clone()), self.last_numbers.borrow_mut());
        last.take_if(|(known, _)| *known != key);
        let number = |cell: &Value| cell.as_number().filter(|it| it.is_finite());
        Rc::clone(
            &last.get_or_insert_with(|| (key, row.cells[part].iter().map(number).collect())).1,
        )
    }

    /// Returns `None` if the recording does not tell whether some calls are the same.
    pub(crate) fn different_calls(&self, recording: &Recording) -> Option<u32> {
        *self.different_calls.get_or_init(|| recording.different_calls())
    }

    pub(crate) fn has_hits_in_a_passed_memo(&self, recording: &Recording) -> bool {
        let gets_a_memo =
            |call: &usize| self.shared_inputs.of_call(*call).iter().any(|it| it.changes);
        (0..recording.calls.len()).filter(gets_a_memo).any(|call| self.is_memo_hit(recording, call))
    }

    pub(crate) fn is_memo_hit(&self, recording: &Recording, call: usize) -> bool {
        // Without data no argument is left out, so only equal calls can be repeats.
        if recording.data.is_empty()
            && self.different_calls(recording).map(u64::from) == Some(recording.last_number())
        {
            return false;
        }
        let find = || {
            let (effects, found) = (self.effects(recording), self.found_state(recording));
            memo_hits::find(recording, &self.shared_inputs, effects, found)
        };
        self.memo_hits.get_or_init(find).contains(&call)
    }
}
