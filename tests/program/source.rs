//! A user's program in a folder of its own, and what tracing it gives.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

use crate::plain::Plain;
use crate::support::{Outcome, outcome, program, view};

pub(crate) struct Source {
    folder: tempfile::TempDir,
    name: String,
    variables: Vec<(String, String)>,
    input: Vec<u8>,
}

/// Takes away the indent that a text has in a test.
pub(crate) fn flush_left(text: &str) -> String {
    let lines = || text.trim_end().lines().skip_while(|line| line.trim().is_empty());
    let indent = lines().next().map_or(0, |first| first.len() - first.trim_start().len());
    lines().map(|line| line.get(indent..).unwrap_or_default().to_string() + "\n").collect()
}

impl Source {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        Self::empty(name).with(name, text)
    }

    fn empty(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { folder, name: name.into(), variables: Vec::new(), input: Vec::new() }
    }

    /// A copy of a folder, whose `input.txt` is the program's input.
    pub(crate) fn copied_from(folder: &Path, name: &str) -> Self {
        let input = fs::read(folder.join("input.txt")).unwrap_or_default();
        let source = Self { input, ..Self::empty(name) };
        write_files(source.folder(), &files_in(folder));
        source
    }

    pub(crate) fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub(crate) fn python(text: &str) -> Self {
        Self::new("main.py", text)
    }

    /// Adds a file beside it.
    pub(crate) fn with(self, name: &str, text: &str) -> Self {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, flush_left(text)).unwrap();
        self
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn text(&self) -> String {
        fs::read_to_string(self.folder().join(&self.name)).unwrap()
    }

    /// `FILE` in the arguments stands for its name.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command =
            program(&arguments.replace("FILE", &shlex::try_quote(&self.name).unwrap()));
        command.current_dir(self.folder()).envs(self.variables.clone());
        if !self.input.is_empty() {
            command.write_stdin(self.input.clone());
        }
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        outcome(&mut self.command(arguments))
    }

    /// The exit status, and the run as JSON.
    #[track_caller]
    pub(crate) fn json(&self, options: &str) -> (i32, Value) {
        let run = self.run(&format!("FILE -f json {options}"));
        (run.status, serde_json::from_str(&run.stdout).expect(&run.stderr))
    }

    #[track_caller]
    pub(crate) fn calls(&self, options: &str) -> String {
        outline(&self.json(options).1)
    }

    /// Runs it as its author would, in a copy of its folder. Gives the files that are then there.
    pub(crate) fn run_plainly(&self) -> (Outcome, Files) {
        let copy = tempfile::tempdir().unwrap();
        write_files(copy.path(), &files_in(self.folder()));
        let plain = Plain { folder: copy.path(), name: &self.name, variables: &self.variables };
        (plain.run(&self.input), files_in(copy.path()))
    }

    /// Records its lines in a copy of its folder. Gives the calls of that recording, and the files.
    pub(crate) fn run_by_lines(&self) -> (Value, Files) {
        let (variables, input) = (self.variables.clone(), self.input.clone());
        let copy = Self { variables, input, ..Self::empty(&self.name) };
        write_files(copy.folder(), &files_in(self.folder()));
        let recorded = copy.run("FILE --every line -f jsonl --timeout 60");
        // A recording without a call cannot be shown, so the run is made again for its JSON.
        let shown = Some(view(recorded.stdout, "- -f json").stdout).filter(|it| !it.is_empty());
        let files = files_in(copy.folder());
        (shown.map_or_else(|| copy.json("").1, |it| serde_json::from_str(&it).unwrap()), files)
    }

    /// Checks that tracing, by calls or by lines, changes none of its output, its exit status and the files that it writes.
    /// Gives the run as JSON.
    #[track_caller]
    pub(crate) fn unchanged(&self) -> Value {
        let (plain, files) = self.run_plainly();
        let (by_lines, files_by_lines) = self.run_by_lines();
        assert_eq!(by_lines["output"], plain.stdout, "by lines: {}", by_lines["reason"]);
        assert_eq!(by_lines["outcome"] == "finished", plain.status == 0, "{}", by_lines["reason"]);
        assert!(files == files_by_lines, "the files differ by lines");

        let (status, run) = self.json("--timeout 60");
        assert_eq!(run["output"], plain.stdout, "{}", plain.stderr);
        assert_eq!(status, i32::from(plain.status != 0), "{}", run["reason"]);
        let stated =
            run["reason"].as_str().and_then(|it| it.strip_prefix("it exited with status "));
        assert!(
            stated.is_none_or(|stated| stated == plain.status.to_string()),
            "{}",
            run["reason"]
        );
        assert!(files == files_in(self.folder()), "the files differ");
        run
    }

    /// `output` is what it prints when it is built and run alone.
    #[track_caller]
    pub(crate) fn prints_and_shows(&self, output: &str, expected: &str) {
        let (status, run) = self.json("");
        assert_eq!((status, outline(&run), &run["notes"]), (0, flush_left(expected), &Value::Null));
        assert_eq!(run["output"], output);
    }

    #[track_caller]
    pub(crate) fn shows(&self, expected: &str) {
        let run = self.unchanged();
        assert_eq!((outline(&run), &run["notes"]), (flush_left(expected), &Value::Null));
    }
}

/// A line for each call, such as `fib(n=1) returned 1`, indented by its depth.
pub(crate) fn outline(run: &Value) -> String {
    let line = |call: &Value| {
        let text =
            |key: &str| call[key].as_str().map(|text| format!(" {text}")).unwrap_or_default();
        let pair = |(name, value): (&String, &Value)| format!("{name}={}", value.as_str().unwrap());
        let arguments: Vec<String> = call["args"].as_object().unwrap().iter().map(pair).collect();
        let traits = ["cached", "resumed"].into_iter().filter(|key| call[key] == true);
        format!(
            "{}{}({}){}{}{}\n",
            "  ".repeat(call["depth"].as_u64().unwrap() as usize - 1),
            call["function"].as_str().unwrap(),
            arguments.join(", "),
            traits.map(|key| format!(" {key}")).collect::<String>(),
            text("end"),
            text("value"),
        )
    };
    run["calls"].as_array().unwrap().iter().map(line).collect()
}

pub(crate) fn totals(run: &Value) -> (u64, u64) {
    (run["totals"]["calls"].as_u64().unwrap(), run["totals"]["max_depth"].as_u64().unwrap())
}

/// Each file's path from a folder, and its content.
pub(crate) type Files = BTreeMap<PathBuf, Vec<u8>>;

pub(crate) fn files_in(folder: &Path) -> Files {
    let (mut files, mut pending) = (Files::new(), vec![folder.to_path_buf()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            files.insert(path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap());
        }
    }
    files
}

fn write_files(folder: &Path, files: &Files) {
    for (name, content) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}
