//! Words a frame's variables. Data that others hold too goes by the name of its picture.

use crate::analysis::names::{Denotation, StackNames};
use crate::present::picture::StepContext;
use crate::recording::data::RESULT;
use crate::text::{Accent, Label, label};
use crate::value::Value;

/// Returns a label such as `n = 3` for each variable that it `keeps`.
pub(super) fn of_call(
    context: &StepContext,
    names: &StackNames,
    call: usize,
    keeps: impl Fn(&str, &Value) -> bool,
) -> Vec<Label> {
    let variables = context
        .now
        .variables(call)
        .iter()
        .filter(|(name, value)| **name != *RESULT && keeps(name, value));
    variables.filter_map(|(name, value)| assignment(context, names, name, value)).collect()
}

fn assignment(
    context: &StepContext,
    names: &StackNames,
    name: &str,
    value: &Value,
) -> Option<Label> {
    let (variable, by_name) =
        (context.words(name), |name: &str| Label::accented(Accent::Cool, name));
    let picture = |path| by_name(&context.name(path));
    Some(match names.denotation(name, value) {
        Denotation::Wrapper { is_receiver: true } => return None,
        Denotation::Wrapper { is_receiver: false } => by_name(name),
        Denotation::Item { path, offset: 0 } if path.as_variable() == Some(name) => by_name(name),
        Denotation::Item { path, offset: 0 } => label![variable, " = ", picture(path)],
        Denotation::Item { path, offset } => {
            label![variable, " = &", picture(path), "[", offset, "]"]
        }
        Denotation::Value => {
            label![variable, " = ", context.written(value, context.wording.columns)]
        }
    })
}
