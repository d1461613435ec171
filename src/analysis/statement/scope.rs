//! Looking up names, items and fields in recorded data.

use std::rc::Rc;

use super::filled::ReadCell;
use crate::recording::data::DataAtEvent;
use crate::source::{Construct, FunctionBody, Language, Term, TermKind};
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
            (&TermKind::Literal(construct), _) => Some(literal(construct, written)),
            (TermKind::Brackets, [inner]) => self.value(inner),
            (TermKind::Field(name), [owner]) => self.field(owner, name, written).cloned(),
            (TermKind::Operator(operator), operands) => self.arithmetic(operator, operands),
            _ => {
                let (container, index) = self.lookup(term)?;
                self.item(&container, &index).map(|(_, item)| item)
            }
        }
    }

    /// Returns the cell that a term such as `a[i]` or `a[i][j]` stands for.
    pub(super) fn cell(self, term: &Term) -> Option<ReadCell> {
        let (container, index) = self.lookup(term)?;
        let position = self.item(&container, &index)?.0 as isize;
        let whole = container.object().map(|object| Value::Reference { object, offset: 0 });
        let alone = ReadCell { container: whole.unwrap_or(container), positions: Vec::new() };
        let mut cell = self.cell(&term.parts[0]).unwrap_or(alone);
        cell.positions.push(position);
        Some(cell)
    }

    /// Returns the container and the index of a term that takes an item.
    fn lookup(self, term: &Term) -> Option<(Value, Value)> {
        match (&term.kind, &term.parts[..]) {
            (TermKind::Item, [container, index]) => self.value(container).zip(self.value(index)),
            (TermKind::Call { name, has_receiver: true }, [string, index])
                if self.body.language.table().character_methods.contains(&name.as_str()) =>
            {
                self.value(string).filter(|it| it.is(Kind::String)).zip(self.value(index))
            }
            (TermKind::Target, [pointer]) => Some((self.value(pointer)?, Value::integer(0))),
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

    /// Also gives its position.
    fn item(self, container: &Value, index: &Value) -> Option<(usize, Value)> {
        let is_python = self.body.language == Language::Python;
        let place = |length: usize| match index.as_integer()? {
            from_end @ ..0 if is_python => usize::try_from(length as i128 + from_end).ok(),
            place => usize::try_from(place).ok(),
        };
        let &Value::Reference { object, offset } = container else {
            // The other languages index a string by its bytes or its code units.
            let letters =
                plain_characters(container).filter(|it| is_python || it.concat().is_ascii())?;
            let position = place(letters.len())?;
            let letter = letters.get(position).filter(|it| **it != "'")?;
            let kind = if is_python { Kind::String } else { Kind::Character };
            return Some((position, Value::new(kind, &format!("'{letter}'"))));
        };
        let object = self.moment?.object(object).filter(|it| !it.has_own_indexing)?;
        if object.has_items() && !object.is_set() {
            let position = (offset as usize).checked_add(place(object.length)?)?;
            return Some((position, object.cells.get(position)?.clone()));
        }
        let entry = object.entries().enumerate().find(|(_, (key, _))| *key == index);
        entry.map(|(position, (_, value))| (position, value.clone()))
    }

    /// The result serves to find an item, or to tell two calls apart. It is never shown.
    fn arithmetic(self, operator: &str, operands: &[Term]) -> Option<Value> {
        let values: Vec<Value> = operands.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
        if let ("+", &[Value::Reference { object, offset }, ref step]) = (operator, &values[..]) {
            let offset = u32::try_from(step.as_integer()?.checked_add(offset.into())?).ok()?;
            return self.body.language.is_c_family().then_some(Value::Reference { object, offset });
        }
        let numbers: Vec<i128> = values.iter().map(Value::as_integer).collect::<Option<_>>()?;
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

fn literal(construct: Construct, written: &str) -> Value {
    let kind = match construct {
        Construct::Null => Kind::Null,
        Construct::Boolean => Kind::Boolean,
        Construct::Character => Kind::Character,
        Construct::String => Kind::String,
        // Any other form of a number, such as the octal `010`, is not worked out.
        _ if written.parse::<i128>().is_ok_and(|it| it.to_string() == written) => Kind::Integer,
        _ => Kind::Other,
    };
    Value::new(kind, written)
}

/// Returns the characters of a string, unless it has escapes or further quotes, which give one
/// string several spellings.
pub(super) fn plain_characters(string: &Value) -> Option<Vec<&str>> {
    let quote = string.text()?.chars().next()?;
    string.characters().filter(|all| all.iter().all(|it| !it.starts_with(['\\', quote])))
}

/// Whether two values are surely not the same. A float may be written in several ways.
pub(super) fn surely_differ(one: &Value, other: &Value) -> bool {
    fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
        one.is_some() && other.is_some() && one != other
    }
    match (one, other) {
        (Value::Reference { .. }, Value::Reference { .. }) => one != other,
        (Value::Text(first), Value::Text(second)) => {
            differ(first.as_integer(), second.as_integer())
                || differ(first.as_boolean(), second.as_boolean())
                || differ(plain_characters(one), plain_characters(other))
        }
        _ => one.is(Kind::Null) || other.is(Kind::Null),
    }
}
