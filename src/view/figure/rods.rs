//! The three rods and their disks.

use super::drawing::{Anchor, Drawing, Point, Rect};
use super::font::{EM, Font};
use super::measure::widest;
use crate::puzzle::{Move, Puzzle, Rod, Rods};
use crate::text::label;
use crate::view::palette::Paint;

/// Room above the rods, for the arrow of a move.
const HEADROOM: f64 = 2.2 * EM;
const BASE: f64 = 5.0;
const NAME_FONT: Font = Font::STRONG.sized(1.25 * EM);

/// The measurements of the picture, which are the same at every move.
pub(crate) struct RodsLayout<'a> {
    puzzle: &'a Puzzle,
    /// The distance from one rod to the next.
    pub(crate) pitch: f64,
    pub(crate) disk_height: f64,
    widest_disk: f64,
    has_names: bool,
}

impl<'a> RodsLayout<'a> {
    /// The disks get thinner where the whole tower would be taller than `height`.
    pub(crate) fn new(puzzle: &'a Puzzle, height: f64) -> Self {
        let disks = f64::from(puzzle.disks().max(1));
        let widest_disk = (2.0 * EM + disks * 1.3 * EM).min(12.0 * EM);
        let names = Rod::ALL.map(|rod| puzzle.label(rod));
        let pitch = widest_disk.max(widest(&names, NAME_FONT)) + 1.2 * EM;
        Self {
            puzzle,
            pitch,
            disk_height: (height / disks).min(1.6 * EM),
            widest_disk,
            has_names: true,
        }
    }

    pub(crate) fn without_names(self) -> Self {
        Self { has_names: false, pitch: self.widest_disk + 1.2 * EM, ..self }
    }

    /// The heights of the rods' tops, and of the bottom of their bases.
    pub(crate) fn extent(&self) -> [f64; 2] {
        [HEADROOM, self.floor() + BASE]
    }

    /// Each disk is a group of the class `piece`: rod by rod, bottom first.
    pub(crate) fn draw(&self, rods: &Rods, moved: Option<Move>) -> Drawing {
        let floor = self.floor();
        let mut drawing = Drawing::new(3.0 * self.pitch, floor + BASE + 1.9 * EM);
        for rod in Rod::ALL {
            let (x, paint) = (self.middle(rod), Paint::RODS[rod as usize]);
            let half = self.pitch / 2.0 - 0.3 * EM;
            let pole =
                [(x - 2.5, floor), (x - 2.5, HEADROOM), (x + 2.5, HEADROOM), (x + 2.5, floor)];
            let base = [
                (x + half, floor),
                (x + half, floor + BASE),
                (x - half, floor + BASE),
                (x - half, floor),
            ];
            drawing.path([pole, base].concat(), paint);
            if self.has_names {
                drawing.text(
                    (x, floor + BASE + 1.1 * EM),
                    Anchor::Middle,
                    NAME_FONT,
                    self.puzzle.label(rod),
                );
            }
        }
        for rod in Rod::ALL {
            for (level, disk) in rods.disks(rod).into_iter().enumerate() {
                let centre = (self.middle(rod), floor - (level as f64 + 0.5) * self.disk_height);
                let paint = if moved.is_some_and(|made| made.disk == disk) {
                    Paint::LIVE
                } else {
                    Paint::DISK
                };
                drawing.group("piece", |drawing| self.draw_disk(drawing, disk, centre, paint));
            }
        }
        if let Some(made) = moved {
            drawing.arrow(&self.arc(made), Paint::EDGE);
        }
        drawing
    }

    fn draw_disk(&self, drawing: &mut Drawing, disk: u32, centre: Point, paint: Paint) {
        let narrowest = 2.0 * EM;
        let width = narrowest
            + (self.widest_disk - narrowest) * f64::from(disk) / f64::from(self.puzzle.disks());
        drawing.rounded_box(Rect::around(centre, width, self.disk_height - 1.0), 8.0, paint);
        let font = Font::BODY.sized((0.75 * self.disk_height).min(EM));
        if font.size >= 0.6 * EM {
            drawing.text(centre, Anchor::Middle, font, label![disk]);
        }
    }

    /// A parabola from the top of one rod to the top of the other.
    fn arc(&self, made: Move) -> Vec<Point> {
        const SEGMENTS: u8 = 16;
        let (start, end) = (self.middle(made.from), self.middle(made.to));
        let point = |t: f64| {
            (start + (end - start) * t, HEADROOM - 6.0 - 4.0 * t * (1.0 - t) * (HEADROOM - 10.0))
        };
        (0..=SEGMENTS).map(|segment| point(f64::from(segment) / f64::from(SEGMENTS))).collect()
    }

    fn middle(&self, rod: Rod) -> f64 {
        (f64::from(rod as u8) + 0.5) * self.pitch
    }

    fn floor(&self) -> f64 {
        HEADROOM + 0.6 * EM + f64::from(self.puzzle.disks()) * self.disk_height
    }
}
