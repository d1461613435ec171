//! Groups the calls that have the same arguments and receiver, and end in the same way.
//!
//! The 15 calls of `fib(5)` make 6 groups. A call whose arguments cannot be compared stands alone.
//!
//! Known problem: calls that differ only in a plain shared variable may be grouped.

use foldhash::HashMap;
use indexmap::IndexSet;

use crate::recording::model::{HiddenState, RecordedCall, Recording};

/// Both lists are in the order of first appearance.
pub(crate) struct SameCalls<'a> {
    pub(crate) groups: Vec<Vec<&'a RecordedCall>>,
    /// The indices of a caller's group and of its callee's.
    pub(crate) arrows: Vec<(usize, usize)>,
}

impl<'a> SameCalls<'a> {
    pub(crate) fn of(recording: &'a Recording) -> Self {
        let mut groups: Vec<Vec<&RecordedCall>> = Vec::new();
        let (mut known, mut group_of, mut arrows) =
            (HashMap::default(), Vec::new(), IndexSet::new());
        let state = HiddenState::of(recording);
        for call in &recording.calls {
            let signature = state.key(call).ok_or(call.number);
            let group = *known.entry((signature, call.end(), call.value())).or_insert(groups.len());
            groups.resize_with(known.len(), Vec::new);
            groups[group].push(call);
            group_of.push(group);
            arrows.extend(call.parent.map(|parent| (group_of[parent], group)));
        }
        Self { groups, arrows: arrows.into_iter().collect() }
    }
}
