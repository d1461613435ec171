//! Marking with no toolchain installed, from the saved logs of real runs.
//!
//! The scripts in `tests/stand_ins` take the place of Python, the JDK and the compilers. Each finds
//! the saved run for the files and the test that it is given, and hands over that run's log, output
//! and exit status. So all of the judging is the program's own.
//!
//! With `REAL_TOOLS=1`, the same tests use the real toolchains and the sandbox, as they do in CI.
//! `UPDATE_FIXTURES=1` saves the runs again. Empty `tests/fixtures/marking` first, to lose stale ones.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::{env, fs};

use crate::docs::root;
use crate::source::{Source, files_in};
use crate::support::{Outcome, outcome};

/// The folder for files on which no run depends, such as gradebooks and feedback.
pub(super) const DESK: &str = "desk";

/// The text of each file that the stand-ins read, by its name.
type SavedRuns = BTreeMap<String, String>;

#[derive(Clone, Copy)]
pub(super) enum Tools {
    Real,
    Saved,
}

impl Tools {
    /// The arguments start with `check`.
    pub(super) fn run(self, source: &Source, arguments: &str) -> Outcome {
        match self {
            Tools::Saved if cfg!(unix) && env::var_os("REAL_TOOLS").is_none() => {
                with_stand_ins(source, arguments)
            }
            _ => source.run(arguments),
        }
    }
}

fn with_stand_ins(source: &Source, arguments: &str) -> Outcome {
    let fixture = root().join("tests/fixtures/marking").join(name_for(source, arguments));
    let (runs, stand_ins) = (tempfile::tempdir().unwrap(), root().join("tests/stand_ins"));
    let mut command = source.command(&arguments.replacen("check", "check --no-sandbox", 1));
    command.env("SAVED_RUNS", runs.path()).env("JAVA_HOME", &stand_ins);
    for (variable, name) in [("PYTHON", "python"), ("CC", "cc"), ("CXX", "c++")] {
        command.env(variable, stand_ins.join("bin").join(name));
    }
    // A stand-in compiles no recorder unless it is saving, so the two must not share a cache.
    let is_saving = env::var_os("UPDATE_FIXTURES").is_some();
    let cache =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(if is_saving { "saving" } else { "saved" });
    command.env("XDG_CACHE_HOME", cache);
    if is_saving {
        let java = env::var("JAVA_HOME").map_or("java".into(), |home| format!("{home}/bin/java"));
        command.env("IS_SAVING", "1").env("REAL_JAVA", java);
        command.env("REAL_PYTHON", env::var("PYTHON").unwrap_or("python3".into()));
        let ran = outcome(&mut command);
        save(runs.path(), &fixture);
        return ran;
    }
    let advice = "the runs of this test are not saved; run it with UPDATE_FIXTURES=1";
    let saved: SavedRuns = serde_json::from_slice(&fs::read(fixture).expect(advice)).unwrap();
    saved.iter().for_each(|(name, text)| fs::write(runs.path().join(name), text).unwrap());
    let ran = outcome(&mut command);
    assert!(!runs.path().join("missing").exists(), "{advice}");
    ran
}

/// Adds to the fixture, since tests that differ only in a file on the desk share one.
fn save(runs: &Path, fixture: &Path) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let as_text = |(name, bytes): (std::path::PathBuf, Vec<u8>)| {
        (name.display().to_string(), String::from_utf8_lossy(&bytes).into_owned())
    };
    let earlier = fs::read(fixture).map(|bytes| serde_json::from_slice(&bytes).unwrap());
    let mut saved: SavedRuns = earlier.unwrap_or_default();
    saved.extend(files_in(runs).into_iter().map(as_text));
    fs::create_dir_all(fixture.with_file_name("")).unwrap();
    fs::write(fixture, serde_json::to_string_pretty(&saved).unwrap() + "\n").unwrap();
}

/// This is the FNV hash, since the standard library's may change with Rust's version.
fn name_for(source: &Source, arguments: &str) -> String {
    let files = files_in(source.folder()).into_iter().filter(|(name, _)| !name.starts_with(DESK));
    let files = files.flat_map(|(_, content)| content);
    let hash = files.chain(arguments.bytes()).fold(0xcbf2_9ce4_8422_2325u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}.json")
}
