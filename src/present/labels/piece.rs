//! A piece of a label, with the role that decides what an exercise does with it.

use crate::recording::model::RecordedCall;
use crate::text::Label;

pub(crate) struct Piece<'a> {
    pub(crate) role: Role<'a>,
    pub(crate) text: Label,
}

#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    /// Words that give nothing away.
    Plain,
    /// A remark that is never asked for, but that would give answers away, such as `(seen before)`.
    Hint,
    /// The call with its arguments.
    Call(&'a RecordedCall),
    /// How the call ends, such as `→ 2`.
    Outcome(&'a RecordedCall),
    /// The whole line on which the call returns.
    Return(&'a RecordedCall),
    /// A line of output. No other line has its `id`.
    Printed { by: Option<&'a RecordedCall>, id: u64 },
    /// The value that a change stores. The changes that are shown together are numbered from 1.
    NewValue { by: Option<&'a RecordedCall>, number: u64 },
}

impl<'a> Role<'a> {
    pub(crate) fn of(self, text: Label) -> Piece<'a> {
        Piece { role: self, text }
    }
}
