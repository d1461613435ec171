//! Reading an assignment's file. Every mistake in it is reported with its line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;
use itertools::Itertools;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::sample::combination_count;
use super::template::placeholders;
use super::{Assignment, Leniency, Rules, Task, Test, values};
use crate::program::Program;
use crate::text::{grouped, printable};

const USUAL_CASES: usize = 100;
const MOST_CASES: u64 = 100_000;
/// The items of all the generated lists and strings together.
const MOST_ITEMS: u64 = 2_000_000;
/// The report's other columns have these names.
const RESERVED_NAMES: [&str; 6] = ["student", "id", "late", "score", "out_of", "message"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssignmentToml {
    model: Option<Spanned<PathBuf>>,
    title: Option<String>,
    #[serde(default)]
    helpers: Vec<Spanned<PathBuf>>,
    file: Option<String>,
    timeout: Option<Spanned<f64>>,
    memory: Option<Spanned<u32>>,
    recursive: Option<bool>,
    loops: Option<bool>,
    #[serde(default)]
    forbid: Vec<Spanned<String>>,
    max_calls_ratio: Option<Spanned<f64>>,
    #[serde(default)]
    task: Vec<TaskToml>,
}

/// serde cannot both share the rules' keys with the top level and refuse unknown keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TaskToml {
    name: Spanned<String>,
    points: Option<Spanned<f64>>,
    #[serde(default)]
    tests: Vec<Spanned<String>>,
    #[serde(default)]
    hidden: Vec<Spanned<String>>,
    #[serde(default)]
    values: BTreeMap<Spanned<String>, Value>,
    cases: Option<Spanned<usize>>,
    partial: Option<bool>,
    #[serde(default)]
    any_order: bool,
    #[serde(default)]
    ignore_arguments: bool,
    recursive: Option<bool>,
    loops: Option<bool>,
    #[serde(default)]
    forbid: Vec<Spanned<String>>,
    max_calls_ratio: Option<Spanned<f64>>,
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    tests: Vec<Test>,
    cases: u64,
    items: u64,
}

impl Assignment {
    pub(crate) fn read(path: &Path, bytes: &[u8]) -> anyhow::Result<Self> {
        let text = &encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
        let mut reader = Reader { path, text, tests: Vec::new(), cases: 0, items: 0 };
        if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
            return Err(reader.error_at(at, "this line is not in UTF-8; save the file as UTF-8"));
        }
        let whole: AssignmentToml = toml::from_str(text).map_err(|error| {
            let problem =
                format!("{}; docs/assignments.md lists the keys and their values", error.message());
            reader.error_at(error.span().map_or(0, |span| span.start), &problem)
        })?;
        let model = reader.model(whole.model.as_ref())?;
        let helpers = whole.helpers.iter().map(|it| reader.helper(it, &model)).try_collect()?;
        if whole.task.is_empty() {
            return Err(reader.error_at(0, "there is no task; add [[task]], with a name and tests"));
        }
        reader.check_names(&whole.task)?;
        let timeout = whole.timeout.as_ref().map(|seconds| {
            let timeout = Duration::try_from_secs_f64(*seconds.get_ref()).ok();
            let timeout = timeout.filter(|it| !it.is_zero() && it.as_secs() <= u32::MAX.into());
            timeout
                .ok_or_else(|| reader.error(seconds, "timeout must be a number of seconds above 0"))
        });
        let timeout = timeout.transpose()?;
        let memory = reader.checked(
            &whole.memory,
            |&it| it >= 64,
            "memory is in MiB, and must be at least 64",
        )?;
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self {
            tasks: whole.task.iter().map(|task| reader.task(task, &whole)).try_collect()?,
            tests: reader.tests,
            path: Some(path.into()),
            title: whole.title.unwrap_or_else(stem),
            model,
            helpers,
            file: whole.file,
            timeout,
            most_memory: memory.map(|mebibytes| u64::from(mebibytes) << 20),
            withheld_tests: None,
        })
    }
}

