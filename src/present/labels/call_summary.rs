//! What a label says of a call's data: its range, the choice that led to it, and its effect.

use super::wording::Wording;
use crate::analysis::effects::edit::{self, Edit};
use crate::analysis::ranges::CallRange;
use crate::analysis::structure::grid::{GridPattern, row_in};
use crate::analysis::structure::holdings::in_sight_of;
use crate::analysis::structure::strings::{characters, unquoted};
use crate::analysis::structure::writing::ValueWriter;
use crate::model::picture::{Cell, Tone};
use crate::present::Recorded;
use crate::present::labels::changes::{Phrase, Tense, phrases};
use crate::recording::data::{DataAtEvent, Datum, ObjectId};
use crate::recording::model::RecordedCall;
use crate::text::label;

const MOST_ITEM_COLUMNS: usize = 12;
const MOST_CELLS_ON_A_SIDE: usize = 9;

pub(crate) struct Doings<'a> {
    pub(crate) subject: &'a Recorded,
    pub(crate) wording: Wording<'a>,
    pub(crate) call: &'a RecordedCall,
}

impl Doings<'_> {
    pub(crate) fn ranges(&self) -> &[CallRange] {
        self.subject.analysis().ranges.of_call(self.call.index)
    }

    pub(crate) fn is_an_end(&self, parameter: &str) -> bool {
        self.ranges().first().is_some_and(|it| it.ends.from == parameter || it.ends.to == parameter)
    }

    /// Its range as it starts, and as it ends if the row is one that changes: `38 27 43`.
    pub(crate) fn range(&self, columns: usize, space: &str) -> Option<(String, Option<String>)> {
        let (range, recording) = (self.ranges().first()?, &self.subject.recording);
        let [before, after] =
            recording.data_around(self.call.index).map(|it| self.items(it?, range, columns, space));
        let changes =
            range.row.object().is_some_and(|row| recording.data.versions(row).nth(1).is_some());
        Some((before?, after.filter(|_| changes && range.cells.len() > 1)))
    }

    /// A long range keeps both its ends.
    fn items(
        &self,
        moment: DataAtEvent,
        range: &CallRange,
        columns: usize,
        space: &str,
    ) -> Option<String> {
        let writer = ValueWriter { moment, nodes: &self.subject.analysis().nodes };
        let item = |datum: &Datum| {
            self.wording
                .finished(&writer.value(datum, self.wording.at_most(MOST_ITEM_COLUMNS)))
                .into_owned()
        };
        let (items, space): (Vec<String>, _) = match range.row.text() {
            Some(text) => (
                characters(text)?.get(range.cells.clone())?.iter().map(|&it| it.into()).collect(),
                "",
            ),
            None => (
                moment
                    .target(&range.row)?
                    .cells
                    .get(range.cells.clone())?
                    .iter()
                    .map(item)
                    .collect(),
                space,
            ),
        };
        let whole = items.join(space);
        if whole.chars().count() <= columns || items.len() < 3 {
            return Some(whole);
        }
        let mut used = 0;
        let fits = |item: &&String| {
            used += item.chars().count() + space.len();
            used + items[items.len() - 1].len() + 2 <= columns
        };
        let kept = items.iter().take_while(fits).count().clamp(1, items.len() - 2);
        Some(
            [&items[..kept], &[self.wording.pen.dots().into()], &items[items.len() - 1..]]
                .concat()
                .join(space),
        )
    }

    pub(crate) fn choice(&self, tense: Tense) -> Vec<String> {
        self.texts(self.choice_phrases(tense))
    }

    pub(crate) fn effect(&self, tense: Tense) -> Vec<String> {
        self.texts(self.effect_phrases(tense))
    }

    fn texts(&self, phrases: Vec<Phrase>) -> Vec<String> {
        phrases.iter().map(|phrase| self.wording.finished(&phrase.text()).into()).collect()
    }

    pub(crate) fn choice_phrases(&self, tense: Tense) -> Vec<Phrase> {
        let edits = self.subject.effects().choice(self.call.index).iter();
        let edits =
            edits.filter(|edit| !edit.cell.object().is_some_and(|id| self.is_in_the_label(id)));
        self.call.parent.map(|caller| self.worded(caller, edits, tense)).unwrap_or_default()
    }

    pub(crate) fn effect_phrases(&self, tense: Tense) -> Vec<Phrase> {
        self.worded(self.call.index, self.subject.effects().effect(self.call.index).iter(), tense)
    }

    /// As a call that fills in a memo does.
    pub(crate) fn only_stores_its_result(&self) -> bool {
        let edits = self.subject.effects().effect(self.call.index);
        matches!(edits, [Edit { value: Some(value), .. }] if value.text().is_some_and(|it| Some(it) == self.call.value()))
    }

    /// A range says all that there is to say.
    fn worded<'a>(
        &self,
        editor: usize,
        edits: impl Iterator<Item = &'a Edit>,
        tense: Tense,
    ) -> Vec<Phrase> {
        let edits: Vec<&Edit> = edits.filter(|_| self.ranges().is_empty()).collect();
        phrases(&self.subject.recording, &self.subject.analysis().nodes, editor, &edits, tense)
    }

    fn is_in_the_label(&self, object: ObjectId) -> bool {
        let shared = self.subject.analysis().sharing.of_call(self.call.index).iter();
        shared
            .filter(|it| !it.goes_by_name)
            .any(|it| it.object.as_ref().and_then(Datum::object) == Some(object))
    }

    /// The small grid in which the calls make their choices, as this one starts.
    pub(crate) fn board(&self) -> Option<Vec<Vec<Cell>>> {
        let (recording, effects) = (&self.subject.recording, self.subject.effects());
        let moment = recording.data.at(self.call.life.start)?;
        let (id, grid) = in_sight_of(moment, self.call.index, &self.subject.analysis().nodes)
            .into_iter()
            .find_map(|holding| {
                let grid =
                    moment.target(holding.datum).filter(|it| it.length <= MOST_CELLS_ON_A_SIDE)?;
                let is_small = |cell| {
                    row_in(moment, cell).is_some_and(|row| row.length <= MOST_CELLS_ON_A_SIDE)
                };
                let has_choices = grid
                    .cells
                    .iter()
                    .filter_map(Datum::object)
                    .any(|row| effects.holds_choices(row));
                (has_choices && grid.cells.iter().all(is_small))
                    .then_some((holding.datum.object()?, grid))
            })?;
        let rows = || grid.cells.iter().filter_map(Datum::object);
        let ever =
            rows().flat_map(|row| recording.data.versions(row)).flat_map(|(_, row)| &row.cells);
        let mut ever: Vec<&str> =
            ever.map(|cell| cell.text().map(unquoted)).collect::<Option<_>>()?;
        ever.sort_unstable();
        ever.dedup();
        let has_two_values = ever.len() == 2;
        (has_two_values || ever.iter().all(|value| value.chars().count() <= 2)).then_some(())?;

        let pattern = GridPattern::of(&recording.data, id);
        let cell = |row: ObjectId, (column, datum): (usize, &Datum)| {
            let value = datum.text().map(unquoted).unwrap_or_default();
            let is_changed = effects
                .choice(self.call.index)
                .iter()
                .any(|it| it.cell == edit::EditTarget::Item(row, column));
            match (pattern.tone_of(value), has_two_values) {
                (Tone::Faint, _) => Cell { is_changed, ..Cell::default() },
                (_, true) => Cell { tone: Tone::Shaded, is_changed, ..Cell::default() },
                (_, false) => Cell { text: label![value], is_changed, ..Cell::default() },
            }
        };
        rows()
            .map(|row| {
                Some(moment.object(row)?.cells.iter().enumerate().map(|it| cell(row, it)).collect())
            })
            .collect()
    }
}
