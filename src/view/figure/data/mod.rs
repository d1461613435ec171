//! Pictures of data. They are laid out once, here, for every drawn format and for the player.

pub(super) mod bars;
mod linked;
mod marks;
pub(super) mod miniature;
mod table;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::drawing::{Anchor, Drawing, Point, Rect};
use super::font::{EM, Font};
use super::measure::{line_height, text_width};
use crate::model::picture::{Bars, DataPane, Picture, PictureContent};
use bars::WhichBars;
use marks::{BoundedDrawing, PartSizes};

const SPACING: Point = (2.0 * EM, 0.8 * EM);
const LINE_HEIGHT: f64 = 1.4 * EM;
const MOST_LINE_COLUMNS: usize = 56;

/// Gives each picture the room of its largest step, so that nothing moves between steps.
#[derive(Default)]
pub(crate) struct DataLayout {
    slots: BTreeMap<String, PictureRoom>,
    /// Pictures stand side by side up to this width.
    most_width: f64,
    size: Point,
}

#[derive(Default)]
struct PictureRoom {
    sizes: PartSizes,
    /// How far its picture reaches to the left of its origin and above it, and to the right and below.
    before: Point,
    after: Point,
    /// The pictures that are there for longest come first, and then those that appear first.
    steps: usize,
    arrival: usize,
}

pub(crate) struct PlainBars<'a> {
    bars: &'a Bars,
    sizes: &'a PartSizes,
    pub(crate) origin: Point,
}

impl PlainBars<'_> {
    pub(crate) fn draw(&self) -> Drawing {
        bars::draw_plain(self.bars, self.sizes)
    }
}

impl PartialEq for PlainBars<'_> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.bars.numbers, &other.bars.numbers)
            && std::ptr::eq(self.sizes, other.sizes)
            && self.origin == other.origin
    }
}

impl DataLayout {
    /// The width of a slide's tree pane.
    pub(crate) const SLIDE_WIDTH: f64 = 700.0;

