//! The compiler and its flags, from the variables that make reads.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::program::file::Language;
use crate::program::tools::{find_tool, tool_named_by};

#[derive(Hash)]
pub(super) struct Compiler {
    language: Language,
    pub(super) program: PathBuf,
    /// The rest of `CC`, as in `ccache gcc`.
    first_words: Vec<String>,
    /// `CFLAGS` or `CXXFLAGS`, and `CPPFLAGS`.
    flags: Vec<String>,
    link_flags: Vec<String>,
    libraries: Vec<String>,
}

impl Compiler {
    pub(super) fn find(language: Language) -> anyhow::Result<Self> {
        let (variable, flags, usual) = match language {
            Language::C => ("CC", "CFLAGS", ["cc", "gcc", "clang"]),
            _ => ("CXX", "CXXFLAGS", ["c++", "g++", "clang++"]),
        };
        let mut command = words(variable)?.into_iter();
        let program = match command.next() {
            Some(name) => tool_named_by(variable, name.as_ref(), language)?,
            None => find_tool(&usual, language)?,
        };
        Ok(Self {
            language,
            program,
            first_words: command.collect(),
            flags: [words(flags)?, words("CPPFLAGS")?].concat(),
            link_flags: words("LDFLAGS")?,
            libraries: words("LDLIBS")?,
        })
    }

    pub(super) fn has_flags(&self) -> bool {
        !self.first_words.is_empty() || !self.flags.is_empty()
    }

    pub(super) fn elides_copies(&self) -> bool {
        !self.first_words.iter().chain(&self.flags).any(|flag| flag == "-fno-elide-constructors")
    }

    /// Those that `-I` and `-iquote` name by a relative path. The others hold libraries.
    pub(super) fn own_include_folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        let mut flags = self.flags.iter();
        while let Some(flag) = flags.next() {
            match flag.strip_prefix("-I").or(flag.strip_prefix("-iquote")) {
                Some("") => folders.extend(flags.next().map(PathBuf::from)),
                Some(folder) => folders.push(folder.into()),
                None => {}
            }
        }
        folders.retain(|folder| folder.is_relative());
        folders
    }

    /// Its messages are in English, whatever the user's language, so that their places can be found.
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.first_words).env("LC_ALL", "C");
        // Apple's compiler starts from C++98.
        if cfg!(target_os = "macos") && self.language == Language::Cpp {
            command.arg("-std=gnu++17");
        }
        command
    }

    /// A library must come after the sources, and courses name theirs in any of the variables.
    pub(super) fn for_program(
        &self,
        runtime: Option<&Path>,
        sources: &[PathBuf],
        binary: &Path,
    ) -> Command {
        let mut command = self.command();
        // The runtime comes first, so that it starts before the program's own globals are made.
        command.args(runtime);
        // Left to itself, the compiler would take `MAIN.C` from Windows for C++.
        command.args(["-x", if self.language == Language::C { "c" } else { "c++" }]);
        for source in sources {
            command.arg(if source.to_string_lossy().starts_with(['-', '@']) {
                Path::new(".").join(source)
            } else {
                source.clone()
            });
        }
        command.args(["-x", "none"]).args(&self.flags).args(&self.link_flags).args(&self.libraries);
        command.args(["-lm", "-pthread", "-pipe", "-fdiagnostics-color=never", "-o"]).arg(binary);
        command
    }

    /// The user's flags choose the processor and the library. Ours then undo the rest.
    pub(super) fn for_runtime(&self, source: &Path, object: &Path) -> Command {
        let mut command = self.command();
        command.args(&self.flags).args(["-O2", "-w", "-fexceptions", "-pthread"]);
        command.args(["-fno-builtin", "-fno-lto", "-fno-sanitize=all"]);
        command.args(match self.language {
            Language::C => &["-std=gnu11"][..],
            _ => &["-std=gnu++17", "-frtti"],
        });
        command.arg("-c").arg(source).arg("-o").arg(object);
        command
    }
}

/// As make does, it takes a variable as several words. No shell reads them.
fn words(variable: &str) -> anyhow::Result<Vec<String>> {
    let text = std::env::var(variable).unwrap_or_default();
    shlex::split(&text).with_context(|| format!("a quote in {variable} is not closed; close it"))
}
