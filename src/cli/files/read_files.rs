//! The files that this command reads, none of which it may replace.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

struct Files {
    /// `-` is standard input.
    read: BTreeSet<PathBuf>,
    to_replace: BTreeSet<PathBuf>,
}

static FILES: Mutex<Files> =
    Mutex::new(Files { read: BTreeSet::new(), to_replace: BTreeSet::new() });

fn files() -> MutexGuard<'static, Files> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `-` is standard input.
pub(in crate::cli) fn note(path: impl Into<PathBuf>) {
    files().read.insert(path.into());
}

pub(in crate::cli) fn includes(output: &Path) -> bool {
    files().read.iter().any(|input| is_same_file(input, output))
}

/// By whatever path, link or redirection. Only plain files are opened, since a pipe would block.
pub(in crate::cli) fn is_same_file(input: &Path, output: &Path) -> bool {
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = || if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    handle(output).is_some_and(|output| Some(output) == input())
}

/// Has [`while_watching`] watch this file.
pub(in crate::cli) fn plan_to_replace(path: impl Into<PathBuf>) {
    files().to_replace.insert(path.into());
}

/// A program may open a file that nothing on the command line names. Only Linux tells us.
#[cfg(target_os = "linux")]
pub(in crate::cli) fn while_watching<T>(run_program: impl FnOnce() -> T) -> T {
    use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

    let planned: Vec<PathBuf> =
        files().to_replace.iter().filter(|it| it.is_file()).cloned().collect();
    let queue =
        (!planned.is_empty()).then(|| inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK));
    let Some(Ok(queue)) = queue else { return run_program() };
    let watch =
        |path| inotify::add_watch(&queue, path, WatchFlags::ACCESS | WatchFlags::ONESHOT).ok();
    let watches: Vec<Option<i32>> = planned.iter().map(watch).collect();
    let result = run_program();
    let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
    let mut events = inotify::Reader::new(&queue, &mut buffer);
    while let Ok(event) = events.next() {
        let index = watches.iter().position(|&watch| watch == Some(event.wd()));
        if let Some(index) = index.filter(|_| event.events().contains(inotify::ReadFlags::ACCESS)) {
            note(&planned[index]);
        }
    }
    // Closing the queue waits for the kernel, as long as a small view takes to make.
    let _ = std::thread::Builder::new().spawn(move || drop(queue));
    result
}

#[cfg(not(target_os = "linux"))]
pub(in crate::cli) fn while_watching<T>(run_program: impl FnOnce() -> T) -> T {
    run_program()
}
