//! A Jupyter notebook, whose cells hold Markdown.

use std::path::Path;

use super::html;
use super::markdown::{Dialect, Markdown};
use crate::notes::authorship::OldOutput;
use crate::notes::content::Content;
use crate::notes::host::{Host, Place};
use crate::notes::quoted::StringLayout;

pub(super) struct Notebook;

impl Host for Notebook {
    fn name(&self) -> &'static str {
        "a notebook"
    }

    fn comment(&self) -> (&'static str, &'static str) {
        Markdown.comment()
    }

    fn layout(&self, text: &str) -> Result<StringLayout, String> {
        Markdown.layout(text)
    }

    fn old_output(&self, text: &str) -> Option<OldOutput> {
        Markdown.old_output(text)
    }

    fn fill(&self, content: &Content, place: &Place, _: &Path) -> anyhow::Result<String> {
        content.refuse_inline(self.name())?;
        Dialect { name: self.name(), after_image: "", mermaid: "mermaid", player: html::player }
            .fill(content, place)
    }

    fn means_the_same(&self, old: &str, new: &str, place: &Place) -> bool {
        Markdown.means_the_same(old, new, place)
    }

    fn has_quotations(&self) -> bool {
        true
    }

    fn has_cells(&self) -> bool {
        true
    }
}
