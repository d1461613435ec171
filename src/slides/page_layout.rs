//! One 16:9 page for a step. Every part has the same size and place on each page, so that
//! nothing jumps.

use super::excerpts::Excerpts;
use crate::model::diagram::Diagram;
use crate::model::{Code, Scene, Step, Theme};
use crate::text::{Label, label, shortened};
use crate::view::figure::canvas::CanvasLayout;
use crate::view::figure::data::DataLayout;
use crate::view::figure::drawing::{Anchor, Drawing, Point, Rect};
use crate::view::figure::font::{EM, Font};
use crate::view::figure::measure::widest;
use crate::view::figure::rods::RodsLayout;
use crate::view::figure::slots::{SlotShape, Slots};
use crate::view::figure::{Figure, graph, listing};

pub(super) const WIDTH: f64 = 1280.0;
const HEIGHT: f64 = 720.0;

const SENTENCES: [Rect; 2] =
    [Rect::new(32.0, 18.0, 1216.0, 44.0), Rect::new(32.0, 62.0, 1216.0, 36.0)];
const TREE: Rect = Rect::new(24.0, 112.0, 850.0, 366.0);
const STACK: Rect = Rect::new(890.0, 142.0, 366.0, 420.0);
const COUNTERS: Rect = Rect::new(926.0, 580.0, 330.0, 120.0);
/// The band below the tree, which the code and the scene share.
const BAND: Rect = Rect::new(24.0, 490.0, 850.0, 214.0);
/// A drawing needs a taller band, which it shares with the code and the scene.
const TALL_BAND: Rect = Rect::new(24.0, 356.0, 850.0, 340.0);
const MOST_DRAWING_WIDTH: f64 = 470.0;
const NOTES: Rect = Rect::new(32.0, 702.0, 1216.0, 16.0);
const MOST_TALL_SLOTS: usize = 6;
/// A deeper stack shows its innermost frames.
const MOST_SLOTS: usize = 12;
const OUTPUT_ROWS: usize = 7;

struct Areas {
    tree: Rect,
    data: Rect,
    scene: Rect,
    code: Rect,
}

impl Areas {
    fn new(scene: &Scene, code: &Code) -> Self {
        let has_code = !code.lines.is_empty();
        let (scene, code) = match (scene, has_code) {
            (Scene::Rods { .. }, _) if has_code && !code.is_pseudocode => {
                (Rect { width: 320.0, ..BAND }, Rect { x: 354.0, width: 556.0, ..BAND })
            }
            (Scene::Rods { .. }, _) => {
                (Rect { width: 470.0, ..BAND }, Rect::new(514.0, 496.0, 360.0, 204.0))
            }
            (Scene::Output(_), true) => {
                (Rect { x: 614.0, width: 260.0, ..BAND }, Rect { width: 570.0, ..BAND })
            }
            (Scene::Empty, false) => {
                return Self {
                    tree: Rect { height: 592.0, ..TREE },
                    data: TREE,
                    scene: BAND,
                    code: BAND,
                };
            }
            _ => (BAND, BAND),
        };
        Self { tree: TREE, data: TREE, scene, code }
    }

    /// The drawing stands at the right end of the band.
    fn with_drawing(scene: &Scene, (width, _): Point) -> Self {
        let tree = Rect { height: TALL_BAND.y - TREE.y - 1.5 * EM, ..TREE };
        let left = Rect { width: TALL_BAND.width - width - EM, ..TALL_BAND };
        let share = if matches!(scene, Scene::Empty) { 1.0 } else { 0.6 };
        let code = Rect { height: share * left.height, ..left };
        let scene = Rect { y: code.y + code.height, height: left.height - code.height, ..left };
        Self { tree, data: tree, scene, code }
    }

