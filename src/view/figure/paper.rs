//! A page that is ready to print: a title, a line for a name, the source, the input, and a tree or a stack.

use super::data::DataLayout;
use super::drawing::{Anchor, Drawing, Point, Rect, Shape};
use super::font::{EM, Font, LINE_HEIGHT};
use super::measure::{text_width, widest};
use super::{Figure, Sheet, listing};
use crate::error::Error;
use crate::model::worksheet::{Assignment, Paper};
use crate::model::{CodeLine, Style};
use crate::text::{Accent, Label, label, wrapped};
use crate::view::palette::{ACCENT_COLORS, Paint};

/// 12 mm, which any printer can reach.
const MARGIN: f64 = 45.0;
const SPACING: f64 = EM;
/// 9 pt.
const SMALLEST_TEXT: f64 = 12.05;
/// A blank is then 7 mm high, like a line of ruled paper.
const LEAST_SCALE_OF_BLANKS: f64 = 0.875;
const MOST_SCALE: f64 = 1.3;
/// The source and the input are at 12 pt, or at 9.6 pt if that lets the picture be larger.
const SOURCE_SCALES: [f64; 2] = [1.0, 0.8];
const TITLE_FONT: Font = Font::STRONG.sized(1.25 * EM);
const NAME_WIDTH: f64 = 17.0 * EM;

/// `sheets` are ways to draw the same thing. The first that fits is taken, upright if it can be.
pub(crate) fn page(
    paper: Paper,
    assignment: &Assignment,
    sheets: impl IntoIterator<Item = Sheet>,
    style: &Style,
) -> Result<Figure, Error> {
    let (width, height) = paper.size();
    for sheet in sheets {
        let (title, picture) = (style.title_or(sheet.title.clone()), sheet.without_title());
        let lay_out = |size| lay_out(size, &title, assignment, &picture, style);
        if let Some(drawing) = lay_out((width, height)).or_else(|| lay_out((height, width))) {
            return Ok(Figure {
                title,
                description: sheet.description,
                drawing,
                theme: style.theme(),
            });
        }
    }
    Err(Error::TooLarge(
        "this does not fit on one page, upright or sideways, with text of 9 pt and room to write"
            .into(),
    ))
}

fn lay_out(
    size: Point,
    title: &str,
    assignment: &Assignment,
    picture: &Drawing,
    style: &Style,
) -> Option<Drawing> {
    let inner = Rect::new(0.0, 0.0, size.0, size.1).inset(MARGIN);
    let is_key = style.exercise.as_ref().is_some_and(|it| it.shows_answers);
    let heading = draw_heading(title, is_key, inner.width);
    let top = inner.y + heading.height + SPACING;
    let body = Rect { y: top, height: inner.y + inner.height - top, ..inner };

    let inputs = SOURCE_SCALES.map(|scale| arrange_source_and_input(assignment, scale, body.width));
    let inputs =
        inputs.iter().flatten().filter(|it| it.width <= body.width && it.height <= body.height);
    let choices = inputs.flat_map(|given| {
        let (down, across) = (given.height + SPACING, given.width + SPACING);
        let below = Rect { y: body.y + down, height: body.height - down, ..body };
        let beside = Rect { x: body.x + across, width: body.width - across, ..body };
        [below, beside].map(|room| {
            (
                given,
                room,
                (room.width / picture.width).min(room.height / picture.height).min(MOST_SCALE),
            )
        })
    });
    let (given, room, scale) =
        choices.reduce(|best, next| if next.2 > best.2 { next } else { best })?;
    let least_for_blanks = if style.exercise.is_some() { LEAST_SCALE_OF_BLANKS } else { 0.0 };
    (scale >= least_for_blanks && scale * smallest_text(&picture.shapes) >= SMALLEST_TEXT)
        .then_some(())?;

    let mut page = Drawing::new(size.0, size.1);
    page.place(heading, (inner.x, inner.y), 1.0);
    page.place(given.clone(), (body.x, body.y), 1.0);
    page.place(
        picture.clone(),
        (room.x + (room.width - scale * picture.width) / 2.0, room.y),
        scale,
    );
    Some(page)
}

/// The ways to set the source and the input together.
fn arrange_source_and_input(assignment: &Assignment, scale: f64, page_width: f64) -> [Drawing; 3] {
    let code = draw_code(&assignment.code).scaled(scale);
    let input = |width: f64| draw_input(assignment, width / scale).scaled(scale);
    [
        code.clone().above(input(page_width), SPACING),
        code.clone().beside(input(page_width - code.width - 2.0 * SPACING), 2.0 * SPACING),
        code.clone().above(input(code.width), SPACING),
    ]
}

/// Answers do not count, since a key must have the layout of its sheet.
fn smallest_text(shapes: &[Shape]) -> f64 {
    let size = |shape: &Shape| match shape {
        Shape::Text { font, .. }
            if !(font.bold && font.color == ACCENT_COLORS[Accent::Blank as usize]) =>
        {
            font.size
        }
        Shape::Group { scale, shapes, .. } => scale * smallest_text(shapes),
        _ => f64::INFINITY,
    };
    shapes.iter().map(size).fold(f64::INFINITY, f64::min)
}

