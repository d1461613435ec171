//! What the boxes of a recording's drawn tree hold.

mod key;

use std::collections::HashSet;

use crate::model::exercise::{BlankKind, Blanks};
use crate::model::picture::{Cell, Miniature};
use crate::model::{Direction, Face, Room};
use crate::present::Recorded;
use crate::present::exercise::blanks::{call_blank, outcome_or_blank, printed_or_blank};
use crate::present::exercise::data_blanks;
use crate::present::labels::call_summary::Doings;
use crate::present::labels::changes::Tense;
use crate::present::labels::shared_inputs;
use crate::present::labels::wording::{
    IN_A_BOX, IN_A_SMALL_BOX, Wording, resumption, spaced, work,
};
use crate::present::outline::{self, ShownEvent};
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
/// A larger tree could not be read with a grid in each box.
const MOST_CALLS_WITH_MINIATURES: usize = 64;

pub(crate) struct Boxes<'a> {
    subject: &'a Recorded,
    room: Room,
    blanks: &'a Blanks<'a>,
    pub(crate) wording: Wording<'a>,
    /// Whether a box below a root holds only what sets its call apart.
    is_brief: bool,
    has_flat_boxes: bool,
    /// Then the root's box has the width of the whole tree to itself.
    has_one_root: bool,
    /// Each function with a parameter in which its calls differ.
    telling: HashSet<(&'a str, &'a str)>,
}

impl<'a> Boxes<'a> {
    pub(crate) fn new(subject: &'a Recorded, room: Room, blanks: &'a Blanks) -> Self {
        let is_crowded = room == Room::CrowdedPage;
        let room = if is_crowded { Room::Page } else { room };
        let (style, columns) = (&subject.style, width(subject, room));
        let is_compact = match room {
            Room::Window { small_boxes } => small_boxes,
            Room::Pane => columns > MOST_COLUMNS_ON_A_SLIDE,
            _ => style.compact,
        };
        let grows_down = room == Room::Page && style.direction == Direction::Down;
        let telling =
            subject.analysis().sharing.telling(&subject.recording, &subject.analysis().aliases);
        // A lone parameter is short enough, and reads better with its function's name.
        let has_common_parts =
            subject.recording.calls.iter().any(|call| call.start.arguments.len() > 1);
        Self {
            subject,
            room,
            blanks,
            wording: subject.wording(if is_compact { IN_A_SMALL_BOX } else { IN_A_BOX }),
            is_brief: is_compact
                || is_crowded && has_common_parts
                || grows_down
                    && columns > MOST_COLUMNS_ON_A_PAGE
                    && has_common_parts
                    && !blanks.is_exercise(),
            has_flat_boxes: grows_down
                && style.at.is_none()
                && !is_compact
                && columns <= MOST_COLUMNS_WHEN_TALL,
            has_one_root: !subject.has_several_roots(),
            telling,
        }
    }

    /// Data that the boxes show is not given again. On paper it stands at the top, beside the source.
    pub(crate) fn givens(&self) -> Vec<String> {
        if self.subject.style.paper.is_some() {
            return Vec::new();
        }
        if self.blanks.is_exercise() {
            return shared_inputs::of_sheet(self.subject, self.subject.recording.calls.iter());
        }
        shared_inputs::of_picture(self.subject, |call, _| {
            let doings = self.doings(call);
            self.range(&doings).is_none_or(|(items, _)| items.contains('…'))
                && self.miniature(&doings).is_none()
        })
    }

    /// On a slide, what is printed has a pane of its own.
    pub(crate) fn face(&self, call: &RecordedCall, fold: Option<String>) -> Face {
        let (doings, shows_data) = (self.doings(call), !self.blanks.is_exercise());
        let range = self.range(&doings);
        let [choice_blanks, effect_blanks] = data_blanks::of_call(&doings, self.blanks);
        let choice = if shows_data { self.choice(&doings) } else { choice_blanks };
        let mut lines =
            self.heading(&doings, range.is_some() || self.is_small() && !choice.is_empty());
        lines.push(resumption(call));
        lines.extend(fold.iter().flat_map(|fold| fold.split(", ")).map(|part| label![part]));
        lines.extend(
            range
                .iter()
                .map(|(before, _)| label![if before.is_empty() { "empty" } else { before }]),
        );
        lines.retain(|line| !line.is_empty());

        let mut outcome = Vec::new();
        outcome.extend(
            range.and_then(|(_, after)| after).map(|after| Label::accented(Accent::Fresh, &after)),
        );
        if self.room == Room::Page && fold.is_none() {
            outcome.extend(self.quoted_output(call));
        }
        let result = outcome_or_blank(self.blanks, &doings.wording, call);
        match &mut lines[..] {
            [only] if self.has_flat_boxes && outcome.is_empty() => {
                *only = spaced([only.clone(), result])
            }
            _ => outcome.push(result),
        }
        if shows_data {
            outcome.extend(self.subject.is_seen_before(call).then(|| {
                Label::accented(
                    Accent::Cool,
                    if self.is_small() { "seen" } else { "(seen before)" },
                )
            }));
            let is_needed =
                !self.is_small() && (self.has_name(call) || !doings.only_stores_its_result());
            outcome.extend(
                self.phrases(doings.effect(Tense::Bare), Accent::Fresh)
                    .into_iter()
                    .filter(|_| is_needed),
            );
        }
        outcome.extend(effect_blanks);
        outcome.push(work(call));
        outcome.retain(|line| !line.is_empty());

        let miniature = self
            .miniature(&doings)
            .map(|rows| Miniature { rows, lines: [&lines[..], &outcome].concat() }.into());
        Face {
            outcome_lines: outcome.len() as u8,
            lines: [choice, lines, outcome].concat(),
            miniature,
            ..Face::default()
        }
    }

