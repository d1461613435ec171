//! Whether a student's value is the model's. It keeps its own stack, since a linked list may be very long.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::classes::{ClassMatch, Classes};
use super::fields::{FieldPair, RenamedFields};
use super::scalars::{ROOM, are_equal, where_texts_differ};
use super::tolerance::Tolerance;
use super::value_text::with_both_ends;
use crate::text::{count, grouped, list};
use crate::value::{Certainty, ITEMS_FIELD, Kind, ObjectKind, TestCell, TestObject, TestValue};

/// Sets that hold objects which hold sets are given up after so many levels, or so many steps.
const MOST_NESTED_SETS: usize = 32;
const MOST_STEPS: usize = 200_000_000;
const UNMATCHED_FIELDS: &str =
    "its objects have other fields than the model's, and their values do not match in order";

pub(super) enum Comparison {
    Same,
    /// With a sentence on where the two first differ, unless they are short enough to see that.
    Different(Option<String>),
    /// With the reason.
    CannotTell(String),
}

/// What may differ between two values that count as equal. The default allows no rounding.
#[derive(Default)]
pub(super) struct Equality {
    pub(super) tolerance: Tolerance,
    pub(super) renamed_fields: RenamedFields,
    pub(super) classes: Arc<Classes>,
}

impl Equality {
    /// With `in_any_order`, the items of the outermost sequence may come in any order.
    pub(super) fn compare(
        &self,
        expected: TestValue,
        got: TestValue,
        in_any_order: bool,
    ) -> Comparison {
        Comparer { equality: self, steps_left: MOST_STEPS, nesting: 0 }.compare(
            expected,
            got,
            in_any_order,
        )
    }
}

struct Comparer<'e> {
    equality: &'e Equality,
    steps_left: usize,
    nesting: usize,
}

/// Two cells that should agree, and the way to them.
struct CellPair<'a> {
    expected: TestValue<'a>,
    got: TestValue<'a>,
    /// The index of the pair that holds them.
    outer: usize,
    way: Way<'a>,
    /// The fields on the way here were matched only by their order.
    is_a_guess: bool,
}

