//! The HTML player: one file, with the figures, the recorded steps, the styles and the script.

mod data;

use super::Recording;
use crate::figure::drawing::Drawing;
use crate::figure::rods::Stand;
use crate::figure::{graph, svg, timeline};
use crate::limit::Limit;
use crate::render::timeline::depth_shown;
use crate::render::wording::headline;
use crate::render::{Style, narration};

/// Ten disks with either base case. The page then stays under 2 MB.
pub(crate) const LIMIT: Limit = Limit { output: "the HTML player", most: 2047, unit: "call" };

pub(crate) fn page(recording: &Recording) -> serde_json::Result<String> {
    let (puzzle, wording) = (recording.tree.puzzle(), recording.wording());
    let stand = Stand::new(puzzle, 160.0);
    let bars = timeline::lay_out(&recording.tree, 1000.0);
    let (depth, row) = (depth_shown(&bars), 40.0);
    let mut scrubber = Drawing::new(bars[0].end, f64::from(depth) * row + 10.0);
    timeline::draw_bars(&mut scrubber, &bars, &Style::new(), depth, row);
    let code = narration::code(&wording).into_iter();
    let code: String = code
        .map(|(level, text)| format!("<li>{}{}</li>", "  ".repeat(level), svg::escape(&text)))
        .collect();

    let parts = [
        ("title", headline(puzzle)),
        ("description", recording.description()),
        ("tree", inline(&graph::draw(&recording.diagram()), "")),
        ("rods", inline(&stand.draw(&recording.steps[0].rods, None), "")),
        ("timeline", inline(&scrubber, r#" preserveAspectRatio="none""#)),
        ("code", code),
        // Without a `<`, no name can end the script element that holds the data.
        (
            "data",
            serde_json::to_string(&data::Data::new(recording, &stand, &bars))?
                .replace('<', r"\u003c"),
        ),
        ("style", include_str!("player.css").into()),
        ("script", [include_str!("views.js"), include_str!("controls.js")].concat()),
    ];
    // One pass, so that a name which looks like a placeholder stays a name.
    let fill =
        |(index, piece): (usize, &'static str)| match parts.iter().find(|(name, _)| *name == piece)
        {
            Some((_, content)) if index % 2 == 1 => content.as_str(),
            _ => piece,
        };
    Ok(include_str!("page.html").split("@@").enumerate().map(fill).collect())
}

fn inline(drawing: &Drawing, attributes: &str) -> String {
    format!(
        "<svg aria-hidden=\"true\" {}{attributes}>\n{}</svg>",
        svg::view_box(drawing),
        svg::elements(&drawing.shapes)
    )
}
