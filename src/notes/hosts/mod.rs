//! One file for each host, with all of that host's rules.

mod html;
mod latex;
mod markdown;
mod mdx;
mod rst;
mod typst;

use std::path::Path;

use super::host::Host;

pub(crate) const EXTENSIONS: [(&str, &dyn Host); 11] = [
    ("md", &markdown::MARKDOWN),
    ("markdown", &markdown::MARKDOWN),
    ("qmd", &markdown::QUARTO),
    ("Rmd", &markdown::MARKDOWN),
    ("mdx", &mdx::MDX),
    ("ipynb", &markdown::NOTEBOOK),
    ("rst", &rst::Rst),
    ("html", &html::Html),
    ("htm", &html::Html),
    ("tex", &latex::Latex),
    ("typ", &typst::Typst),
];

pub(crate) fn host_of(path: &Path) -> Option<&'static dyn Host> {
    let extension = path.extension()?;
    let found = EXTENSIONS.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    found.map(|(_, host)| host)
}
