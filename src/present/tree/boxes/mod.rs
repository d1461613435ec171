//! What the boxes of a recording's drawn tree hold.

mod key;

use foldhash::{HashMap, HashSet};

use crate::canvas::Canvas;
use crate::model::exercise::Blanks;
use crate::model::picture::{Cell, Miniature};
use crate::model::{Direction, Face, Room};
use crate::present::RecordedSubject;
use crate::present::exercise::blanks::Mask;
use crate::present::labels::call_summary::{CallSummary, RangeText};
use crate::present::labels::changes::{Phrase, Tense};
use crate::present::labels::piece::Role;
use crate::present::labels::shared_inputs::{self, InputLine};
use crate::present::labels::wording::{
    IN_A_BOX, IN_A_SMALL_BOX, IN_FULL, Wording, resumption, spaced, work,
};
use crate::present::outline::{self, ShownEvent};
use crate::present::picture::miniature;
use crate::recording::model::{RecordedCall, RecordedEvent};
use crate::text::{Accent, Label, count, label, shortened};

const MOST_PRINTED_LINES_IN_A_BOX: usize = 3;
/// A wider tree shares a slide with the stack and the code only if its nodes are compact.
const MOST_COLUMNS_ON_A_SLIDE: usize = 90;
/// A wider tree fits a slide of its own only if its boxes leave out what all calls have in common.
const MOST_COLUMNS_ON_A_PAGE: usize = 100;
/// A narrower tree is taller than it is wide, so its results stand beside their calls.
const MOST_COLUMNS_WHEN_TALL: usize = 30;
const MOST_RANGE_COLUMNS: usize = 64;
/// A larger tree could not be read with a picture in each box.
const MOST_CALLS_WITH_MINIATURES: usize = 64;

pub(crate) struct Boxes<'a> {
    subject: &'a RecordedSubject,
    room: Room,
    mask: Mask<'a>,
    pub(crate) wording: Wording<'a>,
    /// Whether a box below a root holds only what sets its call apart.
    is_brief: bool,
    has_flat_boxes: bool,
    /// A lone root's box has the width of the whole tree to itself.
    has_one_root: bool,
    /// Each function with a parameter in which its calls differ.
    varying: HashSet<(&'a str, &'a str)>,
}

impl<'a> Boxes<'a> {
    pub(crate) fn new(subject: &'a RecordedSubject, room: Room, blanks: &'a Blanks) -> Self {
        let is_crowded = room == Room::CrowdedPage;
        let room = if is_crowded { Room::Page } else { room };
        let (style, columns) = (&subject.style, width(subject, room));
        let is_compact = match room {
            Room::Window { small_boxes } => small_boxes,
            Room::Pane => columns > MOST_COLUMNS_ON_A_SLIDE,
            _ => style.compact,
        };
        let grows_down = room == Room::Page && style.direction == Direction::Down;
        let mask = subject.mask(blanks, if is_compact { IN_A_SMALL_BOX } else { IN_A_BOX });
        // A lone parameter is short enough, and reads better with its function's name.
        let has_common_parts =
            subject.recording.calls.iter().any(|call| call.start.arguments.len() > 1);
        Self {
            subject,
            room,
            mask,
            wording: mask.wording,
            is_brief: is_compact
                || is_crowded && has_common_parts
                || grows_down
                    && columns > MOST_COLUMNS_ON_A_PAGE
                    && has_common_parts
                    && mask.shows_hints(),
            has_flat_boxes: grows_down
                && style.at.is_none()
                && !is_compact
                && columns <= MOST_COLUMNS_WHEN_TALL,
            has_one_root: !subject.has_several_roots(),
            varying: varying_parameters(&mask.wording),
        }
    }

    /// Data that the boxes show is not given again. On paper it stands at the top, beside the source.
    pub(crate) fn inputs(&self) -> Vec<String> {
        if self.subject.style.paper.is_some() {
            return Vec::new();
        }
        if !self.mask.shows_hints() {
            let lines = shared_inputs::of_sheet(self.subject, &self.subject.recording.calls);
            return lines.iter().map(InputLine::to_string).collect();
        }
        shared_inputs::of_picture(self.subject, |call, _| {
            !self.shows_whole_range(&self.summary(call)) && self.miniature(call).is_none()
        })
    }

