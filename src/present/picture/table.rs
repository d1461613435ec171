//! Fills in the cells and the headings of the picture of a container or a string.

use std::ops::Range;

use super::form::{Form, MOST_CELL_COLUMNS, MOST_CELLS_IN_A_ROW, form_of, is_digits};
use super::indices::Indices;
use super::step_context::StepContext;
use crate::analysis::structure::grid::{GridPattern, row_in};
use crate::analysis::structure::strings::{characters, unquoted};
use crate::model::picture::{Axis, Cell, DataTable, Pointer, TableKind};
use crate::recording::data::{DataAtEvent, Datum, Object, ObjectShape};
use crate::text::{Label, label};

const MOST_BARS: usize = 256;
const MOST_ROWS: usize = 12;

/// `None` if it is neither a container nor a string.
pub(super) fn picture(
    context: &StepContext,
    name: Label,
    datum: &Datum,
    indices: &Indices,
) -> Option<DataTable> {
    let builder = TableBuilder { context, indices };
    let Some(id) = datum.object() else {
        let items: Vec<Datum> =
            characters(datum.text()?)?.into_iter().map(|it| Datum::Text(it.into())).collect();
        let string = Object::new(crate::value::ObjectKind::Sequence, "".into(), Vec::new(), items);
        return Some(DataTable { name, ..builder.row(&string, None, TableKind::Row) });
    };
    let object = context.now.target(datum).filter(|it| it.is_container())?;
    let earlier = context.before.and_then(|before| before.target(datum));
    let data = &context.recording.data;
    let (moment, fullest) = data.versions(id).max_by_key(|(_, object)| object.recorded())?;
    let table = match form_of(&StepContext { now: moment, ..*context }, fullest, indices) {
        Form::Row => builder.row(object, earlier, TableKind::Row),
        Form::Bars => builder.row(object, earlier, TableKind::Bars),
        Form::MapAcross => builder.map_across(object, earlier),
        Form::Grid => builder.rows(object, earlier, &Form::Grid, &GridPattern::of(data, id)),
        form => builder.rows(object, earlier, &form, &GridPattern::default()),
    };
    Some(DataTable { name, ..table })
}

struct TableBuilder<'a> {
    context: &'a StepContext<'a>,
    indices: &'a Indices,
}

