//! When two calls are the same. The summary's count and the merged graph share this rule.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Recording, Start, Value};

/// What is known of an argument whose text does not tell all. Both numbers stand for themselves alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) struct Partial {
    /// Arguments that differ in this are different, as two objects are.
    pub(crate) identity: u32,
    /// Arguments that agree in this too are the same. Without it, that cannot be told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) contents: Option<u32>,
}

impl Partial {
    /// For a text that is cut, if nothing else is known.
    pub(crate) const UNKNOWN: Self = Self { identity: 0, contents: None };
}

/// Two calls are the same if these are equal.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Signature<'a> {
    function: &'a str,
    arguments: &'a [(Rc<str>, Value)],
    partial: &'a [(Rc<str>, Partial)],
}

impl Start {
    /// `None` if too little is known to say that any other call is the same.
    pub(crate) fn signature(&self) -> Option<Signature<'_>> {
        let Self { function, arguments, partial, .. } = self;
        let is_known = partial.iter().all(|(_, argument)| argument.contents.is_some());
        is_known.then_some(Signature { function, arguments, partial })
    }

    /// Two calls are different if these are not equal.
    fn outline(&self) -> impl Eq + std::hash::Hash {
        let identities: Vec<u32> = self.partial.iter().map(|(_, it)| it.identity).collect();
        (&self.function, &self.arguments, identities)
    }
}

impl Recording {
    /// `None` if it cannot be told.
    pub(crate) fn different_calls(&self) -> Option<u32> {
        if self.has_folds() {
            return self.ending.different;
        }
        let made = || self.calls.iter().map(|call| &call.start).filter(|start| !start.resumed);
        let mut unknown = HashMap::new();
        for start in made().filter(|start| start.signature().is_none()) {
            if unknown.insert(start.outline(), start).is_some() {
                return None;
            }
        }
        let known = || made().filter(|start| start.signature().is_some());
        if !unknown.is_empty() && known().any(|start| unknown.contains_key(&start.outline())) {
            return None;
        }
        let signatures: HashSet<Signature> = known().filter_map(Start::signature).collect();
        Some((signatures.len() + unknown.len()) as u32)
    }
}
