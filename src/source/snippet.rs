//! The code of `-e` or of a test: an expression, which statements may come before.

use std::ops::Range;

use super::construct::Construct;
use super::language::Language;
use super::node::Node;
use super::preprocessor::Masked;
use super::syntax::Syntax;

pub(crate) struct Snippet<'a> {
    pub(crate) code: &'a str,
    syntax: Syntax,
    /// Where the code starts in the text that is parsed.
    offset: usize,
    /// Where the last statement starts in the code.
    expression_start: usize,
}

impl<'a> Snippet<'a> {
    pub(crate) fn parse(language: Language, code: &'a str) -> Self {
        let code = code.trim().trim_end_matches(';');
        let syntax = Syntax::of_expression(language, code);
        let offset = language.table().around_expression[0].len();
        let alone = Self { code, syntax, offset, expression_start: 0 };
        let last_comment = alone.comments().into_iter().find(|it| it.end == code.len());
        match (last_comment, alone.syntax.root().has_error()) {
            (Some(comment), _) => Self::parse(language, &code[..comment.start]),
            (None, true) => Self::of_statements(language, code).unwrap_or(alone),
            (None, false) => alone,
        }
    }

    fn of_statements(language: Language, code: &'a str) -> Option<Self> {
        let [before, after] = language.table().around_statements;
        let syntax = Syntax::parse(language, [before, code, after].concat().as_bytes());
        let (root, offset) = (syntax.root(), before.len());
        let body =
            root.descendants().find(|it| it.is(Construct::Block) && it.start_byte() < offset);
        let last = body.unwrap_or(root).parts().last().filter(|_| !root.has_error())?;
        let expression_start = last.start_byte().checked_sub(offset)?;
        code.is_char_boundary(expression_start).then_some(Self {
            code,
            syntax,
            offset,
            expression_start,
        })
    }

    /// Returns the place of each comment in the code.
    pub(crate) fn comments(&self) -> Vec<Range<usize>> {
        let parsed = self.nodes().filter(|it| it.is(Construct::Comment)).map(|it| it.byte_range());
        let masked = self.syntax.masked.iter().filter(|(_, it)| *it == Masked::Comment);
        let spans = parsed.chain(masked.map(|(span, _)| span.clone()));
        spans.map(|it| it.start - self.offset..it.end - self.offset).collect()
    }

    /// Returns the statements before the expression, with their semicolons.
    pub(crate) fn set_up(&self) -> &'a str {
        &self.code[..self.expression_start]
    }

    pub(crate) fn expression(&self) -> &'a str {
        &self.code[self.expression_start..]
    }

    /// Returns the nodes of the code itself, in the order of the source.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.syntax.root().descendants().filter(|it| self.holds(*it))
    }

    /// Whether the node is a part of the code, and not of what is put around it for the parser.
    pub(crate) fn holds(&self, node: Node) -> bool {
        node.start_byte() >= self.offset && node.end_byte() <= self.offset + self.code.len()
    }

    pub(crate) fn is_in_expression(&self, node: Node) -> bool {
        self.span_of(node).start >= self.expression_start
    }

    /// Returns the place of one of its nodes in the code.
    pub(crate) fn span_of(&self, node: Node) -> Range<usize> {
        node.start_byte() - self.offset..node.end_byte() - self.offset
    }
}

/// Returns the names in the code of `-e`, in order.
pub(crate) fn names_in_expression(language: Language, code: &str) -> Vec<String> {
    let snippet = Snippet::parse(language, code);
    snippet.nodes().filter(|it| it.construct().is_name()).map(|it| it.text().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_statement_is_the_expression() {
        for (language, set_up, expression) in [
            (Language::Python, "t = Tree(); t.add(';'); ", "t.height() + 1"),
            (Language::Python, "for n in ns:\n    t.add(n)\n", "t"),
            (Language::Python, "", "f('a; b',\n 2)"),
            (Language::Java, "var t = new Tree(); for (int n : ns) { t.add(n); } ", "t.height()"),
            (Language::C, "int a[] = {2, 1}; sort(a, 2); ", "a[0]"),
            (Language::C, "", "({ int n = 1; f(n); })"),
            (Language::Cpp, "std::vector<int> a{2, 1}; ", "sort(a)"),
        ] {
            let code = format!("{set_up}{expression};");
            let snippet = Snippet::parse(language, &code);
            assert_eq!((snippet.set_up(), snippet.expression()), (set_up, expression));
        }
    }
}
