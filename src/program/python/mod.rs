//! Python: the interpreter runs the program itself, and the recorder sets a trace function first.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::cache::{self, sources_in};
use super::counted_lines::Counted;
use super::sandbox::ToolchainPaths;
use super::settings::Start;
use super::toolchain::{Build, Built, Setup, Toolchain, TracingGaps, set_up_with};
use super::tools::{absolute_entries, find_tool, tool_named_by, variable};
use crate::source::Language;

static STARTUP: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/python/startup");
/// The recorder lies beside the Python package, since the wheel has it too.
static RECORDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/python/_hanoi_trace");

const ABOUT_ITSELF: &str = "import sys; sys.path = [it for it in sys.path if it]; import json, site; print(json.dumps(dict(program=sys.executable, \
    prefixes=[sys.prefix, sys.base_prefix], module_path=sys.path, user_base=site.getuserbase())))";

pub(super) struct Python {
    interpreter: PathBuf,
    recorder: PathBuf,
    /// The entries of `PYTHONPATH`.
    helpers: Vec<PathBuf>,
    /// It is asked only for marking.
    installation: Option<Installation>,
}

/// Where an interpreter says that it is. What is on the path may be only a script that finds it.
#[derive(Deserialize)]
struct Installation {
    program: PathBuf,
    prefixes: Vec<PathBuf>,
    module_path: Vec<PathBuf>,
    user_base: PathBuf,
}

impl Python {
    pub(super) fn set_up(setup: &Setup) -> anyhow::Result<Self> {
        let found = match variable("PYTHON") {
            Some(name) => tool_named_by("PYTHON", &name, Language::Python)?,
            None => find_tool(usual_names(), Language::Python)?,
        };
        let installation =
            setup.private.map(|_| Installation::of(&found, setup.folder)).transpose()?;
        let interpreter = installation.as_ref().map_or(found, |it| it.program.clone());
        let sources = [sources_in(&STARTUP, ""), sources_in(&RECORDER, "_hanoi_trace")].concat();
        cache::compiled(setup.folder, &sources, &interpreter, (), || {
            // The sources get new dates whenever they are unpacked.
            let compile = ["-I", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash"];
            let mut command = Command::new(&interpreter);
            command.args(compile).arg(setup.folder);
            set_up_with(command, setup.folder, Language::Python).map(drop)
        })?;
        let helpers = setup
            .helpers(variable("PYTHONPATH").map(|it| absolute_entries(&it)).unwrap_or_default());
        Ok(Self { interpreter, recorder: setup.folder.into(), helpers, installation })
    }
}

impl Installation {
    /// It is asked here, where pyenv may have a version set, but imports no student's `json.py`.
    fn of(python: &Path, folder: &Path) -> anyhow::Result<Self> {
        let mut command = Command::new(python);
        command.args(["-c", ABOUT_ITSELF]).env_remove("PYTHONPATH");
        let said = set_up_with(command, folder, Language::Python)?;
        let answer = said.lines().find_map(|line| serde_json::from_str(line).ok());
        answer.with_context(|| {
            format!("the recorder did not start; {}", Language::Python.table().needs)
        })
    }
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
        let (mut arguments, mut module_path) = (Vec::new(), Vec::new());
        if !build.expressions.is_empty() {
            arguments.push(self.recorder.join("evaluate.py"));
        } else if build.is_traced {
            module_path.push(self.recorder.clone());
        }
        arguments.push(build.program.own_path().into());
        module_path.extend(build.home.map(|_| self.recorder.join("confined")));
        module_path.extend_from_slice(&self.helpers);

        // A set of strings then has the same order in every run.
        let mut variables =
            vec![("PYTHONHASHSEED", variable("PYTHONHASHSEED").unwrap_or("0".into()))];
        let work: String = build.work.iter().map(Counted::for_recorder).collect();
        variables.extend((!work.is_empty()).then(|| ("HANOI_TRACE_WORK", work.into())));
        variables.extend(build.home.map(|home| ("HANOI_TRACE_HOME", home.into())));
        variables.extend(build.is_confined().then(|| ("HANOI_TRACE_CONFINED", "1".into())));
        variables.push(("PYTHONDONTWRITEBYTECODE", "1".into()));
        variables.push(("PYTHONPATH", std::env::join_paths(module_path)?));
        if let Some(Installation { program, user_base, .. }) = &self.installation {
            let others = variable("PATH").map(|path| absolute_entries(&path)).unwrap_or_default();
            let path = [program.with_file_name("")].into_iter().chain(others);
            variables.extend([
                ("PYTHONUSERBASE", user_base.into()),
                ("PATH", std::env::join_paths(path)?),
            ]);
        }
        let interpreter = self.interpreter.clone();
        let launch = Box::new(move |Start { is_in_main, depth }| {
            let mut command = Command::new(&interpreter);
            command.arg("--").args(&arguments).envs(variables.clone());
            command.envs(is_in_main.then_some(("HANOI_TRACE_IN_MAIN", "1")));
            command.envs(depth.map(|depth| ("HANOI_TRACE_DEPTH", depth.to_string())));
            command
        });
        Ok(Built { launch, gaps: TracingGaps::default(), sources: Vec::new() })
    }

    fn reach(&self) -> ToolchainPaths {
        let Some(Installation { prefixes, module_path, .. }) = &self.installation else {
            return ToolchainPaths::default();
        };
        let helpers = [module_path, &self.helpers, &vec![self.interpreter.clone()]]
            .map(Vec::as_slice)
            .concat();
        ToolchainPaths { prefixes: prefixes.clone(), helpers }
    }

    fn echo_program(&self) -> (&'static str, &'static str) {
        ("echo.py", "import decimal, random\nprint(input())\n")
    }
}
