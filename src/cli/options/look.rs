//! The options that fit a picture to a course.

use clap::Args;

use super::format::{OptionScope, PICTURES};
use super::style::{LOOK, StyleOption};
use crate::model::{Style, Theme};
use crate::text::check_user_text;
use crate::view::Format::{Gif, Png};
use crate::view::figure::render::MOST_WIDTH;

#[derive(Args)]
pub(in crate::cli) struct PictureArgs {
    /// Set a picture's heading, or remove it with ''
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    pub(in crate::cli) title: Option<String>,
    /// A picture's colours; print is black and white [default: light]
    #[arg(long, value_name = "light|dark|print", hide_possible_values = true, help_heading = LOOK)]
    theme: Option<Theme>,
    /// The width of a PNG or GIF, in pixels
    #[arg(long, value_name = "PX", value_parser = width, allow_negative_numbers = true, help_heading = LOOK)]
    width: Option<u32>,
}

fn width(text: &str) -> Result<u32, String> {
    let pixels = text.parse().ok().filter(|pixels| (16..=MOST_WIDTH).contains(pixels));
    pixels.ok_or(format!("give a whole number of pixels from 16 to {MOST_WIDTH}"))
}

impl StyleOption for PictureArgs {
    fn scopes(&self) -> Vec<OptionScope<'static>> {
        vec![
            ("--title", self.title.is_some(), &PICTURES),
            ("--theme", self.theme.is_some(), &PICTURES),
            ("--width", self.width.is_some(), &[Png, Gif]),
        ]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        let title = self.title.as_deref().map(str::trim);
        title
            .filter(|title| !title.is_empty())
            .map_or(Ok(()), |title| check_user_text("--title", title, 200))?;
        Ok(Style { title: title.map(Into::into), theme: self.theme, width: self.width, ..style })
    }
}
