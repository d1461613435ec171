//! Writes a value or a name on one line, within a width: `[3, 1]`, `Node(key=50)` or `memo['a']`.

use unicode_width::UnicodeWidthStr;

use super::brackets::shortened_value;
use crate::analysis::names::{Path, PathStep};
use crate::analysis::shape::nodes::Nodes;
use crate::recording::data::DataAtEvent;
use crate::text::shortened;
use crate::value::{ITEMS_FIELD, Kind, ObjectKind, Value, ValueText};

/// Data may hold itself.
const MOST_NESTING: usize = 4;
const LEAST_COLUMNS: usize = 8;
/// No recorded value is wider than this.
pub(crate) const WHOLE: usize = 1 << 24;

#[derive(Clone, Copy)]
pub(crate) struct ValueWriter<'a> {
    pub(crate) moment: DataAtEvent<'a>,
    pub(crate) nodes: &'a Nodes,
}

/// Text for some data, in which `…` stands for whatever is left out.
pub(crate) struct Written {
    pub(crate) text: String,
    pub(crate) is_cut: bool,
}

impl Written {
    fn between(self, open: &str, close: &str) -> Self {
        Self { text: format!("{open}{}{close}", self.text), ..self }
    }

    fn dots() -> Self {
        Self { text: "…".into(), is_cut: true }
    }
}

/// Whether the recorder has left out a part of the text. A value that is only named has no parts.
pub(crate) fn is_cut(text: &ValueText) -> bool {
    !text.is_whole && !matches!(text.kind, Kind::Opaque | Kind::Freed | Kind::Unset)
}

impl ValueWriter<'_> {
    /// Writes the value in about so many columns.
    pub(crate) fn value(self, value: &Value, columns: usize) -> Written {
        self.nested(value, columns, 0)
    }

    /// Writes each key on the way in about so many columns.
    pub(crate) fn path(self, steps: &[PathStep], columns: usize) -> String {
        let value = |value: &Value| self.value(value, columns).text;
        steps.iter().fold(String::new(), |text, step| extended(&text, step, value))
    }

    /// Writes a name with its keys whole.
    pub(crate) fn name(self, path: &Path) -> String {
        self.path(path.steps(), WHOLE)
    }

    fn nested(self, value: &Value, columns: usize, nesting: usize) -> Written {
        let (id, offset) = match self.nodes.direct(value) {
            Value::Text(text) if text.kind == Kind::Unset => {
                return Written { text: "_".into(), is_cut: false };
            }
            Value::Text(text) => {
                let shorten = if text.kind == Kind::Other { shortened_value } else { shortened };
                let short = shorten(&text, columns.max(LEAST_COLUMNS), "…");
                return Written { is_cut: is_cut(&text) || *short != *text, text: short.into() };
            }
            Value::Reference { object, offset } => (object, offset as usize),
        };
        let Some(object) = self.moment.object(id) else { return Written::dots() };
        let room = if nesting < MOST_NESTING { columns.saturating_sub(2) } else { 0 };
        let inner = |cell: &Value, room: usize| self.nested(cell, room, nesting + 1);
        if let Some(pointer) = object.as_pointer().filter(|_| nesting < MOST_NESTING) {
            return inner(pointer, columns).between("&", "");
        }
        if let Some(rest) = object.string_at(offset).filter(|_| offset > 0) {
            let string = Value::new(Kind::String, &format!("\"{}\"", rest.concat()));
            return inner(&string, columns);
        }
        let items = || listed(object.cells.iter().skip(offset), object.is_cut(), room, inner);
        let constructor = || format!("{}(", object.type_name);
        match object.kind {
            ObjectKind::Unknown => Written::dots().between(&constructor(), ")"),
            ObjectKind::Sequence
            | ObjectKind::Array
            | ObjectKind::Block
            | ObjectKind::Iterator
            | ObjectKind::Pointer => items().between("[", "]"),
            // `(1)` would be read as a number.
            ObjectKind::Tuple if object.length == 1 => items().between("(", ",)"),
            ObjectKind::Tuple => items().between("(", ")"),
            // `{}` would be read as a map.
            ObjectKind::Set if object.length == 0 => items().between(&constructor(), ")"),
            ObjectKind::Set => items().between("{", "}"),
            ObjectKind::Map => {
                let entry = |(key, value), room| {
                    let (key, value) = (inner(key, room), inner(value, room));
                    let text = format!("{}: {}", key.text, value.text);
                    Written { text, is_cut: key.is_cut || value.is_cut }
                };
                listed(object.entries(), object.is_cut(), room, entry).between("{", "}")
            }
            ObjectKind::Record => {
                let links = self.nodes.link_fields(object);
                let fields =
                    object.fields().filter(|&(name, _)| links.iter().all(|it| it.name != *name));
                let field =
                    |(name, value), room| inner(value, room).between(&format!("{name}="), "");
                let room = room.saturating_sub(object.type_name.len()).max(room / 2);
                listed(fields, object.is_cut(), room, field).between(&constructor(), ")")
            }
        }
    }
}

/// Adds one step to the text of a path.
pub(super) fn extended(text: &str, step: &PathStep, write: impl Fn(&Value) -> String) -> String {
    // In C, `*t.size` would mean `*(t.size)`.
    let binds_loosely = text.starts_with('*') && *step != PathStep::Dereference;
    let text = if binds_loosely { &format!("({text})") } else { text };
    match *step {
        PathStep::Variable(ref name) => name.to_string(),
        PathStep::Node(object) => write(&Value::Reference { object, offset: 0 }),
        PathStep::Field(ref name) if text.is_empty() => name.to_string(),
        PathStep::Field(ref name) if **name == *ITEMS_FIELD => text.into(),
        PathStep::Field(ref name) => format!("{text}.{name}"),
        PathStep::Index(index) => format!("{text}[{index}]"),
        PathStep::Key(ref key) => format!("{text}[{}]", write(key)),
        PathStep::Dereference => format!("*{text}"),
    }
}

/// `write` gets each part and the room that is left for it. The first part is kept if there is any room.
fn listed<T>(
    parts: impl Iterator<Item = T>,
    mut has_more: bool,
    columns: usize,
    write: impl Fn(T, usize) -> Written,
) -> Written {
    let (mut texts, mut used, mut is_cut) = (Vec::new(), 0, false);
    for part in parts {
        let fits =
            |it: &Written| texts.is_empty() || used + it.text.width() <= columns && !it.is_cut;
        let Some(part) = (used < columns).then(|| write(part, columns - used)).filter(fits) else {
            has_more = true;
            break;
        };
        used += part.text.width() + 2;
        is_cut |= part.is_cut;
        texts.push(part.text);
    }
    texts.extend(has_more.then(|| "…".into()));
    Written { text: texts.join(", "), is_cut: is_cut || has_more }
}
