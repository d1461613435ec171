//! The rule for a wording that is not stated: the commonest shape that names two rods is the move.

use std::collections::HashMap;

use serde::de::IgnoredAny;

use super::columns::Table;
use super::pattern::{MOST_LINE_LENGTH, Pattern};
use super::slots::{Line, Names, Slot};
use super::{
    MoveList, Place, STATE_THE_WORDING, Skipped, check_count, keyed, lines, missed, plausible,
};
use crate::check::optimal;
use crate::puzzle::{Puzzle, Rod};
use crate::text::list;

/// Bounds memory. No move list comes near it.
const MOST_SHAPES: usize = 100_000;

struct Shape {
    items: usize,
    first_offset: usize,
    /// The rods that every line of this shape names, while they are all the same.
    fixed_rods: Option<Vec<Rod>>,
}

/// The moves in the lines of one shape.
struct Reading<'t> {
    list: MoveList,
    /// The slots that hold the source and the destination.
    route: [usize; 2],
    /// The first line of that shape.
    sample: Option<&'t str>,
}

pub(super) fn read(text: &str, puzzle: &Puzzle) -> Result<MoveList, String> {
    let names = Names::new(puzzle);
    let mut shapes = count_shapes(text, &names, puzzle.totals().moves())?;
    let states = shapes.extract_if(|_, shape| shows_the_state(shape, &names)).collect();
    let mut ranking: Vec<(&String, &Shape)> = shapes.iter().collect();
    ranking.sort_by_key(|(_, shape)| (std::cmp::Reverse(shape.items), shape.first_offset));
    let Some(&(move_shape, _)) = ranking.first() else {
        return Err(keyed::fault(text).unwrap_or_else(|| no_moves(text, puzzle)));
    };
    let reading = gather(move_shape, &states, text, puzzle, &names)?;
    if let Some((_, rival)) = ranking.get(1) {
        no_close_rival(&reading.list, rival, text, puzzle)?;
    }
    nothing_missed(&reading, text, puzzle, &names)?;
    plausible::source_comes_first(&reading.list, text, puzzle)?;
    Ok(reading.list)
}

/// A line that always names all three rods in one order shows their state, and is no move.
fn shows_the_state(shape: &Shape, names: &Names) -> bool {
    let has_all = |rods: &Vec<Rod>| Rod::ALL.iter().all(|rod| rods.contains(rod));
    !names.are_numbers && shape.fixed_rods.as_ref().is_some_and(has_all)
}

fn gather<'t>(
    move_shape: &str,
    states: &HashMap<String, Shape>,
    text: &'t str,
    puzzle: &Puzzle,
    names: &Names,
) -> Result<Reading<'t>, String> {
    let (mut line, mut table, mut skipped) = (Line::default(), Table::default(), Vec::new());
    let (mut sample, mut after_prompt) = (None, None);
    for (offset, source) in records(text) {
        line.scan(source, names);
        let (shape, items) = line.items(puzzle.totals().moves());
        if shape == move_shape {
            sample.get_or_insert(source);
            items.into_iter().try_for_each(|slots| table.push(slots, source, offset))?;
            continue;
        }
        if sample.is_none() && items.len() == 1 && shape.ends_with(move_shape) {
            after_prompt = Some((skipped.len(), offset, source));
        }
        let rods = if states.contains_key(shape) { 0 } else { line.rods().count() };
        skipped.push(Skipped { offset, moves_before: table.len(), rods });
    }
    let mut reading = table.moves(text, puzzle, names, skipped.clone());
    // A prompt has no line end, so the first move may follow it.
    if let Some((index, offset, source)) = after_prompt {
        line.scan(source, names);
        table.push(&line.slots[line.slots.len() - table.width()..], source, offset)?;
        table.make_last_row_first();
        skipped.remove(index);
        skipped[index..].iter_mut().for_each(|line| line.moves_before += 1);
        let longer = table.moves(text, puzzle, names, skipped);
        let longer_list = longer.as_ref().ok().map(|(_, list)| list);
        if !reading
            .as_ref()
            .is_ok_and(|(_, list)| plausible::is_run_without_titles(list, longer_list, puzzle))
        {
            reading = longer;
        } else if let (Ok((_, list)), true) =
            (&reading, line.slots.len() > 2 && move_shape.contains(char::is_alphabetic))
        {
            // No title has all of a move's words and its number by chance.
            missed::refuse_as_move(list.skipped.get(index), list, text)?;
        }
    }
    reading.map(|(route, list)| Reading { list, route, sample })
}

