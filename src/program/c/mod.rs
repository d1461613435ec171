//! C and C++: the user's own compiler builds a copy of the source whose functions call a recorder.

mod copies;
mod edits;
mod instrument;
mod syntax;
mod values;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};

use super::language::{Build, Built, Language};
use super::tools::{DoesNotCompile, find_tool, first_complaint, tool_named_by};
use copies::Copies;

pub(super) const C: Language = Language {
    name: "c",
    extensions: &["c"],
    build: |build| compile(build, Dialect::C),
    needs: "install gcc or clang, or set CC to where one is",
};
pub(super) const CPP: Language = Language {
    name: "cpp",
    extensions: &["cpp", "cc", "cxx"],
    build: |build| compile(build, Dialect::Cpp),
    needs: "install g++ or clang++, or set CXX to where one is",
};

const RECORDER: [(&str, &[u8]); 5] = [
    ("recorder.h", include_bytes!("recorder.h")),
    ("recorder.hpp", include_bytes!("recorder.hpp")),
    ("recorder.o", include_bytes!(concat!(env!("OUT_DIR"), "/recorder.o"))),
    // Under a name for each language, it needs no flag that would differ between compilers.
    ("recorder.c", include_bytes!("recorder.c")),
    ("recorder.cpp", b"#include \"recorder.c\"\n"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    C,
    Cpp,
}

struct Compiler {
    program: PathBuf,
    /// The rest of `CC`, as in `ccache gcc`.
    first_words: Vec<String>,
    flags: Vec<String>,
}

impl Compiler {
    /// As make does, it takes `CC` and `CFLAGS` as several words. No shell reads them.
    fn find(dialect: Dialect, needs: &str) -> anyhow::Result<Self> {
        let (variable, flags, usual) = match dialect {
            Dialect::C => ("CC", "CFLAGS", ["cc", "gcc", "clang"]),
            Dialect::Cpp => ("CXX", "CXXFLAGS", ["c++", "g++", "clang++"]),
        };
        let words = |variable: &str| {
            let text = std::env::var(variable).unwrap_or_default();
            shlex::split(&text)
                .with_context(|| format!("a quote in {variable} is not closed; close it"))
        };
        let mut command = words(variable)?.into_iter();
        let program = match command.next() {
            Some(name) => tool_named_by(variable, name.as_ref(), needs)?,
            None => find_tool(&usual, needs)?,
        };
        // Apple's compiler starts from C++98.
        let standard =
            (cfg!(target_os = "macos") && dialect == Dialect::Cpp).then(|| "-std=gnu++17".into());
        let flags = standard.into_iter().chain(words(flags)?).collect();
        Ok(Self { program, first_words: command.collect(), flags })
    }

    /// Libraries must come after the sources, so the user's flags do.
    fn command(&self, before: &[OsString], sources: &[PathBuf], binary: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(&self.first_words)
            .args(before)
            .args(sources)
            .args(&self.flags)
            .args(["-pipe", "-pthread", "-o"])
            .arg(binary);
        command
    }
}

fn compile(build: &Build, dialect: Dialect) -> anyhow::Result<Built> {
    ensure!(
        cfg!(unix),
        "C and C++ are traced on Linux and macOS; on Windows, run hanoi-trace in WSL"
    );
    let compiler = Compiler::find(dialect, build.program.language.needs)?;
    for (name, text) in RECORDER {
        fs::write(build.scratch.join(name), text)?;
    }
    let (copies, binary) = (Copies::write(build, dialect)?, build.scratch.join("program"));
    let folder = ["-iquote".into(), build.program.path.with_file_name(".").into()];
    let build_with = |recorder: &str, maths: bool| {
        let sources = [copies.units(), vec![build.scratch.join(recorder)]].concat();
        build.run_tool(
            compiler.command(&folder, &sources, &binary).arg("-w").args(maths.then_some("-lm")),
        )
    };
    // The linker takes a tenth longer if it must read the library of maths.
    let mut copied = build_with("recorder.o", copies.mention(&["math"]))?;
    if !copied.succeeded {
        // With -e, the file need not have a main function.
        let only_check: Vec<OsString> =
            build.expressions.iter().take(1).map(|_| "-fsyntax-only".into()).collect();
        let original = build
            .run_tool(compiler.command(&only_check, &copies.originals(), &binary).arg("-lm"))?;
        ensure!(
            original.succeeded,
            DoesNotCompile(format!("it does not compile:\n{}", original.errors))
        );
        // The user's compiler may build for another processor than ours did, as with -m32.
        copied =
            build_with(if dialect == Dialect::C { "recorder.c" } else { "recorder.cpp" }, true)?;
    }
    if copied.succeeded {
        let name = build.program.own_path().with_extension("");
        return Ok(Built { launch: Box::new(move || launch(&binary, &name)), notes: copies.notes });
    }

    let error = first_complaint(&copied.errors).unwrap_or_default();
    ensure!(
        !error.starts_with("-e:") && (build.expressions.is_empty() || !error.contains("undefined")),
        DoesNotCompile(format!("-e does not compile: {error}"))
    );
    let place = copies.function_in(&copied.errors).unwrap_or("the file");
    bail!("it compiles, but our copy of {place} does not, which is a fault of hanoi-trace: {error}")
}

/// The program's own name must not show the scratch folder, which differs in each run.
fn launch(binary: &Path, name: &Path) -> Command {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut command = Command::new(binary);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, name);
    #[cfg(not(unix))]
    let _ = name;
    command
}