impl TableBuilder<'_> {
    fn row(&self, row: &Object, earlier: Option<&Object>, kind: TableKind) -> DataTable {
        let is_changed = |index: usize| earlier.is_some_and(|earlier| is_new(row, earlier, index));
        let most = if kind == TableKind::Bars { MOST_BARS } else { MOST_CELLS_IN_A_ROW };
        let mut across = self.axis(
            0,
            row.recorded(),
            row.length,
            (0..row.recorded()).find(|&it| is_changed(it)),
            most,
        );
        if !row.is_set() && kind == TableKind::Row {
            across.headings = numbers(across.shown.clone());
        }
        let cell = |index: usize| {
            let datum = &row.cells[index];
            let number =
                datum.text().filter(|_| kind == TableKind::Bars).and_then(|it| it.parse().ok());
            Cell {
                number: number.filter(|it: &f64| it.is_finite()),
                ..self.cell(datum, &[index as isize], is_changed(index))
            }
        };
        DataTable {
            kind,
            rows: vec![across.shown.clone().map(cell).collect()],
            across,
            has_ranges: self.indices.has_range(),
            ..DataTable::default()
        }
    }

    fn map_across(&self, map: &Object, earlier: Option<&Object>) -> DataTable {
        let entries: Vec<_> = map.entries().collect();
        let is_changed = |index: usize| {
            earlier.is_some_and(|earlier| {
                !earlier.is_cut() && !earlier.entries().any(|it| it == entries[index])
            })
        };
        let changed = (0..entries.len()).find(|&index| is_changed(index));
        let mut across = self.axis(0, entries.len(), map.length, changed, MOST_CELLS_IN_A_ROW);
        across.headings = across.shown.clone().map(|index| self.text(entries[index].0)).collect();
        let cell = |index: usize| self.cell(entries[index].1, &[index as isize], is_changed(index));
        let rows = vec![across.shown.clone().map(cell).collect()];
        DataTable { kind: TableKind::Map, rows, across, ..DataTable::default() }
    }

    /// A grid, records, or a map that goes down the page.
    fn rows(
        &self,
        whole: &Object,
        earlier: Option<&Object>,
        form: &Form,
        pattern: &GridPattern,
    ) -> DataTable {
        let (now, is_map) = (self.context.now, *form == Form::MapDown);
        let values: Vec<&Datum> = if is_map {
            whole.entries().map(|(_, it)| it).collect()
        } else {
            whole.cells.iter().collect()
        };
        let earlier_row = |row: usize| {
            let (earlier, before) = earlier.filter(|it| !it.is_cut()).zip(self.context.before)?;
            let value = match is_map {
                true => earlier
                    .entries()
                    .find(|(key, _)| **key == whole.cells[2 * row])
                    .map(|(_, it)| it),
                false => earlier.cells.get(row),
            };
            Some(value.map(|it| cells_of(before, it, form)).unwrap_or_default())
        };
        let rows: Vec<Vec<Datum>> = values.iter().map(|value| cells_of(now, value, form)).collect();
        let earlier_rows: Vec<Option<Vec<Datum>>> = (0..rows.len()).map(earlier_row).collect();
        let is_changed = |row: usize, column: usize| {
            earlier_rows[row]
                .as_ref()
                .is_some_and(|earlier| earlier.get(column) != rows[row].get(column))
        };
        let mut places = rows
            .iter()
            .enumerate()
            .flat_map(|(row, cells)| (0..cells.len()).map(move |it| (row, it)));
        let (changed_row, changed_column) =
            places.find(|&(row, column)| is_changed(row, column)).unzip();
        let recorded = rows.iter().map(Vec::len).max().unwrap_or(0);
        let longest = values
            .iter()
            .filter_map(|it| row_in(now, it))
            .map(|row| row.length)
            .fold(recorded, usize::max);
        let mut down = self.axis(0, rows.len(), whole.length, changed_row, MOST_ROWS);
        let mut across = self.axis(1, recorded, longest, changed_column, MOST_CELLS_IN_A_ROW);
        down.headings = match is_map {
            true => down.shown.clone().map(|row| self.text(&whole.cells[2 * row])).collect(),
            false => numbers(down.shown.clone()),
        };
        across.headings = match (form, values.first().and_then(|it| now.target(it))) {
            (Form::Records, Some(first)) => first
                .fields()
                .skip(across.shown.start)
                .take(across.shown.len())
                .map(|(name, _)| self.context.words(name))
                .collect(),
            (Form::Grid, _) => numbers(across.shown.clone()),
            _ => Vec::new(),
        };
        let cell = |row: usize, column: usize| {
            let (datum, place) = (rows[row].get(column)?, [row as isize, column as isize]);
            let place = if *form == Form::Grid && self.indices.dimensions > 1 {
                &place[..]
            } else {
                &place[..1]
            };
            let tone = datum.text().map(|it| pattern.tone_of(unquoted(it))).unwrap_or_default();
            Some(Cell { tone, ..self.cell(datum, place, is_changed(row, column)) })
        };
        let rows = down
            .shown
            .clone()
            .map(|row| across.shown.clone().map_while(|column| cell(row, column)).collect());
        let kind = if is_map { TableKind::Map } else { TableKind::Grid };
        DataTable { kind, rows: rows.collect(), down, across, ..DataTable::default() }
    }

    /// What changes is kept in sight first, and then what the running call indexes.
    fn axis(
        &self,
        dimension: usize,
        recorded: usize,
        length: usize,
        changed: Option<usize>,
        most: usize,
    ) -> Axis {
        let focus = changed.or(self.indices.focus(dimension)).unwrap_or(0);
        let pointer = |(name, index): &(String, isize)| Pointer {
            name: self.context.words(name),
            index: *index,
        };
        let pointers = self.indices.pointers[dimension].iter().map(pointer).collect();
        Axis {
            headings: Vec::new(),
            pointers,
            shown: Axis::page(0..recorded, focus, most),
            length,
            focus,
        }
    }

    fn cell(&self, datum: &Datum, place: &[isize], is_changed: bool) -> Cell {
        Cell {
            text: self.text(datum),
            emphasis: self.indices.emphasis(place),
            is_changed,
            ..Cell::default()
        }
    }

    /// A single character needs no quotes in a cell.
    fn text(&self, datum: &Datum) -> Label {
        match datum.text().map(unquoted) {
            Some("") if datum.text() == Some("") => Label::default(),
            Some(digits)
                if digits.len() <= MOST_CELL_COLUMNS && datum.text().is_some_and(is_digits) =>
            {
                label![digits]
            }
            Some(bare) if bare.chars().count() == 1 => self.context.words(bare),
            _ => self.context.written(datum, MOST_CELL_COLUMNS),
        }
    }
}

fn numbers(indices: Range<usize>) -> Vec<Label> {
    indices.map(|index| label![index]).collect()
}

/// One row of a table. A value that has no parts is a row of one cell.
fn cells_of(moment: DataAtEvent, value: &Datum, form: &Form) -> Vec<Datum> {
    let string = value.text().and_then(characters).filter(|_| *form == Form::Grid);
    let parts = match form {
        Form::MapDown => row_in(moment, value),
        _ => moment.target(value).filter(|it| it.shape != ObjectShape::Entries),
    };
    match (string, parts) {
        (Some(characters), _) => characters.into_iter().map(|it| Datum::Text(it.into())).collect(),
        (_, Some(parts)) => parts.cells.clone(),
        _ => vec![value.clone()],
    }
}

/// Where items have only moved up or down, as in a set or a queue, just the newcomers count.
fn is_new(row: &Object, earlier: &Object, index: usize) -> bool {
    let cell = &row.cells[index];
    match earlier.cells.get(index) {
        _ if std::ptr::eq(row, earlier) => false,
        None if earlier.is_cut() => false,
        None => !row.is_set() || !earlier.cells.contains(cell),
        Some(_) if row.is_set() || row.length < earlier.length => !earlier.cells.contains(cell),
        Some(old) => old != cell,
    }
}
