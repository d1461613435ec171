use std::convert::Infallible;

use hanoi_trace::{
    BaseCase, Call, CallTree, Doing, Event, Format, Moment, Puzzle, Rod, Rods, Style, View, solve,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::{disks_after, nth_move};

fn puzzles(most_disks: u32) -> impl Strategy<Value = Puzzle> {
    (1..=most_disks, any::<bool>(), 0..3usize, 1..3usize).prop_map(|(disks, zero, from, offset)| {
        let puzzle =
            Puzzle::with_base_case(disks, if zero { BaseCase::Zero } else { BaseCase::One })
                .unwrap();
        puzzle.with_route(Rod::ALL[from], Rod::ALL[(from + offset) % 3]).unwrap()
    })
}

/// A puzzle of up to 64 disks with one of its moves, often the first or the last.
fn puzzles_with_move() -> impl Strategy<Value = (Puzzle, u64)> {
    puzzles(64).prop_flat_map(|puzzle| {
        let last = puzzle.totals().moves();
        (Just(puzzle), prop_oneof![Just(1), Just(last), 1..=last, 1..=last])
    })
}

fn events(puzzle: &Puzzle, view: &View) -> Vec<Event> {
    let mut events = Vec::new();
    let Ok(()) = solve::<Infallible>(puzzle, view, |event| {
        events.push(event);
        Ok(())
    });
    events
}

fn replay(call: &Call, events: &mut Vec<Event>) {
    if call.is_folded() {
        return events.push(Event::Folded(call.frame()));
    }
    events.push(Event::Call(call.frame()));
    call.first().inspect(|first| replay(first, events));
    events.extend(call.own_move().map(Event::Move));
    call.second().inspect(|second| replay(second, events));
    events.push(Event::Return(call.frame()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_run_is_legal_optimal_and_as_deep_as_promised(puzzle in puzzles(9)) {
        let (mut rods, mut moves, mut calls, mut depth, mut deepest) = (Rods::new(&puzzle), 0, 0, 0, 0);
        for event in events(&puzzle, &View::all()) {
            match event {
                Event::Call(frame) => {
                    (calls, depth) = (calls + 1, depth + 1);
                    deepest = deepest.max(depth);
                    prop_assert_eq!(frame.depth(), depth);
                }
                Event::Move(made) => {
                    moves += 1;
                    prop_assert_eq!(made.number(), moves);
                    prop_assert_eq!((made.disk(), made.from(), made.to()), nth_move(&puzzle, moves));
                    prop_assert_eq!(rods.move_disk(made.disk(), made.from(), made.to()), Ok(()));
                }
                Event::Return(_) => depth -= 1,
                other => prop_assert!(false, "unexpected {other:?}"),
            }
        }
        let (n, totals) = (puzzle.disks(), puzzle.totals());
        let levels = if puzzle.base_case() == BaseCase::Zero { n + 1 } else { n };
        prop_assert_eq!((moves, calls, deepest, depth), (2u64.pow(n) - 1, 2u128.pow(levels) - 1, levels, 0));
        prop_assert_eq!((moves, calls, deepest), (totals.moves(), totals.calls(), totals.max_depth()));
        prop_assert_eq!(rods.disks(puzzle.to()).len(), n as usize);
    }

    #[test]
    fn the_stack_at_a_move_equals_a_full_replay(puzzle in puzzles(6)) {
        let (mut stack, mut rods) = (Vec::new(), Rods::new(&puzzle));
        for event in events(&puzzle, &View::all()) {
            match event {
                Event::Call(frame) => stack.push((frame, Doing::First)),
                Event::Move(made) => {
                    rods.move_top(made.from(), made.to()).unwrap();
                    stack.last_mut().unwrap().1 = Doing::Move;
                    let moment = Moment::at(&puzzle, made.number()).unwrap();
                    prop_assert_eq!(&moment.frames().collect::<Vec<_>>(), &stack);
                    prop_assert_eq!((moment.current_move(), moment.rods()), (made, &rods));
                    stack.last_mut().unwrap().1 = Doing::Second;
                }
                _ => drop(stack.pop()),
            }
        }
    }

    #[test]
    fn any_move_of_a_huge_run_agrees_with_the_bits((puzzle, k) in puzzles_with_move()) {
        let moment = Moment::at(&puzzle, k).unwrap();
        let made = moment.current_move();
        prop_assert_eq!((made.disk(), made.from(), made.to()), nth_move(&puzzle, k));
        prop_assert_eq!(moment.frames().count() as u32, puzzle.disks() + 1 - made.disk());
        for rod in Rod::ALL {
            prop_assert_eq!(moment.rods().disks(rod), disks_after(&puzzle, k, rod));
        }
    }

    #[test]
    fn shown_and_folded_moves_are_the_whole_run((puzzle, k) in puzzles_with_move(), span in 0..40u64, depth in 1..70u32) {
        let window = k..=k.saturating_add(span);
        let view = View::all().with_moves(window.clone()).unwrap().with_max_depth(depth).unwrap();
        let (mut moves, mut calls) = (0, 0);
        for event in events(&puzzle, &view) {
            match event {
                Event::Call(_) => calls += 1,
                Event::Move(made) => {
                    moves += 1;
                    prop_assert_eq!(made.number(), moves);
                    prop_assert_eq!((made.disk(), made.from(), made.to()), nth_move(&puzzle, moves));
                }
                Event::Folded(frame) => {
                    let (first, last) = frame.moves().into_inner();
                    prop_assert_eq!(first, moves + 1);
                    prop_assert!(frame.calls() > 1);
                    prop_assert!(frame.depth() == depth || last < *window.start() || first > *window.end());
                    (moves, calls) = (last, calls + frame.calls());
                }
                _ => {}
            }
        }
        prop_assert_eq!(u128::from(moves), (1 << puzzle.disks()) - 1);
        prop_assert_eq!(calls, puzzle.totals().calls());

        let mut recorded = Vec::new();
        replay(CallTree::record(&puzzle, &view).unwrap().root(), &mut recorded);
        prop_assert_eq!(recorded, events(&puzzle, &view));
    }

    #[test]
    fn the_text_trace_has_a_line_for_each_event((puzzle, k) in puzzles_with_move(), span in 0..700u64, depth in 1..70u32) {
        let view = View::all().with_moves(k..=k.saturating_add(span)).unwrap().with_max_depth(depth).unwrap();
        let style = Style::new().with_call_text("{n}{from}{to}").unwrap().with_move_text("{number}:{disk}{from}{to}").unwrap();
        let mut text = Vec::new();
        CallTree::record(&puzzle, &view).unwrap().write(Format::Text, &style, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap().replace(['│', '├', '└', '─'], " ").replace(',', "");

        let (mut expected, mut stack) = (Vec::new(), 0);
        for event in events(&puzzle, &view) {
            let route = |from, to| format!("{}{}", puzzle.name(from), puzzle.name(to));
            let indent = "   ".repeat(stack);
            match event {
                Event::Call(frame) | Event::Folded(frame) => {
                    let call = format!("{:5}  {indent}{}{}", frame.depth(), frame.n(), route(frame.from(), frame.to()));
                    let inside = match frame.moves().into_inner() {
                        (first, last) if first == last => format!("move {first}"),
                        (first, last) => format!("moves {first}..{last}"),
                    };
                    let is_open = event == Event::Call(frame);
                    stack += usize::from(is_open);
                    expected.push(if is_open { call } else { format!("{call} … {} calls {inside}", frame.calls()) });
                }
                Event::Move(made) => {
                    let (disk, from, to) = nth_move(&puzzle, made.number());
                    expected.push(format!("       {indent}{}:{disk}{}", made.number(), route(from, to)));
                }
                _ => stack -= 1,
            }
        }
        let lines: Vec<&str> = text.lines().collect();
        prop_assert_eq!(&lines[1..lines.len() - 1], expected);
    }
}
