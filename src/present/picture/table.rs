//! Fills in the cells and the headings of the picture of a container or a string.

use std::cmp::Reverse;
use std::ops::Range;

use super::form::{Form, MOST_CELL_COLUMNS, MOST_CELLS_IN_A_ROW, form_of};
use super::step_context::{StepContext, emphasis};
use crate::analysis::changes::{is_overwritten, new_positions};
use crate::analysis::indices::Indices;
use crate::analysis::shape::container::{size_around, small_pairs};
use crate::analysis::shape::grid::{GridCell, GridPattern, row_in};
use crate::model::picture::{
    Axis, Bars, Cell, DataTable, Emphasis, PictureContent, Pointer, TableKind, Tone, stretches,
};
use crate::present::labels::values::Written;
use crate::present::labels::wording::Wording;
use crate::recording::data::DataAtEvent;
use crate::source::Index;
use crate::text::{Label, label};
use crate::value::{Kind, Object, ObjectKind, Value};

const MOST_BARS: usize = 256;
const MOST_ROWS: usize = 12;

/// Returns `None` if the value is neither a container nor a string.
pub(super) fn picture(
    context: &StepContext,
    name: Label,
    value: &Value,
    indices: &Indices,
) -> Option<PictureContent> {
    let builder = TableBuilder { context, container: value, indices };
    let Some(id) = value.object() else {
        let string = Object::new(ObjectKind::Sequence, "".into(), Vec::new(), characters(value)?);
        return Some(PictureContent::Table(DataTable {
            name,
            ..builder.row(&string, None, TableKind::Row)
        }));
    };
    let object = context.now.target(value).filter(|it| it.is_container())?;
    let earlier = context.before.and_then(|before| before.target(value));
    let Wording { recording, facts, .. } = context.wording;
    let moment = facts.fullest(recording, id)?;
    let (fullest, shape) = (moment.object(id)?, facts.shape(recording, id, indices.dimensions)?);
    let table = match form_of(&StepContext { now: moment, ..*context }, fullest, shape, indices) {
        Form::Row => builder.row(object, earlier, TableKind::Row),
        Form::Bars if context.wording.vocabulary.draws_bars => {
            return Some(PictureContent::Bars(builder.bars(name, object, earlier)));
        }
        Form::Bars => builder.row(object, earlier, TableKind::LongRow),
        Form::MapAcross => builder.map_across(object, earlier),
        Form::MapAsGrid(size) => builder.map_as_grid(object, earlier, size),
        Form::Grid => {
            builder.rows(object, earlier, &Form::Grid, &facts.grid_pattern(recording, id))
        }
        form => builder.rows(object, earlier, &form, &GridPattern::default()),
    };
    Some(PictureContent::Table(DataTable { name, ..table }))
}

struct TableBuilder<'a> {
    context: &'a StepContext<'a>,
    container: &'a Value,
    indices: &'a Indices,
}

