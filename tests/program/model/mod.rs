//! Marking against a model solution.

mod compared;
mod compiled;
mod feedback;
mod homework;
mod own_way;
mod planted;
mod rules;
mod saved_runs;
mod styles;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use saved_runs::Tools;
use serde_json::Value;

use crate::source::Source;
use crate::support::Outcome;

/// A model, and a class with a folder for each student. The rows come in the order of the students.
struct Exercise {
    source: Source,
    tests: String,
    tools: Tools,
}

impl Exercise {
    fn new(file: &str, model: &str, students: &[&str], tests: &[&str]) -> Self {
        let add = |source: Source, (number, text): (usize, &&str)| {
            source.with(&format!("class/{number:02}/{file}"), text)
        };
        let tests = tests.iter().map(|test| format!(" -e {}", shlex::try_quote(test).unwrap()));
        Self {
            source: students.iter().enumerate().fold(Source::new(file, model), add),
            tests: tests.collect(),
            tools: Tools::Real,
        }
    }

    /// The same, marked from saved runs.
    fn saved(file: &str, model: &str, students: &[&str], tests: &[&str]) -> Self {
        Self { tools: Tools::Saved, ..Self::new(file, model, students, tests) }
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.tools.run(&self.source, &format!("check FILE --run {arguments}{}", self.tests))
    }

    #[track_caller]
    fn results(&self, options: &str) -> Vec<Value> {
        let run = self.run(&format!("class -f json {options}"));
        let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        report["results"].as_array().unwrap().clone()
    }

    /// Also gives the rows.
    #[track_caller]
    fn has_verdicts(&self, options: &str, expected: &str) -> Vec<Value> {
        let results = self.results(options);
        let verdicts: Vec<&str> =
            results.iter().map(|it| it["verdict"].as_str().unwrap()).collect();
        assert_eq!(verdicts.join(" "), expected, "{results:#?}");
        results
    }
}

const FIB: &str = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)";

fn python(model: &str, students: &[&str], tests: &[&str]) -> Exercise {
    Exercise::new("main.py", model, students, tests)
}

fn saved_python(model: &str, students: &[&str], tests: &[&str]) -> Exercise {
    Exercise::saved("main.py", model, students, tests)
}

fn says(result: &Value, words: &str) -> bool {
    let notes = result["notes"].as_array().unwrap().iter();
    [&result["message"]].into_iter().chain(notes).any(|it| it.as_str().unwrap().contains(words))
}

/// In a template, `«right¦wrong¦wrong»` is a place for a fault. This gives the right text, and some with one fault.
fn with_planted_faults(template: &str, seed: u8, count: usize) -> (String, Vec<String>) {
    let pieces: Vec<Vec<&str>> =
        template.split(['«', '»']).map(|piece| piece.split('¦').collect()).collect();
    let with = |fault: (usize, usize)| {
        pieces
            .iter()
            .enumerate()
            .map(|(place, it)| it[if place == fault.0 { fault.1 } else { 0 }])
            .collect::<String>()
    };
    let mut faults: Vec<_> = pieces
        .iter()
        .enumerate()
        .flat_map(|(place, it)| (1..it.len()).map(move |choice| (place, choice)))
        .collect();
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let chosen = (0..count.min(faults.len()))
        .map(|_| faults.swap_remove(random.random_range(0..faults.len())));
    (with((0, 0)), chosen.map(with).collect())
}
