//! Finding the blocks between markers.

use std::ops::Range;

use super::{Host, quoted};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) struct Block {
    /// The opening marker's line, counted from 1.
    pub(crate) line: usize,
    pub(crate) arguments: String,
    pub(crate) indent: String,
    pub(crate) line_end: &'static str,
    /// The bytes between the two markers' lines.
    pub(crate) content: Range<usize>,
}

/// What is wrong, and on which line.
pub(crate) struct Fault(pub(crate) usize, pub(crate) String);

pub(crate) fn blocks(host: Host, notes: &str) -> Result<Vec<Block>, Fault> {
    let start = notes.len() - notes.trim_start_matches(BYTE_ORDER_MARK).len();
    let text = with_line_feeds(&notes[start..]);
    let mut quoted = quoted::ranges(host, &text).into_iter().peekable();
    let (mut blocks, mut open, mut end) = (Vec::new(), None::<Block>, 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let span = end..end + line.len();
        end = span.end;
        let Some((indent, comment)) = host.split_marker(line) else { continue };
        while quoted.next_if(|range| range.end <= span.start + indent.len()).is_some() {}
        let is_quoted = quoted.peek().is_some_and(|range| range.start <= span.start + indent.len());
        match (&open, is_quoted) {
            (None, true) => continue,
            // Reading on could pair this block with a later one's end, and lose all between them.
            (Some(block), true) => {
                let problem = format!(
                    "this block runs into a marker inside a code fence or verbatim block, \
                     on line {number}; add the end marker, or close the fence"
                );
                return Err(Fault(block.line, problem));
            }
            (_, false) => {}
        }
        let arguments =
            host.arguments_in(comment).map_err(|problem| Fault(number, problem.into()))?;
        open = match (open, arguments) {
            (Some(block), "end") => {
                blocks.push(Block { content: block.content.start..start + span.start, ..block });
                None
            }
            (None, "end") => {
                return Err(Fault(
                    number,
                    "this end marker closes no block; remove it, or add its opening marker".into(),
                ));
            }
            (Some(block), _) => {
                let problem = format!(
                    "this marker is inside the block that line {} opens; end that one first with '{}'",
                    block.line,
                    host.end_marker()
                );
                return Err(Fault(number, problem));
            }
            (None, _) => {
                let line_end = ["\r\n", "\r"]
                    .into_iter()
                    .find(|ending| notes[..start + end].ends_with(ending))
                    .unwrap_or("\n");
                Some(Block {
                    line: number,
                    arguments: arguments.into(),
                    indent: indent.into(),
                    line_end,
                    content: start + end..start + end,
                })
            }
        };
    }
    match open {
        Some(block) => Err(Fault(
            block.line,
            format!("this block has no end; add the line '{}'", host.end_marker()),
        )),
        None => Ok(blocks),
    }
}

/// The same text, byte for byte as long, with every line ended by a line feed alone.
fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", " \n").replace('\r', "\n")
}

impl Host {
    /// Whether any line of some output would be taken for a marker.
    pub(crate) fn has_marker(self, text: &str) -> bool {
        text.lines().any(|line| self.split_marker(line).is_some())
    }

    /// A marker's indentation, and what follows `hanoi-trace` on its line.
    fn split_marker(self, line: &str) -> Option<(&str, &str)> {
        let (opener, _) = self.comment();
        let is_indent = |character: char| {
            character.is_whitespace() || (character == '>' && self == Host::Markdown)
        };
        let comment = line.trim_start_matches(is_indent);
        let rest = comment.strip_prefix(opener)?.trim_start().strip_prefix("hanoi-trace")?;
        let is_whole_word = rest.is_empty() || rest.starts_with(char::is_whitespace);
        is_whole_word.then(|| (&line[..line.len() - comment.len()], rest.trim()))
    }

    fn arguments_in(self, comment: &str) -> Result<&str, &'static str> {
        let (_, closer) = self.comment();
        let arguments = comment
            .strip_suffix(closer)
            .ok_or("a marker is one comment, alone on its line; end this line with '-->'")?;
        if !closer.is_empty() && (arguments.contains(closer) || arguments.contains("--!>")) {
            return Err(
                "'-->' in the arguments ends the comment early; split it with quotes, as in '--''>'",
            );
        }
        Ok(arguments.trim())
    }

    pub(crate) fn end_marker(self) -> String {
        let (opener, closer) = self.comment();
        format!("{opener} hanoi-trace end {closer}").trim_end().into()
    }
}
