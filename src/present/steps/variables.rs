//! Words a frame's variables. A long value is left to its picture, if that has the variable's name.

use std::rc::Rc;

use crate::analysis::names::{Denotation, StackNames};
use crate::present::picture::StepContext;
use crate::recording::data::RESULT;
use crate::text::{Accent, Label, label};
use crate::value::{Value, named};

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
    let labelled = |(name, value): &(Rc<str>, Value)| {
        let label = assignment(context, names, name, value)?;
        Some(marked_if_changed(context, call, (name, value), label))
    };
    variables.filter_map(labelled).collect()
}

/// By lines, a step marks what the last one has assigned, as in `i = 3 (was 2)`.
fn marked_if_changed(
    context: &StepContext,
    call: usize,
    (name, value): (&str, &Value),
    label: Label,
) -> Label {
    let start = context.wording.recording.calls[call].life.start;
    let before = context.before.filter(|it| context.reads.is_some() && it.event() >= start);
    let Some(earlier) = before.map(|it| named(it.variables(call), name)) else { return label };
    if earlier == Some(value) {
        return label;
    }
    let earlier = earlier.and_then(Value::text).map(|it| context.wording.cut(it));
    let remark = earlier.map(|it| format!(" (was {it})")).unwrap_or_default();
    Label::accented(Accent::Fresh, &(label.plain() + &remark))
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
