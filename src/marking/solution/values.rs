//! Whole values, as a recorder logs them for a test. `docs/recorders.md` describes the form.

use std::collections::HashMap;

/// Some values, with all the objects that they reach.
#[derive(Clone, Default)]
pub(super) struct Values {
    pub(super) roots: Vec<Cell>,
    pub(super) objects: Vec<Object>,
}

#[derive(Clone)]
pub(super) enum Cell {
    /// A number, a string or the like, as the language writes it.
    Text(String),
    /// An index into the objects.
    Object(usize),
    /// A value of this type that cannot be looked into.
    Unknown(String),
    /// In C: it may only be what was lying in memory.
    MaybeUnset(Box<Cell>),
    /// It has no value, or points into freed memory.
    Unset,
}

#[derive(Clone)]
pub(super) struct Object {
    pub(super) shape: Shape,
    pub(super) type_name: String,
    /// The name of each cell, if they are fields.
    pub(super) names: Vec<String>,
    pub(super) cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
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
pub(super) struct Value<'a> {
    pub(super) cell: &'a Cell,
    pub(super) objects: &'a [Object],
}

/// The last whole section of each name. A submission can write anything to its log, so each is checked.
pub(super) fn sections(fields: Vec<String>) -> HashMap<String, Values> {
    let (mut sections, mut open) = (HashMap::new(), None::<(String, Values)>);
    for field in fields {
        match (field.strip_prefix('\u{2}'), &mut open) {
            (Some("end"), _) => {
                sections.extend(open.take().filter(|(_, values)| values.is_sound()))
            }
            (Some(name), _) => {
                sections.remove(name);
                open = Some((name.into(), Values::default()));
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

impl Values {
    pub(super) fn get(&self, index: usize) -> Option<Value<'_>> {
        Some(Value { cell: self.roots.get(index)?, objects: &self.objects })
    }

    fn add(&mut self, field: String) {
        if let Some((shape, type_name)) =
            field.strip_prefix('\u{4}').and_then(|it| it.split_once(' '))
        {
            let shape = match shape {
                "block" => Shape::Block,
                "tuple" => Shape::Tuple,
                "set" => Shape::Set,
                "entries" => Shape::Entries,
                "fields" => Shape::Fields,
                _ => Shape::Items,
            };
            return self.objects.push(Object {
                shape,
                type_name: type_name.into(),
                names: Vec::new(),
                cells: Vec::new(),
            });
        }
        match self.objects.last_mut() {
            None => self.roots.push(Cell::parse(field)),
            Some(object)
                if object.shape == Shape::Fields && object.names.len() == object.cells.len() =>
            {
                object.names.push(field)
            }
            Some(object) => object.cells.push(Cell::parse(field)),
        }
    }

    fn is_sound(&self) -> bool {
        let mut cells = self.roots.iter().chain(self.objects.iter().flat_map(|it| &it.cells));
        let has_pairs = |object: &Object| match object.shape {
            Shape::Entries => object.cells.len().is_multiple_of(2),
            Shape::Fields => object.names.len() == object.cells.len(),
            _ => true,
        };
        self.objects.iter().all(has_pairs)
            && cells.all(
                |cell| !matches!(cell.as_if_set(), &Cell::Object(it) if it >= self.objects.len()),
            )
    }
}

impl Cell {
    fn parse(field: String) -> Self {
        match field.chars().next() {
            None => Cell::Unset,
            Some('\u{3}') => Cell::Unknown(field[1..].into()),
            Some('\u{5}') => Cell::Object(field[1..].parse().unwrap_or(usize::MAX)),
            Some('\u{6}') => {
                Cell::MaybeUnset(Box::new(Cell::parse(field.trim_start_matches('\u{6}').into())))
            }
            Some(_) => Cell::Text(field),
        }
    }

    pub(super) fn as_if_set(&self) -> &Self {
        if let Cell::MaybeUnset(cell) = self { cell } else { self }
    }
}

impl<'a> Value<'a> {
    pub(super) fn with(self, cell: &'a Cell) -> Self {
        Self { cell, ..self }
    }

    pub(super) fn object(self) -> Option<&'a Object> {
        if let &Cell::Object(index) = self.cell.as_if_set() {
            self.objects.get(index)
        } else {
            None
        }
    }

    /// In about so many characters, for a person to read. What is left out is `…`.
    pub(super) fn written(self, room: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, room, &mut Vec::new());
        text
    }

    /// `around` has the objects that enclose it.
    fn write(self, text: &mut String, room: usize, around: &mut Vec<&'a Object>) {
        let object = match (self.cell.as_if_set(), self.object()) {
            (Cell::Text(own), _) => return text.push_str(&with_both_ends(own, room)),
            (Cell::Unknown(type_name), _) => return text.push_str(&format!("<{type_name}>")),
            (_, Some(object)) if around.iter().any(|it| std::ptr::eq(*it, object)) => {
                return text.push('…');
            }
            (_, Some(object)) => object,
            (_, None) => return text.push('_'),
        };
        let (open, close) = match object.shape {
            Shape::Items | Shape::Block => ("[".into(), ']'),
            Shape::Tuple => ("(".into(), ')'),
            Shape::Set | Shape::Entries => ("{".into(), '}'),
            Shape::Fields => (format!("{}(", object.type_name), ')'),
        };
        text.push_str(&open);
        around.push(object);
        for (index, cell) in object.cells.iter().enumerate() {
            let is_after_a_key = object.shape == Shape::Entries && index % 2 == 1;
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
