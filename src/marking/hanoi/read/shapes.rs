//! The rule for a wording that is not stated: the commonest shape that names two rods is the move.

use std::collections::HashMap;

use serde::de::IgnoredAny;

use super::columns::Columns;
use super::missed::SkippedLines;
use super::pattern::{MOST_LINE_LENGTH, Pattern};
use super::slots::{OutputLine, RodNames, WordSlot};
use super::{MoveList, Printed, STATE_THE_WORDING, Skipped, check_count, keyed, lines, plausible};
use crate::marking::hanoi::optimal;
use crate::puzzle::Rod;
use crate::text::list;

/// Bounds memory. No move list comes near it.
const MOST_SHAPES: usize = 100_000;

struct LineShape {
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
    sample: &'t str,
}

pub(super) fn read(printed: &Printed) -> Result<MoveList, String> {
    let mut shapes = count_shapes(printed)?;
    let states = shapes.extract_if(|_, shape| lists_all_rods(shape, &printed.names)).collect();
    let mut ranking: Vec<(&String, &LineShape)> = shapes.iter().collect();
    ranking.sort_by_key(|(_, shape)| (std::cmp::Reverse(shape.items), shape.first_offset));
    let Some(&(move_shape, _)) = ranking.first() else {
        return Err(keyed::fault(printed.text).unwrap_or_else(|| no_moves(printed)));
    };
    let reading = read_shape(move_shape, &states, printed)?;
    ranking.get(1).map_or(Ok(()), |(_, rival)| check_rival_shape(&reading.list, rival, printed))?;
    check_skipped_lines(&reading, printed)?;
    plausible::check_direction(&reading.list, printed)?;
    Ok(reading.list)
}

/// A line that always names all three rods in one order shows their state, and is no move.
fn lists_all_rods(shape: &LineShape, names: &RodNames) -> bool {
    let has_all = |rods: &Vec<Rod>| Rod::ALL.iter().all(|rod| rods.contains(rod));
    !names.are_numbers && shape.fixed_rods.as_ref().is_some_and(has_all)
}

fn read_shape<'t>(
    move_shape: &str,
    states: &HashMap<String, LineShape>,
    printed: &Printed<'t>,
) -> Result<Reading<'t>, String> {
    let (mut line, mut table, mut skipped) =
        (OutputLine::default(), Columns::default(), Vec::new());
    let (mut sample, mut after_prompt) = (None, None);
    for (offset, source) in records(printed.text) {
        line.scan(source, &printed.names);
        let (shape, items) = line.items(printed.expected);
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
    let mut reading = table.moves(printed, skipped.clone());
    // A prompt has no line end, so the first move may follow it.
    if let Some((index, offset, source)) = after_prompt {
        line.scan(source, &printed.names);
        table.push(&line.slots[line.slots.len() - table.width()..], source, offset)?;
        table.make_last_row_first();
        skipped.remove(index);
        skipped[index..].iter_mut().for_each(|line| line.moves_before += 1);
        let longer = table.moves(printed, skipped);
        let longer_list = longer.as_ref().ok().map(|(_, list)| list);
        match &reading {
            Ok((_, list))
                if plausible::is_run_without_titles(list, longer_list, printed.puzzle) =>
            {
                // No title has all of a move's words and its number by chance.
                let has_all = line.slots.len() > 2 && move_shape.contains(char::is_alphabetic);
                SkippedLines { list, printed }
                    .refuse_as_move(has_all.then(|| &list.skipped[index]))?;
            }
            _ => reading = longer,
        }
    }
    reading.map(|(route, list)| Reading { list, route, sample: sample.unwrap_or_default() })
}

fn check_rival_shape(list: &MoveList, rival: &LineShape, printed: &Printed) -> Result<(), String> {
    let weight = if optimal::is_whole(printed.puzzle, &list.pairs) { 1 } else { 2 };
    if rival.items * weight < list.pairs.len() || (rival.items <= 1 && list.pairs.len() != 1) {
        return Ok(());
    }
    let [one, other] = [list.offsets[0], rival.first_offset].map(|offset| printed.place(offset));
    Err(format!(
        "{one} and {other} are worded differently, and both could be moves; {STATE_THE_WORDING}"
    ))
}

