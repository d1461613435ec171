//! All that is known at one step, from which its pictures are made.

use crate::analysis::indices::CallState;
use crate::analysis::names::{Names, Path, StackNames};
use crate::analysis::shape::nodes::Nodes;
use crate::model::picture::Emphasis;
use crate::present::labels::cut_texts::IN_FULL;
use crate::present::labels::values::{ValueWriter, Written};
use crate::present::labels::wording::Wording;
use crate::recording::data::DataAtEvent;
use crate::text::{Label, label};
use crate::value::Value;

#[derive(Clone, Copy)]
pub(crate) struct StepContext<'a> {
    pub(crate) wording: Wording<'a>,
    pub(crate) nodes: &'a Nodes,
    pub(crate) now: DataAtEvent<'a>,
    /// Whatever differs from this moment is marked as changed.
    pub(crate) before: Option<DataAtEvent<'a>>,
    /// The outermost call comes first.
    pub(crate) stack: &'a [usize],
}

impl<'a> StepContext<'a> {
    pub(crate) fn names(&self) -> Names<'a> {
        Names { moment: self.now, nodes: self.nodes }
    }

    pub(crate) fn stack_names(&self) -> StackNames<'a> {
        StackNames::new(self.names(), self.stack)
    }

    pub(crate) fn writer(&self) -> ValueWriter<'a> {
        ValueWriter { moment: self.now, nodes: self.nodes }
    }

    pub(crate) fn name(&self, path: &Path) -> String {
        self.writer().name(path)
    }

    pub(crate) fn written(&self, value: &Value, columns: usize) -> Label {
        self.words(&self.write(value, columns).text)
    }

    pub(crate) fn write(&self, value: &Value, columns: usize) -> Written {
        let written = self.writer().value(value, columns);
        if let Some(cut_texts) = self.wording.cut_texts.filter(|_| written.is_cut) {
            let whole = self.writer().value(value, IN_FULL);
            cut_texts.add(&self.wording.finished(&written.text), &whole.text);
        }
        written
    }

    pub(crate) fn words(&self, text: &str) -> Label {
        label![&*self.wording.finished(text)]
    }
}

pub(super) fn emphasis(state: Option<CallState>) -> Emphasis {
    match state {
        None => Emphasis::None,
        Some(CallState::Waiting) => Emphasis::Waiting,
        Some(CallState::Running) => Emphasis::Running,
    }
}
