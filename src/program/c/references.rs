//! Letting a C++ expression pass a value such as `{3, 1, 2}` to a parameter that needs a variable.
//!
//! A test must work whether or not a student has written `const` before `vector<int>&`.

use std::collections::HashMap;

use tree_sitter::Node;

use super::edits::Edits;
use super::function::FunctionSyntax;
use super::project::Project;
use super::syntax::{Definitions, declarators, has_word, scope_and_name};
use crate::recording::source::syntax::{Grammar, children, descendants, text};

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
            let functions = descendants(file.tree.root_node())
                .filter(|it| it.kind() == "function_definition")
                .filter_map(|it| FunctionSyntax::defined_by(it, definitions, &file.text));
            for function in functions {
                for (place, parameter) in function.parameters().filter(is_an_item).enumerate() {
                    let own = referred_type(parameter, &file.text);
                    let key = Parameter {
                        function: text(function.name, &file.text),
                        is_of_a_member: function.class_name(&file.text).is_some(),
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
    pub(super) fn bind_in(&self, expression: &str) -> String {
        const START: &str = "void f() { (";
        const END: &str = "\n); }";
        let code = format!("{START}{expression}{END}").into_bytes();
        let (tree, mut edits) = (Grammar::Cpp.parse(&code), Edits::default());
        for call in descendants(tree.root_node()).filter(|it| it.kind() == "call_expression") {
            self.bind_arguments(call, &code, &mut edits);
        }
        let bound = edits.applied(&code);
        String::from_utf8_lossy(&bound[START.len()..bound.len() - END.len()]).into()
    }

    fn bind_arguments(&self, call: Node, code: &[u8], edits: &mut Edits) -> Option<()> {
        let callee = call.child_by_field_name("function")?;
        let name = scope_and_name(callee.child_by_field_name("field").unwrap_or(callee)).1;
        let is_of_a_member = ["field_expression", "qualified_identifier"].contains(&callee.kind());
        let arguments = children(call.child_by_field_name("arguments")?).filter(is_an_item);
        for (place, argument) in arguments.enumerate() {
            let parameter = Parameter { function: text(name, code), is_of_a_member, place };
            let Some(Some(type_name)) = self.0.get(&parameter) else { continue };
            // These take their type from the parameter. Anything else has a type of its own.
            let binder = match argument.kind() {
                "initializer_list" | "string_literal" | "null" => {
                    format!("htrace_lvalue<{type_name}>(")
                }
                _ => "htrace_lvalue(".into(),
            };
            edits.insert(argument.start_byte(), binder);
            edits.insert(argument.end_byte(), ")");
        }
        Some(())
    }
}

fn is_an_item(node: &Node) -> bool {
    node.is_named() && !node.is_extra()
}

/// `vector<int>`, for the parameter `vector<int>& items`.
fn referred_type(parameter: Node, source: &[u8]) -> Option<String> {
    let reference = declarators(parameter.child_by_field_name("declarator"))
        .take_while(|it| {
            it.kind().ends_with("pointer_declarator") || it.kind().ends_with("reference_declarator")
        })
        .find(|it| has_word(*it, &["&"], source))?;
    let written = &source[parameter.start_byte()..reference.start_byte()];
    (!has_word(parameter, &["const"], source)).then(|| String::from_utf8_lossy(written).into())
}
