//! The rules on loops and on forbidden words, which the parsed source decides.

use super::broken_rule::{BrokenRule, Rule};
use crate::assignment::Rules;
use crate::source::{Construct, Function, Masked, Node, Origins, SourceFile, Syntax};

/// A program can have objects of these without naming them.
const CLASSES_OF_LITERALS: [&str; 6] = ["dict", "list", "set", "str", "tuple", "String"];

/// The part of a submission that has run in one task's cases.
pub(super) struct CodeThatRan<'a> {
    /// All of the student's own files.
    pub(super) program: Vec<&'a SourceFile>,
    pub(super) functions: Vec<Function<'a>>,
    /// The names that the tests call, each with the file in which it is looked up.
    pub(super) tested: Vec<(&'a str, &'a SourceFile)>,
}

impl<'a> CodeThatRan<'a> {
    /// The first breach of each rule that the source decides.
    pub(super) fn broken_rules(&self, rules: &Rules) -> Vec<BrokenRule> {
        let first_loop = || self.functions.iter().find_map(|&it| first_loop_in(it));
        let has_a_loop = rules.forbids_loops.then(first_loop).flatten();
        let forbidden = rules.forbidden.iter().filter_map(|word| self.first_use_of(word));
        has_a_loop.into_iter().chain(forbidden.min_by_key(|it| it.line)).collect()
    }

    pub(super) fn doubt_on(&self, word: &str) -> Option<String> {
        self.doubt_on_method(word).or_else(|| self.doubt_on_module(word))
    }

    fn doubt_on_module(&self, word: &str) -> Option<String> {
        let module = Some(steps_of(word)).filter(|it| !it.is_empty())?;
        self.functions.iter().find_map(|&function| {
            let origins = Origins::in_file(function.file, &self.program);
            let used = own_nodes(function)
                .find(|&it| it.is(Construct::Name) && origins.may_come_with_all_of(it, &module))?;
            Some(format!(
                "it imports all of {word}, so the {} at line {} may or may not come from there; mark it by hand",
                used.text(),
                used.line()
            ))
        })
    }

    /// No types are known here, so `xs.sort()` may or may not use `list.sort`.
    fn doubt_on_method(&self, word: &str) -> Option<String> {
        let [.., class, method] = steps_of(word)[..] else { return None };
        let may_have_the_class = |function: &&Function| {
            CLASSES_OF_LITERALS.contains(&class)
                || function.file.nodes().any(|it| it.construct().is_name() && it.text() == class)
        };
        self.functions.iter().filter(may_have_the_class).find_map(|&function| {
            let origins = Origins::in_file(function.file, &self.program);
            let used = own_nodes(function)
                .find(|&it| it.text() == method && origins.is_of_unknown_class(it))?;
            Some(format!(
                "the {method} at line {} may or may not be {word}; forbid the plain name {method}, or mark it by hand",
                used.line()
            ))
        })
    }

    fn first_use_of(&self, word: &str) -> Option<BrokenRule> {
        let breach = |user: &str, used: Node| BrokenRule {
            rule: Rule::Forbid,
            cause: format!("{user} uses {word}"),
            line: Some(used.line() as u32),
        };
        let in_a_definition = self.tested.iter().find_map(|&(name, file)| {
            let origins = Origins::in_file(file, &self.program);
            let is_an_alias = origins.of_global(name).is_some_and(|path| is_named_by(&path, word));
            let mention =
                file.nodes().find(|it| is_an_alias && it.is(Construct::Name) && it.text() == name);
            let mut value = origins.value_of(name).into_iter().flat_map(Node::descendants);
            Some(breach(
                name,
                mention.or_else(|| value.find(|it| is_a_use(*it, word, &origins, file)))?,
            ))
        });
        in_a_definition.or_else(|| {
            self.functions.iter().find_map(|&function| {
                let origins = Origins::in_file(function.file, &self.program);
                let with_callee = |node| {
                    origins.called_by(node).into_iter().flat_map(Node::descendants).chain([node])
                };
                let used = own_nodes(function)
                    .flat_map(with_callee)
                    .find(|it| is_a_use(*it, word, &origins, function.file))?;
                Some(breach(name_of(function), used))
            })
        })
    }
}

