//! A [`Diagram`] in Graphviz's DOT language.

use std::io::{self, Write};

use super::palette::{INK, Paint, SLATE};
use crate::run::Direction;
use crate::run::diagram::{Diagram, Node};
use crate::text::{Batch, Label};

pub(crate) fn write(diagram: &Diagram, out: &mut dyn Write) -> io::Result<()> {
    let mut out = Batch::new(out);
    let rank_direction = match diagram.direction {
        Direction::Down => "TB",
        Direction::Right => "LR",
    };
    let caption = std::iter::once(diagram.title.clone()).chain(diagram.caption_lines());
    writeln!(out, "digraph calls {{")?;
    writeln!(
        out,
        "  label={}; labelloc=t; fontname=Helvetica; fontcolor=\"{INK}\"; bgcolor=white;",
        quote(caption)
    )?;
    // `ordering=out` keeps a node's callees in the order of their edges.
    writeln!(out, "  rankdir={rank_direction}; ordering=out; nodesep=0.12; ranksep=0.35;")?;
    writeln!(
        out,
        "  node [shape=box, fontname=Helvetica, fontcolor=\"{INK}\", width=0.4, {}];",
        look(Paint::PLAIN)
    )?;
    writeln!(out, "  edge [color=\"{SLATE}\", arrowsize=0.7];")?;
    for (index, Node { face, .. }) in diagram.nodes.iter().enumerate() {
        write!(out, "  n{index} [label={}", quote(face.shown_lines().iter().map(Label::plain)))?;
        if Paint::of(face) != Paint::PLAIN {
            write!(out, ", {}", look(Paint::of(face)))?;
        }
        writeln!(out, "{}];", if face.folded { ", peripheries=2" } else { "" })?;
    }
    for edge in &diagram.edges {
        write!(out, "  n{} -> n{}", edge.from, edge.to)?;
        if diagram.is_on_stack(edge) {
            write!(out, " [color=\"{INK}\", penwidth=2.5]")?;
        }
        writeln!(out, "{};", if edge.dashed { " [style=dashed]" } else { "" })?;
    }
    writeln!(out, "}}")?;
    out.flush()
}

fn look(paint: Paint) -> String {
    let mut look = format!("style=\"rounded,filled{}\"", if paint.dashed { ",dashed" } else { "" });
    if let (Some(fill), Some((color, width))) = (paint.fill, paint.stroke) {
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
