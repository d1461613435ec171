//! The compiler and its flags, from the variables that make reads.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::program::tools::{find_tool, locate, tool_named_by};
use crate::source::Language;

/// The options whose value is a file or a folder.
const PATH_OPTIONS: [&str; 7] =
    ["-I", "-L", "-iquote", "-isystem", "-include", "--sysroot=", "-Wl,-rpath,"];

#[derive(Clone, Hash)]
pub(super) struct Compiler {
    pub(super) language: Language,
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

    pub(super) fn with_flags(&self, more: impl IntoIterator<Item = String>) -> Self {
        Self { flags: self.flags.iter().cloned().chain(more).collect(), ..self.clone() }
    }

    /// The same compiler for newer and older versions of the language, unless the user has chosen one.
    pub(super) fn for_other_standards(&self) -> Vec<Self> {
        let choices: &[&[&str]] = match self.language {
            _ if self.words().any(|it| it.starts_with("-std=") || it == "-ansi") => &[],
            Language::C => &[&["-std=gnu2x"], &["-std=gnu17", "-fpermissive"]],
            _ => &[&["-std=gnu++2a"], &["-std=gnu++2b"], &["-std=gnu++14"]],
        };
        choices.iter().map(|flags| self.with_flags(flags.iter().map(ToString::to_string))).collect()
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

    fn words(&self) -> impl Iterator<Item = &String> {
        self.first_words.iter().chain(&self.flags).chain(&self.link_flags).chain(&self.libraries)
    }

    /// With every path in its flags absolute. Those that `is_allowed` refuses stay as they are.
    pub(super) fn anchored(&self, is_allowed: impl Fn(&Path) -> bool) -> Self {
        let anchor = |word: &String| {
            let (option, path) = option_and_path(word);
            let absolute =
                std::path::absolute(path).ok().filter(|it| it.exists() && is_allowed(it));
            absolute.map_or(word.clone(), |path| format!("{option}{}", path.display()))
        };
        let mut anchored = self.clone();
        let Self { first_words, flags, link_flags, libraries, .. } = &mut anchored;
        for words in [first_words, flags, link_flags, libraries] {
            *words = words.iter().map(anchor).collect();
        }
        // Such a folder may be meant as the program's own too.
        let own_folders = self.own_include_folders().into_iter();
        anchored.flags.splice(..0, own_folders.map(|folder| format!("-I{}", folder.display())));
        anchored
    }

    /// The absolute paths in its flags, and any tool that `CC` names after its first word.
    pub(super) fn named_paths(&self) -> Vec<PathBuf> {
        let paths =
            self.words().map(|word| option_and_path(word).1).filter(|path| path.is_absolute());
        let tools = self.first_words.iter().filter_map(|word| locate(word.as_ref()));
        paths.map(PathBuf::from).chain(tools).collect()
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
        self.add_sources(&mut command, sources);
        command.args(&self.flags).args(&self.link_flags).args(&self.libraries);
        command.args(["-lm", "-pthread", "-pipe", "-o"]).arg(binary);
        command
    }

    /// Compiles a file that need not have a `main`.
    pub(super) fn for_checking(&self, source: &Path) -> Command {
        let mut command = self.command();
        self.add_sources(&mut command, &[source.into()]);
        command.args(&self.flags).args(["-fsyntax-only", "-Wno-unused-command-line-argument"]);
        command
    }

    fn add_sources(&self, command: &mut Command, sources: &[PathBuf]) {
        // Left to itself, the compiler would take `MAIN.C` from Windows for C++.
        command.args(["-x", if self.language == Language::C { "c" } else { "c++" }]);
        for source in sources {
            let looks_like_an_option = source.to_string_lossy().starts_with(['-', '@']);
            command.arg(Path::new(if looks_like_an_option { "." } else { "" }).join(source));
        }
        command.args(["-x", "none", "-fdiagnostics-color=never"]);
    }

    /// The user's flags choose the processor and the library. Ours then undo the rest.
    pub(super) fn for_runtime(&self, source: &Path, object: &Path) -> Command {
        let mut command = self.command();
        command.args(&self.flags).args(["-O2", "-w", "-fexceptions", "-pthread"]);
        command.args(["-fno-builtin", "-fno-lto", "-fno-sanitize=all"]);
        let has_sanitizer =
            self.words().any(|it| it.starts_with("-fsanitize=") && it.contains("address"));
        command.args(has_sanitizer.then_some("-DHTRACE_HAS_SANITIZER"));
        command.args(match self.language {
            Language::C => &["-std=gnu11"][..],
            _ => &["-std=gnu++17", "-frtti"],
        });
        command.arg("-c").arg(source).arg("-o").arg(object);
        command
    }
}

/// A word with no such option may be a path as a whole.
fn option_and_path(word: &str) -> (&str, &Path) {
    let option = PATH_OPTIONS.into_iter().find(|option| word.starts_with(option)).unwrap_or("");
    (option, Path::new(&word[option.len()..]))
}

/// As make does, it takes a variable as several words. No shell reads them.
fn words(variable: &str) -> anyhow::Result<Vec<String>> {
    let text = std::env::var(variable).unwrap_or_default();
    shlex::split(&text).with_context(|| format!("a quote in {variable} is not closed; close it"))
}
