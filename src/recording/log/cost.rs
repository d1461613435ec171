//! What a run costs, from the log of a recorder that only counts.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashSet;

use super::records::{Logged, records};
use super::survey::{LoggedFunction, Survey};

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) calls: u64,
    pub(crate) max_depth: u32,
    /// That of the shown calls, and of the helpers below them.
    pub(crate) work: u64,
}

/// The same functions count in every run, since a small size may not recurse at all.
pub(crate) fn costs(logs: &[String], chosen: &[String]) -> Vec<Cost> {
    let mut surveys: Vec<Survey> = logs.iter().map(|log| Survey::of(log, chosen)).collect();
    let functions = surveys.iter().flat_map(|survey| survey.functions.values());
    let recursive: HashSet<_> = functions.filter(|it| it.recurses).map(identity).collect();
    if chosen.is_empty() && !recursive.is_empty() {
        for function in surveys.iter_mut().flat_map(|survey| survey.functions.values_mut()) {
            function.is_shown = recursive.contains(&identity(function));
        }
    }
    surveys.iter().map(|survey| cost(survey, survey.log)).collect()
}

/// A function's number may differ between runs.
fn identity(function: &LoggedFunction) -> (Rc<str>, Rc<str>, Option<u32>) {
    (Rc::clone(&function.name), Rc::clone(&function.file), function.line)
}

/// `log` is the survey's own, or a part of it.
pub(crate) fn cost(survey: &Survey, log: &str) -> Cost {
    let mut cost = Cost::default();
    let mut depths: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for record in records(log) {
        let depths = depths.entry(record.thread).or_default();
        match record.event {
            Logged::Enter(entry) => {
                let is_shown = survey.shown(entry.function).is_some();
                let depth = depths.last().unwrap_or(&0) + u32::from(is_shown);
                cost.calls += if is_shown { entry.calls } else { 0 };
                cost.work += if depth > 0 { entry.work } else { 0 };
                cost.max_depth = cost.max_depth.max(depth);
                depths.push(depth);
            }
            Logged::Leave { .. } => drop(depths.pop()),
            _ => {}
        }
    }
    cost
}
