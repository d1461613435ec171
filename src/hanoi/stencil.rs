//! Lines rendered once and copied many times: the reason why streams are fast.
//!
//! A run has millions of lines but only a few hundred different ones, apart from move numbers.

use std::io::{self, Write};

use crate::puzzle::{Puzzle, Rod};
use crate::text::{Batch, Label};

/// Room for a line in any textbook's wording.
const SHORT: usize = 48;

/// A painted line.
enum Stencil {
    /// Padded, and without a number.
    Short { padded: [u8; SHORT], length: u8 },
    /// Cut wherever the number goes.
    Pieces(Vec<String>),
}

/// One stencil for each `(n, from, to)` of a run.
pub(crate) struct Stencils(Vec<[[Stencil; 3]; 3]>);

impl Stencils {
    pub(crate) fn new(puzzle: &Puzzle, line: impl Fn(u32, Rod, Rod) -> String) -> Self {
        let stencil =
            |n, from, to| Stencil::new(&if from == to { String::new() } else { line(n, from, to) });
        let for_n = |n| Rod::ALL.map(|from| Rod::ALL.map(|to| stencil(n, from, to)));
        Self((0..=puzzle.disks()).map(for_n).collect())
    }

    #[inline(always)]
    pub(crate) fn write(
        &self,
        n: u32,
        from: Rod,
        to: Rod,
        number: u64,
        out: &mut Batch,
    ) -> io::Result<()> {
        match &self.0[n as usize][from as usize][to as usize] {
            Stencil::Short { padded, length } => out.write_start_of(padded, (*length).into()),
            Stencil::Pieces(pieces) => write_with_number(pieces, number, out),
        }
    }
}

impl Stencil {
    fn new(line: &str) -> Self {
        if line.len() > SHORT || line.contains(Label::NUMBER_SLOT) {
            return Self::Pieces(line.split(Label::NUMBER_SLOT).map(String::from).collect());
        }
        let mut padded = [0; SHORT];
        padded[..line.len()].copy_from_slice(line.as_bytes());
        Self::Short { padded, length: line.len() as u8 }
    }
}

#[inline(never)]
fn write_with_number(pieces: &[String], number: u64, out: &mut Batch) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number);
    out.write_all(pieces[0].as_bytes())?;
    pieces[1..].iter().try_for_each(|piece| {
        out.write_all(digits.as_bytes())?;
        out.write_all(piece.as_bytes())
    })
}
