//! A [`Diagram`] in Graphviz's DOT language.

use std::io::{self, Write};

use super::{Draws, FormatSpec, Printout, TREE_LIMIT};
use crate::error::Error;
use crate::model::diagram::{Diagram, DiagramNode};
use crate::model::{Direction, Style, Theme};
use crate::text::{Label, buffered};
use crate::view::palette::{INK, PAPER, Paint, SLATE};

pub(super) const FORMAT: FormatSpec = FormatSpec {
    name: "dot",
    extensions: &["dot", "gv"],
    call_limit: Some(TREE_LIMIT),
    is_binary: false,
    draws: Draws::Diagrams(print),
};

fn print(diagram: Diagram, style: &Style) -> Result<Printout, Error> {
    let theme = style.theme();
    Ok(Printout::new(diagram.description.clone(), move |out| write(&diagram, theme, out)))
}

fn write(diagram: &Diagram, theme: Theme, out: &mut dyn Write) -> io::Result<()> {
    let mut out = buffered(out);
    let rank_direction = match diagram.direction {
        Direction::Down => "TB",
        Direction::Right => "LR",
    };
    let [ink, slate, paper] = [INK, SLATE, PAPER].map(|color| color.in_theme(theme));
    let paper = if paper.0 == 0xffffff { "white".into() } else { format!("\"{paper}\"") };
    // A blank and its answer have as many letters, so they then take the same room.
    let font = if diagram.has_blanks() { "Courier" } else { "Helvetica" };
    let title = Some(diagram.title.clone()).filter(|title| !title.is_empty());
    let caption = title.into_iter().chain(diagram.caption_lines(theme));
    writeln!(out, "digraph calls {{")?;
    writeln!(
        out,
        "  label={}; labelloc=t; fontname=Helvetica; fontcolor=\"{ink}\"; bgcolor={paper};",
        quote(caption)
    )?;
    // `ordering=out` keeps a node's callees in the order of their edges.
    writeln!(out, "  rankdir={rank_direction}; ordering=out; nodesep=0.12; ranksep=0.35;")?;
    writeln!(
        out,
        "  node [shape=box, fontname={font}, fontcolor=\"{ink}\", width=0.4, {}];",
        look(Paint::PLAIN, theme)
    )?;
    writeln!(out, "  edge [color=\"{slate}\", arrowsize=0.7];")?;
    for (index, DiagramNode { face, .. }) in diagram.nodes.iter().enumerate() {
        write!(out, "  n{index} [label={}", quote(face.shown_lines().iter().map(Label::plain)))?;
        if Paint::of(face) != Paint::PLAIN {
            write!(out, ", {}", look(Paint::of(face), theme))?;
        }
        writeln!(out, "{}];", if face.folded { ", peripheries=2" } else { "" })?;
    }
    for edge in &diagram.edges {
        write!(out, "  n{} -> n{}", edge.from, edge.to)?;
        if diagram.is_on_stack(edge) {
            write!(out, " [color=\"{ink}\", penwidth=2.5]")?;
        }
        writeln!(out, "{};", if edge.dashed { " [style=dashed]" } else { "" })?;
    }
    writeln!(out, "}}")?;
    out.flush()
}

fn look(paint: Paint, theme: Theme) -> String {
    let mut look = format!("style=\"rounded,filled{}\"", if paint.dashed { ",dashed" } else { "" });
    if let (Some(fill), Some((color, width))) = (paint.fill, paint.stroke) {
        let [fill, color] = [fill, color].map(|color| color.in_theme(theme));
        look += &format!(", fillcolor=\"{fill}\", color=\"{color}\", penwidth={width}");
    }
    look
}

/// Lines as one quoted label. Graphviz gives meanings to `\N`, `\l` and `&lt;`, so `\` and `&`
/// are escaped as well as `"`.
fn quote(lines: impl Iterator<Item = String>) -> String {
    let escape =
        |line: String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.map(escape).collect::<Vec<_>>().join("\\n"))
}
