//! What every label needs to know of the data.

use super::aliases::Aliases;
use super::floats::Floats;
use super::sharing::Sharing;
use super::wording::{IN_A_BOX, Wording};
use crate::analysis::ranges::Ranges;
use crate::analysis::structure::nodes::Nodes;
use crate::model::Style;
use crate::recording::model::Recording;
use crate::text::Pen;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct DataAnalysis {
    pub(super) nodes: Nodes,
    pub(super) ranges: Ranges,
    pub(super) sharing: Sharing,
    pub(super) aliases: Aliases,
    pub(super) floats: Floats,
}

impl DataAnalysis {
    pub(super) fn of(recording: &Recording, style: &Style) -> Self {
        let nodes = Nodes::of(recording);
        let ranges = Ranges::of(recording, &nodes);
        let is_exercise = style.exercise.is_some();
        let floats =
            if style.is_drawn && !is_exercise { Floats::of(recording) } else { Floats::default() };
        Self {
            sharing: Sharing::of(recording, &nodes, &ranges, is_exercise),
            aliases: Aliases::of(recording, &nodes),
            nodes,
            ranges,
            floats,
        }
    }

    pub(super) fn wording<'a>(
        &'a self,
        recording: &'a Recording,
        functions: &'a [Rc<str>],
        pen: Pen,
    ) -> Wording<'a> {
        let Self { sharing, aliases, floats, .. } = self;
        Wording {
            recording,
            functions,
            sharing,
            aliases,
            is_in_context: true,
            names_changing_data: true,
            floats,
            call_text: None,
            pen,
            columns: IN_A_BOX,
            keeps_values_whole: false,
        }
    }
}