    /// A box has the choice that led to the call, then the call, and then what came of it.
    pub(crate) fn face(&self, call: &RecordedCall, fold: &[String]) -> Face {
        let summary = self.summary(call);
        let mask = Mask { wording: summary.wording, ..self.mask };
        let range = self.range(&summary);
        let [choice_questions, effect_questions] = summary.questions(&mask, Tense::Imperative);
        let choice = if mask.shows_hints() { self.choice(&summary) } else { choice_questions };

        let mut lines =
            self.heading(&summary, range.is_some() || self.is_small() && !choice.is_empty());
        lines.push(resumption(call));
        lines.extend(fold.iter().map(|phrase| label![phrase]));
        let mut outcome = Vec::new();
        if let Some(RangeText { at_start, at_end }) = range {
            lines.push(label![if at_start.text.is_empty() { "empty" } else { &at_start.text }]);
            outcome.extend(at_end.map(|items| Label::accented(Accent::Fresh, &items)));
        }
        lines.retain(|line| !line.is_empty());

        // On a slide, what is printed has a pane of its own.
        if self.room == Room::Page && fold.is_empty() {
            outcome.extend(self.quoted_output(call));
        }
        let result = mask.apply(Role::Outcome(call).of(summary.wording.outcome(call)));
        match &mut lines[..] {
            [only] if self.has_flat_boxes && outcome.is_empty() => {
                *only = spaced([only.clone(), result])
            }
            _ => outcome.push(result),
        }
        if self.subject.is_memo_hit(call) {
            let seen = if self.is_small() { "seen" } else { "(seen before)" };
            outcome.push(mask.apply(Role::Hint.of(Label::accented(Accent::Cool, seen))));
        }
        outcome.extend(if mask.shows_hints() { self.effect(&summary) } else { effect_questions });
        outcome.push(work(call));
        outcome.retain(|line| !line.is_empty());

        let miniature = self
            .miniature(call)
            .map(|rows| Miniature { rows, lines: [&lines[..], &outcome].concat() }.into());
        Face {
            outcome_lines: outcome.len() as u8,
            lines: [choice, lines, outcome].concat(),
            miniature,
            thumbnail: self.thumbnail(call),
            ..Face::default()
        }
    }

    /// Returns what a box says of data, with nothing cut: as the call starts, and once it is done.
    pub(crate) fn data_in_full(&self, call: &RecordedCall) -> [Vec<Label>; 2] {
        let summary =
            CallSummary { wording: Wording { keeps_values_whole: true, ..self.wording }, call };
        let line = |phrase: &Phrase| label![phrase.text(Tense::Imperative)];
        let [mut at_start, mut at_end] = [summary.choice(), summary.effect()]
            .map(|phrases| phrases.iter().map(line).collect::<Vec<_>>());
        if let Some(range) = summary.range_text(IN_FULL, " ") {
            at_start.push(label![range.at_start.text]);
            at_end.extend(range.at_end.map(|items| label![items]));
        }
        [at_start, at_end]
    }

