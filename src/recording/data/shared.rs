//! Finding the shared variables that change while a shown call runs.

use std::rc::Rc;

use foldhash::HashSet;

use super::Data;
use crate::value::named;

impl Data {
    /// The candidates that are assigned to, or reach something that changes, on the way
    /// to an event that `is_inside_a_call`.
    pub(crate) fn changing_shared(
        &self,
        is_candidate: impl Fn(&str) -> bool,
        is_inside_a_call: impl Fn(usize) -> bool,
    ) -> HashSet<Rc<str>> {
        let mut changing = HashSet::default();
        let changes = self.changes();
        for (&earlier, (&event, changes)) in self.events.iter().zip(changes.iter().skip(1)) {
            let Some((before, now)) = self.at(earlier).zip(self.at(event)) else { continue };
            if !is_inside_a_call(event) {
                continue;
            }
            let changed: Vec<_> = (changes.objects.iter())
                .filter(|(id, new)| before.object(*id).is_some_and(|old| old.differs_from(new)))
                .collect();
            for (name, value) in now.shared() {
                if changing.contains(name) || !is_candidate(name) {
                    continue;
                }
                let reaches_a_change = || {
                    let reached = now.reached_from([value]);
                    changed.iter().any(|(id, _)| reached.contains(id))
                };
                if named(before.shared(), name).is_some_and(|earlier| earlier != value)
                    || !changed.is_empty() && reaches_a_change()
                {
                    changing.insert(Rc::clone(name));
                }
            }
        }
        changing
    }
}
