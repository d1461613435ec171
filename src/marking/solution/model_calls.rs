//! The calls that the model makes, beside which a student's calls are set.

use std::collections::HashMap;
use std::sync::Arc;

use super::answer::Answer;
use super::call_observer::FunctionKey;

pub(super) struct ModelCall {
    pub(super) answer: Answer,
    /// How many levels of calls lie below it. A base case has none.
    pub(super) levels_below: u32,
}

/// The calls that the model makes in one test.
#[derive(Clone, Default)]
pub(super) struct ModelCalls {
    pub(super) functions: HashMap<FunctionKey, ModelFunction>,
    /// By their identities.
    pub(super) calls: HashMap<String, Arc<ModelCall>>,
}

#[derive(Clone)]
pub(super) struct ModelFunction {
    /// The identity of its first call.
    pub(super) first_call: Option<String>,
    pub(super) parameters: Vec<String>,
    pub(super) is_recursive: bool,
    pub(super) answers: Vec<Arc<ModelCall>>,
}
