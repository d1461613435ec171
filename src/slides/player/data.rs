//! The steps, in the form that the player's script reads. `recording.js` declares the same types.
//!
//! Steps repeat the same few labels, frames and piles of disks, so each is stored once, by index.

use std::hash::Hash;

use serde::Serialize;

use super::drawing::PlayerDrawing;
use super::pictures::PlayerPictures;
use crate::model::picture::{CutText, DataPane};
use crate::model::{FrameRow, LineStep, Node, Room, Run, RunEvent, Scene, Step, Subject, Tint};
use crate::puzzle::Rod;
use crate::text::{Label, label, printable};
use crate::view::text::timeline::bars::{self, Bar};

/// Each step looks up dozens of labels, and the usual hash would take a tenth of the time.
type IndexSet<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayerData {
    labels: IndexSet<Label>,
    frames: IndexSet<FrameData>,
    pictures: Option<PlayerPictures>,
    drawing: Option<PlayerDrawing>,
    /// The label of its prompt, and each field's name and answer.
    questions: IndexSet<(usize, Vec<(String, String)>)>,
    /// The labels of each text that a step shortens, as it is shown and in full.
    cut_texts: IndexSet<Vec<[usize; 2]>>,
    /// The index of those that every step shows.
    lasting_cut_texts: usize,
    piles: IndexSet<[Vec<u32>; 3]>,
    /// All that is printed, with its control characters spelled out.
    output: String,
    /// The steps by calls, and then any steps by lines.
    steps: StepsData,
    lines: LinesData,
    calls: Calls,
    wordings: Vec<BoxWords>,
    pub(super) rods: Option<RodsData>,
    /// `move` or `call`.
    time_unit: &'static str,
    /// The frames of the last step, with their indices. Most of them are those of the next step too.
    #[serde(skip)]
    last_stack: Vec<(FrameRow, usize)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RodsData {
    pub(super) names: [String; 3],
    pub(super) pitch: f64,
    pub(super) disk_height: f64,
    /// Where the rods start and end, from the top of their picture.
    pub(super) extent: [f64; 2],
}

/// The frame below and the depth. Then the labels of the call, of where it stands, of its variables, and of
/// where it stands without what it does next. Last come its statement and variables in full, if they are cut.
type FrameData = (Option<usize>, Option<u32>, usize, usize, usize, usize, Vec<usize>);

/// A list for each property, with an entry for each step, so that no key is repeated.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct StepsData {
    /// The innermost frame.
    top: Vec<Option<usize>>,
    /// The frame that has just returned.
    leaving: Vec<Option<usize>>,
    question: Vec<Option<usize>>,
    cut_texts: Vec<usize>,
    /// The label of the running file's name.
    file: Vec<usize>,
    /// The node of the tree to keep in sight.
    call: Vec<usize>,
    story: Vec<[usize; 2]>,
    counters: Vec<[usize; 3]>,
    /// The piles of disks, or how much of the output is printed, as JavaScript counts it.
    scene: Vec<usize>,
    line: Vec<Option<usize>>,
    function_line: Vec<usize>,
    /// The counts are text, since they can be too large for a number.
    moves: Vec<String>,
    calls: Vec<String>,
    /// The place on the timeline, from 0 to 1.
    time: Vec<f32>,
}

/// A list for each property, with an entry for each step by lines.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct LinesData {
    moment: Vec<usize>,
    starts_a_visit: Vec<bool>,
}

/// How much of the output is printed, in bytes and as JavaScript counts it.
#[derive(Default)]
struct Printed {
    bytes: usize,
    length: usize,
}

/// A list for each property, with an entry for each call.
#[derive(Default, Serialize)]
struct Calls {
    level: Vec<u32>,
    depth: Vec<Option<u32>>,
    /// The steps at which it starts and ends.
    life: Vec<[usize; 2]>,
    /// The call's full name before it is done, and after.
    names: Vec<[usize; 2]>,
    /// What its box says of data, in full: as it starts, and once it is done.
    data: Vec<[Vec<usize>; 2]>,
    look: Vec<&'static str>,
    /// The range of the drawing's shapes that it and its callees draw.
    shapes: Vec<[u32; 2]>,
}

