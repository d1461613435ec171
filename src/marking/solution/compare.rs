//! Whether a student's value is the model's. It keeps its own stack, since a linked list may be very long.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::scalars::{ROOM, are_equal, as_number, where_texts_differ};
use super::values::{AnswerCell, AnswerObject, AnswerShape, AnswerValue, with_both_ends};
use crate::text::{count, grouped, list};

/// Sets that hold objects which hold sets are given up after so many levels, or so many steps.
const MOST_NESTED_SETS: usize = 32;
const MOST_STEPS: usize = 200_000_000;

pub(super) enum Comparison {
    Same,
    /// With a sentence on where the two first differ, unless they are short enough to see that.
    Different(Option<String>),
    /// With the reason.
    CannotTell(String),
}

/// With `in_any_order`, the items of the outermost sequence may come in any order.
pub(super) fn compare(expected: AnswerValue, got: AnswerValue, in_any_order: bool) -> Comparison {
    Comparer { steps_left: MOST_STEPS, nesting: 0 }.compare(expected, got, in_any_order)
}

struct Comparer {
    steps_left: usize,
    nesting: usize,
}

/// Two cells that should agree, and the way to them.
struct CellPair<'a> {
    expected: AnswerValue<'a>,
    got: AnswerValue<'a>,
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
    Key(AnswerValue<'a>),
}

type Parts<'a> = Vec<(&'a AnswerCell, &'a AnswerCell, Way<'a>)>;

