//! The cells that the calls on the stack are at. An integer counts only where the source uses it as an
//! index, or as an end of a range.

use std::collections::HashMap;
use std::ops::Range;

use super::step_context::StepContext;
use crate::analysis::ranges::CallRange;
use crate::analysis::structure::holdings::look_up;
use crate::model::picture::Emphasis;
use crate::recording::data::{self, Datum, ObjectShape};
use crate::recording::model::narrow::is_named;
use crate::source::{Function, Index, Indexing};

/// For one container.
#[derive(Default)]
pub(super) struct Indices {
    /// How many indices the source gives it at most.
    pub(super) dimensions: usize,
    /// The running call's, for each dimension.
    pub(super) pointers: [Vec<(String, isize)>; 2],
    /// By one index, or by two.
    pub(super) cells: HashMap<Vec<isize>, Emphasis>,
    /// The running call's range, and its caller's.
    ranges: Vec<(Range<usize>, Emphasis)>,
}

impl Indices {
    pub(super) fn of(context: &StepContext, container: &Datum) -> Self {
        let mut indices = Self::default();
        for (call, emphasis) in context.frames() {
            let indexing = context.recording.function_of(call).map(Function::indexing);
            let frame = IndexingFrame { context, call, emphasis };
            let range = context.ranges.of_call(call).iter().find(|range| range.row == *container);
            if let Some(range) = range.filter(|_| indices.ranges.len() < 2) {
                indices.add_range(&frame, range, indexing);
            }
            if let Some(indexing) =
                indexing.filter(|_| range.is_none() || emphasis == Emphasis::Running)
            {
                indices.add_lookups(&frame, container, indexing);
            }
        }
        indices
    }

    /// In C, a variable may point into an array. One that points to its start is only another name for it,
    /// unless pointers move along the array.
    pub(super) fn add_pointer_variables(
        &mut self,
        context: &StepContext,
        array: &Datum,
        array_name: &str,
    ) {
        let offsets = |call: usize| {
            context.now.variables(call).iter().filter_map(|(name, datum)| match *datum {
                Datum::Reference { object, offset } if array.object() == Some(object) => {
                    Some((name, offset as isize))
                }
                _ => None,
            })
        };
        if context.frames().flat_map(|(call, _)| offsets(call)).all(|(_, offset)| offset == 0) {
            return;
        }
        for (call, emphasis) in context.frames() {
            for (name, offset) in
                offsets(call).filter(|(name, _)| ***name != *array_name && ***name != *data::RESULT)
            {
                self.cells.entry(vec![offset]).or_insert(emphasis);
                if emphasis == Emphasis::Running {
                    self.point(0, name.to_string(), offset);
                }
            }
        }
    }

    pub(super) fn has_range(&self) -> bool {
        !self.ranges.is_empty()
    }

    /// Where the running call is, in one dimension.
    pub(super) fn focus(&self, dimension: usize) -> Option<usize> {
        self.pointers[dimension].last().map(|&(_, index)| index.max(0) as usize)
    }

    pub(super) fn emphasis(&self, place: &[isize]) -> Emphasis {
        let in_range = self.ranges.iter().find(|(cells, _)| cells.contains(&(place[0] as usize)));
        let of_cell = if self.has_range() { None } else { self.cells.get(place) };
        of_cell.or(in_range.map(|(_, emphasis)| emphasis)).copied().unwrap_or_default()
    }

    fn point(&mut self, dimension: usize, name: String, index: isize) {
        if self.pointers[dimension].iter().all(|(known, _)| *known != name) {
            self.pointers[dimension].push((name, index));
        }
    }

    /// What a recursive call passes in the place of an end is an end too, as `mid` is in `f(lo, mid - 1)`.
    fn add_range(&mut self, frame: &IndexingFrame, range: &CallRange, indexing: Option<&Indexing>) {
        self.ranges.push((range.cells.clone(), frame.emphasis));
        self.dimensions = self.dimensions.max(1);
        let (function, ends) = (
            &frame.context.recording.calls[frame.call].start.function,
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
        for name in ends.into_iter().chain(passed).filter(|_| frame.emphasis == Emphasis::Running) {
            frame.integer(name).into_iter().for_each(|index| self.point(0, name.clone(), index));
        }
    }

    fn add_lookups(&mut self, frame: &IndexingFrame, container: &Datum, indexing: &Indexing) {
        let mut found = Vec::new();
        for lookup in &indexing.lookups {
            let Some(held) = look_up(frame.context.now, frame.call, &lookup.container) else {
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
                if frame.emphasis == Emphasis::Running {
                    self.point(dimension, name_of(index), at);
                }
            }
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
            if is_own || has_one_place || frame.emphasis == Emphasis::Running {
                self.cells.entry(place).or_insert(frame.emphasis);
            }
        }
    }
}

struct IndexingFrame<'a> {
    context: &'a StepContext<'a>,
    call: usize,
    emphasis: Emphasis,
}

impl IndexingFrame<'_> {
    fn variable(&self, name: &str) -> Option<&Datum> {
        data::named(self.context.now.variables(self.call), name)
    }

    fn is_a_parameter(&self, name: &str) -> bool {
        data::named(self.context.recording.parameters(self.call), name).is_some()
    }

    fn integer(&self, name: &str) -> Option<isize> {
        self.variable(name)?.text()?.parse::<i32>().ok().map(|it| it as isize)
    }

    /// In a map, that of the entry with this key.
    fn position(&self, held: &Datum, dimension: usize, index: &Index) -> Option<isize> {
        let integer = || Some(self.integer(&index.variable)? + index.offset as isize);
        match (self.context.now.target(held), held) {
            (Some(set), _) if set.is_set() => None,
            (Some(map), _) if map.shape == ObjectShape::Entries && dimension == 0 => {
                let key = match index.offset {
                    0 => self.variable(&index.variable)?.clone(),
                    _ => Datum::Text(integer()?.to_string().into()),
                };
                let written = |datum: &Datum| self.context.written(datum, usize::MAX / 8);
                let is_key = |it: &Datum| {
                    *it == key || key.object().is_some() && written(it) == written(&key)
                };
                map.entries().position(|(it, _)| is_key(it)).map(|place| place as isize)
            }
            (Some(map), _) if map.shape == ObjectShape::Entries => None,
            (_, &Datum::Reference { offset, .. }) if dimension == 0 => {
                Some(integer()? + offset as isize)
            }
            _ => integer(),
        }
    }
}

fn name_of(Index { variable, offset }: &Index) -> String {
    if *offset == 0 { variable.clone() } else { format!("{variable}{offset:+}") }
}
