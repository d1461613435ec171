//! The calls that the model makes inside the visible cases, from which a student's first wrong call is found.
//!
//! Only a function that a test calls with all its arguments is stored. The model's helpers, and its
//! further parameters, would show how it works.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::answer::StoredAnswer;
use crate::marking::solution::call_observer::FunctionKey;
use crate::marking::solution::model::Model;
use crate::marking::solution::model_calls::{ModelCall, ModelCalls, ModelFunction};
use crate::program::Case;
use crate::source::Language;

/// This many values make a few megabytes. A case that would pass the limit has no inner calls.
const MOST_VALUES: usize = 100_000;

#[derive(Default, Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct InnerCalls {
    functions: Vec<StoredFunction>,
    #[serde(skip)]
    size: usize,
}

#[derive(Deserialize, Serialize)]
struct StoredFunction {
    name: String,
    arguments: usize,
    recursive: bool,
    /// By their identities.
    calls: BTreeMap<String, StoredCall>,
}

#[derive(Deserialize, Serialize)]
struct StoredCall {
    levels_below: u32,
    answer: StoredAnswer,
}

impl InnerCalls {
    /// Gives the identity of the case's first call, if its calls are stored.
    pub(super) fn add(&mut self, model: &Model, function: &str, case: &Case) -> Option<String> {
        let own = model.answers.own_calls(case, vec![function.into()])?;
        let (key, found) = own.functions.iter().next().filter(|_| own.functions.len() == 1)?;
        let mut written = model.written_calls.iter().filter(|it| it.function == function);
        written.find(|it| it.arguments == key.arguments)?;

        let known = self.functions.iter().position(|it| it.key() == *key);
        let is_new =
            |identity| known.is_none_or(|it| !self.functions[it].calls.contains_key(identity));
        let stored = |(identity, call): (&String, &Arc<ModelCall>)| {
            let answer = StoredAnswer::of(&call.answer);
            (identity.clone(), StoredCall { levels_below: call.levels_below, answer })
        };
        let new: Vec<_> = own.calls.iter().filter(|(it, _)| is_new(*it)).map(stored).collect();
        let size = self.size + new.iter().map(|(_, call)| call.answer.size()).sum::<usize>();
        self.size = Some(size).filter(|&it| it <= MOST_VALUES)?;

        let index = known.unwrap_or_else(|| {
            let (name, arguments) = (key.name.clone(), key.arguments);
            self.functions.push(StoredFunction {
                name,
                arguments,
                recursive: false,
                calls: BTreeMap::new(),
            });
            self.functions.len() - 1
        });
        self.functions[index].recursive |= found.is_recursive;
        self.functions[index].calls.extend(new);
        found.first_call.clone()
    }

    pub(super) fn open(&self, language: Language) -> anyhow::Result<ModelCalls> {
        let mut own = ModelCalls::default();
        for function in &self.functions {
            let mut answers = Vec::new();
            for (identity, &StoredCall { levels_below, ref answer }) in &function.calls {
                let call = Arc::new(ModelCall { answer: answer.open(language)?, levels_below });
                answers.push(Arc::clone(&call));
                own.calls.insert(identity.clone(), call);
            }
            let arguments = answers.first().map_or(0, |it| it.answer.argument_count());
            let opened = ModelFunction {
                first_call: None,
                // Their names are the model's own.
                parameters: vec![String::new(); arguments],
                is_recursive: function.recursive,
                answers,
            };
            own.functions.insert(function.key(), opened);
        }
        Ok(own)
    }
}

impl StoredFunction {
    fn key(&self) -> FunctionKey {
        FunctionKey { name: self.name.clone(), arguments: self.arguments }
    }
}
