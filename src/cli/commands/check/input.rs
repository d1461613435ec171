//! Passing our own standard input on to the model and to every submission.

use std::io::{self, IsTerminal, Read};

use crate::marking::hanoi::MOST_BYTES;
use crate::marking::solution::WantsInput;
use crate::marking::submissions::Runner;

pub(super) fn with_our_input<T>(
    mut runner: Runner,
    mark: impl Fn(&Runner) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    match mark(&runner) {
        // Our own input may never end, so it is read only once the model has asked for some.
        Err(error) if error.is::<WantsInput>() && !io::stdin().is_terminal() => {
            io::stdin().take(MOST_BYTES).read_to_string(&mut runner.input)?;
            mark(&runner)
        }
        marked => marked,
    }
}
