//! The frames on the stack, each with the point where it will resume, beside the scene.

use super::drawing::{Anchor, Drawing};
use super::font::{EM, Font};
use super::measure::text_width;
use super::rods::RodsLayout;
use super::slots::Slots;
use super::{Sheet, listing};
use crate::model::{Scene, Snapshot};
use crate::text::label;

/// A deeper stack takes one line a frame.
const MOST_TALL_ROWS: usize = 8;
const MOST_ROWS_IN_A_COLUMN: usize = 32;
const ACTION_FONT: Font = Font::BODY.sized(1.25 * EM);
const OUTPUT_ROWS: usize = 8;

pub(crate) fn sheet(snapshot: &Snapshot) -> Sheet {
    let Snapshot { step, slots: count, .. } = snapshot;
    let slots = Slots::new(&step.frames, *count <= MOST_TALL_ROWS);
    let rows = count.div_ceil(count.div_ceil(MOST_ROWS_IN_A_COLUMN));
    let columns: Vec<Drawing> = (0..*count)
        .step_by(rows)
        .map(|first| slots.draw(&step.frames, None, first..(first + rows).min(*count)))
        .collect();
    let (stack_height, column_pitch) = (columns[0].height, columns[0].width + 0.5 * EM);
    let (scene, action) = match &step.scene {
        Scene::Rods { puzzle, rods, moved } => {
            let layout = RodsLayout::new(puzzle, (stack_height - 6.0 * EM).max(12.0 * EM));
            (layout.draw(rods, *moved), snapshot.action.clone())
        }
        Scene::Output("") | Scene::Empty => Default::default(),
        Scene::Output(printed) => {
            (listing::output(printed, printed.lines().take(OUTPUT_ROWS).count(), 0.0), label![""])
        }
    };

    let scene = listing::data(&step.data, 0.0).above(scene, EM);
    let scene_left = columns.len() as f64 * column_pitch + EM;
    let scene_width = scene.width.max(text_width(&action, ACTION_FONT));
    let height = stack_height.max(scene.height + 2.0 * EM);
    let footer = label![snapshot.summary];
    let width = (scene_left + scene_width).max(text_width(&footer, Font::MUTED));
    let mut body = Drawing::new(width, height + 2.0 * EM);
    let left = if scene.shapes.is_empty() { (width - scene_left) / 2.0 } else { 0.0 };
    for (index, column) in columns.into_iter().enumerate() {
        body.place(
            column,
            (left + index as f64 * column_pitch, (height - stack_height) / 2.0),
            1.0,
        );
    }
    let scene_top = (height - scene.height) / 2.0 + EM;
    body.text(
        (scene_left + scene_width / 2.0, scene_top - EM),
        Anchor::Middle,
        ACTION_FONT,
        action,
    );
    let scene_corner = (scene_left + (scene_width - scene.width) / 2.0, scene_top);
    body.place(scene, scene_corner, 1.0);
    body.text((width / 2.0, height + 1.3 * EM), Anchor::Middle, Font::MUTED, footer);
    let (title, remarks) = (snapshot.position.clone(), snapshot.remarks.clone());
    Sheet { title, description: snapshot.description(), body, remarks, ..Sheet::default() }
}
