//! Remembers what was shortened while a step was worded, so that the player can open it in full.

use std::cell::RefCell;

use indexmap::IndexSet;

use crate::model::CutText;
use crate::text::label;

/// Data may hold itself, so even a value in full has a limit.
pub(crate) const IN_FULL: usize = 4000;

#[derive(Default)]
pub(crate) struct CutTexts(RefCell<IndexSet<CutText>>);

impl CutTexts {
    pub(crate) fn add(&self, shown: &str, whole: &str) {
        if shown != whole {
            self.0.borrow_mut().insert(CutText { shown: label![shown], whole: label![whole] });
        }
    }

    pub(crate) fn take(&self) -> Vec<CutText> {
        self.0.take().into_iter().collect()
    }
}