#[derive(Clone, Copy)]
enum Way<'a> {
    Root,
    Index(usize),
    Field(&'a str),
    /// A field that is matched only by its place.
    GuessedField(&'a str),
    Key(TestValue<'a>),
}

type Parts<'a> = Vec<(&'a TestCell, &'a TestCell, Way<'a>)>;

impl Comparer<'_> {
    fn compare<'a>(
        &mut self,
        expected: TestValue<'a>,
        got: TestValue<'a>,
        in_any_order: bool,
    ) -> Comparison {
        let mut pairs =
            vec![CellPair { expected, got, outer: 0, way: Way::Root, is_a_guess: false }];
        let (mut pending, mut seen, mut doubt) = (vec![0], HashSet::new(), None);
        while let Some(index) = pending.pop() {
            let Some(steps_left) =
                self.steps_left.checked_sub(1).filter(|_| self.nesting <= MOST_NESTED_SETS)
            else {
                return Comparison::CannotTell("its sets are too tangled to compare".into());
            };
            self.steps_left = steps_left;
            (pairs[index].expected, pairs[index].got) =
                on_equal_terms(pairs[index].expected, pairs[index].got);
            let CellPair { expected, got, is_a_guess, .. } = pairs[index];
            let found = match expected.object().zip(got.object()) {
                None => self.compare_cells(expected.cell, got.cell).map(|()| Vec::new()),
                Some((one, other)) if !seen.insert([one, other].map(std::ptr::from_ref)) => {
                    continue;
                }
                Some((one, other)) if [one.kind, other.kind] == [ObjectKind::Record; 2] => {
                    self.fields(one, other, &mut doubt)
                }
                Some(objects) => {
                    let pair = &pairs[index];
                    let is_outermost =
                        pair.outer == 0 && matches!(pair.way, Way::Root | Way::Field(ITEMS_FIELD));
                    self.parts(pair, objects, in_any_order && is_outermost)
                }
            };
            match found {
                Ok(parts) => {
                    pending.extend((pairs.len()..pairs.len() + parts.len()).rev());
                    pairs.extend(parts.into_iter().map(|(one, other, way)| CellPair {
                        expected: expected.with(one),
                        got: got.with(other),
                        outer: index,
                        way,
                        is_a_guess: is_a_guess || matches!(way, Way::GuessedField(_)),
                    }));
                }
                Err(Comparison::Different(_)) if is_a_guess => {
                    doubt = Some(UNMATCHED_FIELDS.into())
                }
                Err(Comparison::Different(detail)) if self.nesting == 0 => {
                    return Comparison::Different(in_words(&pairs, index, detail));
                }
                Err(Comparison::CannotTell(reason)) => doubt = doubt.or(Some(reason)),
                Err(other) => return other,
            }
        }
        doubt.map_or(Comparison::Same, Comparison::CannotTell)
    }

    /// For two cells of which at most one is an object.
    fn compare_cells(&self, expected: &TestCell, got: &TestCell) -> Result<(), Comparison> {
        if expected.is_empty() || expected.certainty == Certainty::MaybeUnset {
            return Ok(());
        }
        if let Some(described) =
            [expected, got].iter().find(|it| it.certainty == Certainty::TextOnly)
        {
            if expected.certainty == got.certainty && expected.value == got.value {
                return Ok(());
            }
            let text = described.text().unwrap_or_default();
            return Err(Comparison::CannotTell(format!("{text} is known only by its text")));
        }
        // A method or a module equals no data, so a student's is simply wrong.
        let unread = got.unread_type().filter(|_| !got.value.is(Kind::Opaque));
        if let Some(name) = expected.unread_type().or(unread) {
            let reason = format!("a value of the type {name} cannot be looked into");
            return Err(Comparison::CannotTell(reason));
        }
        match expected.text().zip(got.text()) {
            Some(_) if are_equal(expected, got, &self.equality.tolerance) => Ok(()),
            Some((one, other)) => Err(Comparison::Different(where_texts_differ(one, other))),
            None => Err(Comparison::Different(None)),
        }
    }

    /// A student's class may have more fields than the model's, or other names for them.
    fn fields<'a>(
        &self,
        one: &'a TestObject,
        other: &'a TestObject,
        doubt: &mut Option<String>,
    ) -> Result<Parts<'a>, Comparison> {
        match self.equality.classes.compare(one, other) {
            ClassMatch::Alike => {}
            ClassMatch::Different => return Err(Comparison::Different(None)),
            ClassMatch::InDoubt => {
                let (own, right) = (&other.type_name, &one.type_name);
                *doubt = Some(format!(
                    "it has an object of the class {own} where the model has one of {right}"
                ));
            }
        }
        let (pairs, lacks_a_field) = self.equality.renamed_fields.pairs(one, other);
        if lacks_a_field {
            let (name, own) = (&other.type_name, list(&other.field_names, "and"));
            *doubt = Some(format!(
                "its {name} has the fields {own}, which cannot be matched with the model's"
            ));
        }
        let part = |FieldPair { model, student, is_a_guess }| {
            let name = &other.field_names[student];
            let way = if is_a_guess || lacks_a_field && *name != one.field_names[model] {
                Way::GuessedField(name)
            } else {
                Way::Field(name)
            };
            (&one.cells[model], &other.cells[student], way)
        };
        Ok(pairs.into_iter().map(part).collect())
    }

    /// The cells of two containers that must agree in their turn.
    fn parts<'a>(
        &mut self,
        pair: &CellPair<'a>,
        (one, other): (&'a TestObject, &'a TestObject),
        in_any_order: bool,
    ) -> Result<Parts<'a>, Comparison> {
        let in_order = || {
            one.cells
                .iter()
                .zip(&other.cells)
                .enumerate()
                .map(|(index, (a, b))| (a, b, Way::Index(index)))
                .collect()
        };
        if one.kind != other.kind && !(one.is_sequence() && other.is_sequence()) {
            return Err(Comparison::Different(None));
        }
        let is_spare = |cell: &TestCell| {
            cell.is_empty()
                || cell.certainty == Certainty::MaybeUnset
                || cell.value.as_number() == Some(0.0)
        };
        let width = one.kind.cells_in_an_item();
        match one.kind {
            ObjectKind::Block
                if !in_any_order && one.cells.iter().skip(other.cells.len()).all(is_spare) =>
            {
                Ok(in_order())
            }
            _ if one.cells.len() != other.cells.len() => {
                let [own, right] = [other, one].map(|it| (it.cells.len() / width) as u64);
                Err(Comparison::Different(Some(format!(
                    "it has {}, and should have {}",
                    count(own, "item"),
                    grouped(right)
                ))))
            }
            _ if (one.is_sequence() || one.kind == ObjectKind::Tuple) && !in_any_order => {
                Ok(in_order())
            }
            _ => {
                let keys = |value: TestValue<'a>, object: &'a TestObject| {
                    object.cells.iter().step_by(width).map(|it| value.with(it)).collect::<Vec<_>>()
                };
                let (keys, others) = (keys(pair.expected, one), keys(pair.got, other));
                let partners =
                    self.partners(&keys, &others)?.into_iter().enumerate().filter(|_| width == 2);
                Ok(partners
                    .map(|(own, its)| {
                        (&one.cells[2 * own + 1], &other.cells[2 * its + 1], Way::Key(keys[own]))
                    })
                    .collect())
            }
        }
    }

    /// For each of the expected members, the index of an equal one. None is used twice.
    fn partners(
        &mut self,
        expected: &[TestValue],
        got: &[TestValue],
    ) -> Result<Vec<usize>, Comparison> {
        let mut alike: HashMap<u64, Vec<usize>> = HashMap::new();
        (0..got.len())
            .rev()
            .for_each(|index| alike.entry(got[index].digest()).or_default().push(index));
        let mut partners = Vec::new();
        for &member in expected {
            let candidates = alike.entry(member.digest()).or_default();
            partners.push(self.take_equal(member, got, candidates).ok());
        }
        // Floats that are nearly equal have different digests.
        let mut rest: Vec<usize> = alike.into_values().flatten().collect();
        rest.sort_unstable_by(|one, other| other.cmp(one));
        let partner = |(known, &member): (Option<usize>, &TestValue)| {
            known.map_or_else(|| self.take_equal(member, got, &mut rest), Ok)
        };
        partners.into_iter().zip(expected).map(partner).collect()
    }

    fn take_equal(
        &mut self,
        member: TestValue,
        got: &[TestValue],
        candidates: &mut Vec<usize>,
    ) -> Result<usize, Comparison> {
        let mut doubt = None;
        for place in (0..candidates.len()).rev() {
            self.nesting += 1;
            let comparison = self.compare(member, got[candidates[place]], false);
            self.nesting -= 1;
            match comparison {
                Comparison::Same => return Ok(candidates.remove(place)),
                Comparison::Different(_) => {}
                Comparison::CannotTell(_) => doubt = Some(comparison),
            }
        }
        Err(doubt.unwrap_or_else(|| {
            Comparison::Different(Some(format!("it lacks {}", member.written(ROOM))))
        }))
    }
}

