//! What the finished cases of one task have shown, beyond whether they pass.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::case_id::CaseId;
use crate::program::{CalledFunction, Reply};
use crate::recording::log::Cost;

#[derive(Default)]
pub(super) struct Evidence {
    /// One for each finished case. It is missing if the calls took too long to count.
    pub(super) costs: Vec<(CaseId, Option<Cost>)>,
    /// Whether some of the program's code may have run with no record of it, or been kept from running.
    pub(super) may_lack_calls: bool,
    pub(super) draws: bool,
    /// Each has the path of its file among the submission's files.
    pub(super) functions: IndexSet<CalledFunction>,
    /// The files at which the cases have started.
    pub(super) main_files: BTreeSet<PathBuf>,
    /// The cases that share a process share this list too, so it is read only once.
    last_added: Arc<[CalledFunction]>,
}

impl Evidence {
    pub(super) fn add(&mut self, case: CaseId, reply: &Reply, main_file: &Path) {
        self.costs.push((case, reply.cost));
        self.draws |= reply.draws;
        self.may_lack_calls |= !reply.counts_every_call;
        if !Arc::ptr_eq(&self.last_added, &reply.functions) {
            self.last_added = Arc::clone(&reply.functions);
            self.main_files.insert(main_file.into());
            self.functions.extend(reply.functions.iter().map(|function| CalledFunction {
                file: main_file.with_file_name(&function.file),
                ..function.clone()
            }));
        }
    }

    pub(super) fn has_recursed(&self) -> bool {
        self.functions.iter().any(|function| function.recurses)
    }

    /// The functions inside whose calls something has recursed.
    pub(super) fn functions_with_recursion(&self) -> BTreeSet<String> {
        self.functions.iter().filter(|it| it.leads_to_recursion).map(|it| it.name.clone()).collect()
    }

    /// The latest, which is that of a fresh process if the case has run twice.
    pub(super) fn cost_of(&self, case: CaseId) -> Option<Option<Cost>> {
        self.costs.iter().rev().find(|(own, _)| *own == case).map(|(_, cost)| *cost)
    }
}
