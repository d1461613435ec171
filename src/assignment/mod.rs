//! What a class is marked on: tasks, their tests and their rules. `docs/assignments.md` describes the file.

mod cases;
mod declarations;
mod domain;
pub(crate) mod faults;
mod file;
mod literals;
mod parameter_type;
mod sample;
mod stored;
mod template;
mod values;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use cases::{Cases, CourseSources};
pub(crate) use declarations::Declarations;
use domain::{Domain, Input};
use indexmap::IndexMap;
pub(crate) use stored::StoredAssignment;

use crate::program::Program;

pub(crate) struct Assignment {
    /// The tests of `-e` have no file.
    pub(crate) path: Option<PathBuf>,
    pub(crate) title: String,
    /// A handout has no model, so this is then the handout itself, with the model's language.
    pub(crate) model: Program,
    /// The course's own files and folders.
    pub(crate) helpers: Vec<PathBuf>,
    /// The name of the file to mark, if a student has several that define the function.
    pub(crate) file: Option<String>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) most_memory: Option<u64>,
    pub(crate) tasks: Vec<Task>,
    /// Those of all the tasks, in order.
    pub(crate) tests: Vec<Test>,
    /// How many hidden tests have been left out, if it comes from a handout.
    pub(crate) withheld_tests: Option<usize>,
}

pub(crate) struct Task {
    pub(crate) name: String,
    pub(crate) points: f64,
    /// Whether each test earns its share of the points, even if another fails.
    pub(crate) gives_partial_credit: bool,
    pub(crate) leniency: Leniency,
    pub(crate) rules: Rules,
    /// The indices of its tests in the assignment.
    pub(crate) tests: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Test {
    /// It is missing if the test is the whole program.
    pub(crate) code: Option<String>,
    pub(crate) is_hidden: bool,
    /// Where the assignment's file has it.
    pub(crate) line: Option<usize>,
    /// The placeholders in its code, each with what it stands for.
    values: Vec<(String, Domain)>,
    /// The same, as the file has them.
    written_values: IndexMap<String, toml::Value>,
    most_cases: usize,
    /// A handout lists its cases, so that they need not be sampled again.
    listed_cases: Option<Vec<Vec<Input>>>,
}

/// What the lecturer's exercise leaves open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leniency {
    pub(crate) in_any_order: bool,
    pub(crate) ignores_arguments: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Rules {
    pub(crate) needs_recursion: bool,
    pub(crate) forbids_loops: bool,
    /// Names and operators.
    pub(crate) forbidden: Vec<String>,
    pub(crate) most_calls_ratio: Option<f64>,
}

impl Assignment {
    /// The tests of `-e` make one task with no points. Without any, the whole program is the test.
    pub(crate) fn of_expressions(
        model: &Program,
        expressions: &[String],
        leniency: Leniency,
    ) -> Self {
        let test =
            |code: Option<&String>| Test { code: code.cloned(), most_cases: 1, ..Test::default() };
        let tests: Vec<Test> = match expressions {
            [] => vec![test(None)],
            _ => expressions.iter().map(Some).map(test).collect(),
        };
        let task = Task {
            name: String::new(),
            points: 0.0,
            gives_partial_credit: true,
            leniency,
            rules: Rules::default(),
            tests: 0..tests.len(),
        };
        Self {
            path: None,
            title: String::new(),
            model: model.clone(),
            helpers: Vec::new(),
            file: None,
            timeout: None,
            most_memory: None,
            tasks: vec![task],
            tests,
            withheld_tests: None,
        }
    }

    /// Such as `homework.toml:7`, or else the model.
    pub(crate) fn place_of(&self, test: &Test) -> String {
        match self.path.as_ref().zip(test.line) {
            Some((path, line)) => format!("{}:{line}", path.display()),
            None => format!("the model {}", self.model.path.display()),
        }
    }

    pub(crate) fn points(&self) -> f64 {
        self.tasks.iter().map(|task| task.points).sum()
    }
}

impl Test {
    /// The values of each case, smallest first.
    fn combinations(&self) -> Vec<Vec<Input>> {
        let domains: Vec<&Domain> = self.values.iter().map(|(_, domain)| domain).collect();
        self.listed_cases.clone().unwrap_or_else(|| sample::combinations(&domains, self.most_cases))
    }

    fn value_named(&self, name: &str) -> Option<usize> {
        self.values.iter().position(|(own, _)| own == name)
    }
}
