//! Finds the event that an option such as `--at-call` marks.

use crate::error::{Error, invalid};
use crate::model::{Mark, Played};
use crate::recording::model::Recording;
use crate::text::{count, grouped};

impl Recording {
    /// Finds the event that prints the marked move, or starts or ends the marked call or the fold that hides it.
    pub(super) fn find(&self, mark: Mark, played: Option<&Played>) -> Result<usize, Error> {
        match mark {
            Mark::Move(number) => {
                let printed = played.map_or(&[][..], |played| &played.printed);
                let found = usize::try_from(number)
                    .ok()
                    .and_then(|number| printed.get(number.checked_sub(1)?));
                let event = found.and_then(|&(_, offset)| self.event_printing(offset));
                event.ok_or_else(|| {
                    invalid!(
                        "there is no {mark} in this run, which prints {}",
                        count(printed.len() as u64, "move")
                    )
                })
            }
            Mark::Call(number) => Ok(self.numbered(number)?.life.start),
            Mark::Return(number) => {
                let call = self.numbered(number)?;
                call.finish.as_ref().map(|_| call.life.end - 1).ok_or_else(|| {
                    invalid!(
                        "call {} never returns in this run; see it with --at-call",
                        grouped(number)
                    )
                })
            }
        }
    }
}
