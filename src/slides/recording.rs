//! Every step of a run, kept for playing back.

use std::ops::Range;

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::render::diagram::Diagram;
use crate::render::wording::summary;
use crate::render::{Label, Setting, Style, Wording, call_graph, narration};
use crate::trace::{CallTree, Event, Step, View, observe};

/// A larger tree shares a slide with the stack and the rods only if its nodes are compact.
const MOST_FULL_NODES: usize = 7;

pub(crate) struct Recording {
    pub(super) tree: CallTree,
    pub(super) style: Style,
    /// The start, then one step for each event.
    pub(super) steps: Vec<Step>,
    /// For each call, in the tree's order, the steps at which it is on the stack. A folded call's
    /// range is empty, and starts at its one step.
    pub(super) lives: Vec<Range<usize>>,
}

impl Recording {
    pub(crate) fn new(puzzle: &Puzzle, view: &View, style: &Style) -> Result<Self, Error> {
        let tree = CallTree::record(puzzle, view)?;
        let mut step = Step::start(puzzle);
        let (mut steps, mut lives, mut open) =
            (vec![step.clone()], Vec::<Range<usize>>::new(), Vec::new());
        observe(puzzle, view, |event| {
            let now = steps.len();
            match event {
                Event::Call(_) => {
                    open.push(lives.len());
                    lives.push(now..now);
                }
                Event::Folded(_) => lives.push(now..now),
                Event::Return(_) => lives[open.pop().expect("a return ends a call")].end = now,
                Event::Move(_) => {}
            }
            step.apply(event);
            steps.push(step.clone());
        });
        Ok(Self { tree, style: style.clone(), steps, lives })
    }

    pub(crate) fn description(&self) -> String {
        format!("Step through the Tower of Hanoi with {}.", summary(self.tree.puzzle()))
    }

    pub(super) fn wording(&self) -> Wording<'_> {
        Wording::new(self.tree.puzzle(), &self.style, Setting::Prose)
    }

    pub(super) fn diagram(&self) -> Diagram {
        let is_small = self.lives.len() <= MOST_FULL_NODES;
        // A move's own wording would not fit a node; the sentence has it.
        let call_text = self.style.call_text.clone().filter(|_| is_small);
        call_graph::tree(&self.tree, &Style { call_text, compact: !is_small, ..Style::new() })
    }

    /// What happened at a step, and what comes next.
    pub(super) fn sentences(&self, wording: &Wording, index: usize) -> [Label; 2] {
        let (step, next) =
            (&self.steps[index], self.steps.get(index + 1).and_then(|next| next.event));
        [narration::happened(wording, step), narration::upcoming(wording, step, next)]
    }
}
