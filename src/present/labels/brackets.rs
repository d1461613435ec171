//! Shortens the text of a container so that it still reads as one: `[3, 1, …]`, not `[3, 1, 4…`.
//!
//! An argument or a result is recorded as text, and the data behind it is recorded only for the first
//! calls. So the cut is found from the punctuation. Nothing is concluded from it about the value.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use unicode_width::UnicodeWidthStr;

use crate::text::shortened;

/// Cuts as [`shortened`] does, but after a whole item where there is one, and with the brackets closed.
pub(crate) fn shortened_value<'a>(value: &'a str, columns: usize, dots: &str) -> Cow<'a, str> {
    let plain = shortened(value, columns, dots);
    if plain != value
        && let Some(bare) = without_field_names(value)
    {
        return shortened_value(&bare, columns, dots).into_owned().into();
    }
    let Some(start) = plain.strip_suffix(dots).filter(|_| plain != value) else { return plain };
    let (mut closers, mut best) = (String::new(), None);
    for (index, letter) in outside_strings(start) {
        match letter {
            '(' => closers.insert(0, ')'),
            '[' => closers.insert(0, ']'),
            '{' => closers.insert(0, '}'),
            _ if closers.starts_with(letter) => drop(closers.remove(0)),
            ',' if !closers.is_empty() => {
                let closed = format!("{}, {dots}{closers}", &start[..index]);
                best = Some(closed).filter(|closed| closed.width() <= columns).or(best);
            }
            _ => {}
        }
    }
    best.map_or(plain, Cow::Owned)
}

/// Returns each character that stands outside all quotes, with its place.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut is_escaped) = (None, false);
    text.char_indices().filter(move |&(_, letter)| {
        match (quote, letter) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| letter != open),
            (None, '"' | '\'') => quote = Some(letter),
            (None, _) => return true,
        }
        false
    })
}

/// Returns `Node(30, 2)` for `Node(key=30, height=2)`. Text with a string in it is left alone.
fn without_field_names(value: &str) -> Option<String> {
    static FIELD_NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\(|, )[A-Za-z_][A-Za-z0-9_]*=").expect("the pattern is valid")
    });
    (!value.contains(['\'', '"']) && FIELD_NAME.is_match(value))
        .then(|| FIELD_NAME.replace_all(value, "$1").into())
}

/// If the value starts as a neighbour does, the part in which it differs is kept: `[1, …, 9, 4]`.
pub(crate) fn shortened_among<'a>(
    value: &'a str,
    neighbours: &[&str],
    columns: usize,
    dots: &str,
) -> Cow<'a, str> {
    let plain = shortened_value(value, columns, dots);
    let lookalikes =
        neighbours.iter().filter(|it| **it != value && shortened_value(it, columns, dots) == plain);
    let shared_bytes =
        |other: &&str| value.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let Some(difference) = lookalikes.map(shared_bytes).min() else { return plain };
    let same = &value[..value.floor_char_boundary(difference)];
    let is_a_container = value.starts_with(['[', '(', '{']) && same.contains(", ");
    let (head, resumes) = match same.rfind(", ").filter(|_| is_a_container) {
        Some(comma) => (lead_in(&same[..comma + 2], columns / 3, dots), comma + 2),
        None => (
            shortened(value, columns / 3, dots).into(),
            value.floor_char_boundary(same.len().saturating_sub(2)),
        ),
    };
    let (rest, room) = (&value[resumes..], columns.saturating_sub(head.width()).max(columns / 2));
    if !is_a_container {
        return format!("{head}{}", shortened(rest, room, dots)).into();
    }
    // With the brackets that are open there, it is cut after an item and closed.
    let open: String = open_containers(&value[..resumes]).iter().map(|it| &it[0][..1]).collect();
    let rest = shortened_value(&format!("{open}{rest}"), room + open.len(), dots).into_owned();
    format!("{head}{}", rest.strip_prefix(&open).unwrap_or(&rest)).into()
}

/// Shortens `[1, 2, (3, 4, ` to `[1, …, (…, `. A first item is kept only if it fits whole.
fn lead_in(start: &str, columns: usize, dots: &str) -> String {
    let shorten = |(level, items): (usize, &Vec<&str>)| match items[..] {
        [first, _, .., last] if level == 0 && first.width() <= columns => {
            format!("{first}, {dots}, {last}")
        }
        [first, .., last] => format!("{}{dots}, {last}", &first[..1]),
        _ => items.concat(),
    };
    open_containers(start).iter().enumerate().map(shorten).collect()
}

/// Gives the items of each container that is still open. The first one has the container's bracket.
fn open_containers(start: &str) -> Vec<Vec<&str>> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    for (index, letter) in outside_strings(start) {
        match (letter, open.last_mut()) {
            ('(' | '[' | '{', _) => open.push(vec![index]),
            (')' | ']' | '}', _) => drop(open.pop()),
            (',', Some(items)) if start[index..].starts_with(", ") => items.push(index + 2),
            _ => {}
        }
    }
    let ends = open.iter().skip(1).map(|items| items[0]).chain([start.len()]);
    let texts = |(items, end): (&Vec<usize>, usize)| {
        let item_ends = items.iter().skip(1).map(|next| next - 2).chain([end]);
        items.iter().zip(item_ends).map(|(&from, to)| &start[from..to]).collect()
    };
    open.iter().zip(ends).map(texts).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_the_part_in_which_it_differs() {
        for (value, neighbour, expected) in [
            ("[1, 2, 3, 4, 5, 6, 7, 8, 9]", "[1, 2, 3, 4, 5, 6, 7, 8, 0]", "[1, …, 9]"),
            (
                "[1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3]",
                "[1, 2, 3, 4, 5, 6, 0, 8, 9]",
                "[1, …, 7, 8, 9, …]",
            ),
            ("[(-200, -100), (0, 200), 7]", "[(-200, -100), (0, 200), 8]", "[…, 7]"),
            ("[(-200, -100), (0, 200)]", "[(-200, -100), (0, 300)]", "[…, (…, 200)]"),
            ("[[1, 2, 3, 4, 5, 6, 7], 8]", "[[1, 2, 3, 4, 5, 6, 0], 8]", "[[…, 7], 8]"),
            ("['(', '(', ')', '(', ')']", "['(', '(', ')', '(', '(']", "['(', …, ')']"),
            ("'abcdefghijklmnopqrs'", "'abcdefghijklmnopqrt'", "'abcd…qrs'"),
            ("[1, 2, 3, 4, 5, 6, 7, 8, 9]", "[2, 3, 4, 5, 6, 7, 8, 9]", "[1, 2, 3, 4, 5, …]"),
        ] {
            assert_eq!(shortened_among(value, &[neighbour], 18, "…"), expected);
        }
    }

    #[test]
    fn a_container_is_cut_after_an_item_and_closed() {
        for (value, expected) in [
            ("[38, 27, 43, 3]", "[38, 27, …]"),
            ("[3, 27, 38, 4]", "[3, 27, 38, 4]"),
            ("[[1, 2], [3, 4], [5]]", "[[1, 2], …]"),
            ("{'a': (1, 2, 3, 4)}", "{'a': (1, …)}"),
            (r"['],\'', 'a, b, c']", r"['],\'', …]"),
            ("'one, two, three'", "'one, two, th…"),
            ("Node(key=30, height=2)", "Node(30, 2)"),
            ("one, two, three", "one, two, thr…"),
        ] {
            assert_eq!(shortened_value(value, 14, "…"), expected);
        }
    }
}