impl TableBuilder<'_> {
    fn row(&self, row: &Object, earlier: Option<&Object>, kind: TableKind) -> DataTable {
        let changed = changes_in(row, earlier);
        let most = if kind == TableKind::LongRow { MOST_BARS } else { MOST_CELLS_IN_A_ROW };
        let mut across = self.axis(0, row.recorded(), row.length, changed.first().copied(), most);
        if !row.is_set() && kind == TableKind::Row {
            across.headings = numbers(across.shown.clone());
        }
        let cell = |index: usize| {
            self.cell(&row.cells[index], &[index as isize], changed.binary_search(&index).is_ok())
        };
        DataTable {
            kind,
            rows: vec![across.shown.clone().map(cell).collect()],
            across,
            has_ranges: self.indices.has_range(),
            ..DataTable::default()
        }
    }

    fn bars(&self, name: Label, row: &Object, earlier: Option<&Object>) -> Bars {
        let changed = changes_in(row, earlier);
        let across = self.axis(0, row.recorded(), row.length, changed.first().copied(), MOST_BARS);
        let shown = across.shown.clone();
        let column_of = |index: usize| shown.contains(&index).then(|| index - shown.start);
        let reads = self.context.reads.into_iter().flatten();
        let reads = reads.filter(|it| it.container == *self.container && it.positions.len() == 1);
        let states = shown.clone().map(|index| emphasis(self.indices.state(&[index as isize])));
        Bars {
            name,
            numbers: self.context.wording.facts.numbers(row, shown.clone()),
            stretches: stretches(states).filter(|(_, it)| *it != Emphasis::None).collect(),
            changed: changed.into_iter().filter_map(column_of).collect(),
            read: reads.filter_map(|it| column_of(it.positions[0] as usize)).collect(),
            has_ranges: self.indices.has_range(),
            across,
        }
    }

    fn map_across(&self, map: &Object, earlier: Option<&Object>) -> DataTable {
        let entries: Vec<_> = map.entries().collect();
        let changed = earlier.map(|earlier| new_positions(earlier, map)).unwrap_or_default();
        let mut across =
            self.axis(0, entries.len(), map.length, changed.first().copied(), MOST_CELLS_IN_A_ROW);
        across.headings = across.shown.clone().map(|index| self.text(entries[index].0)).collect();
        let cell = |index: usize| {
            self.cell(entries[index].1, &[index as isize], changed.binary_search(&index).is_ok())
        };
        let rows = vec![across.shown.clone().map(cell).collect()];
        DataTable { kind: TableKind::Map, rows, across, ..DataTable::default() }
    }

    /// Puts each value at the row and the column that its key gives. The other cells are empty.
    fn map_as_grid(&self, map: &Object, earlier: Option<&Object>, size: [usize; 2]) -> DataTable {
        let Some(places) = small_pairs(self.context.now, map) else {
            return self.rows(map, earlier, &Form::MapDown, &GridPattern::default());
        };
        let changed = earlier.map(|earlier| new_positions(earlier, map)).unwrap_or_default();
        let [height, width] = size_around(places.iter().copied().chain([size.map(|it| it - 1)]));
        let state = |row: usize, column: usize| {
            emphasis(self.indices.state(&[row as isize, column as isize]))
        };
        let empty = |row, column| Cell { emphasis: state(row, column), ..Cell::default() };
        let mut cells: Vec<Vec<Cell>> =
            (0..height).map(|row| (0..width).map(|it| empty(row, it)).collect()).collect();
        for (entry, (&[row, column], (_, value))) in places.iter().zip(map.entries()).enumerate() {
            // The source may give the key as two indices, or as one variable.
            let cell = self.cell(value, &[entry as isize], changed.binary_search(&entry).is_ok());
            cells[row][column] = Cell { emphasis: cell.emphasis.max(state(row, column)), ..cell };
        }
        let all = (0..height).flat_map(|row| (0..width).map(move |column| [row, column]));
        let focus = all.max_by_key(|&[row, column]| {
            (cells[row][column].is_changed, cells[row][column].emphasis, Reverse([row, column]))
        });
        let axis = |length, focus, most| {
            let shown = Axis::page(0..length, focus, most);
            Axis { headings: numbers(shown.clone()), pointers: Vec::new(), shown, length, focus }
        };
        let [row, column] = focus.unwrap_or_default();
        let (down, across) =
            (axis(height, row, MOST_ROWS), axis(width, column, MOST_CELLS_IN_A_ROW));
        let rows = cells[down.shown.clone()].iter().map(|row| row[across.shown.clone()].to_vec());
        DataTable {
            kind: TableKind::Grid,
            rows: rows.collect(),
            down,
            across,
            ..DataTable::default()
        }
    }

    /// Fills in a grid, records, or a map that goes down the page.
    fn rows(
        &self,
        whole: &Object,
        earlier: Option<&Object>,
        form: &Form,
        pattern: &GridPattern,
    ) -> DataTable {
        let (now, is_map) = (self.context.now, *form == Form::MapDown);
        let values: Vec<&Value> = if is_map {
            whole.entries().map(|(_, it)| it).collect()
        } else {
            whole.cells.iter().collect()
        };
        let earlier_row = |row: usize| {
            let (earlier, before) = earlier.filter(|it| !it.is_cut()).zip(self.context.before)?;
            let value = match is_map {
                // Most keys keep their places.
                true if earlier.cells.get(2 * row) == whole.cells.get(2 * row) => {
                    earlier.cells.get(2 * row + 1)
                }
                true => earlier
                    .entries()
                    .find(|(key, _)| **key == whole.cells[2 * row])
                    .map(|(_, it)| it),
                false => earlier.cells.get(row),
            };
            Some(value.map(|it| cells_of(before, it, form)).unwrap_or_default())
        };
        let rows: Vec<Vec<Value>> = values.iter().map(|value| cells_of(now, value, form)).collect();
        let earlier_rows: Vec<Option<Vec<Value>>> = (0..rows.len()).map(earlier_row).collect();
        let is_changed = |row: usize, column: usize| {
            earlier_rows[row]
                .as_ref()
                .is_some_and(|earlier| is_overwritten(earlier, &rows[row], column))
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
        // An exercise asks for values as the program writes them.
        let has_marks = *form == Form::Grid
            && !self.context.wording.keeps_values_whole
            && rows.iter().flatten().all(|it| it.is(Kind::Boolean));
        let cell = |row: usize, column: usize| {
            let (value, place) = (rows[row].get(column)?, [row as isize, column as isize]);
            // The source may reach a cell through the whole, or through a name for its row.
            let is_read = self.context.is_read(self.container, &place)
                || values[row].object().is_some() && self.context.is_read(values[row], &place[1..]);
            let place = if *form == Form::Grid && self.indices.dimensions > 1 {
                &place[..]
            } else {
                &place[..1]
            };
            let tone = match pattern.role_of(value) {
                GridCell::Background => Tone::Faint,
                GridCell::Wall => Tone::Shaded,
                GridCell::Other => Tone::Normal,
            };
            let cell = self.cell(value, place, is_changed(row, column));
            let cell = Cell { tone, is_read: is_read || cell.is_read, ..cell };
            Some(if has_marks { self.as_mark(value, cell) } else { cell })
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
        let pointer = |(Index { variable, offset }, index): &(Index, isize)| Pointer {
            name: if *offset == 0 {
                label![variable]
            } else {
                label![format!("{variable}{offset:+}")]
            },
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

    fn cell(&self, value: &Value, place: &[isize], is_changed: bool) -> Cell {
        let Written { text, is_cut } = self.written(value);
        Cell {
            text: self.context.words(&text),
            is_cut,
            emphasis: emphasis(self.indices.state(place)),
            is_changed,
            is_read: self.context.is_read(self.container, place),
            ..Cell::default()
        }
    }

    fn as_mark(&self, boolean: &Value, cell: Cell) -> Cell {
        let pen = self.context.wording.pen;
        match boolean.as_text().and_then(|it| it.as_boolean()) == Some(true) {
            true => Cell { text: label![pen.glyph("●", "#")], tone: Tone::Normal, ..cell },
            false => Cell { text: label![pen.glyph("·", ".")], tone: Tone::Faint, ..cell },
        }
    }

    fn text(&self, value: &Value) -> Label {
        self.context.words(&self.written(value).text)
    }

    /// A cell with no value yet is empty, and a single character needs no quotes.
    fn written(&self, value: &Value) -> Written {
        match value.unquoted().filter(|bare| value.is(Kind::Unset) || bare.chars().count() == 1) {
            Some(bare) => Written { text: bare.into(), is_cut: false },
            None => self.context.write(value, MOST_CELL_COLUMNS),
        }
    }
}

/// Most steps have the very object that the one before had.
fn changes_in(row: &Object, earlier: Option<&Object>) -> Vec<usize> {
    let earlier = earlier.filter(|&earlier| !std::ptr::eq(earlier, row));
    earlier.map(|earlier| new_positions(earlier, row)).unwrap_or_default()
}

fn numbers(indices: Range<usize>) -> Vec<Label> {
    indices.map(|index| label![index]).collect()
}

/// Returns the cells of one row of a table. A value that has no parts is a row of one cell.
fn cells_of(moment: DataAtEvent, value: &Value, form: &Form) -> Vec<Value> {
    let parts = match form {
        Form::MapDown => row_in(moment, value),
        _ => moment.target(value).filter(|it| !it.is_map()),
    };
    let string = characters(value).filter(|_| *form == Form::Grid);
    string.or(parts.map(|it| it.cells.clone())).unwrap_or_else(|| vec![value.clone()])
}

/// Splits a string into cells, which have no quotes.
fn characters(string: &Value) -> Option<Vec<Value>> {
    Some(string.characters()?.into_iter().map(|it| Value::new(Kind::Other, it)).collect())
}
