//! Judging a task's rules by what ran in its cases.

use itertools::Itertools;

use super::broken_rule::{BrokenRule, Rule};
use super::code_rules::CodeThatRan;
use super::evidence::Evidence;
use super::model::Model;
use crate::assignment::Task;
use crate::source::Function;
use crate::submissions::Runnable;
use crate::text::{count, grouped};

const UNTRACED: &str =
    "some of its calls cannot be followed, so its rules cannot be judged; mark it by hand";

impl Model<'_> {
    /// An error says why it cannot be told. A rule that is surely broken outweighs a doubt about another.
    pub(super) fn broken_rules(
        &self,
        task: &Task,
        evidence: &Evidence,
        program: &Runnable,
    ) -> Result<Vec<BrokenRule>, String> {
        let (rules, mut broken, mut is_in_doubt) = (&task.rules, Vec::new(), false);
        let mut doubt_on_a_name = None;
        let first_line = evidence.functions.first().and_then(|function| function.line);
        let should_recurse = evidence.costs.iter().any(|&(case, _)| self.case(case).1.has_recursed);
        if rules.needs_recursion && should_recurse && !evidence.has_recursed() {
            let cause = "no function calls itself in these tests".into();
            is_in_doubt = evidence.may_lack_calls;
            broken.extend((!is_in_doubt).then_some(BrokenRule {
                rule: Rule::Recursive,
                cause,
                line: first_line,
            }));
        }
        if rules.forbids_loops || !rules.forbidden.is_empty() {
            let (code, is_whole) = self.code_that_ran(task, evidence, program);
            broken.extend(code.broken_rules(rules));
            doubt_on_a_name = rules.forbidden.iter().find_map(|word| code.doubt_on(word));
            // Any function may have run with no record of it.
            let functions = code.program.iter().flat_map(|file| file.functions());
            let all = CodeThatRan {
                functions: functions.filter(|it| it.name() != Some("main")).collect(),
                ..code
            };
            is_in_doubt |= !is_whole && !all.broken_rules(rules).is_empty();
        }
        if let Some(ratio) = rules.most_calls_ratio {
            let line = evidence
                .functions
                .iter()
                .find(|it| it.recurses)
                .and_then(|it| it.line)
                .or(first_line);
            let cause = self.excess_of_calls(evidence, ratio);
            broken.extend(cause.map(|cause| BrokenRule { rule: Rule::MostCalls, cause, line }));
            is_in_doubt |= evidence.costs.iter().any(|(_, cost)| cost.is_none());
        }
        let doubt = doubt_on_a_name.or_else(|| is_in_doubt.then(|| UNTRACED.into()));
        doubt.filter(|_| broken.is_empty()).map_or(Ok(broken), Err)
    }

    /// Also gives whether every function that ran is among them.
    fn code_that_ran<'a>(
        &'a self,
        task: &Task,
        evidence: &Evidence,
        program: &'a Runnable,
    ) -> (CodeThatRan<'a>, bool) {
        let found = evidence
            .functions
            .iter()
            .map(|called| program.own_source_at(&called.file)?.function_at(called.line? as usize));
        let functions: Vec<Function> = found.flatten().collect();
        let is_whole = !evidence.may_lack_calls && functions.len() == evidence.functions.len();
        let names = self.tests[task.tests.clone()].iter().flat_map(|test| test.function.as_deref());
        let files = evidence.main_files.iter().flat_map(|it| program.own_source_at(it));
        let tested =
            names.flat_map(|name| files.clone().map(move |file| (name, &**file))).collect();
        let program = program.own_sources().into_iter().map(|it| &**it).collect();
        (CodeThatRan { program, functions, tested }, is_whole)
    }

    /// A model with a memo makes fewer calls when its cases share a process. So a submission that seems
    /// to make too many is set beside the calls that each case takes in a fresh one.
    fn excess_of_calls(&self, evidence: &Evidence, ratio: f64) -> Option<String> {
        let counted = evidence.costs.iter().rev().unique_by(|(case, _)| (case.test, case.case));
        let counted = counted
            .filter_map(|&(id, cost)| Some((id, cost?.calls, self.case(id).1.calls?)))
            .collect_vec();
        let own: u64 = counted.iter().map(|&(_, calls, _)| calls).sum();
        let is_too_many = |models: u64| own as f64 > ratio * models as f64;
        is_too_many(counted.iter().map(|&(.., calls)| calls).sum()).then_some(())?;
        let alone = counted
            .iter()
            .map(|&(id, _, calls)| self.answers.calls_when_alone(self.case(id).0).unwrap_or(calls));
        let models: u64 = alone.sum();
        is_too_many(models).then(|| {
            format!(
                "it makes {}, which is more than {ratio} times the model's {}",
                count(own, "call"),
                grouped(models)
            )
        })
    }
}
