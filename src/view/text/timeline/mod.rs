//! Depth over time, as text: each call is a bar on top of its caller.

pub(crate) mod bars;

use super::trace::closing_lines;
use crate::model::{Run, State};
use crate::text::{Label, Pen, label};
use bars::{Bar, Durations};

const MARGIN: usize = 7;
const BODY_COLUMNS: f64 = 72.0;

/// Calls and returns take no time here, so a bar's ends lie between two ticks.
fn bars_in_columns(run: &Run) -> Vec<Bar<'_>> {
    let durations = |tick: f64, spacing: f64| Durations {
        call_or_return: 0.0,
        tick,
        fold: 2.0 * tick,
        spacing,
    };
    let ticks = bars::length(&bars::bars(run, &durations(1.0, 0.0))).max(1.0);
    // An even number of columns a tick gives each tick a middle column.
    bars::bars(run, &durations(2.0 * (BODY_COLUMNS / ticks / 2.0).floor().clamp(1.0, 10.0), 2.0))
}

pub(crate) fn fits_a_page(run: &Run) -> bool {
    bars::length(&bars_in_columns(run)) <= BODY_COLUMNS
}

pub(crate) fn text(run: &Run, pen: Pen) -> String {
    let bars = bars_in_columns(run);
    let labels = bars::labels(&bars, |label, bar| (label.columns() as f64) < bar.end - bar.start);

    let heading = |depth: Option<u32>| depth.map_or_else(String::new, |depth| depth.to_string());
    let mut rows: Vec<Row> =
        run.depths().into_iter().map(|depth| Row::new(&heading(depth))).collect();
    for (bar, label) in bars.iter().zip(labels) {
        rows[bar.call.level as usize].put(bar.start as usize, &bar_text(bar, &label, pen));
    }
    let mut axis = Row::new(run.captions.time_unit.noun());
    for (column, number) in
        bars::numbered_ticks(&bars, |number| number.to_string().len() as f64 + 1.0)
    {
        axis.put(
            (column as usize).saturating_sub((number.to_string().len() - 1) / 2),
            &label![number],
        );
    }

    let ceiling = label![" ", bars::greatest_depth(run), " "]
        .centred(bars::length(&bars) as usize + 1, pen.glyph("╌", "."));
    let mut lines = vec![label!["depth  ", ceiling]];
    lines.extend(rows.into_iter().rev().chain([axis]).map(|row| row.text));
    if let Some((mark, column)) = bars::mark(run, &bars) {
        lines.push(label![" ".repeat(MARGIN + column as usize), pen.glyph("▲", "^")]);
        let [done, live, pending] = pen.glyph(["[──]", "╞══╡", "(··)"], ["[--]", "#==#", "(..)"]);
        lines.push(label![format!(
            "At {mark}: {done} done, {live} on the stack, {pending} to come"
        )]);
    }
    if run.calls.iter().any(|call| call.face.folded) {
        lines.push(label![pen.glyph("░░", "~~"), " marks a folded call"]);
    }
    pen.paint_lines(&lines) + &closing_lines(&run.captions.remarks, &run.captions.summary, pen)
}

fn bar_text(bar: &Bar, label: &Label, pen: Pen) -> Label {
    let [left, fill, right, alone] = match bar.call.face.state {
        None | Some(State::Done) => pen.glyph(["[", "─", "]", "│"], ["[", "-", "]", "|"]),
        Some(State::OnStack) => pen.glyph(["╞", "═", "╡", "║"], ["#", "=", "#", "#"]),
        Some(State::Pending) => pen.glyph(["(", "·", ")", ":"], ["(", ".", ")", ":"]),
    };
    let fill = if bar.call.face.folded { pen.glyph("░", "~") } else { fill };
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
        let spacing = column.saturating_sub(self.filled).max(usize::from(self.filled > 0));
        self.text.push(&label![" ".repeat(spacing), label]);
        self.filled += spacing + label.columns();
    }
}
