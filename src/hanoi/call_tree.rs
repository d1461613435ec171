//! The solver's events as a [`Run`].

use std::collections::BTreeMap;
use std::rc::Rc;

use super::exercise::cover_call;
use super::seek::moves_made_by;
use super::wording::{Context, HanoiWording};
use super::{Event, Frame, Hanoi, observe};
use crate::model::exercise::{BlankKind, Blanks};
use crate::model::{CallNames, Face, Node, Room, Run, RunBuilder, Stepping, Style, Subject};
use crate::puzzle::{Puzzle, Rod};
use crate::text::{Label, count, label};

/// A larger tree shares a slide with the stack and the rods only if its nodes are compact.
const MOST_FULL_NODES_ON_A_SLIDE: u128 = 7;

pub(super) fn run(hanoi: &Hanoi, room: Room, blanks: &Blanks) -> Run {
    let size = hanoi.size(room);
    let has_key = room == Room::Window { small_boxes: true };
    let puzzle = if has_key { with_short_names(&hanoi.puzzle) } else { hanoi.puzzle.clone() };
    let (wording, compact) = wording_for(&puzzle, &hanoi.style, room, size);
    let mut known_names = BTreeMap::new();
    let mut node = |frame: Frame, folded: bool| {
        let names = known_names.entry((frame.n(), frame.from(), frame.to())).or_insert_with(|| {
            let (call, shortened) =
                (wording.call(frame), vec![wording.route(frame), label![frame.n()]]);
            Rc::new(CallNames {
                whole: call.clone(),
                without_outcome: call,
                shortened,
                ..CallNames::default()
            })
        });
        let timeline_position = (frame.n() > 0 && !folded).then(|| frame.own_move().number);
        let mut lines = Vec::with_capacity(if folded || compact { 3 } else { 2 });
        lines.push(cover_call(blanks, frame, names.whole.clone()));
        if folded {
            let shows_route = compact && !blanks.hides(BlankKind::Call);
            lines.extend(shows_route.then(|| wording.route(frame)));
            add_fold(&mut lines, frame, compact);
        } else if timeline_position.is_some() {
            add_move(&mut lines, frame, &wording, compact, blanks);
        }
        let face = Face { lines, state: hanoi.state_of(frame), folded, ..Face::default() };
        Node::new(Some(frame.depth()), timeline_position, Rc::clone(names), face)
    };

    let (first_move, last_move) = hanoi.view.moves().into_inner();
    let (mut run, mut start, mut end) = (RunBuilder::with_room_for(size as usize), 0, None);
    observe(&hanoi.puzzle, &hanoi.view, |event| {
        match event {
            Event::Call(frame) => run.enter(node(frame, false)),
            Event::Move(_) => run.make_move(),
            Event::Return(_) => run.leave(),
            Event::Folded(frame) => run.fold(node(frame, true)),
        }
        let (Event::Move(_) | Event::Folded(_)) = event else { return };
        let moves_made = moves_made_by(event);
        if moves_made < first_move {
            start = run.step();
        } else if moves_made >= last_move && last_move < hanoi.puzzle.totals().moves() {
            end.get_or_insert(run.step());
        }
    });
    let focus = start..=end.unwrap_or(run.step());
    let key = if has_key { key(hanoi, &puzzle) } else { Label::default() };
    Run { focus, key, ..run.finish(hanoi.captions(), hanoi.style.at) }
}

/// The wording of the nodes, and whether they are compact.
fn wording_for<'a>(
    puzzle: &'a Puzzle,
    style: &Style,
    room: Room,
    size: u128,
) -> (HanoiWording<'a>, bool) {
    let is_small = size <= MOST_FULL_NODES_ON_A_SLIDE;
    let style = match room {
        Room::Line | Room::Bar => {
            return (HanoiWording::new(puzzle, style, Context::Prose), false);
        }
        Room::Page | Room::CrowdedPage => style.clone(),
        Room::Pane if !is_small => Style::new().with_compact(true),
        Room::Window { small_boxes: true } => Style::new().with_compact(true),
        // A move's own wording would not fit a node; the sentence has it.
        Room::Pane | Room::Window { small_boxes: false } => {
            Style { call_text: style.call_text.clone(), ..Style::new() }
        }
    };
    (HanoiWording::for_nodes(puzzle, &style), style.compact)
}

/// Each rod goes by as few of its first letters as tell it from the others. A long start that all have, as
/// `Tower ` in `Tower 1`, is left out.
fn with_short_names(puzzle: &Puzzle) -> Puzzle {
    const MOST_LETTERS: usize = 3;
    let names = puzzle.names();
    let all_have = |(place, letter): &(usize, char)| {
        names.iter().all(|name| name.chars().nth(*place) == Some(*letter))
    };
    let common = names[0].chars().enumerate().take_while(all_have).count();
    let skipped = if common < MOST_LETTERS { 0 } else { common };
    let cuts = (1..=MOST_LETTERS)
        .map(|letters| names.map(|name| name.chars().skip(skipped).take(letters).collect()));
    let renamed =
        |short: [String; 3]| puzzle.clone().with_names(short.each_ref().map(String::as_str)).ok();
    cuts.into_iter().find_map(renamed).unwrap_or_else(|| puzzle.clone())
}

/// `A box is hanoi(n, from, to, aux): n, from→to and the move’s number.`
fn key(hanoi: &Hanoi, short: &Puzzle) -> Label {
    let heading = &hanoi.code().lines[0].text;
    let mut key = label!["A box is ", heading, " n, from→to and the move’s number."];
    for rod in Rod::ALL.into_iter().filter(|&rod| short.name(rod) != hanoi.puzzle.name(rod)) {
        key.push(&label![" ", short.label(rod), " is ", hanoi.puzzle.label(rod), "."]);
    }
    key
}

/// The move stands inside its call's node, and its number shows that the root's is not the first.
fn add_move(
    lines: &mut Vec<Label>,
    frame: Frame,
    wording: &HanoiWording,
    compact: bool,
    blanks: &Blanks,
) {
    let made = frame.own_move();
    let words = blanks.cover(BlankKind::Move, made.number, wording.movement(made));
    if compact && wording.lacks_number() {
        lines.extend([words, label!["#", made.number]]);
    } else {
        lines.push(wording.numbered(&label![made.number], words));
    }
}

fn add_fold(lines: &mut Vec<Label>, frame: Frame, compact: bool) {
    match frame.moves().into_inner() {
        (first, last) if first == last => lines.push(label!["#", first]),
        // Two long numbers on one line would double the width of the tree.
        (first, last @ 100_000..) => lines.extend([label!["#", first], label!["to #", last]]),
        (first, last) => lines.push(label!["#", first, "–", last]),
    }
    lines.extend((!compact).then(|| label![count(frame.calls(), "call")]));
}
