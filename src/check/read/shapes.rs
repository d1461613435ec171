//! The rule for a wording that is not stated: the commonest shape that names two rods is the move.

use std::collections::HashMap;

use serde::de::IgnoredAny;

use super::columns::Table;
use super::pattern::{MOST_LINE_LENGTH, Pattern};
use super::slots::{Line, Names, Slot};
use super::{
    MoveList, Place, STATE_THE_WORDING, Skipped, check_count, doubts, keyed, lines, missed,
};
use crate::check::optimal;
use crate::puzzle::{Puzzle, Rod};
use crate::words::list;

/// Bounds memory. No move list comes near it.
const MOST_SHAPES: usize = 100_000;

struct Shape {
    items: usize,
    first_offset: usize,
    /// The rods that every line of this shape names, while they are all the same.
    fixed_rods: Option<Vec<Rod>>,
}

pub(super) fn read(text: &str, puzzle: &Puzzle) -> Result<MoveList, String> {
    let names = Names::new(puzzle);
    let expected = puzzle.totals().moves();
    let mut shapes = count_shapes(text, &names, expected)?;
    // A line that always names all three rods in one order shows their state, and is no move.
    let states: HashMap<String, Shape> = shapes
        .extract_if(|_, shape| {
            !names.are_numbers
                && shape
                    .fixed_rods
                    .as_ref()
                    .is_some_and(|rods| Rod::ALL.iter().all(|rod| rods.contains(rod)))
        })
        .collect();
    let mut ranking: Vec<(&String, &Shape)> = shapes.iter().collect();
    ranking.sort_by_key(|(_, shape)| (std::cmp::Reverse(shape.items), shape.first_offset));
    let Some(&(move_shape, _)) = ranking.first() else {
        return Err(keyed::fault(text).unwrap_or_else(|| no_moves(text, puzzle)));
    };

    let (mut line, mut table, mut skipped) = (Line::default(), Table::default(), Vec::new());
    let (mut sample, mut after_prompt) = (None, None);
    for (offset, source) in records(text) {
        line.scan(source, &names);
        let (shape, items) = line.items(expected);
        if shape == move_shape {
            sample.get_or_insert(source);
            items.into_iter().try_for_each(|slots| table.push(slots, source, offset))?;
            continue;
        }
        if sample.is_none() && items.len() == 1 && shape.ends_with(move_shape.as_str()) {
            after_prompt = Some((skipped.len(), offset, source));
        }
        let rods = if states.contains_key(shape) { 0 } else { line.rods().count() };
        skipped.push(Skipped { offset, moves_before: table.len(), rods });
    }
    let mut reading = table.moves(text, puzzle, &names, skipped.clone());
    // A prompt has no line end, so the first move may follow it.
    if let Some((index, offset, source)) = after_prompt {
        line.scan(source, &names);
        table.push(&line.slots[line.slots.len() - table.width()..], source, offset)?;
        table.make_last_row_first();
        skipped.remove(index);
        skipped[index..].iter_mut().for_each(|line| line.moves_before += 1);
        let longer = table.moves(text, puzzle, &names, skipped);
        let longer_list = longer.as_ref().ok().map(|(_, list)| list);
        if !reading
            .as_ref()
            .is_ok_and(|(_, list)| doubts::is_run_without_titles(list, longer_list, puzzle))
        {
            reading = longer;
        }
    }

    let (route, list) = reading?;
    if let Some((_, rival)) = ranking.get(1) {
        let is_close = rival.items * if optimal::is_whole(puzzle, &list.pairs) { 1 } else { 2 }
            >= list.pairs.len();
        if is_close && (rival.items > 1 || list.pairs.len() == 1) {
            let [one, other] =
                [list.offsets[0], rival.first_offset].map(|offset| Place::of(text, offset));
            return Err(format!(
                "{one} and {other} are two shapes of line that could be moves; {STATE_THE_WORDING}"
            ));
        }
    }
    if let Some(source) = sample.filter(|source| source.len() <= MOST_LINE_LENGTH) {
        line.scan(source, &names);
        let slots: &[Slot] = line.items(expected).1.next().unwrap_or_default();
        let pattern = Pattern::like(source, slots, route, &names);
        missed::no_unknown_rod(&list, &pattern, text, puzzle)?;
        missed::no_move_among_other_words(&list, &pattern, text, puzzle)?;
    }
    missed::not_all_in_one(&list, sample.unwrap_or_default(), text, puzzle)?;
    missed::no_move_skipped(&list, text, puzzle, &names)?;
    doubts::source_comes_first(&list, text, puzzle)?;
    Ok(list)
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
    format!(
        "no line names two of the rods {names} as a move does; give their names with --rods, or {STATE_THE_WORDING}"
    )
}
