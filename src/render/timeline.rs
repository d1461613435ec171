//! Depth over time: each call is a bar on top of its caller. The text form is here, with what
//! the figure shares with it.

use super::wording::summary;
use super::{Label, Pen, Setting, Style, Wording, label};
use crate::puzzle::Move;
use crate::trace::{Call, CallTree, Frame, State};
use crate::words::grouped;

/// How much of the time axis each part of a call takes.
pub(crate) struct Pace {
    pub(crate) call_or_return: f64,
    pub(crate) movement: f64,
    pub(crate) fold: f64,
}

/// A call's stretch of the time axis. `moment` is the middle of its own move, or of its fold.
pub(crate) struct Bar<'a> {
    pub(crate) call: &'a Call,
    pub(crate) start: f64,
    pub(crate) moment: f64,
    pub(crate) end: f64,
}

/// The bars in the order in which their calls start.
pub(crate) fn bars<'a>(tree: &'a CallTree, pace: &Pace) -> Vec<Bar<'a>> {
    fn add<'a>(call: &'a Call, start: f64, pace: &Pace, bars: &mut Vec<Bar<'a>>) -> f64 {
        let index = bars.len();
        bars.push(Bar { call, start, moment: start, end: start });
        let mut now = start + pace.call_or_return;
        now = call.first().map_or(now, |first| add(first, now, pace, bars));
        let own_time = if call.is_folded() {
            pace.fold
        } else {
            call.own_move().map_or(0.0, |_| pace.movement)
        };
        bars[index].moment = now + own_time / 2.0;
        now += own_time;
        now = call.second().map_or(now, |second| add(second, now, pace, bars));
        bars[index].end = now + pace.call_or_return;
        bars[index].end
    }
    let mut bars = Vec::new();
    add(tree.root(), 0.0, pace, &mut bars);
    bars
}

/// The fullest label that fits on each bar: the call, its route, its n, or none. Equally long
/// bars on one level get the same kind, whatever their rods' names.
pub(crate) fn bar_labels(
    bars: &[Bar],
    wording: &Wording,
    fits: impl Fn(&Label, &Bar) -> bool,
) -> Vec<Label> {
    let choices =
        |frame: Frame| [wording.call(frame), wording.route(frame), label![frame.n()], label![""]];
    let group = |bar: &Bar| (bar.call.frame().n(), ((bar.end - bar.start) * 10.0).round() as u64);
    let mut kinds = std::collections::BTreeMap::new();
    for bar in bars {
        let fullest =
            choices(bar.call.frame()).iter().position(|label| fits(label, bar)).unwrap_or(3);
        kinds.entry(group(bar)).and_modify(|kind| *kind = fullest.max(*kind)).or_insert(fullest);
    }
    bars.iter().map(|bar| choices(bar.call.frame())[kinds[&group(bar)]].clone()).collect()
}

/// The moves to number on the axis, in order: all of them, or else every 2nd, 4th, 8th… until
/// their numbers, each `width` wide, no longer touch.
pub(crate) fn numbered_moves(bars: &[Bar], width: impl Fn(u64) -> f64) -> Vec<(f64, u64)> {
    let mut moves: Vec<(f64, Move)> =
        bars.iter().filter_map(|bar| Some((bar.moment, bar.call.own_move()?))).collect();
    moves.sort_by_key(|(_, made)| made.number);
    let touch = |pair: &[(f64, Move)]| {
        pair[1].0 - pair[0].0 < (width(pair[0].1.number) + width(pair[1].1.number)) / 2.0
    };
    let mut smallest_disk = 1;
    while moves.windows(2).any(touch) {
        smallest_disk += 1;
        moves.retain(|(_, made)| made.disk >= smallest_disk);
    }
    moves.into_iter().map(|(moment, made)| (moment, made.number)).collect()
}

/// The innermost bar on the stack at a move: the one that makes it, or the fold that hides it.
pub(crate) fn bar_at<'a>(bars: &'a [Bar<'a>], at: u64) -> Option<&'a Bar<'a>> {
    bars.iter().rfind(|bar| bar.call.frame().state_at(at) == State::OnStack)
}

pub(crate) fn depth_shown(bars: &[Bar]) -> u32 {
    bars.iter().map(|bar| bar.call.frame().depth()).max().unwrap_or(1)
}

