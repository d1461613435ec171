//! The statement in which a frame waits or returns, with what is known about its parts.

use crate::value::{Kind, Value, ValueText};

#[derive(Default, PartialEq)]
pub(crate) struct FilledStatement {
    /// They are in the order of the source. If a `return` is filled in, its keyword is the first
    /// piece, and what follows its value is the last.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) is_tail_call: bool,
    /// Whether the call that it waits for is the whole statement.
    pub(crate) is_a_lone_call: bool,
    /// Whether it has a `/`, whose meaning in C depends on which operands are floats.
    pub(crate) divides: bool,
    /// Whether a float is among its literals or its known values.
    pub(crate) has_floats: bool,
    /// The latest results of the line's finished calls, if it cannot be told where they belong.
    pub(crate) loose_results: Vec<ValueText>,
    pub(crate) has_earlier_results: bool,
    /// If it is about to run, the cells whose values it takes.
    pub(crate) reads: Vec<ReadCell>,
}

/// `a[2][0]` has two positions. In a map, a position is that of the entry.
#[derive(PartialEq)]
pub(crate) struct ReadCell {
    /// A string, or a reference to the start of an object.
    pub(crate) container: Value,
    pub(crate) positions: Vec<isize>,
}

#[derive(PartialEq)]
pub(crate) enum Piece {
    /// Source text that holds no variable, such as operators and literals.
    Code(String),
    /// Code whose value is not known, such as a name that the statement changes.
    Unknown(Vec<Piece>),
    /// The call that the frame waits for.
    Hole,
    /// What a call has returned. The result is new if that has only just happened.
    Result { value: ValueText, position: Position, is_new: bool },
    /// A variable, an item or a field whose value is known, with the pieces that it is written as.
    Lookup { value: Known, position: Position, written: Vec<Piece> },
}

impl Piece {
    pub(super) fn has_a_float(&self) -> bool {
        match self {
            Piece::Result { value, .. } | Piece::Lookup { value: Known::Single(value), .. } => {
                value.kind == Kind::Float
            }
            Piece::Unknown(pieces) => pieces.iter().any(Piece::has_a_float),
            Piece::Code(_) | Piece::Hole | Piece::Lookup { .. } => false,
        }
    }
}

#[derive(PartialEq)]
pub(crate) enum Known {
    Single(ValueText),
    /// A list that has a literal, and holds only such values.
    Sequence(Vec<ValueText>),
}

/// What stands around a value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Position {
    Alone,
    /// It is an operand in front of which a minus sign would be misread.
    TightOperand,
    /// An item, a field or a method is taken from it.
    Container,
}
