//! A [`Diagram`] as a Mermaid flowchart.

use super::{Draws, FormatSpec, Printout, calls};
use crate::error::Error;
use crate::limit::Limit;
use crate::model::diagram::{Diagram, DiagramNode};
use crate::model::{Direction, Style, Theme};
use crate::text::Label;
use crate::view::palette::{INK, Paint};

pub(super) const FORMAT: FormatSpec = FormatSpec {
    name: "mermaid",
    extensions: &["mmd"],
    // A tree has one node more than it has edges.
    call_limit: Some(calls("Mermaid", EDGE_LIMIT.most + 1)),
    is_binary: false,
    draws: Draws::Diagrams(print),
};

/// Mermaid 11 draws no more edges than this.
const EDGE_LIMIT: Limit = Limit { output: "Mermaid", most: 500, unit: "arrow" };
/// Past this, Mermaid draws an error message in place of the chart.
const TEXT_LIMIT: Limit = Limit { output: "Mermaid", most: 50_000, unit: "character" };

const PAINTS: [Paint; 7] = [
    Paint::PLAIN,
    Paint::DONE,
    Paint::LIVE,
    Paint::PENDING,
    Paint::RAISED,
    Paint::CACHED,
    Paint::REPEATED,
];

fn print(diagram: Diagram, style: &Style) -> Result<Printout, Error> {
    Ok(Printout::of_text(diagram.description.clone(), text(&diagram, style.theme())?))
}

fn text(diagram: &Diagram, theme: Theme) -> Result<String, Error> {
    EDGE_LIMIT.check(diagram.edges.len() as u128)?;
    let direction = match diagram.direction {
        Direction::Down => "TD",
        Direction::Right => "LR",
    };
    let description =
        format!("{} {}", diagram.description, diagram.caption_lines(theme).join("; "));
    let captions = [("accTitle", diagram.title.as_str()), ("accDescr", description.trim_end())];
    let captions = captions.into_iter().filter(|(_, text)| !text.is_empty());
    let mut lines: Vec<String> =
        captions.map(|(key, text)| format!("{key}: {}", escape_caption(text))).collect();
    // A blank and its answer have as many letters, so they then take the same room.
    let font = if diagram.has_blanks() { ",font-family:monospace" } else { "" };
    for (index, DiagramNode { face, .. }) in diagram.nodes.iter().enumerate() {
        let label = face.shown_lines().iter().map(line).collect::<Vec<_>>().join("<br>");
        let (open, close) = if face.folded { ("[[", "]]") } else { ("(", ")") };
        lines.push(format!("n{index}{open}\"{label}\"{close}"));
    }
    for edge in &diagram.edges {
        let arrow = match edge.dashed {
            true => "-.->",
            false if diagram.is_on_stack(edge) => "==>",
            false => "-->",
        };
        lines.push(format!("n{} {arrow} n{}", edge.from, edge.to));
    }
    for paint in PAINTS {
        let painted =
            diagram.nodes.iter().enumerate().filter(|(_, node)| Paint::of(&node.face) == paint);
        let ids: Vec<String> = painted.map(|(index, _)| format!("n{index}")).collect();
        if !ids.is_empty() {
            lines.extend([
                class_definition(paint, theme) + font,
                format!("class {} {}", ids.join(","), paint.name),
            ]);
        }
    }
    if theme != Theme::Light && !diagram.edges.is_empty() {
        lines.push(format!("linkStyle default stroke:{}", INK.in_theme(theme)));
    }
    let chart = format!("flowchart {direction}\n  {}\n", lines.join("\n  "));
    // JavaScript counts UTF-16 units.
    TEXT_LIMIT.check(chart.encode_utf16().count() as u128)?;
    Ok(chart)
}

fn line(label: &Label) -> String {
    let text = escape(&label.plain());
    if label.has_blank() { text.replace(' ', "#160;") } else { without_direction(text) }
}

/// Mermaid takes any line that holds `direction LR` for that statement.
fn without_direction(text: String) -> String {
    let pieces = text.split("direction").map(|piece| match piece.chars().next() {
        Some(space) if space.is_whitespace() => {
            format!("#{};{}", u32::from(space), &piece[space.len_utf8()..])
        }
        _ => piece.into(),
    });
    if text.contains("direction") { pieces.collect::<Vec<_>>().join("direction") } else { text }
}

fn class_definition(paint: Paint, theme: Theme) -> String {
    let mut definition = format!("classDef {} color:{}", paint.name, INK.in_theme(theme));
    if let (Some(fill), Some((color, width))) = (paint.fill, paint.stroke) {
        let [fill, color] = [fill, color].map(|color| color.in_theme(theme));
        definition += &format!(",fill:{fill},stroke:{color},stroke-width:{width}px");
    }
    definition + if paint.dashed { ",stroke-dasharray:5 4" } else { "" }
}

/// A caption runs to the end of its line, but tags, entities and `%%` directives count in it.
fn escape_caption(text: &str) -> String {
    let escape = |character: char| match character {
        '<' | '>' | '&' | '#' | '%' => format!("#{};", u32::from(character)),
        _ => character.into(),
    };
    without_direction(text.chars().map(escape).collect())
}

/// Mermaid reads HTML, Markdown, maths and icons in a label, so punctuation goes as `#code;`.
/// What is known to be safe stays, to keep the source readable.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let is_safe = match character {
            '(' | ')' | ',' => true,
            '#' => characters.peek().is_some_and(char::is_ascii_digit),
            _ => !character.is_ascii_punctuation(),
        };
        if is_safe {
            escaped.push(character);
        } else {
            escaped += &format!("#{};", u32::from(character));
        }
        // Entities do not hide these pairs: maths, icons, and Mermaid's own stand-ins for `&` and `;`.
        // Version 13 prints any other tag than a few such as this.
        if matches!(
            (character, characters.peek()),
            ('$', Some('$')) | (':', Some('f')) | ('ﬂ', Some('°')) | ('¶', Some('ß'))
        ) {
            escaped += "<b></b>";
        }
    }
    escaped
}