fn is_a_use<'a>(node: Node<'a>, word: &str, origins: &Origins<'a>, file: &SourceFile) -> bool {
    let is_in = |text_of_macro: Syntax| {
        let mut tokens = text_of_macro.root().descendants().filter(|it| it.child_count() == 0);
        tokens.any(|it| it.text() == word || is_named_by(&[it.text()], word))
    };
    let is_the_word = |path: Vec<&str>| {
        is_named_by(&path, word)
            || !origins.is_of_unknown_class(node)
                && origins.is_imported_with_all_of(&path, &steps_of(word))
    };
    // The `in` of a loop's heading is only a part of its `for`.
    let is_part_of_a_for =
        || node.parent().is_some_and(|it| it.binding().is_some() && it.child(0) != Some(node));
    let is_a_keyword = !node.is_named() && word.starts_with(char::is_alphabetic);
    node.construct().is_name() && origins.of(node).is_some_and(is_the_word)
        || is_a_keyword && node.text() == word && !is_part_of_a_for()
        || node.operators().any(|it| it.text() == word || is_assigning_form(node, it, word))
        || macro_named_by(node, file).is_some_and(is_in)
}

fn first_loop_in(function: Function) -> Option<BrokenRule> {
    let kind_of_loop = |node: Node| match node.construct() {
        construct if construct.is_loop() => Some("a loop"),
        Construct::Comprehension => Some("a comprehension"),
        Construct::Goto => Some("a goto"),
        _ => macro_named_by(node, function.file).filter(starts_a_loop).map(|_| "a loop"),
    };
    let (node, kind) = own_nodes(function).find_map(|node| Some((node, kind_of_loop(node)?)))?;
    let cause = format!("{} has {kind}", name_of(function));
    Some(BrokenRule { rule: Rule::Loops, cause, line: Some(node.line() as u32) })
}

/// A function inside it counts only if it has run too. A lambda always counts, since not all are traced.
fn own_nodes(function: Function<'_>) -> impl Iterator<Item = Node<'_>> {
    let whole = function.node();
    let decorators = whole.parent().filter(|it| it.is(Construct::DecoratedFunction));
    let decorators = decorators.into_iter().flat_map(Node::parts).filter(move |it| *it != whole);
    let inside =
        whole.descendants_outside(|it| it.is(Construct::Function) || it.is(Construct::TypeHint));
    decorators.flat_map(Node::descendants).chain(inside).filter(move |it| *it != whole.own_name())
}

fn name_of(function: Function<'_>) -> &str {
    function.name().unwrap_or("a lambda")
}

/// `pow` and `math` both name `math.pow`. C++ may leave out `std`.
fn is_named_by(path: &[&str], word: &str) -> bool {
    let steps = steps_of(word);
    !steps.is_empty() && path.windows(steps.len()).any(|it| it == steps)
}

fn steps_of(word: &str) -> Vec<&str> {
    word.split(['.', ':']).filter(|it| !["", "std"].contains(it)).collect()
}

/// `x **= 2` uses `**`, but `x <= 2` does not use `<`.
fn is_assigning_form(operation: Node, operator: Node, word: &str) -> bool {
    operation.binding().is_some() && operator.text().strip_suffix('=') == Some(word)
}

/// A macro's text need not parse, so only its tokens are of use.
fn macro_named_by(name: Node, file: &SourceFile) -> Option<Syntax> {
    let syntax = file.syntax().filter(|_| name.construct().is_name())?;
    syntax.masked.iter().find_map(|(_, masked)| match masked {
        Masked::Define { name: own, text, .. } if own == name.text() => {
            Some(Syntax::parse(syntax.language, text.as_bytes()))
        }
        _ => None,
    })
}

/// `do { … } while (0)` only groups statements.
fn starts_a_loop(text_of_macro: &Syntax) -> bool {
    let tokens = text_of_macro.root().descendants().filter(|it| it.child_count() == 0);
    let tokens: Vec<&str> = tokens.map(Node::text).collect();
    (0..tokens.len()).any(|start| match tokens[start..] {
        ["while", "(", "0" | "false", ")", ..] => false,
        ["for" | "goto" | "while", ..] => true,
        _ => false,
    })
}
