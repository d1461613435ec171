//! Reading a list whose wording is stated with `--move-text`.

use super::pattern::Pattern;
use super::slots::{Line, Names};
use super::{Disks, MoveList, Place, Skipped, check_count, doubts, lines};
use crate::puzzle::Puzzle;
use crate::render::{MoveField, Template};
use crate::words;

/// The wording may be only a part of each line, and may come many times on one.
pub(super) fn read(
    text: &str,
    puzzle: &Puzzle,
    wording: &Template<MoveField>,
) -> Result<MoveList, String> {
    let names = Names::new(puzzle);
    let pattern = Pattern::new(wording, &names);
    let expected = puzzle.totals().moves();
    let mut list = collect(text, &pattern, &names, |_, _| true)?;
    if list.pairs.len() as u64 > expected {
        // A title or a summary may use the same words.
        let is_inside = |moves_before: usize| (1..expected).contains(&(moves_before as u64));
        let shorter = collect(text, &pattern, &names, |moves_before, is_whole_line| {
            is_whole_line || is_inside(moves_before)
        })?;
        if doubts::is_run_without_titles(&shorter, Some(&list), puzzle) {
            list = shorter;
        }
    }
    doubts::no_unknown_rod(&list, &pattern, text, puzzle)?;
    if list.pairs.is_empty() {
        let rods = words::list(puzzle.names(), "and");
        return Err(format!(
            "no line has the wording of --move-text with the rods {rods}; check both it and --rods"
        ));
    }
    let like_moves: Vec<&Skipped> = list.skipped.iter().filter(|line| line.rods >= 2).collect();
    let fill_the_gaps = (list.pairs.len() + like_moves.len()) as u64 == expected;
    if let Some(line) = like_moves
        .iter()
        .find(|line| fill_the_gaps && (1..list.pairs.len()).contains(&line.moves_before))
    {
        let place = Place::of(text, line.offset);
        return Err(format!(
            "{place} looks like a move in other words; give --move-text only the words that all moves share"
        ));
    }
    Ok(if wording.has(MoveField::Disk) {
        list
    } else {
        MoveList { disks: Disks::default(), ..list }
    })
}

/// `counts` is told how many moves come before a match, and whether the match is all of its line.
fn collect(
    text: &str,
    pattern: &Pattern,
    names: &Names,
    counts: impl Fn(usize, bool) -> bool,
) -> Result<MoveList, String> {
    let (mut list, mut disks, mut scanned) = (MoveList::default(), Vec::new(), Line::default());
    for (offset, line) in lines(text) {
        let moves_before = list.pairs.len();
        let matches = std::iter::successors(pattern.find(line, 0, false), |found| {
            pattern.find(line, found.end, false)
        });
        for found in matches.filter(|found| counts(moves_before, found.is_all_of(line))) {
            list.pairs.extend(
                pattern
                    .rod(found.field(MoveField::From))
                    .zip(pattern.rod(found.field(MoveField::To))),
            );
            list.offsets.push(offset + found.start);
            disks.push(found.field(MoveField::Disk).parse().unwrap_or(u32::MAX));
            check_count(disks.len(), "moves")?;
        }
        if list.pairs.len() == moves_before {
            scanned.scan(line, names);
            let rods = scanned.rods().count();
            list.skipped.push(Skipped { offset, moves_before, rods, holds_a_move: false });
        }
    }
    Ok(MoveList { disks: Disks::Stated(disks), ..list })
}
