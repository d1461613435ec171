//! C and C++: the user's own compiler builds a copy of the source whose functions call a recorder.

mod compiler;
mod copies;
mod definitions;
mod describer;
mod detail;
mod diagnostics;
mod edits;
mod expressions;
mod file;
mod function;
mod instrument;
mod namespaces;
mod project;
mod references;
mod retry_flags;
mod returns;
mod syntax;
mod top_level;
mod types;
mod variables;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{bail, ensure};
use include_dir::{Dir, include_dir};

use super::cache::{self, sources_in};
use super::compile_error::CompileError;
use super::sandbox::ToolchainPaths;
use super::settings::Start;
use super::toolchain::{
    Build, Built, Setup, ToolReport, Toolchain, TracingGaps, prefixes_of, set_up_with,
};
use crate::source::Language;
use compiler::Compiler;
use copies::Copies;
use detail::Details;
use project::{Project, Units};

static RECORDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/c/recorder");
const LIBRARIES: [&str; 4] = ["a", "dylib", "o", "so"];
const RUNTIME: &str = "runtime.o";
/// Under `-e`, `main` does not run, so it may call a function that is not written yet.
const DROP_UNUSED_FUNCTIONS: [&str; 2] = [
    "-ffunction-sections",
    if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" },
];

pub(super) struct Tools {
    compiler: Compiler,
    /// The same, for a program that is built in another folder than ours.
    anchored: Compiler,
    recorder: PathBuf,
}

impl Tools {
    pub(super) fn set_up(language: Language, setup: &Setup) -> anyhow::Result<Self> {
        ensure!(
            cfg!(unix),
            "C and C++ are traced on Linux and macOS; on Windows, run hanoi-trace in WSL"
        );
        let (compiler, folder) = (Compiler::find(language)?, setup.folder);
        let source = if language == Language::C { "runtime.c" } else { "runtime.cpp" };
        let sources = sources_in(&RECORDER, "");
        cache::compiled(folder, &sources, &compiler.program, &compiler, || {
            let command = compiler.for_runtime(&folder.join(source), &folder.join(RUNTIME));
            set_up_with(command, folder, language)?;
            // Only the headers are needed from now on, and each file takes time to unpack.
            let mut compiled = sources.iter().filter(|(name, _)| Language::of_file(name).is_some());
            Ok(compiled.try_for_each(|(name, _)| std::fs::remove_file(folder.join(name)))?)
        })?;
        let anchored = compiler.anchored(|path| !setup.helpers(vec![path.into()]).is_empty());
        Ok(Self { compiler, anchored, recorder: folder.into() })
    }

    /// Usually the first copy builds. If not, the plain build tells whose fault that is.
    fn build_with(&self, compiler: &Compiler, build: &Build) -> anyhow::Result<Built> {
        let job =
            Compilation { tools: self, compiler, build, binary: build.scratch.join("program") };
        if !build.is_traced {
            return job.built(&job.project_that_builds()?, TracingGaps::default());
        }
        let likely = job.project(Units::Paired)?;
        // Such a copy could build where the original does not, as under -Werror.
        if !self.compiler.has_flags() && !likely.is_reworded() {
            let copies = job.copies(&likely, &Details::whole(true))?;
            if job.compile_copies(&copies, &[])?.succeeded {
                return job.built(&likely, copies.into_gaps()?);
            }
        }
        let project = job.project_that_builds()?;
        let gaps = job.trace_what_builds(&project)?;
        job.built(&project, gaps)
    }
}

impl Toolchain for Tools {
    fn build(&self, build: &Build) -> anyhow::Result<Built> {
        let usual = if build.program.runs_in.is_some() { &self.anchored } else { &self.compiler };
        retry_flags::build(build, usual, |compiler| self.build_with(compiler, build))
    }

    fn reach(&self) -> ToolchainPaths {
        let mut helpers = self.anchored.named_paths();
        helpers.push(self.compiler.program.clone());
        ToolchainPaths {
            prefixes: helpers.iter().flat_map(|path| prefixes_of(path)).collect(),
            helpers,
        }
    }

    fn echo_program(&self) -> (&'static str, &'static str) {
        match self.compiler.language {
            Language::C => (
                "echo.c",
                "#include <stdio.h>\nint main(void) { return putchar(getchar()) == EOF; }\n",
            ),
            _ => (
                "echo.cpp",
                "#include <iostream>\nint main() { int n = 0; std::cin >> n; std::cout << n; }\n",
            ),
        }
    }
}

