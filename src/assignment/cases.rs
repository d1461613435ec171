//! Making each test's cases, and the expressions that are built to run them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, bail};
use indexmap::IndexMap;
use itertools::Itertools;

use super::domain::{Domain, Input, Integers};
use super::literals::{LiteralForm, for_reader};
use super::parameter_type::ParameterType;
use super::template::{placeholders, with_replaced};
use super::{Assignment, Declarations, Test};
use crate::program::Case;
use crate::source::{Construct, Language, Node, Snippet, SourceFile};

pub(crate) struct Cases {
    /// For each test, smallest first.
    pub(crate) of_tests: Vec<Vec<Case>>,
    /// What a program is built with. The cases that differ only in generated values share one.
    pub(crate) expressions: Vec<Expression>,
    /// The classes and functions that the model declares, and those of the course's helpers.
    pub(crate) names_in_model: HashSet<String>,
    pub(crate) names_in_helpers: HashSet<String>,
}

pub(crate) struct Expression {
    pub(crate) code: String,
    /// The first of its cases, as a report shows it.
    pub(crate) example: String,
}

/// The lecturer's files, in which the functions of a test are looked up.
pub(crate) struct CourseSources {
    model: Declarations,
    helpers: Vec<HelperSource>,
}

struct HelperSource {
    file_name: String,
    declarations: Declarations,
    /// The functions and classes that can be called without an object.
    callable_names: HashSet<String>,
}

/// A test whose written values have been put in.
struct Template {
    code: String,
    holes: Vec<Hole>,
    /// What must stand before a name, so that it means the course's helper.
    qualifiers: Vec<(usize, String)>,
}

/// A placeholder for a generated value.
struct Hole {
    span: Range<usize>,
    /// Its index among the test's values.
    value: usize,
    is_length: bool,
    is_an_operand: bool,
    form: LiteralForm,
}

impl Cases {
    pub(crate) fn of(assignment: &Assignment, sources: &CourseSources) -> anyhow::Result<Self> {
        let names = sources.helpers.iter().flat_map(|it| it.declarations.names());
        let names_in_helpers = names.cloned().collect();
        let mut cases = Self {
            of_tests: Vec::new(),
            expressions: Vec::new(),
            names_in_model: sources.model.names().cloned().collect(),
            names_in_helpers,
        };
        for test in &assignment.tests {
            let of_test = cases.add(test, assignment.model.language, sources);
            cases.of_tests.push(of_test.with_context(|| assignment.place_of(test))?);
        }
        Ok(cases)
    }

    fn add(
        &mut self,
        test: &Test,
        language: Language,
        sources: &CourseSources,
    ) -> anyhow::Result<Vec<Case>> {
        let Some(code) = &test.code else { return Ok(vec![Case::default()]) };
        let (mut templates, mut cases) = (IndexMap::new(), Vec::new());
        let first_expression = self.expressions.len();
        for inputs in test.combinations() {
            let code = with_written_values(code, test, &inputs)?;
            if !templates.contains_key(&code) {
                let template = Template::new(code.clone(), test, language, sources)?;
                let built = match language {
                    Language::Python => template.to_run(|hole| hole.literal(&inputs)),
                    _ => template.to_run(|hole| hole.form.reader.clone()),
                };
                self.expressions
                    .push(Expression { code: built, example: template.to_show(&inputs) });
                templates.insert(code.clone(), template);
            }
            let (index, _, template) =
                templates.get_full(&code).context("the test has no template")?;
            let input = match language {
                Language::Python => template.to_run(|hole| hole.literal(&inputs)),
                _ => template.holes.iter().map(|hole| for_reader(&hole.input(&inputs))).join("\t"),
            };
            cases.push(Case {
                expression: first_expression + index,
                code: template.to_show(&inputs),
                input: (!test.values.is_empty()).then_some(input),
            });
        }
        Ok(cases)
    }
}

fn with_written_values(code: &str, test: &Test, inputs: &[Input]) -> anyhow::Result<String> {
    let mut edits = Vec::new();
    for placeholder in placeholders(code) {
        match (test.value_named(placeholder.name).map(|it| &inputs[it]), placeholder.is_length) {
            (Some(Input::Written(_) | Input::Integer(_)), true) => {
                bail!(
                    "{} has no length, since it is no generated list or string; remove .length",
                    placeholder.name
                )
            }
            (Some(Input::Written(written)), _) => edits.push((placeholder.span, written.clone())),
            _ => {}
        }
    }
    Ok(with_replaced(code, edits.into_iter()))
}

