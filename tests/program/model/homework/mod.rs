//! Marking a whole assignment.

mod fairness;
mod feedback;
mod file;
mod gradebooks;
mod gradescope;
mod handouts;
mod junit;
mod languages;
mod oracle;
mod rules;
mod scores;
mod trial;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::saved_runs::{DESK, Tools};
use crate::source::Source;
use crate::support::Outcome;

const FACTORIAL: &str =
    "def fact(n):\n    if n == 0:\n        return 1\n    return n * fact(n - 1)";
/// It passes the two visible tests of `FACTORIAL_TASK`, and not the hidden one.
const WRONG_FROM_FOUR: &str =
    "def fact(n):\n    if n == 0:\n        return 1\n    return n * fact(n - 1) + n // 4";
const NEEDS_A_MODULE: &str = "import absent_module\ndef fact(n): return absent_module.fact(n)";
const FACTORIAL_TASK: &str = "title = 'Homework 3'
    [[task]]
    name = 'fact'
    points = 4
    tests = ['fact(0)', 'fact(3)']
    hidden = ['fact({n})']
    values = { n = '0..6' }";

/// An assignment with its model, and a class with a folder for each student.
struct Homework {
    source: Source,
    tools: Tools,
}

impl Homework {
    /// `keys` follow the line that names the model.
    fn new(file: &str, model: &str, keys: &str, students: &[&str]) -> Self {
        let keys: Vec<&str> = keys.lines().map(str::trim).collect();
        let source =
            Source::new("homework.toml", &format!("model = '{file}'\n{}", keys.join("\n")));
        let add = |source: Source, (number, text): (usize, &&str)| {
            source.with(&format!("class/{number:02}/{file}"), text)
        };
        Self {
            source: students.iter().enumerate().fold(source.with(file, model), add),
            tools: Tools::Real,
        }
    }

    /// The same, marked from saved runs.
    fn saved(file: &str, model: &str, keys: &str, students: &[&str]) -> Self {
        Self { tools: Tools::Saved, ..Self::new(file, model, keys, students) }
    }

    fn with(self, name: &str, text: &str) -> Self {
        Self { source: self.source.with(name, text), ..self }
    }

    /// Takes the path and the text of each file in the download.
    fn of_factorial(download: &[(&str, &str)]) -> Self {
        let add = |homework: Self, (name, text): &(&str, &str)| {
            homework.with(&format!("class/{name}"), text)
        };
        download.iter().fold(Self::saved("main.py", FACTORIAL, FACTORIAL_TASK, &[]), add)
    }

    fn on_desk(&self, name: &str) -> PathBuf {
        let desk = self.source.folder().join(DESK);
        fs::create_dir_all(&desk).unwrap();
        desk.join(name)
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.tools.run(&self.source, &format!("check FILE {arguments}"))
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} -f json"));
        serde_json::from_str(&run.stdout).expect(&run.stderr)
    }

    #[track_caller]
    fn results(&self) -> Vec<Value> {
        self.json("--run class")["results"].as_array().unwrap().clone()
    }

    /// Takes the students' totals, with `-` for none. Also gives the rows.
    #[track_caller]
    fn has_scores(&self, expected: &str) -> Vec<Value> {
        let results = self.results();
        let score = |row: &Value| row["score"].as_f64().map_or("-".into(), |it| it.to_string());
        let messages: Vec<&Value> = results.iter().map(|row| &row["message"]).collect();
        assert_eq!(
            results.iter().map(score).collect::<Vec<_>>().join(" "),
            expected,
            "{messages:#?}"
        );
        results
    }
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.to_string().contains(words), "{words} is not in {value:#}");
}
