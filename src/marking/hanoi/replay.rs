//! Playing a move list on the rods, and setting it against the optimal one.

use std::collections::BTreeMap;

use super::read::{Disks, MoveList, PlaceInOutput};
use super::{Pair, mistakes, optimal};
use crate::marking::Verdict;
use crate::model::Played;
use crate::puzzle::{IllegalMove, Move, Puzzle, Rods};
use crate::text::count;

/// What comes of making a student's moves.
pub(crate) struct Replay {
    pub(super) verdict: Verdict,
    pub(super) moves: usize,
    pub(super) skipped_lines: usize,
    /// A skipped line that names two rods.
    pub(super) nearest_miss: Option<PlaceInOutput>,
    pub(super) first: LocatedMove,
    pub(super) illegal: Option<(LocatedMove, IllegalMove)>,
    /// The rods just before the illegal move, or else after the last move.
    pub(super) rods: Rods,
    /// The first move that differs from the optimal list: its number, and the move if there is one.
    pub(super) difference: Option<(u64, Option<LocatedMove>)>,
    pub(super) mistakes: Vec<String>,
    /// Whether it is the optimal list for another number of disks.
    pub(super) solves_another_size: bool,
    pub(super) notes: Vec<String>,
}

/// One of the student's moves, with where it stands in the file.
pub(super) struct LocatedMove {
    pub(super) number: u64,
    pub(super) pair: Pair,
    pub(super) place: PlaceInOutput,
}

/// Makes the legal moves, and tells `on_move` of each. Gives the rule that the next one breaks.
fn make_moves(
    list: &MoveList,
    rods: &mut Rods,
    mut on_move: impl FnMut(Move, &Rods),
) -> Option<IllegalMove> {
    list.pairs.iter().enumerate().find_map(|(index, &(from, to))| {
        let disk = match &list.disks {
            Disks::Stated(disks) => rods.move_disk(disks[index], from, to).map(|()| disks[index]),
            Disks::Candidates(_) => rods.move_top(from, to),
        };
        disk.map(|disk| on_move(Move { number: index as u64 + 1, disk, from, to }, rods)).err()
    })
}

/// Its verdict is left for the caller.
pub(super) fn play(list: &MoveList, puzzle: &Puzzle) -> Played {
    let (mut rods, mut legal) = (Rods::new(puzzle), Vec::new());
    let rule = make_moves(list, &mut rods, |made, rods| legal.push((made, rods.clone())));
    let printed = list.pairs.iter().copied().zip(list.offsets.iter().copied()).collect();

    // The illegal move has a top disk too, unless its rod is empty.
    let mut on_top: Vec<u32> = legal.iter().map(|(made, _)| made.disk).collect();
    on_top.extend(list.pairs.get(legal.len()).and_then(|&(from, _)| rods.disks(from).pop()));
    let wrong = match &list.disks {
        Disks::Candidates(columns) => wrong_disks(columns, &on_top, puzzle),
        Disks::Stated(_) => Vec::new(),
    };
    let in_words = |WrongDisk { index, printed, meant }| {
        let (from, top) = (list.pairs[index].0, on_top[index]);
        let before = index.checked_sub(1).map_or(Rods::new(puzzle), |it| legal[it].1.clone());
        let truth = if before.disks(from).contains(&meant) {
            format!("but disk {top} is on top of")
        } else {
            "which is not on".into()
        };
        (index, format!("names disk {printed}, {truth} {}", puzzle.name(from)))
    };
    let mut misnamed: BTreeMap<usize, String> = wrong.into_iter().map(in_words).collect();
    let misnaming = misnamed.remove(&legal.len()).map(|words| format!("it {words}"));
    let doubt = |(index, words)| (index, format!("Move {} {words}.", index + 1));
    Played {
        puzzle: puzzle.clone(),
        printed,
        legal,
        broken: misnaming.or(rule.map(|rule| rule.to_string())),
        doubts: misnamed.into_iter().map(doubt).collect(),
        verdict: String::new(),
    }
}

