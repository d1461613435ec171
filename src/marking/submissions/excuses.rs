//! What a submission's source shows of why a fault may be ours, and not the student's.

use tree_sitter::Node;

use super::Runnable;
use super::outline::{Outline, function_name};
use super::private_copy::has_guessed_encoding;
use crate::program::CompileError;
use crate::recording::source::syntax::{ancestors, descendants, text};

/// A header that is missing here, such as `conio.h`, may well be there on the student's machine.
pub(super) fn for_compile_error(runnable: &Runnable, error: &CompileError) -> Option<String> {
    let line = runnable.line(error.file.as_deref(), error.line?)?;
    let quoted = line.strip_prefix("#include")?.trim_start().strip_prefix(['<', '"'])?;
    let (header, _) = quoted.split_once(['>', '"'])?;
    Some(runnable.excuse_for(&error.message, error.line).unwrap_or(format!(
        "it includes {header}, which is neither among its files nor installed here; provide that, or mark it by hand"
    )))
}

/// A value such as `{1, 2}` has no type from which a template could learn its own.
pub(super) fn for_refused_test(runnable: &Runnable, function: &str) -> Option<String> {
    let is_a_template = |definition: Node, _: &str| {
        definition.parent().is_some_and(|it| it.kind() == "template_declaration")
    };
    runnable.files.iter().any(|file| any_definition(&Outline::of(file), function, is_a_template)).then(|| {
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
    let has_foreign_letters = |definition: Node, source: &str| {
        let mut tokens = descendants(definition).filter(|it| it.child_count() == 0);
        tokens.any(|it| !is_a_remark(it) && !text(it, source.as_bytes()).is_ascii())
    };
    let mut guessed = runnable.files.iter().filter(|file| has_guessed_encoding(file));
    let file =
        guessed.find(|it| any_definition(&Outline::of(it), function, has_foreign_letters))?;
    Some(format!(
        "{} is not saved as UTF-8, and it does not pass when read as Windows-1252; save it as UTF-8, and mark it again",
        file.file_name()
    ))
}

/// A comment, or a part of a Python docstring.
fn is_a_remark(token: Node) -> bool {
    let holder = ancestors(token).find(|it| it.kind() != "string");
    token.is_extra() || holder.is_some_and(|it| it.kind() == "expression_statement")
}

fn any_definition(file: &Outline, function: &str, test: impl Fn(Node, &str) -> bool) -> bool {
    let Some(grammar) = file.grammar else { return false };
    let source = file.text.as_bytes();
    let defines_it = |it: &Node| function_name(*it).is_some_and(|it| text(it, source) == function);
    let tree = grammar.parse(source);
    descendants(tree.root_node()).filter(defines_it).any(|it| test(it, &file.text))
}
