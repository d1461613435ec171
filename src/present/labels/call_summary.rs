//! Words what a call does with data: its range, the choice that led to it, and its effect.

use super::changes::{Phrase, Tense, first_phrases, phrases, phrases_of_state};
use super::values::{ValueWriter, Written};
use super::wording::Wording;
use crate::analysis::changes::Change;
use crate::analysis::effects::Effects;
use crate::analysis::ranges::CallRange;
use crate::present::exercise::blanks::Mask;
use crate::recording::data::DataAtEvent;
use crate::recording::model::RecordedCall;
use crate::text::Label;
use crate::value::{ObjectId, Value};

const MOST_ITEM_COLUMNS: usize = 12;

pub(crate) struct CallSummary<'a> {
    pub(crate) wording: Wording<'a>,
    pub(crate) call: &'a RecordedCall,
}

/// The cells of a range, such as `38 27 43`.
pub(crate) struct RangeText {
    pub(crate) at_start: Written,
    /// It is `None` unless the row changes during the root call.
    pub(crate) at_end: Option<String>,
}

impl CallSummary<'_> {
    pub(crate) fn range(&self) -> Option<&CallRange> {
        self.wording.facts.ranges.of_call(self.call.index).first()
    }

    pub(crate) fn range_text(&self, columns: usize, space: &str) -> Option<RangeText> {
        let (range, recording) = (self.range()?, self.wording.recording);
        let [at_start, at_end] =
            recording.data_around(self.call.index).map(|it| self.items(it?, range, columns, space));
        let root = recording.stack(Some(self.call.index))[0];
        let changes = range.row.object().is_some_and(|row| {
            let life = &recording.calls[root].life;
            // A copy is made after its root has started.
            let first = recording.data.versions(row).next().map(|(moment, _)| moment);
            let start = first.and_then(|it| recording.data.at(it.event().max(life.start)));
            start.is_some_and(|start| recording.data.changes_within(row, start, life.end))
        });
        let at_end = at_end.filter(|_| changes && range.cells.len() > 1).map(|it| it.text);
        Some(RangeText { at_start: at_start?, at_end })
    }

    /// Returns `pos = 2`, where only the state that the call finds sets it apart.
    pub(crate) fn found_state(&self) -> Vec<Phrase> {
        phrases_of_state(&self.wording, self.call.index, &self.untold(self.found().iter()))
    }

    /// Leaves out what [`Self::found_state`] says.
    pub(crate) fn choice(&self) -> Vec<Phrase> {
        self.choice_without(self.found())
    }

    pub(crate) fn is_one_of_several_tries(&self) -> bool {
        let caller = self.call.parent.map(|it| &self.wording.recording.calls[it]);
        caller.is_some_and(|it| self.effects().backtracks(&it.start.function))
    }

    /// Whether the change is one of several tries, in a row that keeps its length.
    fn tries_cells(&self, change: &Change) -> bool {
        let data = &self.wording.recording.data;
        let lengths = change.place.object().into_iter().flat_map(|id| data.versions(id));
        self.is_one_of_several_tries() && lengths.map(|(_, row)| row.length).is_sorted_by(usize::eq)
    }

    fn found(&self) -> &[Change] {
        self.wording.facts.found_state(self.wording.recording).of_call(self.call.index)
    }

    fn choice_without(&self, known: &[Change]) -> Vec<Phrase> {
        let (recording, effects) = (self.wording.recording, self.effects());
        let Some(caller) = self.call.parent else { return Vec::new() };
        // A path that is written out ends with the choice, but a board does not show which cell is new.
        let is_news = |change: &&Change| {
            let is_a_try = self.tries_cells(change);
            known.iter().all(|it| it.place != change.place)
                && (is_a_try || !change.place.object().is_some_and(|id| self.is_written_out(id)))
        };
        if !self.is_one_of_several_tries() {
            return self.phrases(caller, effects.choice(self.call.index).iter().filter(is_news));
        }
        let row = self.range().and_then(|it| it.row.object());
        let mut changes = effects.telling_choice(recording, self.call.index);
        changes.retain(|it| is_news(it) && (row.is_none() || it.place.object() != row));
        first_phrases(&self.wording, self.call.index, &changes)
    }

    pub(crate) fn effect(&self) -> Vec<Phrase> {
        self.phrases(self.call.index, self.effects().effect(self.call.index).iter())
    }

    pub(crate) fn only_stores_its_result(&self) -> bool {
        self.effects().stores_result(self.call).eq([true])
    }

    /// Returns the choice and the effect as the questions of an exercise that asks for data.
    pub(crate) fn questions(&self, mask: &Mask, tense_of_choice: Tense) -> [Vec<Label>; 2] {
        if !mask.asks_for_data() {
            return Default::default();
        }
        let left = self.effects().as_left_by(self.wording.recording, self.call.index);
        let effect = self.phrases(self.call.index, left.iter());
        let effect = self.range_at_end(mask).into_iter().chain(effect).collect();
        let mut number = 0;
        let mut question = |phrase: &Phrase, tense| {
            number += 1;
            mask.line(phrase.pieces(tense, Some(self.call), number), "")
        };
        [(self.choice_without(&[]), tense_of_choice), (effect, Tense::Imperative)]
            .map(|(phrases, tense)| phrases.iter().map(|it| question(it, tense)).collect())
    }

    /// Returns `a[0..3] = 3 27 38 43`, but without the ends if those are asked for too.
    fn range_at_end(&self, mask: &Mask) -> Option<Phrase> {
        let CallRange { ends, cells, .. } = self.range()?;
        let items = self.range_text(usize::MAX, " ")?.at_end?;
        let place = match mask.asks_for_calls() {
            true => format!("its part of {}", ends.of),
            false if ends.starts_at_its_row() => format!("{}[0..{}]", ends.of, cells.len() - 1),
            false => format!("{}[{}..{}]", ends.of, cells.start, cells.end - 1),
        };
        Some(Phrase::assignment(&place, items))
    }

    fn effects(&self) -> &Effects {
        self.wording.facts.effects(self.wording.recording)
    }

    /// A call whose range is in a row that changes gets none, since the range shows what matters.
    fn phrases<'c>(&self, maker: usize, changes: impl Iterator<Item = &'c Change>) -> Vec<Phrase> {
        phrases(&self.wording, maker, &self.untold(changes))
    }

    fn untold<'c>(&self, changes: impl Iterator<Item = &'c Change>) -> Vec<&'c Change> {
        let row = self.range().and_then(|it| it.row.object());
        let is_told = row.is_some_and(|id| self.wording.recording.data.ever_changes(id))
            || self.range().is_some_and(|it| it.ends.starts_at_its_row());
        changes.filter(|_| !is_told).collect()
    }

    /// Whether the label shows the value of this shared input, and so any choice in it.
    fn is_written_out(&self, object: ObjectId) -> bool {
        let mut inputs = self.wording.facts.shared_inputs.of_call(self.call.index).iter();
        inputs.any(|it| {
            it.object.as_ref().and_then(Value::object) == Some(object)
                && !self.wording.names_input(it)
        })
    }

    /// A range that is too long keeps both its ends.
    fn items(
        &self,
        moment: DataAtEvent,
        range: &CallRange,
        columns: usize,
        space: &str,
    ) -> Option<Written> {
        let (wording, mut is_cut) = (self.wording, false);
        let writer = ValueWriter { moment, nodes: &wording.facts.nodes };
        let item = |value: &Value| {
            let written = writer.value(value, wording.at_most(MOST_ITEM_COLUMNS));
            let text = wording.finished(&written.text);
            is_cut |= written.is_cut || text != written.text;
            text.into_owned()
        };
        let cells = range.cells.clone();
        let (items, space): (Vec<String>, _) = match range.characters(moment) {
            Some(characters) => (characters.into_iter().map(Into::into).collect(), ""),
            None => {
                (moment.target(&range.row)?.cells.get(cells)?.iter().map(item).collect(), space)
            }
        };
        let whole = items.join(space);
        if whole.chars().count() <= columns || items.len() < 3 {
            return Some(Written { text: whole, is_cut });
        }
        let (last, mut used) = (&items[items.len() - 1], 0);
        let fits = |item: &&String| {
            used += item.chars().count() + space.len();
            used + last.len() + 2 <= columns
        };
        let kept = items.iter().take_while(fits).count().clamp(1, items.len() - 2);
        let text = [&items[..kept].join(space), wording.pen.dots(), last].join(space);
        Some(Written { text, is_cut: true })
    }
}
