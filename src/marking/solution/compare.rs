//! Whether a student's value is the model's. It keeps its own stack, since a linked list may be very long.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::values::{Cell, Object, Shape, Value, with_both_ends};
use crate::text::{count, grouped, list};

const TOLERANCE: f64 = 1e-9;
/// Sets that hold objects which hold sets are given up after so many levels, or so many steps.
const MOST_NESTED_SETS: usize = 32;
const MOST_STEPS: usize = 200_000_000;
const ROOM: usize = 40;

pub(super) enum Comparison {
    Same,
    /// With a sentence on where the two first differ, unless they are short enough to see that.
    Different(Option<String>),
    /// With the reason.
    CannotTell(String),
}

/// With `in_any_order`, the items of the outermost sequence may come in any order.
pub(super) fn compare(expected: Value, got: Value, in_any_order: bool) -> Comparison {
    Comparer { steps_left: MOST_STEPS, nesting: 0 }.compare(expected, got, in_any_order)
}

struct Comparer {
    steps_left: usize,
    nesting: usize,
}

/// Two cells that should agree, and the way to them.
struct Pair<'a> {
    expected: Value<'a>,
    got: Value<'a>,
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
    Key(Value<'a>),
}

type Parts<'a> = Vec<(&'a Cell, &'a Cell, Way<'a>)>;

