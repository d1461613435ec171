//! What a run draws, and when.
//!
//! Drawing makes no event of its own. Each shape and each move of a turtle has a time instead, which is
//! the number of events before it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{MOST_SHAPES, Recording};
use crate::canvas::{Canvas, CanvasShape, HexColor, Turtle};

/// A program may make a new turtle in every call, and they would hide its drawing.
const MOST_TURTLES_SHOWN: usize = 16;

/// One change, as a recording or a log gives it.
#[derive(Deserialize, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum DrawingChange {
    Draw(CanvasShape),
    Turtle {
        #[serde(default)]
        id: u32,
        #[serde(flatten)]
        turtle: Turtle,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        hidden: bool,
    },
    Background {
        color: HexColor,
    },
    /// A recorder has no room for more.
    Cut,
}

#[derive(Clone, Default)]
pub(crate) struct RecordedDrawing {
    pub(crate) canvas: Canvas,
    /// One for each shape.
    origins: Vec<Origin>,
    /// Each turtle's first state, and then its last at each time at which it has changed.
    turtles: BTreeMap<u32, Vec<TurtleState>>,
    pub(super) is_cut: bool,
}

#[derive(Clone, Copy)]
struct Origin {
    time: usize,
    call: Option<usize>,
}

#[derive(Clone, Copy)]
struct TurtleState {
    time: usize,
    turtle: Turtle,
    is_hidden: bool,
}

impl RecordedDrawing {
    /// `call` is the one that is running.
    pub(super) fn add(&mut self, change: DrawingChange, time: usize, call: Option<usize>) {
        match change {
            _ if self.is_cut => {}
            DrawingChange::Draw(shape) if self.origins.len() < MOST_SHAPES => {
                self.canvas.shapes.push(shape);
                self.origins.push(Origin { time, call });
            }
            DrawingChange::Draw(_) | DrawingChange::Cut => {
                // Where the turtles go from here on is not known.
                for states in self.turtles.values_mut() {
                    let hidden =
                        states.last().map(|&it| TurtleState { time, is_hidden: true, ..it });
                    states.extend(hidden);
                }
                self.is_cut = true;
            }
            DrawingChange::Turtle { id, turtle, hidden } => {
                let states = self.turtles.entry(id).or_default();
                let has_started = states.len() > 1;
                states.pop_if(|last| has_started && last.time == time);
                states.push(TurtleState { time, turtle, is_hidden: hidden });
            }
            DrawingChange::Background { color } => self.canvas.background = Some(color),
        }
    }

    /// Returns the changes that make this drawing, in order, each with its time.
    pub(crate) fn changes(&self) -> Vec<(usize, DrawingChange)> {
        let background =
            self.canvas.background.map(|color| (0, DrawingChange::Background { color }));
        let shapes = self.canvas.shapes.iter().cloned().map(DrawingChange::Draw);
        let shapes = self.origins.iter().map(|origin| origin.time).zip(shapes);
        let turtles = self.turtles.iter().flat_map(|(&id, states)| {
            states.iter().map(move |&TurtleState { time, turtle, is_hidden }| {
                (time, DrawingChange::Turtle { id, turtle, hidden: is_hidden })
            })
        });
        let mut changes: Vec<_> = background.into_iter().chain(shapes).chain(turtles).collect();
        changes.sort_by_key(|&(time, _)| time);
        changes
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.origins.is_empty()
    }

    /// Counts the shapes that are drawn before the last of so many events.
    pub(crate) fn drawn_within(&self, events: usize) -> usize {
        self.origins.partition_point(|origin| origin.time < events)
    }

    /// Returns the shapes that are drawn after the first of these events, and before the last.
    pub(crate) fn drawn_between(&self, events: &Range<usize>) -> Range<usize> {
        let first = self.drawn_within(events.start + 1);
        first..self.drawn_within(events.end).max(first)
    }

    /// Returns the turtles that can be seen at the last of so many events. The latest to move come first.
    pub(crate) fn turtles_at(&self, events: usize) -> Vec<Turtle> {
        let state_then = |states: &Vec<TurtleState>| {
            states[..states.partition_point(|state| state.time < events)].last().copied()
        };
        let mut shown: Vec<TurtleState> = self.turtles.values().filter_map(state_then).collect();
        if shown.is_empty() {
            // Python makes its turtle only when that first moves. Until then, it waits where it starts.
            shown.extend(self.turtles.values().map(|states| states[0]).min_by_key(|it| it.time));
        }
        shown.retain(|state| !state.is_hidden);
        shown.sort_by_key(|state| std::cmp::Reverse(state.time));
        shown.into_iter().take(MOST_TURTLES_SHOWN).map(|state| state.turtle).collect()
    }
}

impl Recording {
    /// Returns the shapes that a call and its callees draw.
    pub(crate) fn drawn_by(&self, call: usize) -> Range<usize> {
        let call = &self.calls[call];
        let end = if call.finish.is_some() { call.life.end } else { usize::MAX };
        self.drawing.drawn_between(&(call.life.start..end))
    }

    /// Returns the number of the call that draws a shape. What a helper draws counts as its caller's.
    pub(crate) fn drawer_of(&self, shape: usize) -> Option<u64> {
        let drawer = self.drawing.origins[shape].call.map(|call| &self.calls[call]);
        let mut callers = std::iter::successors(drawer, |call| Some(&self.calls[call.parent?]));
        callers.find(|call| !call.start.is_helper).map(|call| call.number)
    }
}