pub(crate) fn greatest_depth(tree: &CallTree, depth_shown: u32) -> String {
    match tree.puzzle().totals().max_depth {
        depth if depth == depth_shown => format!("greatest depth: {depth}"),
        depth => format!("greatest depth: {depth}, inside the folded calls"),
    }
}

const MARGIN: usize = 7;
const BODY_COLUMNS: f64 = 72.0;

/// Calls and returns take no time here, so a bar's ends lie between two moves.
fn bars_in_columns(tree: &CallTree) -> Vec<Bar<'_>> {
    let pace = |columns: f64| Pace { call_or_return: 0.0, movement: columns, fold: 2.0 * columns };
    let slots = bars(tree, &pace(1.0))[0].end.max(1.0);
    // An even number of columns a move gives each move a middle column.
    bars(tree, &pace(2.0 * (BODY_COLUMNS / slots / 2.0).floor().clamp(1.0, 10.0)))
}

pub(crate) fn fits_a_page(tree: &CallTree) -> bool {
    bars_in_columns(tree)[0].end <= BODY_COLUMNS
}

pub(crate) fn text(tree: &CallTree, style: &Style) -> String {
    let (wording, pen) = (Wording::new(tree.puzzle(), style, Setting::Prose), Pen::new(style));
    let bars = bars_in_columns(tree);
    let labels =
        bar_labels(&bars, &wording, |label, bar| (label.columns() as f64) < bar.end - bar.start);

    let depth = depth_shown(&bars);
    let mut rows: Vec<Row> = (1..=depth).map(|depth| Row::new(&depth.to_string())).collect();
    for (bar, label) in bars.iter().zip(labels) {
        let state = style.at.map(|at| bar.call.frame().state_at(at));
        rows[bar.call.frame().depth() as usize - 1]
            .put(bar.start as usize, &bar_text(bar, &label, state, pen));
    }
    let mut axis = Row::new("move");
    for (column, number) in numbered_moves(&bars, |number| number.to_string().len() as f64 + 1.0) {
        axis.put(
            (column as usize).saturating_sub((number.to_string().len() - 1) / 2),
            &label![number],
        );
    }

    let ceiling = label![" ", greatest_depth(tree, depth), " "]
        .centred(bars[0].end as usize + 1, pen.glyph("╌", "."));
    let mut lines = vec![label!["depth  ", ceiling]];
    lines.extend(rows.into_iter().rev().chain([axis]).map(|row| row.text));
    if let Some((at, bar)) = style.at.and_then(|at| Some((at, bar_at(&bars, at)?))) {
        lines.push(label![" ".repeat(MARGIN + bar.moment as usize), pen.glyph("▲", "^")]);
        let key = pen.glyph(["[──]", "╞══╡", "(··)"], ["[--]", "#==#", "(..)"]);
        lines.push(label![format!(
            "At move {}: {} done, {} on the stack, {} to come",
            grouped(at),
            key[0],
            key[1],
            key[2]
        )]);
    }
    if bars.iter().any(|bar| bar.call.is_folded()) {
        lines.push(label![pen.glyph("░░", "~~"), " marks a folded call"]);
    }
    format!("{}{}\n", pen.paint_lines(&lines), pen.bold(&summary(tree.puzzle())))
}

fn bar_text(bar: &Bar, label: &Label, state: Option<State>, pen: Pen) -> Label {
    let [left, fill, right, alone] = match state {
        None | Some(State::Done) => pen.glyph(["[", "─", "]", "│"], ["[", "-", "]", "|"]),
        Some(State::OnStack) => pen.glyph(["╞", "═", "╡", "║"], ["#", "=", "#", "#"]),
        Some(State::Pending) => pen.glyph(["(", "·", ")", ":"], ["(", ".", ")", ":"]),
    };
    let fill = if bar.call.is_folded() { pen.glyph("░", "~") } else { fill };
    match (bar.end - bar.start) as usize {
        0 => label![alone],
        columns => label![left, label.centred(columns - 1, fill), right],
    }
}

/// A line that is filled from left to right.
struct Row {
    text: Label,
    filled: usize,
}

impl Row {
    fn new(heading: &str) -> Self {
        Self { text: label![format!("{heading:>5}")].padded(MARGIN), filled: 0 }
    }

    fn put(&mut self, column: usize, label: &Label) {
        let gap = column.saturating_sub(self.filled).max(usize::from(self.filled > 0));
        self.text.push(&label![" ".repeat(gap), label]);
        self.filled += gap + label.columns();
    }
}
