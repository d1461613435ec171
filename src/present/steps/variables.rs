//! Words a frame's variables. A long value is left to its picture, if that has the variable's name.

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
    let (variable, columns) = (context.words(name), context.wording.columns);
    Some(match names.denotation(name, value) {
        Denotation::Receiver => return None,
        Denotation::Namesake if context.writer().value(value, columns).is_cut => {
            Label::accented(Accent::Cool, name)
        }
        Denotation::Pointer { path, offset } => {
            let array = Label::accented(Accent::Cool, &context.name(path));
            label![variable, " = &", array, "[", offset, "]"]
        }
        Denotation::Namesake | Denotation::Value => {
            label![variable, " = ", context.written(value, columns)]
        }
    })
}