fn check_skipped_lines(reading: &Reading, printed: &Printed) -> Result<(), String> {
    let Reading { list, route, sample } = reading;
    let (skipped, names) = (SkippedLines { list, printed }, &printed.names);
    if sample.len() <= MOST_LINE_LENGTH {
        let mut line = OutputLine::default();
        line.scan(sample, names);
        let slots: &[WordSlot] = line.items(printed.expected).1.next().unwrap_or_default();
        let pattern = &Pattern::like(sample, slots, *route, names);
        skipped.check_rod_names(pattern)?;
        skipped.refuse_as_move(skipped.run_together(pattern))?;
        skipped.refuse_as_move(skipped.among_other_words(pattern))?;
    }
    // Without line ends, as in `1 31 23 2`, a whole list may pass for one move.
    if list.pairs.len() == 1 && printed.expected > 1 && names.count_in(sample) >= 4 {
        let place = printed.place(list.offsets[0]);
        return Err(format!("{place} may hold many moves, run together; {STATE_THE_WORDING}"));
    }
    skipped.refuse_as_move(skipped.lookalike(sample))?;
    let signs = [
        SkippedLines::digits_run_together,
        SkippedLines::among_moves,
        SkippedLines::at_an_edge,
        SkippedLines::move_on_two_lines,
    ];
    skipped.refuse_as_move(signs.iter().find_map(|sign| sign(&skipped)))
}

/// The lines, except that a JSON array is one list however it is laid out.
fn records(text: &str) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
    let is_array =
        text.trim_start().starts_with('[') && serde_json::from_str::<IgnoredAny>(text).is_ok();
    if is_array { Box::new(std::iter::once((0, text))) } else { Box::new(lines(text)) }
}

fn count_shapes(printed: &Printed) -> Result<HashMap<String, LineShape>, String> {
    let (mut line, mut shapes) = (OutputLine::default(), HashMap::<String, LineShape>::new());
    for (offset, source) in records(printed.text) {
        line.scan(source, &printed.names);
        check_count(line.slots.len().div_ceil(2), "moves")?;
        if line.rods().nth(1).is_none() {
            continue;
        }
        let (shape, items) = line.items(printed.expected);
        if let Some(known) = shapes.get_mut(shape) {
            known.items += items.len();
            known.fixed_rods.take_if(|rods| !line.rods().eq(rods.iter().copied()));
        } else if shapes.len() < MOST_SHAPES {
            let fixed_rods =
                (items.len() == 1 && line.rods().nth(3).is_none()).then(|| line.rods().collect());
            let counted = LineShape { items: items.len(), first_offset: offset, fixed_rods };
            shapes.insert(shape.into(), counted);
        } else {
            return Err(format!(
                "its lines are worded in too many ways to tell which are moves; {STATE_THE_WORDING}"
            ));
        }
    }
    Ok(shapes)
}

fn no_moves(printed: &Printed) -> String {
    const ENOUGH: usize = 100_000;
    let Printed { text, puzzle, .. } = *printed;
    let start = &text[..text.floor_char_boundary(ENOUGH)];
    let names_rods = |printed| count_shapes(&printed).is_ok_and(|shapes| !shapes.is_empty());
    let (lower_start, lower_names) = (start.to_lowercase(), puzzle.names().map(str::to_lowercase));
    let lower_puzzle = puzzle.clone().with_names(lower_names.each_ref().map(String::as_str));
    let names = list(puzzle.names(), "and");
    if !names_rods(Printed::new(start, puzzle))
        && lower_puzzle.as_ref().is_ok_and(|puzzle| names_rods(Printed::new(&lower_start, puzzle)))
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
    let sample = printed.place(middle);
    format!(
        "no line names two of the rods {names} as a move does; see {sample}, and give their names with --rods, or {STATE_THE_WORDING}"
    )
}