    fn doings(&self, call: &'a RecordedCall) -> Doings<'a> {
        let stands_alone = self.room == Room::Page
            && self.wording.columns == IN_A_BOX
            && call.index == 0
            && self.has_one_root;
        let columns = if stands_alone { 2 * IN_A_BOX } else { self.wording.columns };
        Doings { subject: self.subject, wording: Wording { columns, ..self.wording }, call }
    }

    fn range(&self, doings: &Doings) -> Option<(String, Option<String>)> {
        let columns = if self.wording.columns == IN_A_SMALL_BOX {
            MOST_RANGE_COLUMNS / 2
        } else {
            MOST_RANGE_COLUMNS
        };
        let space = if self.room == Room::Page { "  " } else { " " };
        doings.range(columns, space).filter(|_| !self.blanks.is_exercise())
    }

    fn miniature(&self, doings: &Doings) -> Option<Vec<Vec<Cell>>> {
        let has_room = self.room == Room::Page
            && self.subject.recording.calls.len() <= MOST_CALLS_WITH_MINIATURES;
        (has_room && !self.blanks.is_exercise()).then(|| doings.board())?
    }

    /// Then a data pane is beside the tree, and shows what the boxes have no room for.
    fn is_small(&self) -> bool {
        self.room != Room::Page && self.wording.columns == IN_A_SMALL_BOX
    }

    /// A small box has `[1][2]=4`.
    fn choice(&self, doings: &Doings) -> Vec<Label> {
        let mut phrases = doings.choice(Tense::Bare);
        if self.is_small() {
            let short = |phrase: &String| Some(phrase[phrase.find('[')?..].replacen(" = ", "=", 1));
            phrases = phrases.iter().filter_map(short).take(1).collect();
        }
        self.phrases(phrases, Accent::Cool)
    }

    fn phrases(&self, phrases: Vec<String>, accent: Accent) -> Vec<Label> {
        let line = |phrase: &String| {
            Label::accented(accent, &shortened(phrase, IN_A_BOX + 8, self.wording.pen.dots()))
        };
        phrases.iter().map(line).collect()
    }

    /// A box names its function where that is not its caller's.
    fn has_name(&self, call: &RecordedCall) -> bool {
        let caller = call.parent.map(|parent| &self.subject.recording.calls[parent]);
        let is_alone =
            self.wording.columns == IN_A_SMALL_BOX && !self.subject.has_several_functions;
        !self.is_brief
            || caller.map_or(!is_alone, |caller| caller.start.function != call.start.function)
    }

    fn keeps(&self, doings: &Doings, parameter: &str) -> bool {
        self.telling.contains(&(&*doings.call.start.function, parameter))
            && !self.subject.analysis().sharing.goes_by_name(doings.call, parameter)
            && !(doings.is_an_end(parameter)
                && self.range(doings).is_some_and(|(items, _)| !items.contains('…')))
    }

    /// It is empty where no argument sets the call apart, but its data `is_telling`.
    fn heading(&self, doings: &Doings, is_telling: bool) -> Vec<Label> {
        let (call, keeps) = (doings.call, |name: &str| self.keeps(doings, name));
        let is_told_by_its_data = is_telling
            && self.wording.call_text.is_none()
            && !call.start.arguments.iter().any(|(name, _)| keeps(name));
        if is_told_by_its_data && !self.has_name(call) {
            return Vec::new();
        }
        let lines = doings.wording.call_lines(call, self.has_name(call), keeps);
        let blank = self
            .blanks
            .hides(BlankKind::Call)
            .then(|| call_blank(self.blanks, call, &spaced(lines.clone())));
        blank.flatten().map_or(lines, |blank| vec![blank])
    }

    /// The lines that a call prints itself, each with a number that no other line has.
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
                RecordedEvent::Leave(_) | RecordedEvent::Exception(_) => next + 1,
            };
        }
        lines
    }

    /// The first few of them.
    fn quoted_output(&self, call: &RecordedCall) -> Vec<Label> {
        let lines = self.own_output(call);
        let shown = if lines.len() > MOST_PRINTED_LINES_IN_A_BOX + 1 {
            MOST_PRINTED_LINES_IN_A_BOX
        } else {
            lines.len()
        };
        let quoted = lines[..shown].iter().map(|&(id, line)| {
            let line = self.wording.printed_line(line, self.wording.columns + 6);
            label!["“", printed_or_blank(self.blanks, &self.wording, Some(call), id, &line), "”"]
        });
        let rest =
            (shown < lines.len()).then(|| label![count((lines.len() - shown) as u64, "more line")]);
        quoted.chain(rest).collect()
    }
}

/// The columns taken by the calls that make none, which stand side by side.
fn width(subject: &Recorded, room: Room) -> usize {
    let (wording, calls) = (subject.wording(IN_A_BOX), &subject.recording.calls);
    let leaves =
        outline::walk(&subject.recording, subject.omissions(room)).filter_map(|(piece, _)| {
            match piece {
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
