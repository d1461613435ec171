//! How calls and moves are put into words.

use super::Frame;
use crate::model::Style;
use crate::puzzle::{Move, Puzzle, Rod};
use crate::text::{CallField, Label, MoveField, Template, count, grouped, label};

/// Where the words will stand, which sets the wording unless the user has chosen one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    MoveList,
    Prose,
    Node,
    CompactNode,
}

pub(crate) struct HanoiWording<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) call_text: Template<CallField>,
    pub(crate) has_own_move_text: bool,
    arrow: &'static str,
    pub(crate) move_text: Template<MoveField>,
}

impl<'a> HanoiWording<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, style: &Style, context: Context) -> Self {
        let call_text = match context {
            Context::CompactNode => "{n}",
            _ => "hanoi({n}, {from}, {to}, {aux})",
        };
        let move_text = match context {
            Context::MoveList => "Move disk {disk} from rod {from} to rod {to}",
            Context::Prose => "move disk {disk} from {from} to {to}",
            Context::Node | Context::CompactNode => "{from}→{to}",
        };
        const VALID: &str = "the default templates are valid";
        Self {
            puzzle,
            has_own_move_text: style.move_text.is_some(),
            arrow: if style.ascii && context == Context::Prose { ">" } else { "→" },
            call_text: style
                .call_text
                .clone()
                .unwrap_or_else(|| Template::parse(call_text).expect(VALID)),
            move_text: style
                .move_text
                .clone()
                .unwrap_or_else(|| Template::parse(move_text).expect(VALID)),
        }
    }

    pub(crate) fn for_nodes(puzzle: &'a Puzzle, style: &Style) -> Self {
        Self::new(puzzle, style, if style.compact { Context::CompactNode } else { Context::Node })
    }

    pub(crate) fn rod(&self, rod: Rod) -> Label {
        self.puzzle.label(rod)
    }

    pub(crate) fn call(&self, frame: Frame) -> Label {
        self.call_of(frame.n(), frame.from(), frame.to())
    }

    pub(crate) fn call_of(&self, n: u32, from: Rod, to: Rod) -> Label {
        self.call_text.fill(|field| match field {
            CallField::N => label![n],
            CallField::From => self.rod(from),
            CallField::To => self.rod(to),
            CallField::Aux => self.rod(from.third(to)),
            CallField::Depth => label![self.puzzle.disks() + 1 - n],
        })
    }

    /// `A→C`: where a call takes its disks.
    pub(crate) fn route(&self, frame: Frame) -> Label {
        label![self.rod(frame.from()), self.arrow, self.rod(frame.to())]
    }

    pub(crate) fn movement(&self, made: Move) -> Label {
        self.movement_of(&label![made.number], made)
    }

    pub(crate) fn movement_of(&self, number: &Label, made: Move) -> Label {
        self.move_text.fill(|field| match field {
            MoveField::Number => number.clone(),
            MoveField::Disk => label![made.disk],
            MoveField::From => self.rod(made.from),
            MoveField::To => self.rod(made.to),
        })
    }

    /// Puts the move's number before its words, unless the wording has it.
    pub(crate) fn numbered(&self, number: &Label, words: Label) -> Label {
        if self.lacks_number() { label!["#", number, " ", words] } else { words }
    }

    /// Whether the wording leaves out the move's number, so that a `#4` should go with it.
    pub(crate) fn lacks_number(&self) -> bool {
        !self.move_text.has(MoveField::Number)
    }
}

/// `3 disks: 7 moves, 7 calls, stack depth 3`
pub(crate) fn summary(puzzle: &Puzzle) -> String {
    let totals = puzzle.totals();
    let (moves, calls) = (count(totals.moves, "move"), count(totals.calls, "call"));
    format!("{}: {moves}, {calls}, stack depth {}", count(puzzle.disks(), "disk"), totals.max_depth)
}

/// ` … 7 calls, moves 1..7`: what follows a folded call in a trace.
pub(crate) fn fold(frame: Frame, dots: &str, number: impl Fn(u64) -> Label) -> Label {
    label![" ", dots, " ", count(frame.calls(), "call"), ", ", moves_inside(frame, number)]
}

/// `move 5`, `moves 5..7`: the moves inside a call, as `--moves` takes them.
pub(crate) fn moves_inside(frame: Frame, number: impl Fn(u64) -> Label) -> Label {
    match frame.moves().into_inner() {
        (first, last) if first == last => label!["move ", number(first)],
        (first, last) => label!["moves ", number(first), "..", number(last)],
    }
}

pub(crate) fn in_groups(number: u64) -> Label {
    label![grouped(number)]
}
