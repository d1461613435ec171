//! Finds the background and the walls of a grid, from how often each value occurs.
//!
//! In a maze of `.` and `#`, the value that fills much of the grid is the background, and the next is
//! the walls. They change places if the program writes only over that second value, as in a dense maze.
//!
//! Known problem: any grid of at most four values may be given walls, whether or not it is a maze.

use std::cmp::Reverse;

use indexmap::IndexMap;

use crate::recording::data::{Data, DataAtEvent};
use crate::value::{Object, ObjectId, Value};

/// Returns the row that a cell holds, if it holds one.
pub(crate) fn row_in<'a>(moment: DataAtEvent<'a>, cell: &Value) -> Option<&'a Object> {
    moment.target(cell).filter(|row| row.has_items() && !row.is_small_tuple())
}

/// Returns the plain values of all its rows, without their quotes. A string is a row too.
fn values<'a>(moment: DataAtEvent<'a>, grid: &'a Object) -> impl Iterator<Item = &'a str> {
    grid.cells.iter().flat_map(move |cell| match row_in(moment, cell) {
        Some(row) => row.cells.iter().filter_map(Value::unquoted).collect(),
        None => cell.characters().unwrap_or_default(),
    })
}

/// Counts how often each plain value occurs in a grid, the commonest first.
fn counts<'a>(moment: DataAtEvent<'a>, grid: &'a Object) -> IndexMap<&'a str, usize> {
    let mut counts: IndexMap<&str, usize> = IndexMap::new();
    values(moment, grid).for_each(|value| *counts.entry(value).or_default() += 1);
    counts.sort_by_cached_key(|_, &count| Reverse(count));
    counts
}

pub(crate) enum GridCell {
    Background,
    Wall,
    Other,
}

#[derive(Clone, Default)]
pub(crate) struct GridPattern {
    background: Option<String>,
    walls: Option<String>,
}

impl GridPattern {
    const MOST_VALUES_WITH_WALLS: usize = 4;

    pub(crate) fn of(data: &Data, id: ObjectId) -> Self {
        let Some((moment, grid)) = data.versions(id).next() else { return Self::default() };
        let at_first = counts(moment, grid);
        let cells: usize = at_first.values().sum();
        let filling = |rank: usize, fifths: usize| {
            let (value, _) = at_first
                .get_index(rank)
                .filter(|&(_, &count)| count > 2 && 5 * count >= fifths * cells)?;
            Some(value.to_string())
        };
        let commonest = filling(0, 2);
        let second = filling(1, 1).filter(|_| at_first.len() <= Self::MOST_VALUES_WITH_WALLS);

        let mut parts = grid.cells.iter().filter_map(Value::object).chain([id]);
        let after_a_change = parts
            .find_map(|part| data.versions(part).nth(1))
            .and_then(|(later, _)| Some(counts(later, later.object(id)?)));
        let is_overwritten = |value: &Option<String>| {
            let pair = value.as_deref().zip(after_a_change.as_ref());
            pair.is_some_and(|(value, later)| later.get(value) < at_first.get(value))
        };
        if is_overwritten(&second) && !is_overwritten(&commonest) {
            Self { background: second, walls: commonest }
        } else {
            Self { background: commonest, walls: second }
        }
    }

    pub(crate) fn role_of(&self, value: &Value) -> GridCell {
        match value.unquoted() {
            None => GridCell::Other,
            text if text == self.background.as_deref() => GridCell::Background,
            text if text == self.walls.as_deref() => GridCell::Wall,
            _ => GridCell::Other,
        }
    }
}
