//! Reading the characters back out of a string, as its language has written it.

/// An escape such as `\n` stays as it is written. `None` if this is no string, or one that is cut.
pub(crate) fn characters(text: &str) -> Option<Vec<&str>> {
    let mut rest = inside_quotes(text)?;
    let mut characters = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = match (first, rest[first.len_utf8()..].chars().next()) {
            ('\\', Some('x')) => 4,
            ('\\', Some('u')) => 6,
            ('\\', Some('U')) => 10,
            ('\\', Some(escaped)) => 1 + escaped.len_utf8(),
            _ => first.len_utf8(),
        };
        let (character, after) = rest.split_at_checked(length)?;
        characters.push(character);
        rest = after;
    }
    Some(characters)
}

/// A string or a character without its quotes, and any other value as it is.
pub(crate) fn unquoted(text: &str) -> &str {
    inside_quotes(text).unwrap_or(text)
}

fn inside_quotes(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_is_one_character() {
        assert_eq!(characters(r"'a\n\\é\x00'").unwrap(), ["a", r"\n", r"\\", "é", r"\x00"]);
        assert_eq!(characters("\"\"").unwrap(), [""; 0]);
        assert_eq!(
            [characters("12"), characters("'cut…"), characters(r"'\x'")],
            [None, None, None]
        );
    }
}
