//! The pictures of data, in the form that `data.js` reads.
//!
//! Most of a picture is the same from one step to the next. So each shape is stored once, and a step
//! lists only the shapes that come or go.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use serde::Serialize;

use super::shapes::{Look, PlayerShape, ShapeStyle, UNITS_PER_PIXEL, in_units};
use crate::model::picture::DataPane;
use crate::view::figure::data::DataLayout;
use crate::view::figure::drawing::{Point, Rect, Shape};

/// The most room that the data gets on a projector: below the tree, and beside it.
const ROOMS: [Point; 2] = [(740.0, 280.0), (500.0, 520.0)];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayerPictures {
    size: Point,
    units_per_pixel: f64,
    styles: Vec<ShapeStyle>,
    shapes: IndexSet<PlayerShape, RandomState>,
    /// For each step.
    toggles: Vec<Vec<usize>>,
    focus: Vec<Vec<[i32; 4]>>,
    #[serde(skip)]
    looks: Vec<Look>,
    /// Most shapes are boxes that are known already, and this finds those by their paint and their very bits.
    #[serde(skip)]
    known_boxes: HashMap<(*const u8, [u64; 4]), usize>,
    /// For each shape, the number of the last step that has it, from 1.
    #[serde(skip)]
    last_steps: Vec<usize>,
}

impl PlayerPictures {
    /// `None` if no step has any data.
    pub(super) fn of(panes: &[DataPane]) -> Option<Self> {
        panes.iter().any(|pane| !pane.is_empty()).then_some(())?;
        let layout = DataLayout::for_one_of(&ROOMS, panes.iter());
        let mut pictures =
            Self { size: layout.size(), units_per_pixel: UNITS_PER_PIXEL, ..Self::default() };
        let (mut shown, mut bars, mut bar_shapes) = (Vec::new(), Vec::new(), Vec::new());
        for pane in panes {
            let new_bars = layout.plain_bars(pane);
            if new_bars != bars {
                bars = new_bars;
                bar_shapes.clear();
                bars.iter()
                    .for_each(|it| pictures.add(&it.draw().shapes, it.origin, &mut bar_shapes));
            }
            let (drawing, focus) = layout.draw_with_focus(pane);
            let mut now = bar_shapes.clone();
            pictures.add(&drawing.shapes, (0.0, 0.0), &mut now);
            pictures.add_toggles(&shown, &now);
            let focus = focus.iter().map(|it| [it.x, it.y, it.width, it.height].map(in_units));
            pictures.focus.push(focus.collect());
            shown = now;
        }
        Some(pictures)
    }

    /// Takes the shapes of the last step, and those of the new one.
    fn add_toggles(&mut self, before: &[usize], now: &[usize]) {
        let (step, mut toggles) = (self.toggles.len() + 1, Vec::new());
        self.last_steps.resize(self.shapes.len(), 0);
        for &shape in now {
            let last_step = std::mem::replace(&mut self.last_steps[shape], step);
            toggles.extend((last_step == 0 || last_step + 1 < step).then_some(shape));
        }
        toggles.extend(before.iter().filter(|&&shape| self.last_steps[shape] < step));
        toggles.sort_unstable();
        toggles.dedup();
        self.toggles.push(toggles);
    }

    /// The groups in these pictures are moved, but never scaled.
    fn add(&mut self, shapes: &[Shape], (left, top): Point, indices: &mut Vec<usize>) {
        for shape in shapes {
            match *shape {
                Shape::Box { rect: Rect { x, y, width, height }, paint, .. } => {
                    let key =
                        (paint.name.as_ptr(), [left + x, top + y, width, height].map(f64::to_bits));
                    let index = self.known_boxes.get(&key).copied().or_else(|| {
                        let index = self.index_of(shape, (left, top))?;
                        self.known_boxes.insert(key, index);
                        Some(index)
                    });
                    indices.extend(index);
                }
                Shape::Group { offset: (x, y), ref shapes, .. } => {
                    self.add(shapes, (left + x, top + y), indices)
                }
                _ => indices.extend(self.index_of(shape, (left, top))),
            }
        }
    }

    fn index_of(&mut self, shape: &Shape, offset: Point) -> Option<usize> {
        let (look, lengths, text) = Look::take_apart(shape, offset)?;
        let style = self.style(look);
        Some(self.shapes.insert_full((style, lengths, text)).0)
    }

    fn style(&mut self, look: Look) -> usize {
        self.looks.iter().position(|known| *known == look).unwrap_or_else(|| {
            self.styles.push(look.style());
            self.looks.push(look);
            self.looks.len() - 1
        })
    }
}
