//! Lines rendered once and copied many times: the reason why streams are fast.
//!
//! A run has millions of lines but only a few hundred different ones, apart from move numbers.

use std::io::{self, BufWriter, Write};

use crate::puzzle::{Puzzle, Rod};

/// Marks where a stencil takes its number. Users' text holds no control characters.
pub(crate) const NUMBER: &str = "\0";

/// The size of a Linux pipe: each write fills it once.
const BUFFER_SIZE: usize = 64 * 1024;

pub(crate) fn buffered(out: &mut dyn Write) -> BufWriter<&mut dyn Write> {
    BufWriter::with_capacity(BUFFER_SIZE, out)
}

/// A painted line, cut where its number goes.
struct Stencil {
    head: String,
    after_gaps: Vec<String>,
}

/// One stencil for each `(n, from, to)` of a run.
pub(crate) struct Stencils(Vec<[[Stencil; 3]; 3]>);

impl Stencils {
    pub(crate) fn new(puzzle: &Puzzle, line: impl Fn(u32, Rod, Rod) -> String) -> Self {
        let cut = |n, from, to| {
            let line = if from == to { String::new() } else { line(n, from, to) };
            let mut pieces = line.split(NUMBER).map(String::from);
            Stencil { head: pieces.next().unwrap_or_default(), after_gaps: pieces.collect() }
        };
        Self(
            (0..=puzzle.disks())
                .map(|n| Rod::ALL.map(|from| Rod::ALL.map(|to| cut(n, from, to))))
                .collect(),
        )
    }

    #[inline(always)]
    pub(crate) fn write(
        &self,
        n: u32,
        from: Rod,
        to: Rod,
        number: u64,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let stencil = &self.0[n as usize][from as usize][to as usize];
        if stencil.after_gaps.is_empty() {
            out.write_all(stencil.head.as_bytes())
        } else {
            stencil.fill(number, out)
        }
    }
}

impl Stencil {
    #[inline(never)]
    fn fill(&self, number: u64, out: &mut impl Write) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number);
        out.write_all(self.head.as_bytes())?;
        self.after_gaps.iter().try_for_each(|piece| {
            out.write_all(digits.as_bytes())?;
            out.write_all(piece.as_bytes())
        })
    }
}
