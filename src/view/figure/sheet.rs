//! A drawing made into a finished figure: a title above, notes below, a margin all round.

use super::canvas::HALO;
use super::data::bars;
use super::drawing::{Anchor, Drawing, Rect};
use super::font::{EM, Font, LINE_HEIGHT};
use super::measure::{text_width, widest};
use crate::model::diagram::Key;
use crate::model::picture::Emphasis;
use crate::model::{Style, Theme};
use crate::text::{Label, label, wrapped};
use crate::view::palette::Paint;

const MARGIN: f64 = 0.75 * EM;
const LEGEND_ROW: f64 = 1.7 * EM;
const KEY_WIDTH: f64 = 2.0 * EM;

pub(crate) struct Figure {
    pub(crate) title: String,
    /// The picture in words, for screen readers.
    pub(crate) description: String,
    pub(crate) drawing: Drawing,
    pub(crate) theme: Theme,
}

/// A picture, and the words that go around it.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) title: String,
    pub(crate) description: String,
    pub(crate) body: Drawing,
    pub(crate) legend: Vec<(Key, String)>,
    pub(crate) remarks: Vec<String>,
}

impl Sheet {
    /// The picture and its notes, for a page that has a title of its own.
    pub(super) fn without_title(&self) -> Drawing {
        let notes = draw_legend(&self.legend, self.body.width)
            .above(draw_remarks(&self.remarks, self.body.width), 0.0);
        self.body.clone().above(notes, 0.0)
    }

    pub(crate) fn finish(self, style: &Style) -> Figure {
        let Self { title, description, body, legend, remarks } = self;
        let title = style.title_or(title);
        let heading = label![title];
        let size_to_fill = body.width / text_width(&heading, Font::STRONG.sized(1.0));
        let font = Font::STRONG
            .sized(size_to_fill.min(body.width / 40.0).clamp(1.2 * EM, 4.0 * EM).floor());
        let inner_width = body.width.max(text_width(&heading, font));
        let legend = draw_legend(&legend, inner_width);
        let remarks = draw_remarks(&remarks, inner_width);
        let width = inner_width.max(legend.width).max(remarks.width) + 2.0 * MARGIN;
        let body_top = if title.is_empty() { MARGIN } else { MARGIN + 1.2 * font.size + 0.6 * EM };
        let legend_top = body_top + body.height;
        let remarks_top = legend_top + legend.height;

        let mut drawing = Drawing::new(width, remarks_top + remarks.height + MARGIN);
        drawing.text((width / 2.0, MARGIN + 0.6 * font.size), Anchor::Middle, font, heading);
        for (part, top) in [(body, body_top), (legend, legend_top), (remarks, remarks_top)] {
            if !part.shapes.is_empty() {
                let left = (width - part.width) / 2.0;
                drawing.place(part, (left, top), 1.0);
            }
        }
        Figure { title, description, drawing, theme: style.theme() }
    }
}

/// The entries side by side, going on to a new row where they would pass `width`.
fn draw_legend(entries: &[(Key, String)], width: f64) -> Drawing {
    let mut legend = Drawing::default();
    let (mut x, mut y) = (0.0, 0.5 * EM + LEGEND_ROW / 2.0);
    for (key, meaning) in entries {
        let meaning = label![meaning];
        let entry_width = KEY_WIDTH + 0.5 * EM + text_width(&meaning, Font::BODY);
        if x > 0.0 && x + entry_width > width {
            (x, y) = (0.0, y + LEGEND_ROW);
        }
        let sample = Rect::new(x, y - 0.5 * EM, KEY_WIDTH, EM);
        let bar = Rect::new(x + KEY_WIDTH / 2.0 - 4.0, y - 2.0, 8.0, 14.0);
        match *key {
            Key::State(state) => legend.rounded_box(sample, 4.0, state.into()),
            Key::Tint(tint) => legend.rounded_box(sample, 4.0, tint.into()),
            Key::Emphasis(Emphasis::Running) => {
                legend.rounded_box(sample, 0.0, Paint::RUNNING_CELL);
                legend.rounded_box(sample, 0.0, Paint::RUNNING_OUTLINE);
            }
            Key::Emphasis(_) => legend.rounded_box(sample, 0.0, Paint::WAITING_CELL),
            Key::ChangedValue => {
                legend.rounded_box(sample, 0.0, Paint::CELL);
                legend.rounded_box(sample.inset(3.5), 0.0, Paint::CHANGED_OUTLINE);
            }
            Key::ReadValue => {
                legend.rounded_box(sample, 0.0, Paint::CELL);
                legend.rounded_box(sample.inset(2.5), sample.height / 2.0, Paint::READ_OUTLINE);
            }
            Key::ChangedBar => bars::draw_changed(&mut legend, bar, y - 11.0),
            Key::ReadBar => bars::draw_read(&mut legend, bar, y - 11.0),
            Key::ChangedLink => {
                let route = [sample.at(0.0, 0.5), sample.at(1.0, 0.5)];
                legend.arrow_with_head(&route, Paint::CHANGED_LINK, Paint::CHANGED, 6.0)
            }
            Key::Halo => {
                let line = [sample.at(0.15, 0.5), sample.at(0.85, 0.5)];
                legend.path(line, Paint::halo(HALO + 1.5));
                legend.path(line, Paint::pen(0, 1.5));
            }
            Key::Folded => legend.triangle(
                sample.at(0.5, 1.0),
                sample.at(0.5, 0.2),
                FOLD_MARK,
                1.4 * FOLD_MARK,
            ),
            Key::SolidEdge => {
                legend.arrow(&[sample.at(0.0, 0.5), sample.at(1.0, 0.5)], Paint::EDGE)
            }
            Key::DashedEdge => {
                legend.arrow(&[sample.at(0.0, 0.5), sample.at(1.0, 0.5)], Paint::DASHED_EDGE)
            }
        }
        legend.text((x + KEY_WIDTH + 0.5 * EM, y), Anchor::Start, Font::BODY, meaning);
        (legend.width, legend.height) = (legend.width.max(x + entry_width), y + LEGEND_ROW / 2.0);
        x += entry_width + EM;
    }
    legend
}

fn draw_remarks(remarks: &[String], width: f64) -> Drawing {
    let columns = (width / (0.6 * EM)).clamp(56.0, 100.0) as usize;
    let lines = remarks.iter().flat_map(|remark| wrapped(remark.split(' '), columns));
    let lines: Vec<Label> = lines.map(|line| label![line]).collect();
    let mut drawing = Drawing::new(widest(&lines, Font::BODY), 0.0);
    for (row, line) in lines.into_iter().enumerate() {
        drawing.height = 0.5 * EM + (row + 1) as f64 * LINE_HEIGHT;
        drawing.text((0.0, drawing.height - LINE_HEIGHT / 2.0), Anchor::Start, Font::BODY, line);
    }
    drawing
}

/// The height of the triangle that stands for the calls inside a folded one.
pub(super) const FOLD_MARK: f64 = 9.0;
