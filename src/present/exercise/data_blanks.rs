//! The blanks of `--blank data`: what the calls change, with its new value left out.

use crate::analysis::effects::edit::{Edit, EditTarget, differences};
use crate::model::exercise::{BlankKind, Blanks};
use crate::model::picture::{DataPane, PictureContent, TableKind};
use crate::present::labels::call_summary::Doings;
use crate::present::labels::changes::{Phrase, Tense, phrases};
use crate::present::labels::wording::Wording;
use crate::present::picture::{Pictures, StepContext};
use crate::recording::data::named;
use crate::text::{Label, label};

/// A blank's id has its call's number in the low bits, and its place among that call's blanks above them.
const CALL_BITS: u32 = 40;

/// The choice that led to a call, and what the call itself changes.
pub(crate) fn of_call(doings: &Doings, blanks: &Blanks) -> [Vec<Label>; 2] {
    if !blanks.hides(BlankKind::Data) {
        return Default::default();
    }
    let mut maker = DataBlanks {
        blanks,
        wording: doings.wording,
        call: doings.call.number,
        depth: doings.call.depth,
        made: 0,
    };
    let effects =
        range_afterwards(doings, blanks).into_iter().chain(doings.effect_phrases(Tense::Sheet));
    [doings.choice_phrases(Tense::Sheet), effects.collect()]
        .map(|phrases| phrases.iter().map(|it| maker.in_phrase(it)).collect())
}

/// `a[0..3] = 3 27 38 43`. Its ends are the call's arguments, which may be blank too.
fn range_afterwards(doings: &Doings, blanks: &Blanks) -> Option<Phrase> {
    let (range, value) = (doings.ranges().first()?, doings.range(usize::MAX, " ")?.1?);
    let before = match blanks.hides(BlankKind::Call) {
        true => format!("its part of {} = ", range.ends.of),
        false => format!("{}[{}..{}] = ", range.ends.of, range.cells.start, range.cells.end - 1),
    };
    Some(Phrase { before, value, after: String::new() })
}

/// The data that the stack's root call started with. What has changed by the moment `now` is left blank.
pub(crate) fn beside_a_stack(
    pictures: &Pictures,
    start: &StepContext,
    now: &StepContext,
    wording: Wording,
    blanks: &Blanks,
) -> DataPane {
    let mut maker = DataBlanks { blanks, wording, call: 0, depth: 0, made: 0 };
    let mut pane = DataPane { pictures: pictures.changed_tables(start, now), lines: Vec::new() };
    for picture in &mut pane.pictures {
        let PictureContent::Table(table) = &mut picture.content else { continue };
        // The height of a bar, and a pointer to the place of a pivot, would each give an answer away.
        if table.kind == TableKind::Bars {
            table.kind = TableKind::Row;
            table.across.headings = table.across.shown.clone().map(|index| label![index]).collect();
        }
        table.across.pointers.clear();
        table.down.pointers.clear();
        for cell in table.rows.iter_mut().flatten() {
            let text = std::mem::take(&mut cell.text);
            *cell = crate::model::picture::Cell {
                text: if cell.is_changed { maker.cover(text) } else { text },
                ..Default::default()
            };
        }
    }
    let edits = edits_outside_tables(start, now);
    let edits: Vec<&Edit> = edits.iter().collect();
    let phrases = phrases(now.recording, now.nodes, start.stack[0], &edits, Tense::Sheet);
    pane.lines = phrases.iter().map(|phrase| maker.in_phrase(phrase)).collect();
    pane
}

/// The fields and the shared variables that differ between two moments.
fn edits_outside_tables(start: &StepContext, end: &StepContext) -> Vec<Edit> {
    let mut cells = Vec::new();
    for id in start.now.reached_from(start.now.roots(start.stack)) {
        let versions = start.now.object(id).zip(end.now.object(id));
        if let Some((old, new)) =
            versions.filter(|(old, _)| !old.is_container() || start.nodes.has(id))
        {
            cells.extend(differences(id, old, new));
        }
    }
    for (name, old) in start.now.shared() {
        let new = named(end.now.shared(), name).filter(|&new| new != old);
        cells.extend(new.map(|new| (EditTarget::Shared(name.clone()), Some(new.clone()))));
    }
    cells.into_iter().map(|(cell, value)| Edit { cell, value, event: end.event }).collect()
}

struct DataBlanks<'a> {
    blanks: &'a Blanks<'a>,
    wording: Wording<'a>,
    call: u64,
    depth: u32,
    made: u64,
}

impl DataBlanks<'_> {
    fn cover(&mut self, value: Label) -> Label {
        self.made += 1;
        let id = self.made << CALL_BITS | self.call;
        self.blanks.blank_at_depth(BlankKind::Data, id, self.depth, &value).unwrap_or(value)
    }

    fn in_phrase(&mut self, Phrase { before, value, after }: &Phrase) -> Label {
        let [before, value, after] =
            [before, value, after].map(|it| label![&*self.wording.finished(it)]);
        label![before, self.cover(value), after]
    }
}
