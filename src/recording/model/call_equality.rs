//! When two calls are the same. The summary's count, the merged graph and "seen before" share this rule.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{CallStart, Partial, Recording};
use crate::value::ValueText;

/// Two calls are the same if these are equal.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Signature<'a> {
    function: &'a str,
    arguments: Cow<'a, [(Rc<str>, ValueText)]>,
    partial: Cow<'a, [(Rc<str>, Partial)]>,
}

impl CallStart {
    /// `None` if too little is known to say that any other call is the same.
    pub(crate) fn signature(&self) -> Option<Signature<'_>> {
        self.signature_of(self.arguments[..].into(), self.partial[..].into())
    }

    /// Returns `None` too if no argument is left.
    pub(crate) fn signature_without(
        &self,
        is_left_out: impl Fn(&str) -> bool,
    ) -> Option<Signature<'_>> {
        let arguments = without(&self.arguments, &is_left_out);
        (!arguments.is_empty()).then_some(())?;
        self.signature_of(arguments, without(&self.partial, &is_left_out))
    }

    fn signature_of<'a>(
        &'a self,
        arguments: Cow<'a, [(Rc<str>, ValueText)]>,
        partial: Cow<'a, [(Rc<str>, Partial)]>,
    ) -> Option<Signature<'a>> {
        let is_known = partial.iter().all(|(_, argument)| argument.contents.is_some());
        is_known.then_some(Signature { function: &self.function, arguments, partial })
    }

    /// Two calls are different if these are not equal.
    fn distinguishing_key(&self) -> impl Eq + std::hash::Hash {
        let identities: Vec<u32> = self.partial.iter().map(|(_, it)| it.identity).collect();
        (&self.function, &self.arguments, identities)
    }
}

fn without<T: Clone>(
    all: &[(Rc<str>, T)],
    is_left_out: impl Fn(&str) -> bool,
) -> Cow<'_, [(Rc<str>, T)]> {
    if all.iter().any(|(name, _)| is_left_out(name)) {
        all.iter().filter(|(name, _)| !is_left_out(name)).cloned().collect()
    } else {
        all.into()
    }
}

impl Recording {
    /// Counts the different calls, or returns `None` if too little is known of their arguments.
    pub(crate) fn different_calls(&self) -> Option<u32> {
        if self.has_folds() {
            return self.ending.different;
        }
        let made = || self.calls.iter().map(|call| &call.start).filter(|start| !start.resumed);
        let mut unknown = HashMap::new();
        for start in made().filter(|start| start.signature().is_none()) {
            if unknown.insert(start.distinguishing_key(), start).is_some() {
                return None;
            }
        }
        let known = || made().filter(|start| start.signature().is_some());
        if !unknown.is_empty()
            && known().any(|start| unknown.contains_key(&start.distinguishing_key()))
        {
            return None;
        }
        let signatures: HashSet<Signature> = known().filter_map(CallStart::signature).collect();
        Some((signatures.len() + unknown.len()) as u32)
    }
}
