//! What every label needs to know of the data.

use super::aliases::Aliases;
use super::labels::floats::Floats;
use super::labels::wording::{IN_A_BOX, Wording};
use super::sharing::Sharing;
use crate::analysis::ranges::Ranges;
use crate::analysis::structure::nodes::Nodes;
use crate::model::Style;
use crate::recording::model::Recording;
use crate::text::Pen;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct DataAnalysis {
    pub(crate) nodes: Nodes,
    pub(crate) ranges: Ranges,
    pub(crate) sharing: Sharing,
    pub(crate) aliases: Aliases,
    pub(crate) floats: Floats,
}

impl DataAnalysis {
    pub(crate) fn of(recording: &Recording, style: &Style) -> Self {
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

    pub(crate) fn wording<'a>(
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
