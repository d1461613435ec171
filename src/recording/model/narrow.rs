//! Narrowing a recording: fewer functions, fewer parameters, less depth.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::sieve::Sieve;
use super::{Call, Event, Fold, Recording};
use crate::error::{Error, invalid};
use crate::text::{list, shortened};

impl Recording {
    /// Keeps the calls of these functions. A method may be named without its class.
    pub(crate) fn only_functions(self, names: &[String]) -> Result<Self, Error> {
        if self.has_folds() {
            return Err(invalid!(
                "the calls inside this recording's folds are not known; export it whole"
            ));
        }
        let known = self.calls.iter().map(|call| &*call.start.function).collect();
        check_names(names, known, "function that is called", is_named)?;
        Ok(self.keeping(|call| names.iter().any(|name| is_named(&call.start.function, name))))
    }

    pub(crate) fn without_parameters(mut self, names: &[String]) -> Result<Self, Error> {
        let arguments = self.calls.iter().flat_map(|call| &call.start.arguments);
        check_names(names, arguments.map(|(name, _)| &**name).collect(), "parameter", str::eq)?;
        for call in &mut self.calls {
            call.start
                .arguments
                .retain(|(parameter, _)| !names.iter().any(|name| **name == **parameter));
        }
        self.ending.different = None;
        Ok(self)
    }

    /// Folds the calls at this depth that make any.
    pub(crate) fn folded_at(mut self, depth: u32) -> Self {
        self.ending.different = self.different_calls();
        let mut outer = 0;
        for index in 0..self.calls.len() {
            let call = &self.calls[index];
            if call.depth == depth {
                outer = index;
            } else if call.depth > depth {
                let (inner, levels) = (call.start.extent(), call.deepest() - depth + 1);
                let so_far = self.calls[outer].start.extent();
                self.calls[outer].start.fold = Some(Fold {
                    calls: so_far.calls + inner.calls,
                    resumptions: so_far.resumptions + inner.resumptions,
                    levels: so_far.levels.max(levels),
                });
            }
        }
        self.keeping(|call| call.depth <= depth)
    }

    fn keeping(self, is_kept: impl Fn(&Call) -> bool) -> Self {
        let main_file = self.header.main_file();
        let (mut builder, mut sieve) = (Builder::default(), Sieve::default());
        let (mut calls, mut finishes) = (self.calls.into_iter(), Vec::new());
        for event in self.events {
            match event {
                Event::Enter(_) => {
                    let Some(mut call) = calls.next() else { break };
                    if is_kept(&call) {
                        call.start.from_line = sieve.keep(call.start.from_line);
                        builder.enter(call.start);
                        finishes.push(call.finish);
                    } else {
                        let file = call.start.file.as_deref();
                        sieve.leave_out(
                            call.start.from_line,
                            file.is_none() || file == main_file,
                            &builder,
                        );
                    }
                }
                Event::Print { text, line, .. } => {
                    builder.print(&self.output[text], sieve.line(line))
                }
                Event::Leave(_) => {
                    if sieve.leave()
                        && let Some(Some(finish)) = finishes.pop()
                    {
                        builder.leave(finish);
                    }
                }
            }
        }
        let mut narrowed = builder.finish(self.header, self.ending);
        narrowed.drop_unused_sources();
        narrowed
    }
}

/// Either may give a method's class where the other does not.
pub(crate) fn is_named(function: &str, name: &str) -> bool {
    let ends_in = |whole: &str, end: &str| {
        whole.strip_suffix(end).is_some_and(|class| class.is_empty() || class.ends_with(['.', ':']))
    };
    ends_in(function, name) || ends_in(name, function)
}

pub(crate) fn check_names(
    names: &[String],
    known: BTreeSet<&str>,
    kind: &str,
    is_named: fn(&str, &str) -> bool,
) -> Result<(), Error> {
    const MOST_LISTED: usize = 12;
    let Some(unknown) = names.iter().find(|name| !known.iter().any(|known| is_named(known, name)))
    else {
        return Ok(());
    };
    let choices = list(known.iter().take(MOST_LISTED).map(|name| shortened(name, 40, "...")), "or");
    let fix =
        if known.is_empty() { "drop the option".into() } else { format!("choose from {choices}") };
    Err(invalid!("no {kind} is named '{unknown}'; {fix}"))
}
