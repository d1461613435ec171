//! A place for each frame that the stack can ever hold. The empty ones show how few that is.

use std::ops::Range;

use super::drawing::{Anchor, Drawing, Rect};
use super::font::{EM, Font, LINE_HEIGHT};
use super::measure::{line_height, text_width};
use crate::model::FrameRow;
use crate::text::{Label, label};
use crate::view::palette::Paint;

/// Room for depths of two digits.
const AXIS: f64 = 2.0 * EM;
const PADDING: f64 = 0.6 * EM;
/// What a call and its variables may take of one line, before these go below it.
const MOST_COLUMNS: usize = 44;
const MOST_VARIABLE_LINES: usize = 3;

/// A line of a frame: what stands at its left, and what at its right.
type RowLine = [(Label, Font); 2];

pub(crate) struct Slots {
    axis: f64,
    width: f64,
    layout: RowLayout,
    line_heights: Vec<f64>,
    pub(crate) waiting_frames_are_pale: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SlotShape {
    OneLine,
    Tall,
    /// Tall, with the variables always below the call.
    Narrow,
}

#[derive(Clone, Copy, PartialEq)]
enum RowLayout {
    /// The call above its resume point.
    Centred,
    /// The call and its variables above its statement. The first two may share a line, unless it is narrow.
    Detailed { is_narrow: bool },
    /// On one line, with room of this width for the call.
    Flat(f64),
}

impl Slots {
    /// Slots with room for any of these frames, in this shape.
    pub(crate) fn new<'a>(
        frames: impl IntoIterator<Item = &'a FrameRow> + Clone,
        shape: SlotShape,
    ) -> Self {
        let tall = shape != SlotShape::OneLine;
        let frames = || frames.clone().into_iter();
        let width_of = |(label, font): &(Label, Font)| text_width(label, *font);
        let layout = if !tall {
            RowLayout::Flat(
                frames().map(|frame| text_width(&frame.call, Font::BODY)).fold(0.0, f64::max),
            )
        } else if frames().any(|frame| !frame.variables.is_empty() || !frame.statement.is_empty()) {
            RowLayout::Detailed { is_narrow: shape == SlotShape::Narrow }
        } else {
            RowLayout::Centred
        };
        let (mut width, mut line_heights) = (0.0, vec![LINE_HEIGHT; if tall { 2 } else { 1 }]);
        for lines in frames().map(|frame| layout.lines(frame)) {
            line_heights.resize(line_heights.len().max(lines.len()), LINE_HEIGHT);
            for ([left, right], height) in lines.iter().zip(&mut line_heights) {
                let before_right = match layout {
                    RowLayout::Flat(call_width) => call_width + 0.5 * EM,
                    _ => width_of(left) + if right.0.is_empty() { 0.0 } else { 1.5 * EM },
                };
                width = f64::max(width, before_right + width_of(right));
                *height = height.max(line_height(&left.0)).max(line_height(&right.0));
            }
        }
        let axis = if frames().any(|frame| frame.depth >= Some(100)) { 2.0 * AXIS } else { AXIS };
        Self {
            axis,
            width: width + 2.0 * PADDING,
            layout,
            line_heights,
            waiting_frames_are_pale: false,
        }
    }

    /// The slots for the frames with these indices, one below the other. A frame that is `leaving`
    /// keeps the slot after the last.
    pub(crate) fn draw(
        &self,
        frames: &[FrameRow],
        leaving: Option<&FrameRow>,
        indices: Range<usize>,
    ) -> Drawing {
        let (margin, spacing) = match self.layout {
            RowLayout::Flat(_) => (0.2 * EM, 0.3 * EM),
            _ => (0.7 * EM, 0.5 * EM),
        };
        let height = self.line_heights.iter().sum::<f64>() + margin;
        let mut drawing =
            Drawing::new(self.axis + self.width + 2.0, indices.len() as f64 * (height + spacing));
        let top_depth = frames.last().and_then(|top| top.depth).unwrap_or(0) as usize;
        for (row, index) in indices.enumerate() {
            let rect = Rect::new(
                self.axis,
                spacing / 2.0 + row as f64 * (height + spacing),
                self.width,
                height,
            );
            let depth = match frames.get(index) {
                Some(frame) => frame.depth.map(|depth| label![depth]).unwrap_or_default(),
                None => label![top_depth + index + 1 - frames.len()],
            };
            let beside = (self.axis - 0.5 * EM, rect.at(0.5, 0.5).1);
            drawing.text(beside, Anchor::End, Font::MUTED, depth);
            let live = if self.waiting_frames_are_pale && index + 1 < frames.len() {
                Paint::WAITING_CELL
            } else if self.line_heights.len() == 1 {
                Paint::LIVE_ROW
            } else {
                Paint::LIVE
            };
            match (frames.get(index), leaving.filter(|_| index == frames.len())) {
                (Some(frame), _) => self.draw_frame(&mut drawing, frame, rect, live),
                (None, Some(frame)) => self.draw_frame(&mut drawing, frame, rect, Paint::LEAVING),
                (None, None) => drawing.rounded_box(rect, 6.0, Paint::SLOT),
            }
        }
        drawing
    }

    fn draw_frame(&self, drawing: &mut Drawing, frame: &FrameRow, rect: Rect, paint: Paint) {
        drawing.rounded_box(rect, 6.0, paint);
        let lines = self.layout.lines(frame);
        let (middle, y) = rect.at(0.5, 0.5);
        let mut top = y - self.line_heights[..lines.len()].iter().sum::<f64>() / 2.0;
        let (start, end) = (rect.x + PADDING, rect.x + rect.width - PADDING);
        let places = match self.layout {
            RowLayout::Centred => [(middle, Anchor::Middle); 2],
            RowLayout::Detailed { .. } => [(start, Anchor::Start), (end, Anchor::End)],
            RowLayout::Flat(call_width) => {
                [start, start + call_width + 0.5 * EM].map(|x| (x, Anchor::Start))
            }
        };
        for (line, height) in lines.into_iter().zip(&self.line_heights) {
            for ((words, font), (x, anchor)) in line.into_iter().zip(places) {
                drawing.text((x, top + height / 2.0), anchor, font, words);
            }
            top += height;
        }
    }
}

impl RowLayout {
    fn lines(self, frame: &FrameRow) -> Vec<RowLine> {
        let plain = |words: Label| (words, Font::BODY);
        let alone = |part| [part, plain(Label::default())];
        let font = if frame.statement.is_empty() { Font::BODY } else { Font::CODE };
        let standing = (frame.standing(), font);
        let mut variables = frame.variable_lines(MOST_COLUMNS);
        if variables.len() > MOST_VARIABLE_LINES {
            variables.truncate(MOST_VARIABLE_LINES);
            variables[MOST_VARIABLE_LINES - 1].push(", …");
        }
        let call = plain(frame.call.clone());
        match (self, &variables[..]) {
            (RowLayout::Flat(_), [first, rest @ ..]) => {
                let more = if rest.is_empty() { "" } else { ", …" };
                vec![[call, (Label::joined([standing.0, label![first, more]], "  |  "), font)]]
            }
            (RowLayout::Flat(_), []) => vec![[call, standing]],
            (RowLayout::Detailed { is_narrow: false }, [only])
                if frame.call.columns() + only.columns() <= MOST_COLUMNS =>
            {
                vec![[call, plain(only.clone())], alone(standing)]
            }
            _ => [call]
                .into_iter()
                .chain(variables.into_iter().map(plain))
                .chain([standing])
                .map(alone)
                .collect(),
        }
    }
}
