//! All that is known at one step, from which its pictures are made.

use std::cell::RefCell;

use crate::analysis::indices::CallState;
use crate::analysis::names::{Names, Path, StackNames};
use crate::analysis::shape::nodes::Nodes;
use crate::analysis::statement::ReadCell;
use crate::model::picture::{CutText, Emphasis};
use crate::present::labels::values::{ValueWriter, Written};
use crate::present::labels::wording::{IN_FULL, Wording};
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
    /// By lines, the cells that are about to be read. Changed variables are then marked too.
    pub(crate) reads: Option<&'a [ReadCell]>,
    /// Collects what the pictures shorten.
    pub(crate) cut_texts: Option<&'a RefCell<Vec<CutText>>>,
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
        if written.is_cut {
            self.note_cut(|| {
                [&written.text, &self.writer().value(value, IN_FULL).text].map(|it| self.words(it))
            });
        }
        written
    }

    pub(crate) fn is_read(&self, container: &Value, positions: &[isize]) -> bool {
        let mut reads = self.reads.into_iter().flatten();
        reads.any(|it| it.positions == positions && it.container == *container)
    }

    /// `texts` gives a text as it is shown, and in full.
    pub(crate) fn note_cut(&self, texts: impl FnOnce() -> [Label; 2]) {
        if let Some(cut_texts) = self.cut_texts {
            let [shown, whole] = texts();
            cut_texts.borrow_mut().extend(CutText::of(shown, whole));
        }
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
