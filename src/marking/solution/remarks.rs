//! The notes on a submission whose answers are right.

use super::answer::{Answer, Argument};
use super::aspects::Aspects;
use super::case_id::CaseId;
use super::evidence::Evidence;
use super::examiner::name_of;
use super::model::Model;
use crate::text::{count, grouped, list};

/// A right answer gets a note if it makes more than so many times the model's calls.
const MOST_CALLS_FACTOR: u64 = 3;

impl Answer {
    /// On what it does differently from the model, in what is not compared.
    pub(super) fn remark(&self, model: &Answer, aspects: &Aspects) -> Option<&'static str> {
        if !aspects.result && self.has_a_result() {
            return Some("It returns a value, where the model returns nothing.");
        } else if aspects.leniency.ignores_arguments {
            return None;
        }
        // The object of a method may well keep a memo.
        let is_spared = |it| it != Argument::Receiver && !aspects.is_changed_by_the_model(it);
        let is_kept_back = |it| model.hands_back(it) && !self.hands_back(it);
        let model_makes_its_result = model.result().is_some_and(|it| it.object().is_some())
            && !model.result_shares_with_arguments();
        if self.changed_arguments().any(is_spared) {
            Some("It changes an argument that the model leaves as it was.")
        } else if model.changed_arguments().any(is_kept_back) {
            Some("Its result is a copy, where the model changes its argument and returns that.")
        } else if !model_makes_its_result || !self.result_shares_with_arguments() {
            None
        } else if self.is_its_own_argument() {
            Some("Its result is the argument itself, where the model makes a new one.")
        } else {
            Some("Its result shares data with an argument, where the model's is all new.")
        }
    }

    fn is_its_own_argument(&self) -> bool {
        let result = self.result().and_then(|it| it.object()).map(|it| &it.identity);
        let mut given = self.arguments().filter_map(|it| self.argument_after(it)?.object());
        given.any(|it| Some(&it.identity) == result)
    }
}

impl Model<'_> {
    pub(super) fn remark_on_calls(&self, id: CaseId, evidence: &Evidence) -> Option<String> {
        let (case, expected) = self.case(id);
        let (name, right) = (name_of(case), expected.calls?);
        match evidence.cost_of(id)?.map(|cost| cost.calls) {
            Some(own) if own <= MOST_CALLS_FACTOR * right.max(1) => None,
            Some(own) => Some(format!(
                "On {name} it makes {}, where the model makes {}.",
                count(own, "call"),
                grouped(right)
            )),
            None => Some(format!(
                "On {name} it takes too long for its calls to be counted, where the model makes {}.",
                count(right, "call")
            )),
        }
    }

    pub(super) fn remark_on_recursion(&self, task: usize, own: &Evidence) -> Option<String> {
        let (expected, with_recursion) =
            (&self.functions_with_recursion[task], own.functions_with_recursion());
        let tested = self.written_calls.iter().map(|call| call.function.as_str());
        let mut lacking: Vec<&str> =
            tested.filter(|&it| expected.contains(it) && !with_recursion.contains(it)).collect();
        lacking.sort();
        lacking.dedup();
        let subject = match lacking[..] {
            _ if expected.is_empty() => return None,
            _ if with_recursion.is_empty() => "it uses".into(),
            [] => return None,
            [only] => format!("{only} uses"),
            _ => format!("{} use", list(lacking, "and")),
        };
        Some(format!("The answers are right, but {subject} no recursion."))
    }
}
