//! The lines that give data once, as it is at the start, since the labels only name it.

use std::fmt;

use foldhash::{HashMap, HashSet};

use super::values::{ValueWriter, is_cut};
use super::wording::{IN_A_LINE, Wording};
use crate::analysis::changes::{before_root, is_new_at_root};
use crate::analysis::names::{NamedData, Names, Path};
use crate::analysis::shared_inputs::SharedInput;
use crate::present::RecordedSubject;
use crate::recording::model::RecordedCall;
use crate::value::{Value, named};

const MOST_COLUMNS: usize = 600;
const MOST_UNDER_A_PICTURE: usize = 4;

/// A line such as `a = [3, 1, 2]`.
#[derive(Clone)]
pub(crate) struct InputLine {
    pub(crate) name: String,
    value: String,
}

impl fmt::Display for InputLine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} = {}", self.name, self.value)
    }
}

/// Gives each input once, and again if it has changed since.
pub(crate) struct InputLines<'a> {
    wording: Wording<'a>,
    /// An exercise does not give an object again after calls have changed it, since those changes are answers.
    repeats_objects: bool,
    /// What each name was last given as, with its object if it has one.
    latest: HashMap<String, (String, Option<Value>)>,
    objects: HashSet<Value>,
    /// The data that a sheet has dealt with.
    paths: HashSet<Path>,
}

impl<'a> InputLines<'a> {
    pub(crate) fn new(subject: &'a RecordedSubject) -> Self {
        let mut wording = subject.wording(MOST_COLUMNS);
        wording.keeps_values_whole |= subject.style.paper.is_some();
        Self {
            wording,
            repeats_objects: subject.style.exercise.is_none(),
            latest: HashMap::default(),
            objects: HashSet::default(),
            paths: HashSet::default(),
        }
    }

    /// Gives the named inputs that this call is the first to get.
    pub(crate) fn new_at(
        &mut self,
        call: &RecordedCall,
        is_wanted: impl Fn(&SharedInput) -> bool,
    ) -> Vec<InputLine> {
        let wording = self.wording;
        let named_in = |call: usize| {
            wording
                .facts
                .shared_inputs
                .of_call(call)
                .iter()
                .filter(move |it| wording.names_input(it))
        };
        // A helper works on data that has been shown with its caller.
        let is_handed_down = |input: &SharedInput| {
            let mut of_caller = call.parent.into_iter().flat_map(named_in);
            input.object.is_some()
                && of_caller.any(|it| it.first_call < call.index && it.object == input.object)
        };
        named_in(call.index)
            .filter(|it| it.first_call == call.index && is_wanted(it) && !is_handed_down(it))
            .filter_map(|it| {
                self.line_if_new(call, &Path::variable(&*it.parameter), it.object.as_ref())
            })
            .collect()
    }

    /// Gives all that a student needs beside a call's label. For a root call, that includes the arguments
    /// that the label cuts short, and the shared variables.
    pub(crate) fn for_a_sheet(&mut self, call: &RecordedCall) -> Vec<InputLine> {
        let (wording, mut lines) = (self.wording, self.new_at(call, |_| true));
        let is_in_the_label = |name: &str| {
            let argument = call.start.arguments.iter().find(|(known, _)| **known == *name);
            argument.is_some_and(|(_, text)| !is_cut(text) || wording.names_argument(call, name))
        };
        let is_a_parameter =
            |name: &str| named(wording.recording.parameters(call.index), name).is_some();
        for NamedData { path, value, .. } in &self.visible_to_root(call) {
            let variable = path.as_variable();
            let is_set_anew = |name: &str| {
                let earlier = before_root(wording.recording, call.index).map(|it| it.shared());
                earlier.and_then(|it| named(it, name)).is_some_and(|it| it != *value)
            };
            let is_first = self.paths.insert(path.clone())
                || variable.is_some_and(|name| is_a_parameter(name) || is_set_anew(name))
                || is_new_at_root(wording.recording, call.index, value);
            let is_a_node = wording.facts.nodes.held_by(value).is_some();
            if is_first && !variable.is_some_and(is_in_the_label) && !is_a_node {
                lines.extend(self.line_if_new(call, path, Some(value)));
            }
        }
        lines
    }

    /// Gives the containers that are no argument of a root call, but that the calls change.
    pub(crate) fn changed_below(&mut self, call: &RecordedCall) -> Vec<InputLine> {
        let Wording { recording, facts, .. } = self.wording;
        let Some(moment) = recording.data.at(call.life.start) else { return Vec::new() };
        let visible = self.visible_to_root(call);
        // The line of a named input has all that it holds.
        let inputs = facts.shared_inputs.of_call(call.index).iter();
        let inputs = inputs.filter(|it| call.parent.is_none() && self.wording.names_input(it));
        let mut given = moment.reached_from(inputs.filter_map(|it| it.object.as_ref()));
        let is_wanted = |data: &&NamedData| {
            let object = moment.target(data.value);
            let Some(container) = object.filter(|it| it.is_container() && it.length > 0) else {
                return false;
            };
            let mut parts = container.cells.iter().chain([data.value]).filter_map(Value::object);
            recording.parameters(call.index).iter().all(|(_, it)| it != data.value)
                && parts.any(|id| facts.effects(recording).is_changed(id))
                && data.value.object().is_some_and(|id| given.insert(id))
        };
        visible
            .iter()
            .filter(is_wanted)
            .filter_map(|it| self.line_if_new(call, &it.path, Some(it.value)))
            .collect()
    }

