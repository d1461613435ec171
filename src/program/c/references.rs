//! Letting a C++ expression pass a value such as `{3, 1, 2}` to a parameter that needs a variable.
//!
//! A test must work whether or not a student has written `const` before `vector<int>&`.

use std::collections::HashMap;

use super::definitions::Definitions;
use super::edits::Edits;
use super::function::FunctionSyntax;
use super::project::Project;
use super::syntax::{declarators, has_word};
use crate::source::{Construct, Node, Snippet};

/// The type of each parameter that is a reference without `const`. It is `None` for any other
/// parameter, and where overloads differ.
pub(super) struct References(HashMap<Parameter, Option<String>>);

#[derive(PartialEq, Eq, Hash)]
struct Parameter {
    function: String,
    /// This keeps the library's `text.find(…)` apart from the program's own `find(…)`.
    is_of_a_member: bool,
    place: usize,
}

impl References {
    pub(super) fn declared_in(project: &Project, definitions: &Definitions) -> Self {
        let mut types = HashMap::new();
        for file in &project.files {
            let functions = file
                .root()
                .descendants()
                .filter(|it| it.kind() == "function_definition")
                .filter_map(|it| FunctionSyntax::defined_by(it, definitions));
            for function in functions {
                for (place, parameter) in function.parameters().enumerate() {
                    let own = referred_type(parameter);
                    let key = Parameter {
                        function: function.name.text().into(),
                        is_of_a_member: function.class_name().is_some(),
                        place,
                    };
                    let known = types.entry(key).or_insert_with(|| own.clone());
                    known.take_if(|known| Some(&*known) != own.as_ref());
                }
            }
        }
        Self(types)
    }

    /// The expression, with each temporary value that goes to such a parameter made into an lvalue.
    pub(super) fn bind_in(&self, snippet: &Snippet) -> String {
        let mut edits = Edits::default();
        for node in snippet.nodes().filter(|&it| snippet.is_in_expression(it)) {
            self.bind_arguments(node, snippet, &mut edits);
        }
        let bound = edits.applied(snippet.code.as_bytes());
        String::from_utf8_lossy(&bound[snippet.set_up().len()..]).into()
    }

    fn bind_arguments(&self, node: Node, snippet: &Snippet, edits: &mut Edits) -> Option<()> {
        let call = node.as_call().filter(|_| node.is(Construct::Call))?;
        let is_of_a_member =
            call.receiver.is_some() || node.field("function")?.is(Construct::QualifiedName);
        for (place, argument) in call.arguments().into_iter().enumerate() {
            let parameter = Parameter { function: call.name.into(), is_of_a_member, place };
            let Some(Some(type_name)) = self.0.get(&parameter) else { continue };
            // These take their type from the parameter. Anything else has a type of its own.
            let is_a_literal = ["initializer_list", "string_literal", "null"]
                .contains(&argument.kind())
                || argument.as_call().is_some_and(|it| it.name == "htrace_case_text");
            let binder = if is_a_literal {
                format!("htrace_lvalue<{type_name}>(")
            } else {
                "htrace_lvalue(".into()
            };
            edits.insert(snippet.span_of(argument).start, binder);
            edits.insert(snippet.span_of(argument).end, ")");
        }
        Some(())
    }
}

/// `vector<int>`, for the parameter `vector<int>& items`.
fn referred_type(parameter: Node) -> Option<String> {
    let reference = declarators(parameter.field("declarator"))
        .take_while(|it| {
            it.kind().ends_with("pointer_declarator") || it.kind().ends_with("reference_declarator")
        })
        .find(|it| has_word(*it, &["&"]))?;
    let written = &parameter.text()[..reference.start_byte() - parameter.start_byte()];
    (!has_word(parameter, &["const"])).then(|| written.into())
}
