//! Reading the whole values that a recorder logs for a test. `docs/recorders.md` describes the form.

use std::collections::HashMap;

use super::scalars::Scalar;
use super::values::{AnswerCell, AnswerObject, AnswerShape, AnswerValues};

const SECTION: char = '\u{2}';
const UNKNOWN: char = '\u{3}';
const OBJECT: char = '\u{4}';
const REFERENCE: char = '\u{5}';
const MAYBE_UNSET: char = '\u{6}';
const NO_DATA: char = '\u{7}';
const NUMBER: char = '\u{8}';
const COPIED: char = '\u{e}';

/// The last whole section of each name. A submission can write anything to its log, so each is checked.
pub(super) fn sections(fields: Vec<String>) -> HashMap<String, AnswerValues> {
    let (mut sections, mut open) = (HashMap::new(), None::<(String, AnswerValues)>);
    for field in fields {
        match (field.strip_prefix(SECTION), &mut open) {
            (Some("end"), _) => sections.extend(open.take().filter(|(_, values)| is_sound(values))),
            (Some(name), _) => {
                sections.remove(name);
                open = Some((name.into(), AnswerValues::default()));
            }
            (None, Some((_, values))) => add(values, field),
            (None, None) => {}
        }
    }
    sections
}

/// Even one that is not whole.
pub(super) fn has_section(fields: &[String], name: &str) -> bool {
    fields.iter().any(|field| field.strip_prefix(SECTION) == Some(name))
}

fn add(values: &mut AnswerValues, field: String) {
    if let Some(object) = field.strip_prefix(OBJECT).and_then(empty_object) {
        return values.objects.push(object);
    }
    match values.objects.last_mut() {
        None => values.roots.push(cell(field)),
        Some(object)
            if object.shape == AnswerShape::Fields && object.names.len() == object.cells.len() =>
        {
            let of_the_class = field.strip_prefix(MAYBE_UNSET);
            object.class_defaults += usize::from(of_the_class.is_some());
            object.names.push(of_the_class.unwrap_or(&field).into());
        }
        Some(object) => object.cells.push(cell(field)),
    }
}

fn empty_object(heading: &str) -> Option<AnswerObject> {
    let (shape, rest) = heading.split_once(' ')?;
    let (identity, type_name) = rest.split_once(' ')?;
    let shape = match shape {
        "yields" => AnswerShape::Yields,
        "block" => AnswerShape::Block,
        "tuple" => AnswerShape::Tuple,
        "set" => AnswerShape::Set,
        "entries" => AnswerShape::Entries,
        "fields" => AnswerShape::Fields,
        _ => AnswerShape::Items,
    };
    Some(AnswerObject::new(shape, identity.parse().ok()?, type_name))
}

fn cell(field: String) -> AnswerCell {
    match field.chars().next() {
        None => AnswerCell::Unset,
        Some(UNKNOWN) => AnswerCell::Unknown(field[1..].into()),
        Some(NO_DATA) => AnswerCell::NoData(field[1..].into()),
        Some(COPIED) => AnswerCell::Copied,
        Some(REFERENCE) => AnswerCell::Object(field[1..].parse().unwrap_or(usize::MAX)),
        Some(MAYBE_UNSET) => {
            AnswerCell::MaybeUnset(Box::new(cell(field.trim_start_matches(MAYBE_UNSET).into())))
        }
        Some(NUMBER) => Scalar::of_parts(&field[1..].split(NUMBER).collect::<Vec<_>>())
            .map_or(AnswerCell::Unknown("number".into()), AnswerCell::Scalar),
        Some(_) => AnswerCell::Scalar(Scalar::of_literal(field)),
    }
}

fn is_sound(values: &AnswerValues) -> bool {
    let has_pairs = |object: &AnswerObject| match object.shape {
        AnswerShape::Entries => object.cells.len().is_multiple_of(2),
        AnswerShape::Fields => object.names.len() == object.cells.len(),
        _ => true,
    };
    let is_missing = |cell: &AnswerCell| matches!(cell.as_if_set(), &AnswerCell::Object(it) if it >= values.objects.len());
    values.objects.iter().all(has_pairs) && !values.cells().any(is_missing)
}
