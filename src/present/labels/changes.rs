//! Puts changes into words, such as `sets board[1][2] = true` or `adding 3 to path`.

use indexmap::IndexSet;

use super::piece::{Piece, Role};
use super::values::{ValueWriter, extended};
use super::wording::Wording;
use crate::analysis::changes::Change;
use crate::analysis::names::{Action, NamedChange, Names, PathStep, name_changes};
use crate::recording::model::RecordedCall;
use crate::text::{count, label, list};
use crate::value::Value;

const MOST_LISTED: usize = 3;
const MOST_COLUMNS: usize = 24;

#[derive(Clone, Copy)]
pub(crate) enum Tense {
    /// This follows "after", for a choice.
    Gerund,
    Present,
    /// This is the shortest, for a box or a sheet.
    Imperative,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verb {
    Set,
    Add,
    Remove,
    Free,
    /// It sums up many changes.
    Change,
}

/// The value is apart from the words around it, since an exercise leaves it blank.
pub(crate) struct Phrase {
    pub(crate) verb: Verb,
    before: String,
    value: String,
    after: String,
    /// The place of an assignment from its first subscript on, such as `[1][2]`.
    subscripts: Option<String>,
}

impl Phrase {
    pub(crate) fn assignment(place: &str, value: String) -> Self {
        Self { before: format!("{place} = "), ..Self::new(Verb::Set, value, String::new()) }
    }

    fn new(verb: Verb, value: String, after: String) -> Self {
        Self { verb, before: String::new(), value, after, subscripts: None }
    }

    pub(crate) fn text(&self, tense: Tense) -> String {
        format!("{}{}{}{}", self.verb.word(tense), self.before, self.value, self.after)
    }

    /// Returns `[1][2]=4`, if the phrase sets a cell.
    pub(crate) fn abbreviation(&self) -> Option<String> {
        Some(format!("{}={}", self.subscripts.as_ref()?, self.value))
    }

    /// `by` and `number` tell this change from the others on a sheet.
    pub(crate) fn pieces<'a>(
        &self,
        tense: Tense,
        by: Option<&'a RecordedCall>,
        number: u64,
    ) -> [Piece<'a>; 3] {
        [
            Role::Plain.of(label![self.verb.word(tense), self.before]),
            Role::NewValue { by, number }.of(label![self.value]),
            Role::Plain.of(label![self.after]),
        ]
    }
}

impl Verb {
    fn word(self, tense: Tense) -> &'static str {
        let forms = match self {
            Verb::Set => ["", "sets ", ""],
            Verb::Add => ["adding ", "adds ", "add "],
            Verb::Remove => ["removing ", "removes ", "remove "],
            Verb::Free => ["freeing ", "frees ", "free "],
            Verb::Change => ["changing ", "changes ", "change "],
        };
        forms[tense as usize]
    }
}

/// Like [`phrases`], but of many changes the first are still spelt out.
pub(crate) fn first_phrases(wording: &Wording, call: usize, changes: &[&Change]) -> Vec<Phrase> {
    if changes.len() <= MOST_LISTED || wording.keeps_values_whole {
        return phrases(wording, call, changes);
    }
    let (first, others) = changes.split_at(MOST_LISTED - 1);
    let others = Phrase::new(Verb::Change, count(others.len() as u64, "more value"), String::new());
    phrases(wording, call, first).into_iter().chain([others]).collect()
}

/// Words changes with the names that a call has for its data. Many changes make one phrase, unless the
/// wording keeps values whole.
pub(crate) fn phrases(wording: &Wording, call: usize, changes: &[&Change]) -> Vec<Phrase> {
    let most_listed = if wording.keeps_values_whole { usize::MAX } else { MOST_LISTED };
    listed_up_to(most_listed, wording, call, changes)
}

/// The state that a call finds is no change, and so cannot be summed up as some.
pub(crate) fn phrases_of_state(wording: &Wording, call: usize, state: &[&Change]) -> Vec<Phrase> {
    listed_up_to(usize::MAX, wording, call, state)
}

fn listed_up_to(most: usize, wording: &Wording, call: usize, changes: &[&Change]) -> Vec<Phrase> {
    let (recording, nodes) = (wording.recording, &wording.facts.nodes);
    let Some(moment) = recording.data_around(call)[0].filter(|_| !changes.is_empty()) else {
        return Vec::new();
    };
    let (names, at_start) = (Names { moment, nodes }, ValueWriter { moment, nodes });
    let changes = name_changes(&recording.data, names, call, changes);
    let name =
        |steps: &[PathStep]| wording.finished(&at_start.path(steps, MOST_COLUMNS)).into_owned();
    if changes.len() > most {
        let root = |change: &NamedChange| match (change.owner.root(), &change.action) {
            ([], Action::Set(variable)) => name(std::slice::from_ref(variable)),
            (root, _) => name(root),
        };
        let roots: IndexSet<String> = changes.iter().map(root).collect();
        let are_few = roots.len() <= 2 && !roots.contains("");
        let place = are_few.then(|| format!(" in {}", list(roots, "and")));
        let values = count(changes.len() as u64, "value");
        return vec![Phrase::new(Verb::Change, values, place.unwrap_or_default())];
    }
    let phrase = |change: &NamedChange| {
        let writer = ValueWriter { moment: change.moment, nodes };
        let write = |value: &Value| match names.variable_holding_node(call, value) {
            Some(variable) => variable.into(),
            None => {
                wording.finished(&writer.value(value, wording.at_most(MOST_COLUMNS)).text).into()
            }
        };
        let (steps, value): (_, String) = (change.owner.steps(), write(&change.value));
        match &change.action {
            Action::Add => Phrase::new(Verb::Add, value, format!(" to {}", name(steps))),
            Action::Remove => Phrase::new(Verb::Remove, value, format!(" from {}", name(steps))),
            Action::Free => Phrase::new(Verb::Free, value, String::new()),
            Action::Set(last) => {
                let place = |first: usize| extended(&name(&steps[first..]), last, write);
                let is_a_subscript =
                    |it: &PathStep| matches!(it, PathStep::Index(_) | PathStep::Key(_));
                let subscripts = steps.iter().chain([last]).position(is_a_subscript).map(place);
                Phrase { subscripts, ..Phrase::assignment(&place(0), value) }
            }
        }
    };
    changes.iter().map(phrase).collect()
}
