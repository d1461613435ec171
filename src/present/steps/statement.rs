//! Writing a statement with its values in place, such as `return 3 * ▢`.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use unicode_width::UnicodeWidthStr;

use crate::analysis::statement::{
    FilledStatement, Known, Piece, Position, StatementFinder, StatementStage,
};
use crate::present::labels::wording::{Wording, spaced};
use crate::recording::model::Recording;
use crate::text::{Accent, Label, label, shortened};
use crate::value::{Kind, ValueText};

pub(super) const TAIL_CALL: &str = "(tail call)";
const HOLE: &str = "▢";
/// A longer value reads better by its name.
const MOST_VALUE_COLUMNS: usize = 20;
const MOST_REMARK_COLUMNS: usize = 60;
const LEAST_COLUMNS_AFTER: usize = 24;

/// The statements of one recording's frames. Many steps show the same one, so each is written once.
pub(crate) struct Statements {
    finder: StatementFinder,
    written: RefCell<HashMap<Moment, Option<Rc<WrittenStatement>>>>,
    /// The last statement that was about to run, with its event.
    upcoming: RefCell<Option<(usize, Rc<WrittenStatement>)>>,
}

/// A call, and how far it has got.
type Moment = (usize, StatementStage);

pub(crate) struct WrittenStatement {
    pub(crate) facts: FilledStatement,
    line: StatementText,
}

impl Statements {
    pub(crate) fn of(recording: &Recording) -> Self {
        Self {
            finder: StatementFinder::of(recording),
            written: RefCell::default(),
            upcoming: RefCell::default(),
        }
    }

    pub(super) fn at(
        &self,
        recording: &Recording,
        call: usize,
        stage: StatementStage,
    ) -> Option<Rc<WrittenStatement>> {
        let write = || self.finder.at(recording, call, stage).map(WrittenStatement::of);
        self.written.borrow_mut().entry((call, stage)).or_insert_with(write).clone()
    }

    /// It is missing unless the event is that of a line.
    pub(super) fn upcoming(
        &self,
        recording: &Recording,
        event: usize,
    ) -> Option<Rc<WrittenStatement>> {
        recording.start_at(event)?;
        let mut last = self.upcoming.borrow_mut();
        if last.as_ref().is_none_or(|(its, _)| *its != event) {
            *last = Some((event, WrittenStatement::of(recording.upcoming_statement(event)?)));
        }
        last.as_ref().map(|(_, statement)| Rc::clone(statement))
    }
}

impl WrittenStatement {
    fn of(facts: FilledStatement) -> Rc<Self> {
        Rc::new(Self { line: StatementText::of(&facts.pieces, &facts), facts })
    }

    pub(crate) fn text(&self) -> String {
        self.line.text()
    }

    /// Whether nothing stands before its call, so that it would be a hole and no more.
    pub(super) fn is_only_a_call(&self) -> bool {
        self.facts.is_a_lone_call && self.line.before.is_empty()
    }

    /// Returns `2 * 1`, if a `return` has come to nothing but values and what is done with them.
    pub(super) fn returned_expression(&self, result: &ValueText) -> Option<String> {
        let [_keyword, value @ .., _end] = &self.facts.pieces[..] else { return None };
        // An `int` function of C returns 3 for `7 / 2.0`, which does not equal 3.
        let may_be_truncated = self.facts.has_floats && result.kind == Kind::Integer;
        (!self.line.has_unknowns && !may_be_truncated)
            .then(|| StatementText::of(value, &self.facts).text())
    }

    pub(crate) fn loose_results(&self) -> Vec<String> {
        let earlier = self.facts.has_earlier_results.then(|| "…".into());
        earlier
            .into_iter()
            .chain(self.facts.loose_results.iter().map(ValueText::to_string))
            .collect()
    }

    /// Returns the statement for a frame, shortened around its focus.
    pub(super) fn label(&self, wording: Wording, columns: usize) -> Label {
        let StatementText { before, focus, after, .. } = &self.line;
        let dots = wording.pen.dots();
        let part = |text: &str, columns| label![&*shortened(text, columns, dots)];
        let room_after = columns.saturating_sub(before.chars().count()).max(LEAST_COLUMNS_AFTER);
        let results: Vec<String> = self.loose_results().iter().map(|it| wording.cut(it)).collect();
        let remark = match focus {
            _ if !results.is_empty() => format!("(got {})", results.join(", ")),
            Some(Focus::Hole) if self.facts.is_tail_call => TAIL_CALL.into(),
            _ => String::new(),
        };
        let focus = match focus {
            None => Label::default(),
            Some(Focus::Hole) => Label::accented(Accent::Cool, wording.pen.glyph(HOLE, "[?]")),
            Some(Focus::NewResult(value)) => Label::accented(Accent::Fresh, &wording.cut(value)),
        };
        spaced([
            label![
                part(&with_both_ends(&wording.finished(before), columns, dots), 2 * columns),
                focus,
                part(&wording.finished(after), room_after)
            ],
            Label::accented(
                Accent::Cool,
                &shortened(&remark, MOST_REMARK_COLUMNS.max(wording.columns), dots),
            ),
        ])
    }
}