/// Beside a plain container, an object of a subclass counts only for its items.
fn on_equal_terms<'a>(one: TestValue<'a>, other: TestValue<'a>) -> (TestValue<'a>, TestValue<'a>) {
    match (one.items_of_subclass(), other.items_of_subclass()) {
        (Some(items), None) => (items, other),
        (None, Some(items)) => (one, items),
        _ => (one, other),
    }
}

/// `at [3].left, it has 5, and should have 6`
fn in_words(pairs: &[CellPair], index: usize, detail: Option<String>) -> Option<String> {
    let chain = std::iter::successors(Some(index), |&it| (it > 0).then(|| pairs[it].outer));
    let ways = chain.map(|it| match pairs[it].way {
        Way::Root | Way::Field(ITEMS_FIELD) => String::new(),
        Way::Index(index) => format!("[{index}]"),
        Way::Field(name) | Way::GuessedField(name) => format!(".{name}"),
        Way::Key(key) => format!("[{}]", key.written(ROOM)),
    });
    let place: String = ways.collect::<Vec<_>>().into_iter().rev().collect();
    if place.is_empty() {
        return detail;
    }
    let CellPair { expected, got, .. } = pairs[index];
    let detail = detail.unwrap_or_else(|| {
        format!("it has {}, and should have {}", got.written(ROOM), expected.written(ROOM))
    });
    Some(format!("at {}, {detail}", with_both_ends(&place, ROOM)))
}
