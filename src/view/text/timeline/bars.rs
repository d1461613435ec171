//! Where each call lies on the axis of time. The text, the figure and the player share this.

use std::collections::BTreeMap;

use crate::model::{Mark, Node, Run, RunEvent, TimeUnit};
use crate::text::{Label, grouped};

/// How much of the axis each part of a call takes.
pub(crate) struct Durations {
    pub(crate) call_or_return: f64,
    pub(crate) tick: f64,
    pub(crate) fold: f64,
    /// Keeps two bars apart where no move lies between them.
    pub(crate) spacing: f64,
}

/// A call's stretch of the axis. `moment` is the middle of its own tick, or of its fold.
pub(crate) struct Bar<'a> {
    pub(crate) call: &'a Node,
    pub(crate) start: f64,
    pub(crate) moment: f64,
    pub(crate) end: f64,
}

/// The bars in the order in which their calls start.
pub(crate) fn bars<'a>(run: &'a Run, durations: &Durations) -> Vec<Bar<'a>> {
    let counts_calls = run.captions.time_unit == TimeUnit::Call;
    let spacing = if counts_calls { durations.spacing } else { 0.0 };
    let (mut bars, mut stack, mut now) = (Vec::<Bar>::new(), Vec::new(), 0.0);
    for entry in &run.events {
        match *entry {
            RunEvent::Enter(index) | RunEvent::Folded(index) => {
                let (call, start) = (&run.calls[index], now);
                let own_time = match call.face.folded {
                    true => durations.fold,
                    false if counts_calls => durations.tick,
                    false => 0.0,
                };
                now += durations.call_or_return;
                bars.push(Bar { call, start, moment: now + own_time / 2.0, end: start });
                now += own_time;
                stack.push(index);
            }
            RunEvent::Move => {
                bars[stack[stack.len() - 1]].moment = now + durations.tick / 2.0;
                now += durations.tick;
            }
            RunEvent::Print(_) | RunEvent::Pause | RunEvent::Leave(_) => {}
        }
        if let RunEvent::Leave(index) | RunEvent::Folded(index) = *entry {
            now += durations.call_or_return;
            bars[index].end = now - spacing;
            stack.pop();
        }
    }
    stack.into_iter().for_each(|unfinished| bars[unfinished].end = now - spacing);
    bars
}

pub(crate) fn length(bars: &[Bar]) -> f64 {
    bars.iter().map(|bar| bar.end).fold(0.0, f64::max)
}

/// The fullest name that fits on each bar, or none. Equally long bars on one level get the same
/// kind of name, whatever their arguments.
pub(crate) fn labels(bars: &[Bar], fits: impl Fn(&Label, &Bar) -> bool) -> Vec<Label> {
    let group = |bar: &Bar| (bar.call.level, ((bar.end - bar.start) * 10.0).round() as u64);
    let mut kinds = BTreeMap::new();
    for bar in bars {
        let fullest =
            bar.call.names.longest_first().position(|name| fits(name, bar)).unwrap_or(usize::MAX);
        kinds.entry(group(bar)).and_modify(|kind| *kind = fullest.max(*kind)).or_insert(fullest);
    }
    let label = |bar: &Bar| {
        bar.call
            .names
            .longest_first()
            .nth(kinds[&group(bar)])
            .filter(|name| fits(name, bar))
            .cloned()
    };
    bars.iter().map(|bar| label(bar).unwrap_or_default()).collect()
}

/// The ticks to number on the axis, in order: all of them, or else every 2nd, 4th, 8th… until
/// their numbers, each `width` wide, no longer touch.
pub(crate) fn numbered_ticks(bars: &[Bar], width: impl Fn(u64) -> f64) -> Vec<(f64, u64)> {
    let mut ticks: Vec<(f64, u64)> =
        bars.iter().filter_map(|bar| Some((bar.moment, bar.call.timeline_position?))).collect();
    ticks.sort_by_key(|&(_, number)| number);
    let touch =
        |pair: &[(f64, u64)]| pair[1].0 - pair[0].0 < (width(pair[0].1) + width(pair[1].1)) / 2.0;
    let mut halvings = 0;
    while ticks.windows(2).any(touch) {
        halvings += 1;
        ticks.retain(|(_, number)| number.trailing_zeros() >= halvings);
    }
    ticks
}

/// The marked moment, and its place on the axis.
pub(crate) fn mark(run: &Run, bars: &[Bar]) -> Option<(Mark, f64)> {
    let (mark, bar) = (run.mark?, &bars[run.marked_call()?]);
    let place = match (mark, run.captions.time_unit) {
        _ if bar.call.face.folded => bar.moment,
        (Mark::Call(_), TimeUnit::Move) => bar.start,
        (Mark::Return(_), _) => bar.end,
        _ => bar.moment,
    };
    Some((mark, place))
}

pub(crate) fn shows_greatest_depth(run: &Run) -> bool {
    run.calls.iter().any(|call| call.depth == Some(run.captions.max_depth))
}

pub(crate) fn greatest_depth(run: &Run) -> String {
    let place = if shows_greatest_depth(run) { "" } else { ", inside the folded calls" };
    format!("greatest depth: {}{place}", grouped(run.captions.max_depth))
}
