//! All that is known at one step, from which its pictures are made.

use crate::analysis::ranges::Ranges;
use crate::analysis::structure::nodes::Nodes;
use crate::analysis::structure::writing::ValueWriter;
use crate::model::picture::Emphasis;
use crate::recording::data::{DataAtEvent, Datum};
use crate::recording::model::Recording;
use crate::text::{Label, label};

#[derive(Clone, Copy)]
pub(crate) struct StepContext<'a> {
    pub(crate) recording: &'a Recording,
    pub(crate) nodes: &'a Nodes,
    pub(crate) ranges: &'a Ranges,
    pub(crate) event: usize,
    pub(crate) now: DataAtEvent<'a>,
    /// At the step before.
    pub(crate) before: Option<DataAtEvent<'a>>,
    /// Outermost first.
    pub(crate) stack: &'a [usize],
    /// Puts a value into the form in which it is shown.
    pub(crate) format_value: &'a dyn Fn(&str) -> String,
}

impl StepContext<'_> {
    /// From the running call outwards.
    pub(super) fn frames(&self) -> impl Iterator<Item = (usize, Emphasis)> {
        let emphases = [Emphasis::Running].into_iter().chain(std::iter::repeat(Emphasis::Waiting));
        self.stack.iter().rev().copied().zip(emphases)
    }

    pub(super) fn written(&self, datum: &Datum, columns: usize) -> Label {
        self.words(&ValueWriter { moment: self.now, nodes: self.nodes }.value(datum, columns))
    }

    pub(super) fn words(&self, text: &str) -> Label {
        label![(self.format_value)(text)]
    }
}
