//! Telling which call in the source each recorded call is. The nth to be made need not be the nth
//! in the text, so this tries every path through the line, and answers only what they all agree on.

use super::frame::{FrameValues, whole_arguments};
use super::paths::{Path, Site};
use super::scope::{Scope, surely_differ};
use crate::recording::model::{End, unqualified};
use crate::source::{Language, Statement, TermKind};
use crate::value::named;

/// Of so many callees in a row, those that belong to one turn of a loop are not told apart.
const LONGEST_ROW: usize = 64;

/// One time that a line is run.
pub(super) struct Pass<'a> {
    pub(super) path: &'a Path<'a>,
    /// The callee for each site. An exception may have kept the last sites from running.
    pub(super) callees: Vec<usize>,
}

pub(super) struct Matcher<'a> {
    pub(super) frame: FrameValues<'a>,
    pub(super) line: &'a [Statement],
    pub(super) paths: &'a [Path<'a>],
}

impl<'a> Matcher<'a> {
    /// The pass in which a callee is made, if the sites up to its own are certain.
    pub(super) fn pass_of(&self, callee: usize) -> Option<Pass<'a>> {
        let row = self.row_around(callee)?;
        let so_far = |pass: &Pass<'a>| {
            let place = pass.callees.iter().position(|&it| it == callee)?;
            let statement = pass.path.sites[place].statement;
            let sites = pass.path.sites[..=place].iter().zip(&pass.callees);
            Some(
                sites
                    .filter(|(site, _)| site.statement == statement)
                    .map(|(&site, &it)| (site, it))
                    .collect::<Vec<_>>(),
            )
        };
        [false, true].into_iter().find_map(|compares_arguments| {
            let mut passes = self.passes(&row, compares_arguments);
            passes.retain(|pass| pass.callees.contains(&callee));
            let first = passes.pop()?;
            passes.iter().all(|other| so_far(other) == so_far(&first)).then_some(first)
        })
    }

    /// The passes by which the frame may have returned.
    pub(super) fn last_passes(&self) -> Vec<Pass<'a>> {
        let last = self.frame.recording.callees(self.frame.index).last();
        let row = last.filter(|&last| self.is_on_line(last)).map(|last| self.row_around(last));
        let without_calls = self.paths.iter().filter(|path| path.sites.is_empty());
        let mut passes = Vec::new();
        if row.is_none() || self.is_in_loop() {
            passes.extend(without_calls.map(|path| Pass { path, callees: Vec::new() }));
        }
        if let Some(row) = row {
            let Some(row) = row else { return Vec::new() };
            let ends_row =
                |pass: &Pass| pass.callees.last() == row.last() && pass.path.returns_by.is_some();
            let mut ending: Vec<Pass> =
                self.passes(&row, false).into_iter().filter(ends_row).collect();
            if ending.len() > 1 {
                ending = self.passes(&row, true).into_iter().filter(ends_row).collect();
            }
            passes.extend(ending);
        }
        passes.retain(|pass| pass.path.returns_by.is_some());
        passes
    }

    /// The callees that the line makes one after another, up to this one and beyond it.
    pub(super) fn whole_row_around(&self, callee: usize) -> Vec<usize> {
        let callees: Vec<usize> = self.frame.recording.callees(self.frame.index).collect();
        let rows = callees.split(|&it| !self.is_on_line(it));
        rows.into_iter().find(|row| row.contains(&callee)).unwrap_or(&[callee]).to_vec()
    }

    fn row_around(&self, callee: usize) -> Option<Vec<usize>> {
        if self.is_in_loop() && self.paths.iter().all(|path| path.sites.len() <= 1) {
            return Some(vec![callee]);
        }
        Some(self.whole_row_around(callee)).filter(|row| row.len() <= LONGEST_ROW)
    }

    fn is_on_line(&self, callee: usize) -> bool {
        let from_line = self.frame.recording.calls[callee].start.from_line;
        from_line.is_some_and(|line| self.line.iter().any(|it| it.lines.contains(&line)))
    }

    fn is_in_loop(&self) -> bool {
        self.line.iter().any(|statement| statement.is_in_loop)
    }

    /// Each pass that is a part of some way to account for the whole row.
    fn passes(&self, row: &[usize], compares_arguments: bool) -> Vec<Pass<'a>> {
        let mut fitting = Vec::new();
        let mut is_reached = vec![false; row.len() + 1];
        is_reached[0] = true;
        for start in 0..if self.is_in_loop() { row.len() } else { 1 } {
            for path in self.paths.iter().filter(|path| !path.sites.is_empty()) {
                if is_reached[start]
                    && let Some(length) = self.fit(path, &row[start..], compares_arguments)
                {
                    is_reached[start + length] = true;
                    fitting.push((start..start + length, path));
                }
            }
        }
        let mut leads_to_end = vec![false; row.len() + 1];
        leads_to_end[row.len()] = true;
        let mut passes = Vec::new();
        for (span, path) in fitting.into_iter().rev() {
            if leads_to_end[span.end] {
                leads_to_end[span.start] = true;
                passes.push(Pass { path, callees: row[span].to_vec() });
            }
        }
        passes
    }

    /// How many of the callees a path accounts for, if it fits them.
    fn fit(&self, path: &Path, callees: &[usize], compares_arguments: bool) -> Option<usize> {
        let FrameValues { recording, .. } = self.frame;
        for (place, site) in path.sites.iter().enumerate() {
            let Some(&callee) = callees.get(place) else {
                return (self.frame.call().end() != Some(End::Returned)).then_some(place);
            };
            let call = &recording.calls[callee];
            let is_named = site.term.called_name() == Some(plain_name(&call.start.function));
            if !is_named || compares_arguments && self.has_other_arguments(*site, callee) {
                return None;
            }
            match call.end() {
                _ if call.start.resumed => return None,
                Some(End::Yielded) => return None,
                Some(End::Raised) | None => return Some(place + 1),
                Some(End::Returned) => {}
            }
        }
        let goes_on = path.returns_by.is_some() && callees.len() > path.sites.len();
        (!goes_on).then_some(path.sites.len())
    }

    fn has_other_arguments(&self, site: Site, callee: usize) -> bool {
        let FrameValues { recording, body, .. } = self.frame;
        let call = &recording.calls[callee];
        let moment = recording.data.at(call.life.start);
        let given =
            moment.map_or_else(|| whole_arguments(call), |it| it.variables(callee).to_vec());
        let changed: Vec<&str> = body.names_changed_in(&self.line[site.statement].term).collect();
        let locals = self.frame.locals_at(call.life.start);
        let scope = Scope { body, locals: &locals, moment, changed: &changed };

        let has_receiver = matches!(site.term.kind, TermKind::Call { has_receiver: true, .. });
        let (receiver, arguments) = site.term.parts.split_at(usize::from(has_receiver));
        let names = call.start.arguments.iter().map(|(name, _)| &**name);
        let names: Vec<&str> = names.filter(|name| !Language::is_receiver(name)).collect();
        let own_receiver =
            given.iter().map(|(name, _)| &**name).find(|it| Language::is_receiver(it));
        let mut pairs = (arguments.iter().zip(names.iter().copied()))
            .filter(|_| names.len() == arguments.len())
            .chain(receiver.iter().zip(own_receiver));
        pairs.any(|(term, name)| {
            let values = scope.value(term).zip(named(&given, name));
            values.is_some_and(|(written, given)| surely_differ(&written, given))
        })
    }
}

/// Returns `f` for a function that is recorded as `Tree::f<int>` or as `Tree.f`.
pub(super) fn plain_name(name: &str) -> &str {
    let without_arguments = name.split('<').next().unwrap_or(name);
    unqualified(without_arguments).trim()
}
