//! Java: `builder/` compiles a copy of the source whose methods call `recorder/`.

mod expressions;
mod report;

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::cache::{self, sources_in};
use super::counted_lines::Counted;
use super::process::USUAL_MEMORY;
use super::run::TEMPORARY;
use super::sandbox::ToolchainPaths;
use super::settings::Start;
use super::toolchain::{Build, Built, Setup, Toolchain, prefixes_of, set_up_with};
use super::tools::{absolute_entries, entries, find_tool, locate, variable};
use crate::source::Language;
use report::BuildReport;

static BUILDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/java/builder");
static RECORDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/java/recorder");
/// The compiler runs for a second, which is too short to repay its own optimisation. No collector
/// is chosen, since the JVM refuses a second choice in `JAVA_TOOL_OPTIONS`.
const QUICK_START: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
/// This stack has room for the deepest run that can be shown.
const USUAL_STACK_KIB: u32 = 64 << 10;
/// Overflowing a stack takes time, so a test's stack suits the model's depth. Java's own has 1 MiB.
const TEST_STACK_KIB: RangeInclusive<u32> = 16 << 10..=512 << 10;

pub(super) struct Jdk {
    java: PathBuf,
    /// The classes of the builder and the recorder.
    own_classes: PathBuf,
    /// The entries of `CLASSPATH`, if it is set.
    class_path: Option<Vec<PathBuf>>,
}

impl Jdk {
    pub(super) fn set_up(setup: &Setup) -> anyhow::Result<Self> {
        let (folder, own_classes) = (setup.folder, setup.folder.join("classes"));
        let java =
            if setup.private.is_some() { real_java(&find_java()?, folder)? } else { find_java()? };
        let sources = [sources_in(&BUILDER, "builder"), sources_in(&RECORDER, "recorder")].concat();
        cache::compiled(folder, &sources, &java, (), || {
            let mut command = Command::new(&java);
            command.args(QUICK_START).args(["-m", "jdk.compiler/com.sun.tools.javac.Main"]);
            command.args(["--release", "11", "-encoding", "UTF-8", "-XDstringConcat=inline"]);
            command.args(["-proc:none", "-cp"]).arg(folder).arg("-d").arg(&own_classes);
            command.args(sources.iter().map(|(name, _)| folder.join(name)));
            set_up_with(command, folder, Language::Java).map(drop)
        })?;
        let entries = variable("CLASSPATH").map(|list| setup.helpers(absolute_entries(&list)));
        let class_path = entries.map(|entries| entries.into_iter().flat_map(expanded).collect());
        Ok(Self { java, own_classes, class_path })
    }
}

fn find_java() -> anyhow::Result<PathBuf> {
    let Some(home) = variable("JAVA_HOME") else { return find_tool(&["java"], Language::Java) };
    locate(Path::new(&home).join("bin/java").as_os_str()).with_context(|| {
        let needs = Language::Java.table().needs;
        format!("JAVA_HOME names '{}', which has no bin/java; {needs}", home.display())
    })
}

/// What is on the path may be only a script that finds a JDK.
fn real_java(java: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
    let mut command = Command::new(java);
    command.args(["-XshowSettings:properties", "-version"]);
    let said = set_up_with(command, folder, Language::Java)?;
    let home = said.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    Ok(home
        .and_then(|home| locate(Path::new(home).join("bin/java").as_os_str()))
        .unwrap_or(java.into()))
}

/// `lib/*` stands for the jars in `lib`.
fn expanded(entry: PathBuf) -> Vec<PathBuf> {
    if !entry.ends_with("*") {
        return vec![entry];
    }
    let is_jar = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jar"));
    entries(&entry.with_file_name("")).filter(is_jar).sorted().collect()
}

