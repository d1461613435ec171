//! The recording, in the form that the player's script reads. `views.js` declares the same types.
//!
//! Steps repeat the same few labels, frames and positions, so each is stored once, by index.

use std::collections::HashMap;
use std::hash::Hash;

use serde::Serialize;

use crate::figure::rods::Stand;
use crate::puzzle::Rod;
use crate::render::timeline::Bar;
use crate::render::wording::resume_phrase;
use crate::render::{Label, label, narration};
use crate::slides::Recording;
use crate::trace::Event;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data {
    labels: Vec<Vec<(String, Option<usize>)>>,
    frames: Vec<FrameData>,
    positions: Vec<[Vec<u32>; 3]>,
    steps: Vec<StepData>,
    lives: Vec<[usize; 2]>,
    rod_names: [String; 3],
    rod_pitch: f64,
    disk_height: f64,
    total_moves: String,
    max_depth: u32,
}

/// The caller's frame, the call in the tree, and the labels of the call and its resume point.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct FrameData(Option<usize>, usize, usize, usize);

/// The top frame, the call that the event is about, the two sentences, the position of the disks,
/// the line of code, the moves and calls so far, and the place on the timeline from 0 to 1.
#[derive(Serialize)]
struct StepData(Option<usize>, usize, usize, usize, usize, Option<usize>, String, String, f32);

impl Data {
    pub(super) fn new(recording: &Recording, stand: &Stand, bars: &[Bar]) -> Self {
        let (puzzle, wording) = (recording.tree.puzzle(), recording.wording());
        let call_of: HashMap<_, _> =
            recording.tree.calls().enumerate().map(|(index, call)| (call.frame(), index)).collect();
        let (mut labels, mut frames, mut positions) = (Table::new(), Table::new(), Table::new());
        let mut steps = Vec::new();
        for (index, step) in recording.steps.iter().enumerate() {
            let top = step.frames().fold(None, |caller, (frame, phase)| {
                let [call, resume] = [wording.call(frame), label![resume_phrase(frame, phase)]]
                    .map(|text| labels.index(text));
                Some(frames.index(FrameData(caller, call_of[&frame], call, resume)))
            });
            let running = step.stack.last().map_or(0, |frame| call_of[frame]);
            let (call, time) = match step.event {
                None => (0, 0.0),
                Some(Event::Call(_)) => (running, bars[running].start),
                Some(Event::Move(_)) => (running, bars[running].moment),
                Some(Event::Return(frame)) => (running, bars[call_of[&frame]].end),
                Some(Event::Folded(frame)) => (call_of[&frame], bars[call_of[&frame]].end),
            };
            let [happened, upcoming] =
                recording.sentences(&wording, index).map(|sentence| labels.index(sentence));
            let position = positions.index(Rod::ALL.map(|rod| step.rods.disks(rod)));
            let (line, time) = (narration::current_line(puzzle, step), (time / bars[0].end) as f32);
            steps.push(StepData(
                top,
                call,
                happened,
                upcoming,
                position,
                line,
                step.moves.to_string(),
                step.calls.to_string(),
                time,
            ));
        }
        let spans = |label: &Label| {
            label.spans().map(|(text, rod)| (text.into(), rod.map(|rod| rod as usize))).collect()
        };
        Self {
            labels: labels.entries.iter().map(spans).collect(),
            frames: frames.entries,
            positions: positions.entries,
            steps,
            lives: recording.lives.iter().map(|life| [life.start, life.end]).collect(),
            rod_names: puzzle.names().map(String::from),
            rod_pitch: stand.pitch,
            disk_height: stand.disk_height,
            total_moves: puzzle.totals().moves().to_string(),
            max_depth: puzzle.totals().max_depth(),
        }
    }
}

/// Distinct values, in the order in which they were first seen.
struct Table<T> {
    entries: Vec<T>,
    indices: HashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Table<T> {
    fn new() -> Self {
        Self { entries: Vec::new(), indices: HashMap::new() }
    }

    fn index(&mut self, value: T) -> usize {
        *self.indices.entry(value).or_insert_with_key(|value| {
            self.entries.push(value.clone());
            self.entries.len() - 1
        })
    }
}
