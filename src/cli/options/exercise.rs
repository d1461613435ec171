//! The options that make an exercise of a view.

use clap::Args;

use super::format::{OptionScope, WORDED};
use super::style::StyleOption;
use crate::model::Style;
use crate::model::exercise::{BlankKind, Exercise, WHOLE_SHARE};
use crate::model::worksheet::Paper;
use crate::view::Format::Pdf;

const EXERCISE: &str = "Exercises";

#[derive(Args)]
pub(in crate::cli) struct ExerciseArgs {
    /// Leave these parts blank, to be filled in. For a program, moves are the lines that it prints, and data is what its calls change
    #[arg(
        long,
        value_name = "calls,moves,results,data",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    #[arg(help_heading = EXERCISE)]
    pub(in crate::cli) blank: Vec<BlankKind>,
    /// Leave only this fraction of them blank, such as 0.5
    #[arg(long, value_name = "SHARE", value_parser = share, requires = "blank", help_heading = EXERCISE)]
    #[arg(allow_negative_numbers = true)]
    blank_share: Option<u32>,
    /// Choose which ones are blank. Each number gives a different sheet [default: 0]
    #[arg(long, value_name = "NUMBER", requires = "blank_share", help_heading = EXERCISE)]
    seed: Option<u64>,
    /// Make the answer key for the same sheet
    #[arg(long, requires = "blank", help_heading = EXERCISE)]
    answers: bool,
    /// Make a page that is ready to print, with the source and a line for a name
    #[arg(long, value_name = "a4|letter", hide_possible_values = true, ignore_case = true, help_heading = EXERCISE)]
    pub(in crate::cli) paper: Option<Paper>,
}

fn share(text: &str) -> Result<u32, &'static str> {
    let share = text.parse().ok().filter(|&share: &f64| share > 0.0 && share <= 1.0);
    let parts = share.map(|share| ((share * f64::from(WHOLE_SHARE)).round() as u32).max(1));
    parts.ok_or("a share is above 0 and at most 1, such as 0.5")
}

impl StyleOption for ExerciseArgs {
    fn scopes(&self) -> Vec<OptionScope<'static>> {
        vec![
            ("--blank", !self.blank.is_empty(), &WORDED),
            ("--paper", self.paper.is_some(), &[Pdf]),
        ]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        // What a call prints is often the very data that it has changed.
        let printed = self.blank.contains(&BlankKind::Data).then_some(BlankKind::Move);
        let exercise = (!self.blank.is_empty()).then(|| Exercise {
            parts: self.blank.iter().copied().chain(printed).collect(),
            share: self.blank_share.unwrap_or(WHOLE_SHARE),
            seed: self.seed.unwrap_or(0),
            shows_answers: self.answers,
            sizes_blanks_by_depth: self.paper.is_some(),
        });
        Ok(Style { exercise, paper: self.paper, ..style })
    }
}
