//! Finding the moves in whatever a program printed. Where in doubt, refuse: a wrong reading
//! marks a student wrongly. `docs/inferences.md` gives the rule in words.
//!
//! There are three readers, and `read` picks one:
//!
//! - `keyed` reads JSON objects with `from` and `to`.
//! - `stated` matches the `pattern` of `--move-text` against each line.
//! - `shapes` needs no wording. It blanks out the rods and numbers of each line (`slots`), takes the
//!   commonest shape that is left for the move, and picks the source and the destination (`columns`).
//!
//! The other files never find a move. They refuse a reading that may have skipped one (`missed`), may
//! be backwards (`plausible`), or holds several runs (`runs`).

mod columns;
mod keyed;
mod missed;
mod pattern;
mod plausible;
mod runs;
mod shapes;
mod slots;
mod stated;

use std::mem::replace;

use self::slots::RodNames;
use super::{Pair, optimal};
use crate::hanoi::wording::{Context, HanoiWording};
use crate::model::Style;
use crate::puzzle::{Puzzle, Rods};
use crate::text::{MoveField, Template, grouped, list, printable};

/// The most lines, and the most moves, in one file. With the limit in bytes, it bounds memory.
const MOST_ITEMS: usize = 1 << 22;
const STATE_THE_WORDING: &str =
    "give --move-text the words of a move, with {from} and {to} in place of its rods";

/// What a program printed, and the puzzle that it was to solve.
struct Printed<'a> {
    text: &'a str,
    puzzle: &'a Puzzle,
    names: RodNames<'a>,
    /// The moves of a whole run.
    expected: u64,
    /// Whether a move's first rod is taken for its source, however unlikely that is.
    reads_as_written: bool,
}

impl<'a> Printed<'a> {
    fn new(text: &'a str, puzzle: &'a Puzzle) -> Self {
        let expected = puzzle.totals().moves();
        Self { text, puzzle, names: RodNames::new(puzzle), expected, reads_as_written: false }
    }

    fn place(&self, offset: usize) -> PlaceInOutput {
        PlaceInOutput::of(self.text, offset)
    }

    fn line(&self, skipped: &Skipped) -> &'a str {
        rest_of_line(self.text, skipped.offset)
    }

    fn unknown_rod(&self, name: &str, offset: usize) -> String {
        let (line, names) = (self.place(offset).line, list(self.puzzle.names(), "or"));
        let name: String = printable(name).chars().take(PlaceInOutput::MOST_CHARACTERS).collect();
        format!(
            "line {line} has '{name}' where {names} should be; give the rods' names, in their letter case, with --rods"
        )
    }
}

/// At least one move, and what else was in the file.
#[derive(Default)]
pub(super) struct MoveList {
    pub(super) pairs: Vec<Pair>,
    /// Where in the text each move starts.
    pub(super) offsets: Vec<usize>,
    pub(super) disks: Disks,
    pub(super) skipped: Vec<Skipped>,
}

pub(super) enum Disks {
    /// The wording says which number is the disk.
    Stated(Vec<u32>),
    /// Columns of numbers, of which one may be the disks.
    Candidates(Vec<Vec<u32>>),
}

impl Default for Disks {
    fn default() -> Self {
        Disks::Candidates(Vec::new())
    }
}

/// A line that is not blank and was not taken for a move.
#[derive(Clone, Copy)]
pub(super) struct Skipped {
    offset: usize,
    moves_before: usize,
    /// How often it names a rod.
    rods: usize,
}

impl Skipped {
    fn is_among_moves(&self, list: &MoveList) -> bool {
        (1..list.pairs.len()).contains(&self.moves_before)
    }
}

impl MoveList {
    fn has_full_length(&self, puzzle: &Puzzle) -> bool {
        self.pairs.len() as u64 == puzzle.totals().moves()
    }

    /// How many moves it falls short of a whole run.
    fn missing(&self, puzzle: &Puzzle) -> u64 {
        puzzle.totals().moves().saturating_sub(self.pairs.len() as u64)
    }

    /// The skipped lines that a reader might take for moves.
    fn naming_two_rods(&self) -> impl Iterator<Item = &Skipped> {
        self.skipped.iter().filter(|line| line.rods >= 2)
    }

    pub(super) fn nearest_miss(&self, text: &str) -> Option<PlaceInOutput> {
        self.naming_two_rods().next().map(|line| PlaceInOutput::of(text, line.offset))
    }
}

