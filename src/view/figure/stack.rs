//! The frames on the stack, each with the point where it will resume, beside the scene.

use std::ops::Range;

use super::drawing::{Anchor, Drawing, Rect};
use super::font::{EM, Font, LINE_HEIGHT};
use super::measure::{line_height, text_width, widest};
use super::rods::RodsLayout;
use super::{Sheet, listing};
use crate::model::{FrameRow, Scene, Snapshot};
use crate::text::{Label, label};
use crate::view::palette::Paint;

/// Room for depths of two digits.
const AXIS: f64 = 2.0 * EM;
const PADDING: f64 = 0.6 * EM;
/// A deeper stack takes one line a frame.
const MOST_TALL_ROWS: usize = 8;
const MOST_ROWS_IN_A_COLUMN: usize = 32;
const ACTION_FONT: Font = Font::BODY.sized(1.25 * EM);
const OUTPUT_ROWS: usize = 8;

pub(crate) fn sheet(snapshot: &Snapshot) -> Sheet {
    let Snapshot { step, slots: count, .. } = snapshot;
    let slots = Slots::new(&step.frames, *count <= MOST_TALL_ROWS);
    let rows = count.div_ceil(count.div_ceil(MOST_ROWS_IN_A_COLUMN));
    let columns: Vec<Drawing> = (0..*count)
        .step_by(rows)
        .map(|first| slots.draw(&step.frames, first..(first + rows).min(*count)))
        .collect();
    let (stack_height, column_pitch) = (columns[0].height, columns[0].width + 0.5 * EM);
    let (scene, action) = match &step.scene {
        Scene::Rods { puzzle, rods, moved } => {
            let layout = RodsLayout::new(puzzle, (stack_height - 6.0 * EM).max(12.0 * EM));
            (layout.draw(rods, *moved), snapshot.action.clone())
        }
        Scene::Output("") | Scene::Empty => Default::default(),
        Scene::Output(printed) => {
            (listing::output(printed, printed.lines().take(OUTPUT_ROWS).count(), 0.0), label![""])
        }
    };

    let scene_left = columns.len() as f64 * column_pitch + EM;
    let scene_width = scene.width.max(text_width(&action, ACTION_FONT));
    let height = stack_height.max(scene.height + 2.0 * EM);
    let footer = label![snapshot.summary];
    let width = (scene_left + scene_width).max(text_width(&footer, Font::MUTED));
    let mut body = Drawing::new(width, height + 2.0 * EM);
    let left = if scene.shapes.is_empty() { (width - scene_left) / 2.0 } else { 0.0 };
    for (index, column) in columns.into_iter().enumerate() {
        body.place(
            column,
            (left + index as f64 * column_pitch, (height - stack_height) / 2.0),
            1.0,
        );
    }
    let scene_top = (height - scene.height) / 2.0 + EM;
    body.text(
        (scene_left + scene_width / 2.0, scene_top - EM),
        Anchor::Middle,
        ACTION_FONT,
        action,
    );
    let scene_corner = (scene_left + (scene_width - scene.width) / 2.0, scene_top);
    body.place(scene, scene_corner, 1.0);
    body.text((width / 2.0, height + 1.3 * EM), Anchor::Middle, Font::MUTED, footer);
    let (title, remarks) = (snapshot.position.clone(), snapshot.remarks.clone());
    Sheet { title, description: snapshot.description(), body, remarks, ..Sheet::default() }
}

/// A place for each frame that the stack can ever hold. The empty ones show how few that is.
pub(crate) struct Slots {
    axis: f64,
    call_width: f64,
    width: f64,
    tall: bool,
    /// The heights of a call's line and of its resume point's.
    lines: [f64; 2],
}

impl Slots {
    /// Slots with room for any of these frames, on two lines if `tall`.
    pub(crate) fn new<'a>(
        frames: impl IntoIterator<Item = &'a FrameRow> + Clone,
        tall: bool,
    ) -> Self {
        let frames = || frames.clone().into_iter();
        let call_width = widest(frames().map(|frame| &frame.call), Font::BODY);
        let resume_width =
            widest(&frames().map(FrameRow::resume_point).collect::<Vec<_>>(), Font::BODY);
        let text_width =
            if tall { call_width.max(resume_width) } else { call_width + 0.5 * EM + resume_width };
        let axis = if frames().any(|frame| frame.depth >= Some(100)) { 2.0 * AXIS } else { AXIS };
        let tallest = |line: fn(&FrameRow) -> &Label| {
            frames().map(|frame| line_height(line(frame))).fold(LINE_HEIGHT, f64::max)
        };
        let lines = [tallest(|frame| &frame.call), tallest(|frame| &frame.next)];
        Self { axis, call_width, width: text_width + 2.0 * PADDING, tall, lines }
    }

    /// The slots for the frames with these indices, one below the other.
    pub(crate) fn draw(&self, frames: &[FrameRow], indices: Range<usize>) -> Drawing {
        let [call, resume] = self.lines;
        let (height, gap) = if self.tall {
            (call + resume + 0.7 * EM, 0.5 * EM)
        } else {
            (call.max(resume) + 0.2 * EM, 0.3 * EM)
        };
        let mut drawing =
            Drawing::new(self.axis + self.width + 2.0, indices.len() as f64 * (height + gap));
        let top_depth = frames.last().and_then(|top| top.depth).unwrap_or(0) as usize;
        for (row, index) in indices.enumerate() {
            let rect =
                Rect::new(self.axis, gap / 2.0 + row as f64 * (height + gap), self.width, height);
            let depth = match frames.get(index) {
                Some(frame) => frame.depth.map(|depth| label![depth]).unwrap_or_default(),
                None => label![top_depth + index + 1 - frames.len()],
            };
            drawing.text(
                (self.axis - 0.5 * EM, rect.at(0.5, 0.5).1),
                Anchor::End,
                Font::MUTED,
                depth,
            );
            match frames.get(index) {
                Some(frame) => self.draw_frame(&mut drawing, frame, rect),
                None => drawing.rounded_box(rect, 6.0, Paint::SLOT),
            }
        }
        drawing
    }

    fn draw_frame(&self, drawing: &mut Drawing, frame: &FrameRow, rect: Rect) {
        let (middle, y) = rect.at(0.5, 0.5);
        let left = self.axis + PADDING;
        let (paint, anchor, places) = if self.tall {
            (
                Paint::LIVE,
                Anchor::Middle,
                [(middle, y - self.lines[1] / 2.0), (middle, y + self.lines[0] / 2.0)],
            )
        } else {
            (Paint::LIVE_ROW, Anchor::Start, [(left, y), (left + self.call_width + 0.5 * EM, y)])
        };
        drawing.rounded_box(rect, 6.0, paint);
        for (at, words) in places.into_iter().zip([frame.call.clone(), frame.resume_point()]) {
            drawing.text(at, anchor, Font::BODY, words);
        }
    }
}
