//! The frames on the stack, each with the point where it will resume, beside the rods.

use super::Figure;
use super::drawing::{Anchor, Drawing, EM, Font, LINE_HEIGHT, Rect};
use super::measure::{text_width, widest};
use super::rods::Stand;
use crate::puzzle::Puzzle;
use crate::render::palette::Paint;
use crate::render::stack::{depth_summary, describe, position};
use crate::render::wording::resume_phrase;
use crate::render::{Label, Setting, Style, Wording, label};
use crate::trace::{Moment, Step};

/// Room for the depth numbers.
const AXIS: f64 = 2.0 * EM;
const PADDING: f64 = 0.6 * EM;
/// A deeper stack takes one line a frame.
const MOST_TALL_ROWS: usize = 8;
const MOST_ROWS_IN_A_COLUMN: usize = 32;

pub(crate) fn figure(puzzle: &Puzzle, moment: &Moment, style: &Style) -> Figure {
    let wording = Wording::new(puzzle, style, Setting::Prose);
    let frames = frame_texts(&wording, moment.step());
    let depth = puzzle.totals().max_depth() as usize;
    let slots = Slots::new(&frames, depth <= MOST_TALL_ROWS);
    let rows = depth.div_ceil(depth.div_ceil(MOST_ROWS_IN_A_COLUMN));
    let columns: Vec<Drawing> = (0..depth)
        .step_by(rows)
        .map(|first| slots.draw(&frames, first..depth.min(first + rows)))
        .collect();
    let stack_height = columns[0].height;
    let rods = Stand::new(puzzle, (stack_height - 6.0 * EM).max(12.0 * EM))
        .draw(moment.rods(), Some(moment.current_move()));

    let action = wording.movement(moment.current_move());
    let action_font = Font::BODY.sized(1.25 * EM);
    let rods_left = columns.len() as f64 * (columns[0].width + 0.5 * EM) + EM;
    let rods_width = rods.width.max(text_width(&action, action_font));
    let height = stack_height.max(rods.height + 2.0 * EM);
    let footer = label![depth_summary(puzzle, moment)];
    let mut body = Drawing::new(
        (rods_left + rods_width).max(text_width(&footer, Font::MUTED)),
        height + 2.0 * EM,
    );
    for (index, column) in columns.into_iter().enumerate() {
        let left = index as f64 * (column.width + 0.5 * EM);
        body.place(column, (left, (height - stack_height) / 2.0), 1.0);
    }
    let rods_top = (height - rods.height) / 2.0 + EM;
    body.text((rods_left + rods_width / 2.0, rods_top - EM), Anchor::Middle, action_font, action);
    let rods_corner = (rods_left + (rods_width - rods.width) / 2.0, rods_top);
    body.place(rods, rods_corner, 1.0);
    body.text((body.width / 2.0, height + 1.3 * EM), Anchor::Middle, Font::MUTED, footer);
    Figure::new(position(puzzle, moment), describe(puzzle, moment), body, &[])
}

/// Each live frame's call and resume point, outermost first.
pub(crate) fn frame_texts(wording: &Wording, step: &Step) -> Vec<[Label; 2]> {
    step.frames()
        .map(|(frame, phase)| [wording.call(frame), label![resume_phrase(frame, phase)]])
        .collect()
}

/// A place for each frame that the stack can ever hold. The empty ones show how few that is.
pub(crate) struct Slots {
    call_width: f64,
    width: f64,
    tall: bool,
}

impl Slots {
    /// Slots with room for any of these frames, on two lines if `tall`.
    pub(crate) fn new(frames: &[[Label; 2]], tall: bool) -> Self {
        let [call_width, resume_width] =
            [0, 1].map(|part| widest(frames.iter().map(|frame| &frame[part]), Font::BODY));
        let text_width =
            if tall { call_width.max(resume_width) } else { call_width + 0.5 * EM + resume_width };
        Self { call_width, width: text_width + 2.0 * PADDING, tall }
    }

    /// The slots for the frames with these indices, one below the other.
    pub(crate) fn draw(&self, frames: &[[Label; 2]], indices: std::ops::Range<usize>) -> Drawing {
        let (height, gap) =
            if self.tall { (2.0 * LINE_HEIGHT + 0.7 * EM, 0.5 * EM) } else { (1.4 * EM, 0.3 * EM) };
        let mut drawing =
            Drawing::new(AXIS + self.width + 2.0, indices.len() as f64 * (height + gap));
        for (row, index) in indices.enumerate() {
            let rect = Rect::new(AXIS, gap / 2.0 + row as f64 * (height + gap), self.width, height);
            let (middle, y) = rect.at(0.5, 0.5);
            drawing.text((AXIS - 0.5 * EM, y), Anchor::End, Font::MUTED, label![index + 1]);
            let Some([call, resume]) = frames.get(index).cloned() else {
                drawing.rounded_box(rect, 6.0, Paint::SLOT);
                continue;
            };
            drawing.rounded_box(rect, 6.0, if self.tall { Paint::LIVE } else { Paint::LIVE_ROW });
            if self.tall {
                drawing.text((middle, y - LINE_HEIGHT / 2.0), Anchor::Middle, Font::BODY, call);
                drawing.text((middle, y + LINE_HEIGHT / 2.0), Anchor::Middle, Font::BODY, resume);
            } else {
                drawing.text((AXIS + PADDING, y), Anchor::Start, Font::BODY, call);
                drawing.text(
                    (AXIS + PADDING + self.call_width + 0.5 * EM, y),
                    Anchor::Start,
                    Font::BODY,
                    resume,
                );
            }
        }
        drawing
    }
}
