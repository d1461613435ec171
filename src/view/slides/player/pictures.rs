//! The pictures of data, in the form that `data.js` reads.
//!
//! Most of a picture is the same from one step to the next. So each shape is stored once, and a step
//! lists only the shapes that come or go.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use serde::Serialize;

use crate::model::Theme;
use crate::model::picture::DataPane;
use crate::view::figure::data::DataLayout;
use crate::view::figure::drawing::{Anchor, Point, Rect, Shape};
use crate::view::figure::font::Font;
use crate::view::palette::{Color, Paint};

/// Lengths are in whole tenths of a pixel, which are shorter to write.
const UNITS_PER_PIXEL: f64 = 10.0;
/// The most room that the data gets on a projector: below the tree, and beside it.
const ROOMS: [Point; 2] = [(740.0, 280.0), (500.0, 520.0)];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayerPictures {
    size: Point,
    units_per_pixel: f64,
    styles: Vec<ShapeStyle>,
    /// The index of its style, its lengths, and any text.
    shapes: IndexSet<(usize, Vec<i32>, Option<String>), RandomState>,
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

#[derive(Serialize)]
struct ShapeStyle {
    tag: &'static str,
    /// Higher layers are drawn later.
    layer: u8,
    css: String,
}

#[derive(PartialEq)]
enum Look {
    Box(Paint),
    Path(Paint),
    Text(Anchor, Font),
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
                Shape::Box { rect: Rect { x, y, width, height }, radius, paint } => {
                    let rect = [left + x, top + y, width, height];
                    let key = (paint.name.as_ptr(), rect.map(f64::to_bits));
                    let known = self.known_boxes.get(&key).copied();
                    indices.push(known.unwrap_or_else(|| {
                        let lengths = rect.into_iter().chain([radius]).map(in_units).collect();
                        let style = self.style(Look::Box(paint));
                        let index = self.shapes.insert_full((style, lengths, None)).0;
                        self.known_boxes.insert(key, index);
                        index
                    }));
                }
                Shape::Path { ref points, paint } => {
                    let lengths =
                        points.iter().flat_map(|(x, y)| [left + x, top + y]).map(in_units);
                    let style = self.style(Look::Path(paint));
                    indices.push(self.shapes.insert_full((style, lengths.collect(), None)).0);
                }
                Shape::Text { baseline: (x, y), anchor, font, ref label } => {
                    let (style, place) =
                        (self.style(Look::Text(anchor, font)), [left + x, top + y].map(in_units));
                    indices.push(
                        self.shapes.insert_full((style, place.into(), Some(label.plain()))).0,
                    );
                }
                Shape::Group { offset: (x, y), ref shapes, .. } => {
                    self.add(shapes, (left + x, top + y), indices)
                }
            }
        }
    }

    fn style(&mut self, look: Look) -> usize {
        self.looks.iter().position(|known| *known == look).unwrap_or_else(|| {
            self.styles.push(look.style());
            self.looks.push(look);
            self.looks.len() - 1
        })
    }
}

impl Look {
    fn style(&self) -> ShapeStyle {
        let (tag, paint) = match *self {
            Look::Box(paint) => ("rect", paint),
            Look::Path(paint) => ("polyline", paint),
            Look::Text(anchor, Font { size, color, bold, .. }) => {
                let (anchor, weight) = (
                    ["start", "middle", "end"][anchor as usize],
                    if bold { "bold" } else { "normal" },
                );
                let css = format!(
                    "fill: {}; font-size: {size}px; font-weight: {weight}; text-anchor: {anchor}",
                    in_both_themes(color)
                );
                return ShapeStyle { tag: "text", layer: 3, css };
            }
        };
        let is_a_backdrop = [Paint::WAITING_AREA, Paint::RUNNING_AREA, Paint::BAR].contains(&paint);
        let mut css = format!("fill: {}", paint.fill.map_or("none".into(), in_both_themes));
        css.extend(paint.stroke.map(|(color, width)| {
            format!("; stroke: {}; stroke-width: {width}", in_both_themes(color))
        }));
        ShapeStyle { tag, layer: u8::from(!is_a_backdrop) + u8::from(paint.fill.is_none()), css }
    }
}

pub(super) fn in_both_themes(color: Color) -> String {
    format!("light-dark({}, {})", color.in_theme(Theme::Light), color.in_theme(Theme::Dark))
}

fn in_units(length: f64) -> i32 {
    (length * UNITS_PER_PIXEL).round() as i32
}
