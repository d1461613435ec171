//! An object in a log, and a reference to one. A run's data and a test's values share this form.

use std::ops::Deref;

use super::fields::Fields;
use crate::value::{Object, ObjectKind};

/// This comes before each of a reference's type, identity and offset.
const REFERENCE: char = '\u{5}';

pub(super) struct Reference<'a> {
    pub(super) type_name: &'a str,
    pub(super) identity: &'a str,
    pub(super) offset: u32,
}

impl<'a> Reference<'a> {
    pub(super) fn parse(cell: &'a str) -> Option<Self> {
        let mut parts = cell.strip_prefix(REFERENCE)?.split(REFERENCE);
        let (type_name, identity) = (parts.next()?, parts.next()?);
        Some(Self { type_name, identity, offset: parts.next().map_or(Ok(0), str::parse).ok()? })
    }
}

pub(super) struct ObjectRecord<'a> {
    pub(super) identity: &'a str,
    kind: ObjectKind,
    /// Whether it equals only itself, whatever its fields hold.
    pub(super) counts_by_identity: bool,
    has_own_indexing: bool,
    has_literal: bool,
    pub(super) type_name: &'a str,
    pub(super) length: usize,
    pub(super) cells: Fields<'a>,
}

impl<'a> ObjectRecord<'a> {
    pub(super) fn parse(mut fields: Fields<'a>) -> Option<Self> {
        let (identity, stated, type_name) = (fields.next()?, fields.next()?, fields.next()?);
        let (stated, flag) = stated.split_once(' ').unwrap_or((stated, ""));
        Some(Self {
            identity,
            kind: stated.parse().ok()?,
            counts_by_identity: stated == "instance",
            has_own_indexing: flag == "own-indexing",
            has_literal: flag == "literal",
            type_name,
            length: fields.number()?,
            cells: fields,
        })
    }

    pub(super) fn is_whole(&self) -> bool {
        let has_pairs = matches!(self.kind, ObjectKind::Map | ObjectKind::Record);
        self.cells.clone().count() / if has_pairs { 2 } else { 1 } >= self.length
    }

    pub(super) fn read<Cell, Name: Deref<Target = str>>(
        &self,
        mut read_name: impl FnMut(&'a str) -> Name,
        mut read_cell: impl FnMut(&'a str) -> Cell,
    ) -> Object<Cell, Name> {
        let logged = self.cells.clone();
        let (names, cells) = match self.kind {
            ObjectKind::Record => {
                logged.pairs().map(|(name, value)| (read_name(name), read_cell(value))).unzip()
            }
            ObjectKind::Map => {
                let whole_pairs = logged.pairs().flat_map(|(key, value)| [key, value]);
                (Vec::new(), whole_pairs.map(read_cell).collect())
            }
            _ => (Vec::new(), logged.map(read_cell).collect()),
        };
        let mut object = Object::new(self.kind, read_name(self.type_name), names, cells);
        object.length = object.length.max(self.length);
        object.has_own_indexing = self.has_own_indexing;
        object.has_literal = self.has_literal;
        object
    }
}