    /// Returns nothing for a call that has a caller, or for a generator that goes on.
    fn visible_to_root(&self, call: &RecordedCall) -> Vec<NamedData<'a>> {
        let is_a_root = call.parent.is_none() && !call.start.resumed;
        let Wording { recording, facts, .. } = self.wording;
        let moment = recording.data.at(call.life.start).filter(|_| is_a_root);
        moment.map_or(Vec::new(), |moment| {
            Names { moment, nodes: &facts.nodes }.visible_to(call.index)
        })
    }

    /// Without a recorded value, the argument of that name is given.
    fn line_if_new(
        &mut self,
        call: &RecordedCall,
        path: &Path,
        value: Option<&Value>,
    ) -> Option<InputLine> {
        let (wording, object) = (self.wording, value.filter(|it| it.object().is_some()));
        let (name, value) = match value.zip(wording.recording.data.at(call.life.start)) {
            Some((value, moment)) => {
                let writer = ValueWriter { moment, nodes: &wording.facts.nodes };
                (writer.name(path), writer.value(value, wording.at_most(MOST_COLUMNS)).text)
            }
            None => {
                let mut arguments = call.start.arguments.iter();
                let (name, text) = arguments.find(|(name, _)| path.as_variable() == Some(name))?;
                (name.to_string(), text.to_string())
            }
        };
        let line = InputLine { name: wording.cut(&name), value: wording.cut(&value) };
        let latest = self.latest.get(&line.name);
        let is_withheld = object.filter(|_| !self.repeats_objects).is_some_and(|object| {
            let is_as_given = || {
                latest.is_none_or(|(_, earlier)| earlier.as_ref() == Some(object))
                    && !is_new_at_root(wording.recording, call.index, object)
            };
            !self.objects.insert(object.clone())
                && (is_as_given() || holds_answers(&wording, call, object))
        });
        let is_known = latest.is_some_and(|(text, _)| *text == line.value);
        if !is_withheld {
            self.latest.insert(line.name.clone(), (line.value.clone(), object.cloned()));
        }
        (!is_withheld && !is_known).then_some(line)
    }
}

/// Whether the value still reaches something of what earlier calls have made of their data.
fn holds_answers(wording: &Wording, call: &RecordedCall, value: &Value) -> bool {
    let Wording { recording, facts, .. } = wording;
    let Some(now) = recording.data.at(call.life.start) else { return false };
    let before = before_root(recording, call.index).unwrap_or(now);
    now.reached_from([value]).into_iter().filter(|&id| facts.effects(recording).is_changed(id)).any(
        |id| {
            let first = recording.data.versions(id).next().map(|(_, it)| it);
            let (Some(first), Some(left), Some(given)) = (first, before.object(id), now.object(id))
            else {
                return false;
            };
            left.differs_from(first)
                && left.cells.iter().zip(&given.cells).any(|(old, new)| old == new)
        },
    )
}

/// Gives the first few inputs of a drawn tree.
pub(crate) fn of_picture(
    subject: &RecordedSubject,
    is_wanted: impl Fn(&RecordedCall, &SharedInput) -> bool,
) -> Vec<String> {
    let (mut inputs, mut lines) = (InputLines::new(subject), Vec::new());
    for call in &subject.recording.calls {
        // Under a finished tree, data that changes would be read as its state at the end.
        let changing = inputs.new_at(call, |it| it.changes && is_wanted(call, it));
        lines.extend(changing.iter().map(|line| format!("{}, {line}", start_of(subject, call))));
        let constant = inputs.new_at(call, |it| !it.changes && is_wanted(call, it));
        lines.extend(constant.iter().map(InputLine::to_string));
        if lines.len() > MOST_UNDER_A_PICTURE {
            lines.truncate(MOST_UNDER_A_PICTURE);
            lines.push("The text trace gives the data of the later calls.".into());
            break;
        }
    }
    lines
}

/// A root call may make the data itself, and then its first callee is the first to get it.
fn start_of(subject: &RecordedSubject, call: &RecordedCall) -> String {
    match call.index {
        0 => "At the start".into(),
        1 if call.parent.is_some() => "At the start".into(),
        _ => format!("As {} starts", subject.wording(IN_A_LINE).call(call).plain()),
    }
}

/// Gives the inputs of these calls, for an exercise or a sheet of paper.
pub(crate) fn of_sheet<'a>(
    subject: &RecordedSubject,
    calls: impl IntoIterator<Item = &'a RecordedCall>,
) -> Vec<InputLine> {
    let mut inputs = InputLines::new(subject);
    calls.into_iter().flat_map(|call| inputs.for_a_sheet(call)).collect()
}
