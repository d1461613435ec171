//! Makes a [`Run`] from its events, in order.

use std::rc::Rc;

use super::{CallNames, Captions, Face, Mark, Node, Run, RunEvent};
use crate::text::Label;

pub(crate) struct RunBuilder {
    calls: Vec<Node>,
    events: Vec<RunEvent>,
    stack: Vec<usize>,
}

impl RunBuilder {
    pub(crate) fn with_room_for(calls: usize) -> Self {
        Self { calls: Vec::with_capacity(calls), events: Vec::new(), stack: Vec::new() }
    }

    /// The step that the events so far lead to.
    pub(crate) fn step(&self) -> usize {
        self.events.len()
    }

    pub(crate) fn enter(&mut self, node: Node) {
        let call = self.add(node, RunEvent::Enter);
        self.stack.push(call);
    }

    pub(crate) fn fold(&mut self, node: Node) {
        self.add(node, RunEvent::Folded);
    }

    pub(crate) fn make_move(&mut self) {
        self.events.push(RunEvent::Move);
    }

    pub(crate) fn pause(&mut self) {
        self.events.push(RunEvent::Pause);
    }

    pub(crate) fn print(&mut self, lines: Vec<Label>) {
        self.events.push(RunEvent::Print(lines.into()));
    }

    pub(crate) fn leave(&mut self) {
        let call = self.stack.pop().expect("only a call that was entered is left");
        self.events.push(RunEvent::Leave(call));
        self.calls[call].life.end = self.step();
    }

    /// The calls that were never left stay on the stack to the end.
    pub(crate) fn finish(mut self, captions: Captions, mark: Option<Mark>) -> Run {
        let last = self.step();
        self.stack.iter().for_each(|&call| self.calls[call].life.end = last + 1);
        Run {
            calls: self.calls,
            events: self.events,
            focus: 0..=last,
            mark,
            captions,
            key: Label::default(),
            inputs: Vec::new(),
            work: None,
        }
    }

    fn add(&mut self, node: Node, entry: fn(usize) -> RunEvent) -> usize {
        let call = self.calls.len();
        self.events.push(entry(call));
        let (level, life) = (self.stack.len() as u32, self.step()..self.step());
        self.calls.push(Node { level, life, ..node });
        call
    }
}

impl Node {
    /// A node for a [`RunBuilder`], which gives it its level and its life.
    pub(crate) fn new(
        depth: Option<u32>,
        timeline_position: Option<u64>,
        names: Rc<CallNames>,
        face: Face,
    ) -> Self {
        Self {
            level: 0,
            depth,
            life: 0..0,
            timeline_position,
            names,
            face,
            return_line: None,
            shapes: 0..0,
        }
    }
}
