//! How much is recorded of each function. It is less where the usual copy does not compile.

use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Untouched,
    Calls,
    /// Also the running line.
    Arguments,
    Results,
    Locals,
}

/// A function's file, by its index, and the byte at which the function starts.
pub(super) type FunctionPlace = (usize, usize);

pub(super) struct Details {
    usual: Detail,
    lowered: BTreeMap<FunctionPlace, Detail>,
    /// Whether the recorder is told of the fields of each type, and of the globals.
    pub(super) has_fields: bool,
    /// Whether the compiler builds a returned local in its caller, as our own code needs it to.
    pub(super) elides_copies: bool,
}

impl Details {
    pub(super) fn whole(elides_copies: bool) -> Self {
        Self { usual: Detail::Locals, lowered: BTreeMap::new(), has_fields: true, elides_copies }
    }

    pub(super) fn none() -> Self {
        Self {
            usual: Detail::Untouched,
            lowered: BTreeMap::new(),
            has_fields: false,
            elides_copies: false,
        }
    }

    pub(super) fn traces_nothing(&self) -> bool {
        self.usual == Detail::Untouched
    }

    pub(super) fn of(&self, function: FunctionPlace) -> Detail {
        self.lowered.get(&function).map_or(self.usual, |&own| own.min(self.usual))
    }

    /// Lowers these functions by a step, or else the whole program. False if nothing is left to lower.
    pub(super) fn lower(&mut self, blamed: &[FunctionPlace]) -> bool {
        if !blamed.is_empty() {
            self.lowered
                .extend(blamed.iter().map(|&it| (it, below(self.of(it)))).collect::<Vec<_>>());
        } else if self.has_fields {
            self.has_fields = false;
        } else if !self.traces_nothing() {
            self.usual = below(self.usual);
        } else {
            return false;
        }
        true
    }
}

fn below(detail: Detail) -> Detail {
    match detail {
        Detail::Locals => Detail::Results,
        Detail::Results => Detail::Arguments,
        Detail::Arguments => Detail::Calls,
        Detail::Calls | Detail::Untouched => Detail::Untouched,
    }
}
