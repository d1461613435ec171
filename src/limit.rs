//! Refusing an output by its size, before any of it is made.

use crate::error::Error;
use crate::text::{count, grouped};

/// The most that one kind of output may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub(crate) output: &'static str,
    pub(crate) most: u128,
    pub(crate) unit: &'static str,
}

impl Limit {
    pub(crate) fn check(self, size: u128) -> Result<(), Error> {
        if size <= self.most {
            return Ok(());
        }
        let (size, most) = (count(size, self.unit), grouped(self.most));
        Err(Error::TooLarge(format!(
            "{size} are too many for {}: the limit is {most}",
            self.output
        )))
    }
}
