//! Reading a student's move list, replaying it, and explaining where it goes wrong.

mod blame;
mod explain;
mod mistakes;
mod optimal;
mod read;
mod replay;
mod report;
pub(crate) mod submission;

use replay::Replay;
pub(crate) use report::HanoiExercise;

use crate::marking::Verdict;
use crate::model::Played;
use crate::puzzle::{Puzzle, Rod};
use crate::text::{MoveField, Template, count};

/// Twenty disks fit, at over a hundred bytes a move.
pub(crate) const MOST_BYTES: u64 = 128 << 20;

/// Where a move starts and ends. That is all a list needs to say, since only top disks move.
type Pair = (Rod, Rod);

/// The replay of one file, or the reason why it is unreadable.
pub(crate) type ReplayOrCause = Result<Replay, String>;

pub(crate) struct Marked {
    pub(crate) outcome: ReplayOrCause,
    /// If the file is a program that was run.
    pub(crate) ran: Option<submission::RunFindings>,
}

impl Marked {
    fn notes(&self) -> Vec<String> {
        let on_moves = self.outcome.iter().flat_map(|replay| &replay.notes);
        on_moves.chain(self.ran.iter().flat_map(|ran| &ran.notes)).cloned().collect()
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match (&self.outcome, self.ran.as_ref().and_then(|ran| ran.failure.as_ref())) {
            (_, Some(_)) => Verdict::Failed,
            (Ok(replay), None) => replay.verdict,
            (Err(_), None) => Verdict::Unreadable,
        }
    }
}

/// The moves in a program's output, with their places in it.
pub(crate) fn play(
    output: &str,
    puzzle: &Puzzle,
    wording: Option<&Template<MoveField>>,
) -> Result<Played, String> {
    // Colour codes become spaces, so that every byte keeps its place.
    let mut text = String::with_capacity(output.len());
    for piece in anstream::adapter::strip_str(output) {
        let at = piece.as_ptr().addr() - output.as_ptr().addr();
        text.extend(std::iter::repeat_n(' ', at - text.len()).chain(piece.chars()));
    }
    let (list, is_sure) = match read::move_list(&text, puzzle, wording) {
        Err(cause) if wording.is_none() => {
            (read::move_list_as_written(&text, puzzle).map_err(|_| cause)?, false)
        }
        list => (list?, true),
    };
    let mut played = replay::play(&list, puzzle);
    let subject = match played.doubts.len() as u64 {
        0 => "The verdict".into(),
        wrong => format!(
            "The wrong disk is named in {}. By the rods alone, the verdict",
            count(wrong, "move")
        ),
    };
    if !is_sure {
        let [from, to] = [list.pairs[0].0, list.pairs[0].1].map(|rod| puzzle.name(rod));
        let doubt =
            format!("Move 1 is read as from {from} to {to}; --move-text can say otherwise.");
        played.doubts.insert(0, doubt);
    }
    played.verdict = match check(output.as_bytes(), puzzle, wording) {
        Ok(replay) => {
            format!(
                "{subject} is {}: {}.",
                replay.verdict,
                explain::verdict_in_words(&replay, puzzle)
            )
        }
        Err(cause) => format!("The verdict is {}: {cause}.", Verdict::Unreadable),
    };
    Ok(played)
}

pub(crate) fn check(
    bytes: &[u8],
    puzzle: &Puzzle,
    wording: Option<&Template<MoveField>>,
) -> ReplayOrCause {
    if is_binary(bytes) {
        return Err(
            "it is binary, or UTF-16 without a byte-order mark; give the program's output as text"
                .into(),
        );
    }
    let (decoded, ..) = encoding_rs::UTF_8.decode(bytes);
    let uncoloured =
        decoded.contains('\x1b').then(|| anstream::adapter::strip_str(&decoded).to_string());
    let text = uncoloured.as_deref().unwrap_or(&decoded);
    let list = read::move_list(text, puzzle, wording)?;
    read::check_edges(&list, text, puzzle)?;
    Ok(replay::replay(&list, text, puzzle))
}

/// Judges by the start alone, so that a large file is refused at once.
fn is_binary(bytes: &[u8]) -> bool {
    let (start, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(8192)]);
    let controls = start.chars().filter(|&character| {
        character.is_control() && !character.is_whitespace() && character != '\x1b'
    });
    start.contains('\0') || controls.count() > 200
}
