//! The languages that notes are written in.

use std::fmt;
use std::path::Path;

use super::{Block, Setting};
use crate::view::figure::svg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    Markdown,
    Mdx,
    /// Its Markdown cells.
    Notebook,
    Rst,
    Html,
    Latex,
    Typst,
}

impl Host {
    pub(crate) const EXTENSIONS: [(&str, Host); 11] = [
        ("md", Host::Markdown),
        ("markdown", Host::Markdown),
        ("qmd", Host::Markdown),
        ("Rmd", Host::Markdown),
        ("mdx", Host::Mdx),
        ("ipynb", Host::Notebook),
        ("rst", Host::Rst),
        ("html", Host::Html),
        ("htm", Host::Html),
        ("tex", Host::Latex),
        ("typ", Host::Typst),
    ];

    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::EXTENSIONS
            .into_iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known))
            .map(|(_, host)| host)
    }

    /// What opens and what closes a comment.
    pub(super) fn comment(self) -> (&'static str, &'static str) {
        match self {
            Host::Markdown | Host::Notebook | Host::Html => ("<!--", "-->"),
            Host::Mdx => ("{/*", "*/}"),
            Host::Rst => ("..", ""),
            Host::Latex => ("%", ""),
            Host::Typst => ("//", ""),
        }
    }

    /// Words as they must stand in alternative text, or in the text of a link.
    pub(crate) fn escape(self, words: &str) -> String {
        let special = match self {
            Host::Markdown | Host::Mdx | Host::Notebook => "\\`*_[]<>&{}$~^@|",
            Host::Rst => "\\`<",
            Host::Typst => "\\\"",
            Host::Html => return svg::escape(words).into(),
            Host::Latex => "",
        };
        words
            .chars()
            .flat_map(|it| special.contains(it).then_some('\\').into_iter().chain([it]))
            .collect()
    }

    /// Text that is to show exactly as it is.
    pub(crate) fn listing(
        self,
        language: &str,
        text: &str,
        block: &Block,
    ) -> Result<String, String> {
        let indent = &block.indent;
        match self {
            Host::Markdown | Host::Mdx | Host::Notebook | Host::Typst => {
                let mark = if block.setting == Setting::InBackticks { '~' } else { '`' };
                let longest_run =
                    text.split(|character| character != mark).map(str::len).max().unwrap_or(0);
                let fence = mark.to_string().repeat(longest_run.max(2) + 1);
                let gap = if block.setting == Setting::AfterTag { "\n" } else { "" };
                Ok(indented(&format!("{gap}{fence}{language}\n{text}{fence}\n"), indent))
            }
            Host::Rst => Ok(indented(
                &format!("\n.. code-block:: {language}\n\n{}\n", indented(text, "   ")),
                indent,
            )),
            // In these two, indentation would become part of the text.
            Host::Html => {
                Ok(format!("{indent}<pre class=\"{language}\">\n{}</pre>\n", svg::escape(text)))
            }
            Host::Latex => match [r"\end{verbatim}", r"\end{frame}"]
                .into_iter()
                .find(|ending| text.contains(ending))
            {
                Some(ending) => Err(format!(
                    "the output holds {ending}, which would end its verbatim block; choose other words"
                )),
                None => Ok(format!("\\begin{{verbatim}}\n{text}\\end{{verbatim}}\n")),
            },
        }
    }
}

/// Text for HTML inside Markdown, which would end the HTML at a blank line, and may read its marks.
pub(crate) fn in_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if "\n&<>\"`*_[\\${".contains(character) {
            line += &format!("&#{};", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}

/// Keeps text inside the list or quotation that its marker is in.
pub(crate) fn indented(text: &str, indent: &str) -> String {
    text.lines()
        .map(|line| format!("{}{line}\n", if line.is_empty() { indent.trim_end() } else { indent }))
        .collect()
}

impl fmt::Display for Host {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Host::Markdown => "Markdown",
            Host::Mdx => "MDX",
            Host::Notebook => "a notebook",
            Host::Rst => "reStructuredText",
            Host::Html => "HTML",
            Host::Latex => "LaTeX",
            Host::Typst => "Typst",
        })
    }
}
