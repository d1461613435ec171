//! The choices of wording that are made once for a whole run, so that all its labels agree.

use std::collections::BTreeSet;
use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::floats::Floats;
use crate::analysis::Facts;
use crate::analysis::shared_inputs::SharedInput;
use crate::model::Style;
use crate::recording::model::Recording;
use crate::value::ValueText;

/// The name of a function is never shortened to less.
pub(super) const LEAST_NAME_COLUMNS: usize = 32;
/// A wider shared input is shown once, and then goes by its name.
const MOST_INPUT_COLUMNS: usize = 20;
/// A container that never changes says nothing of any one call, so it gets less room.
const MOST_CONSTANT_COLUMNS: usize = 12;

pub(crate) struct Vocabulary {
    /// The names of the functions that may have to be shortened.
    pub(super) long_names: Vec<Rc<str>>,
    /// For each shared input, whether labels give its name in place of its value.
    pub(super) is_input_named: Vec<bool>,
    pub(super) floats: Floats,
    /// Whether a long row of numbers is shown by heights alone, and so needs no words.
    pub(crate) draws_bars: bool,
}

impl Vocabulary {
    pub(crate) fn of(recording: &Recording, facts: &Facts, style: &Style) -> Self {
        let is_exercise = style.exercise.is_some();
        let names = recording.calls.iter().map(|call| &call.start.function);
        let long_names: BTreeSet<_> =
            names.filter(|name| name.len() > LEAST_NAME_COLUMNS).collect();
        let mut is_input_named = Vec::new();
        for recursion in &facts.shared_inputs.recursions {
            for input in &recursion.inputs {
                let calls = recursion.calls.iter().map(|&call| &recording.calls[call]);
                let arguments = calls.flat_map(|call| &call.start.arguments);
                let values =
                    arguments.filter(|(name, _)| *name == input.parameter).map(|(_, it)| it);
                is_input_named.push(goes_by_name(input, values, is_exercise));
            }
        }
        let rounds = style.is_drawn && !is_exercise;
        Self {
            long_names: long_names.into_iter().cloned().collect(),
            is_input_named,
            draws_bars: rounds,
            floats: if rounds { Floats::of(recording) } else { Floats::default() },
        }
    }
}

fn goes_by_name<'a>(
    input: &SharedInput,
    mut values: impl Iterator<Item = &'a ValueText>,
    is_exercise: bool,
) -> bool {
    let mut is_wider_than = |columns: usize| values.any(|value| value.width() > columns);
    if is_exercise && input.ever_changes {
        // Its later values are answers.
        true
    } else if input.changes {
        input.has_range || input.is_table || is_wider_than(MOST_INPUT_COLUMNS)
    } else {
        is_wider_than(if input.is_container { MOST_CONSTANT_COLUMNS } else { MOST_INPUT_COLUMNS })
    }
}
