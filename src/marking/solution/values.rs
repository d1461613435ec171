//! Whole values, as a recorder logs them for a test. `docs/recorders.md` describes the form.

use std::collections::HashMap;

/// Some values, with all the objects that they reach.
#[derive(Clone, Default)]
pub(super) struct AnswerValues {
    pub(super) roots: Vec<AnswerCell>,
    pub(super) objects: Vec<AnswerObject>,
}

#[derive(Clone)]
pub(super) enum AnswerCell {
    /// A number, a string or the like, as the language writes it.
    Text(String),
    /// An index into the objects.
    Object(usize),
    /// A value of this type that cannot be looked into.
    Unknown(String),
    /// In C: it may only be what was lying in memory.
    MaybeUnset(Box<AnswerCell>),
    /// It has no value, or points into freed memory.
    Unset,
}

#[derive(Clone)]
pub(super) struct AnswerObject {
    pub(super) shape: AnswerShape,
    pub(super) type_name: String,
    /// The name of each cell, if they are fields.
    pub(super) names: Vec<String>,
    pub(super) cells: Vec<AnswerCell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerShape {
    Items,
    /// In C: the items behind a pointer, of which only the first may be in use.
    Block,
    Tuple,
    Set,
    /// The cells are keys and values by turns.
    Entries,
    Fields,
}

#[derive(Clone, Copy)]
pub(super) struct AnswerValue<'a> {
    pub(super) cell: &'a AnswerCell,
    pub(super) objects: &'a [AnswerObject],
}

/// The last whole section of each name. A submission can write anything to its log, so each is checked.
pub(super) fn sections(fields: Vec<String>) -> HashMap<String, AnswerValues> {
    let (mut sections, mut open) = (HashMap::new(), None::<(String, AnswerValues)>);
    for field in fields {
        match (field.strip_prefix('\u{2}'), &mut open) {
            (Some("end"), _) => {
                sections.extend(open.take().filter(|(_, values)| values.is_sound()))
            }
            (Some(name), _) => {
                sections.remove(name);
                open = Some((name.into(), AnswerValues::default()));
            }
            (None, Some((_, values))) => values.add(field),
            (None, None) => {}
        }
    }
    sections
}

/// Even one that is not whole.
pub(super) fn has_section(fields: &[String], name: &str) -> bool {
    fields.iter().any(|field| field.strip_prefix('\u{2}') == Some(name))
}

impl AnswerValues {
    pub(super) fn get(&self, index: usize) -> Option<AnswerValue<'_>> {
        Some(AnswerValue { cell: self.roots.get(index)?, objects: &self.objects })
    }

    fn add(&mut self, field: String) {
        if let Some((shape, type_name)) =
            field.strip_prefix('\u{4}').and_then(|it| it.split_once(' '))
        {
            let shape = match shape {
                "block" => AnswerShape::Block,
                "tuple" => AnswerShape::Tuple,
                "set" => AnswerShape::Set,
                "entries" => AnswerShape::Entries,
                "fields" => AnswerShape::Fields,
                _ => AnswerShape::Items,
            };
            return self.objects.push(AnswerObject {
                shape,
                type_name: type_name.into(),
                names: Vec::new(),
                cells: Vec::new(),
            });
        }
        match self.objects.last_mut() {
            None => self.roots.push(AnswerCell::parse(field)),
            Some(object)
                if object.shape == AnswerShape::Fields
                    && object.names.len() == object.cells.len() =>
            {
                object.names.push(field)
            }
            Some(object) => object.cells.push(AnswerCell::parse(field)),
        }
    }

    fn is_sound(&self) -> bool {
        let mut cells = self.roots.iter().chain(self.objects.iter().flat_map(|it| &it.cells));
        let has_pairs = |object: &AnswerObject| match object.shape {
            AnswerShape::Entries => object.cells.len().is_multiple_of(2),
            AnswerShape::Fields => object.names.len() == object.cells.len(),
            _ => true,
        };
        self.objects.iter().all(has_pairs)
            && cells.all(
                |cell| !matches!(cell.as_if_set(), &AnswerCell::Object(it) if it >= self.objects.len()),
            )
    }
}

