//! Where the stepper is in the run, and what each key does.

use std::rc::Rc;
use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::model::{Code, LineStepping, Mark, Motion, Position, Step, Subject, TimeUnit};
use crate::text::typed_number;

/// Steps a second.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const MOST_TYPED: usize = 40;

/// `UNIT` stands for "move" or "call".
pub(super) const KEYS: [(&str, &str); 13] = [
    ("Right, Page Down", "next step"),
    ("Left, Page Up", "previous step"),
    ("Down, n", "next UNIT"),
    ("Up, p", "previous UNIT"),
    ("o", "step over: run the next call to its return"),
    ("u", "step out: run this call to its return"),
    ("l", "step by lines or by calls, with --every line"),
    ("Home, End", "start, end"),
    ("g", "go to a UNIT, such as 12 or 2^63"),
    ("Space", "play or pause"),
    ("+, -", "faster, slower"),
    ("?, h", "this help"),
    ("q, Ctrl-C", "quit"),
];

/// Holds one position and no history, so its memory does not grow however long the lecture.
pub(crate) struct Stepper {
    pub(crate) subject: Rc<dyn Subject>,
    pub(crate) position: Position,
    /// Whether the position counts the steps by lines.
    pub(crate) is_by_lines: bool,
    pub(crate) mode: StepperMode,
    pub(crate) is_playing: bool,
    pub(super) has_quit: bool,
    speed: usize,
    // What the subject says is the same at every step.
    pub(super) time_unit: TimeUnit,
    pub(super) max_depth: u32,
    pub(super) frame_columns: [usize; 2],
    pub(super) code: Code,
    pub(super) notes: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum StepperMode {
    Stepping,
    Help,
    /// The number of a move or a call is being typed.
    GoTo {
        typed: String,
        problem: Option<String>,
    },
}

impl Stepper {
    /// Starts at the moment that the style marks, or else before the first call.
    pub(crate) fn new(subject: Rc<dyn Subject>) -> Self {
        let captions = subject.captions();
        let marked = subject.style().at.and_then(|mark| subject.locate(mark).ok()).unwrap_or(0);
        let by_lines = subject
            .by_lines()
            .map(|it| it.marked_position().unwrap_or(it.position_by_lines(marked)));
        Self {
            position: by_lines.unwrap_or(marked),
            is_by_lines: by_lines.is_some(),
            mode: StepperMode::Stepping,
            is_playing: false,
            has_quit: false,
            speed: 1,
            time_unit: captions.time_unit,
            max_depth: captions.max_depth,
            frame_columns: subject.frame_columns(),
            code: subject.code(),
            notes: captions.notes,
            subject,
        }
    }

    pub(crate) fn steps_a_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub(super) fn pause(&self) -> Duration {
        Duration::from_secs(1) / self.steps_a_second()
    }

    pub(crate) fn tick(&mut self) {
        self.go(Motion::Forward);
        self.is_playing = self.after(Motion::Forward) != self.position;
    }

    pub(crate) fn press(&mut self, key: KeyEvent) {
        match (key.code, &self.mode) {
            (KeyCode::Char('c'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.has_quit = true
            }
            (KeyCode::Char('q'), _) => self.has_quit = true,
            (_, StepperMode::Help) => self.mode = StepperMode::Stepping,
            (code, StepperMode::GoTo { typed, .. }) => {
                self.mode = self.after_typing(typed.clone(), code)
            }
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
        match key {
            KeyCode::Right | KeyCode::PageDown => self.go(Motion::Forward),
            KeyCode::Left | KeyCode::PageUp => self.go(Motion::Back),
            KeyCode::Down | KeyCode::Char('n') => self.go(Motion::NextTick),
            KeyCode::Up | KeyCode::Char('p') => self.go(Motion::PreviousTick),
            KeyCode::Char('o') => self.go(Motion::Over),
            KeyCode::Char('u') => self.go(Motion::Out),
            KeyCode::Char('l') => self.switch_level(),
            KeyCode::End => self.go(Motion::End),
            KeyCode::Home => self.position = 0,
            KeyCode::Char('g') => {
                self.mode = StepperMode::GoTo { typed: String::new(), problem: None }
            }
            KeyCode::Char('?' | 'h') => self.mode = StepperMode::Help,
            _ => {}
        }
    }

    fn go(&mut self, motion: Motion) {
        self.position = self.after(motion);
    }

    fn lines(&self) -> Option<&dyn LineStepping> {
        self.subject.by_lines().filter(|_| self.is_by_lines)
    }

    pub(crate) fn step(&self) -> Step<'_> {
        match self.lines() {
            Some(lines) => lines.line_step(self.position),
            None => self.subject.step(self.position),
        }
    }

    fn after(&self, motion: Motion) -> Position {
        match self.lines() {
            Some(lines) => lines.go_by_line(self.position, motion),
            None => self.subject.go(self.position, motion),
        }
    }

    fn switch_level(&mut self) {
        let Some(lines) = self.subject.by_lines() else { return };
        self.position = match self.is_by_lines {
            true => lines.position_by_calls(self.position),
            false => lines.position_by_lines(self.position),
        };
        self.is_by_lines = !self.is_by_lines;
    }

    fn after_typing(&mut self, mut typed: String, key: KeyCode) -> StepperMode {
        match key {
            KeyCode::Char(character)
                if character.is_ascii_graphic() && typed.len() < MOST_TYPED =>
            {
                typed.push(character)
            }
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Enter if !typed.is_empty() => {
                return match self.go_to(&typed) {
                    Ok(()) => StepperMode::Stepping,
                    Err(problem) => StepperMode::GoTo { typed, problem: Some(problem) },
                };
            }
            KeyCode::Enter | KeyCode::Esc => return StepperMode::Stepping,
            _ => {}
        }
        StepperMode::GoTo { typed, problem: None }
    }

    fn go_to(&mut self, typed: &str) -> Result<(), String> {
        let mark = match self.time_unit {
            TimeUnit::Move => Mark::Move(typed_number::of_move(typed)?),
            TimeUnit::Call => Mark::Call(typed_number::of_call(typed)?),
        };
        let by_calls = self.subject.locate(mark).map_err(|error| error.to_string())?;
        self.position = self.lines().map_or(by_calls, |it| it.position_by_lines(by_calls));
        Ok(())
    }
}