    pub(crate) fn new<'a>(
        panes: impl Iterator<Item = &'a DataPane> + Clone,
        most_width: f64,
    ) -> Self {
        let mut layout = Self::default();
        let pictures = || panes.clone().flat_map(|pane| &pane.pictures);
        for picture in pictures() {
            let arrival = layout.slots.len();
            let slot = layout
                .slots
                .entry(picture.key.clone())
                .or_insert(PictureRoom { arrival, ..PictureRoom::default() });
            slot.steps += 1;
            match &picture.content {
                PictureContent::Bars(bars) => bars::measure(bars, &mut slot.sizes),
                PictureContent::Table(table) => table::measure(table, &mut slot.sizes),
                PictureContent::Linked(linked) => linked::measure(linked, &mut slot.sizes),
            }
        }
        for picture in pictures() {
            let slot = layout.slots.entry(picture.key.clone()).or_default();
            let bounds = draw_picture(picture, &slot.sizes, WhichBars::Marked).bounds;
            let (right, bottom) = bounds.at(1.0, 1.0);
            slot.before = (slot.before.0.max(-bounds.x), slot.before.1.max(-bounds.y));
            slot.after = (slot.after.0.max(right), slot.after.1.max(bottom));
        }
        layout.wrap_at(most_width, panes);
        layout
    }

    /// Puts as many pictures side by side as lets them be largest, in whichever of these rooms suits them.
    pub(crate) fn for_one_of<'a>(
        rooms: &[Point],
        panes: impl Iterator<Item = &'a DataPane> + Clone,
    ) -> Self {
        let mut layout = Self::new(panes.clone(), Self::SLIDE_WIDTH);
        let scale = |(width, height): Point| {
            let scales = rooms.iter().map(|room| (room.0 / width).min(room.1 / height));
            scales.fold(0.0, f64::max).min(1.0)
        };
        let mut best = (scale(layout.size), layout.most_width);
        for &(most_width, _) in rooms {
            layout.wrap_at(most_width, panes.clone());
            if scale(layout.size) > best.0 {
                best = (scale(layout.size), most_width);
            }
        }
        layout.wrap_at(best.1, panes);
        layout
    }

    fn wrap_at<'a>(&mut self, most_width: f64, panes: impl Iterator<Item = &'a DataPane>) {
        (self.most_width, self.size) = (most_width, (0.0, 0.0));
        for pane in panes {
            let (pictures, lines) = (self.arrange(pane).1, draw_lines(pane));
            let size = (pictures.0.max(lines.width), pictures.1 + lines.height);
            self.size = (self.size.0.max(size.0), self.size.1.max(size.1));
        }
    }

    /// The size of every step's drawing. It is zero if no step has any data.
    pub(crate) fn size(&self) -> Point {
        self.size
    }

    pub(crate) fn draw(&self, pane: &DataPane) -> Drawing {
        self.draw_parts(pane, WhichBars::All).0
    }

    /// Returns the bars that [`Self::draw_with_focus`] leaves out, since most steps have the same ones.
    pub(crate) fn plain_bars<'a>(&'a self, pane: &'a DataPane) -> Vec<PlainBars<'a>> {
        let of_picture = |(picture, origin): (&'a Picture, Point)| match &picture.content {
            PictureContent::Bars(bars) => {
                Some(PlainBars { bars, origin, sizes: &self.slots[&picture.key].sizes })
            }
            _ => None,
        };
        self.arrange(pane).0.into_iter().filter_map(of_picture).collect()
    }

    /// Also gives the parts to keep in sight. The last matters most: a change, or else a cell of the largest picture.
    pub(crate) fn draw_with_focus(&self, pane: &DataPane) -> (Drawing, Vec<Rect>) {
        self.draw_parts(pane, WhichBars::Marked)
    }

    fn draw_parts(&self, pane: &DataPane, which: WhichBars) -> (Drawing, Vec<Rect>) {
        let (mut drawing, mut focus) = (Drawing::new(self.size.0, self.size.1), Vec::new());
        let (origins, (_, height)) = self.arrange(pane);
        for (picture, (x, y)) in origins {
            let drawn = draw_picture(picture, &self.slots[&picture.key].sizes, which);
            let weight = (
                picture.content.has_changed_values(),
                (drawn.bounds.width * drawn.bounds.height) as u64,
            );
            focus.extend(
                drawn.focus.map(|rect| (weight, Rect { x: rect.x + x, y: rect.y + y, ..rect })),
            );
            drawing.place(drawn.drawing, (x, y), 1.0);
        }
        focus.sort_by_key(|&(weight, _)| weight);
        if !pane.lines.is_empty() {
            drawing.place(draw_lines(pane), (0.0, height), 1.0);
        }
        (drawing, focus.into_iter().map(|(_, rect)| rect).collect())
    }

    /// Each picture's origin, and the size of them all.
    fn arrange<'a>(&self, pane: &'a DataPane) -> (Vec<(&'a Picture, Point)>, Point) {
        let mut pictures: Vec<&Picture> = pane.pictures.iter().collect();
        pictures.sort_by_key(|picture| {
            let slot = &self.slots[&picture.key];
            (Reverse(slot.steps), slot.arrival)
        });
        let (mut origins, mut corner, mut size) = (Vec::new(), (0.0, 0.0), (0.0_f64, 0.0_f64));
        for picture in pictures {
            let PictureRoom { before, after, .. } = self.slots[&picture.key];
            let (width, height) = (before.0 + after.0, before.1 + after.1);
            if corner.0 > 0.0 && corner.0 + width > self.most_width {
                corner = (0.0, size.1 + SPACING.1);
            }
            origins.push((picture, (corner.0 + before.0, corner.1 + before.1)));
            size = (size.0.max(corner.0 + width), size.1.max(corner.1 + height));
            corner.0 += width + SPACING.0;
        }
        (origins, size)
    }
}

fn draw_picture(picture: &Picture, sizes: &PartSizes, which: WhichBars) -> BoundedDrawing {
    match &picture.content {
        PictureContent::Bars(bars) => bars::draw(bars, sizes, which),
        PictureContent::Table(table) => table::draw(table, sizes),
        PictureContent::Linked(linked) => linked::draw(linked, sizes),
    }
}

fn draw_lines(pane: &DataPane) -> Drawing {
    let mut drawing = Drawing::default();
    for line in pane.lines.iter().flat_map(|it| it.wrapped(MOST_LINE_COLUMNS)) {
        let height = line_height(&line).max(LINE_HEIGHT);
        drawing.width = drawing.width.max(text_width(&line, Font::BODY) + 4.0);
        drawing.text((2.0, drawing.height + height / 2.0), Anchor::Start, Font::BODY, line);
        drawing.height += height;
    }
    drawing
}