fn draw_heading(title: &str, is_key: bool, width: f64) -> Drawing {
    let name_left = width - NAME_WIDTH;
    let lines = lines_within(title, TITLE_FONT, name_left - SPACING);
    let row = 1.3 * TITLE_FONT.size;
    let mut heading = Drawing::new(width, lines.len().max(1) as f64 * row + 0.5 * EM);
    for (index, line) in lines.into_iter().enumerate() {
        heading.text((0.0, (index as f64 + 0.5) * row), Anchor::Start, TITLE_FONT, line);
    }
    let name = label!["Name: "];
    let line_left = name_left + text_width(&name, Font::BODY);
    heading.text((name_left, row / 2.0), Anchor::Start, Font::BODY, name);
    heading.path([(line_left, 0.85 * row), (width, 0.85 * row)], Paint::EDGE);
    if is_key {
        let font = Font { color: ACCENT_COLORS[Accent::Blank as usize], ..Font::STRONG };
        heading.text((line_left + EM, row / 2.0), Anchor::Start, font, label!["Answer key"]);
    }
    heading
}

/// A long line goes on below, further in.
fn draw_code(code: &[CodeLine]) -> Drawing {
    const FURTHER_IN: usize = 8;
    let (mut lines, mut numbers) = (Vec::new(), Vec::new());
    for line in code {
        numbers.extend(line.number.map(|number| (lines.len(), label![number])));
        let indent = line.indent.min(listing::CODE_COLUMNS / 3);
        let text = line.text.plain();
        let fits = indent + text.chars().count() <= listing::CODE_COLUMNS;
        let parts = if fits {
            vec![text]
        } else {
            wrapped_strictly(&text, listing::CODE_COLUMNS - indent - FURTHER_IN)
        };
        let indents = [indent].into_iter().chain(std::iter::repeat(indent + FURTHER_IN));
        lines.extend(parts.into_iter().zip(indents).map(|(text, indent)| CodeLine {
            number: None,
            indent,
            text: label![text],
        }));
    }
    let gutter = widest(numbers.iter().map(|(_, it)| it), Font::MUTED) + 0.4 * EM;
    let width = gutter + listing::code_width(&lines);
    let mut framed = Drawing::new(width, 0.0);
    if !lines.is_empty() {
        let code = listing::code(&lines, None, width);
        framed.height = code.height + 0.5 * EM;
        framed.rounded_box(Rect::new(0.0, 0.0, width, framed.height), 4.0, Paint::CELL);
        framed.place(code, (gutter, 0.25 * EM), 1.0);
    }
    for (row, number) in numbers {
        framed.text(
            (gutter, 0.25 * EM + (row as f64 + 0.5) * listing::ROW),
            Anchor::End,
            Font::MUTED,
            number,
        );
    }
    framed
}

fn draw_input(assignment: &Assignment, width: f64) -> Drawing {
    let lines: Vec<Label> =
        assignment.input.iter().flat_map(|it| lines_within(it, Font::STRONG, width)).collect();
    let row = 1.15 * LINE_HEIGHT;
    let mut input = Drawing::new(widest(&lines, Font::STRONG), lines.len() as f64 * row);
    for (index, line) in lines.into_iter().enumerate() {
        input.text((0.0, (index as f64 + 0.5) * row), Anchor::Start, Font::STRONG, line);
    }
    input.above(
        DataLayout::new([&assignment.data].into_iter(), width).draw(&assignment.data),
        SPACING,
    )
}

fn lines_within(text: &str, font: Font, width: f64) -> Vec<Label> {
    const LEAST_COLUMNS: usize = 12;
    let column = text_width(&label![text], font) / text.chars().count().max(1) as f64;
    let mut columns =
        ((width / column) as usize).clamp(LEAST_COLUMNS, text.len().max(LEAST_COLUMNS));
    loop {
        let lines: Vec<Label> =
            wrapped_strictly(text, columns).iter().map(|line| label![line]).collect();
        if columns == LEAST_COLUMNS || widest(&lines, font) <= width {
            return lines;
        }
        columns -= 1;
    }
}

/// Breaks at spaces, and within any word that is longer than a line.
fn wrapped_strictly(text: &str, columns: usize) -> Vec<String> {
    let pieces_of = |word: &str| match Vec::from_iter(word.chars()) {
        // An empty word lies between two spaces, which must both stay.
        letters if letters.is_empty() => vec![String::new()],
        letters => letters.chunks(columns).map(String::from_iter).collect(),
    };
    let pieces: Vec<String> = text.split(' ').flat_map(pieces_of).collect();
    wrapped(pieces.iter().map(String::as_str), columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_the_spaces_within_a_line() {
        assert_eq!(wrapped_strictly("count('a   b')", 20), ["count('a   b')"]);
        assert_eq!(
            wrapped_strictly("s + '  ' + abcdefghijk", 10),
            ["s + '  ' +", "abcdefghij", "k"]
        );
    }
}
