//! The sentences below a drawn tree that say how to read its boxes.

use indexmap::{IndexMap, IndexSet};

use super::Boxes;
use crate::analysis::ranges::CallRange;
use crate::model::Room;
use crate::present::labels::changes::Tense;
use crate::present::labels::wording::{IN_A_LINE, Wording, spaced};
use crate::text::{Label, label, list};

const MOST_SENTENCES_IN_A_KEY: usize = 2;

impl Boxes<'_> {
    /// Says how to read a box, where that is not plain.
    pub(crate) fn key(&self) -> Label {
        let all = || self.subject.recording.calls.iter().map(|call| self.summary(call));
        let has_a_changed_range = self.room == Room::Page
            && all().filter_map(|summary| self.range(&summary)).any(|range| range.at_end.is_some());
        let has_a_changed_cell = all()
            .filter_map(|summary| self.miniature(summary.call))
            .any(|rows| rows.iter().flatten().any(|cell| cell.is_changed));
        let questions: Vec<_> =
            all().map(|it| it.questions(&self.mask, Tense::Imperative)).collect();
        let asks_for_choices = questions.iter().any(|[choice, _]| !choice.is_empty());
        let asks_for_effects = questions.iter().any(|[_, effect]| !effect.is_empty());
        let mut calls = self.subject.recording.calls.iter();
        let has_output = self.room == Room::Page
            && calls.any(|call| call.start.fold.is_none() && !self.own_output(call).is_empty());
        let remarks = [
            has_a_changed_range.then(|| label!["A second row is the range as the call leaves it."]),
            has_a_changed_cell.then(|| label!["A coloured cell was set just before the call."]),
            has_output.then(|| label!["A line in quotation marks is what the call itself prints."]),
            asks_for_choices
                .then(|| label!["Above a call's name, give the data as that call finds it."]),
            asks_for_effects
                .then(|| label!["Below a call's name, give the data as that call leaves it."]),
        ];
        spaced([self.key_to_arguments()].into_iter().chain(remarks.into_iter().flatten()))
    }

    fn key_to_arguments(&self) -> Label {
        // A sentence has room for names that a box would cut.
        let wording = Wording { columns: IN_A_LINE, ..self.wording };
        let mut by_function: IndexMap<&str, IndexSet<String>> = IndexMap::new();
        for call in self.subject.recording.calls.iter().filter(|call| {
            !self.has_name(call)
                && self.wording.call_text.is_none()
                && (call.start.arguments.len() > 1 || self.room != Room::Page)
        }) {
            let (summary, parts) =
                (self.summary(call), by_function.entry(&call.start.function).or_default());
            let names = call
                .start
                .arguments
                .iter()
                .map(|(name, _)| name)
                .filter(|name| self.keeps(&summary, name));
            parts.extend(names.map(|name| wording.cut(name)));
            let range = summary.range().filter(|_| self.range(&summary).is_some());
            parts.extend(range.map(|CallRange { ends, .. }| {
                wording.cut(&match ends.starts_at_its_row() {
                    true => format!("its cells of {}", ends.of),
                    false => format!("{}[{}..{}]", ends.of, ends.from, ends.to),
                })
            }));
        }
        let sentence = |(function, parts): (&str, IndexSet<String>)| {
            let parts = (!parts.is_empty()).then(|| list(parts, "and"))?;
            Some(label!["The box for a call of ", wording.cut(function), " shows ", parts, "."])
        };
        spaced(by_function.into_iter().filter_map(sentence).take(MOST_SENTENCES_IN_A_KEY))
    }
}
