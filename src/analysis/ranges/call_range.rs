//! A call's part of a row.

use std::ops::Range;
use std::rc::Rc;

use crate::recording::data::DataAtEvent;
use crate::recording::model::RangeEnds;
use crate::value::{Kind, Value};

pub(crate) struct CallRange {
    pub(crate) ends: Rc<RangeEnds>,
    pub(crate) row: Value,
    pub(crate) cells: Range<usize>,
}

impl CallRange {
    /// Returns its cells without their quotes, if the row is a string or holds characters.
    pub(crate) fn characters<'a>(&'a self, moment: DataAtEvent<'a>) -> Option<Vec<&'a str>> {
        let Some(row) = moment.target(&self.row) else {
            return Some(self.row.characters()?.get(self.cells.clone())?.to_vec());
        };
        row.cells.first().filter(|it| it.is(Kind::Character))?;
        let character = |it: &'a Value| it.unquoted().filter(|_| it.is(Kind::Character));
        row.cells.get(self.cells.clone())?.iter().map(character).collect()
    }
}
