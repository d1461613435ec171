//! The data at one step, sorted into shapes and put into words. Nothing here has a size yet.

use std::ops::Range;
use std::rc::Rc;

use crate::text::{Label, grouped, label};

#[derive(Default)]
pub(crate) struct DataPane {
    pub(crate) pictures: Vec<Picture>,
    /// Shared variables that have no picture, and notes on what is left out.
    pub(crate) lines: Vec<Label>,
    pub(crate) cut_texts: Vec<CutText>,
}

/// A text that has dots in place of some of it, and the same text in full.
#[derive(Clone)]
pub(crate) struct CutText {
    pub(crate) shown: Label,
    pub(crate) whole: Label,
}

impl CutText {
    /// Returns `None` if the two are the same.
    pub(crate) fn of(shown: Label, whole: Label) -> Option<Self> {
        (shown != whole).then_some(Self { shown, whole })
    }
}

pub(crate) struct Picture {
    /// Pictures with the same key take the same place at every step.
    pub(crate) key: String,
    pub(crate) content: PictureContent,
}

pub(crate) enum PictureContent {
    Table(DataTable),
    Bars(Bars),
    Linked(Linked),
}

/// A row of numbers that is too long for cells, in a view that is drawn. Its columns count from the first that is shown.
pub(crate) struct Bars {
    pub(crate) name: Label,
    /// Most steps change none of them, and then share the list. One that is not finite is missing.
    pub(crate) numbers: Rc<[Option<f64>]>,
    pub(crate) across: Axis,
    /// The columns that belong to a call.
    pub(crate) stretches: Vec<(Range<usize>, Emphasis)>,
    pub(crate) changed: Vec<usize>,
    pub(crate) read: Vec<usize>,
    pub(crate) has_ranges: bool,
}

/// A row, a grid or a map. It may be a window on a larger one.
#[derive(Clone, Default)]
pub(crate) struct DataTable {
    pub(crate) name: Label,
    pub(crate) kind: TableKind,
    /// They need not be equally long.
    pub(crate) rows: Vec<Vec<Cell>>,
    pub(crate) down: Axis,
    pub(crate) across: Axis,
    /// Whether its marks are ranges. Of the waiting calls, only the caller then has its cells marked.
    pub(crate) has_ranges: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum TableKind {
    #[default]
    Row,
    /// What a drawn view shows as [`Bars`].
    LongRow,
    Grid,
    /// Its headings are its keys.
    Map,
}

/// The rows of a table, or its columns.
#[derive(Clone, Default)]
pub(crate) struct Axis {
    /// There may be none.
    pub(crate) headings: Vec<Label>,
    pub(crate) pointers: Vec<Pointer>,
    /// The indices that are shown, of so many in all.
    pub(crate) shown: Range<usize>,
    pub(crate) length: usize,
    /// The index that a narrower window keeps.
    pub(crate) focus: usize,
}

/// A variable that is an index. It may point just outside either end.
#[derive(Clone)]
pub(crate) struct Pointer {
    pub(crate) name: Label,
    pub(crate) index: isize,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub(crate) text: Label,
    /// Whether the text leaves out a part of the value.
    pub(crate) is_cut: bool,
    pub(crate) emphasis: Emphasis,
    pub(crate) tone: Tone,
    pub(crate) is_changed: bool,
    /// Whether the line that is about to run takes its value.
    pub(crate) is_read: bool,
}

/// Which call a cell or a node belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emphasis {
    #[default]
    None,
    Waiting,
    Running,
}

/// In a grid of few values, this brings out the pattern.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Normal,
    Faint,
    Shaded,
}

/// Objects that link to others of their kind.
pub(crate) struct Linked {
    pub(crate) is_list: bool,
    pub(crate) nodes: Vec<LinkedNode>,
    pub(crate) links: Vec<Link>,
}

pub(crate) struct LinkedNode {
    pub(crate) lines: Vec<Label>,
    pub(crate) place: NodePlace,
    pub(crate) emphasis: Emphasis,
    pub(crate) is_changed: bool,
    /// The variables that point to it.
    pub(crate) pointers: Label,
}

/// Nodes on one level are at least 1 apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NodePlace {
    pub(crate) across: f64,
    pub(crate) level: usize,
}

/// Both ends are indices into the nodes.
pub(crate) struct Link {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The field that holds it, if it is one of several.
    pub(crate) name: Label,
    pub(crate) is_changed: bool,
}

/// A small grid in a box of the call tree.
pub(crate) struct Miniature {
    pub(crate) rows: Vec<Vec<Cell>>,
    /// What stands beside it, in place of the box's own lines.
    pub(crate) lines: Vec<Label>,
}

impl PictureContent {
    pub(crate) fn has_changed_values(&self) -> bool {
        match self {
            Self::Table(table) => table.cells().any(|it| it.is_changed),
            Self::Bars(bars) => !bars.changed.is_empty(),
            Self::Linked(linked) => linked.nodes.iter().any(|it| it.is_changed),
        }
    }

    pub(crate) fn has_read_values(&self) -> bool {
        match self {
            Self::Table(table) => table.cells().any(|it| it.is_read),
            Self::Bars(bars) => !bars.read.is_empty(),
            Self::Linked(_) => false,
        }
    }

    pub(crate) fn has_changed_links(&self) -> bool {
        matches!(self, Self::Linked(linked) if linked.links.iter().any(|it| it.is_changed))
    }
}

