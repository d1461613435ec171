//! Inserts the recording calls into one file. No line changes its number.

use tree_sitter::Node;

use super::Dialect;
use super::edits::Edits;
use super::syntax::{
    Definitions, children, declarators, declared_name, descendants, has_word, scope_and_name, text,
};

/// Deeper syntax stays as it is, so that our own stack is safe.
const MOST_NESTING: usize = 400;
const PRINTERS: [&str; 9] =
    ["printf", "fprintf", "puts", "fputs", "putchar", "putc", "fwrite", "cout", "println"];

pub(super) struct Instrumenter<'a> {
    pub(super) dialect: Dialect,
    file: &'a str,
    pub(super) source: &'a [u8],
    pub(super) definitions: &'a Definitions,
    /// Whether any exception may be caught. If none is, none may unwind the stack.
    pub(super) catches: bool,
    /// Whether another function is to start the program.
    pub(super) drops_main: bool,
    pub(super) edits: Edits,
    pub(super) notes: Vec<String>,
    /// Each traced function's first line and name.
    pub(super) functions: Vec<(usize, String)>,
}

/// The function that a statement is directly in.
struct Function {
    /// The type of a variable for its result, and the name to show for that type.
    result: Option<(String, String)>,
    /// Macros can hide a loop from the parser, and then no statement may be moved.
    is_understood: bool,
}

/// A brace that belongs to no function which the parser has found.
fn is_lost_body(node: Node) -> bool {
    let mut holders = std::iter::successors(node.parent(), Node::parent);
    let is_inside =
        |it: Node| ["compound_statement", "lambda_expression", "ERROR"].contains(&it.kind());
    children(node).any(|child| child.kind() == "{") && !holders.any(is_inside)
}

fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

impl<'a> Instrumenter<'a> {
    pub(super) fn new(
        dialect: Dialect,
        file: &'a str,
        source: &'a [u8],
        definitions: &'a Definitions,
        edits: Edits,
    ) -> Self {
        let (notes, functions) = Default::default();
        Self {
            dialect,
            file,
            source,
            definitions,
            catches: false,
            drops_main: false,
            edits,
            notes,
            functions,
        }
    }

    pub(super) fn visit_all(&mut self, root: Node) {
        self.visit(root, None, 0);
    }

    pub(super) fn text(&self, node: Node) -> String {
        text(node, self.source)
    }

    fn visit(&mut self, node: Node, function: Option<&Function>, nesting: usize) {
        let is_in_class = node.parent().is_some_and(|parent| parent.kind() != "compound_statement");
        match (node.kind(), function) {
            _ if nesting > MOST_NESTING => {}
            // Inside a function, this is a macro with a body, such as `repeat(i, n) { … }`.
            ("function_definition", None) => self.definition(node, nesting),
            ("function_definition", Some(_)) if is_in_class && self.dialect == Dialect::Cpp => {
                self.definition(node, nesting)
            }
            ("lambda_expression", _) => self.lambda(node, nesting),
            ("return_statement", Some(function)) => self.return_statement(node, function, nesting),
            ("ERROR" | "compound_statement", None) if is_lost_body(node) => {
                let (line, file) = (line_of(node), self.file);
                self.notes.push(format!("The code at line {line} of {file} is not understood, so a function there is not traced"));
                children(node).for_each(|child| self.visit(child, None, nesting + 1));
            }
            _ => {
                self.befriend(node);
                children(node)
                    .for_each(|child| self.statement_or_part(node, child, function, nesting + 1));
            }
        }
    }

    /// A statement first says which line is running.
    fn statement_or_part(
        &mut self,
        parent: Node,
        child: Node,
        function: Option<&Function>,
        nesting: usize,
    ) {
        let is_in_block = ["compound_statement", "case_statement"].contains(&parent.kind());
        let is_branch =
            ["if_statement", "else_clause", "for_statement", "for_range_loop", "while_statement"]
                .contains(&parent.kind())
                && parent
                    .child(parent.child_count() - 1)
                    .into_iter()
                    .chain(parent.child_by_field_name("consequence"))
                    .any(|it| it == child);
        let is_statement = child.kind().ends_with("_statement")
            && !["compound_statement", "case_statement"].contains(&child.kind())
            || ["declaration", "for_range_loop"].contains(&child.kind());
        if !(is_statement
            && (is_in_block || is_branch)
            && function.is_some_and(|it| it.is_understood))
        {
            return self.visit(child, function, nesting);
        }
        let is_simple = ["expression_statement", "return_statement"].contains(&child.kind());
        let prints = is_simple
            && descendants(child)
                .any(|it| it.kind() == "identifier" && PRINTERS.contains(&self.text(it).as_str()));
        let (open, close) = if is_branch { ("{ ", " }") } else { ("", "") };
        self.edits.insert(
            child.start_byte(),
            format!("{open}{}({}) ", if prints { "HT_PRINTS" } else { "HT_AT" }, line_of(child)),
        );
        self.visit(child, function, nesting);
        self.edits.insert(child.end_byte(), close);
    }

