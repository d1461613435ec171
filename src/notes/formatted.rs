//! Whether a block's content is only a formatter's version of ours. Leaving it then keeps the two
//! tools from undoing each other.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};
use serde_json::Value;

use super::{Block, Host};

impl Block {
    pub(crate) fn means_the_same(&self, host: Host, old: &str, new: &str) -> bool {
        match host {
            Host::Html => html_gist(old) == html_gist(new),
            Host::Markdown | Host::Mdx | Host::Notebook => {
                let (Some(old), Some(new)) = (self.unindented(old), self.unindented(new)) else {
                    return false;
                };
                // A formatter may add blank lines, but those that we write are needed.
                let keeps_gaps = (old.starts_with('\n') || !new.starts_with('\n'))
                    && (old.ends_with("\n\n") || !new.ends_with("\n\n"));
                keeps_gaps && markdown_gist(&old) == markdown_gist(&new)
            }
            Host::Rst | Host::Latex | Host::Typst => old == new,
        }
    }

    fn unindented(&self, content: &str) -> Option<String> {
        let bare = |line: &str| {
            let is_blank = line.trim_end() == self.indent.trim_end();
            Some(
                if is_blank { "" } else { line.strip_prefix(&self.indent)? }.trim_end().to_string()
                    + "\n",
            )
        };
        content.replace(self.line_end, "\n").lines().map(bare).collect()
    }
}

fn markdown_gist(text: &str) -> Vec<Event<'_>> {
    let is_json = |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if &**info == "json");
    if text.trim_start().starts_with('<') {
        return vec![Event::Html(html_gist(text).into())];
    }
    // mdformat drops the escapes in an image's alternative text.
    if text.trim_start().starts_with("![") {
        return vec![Event::Text(
            text.replace(|it: char| it == '\\' || it.is_whitespace(), "").into(),
        )];
    }
    let unwrapped = Parser::new(text)
        .map(|event| if event == Event::SoftBreak { Event::Text(" ".into()) } else { event });
    let mut events: Vec<Event> = TextMergeStream::new(unwrapped).collect();
    if let [start, Event::Text(code), Event::End(TagEnd::CodeBlock)] = &mut events[..]
        && is_json(start)
        && let Ok(value) = serde_json::from_str::<Value>(code)
    {
        *code = value.to_string().into();
    }
    events
}

/// Without the white space and the optional punctuation, but for the text of a `pre`.
fn html_gist(text: &str) -> String {
    let loosely =
        |text: &str| text.replace(|it: char| it.is_whitespace() || "/;,".contains(it), "");
    let text = text.replace("\r\n", "\n");
    let listing =
        text.split_once("<pre").and_then(|(_, rest)| rest.split_once('>')?.1.split("</pre").next());
    loosely(&text) + listing.unwrap_or_default().trim_matches('\n')
}
