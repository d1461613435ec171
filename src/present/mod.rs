//! A recording as a subject for the views. Sentences and labels are made here from the facts that
//! `analysis` finds, and nothing here decides what is true.

mod ending;
mod exercise;
pub(crate) mod growth;
mod json;
mod labels;
mod listing;
mod marks;
mod messages;
mod outline;
mod picture;
mod steps;
mod tree;

use std::cell::OnceCell;
use std::io::{self, Write};

use self::exercise::answers::{self, Answers};
use self::exercise::assignment;
use self::exercise::blanks::Mask;
use self::labels::call_text::CallText;
use self::labels::remarks;
use self::labels::vocabulary::Vocabulary;
use self::labels::wording::{IN_A_BOX, Wording};
use self::outline::{Omissions, RunProgress, ShownEvent};
use self::picture::Pictures;
use self::steps::frames::WaitingRows;
use self::steps::lines::Place;
use self::steps::stepping::Steps;
use self::tree::merged;
use crate::analysis::Facts;
use crate::error::Error;
use crate::model::diagram::Diagram;
use crate::model::exercise::Blanks;
use crate::model::worksheet::{Assignment, Topic};
use crate::model::{Captions, Exports, Played, Room, Run, Style, Subject, TimeUnit};
use crate::present::steps::statement::Statements;
use crate::recording::jsonl;
use crate::recording::model::{MOST_LINES, RecordedCall, Recording};
use crate::text::{count, grouped};
use crate::view::text::trace;
use listing::Listing;
pub(crate) use listing::Sources;
pub(crate) use messages::{call_name, runaway};
pub(crate) use steps::visits::Visit;

pub(crate) struct RecordedSubject {
    /// If it has no calls, only the text trace and JSON can show it.
    recording: Recording,
    style: Style,
    /// Whether long rows are shown whole.
    is_unabridged: bool,
    sources: Sources,
    /// The moves that are printed, if the program is a student's Hanoi.
    played: Option<Played>,
    /// The event that the style marks.
    marked: Option<usize>,
    call_text: Option<CallText>,
    answers: Answers,
    /// The same run by lines, if those are wanted. That one `is_by_lines`.
    lines: Option<Box<RecordedSubject>>,
    is_by_lines: bool,
    // Every step needs the rest, so each is worked out once.
    pub(crate) max_depth: u32,
    has_several_functions: bool,
    listing: OnceCell<Listing>,
    statements: OnceCell<Statements>,
    every_step: OnceCell<Steps>,
    every_place: OnceCell<Vec<Place>>,
    waiting_rows: WaitingRows,
    facts: OnceCell<Facts>,
    vocabulary: OnceCell<Vocabulary>,
    pictures: OnceCell<Pictures>,
}

impl RecordedSubject {
    /// Fails if the style marks a moment that the run does not have.
    pub(crate) fn new(
        recording: Recording,
        played: Option<Played>,
        style: Style,
        is_unabridged: bool,
        sources: Sources,
    ) -> Result<Self, Error> {
        let mut subject = Self {
            marked: style.at.map(|mark| recording.find(mark, played.as_ref())).transpose()?,
            max_depth: recording.max_depth(),
            has_several_functions: recording
                .calls
                .windows(2)
                .any(|pair| pair[0].start.function != pair[1].start.function),
            listing: OnceCell::new(),
            statements: OnceCell::new(),
            sources,
            every_step: OnceCell::new(),
            every_place: OnceCell::new(),
            waiting_rows: WaitingRows::default(),
            lines: None,
            is_by_lines: false,
            facts: OnceCell::new(),
            vocabulary: OnceCell::new(),
            pictures: OnceCell::new(),
            call_text: None,
            answers: Answers::default(),
            recording,
            played,
            style,
            is_unabridged,
        };
        if subject.style.exercise.is_some() {
            subject.answers = Answers::of(&subject.wording(IN_A_BOX));
        }
        if let Some(exercise) = &mut subject.style.exercise {
            subject.answers.hide_stored_results(exercise);
        }
        Ok(subject)
    }

    /// Fails if the style's call text names a parameter that no call has.
    pub(crate) fn with_call_text(self) -> Result<Self, Error> {
        let typed = self.style.typed_call_text.as_ref().filter(|_| self.recording.has_calls());
        Ok(Self {
            call_text: typed.map(|it| CallText::new(it, &self.recording)).transpose()?,
            ..self
        })
    }

