//! Logging a function's result without changing how it is returned.
//!
//! | `return …;` of | becomes |
//! |---|---|
//! | anything in C; a number or pointer in C++ | `{ T result = …; log(result); return result; }` |
//! | a C++ variable, which may be moved or built in place | `{ log(x); return x; }` |
//! | any other C++ value | `return log_what_this_makes([&]() -> T { return …; });` |

use super::describer::Describer;
use super::function::FunctionSyntax;
use super::syntax::{declarators, has_word};
use crate::source::Node;

const TYPE: &str = "htrace_result_type";
/// Inside a lambda of ours, these would name the lambda.
const NAMES_OF_THE_FUNCTION: [&str; 3] = ["__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"];

pub(super) struct ResultType {
    /// As code that is valid at the start of the body. `None` if the compiler deduces it.
    written: Option<String>,
    /// The arguments that hand the variable `htrace_result` to the recorder.
    described: String,
    /// Whether copying it can run none of the user's code.
    is_plain: bool,
}

/// The code around a `return` statement's value.
pub(super) struct Rewrite {
    pub(super) for_keyword: String,
    pub(super) after_value: String,
    pub(super) after_statement: String,
}

impl ResultType {
    /// `None` if the function has no result, or one that is better left alone.
    pub(super) fn of(function: &FunctionSyntax, describer: &Describer) -> Option<Self> {
        let parameters = function.parameter_names();
        let marks = pointer_marks(function);
        let mut written = written_type(function, &marks, &parameters)?;
        let is_deduced = declared_type(function)
            .is_none_or(|declared| declared.descendants().any(|it| it.kind() == "auto"));
        if written == "void" || is_deduced && (written != "auto" || may_be_void(function.body)) {
            return None;
        }
        let name = function.name.text();
        if describer.is_c() && !parameters.contains(&name) {
            written = format!("__typeof__(({name})({}))", parameters.join(", "));
        }
        let kind = function.whole.field("type").map(|kind| kind.kind());
        let is_number =
            marks.is_empty() && matches!(kind, Some("primitive_type" | "sized_type_specifier"));
        let declared = describer.type_of(function.whole, function.whole.field("declarator"));
        Some(Self {
            written: (!is_deduced).then_some(written),
            described: describer.address_and_type("htrace_result", &declared.result()),
            is_plain: describer.is_c() || !is_deduced && (is_number || marks.ends_with('*')),
        })
    }

    /// Names the type, before any local can hide a part of it.
    pub(super) fn declaration(&self) -> String {
        self.written
            .as_ref()
            .map(|written| format!("typedef {written} {TYPE};"))
            .unwrap_or_default()
    }

    /// Returns code for a constant that says whether reaching the end of the body is a mistake.
    pub(super) fn needs_a_return(&self) -> String {
        self.written.as_ref().map_or("0".into(), |_| format!("!HTRACE_IS_VOID({TYPE})"))
    }

    pub(super) fn rewrite(
        &self,
        statement: Node,
        value: Node,
        describer: &Describer,
        elides_copies: bool,
    ) -> Option<Rewrite> {
        let line = statement.line();
        let variable = value.without_brackets().text();
        if self.is_plain {
            let (open, close) =
                if value.kind() == "comma_expression" { ("(", ")") } else { ("", "") };
            let described = &self.described;
            Some(Rewrite {
                for_keyword: format!("{{ {TYPE} htrace_result = {open}"),
                after_value: close.into(),
                after_statement: format!(
                    " htrace_returns(&htrace_here, {line}, {described}); return htrace_result; }}"
                ),
            })
        } else if describer.definitions.macros.contains_key(variable) {
            None
        } else if value.without_brackets().kind() == "identifier" {
            let kind =
                self.written.as_ref().map_or(format!("decltype({variable})"), |_| TYPE.into());
            Some(Rewrite {
                for_keyword: format!(
                    "{{ htrace_returns_variable<{kind}>(&htrace_here, {line}, {variable}); return "
                ),
                after_value: String::new(),
                after_statement: " }".into(),
            })
        } else if !elides_copies
            || value.descendants().any(|it| NAMES_OF_THE_FUNCTION.contains(&it.text()))
        {
            None
        } else {
            let kind = self.written.as_ref().map(|_| format!("-> {TYPE}")).unwrap_or_default();
            Some(Rewrite {
                for_keyword: format!(
                    "return htrace_returns_made(&htrace_here, {line}, [&]() {kind} {{ return "
                ),
                after_value: "; })".into(),
                after_statement: String::new(),
            })
        }
    }
}

/// `**` for `char **f(void)`.
fn pointer_marks(function: &FunctionSyntax) -> String {
    let around = declarators(function.whole.field("declarator"))
        .take_while(|declarator| *declarator != function.signature);
    around.filter_map(|it| it.child(0)).map(|mark| mark.text()).collect()
}

fn trailing_type<'a>(function: &FunctionSyntax<'a>) -> Option<Node<'a>> {
    function.signature.children().find(|it| it.kind() == "trailing_return_type")?.parts().next()
}

fn declared_type<'a>(function: &FunctionSyntax<'a>) -> Option<Node<'a>> {
    trailing_type(function).or(function.whole.field("type"))
}

/// `None` for a constructor, and for a pointer to a function or an array.
fn written_type(function: &FunctionSyntax, marks: &str, parameters: &[&str]) -> Option<String> {
    let written = match (trailing_type(function), function.whole.field("type")) {
        _ if marks.contains('(') => return None,
        (Some(trailing), _) => trailing.text().into(),
        (None, Some(kind)) => {
            let name = kind.text();
            let constness = if has_word(function.whole, &["const"]) { "const" } else { "" };
            // In `node *insert(node *node)`, the parameter hides the type.
            let keyword = if parameters.contains(&name) { "struct" } else { "" };
            format!("{constness} {keyword} {name} {marks}")
        }
        (None, None) if function.whole.kind() == "lambda_expression" => "auto".into(),
        (None, None) => return None,
    };
    Some(written.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Where the type is deduced, `return f(x);` may return nothing.
fn may_be_void(body: Node) -> bool {
    let is_return = |it: &Node| it.kind() == "return_statement";
    let last = body.children().rfind(|it| it.is_named());
    let may_fall_off = last.is_none_or(|last| !last.descendants().any(|it| is_return(&it)));
    may_fall_off || body.descendants().filter(is_return).any(|it| it.named_child_count() == 0)
}
