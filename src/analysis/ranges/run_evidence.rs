//! What the run says of a call's integers, and of the cells that it changes.

use std::ops::Range;

use crate::analysis::changes::new_positions;
use crate::recording::data::DataAtEvent;
use crate::recording::model::{RecordedCall, Recording};
use crate::value::{Kind, Value, named};

/// A default of `None` stands for the value that the call has put in its place by its next step.
pub(super) fn integer_argument(
    recording: &Recording,
    call: &RecordedCall,
    parameter: &str,
) -> Option<i64> {
    let (_, value) = call.start.arguments.iter().find(|(name, _)| **name == *parameter)?;
    let number = if value.kind == Kind::Null {
        named(recording.data.at(call.life.start + 1)?.variables(call.index), parameter)?
            .as_integer()
    } else {
        value.as_integer()
    };
    i32::try_from(number?).ok().map(i64::from)
}

pub(super) fn parameters_equal_to<'a>(
    recording: &'a Recording,
    call: &'a RecordedCall,
    number: i64,
) -> impl Iterator<Item = &'a str> {
    let names = call.start.arguments.iter().map(|(name, _)| &**name);
    names.filter(move |name| integer_argument(recording, call, name) == Some(number))
}

/// A row of C's characters has a second length, which is that of the string in it.
pub(super) fn lengths_of(moment: DataAtEvent, row: &Value) -> Vec<usize> {
    match row {
        Value::Text(text) => {
            Vec::from_iter(text.characters().filter(|_| text.is_ascii()).map(|it| it.len()))
        }
        Value::Reference { offset: 1.., .. } => Vec::new(),
        _ => {
            let row = moment.target(row).filter(|it| it.has_items() && !it.is_set());
            let string = row.and_then(|it| Some(it.string_at(0)?.len()));
            row.map(|it| it.length).into_iter().chain(string).collect()
        }
    }
}

pub(super) fn changes_outside(
    recording: &Recording,
    call: usize,
    row: &Value,
    cells: &Range<usize>,
) -> bool {
    let [Some(before), Some(after)] = recording.data_around(call).map(|it| it?.target(row)) else {
        return false;
    };
    before.length != after.length
        || new_positions(before, after).iter().any(|it| !cells.contains(it))
}
