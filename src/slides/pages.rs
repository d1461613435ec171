//! One 16:9 page for a step. Every part has the same size and place on each page, so that
//! nothing jumps.

use super::Recording;
use crate::error::Error;
use crate::figure::drawing::{Anchor, Drawing, EM, Font, Rect};
use crate::figure::measure::{text_width, widest};
use crate::figure::rods::Stand;
use crate::figure::stack::{Slots, frame_texts};
use crate::figure::{Figure, graph, svg};
use crate::limit::Limit;
use crate::render::palette::Paint;
use crate::render::{Label, label, narration};
use crate::trace::{Event, State};

pub(crate) const SVG_LIMIT: Limit =
    Limit { output: "a set of SVG pages", most: 1 << 16, unit: "drawn call" };
pub(super) const WIDTH: f64 = 1280.0;
const HEIGHT: f64 = 720.0;

const SENTENCES: [Rect; 2] =
    [Rect::new(32.0, 18.0, 1216.0, 44.0), Rect::new(32.0, 62.0, 1216.0, 36.0)];
const TREE: Rect = Rect::new(24.0, 112.0, 850.0, 366.0);
const STACK: Rect = Rect::new(890.0, 142.0, 366.0, 420.0);
const RODS: Rect = Rect::new(24.0, 490.0, 470.0, 214.0);
const CODE: Rect = Rect::new(514.0, 496.0, 360.0, 204.0);
const COUNTERS: Rect = Rect::new(926.0, 580.0, 330.0, 120.0);
const MOST_TALL_SLOTS: usize = 6;
/// A deeper stack shows its innermost frames.
const MOST_SLOTS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Every {
    #[default]
    Move,
    Event,
}

pub(crate) struct Pages {
    pub(super) recording: Recording,
    /// The steps that get a page.
    chosen: Vec<usize>,
}

impl Pages {
    /// The first page shows the state before the first move of the view.
    pub(crate) fn new(recording: Recording, every: Every, limit: Limit) -> Result<Self, Error> {
        let (steps, (first, last)) = (&recording.steps, recording.tree.view().moves().into_inner());
        let moves_disks = |index: usize| index > 0 && steps[index].moves > steps[index - 1].moves;
        let start = (0..steps.len())
            .rfind(|&index| moves_disks(index) && steps[index].moves < first)
            .unwrap_or(0);
        let end = match steps.iter().position(|step| step.moves >= last) {
            Some(index) if last < recording.tree.puzzle().totals().moves() => index,
            _ => steps.len() - 1,
        };
        let chosen: Vec<usize> = (start..=end)
            .filter(|&index| index == start || every == Every::Event || moves_disks(index))
            .collect();
        limit.check((chosen.len() * recording.lives.len()) as u128)?;
        Ok(Self { recording, chosen })
    }

    /// Whether the tree's text is at least 7 pt on a slide.
    pub(crate) fn is_readable(&self) -> bool {
        EM * scale_to_fit(&graph::draw(&self.recording.diagram()), TREE) * 960.0 / WIDTH >= 7.0
    }

