//! Cutting a container short so that it still reads as one: `[3, 1, …]`, not `[3, 1, 4…`.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::text::shortened;

/// As [`shortened`], but after a whole item where there is one, and with the brackets closed.
pub(super) fn shortened_value<'a>(value: &'a str, columns: usize, dots: &str) -> Cow<'a, str> {
    let plain = shortened(value, columns, dots);
    let Some(start) = plain.strip_suffix(dots).filter(|_| plain != value) else { return plain };
    let (mut closers, mut quote, mut best) = (String::new(), None, None);
    let mut letters = start.char_indices();
    while let Some((index, letter)) = letters.next() {
        match (quote, letter) {
            (Some(_), '\\') => drop(letters.next()),
            (Some(open), _) => quote = quote.filter(|_| letter != open),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(') => closers.insert(0, ')'),
            (None, '[') => closers.insert(0, ']'),
            (None, '{') => closers.insert(0, '}'),
            (None, _) if closers.starts_with(letter) => drop(closers.remove(0)),
            (None, ',') if !closers.is_empty() => {
                let closed = format!("{}, {dots}{closers}", &start[..index]);
                best = Some(closed).filter(|closed| closed.width() <= columns).or(best);
            }
            _ => {}
        }
    }
    best.map_or(plain, Cow::Owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_container_is_cut_after_an_item_and_closed() {
        for (value, expected) in [
            ("[38, 27, 43, 3]", "[38, 27, …]"),
            ("[3, 27, 38, 4]", "[3, 27, 38, 4]"),
            ("[[1, 2], [3, 4], [5]]", "[[1, 2], …]"),
            ("{'a': (1, 2, 3, 4)}", "{'a': (1, …)}"),
            (r"['],\'', 'a, b, c']", r"['],\'', …]"),
            ("'one, two, three'", "'one, two, th…"),
            ("one, two, three", "one, two, thr…"),
        ] {
            assert_eq!(shortened_value(value, 14, "…"), expected);
        }
    }
}
