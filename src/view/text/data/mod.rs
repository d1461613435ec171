//! Pictures of data, in characters.

mod linked;
mod table;

use crate::model::picture::{Cell, DataPane, Emphasis, PictureContent};
use crate::text::{Accent, Label, Pen, label, wrapped};

/// The pictures, the plain lines, and what the marks mean. Lines are of at most `columns` if they can be.
pub(crate) fn lines(pane: &DataPane, pen: Pen, columns: usize) -> Vec<Label> {
    let mut marks = Marks { pen, used: Vec::new() };
    let mut lines = Vec::new();
    for picture in &pane.pictures {
        lines.extend((!lines.is_empty()).then(Label::default));
        lines.extend(match &picture.content {
            PictureContent::Table(table) => table::lines(table, &mut marks, columns),
            PictureContent::Bars(_) => unreachable!("only a drawn view has bars"),
            PictureContent::Linked(linked) => linked::lines(linked, &mut marks),
        });
    }
    let legend = wrapped(marks.used.iter().map(String::as_str), columns);
    lines.extend(legend.iter().enumerate().map(|(row, line)| {
        label![if row + 1 == legend.len() { line.trim_end_matches(';') } else { line }]
    }));
    for line in &pane.lines {
        let parts = line.wrapped(columns.saturating_sub(2));
        lines.extend(
            parts
                .iter()
                .enumerate()
                .map(|(row, part)| label![if row == 0 { "" } else { "  " }, part]),
        );
    }
    lines
}

/// Hands out marks, and remembers which need explaining.
struct Marks {
    pen: Pen,
    used: Vec<String>,
}

impl Marks {
    fn explain(&mut self, mark: &str, meaning: &str) {
        let entry = format!("{mark} {meaning};");
        if !self.used.contains(&entry) {
            self.used.push(entry);
        }
    }

    fn explain_call(&mut self, mark: &str, emphasis: Emphasis) {
        match emphasis {
            Emphasis::None => {}
            Emphasis::Waiting => self.explain(mark, "waiting calls"),
            Emphasis::Running => self.explain(mark, "the running call"),
        }
    }

    /// `[3]`, `(3)`, or the text between spaces.
    fn bracketed(&mut self, text: &Label, emphasis: Emphasis) -> Label {
        let [open, close] = match emphasis {
            Emphasis::None => [" ", " "],
            Emphasis::Waiting => ["(", ")"],
            Emphasis::Running => ["[", "]"],
        };
        self.explain_call(&format!("{open} {close}"), emphasis);
        label![open, text, close]
    }

    fn underline(&mut self, columns: usize, emphasis: Emphasis, is_a_range: bool) -> Label {
        let stroke = match emphasis {
            Emphasis::None => " ",
            Emphasis::Waiting => self.pen.glyph("─", "-"),
            Emphasis::Running => self.pen.glyph("━", "="),
        };
        if is_a_range && emphasis == Emphasis::Waiting {
            self.explain(&stroke.repeat(2), "the caller");
        } else {
            self.explain_call(&stroke.repeat(2), emphasis);
        }
        label![stroke.repeat(columns)]
    }

    /// Returns what follows a cell's text: one mark, or a space.
    fn after(&mut self, cell: &Cell) -> Label {
        if !cell.is_read || cell.is_changed {
            return self.star(cell.is_changed);
        }
        self.explain("?", "read by this line");
        Label::accented(Accent::Cool, "?")
    }

    /// Returns a star or a space, so that the columns stay aligned.
    fn star(&mut self, is_changed: bool) -> Label {
        if !is_changed {
            return label![" "];
        }
        self.explain("*", "changed in this step");
        Label::accented(Accent::Fresh, "*")
    }

    /// Names under the columns where they belong, on as many lines as keep them apart.
    fn pointer_lines(&self, mut pointers: Vec<(usize, &Label)>) -> Vec<Label> {
        pointers.sort_by_key(|&(column, _)| column);
        let mut lines: Vec<Label> = Vec::new();
        for (column, name) in pointers {
            let free = lines.iter().position(|line| line.columns() < column).unwrap_or(lines.len());
            lines.resize(lines.len().max(free + 1), Label::default());
            lines[free] = label![lines[free].padded(column), self.pen.glyph("▲", "^"), name];
        }
        lines
    }

    fn pointer_beside(&self, names: &Label) -> Label {
        if names.is_empty() {
            Label::default()
        } else {
            label![self.pen.glyph(" ◄ ", " <- "), names]
        }
    }
}
