//! What a test that finishes comes to.

use std::path::PathBuf;
use std::sync::Arc;

use crate::recording::log::{AnswerSections, Cost, Survey, answer_sections, cost};
use crate::source::Language;

#[derive(Default)]
pub(crate) struct Reply {
    /// In Python, a function that returns nothing returns `None`.
    pub(crate) null_is_nothing: bool,
    /// Its whole values, as `docs/recorders.md` describes them.
    pub(crate) sections: AnswerSections,
    pub(crate) output: String,
    /// It is missing if its calls were not counted.
    pub(crate) cost: Option<Cost>,
    /// Whether every call of the user's code was counted, so that no recursion can have been missed.
    pub(crate) counts_every_call: bool,
    /// Those that have run in its process.
    pub(crate) functions: Arc<[CalledFunction]>,
    pub(crate) notes: Vec<String>,
    pub(crate) draws: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct CalledFunction {
    /// Without the name of its class.
    pub(crate) name: String,
    /// From the folder of the file that was started.
    pub(crate) file: PathBuf,
    pub(crate) line: Option<u32>,
    pub(crate) recurses: bool,
    /// Whether a recursion has happened inside one of its calls.
    pub(crate) leads_to_recursion: bool,
}

/// Makes the replies of the cases that one process has run.
pub(super) struct Replies<'a> {
    survey: &'a Survey<'a>,
    language: Language,
    counts_calls: bool,
    functions: Arc<[CalledFunction]>,
}

impl<'a> Replies<'a> {
    pub(super) fn new(survey: &'a Survey, language: Language, counts_calls: bool) -> Self {
        let functions = survey.called_functions().map(|function| CalledFunction {
            name: function.plain_name().into(),
            file: (*function.file).into(),
            line: function.line,
            recurses: function.recurses,
            leads_to_recursion: function.leads_to_recursion,
        });
        Self { survey, language, counts_calls, functions: functions.collect() }
    }

    /// Takes one case's part of the log, and its part of the output.
    pub(super) fn of(&self, log: &str, output: &[u8]) -> Reply {
        Reply {
            null_is_nothing: self.language == Language::Python,
            sections: answer_sections(log),
            output: String::from_utf8_lossy(output).into(),
            cost: self.counts_calls.then(|| cost(self.survey, log)),
            counts_every_call: self.counts_calls && !self.survey.misses_calls,
            functions: Arc::clone(&self.functions),
            draws: self.survey.draws,
            notes: self.survey.notes.iter().cloned().collect(),
        }
    }
}
