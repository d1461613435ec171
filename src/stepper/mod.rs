//! The run, step by step, in the terminal.

pub(crate) mod screen;
pub(crate) mod state;

use std::io;

use ratatui::DefaultTerminal;
use ratatui::crossterm::event;

pub(crate) use state::Stepper;

/// Takes over the terminal until the user quits. ratatui restores it on a panic too.
pub(crate) fn run(stepper: Stepper) -> io::Result<()> {
    let ended = ratatui::try_init().and_then(|terminal| interact(stepper, terminal));
    ratatui::restore();
    ended
}

fn interact(mut stepper: Stepper, mut terminal: DefaultTerminal) -> io::Result<()> {
    while !stepper.has_quit {
        // Any event leads here again, so a resized window is redrawn too.
        terminal.draw(|frame| screen::draw(frame, &stepper))?;
        if stepper.is_playing && !event::poll(stepper.pause())? {
            stepper.tick();
        } else if let Some(key) = event::read()?.as_key_press_event() {
            stepper.press(key);
        }
    }
    Ok(())
}
