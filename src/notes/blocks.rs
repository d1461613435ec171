//! Finding the blocks between markers.

use std::ops::Range;

use super::host::{Host, Place, Surroundings};
use super::quoted::QuotedParts;

const BYTE_ORDER_MARK: char = '\u{feff}';
const NAME: &str = "hanoi-trace";
const OPENERS: [&str; 5] = ["<!--", "{/*", "%", "//", ".."];

pub(crate) struct Block {
    /// The opening marker's line, counted from 1.
    pub(crate) line: usize,
    pub(crate) arguments: String,
    pub(crate) place: Place,
    /// The bytes between the two markers' lines.
    pub(super) content: Range<usize>,
}

/// What is wrong, and on which line.
pub(crate) struct BlockError(pub(crate) usize, pub(crate) String);

/// The blocks, and the markers that are passed over though they are not plainly examples.
pub(super) fn find(
    host: &'static dyn Host,
    notes: &str,
) -> Result<(Vec<Block>, Vec<BlockError>), BlockError> {
    let start = notes.len() - notes.trim_start_matches(BYTE_ORDER_MARK).len();
    if !notes.contains(NAME) {
        return Ok(Default::default());
    }
    let text = with_line_feeds(&notes[start..]);
    let layout = host.layout(&text).map_err(|problem| BlockError(1, problem))?;
    let mut finder = BlockFinder {
        host,
        layout,
        open: None,
        blocks: Vec::new(),
        doubts: Vec::new(),
        has_seen_tag: false,
    };
    let mut at = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let span = start + at..start + at + line.len();
        let line_end =
            ["\r\n", "\r"].into_iter().find(|end| notes[..span.end].ends_with(end)).unwrap_or("\n");
        finder.read(&NotesLine { number, text: line, at, span, line_end })?;
        at += line.len();
    }
    if let Some(block) = finder.open {
        let end = host.end_marker();
        let problem = format!(
            "this block has no end; add the line '{end}', or reword the comment if it is no marker"
        );
        return Err(BlockError(block.line, problem));
    }
    Ok((finder.blocks, finder.doubts))
}

struct NotesLine<'a> {
    number: usize,
    text: &'a str,
    /// Where it is in the layout, and in the notes.
    at: usize,
    span: Range<usize>,
    line_end: &'static str,
}

struct BlockFinder {
    host: &'static dyn Host,
    layout: QuotedParts,
    open: Option<Block>,
    blocks: Vec<Block>,
    doubts: Vec<BlockError>,
    /// Whether a line has started with a tag since the last blank one.
    has_seen_tag: bool,
}

impl BlockFinder {
    fn read(&mut self, line: &NotesLine) -> Result<(), BlockError> {
        let Some((indent, comment)) = split_marker(self.host, line.text) else {
            let words = line.text.trim_start_matches([' ', '\t', '>']).trim_end();
            self.has_seen_tag = !words.is_empty() && (self.has_seen_tag || starts_with_tag(words));
            return self.check_misplaced_marker(line);
        };
        let (at, follows_tag) = (line.at + indent.len(), std::mem::take(&mut self.has_seen_tag));
        if let Some(quote) = self.layout.quote_at(at) {
            // Reading on could pair this block with a later one's end, and lose all between them.
            if let Some(block) = &self.open {
                let problem = format!(
                    "this block runs into a marker inside a code fence or verbatim block, \
                     on line {}; add the end marker, or close the fence",
                    line.number
                );
                return Err(BlockError(block.line, problem));
            }
            let doubt = quote.doubt.filter(|_| arguments_in(self.host, comment) != Ok("end"));
            self.doubts.extend(doubt.map(|doubt| passed_over(line, doubt)));
            return Ok(());
        }
        let fault = |problem: String| Err(BlockError(line.number, problem));
        let arguments =
            arguments_in(self.host, comment).map_err(|problem| BlockError(line.number, problem))?;
        match (self.open.take(), arguments) {
            (Some(block), "end") => {
                self.blocks.push(Block { content: block.content.start..line.span.start, ..block })
            }
            (None, "end") => {
                return fault("this end marker closes no block; remove it, or add its opening marker, alone on its line".into());
            }
            (Some(block), _) => {
                let (first, end) = (block.line, self.host.end_marker());
                return fault(format!(
                    "this marker is inside the block that line {first} opens; end that one first with '{end}'"
                ));
            }
            (None, _) => {
                // A no-break space looks like an indent, but is a letter to every host.
                let indent = indent.split(|it: char| !it.is_ascii()).next().unwrap_or_default();
                let setting = self.setting(at, follows_tag);
                self.open = Some(Block {
                    line: line.number,
                    arguments: arguments.into(),
                    place: Place { indent: indent.into(), line_end: line.line_end, setting },
                    content: line.span.end..line.span.end,
                })
            }
        }
        Ok(())
    }

