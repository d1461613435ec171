//! MDX, which is Markdown with JSX in place of HTML.

use super::html;
use super::markdown::{Dialect, MARKDOWN};
use crate::notes::content::Content;
use crate::notes::quoted::{QuotedParts, Token, listing, through};

const FRAME_STYLE: &str = r#"{{ width: "100%", aspectRatio: "16 / 9", minHeight: "min(30em, 95vh)", maxHeight: "95vh", border: 0 }}"#;

pub(super) const MDX: Dialect = Dialect {
    name: "MDX",
    comment: ("{/*", "*/}"),
    layout: |text| Ok(QuotedParts::by_scanning(text, token_at)),
    after_image: "",
    player: Some(player),
    ..MARKDOWN
};

fn player(content: &Content) -> anyhow::Result<String> {
    let (start, page) = (html::frame_start(content)?, html::in_one_line(&content.text()));
    Ok(format!(r#"{start} style={FRAME_STYLE} srcDoc="{page}" />"#))
}

/// No indent makes code in MDX.
fn token_at(before: &str, rest: &str) -> Option<Token> {
    match rest.as_bytes() {
        [b'\\', ..] => Some(Token::Inert(2)),
        [b'{', b'/', b'*', ..] => Some(Token::Inert(through(rest, 3, "*/"))),
        [b'`', b'`', b'`', ..] => Some(fenced(rest, '`')),
        [b'~', b'~', b'~', ..]
            if before.trim_end_matches([' ', '>']).chars().last().is_none_or(|it| it == '\n') =>
        {
            Some(fenced(rest, '~'))
        }
        // Inline code ends within its line, or else is no code.
        [b'`', ..] => {
            let length =
                rest[1..].find(['`', '\n']).filter(|&end| rest[1 + end..].starts_with('`'));
            length.map(|length| Token::Quoted(length + 2, None))
        }
        _ => None,
    }
}

/// A run of backticks or tildes, through the next like it.
fn fenced(rest: &str, mark: char) -> Token {
    let marks = rest.len() - rest.trim_start_matches(mark).len();
    listing(rest, marks, &rest[..marks])
}
