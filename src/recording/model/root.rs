//! Narrowing a recording to one call and the calls below it.

use super::{RangeEnds, RecordedCall, Recording};
use crate::error::{Error, invalid};
use crate::text::grouped;

#[derive(Clone, Copy)]
pub(crate) enum Root {
    Number(u128),
    /// The last of the root calls.
    Last,
}

impl Recording {
    /// The call with this number, or the fold that hides it.
    pub(crate) fn numbered(&self, number: u128) -> Result<&RecordedCall, Error> {
        let place = self.calls.partition_point(|call| u128::from(call.last_number()) < number);
        self.calls.get(place).filter(|_| number >= self.first_number().into()).ok_or_else(|| {
            let (first, last) = (grouped(self.first_number()), grouped(self.last_number()));
            invalid!(
                "there is no call {} in this run; choose a call from {first} to {last}",
                grouped(number)
            )
        })
    }

    /// There must be a call.
    pub(crate) fn find_root(&self, root: Root) -> Result<usize, Error> {
        let Root::Number(number) = root else {
            return Ok(self.calls.iter().rposition(|call| call.parent.is_none()).unwrap_or(0));
        };
        match self.numbered(number)? {
            call if u128::from(call.number) == number => Ok(call.index),
            fold => Err(invalid!(
                "call {} is folded into call {} in this recording; export it whole",
                grouped(number),
                grouped(fold.number)
            )),
        }
    }

    /// `ranges` are those that the call has in the whole run.
    pub(crate) fn below(mut self, root: usize, ranges: Vec<RangeEnds>) -> Self {
        let root = &self.calls[root];
        (self.header.calls_before, self.header.ranges) = (root.number - 1, ranges);
        self.ending.different = None;
        self.ending.line.take_if(|_| root.finish.is_some());
        let life = root.life.clone();
        self.keeping(life, |_| true)
    }
}
