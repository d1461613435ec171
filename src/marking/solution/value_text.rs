//! Writing the values of a test for a person to read.

use unicode_width::UnicodeWidthChar;

use crate::value::{Certainty, ITEMS_FIELD, Kind, ObjectKind, TestObject, TestValue};

impl<'a> TestValue<'a> {
    /// Writes it in about so many characters. What is left out is `…`.
    pub(super) fn written(self, room: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, room, &mut Vec::new());
        text
    }

    /// `around` has the objects that enclose it.
    fn write(self, text: &mut String, room: usize, around: &mut Vec<&'a TestObject>) {
        let Some(object) = self.object() else {
            let is_in_a_row = around.last().is_some_and(|it| it.is_container());
            return text.push_str(&match (self.cell.text(), self.cell.unread_type()) {
                (Some(own), _) => with_blanks_spelled_out(&with_both_ends(own, room)),
                (_, Some(type_name)) => format!("<{type_name}>"),
                _ if self.cell.certainty == Certainty::Copied => "<passed by value>".into(),
                _ if is_in_a_row => "_".into(),
                _ => "<freed or never set>".into(),
            });
        };
        if around.iter().any(|it| std::ptr::eq(*it, object)) {
            return text.push('…');
        }
        if let Some(letters) = as_c_string(object) {
            return text.push_str(&format!("\"{}\"", with_both_ends(&letters, room)));
        }
        if object.kind == ObjectKind::Record {
            text.push_str(&object.type_name);
        }
        let (open, close) = object.kind.brackets();
        text.push(open);
        around.push(object);
        for (index, cell) in object.own_cells().iter().enumerate() {
            if object.is_map() && index % 2 == 1 {
                text.push_str(": ");
            } else if index > 0 {
                text.push_str(", ");
            }
            if text.len() > room {
                text.push('…');
                break;
            }
            text.extend(
                object
                    .field_names
                    .get(index)
                    .filter(|name| *name != ITEMS_FIELD)
                    .map(|name| format!("{name}=")),
            );
            self.with(cell).write(text, room, around);
        }
        around.pop();
        text.push(close);
    }
}

/// Returns the letters of a block of characters that ends with its only `'\0'`.
fn as_c_string(block: &TestObject) -> Option<String> {
    let letters =
        (block.cells.iter()).map(|it| it.value.unquoted().filter(|_| it.value.is(Kind::Character)));
    let letters: String =
        letters.collect::<Option<_>>().filter(|_| block.kind == ObjectKind::Block)?;
    letters.strip_suffix("\\0").filter(|it| !it.contains("\\0")).map(Into::into)
}

pub(super) fn with_both_ends(text: &str, room: usize) -> String {
    let length = text.chars().count();
    if length <= room {
        return text.into();
    }
    text.chars().take(room / 2).chain(['…']).chain(text.chars().skip(length - room / 2)).collect()
}

/// A no-break space looks like a space, and a character without a width looks like nothing.
pub(super) fn with_blanks_spelled_out(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for character in text.chars() {
        let is_blank =
            character.is_whitespace() || character.width() == Some(0) && !character.is_alphabetic();
        if is_blank && !character.is_ascii() {
            spelled.extend(character.escape_unicode());
        } else {
            spelled.push(character);
        }
    }
    spelled
}
