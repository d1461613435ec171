//! Looking up names, items and fields in recorded data.

use std::rc::Rc;

use crate::recording::data::{DataAtEvent, Datum, Object, ObjectShape, named};
use crate::source::{FunctionBody, Language, Term, TermKind};

/// For any other class, `a[i]` may run the user's code.
const INDEXED_TYPES: [&str; 11] = [
    "list",
    "tuple",
    "deque",
    "ndarray",
    "dict",
    "defaultdict",
    "Counter",
    "vector",
    "array",
    "map",
    "unordered_map",
];

/// One frame's variables, and all other data as it is at some event.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) body: &'a FunctionBody,
    pub(super) locals: &'a [(Rc<str>, Datum)],
    pub(super) moment: Option<DataAtEvent<'a>>,
    /// The names that the statement changes, and that so have no one value in it.
    pub(super) changed: &'a [&'a str],
}

impl<'a> Scope<'a> {
    pub(super) fn value(self, term: &Term) -> Option<Datum> {
        let written = self.body.text(term.span.clone());
        match (&term.kind, &term.parts[..]) {
            (TermKind::Name, _) => self.variable(written).cloned(),
            (TermKind::Literal, _) => Some(Datum::Text(written.into())),
            (TermKind::Brackets, [inner]) => self.value(inner),
            (TermKind::Field(name), [owner]) => self.field(owner, name, written).cloned(),
            (TermKind::Item, [container, index]) => {
                self.item(&self.value(container)?, &self.value(index)?)
            }
            (TermKind::Target, [pointer]) => {
                self.item(&self.value(pointer)?, &Datum::Text("0".into()))
            }
            (TermKind::Operator(operator), operands) => self.arithmetic(operator, operands),
            _ => None,
        }
    }

    fn variable(self, name: &str) -> Option<&'a Datum> {
        if self.changed.contains(&name) {
            return None;
        }
        named(self.locals, name).or_else(|| {
            // A local without a recorded value still hides a shared variable of its name.
            let moment = self.moment.filter(|_| !self.body.own_names.contains(name))?;
            match named(self.locals, "this").map(|this| self.object(this)) {
                Some(this) => {
                    this.filter(|it| !it.is_cut())?.field(name).or(named(moment.shared(), name))
                }
                None => named(moment.shared(), name),
            }
        })
    }

    fn field(self, owner: &Term, name: &str, written: &str) -> Option<&'a Datum> {
        match self.value(owner) {
            Some(owner) => self.object(&owner)?.field(name),
            None => named(self.moment?.shared(), written),
        }
    }

    /// A pointer into an array of structs stands for the one that it points to.
    fn object(self, datum: &Datum) -> Option<&'a Object> {
        let &Datum::Reference { object, offset } = datum else { return None };
        let object = self.moment?.object(object)?;
        if self.body.language.is_c_family() && object.shape == ObjectShape::Items {
            return self.moment?.object(object.cells.get(offset as usize)?.object()?);
        }
        Some(object)
    }

    fn item(self, container: &Datum, index: &Datum) -> Option<Datum> {
        let is_python = self.body.language == Language::Python;
        let place = |length: usize| match whole_number(index)? {
            from_end @ ..0 if is_python => usize::try_from(length as i128 + from_end).ok(),
            place => usize::try_from(place).ok(),
        };
        let (object, offset) = match container {
            Datum::Text(string) => {
                let letters = letters_of(string).filter(|it| is_python || it.is_ascii())?;
                let letter = letters.chars().nth(place(letters.chars().count())?)?;
                return (letter != '\'').then(|| Datum::Text(format!("'{letter}'").into()));
            }
            &Datum::Reference { object, offset } => (self.moment?.object(object)?, offset as usize),
        };
        let is_array = object.type_name.ends_with(']') || self.body.language == Language::C;
        let is_pointed_to = self.body.language.is_c_family() && object.length == 1;
        let found = match object.shape {
            _ if !is_array && !is_pointed_to && !INDEXED_TYPES.contains(&&*object.type_name) => {
                None
            }
            ObjectShape::Items => object.cells.get(offset + place(object.length)?),
            ObjectShape::Entries => {
                object.cells.chunks(2).find(|it| it[0] == *index).map(|it| &it[1])
            }
            ObjectShape::Fields(_) | ObjectShape::Unknown => None,
        };
        found.cloned()
    }

    /// It serves to find an item, or to tell two calls apart. Its result is never shown.
    fn arithmetic(self, operator: &str, operands: &[Term]) -> Option<Datum> {
        let values: Vec<Datum> = operands.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
        if let ("+", &[Datum::Reference { object, offset }, ref step]) = (operator, &values[..]) {
            let offset = u32::try_from(whole_number(step)?.checked_add(offset.into())?).ok()?;
            return self.body.language.is_c_family().then_some(Datum::Reference { object, offset });
        }
        let numbers: Vec<i128> = values.iter().map(whole_number).collect::<Option<_>>()?;
        let result = match (operator, &numbers[..]) {
            ("-", [only]) => only.checked_neg(),
            ("+", [left, right]) => left.checked_add(*right),
            ("-", [left, right]) => left.checked_sub(*right),
            ("*", [left, right]) => left.checked_mul(*right),
            // The languages round negative quotients differently.
            ("//", &[left, right]) if left >= 0 && right > 0 => Some(left / right),
            ("%", &[left, right]) if left >= 0 && right > 0 => Some(left % right),
            _ => None,
        };
        Some(Datum::Text(result?.to_string().into()))
    }
}

/// A leading 0 would make it octal.
pub(super) fn whole_number(datum: &Datum) -> Option<i128> {
    let Datum::Text(text) = datum else { return None };
    text.parse().ok().filter(|_| text == "0" || !text.starts_with('0'))
}

/// Those of a string that is whole and has no escapes.
fn letters_of(string: &str) -> Option<&str> {
    let quote = string.chars().next().filter(|it| ['\'', '"'].contains(it))?;
    string[1..].strip_suffix(quote).filter(|letters| !letters.contains(['\\', '…', quote]))
}

/// Whether two values are surely not the same. A float may be written in several ways.
pub(super) fn surely_differ(one: &Datum, other: &Datum) -> bool {
    match (one, other) {
        (Datum::Reference { .. }, Datum::Reference { .. }) => one != other,
        (Datum::Text(text), Datum::Reference { .. })
        | (Datum::Reference { .. }, Datum::Text(text)) => Language::is_null(text),
        (Datum::Text(first), Datum::Text(second)) => {
            let numbers = whole_number(one).zip(whole_number(other));
            let strings = letters_of(first).zip(letters_of(second));
            let is_truth = |text: &str| ["true", "false"].contains(&&*text.to_lowercase());
            numbers.is_some_and(|(one, other)| one != other)
                || strings.is_some_and(|(one, other)| one != other)
                || is_truth(first) && is_truth(second) && first != second
        }
    }
}
