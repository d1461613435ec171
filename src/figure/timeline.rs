//! Depth over time, as a figure.

use super::Figure;
use super::drawing::{Anchor, Drawing, EM, Font, Rect};
use super::measure::text_width;
use super::sheet::FOLD_MARK;
use crate::render::call_graph::{describe, legend};
use crate::render::palette::Paint;
use crate::render::timeline::{
    Bar, Pace, bar_at, bar_labels, bars, depth_shown, greatest_depth, numbered_moves,
};
use crate::render::wording::headline;
use crate::render::{Setting, Style, Wording, label};
use crate::trace::CallTree;
use crate::words::grouped;

/// The bars take this width unless a move would get less than `LEAST_MOVE_WIDTH`.
const WIDTH: f64 = 62.0 * EM;
const LEAST_MOVE_WIDTH: f64 = 3.0;
const AXIS: f64 = 3.6 * EM;
const HEADING: f64 = 2.0 * EM;

pub(crate) fn figure(tree: &CallTree, style: &Style) -> Figure {
    let wording = Wording::new(tree.puzzle(), style, Setting::Node);
    let bars = lay_out(tree, WIDTH);
    let depth = depth_shown(&bars);
    let row = (34.0 * EM / f64::from(depth)).clamp(1.5 * EM, 2.8 * EM);
    let floor = f64::from(depth) * row;
    let mut chart = Drawing::new(bars[0].end, floor);
    let now = style.at.and_then(|at| Some((at, bar_at(&bars, at)?.moment)));
    // Behind the bars, so that it crosses no label.
    now.inspect(|&(_, x)| chart.path([(x, 0.0), (x, floor + 4.0)], Paint::GUIDE));
    draw_bars(&mut chart, &bars, style, depth, row);
    let labels = bar_labels(&bars, &wording, |label, bar| {
        text_width(label, Font::BODY) + 6.0 <= bar.end - bar.start
    });
    for (bar, label) in bars.iter().zip(labels) {
        chart.text(rect_of(bar, depth, row).at(0.5, 0.5), Anchor::Middle, Font::BODY, label);
    }

    let top = HEADING + FOLD_MARK;
    let width = AXIS + chart.width + 2.0;
    let mut body =
        Drawing::new(width, top + floor + if now.is_some() { 4.0 * EM } else { 1.8 * EM });
    body.text((width, 0.7 * EM), Anchor::End, Font::STRONG, label![greatest_depth(tree, depth)]);
    if depth == tree.puzzle().totals().max_depth() {
        body.path([(AXIS, HEADING - 4.0), (width, HEADING - 4.0)], Paint::GUIDE);
    }
    body.text((AXIS - 0.6 * EM, 0.7 * EM), Anchor::End, Font::MUTED, label!["depth"]);
    for level in 1..=depth {
        let y = top + floor - (f64::from(level) - 0.5) * row;
        body.text((AXIS - 0.6 * EM, y), Anchor::End, Font::MUTED, label![level]);
    }
    body.place(chart, (AXIS, top), 1.0);
    draw_axis(&mut body, &bars, top + floor, now);
    Figure::new(
        headline(tree.puzzle()),
        describe("Stack depth over time in a run", tree, style),
        body,
        &legend(tree, style),
    )
}

/// The bars, stretched to `width` if their moves then have room.
pub(crate) fn lay_out(tree: &CallTree, width: f64) -> Vec<Bar<'_>> {
    let pace = |unit: f64| Pace { call_or_return: 0.22 * unit, movement: unit, fold: 2.0 * unit };
    bars(tree, &pace((width / bars(tree, &pace(1.0))[0].end).max(LEAST_MOVE_WIDTH)))
}

/// Each bar is a group of the class `call`, in the order of the call tree's nodes.
pub(crate) fn draw_bars(drawing: &mut Drawing, bars: &[Bar], style: &Style, depth: u32, row: f64) {
    for bar in bars {
        let rect = rect_of(bar, depth, row);
        drawing.group("call", |drawing| {
            drawing.rounded_box(
                rect,
                4.0,
                Paint::of(style.at.map(|at| bar.call.frame().state_at(at))),
            );
            if bar.call.is_folded() {
                let (x, y) = rect.at(0.5, 0.0);
                drawing.triangle(
                    (x, y),
                    (x, y - FOLD_MARK),
                    FOLD_MARK,
                    (1.4 * FOLD_MARK).min(rect.width / 2.0),
                );
            }
        });
    }
}

fn rect_of(bar: &Bar, depth: u32, row: f64) -> Rect {
    let rows_above = f64::from(depth - bar.call.frame().depth());
    Rect::new(bar.start, rows_above * row, bar.end - bar.start, row * 0.9)
}

fn draw_axis(body: &mut Drawing, bars: &[Bar], floor: f64, now: Option<(u64, f64)>) {
    let y = floor + 1.1 * EM;
    body.text((AXIS - 0.6 * EM, y), Anchor::End, Font::MUTED, label!["move"]);
    let width = |number: u64| text_width(&label![number], Font::BODY) + 0.4 * EM;
    for (x, number) in numbered_moves(bars, width) {
        if (width(number) / 2.0 - 0.4 * EM..=bars[0].end - width(number) / 2.0 + 0.2 * EM)
            .contains(&x)
        {
            body.path([(AXIS + x, floor - 2.0), (AXIS + x, floor + 4.0)], Paint::EDGE);
            body.text((AXIS + x, y), Anchor::Middle, Font::BODY, label![number]);
        }
    }
    if let Some((at, x)) = now {
        let remark = label!["move ", grouped(at)];
        let half = text_width(&remark, Font::STRONG) / 2.0;
        body.triangle((AXIS + x, y + 2.0 * EM), (AXIS + x, y + 0.7 * EM), 10.0, 7.0);
        body.text(
            ((AXIS + x).clamp(half, body.width - half), y + 2.1 * EM),
            Anchor::Middle,
            Font::STRONG,
            remark,
        );
    }
}
