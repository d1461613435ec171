//! Where the stepper is in the run, and what each key does.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::move_number;
use crate::puzzle::Puzzle;
use crate::render::Style;
use crate::trace::{Event, Frame, Step};

/// Steps a second.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const MOST_TYPED: usize = 40;

pub(super) const KEYS: [(&str, &str); 12] = [
    ("Right, Page Down", "next step"),
    ("Left, Page Up", "previous step"),
    ("Down, n", "next move"),
    ("Up, p", "previous move"),
    ("o", "step over: run the next call to its return"),
    ("u", "step out: run this call to its return"),
    ("Home, End", "start, end"),
    ("g", "go to a move, such as 12 or 2^63"),
    ("Space", "play or pause"),
    ("+, -", "faster, slower"),
    ("?, h", "this help"),
    ("q, Ctrl-C", "quit"),
];

/// Holds one step and no history, so memory is O(n) however long the lecture.
pub(crate) struct Stepper {
    pub(super) puzzle: Puzzle,
    pub(super) style: Style,
    pub(super) step: Step,
    pub(super) mode: Mode,
    pub(super) is_playing: bool,
    pub(super) has_quit: bool,
    speed: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Stepping,
    Help,
    /// A move number is being typed.
    GoTo {
        typed: String,
        problem: Option<String>,
    },
}

impl Stepper {
    /// Starts at the move that the style marks, or else before the first call.
    pub(crate) fn new(puzzle: Puzzle, style: Style) -> Self {
        let step = style.at.map_or_else(|| Step::start(&puzzle), |at| Step::at_move(&puzzle, at));
        Self {
            puzzle,
            style,
            step,
            mode: Mode::Stepping,
            is_playing: false,
            has_quit: false,
            speed: 1,
        }
    }

    pub(super) fn steps_a_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub(super) fn pause(&self) -> Duration {
        Duration::from_secs(1) / self.steps_a_second()
    }

    pub(super) fn tick(&mut self) {
        self.step = self.next();
        self.is_playing = self.step.next_event(&self.puzzle).is_some();
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        match (key.code, &self.mode) {
            (KeyCode::Char('c'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.has_quit = true
            }
            (KeyCode::Char('q'), _) => self.has_quit = true,
            (_, Mode::Help) => self.mode = Mode::Stepping,
            (code, Mode::GoTo { typed, .. }) => self.type_move_number(typed.clone(), code),
            (KeyCode::Char(' '), _) => self.is_playing = !self.is_playing,
            (KeyCode::Char('+' | '='), _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (KeyCode::Char('-'), _) => self.speed = self.speed.saturating_sub(1),
            (code, _) => {
                self.is_playing = false;
                self.navigate(code);
            }
        }
    }

    fn navigate(&mut self, key: KeyCode) {
        let (puzzle, step) = (&self.puzzle, &self.step);
        let end = || Step::after(puzzle, Event::Return(Frame::root(puzzle)));
        self.step = match key {
            KeyCode::Right | KeyCode::PageDown => self.next(),
            KeyCode::Left | KeyCode::PageUp => step.previous(puzzle),
            KeyCode::Down | KeyCode::Char('n') if step.moves < puzzle.totals().moves() => {
                Step::at_move(puzzle, step.moves + 1)
            }
            KeyCode::Down | KeyCode::Char('n') | KeyCode::End => end(),
            KeyCode::Up | KeyCode::Char('p') => match step.previous(puzzle).moves {
                0 => Step::start(puzzle),
                number => Step::at_move(puzzle, number),
            },
            KeyCode::Home => Step::start(puzzle),
            KeyCode::Char('o') => match step.next_event(puzzle) {
                Some(Event::Call(callee)) => Step::after(puzzle, Event::Return(callee)),
                _ => self.next(),
            },
            KeyCode::Char('u') => match step.stack.last() {
                Some(&top) => Step::after(puzzle, Event::Return(top)),
                None => return,
            },
            KeyCode::Char('g') => {
                return self.mode = Mode::GoTo { typed: String::new(), problem: None };
            }
            KeyCode::Char('?' | 'h') => return self.mode = Mode::Help,
            _ => return,
        };
    }

    fn next(&self) -> Step {
        let mut step = self.step.clone();
        self.step.next_event(&self.puzzle).inspect(|&event| step.apply(event));
        step
    }

    fn type_move_number(&mut self, mut typed: String, key: KeyCode) {
        let mut problem = None;
        match key {
            KeyCode::Char(character)
                if character.is_ascii_graphic() && typed.len() < MOST_TYPED =>
            {
                typed.push(character)
            }
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Enter if !typed.is_empty() => match self.move_named(&typed) {
                Ok(number) => {
                    self.step = Step::at_move(&self.puzzle, number);
                    return self.mode = Mode::Stepping;
                }
                Err(message) => problem = Some(message),
            },
            KeyCode::Enter | KeyCode::Esc => return self.mode = Mode::Stepping,
            _ => {}
        }
        self.mode = Mode::GoTo { typed, problem };
    }

    fn move_named(&self, typed: &str) -> Result<u64, String> {
        self.puzzle.check_move(move_number::parse(typed)?).map_err(|error| error.to_string())
    }
}