    /// The data takes a part of the tree's room: below it or beside it, whichever leaves both larger.
    fn with_data(self, tree_size: Point, (width, height): Point) -> Self {
        const MOST_SHARE: f64 = 0.55;
        let room = self.tree;
        let tree_alone = scale_to_fit(tree_size, room);
        // Both get the same scale, unless the tree cannot use that room or the data would be hard to read.
        let share = |data: f64, tree: f64, room: f64| {
            let (equal, left_over) =
                ((room - EM) / (tree + data), (room - EM - tree_alone * tree) / data);
            (equal.max(left_over).clamp(0.85, 1.2) * data).min(MOST_SHARE * room)
        };
        let taken_width = share(width, tree_size.0, room.width);
        let taken_height = share(height, tree_size.1, room.height);
        let (right, bottom) = room.at(1.0, 1.0);
        let below = (
            Rect { height: room.height - taken_height - EM, ..room },
            Rect { y: bottom - taken_height - 0.5 * EM, height: taken_height, ..room },
        );
        let beside = (
            Rect { width: room.width - taken_width - EM, ..room },
            Rect { x: right - taken_width, width: taken_width, ..room },
        );
        let smaller_scale =
            |(tree, data)| scale_to_fit(tree_size, tree).min(scale_to_fit((width, height), data));
        let (tree, data) =
            if smaller_scale(below) >= smaller_scale(beside) { below } else { beside };
        Self { tree, data, ..self }
    }
}

/// The sizes at which the words of all pages fit.
pub(super) struct PageLayout {
    areas: Areas,
    sentence_fonts: [Font; 2],
    counter_font: Font,
    slots: Slots,
    slot_count: usize,
    code: Excerpts,
    output_width: f64,
    data: DataLayout,
    canvas: Option<CanvasLayout>,
    notes: (Label, Font),
}

impl PageLayout {
    pub(super) fn new(
        steps: &[&Step],
        tree: &Diagram,
        most_frames: usize,
        code: Code,
        notes: &[String],
    ) -> Self {
        let sentence_fonts =
            [(0, Font::STRONG.sized(32.0)), (1, Font::MUTED.sized(26.0))].map(|(line, font)| {
                shrunk(font, steps.iter().map(|step| &step.story[line]), SENTENCES[line].width)
            });
        let counters: Vec<Label> =
            steps.iter().flat_map(|step| &step.counters).map(|text| label![text]).collect();
        let widest_of =
            |width: &dyn Fn(&Step) -> f64| steps.iter().map(|step| width(step)).fold(0.0, f64::max);
        let data = DataLayout::new(steps.iter().map(|step| &step.data), DataLayout::SLIDE_WIDTH);
        let room = (MOST_DRAWING_WIDTH, TALL_BAND.height);
        let canvas = steps[0].drawing.as_ref().map(|view| CanvasLayout::new(view.canvas, room));
        let areas = match &canvas {
            Some(canvas) => Areas::with_drawing(&steps[0].scene, canvas.size),
            None => Areas::new(&steps[0].scene, &code),
        };
        // On one line, a frame with variables would be too wide to read.
        let has_variables =
            steps.iter().flat_map(|step| &step.frames).any(|frame| frame.variables.len() > 1);
        let is_tall = most_frames <= MOST_TALL_SLOTS || has_variables;
        let slot_count = most_frames.min(if is_tall { MOST_TALL_SLOTS } else { MOST_SLOTS });
        let notes = label![notes.join(" ")];
        Self {
            areas: if data.size().0 > 0.0 {
                areas.with_data(graph::draw(tree).size(), data.size())
            } else {
                areas
            },
            data,
            canvas,
            notes: (notes.clone(), shrunk(Font::MUTED, [&notes].into_iter(), NOTES.width)),
            sentence_fonts,
            counter_font: shrunk(Font::BODY.sized(28.0), counters.iter(), COUNTERS.width),
            slots: largest_slots(steps, slot_count, is_tall),
            slot_count,
            output_width: widest_of(&|step| match step.scene {
                Scene::Output(printed) => listing::output(printed, OUTPUT_ROWS, 14.0 * EM).width,
                _ => 0.0,
            }),
            code: Excerpts::new(steps, code),
        }
    }

    /// Whether the tree's text is at least 7 pt on a slide.
    pub(super) fn is_legible(&self, tree: &Diagram) -> bool {
        EM * scale_to_fit(graph::draw(tree).size(), self.areas.tree) * 960.0 / WIDTH >= 7.0
    }

