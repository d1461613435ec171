//! Python: the recorder runs the program under a trace function.

use std::process::Command;

use super::language::{Build, Built, Language};
use super::tools::chosen_tool;

pub(super) const PYTHON: Language =
    Language { name: "python", extensions: &["py", "pyw"], build, needs: NEEDS };

const NEEDS: &str = "install Python 3.8 or later, or set PYTHON to where it is";
/// On Windows, `python3` is often only a link to the shop.
const USUAL_NAMES: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };

fn build(build: &Build) -> anyhow::Result<Built> {
    let python = chosen_tool("PYTHON", USUAL_NAMES, NEEDS)?;
    let (recorder, source) =
        (build.scratch.join("recorder.py"), build.program.own_path().to_path_buf());
    std::fs::write(&recorder, include_str!("recorder.py"))?;
    let launch = Box::new(move || {
        let mut command = Command::new(&python);
        command.arg(&recorder).arg(&source).env("PYTHONDONTWRITEBYTECODE", "1");
        // A set of strings then has the same order in every run.
        command.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or("0".into()));
        command
    });
    Ok(Built { launch, notes: Vec::new() })
}
