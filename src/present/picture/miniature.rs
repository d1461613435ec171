//! The small grid in a box of the call tree, which shows the choices made so far.

use crate::analysis::changes::Place;
use crate::analysis::shape::board::Board;
use crate::analysis::shape::grid::GridCell;
use crate::model::picture::{Cell, Tone};
use crate::present::labels::wording::Wording;
use crate::text::label;
use crate::value::{ObjectId, Value};

const MOST_CELLS_ON_A_SIDE: usize = 9;
const MOST_CHARACTERS: usize = 2;

/// Returns `None` if the call has no board, or its values are too long for small cells.
pub(crate) fn of_call(wording: &Wording, call: usize) -> Option<Vec<Vec<Cell>>> {
    let Wording { recording, facts, .. } = wording;
    let effects = facts.effects(recording);
    let board = Board::of_call(recording, &facts.nodes, effects, call, MOST_CELLS_ON_A_SIDE)?;
    let has_two_values = board.values.len() == 2;
    if !has_two_values && board.values.iter().any(|it| it.chars().count() > MOST_CHARACTERS) {
        return None;
    }
    let pattern = facts.grid_pattern(recording, board.id);
    let cell = |row: ObjectId, (column, value): (usize, &Value)| {
        let is_changed = effects.choice(call).iter().any(|it| it.place == Place::Item(row, column));
        let empty = Cell { is_changed, ..Cell::default() };
        match pattern.role_of(value) {
            GridCell::Background => empty,
            _ if has_two_values => Cell { tone: Tone::Shaded, ..empty },
            _ => Cell { text: label![value.unquoted().unwrap_or_default()], ..empty },
        }
    };
    let rows = board.rows.iter();
    Some(
        rows.map(|&(id, row)| row.cells.iter().enumerate().map(|it| cell(id, it)).collect())
            .collect(),
    )
}