    pub(super) fn draw(&self, step: &Step, tree: &Diagram, theme: Theme) -> Figure {
        let mut page = Drawing::new(WIDTH, HEIGHT);
        for ((sentence, font), area) in step.story.iter().zip(self.sentence_fonts).zip(SENTENCES) {
            page.text(area.at(0.0, 0.5), Anchor::Start, font, sentence.clone());
        }
        let above_stack = (STACK.at(0.55, 0.0).0, STACK.y - 16.0);
        page.text(above_stack, Anchor::Middle, Font::MUTED.sized(20.0), label!["the stack"]);
        fit(&mut page, graph::draw(tree), self.areas.tree);
        fit(&mut page, self.data.draw(&step.data), self.areas.data);
        if let Some((layout, view)) = self.canvas.as_ref().zip(step.drawing.as_ref()) {
            let (right, top) = TALL_BAND.at(1.0, 0.0);
            page.place(layout.draw(view), (right - layout.size.0, top), 1.0);
        }
        if let Some(file) = step.file {
            let above_code = (self.areas.code.x + 8.0, self.areas.code.y - 10.0);
            page.text(above_code, Anchor::Start, Font::MUTED, label![&*shortened(file, 60, "…")]);
        }
        page.text(NOTES.at(0.0, 0.5), Anchor::Start, self.notes.1, self.notes.0.clone());
        let first_slot =
            (step.frames.len() + step.leaving.iter().len()).saturating_sub(self.slot_count);
        fit(
            &mut page,
            self.slots.draw(
                &step.frames,
                step.leaving.as_ref(),
                first_slot..first_slot + self.slot_count,
            ),
            STACK,
        );
        fit(&mut page, self.draw_scene(&step.scene), self.areas.scene);
        fit(&mut page, self.code.draw(step), self.areas.code);
        for (row, counter) in step.counters.iter().enumerate() {
            let at = COUNTERS.at(0.0, (row as f64 + 0.5) / 3.0);
            page.text(at, Anchor::Start, self.counter_font, label![counter]);
        }
        let description = format!("{} {}.", step.story[1].plain(), step.counters.join("; "));
        Figure { title: step.story[0].plain(), description, drawing: page, theme }
    }

    fn draw_scene(&self, scene: &Scene) -> Drawing {
        match scene {
            Scene::Rods { puzzle, rods, moved } => {
                RodsLayout::new(puzzle, 8.0 * EM).draw(rods, *moved)
            }
            Scene::Output(printed) => listing::output(printed, OUTPUT_ROWS, self.output_width),
            Scene::Empty => Drawing::default(),
        }
    }
}

/// In the shape that gives their text the largest size on the page.
fn largest_slots(steps: &[&Step], count: usize, is_tall: bool) -> Slots {
    let frames = steps.iter().flat_map(|step| step.frames.iter().chain(&step.leaving));
    if !is_tall {
        return Slots::new(frames, SlotShape::OneLine);
    }
    let [tall, narrow] =
        [SlotShape::Tall, SlotShape::Narrow].map(|it| Slots::new(frames.clone(), it));
    let scale = |slots: &Slots| scale_to_fit(slots.draw(&[], None, 0..count).size(), STACK);
    if scale(&narrow) > scale(&tall) { narrow } else { tall }
}

/// The font, made smaller if any of the labels would pass `width`.
fn shrunk<'a>(font: Font, labels: impl Iterator<Item = &'a Label>, width: f64) -> Font {
    let size = font.size * (width / widest(labels, font)).min(1.0);
    font.sized((size * 10.0).floor() / 10.0)
}

fn scale_to_fit((width, height): Point, area: Rect) -> f64 {
    const MOST: f64 = 1.6;
    (area.width / width).min(area.height / height).min(MOST)
}

/// Puts a part at the top of its area, in the middle.
fn fit(page: &mut Drawing, part: Drawing, area: Rect) {
    if part.shapes.is_empty() {
        return;
    }
    let scale = scale_to_fit(part.size(), area);
    let left = area.x + (area.width - part.width * scale) / 2.0;
    page.place(part, (left, area.y), scale);
}