impl Reader<'_> {
    fn model(&self, model: Option<&Spanned<PathBuf>>) -> anyhow::Result<Program> {
        let advice = "name your own solution above the first task, as in model = \"model.py\"";
        let model =
            model.ok_or_else(|| self.error_at(0, &format!("there is no model; {advice}")))?;
        Program::at(&self.existing(model)?).ok_or_else(|| {
            self.error(
                model,
                &format!("the model must be a {} file; {advice}", Program::extensions()),
            )
        })
    }

    fn helper(&self, helper: &Spanned<PathBuf>, model: &Program) -> anyhow::Result<PathBuf> {
        let path = self.existing(helper)?.canonicalize()?;
        let is_given_away =
            |secret: &Path| secret.canonicalize().is_ok_and(|it| it.starts_with(&path));
        if is_given_away(&model.path) || is_given_away(self.path) {
            let problem = "this helper would give every student the model or the hidden tests; name only the course's own files";
            return Err(self.error(helper, problem));
        }
        Ok(path
            .with_file_name(helper.get_ref().file_name().or(path.file_name()).unwrap_or_default()))
    }

    fn existing(&self, name: &Spanned<PathBuf>) -> anyhow::Result<PathBuf> {
        let path = self.path.with_file_name("").join(name.get_ref());
        let problem =
            format!("there is no '{}'; give its path from the folder of this file", path.display());
        path.exists().then_some(path).ok_or_else(|| self.error(name, &problem))
    }

    fn check_names(&self, tasks: &[TaskToml]) -> anyhow::Result<()> {
        let mut taken = Vec::from(RESERVED_NAMES);
        for TaskToml { name, .. } in tasks {
            if name.get_ref().trim().is_empty() || taken.contains(&name.get_ref().as_str()) {
                let problem =
                    "this name is empty, or another task or column has it; choose another";
                return Err(self.error(name, problem));
            }
            taken.push(name.get_ref());
        }
        Ok(())
    }

    fn task(&mut self, task: &TaskToml, whole: &AssignmentToml) -> anyhow::Result<Task> {
        let first_test = self.tests.len();
        self.add_tests(task)?;
        let points =
            self.checked(&task.points, |it| (0.0..1e9).contains(it), "points must be 0 or more")?;
        Ok(Task {
            name: task.name.get_ref().clone(),
            points: points.unwrap_or(1.0),
            gives_partial_credit: task.partial.unwrap_or(true),
            leniency: Leniency {
                in_any_order: task.any_order,
                ignores_arguments: task.ignore_arguments,
            },
            rules: self.rules(task, whole)?,
            tests: first_test..self.tests.len(),
        })
    }

    fn rules(&self, task: &TaskToml, whole: &AssignmentToml) -> anyhow::Result<Rules> {
        let forbidden = whole.forbid.iter().chain(&task.forbid);
        if let Some(entry) = forbidden.clone().find(|it| !is_a_name_or_an_operator(it.get_ref())) {
            let problem = "forbid takes names and operators; write each as \"sorted\", \"math.pow\" or \"**\" is written";
            return Err(self.error(entry, problem));
        }
        let ratio = task.max_calls_ratio.clone().or(whole.max_calls_ratio.clone());
        Ok(Rules {
            needs_recursion: task.recursive.or(whole.recursive).unwrap_or(false),
            forbids_loops: !task.loops.or(whole.loops).unwrap_or(true),
            forbidden: forbidden.map(|it| it.get_ref().clone()).collect(),
            most_calls_ratio: self.checked(
                &ratio,
                |it| (1.0..1e9).contains(it),
                "max_calls_ratio must be 1 or more",
            )?,
        })
    }

    fn add_tests(&mut self, task: &TaskToml) -> anyhow::Result<()> {
        let visible = task.tests.iter().map(|code| (code, false));
        let all = visible.chain(task.hidden.iter().map(|code| (code, true))).collect_vec();
        if all.is_empty() {
            return Err(self.error(&task.name, "this task has no test; add tests = [\"f(1)\"]"));
        }
        let mut values = Vec::new();
        for (key, value) in &task.values {
            let name = key.get_ref();
            if !all.iter().any(|(code, _)| placeholders(code.get_ref()).any(|it| it.name == name)) {
                let problem = format!("no test of this task uses {{{name}}}; use it, or remove it");
                return Err(self.error(key, &problem));
            }
            let domain =
                values::domain(value).map_err(|it| self.error(key, &format!("{name}: {it:#}")))?;
            values.push((name.clone(), domain));
        }
        let most_cases = self.checked(&task.cases, |&it| it > 0, "cases must be 1 or more")?;
        for (code, is_hidden) in all {
            let used = placeholders(code.get_ref()).map(|it| it.name).unique();
            let used: Vec<_> =
                used.filter_map(|name| values.iter().find(|it| it.0 == name).cloned()).collect();
            let as_written = |(name, _): &(String, _)| (name.clone(), task.values[&**name].clone());
            let test = Test {
                code: Some(code.get_ref().trim().into()),
                is_hidden,
                line: Some(self.line_at(code.span().start)),
                written_values: used.iter().map(as_written).collect(),
                values: used,
                most_cases: most_cases.unwrap_or(USUAL_CASES),
                listed_cases: None,
            };
            self.add_test(test).map_err(|problem| self.error(code, &problem))?;
        }
        Ok(())
    }

    /// Counts its cases without making them.
    fn add_test(&mut self, test: Test) -> Result<(), String> {
        let domains = || test.values.iter().map(|(_, domain)| domain);
        let cases = combination_count(domains()).min(test.most_cases as u64);
        let items: u64 = domains().map(|it| *it.lengths().end() as u64).sum();
        self.cases = self.cases.saturating_add(cases);
        self.items = self.items.saturating_add(cases.saturating_mul(items));
        if test.code.as_deref() == Some("") {
            return Err("this test is empty; give a call, as in \"f(1)\"".into());
        } else if self.cases > MOST_CASES {
            return Err(format!(
                "with this test there are more than {} cases in all; lower cases",
                grouped(MOST_CASES)
            ));
        } else if self.items > MOST_ITEMS {
            return Err(format!(
                "with this test the cases may hold more than {} items in all; lower cases or length",
                grouped(MOST_ITEMS)
            ));
        }
        self.tests.push(test);
        Ok(())
    }

    fn checked<T: Copy>(
        &self,
        number: &Option<Spanned<T>>,
        is_allowed: impl Fn(&T) -> bool,
        problem: &str,
    ) -> anyhow::Result<Option<T>> {
        match number {
            Some(number) if !is_allowed(number.get_ref()) => Err(self.error(number, problem)),
            _ => Ok(number.as_ref().map(|it| *it.get_ref())),
        }
    }

    fn error<T>(&self, place: &Spanned<T>, problem: &str) -> anyhow::Error {
        self.error_at(place.span().start, problem)
    }

    fn error_at(&self, byte: usize, problem: &str) -> anyhow::Error {
        anyhow!("{}:{}: {}", self.path.display(), self.line_at(byte), printable(problem))
    }

    fn line_at(&self, byte: usize) -> usize {
        self.text.bytes().take(byte).filter(|&it| it == b'\n').count() + 1
    }
}

fn is_a_name_or_an_operator(word: &str) -> bool {
    let is_a_name = word.chars().all(|it| it.is_alphanumeric() || "_.:".contains(it));
    let is_an_operator = word.chars().all(|it| "+-*/%<>=!&|^~@".contains(it));
    is_a_name && word.ends_with(|it: char| it.is_alphanumeric() || it == '_')
        || is_an_operator && !word.is_empty()
}
