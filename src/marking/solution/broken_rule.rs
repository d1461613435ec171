//! A rule of a task that a submission breaks.

use crate::marking::at_line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    Recursive,
    Loops,
    Forbid,
    MostCalls,
}

pub(super) struct BrokenRule {
    pub(super) rule: Rule,
    /// What the program does, such as `power has a loop`.
    pub(super) cause: String,
    pub(super) line: Option<u32>,
}

impl Rule {
    /// As the assignment's file has it.
    pub(super) fn key(self) -> &'static str {
        match self {
            Rule::Recursive => "recursive",
            Rule::Loops => "loops",
            Rule::Forbid => "forbid",
            Rule::MostCalls => "max_calls_ratio",
        }
    }
}

impl BrokenRule {
    pub(super) fn cause_with_line(&self) -> String {
        format!("{}{}", self.cause, at_line(self.line))
    }

    /// For a student, who has never seen the assignment's file.
    pub(super) fn plain_sentence(&self) -> String {
        let rule = match self.rule {
            Rule::Recursive => "asks for recursion",
            Rule::Loops => "allows no loops",
            Rule::Forbid => "forbids some names or operators",
            Rule::MostCalls => "limits the number of calls",
        };
        format!("This task {rule}, but {}.", self.cause_with_line())
    }

    pub(super) fn sentence(&self) -> String {
        format!("It breaks the rule `{}`: {}.", self.rule.key(), self.cause_with_line())
    }
}
