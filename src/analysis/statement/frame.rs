//! A call, with the source of its function.

use std::borrow::Cow;
use std::rc::Rc;

use crate::recording::model::{RecordedCall, Recording};
use crate::source::FunctionBody;
use crate::value::{Kind, Value, ValueText};

#[derive(Clone, Copy)]
pub(super) struct FrameValues<'a> {
    pub(super) recording: &'a Recording,
    pub(super) body: &'a FunctionBody,
    /// Whether its file is one in which a whole number may be a float.
    pub(super) may_have_floats: bool,
    pub(super) index: usize,
}

impl<'a> FrameValues<'a> {
    pub(super) fn of(recording: &'a Recording, index: usize) -> Option<Self> {
        let function = recording.function_of(index)?;
        let (body, file) = (function.body(), function.file);
        let may_have_floats =
            file.mentions_floats() || recording.header.floats_in.contains(&file.name);
        Some(Self { recording, body, may_have_floats, index })
    }

    pub(super) fn call(self) -> &'a RecordedCall {
        &self.recording.calls[self.index]
    }

    /// Where its variables are not recorded, an argument still holds if nothing assigns to it.
    pub(super) fn locals_at(self, event: usize) -> Cow<'a, [(Rc<str>, Value)]> {
        if let Some(moment) = self.recording.data.at(event) {
            return moment.variables(self.index).into();
        }
        let may_change =
            |name: &str| self.body.own_names.contains(name) || self.body.has_references;
        let mut arguments = whole_arguments(self.call());
        arguments.retain(|(name, _)| !may_change(name));
        arguments.into()
    }
}

/// Returns the arguments that are numbers or strings, and so cannot be changed through another name.
pub(super) fn whole_arguments(call: &RecordedCall) -> Vec<(Rc<str>, Value)> {
    let is_plain = |value: &ValueText| {
        value.is_whole
            && matches!(value.kind, Kind::Integer | Kind::Float | Kind::Character | Kind::String)
    };
    let plain = call.start.arguments.iter().filter(|(name, value)| {
        is_plain(value) && !call.start.partial.iter().any(|(partial, _)| partial == name)
    });
    plain.map(|(name, value)| (Rc::clone(name), Value::Text(value.clone()))).collect()
}