/// One way to word the boxes of the tree.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BoxWords {
    lines: Vec<Vec<usize>>,
    outcome_lines: Vec<u8>,
    key: usize,
}

impl PlayerData {
    pub(super) fn new(run: &Run, subject: &dyn Subject, room: Room, bars: &[Bar]) -> Self {
        let mut data = Self { time_unit: run.captions.time_unit.noun(), ..Self::default() };
        run.calls.iter().for_each(|call| data.add_call(call));
        data.add_wording(run);
        data.place_events(run, bars);
        let (mut panes, mut printed) = (Vec::new(), Printed::default());
        for step in subject.slide_steps(room) {
            let new = printed.advance_to(&step.scene);
            data.output += &new;
            panes.push(data.add(step, printed.length));
        }
        let mut printed = Printed::default();
        let by_lines = subject.by_lines().into_iter().flat_map(|it| it.slide_line_steps(room));
        for LineStep { step, moment, starts_a_visit } in by_lines {
            printed.advance_to(&step.scene);
            panes.push(data.add(step, printed.length));
            data.lines.moment.push(moment);
            data.lines.starts_a_visit.push(starts_a_visit);
        }
        data.pictures = PlayerPictures::of(&panes);
        data
    }

    fn add_call(&mut self, Node { level, depth, life, names, face, shapes, .. }: &Node) {
        let mut index = |line: &Label| index_in(&mut self.labels, line.clone());
        self.calls
            .data
            .push(names.data.each_ref().map(|lines| lines.iter().map(&mut index).collect()));
        let names = [&names.without_outcome, &names.whole];
        self.calls.names.push(names.map(|name| index_in(&mut self.labels, name.clone())));
        self.calls.level.push(*level);
        self.calls.depth.push(*depth);
        self.calls.shapes.push([shapes.start, shapes.end]);
        self.calls.life.push([life.start, life.end]);
        self.calls.look.push(match face.tint {
            _ if face.folded => "folded",
            Some(Tint::Raised) => "raised",
            Some(Tint::Cached) => "cached",
            Some(Tint::Repeated) | None => "",
        });
    }

    pub(super) fn add_wording(&mut self, run: &Run) {
        let mut index = |label: &Label| index_in(&mut self.labels, label.clone());
        let faces = || run.calls.iter().map(|call| &call.face);
        self.wordings.push(BoxWords {
            lines: faces().map(|face| face.lines.iter().map(&mut index).collect()).collect(),
            outcome_lines: faces().map(|face| face.outcome_lines).collect(),
            key: index(&run.key),
        });
    }

    /// Finds each step in the tree and on the timeline.
    fn place_events(&mut self, run: &Run, bars: &[Bar]) {
        let (mut stack, mut call, mut time, length) = (Vec::new(), 0, 0.0, bars::length(bars));
        self.steps.call.push(call);
        self.steps.time.push(0.0);
        for entry in &run.events {
            (call, time) = match *entry {
                RunEvent::Enter(entered) => {
                    stack.push(entered);
                    (entered, bars[entered].start)
                }
                RunEvent::Move | RunEvent::Print(_) => match stack.last() {
                    Some(&running) => (running, bars[running].moment.max(time)),
                    None => (call, time),
                },
                RunEvent::Pause => (stack.last().copied().unwrap_or(call), time),
                RunEvent::Leave(left) => {
                    stack.pop();
                    (left, bars[left].end)
                }
                RunEvent::Folded(folded) => (folded, bars[folded].end),
            };
            self.steps.call.push(call);
            self.steps.time.push((time / length) as f32);
        }
    }

    /// Gives the index of its innermost frame.
    fn add_stack(&mut self, frames: Vec<FrameRow>) -> Option<usize> {
        let unchanged =
            self.last_stack.iter().zip(&frames).take_while(|((old, _), new)| old == *new);
        self.last_stack.truncate(unchanged.count());
        for frame in frames.into_iter().skip(self.last_stack.len()) {
            let index = self.add_frame(self.last_stack.last().map(|&(_, below)| below), &frame);
            self.last_stack.push((frame, index));
        }
        self.last_stack.last().map(|&(_, top)| top)
    }

