//! The run, step by step, in the terminal.

pub(crate) mod screen;
pub(crate) mod state;

use std::io;
use std::time::Duration;

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};

use crate::interrupt::Delay;
pub(crate) use state::Stepper;

/// The longest that a signal waits.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(200);

enum Leaving {
    ForGood,
    UntilResumed,
}

/// Takes over the terminal until the user quits. ratatui restores it on a panic too.
pub(crate) fn run(mut stepper: Stepper) -> io::Result<()> {
    let delay = Delay::new()?;
    loop {
        let left =
            ratatui::try_init().and_then(|terminal| interact(&mut stepper, terminal, &delay));
        ratatui::restore();
        match left? {
            Leaving::ForGood => return Ok(()),
            Leaving::UntilResumed => suspend()?,
        }
    }
}

fn interact(
    stepper: &mut Stepper,
    mut terminal: DefaultTerminal,
    delay: &Delay,
) -> io::Result<Leaving> {
    while !stepper.has_quit && !delay.has_a_signal() {
        // Any event leads here again, so a resized window is redrawn too.
        terminal.draw(|frame| screen::draw(frame, stepper))?;
        if !event::poll(if stepper.is_playing { stepper.pause() } else { SIGNAL_POLL_INTERVAL })? {
            if stepper.is_playing {
                stepper.tick();
            }
        } else if let Some(key) = event::read()?.as_key_press_event() {
            // In raw mode the terminal leaves Ctrl-Z to us.
            if (key.code, key.modifiers) == (KeyCode::Char('z'), KeyModifiers::CONTROL) {
                return Ok(Leaving::UntilResumed);
            }
            stepper.press(key);
        }
    }
    Ok(Leaving::ForGood)
}

/// As the terminal would, it stops the whole job, which may be a pipeline.
#[cfg(unix)]
fn suspend() -> io::Result<()> {
    Ok(rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?)
}

#[cfg(not(unix))]
fn suspend() -> io::Result<()> {
    Ok(())
}
