//! What a report on the Tower of Hanoi has, beyond what every report has.

use serde::Serialize;

use super::blame::Blame;
use super::{Marked, explain};
use crate::hanoi::json::PuzzleDocument;
use crate::marking::report::{Column, Exercise, Explanation, Row, RunSummary, Summary};
use crate::model::Style;
use crate::model::table::TableEntry;
use crate::puzzle::Puzzle;
use crate::text::Label;

pub(crate) struct HanoiExercise<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) style: &'a Style,
}

#[derive(Serialize)]
struct MovesJson<'a> {
    moves: Option<u64>,
    first_illegal: Option<u64>,
    first_difference: Option<u64>,
    first_read: Option<FirstReadJson<'a>>,
    skipped_lines: Option<usize>,
    mistakes: &'a [String],
    #[serde(flatten)]
    blames: Option<BlamesJson<'a>>,
}

#[derive(Serialize)]
struct BlamesJson<'a> {
    printed_by: Option<&'a Blame>,
    first_astray: Option<&'a Blame>,
}

#[derive(Serialize)]
struct FirstReadJson<'a> {
    line: usize,
    from: &'a str,
    to: &'a str,
}

impl Exercise for HanoiExercise<'_> {
    type Findings = Marked;

    fn summary(&self, marked: &Marked) -> Summary {
        Summary {
            verdict: marked.verdict(),
            message: explain::message(marked, self.puzzle),
            notes: marked.notes(),
            run: marked.ran.as_ref().map(|ran| RunSummary::new(ran.cost, ran.line())),
        }
    }

    fn one_line(&self, marked: &Marked) -> Label {
        explain::one_line(marked, self.puzzle, self.style)
    }

    fn explanation(&self, marked: &Marked) -> Explanation {
        explain::explanation(marked, self.puzzle, self.style)
    }

    fn columns(&self) -> Vec<Column<'_>> {
        Column::usual_around(&["moves", "first_illegal", "first_difference"])
    }

    fn cells(&self, marked: &Marked) -> Vec<TableEntry> {
        move_numbers(marked).map(TableEntry::number_if_any).into()
    }

    fn class_keys<'a>(&'a self, _: &'a [Row<Marked>]) -> impl Serialize {
        PuzzleDocument::new(self.puzzle, ())
    }

    fn row_keys<'a>(&'a self, marked: &'a Marked) -> impl Serialize {
        let replay = marked.outcome.as_ref().ok();
        let [moves, first_illegal, first_difference] = move_numbers(marked);
        MovesJson {
            moves,
            first_illegal,
            first_difference,
            first_read: replay.map(|replay| FirstReadJson {
                line: replay.first.place.line,
                from: self.puzzle.name(replay.first.pair.0),
                to: self.puzzle.name(replay.first.pair.1),
            }),
            skipped_lines: replay.map(|replay| replay.skipped_lines),
            mistakes: replay.map_or(&[], |replay| &replay.mistakes),
            blames: marked.ran.as_ref().map(|ran| BlamesJson {
                printed_by: ran.printer.as_ref(),
                first_astray: ran.astray.as_ref(),
            }),
        }
    }
}

/// The count of moves, the first that is illegal, and the first that differs from the optimal list.
fn move_numbers(marked: &Marked) -> [Option<u64>; 3] {
    let Ok(replay) = &marked.outcome else { return [None; 3] };
    [
        Some(replay.moves as u64),
        replay.illegal.as_ref().map(|(cited, _)| cited.number),
        replay.difference.as_ref().map(|(number, _)| *number),
    ]
}
