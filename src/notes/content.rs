//! The output of one marker, which a host then sets into the notes.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{bail, ensure};

use crate::view::Format;

pub(crate) struct Content {
    pub(crate) format: Format,
    /// Where `-o` says that it goes, from the notes' folder.
    pub(crate) file: Option<PathBuf>,
    pub(crate) bytes: Vec<u8>,
    /// Whether it comes from `slides`.
    pub(crate) is_deck: bool,
    /// Whether the player is to stand in the notes themselves.
    pub(crate) is_inline: bool,
    pub(crate) description: String,
}

impl Content {
    pub(crate) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub(super) fn is_image(&self) -> bool {
        matches!(self.format, Format::Svg | Format::Png | Format::Gif)
    }

    /// The file's path, which must mean the same in every host and on every system.
    pub(super) fn path(&self) -> anyhow::Result<Option<String>> {
        let Some(file) = &self.file else {
            let format = self.format;
            ensure!(
                !format.is_binary(),
                "{format} is shown from a file; use -o with a name that ends in .{format}"
            );
            return Ok(None);
        };
        let path = file.to_string_lossy();
        ensure!(!file.has_root(), "-o {path} is absolute; give a path from the notes' folder");
        match path.chars().find(|&it| !it.is_alphanumeric() && !"._-/ ".contains(it)) {
            Some(odd) => {
                bail!("-o {path} holds '{odd}'; use only letters, digits, spaces and . _ - /")
            }
            None => Ok(Some(path.into_owned())),
        }
    }

    /// The name by which a highlighter knows the format, if it can be shown as a listing.
    pub(super) fn listing_language(&self, host: &str) -> anyhow::Result<&'static str> {
        match self.format {
            Format::Svg => bail!("{host} shows svg only from a file; {USE_SVG}"),
            Format::Html => bail!(
                "the player is a page of its own; add --inline, or use -o with a name that ends in .html"
            ),
            Format::Tikz => Ok("latex"),
            format => Ok(format.name()),
        }
    }

    /// Fails if it has one of the formats that this host cannot draw.
    pub(super) fn refuse_formats(&self, host: &str, formats: &[Format]) -> anyhow::Result<()> {
        ensure!(!formats.contains(&self.format), "{host} cannot draw {}; {USE_SVG}", self.format);
        Ok(())
    }

    /// For a host that runs no scripts.
    pub(super) fn refuse_inline(&self, host: &str) -> anyhow::Result<()> {
        ensure!(
            !self.is_inline,
            "{host} cannot run the player; drop --inline, and -o gives a link to it"
        );
        Ok(())
    }
}

const USE_SVG: &str = "use -o with a name that ends in .svg";

/// A path as the target of a link.
pub(super) fn address(path: &str) -> String {
    path.replace(' ', "%20")
}

/// The path that a link's target names. A formatter may have encoded more than its spaces.
pub(super) fn path_at(address: &str) -> String {
    percent_encoding::percent_decode_str(address).decode_utf8_lossy().into()
}

/// Puts a backslash before each of the `special` characters.
pub(super) fn escaped(words: &str, special: &str) -> String {
    words
        .chars()
        .flat_map(|it| special.contains(it).then_some('\\').into_iter().chain([it]))
        .collect()
}

/// A code fence that is longer than any run of its `mark` in the text.
pub(super) fn fence(mark: char, language: &str, text: &str) -> String {
    let longest_run = text.split(|character| character != mark).map(str::len).max().unwrap_or(0);
    let fence = mark.to_string().repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{text}{fence}\n")
}

/// Keeps text inside the list or quotation that its marker is in.
pub(super) fn indented(text: &str, indent: &str) -> String {
    text.lines()
        .map(|line| format!("{}{line}\n", if line.is_empty() { indent.trim_end() } else { indent }))
        .collect()
}
