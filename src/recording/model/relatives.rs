//! Finding one call from another: its callers, its callees and its neighbours.

use foldhash::HashMap;

use super::{RecordedCall, RecordedEvent, Recording};

impl Recording {
    /// A call and those that wait for it, outermost first.
    pub(crate) fn stack(&self, top: Option<usize>) -> Vec<usize> {
        let mut stack: Vec<usize> =
            std::iter::successors(top, |&call| self.calls[call].parent).collect();
        stack.reverse();
        stack
    }

    /// The call that is running once this many events have happened.
    pub(crate) fn running_after(&self, events: usize) -> Option<usize> {
        match self.events[events.checked_sub(1)?] {
            RecordedEvent::Enter(call) | RecordedEvent::Line { call, .. } => Some(call),
            RecordedEvent::Print { call, .. } => call,
            RecordedEvent::Leave(call) => self.calls[call].parent,
            RecordedEvent::Exception(ref exception) => exception.call,
        }
    }

    /// The calls that a call makes itself, in order.
    pub(crate) fn callees(&self, call: usize) -> impl Iterator<Item = usize> {
        let is_callee =
            move |it: &usize| self.calls.get(*it).is_some_and(|it| it.parent == Some(call));
        std::iter::successors(Some(call + 1).filter(is_callee), move |&callee| {
            let end = self.calls[callee].life.end;
            Some(self.calls.partition_point(|later| later.life.start < end)).filter(is_callee)
        })
    }

    /// Its caller, its first callee, and the calls just before and after it.
    pub(crate) fn neighbours(&self, call: &RecordedCall) -> impl Iterator<Item = &RecordedCall> {
        let is_within = |event: &&RecordedEvent| {
            matches!(event, RecordedEvent::Print { .. } | RecordedEvent::Line { .. })
        };
        let before = self.events[..call.life.start].iter().rev().find(|it| !is_within(it));
        let after = self.events[call.life.end..].iter().find(|it| !is_within(it));
        let beside = before.into_iter().chain(after).filter_map(|event| self.place_of(event).0);
        call.parent
            .into_iter()
            .chain(self.callees(call.index).next())
            .chain(beside)
            .map(|it| &self.calls[it])
    }

    /// The first call that is as deep as any.
    pub(crate) fn deepest_call(&self) -> usize {
        (0..self.calls.len()).rev().max_by_key(|&call| self.calls[call].depth).unwrap_or(0)
    }

    pub(crate) fn is_recursive(&self) -> bool {
        self.recursions().iter().any(|calls| calls.len() > 1)
    }

    /// Each call of a function that no other call of it waits for, with all the calls of it below that one.
    pub(crate) fn recursions(&self) -> Vec<Vec<usize>> {
        let (mut recursions, mut latest) = (Vec::<Vec<usize>>::new(), HashMap::default());
        for (index, call) in self.calls.iter().enumerate() {
            let place = latest.entry(&*call.start.function).or_insert(recursions.len());
            match recursions.get_mut(*place) {
                Some(calls) if self.calls[calls[0]].life.contains(&call.life.start) => {
                    calls.push(index)
                }
                _ => {
                    *place = recursions.len();
                    recursions.push(vec![index]);
                }
            }
        }
        recursions
    }
}