    fn setting(&self, at: usize, follows_tag: bool) -> Surroundings {
        let QuotedParts { too_deep, in_backticks, .. } = &self.layout;
        if too_deep
            .get(too_deep.partition_point(|range| range.end <= at))
            .is_some_and(|range| range.start <= at)
        {
            Surroundings::InHtml
        } else if in_backticks.iter().any(|range| range.contains(&at)) {
            Surroundings::InBackticks
        } else if follows_tag && self.layout.tags_hide_markdown {
            Surroundings::AfterTag
        } else {
            Surroundings::Plain
        }
    }

    /// A marker after other text, or in another host's kind of comment.
    fn check_misplaced_marker(&mut self, line: &NotesLine) -> Result<(), BlockError> {
        let (own, _) = self.host.comment();
        // If this was meant to open a block, the one before has no end, and holds prose.
        if let Some(block) = &self.open {
            let problem = format!(
                "this marker is inside the block that line {} opens, and is not alone on its \
                 line; end that block first, and give each marker a line of its own",
                block.line
            );
            return if has_marker(self.host, line.text) {
                Err(BlockError(line.number, problem))
            } else {
                Ok(())
            };
        }
        let strays = markers_in(line.text)
            .filter(|&(at, opener)| opener == own || line.text[..at].trim().is_empty());
        let mut meant = strays.filter(|(at, _)| {
            self.layout.quote_at(line.at + at).is_none_or(|quote| quote.doubt.is_some())
        });
        if let Some((_, opener)) = meant.next() {
            let (host, end) = (self.host.name(), self.host.end_marker());
            let doubt = match opener == own {
                true => {
                    "is not alone on its line; give it a line of its own, or put an example in code"
                        .into()
                }
                false => format!("is not a comment of {host}; write it in the form '{end}'"),
            };
            self.doubts.push(passed_over(line, &doubt));
        }
        Ok(())
    }
}

fn passed_over(line: &NotesLine, doubt: &str) -> BlockError {
    BlockError(line.number, format!("this marker is passed over, since it {doubt}"))
}

/// Where each marker of any host starts, and its opener.
fn markers_in(text: &str) -> impl Iterator<Item = (usize, &'static str)> {
    text.match_indices(NAME).filter(|&(at, _)| after_name(&text[at..]).is_some()).filter_map(
        |(at, _)| {
            let before = text[..at].trim_end();
            let opener = OPENERS.into_iter().find(|opener| before.ends_with(opener))?;
            Some((before.len() - opener.len(), opener))
        },
    )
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
    let rest = comment.trim_start().strip_prefix(NAME)?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
}

/// Whether some text holds a marker of this host, alone on its line or not.
pub(crate) fn has_marker(host: &dyn Host, text: &str) -> bool {
    markers_in(text).any(|(at, opener)| {
        let before = text[..at].rsplit('\n').next().unwrap_or_default();
        opener == host.comment().0 && host.can_comment_after(before)
    })
}

pub(crate) fn has_any_marker(text: &str) -> bool {
    markers_in(text).next().is_some()
}

/// A marker's indentation, and what follows `hanoi-trace` on its line.
fn split_marker<'a>(host: &dyn Host, line: &'a str) -> Option<(&'a str, &'a str)> {
    let (opener, _) = host.comment();
    let is_indent =
        |character: char| character.is_whitespace() || (character == '>' && host.has_quotations());
    let comment = line.trim_start_matches(is_indent);
    let rest = after_name(comment.strip_prefix(opener)?)?;
    Some((&line[..line.len() - comment.len()], rest.trim()))
}

fn arguments_in<'a>(host: &dyn Host, comment: &'a str) -> Result<&'a str, String> {
    let (_, closer) = host.comment();
    let arguments = comment.strip_suffix(closer).ok_or(format!(
        "a marker is one comment, alone on its line; end this line with '{closer}'"
    ))?;
    let (ends_early, split) = match closer {
        "" => return Ok(arguments.trim()),
        "-->" => (arguments.contains("-->") || arguments.contains("--!>"), ["-->", "--''>"]),
        _ => (arguments.contains("*/"), ["*/", "*''/"]),
    };
    if ends_early {
        let [whole, split] = split;
        return Err(format!(
            "'{whole}' in the arguments ends the comment early; split it with quotes, as in '{split}'"
        ));
    }
    Ok(arguments.trim())
}
