//! What must be said about a language, so that its source can be read.

use crate::source::construct::Construct;

type Words = &'static [&'static str];

pub(crate) struct Table {
    /// The name that a recording gives the language.
    pub(super) name: &'static str,
    /// The name that a sentence gives it.
    pub(super) title: &'static str,
    /// What the user should do if its tools are missing or do not work.
    pub(crate) needs: &'static str,
    /// The usual extension comes first.
    pub(crate) extensions: Words,
    pub(super) header_extensions: Words,

    pub(in crate::source) grammar: fn() -> tree_sitter::Language,
    /// The grammar's names for each construct.
    pub(super) constructs: &'static [(Construct, Words)],
    /// The code before and after an expression that makes a whole file of it.
    pub(crate) around_expression: [&'static str; 2],

    /// The same, for statements whose last semicolon is missing.
    pub(in crate::source) around_statements: [&'static str; 2],
    pub(crate) empty_statement: &'static str,
    pub(crate) line_comment: &'static str,
    /// Whether a variable comes into being when it is first assigned to.
    pub(in crate::source) assigning_declares: bool,
    /// Whether a method must name the object in order to use its other members.
    pub(in crate::source) members_need_a_receiver: bool,

    /// The names for the object of a method.
    pub(crate) receivers: Words,
    /// The names by which a program usually prints.
    pub(crate) printers: Words,
    /// The types whose whole values are recorded just as integers are.
    pub(in crate::source) float_types: Words,
    /// The library's methods that look up an item by their first argument.
    pub(in crate::source) lookup_methods: Words,
    /// Those that give the character at a position of a string.
    pub(crate) character_methods: Words,
    /// The library's functions, methods and fields that give the length of a container.
    pub(crate) length_words: Words,
    /// The methods that give the item under a key, and those that store one there.
    pub(crate) reading_methods: Words,
    pub(crate) storing_methods: Words,
    /// The library's functions and methods that take a row, and indices into it.
    pub(in crate::source) slicing_functions: Words,
    /// Those that go through a whole row, which is their object or else their first argument.
    pub(in crate::source) scanning_functions: Words,
    /// The library's functions that compute an index from other indices.
    pub(in crate::source) index_functions: Words,
}

impl Table {
    pub(super) fn constructs_by_kind(&self) -> Vec<Construct> {
        let grammar = (self.grammar)();
        let construct = |number: u16| {
            let kind = grammar.node_kind_for_id(number)?;
            grammar.node_kind_is_named(number).then_some(())?;
            let listed = self.constructs.iter().find(|(_, kinds)| kinds.contains(&kind));
            // All the grammars name their statements in this way.
            let unlisted = kind.ends_with("_statement").then_some(Construct::OtherStatement);
            listed.map(|&(construct, _)| construct).or(unlisted)
        };
        let numbers = 0..grammar.node_kind_count() as u16;
        numbers.map(|number| construct(number).unwrap_or(Construct::Other)).collect()
    }
}
