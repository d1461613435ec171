//! Building and running a program with the usual commands, as the oracle for a traced run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;

use crate::source::files_in;
use crate::support::{Outcome, outcome, succeed};

pub(crate) struct Plain<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) name: &'a str,
    pub(crate) variables: &'a [(String, String)],
}

pub(crate) fn java_tool(name: &str) -> PathBuf {
    std::env::var_os("JAVA_HOME")
        .map_or(name.into(), |home| Path::new(&home).join("bin").join(name))
}

impl Plain<'_> {
    #[track_caller]
    pub(crate) fn run(&self, input: &[u8]) -> Outcome {
        let built = tempfile::tempdir().unwrap();
        let mut command = match self.name.rsplit('.').next().unwrap() {
            "py" => self.python(),
            "java" => self.java(built.path()),
            "c" => self.native("c", ["CC", "cc", "CFLAGS"], built.path()),
            _ => self.native("cpp", ["CXX", "c++", "CXXFLAGS"], built.path()),
        };
        outcome(command.write_stdin(input))
    }

    fn command(&self, tool: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(tool);
        command
            .current_dir(self.folder)
            .envs(self.variables.to_vec())
            .timeout(Duration::from_secs(120));
        command
    }

    fn variable(&self, name: &str) -> Option<String> {
        let own = self.variables.iter().rfind(|(own, _)| own == name);
        own.map(|(_, value)| value.clone()).or(std::env::var(name).ok())
    }

    fn sources(&self, extension: &str) -> Vec<PathBuf> {
        let is_source = |path: &PathBuf| path.extension().is_some_and(|own| own == extension);
        files_in(self.folder).into_keys().filter(is_source).collect()
    }

    fn python(&self) -> Command {
        let mut command = self.command(self.variable("PYTHON").unwrap_or("python3".into()));
        command.args(["-B", "-u", self.name]).env("PYTHONHASHSEED", "0");
        command
    }

    fn java(&self, classes: &Path) -> Command {
        succeed(self.command(java_tool("javac")).arg("-d").arg(classes).args(self.sources("java")));
        let class_path = self.variable("CLASSPATH").unwrap_or(".".into());
        let mut command = self.command(java_tool("java"));
        command.arg("-cp").arg(format!("{}:{class_path}", classes.display()));
        command.arg(self.name.trim_end_matches(".java").replace('/', "."));
        command
    }

    fn native(
        &self,
        extension: &str,
        [compiler, usual, flags]: [&str; 3],
        built: &Path,
    ) -> Command {
        let words = |name: &str| shlex::split(&self.variable(name).unwrap_or_default()).unwrap();
        let compiler =
            Some(words(compiler)).filter(|it| !it.is_empty()).unwrap_or(vec![usual.into()]);
        let (mut build, binary) = (self.command(&compiler[0]), built.join("program"));
        build.args(&compiler[1..]).args(self.sources(extension));
        build.args([flags, "CPPFLAGS", "LDFLAGS", "LDLIBS"].into_iter().flat_map(words));
        succeed(build.args(["-lm", "-pthread", "-o"]).arg(&binary));
        self.command(binary)
    }
}
