//! The puzzle as a subject for the views.

use std::io::{self, Write};

use super::wording::summary;
use super::{CallTree, Frame, Hanoi, call_tree, exercise, json, merged, trace};
use crate::error::Error;
use crate::model::diagram::Diagram;
use crate::model::exercise::Blanks;
use crate::model::worksheet::{Assignment, Topic};
use crate::model::{Captions, Exports, Mark, Room, Run, Stepping, Style, Subject, TimeUnit};

impl Subject for Hanoi {
    fn style(&self) -> &Style {
        &self.style
    }

    fn captions(&self) -> Captions {
        let (totals, summary) = (self.puzzle.totals(), summary(&self.puzzle));
        Captions {
            name: "Tower of Hanoi".into(),
            about: format!("the Tower of Hanoi with {summary}"),
            summary,
            remarks: Vec::new(),
            notes: Vec::new(),
            calls: totals.calls(),
            max_depth: totals.max_depth(),
            time_unit: TimeUnit::Move,
        }
    }

    fn size(&self, _: Room) -> u128 {
        self.view.shown(&self.puzzle).calls
    }

    fn run(&self, room: Room) -> Run {
        Blanks::in_view(self.style.exercise.as_ref(), |blanks| match room {
            Room::Line => exercise::trace(self, blanks),
            _ => call_tree::run(self, room, blanks),
        })
    }

    fn merged(&self) -> Result<Diagram, Error> {
        Ok(merged::diagram(self))
    }

    fn assignment(&self, _: Topic) -> Assignment {
        let root = self.prose().call(Frame::root(&self.puzzle));
        Assignment { code: self.code().lines, input: vec![root.plain()], ..Assignment::default() }
    }
}

impl Exports for Hanoi {
    fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        trace::write(self, out)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_tree(
            &CallTree::record(&self.puzzle, &self.view).map_err(io::Error::other)?,
            out,
        )
    }

    fn write_json_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_lines(&self.puzzle, &self.view, out)
    }

    fn write_stack_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let returning =
            if let Some(Mark::Return(number)) = self.style.at { Some(number) } else { None };
        json::write_stack(&self.puzzle, &self.moment(), returning, out)
    }
}
