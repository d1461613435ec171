//! An exception that is raised or caught, as JSON. It is a key of the event after it, so that a reader
//! which does not know it can pass over it.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::data::ChangesJson;
use crate::recording::model::{Exception, Stage};
use crate::value::{Kind, ValueText};

#[skip_serializing_none]
#[derive(Deserialize, Serialize)]
pub(super) struct ExceptionJson {
    is: Stage,
    value: Option<String>,
    by: Option<String>,
    file: Option<String>,
    line: Option<u32>,
    data: Option<ChangesJson>,
}

impl ExceptionJson {
    pub(super) fn of(exception: &Exception, data: Option<ChangesJson>) -> Self {
        let Exception { stage, value, by, file, line, .. } = exception;
        let [by, file] = [by, file].map(|name| name.as_deref().map(Into::into));
        Self { is: *stage, value: value.as_deref().map(Into::into), by, file, line: *line, data }
    }

    pub(super) fn into_parts(self) -> (Exception, Option<ChangesJson>) {
        let Self { is: stage, value, by, file, line, data } = self;
        let [by, file] = [by, file].map(|name| name.map(Into::into));
        let value = value.map(|text| ValueText::new(Kind::Exception, &text));
        (Exception { stage, call: None, value, by, file, line }, data)
    }
}
