//! Rows of rows, and the pattern in their values.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::strings::{characters, unquoted};
use crate::model::picture::Tone;
use crate::recording::data::{DataAtEvent, Datum, Object, ObjectShape};

/// The row that a cell holds, if it holds one.
pub(crate) fn row_in<'a>(moment: DataAtEvent<'a>, cell: &Datum) -> Option<&'a Object> {
    moment.target(cell).filter(|row| row.shape == ObjectShape::Items && !row.is_small_tuple())
}

/// The plain values of all its rows, without their quotes. A string is a row too.
fn values<'a>(moment: DataAtEvent<'a>, grid: &'a Object) -> impl Iterator<Item = &'a str> {
    grid.cells.iter().flat_map(move |cell| match row_in(moment, cell) {
        Some(row) => row.cells.iter().filter_map(Datum::text).map(unquoted).collect(),
        None => cell.text().and_then(characters).unwrap_or_default(),
    })
}

/// The value that fills much of a grid is its background. Among few values, the next is its walls.
#[derive(Clone, Default)]
pub(crate) struct GridPattern {
    background: Option<String>,
    walls: Option<String>,
}

impl GridPattern {
    const MOST_VALUES_WITH_WALLS: usize = 4;

    pub(crate) fn of<'a>(moment: DataAtEvent<'a>, grid: &'a Object) -> Self {
        let mut counts: IndexMap<&str, usize> = IndexMap::new();
        values(moment, grid).for_each(|value| *counts.entry(value).or_default() += 1);
        counts.sort_by_cached_key(|_, &count| Reverse(count));
        let cells: usize = counts.values().sum();
        let filling = |rank: usize, fifths: usize| {
            let (value, _) = counts
                .get_index(rank)
                .filter(|&(_, &count)| count > 2 && 5 * count >= fifths * cells)?;
            Some(value.to_string())
        };
        let walls = filling(1, 1).filter(|_| counts.len() <= Self::MOST_VALUES_WITH_WALLS);
        Self { background: filling(0, 2), walls }
    }

    pub(crate) fn tone_of(&self, value: &str) -> Tone {
        match Some(value) {
            value if value == self.background.as_deref() => Tone::Faint,
            value if value == self.walls.as_deref() => Tone::Shaded,
            _ => Tone::Normal,
        }
    }
}
