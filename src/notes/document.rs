//! A file of notes: its blocks, and its text once they are filled.

use std::ops::Range;

use super::authorship::OldOutput;
use super::blocks::{self, Block, BlockError};
use super::cells;
use super::host::Host;

pub(crate) struct Document {
    pub(crate) host: &'static dyn Host,
    pub(crate) text: String,
    /// All of the text, or each Markdown cell of a notebook.
    parts: Vec<DocumentPart>,
    /// The markers that are passed over, and are not plainly examples.
    pub(crate) doubts: Vec<BlockError>,
}

struct DocumentPart {
    span: Range<usize>,
    text: String,
    blocks: Vec<Block>,
}

impl Document {
    pub(crate) fn read(host: &'static dyn Host, text: String) -> Result<Self, BlockError> {
        let cells = if host.has_cells() {
            cells::markdown_cells(&text)?
        } else {
            vec![cells::NotebookCell { span: 0..text.len(), text: text.clone(), lines: Vec::new() }]
        };
        let (mut parts, mut doubts) = (Vec::new(), Vec::new());
        for cells::NotebookCell { span, text, lines } in cells {
            let in_file = |line: usize| lines.get(line - 1).copied().unwrap_or(line);
            let placed = |BlockError(line, problem)| BlockError(in_file(line), problem);
            let (mut blocks, passed_over) = blocks::find(host, &text).map_err(placed)?;
            blocks.iter_mut().for_each(|block| block.line = in_file(block.line));
            doubts.extend(passed_over.into_iter().map(placed));
            parts.push(DocumentPart { span, text, blocks });
        }
        Ok(Self { host, text, parts, doubts })
    }

    /// Each with what it holds now.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (&Block, &str)> {
        self.parts.iter().flat_map(|part| {
            part.blocks.iter().map(|block| (block, &part.text[block.content.clone()]))
        })
    }

    /// Returns `None` if the block holds something of the author's own.
    pub(crate) fn old_output(&self, block: &Block, content: &str) -> Option<OldOutput> {
        match block.place.without_indent(content).trim() {
            "" => Some(OldOutput::Replaceable),
            text => self.host.old_output(text),
        }
    }

    /// `contents` has one for each block. Fails unless the result reads back as it was meant, so
    /// that no notes are written which the next run would refuse.
    pub(crate) fn filled(&self, contents: &[String]) -> Result<String, BlockError> {
        let mut unused = contents.iter().map(String::as_str);
        let new_parts = self.parts.iter().filter_map(|part| {
            let spans = part.blocks.iter().map(|block| block.content.clone());
            let new = spliced(&part.text, spans.zip(&mut unused));
            let is_cell = self.host.has_cells();
            (new != part.text).then(|| {
                (
                    part.span.clone(),
                    if is_cell {
                        cells::source_like(&self.text[part.span.clone()], &new)
                    } else {
                        new
                    },
                )
            })
        });
        let text = spliced(&self.text, new_parts);
        if text == self.text {
            return Ok(text);
        }
        let read_back = Self::read(self.host, text);
        let agreeing = match &read_back {
            Ok(new) => {
                new.blocks().zip(contents).take_while(|((_, found), meant)| found == meant).count()
            }
            Err(BlockError(line, _)) => self.blocks_before(*line, contents),
        };
        match (self.blocks().nth(agreeing), read_back) {
            (None, Ok(new)) if new.blocks().count() == agreeing => Ok(new.text),
            (block, _) => Err(BlockError(
                block.map_or(1, |(block, _)| block.line),
                "this block could not be found again once it is filled; indent its two markers alike, with a blank line before the first".into(),
            )),
        }
    }

    /// How many blocks come before the one that holds this line of the filled text.
    fn blocks_before(&self, line: usize, contents: &[String]) -> usize {
        let mut added = 0;
        let starts_earlier = |((block, old), new): &((&Block, &str), &String)| {
            let start = block.line.saturating_add_signed(added);
            added += new.lines().count() as isize - old.lines().count() as isize;
            start <= line
        };
        self.blocks().zip(contents).take_while(starts_earlier).count().saturating_sub(1)
    }
}

fn spliced(text: &str, changes: impl Iterator<Item = (Range<usize>, impl AsRef<str>)>) -> String {
    let (mut new, mut copied) = (String::new(), 0);
    for (span, replacement) in changes {
        new.extend([&text[copied..span.start], replacement.as_ref()]);
        copied = span.end;
    }
    new + &text[copied..]
}
