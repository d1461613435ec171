//! The name of a piece of data, as the steps that lead to it.

use std::rc::Rc;

use crate::value::{ObjectId, Value};

/// An expression such as `state.board[2]`. The path of a method's receiver has no steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Path(Vec<PathStep>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PathStep {
    Variable(Rc<str>),
    /// A node that no variable is near to, and that is known only by its values.
    Node(ObjectId),
    Field(Rc<str>),
    /// An index may be negative, if it counts from a pointer into the middle of an array.
    Index(isize),
    Key(Value),
    Dereference,
}

impl Path {
    pub(crate) fn variable(name: impl Into<Rc<str>>) -> Self {
        Self(vec![PathStep::Variable(name.into())])
    }

    /// Adds a step. A field of the receiver is named like a variable.
    pub(crate) fn then(&self, step: PathStep) -> Self {
        match step {
            PathStep::Field(name) if self.0.is_empty() => Self::variable(name),
            step => Self([&self.0[..], &[step]].concat()),
        }
    }

    pub(crate) fn steps(&self) -> &[PathStep] {
        &self.0
    }

    /// Returns the variable, if the path is no more than that.
    pub(crate) fn as_variable(&self) -> Option<&str> {
        if let [PathStep::Variable(name)] = &self.0[..] { Some(name) } else { None }
    }

    /// Joins the variable and the fields as the source does. A saved recording names a row in this way.
    pub(crate) fn dotted(&self) -> String {
        let names = self.0.iter().filter_map(|step| match step {
            PathStep::Variable(name) | PathStep::Field(name) => Some(&**name),
            _ => None,
        });
        names.collect::<Vec<_>>().join(".")
    }

    /// Returns the steps before the first field or subscript.
    pub(crate) fn root(&self) -> &[PathStep] {
        let is_a_part =
            |it: &_| matches!(it, PathStep::Field(_) | PathStep::Index(_) | PathStep::Key(_));
        &self.0[..self.0.iter().position(is_a_part).unwrap_or(self.0.len())]
    }

    /// Counts the fields on the way. A static field such as `Maze.GRID` is one of its class.
    pub(super) fn fields(&self) -> usize {
        let fields = |step: &PathStep| match step {
            PathStep::Variable(name) => name.matches('.').count(),
            PathStep::Field(_) => 1,
            _ => 0,
        };
        self.0.iter().map(fields).sum()
    }
}