/// The start of a statement says what kind it is, and the end leads up to its call.
fn with_both_ends(text: &str, columns: usize, dots: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= columns {
        return text.into();
    }
    let (start, end) = (&letters[..columns / 2], &letters[letters.len() - columns / 3..]);
    let (start, end) = (String::from_iter(start), String::from_iter(end));
    // The halves of two numbers would read as one, so the cuts fall between words where they can.
    let start = start.rfind(' ').map_or(&*start, |space| &start[..=space]);
    let end = end.trim_end().find(' ').map_or(&*end, |space| &end[space..]);
    format!("{start}{dots}{end}")
}

/// The text on either side of the call that a frame waits for, or has just got a result from.
#[derive(Default)]
struct StatementText {
    before: String,
    focus: Option<Focus>,
    after: String,
    has_unknowns: bool,
    /// C writes the float 2 as it writes the integer, and `/` tells them apart.
    marks_floats: bool,
}

enum Focus {
    Hole,
    NewResult(String),
}

impl StatementText {
    fn of(pieces: &[Piece], statement: &FilledStatement) -> Self {
        let mut written = Self { marks_floats: statement.divides, ..Self::default() };
        written.write(pieces);
        Self { before: on_one_line(&written.before), after: on_one_line(&written.after), ..written }
    }

    fn text(&self) -> String {
        let focus = match &self.focus {
            None => "",
            Some(Focus::Hole) => HOLE,
            Some(Focus::NewResult(value)) => value,
        };
        [&self.before, focus, &self.after].concat()
    }

    fn write(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Code(code) => self.push(code),
                Piece::Unknown(pieces) => {
                    self.has_unknowns = true;
                    self.write(pieces);
                }
                Piece::Hole => self.focus = Some(Focus::Hole),
                Piece::Result { value, position, is_new: true } => {
                    self.focus = Some(Focus::NewResult(self.as_code(value, *position)));
                }
                Piece::Result { value, position, .. } => self.push(&self.as_code(value, *position)),
                Piece::Lookup { value, position, written } => match self.if_short(value, *position)
                {
                    Some(code) => self.push(&code),
                    None => self.write(written),
                },
            }
        }
    }

    fn push(&mut self, text: &str) {
        *(if self.focus.is_none() { &mut self.before } else { &mut self.after }) += text;
    }

    fn if_short(&self, known: &Known, position: Position) -> Option<String> {
        let is_short = |text: &str| text.width() <= MOST_VALUE_COLUMNS;
        match known {
            Known::Single(value) => is_short(value).then(|| self.as_code(value, position)),
            Known::Sequence(items) => {
                let items: Vec<&str> = items.iter().map(ValueText::as_str).collect();
                let is_wanted = position != Position::Container;
                Some(format!("[{}]", items.join(", "))).filter(|it| is_wanted && is_short(it))
            }
        }
    }

    fn as_code(&self, value: &ValueText, position: Position) -> String {
        let looks_whole = value.kind == Kind::Float && value.parse::<i128>().is_ok();
        let point = if self.marks_floats && looks_whole { ".0" } else { "" };
        let needs_brackets = match position {
            Position::Alone => false,
            Position::TightOperand => value.starts_with('-'),
            Position::Container => value.starts_with(|it: char| it == '-' || it.is_ascii_digit()),
        };
        if needs_brackets { format!("({value}{point})") } else { format!("{value}{point}") }
    }
}

fn on_one_line(text: &str) -> String {
    let mut lines = text.split('\n');
    let mut joined = lines.next().unwrap_or_default().to_string();
    for line in lines.map(str::trim_start) {
        joined.truncate(joined.trim_end().len());
        let is_at_a_bracket = joined.ends_with(['(', '[']) || line.starts_with([')', ']']);
        joined.extend([if is_at_a_bracket { "" } else { " " }, line]);
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_does_not_join_the_halves_of_two_numbers() {
        let statement = "dragon(t, 123456789 / 987654321, -1)";
        assert_eq!(with_both_ends(statement, 30, "…"), "dragon(t, … -1)");
    }
}
