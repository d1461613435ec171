//! A [`Diagram`] as a Mermaid flowchart.

use super::palette::{INK, Paint};
use crate::error::Error;
use crate::limit::Limit;
use crate::run::Direction;
use crate::run::diagram::{Diagram, Node};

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

pub(crate) fn text(diagram: &Diagram) -> Result<String, Error> {
    EDGE_LIMIT.check(diagram.edges.len() as u128)?;
    let direction = match diagram.direction {
        Direction::Down => "TD",
        Direction::Right => "LR",
    };
    let description = format!("{} {}", diagram.description, diagram.caption_lines().join("; "));
    let mut lines = vec![
        format!("accTitle: {}", escape_caption(&diagram.title)),
        format!("accDescr: {}", escape_caption(description.trim_end())),
    ];
    for (index, Node { face, .. }) in diagram.nodes.iter().enumerate() {
        let label = face
            .shown_lines()
            .iter()
            .map(|line| escape(&line.plain()))
            .collect::<Vec<_>>()
            .join("<br>");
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
                class_definition(paint),
                format!("class {} {}", ids.join(","), paint.name),
            ]);
        }
    }
    let chart = format!("flowchart {direction}\n  {}\n", lines.join("\n  "));
    // JavaScript counts UTF-16 units.
    TEXT_LIMIT.check(chart.encode_utf16().count() as u128)?;
    Ok(chart)
}

fn class_definition(paint: Paint) -> String {
    let mut definition = format!("classDef {} color:{INK}", paint.name);
    if let (Some(fill), Some((color, width))) = (paint.fill, paint.stroke) {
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
    text.chars().map(escape).collect()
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
        if matches!(
            (character, characters.peek()),
            ('$', Some('$')) | (':', Some('f')) | ('ﬂ', Some('°')) | ('¶', Some('ß'))
        ) {
            escaped += "<span></span>";
        }
    }
    escaped
}
