//! The pictures of the data at one step. The shape of the data picks each one, and never its name.

mod forest;
mod form;
mod linked;
mod linked_groups;
pub(super) mod miniature;
mod step_context;
mod table;

use std::cell::RefCell;

use foldhash::HashSet;

use linked_groups::LinkedGroups;
pub(super) use step_context::StepContext;

use crate::analysis::indices::{Frames, Indices};
use crate::analysis::names::{StackItem, StackNames};
use crate::analysis::shape::grid::row_in;
use crate::analysis::shape::nodes::Nodes;
use crate::model::picture::{DataPane, Emphasis, Picture, PictureContent, TableKind};
use crate::present::labels::wording::Wording;
use crate::recording::model::Recording;
use crate::text::{count, label};
use crate::value::{Object, Value};

/// The pictures of one step take at most about so many lines.
const MOST_HEIGHT: usize = 22;
const MOST_PICTURES: usize = 4;
const MOST_LINES: usize = 6;
const MOST_COLUMNS_IN_A_LINE: usize = 44;

/// What is worked out once for the whole run.
pub(super) struct Pictures {
    groups: LinkedGroups,
}

/// Where there is too much, the earlier ones are drawn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Changed,
    InUse,
    Other,
    OfWaitingCall,
}

struct Candidate<'a> {
    picture: Picture,
    rank: Rank,
    /// It is `None` for linked nodes.
    item: Option<&'a StackItem<'a>>,
}

impl Pictures {
    pub(super) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        Self { groups: LinkedGroups::of(recording, nodes) }
    }

    /// Draws the lists and trees alone, with nothing marked.
    pub(super) fn linked(&self, context: &StepContext) -> Vec<Picture> {
        let mut pictures = self.pane(context, &context.stack_names()).pictures;
        pictures.retain_mut(|picture| {
            let PictureContent::Linked(linked) = &mut picture.content else { return false };
            linked.nodes.iter_mut().for_each(|node| node.emphasis = Emphasis::None);
            true
        });
        pictures
    }

    /// Draws the grids that fit with nothing left out, and marks nothing in them.
    pub(super) fn whole_grids(&self, context: &StepContext) -> Vec<Picture> {
        let mut pictures = self.pane(context, &context.stack_names()).pictures;
        pictures.retain_mut(|picture| {
            let PictureContent::Table(table) = &mut picture.content else { return false };
            for cell in table.rows.iter_mut().flatten() {
                (cell.emphasis, cell.is_changed) = (Emphasis::None, false);
            }
            table.down.pointers.clear();
            table.across.pointers.clear();
            table.kind == TableKind::Grid
                && table.note().is_none()
                && !table.cells().any(|it| it.is_cut)
        });
        pictures
    }

    pub(super) fn pane(&self, context: &StepContext, names: &StackNames) -> DataPane {
        let cut_texts = RefCell::default();
        let context = &StepContext { cut_texts: Some(&cut_texts), ..*context };
        let reached = context.now.reached_from(context.now.roots(context.stack));
        let mut groups = self.groups.sort(reached.iter().copied());
        // A node that is never linked, and that no variable holds, is only a spare one in an array.
        let held: HashSet<_> =
            names.items.iter().filter_map(|item| context.nodes.held_by(item.value)).collect();
        groups.retain(|head, _| {
            self.groups.group(*head).shape.members.len() > 1 || held.contains(head)
        });
        let all_nodes: usize = groups.values().map(|members| members.len()).sum();
        let linked = groups.into_iter().take(MOST_HEIGHT).map(|(head, members)| {
            let content =
                PictureContent::Linked(linked::picture(context, self.groups.group(head), members));
            Candidate {
                rank: rank_of(&content, false),
                picture: Picture { key: head.to_string(), content },
                item: None,
            }
        });
        let items: Vec<&StackItem> =
            names.items.iter().filter(|item| is_separate(context, item, names)).collect();
        let mut candidates: Vec<Candidate> =
            linked.chain(items.iter().filter_map(|item| table_of(context, item))).collect();
        candidates.sort_by(|one, other| one.rank.cmp(&other.rank));
        let (mut height, mut pictures) = (0, 0);
        candidates.retain(|candidate| {
            (height, pictures) = (height + height_of(&candidate.picture.content), pictures + 1);
            pictures == 1 || height <= MOST_HEIGHT && pictures <= MOST_PICTURES
        });

        let is_drawn = |item: &StackItem| {
            candidates.iter().any(|it| it.item.is_some_and(|it| std::ptr::eq(it, item)))
        };
        let plain: Vec<_> =
            items.iter().filter(|item| !item.is_private && !is_drawn(item)).collect();
        let line = |item: &&&StackItem| {
            label![
                context.name(&item.path),
                " = ",
                context.written(item.value, MOST_COLUMNS_IN_A_LINE)
            ]
        };
        let mut pane = DataPane {
            lines: plain.iter().take(MOST_LINES).map(line).collect(),
            pictures: candidates.into_iter().map(|it| it.picture).collect(),
            cut_texts: cut_texts.take(),
        };
        let nodes_in = |picture: &Picture| {
            if let PictureContent::Linked(it) = &picture.content { it.nodes.len() } else { 0 }
        };
        let left_out = [
            (plain.len().saturating_sub(MOST_LINES), "more variable"),
            (all_nodes - pane.pictures.iter().map(nodes_in).sum::<usize>(), "more node"),
        ];
        for (number, noun) in left_out.into_iter().filter(|&(number, _)| number > 0) {
            pane.lines.push(label!["Not shown: ", count(number as u64, noun), "."]);
        }
        if reached.iter().filter_map(|&id| context.now.object(id)).any(Object::is_cut) {
            pane.lines.push(label![
                "There is too much data, so only the part nearest to the running call is recorded."
            ]);
        }
        pane
    }
}

