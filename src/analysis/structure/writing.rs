//! A value on one line: `[3, 1]`, `{2: 1}` or `Node(key=50)`.

use unicode_width::UnicodeWidthStr;

use super::nodes::Nodes;
use crate::recording::data::{DataAtEvent, Datum, Object, ObjectShape};
use crate::text::shortened;

/// Data may hold itself.
const MOST_NESTING: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct ValueWriter<'a> {
    pub(crate) moment: DataAtEvent<'a>,
    pub(crate) nodes: &'a Nodes,
}

impl ValueWriter<'_> {
    /// In about so many columns. What is left out is `…`.
    pub(crate) fn value(self, datum: &Datum, columns: usize) -> String {
        self.nested(datum, columns, 0)
    }

    fn nested(self, datum: &Datum, columns: usize, nesting: usize) -> String {
        let datum = &self.nodes.direct(datum);
        let offset = match *datum {
            Datum::Text(ref text) if text.is_empty() => return "_".into(),
            Datum::Text(ref text) => return shortened(text, columns.max(8), "…").into(),
            Datum::Reference { offset, .. } => offset as usize,
        };
        let Some(object) = datum.object().and_then(|id| self.moment.object(id)) else {
            return "…".into();
        };
        let room = if nesting < MOST_NESTING { columns.saturating_sub(2) } else { 0 };
        let inner = |cell: &Datum, room: usize| self.nested(cell, room, nesting + 1);
        if let Some(pointer) = object.as_pointer().filter(|_| nesting < MOST_NESTING) {
            return format!("&{}", inner(pointer, columns));
        }
        match &object.shape {
            ObjectShape::Unknown => format!("{}(…)", object.type_name),
            ObjectShape::Items => {
                let (open, close) = brackets_of(object);
                let items = object.cells.iter().skip(offset);
                format!("{open}{}{close}", listed(items, object.is_cut(), room, inner))
            }
            ObjectShape::Entries => {
                let entry =
                    |(key, value), room| format!("{}: {}", inner(key, room), inner(value, room));
                format!("{{{}}}", listed(object.entries(), object.is_cut(), room, entry))
            }
            ObjectShape::Fields(_) => {
                let is_link =
                    |name| self.nodes.link_fields(object).iter().any(|link| link.name == name);
                let fields = object.fields().filter(|&(name, _)| !is_link(name.clone()));
                let field = |(name, value), room| format!("{name}={}", inner(value, room));
                let room = room.saturating_sub(object.type_name.len()).max(room / 2);
                format!("{}({})", object.type_name, listed(fields, object.is_cut(), room, field))
            }
        }
    }
}

/// `write` gets each part and the room that is left for it. The first part is kept if there is any room.
fn listed<T>(
    parts: impl Iterator<Item = T>,
    is_cut: bool,
    columns: usize,
    write: impl Fn(T, usize) -> String,
) -> String {
    let (mut written, mut used) = (Vec::new(), 0);
    for part in parts {
        let text = (used < columns).then(|| write(part, columns - used));
        let Some(text) = text
            .filter(|it| written.is_empty() || used + it.width() <= columns && !it.contains('…'))
        else {
            return written.into_iter().chain(["…".into()]).collect::<Vec<String>>().join(", ");
        };
        used += text.width() + 2;
        written.push(text);
    }
    written.extend(is_cut.then(|| "…".into()));
    written.join(", ")
}

fn brackets_of(items: &Object) -> (char, char) {
    match (items.is_tuple(), items.is_set()) {
        (true, _) => ('(', ')'),
        (_, true) => ('{', '}'),
        _ => ('[', ']'),
    }
}