pub(super) fn replay(list: &MoveList, text: &str, puzzle: &Puzzle) -> Replay {
    let pairs = &list.pairs;
    let cite = |index: usize| LocatedMove {
        number: index as u64 + 1,
        pair: pairs[index],
        place: PlaceInOutput::of(text, list.offsets[index]),
    };
    let (mut rods, mut moved) = (Rods::new(puzzle), Vec::new());
    let broken_rule = make_moves(list, &mut rods, |made, _| moved.push(made.disk));
    let agreed =
        optimal::common_length(&pairs[..moved.len()], &optimal::start(puzzle, pairs.len()));
    let is_optimal = agreed == pairs.len() && agreed as u64 == puzzle.totals().moves();
    let holds_tower = |rod| rods.disks(rod).len() == puzzle.disks() as usize;
    let verdict = match broken_rule {
        Some(_) => Verdict::Illegal,
        None if is_optimal => Verdict::Optimal,
        None if holds_tower(puzzle.to()) => Verdict::Solved,
        None => Verdict::Unsolved,
    };

    let mut notes = Vec::new();
    if verdict == Verdict::Unsolved && holds_tower(puzzle.aux()) {
        let (aux, target) = (puzzle.name(puzzle.aux()), puzzle.name(puzzle.to()));
        notes.push(format!(
            "The whole tower ends on {aux}, not on {target}. \
             If that was the task, say so with --to {}.",
            quoted(aux)
        ));
    }
    let solved = optimal::puzzle_solved_by(pairs).filter(|it| it.disks() > 1);
    notes.extend(solved.as_ref().and_then(|other| other_puzzle_note(other, puzzle)));
    if matches!(&list.disks, Disks::Stated(disks) if disks[0] == 0) {
        notes
            .push("If the disks may be numbered from 0, write {number} in place of {disk}.".into());
    }
    let mistakes = mistakes::matching(puzzle, pairs);
    // A known mistake explains its disk numbers too.
    if let Disks::Candidates(columns) = &list.disks
        && mistakes.is_empty()
    {
        notes.extend(wrong_disks(columns, &moved, puzzle).first().map(
            |&WrongDisk { index, printed, .. }| {
                let (line, disk) = (cite(index).place.line, moved[index]);
                format!(
                    "If the {printed} on line {line} names a disk, it is wrong: that move takes \
                 disk {disk}. Such numbers count only with {{disk}} in --move-text."
                )
            },
        ));
    }
    Replay {
        verdict,
        moves: pairs.len(),
        skipped_lines: list.skipped.len(),
        nearest_miss: list.nearest_miss(text),
        first: cite(0),
        illegal: broken_rule.map(|rule| (cite(moved.len()), rule)),
        rods,
        difference: (!is_optimal)
            .then(|| (agreed as u64 + 1, (agreed < pairs.len()).then(|| cite(agreed)))),
        mistakes,
        solves_another_size: solved.is_some_and(|other| other.disks() != puzzle.disks()),
        notes,
    }
}

fn other_puzzle_note(other: &Puzzle, puzzle: &Puzzle) -> Option<String> {
    let (from, to) = (puzzle.name(other.from()), puzzle.name(other.to()));
    let fact = format!(
        "These are the optimal moves for {} from {from} to {to}.",
        count(other.disks(), "disk")
    );
    if other.disks() == puzzle.disks() {
        (other.from() != puzzle.from()).then(|| {
            format!(
                "{fact} If that was the task, say so with --from {} --to {}.",
                quoted(from),
                quoted(to)
            )
        })
    } else {
        // The start of any right list solves a smaller puzzle between other rods.
        let has_the_route = (other.from(), other.to()) == (puzzle.from(), puzzle.to());
        (has_the_route || other.disks() > puzzle.disks()).then_some(fact)
    }
}

/// A printed number that is not that of its move's disk.
struct WrongDisk {
    index: usize,
    printed: u32,
    /// The same disk, when they are numbered from 1.
    meant: u32,
}

/// Those in the column that is most like the disks'.
fn wrong_disks(columns: &[Vec<u32>], moved: &[u32], puzzle: &Puzzle) -> Vec<WrongDisk> {
    let mismatches = |column: &Vec<u32>| {
        // Some programs number the disks from 0.
        let shift = u32::from(column[0] == 0);
        let named = |(index, &printed)| WrongDisk { index, printed, meant: printed + shift };
        let all = column.iter().take(moved.len()).enumerate().map(named);
        all.filter(|it| it.meant != moved[it.index]).collect()
    };
    let plausible =
        columns.iter().filter(|column| column.iter().all(|&printed| printed <= puzzle.disks()));
    let first_mismatch =
        |wrong: &Vec<WrongDisk>| wrong.first().map_or((usize::MAX, 0), |it| (it.index, it.printed));
    plausible.map(mismatches).max_by_key(first_mismatch).unwrap_or_default()
}

/// A name as it must be typed in a shell.
fn quoted(name: &str) -> String {
    shlex::try_quote(name).map_or_else(|_| name.into(), String::from)
}