    fn definition(&mut self, node: Node, nesting: usize) {
        let Some(body) = node.child_by_field_name("body") else { return };
        let outer = node.child_by_field_name("declarator");
        let signature =
            declarators(outer).filter(|it| it.kind().ends_with("function_declarator")).last();
        let Some((signature, full_name)) =
            signature.and_then(|it| Some((it, it.child_by_field_name("declarator")?)))
        else {
            return self.notes.push(format!(
                "The function at line {} of {} cannot be traced",
                line_of(node),
                self.file
            ));
        };
        let (scope, name_node) = scope_and_name(full_name);
        let name = self.text(name_node);
        if body.kind() != "compound_statement"
            || has_word(node, &["constexpr", "consteval"], self.source)
        {
            return self.notes.push(format!(
                "{name} cannot be traced, since it is constexpr or its body is a try block"
            ));
        }
        let mut holders = std::iter::successors(node.parent(), Node::parent)
            .skip_while(|it| it.kind() == "template_declaration");
        let has_this = match (holders.next().map(|it| it.kind()), scope) {
            (Some("field_declaration_list"), _) => !has_word(node, &["static"], self.source),
            (_, scope) => scope.is_some_and(|scope| {
                self.definitions.methods.contains(&(self.text(scope), name.clone()))
            }),
        };
        // A constructor's object is not yet whole, and a destructor's no longer.
        let has_this = has_this && node.child_by_field_name("type").is_some();
        let is_main = name == "main" && !has_this;
        if is_main && self.drops_main {
            self.edits.replace(
                name_node.byte_range(),
                format!("ht_main_{}", self.file.bytes().map(usize::from).sum::<usize>()),
            );
        }
        let role = if is_main {
            "main"
        } else if has_this {
            "method"
        } else {
            "function"
        };
        let result = self.result_type(node, signature, body);
        if is_main && result.is_none() {
            self.edits.insert(body.start_byte() + 1, " HT_SUCCEED");
        }
        self.trace(role, name_node, signature, body, result, nesting);
    }

    /// Only a lambda that is given a name can call itself.
    fn lambda(&mut self, node: Node, nesting: usize) {
        let holder = node.parent().and_then(|parent| {
            parent.child_by_field_name("declarator").or(parent.child_by_field_name("left"))
        });
        let parts = holder
            .and_then(declared_name)
            .zip(node.child_by_field_name("declarator"))
            .zip(node.child_by_field_name("body"));
        match parts {
            Some(((name, signature), body)) => {
                let result = self.result_type(node, signature, body);
                self.trace("function", name, signature, body, result, nesting);
            }
            None => children(node).for_each(|child| self.visit(child, None, nesting + 1)),
        }
    }

    fn trace(
        &mut self,
        role: &str,
        name_node: Node,
        signature: Node,
        body: Node,
        result: Option<(String, String)>,
        nesting: usize,
    ) {
        let (name, (names, values)) = (&self.text(name_node), self.parameters(role, signature));
        let (line, quoted) = (line_of(name_node), |text: &str| {
            text.replace('\\', "/").replace('"', "\\\"").replace('\n', " ")
        });
        let definition =
            format!("{role}\\t{}\\t{}\\t{line}{names}", quoted(name), quoted(self.file));
        // In C++, an operator or a destructor may print.
        let is_silent =
            u8::from(self.dialect == Dialect::C && self.definitions.is_silent(body, self.source));
        let guards = self.catches && self.dialect == Dialect::Cpp && role != "main";
        let alias = result
            .as_ref()
            .filter(|(kind, _)| !kind.contains("auto"))
            .map(|(kind, _)| format!(" typedef {kind} ht_type;"));
        self.edits.insert(body.start_byte() + 1, format!(
            " HT_FUNCTION(\"{definition}\", {is_silent}) HT_FRAME{} if (ht_enter(&ht_f, &ht_fn, {line})) {{{values} ht_entered(); }} {}{{",
            alias.as_deref().unwrap_or_default(),
            if guards { "try " } else { "" }
        ));
        self.functions.push((line, name.into()));
        let result = result
            .map(|(kind, shown)| (if alias.is_some() { "ht_type".into() } else { kind }, shown));
        let hides_a_loop = |it: Node| {
            it.kind() == "function_definition"
                && it.parent().is_some_and(|it| it.kind() == "compound_statement")
        };
        let function = Function {
            result,
            is_understood: !body.has_error() && !descendants(body).any(hides_a_loop),
        };
        self.visit(body, Some(&function), nesting + 1);
        let handler = if guards { " catch (...) { ht::raise(&ht_f); throw; }" } else { "" };
        self.edits.insert(
            body.end_byte() - 1,
            format!("}}{handler} ht_f.line = {}; ", body.end_position().row + 1),
        );
    }

    fn return_statement(&mut self, node: Node, function: &Function, nesting: usize) {
        let value = children(node).find(|it| it.is_named() && it.kind() != "comment");
        let (Some((kind, shown)), Some(value), false) = (&function.result, value, node.has_error())
        else {
            return children(node).for_each(|child| self.visit(child, Some(function), nesting + 1));
        };
        let log = |variable: &str| {
            let (line, value) = (line_of(node), self.value(variable, shown));
            format!(
                " ht_f.line = {line}; if (ht_end(&ht_f, \"return\")) {{ ht_next_value(); {value} ht_ended(&ht_f); }} "
            )
        };
        // A variable is returned as itself, so that C++ still moves it, or builds it in place.
        let is_scalar =
            |name: &str| name.ends_with('*') || ["bool", "char", "double", "float"].contains(&name);
        if self.dialect == Dialect::Cpp && value.kind() == "identifier" && !is_scalar(shown) {
            let log = log(&self.text(value));
            self.edits.insert(node.start_byte(), format!("{{{log}"));
            return self.edits.insert(node.end_byte(), " }");
        }
        let (log, is_list) = (log("ht_result"), value.kind() == "comma_expression");
        let keyword = node.start_byte()..node.start_byte() + "return".len();
        self.edits
            .replace(keyword, format!("{{ {kind} ht_result = {}", if is_list { "(" } else { "" }));
        self.visit(value, Some(function), nesting + 1);
        self.edits.insert(value.end_byte(), if is_list { ")" } else { "" });
        self.edits.insert(node.end_byte(), format!("{log}return ht_result; }}"));
    }
}
