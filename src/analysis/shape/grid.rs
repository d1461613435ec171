//! Finds the background and the walls of a grid.
//!
//! In a maze of `.` and `#`, these are the two commonest values. The floor is the one that the calls write
//! over, or on which they stand as they make further calls. The other is the walls, if they never do so
//! there. Without such evidence there are no walls, and the commonest value is the background.
//!
//! Known problem: the constant border of a small table of results may be taken for walls.

use std::cmp::Reverse;

use foldhash::HashSet;
use indexmap::IndexMap;
use itertools::Itertools;

use crate::analysis::names::look_up;
use crate::recording::data::DataAtEvent;
use crate::recording::model::Recording;
use crate::source::Index;
use crate::value::{Object, ObjectId, Value, named};

/// Returns the row that a cell holds, if it holds one.
pub(crate) fn row_in<'a>(moment: DataAtEvent<'a>, cell: &Value) -> Option<&'a Object> {
    moment.target(cell).filter(|row| row.has_items() && !row.is_small_tuple())
}

/// Returns the plain values of each row, without their quotes. A string is a row too.
fn values<'a>(moment: DataAtEvent<'a>, grid: &'a Object) -> Vec<Vec<&'a str>> {
    let row = |cell: &'a Value| match row_in(moment, cell) {
        Some(row) => row.cells.iter().map_while(Value::unquoted).collect(),
        None => cell.characters().unwrap_or_default(),
    };
    grid.cells.iter().map(row).collect()
}

/// Returns the row and the column of each cell that the run writes over.
fn overwritten(recording: &Recording, grid: &Object) -> Vec<[usize; 2]> {
    let mut places = Vec::new();
    for (row, id) in grid.cells.iter().enumerate().filter_map(|(at, it)| Some((at, it.object()?))) {
        let mut versions = recording.data.versions(id).map(|(_, it)| &it.cells);
        let Some(first) = versions.next() else { continue };
        for later in versions {
            let changed = first.iter().zip(later).enumerate().filter(|(_, (old, new))| old != new);
            places.extend(changed.map(|(column, _)| [row, column]));
        }
    }
    places
}

/// Returns the cell `grid[r][c]` of each call that makes calls, where `r` and `c` are its parameters.
fn stood_on(recording: &Recording, grid: ObjectId) -> Vec<[usize; 2]> {
    let mut places = Vec::new();
    for call in recording.calls.iter().filter_map(|it| it.parent).collect::<HashSet<_>>() {
        let Some(moment) = recording.data_around(call)[0] else { continue };
        let position = |index: &Option<Index>| {
            let index = index.as_ref().filter(|it| it.offset == 0)?;
            usize::try_from(named(moment.variables(call), &index.variable)?.as_integer()?).ok()
        };
        for lookup in recording.function_of(call).iter().flat_map(|it| &it.indexing().lookups) {
            if look_up(moment, call, &lookup.container).and_then(Value::object) == Some(grid)
                && let [row, column] = &lookup.indices[..]
            {
                places.extend(position(row).zip(position(column)).map(<[usize; 2]>::from));
            }
        }
    }
    places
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

    pub(crate) fn of(recording: &Recording, id: ObjectId) -> Self {
        let Some((moment, grid)) = recording.data.versions(id).next() else {
            return Self::default();
        };
        let (rows, mut counts) = (values(moment, grid), IndexMap::<&str, usize>::new());
        rows.iter().flatten().for_each(|value| *counts.entry(value).or_default() += 1);
        counts.sort_by_cached_key(|_, &count| Reverse(count));
        let cells: usize = counts.values().sum();
        let filling = |rank: usize, fifths: usize| {
            let (value, _) = counts
                .get_index(rank)
                .filter(|&(_, &count)| count > 2 && 5 * count >= fifths * cells)?;
            Some(value.to_string())
        };
        let commonest = filling(0, 2);
        let second = filling(1, 1).filter(|_| counts.len() <= Self::MOST_VALUES_WITH_WALLS);

        let places = overwritten(recording, grid).into_iter().chain(stood_on(recording, id));
        let floor: HashSet<&str> =
            places.filter_map(|[row, column]| rows.get(row)?.get(column).copied()).collect();
        match [&commonest, &second].map(|it| it.as_deref().is_some_and(|it| floor.contains(it))) {
            [true, false] => Self { background: commonest, walls: second },
            [false, true] => Self { background: second, walls: commonest },
            // On a board that is nearly full, the commonest value is a player's mark. Among a few islands, it is the sea.
            [false, false] if !floor.is_empty() && filling(0, 4).is_none() => Self {
                background: floor.into_iter().exactly_one().ok().map(Into::into),
                walls: None,
            },
            _ => Self { background: commonest, walls: None },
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
