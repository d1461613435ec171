//! Making signals wait until programs are stopped, scratch files gone, and the terminal restored.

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
static WAS_FORGIVEN: AtomicBool = AtomicBool::new(false);

/// While one exists, a signal is only noted. It has its usual effect when the last is dropped.
pub(crate) struct Delay {
    forgives_ctrl_c: bool,
}

impl Delay {
    pub(crate) fn new() -> io::Result<Self> {
        let mut delays = DELAYS.lock().unwrap_or_else(PoisonError::into_inner);
        if delays.is_none() {
            for &signal in TERM_SIGNALS.iter().chain(&HANG_UP).filter(|&&it| !is_ignored(it)) {
                flag::register_conditional_default(signal, Arc::clone(&ACTS_AT_ONCE))?;
                flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
            }
        }
        *delays.get_or_insert(0) += 1;
        ACTS_AT_ONCE.store(false, SeqCst);
        Ok(Self { forgives_ctrl_c: false })
    }

    /// Ctrl-C is then meant for the program, and we go on to show its run.
    pub(crate) fn for_a_program() -> io::Result<Self> {
        let mut delay = Self::new()?;
        delay.forgives_ctrl_c = true;
        Ok(delay)
    }

    pub(crate) fn has_a_signal(&self) -> bool {
        CAUGHT.load(SeqCst) != 0
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = DELAYS.lock().unwrap_or_else(PoisonError::into_inner);
        *delays = delays.map(|delays| delays - 1);
        if *delays == Some(0) {
            ACTS_AT_ONCE.store(true, SeqCst);
            match CAUGHT.swap(0, SeqCst) as i32 {
                0 => {}
                SIGINT if self.forgives_ctrl_c => WAS_FORGIVEN.store(true, SeqCst),
                signal => drop(low_level::emulate_default_handler(signal)),
            }
        }
    }
}

pub(crate) fn has_happened() -> bool {
    CAUGHT.load(SeqCst) != 0 || WAS_FORGIVEN.load(SeqCst)
}

/// As under `nohup`. Only Linux tells that to safe code.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
