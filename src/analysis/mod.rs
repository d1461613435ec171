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
use std::collections::{HashMap, HashSet};

use crate::recording::model::Recording;
use crate::value::ObjectId;
use effects::Effects;
use found_state::FoundState;
use names::FollowedLinks;
use ranges::Ranges;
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
    effects: OnceCell<Effects>,
    found_state: OnceCell<FoundState>,
    different_calls: OnceCell<Option<u32>>,
    memo_hits: OnceCell<HashSet<usize>>,
    grid_patterns: RefCell<HashMap<ObjectId, GridPattern>>,
}

impl Facts {
    pub(crate) fn of(recording: &Recording) -> Self {
        let nodes = Nodes::of(recording);
        let ranges = Ranges::of(recording, &nodes);
        Self {
            shared_inputs: SharedInputs::of(recording, &nodes, &ranges),
            followed_links: FollowedLinks::of(recording, &nodes),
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

    /// Returns `None` if the recording does not tell whether some calls are the same.
    pub(crate) fn different_calls(&self, recording: &Recording) -> Option<u32> {
        *self.different_calls.get_or_init(|| recording.different_calls())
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
