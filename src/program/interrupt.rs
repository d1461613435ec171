//! Signals that arrive while a program runs. They wait until it is stopped and its files are gone.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::{flag, low_level};

#[cfg(unix)]
const HANG_UP: Option<i32> = Some(signal_hook::consts::SIGHUP);
#[cfg(not(unix))]
const HANG_UP: Option<i32> = None;

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static ACTS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How many delays there are, once the handlers are in place.
static DELAYS: Mutex<Option<usize>> = Mutex::new(None);

/// While one exists, a signal is only noted. Afterwards Ctrl-C is forgotten, since it was meant
/// for the program, and any other signal has its usual effect.
pub(super) struct Delay(());

impl Delay {
    pub(super) fn new() -> io::Result<Self> {
        let mut delays = DELAYS.lock().unwrap_or_else(PoisonError::into_inner);
        if delays.is_none() {
            for &signal in TERM_SIGNALS.iter().chain(&HANG_UP) {
                flag::register_conditional_default(signal, Arc::clone(&ACTS_AT_ONCE))?;
                flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
            }
        }
        *delays.get_or_insert(0) += 1;
        ACTS_AT_ONCE.store(false, SeqCst);
        Ok(Self(()))
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = DELAYS.lock().unwrap_or_else(PoisonError::into_inner);
        *delays = delays.map(|delays| delays - 1);
        if *delays == Some(0) {
            ACTS_AT_ONCE.store(true, SeqCst);
            match CAUGHT.load(SeqCst) as i32 {
                0 | SIGINT => {}
                signal => drop(low_level::emulate_default_handler(signal)),
            }
        }
    }
}

pub(crate) fn was_interrupted() -> bool {
    CAUGHT.load(SeqCst) != 0
}