/// Draws the containers that are in sight at the start and have changed by now, with those changes marked.
pub(super) fn changed_tables(start: &StepContext, now: &StepContext) -> Vec<Picture> {
    let (names, now) = (start.stack_names(), StepContext { before: Some(start.now), ..*now });
    let items = names.items.iter().filter(|item| is_separate(start, item, &names));
    let tables = items.filter_map(|item| table_of(&now, item));
    tables.filter(|it| it.rank == Rank::Changed).map(|it| it.picture).collect()
}

/// A node is in the picture of its group, and a row in that of its grid.
fn is_separate(context: &StepContext, item: &StackItem, names: &StackNames) -> bool {
    let is_a_row_of = |other: &StackItem| {
        let grid = context
            .now
            .target(other.value)
            .filter(|it| it.is_container() && !std::ptr::eq(other, item));
        grid.is_some_and(|grid| grid.cells.contains(item.value))
            && context.nodes.held_by(other.value).is_none()
    };
    let is_a_row = item.is_private
        && row_in(context.now, item.value).is_some()
        && names.items.iter().any(is_a_row_of);
    context.nodes.held_by(item.value).is_none() && !is_a_row
}

fn table_of<'a>(context: &StepContext, item: &'a StackItem<'a>) -> Option<Candidate<'a>> {
    let whole = item
        .value
        .object()
        .map_or(item.value.clone(), |object| Value::Reference { object, offset: 0 });
    let Wording { recording, facts, .. } = context.wording;
    let is_worth_a_picture = match &whole {
        // Outside Python, an index counts bytes or UTF-16 units.
        Value::Text(text) => {
            text.characters().is_some() && (text.is_ascii() || recording.is_python())
        }
        _ => context.now.target(&whole).is_some_and(|it| it.is_container() && !it.is_small_tuple()),
    };
    let StepContext { now, stack, .. } = *context;
    let frames =
        Frames { recording, ranges: &facts.ranges, now, stack, is_by_lines: facts.has_lines };
    let mut indices = is_worth_a_picture.then(|| Indices::of(&frames, &whole))?;
    // A string is drawn only if the source looks at its characters.
    (whole.object().is_some() || indices.dimensions > 0).then_some(())?;
    indices.add_pointer_variables(&frames, &whole, item.path.as_variable());
    let owner = item.owner.map(|depth| format!(" (depth {depth})"));
    let name = context.name(&item.path) + &owner.unwrap_or_default();
    let content = table::picture(context, context.words(&name), &whole, &indices)?;
    let rank = match rank_of(&content, indices.dimensions > 0) {
        Rank::InUse | Rank::Other if item.owner.is_some() => Rank::OfWaitingCall,
        rank => rank,
    };
    Some(Candidate { picture: Picture { key: name, content }, rank, item: Some(item) })
}

fn rank_of(content: &PictureContent, is_indexed: bool) -> Rank {
    let is_changed = content.has_changed_values() || content.has_changed_links();
    let is_in_use = match content {
        PictureContent::Table(_) | PictureContent::Bars(_) => is_indexed,
        PictureContent::Linked(linked) => {
            linked.nodes.iter().any(|node| node.emphasis != Emphasis::None)
        }
    };
    match (is_changed, is_in_use) {
        (true, _) => Rank::Changed,
        (_, true) => Rank::InUse,
        _ => Rank::Other,
    }
}

fn height_of(content: &PictureContent) -> usize {
    match content {
        PictureContent::Table(table) => table.rows.len() + 3,
        PictureContent::Bars(_) => 4,
        PictureContent::Linked(linked) => {
            2 * linked.nodes.iter().map(|node| node.place.level + 2).max().unwrap_or(0)
        }
    }
}
