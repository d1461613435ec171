//! The frames on the stack, each with the point where it will resume, beside the scene.

use super::canvas::CanvasLayout;
use super::data::DataLayout;
use super::drawing::{Anchor, Drawing, Point};
use super::font::{EM, Font};
use super::measure::text_width;
use super::rods::RodsLayout;
use super::slots::{SlotShape, Slots};
use super::{Sheet, listing};
use crate::model::diagram::Key;
use crate::model::picture::{DataPane, Emphasis, PictureContent};
use crate::model::{Scene, Snapshot, Step};
use crate::text::label;

/// A deeper stack takes one line a frame.
const MOST_TALL_ROWS: usize = 8;
const MOST_SLOTS_BESIDE_DATA: usize = 5;
const LEAST_HEIGHT_FOR_DATA: f64 = 18.0 * EM;
const MOST_ROWS_IN_A_COLUMN: usize = 32;
const ACTION_FONT: Font = Font::BODY.sized(1.25 * EM);
const OUTPUT_ROWS: usize = 8;
const ROOM_FOR_A_DRAWING: Point = (36.0 * EM, 24.0 * EM);

pub(crate) fn sheet(snapshot: &Snapshot) -> Sheet {
    let step = &snapshot.step;
    // Beside pictures, a deep stack has no empty slots. Only some of them would misstate its greatest depth.
    let has_room = step.data.pictures.is_empty() || snapshot.slots <= MOST_SLOTS_BESIDE_DATA;
    let count = if has_room { snapshot.slots } else { step.frames.len().max(1) };
    let shape = if count <= MOST_TALL_ROWS { SlotShape::Tall } else { SlotShape::OneLine };
    let mut slots = Slots::new(&step.frames, shape);
    // A frame has the colour of its data.
    slots.waiting_frames_are_pale = !step.data.pictures.is_empty();
    let rows = count.div_ceil(count.div_ceil(MOST_ROWS_IN_A_COLUMN));
    let columns: Vec<Drawing> = (0..count)
        .step_by(rows)
        .map(|first| slots.draw(&step.frames, None, first..(first + rows).min(count)))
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

    let canvas =
        step.drawing.as_ref().map(|it| CanvasLayout::new(it.canvas, ROOM_FOR_A_DRAWING).draw(it));
    let scene = canvas.unwrap_or_default().above(scene, EM);

    let least_height = if has_room { 0.0 } else { LEAST_HEIGHT_FOR_DATA };
    let scene =
        draw_data(&step.data, stack_height.max(least_height) - scene.height).above(scene, EM);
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
    let names_action = !matches!(step.scene, Scene::Rods { .. })
        && !snapshot.action.has_blank()
        && snapshot.action.columns() <= Snapshot::MOST_ACTION_COLUMNS;
    let title = if names_action {
        format!("{}: {}", snapshot.position, snapshot.action.plain())
    } else {
        snapshot.position.clone()
    };
    let (legend, remarks) = (legend(step), snapshot.remarks.clone());
    Sheet { title, description: snapshot.description(), body, legend, remarks }
}

fn legend(step: &Step) -> Vec<(Key, String)> {
    let pane = &step.data;
    let has_halo = step.drawing.as_ref().is_some_and(|it| !it.running.is_empty());
    let waiting = if pane.has_ranges() {
        "the waiting calls, and the caller's range"
    } else {
        "the waiting calls"
    };
    let contents = || pane.pictures.iter().map(|it| &it.content);
    let (bars, others): (Vec<_>, Vec<_>) =
        contents().partition(|it| matches!(it, PictureContent::Bars(_)));
    let looks = [
        (pane.has(Emphasis::Running), Key::Emphasis(Emphasis::Running), "the running call"),
        (pane.has(Emphasis::Waiting), Key::Emphasis(Emphasis::Waiting), waiting),
        (others.iter().any(|it| it.has_changed_values()), Key::ChangedValue, "just changed"),
        (bars.iter().any(|it| it.has_changed_values()), Key::ChangedBar, "just changed"),
        (contents().any(|it| it.has_changed_links()), Key::ChangedLink, "just linked"),
        (others.iter().any(|it| it.has_read_values()), Key::ReadValue, "read by this line"),
        (bars.iter().any(|it| it.has_read_values()), Key::ReadBar, "read by this line"),
        (has_halo, Key::Halo, "drawn by the running call and its callees"),
    ];
    let used = looks.into_iter().filter(|(is_used, ..)| *is_used);
    used.map(|(_, key, meaning)| (key, meaning.into())).collect()
}

/// Beside a tall stack, it is enlarged to use the room that a slide would have for it.
fn draw_data(pane: &DataPane, height: f64) -> Drawing {
    const MOST_SCALE: f64 = 1.5;
    const MOST_ENLARGED_WIDTH: f64 = 620.0;
    let in_a_column = DataLayout::new([pane].into_iter(), 0.0);
    let is_too_tall = in_a_column.size().1 > 1.2 * height;
    let layout = if is_too_tall {
        DataLayout::new([pane].into_iter(), MOST_ENLARGED_WIDTH)
    } else {
        in_a_column
    };
    let data = layout.draw(pane);
    if pane.pictures.is_empty() {
        return data;
    }
    let scale =
        (0.8 * height / data.height).min(MOST_ENLARGED_WIDTH / data.width).clamp(1.0, MOST_SCALE);
    data.scaled(scale)
}