    fn summary(&self, call: &'a RecordedCall) -> CallSummary<'a> {
        let stands_alone = self.room == Room::Page
            && self.wording.columns == IN_A_BOX
            && call.index == 0
            && self.has_one_root;
        let columns = if stands_alone { 2 * IN_A_BOX } else { self.wording.columns };
        CallSummary { wording: Wording { columns, ..self.wording }, call }
    }

    fn range(&self, summary: &CallSummary) -> Option<RangeText> {
        let columns = if self.wording.columns == IN_A_SMALL_BOX {
            MOST_RANGE_COLUMNS / 2
        } else {
            MOST_RANGE_COLUMNS
        };
        let space = if self.room == Room::Page { "  " } else { " " };
        self.mask.shows_hints().then(|| summary.range_text(columns, space))?
    }

    fn shows_whole_range(&self, summary: &CallSummary) -> bool {
        self.range(summary).is_some_and(|range| !range.at_start.is_cut)
    }

    fn has_pictures(&self) -> bool {
        self.room == Room::Page
            && self.subject.recording.calls.len() <= MOST_CALLS_WITH_MINIATURES
            && self.mask.shows_hints()
    }

    fn miniature(&self, call: &RecordedCall) -> Option<Vec<Vec<Cell>>> {
        self.has_pictures().then(|| miniature::of_call(&self.wording, call.index))?
    }

    fn thumbnail(&self, call: &RecordedCall) -> Option<Box<Canvas>> {
        let recording = &self.subject.recording;
        let Canvas { shapes, background } = &recording.drawing.canvas;
        let own = &shapes[recording.drawn_by(call.index)];
        (self.has_pictures() && !own.is_empty())
            .then(|| Canvas { shapes: own.to_vec(), background: *background }.into())
    }

    /// Small boxes have a data pane beside the tree, which shows what they have no room for.
    fn is_small(&self) -> bool {
        self.room != Room::Page && self.wording.columns == IN_A_SMALL_BOX
    }

    /// A small box has only `[1][2]=4`.
    fn choice(&self, summary: &CallSummary) -> Vec<Label> {
        let (found, phrases) = (summary.found_state(), summary.choice());
        let line = |text: String| self.phrase_line(&text, Accent::Cool);
        let mut texts = found.iter().chain(&phrases).map(|it| it.text(Tense::Imperative));
        if !self.is_small() {
            return texts.map(line).collect();
        }
        let sets_it_apart = !found.is_empty() || summary.is_one_of_several_tries();
        let shortest = phrases.iter().find_map(Phrase::abbreviation);
        Vec::from_iter(shortest.or_else(|| texts.next().filter(|_| sets_it_apart)).map(line))
    }

    fn effect(&self, summary: &CallSummary) -> Vec<Label> {
        if self.is_small() || !self.has_name(summary.call) && summary.only_stores_its_result() {
            return Vec::new();
        }
        let line =
            |phrase: &Phrase| self.phrase_line(&phrase.text(Tense::Imperative), Accent::Fresh);
        summary.effect().iter().map(line).collect()
    }

    fn phrase_line(&self, text: &str, accent: Accent) -> Label {
        Label::accented(accent, &shortened(text, IN_A_BOX + 8, self.wording.pen.dots()))
    }

    /// A box names its function where that is not its caller's.
    fn has_name(&self, call: &RecordedCall) -> bool {
        let caller = call.parent.map(|parent| &self.subject.recording.calls[parent]);
        let is_alone =
            self.wording.columns == IN_A_SMALL_BOX && !self.subject.has_several_functions;
        !self.is_brief
            || caller.map_or(!is_alone, |caller| caller.start.function != call.start.function)
    }

    fn keeps(&self, summary: &CallSummary, parameter: &str) -> bool {
        let is_an_end =
            summary.range().is_some_and(|it| it.ends.from == parameter || it.ends.to == parameter);
        self.varying.contains(&(&*summary.call.start.function, parameter))
            && !self.wording.names_argument(summary.call, parameter)
            && !(is_an_end && self.shows_whole_range(summary))
    }

    /// The heading is empty where no argument sets the call apart, but its range or its choice does.
    fn heading(&self, summary: &CallSummary, shows_data: bool) -> Vec<Label> {
        let (call, keeps) = (summary.call, |name: &str| self.keeps(summary, name));
        let is_told_by_its_data = shows_data
            && self.wording.call_text.is_none()
            && !call.start.arguments.iter().any(|(name, _)| keeps(name));
        if is_told_by_its_data && !self.has_name(call) {
            return Vec::new();
        }
        let lines = summary.wording.call_lines(call, self.has_name(call), keeps);
        self.mask.lines(Role::Call(call), lines)
    }

    /// Returns the lines that a call prints itself, each with a number that no other line has.
    fn own_output(&self, call: &RecordedCall) -> Vec<(u64, &str)> {
        let recording = self.wording.recording;
        let (mut lines, mut next) = (Vec::new(), call.life.start + 1);
        while next < call.life.end {
            next = match &recording.events[next] {
                RecordedEvent::Enter(callee) => recording.calls[*callee].life.end,
                RecordedEvent::Print { text, .. } => {
                    let numbered =
                        (text.start as u64..).zip(recording.output[text.clone()].lines());
                    lines.extend(numbered.filter(|(_, line)| !line.trim().is_empty()));
                    next + 1
                }
                _ => next + 1,
            };
        }
        lines
    }

    /// Quotes the first few lines that a call prints.
    fn quoted_output(&self, call: &RecordedCall) -> Vec<Label> {
        let lines = self.own_output(call);
        let shown = if lines.len() > MOST_PRINTED_LINES_IN_A_BOX + 1 {
            MOST_PRINTED_LINES_IN_A_BOX
        } else {
            lines.len()
        };
        let quoted = lines[..shown].iter().map(|&(id, line)| {
            let line = self.wording.printed_line(line, self.wording.columns + 6);
            label!["“", self.mask.apply(Role::Printed { by: Some(call), id }.of(label![line])), "”"]
        });
        let rest =
            (shown < lines.len()).then(|| label![count((lines.len() - shown) as u64, "more line")]);
        quoted.chain(rest).collect()
    }
}

/// Returns each function with each parameter whose text is not the same in all its labels.
fn varying_parameters<'a>(wording: &Wording<'a>) -> HashSet<(&'a str, &'a str)> {
    let (mut first_values, mut varying) = (HashMap::default(), HashSet::default());
    for call in &wording.recording.calls {
        for (place, (name, value)) in call.start.arguments.iter().enumerate() {
            let key = (&*call.start.function, &**name);
            let differs = !wording.names_argument(call, name)
                && *first_values.entry(key).or_insert(value) != value;
            if differs || wording.facts.followed_links.get(call, place).is_some() {
                varying.insert(key);
            }
        }
    }
    varying
}

/// Counts the columns taken by the calls that make none, which stand side by side.
fn width(subject: &RecordedSubject, room: Room) -> usize {
    let (wording, calls) = (subject.wording(IN_A_BOX), &subject.recording.calls);
    let leaves =
        outline::walk(&subject.recording, subject.omissions(room)).filter_map(|(shown, _)| {
            match shown {
                ShownEvent::Enter(call) | ShownEvent::Folded(call, _) => calls
                    .get(call + 1)
                    .is_none_or(|next| next.parent != Some(call))
                    .then_some(&calls[call]),
                _ => None,
            }
        });
    let columns = |call| {
        wording.call_lines(call, true, |_| true).iter().map(Label::columns).max().unwrap_or(0)
    };
    leaves.map(|call| columns(call) + 1).sum()
}
