//! Which case of an assignment is meant.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CaseId {
    /// Its test's index in the assignment.
    pub(super) test: usize,
    pub(super) case: usize,
}