fn no_close_rival(
    list: &MoveList,
    rival: &Shape,
    text: &str,
    puzzle: &Puzzle,
) -> Result<(), String> {
    let weight = if optimal::is_whole(puzzle, &list.pairs) { 1 } else { 2 };
    if rival.items * weight < list.pairs.len() || (rival.items <= 1 && list.pairs.len() != 1) {
        return Ok(());
    }
    let [one, other] = [list.offsets[0], rival.first_offset].map(|offset| Place::of(text, offset));
    Err(format!(
        "{one} and {other} are two shapes of line that could be moves; {STATE_THE_WORDING}"
    ))
}

fn nothing_missed(
    reading: &Reading,
    text: &str,
    puzzle: &Puzzle,
    names: &Names,
) -> Result<(), String> {
    let Reading { list, route, sample } = reading;
    if let Some(source) = sample.filter(|source| source.len() <= MOST_LINE_LENGTH) {
        let mut line = Line::default();
        line.scan(source, names);
        let slots: &[Slot] = line.items(puzzle.totals().moves()).1.next().unwrap_or_default();
        let pattern = Pattern::like(source, slots, *route, names);
        missed::no_unknown_rod(list, &pattern, text, puzzle)?;
        missed::no_move_among_other_words(list, &pattern, text, puzzle)?;
    }
    missed::no_lookalikes(list, sample.unwrap_or_default(), text, puzzle, names)?;
    missed::no_move_skipped(list, text, puzzle, names)
}

/// The lines, except that a JSON array is one list however it is laid out.
fn records(text: &str) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
    let is_array =
        text.trim_start().starts_with('[') && serde_json::from_str::<IgnoredAny>(text).is_ok();
    if is_array { Box::new(std::iter::once((0, text))) } else { Box::new(lines(text)) }
}

fn count_shapes(
    text: &str,
    names: &Names,
    expected: u64,
) -> Result<HashMap<String, Shape>, String> {
    let (mut line, mut shapes) = (Line::default(), HashMap::<String, Shape>::new());
    for (offset, source) in records(text) {
        line.scan(source, names);
        check_count(line.slots.len().div_ceil(2), "moves")?;
        if line.rods().nth(1).is_none() {
            continue;
        }
        let (shape, items) = line.items(expected);
        if let Some(known) = shapes.get_mut(shape) {
            known.items += items.len();
            known.fixed_rods.take_if(|rods| !line.rods().eq(rods.iter().copied()));
        } else if shapes.len() < MOST_SHAPES {
            let fixed_rods =
                (items.len() == 1 && line.rods().nth(3).is_none()).then(|| line.rods().collect());
            shapes.insert(
                shape.into(),
                Shape { items: items.len(), first_offset: offset, fixed_rods },
            );
        } else {
            return Err(format!(
                "its lines have too many shapes to tell which are moves; {STATE_THE_WORDING}"
            ));
        }
    }
    Ok(shapes)
}

fn no_moves(text: &str, puzzle: &Puzzle) -> String {
    const ENOUGH: usize = 100_000;
    let start = &text[..text.floor_char_boundary(ENOUGH)];
    let names_rods = |text: &str, puzzle: &Puzzle| {
        count_shapes(text, &Names::new(puzzle), 0).is_ok_and(|shapes| !shapes.is_empty())
    };
    let lower_case = puzzle
        .clone()
        .with_names(puzzle.names().map(str::to_lowercase).each_ref().map(String::as_str));
    let names = list(puzzle.names(), "and");
    if !names_rods(start, puzzle)
        && lower_case.is_ok_and(|puzzle| names_rods(&start.to_lowercase(), &puzzle))
    {
        return format!(
            "it seems to name the rods in another letter case than {names}; give their names with --rods"
        );
    }
    if start.contains(char::REPLACEMENT_CHARACTER) {
        return format!(
            "no line names two of the rods {names}, and the file is not UTF-8; \
             save it in that encoding, and check --rods"
        );
    }
    let middle = lines(start).nth(lines(start).count() / 2).map_or(0, |(offset, _)| offset);
    let sample = Place::of(text, middle);
    format!(
        "no line names two of the rods {names} as a move does; see {sample}, and give their names with --rods, or {STATE_THE_WORDING}"
    )
}
