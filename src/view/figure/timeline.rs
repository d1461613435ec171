//! Depth over time, as a figure.

use super::Sheet;
use super::drawing::{Anchor, Drawing, Rect};
use super::font::{EM, Font};
use super::measure::text_width;
use super::sheet::FOLD_MARK;
use crate::model::{Mark, Run};
use crate::text::label;
use crate::view::palette::Paint;
use crate::view::text::timeline::bars::{self, Bar, Durations};

/// What the picture is, for its description.
pub(crate) const PICTURE: &str = "Stack depth over time in a run";
/// The bars take this width unless a tick would get less than `LEAST_TICK_WIDTH`.
const WIDTH: f64 = 62.0 * EM;
const LEAST_TICK_WIDTH: f64 = 3.0;
const AXIS: f64 = 3.6 * EM;
const HEADING: f64 = 2.0 * EM;

pub(crate) fn sheet(run: &Run) -> Sheet {
    let (bars, depths) = (lay_out(run, WIDTH), run.depths());
    let rows = BarRows {
        count: depths.len(),
        height: (34.0 * EM / depths.len() as f64).clamp(1.5 * EM, 2.8 * EM),
    };
    let floor = rows.count as f64 * rows.height;
    let mut chart = Drawing::new(bars::length(&bars), floor);
    let now = bars::mark(run, &bars);
    // Behind the bars, so that it crosses no label.
    now.inspect(|&(_, x)| chart.path([(x, 0.0), (x, floor + 4.0)], Paint::GUIDE));
    rows.draw_bars(&mut chart, &bars);
    let labels = bars::labels(&bars, |label, bar| {
        text_width(label, Font::BODY) + 6.0 <= bar.end - bar.start
    });
    for (bar, label) in bars.iter().zip(labels) {
        chart.text(rows.rect_of(bar).at(0.5, 0.5), Anchor::Middle, Font::BODY, label);
    }

    let top = HEADING + FOLD_MARK;
    let width = AXIS + chart.width + 2.0;
    let mut body =
        Drawing::new(width, top + floor + if now.is_some() { 4.0 * EM } else { 1.8 * EM });
    body.text((width, 0.7 * EM), Anchor::End, Font::STRONG, label![bars::greatest_depth(run)]);
    if bars::shows_greatest_depth(run) {
        body.path([(AXIS, HEADING - 4.0), (width, HEADING - 4.0)], Paint::GUIDE);
    }
    body.text((AXIS - 0.6 * EM, 0.7 * EM), Anchor::End, Font::MUTED, label!["depth"]);
    for (level, depth) in depths.iter().enumerate() {
        let y = top + floor - (level as f64 + 0.5) * rows.height;
        let depth = depth.map(|depth| label![depth]).unwrap_or_default();
        body.text((AXIS - 0.6 * EM, y), Anchor::End, Font::MUTED, depth);
    }
    body.place(chart, (AXIS, top), 1.0);
    draw_axis(&mut body, run, &bars, top + floor, now);
    let (title, remarks) = (run.captions.headline(), run.captions.remarks.clone());
    Sheet { title, description: run.describe(PICTURE), body, legend: run.legend(), remarks }
}

/// The bars, stretched to `width` if their ticks then have room.
pub(crate) fn lay_out(run: &Run, width: f64) -> Vec<Bar<'_>> {
    let durations = |tick: f64| Durations {
        call_or_return: 0.22 * tick,
        tick,
        fold: 2.0 * tick,
        spacing: 0.1 * tick,
    };
    let ticks = bars::length(&bars::bars(run, &durations(1.0)));
    bars::bars(run, &durations((width / ticks).max(LEAST_TICK_WIDTH)))
}

/// One for each level, from the bottom up.
pub(crate) struct BarRows {
    pub(crate) count: usize,
    pub(crate) height: f64,
}

impl BarRows {
    /// Each bar is a group of the class `call`, in the order of the call tree's nodes.
    pub(crate) fn draw_bars(&self, drawing: &mut Drawing, bars: &[Bar]) {
        for bar in bars {
            let rect = self.rect_of(bar);
            drawing.group("call", |drawing| {
                drawing.rounded_box(rect, 4.0, Paint::of(&bar.call.face));
                if bar.call.face.folded && bar.call.life.is_empty() {
                    let (x, y) = rect.at(0.5, 0.0);
                    let half_width = (1.4 * FOLD_MARK).min(rect.width / 2.0);
                    drawing.triangle((x, y), (x, y - FOLD_MARK), FOLD_MARK, half_width);
                }
            });
        }
    }

    fn rect_of(&self, bar: &Bar) -> Rect {
        let rows_above = (self.count - 1 - bar.call.level as usize) as f64;
        Rect::new(bar.start, rows_above * self.height, bar.end - bar.start, self.height * 0.9)
    }
}

fn draw_axis(body: &mut Drawing, run: &Run, bars: &[Bar], floor: f64, now: Option<(Mark, f64)>) {
    let (y, length) = (floor + 1.1 * EM, bars::length(bars));
    body.text(
        (AXIS - 0.6 * EM, y),
        Anchor::End,
        Font::MUTED,
        label![run.captions.time_unit.noun()],
    );
    let width = |number: u64| text_width(&label![number], Font::BODY) + 0.4 * EM;
    for (x, number) in bars::numbered_ticks(bars, width) {
        if (width(number) / 2.0 - 0.4 * EM..=length - width(number) / 2.0 + 0.2 * EM).contains(&x) {
            body.path([(AXIS + x, floor - 2.0), (AXIS + x, floor + 4.0)], Paint::EDGE);
            body.text((AXIS + x, y), Anchor::Middle, Font::BODY, label![number]);
        }
    }
    if let Some((mark, x)) = now {
        let remark = label![mark.to_string()];
        let half = text_width(&remark, Font::STRONG) / 2.0;
        body.triangle((AXIS + x, y + 2.0 * EM), (AXIS + x, y + 0.7 * EM), 10.0, 7.0);
        let at = ((AXIS + x).clamp(half, body.width - half), y + 2.1 * EM);
        body.text(at, Anchor::Middle, Font::STRONG, remark);
    }
}
