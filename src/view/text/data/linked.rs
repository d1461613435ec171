//! A list as a line of nodes, and a tree as an outline.

use super::Marks;
use crate::model::picture::{Link, Linked, LinkedNode};
use crate::text::{Label, label};

pub(super) fn lines(linked: &Linked, marks: &mut Marks) -> Vec<Label> {
    let mut order: Vec<usize> = (0..linked.nodes.len()).collect();
    order.sort_by(|&one, &other| {
        let [one, other] = [one, other].map(|node| linked.nodes[node].place);
        one.level.cmp(&other.level).then(one.across.total_cmp(&other.across))
    });
    let mut writer =
        TreeWriter { linked, marks, unwritten: linked.links.iter().collect(), lines: Vec::new() };
    if linked.is_list {
        let level = |node: &usize| linked.nodes[*node].place.level;
        order.chunk_by(|one, other| level(one) == level(other)).for_each(|row| writer.row(row));
    } else {
        let mut is_written = vec![false; order.len()];
        for root in order {
            writer.subtree(root, Label::default(), "", &mut is_written);
        }
    }
    writer.other_links();
    writer.lines
}

struct TreeWriter<'a> {
    linked: &'a Linked,
    marks: &'a mut Marks,
    unwritten: Vec<&'a Link>,
    lines: Vec<Label>,
}

impl<'a> TreeWriter<'a> {
    fn take_link(&mut self, from: usize, to: usize) -> Option<&'a Link> {
        let place = self.unwritten.iter().position(|link| (link.from, link.to) == (from, to))?;
        Some(self.unwritten.remove(place))
    }

    fn row(&mut self, row: &[usize]) {
        let (mut line, mut pointers) = (Label::default(), Vec::new());
        for (place, &index) in row.iter().enumerate() {
            let node = &self.linked.nodes[index];
            pointers
                .extend((!node.pointers.is_empty()).then(|| (line.columns() + 1, &node.pointers)));
            line.push(&label![
                self.marks.bracketed(&words(node), node.emphasis),
                self.marks.star(node.is_changed)
            ]);
            let Some(&next) = row.get(place + 1) else { break };
            let (forward, back) = (self.take_link(index, next), self.take_link(next, index));
            let arrow = match (forward, back) {
                (Some(_), Some(_)) => self.marks.pen.glyph("←→", "<>"),
                (Some(_), None) => self.marks.pen.glyph("─→", "->"),
                (None, Some(_)) => self.marks.pen.glyph("←─", "<-"),
                (None, None) => "  ",
            };
            let is_changed = forward.into_iter().chain(back).any(|link| link.is_changed);
            line.push(&label![arrow, self.marks.star(is_changed)]);
        }
        self.lines.push(line);
        self.lines.extend(self.marks.pointer_lines(pointers));
    }

    /// A picture has few nodes, so this does not go deep.
    fn subtree(&mut self, index: usize, start: Label, indent: &str, is_written: &mut [bool]) {
        if std::mem::replace(&mut is_written[index], true) {
            return;
        }
        let (nodes, pen) = (&self.linked.nodes, self.marks.pen);
        let node = &nodes[index];
        let text = label![
            self.marks.bracketed(&words(node), node.emphasis),
            self.marks.star(node.is_changed)
        ];
        self.lines.push(label![start, text, self.marks.pointer_beside(&node.pointers)]);
        let goes_down = |link: &mut &Link| {
            link.from == index
                && !is_written[link.to]
                && nodes[link.to].place.level > node.place.level
        };
        let children: Vec<&Link> = self.unwritten.extract_if(.., goes_down).collect();
        for (place, &link) in children.iter().enumerate() {
            if is_written[link.to] {
                self.unwritten.push(link);
                continue;
            }
            let (branch, below) = match place + 1 == children.len() {
                true => (pen.glyph("└─", "+-"), "   "),
                false => (pen.glyph("├─", "+-"), pen.glyph("│  ", "|  ")),
            };
            let name =
                if link.name.is_empty() { Label::default() } else { label![link.name, ": "] };
            let start = label![indent, " ", branch, self.marks.star(link.is_changed), name];
            self.subtree(link.to, start, &format!("{indent} {below}"), is_written);
        }
    }

    /// Lists the links that go back or across.
    fn other_links(&mut self) {
        for link in std::mem::take(&mut self.unwritten) {
            let [from, to] = [link.from, link.to].map(|node| words(&self.linked.nodes[node]));
            let name =
                if link.name.is_empty() { Label::default() } else { label!["(", link.name, ")"] };
            let (arrow, star) =
                (self.marks.pen.glyph(" ─→", " ->"), self.marks.star(link.is_changed));
            self.lines.push(label![" ", from, arrow, star, to, " ", name]);
        }
    }
}

fn words(node: &LinkedNode) -> Label {
    Label::joined(node.lines.iter().cloned(), " ")
}