impl Comparer {
    fn compare<'a>(
        &mut self,
        expected: Value<'a>,
        got: Value<'a>,
        in_any_order: bool,
    ) -> Comparison {
        let mut pairs = vec![Pair { expected, got, outer: 0, way: Way::Root, is_a_guess: false }];
        let (mut pending, mut seen, mut doubt) = (vec![0], HashSet::new(), None);
        while let Some(index) = pending.pop() {
            let Some(steps_left) =
                self.steps_left.checked_sub(1).filter(|_| self.nesting <= MOST_NESTED_SETS)
            else {
                return Comparison::CannotTell("its sets are too tangled to compare".into());
            };
            self.steps_left = steps_left;
            let Pair { expected, got, is_a_guess, .. } = pairs[index];
            let found =
                match (expected.cell, got.cell.as_if_set(), expected.object().zip(got.object())) {
                    (Cell::Unset | Cell::MaybeUnset(_), ..) => continue,
                    (Cell::Text(one), Cell::Text(other), _) if are_equal(one, other) => continue,
                    (Cell::Text(one), Cell::Text(other), _) => {
                        Err(Comparison::Different(where_texts_differ(one, other)))
                    }
                    (Cell::Unknown(name), ..) | (_, Cell::Unknown(name), _) => {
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
                    let pair = |(one, other, way)| Pair { expected: expected.with(one), got: got.with(other), outer: index, way, is_a_guess };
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
        pair: &Pair<'a>,
        (one, other): (&'a Object, &'a Object),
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
        let is_sequence = |it: &Object| matches!(it.shape, Shape::Items | Shape::Block);
        if one.shape != other.shape && !(is_sequence(one) && is_sequence(other)) {
            return Err(Comparison::Different(None));
        }
        let is_spare = |cell: &Cell| {
            matches!(cell, Cell::Unset | Cell::MaybeUnset(_))
                || matches!(cell, Cell::Text(it) if it == "0")
        };
        let width = if one.shape == Shape::Entries { 2 } else { 1 };
        match one.shape {
            Shape::Fields => fields(one, other),
            Shape::Block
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
            Shape::Items | Shape::Block | Shape::Tuple if !in_any_order => Ok(in_order()),
            _ => {
                let keys = |value: Value<'a>, object: &'a Object| {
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
    fn partners(&mut self, expected: &[Value], got: &[Value]) -> Result<Vec<usize>, Comparison> {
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
        let partner = |(known, &member): (Option<usize>, &Value)| {
            known.map_or_else(|| self.take_equal(member, got, &mut rest), Ok)
        };
        partners.into_iter().zip(expected).map(partner).collect()
    }

    fn take_equal(
        &mut self,
        member: Value,
        got: &[Value],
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
fn fields<'a>(one: &'a Object, other: &'a Object) -> Result<Parts<'a>, Comparison> {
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

fn lacks_a_field(one: &Object, other: &Object) -> bool {
    one.names.iter().any(|name| !other.names.contains(name))
}

/// Equal values have equal digests, unless they hold floats.
fn digest(value: Value, nesting: usize) -> u64 {
    const MOST_NESTING: usize = 3;
    let mut hasher = DefaultHasher::new();
    match (value.cell.as_if_set(), value.object()) {
        (Cell::Text(text), _) => as_number(text).hash(&mut hasher),
        (_, Some(object)) if nesting < MOST_NESTING => {
            let parts = object.cells.iter().map(|cell| digest(value.with(cell), nesting + 1));
            match object.shape {
                Shape::Items | Shape::Block | Shape::Tuple => {
                    parts.for_each(|part| part.hash(&mut hasher))
                }
                Shape::Set | Shape::Entries | Shape::Fields => {
                    parts.fold(0, u64::wrapping_add).hash(&mut hasher)
                }
            }
        }
        _ => {}
    }
    hasher.finish()
}

/// In C and Python a truth value equals 1 or 0.
fn as_number(text: &str) -> &str {
    match text {
        "True" | "true" => "1",
        "False" | "false" => "0",
        _ => text,
    }
}

/// Only a float of the model's allows for rounding. Its integers must be met exactly.
fn are_equal(expected: &str, got: &str) -> bool {
    let [expected, got] = [expected, got].map(as_number);
    let is_integer =
        |text: &str| text.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit());
    match (expected.parse::<f64>(), got.parse::<f64>()) {
        _ if expected == got => true,
        (Ok(_), Ok(other)) if is_integer(expected) => {
            !is_integer(got) && other.fract() == 0.0 && format!("{:.0}", other + 0.0) == expected
        }
        (Ok(one), Ok(other)) => {
            one.is_finite()
                && other.is_finite()
                && (one - other).abs() <= TOLERANCE * one.abs().max(other.abs())
        }
        _ => false,
    }
}

/// Only for texts that are too long to show.
pub(super) fn where_texts_differ(expected: &str, got: &str) -> Option<String> {
    (expected.len().max(got.len()) > ROOM).then_some(())?;
    let same = expected.chars().zip(got.chars()).take_while(|(one, other)| one == other).count();
    let [own, right] = [got, expected].map(|text| {
        let start = same.saturating_sub(ROOM / 4);
        let end = if text.chars().count() > start + ROOM / 2 { "…" } else { "" };
        format!(
            "{}{}{end}",
            if start > 0 { "…" } else { "" },
            text.chars().skip(start).take(ROOM / 2).collect::<String>()
        )
    });
    Some(format!(
        "from character {} on, it has {own}, and should have {right}",
        grouped(same as u64 + 1)
    ))
}

/// `at [3].left, it has 5, and should have 6`
fn in_words(pairs: &[Pair], index: usize, detail: Option<String>) -> Option<String> {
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
    let Pair { expected, got, .. } = pairs[index];
    let detail = detail.unwrap_or_else(|| {
        format!("it has {}, and should have {}", got.written(ROOM), expected.written(ROOM))
    });
    Some(format!("at {}, {detail}", with_both_ends(&place, ROOM)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_models_floats_allow_for_rounding() {
        for (expected, got) in [
            ("0.3", "0.30000000000000004"),
            ("8", "8.0"),
            ("2.0", "2"),
            ("True", "1"),
            ("nan", "nan"),
            ("0", "-0.0"),
        ] {
            assert!(are_equal(expected, got), "{expected} {got}");
        }
        let big = "1000000000000000000000000000000";
        for (expected, got) in [
            ("0.3", "0.300001"),
            (big, "1e+30"),
            ("9007199254740993", "9007199254740992"),
            ("1.0", "inf"),
            ("1", "'1'"),
        ] {
            assert!(!are_equal(expected, got), "{expected} {got}");
        }
    }
}
