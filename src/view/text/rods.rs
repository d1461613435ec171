//! The rods as text: drawn where there is room, listed where there is not.

use crate::puzzle::{Puzzle, Rod, Rods};
use crate::text::{Label, Pen, label};

/// Draws the rods, if they fit in `columns`. Each disk shows its number, and `moved` stands out.
pub(crate) fn drawn(
    puzzle: &Puzzle,
    rods: &Rods,
    moved: Option<u32>,
    pen: Pen,
    columns: usize,
) -> Option<Vec<Label>> {
    let names = Rod::ALL.map(|rod| puzzle.label(rod));
    let height = puzzle.disks() as usize;
    let slot = names.iter().map(Label::columns).fold(2 * height + 1, usize::max);
    if 3 * slot + 2 > columns {
        return None;
    }
    let piles = Rod::ALL.map(|rod| rods.disks(rod));
    let row = |cells: [Label; 3]| {
        let [left, middle, right] = cells.map(|cell| cell.centred(slot, " "));
        label![left, " ", middle, " ", right]
    };
    let cell = |disk: Option<&u32>| match disk {
        Some(&disk) => {
            let fill =
                if moved == Some(disk) { pen.glyph("█", "#") } else { pen.glyph("▒", "=") };
            label![disk].centred(2 * disk as usize + 1, fill)
        }
        None => label![pen.glyph("│", "|")],
    };
    let mut lines: Vec<Label> = (0..height)
        .rev()
        .map(|level| row(piles.each_ref().map(|pile| cell(pile.get(level)))))
        .collect();
    lines.push(row(Rod::ALL.map(|_| label![pen.glyph("▔", "-").repeat(slot)])));
    lines.push(row(names));
    Some(lines)
}

/// Lists each rod's disks, bottom first, in lines of at most `columns`. `9..5` is a run of disks.
pub(crate) fn listed(puzzle: &Puzzle, rods: &Rods, columns: usize) -> Vec<Label> {
    let heads = Rod::ALL.map(|rod| label![puzzle.label(rod), ":"]);
    let indent = heads.iter().map(Label::columns).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (rod, head) in Rod::ALL.into_iter().zip(heads) {
        let mut line = head.padded(indent);
        for run in runs(&rods.disks(rod)) {
            if line.columns() > indent && line.columns() + 1 + run.len() > columns {
                lines.push(std::mem::replace(&mut line, label![" ".repeat(indent)]));
            }
            line.push(&format!(" {run}"));
        }
        lines.push(line);
    }
    lines
}

fn runs(disks: &[u32]) -> Vec<String> {
    if disks.is_empty() {
        return vec!["empty".into()];
    }
    let words = |run: &[u32]| match run {
        [bottom, _, _, .., top] => vec![format!("{bottom}..{top}")],
        _ => run.iter().map(u32::to_string).collect(),
    };
    disks.chunk_by(|&below, &above| below == above + 1).flat_map(words).collect()
}
