//! Whether an object's class is a part of its value.
//!
//! A student's `Cell` may stand for the model's `Node`. But in a tree of an expression, `Add(1, 2)` and
//! `Mul(1, 2)` differ only in their classes.

use std::collections::HashSet;
use std::sync::Arc;

use crate::assignment::Cases;
use crate::value::TestObject;

#[derive(Default)]
pub(super) struct Classes {
    /// A class that the course's helpers declare means the same in every program.
    in_helpers: HashSet<String>,
    of_model: HashSet<String>,
}

pub(super) enum ClassMatch {
    /// The class is the same, or may only have been renamed.
    Alike,
    Different,
    /// The student's class has the name of another of the model's, and no field tells the two apart.
    InDoubt,
}

impl Classes {
    pub(super) fn of(cases: &Cases) -> Arc<Self> {
        Arc::new(Self {
            in_helpers: cases.names_in_helpers.clone(),
            of_model: cases.names_in_model.clone(),
        })
    }

    pub(super) fn compare(&self, expected: &TestObject, got: &TestObject) -> ClassMatch {
        let names = [&expected.type_name, &got.type_name];
        let fields_tell_nothing =
            expected.field_names.is_empty() || expected.field_names == got.field_names;
        if expected.type_name == got.type_name {
            ClassMatch::Alike
        } else if names.iter().all(|&name| self.in_helpers.contains(name)) {
            ClassMatch::Different
        } else if fields_tell_nothing && self.of_model.contains(&got.type_name) {
            ClassMatch::InDoubt
        } else {
            ClassMatch::Alike
        }
    }
}
