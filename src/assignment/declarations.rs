//! What must be known of the lecturer's files in order to write a test's cases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::parameter_type::ParameterType;
use crate::source::{Construct, Node, SourceFile, Syntax};

/// The types of one function's parameters, where they are known.
type Signature = Vec<Option<ParameterType>>;

/// Each function and class by its name. An overloaded function has several signatures.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(crate) struct Declarations(BTreeMap<String, Vec<Signature>>);

impl Declarations {
    pub(crate) fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> Self {
        let mut by_name: BTreeMap<String, Vec<Signature>> = BTreeMap::new();
        let files = Vec::from_iter(files);
        let parsed: Vec<&Syntax> = files.iter().filter_map(|it| it.syntax()).collect();
        for file in files {
            let is_named = |it: &Node| it.is(Construct::Function) || it.is(Construct::Class);
            for definition in file.nodes().filter(is_named) {
                by_name.entry(definition.own_name().text().into()).or_default();
            }
            for (name, function) in file.functions().filter_map(|it| Some((it.name()?, it))) {
                let types =
                    function.parameter_nodes().into_iter().map(|it| ParameterType::of(it, &parsed));
                by_name.entry(name.into()).or_default().push(types.collect());
            }
        }
        Self(by_name)
    }

    pub(crate) fn keeping(mut self, names: &[String]) -> Self {
        self.0.retain(|name, _| names.contains(name));
        self
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn signatures_of(&self, name: &str) -> &[Signature] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}
