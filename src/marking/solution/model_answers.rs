//! Where the model's answers to a student's inner calls come from.

use std::collections::HashMap;
use std::sync::Arc;

use super::model_calls::{ModelCall, ModelCalls};
use super::running_model::RunningModel;
use crate::program::Case;

pub(super) enum ModelAnswers<'a> {
    Running(Box<RunningModel<'a>>),
    /// A handout knows only the calls that it has stored.
    Stored(StoredCalls),
}

#[derive(Default)]
pub(super) struct StoredCalls {
    /// Those of all the cases together.
    pub(super) all: ModelCalls,
    /// The identity of the first call in each case.
    pub(super) first_calls: HashMap<Case, String>,
}

impl ModelAnswers<'_> {
    pub(super) fn is_a_memo(&self, name: &str) -> bool {
        matches!(self, Self::Running(model) if model.is_a_memo(name))
    }

    /// The calls that the model makes of these functions, in this case.
    pub(super) fn own_calls(&self, case: &Case, functions: Vec<String>) -> Option<Arc<ModelCalls>> {
        match self {
            Self::Running(model) => model.own_calls(case, functions),
            Self::Stored(StoredCalls { all, first_calls }) => {
                let (first_call, mut own) = (first_calls.get(case)?, all.clone());
                own.functions.values_mut().for_each(|it| it.first_call = Some(first_call.clone()));
                Some(Arc::new(own))
            }
        }
    }

    /// How many calls the case makes in a fresh process, if that can be found out now.
    pub(super) fn calls_when_alone(&self, case: &Case) -> Option<u64> {
        match self {
            Self::Running(model) => model.calls_when_alone(case),
            Self::Stored(_) => None,
        }
    }

    /// Lets `search` ask about any of these calls, each of which comes with its function's name.
    pub(super) fn with_questions<T>(
        &self,
        questions: &[(String, String)],
        search: impl FnOnce(&mut dyn FnMut(usize) -> Option<Arc<ModelCall>>) -> T,
    ) -> T {
        match self {
            Self::Running(model) => model.with_questions(questions, search),
            Self::Stored(_) => search(&mut |_| None),
        }
    }
}
