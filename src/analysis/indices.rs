//! Finds the cells of a container that the calls on the stack are at.
//!
//! An integer counts only where the source uses it as an index, as in `maze[r][c + 1]`, or where it is an
//! end of a range.
//!
//! Known problem: an index that is any other expression, such as `a[2 * i]`, is not followed.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::HashMap;

use super::names::look_up;
use super::ranges::{CallRange, Ranges};
use super::shape::container::small_pairs;
use crate::recording::data::{DataAtEvent, RESULT};
use crate::recording::model::Recording;
use crate::recording::model::narrow::is_named;
use crate::source::{Function, Index, Indexing, Lookup};
use crate::value::{Value, named};

/// A key may hold itself.
const MOST_KEY_NESTING: usize = 4;

/// The calls on the stack at one event.
pub(crate) struct Frames<'a> {
    pub(crate) recording: &'a Recording,
    pub(crate) ranges: &'a Ranges,
    pub(crate) now: DataAtEvent<'a>,
    pub(crate) stack: &'a [usize],
    pub(crate) is_by_lines: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CallState {
    Waiting,
    Running,
}

/// Goes through a stack from the running call outwards.
pub(crate) fn innermost_first(stack: &[usize]) -> impl Iterator<Item = (usize, CallState)> {
    let states = [CallState::Running].into_iter().chain(std::iter::repeat(CallState::Waiting));
    stack.iter().rev().copied().zip(states)
}

/// Where the calls are in one container.
#[derive(Default)]
pub(crate) struct Indices {
    /// How many indices the source gives it at most.
    pub(crate) dimensions: usize,
    /// For each dimension, the running call's indices and the positions that they have.
    pub(crate) pointers: [Vec<(Index, isize)>; 2],
    /// A cell has one index or two.
    cells: HashMap<Vec<isize>, CallState>,
    /// The running call's range, and its caller's.
    ranges: Vec<(Range<usize>, CallState)>,
}

impl Indices {
    pub(crate) fn of(frames: &Frames, container: &Value) -> Self {
        let (mut indices, keys) = (Self::default(), &MapKeys::default());
        for (call, state) in innermost_first(frames.stack) {
            let indexing = || frames.recording.function_of(call).map(Function::indexing);
            let frame = IndexingFrame { frames, keys, call, state };
            let range = frames.ranges.of_call(call).iter().find(|range| range.row == *container);
            // The range of a copy is all of it, which a mark would not add to.
            let range = range.filter(|it| !it.ends.is_a_copy());
            if let Some(range) = range.filter(|_| indices.ranges.len() < 2) {
                indices.add_range(&frame, range, indexing());
            }
            if (range.is_none() || state == CallState::Running)
                && let Some(indexing) = indexing()
            {
                indices.add_lookups(&frame, container, indexing);
            }
        }
        indices
    }

    /// In C, a variable may point into an array. One that points to its start is only another name for it,
    /// unless pointers move along the array.
    pub(crate) fn add_pointer_variables(
        &mut self,
        frames: &Frames,
        array: &Value,
        array_name: Option<&str>,
    ) {
        let offsets = |call: usize| {
            frames.now.variables(call).iter().filter_map(|(name, value)| match *value {
                Value::Reference { object, offset } if array.object() == Some(object) => {
                    Some((name, offset as isize))
                }
                _ => None,
            })
        };
        if innermost_first(frames.stack)
            .flat_map(|(call, _)| offsets(call))
            .all(|(_, offset)| offset == 0)
        {
            return;
        }
        for (call, state) in innermost_first(frames.stack) {
            for (name, offset) in
                offsets(call).filter(|(name, _)| Some(&***name) != array_name && ***name != *RESULT)
            {
                self.cells.entry(vec![offset]).or_insert(state);
                if state == CallState::Running {
                    self.point(0, variable(name), offset);
                }
            }
        }
    }

    pub(crate) fn has_range(&self) -> bool {
        !self.ranges.is_empty()
    }

