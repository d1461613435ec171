//! Summing up a logged value, so that two calls can be told to have the same arguments.

use std::hash::{DefaultHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::objects::{ObjectRecord, Reference};
use super::texts;

/// Lists that hold each other many times over are given up.
const MOST_DIGESTED_CELLS: usize = 50_000;

enum Visit<'a> {
    /// With whether it counts by its identity.
    Cell(&'a str, bool),
    EndOfObject,
}

/// A digest of a value and of all that it reaches, if that is recorded in full. Containers and
/// records count by their contents, unless something that counts `by_identity` holds them.
pub(super) fn digest<'a>(
    records: &HashMap<&str, ObjectRecord<'a>>,
    value: &'a str,
    by_identity: bool,
) -> Option<u64> {
    let (mut hasher, mut pending) = (DefaultHasher::new(), vec![Visit::Cell(value, by_identity)]);
    // Two rows of a grid may be one object or two equal ones, so each is read every time.
    let (mut enclosing, mut seen) =
        (IndexSet::with_hasher(RandomState::default()), HashSet::default());
    let mut room = MOST_DIGESTED_CELLS;
    while let Some(visit) = pending.pop() {
        let Visit::Cell(cell, by_identity) = visit else {
            enclosing.pop();
            continue;
        };
        room = room.checked_sub(1)?;
        let Some(Reference { identity, offset, .. }) = Reference::parse(cell) else {
            texts::is_unambiguous(cell).then(|| cell.hash(&mut hasher))?;
            continue;
        };
        let record = records.get(identity).filter(|record| record.is_whole())?;
        let by_identity = by_identity || record.counts_by_identity;
        let ring = enclosing.get_index_of(identity);
        (record.type_name, record.length, offset, by_identity.then_some(identity), ring)
            .hash(&mut hasher);
        if ring.is_none() && (!by_identity || seen.insert(identity)) {
            enclosing.insert(identity);
            pending.push(Visit::EndOfObject);
            pending.extend(record.cells.clone().map(|cell| Visit::Cell(cell, by_identity)));
        }
    }
    Some(hasher.finish())
}
