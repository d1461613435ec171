//! Reading a student's move list, replaying it, and explaining where it goes wrong.

mod explain;
pub(crate) mod json;
mod mistakes;
mod optimal;
mod read;
mod replay;

pub(crate) use explain::{explanation, one_line, tally};
pub(crate) use replay::{Report, Verdict};

use crate::puzzle::{Puzzle, Rod};
use crate::render::{MoveField, Template};

/// Twenty disks fit, at over a hundred bytes a move.
pub(crate) const MOST_BYTES: u64 = 128 << 20;

/// Where a move starts and ends. That is all a list needs to say, since only top disks move.
type Pair = (Rod, Rod);

/// The report on one file, or the reason why it is unreadable.
pub(crate) type Outcome = Result<Report, String>;

pub(crate) fn check(
    bytes: &[u8],
    puzzle: &Puzzle,
    wording: Option<&Template<MoveField>>,
) -> Outcome {
    let (decoded, ..) = encoding_rs::UTF_8.decode(bytes);
    if decoded.contains('\0') {
        return Err("it holds zero bytes, so it is binary, or UTF-16 without a byte-order mark; give the output as text".into());
    }
    let uncoloured =
        decoded.contains('\x1b').then(|| anstream::adapter::strip_str(&decoded).to_string());
    let text = uncoloured.as_deref().unwrap_or(&decoded);
    Ok(replay::report(&read::move_list(text, puzzle, wording)?, text, puzzle))
}