    /// Returns where the running call is, in one dimension.
    pub(crate) fn focus(&self, dimension: usize) -> Option<usize> {
        self.pointers[dimension].last().map(|&(_, index)| index.max(0) as usize)
    }

    pub(crate) fn state(&self, place: &[isize]) -> Option<CallState> {
        let in_range = self.ranges.iter().find(|(cells, _)| cells.contains(&(place[0] as usize)));
        let of_cell = if self.has_range() { None } else { self.cells.get(place) };
        of_cell.or(in_range.map(|(_, state)| state)).copied()
    }

    fn point(&mut self, dimension: usize, name: Index, index: isize) {
        if self.pointers[dimension].iter().all(|(known, _)| *known != name) {
            self.pointers[dimension].push((name, index));
        }
    }

    /// What a recursive call passes in the place of an end is an end too, as `mid` is in `f(lo, mid - 1)`.
    fn add_range(&mut self, frame: &IndexingFrame, range: &CallRange, indexing: Option<&Indexing>) {
        self.ranges.push((range.cells.clone(), frame.state));
        self.dimensions = self.dimensions.max(1);
        // A length is no position in the row.
        if range.ends.starts_at_its_row() {
            return;
        }
        let (function, ends) = (
            &frame.frames.recording.calls[frame.call].start.function,
            [&range.ends.from, &range.ends.to],
        );
        let calls =
            indexing.iter().flat_map(|it| &it.calls).filter(|(name, _)| is_named(function, name));
        let arguments = || {
            calls
                .clone()
                .flat_map(|(_, all)| all.iter().enumerate())
                .filter_map(|(at, it)| Some((at, &it.as_ref()?.variable)))
        };
        let is_for_an_end =
            |place: usize| arguments().any(|(at, name)| at == place && ends.contains(&name));
        let passed = arguments().filter(|&(place, _)| is_for_an_end(place)).map(|(_, name)| name);
        for name in ends.into_iter().chain(passed).filter(|_| frame.state == CallState::Running) {
            frame.integer(name).into_iter().for_each(|index| self.point(0, variable(name), index));
        }
    }

    fn add_lookups(&mut self, frame: &IndexingFrame, container: &Value, indexing: &Indexing) {
        let mut found = Vec::new();
        for lookup in indexing.lookups.iter().chain(frame.lookups_by_helpers()) {
            let Some(held) = look_up(frame.frames.now, frame.call, &lookup.container) else {
                continue;
            };
            if held == container || held.object().is_some() && held.object() == container.object() {
                self.dimensions = self.dimensions.max(lookup.indices.len());
                found.push((held, &lookup.indices[..lookup.indices.len().min(2)]));
            }
        }
        // `i` says more than `i - 1` does, where the source has both.
        let is_plain_somewhere = |dimension: usize, variable: &str| {
            let mut uses = found.iter().filter_map(|(_, indices)| indices.get(dimension)?.as_ref());
            uses.any(|index| index.variable == variable && index.offset == 0)
        };
        let mut places = Vec::new();
        for &(held, indices) in &found {
            let mut place = Vec::new();
            for (dimension, index) in indices.iter().enumerate() {
                let index = index
                    .as_ref()
                    .filter(|it| it.offset == 0 || !is_plain_somewhere(dimension, &it.variable));
                let Some((index, at)) =
                    index.and_then(|it| Some((it, frame.position(held, dimension, it)?)))
                else {
                    continue;
                };
                place.push(at);
                if frame.state == CallState::Running {
                    self.point(dimension, index.clone(), at);
                }
            }
            let place = frame.pair_as_key(held, indices).unwrap_or(place);
            if place.len() == indices.len() {
                places.push((
                    place,
                    indices.iter().flatten().all(|it| frame.is_a_parameter(&it.variable)),
                ));
            }
        }
        // Of several cells that a waiting call has looked at, only those of its parameters are its own.
        let has_one_place = places.iter().all(|(place, _)| *place == places[0].0);
        for (place, is_own) in places {
            if is_own || has_one_place || frame.state == CallState::Running {
                self.cells.entry(place).or_insert(frame.state);
            }
        }
    }
}