/// The build of one program.
struct Compilation<'a> {
    tools: &'a Tools,
    compiler: &'a Compiler,
    build: &'a Build<'a>,
    binary: PathBuf,
}

impl Compilation<'_> {
    fn project(&self, units: Units) -> anyhow::Result<Project<'_>> {
        Project::gather(self.build, &self.compiler.own_include_folders(), units)
    }

    fn copies(&self, project: &Project, details: &Details) -> anyhow::Result<Copies> {
        Copies::write(project, details, self.build, &self.tools.recorder)
    }

    fn compile(&self, sources: &[PathBuf]) -> anyhow::Result<ToolReport> {
        let mut command = self.compiler.for_program(None, sources, &self.binary);
        command.args(self.build.libraries(&LIBRARIES));
        self.build.run_tool(command)
    }

    fn compile_copies(&self, copies: &Copies, options: &[&str]) -> anyhow::Result<ToolReport> {
        let runtime = self.tools.recorder.join(RUNTIME);
        let mut command = self.compiler.for_program(Some(&runtime), &copies.units, &self.binary);
        command.arg("-iquote").arg(self.build.program.own_path().with_file_name(".")).args(options);
        command.args(self.build.libraries(&LIBRARIES));
        if !self.build.expressions.is_empty() {
            command.args(DROP_UNUSED_FUNCTIONS);
        }
        self.build.run_tool(command)
    }

    /// The first choice of files that builds untraced.
    fn project_that_builds(&self) -> anyhow::Result<Project<'_>> {
        let has_expressions = !self.build.expressions.is_empty();
        if has_expressions {
            let checked =
                self.build.run_tool(self.compiler.for_checking(self.build.program.own_path()))?;
            ensure!(checked.succeeded, diagnostics::compile_error(&checked.said));
        }
        let (mut tried, mut complaints) = (Vec::new(), Vec::new());
        for choice in [Units::Paired, Units::Needed, Units::Alone] {
            let project = self.project(choice)?;
            let units = project.units();
            if tried.contains(&units) {
                continue;
            }
            let plain = if has_expressions {
                self.compile_copies(&self.copies(&project, &Details::none())?, &["-w"])?
            } else {
                self.compile(&units)?
            };
            if plain.succeeded {
                return Ok(project);
            }
            tried.push(units);
            complaints.push(diagnostics::compile_error(&plain.said));
        }
        // An error in a file says more than the linker's complaint that the file was missing.
        let located = complaints.iter().position(|complaint| complaint.line.is_some());
        let complaint = complaints.swap_remove(located.unwrap_or(0));
        let is_elsewhere =
            complaint.file.as_ref().is_some_and(|file| file != expressions::FILE_NAME);
        if has_expressions && !is_elsewhere {
            bail!(CompileError::in_expression(&complaint.message));
        }
        bail!(complaint)
    }

    /// Records less of each function whose copy does not build, until all build.
    fn trace_what_builds(&self, project: &Project) -> anyhow::Result<TracingGaps> {
        let mut details = Details::whole(self.tools.compiler.elides_copies());
        loop {
            let copies = self.copies(project, &details)?;
            let compiled = self.compile_copies(&copies, &["-w"])?;
            if compiled.succeeded {
                return copies.into_gaps();
            }
            if !details.lower(&copies.functions_blamed_in(&compiled.said)) {
                break;
            }
        }
        let plain = self.compile(&project.units())?;
        ensure!(plain.succeeded, diagnostics::compile_error(&plain.said));
        self.copies(project, &Details::none())?.into_gaps()
    }

    fn built(&self, project: &Project, gaps: TracingGaps) -> anyhow::Result<Built> {
        // In the sandbox, the linker cannot mark its own output as a program.
        #[cfg(unix)]
        std::fs::set_permissions(
            &self.binary,
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        let (binary, name) =
            (self.binary.clone(), self.build.program.own_path().with_extension(""));
        let sources = project.files.iter().map(|file| file.location.clone()).collect();
        Ok(Built { launch: Box::new(move |start| launch(&binary, &name, start)), gaps, sources })
    }
}

/// The program's own name must not show the scratch folder, which differs in each run.
fn launch(binary: &Path, name: &Path, start: Start) -> Command {
    let mut command = Command::new(binary);
    command.envs(start.depth.map(|depth| ("HANOI_TRACE_DEPTH", depth.to_string())));
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, name);
    #[cfg(not(unix))]
    let _ = name;
    command
}
