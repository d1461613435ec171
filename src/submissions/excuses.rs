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

/// A value such as `{1, 2}` has no type from which a template could learn its own.
pub(super) fn for_refused_test(runnable: &Runnable, function: &str) -> Option<String> {
    let is_a_template = |definition: Node| {
        let is_decorated =
            definition.parent().is_some_and(|it| it.is(Construct::DecoratedFunction));
        is_decorated && definition.language == Language::Cpp
    };
    let mut definitions = runnable.outlines().iter().flat_map(|it| it.definitions_of(function));
    definitions.any(is_a_template).then(|| {
        format!(
            "its {function} is a template, which this test cannot call; name the types in the test, as in std::vector<int>{{1, 2}}, or mark it by hand"
        )
    })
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