impl Comparer {
    fn compare<'a>(
        &mut self,
        expected: AnswerValue<'a>,
        got: AnswerValue<'a>,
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
            let CellPair { expected, got, is_a_guess, .. } = pairs[index];
            let found =
                match (expected.cell, got.cell.as_if_set(), expected.object().zip(got.object())) {
                    (AnswerCell::Unset | AnswerCell::MaybeUnset(_), ..) => continue,
                    (AnswerCell::Text(one), AnswerCell::Text(other), _)
                        if are_equal(one, other) =>
                    {
                        continue;
                    }
                    (AnswerCell::Text(one), AnswerCell::Text(other), _) => {
                        Err(Comparison::Different(where_texts_differ(one, other)))
                    }
                    (AnswerCell::Unknown(name), ..) | (_, AnswerCell::Unknown(name), _) => {
                        Err(Comparison::CannotTell(format!(
                            "a value of the type {name} cannot be looked into"
                        )))
                    }
                    (.., Some((one, other)))
                        if !seen.insert((std::ptr::from_ref(one), std::ptr::from_ref(other))) =>
                    {
                        continue;
                    }
                    (.., Some(objects)) => {
                        self.parts(&pairs[index], objects, in_any_order && index == 0)
                    }
                    _ => Err(Comparison::Different(None)),
                };
            match found {
                Ok(parts) => {
                    let is_a_guess = is_a_guess || expected.object().zip(got.object()).is_some_and(|(one, other)| lacks_a_field(one, other));
                    pending.extend((pairs.len()..pairs.len() + parts.len()).rev());
                    let pair = |(one, other, way)| CellPair { expected: expected.with(one), got: got.with(other), outer: index, way, is_a_guess };
                    pairs.extend(parts.into_iter().map(pair));
                }
                Err(Comparison::Different(_)) if is_a_guess => doubt = Some("its objects have other fields than the model's, and their values do not match in order".into()),
                Err(Comparison::Different(detail)) if self.nesting == 0 => return Comparison::Different(in_words(&pairs, index, detail)),
                Err(Comparison::CannotTell(reason)) => doubt = doubt.or(Some(reason)),
                Err(other) => return other,
            }
        }
        doubt.map_or(Comparison::Same, Comparison::CannotTell)
    }

    /// The cells of two objects that must agree in their turn.
    fn parts<'a>(
        &mut self,
        pair: &CellPair<'a>,
        (one, other): (&'a AnswerObject, &'a AnswerObject),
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
        let is_sequence =
            |it: &AnswerObject| matches!(it.shape, AnswerShape::Items | AnswerShape::Block);
        if one.shape != other.shape && !(is_sequence(one) && is_sequence(other)) {
            return Err(Comparison::Different(None));
        }
        let is_spare = |cell: &AnswerCell| {
            matches!(cell, AnswerCell::Unset | AnswerCell::MaybeUnset(_))
                || matches!(cell, AnswerCell::Text(it) if it == "0")
        };
        let width = if one.shape == AnswerShape::Entries { 2 } else { 1 };
        match one.shape {
            AnswerShape::Fields => fields(one, other),
            AnswerShape::Block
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
            AnswerShape::Items | AnswerShape::Block | AnswerShape::Tuple if !in_any_order => {
                Ok(in_order())
            }
            _ => {
                let keys = |value: AnswerValue<'a>, object: &'a AnswerObject| {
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
        expected: &[AnswerValue],
        got: &[AnswerValue],
    ) -> Result<Vec<usize>, Comparison> {
        let mut alike: HashMap<u64, Vec<usize>> = HashMap::new();
        (0..got.len())
            .rev()
            .for_each(|index| alike.entry(digest(got[index], 0)).or_default().push(index));
        let mut partners = Vec::new();
        for &member in expected {
            let candidates = alike.entry(digest(member, 0)).or_default();
            partners.push(self.take_equal(member, got, candidates).ok());
        }
        // Floats that are nearly equal have different digests.
        let mut rest: Vec<usize> = alike.into_values().flatten().collect();
        rest.sort_unstable_by(|one, other| other.cmp(one));
        let partner = |(known, &member): (Option<usize>, &AnswerValue)| {
            known.map_or_else(|| self.take_equal(member, got, &mut rest), Ok)
        };
        partners.into_iter().zip(expected).map(partner).collect()
    }

    fn take_equal(
        &mut self,
        member: AnswerValue,
        got: &[AnswerValue],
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

/// A student's class may have more fields than the model's, or other names for them.
fn fields<'a>(one: &'a AnswerObject, other: &'a AnswerObject) -> Result<Parts<'a>, Comparison> {
    let by_name = |name: &String| other.names.iter().position(|it| it == name);
    let places = match one.names.iter().map(by_name).collect::<Option<Vec<usize>>>() {
        Some(places) => places,
        None if one.names.len() == other.names.len() => (0..one.names.len()).collect(),
        None => {
            let (name, own) = (&other.type_name, list(&other.names, "and"));
            return Err(Comparison::CannotTell(format!(
                "its {name} has the fields {own}, which cannot be matched with the model's"
            )));
        }
    };
    Ok(one
        .cells
        .iter()
        .zip(places)
        .map(|(cell, place)| (cell, &other.cells[place], Way::Field(&other.names[place])))
        .collect())
}

fn lacks_a_field(one: &AnswerObject, other: &AnswerObject) -> bool {
    one.names.iter().any(|name| !other.names.contains(name))
}

/// Equal values have equal digests, unless they hold floats.
fn digest(value: AnswerValue, nesting: usize) -> u64 {
    const MOST_NESTING: usize = 3;
    let mut hasher = DefaultHasher::new();
    match (value.cell.as_if_set(), value.object()) {
        (AnswerCell::Text(text), _) => as_number(text).hash(&mut hasher),
        (_, Some(object)) if nesting < MOST_NESTING => {
            let parts = object.cells.iter().map(|cell| digest(value.with(cell), nesting + 1));
            match object.shape {
                AnswerShape::Items | AnswerShape::Block | AnswerShape::Tuple => {
                    parts.for_each(|part| part.hash(&mut hasher))
                }
                AnswerShape::Set | AnswerShape::Entries | AnswerShape::Fields => {
                    parts.fold(0, u64::wrapping_add).hash(&mut hasher)
                }
            }
        }
        _ => {}
    }
    hasher.finish()
}

/// `at [3].left, it has 5, and should have 6`
fn in_words(pairs: &[CellPair], index: usize, detail: Option<String>) -> Option<String> {
    let chain = std::iter::successors(Some(index), |&it| (it > 0).then(|| pairs[it].outer));
    let ways = chain.map(|it| match pairs[it].way {
        Way::Root => String::new(),
        Way::Index(index) => format!("[{index}]"),
        Way::Field(name) => format!(".{name}"),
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
