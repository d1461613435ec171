//! Narrowing a recording to one call and the calls below it.

use super::builder::Builder;
use super::{Ending, Header, RangeEnds, RecordedCall, RecordedEvent, Recording};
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
    pub(crate) fn below(self, root: usize, ranges: Vec<RangeEnds>) -> Self {
        let (life, calls_before) = (self.calls[root].life.clone(), self.calls[root].number - 1);
        let (mut builder, mut finishes) = (Builder::default(), Vec::new());
        builder.number_after(calls_before);
        let (mut changes, mut calls) = (self.data.changes(), self.calls.into_iter().skip(root));
        for (index, event) in self.events.into_iter().enumerate().take(life.end) {
            let changes = changes.remove(&index);
            let has_data = changes.is_some();
            let mut changes = changes.unwrap_or_default();
            changes.frames.retain(|&(call, _)| call >= root);
            changes.frames.iter_mut().for_each(|(call, _)| *call -= root);
            builder.data().apply(changes);
            match event {
                _ if index < life.start => continue,
                RecordedEvent::Enter(_) => calls.next().into_iter().for_each(|call| {
                    builder.enter(call.start);
                    finishes.push(call.finish);
                }),
                RecordedEvent::Print { text, line, .. } => builder.print(&self.output[text], line),
                RecordedEvent::Leave(_) => {
                    finishes.pop().flatten().into_iter().for_each(|it| builder.leave(it))
                }
                RecordedEvent::Exception(exception) => builder.exception(*exception),
            }
            if has_data {
                builder.attach_data();
            }
        }
        let line = self.ending.line.filter(|_| builder.running().is_some());
        let header = Header { calls_before, ranges, ..self.header };
        let mut part = builder.finish(header, Ending { different: None, line, ..self.ending });
        part.drop_unused_sources();
        part
    }
}
