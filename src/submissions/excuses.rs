//! What a submission's source shows of why a fault may be ours, and not the student's.

use super::Runnable;
use super::private_copy::has_guessed_encoding;
use crate::program::CompileError;
use crate::source::{Construct, Language, Node};

/// A header that is missing here, such as `conio.h`, may well be there on the student's machine.
pub(super) fn for_compile_error(runnable: &Runnable, error: &CompileError) -> Option<String> {
    let mut on_line = runnable.outline_named(error.file.as_deref())?.nodes_on(error.line?);
    let include = on_line.find(|it| it.is(Construct::Import))?;
    let header = include.descendants().find_map(Node::string_text)?;
    Some(runnable.excuse_for(&error.message, error.line).unwrap_or(format!(
        "it includes {header}, which is neither among its files nor installed here; provide that, or mark it by hand"
    )))
}

pub(super) fn for_refused_test(runnable: &Runnable, function: &str) -> Option<String> {
    let mut definitions = runnable.outlines().iter().flat_map(|it| it.definitions_of(function));
    definitions.find_map(|definition| match definition.language {
        Language::Cpp if is_a_template(definition) => Some(format!(
            "its {function} is a template, which this test cannot call; name the types in the test, as in std::vector<int>{{1, 2}}, or mark it by hand"
        )),
        Language::Java if needs_an_object_with_arguments(definition) => Some(format!(
            "its {function} is not static, and this test cannot know what its constructor needs; mark it by hand"
        )),
        _ => None,
    })
}

/// A value such as `{1, 2}` has no type from which a template could learn its own.
fn is_a_template(definition: Node) -> bool {
    definition.parent().is_some_and(|it| it.is(Construct::DecoratedFunction))
}

fn needs_an_object_with_arguments(method: Node) -> bool {
    let members = method.parent().into_iter().flat_map(Node::parts);
    let constructors = members.filter(|it| it.is(Construct::Constructor));
    let counts = constructors.filter_map(|it| Some(it.field("parameters")?.parts().count()));
    !method.is_static() && counts.min().is_some_and(|least| least > 0)
}

pub(super) fn for_set_up(runnable: &Runnable, expression: &str) -> Option<String> {
    let variable = runnable.set_up_by_main(expression)?;
    Some(format!(
        "{expression} does not pass, but it uses {variable}, which is set up by the program's main part, and a test does not run that; mark it by hand"
    ))
}

/// The letters in this function's strings may have been misread.
pub(super) fn for_encoding(runnable: &Runnable, function: &str) -> Option<String> {
    let has_foreign_letters = |definition: Node| {
        let tokens =
            definition.descendants_outside(Node::is_docstring).filter(|it| it.child_count() == 0);
        tokens.filter(|it| !it.is(Construct::Comment)).any(|it| !it.text().is_ascii())
    };
    let mut guessed = runnable.outlines().iter().filter(|it| has_guessed_encoding(&it.file));
    let file = &guessed.find(|it| it.definitions_of(function).any(has_foreign_letters))?.file;
    Some(format!(
        "{} is not saved as UTF-8, and it does not pass when read as Windows-1252; save it as UTF-8, and mark it again",
        file.file_name()
    ))
}
