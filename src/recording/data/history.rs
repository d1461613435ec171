//! One thing over time, stored only where it changes.

/// Each version, with the event from which it holds.
#[derive(Clone)]
pub(super) struct History<T>(Vec<(usize, T)>);

impl<T> Default for History<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> History<T> {
    /// No later event has a version yet.
    pub(super) fn set(&mut self, event: usize, version: T) {
        self.0.pop_if(|(since, _)| *since == event);
        if self.0.last().is_none_or(|(_, last)| *last != version) {
            self.0.push((event, version));
        }
    }

    pub(super) fn at(&self, event: usize) -> Option<&T> {
        self.0[..self.0.partition_point(|&(since, _)| since <= event)].last().map(|(_, it)| it)
    }

    pub(super) fn versions(&self) -> impl Iterator<Item = (usize, &T)> {
        self.0.iter().map(|(since, version)| (*since, version))
    }
}
