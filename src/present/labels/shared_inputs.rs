//! The data that is shown once, as it is at the start, since the labels only name it.

use std::collections::HashSet;

use super::wording::{IN_A_LINE, Wording};
use crate::analysis::structure::holdings::{Holding, in_sight_of};
use crate::analysis::structure::writing::ValueWriter;
use crate::present::DataAnalysis;
use crate::present::Recorded;
use crate::present::sharing::Shared;
use crate::recording::data::{self, Datum};
use crate::recording::model::RecordedCall;

const MOST_COLUMNS: usize = 600;
const MOST_UNDER_A_PICTURE: usize = 4;

/// Each is given once, unless it has changed since. In an exercise, the changes would be answers.
#[derive(Default)]
pub(crate) struct Givens {
    lines: HashSet<String>,
    objects: HashSet<Datum>,
    /// Of the variables that a sheet has dealt with.
    names: HashSet<String>,
}

impl Givens {
    /// `a = [3, 1, 2]`, for the data that this call is the first to get.
    pub(crate) fn new_at(
        &mut self,
        subject: &Recorded,
        call: &RecordedCall,
        is_wanted: impl Fn(&Shared) -> bool,
    ) -> Vec<String> {
        let shared = subject.analysis().sharing.of_call(call.index).iter();
        let shared =
            shared.filter(|it| it.first_call == call.index && it.goes_by_name && is_wanted(it));
        shared
            .filter(|it| !is_handed_down(subject, call, it))
            .filter_map(|it| self.once(subject, call, &it.parameter, it.object.as_ref()))
            .collect()
    }

    /// All that a student needs beside a root call's label: the arguments that it cuts short, and the shared variables.
    pub(crate) fn for_a_sheet(&mut self, subject: &Recorded, call: &RecordedCall) -> Vec<String> {
        let mut lines = self.new_at(subject, call, |_| true);
        let moment = subject.recording.data.at(call.life.start).filter(|_| call.parent.is_none());
        let Some(moment) = moment else { return lines };
        let DataAnalysis { nodes, sharing, .. } = subject.analysis();
        let is_in_the_label = |name: &str| {
            let argument = call.start.arguments.iter().find(|(known, _)| **known == *name);
            argument
                .is_some_and(|(_, text)| !text.contains('…') || sharing.goes_by_name(call, name))
        };
        for Holding { name, datum, .. } in in_sight_of(moment, call.index, nodes) {
            let is_first = self.names.insert(name.clone())
                || data::named(subject.recording.parameters(call.index), &name).is_some();
            if is_first && !is_in_the_label(&name) && nodes.held_by(datum).is_none() {
                lines.extend(self.once(subject, call, &name, Some(datum)));
            }
        }
        lines
    }

    fn once(
        &mut self,
        subject: &Recorded,
        call: &RecordedCall,
        name: &str,
        datum: Option<&Datum>,
    ) -> Option<String> {
        let object = datum.filter(|it| it.object().is_some() && subject.style.exercise.is_some());
        let is_new = object.is_none_or(|it| self.objects.insert(it.clone()));
        given(subject, call, name, datum).filter(|line| is_new && self.lines.insert(line.clone()))
    }

    /// The same for data that is no argument, but which the calls change.
    pub(crate) fn edited_below(&mut self, subject: &Recorded, call: &RecordedCall) -> Vec<String> {
        let moment = subject.recording.data.at(call.life.start).filter(|_| call.parent.is_none());
        let Some(moment) = moment else { return Vec::new() };
        let held = in_sight_of(moment, call.index, &subject.analysis().nodes).into_iter().filter(
            |holding| {
                let is_an_argument = subject
                    .recording
                    .parameters(call.index)
                    .iter()
                    .any(|(_, it)| it == holding.datum);
                let is_empty = moment.target(holding.datum).is_none_or(|it| it.length == 0);
                let parts = moment
                    .target(holding.datum)
                    .filter(|it| it.is_container())
                    .into_iter()
                    .flat_map(|it| it.cells.iter().chain([holding.datum]));
                !is_an_argument
                    && !is_empty
                    && parts.filter_map(Datum::object).any(|id| subject.effects().is_edited(id))
            },
        );
        held.filter_map(|it| self.once(subject, call, &it.name, Some(it.datum))).collect()
    }
}

/// For the first few of a picture's calls.
pub(crate) fn of_picture(
    subject: &Recorded,
    is_wanted: impl Fn(&RecordedCall, &Shared) -> bool,
) -> Vec<String> {
    let mut givens = Givens::default();
    let calls = subject.recording.calls.iter();
    let mut all = calls.flat_map(|call| {
        let mut lines = |changes: bool| {
            givens.new_at(subject, call, |shared| {
                shared.changes == changes && is_wanted(call, shared)
            })
        };
        // Under a finished tree, it would be read as the state at the end.
        let changing =
            lines(true).into_iter().map(|line| format!("{}, {line}", start_of(subject, call)));
        changing.collect::<Vec<_>>().into_iter().chain(lines(false))
    });
    let mut first: Vec<String> = all.by_ref().take(MOST_UNDER_A_PICTURE).collect();
    first.extend(all.next().map(|_| "The text trace gives the data of the later calls.".into()));
    first
}

/// A helper works on data that has been shown with its caller.
fn is_handed_down(subject: &Recorded, call: &RecordedCall, shared: &Shared) -> bool {
    let of_caller =
        call.parent.map_or(&[][..], |parent| subject.analysis().sharing.of_call(parent));
    of_caller.iter().any(|it| {
        it.goes_by_name
            && it.first_call < call.index
            && it.object.is_some()
            && it.object == shared.object
    })
}

/// A root call may make the data itself, and then its first callee is the first to get it.
fn start_of(subject: &Recorded, call: &RecordedCall) -> String {
    match call.index {
        0 => "At the start".into(),
        1 if call.parent.is_some() => "At the start".into(),
        _ => format!("As {} starts", subject.wording(IN_A_LINE).call(call).plain()),
    }
}

/// For these calls of an exercise, or of a sheet of paper.
pub(crate) fn of_sheet<'a>(
    subject: &Recorded,
    calls: impl Iterator<Item = &'a RecordedCall>,
) -> Vec<String> {
    let mut givens = Givens::default();
    calls.flat_map(|call| givens.for_a_sheet(subject, call)).collect()
}

fn given(
    subject: &Recorded,
    call: &RecordedCall,
    name: &str,
    object: Option<&Datum>,
) -> Option<String> {
    let wording = subject.wording(IN_A_LINE.max(MOST_COLUMNS));
    let wording = Wording {
        keeps_values_whole: wording.keeps_values_whole || subject.style.paper.is_some(),
        ..wording
    };
    let value = match object.zip(subject.recording.data.at(call.life.start)) {
        Some((object, moment)) => ValueWriter { moment, nodes: &subject.analysis().nodes }
            .value(object, wording.at_most(MOST_COLUMNS)),
        None => call.start.arguments.iter().find(|(known, _)| **known == *name)?.1.to_string(),
    };
    Some(format!("{} = {}", wording.cut(name), wording.cut(&value)))
}
