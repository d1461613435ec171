//! A user's program in a folder of its own, and what tracing it gives.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

use crate::support::{Outcome, outcome, program, tool};

pub(crate) struct Source {
    folder: tempfile::TempDir,
    name: String,
}

/// Takes away the indent that a text has in a test.
fn flush_left(text: &str) -> String {
    let lines = || text.trim_end().lines().skip_while(|line| line.trim().is_empty());
    let indent = lines().next().map_or(0, |first| first.len() - first.trim_start().len());
    lines().map(|line| line.get(indent..).unwrap_or_default().to_string() + "\n").collect()
}

impl Source {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), name: name.into() }.with(name, text)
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

    /// `FILE` in the arguments stands for its name.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = program(&arguments.replace("FILE", &self.name));
        command.current_dir(self.folder());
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

    /// Runs it as its author would.
    pub(crate) fn run_plainly(&self) -> Outcome {
        let python = std::env::var("PYTHON").unwrap_or("python3".into());
        let mut command = tool(&python);
        command.args(["-B", "-u", &self.name]).env("PYTHONHASHSEED", "0");
        outcome(command.current_dir(self.folder()))
    }

    /// Checks that tracing changes neither its output nor its success, and gives the run as JSON.
    #[track_caller]
    pub(crate) fn unchanged(&self) -> Value {
        let (plain, (status, run)) = (self.run_plainly(), self.json(""));
        assert_eq!(run["output"], plain.stdout, "{}", plain.stderr);
        assert_eq!(status, i32::from(plain.status != 0), "{run}");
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
