//! The stepper on each subject. It may import none of them, so the two meet only here.

use std::rc::Rc;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::crossterm::event::KeyCode::{
    self, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};
use ratatui::style::Color;

use crate::hanoi::{Event, Hanoi, View, observe};
use crate::model::Style;
use crate::present::{RecordedSubject, Sources};
use crate::puzzle::{BaseCase, Puzzle};
use crate::recording::jsonl;
use crate::stepper::state::StepperMode;
use crate::stepper::{Stepper, screen};

fn styled(puzzle: Puzzle, style: Style) -> Stepper {
    Stepper::new(Rc::new(Hanoi::new(puzzle, View::all(), style).unwrap()))
}

fn stepper(disks: u32, base_case: BaseCase) -> Stepper {
    styled(Puzzle::with_base_case(disks, base_case).unwrap(), Style::new())
}

fn press(stepper: &mut Stepper, keys: &[KeyCode]) {
    keys.iter().for_each(|&key| stepper.press(key.into()));
}

fn go_to(stepper: &mut Stepper, number: &str) {
    press(stepper, &format!("g{number}").chars().map(Char).chain([Enter]).collect::<Vec<_>>());
}

fn screen(stepper: &Stepper, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen::draw(frame, stepper)).unwrap();
    terminal.backend().to_string()
}

fn snapshot(name: &str, screen: String) {
    insta::with_settings!({snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, screen);
    });
}

/// Tries each key at each step. `steps` gives each one's depth, and whether it makes a move or a call.
fn assert_keys_agree(stepper: &mut Stepper, steps: &[(u32, bool)]) {
    let last = steps.len() - 1;
    let is_tick = |&index: &usize| steps[index].1;
    for (here, &(depth, _)) in steps.iter().enumerate() {
        assert_eq!(stepper.subject.step(here as u128).depth(), depth);
        let first_at_depth =
            |most: u32| (here + 1..=last).find(|&index| steps[index].0 <= most).unwrap_or(last);
        for (key, expected) in [
            (Right, last.min(here + 1)),
            (PageDown, last.min(here + 1)),
            (Left, here.saturating_sub(1)),
            (PageUp, here.saturating_sub(1)),
            (Down, (here + 1..=last).find(is_tick).unwrap_or(last)),
            (Up, (0..here).rfind(is_tick).unwrap_or(0)),
            (Char('o'), first_at_depth(depth)),
            (Char('u'), depth.checked_sub(1).map_or(here, first_at_depth)),
            (Home, 0),
            (End, last),
        ] {
            stepper.position = here as u128;
            press(stepper, &[key]);
            assert_eq!(stepper.position, expected as u128, "{key} at step {here} of {last}");
        }
    }
}

#[test]
fn every_key_agrees_with_the_event_stream() {
    for base_case in [BaseCase::One, BaseCase::Zero] {
        for disks in base_case as u32..=5 {
            let mut steps = vec![(0, false)];
            observe(&Puzzle::with_base_case(disks, base_case).unwrap(), &View::all(), |event| {
                steps.push(match event {
                    Event::Call(frame) => (frame.depth(), false),
                    Event::Move(_) => (steps[steps.len() - 1].0, true),
                    Event::Return(frame) | Event::Folded(frame) => (frame.depth() - 1, false),
                });
            });
            assert_keys_agree(&mut stepper(disks, base_case), &steps);
        }
    }
}

#[test]
fn forward_then_back_returns_to_the_same_state_among_64_disks() {
    for base_case in [BaseCase::One, BaseCase::Zero] {
        for number in ["1", "2^63", "2^63-1", "12,297,829,382,473,034,411", "2^64-40"] {
            let mut stepper = stepper(64, base_case);
            go_to(&mut stepper, number);
            let before = screen(&stepper, 80, 24);
            press(&mut stepper, &[Right; 100]);
            assert_ne!(screen(&stepper, 80, 24), before);
            press(&mut stepper, &[Left; 100]);
            assert_eq!(screen(&stepper, 80, 24), before, "{number}");
        }
    }
}

#[test]
fn stepping_over_64_disks_counts_every_move_and_call() {
    let mut stepper = stepper(64, BaseCase::Zero);
    press(&mut stepper, &[Char('o')]);
    let step = stepper.subject.step(stepper.position);
    assert_eq!((step.moves, step.calls), (u64::MAX, (1 << 65) - 1));
}

#[test]
fn playing_stops_at_the_end_and_at_a_key() {
    let mut stepper = stepper(1, BaseCase::One);
    press(&mut stepper, &[Char(' '), Char('+')]);
    assert_eq!((stepper.is_playing, stepper.steps_a_second()), (true, 4));
    for still_playing in [true, true, false] {
        stepper.tick();
        assert_eq!(stepper.is_playing, still_playing);
    }
    press(&mut stepper, &[Home, Char(' '), Right]);
    assert!(!stepper.is_playing);
}

#[test]
fn a_move_outside_the_run_is_explained_and_can_be_cancelled() {
    let mut stepper = stepper(3, BaseCase::One);
    go_to(&mut stepper, "8");
    assert!(
        screen(&stepper, 80, 24).contains("there is no move 8 in this run; choose from 1 to 7")
    );
    press(&mut stepper, &[Esc]);
    assert_eq!((&stepper.mode, stepper.position), (&StepperMode::Stepping, 0));
}

