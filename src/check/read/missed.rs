//! Signs that a move was passed over. Each gives an error that names the line and what settles it.

use super::pattern::Pattern;
use super::slots::{Line, Names};
use super::{MoveList, Place, STATE_THE_WORDING, Skipped, unknown_rod};
use crate::check::optimal;
use crate::puzzle::Puzzle;

/// A line that would be a move but for a rod's name must not be passed over.
pub(super) fn no_unknown_rod(
    list: &MoveList,
    pattern: &Pattern,
    text: &str,
    puzzle: &Puzzle,
) -> Result<(), String> {
    list.skipped.iter().try_for_each(|skipped| {
        pattern
            .stranger_in(skipped.line(text))
            .map_or(Ok(()), |name| Err(unknown_rod(name, text, skipped.offset, puzzle)))
    })
}

/// Skipped lines that name rods may be moves in another shape.
pub(super) fn no_move_skipped(
    list: &MoveList,
    text: &str,
    puzzle: &Puzzle,
    names: &Names,
) -> Result<(), String> {
    let (read, expected) = (list.pairs.len(), puzzle.totals().moves());
    let is_suspect = |line: &&Skipped| match (names.are_numbers, list.has_full_length(puzzle)) {
        (false, false) => line.rods >= 1,
        (false, true) => line.rods == 2,
        (true, false) => line.names_two_rods(),
        (true, true) => false,
    };
    let among_moves = list.skipped.iter().filter(|line| line.is_among_moves(list)).find(is_suspect);

    // Before and after the moves such lines are mostly titles, unless just their moves are missing.
    let at_edge = |moves_before: usize| {
        list.skipped
            .iter()
            .filter(move |line| line.moves_before == moves_before && line.names_two_rods())
    };
    let (before, after) = (at_edge(0).count(), at_edge(read).count());
    let missing = usize::try_from(list.missing(puzzle)).unwrap_or(usize::MAX);
    let completes_run = || {
        let right = optimal::start(puzzle, read + missing);
        let leading = [missing.min(before), missing.saturating_sub(after)]
            .into_iter()
            .find(|&leading| right[leading..].starts_with(&list.pairs))?;
        if leading > 0 { at_edge(0).next_back() } else { at_edge(read).next() }
    };
    let at_edges = || (1..=before + after).contains(&missing).then(completes_run)?;

    // What was read may be a trace of the calls, while each move takes two lines. Printing the
    // rods after each move would take three.
    let in_halves = || {
        let mut halves = list.skipped.iter().filter(|line| line.rods == 1);
        let are_moves = halves.clone().count() as u64 / expected == 2 && !names.are_numbers;
        (are_moves && !optimal::is_whole(puzzle, &list.pairs)).then(|| halves.next())?
    };
    refuse_as_move(among_moves.or_else(at_edges).or_else(in_halves), list, text)
}

/// A move may run into other text, and those that a short list lacks may share a line with it.
pub(super) fn no_move_among_other_words(
    list: &MoveList,
    pattern: &Pattern,
    text: &str,
    puzzle: &Puzzle,
) -> Result<(), String> {
    let missing = list.missing(puzzle);
    let holding = || list.skipped.iter().filter(|line| pattern.is_in(line.line(text)));
    // A title may well hold a bare `A -> C`, so such lines count only if they could fill the list.
    let may_be_moves = || pattern.has_words() || holding().count() as u64 >= missing;
    let filling = || (missing > 0 && may_be_moves()).then(|| holding().next())?;
    refuse_as_move(run_together(list, pattern, text, puzzle).or_else(filling), list, text)
}

/// A skipped line that has the wording, but with a space or a line end missing.
pub(super) fn run_together<'a>(
    list: &'a MoveList,
    pattern: &Pattern,
    text: &str,
    puzzle: &Puzzle,
) -> Option<&'a Skipped> {
    // Rods that are numbers turn up inside any other number, such as the time of day.
    if Names::new(puzzle).are_numbers && list.missing(puzzle) == 0 {
        return None;
    }
    let loose = pattern.loosened();
    list.skipped.iter().find(|line| loose.is_in(line.line(text)) && !pattern.is_in(line.line(text)))
}

pub(super) fn refuse_as_move(
    line: Option<&Skipped>,
    list: &MoveList,
    text: &str,
) -> Result<(), String> {
    let Some(line) = line else { return Ok(()) };
    let [first, other] = [list.offsets[0], line.offset].map(|offset| Place::of(text, offset));
    Err(format!("{other} may be a move too, in another shape than {first}; {STATE_THE_WORDING}"))
}

/// Lines that look like moves leave no verdict safe, unless a whole right run has just one, as a
/// title. Rods' names that run together, as in `13` or `1 31 23 2`, look like moves too.
pub(super) fn no_lookalikes(
    list: &MoveList,
    sample: &str,
    text: &str,
    puzzle: &Puzzle,
    names: &Names,
) -> Result<(), String> {
    let (mut line, mut usual) = (Line::default(), Line::default());
    usual.scan(sample, names);
    let mut alike = list.skipped.iter().filter(|skipped| {
        skipped.names_two_rods() && {
            line.scan(skipped.line(text), names);
            line.differs_in_one_place_from(&usual)
        }
    });
    let alike = alike.nth(optimal::is_whole(puzzle, &list.pairs).into());
    let rods_in =
        |line: &str| puzzle.names().iter().map(|name| line.matches(name).count()).sum::<usize>();
    let mut glued =
        list.skipped.iter().filter(|line| names.are_numbers && rods_in(line.line(text)) >= 2);
    if list.pairs.len() == 1 && puzzle.disks() > 1 && rods_in(sample) >= 4 {
        let place = Place::of(text, list.offsets[0]);
        return Err(format!("{place} may hold many moves, run together; {STATE_THE_WORDING}"));
    }
    refuse_as_move(
        alike.or_else(|| glued.nth(list.pairs.len()).filter(|_| list.missing(puzzle) > 0)),
        list,
        text,
    )
}
