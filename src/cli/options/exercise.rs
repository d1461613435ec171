//! The options that make an exercise of a view.

use clap::Args;

use super::format::{Scope, WORDED};
use super::style::StyleOption;
use crate::model::Style;
use crate::model::exercise::{Exercise, Part, WHOLE_SHARE};

const EXERCISE: &str = "Exercises";

#[derive(Args)]
pub(in crate::cli) struct ExerciseArgs {
    /// Leave these as gaps to fill in; a program's moves are the lines that its calls print
    #[arg(
        long,
        value_name = "calls,moves,results",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    #[arg(help_heading = EXERCISE)]
    pub(in crate::cli) blank: Vec<Part>,
    /// Blank only this share of them, such as 0.5
    #[arg(long, value_name = "SHARE", value_parser = share, requires = "blank", help_heading = EXERCISE)]
    #[arg(allow_negative_numbers = true)]
    blank_share: Option<u32>,
    /// Choose that share by this number; each gives another sheet [default: 0]
    #[arg(long, value_name = "NUMBER", requires = "blank_share", help_heading = EXERCISE)]
    seed: Option<u64>,
    /// Give the same sheet, with its gaps filled and marked
    #[arg(long, requires = "blank", help_heading = EXERCISE)]
    answers: bool,
}

fn share(text: &str) -> Result<u32, &'static str> {
    let share = text.parse().ok().filter(|&share: &f64| share > 0.0 && share <= 1.0);
    let parts = share.map(|share| ((share * f64::from(WHOLE_SHARE)).round() as u32).max(1));
    parts.ok_or("a share is above 0 and at most 1, such as 0.5")
}

impl StyleOption for ExerciseArgs {
    fn scopes(&self) -> Vec<Scope<'static>> {
        vec![("--blank", !self.blank.is_empty(), &WORDED)]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        let exercise = (!self.blank.is_empty()).then(|| Exercise {
            parts: self.blank.clone(),
            share: self.blank_share.unwrap_or(WHOLE_SHARE),
            seed: self.seed.unwrap_or(0),
            shows_answers: self.answers,
        });
        Ok(Style { exercise, ..style })
    }
}
