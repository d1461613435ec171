//! Looking up names, items and fields in recorded data.

use std::rc::Rc;

use crate::recording::data::DataAtEvent;
use crate::source::{FunctionBody, Language, Term, TermKind};
use crate::value::{Kind, Object, Value, named};

/// One frame's variables, and all other data as it is at some event.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) body: &'a FunctionBody,
    pub(super) locals: &'a [(Rc<str>, Value)],
    pub(super) moment: Option<DataAtEvent<'a>>,
    /// The names that the statement changes, and that so have no one value in it.
    pub(super) changed: &'a [&'a str],
}

impl<'a> Scope<'a> {
    pub(super) fn value(self, term: &Term) -> Option<Value> {
        let written = self.body.text(term.span.clone());
        match (&term.kind, &term.parts[..]) {
            (TermKind::Name, _) => self.variable(written).cloned(),
            (TermKind::Literal, _) => Some(literal(written)),
            (TermKind::Brackets, [inner]) => self.value(inner),
            (TermKind::Field(name), [owner]) => self.field(owner, name, written).cloned(),
            (TermKind::Item, [container, index]) => {
                self.item(&self.value(container)?, &self.value(index)?)
            }
            (TermKind::Target, [pointer]) => self.item(&self.value(pointer)?, &Value::integer(0)),
            (TermKind::Operator(operator), operands) => self.arithmetic(operator, operands),
            _ => None,
        }
    }

    fn variable(self, name: &str) -> Option<&'a Value> {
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

    fn field(self, owner: &Term, name: &str, written: &str) -> Option<&'a Value> {
        match self.value(owner) {
            Some(owner) => self.object(&owner)?.field(name),
            None => named(self.moment?.shared(), written),
        }
    }

    /// A pointer into an array of structs stands for the one that it points to.
    fn object(self, value: &Value) -> Option<&'a Object> {
        let &Value::Reference { object, offset } = value else { return None };
        let object = self.moment?.object(object)?;
        if self.body.language.is_c_family() && object.has_items() {
            return self.moment?.object(object.cells.get(offset as usize)?.object()?);
        }
        Some(object)
    }

    fn item(self, container: &Value, index: &Value) -> Option<Value> {
        let is_python = self.body.language == Language::Python;
        let place = |length: usize| match whole_number(index)? {
            from_end @ ..0 if is_python => usize::try_from(length as i128 + from_end).ok(),
            place => usize::try_from(place).ok(),
        };
        let (object, offset) = match container {
            Value::Text(_) => {
                let letters = letters_of(container).filter(|it| is_python || it.is_ascii())?;
                let letter = letters.chars().nth(place(letters.chars().count())?)?;
                let kind = if is_python { Kind::String } else { Kind::Character };
                return (letter != '\'').then(|| Value::new(kind, &format!("'{letter}'")));
            }
            &Value::Reference { object, offset } => (self.moment?.object(object)?, offset as usize),
        };
        if object.has_own_indexing || object.is_set() {
            None
        } else if object.has_items() {
            object.cells.get(offset + place(object.length)?).cloned()
        } else {
            object.entries().find(|(key, _)| *key == index).map(|(_, value)| value.clone())
        }
    }

    /// It serves to find an item, or to tell two calls apart. Its result is never shown.
    fn arithmetic(self, operator: &str, operands: &[Term]) -> Option<Value> {
        let values: Vec<Value> = operands.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
        if let ("+", &[Value::Reference { object, offset }, ref step]) = (operator, &values[..]) {
            let offset = u32::try_from(whole_number(step)?.checked_add(offset.into())?).ok()?;
            return self.body.language.is_c_family().then_some(Value::Reference { object, offset });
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
        result.map(Value::integer)
    }
}

/// Reads a literal of the source. One in a less usual form, such as `0x1f`, has the kind `Other`.
fn literal(written: &str) -> Value {
    let is_octal = written.starts_with('0') && written != "0";
    let kind = match written {
        "true" | "false" | "True" | "False" => Kind::Boolean,
        _ if Language::is_null(written) => Kind::Null,
        _ if written.parse::<i128>().is_ok() && !is_octal => Kind::Integer,
        _ if written.starts_with(['\'', '"']) => Kind::String,
        _ => Kind::Other,
    };
    Value::new(kind, written)
}

/// A float counts only while it is so small that no integer is rounded to it.
fn whole_number(value: &Value) -> Option<i128> {
    const LEAST_ROUNDED: f64 = (1 << f32::MANTISSA_DIGITS) as f64;
    let is_exact = |real: &f64| real.fract() == 0.0 && real.abs() < LEAST_ROUNDED;
    value.as_integer().or_else(|| Some(value.as_number().filter(is_exact)? as i128))
}

/// Returns those of a whole string that has no escapes, and no quotes of the kind around it.
fn letters_of(string: &Value) -> Option<&str> {
    let (text, letters) = (string.text()?, string.unquoted()?);
    let quote = text.chars().next().filter(|_| letters.len() < text.len())?;
    (!letters.contains(['\\', quote])).then_some(letters)
}

/// Whether two values are surely not the same. A float may be written in several ways.
pub(super) fn surely_differ(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Reference { .. }, Value::Reference { .. }) => one != other,
        (Value::Text(text), Value::Reference { .. })
        | (Value::Reference { .. }, Value::Text(text)) => text.kind == Kind::Null,
        (Value::Text(first), Value::Text(second)) => {
            let numbers = whole_number(one).zip(whole_number(other));
            let strings = letters_of(one).zip(letters_of(other));
            let truths = first.as_boolean().zip(second.as_boolean());
            numbers.is_some_and(|(one, other)| one != other)
                || strings.is_some_and(|(one, other)| one != other)
                || truths.is_some_and(|(one, other)| one != other)
        }
    }
}
