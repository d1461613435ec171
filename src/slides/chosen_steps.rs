//! Choosing the steps that get a page.

use std::ops::Range;

use super::page_layout::PageLayout;
use crate::error::Error;
use crate::limit::Limit;
use crate::model::diagram::Diagram;
use crate::model::{Direction, Room, RunEvent, State, Step, Style, Subject};
use crate::view::figure::Figure;
use crate::view::{PAGE_LIMIT, run_within};

/// Every page has all that is drawn so far.
const DRAWING_LIMIT: Limit =
    Limit { output: "the drawings of a deck", most: 1 << 21, unit: "point" };

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Every {
    Move,
    Event,
    Line,
}

pub(crate) struct Pages<'a> {
    pub(super) title: String,
    pub(super) description: String,
    pub(super) style: &'a Style,
    tree: Diagram,
    /// For each node of the tree, the steps at which it is on the stack.
    lives: Vec<Range<usize>>,
    /// The steps that get a page, each with its number.
    chosen: Vec<(usize, Step<'a>)>,
    layout: PageLayout,
}

impl<'a> Pages<'a> {
    /// The first page shows the state before the part that was asked for.
    pub(crate) fn new(subject: &'a dyn Subject, every: Every, limit: Limit) -> Result<Self, Error> {
        let run = run_within(Some(PAGE_LIMIT), subject, Room::Pane)?;
        let gets_a_page = |&step: &usize| {
            step == *run.focus.start()
                || every == Every::Event
                || matches!(
                    run.events[step - 1],
                    RunEvent::Move | RunEvent::Print(_) | RunEvent::Folded(_)
                )
        };
        let mut most_frames = 1;
        let mut measure = |step: &Step| {
            most_frames = most_frames.max(step.frames.len() + step.leaving.iter().len())
        };
        let chosen: Vec<_> = if let Some(lines) = subject.by_lines() {
            let steps = lines.slide_line_steps(Room::Pane);
            limit.check((steps.len() * run.calls.len()) as u128)?;
            steps.map(|it| (it.moment, it.step)).inspect(|(_, step)| measure(step)).collect()
        } else {
            let numbers: Vec<usize> = run.focus.clone().filter(gets_a_page).collect();
            limit.check((numbers.len() * run.calls.len()) as u128)?;
            let steps = subject.slide_steps(Room::Pane).inspect(measure).enumerate();
            steps.filter(|(number, _)| numbers.binary_search(number).is_ok()).collect()
        };
        let steps: Vec<&Step> = chosen.iter().map(|(_, step)| step).collect();
        let drawn = steps.iter().flat_map(|it| &it.drawing).map(|it| &it.canvas.shapes[..it.drawn]);
        DRAWING_LIMIT.check(drawn.flatten().map(|shape| shape.points.len() as u128).sum())?;
        let (captions, style) = (run.captions.clone(), subject.style());
        let lives = run.calls.iter().map(|call| call.life.clone()).collect();
        let tree = Diagram::call_tree(run, Direction::Down);
        Ok(Self {
            title: style.title_or(captions.name.clone()),
            style,
            description: super::describe(&captions),
            layout: PageLayout::new(&steps, &tree, most_frames, subject.code(), &captions.notes),
            lives,
            tree,
            chosen,
        })
    }

    pub(crate) fn is_legible(&self) -> bool {
        self.layout.is_legible(&self.tree)
    }

    pub(super) fn figures(self) -> impl Iterator<Item = Figure> {
        let Self { mut tree, lives, chosen, layout, style, .. } = self;
        chosen.into_iter().map(move |(number, step)| {
            for (node, life) in tree.nodes.iter_mut().zip(&lives) {
                node.face.state = Some(State::at_step(number, life));
            }
            layout.draw(&step, &tree, style.theme())
        })
    }
}
