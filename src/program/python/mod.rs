//! Python: the interpreter runs the program itself, and the recorder sets a trace function first.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::cache::{self, Sources, sources};
use super::file::Language;
use super::toolchain::{Build, Built, Toolchain, compile_recorder};
use super::tools::{absolute_entries, find_tool, tool_named_by, variable};

const RECORDER: Sources = sources!["recorder/":
    "sitecustomize.py",
    "evaluate.py",
    "_hanoi_trace/__init__.py",
    "_hanoi_trace/effects.py",
    "_hanoi_trace/expression.py",
    "_hanoi_trace/functions.py",
    "_hanoi_trace/hooks.py",
    "_hanoi_trace/launch.py",
    "_hanoi_trace/loading.py",
    "_hanoi_trace/log.py",
    "_hanoi_trace/recursion_limit.py",
    "_hanoi_trace/settings.py",
    "_hanoi_trace/tracing.py",
    "_hanoi_trace/values.py",
];

pub(super) struct Python {
    interpreter: PathBuf,
    recorder: PathBuf,
    module_path: Vec<PathBuf>,
}

impl Python {
    pub(super) fn prepare(folder: &Path) -> anyhow::Result<Self> {
        let interpreter = match variable("PYTHON") {
            Some(name) => tool_named_by("PYTHON", &name, Language::Python)?,
            None => find_tool(usual_names(), Language::Python)?,
        };
        cache::compiled(folder, RECORDER, &interpreter, (), || {
            // The sources get new dates whenever they are unpacked.
            let compile = ["-I", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash"];
            let mut command = Command::new(&interpreter);
            compile_recorder(command.args(compile).arg(folder), folder, Language::Python)
        })?;
        let module_path = absolute_entries_of("PYTHONPATH");
        Ok(Self { interpreter, recorder: folder.into(), module_path })
    }
}

fn absolute_entries_of(name: &str) -> Vec<PathBuf> {
    variable(name).map(|list| absolute_entries(&list)).unwrap_or_default()
}

/// On Windows, `python3` is often only a shortcut that opens the Microsoft Store, and the `py`
/// launcher does not know of conda's environments.
fn usual_names() -> &'static [&'static str] {
    match (cfg!(windows), variable("CONDA_PREFIX")) {
        (true, Some(_)) => &["python", "py"],
        (true, None) => &["py", "python"],
        (false, _) => &["python3", "python"],
    }
}

impl Toolchain for Python {
    fn build(&self, build: &Build) -> anyhow::Result<Built> {
        let mut arguments = vec![build.program.own_path().to_path_buf()];
        let mut module_path = self.module_path.clone();
        if build.expressions.is_empty() {
            module_path.insert(0, self.recorder.clone());
        } else {
            arguments.insert(0, self.recorder.join("evaluate.py"));
        }
        let (interpreter, has_modules) = (self.interpreter.clone(), !module_path.is_empty());
        let module_path = std::env::join_paths(module_path)?;
        let launch = Box::new(move || {
            let mut command = Command::new(&interpreter);
            command.arg("--").args(&arguments).env("PYTHONDONTWRITEBYTECODE", "1");
            command.envs(has_modules.then_some(("PYTHONPATH", &module_path)));
            // A set of strings then has the same order in every run.
            command.env("PYTHONHASHSEED", variable("PYTHONHASHSEED").unwrap_or("0".into()));
            command
        });
        Ok(Built { launch, notes: Vec::new(), sources: vec![build.program.path.clone()] })
    }
}