    fn add_frame(&mut self, below: Option<usize>, frame: &FrameRow) -> usize {
        let variables = Label::joined(frame.variables.iter().cloned(), ", ");
        let mut index = |words: &Label| {
            self.labels
                .get_index_of(words)
                .unwrap_or_else(|| index_in(&mut self.labels, words.clone()))
        };
        let call = index(&frame.call);
        let (standing, variables, so_far) = if frame.statement.is_empty() {
            (index(&frame.resume_point()), index(&variables), index(&frame.now))
        } else {
            let statement = index(&frame.statement);
            (statement, index(&variables), statement)
        };
        let in_full =
            frame.in_full.iter().map(|words| index_in(&mut self.labels, words.clone())).collect();
        index_in(&mut self.frames, (below, frame.depth, call, standing, variables, so_far, in_full))
    }

    pub(super) fn add_lasting_cut_texts(&mut self, texts: Vec<CutText>) {
        self.lasting_cut_texts = self.add_cut_texts(texts);
    }

    fn add_cut_texts(&mut self, texts: Vec<CutText>) -> usize {
        let pair = |it: CutText| [it.shown, it.whole].map(|text| index_in(&mut self.labels, text));
        index_in(&mut self.cut_texts, texts.into_iter().map(pair).collect())
    }

    /// Gives back the step's data, which is laid out once all steps are known.
    fn add(&mut self, mut step: Step, printed: usize) -> DataPane {
        if let Some(view) = &step.drawing {
            self.drawing.get_or_insert_with(|| PlayerDrawing::new(view.canvas)).add_step(view);
        }
        step.cut_texts.append(&mut step.data.cut_texts);
        let top = self.add_stack(step.frames);
        let leaving = step.leaving.as_ref().map(|frame| self.add_frame(top, frame));
        let question = step.question.map(|it| (index_in(&mut self.labels, it.prompt), it.fields));
        let cut_texts = self.add_cut_texts(step.cut_texts);
        self.steps.cut_texts.push(cut_texts);
        self.steps.leaving.push(leaving);
        self.steps.question.push(question.map(|it| index_in(&mut self.questions, it)));
        self.steps.file.push(index_in(&mut self.labels, label![step.file.unwrap_or("Code")]));
        let scene = match &step.scene {
            Scene::Rods { rods, .. } => {
                index_in(&mut self.piles, Rod::ALL.map(|rod| rods.disks(rod)))
            }
            Scene::Output(_) | Scene::Empty => printed,
        };
        self.steps.top.push(top);
        self.steps.story.push(step.story.map(|sentence| index_in(&mut self.labels, sentence)));
        self.steps
            .counters
            .push(step.counters.map(|counter| index_in(&mut self.labels, label![counter])));
        self.steps.scene.push(scene);
        self.steps.line.push(step.testing_line.or(step.line));
        self.steps.function_line.push(step.function_line);
        self.steps.moves.push(step.moves.to_string());
        self.steps.calls.push(step.calls.to_string());
        step.data
    }
}

impl Printed {
    /// Gives the text that is new.
    fn advance_to(&mut self, scene: &Scene) -> String {
        let Scene::Output(output) = scene else { return String::new() };
        let new = safe_output(output.get(self.bytes..).unwrap_or_default());
        self.bytes = self.bytes.max(output.len());
        self.length += new.encode_utf16().count();
        new
    }
}

/// A page can show line ends and tabs as they are.
fn safe_output(text: &str) -> String {
    let safe_line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.replace("\r\n", "\n").split('\n').map(safe_line).collect::<Vec<_>>().join("\n")
}

impl Serialize for Label {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.spans().map(|(text, accent)| (text, accent.map(|accent| accent as u8))),
        )
    }
}

fn index_in<T: Eq + Hash>(table: &mut IndexSet<T>, value: T) -> usize {
    table.insert_full(value).0
}
