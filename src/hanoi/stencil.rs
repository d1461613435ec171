//! Lines that are worded once and copied many times, which is why streams are fast.
//!
//! Two calls with the same disks and rods print the same lines, apart from their indent and the
//! numbers of their moves. So a stream words only the upper calls, and copies the lower ones.

use std::io::{self, Write};

use super::{Event, Frame, View, solve, solve_call};
use crate::puzzle::Puzzle;
use crate::text::{Buffered, Label, grouped};

/// Deeper stencils take longer to word, and shallower ones leave more lines to be worded.
const MOST_LEVELS: u32 = 9;

/// The lines inside one call, with gaps for what differs from one such call to the next.
pub(super) struct Stencil {
    /// Each gap, with the text before it.
    gaps: Vec<(String, Gap)>,
    end: String,
}

/// A move's number is counted from the start of the call.
#[derive(Clone, Copy)]
pub(super) enum Gap {
    Indent,
    Number(u64),
    GroupedNumber(u64),
}

/// What a stream is handed in place of the solver's events.
pub(super) enum Item<'a> {
    Event(Event),
    /// It stands for all the events of this call.
    Call(Frame, &'a Stencil),
}

/// `word` writes the lines inside a call, with a slot for each gap. A call that `is_special` is
/// never copied.
pub(super) fn solve_with_stencils(
    puzzle: &Puzzle,
    view: &View,
    is_special: impl Fn(Frame) -> bool,
    word: impl Fn(Frame, &mut dyn Write) -> io::Result<()>,
    mut on_item: impl FnMut(Item) -> io::Result<()>,
) -> io::Result<()> {
    let levels = view.max_depth().min(puzzle.totals().max_depth());
    let upper_calls = view.folded_at(levels + 1 - MOST_LEVELS.min(levels.div_ceil(2)));
    let mut by_rods: [[Option<Stencil>; 3]; 3] = Default::default();
    solve(puzzle, &upper_calls, |event| match event {
        Event::Folded(frame) if view.opens_for_all_moves(frame) && !is_special(frame) => {
            let stencil = match &mut by_rods[frame.from() as usize][frame.to() as usize] {
                Some(known) => known,
                missing => {
                    let mut lines = Vec::new();
                    word(frame, &mut lines)?;
                    missing.insert(Stencil::of(&String::from_utf8_lossy(&lines)))
                }
            };
            on_item(Item::Call(frame, stencil))
        }
        Event::Folded(frame) => solve_call(frame, view, |event| on_item(Item::Event(event))),
        event => on_item(Item::Event(event)),
    })
}

impl Gap {
    /// Stands for the gap while its line is worded and painted.
    pub(super) fn slot(self) -> Label {
        Label::slot(&match self {
            Gap::Indent => String::new(),
            Gap::Number(number) => format!("{number}"),
            Gap::GroupedNumber(number) => format!(",{number}"),
        })
    }

    fn in_slot(name: &str) -> Self {
        match name.strip_prefix(',').map(str::parse) {
            Some(Ok(number)) => Gap::GroupedNumber(number),
            _ => name.parse().map_or(Gap::Indent, Gap::Number),
        }
    }
}

impl Stencil {
    fn of(lines: &str) -> Self {
        let mut pieces = lines.split(Label::AROUND_A_SLOT);
        let end = pieces.next_back().unwrap_or_default().into();
        let next_gap = || Some((pieces.next()?.into(), Gap::in_slot(pieces.next()?)));
        Self { gaps: std::iter::from_fn(next_gap).collect(), end }
    }

    pub(super) fn write(&self, frame: Frame, indent: &str, out: &mut Buffered) -> io::Result<()> {
        let (start, mut digits) = (frame.moves_before(), itoa::Buffer::new());
        for (text, gap) in &self.gaps {
            out.write_all(text.as_bytes())?;
            match gap {
                Gap::Indent => out.write_all(indent.as_bytes())?,
                Gap::Number(number) => out.write_all(digits.format(start + number).as_bytes())?,
                Gap::GroupedNumber(number) => out.write_all(grouped(start + number).as_bytes())?,
            }
        }
        out.write_all(self.end.as_bytes())
    }
}