impl AnswerCell {
    fn parse(field: String) -> Self {
        match field.chars().next() {
            None => AnswerCell::Unset,
            Some('\u{3}') => AnswerCell::Unknown(field[1..].into()),
            Some('\u{5}') => AnswerCell::Object(field[1..].parse().unwrap_or(usize::MAX)),
            Some('\u{6}') => AnswerCell::MaybeUnset(Box::new(AnswerCell::parse(
                field.trim_start_matches('\u{6}').into(),
            ))),
            Some(_) => AnswerCell::Text(field),
        }
    }

    pub(super) fn as_if_set(&self) -> &Self {
        if let AnswerCell::MaybeUnset(cell) = self { cell } else { self }
    }
}

impl AnswerObject {
    /// The letters of a block of characters that ends with its only `'\0'`.
    fn as_c_string(&self) -> Option<String> {
        let letters = self.cells.iter().map(|cell| match cell.as_if_set() {
            AnswerCell::Text(text) => text.strip_prefix('\'')?.strip_suffix('\''),
            _ => None,
        });
        let letters: String =
            letters.collect::<Option<_>>().filter(|_| self.shape == AnswerShape::Block)?;
        letters.strip_suffix("\\0").filter(|it| !it.contains("\\0")).map(Into::into)
    }
}

impl<'a> AnswerValue<'a> {
    pub(super) fn with(self, cell: &'a AnswerCell) -> Self {
        Self { cell, ..self }
    }

    pub(super) fn object(self) -> Option<&'a AnswerObject> {
        if let &AnswerCell::Object(index) = self.cell.as_if_set() {
            self.objects.get(index)
        } else {
            None
        }
    }

    /// The type of an object with fields. In C it is the first item behind a pointer.
    pub(super) fn node_type(self) -> Option<&'a str> {
        let mut object = self.object()?;
        if object.shape == AnswerShape::Block {
            object = self.with(object.cells.first()?).object()?;
        }
        (object.shape == AnswerShape::Fields).then_some(&object.type_name)
    }

    /// In about so many characters, for a person to read. What is left out is `…`.
    pub(super) fn written(self, room: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, room, &mut Vec::new());
        text
    }

    /// `around` has the objects that enclose it.
    fn write(self, text: &mut String, room: usize, around: &mut Vec<&'a AnswerObject>) {
        let object = match (self.cell.as_if_set(), self.object()) {
            (AnswerCell::Text(own), _) => return text.push_str(&with_both_ends(own, room)),
            (AnswerCell::Unknown(type_name), _) => return text.push_str(&format!("<{type_name}>")),
            (_, Some(object)) if around.iter().any(|it| std::ptr::eq(*it, object)) => {
                return text.push('…');
            }
            (_, Some(object)) => object,
            (_, None) => {
                let is_in_a_row = around.last().is_some_and(|it| it.shape != AnswerShape::Fields);
                return text.push_str(if is_in_a_row { "_" } else { "<freed or never set>" });
            }
        };
        if let Some(letters) = object.as_c_string() {
            return text.push_str(&format!("\"{}\"", with_both_ends(&letters, room)));
        }
        let (open, close) = match object.shape {
            AnswerShape::Items | AnswerShape::Block => ("[".into(), ']'),
            AnswerShape::Tuple => ("(".into(), ')'),
            AnswerShape::Set | AnswerShape::Entries => ("{".into(), '}'),
            AnswerShape::Fields => (format!("{}(", object.type_name), ')'),
        };
        text.push_str(&open);
        around.push(object);
        for (index, cell) in object.cells.iter().enumerate() {
            let is_after_a_key = object.shape == AnswerShape::Entries && index % 2 == 1;
            text.push_str(if is_after_a_key {
                ": "
            } else if index > 0 {
                ", "
            } else {
                ""
            });
            if text.len() > room {
                text.push('…');
                break;
            }
            text.extend(object.names.get(index).map(|name| format!("{name}=")));
            self.with(cell).write(text, room, around);
        }
        around.pop();
        text.push(close);
    }
}

pub(super) fn with_both_ends(text: &str, room: usize) -> String {
    let length = text.chars().count();
    if length <= room {
        return text.into();
    }
    text.chars().take(room / 2).chain(['…']).chain(text.chars().skip(length - room / 2)).collect()
}
