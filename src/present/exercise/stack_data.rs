//! The data beside a stack that asks for data: what has changed since the root call started.

use super::blanks::Mask;
use crate::analysis::changes::{self, Change};
use crate::model::picture::{Cell, DataPane, PictureContent, TableKind};
use crate::present::labels::changes::{Tense, phrases};
use crate::present::labels::piece::Role;
use crate::present::picture::{self, StepContext};
use crate::text::label;

/// Gives the data as it is `now`, and asks for each value that differs from the `start`.
pub(super) fn questions(start: &StepContext, now: &StepContext, mask: &Mask) -> DataPane {
    let mut pane =
        DataPane { pictures: picture::changed_tables(start, now), ..DataPane::default() };
    let mut number = 0;
    for picture in &mut pane.pictures {
        let PictureContent::Table(table) = &mut picture.content else { continue };
        if table.kind == TableKind::LongRow {
            table.kind = TableKind::Row;
            table.across.headings = table.across.shown.clone().map(|index| label![index]).collect();
        }
        // A pointer to the place of a pivot would give an answer away.
        table.across.pointers.clear();
        table.down.pointers.clear();
        for cell in table.rows.iter_mut().flatten() {
            let Cell { text, is_changed, .. } = std::mem::take(cell);
            number += u64::from(is_changed);
            let role = if is_changed { Role::NewValue { by: None, number } } else { Role::Plain };
            cell.text = mask.apply(role.of(text));
        }
    }
    let is_in_no_table =
        |&id: &_| start.nodes.has(id) || start.now.object(id).is_some_and(|it| !it.is_container());
    let objects = start.now.reached_from(start.now.roots(start.stack));
    let changes = changes::between(start.now, now.now, objects.into_iter().filter(is_in_no_table));
    let changes: Vec<&Change> = changes.iter().collect();
    for (phrase, number) in
        phrases(&start.wording, start.stack[0], &changes).iter().zip(number + 1..)
    {
        pane.lines.push(mask.line(phrase.pieces(Tense::Imperative, None, number), ""));
    }
    pane
}
