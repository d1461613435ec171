//! `--call-text` for a program, whose placeholders are the names of its parameters.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::recording::model::{RecordedCall, Recording};
use crate::text::template::TemplatePart;
use crate::text::{Label, Template, label};

const DEPTH: &str = "depth";

#[derive(Clone)]
pub(crate) struct CallText {
    /// A field is an index into the names.
    template: Template<usize>,
    names: Vec<String>,
}

impl CallText {
    pub(crate) fn new(source: &str, recording: &Recording) -> Result<Self, Error> {
        let parameters =
            recording.calls.iter().flat_map(|call| &call.start.arguments).map(|(name, _)| &**name);
        let names: Vec<String> = parameters
            .chain([DEPTH])
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(Into::into)
            .collect();
        let placeholders: Vec<String> = names.iter().map(|name| format!("{{{name}}}")).collect();
        let placeholders: Vec<(&str, usize)> =
            placeholders.iter().map(String::as_str).zip(0..).collect();
        Ok(Self { template: Template::parse_with("the call text", source, &placeholders)?, names })
    }

    /// Returns `None` for a call of a function that lacks one of the parameters. `argument` words one by its place.
    pub(crate) fn fill(
        &self,
        call: &RecordedCall,
        argument: impl Fn(usize) -> String,
    ) -> Option<Label> {
        let place = |field: usize| {
            call.start.arguments.iter().position(|(name, _)| **name == self.names[field])
        };
        let is_known = |part: &TemplatePart<usize>| match *part {
            TemplatePart::Field(field) => place(field).is_some() || self.names[field] == DEPTH,
            TemplatePart::Text(_) => true,
        };
        let value = |field| {
            place(field).map_or_else(|| label![call.depth], |place| label![argument(place)])
        };
        self.template.parts().iter().all(is_known).then(|| self.template.fill(value))
    }
}
