//! A source file and the index of its functions. Each part is worked out once, when it is first needed.

use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::bindings::own_nodes;
use super::body::FunctionBody;
use super::construct::Construct;
use super::indexing::{Index, Indexing, Lookup};
use super::language::Language;
use super::node::Node;
use super::syntax::{ParseCache, Syntax};

pub(crate) struct SourceFile {
    pub(crate) name: String,
    pub(crate) text: String,
    syntax: OnceLock<Option<Arc<Syntax>>>,
    functions: OnceLock<Vec<FunctionEntry>>,
    mentions_floats: OnceLock<bool>,
}

struct FunctionEntry {
    span: Range<usize>,
    name: Option<String>,
    /// Its decorators are included.
    lines: RangeInclusive<usize>,
    /// The last line before its body. It is `None` if the parser has not understood the function.
    heading_end: Option<usize>,
    body: OnceLock<FunctionBody>,
    indexing: OnceLock<Indexing>,
    lookups_by_helpers: OnceLock<Vec<Lookup>>,
}

/// A function, a method, a constructor or a lambda.
#[derive(Clone, Copy)]
pub(crate) struct Function<'a> {
    pub(crate) file: &'a SourceFile,
    syntax: &'a Syntax,
    entry: &'a FunctionEntry,
}

impl SourceFile {
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        let (syntax, functions, mentions_floats) = Default::default();
        Arc::new(Self { name: name.into(), text: text.into(), syntax, functions, mentions_floats })
    }

    /// Returns `None` unless the file's name is that of a known language.
    pub(crate) fn syntax(&self) -> Option<&Syntax> {
        let parse = || Some(Arc::new(Syntax::parse(self.language()?, self.text.as_bytes())));
        self.syntax.get_or_init(parse).as_deref()
    }

    /// Takes its syntax from the cache, if the same text has been parsed.
    pub(crate) fn reuse_parse(&self, cache: &ParseCache) {
        if let Some(known) = self.language().and_then(|it| cache.get(it, self.text.as_bytes())) {
            self.syntax.get_or_init(|| Some(known));
        }
    }

    fn language(&self) -> Option<Language> {
        Language::of_file_or_header(Path::new(&self.name))
    }

    /// Returns every node of the file, in the order of the source.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.syntax().into_iter().flat_map(|syntax| syntax.root().descendants())
    }

    /// An outer function comes before those inside it.
    pub(crate) fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        let entries = self.functions.get_or_init(|| {
            self.nodes().filter(|it| it.construct().is_function()).map(FunctionEntry::of).collect()
        });
        entries
            .iter()
            .filter_map(|entry| Some(Function { file: self, syntax: self.syntax()?, entry }))
    }

    /// Returns the outermost function whose heading is on this line, if the parser has understood it.
    pub(crate) fn function_at(&self, line: usize) -> Option<Function<'_>> {
        self.functions().find(|Function { entry, .. }| {
            entry.heading_end.is_some_and(|end| (*entry.lines.start()..=end).contains(&line))
        })
    }

    /// Whether a whole number in this file may be a float, which C writes in the same way.
    pub(crate) fn mentions_floats(&self) -> bool {
        let search = || self.syntax().is_some_and(|it| it.root().mentions_floats());
        *self.mentions_floats.get_or_init(search)
    }
}

impl FunctionEntry {
    fn of(node: Node) -> Self {
        let whole = node.parent().filter(|it| it.is(Construct::DecoratedFunction)).unwrap_or(node);
        let before_body = node.field("body").and_then(|body| body.prev_sibling());
        let heading_end = before_body.map_or(node.line(), |it| node.with(it).last_line());
        Self {
            span: node.byte_range(),
            name: (!node.is(Construct::Lambda)).then(|| node.own_name().text().into()),
            lines: whole.line()..=whole.last_line(),
            heading_end: (!node.has_error()).then_some(heading_end),
            body: OnceLock::new(),
            indexing: OnceLock::new(),
            lookups_by_helpers: OnceLock::new(),
        }
    }
}

impl PartialEq for Function<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entry, other.entry)
    }
}

impl<'a> Function<'a> {
    /// Returns its name without any class or namespace. A lambda has none.
    pub(crate) fn name(self) -> Option<&'a str> {
        self.entry.name.as_deref()
    }

    pub(crate) fn lines(self) -> RangeInclusive<usize> {
        self.entry.lines.clone()
    }

    pub(crate) fn node(self) -> Node<'a> {
        let smallest = self.syntax.node_around(self.entry.span.clone());
        let mut around = [smallest].into_iter().chain(smallest.ancestors());
        around.find(|it| it.construct().is_function()).unwrap_or(smallest)
    }

    /// Returns the names of its parameters, without the object of a method.
    pub(crate) fn parameters(self) -> Vec<&'a str> {
        self.parameter_nodes().into_iter().map(name_of_parameter).collect()
    }

    /// Returns them with their types and their defaults.
    pub(crate) fn parameter_nodes(self) -> Vec<Node<'a>> {
        let list = self.node().declarators().filter_map(|it| it.field("parameters")).last();
        let receivers = self.syntax.language.table().receivers;
        list.into_iter()
            .flat_map(Node::parts)
            .filter(|it| !receivers.contains(&name_of_parameter(*it)))
            .collect()
    }

    pub(crate) fn body(self) -> &'a FunctionBody {
        self.entry.body.get_or_init(|| FunctionBody::of(self.node()))
    }

    pub(crate) fn indexing(self) -> &'a Indexing {
        self.entry.indexing.get_or_init(|| Indexing::of(self.node()))
    }

    /// Returns what its helpers look up, in its own names: `a[i]` and `a[hi]` for `swap(a, i, hi)`.
    pub(crate) fn lookups_by_helpers(self) -> &'a [Lookup] {
        self.entry.lookups_by_helpers.get_or_init(|| self.find_lookups_by_helpers())
    }

    fn find_lookups_by_helpers(self) -> Vec<Lookup> {
        let mut lookups = Vec::new();
        for call in own_nodes(self.node()).filter_map(Node::as_call) {
            let arguments = call.arguments();
            let mut namesakes = self.file.functions().filter(|it| it.name() == Some(call.name));
            let (Some(helper), None) = (namesakes.next(), namesakes.next()) else { continue };
            if helper == self || arguments.iter().any(|it| it.is(Construct::KeywordArgument)) {
                continue;
            }
            let parameters = helper.parameters();
            let passed_as = |name: &str| {
                Index::at(*arguments.get(parameters.iter().position(|it| *it == name)?)?)
            };
            let own = helper.indexing().lookups.iter();
            lookups.extend(own.filter_map(|it| it.in_names_of_caller(passed_as)));
        }
        lookups
    }
}

fn name_of_parameter(parameter: Node<'_>) -> &str {
    parameter.own_name().names().next().map_or("", Node::text)
}
