//! Finds the grid in which a backtracking search makes its choices, such as the board of N queens.
//!
//! Known problem: a board that is kept as one row of column numbers is not found.

use std::collections::BTreeSet;

use super::grid::row_in;
use super::nodes::Nodes;
use crate::analysis::effects::Effects;
use crate::analysis::names::Names;
use crate::recording::model::Recording;
use crate::value::{Object, ObjectId, Value};

/// A board as a call starts.
pub(crate) struct Board<'a> {
    pub(crate) rows: Vec<(ObjectId, &'a Object)>,
    /// Every value that it holds at any time. They are all plain.
    pub(crate) values: BTreeSet<&'a str>,
    pub(crate) id: ObjectId,
}

impl<'a> Board<'a> {
    /// Finds the first board in sight of the call that has at most so many cells on a side.
    pub(crate) fn of_call(
        recording: &'a Recording,
        nodes: &Nodes,
        effects: &Effects,
        call: usize,
        longest_side: usize,
    ) -> Option<Self> {
        let moment = recording.data.at(recording.calls[call].life.start)?;
        let row = |cell: &Value| {
            cell.object().zip(row_in(moment, cell).filter(|row| row.length <= longest_side))
        };
        let (id, rows) = Names { moment, nodes }.visible_to(call).into_iter().find_map(|data| {
            let grid = moment.target(data.value).filter(|it| it.length <= longest_side)?;
            let rows: Vec<_> = grid.cells.iter().map(row).collect::<Option<_>>()?;
            let has_choices = rows.iter().any(|&(row, _)| effects.holds_choices(row));
            has_choices.then_some((data.value.object()?, rows))
        })?;
        let versions = rows.iter().flat_map(|&(row, _)| recording.data.versions(row));
        let values =
            versions.flat_map(|(_, row)| &row.cells).map(Value::unquoted).collect::<Option<_>>()?;
        Some(Self { rows, values, id })
    }
}
