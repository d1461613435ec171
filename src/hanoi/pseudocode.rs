//! The solver as a textbook prints it, and the line that a frame is on.

use super::wording::HanoiWording;
use super::{Frame, Phase};
use crate::model::CodeLine;
use crate::puzzle::{BaseCase, Puzzle};
use crate::text::{Accent, CallField, Label, label};
use PseudocodeLine::{BaseMove, Else, FirstCall, Heading, Move, SecondCall, Test};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PseudocodeLine {
    Heading,
    Test,
    BaseMove,
    Else,
    FirstCall,
    Move,
    SecondCall,
}

pub(super) fn statements(puzzle: &Puzzle) -> &'static [PseudocodeLine] {
    match puzzle.base_case() {
        BaseCase::Zero => &[Heading, Test, FirstCall, Move, SecondCall],
        BaseCase::One => &[Heading, Test, BaseMove, Else, FirstCall, Move, SecondCall],
    }
}

impl PseudocodeLine {
    /// After a return, it is the call that came back.
    pub(super) fn running(frame: Frame, phase: Phase) -> Self {
        match phase {
            Phase::Entered => Heading,
            Phase::Moving if frame.is_base_case() => BaseMove,
            Phase::InFirstCall | Phase::AfterFirstCall => FirstCall,
            Phase::Moving => Move,
            Phase::InSecondCall | Phase::AfterSecondCall => SecondCall,
        }
    }
}

pub(super) fn lines(wording: &HanoiWording) -> Vec<CodeLine> {
    let call = |[n, from, to, aux, depth]: [&str; 5]| {
        let argument = |field| match field {
            CallField::N => label![n],
            CallField::From => label![from],
            CallField::To => label![to],
            CallField::Aux => label![aux],
            CallField::Depth => label![depth],
        };
        label![wording.call_text.fill(argument).plain()]
    };
    let line = |statement: &PseudocodeLine| {
        let keyword = |word| Label::accented(Accent::Cool, word);
        let (indent, text) = match statement {
            Heading => (0, label![call(["n", "from", "to", "aux", "depth"]), ":"]),
            Test if wording.puzzle.base_case() == BaseCase::Zero => {
                (2, label![keyword("if"), " n > 0:"])
            }
            Test => (2, label![keyword("if"), " n = 1:"]),
            BaseMove => (4, label!["move disk 1: from -> to"]),
            Else => (2, label![keyword("else"), ":"]),
            FirstCall => (4, call(["n-1", "from", "aux", "to", "depth+1"])),
            Move => (4, label!["move disk n: from -> to"]),
            SecondCall => (4, call(["n-1", "aux", "to", "from", "depth+1"])),
        };
        CodeLine { number: None, indent, text }
    };
    statements(wording.puzzle).iter().map(line).collect()
}