pub(super) fn move_list(
    text: &str,
    puzzle: &Puzzle,
    wording: Option<&Template<MoveField>>,
) -> Result<MoveList, String> {
    read(Printed::new(text, puzzle), wording)
}

/// For a view, which marks nobody, and can say how it has read the moves.
pub(super) fn move_list_as_written(text: &str, puzzle: &Puzzle) -> Result<MoveList, String> {
    read(Printed { reads_as_written: true, ..Printed::new(text, puzzle) }, None)
}

fn read(printed: Printed, wording: Option<&Template<MoveField>>) -> Result<MoveList, String> {
    let text = printed.text;
    let line_count = lines(text).take(MOST_ITEMS + 1).count();
    check_count(line_count, "lines")?;
    let list = match (keyed::read(&printed), wording) {
        _ if line_count == 0 => return Err("it is empty; give what the program printed".into()),
        (Some(list), None) => list?,
        (_, Some(wording)) => stated::read(&printed, wording)?,
        (None, None) => shapes::read(&printed).or_else(|cause| {
            let is_long_enough = line_count as u64 >= printed.expected;
            is_long_enough.then(|| read_as_printed_by_moves(&printed)).flatten().ok_or(cause)
        })?,
    };
    runs::check_single_run(&list, &printed)?;
    Ok(list)
}

/// Before and after the moves, a move may pass for a title, and a title for a move.
pub(super) fn check_edges(list: &MoveList, text: &str, puzzle: &Puzzle) -> Result<(), String> {
    let printed = Printed::new(text, puzzle);
    if let [first, rest @ ..] = &list.pairs[..]
        && *first == (puzzle.from(), puzzle.to())
        && puzzle.disks() > 1
        && optimal::is_whole(puzzle, rest)
    {
        let place = printed.place(list.offsets[0]);
        return Err(format!(
            "{place} is worded like a move, but may be a title, since the moves after it are right; mark it by hand"
        ));
    }
    let skipped = missed::SkippedLines { list, printed: &printed };
    skipped.refuse_as_move(skipped.legal_next_move().or_else(|| skipped.stray_move()))
}

/// Rods with names such as `to` defeat the rule, but what `moves` prints must read back.
fn read_as_printed_by_moves(printed: &Printed) -> Option<MoveList> {
    let wording = HanoiWording::new(printed.puzzle, &Style::new(), Context::MoveList).move_text;
    let list = stated::read(printed, &wording).ok()?;
    let is_ours = list.skipped.iter().all(|line| printed.line(line).starts_with("total = "))
        && optimal::is_whole(printed.puzzle, &list.pairs);
    is_ours.then(|| MoveList { disks: Disks::default(), ..list })
}

fn rest_of_line(text: &str, offset: usize) -> &str {
    text[offset..].split(['\n', '\r']).next().unwrap_or_default()
}

/// The lines that are not blank, trimmed, each with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    let lines = ends.scan(0, |start, end| Some(text[replace(start, end + 1)..end].trim()));
    lines.filter(|line| !line.is_empty()).map(|line| (offset_in(text, line), line))
}

/// How many moves are legal before the first that is not.
fn legal_moves(pairs: &[Pair], puzzle: &Puzzle) -> usize {
    let mut rods = Rods::new(puzzle);
    pairs.iter().take_while(|&&(from, to)| rods.move_top(from, to).is_ok()).count()
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn check_count(count: usize, items: &str) -> Result<(), String> {
    if count <= MOST_ITEMS {
        return Ok(());
    }
    let most = grouped(MOST_ITEMS as u64);
    Err(format!("it is over the limit of {most} {items}; does the program ever stop?"))
}

/// A line's number, and its text made safe to show.
pub(super) struct PlaceInOutput {
    pub(super) line: usize,
    pub(super) excerpt: String,
}

impl PlaceInOutput {
    const MOST_CHARACTERS: usize = 72;

    pub(super) fn of(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        // In a list on one long line, start at the move itself.
        let is_far_in =
            text[line_start..offset].trim_start().chars().nth(Self::MOST_CHARACTERS / 2).is_some();
        let (start, dots) = if is_far_in { (offset, "...") } else { (line_start, "") };
        let mut characters = rest_of_line(text, start).trim().chars();
        let shown: String = characters.by_ref().take(Self::MOST_CHARACTERS).collect();
        let more = characters.next().map_or("", |_| "...");
        Self { line, excerpt: format!("{dots}{}{more}", printable(&shown.replace('\t', " "))) }
    }
}

impl std::fmt::Display for PlaceInOutput {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "line {} ('{}')", self.line, self.excerpt)
    }
}
