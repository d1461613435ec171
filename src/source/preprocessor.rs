//! The comments and directives of C and C++. The grammars lose their way in some of these, so they
//! are split off first, as a compiler does, and the parser gets spaces in their place.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

/// What the parser is not shown.
#[derive(Debug, PartialEq)]
pub(crate) enum Masked {
    Comment,
    Pragma,
    /// A macro, with the strings in its text, and whether that has the start of a function's body.
    Define {
        name: String,
        /// All that follows the name, but for comments.
        text: String,
        strings: Vec<String>,
        has_a_body: bool,
    },
    Undefine,
}

/// Strings are matched too, so that nothing inside one is taken for a comment.
pub(super) fn masked_spans(text: &[u8]) -> Vec<(Range<usize>, Masked)> {
    const COMMENT: &str = r"//(?:\\\r?\n|[^\n])*|/\*(?s:.*?)\*/";
    const RAW_STRING: &str = r#"R"\w*\((?s:.*?)\)\w*""#;
    const LITERAL: &str = r#""(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[0-9]'[0-9']*"#;
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let rest = format!(r"(?<rest>(?:{COMMENT}|{LITERAL}|\\\r?\n|[^\n])*)");
        let directive = format!(r"#[ \t]*(?<word>define|pragma|undef)[ \t]*(?<name>\w*){rest}");
        Regex::new(&format!("(?-u){directive}|(?<comment>{COMMENT})|{RAW_STRING}|{LITERAL}"))
            .expect("the pattern is valid")
    });
    let masked = |token: Captures| {
        let masked = match token.name("word").map(|word| word.as_bytes()) {
            None => token.name("comment").map(|_| Masked::Comment)?,
            Some(b"pragma") => Masked::Pragma,
            Some(b"undef") => Masked::Undefine,
            Some(_) => Masked::Define {
                name: String::from_utf8_lossy(&token["name"]).into(),
                text: without_comments(&token["rest"]),
                strings: strings_in(&token["rest"]),
                has_a_body: has_a_body(&token["rest"]),
            },
        };
        Some((token.get_match().range(), masked))
    };
    TOKEN.captures_iter(text).filter_map(masked).collect()
}

fn without_comments(macro_text: &[u8]) -> String {
    let mut text = macro_text.to_vec();
    masked_spans(macro_text).into_iter().for_each(|(span, _)| blank(&mut text, span));
    String::from_utf8_lossy(&text).trim_end().into()
}

fn strings_in(macro_text: &[u8]) -> Vec<String> {
    let between_quotes = macro_text.split(|&byte| byte == b'"').skip(1).step_by(2);
    between_quotes.map(|string| String::from_utf8_lossy(string).into()).collect()
}

/// A macro's text need not parse by itself, so only its tokens can tell.
fn has_a_body(macro_text: &[u8]) -> bool {
    let is_space = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'\\';
    let marks: Vec<u8> = macro_text.iter().copied().filter(|it| !is_space(it)).collect();
    marks.windows(2).any(|pair| pair == b"){")
}

/// Overwrites a span with spaces. The line ends stay, so that every line keeps its number.
pub(crate) fn blank(text: &mut [u8], span: Range<usize>) {
    text[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_directives_are_masked() {
        let text = "#define A /* x\n */ \\\n 1\nf(\"//\", '\"', 1'000, R\"(\"/*)\", \"#pragma\"); // 'c\n\
                    /*#define B*/g\n# pragma once";
        let masked = masked_spans(text.as_bytes());
        let found: Vec<_> = masked.into_iter().map(|(span, it)| (&text[span], it)).collect();
        let define = Masked::Define {
            name: "A".into(),
            text: "     \n    \\\n 1".into(),
            strings: Vec::new(),
            has_a_body: false,
        };
        assert_eq!(
            found,
            [
                ("#define A /* x\n */ \\\n 1", define),
                ("// 'c", Masked::Comment),
                ("/*#define B*/", Masked::Comment),
                ("# pragma once", Masked::Pragma),
            ]
        );
    }
}