#[test]
fn screens() {
    let mut four = stepper(4, BaseCase::One);
    snapshot("step-start", screen(&four, 80, 24));
    go_to(&mut four, "11");
    snapshot("step-move", screen(&four, 80, 24));
    snapshot("step-tiny-window", screen(&four, 30, 6));
    press(&mut four, &[Char('?')]);
    snapshot("step-help", screen(&four, 80, 24));

    let mut deep = stepper(64, BaseCase::One);
    go_to(&mut deep, "2^63+12345");
    press(&mut deep, &[Right]);
    snapshot("step-deep-stack", screen(&deep, 80, 24));

    let puzzle = Puzzle::with_base_case(3, BaseCase::Zero)
        .unwrap()
        .with_names(["left", "middle", "right"])
        .unwrap();
    let style = Style::new()
        .with_call_text("tower({n}, {from}, {aux}, {to})")
        .unwrap()
        .with_ascii(true)
        .with_stack_at(1);
    let mut worded = styled(puzzle, style);
    press(&mut worded, &[Right]);
    assert!(screen(&worded, 80, 24).is_ascii());
    snapshot("step-own-wording-ascii", screen(&worded, 80, 24));
}

#[test]
fn any_size_of_window_is_survived() {
    let long = ["柱".repeat(32), "b".repeat(32), "c".repeat(32)];
    for puzzle in
        [Puzzle::new(3), Puzzle::new(64).unwrap().with_names(long.each_ref().map(String::as_str))]
    {
        let stepper = styled(puzzle.unwrap(), Style::new().with_stack_at(5));
        for (width, height) in [0, 1, 2, 39, 40, 41, 200]
            .into_iter()
            .flat_map(|width| (0..18).map(move |height| (width, height)))
        {
            assert!(
                width == 0
                    || screen(&stepper, width, height).lines().count() == usize::from(height)
            );
        }
    }
}

const FIB: &str = include_str!("../../../tests/program/recordings/fib.jsonl");

fn of_recording(text: &str) -> Stepper {
    let (recording, _) = jsonl::read(text).unwrap();
    Stepper::new(Rc::new(
        RecordedSubject::new(recording, None, Style::new(), false, Sources::Whole).unwrap(),
    ))
}

#[test]
fn every_key_agrees_with_a_recordings_lines_wherever_it_ends() {
    let lines: Vec<&str> = FIB.split_inclusive('\n').collect();
    for length in 2..=lines.len() {
        let mut steps = vec![(0, false)];
        for line in &lines[1..length] {
            let (calls, returns) = (line.contains("\"call\""), line.contains("\"return\""));
            steps.push((steps[steps.len() - 1].0 + u32::from(calls) - u32::from(returns), calls));
        }
        assert_keys_agree(&mut of_recording(&lines[..length].concat()), &steps);
    }
}

#[test]
fn keywords_in_the_code_have_a_colour() {
    let (recording, _) = jsonl::read(FIB).unwrap();
    let (style, sources) = (Style::new().with_color(true), Sources::Whole);
    let stepper = Stepper::new(Rc::new(
        RecordedSubject::new(recording, None, style, false, sources).unwrap(),
    ));
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    let drawn = terminal.draw(|frame| screen::draw(frame, &stepper)).unwrap();
    let blue = drawn.buffer.content.iter().filter(|cell| cell.fg == Color::Indexed(32));
    assert_eq!(blue.map(Cell::symbol).collect::<String>(), "defifreturnreturn");
}

#[test]
fn screens_of_recordings() {
    let mut fib = of_recording(FIB);
    go_to(&mut fib, "5");
    press(&mut fib, &[Right]);
    snapshot("step-recorded", screen(&fib, 80, 24));

    let mut deep = of_recording(&"{\"event\":\"call\",\"function\":\"f\"}\n".repeat(10_000));
    press(&mut deep, &[End]);
    snapshot("step-recorded-deep", screen(&deep, 80, 24));
    for (width, height) in [(40, 14), (41, 15), (200, 14), (40, 60)] {
        assert!(
            [&fib, &deep].iter().all(|stepper| screen(stepper, width, height).contains("Stack"))
        );
    }
}

fn by_lines() -> Stepper {
    let (lines, _) =
        jsonl::read(include_str!("../../../tests/fixtures/lines/sort.c.jsonl")).unwrap();
    let calls = lines.clone().without_lines();
    let subject = RecordedSubject::new(calls, None, Style::new(), false, Sources::Whole).unwrap();
    Stepper::new(Rc::new(subject.with_lines(lines, None).unwrap()))
}

#[test]
fn by_lines_each_key_goes_where_it_does_by_calls() {
    let mut stepper = by_lines();
    let mut sentence_after = |keys: &[KeyCode]| {
        press(&mut stepper, keys);
        stepper.step().story[0].plain()
    };
    assert_eq!(sentence_after(&[Right; 3]), "About to run line 23: int p = partition(a, 0, 3);");
    assert_eq!(sentence_after(&[Char('o')]), "partition(a, 0, 3) returns 1 to quicksort(a, 0, 3).");
    assert_eq!(sentence_after(&[Left]), "About to run line 19: return 1;");
    assert_eq!(sentence_after(&[Up]), "The program calls quicksort(a, 0, 3).");
    assert_eq!(sentence_after(&[Down, Right]), "About to run line 22: if (0 < 0)");
    assert_eq!(sentence_after(&[Char('l')]), "quicksort(a, 0, 3) calls quicksort(a, 0, 0).");
    assert_eq!(sentence_after(&[Right]), "quicksort(a, 0, 0) returns to quicksort(a, 0, 3).");
    assert_eq!(
        sentence_after(&[Char('l'), Right]),
        "About to run line 26: quicksort(a, 1 + 1, 3);"
    );
    assert_eq!(sentence_after(&[Char('u')]), "quicksort(a, 0, 3) returns to the program.");
}

#[test]
fn a_line_in_a_helper() {
    let mut stepper = by_lines();
    press(&mut stepper, &[Right; 12]);
    snapshot("step-by-lines", screen(&stepper, 80, 24));
}