impl Template {
    fn new(
        code: String,
        test: &Test,
        language: Language,
        sources: &CourseSources,
    ) -> anyhow::Result<Self> {
        let generated = placeholders(&code).filter_map(|it| Some((test.value_named(it.name)?, it)));
        let generated = generated
            .filter(|(value, _)| !matches!(test.values[*value].1, Domain::Written(_)))
            .collect_vec();
        // A name of the same length stands for each, so that every other part keeps its place.
        let names = generated.iter().map(|(_, it)| (it.span.clone(), "x".repeat(it.span.len())));
        let with_names = with_replaced(&code, names);
        let snippet = Snippet::parse(language, &with_names);
        let mut holes = Vec::new();
        for (value, placeholder) in generated {
            let is_it = |node: &Node| {
                node.construct().is_name() && snippet.span_of(*node) == placeholder.span
            };
            let Some(node) = snippet.nodes().find(is_it) else {
                bail!(
                    "{} must stand where a value can, and not in a string or a name; a generated string gets its quotes by itself",
                    &code[placeholder.span]
                )
            };
            let lengths = Domain::Integers(Integers(0..=0));
            let domain = if placeholder.is_length { &lengths } else { &test.values[value].1 };
            let taken_as = sources.parameter_for(node).unwrap_or_default();
            holes.push(Hole {
                value,
                is_length: placeholder.is_length,
                is_an_operand: node.parent().is_some_and(|it| it.is(Construct::Operation)),
                form: LiteralForm::new(language, domain, &taken_as, holes.len()),
                span: placeholder.span,
            });
        }
        let qualifier =
            |name: Node| Some((snippet.span_of(name).start, sources.qualifier_for(name)?));
        let qualifiers = snippet.nodes().filter_map(qualifier).collect();
        Ok(Self { code, holes, qualifiers })
    }

    fn to_show(&self, inputs: &[Input]) -> String {
        with_replaced(&self.code, self.holes.iter().map(|it| (it.span.clone(), it.literal(inputs))))
    }

    fn to_run(&self, filling: impl Fn(&Hole) -> String) -> String {
        let holes = self.holes.iter().map(|hole| (hole.span.clone(), filling(hole)));
        let qualifiers =
            self.qualifiers.iter().map(|(at, qualifier)| (*at..*at, qualifier.clone()));
        with_replaced(&self.code, holes.chain(qualifiers).sorted_by_key(|(span, _)| span.start))
    }
}

impl Hole {
    fn input(&self, inputs: &[Input]) -> Input {
        match &inputs[self.value] {
            Input::List(items) if self.is_length => Input::Integer(items.len() as i64),
            Input::String(text) if self.is_length => Input::Integer(text.chars().count() as i64),
            input => input.clone(),
        }
    }

    /// In `{x} ** 2`, a minus sign must not come apart from its number.
    fn literal(&self, inputs: &[Input]) -> String {
        match self.input(inputs) {
            input @ Input::Integer(..0) if self.is_an_operand => {
                format!("({})", self.form.literal(&input))
            }
            input => self.form.literal(&input),
        }
    }
}

impl CourseSources {
    pub(crate) fn new(model: Declarations, helpers: &[Arc<SourceFile>]) -> Self {
        let of_helper = |file: &Arc<SourceFile>| {
            let is_a_definition = |it: &Node| it.is(Construct::Function) || it.is(Construct::Class);
            let is_callable =
                |it: &Node| it.is_static() || !it.ancestors().any(|outer| is_a_definition(&outer));
            let callable = file.nodes().filter(is_a_definition).filter(is_callable);
            HelperSource {
                file_name: file.name.clone(),
                declarations: Declarations::of([&**file]),
                callable_names: callable.map(|it| it.own_name().text().into()).collect(),
            }
        };
        Self { model, helpers: helpers.iter().map(of_helper).collect() }
    }

    fn parameter_for(&self, argument: Node) -> Option<ParameterType> {
        let call =
            argument.parent().filter(|it| it.is(Construct::Arguments))?.parent()?.as_call()?;
        let arguments = call.arguments();
        let files = [&self.model].into_iter().chain(self.helpers.iter().map(|it| &it.declarations));
        let signatures = files.flat_map(|it| it.signatures_of(call.name));
        let types =
            signatures.filter(|it| it.len() >= arguments.len()).min_by_key(|it| it.len())?;
        types[arguments.iter().position(|it| *it == argument)?].clone()
    }

    /// A test may call a helper's function that the student's file does not import.
    fn qualifier_for(&self, name: Node) -> Option<String> {
        let call =
            name.parent().filter(|it| it.is(Construct::Call) && it.child(0) == Some(name))?;
        call.as_call().filter(|it| it.receiver.is_none())?;
        let helper = self.helpers.iter().find(|it| it.callable_names.contains(name.text()));
        let file = &helper.filter(|_| !self.model.has(name.text()))?.file_name;
        let module = file.rsplit_once('.')?.0.replace(['/', '\\'], ".");
        match name.language {
            Language::Python => Some(format!("__import__('importlib').import_module({module:?}).")),
            Language::Java => Some(format!("{module}.")),
            Language::C | Language::Cpp => None,
        }
    }
}
