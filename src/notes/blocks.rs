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
    /// Markdown that follows a tag such as `<details>` counts only after a blank line.
    pub(crate) follows_html: bool,
    /// The bytes between the two markers' lines.
    pub(crate) content: Range<usize>,
}

/// What is wrong, and on which line.
pub(crate) struct Fault(pub(crate) usize, pub(crate) String);

pub(crate) fn blocks(host: Host, notes: &str) -> Result<Vec<Block>, Fault> {
    let start = notes.len() - notes.trim_start_matches(BYTE_ORDER_MARK).len();
    let text = with_line_feeds(&notes[start..]);
    let mut quoted = quoted::ranges(host, &text).into_iter().peekable();
    let mut has_seen_tag = false;
    let (mut blocks, mut open, mut end) = (Vec::new(), None::<Block>, 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let span = end..end + line.len();
        end = span.end;
        let Some((indent, comment)) = host.split_marker(line) else {
            let words = line.trim_start_matches([' ', '\t', '>']).trim_end();
            has_seen_tag = !words.is_empty() && (has_seen_tag || starts_with_tag(words));
            // If this was meant to open a block, the one before has no end, and holds prose.
            if let Some(block) = open.as_ref().filter(|_| host.has_marker(line)) {
                let problem = format!(
                    "this marker is inside the block that line {} opens, and is not alone on its \
                     line; end that block first, and give each marker a line of its own",
                    block.line
                );
                return Err(Fault(number, problem));
            }
            continue;
        };
        let follows_html = std::mem::take(&mut has_seen_tag) && host == Host::Markdown;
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
                let problem = "this end marker closes no block; remove it, or add its opening \
                               marker, alone on its line";
                return Err(Fault(number, problem.into()));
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
                    follows_html,
                    content: start + end..start + end,
                })
            }
        };
    }
    match open {
        Some(block) => Err(Fault(
            block.line,
            format!(
                "this block has no end; add the line '{}', or reword the comment if it is no marker",
                host.end_marker()
            ),
        )),
        None => Ok(blocks),
    }
}

fn starts_with_tag(line: &str) -> bool {
    line.starts_with('<') && !line.starts_with("<!--")
}

/// The same text, byte for byte as long, with every line ended by a line feed alone.
fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", " \n").replace('\r', "\n")
}

/// The rest of a comment whose first word is `hanoi-trace`.
fn after_name(comment: &str) -> Option<&str> {
    let rest = comment.trim_start().strip_prefix("hanoi-trace")?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
}

impl Host {
    /// Whether some text holds a marker, alone on its line or not.
    pub(crate) fn has_marker(self, text: &str) -> bool {
        let (opener, _) = self.comment();
        let starts_marker = |at: usize| after_name(&text[at + opener.len()..]).is_some();
        text.match_indices(opener).any(|(at, _)| starts_marker(at))
    }

    /// A marker's indentation, and what follows `hanoi-trace` on its line.
    fn split_marker(self, line: &str) -> Option<(&str, &str)> {
        let (opener, _) = self.comment();
        let is_indent = |character: char| {
            character.is_whitespace() || (character == '>' && self == Host::Markdown)
        };
        let comment = line.trim_start_matches(is_indent);
        let rest = after_name(comment.strip_prefix(opener)?)?;
        Some((&line[..line.len() - comment.len()], rest.trim()))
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