/// What is found once of a map's keys, and serves all the frames.
#[derive(Default)]
struct MapKeys<'a> {
    places: OnceCell<HashMap<&'a Value, usize>>,
    are_small_pairs: OnceCell<bool>,
}

struct IndexingFrame<'a, 'k> {
    frames: &'a Frames<'a>,
    keys: &'k MapKeys<'a>,
    call: usize,
    state: CallState,
}

impl IndexingFrame<'_, '_> {
    /// By lines, the `i` of `swap(a, i, j)` stays beside its cell between the swaps.
    fn lookups_by_helpers(&self) -> &[Lookup] {
        if !self.frames.is_by_lines || self.state == CallState::Waiting {
            return &[];
        }
        self.frames.recording.function_of(self.call).map_or(&[], Function::lookups_by_helpers)
    }

    fn variable(&self, name: &str) -> Option<&Value> {
        named(self.frames.now.variables(self.call), name)
    }

    fn is_a_parameter(&self, name: &str) -> bool {
        named(self.frames.recording.parameters(self.call), name).is_some()
    }

    fn integer(&self, name: &str) -> Option<isize> {
        i32::try_from(self.variable(name)?.as_integer()?).ok().map(|it| it as isize)
    }

    /// In `memo[i, j]`, the two integers themselves are the place, whether or not it has an entry yet.
    fn pair_as_key(&self, held: &Value, indices: &[Option<Index>]) -> Option<Vec<isize>> {
        let [Some(row), Some(column)] = indices else { return None };
        let map = self.frames.now.target(held)?;
        self.keys
            .are_small_pairs
            .get_or_init(|| small_pairs(self.frames.now, map).is_some())
            .then_some(())?;
        [row, column]
            .iter()
            .map(|it| Some(self.integer(&it.variable)? + it.offset as isize))
            .collect()
    }

    /// In a map, the position is that of the entry with this key.
    fn position(&self, held: &Value, dimension: usize, index: &Index) -> Option<isize> {
        let integer = || Some(self.integer(&index.variable)? + index.offset as isize);
        match (self.frames.now.target(held), held) {
            (Some(set), _) if set.is_set() => None,
            (Some(map), _) if map.is_map() && dimension == 0 => {
                let key = match index.offset {
                    0 => self.variable(&index.variable)?.clone(),
                    _ => Value::integer(integer()? as i128),
                };
                let is_key = |it| are_equal(self.frames.now, it, &key, MOST_KEY_NESTING);
                let places = self
                    .keys
                    .places
                    .get_or_init(|| map.entries().map(|(it, _)| it).zip(0..).collect());
                let by_contents =
                    || key.object().and_then(|_| map.entries().position(|(it, _)| is_key(it)));
                places.get(&key).copied().or_else(by_contents).map(|place| place as isize)
            }
            (Some(map), _) if map.is_map() => None,
            (_, &Value::Reference { offset, .. }) if dimension == 0 => {
                Some(integer()? + offset as isize)
            }
            _ => integer(),
        }
    }
}

fn variable(name: &str) -> Index {
    Index { variable: name.into(), offset: 0 }
}

/// Compares by contents, as a map compares keys such as the tuple `(row, column)`.
fn are_equal(moment: DataAtEvent, one: &Value, other: &Value, nesting: usize) -> bool {
    let objects = moment.target(one).zip(moment.target(other)).filter(|_| nesting > 0);
    one == other
        || objects.is_some_and(|(one, other)| {
            let mut cells = one.cells.iter().zip(&other.cells);
            (&one.type_name, one.length) == (&other.type_name, other.length)
                && cells.all(|(one, other)| are_equal(moment, one, other, nesting - 1))
        })
}