    fn wording(&self, columns: usize) -> Wording<'_> {
        let (recording, facts) = (&self.recording, self.facts());
        let vocabulary =
            self.vocabulary.get_or_init(|| Vocabulary::of(recording, facts, &self.style));
        Wording {
            columns,
            keeps_values_whole: self.style.exercise.is_some(),
            call_text: self.call_text.as_ref(),
            ..Wording::new(recording, facts, vocabulary, self.style.pen())
        }
    }

    fn mask<'a>(&'a self, blanks: &'a Blanks, columns: usize) -> Mask<'a> {
        Mask { blanks, answers: &self.answers, wording: self.wording(columns) }
    }

    fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| Facts::of(&self.recording))
    }

    fn different_calls(&self) -> Option<u32> {
        self.facts().different_calls(&self.recording)
    }

    fn is_memo_hit(&self, call: &RecordedCall) -> bool {
        self.facts().is_memo_hit(&self.recording, call.index)
    }

    fn pictures(&self) -> &Pictures {
        self.pictures.get_or_init(|| Pictures::of(&self.recording, &self.facts().nodes))
    }

    fn statements(&self) -> &Statements {
        self.statements.get_or_init(|| Statements::of(&self.recording))
    }

    /// Both levels show the same code, which then has the helpers too.
    fn listing(&self) -> &Listing {
        if let Some(lines) = &self.lines {
            return lines.listing();
        }
        self.listing
            .get_or_init(|| Listing::of(&self.recording, self.sources, self.style.pen().dots()))
    }

    fn omissions(&self, room: Room) -> Omissions {
        match self.is_unabridged {
            true => Omissions::default(),
            false => Omissions::in_room(room, &self.recording),
        }
    }

    fn has_several_roots(&self) -> bool {
        self.recording.calls.iter().skip(1).any(|call| call.parent.is_none())
    }

    /// `fib(5)`, or `fib(1) and 4 more root calls`.
    fn name(&self, wording: Wording) -> String {
        let Some(first) = self.recording.calls.first() else { return "the program".into() };
        let first = wording.call(first).plain();
        match self.recording.calls[1..]
            .iter()
            .filter(|call| call.depth == 1 && !call.start.resumed)
            .count()
        {
            0 => first,
            more => format!("{first} and {}", count(more as u64, "more root call")),
        }
    }

    fn remarks(&self) -> Vec<String> {
        let on_moves = self.played.iter().flat_map(Played::remarks);
        let wording = self.wording(IN_A_BOX);
        let on_the_key = self.style.exercise.iter().flat_map(|it| answers::warning(&wording, it));
        on_moves.chain(remarks::all(&wording)).chain(on_the_key).collect()
    }

    fn note_on_lines(&self) -> Option<String> {
        let most = grouped(MOST_LINES as u64);
        self.lines.as_ref().filter(|it| it.recording.lacks_lines()).map(|_| {
            format!("At most {most} lines are recorded, and the rest of the run goes by calls. --root spends them on one call.")
        })
    }

    /// `5 calls, 4 of them different`
    fn call_count(&self) -> String {
        let calls = self.recording.total_calls();
        // Two calls that differ only in their memo are different, and yet one is "seen before".
        let would_confuse = || self.facts().has_hits_in_a_passed_memo(&self.recording);
        let is_wanted = calls > 1 && self.style.exercise.is_none() && !would_confuse();
        let different = is_wanted.then(|| self.different_calls()).flatten();
        let different =
            different.map(|different| format!(", {} of them different", grouped(different)));
        count(calls, "call") + &different.unwrap_or_default()
    }
}

impl Subject for RecordedSubject {
    fn style(&self) -> &Style {
        &self.style
    }

    fn captions(&self) -> Captions {
        let (name, summary) = (
            self.name(self.wording(IN_A_BOX)),
            format!("{}, stack depth {}", self.call_count(), grouped(self.max_depth)),
        );
        Captions {
            about: format!("{name}, with {summary}"),
            name,
            summary,
            remarks: self.remarks(),
            notes: remarks::all(&self.wording(IN_A_BOX))
                .into_iter()
                .chain(self.note_on_lines())
                .collect(),
            calls: self.recording.total_calls().into(),
            max_depth: self.max_depth,
            time_unit: TimeUnit::Call,
        }
    }

    fn size(&self, room: Room) -> u128 {
        let is_node = |shown: &ShownEvent| {
            !matches!(
                shown,
                ShownEvent::Print { .. }
                    | ShownEvent::Leave(_)
                    | ShownEvent::ChainUp(_)
                    | ShownEvent::Exception(_)
            )
        };
        outline::walk(&self.recording, self.omissions(room))
            .filter(|(shown, _)| is_node(shown))
            .count() as u128
    }

    fn run(&self, room: Room) -> Run {
        Blanks::in_view(self.style.exercise.as_ref(), |blanks| tree::run(self, room, blanks))
    }

    fn merged(&self) -> Result<Diagram, Error> {
        merged::diagram(self)
    }

    fn assignment(&self, topic: Topic) -> Assignment {
        assignment::of(self, topic)
    }
}

impl Exports for RecordedSubject {
    fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        trace::write(&self.run(Room::Line), &self.style, out)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::document(&self.recording, out)
    }

    fn write_json_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let recording = &self.lines.as_deref().unwrap_or(self).recording;
        jsonl::write(recording, recording.ending.in_words(), out)
    }

    fn write_stack_json(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(lines) = self.lines_at_mark() {
            return lines.write_stack_json(out);
        }
        let progress = self.moment();
        let moves =
            self.played.as_ref().map(|played| (played, self.moves_at_mark(played, progress)));
        let marked = RunProgress { number: self.marked_number(progress), ..progress };
        json::stack(&self.stack_at(progress.events - 1, false), marked, moves, out)
    }
}