impl Toolchain for Jdk {
    fn build(&self, build: &Build) -> anyhow::Result<Built> {
        let classes = build.scratch.join("classes");
        fs::create_dir(&classes)?;
        let statements: Vec<String> =
            build.expressions.iter().map(|it| expressions::statements_for(it)).collect();
        fs::write(build.scratch.join("expressions"), statements.join("\0"))?;
        fs::write(
            build.scratch.join("work"),
            build.work.iter().map(Counted::for_recorder).collect::<String>(),
        )?;
        let working_directory = std::path::absolute(build.program.working_directory())?;
        let mut class_path = self.class_path.clone().unwrap_or(vec![working_directory]);
        class_path.insert(0, self.own_classes.clone());
        class_path.extend(build.libraries(&["jar"]));
        let (options, locale) = (options_for(build), locale_for(build));

        let mut command = Command::new(&self.java);
        command
            .args(QUICK_START)
            .args(&options)
            .args(heap_option(build, USUAL_MEMORY))
            .envs(locale)
            .arg("-cp")
            .arg(&self.own_classes)
            .arg("hanoitrace.Builder");
        command.arg(build.program.own_path()).arg(build.scratch);
        command.arg(std::env::join_paths(&class_path)?).arg(match build {
            Build { is_traced: false, .. } => "plain",
            Build { has_lines: false, .. } => "traced",
            Build { has_lines: true, .. } => "lines",
        });
        let said = build.run_tool(command)?.said;
        let report = fs::read_to_string(build.scratch.join("report")).ok().with_context(|| {
            format!("the compiler did not start; {}\n{said}", Language::Java.table().needs)
        })?;
        let BuildReport { main_class, root, sources, gaps, counted } =
            BuildReport::read(&report, build.program)?;
        let is_counted =
            |it: &&Counted| counted.iter().any(|(file, line)| it.line == *line && it.is_in(file));
        if let Some(statement) = build.work.iter().find(|it| !is_counted(it)) {
            return Err(statement.cannot_be_counted());
        }

        class_path.splice(1..1, [classes, root]);
        let (java, class_path) = (self.java.clone(), std::env::join_paths(class_path)?);
        let evaluator = (!build.expressions.is_empty()).then_some("hanoitrace.Evaluator");
        let heap = heap_option(build, build.most_memory);
        let launch = Box::new(move |start| {
            let mut command = Command::new(&java);
            command
                .args([&stack_option(start), "-XX:-UsePerfData"])
                .envs(locale)
                .args(&options)
                .args(&heap)
                .arg("-cp")
                .arg(&class_path)
                .args(evaluator)
                .arg(&main_class);
            command
        });
        Ok(Built { launch, gaps, sources })
    }

    fn reach(&self) -> ToolchainPaths {
        ToolchainPaths {
            prefixes: prefixes_of(&self.java),
            helpers: self.class_path.clone().unwrap_or_default(),
        }
    }

    fn echo_program(&self) -> (&'static str, &'static str) {
        let text = "class Echo { public static void main(String[] arguments) { \
                    System.out.println(new java.util.Scanner(System.in).nextInt()); } }";
        ("Echo.java", text)
    }
}

/// A test gets a KiB for each level of the model's depth.
fn stack_option(Start { depth, .. }: Start) -> String {
    let for_test = |depth: u32| depth.clamp(*TEST_STACK_KIB.start(), *TEST_STACK_KIB.end());
    format!("-Xss{}k", depth.map_or(USUAL_STACK_KIB, for_test))
}

/// On Linux, a JVM reads file names in the encoding of the locale, and a mark must not depend on that.
fn locale_for(build: &Build) -> Option<(&'static str, &'static str)> {
    (cfg!(target_os = "linux") && build.home.is_some()).then_some(("LC_ALL", "C.UTF-8"))
}

fn options_for(build: &Build) -> Vec<String> {
    let mut options = if build.is_confined() { confined_options(build) } else { Vec::new() };
    // The private copy of a submission is in this encoding.
    options.extend(build.home.map(|_| "-Dfile.encoding=UTF-8".into()));
    options
}

/// A JVM would size its heap by the machine's memory. A quarter of the limit is left for its own use.
fn heap_option(build: &Build, most_memory: u64) -> Option<String> {
    build.is_confined().then(|| format!("-Xmx{}m", (most_memory >> 20) * 3 / 4))
}

/// A JVM takes no temporary folder from the environment.
fn confined_options(build: &Build) -> Vec<String> {
    let folders = build.home.into_iter().flat_map(|home| {
        ["java.io.tmpdir", "user.home"]
            .map(|name| format!("-D{name}={}", home.join(TEMPORARY).display()))
    });
    folders.collect()
}
