//! The languages that notes are written in.

use std::fmt;
use std::path::Path;

use crate::figure::svg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    Markdown,
    Html,
    Latex,
    Typst,
}

impl Host {
    pub(crate) const EXTENSIONS: [(&str, Host); 8] = [
        ("md", Host::Markdown),
        ("markdown", Host::Markdown),
        ("qmd", Host::Markdown),
        ("Rmd", Host::Markdown),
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
            Host::Markdown | Host::Html => ("<!--", "-->"),
            Host::Latex => ("%", ""),
            Host::Typst => ("//", ""),
        }
    }

    /// Text that is to show exactly as it is, at an indentation.
    pub(crate) fn listing(
        self,
        language: &str,
        text: &str,
        indent: &str,
    ) -> Result<String, String> {
        match self {
            Host::Markdown | Host::Typst => {
                let longest_run =
                    text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest_run.max(2) + 1);
                Ok(indented(&format!("{fence}{language}\n{text}{fence}\n"), indent))
            }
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
            Host::Html => "HTML",
            Host::Latex => "LaTeX",
            Host::Typst => "Typst",
        })
    }
}
