//! The code that hands a value to the recorder, with its type.

use super::definitions::Definitions;
use super::types::{Layer, Type, Types, layers_of};
use crate::source::{Language, Node};

#[derive(Clone, Copy)]
pub(super) struct Describer<'a> {
    pub(super) language: Language,
    pub(super) file_index: usize,
    pub(super) definitions: &'a Definitions,
    pub(super) types: &'a Types,
}

impl Describer<'_> {
    pub(super) fn is_c(&self) -> bool {
        self.language == Language::C
    }

    pub(super) fn type_of(&self, declaration: Node, declarator: Option<Node>) -> Type {
        let found = self.types.of(declaration, declarator, self.file_index);
        found.with_macros_as_numbers(|name| self.definitions.macros.contains_key(name))
    }

    /// Two arguments: the address of a variable, and its type. C++ needs no `declared` type.
    pub(super) fn address_and_type(&self, variable: &str, declared: &Type) -> String {
        if self.is_c() {
            format!("&{variable}, HTRACE_LAYERS({})", declared.code(variable))
        } else {
            format!("HTRACE_OF({variable})")
        }
    }

    /// The same for a variable that is no parameter. No template takes an array of variable length.
    pub(super) fn declared(&self, variable: &str, declaration: Node, declarator: Node) -> String {
        let layers = layers_of(Some(declarator));
        let dimensions = layers.iter().take_while(|it| matches!(it, Layer::Array { .. })).count();
        if self.is_c() || dimensions == 0 {
            return self.address_and_type(
                variable,
                &self.type_of(declaration, Some(declarator)).initialised(),
            );
        }
        let item = |depth: usize| format!("{variable}{}", "[0]".repeat(depth));
        let layer = |depth: usize| {
            let is_last = depth + 1 == dimensions;
            let inner = if is_last {
                format!("htrace_type_of({})", item(dimensions))
            } else {
                "nullptr".into()
            };
            format!("{{HTRACE_ARRAY, sizeof {}, nullptr, {inner}}}", item(depth))
        };
        let layers: Vec<String> = (0..dimensions).map(layer).collect();
        format!("{variable}, htrace::Layers<{dimensions}>{{{{{}}}}}.first()", layers.join(", "))
    }
}