    pub(crate) fn svg_documents(&self) -> impl Iterator<Item = String> {
        self.figures().map(|page| svg::document(&page).to_string())
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = Figure> {
        let recording = &self.recording;
        let (puzzle, wording, mut diagram) =
            (recording.tree.puzzle(), recording.wording(), recording.diagram());
        let steps = || self.chosen.iter().map(|&index| &recording.steps[index]);
        let sentences: Vec<[Label; 2]> =
            self.chosen.iter().map(|&index| recording.sentences(&wording, index)).collect();
        let fonts =
            [(0, Font::STRONG.sized(32.0)), (1, Font::MUTED.sized(26.0))].map(|(line, font)| {
                shrunk(font, sentences.iter().map(|pair| &pair[line]), SENTENCES[line].width)
            });
        let counters: Vec<[Label; 3]> = steps()
            .map(|step| narration::counters(puzzle, step).map(|text| label![text]))
            .collect();
        let counter_font =
            shrunk(Font::BODY.sized(28.0), counters.iter().flatten(), COUNTERS.width);
        let depth = recording.steps.iter().map(|step| step.stack.len()).max().unwrap_or(0).max(1);
        let slots = Slots::new(
            &steps().flat_map(|step| frame_texts(&wording, step)).collect::<Vec<_>>(),
            depth <= MOST_TALL_SLOTS,
        );
        let (stand, code) = (Stand::new(puzzle, 8.0 * EM), narration::code(&wording));

        self.chosen.iter().zip(sentences).zip(counters).map(
            move |((&index, sentences), counters)| {
                let step = &recording.steps[index];
                for (node, life) in diagram.nodes.iter_mut().zip(&recording.lives) {
                    node.state = Some(match index {
                        _ if life.contains(&index) => State::OnStack,
                        _ if index < life.start => State::Pending,
                        _ => State::Done,
                    });
                }
                let first_slot = step.stack.len().saturating_sub(MOST_SLOTS);
                let moved =
                    if let Some(Event::Move(made)) = step.event { Some(made) } else { None };

                let mut page = Drawing::new(WIDTH, HEIGHT);
                for ((sentence, font), area) in sentences.iter().zip(fonts).zip(SENTENCES) {
                    page.text(area.at(0.0, 0.5), Anchor::Start, font, sentence.clone());
                }
                page.text(
                    (STACK.at(0.55, 0.0).0, STACK.y - 16.0),
                    Anchor::Middle,
                    Font::MUTED.sized(20.0),
                    label!["the stack"],
                );
                fit(&mut page, graph::draw(&diagram), TREE);
                fit(
                    &mut page,
                    slots.draw(
                        &frame_texts(&wording, step),
                        first_slot..first_slot + depth.min(MOST_SLOTS),
                    ),
                    STACK,
                );
                fit(&mut page, stand.draw(&step.rods, moved), RODS);
                fit(&mut page, draw_code(&code, narration::current_line(puzzle, step)), CODE);
                let description = format!(
                    "{} {}.",
                    sentences[1].plain(),
                    counters.each_ref().map(Label::plain).join("; ")
                );
                for (row, counter) in counters.into_iter().enumerate() {
                    page.text(
                        COUNTERS.at(0.0, (row as f64 + 0.5) / 3.0),
                        Anchor::Start,
                        counter_font,
                        counter,
                    );
                }
                Figure { title: sentences[0].plain(), description, drawing: page }
            },
        )
    }
}

/// The font, made smaller if any of the labels would pass `width`.
fn shrunk<'a>(font: Font, labels: impl Iterator<Item = &'a Label>, width: f64) -> Font {
    let size = font.size * (width / widest(labels, font)).min(1.0);
    font.sized((size * 10.0).floor() / 10.0)
}

fn scale_to_fit(part: &Drawing, area: Rect) -> f64 {
    const MOST: f64 = 1.6;
    (area.width / part.width).min(area.height / part.height).min(MOST)
}

/// Puts a part at the top of its area, in the middle.
fn fit(page: &mut Drawing, part: Drawing, area: Rect) {
    let scale = scale_to_fit(&part, area);
    let left = area.x + (area.width - part.width * scale) / 2.0;
    page.place(part, (left, area.y), scale);
}

fn draw_code(code: &[(usize, String)], current: Option<usize>) -> Drawing {
    const ROW: f64 = 1.4 * EM;
    let lines =
        code.iter().map(|(level, text)| (0.5 * EM + *level as f64 * 1.2 * EM, label![text]));
    let width =
        lines.clone().map(|(x, text)| x + text_width(&text, Font::BODY)).fold(0.0, f64::max)
            + 0.5 * EM;
    let mut drawing = Drawing::new(width, code.len() as f64 * ROW);
    for (row, (x, text)) in lines.enumerate() {
        let rect = Rect::new(0.0, row as f64 * ROW, width, ROW);
        if current == Some(row) {
            drawing.rounded_box(rect, 4.0, Paint::LIVE_ROW);
        }
        drawing.text((x, rect.at(0.0, 0.5).1), Anchor::Start, Font::BODY, text);
    }
    drawing
}