impl DataPane {
    /// Whether any cell or node has this emphasis.
    pub(crate) fn has(&self, emphasis: Emphasis) -> bool {
        self.pictures.iter().any(|picture| match &picture.content {
            PictureContent::Table(table) => table.cells().any(|it| it.emphasis == emphasis),
            PictureContent::Bars(bars) => bars.stretches.iter().any(|(_, it)| *it == emphasis),
            PictureContent::Linked(linked) => linked.nodes.iter().any(|it| it.emphasis == emphasis),
        })
    }

    /// Takes away all that says where the calls are.
    pub(crate) fn clear_marks(&mut self) {
        for picture in &mut self.pictures {
            match &mut picture.content {
                PictureContent::Table(table) => {
                    table.rows.iter_mut().flatten().for_each(|it| it.emphasis = Emphasis::None);
                    table.down.pointers.clear();
                    table.across.pointers.clear();
                }
                PictureContent::Bars(bars) => {
                    bars.stretches.clear();
                    bars.across.pointers.clear();
                }
                PictureContent::Linked(linked) => {
                    for node in &mut linked.nodes {
                        (node.emphasis, node.pointers) = Default::default();
                    }
                }
            }
        }
    }

    pub(crate) fn has_ranges(&self) -> bool {
        self.pictures.iter().any(|picture| match &picture.content {
            PictureContent::Table(DataTable { has_ranges, .. })
            | PictureContent::Bars(Bars { has_ranges, .. }) => *has_ranges,
            PictureContent::Linked(_) => false,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pictures.is_empty() && self.lines.is_empty()
    }

    pub(crate) fn has_blanks(&self) -> bool {
        let in_picture = |picture: &Picture| match &picture.content {
            PictureContent::Table(table) => table.has_blanks(),
            PictureContent::Bars(_) | PictureContent::Linked(_) => false,
        };
        self.pictures.iter().any(in_picture) || self.lines.iter().any(Label::has_blank)
    }
}

impl Axis {
    /// Returns at most so many indices around the focus. The window moves a page at a time, so that cells stay in place.
    pub(crate) fn page(within: Range<usize>, focus: usize, most: usize) -> Range<usize> {
        let most = most.max(1);
        let page = focus.min(within.end.saturating_sub(1)).saturating_sub(within.start) / most;
        let start = within.start + page * most;
        start..within.end.min(start + most)
    }

    /// Each pointer that is in the window or just outside the whole, by its place in the window.
    pub(crate) fn visible_pointers(&self) -> impl Iterator<Item = (isize, &Label)> {
        let first = if self.shown.start == 0 { -1 } else { self.shown.start as isize };
        let last = self.shown.end as isize - isize::from(self.shown.end < self.length);
        let visible = self.pointers.iter().filter(move |it| (first..=last).contains(&it.index));
        visible.map(|pointer| (pointer.index - self.shown.start as isize, &pointer.name))
    }

    /// `columns 0 to 15 of 200`
    fn extent(&self, noun: &str) -> Option<String> {
        let [first, last, all] = [self.shown.start, self.shown.end.saturating_sub(1), self.length]
            .map(|number| grouped(number as u64));
        (self.shown.len() < self.length).then(|| format!("{noun} {first} to {last} of {all}"))
    }
}

impl DataTable {
    pub(crate) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flatten()
    }

    pub(crate) fn has_blanks(&self) -> bool {
        self.cells().any(|cell| cell.text.has_blank())
    }

    /// Returns a window on the table with at most so many columns. An exercise keeps all its blanks.
    pub(crate) fn narrowed(&self, columns: usize) -> Self {
        let columns = if self.has_blanks() { self.across.shown.len() } else { columns };
        let shown = Axis::page(self.across.shown.clone(), self.across.focus, columns);
        let (skipped, kept) = (shown.start - self.across.shown.start, shown.len());
        let headings = self.across.headings.iter().skip(skipped).take(kept).cloned().collect();
        let part = |row: &Vec<Cell>| row.iter().skip(skipped).take(kept).cloned().collect();
        Self {
            name: self.name.clone(),
            kind: self.kind,
            has_ranges: self.has_ranges,
            rows: self.rows.iter().map(part).collect(),
            down: self.down.clone(),
            across: Axis { headings, shown, pointers: self.across.pointers.clone(), ..self.across },
        }
    }

    /// Says which part is shown, unless all is.
    pub(crate) fn note(&self) -> Option<Label> {
        let [down, across] = match self.kind {
            TableKind::Grid => ["rows", "columns"],
            TableKind::Map => {
                ["entries", if self.down.headings.is_empty() { "entries" } else { "items" }]
            }
            TableKind::Row | TableKind::LongRow => ["items"; 2],
        };
        note_on([self.down.extent(down), self.across.extent(across)])
    }
}

impl Bars {
    pub(crate) fn note(&self) -> Option<Label> {
        note_on([self.across.extent("items")])
    }
}

fn note_on(extents: impl IntoIterator<Item = Option<String>>) -> Option<Label> {
    let parts: Vec<String> = extents.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| label!["Only ", parts.join(" and "), " are shown."])
}

/// Gives each stretch of neighbouring cells that belong to the same call.
pub(crate) fn stretches(
    cells: impl Iterator<Item = Emphasis>,
) -> impl Iterator<Item = (Range<usize>, Emphasis)> {
    let mut cells = cells.enumerate().peekable();
    std::iter::from_fn(move || {
        let (start, emphasis) = cells.next()?;
        let others = std::iter::from_fn(|| cells.next_if(|(_, it)| *it == emphasis)).count();
        Some((start..start + 1 + others, emphasis))
    })
}
