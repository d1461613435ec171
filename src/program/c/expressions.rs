//! The `main` that runs an expression of `-e`.

use super::references::References;
use crate::program::toolchain::Build;
use crate::source::{Language, Node, Snippet, Syntax};

/// The name under which the compiler knows the expressions.
pub(super) const FILE_NAME: &str = "-e";

/// `signed` is for the programs that define `int` as something longer.
pub(super) fn main_for(build: &Build, references: &References) -> String {
    let case = |(number, expression): (usize, &String)| {
        let snippet = Snippet::parse(build.program.language, expression);
        let (set_up, expression) = (snippet.set_up(), snippet.expression());
        let (literals, expression) = match build.program.language {
            Language::C => with_literals_declared(expression),
            _ => (String::new(), references.bind_in(&snippet)),
        };
        let (start, end) = if build.is_tested { ("HTRACE_ANSWER", "") } else { ("(void)", ";") };
        format!(
            "case {number}: {{\n#line 1 \"{FILE_NAME}\"\n{set_up}{literals}{start}({expression}\n){end} }} break;\n"
        )
    };
    let cases: String = build.expressions.iter().enumerate().map(case).collect();
    format!(
        "\n\n#undef main\nsigned main(void) {{ for (;;) switch (htrace_next_expression()) {{\n{cases}default: return 0; }} }}\n"
    )
}

/// In `sort((int[]){3, 1}, 2)` the array is no variable, so the recorder would not know its size.
/// This gives declarations that tell it, and the expression with their names in it.
fn with_literals_declared(expression: &str) -> (String, String) {
    let syntax = Syntax::of_expression(Language::C, expression);
    let mut declarations = Vec::new();
    if syntax.root().has_error() {
        return (String::new(), expression.into());
    }
    let rewritten = rewritten(syntax.expression(), &syntax.code, &mut declarations, 0);
    (declarations.concat(), rewritten)
}

fn rewritten(node: Node, code: &str, declarations: &mut Vec<String>, nesting: usize) -> String {
    const MOST_NESTING: usize = 1_000;
    // A literal in a block may use that block's variables.
    if node.kind() == "compound_statement" || nesting == MOST_NESTING {
        return code[node.byte_range()].into();
    }
    let (mut text, mut done) = (String::new(), node.start_byte());
    for child in node.children() {
        text += &code[done..child.start_byte()];
        text += &rewritten(child, code, declarations, nesting + 1);
        done = child.end_byte();
    }
    text += &code[done..node.end_byte()];
    if node.kind() != "compound_literal_expression" {
        return text;
    }
    let name = format!("htrace_literal_{}", declarations.len());
    declarations.push(format!(
        "__extension__ __auto_type {name} = &{text}; htrace_literal({name}, sizeof *{name}); "
    ));
    format!("(*{name})")
}
