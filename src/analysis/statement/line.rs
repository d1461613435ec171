//! One line of one frame: which of its statements runs, and what may be filled into it.

use super::fill::{Filler, SiteState};
use super::filled::{FilledStatement, Piece};
use super::frame::FrameValues;
use super::matching::{Matcher, Pass};
use super::paths::{Path, PathFinder};
use super::scope::{Scope, surely_differ};
use crate::recording::model::End;
use crate::source::{Statement, Term, TermKind};
use crate::value::{Kind, Value, ValueText};

const MOST_RESULTS: usize = 8;
/// So many other calls are asked in which order the compiler has put a line's calls.
const MOST_WITNESSES: usize = 64;

pub(super) struct SourceLine<'a> {
    frame: FrameValues<'a>,
    statements: &'a [Statement],
    finder: PathFinder<'a>,
    paths: Vec<Path<'a>>,
}

impl<'a> SourceLine<'a> {
    pub(super) fn new(
        frame: FrameValues<'a>,
        number: u32,
        is_shown: &'a dyn Fn(&str) -> bool,
    ) -> Option<Self> {
        let statements = Some(frame.body.on_line(number)).filter(|it| !it.is_empty())?;
        let finder = PathFinder { is_shown, is_order_free: frame.body.language.is_c_family() };
        let paths = finder.paths(statements).unwrap_or_default();
        Some(Self { frame, statements, finder, paths })
    }

    pub(super) fn as_it_waits(&self, callee: usize, has_returned: bool) -> FilledStatement {
        let in_known_order;
        let pass = match self.matcher(&self.paths).pass_of(callee) {
            None => {
                in_known_order = self.paths_in_known_order();
                self.matcher(&in_known_order).pass_of(callee)
            }
            pass => pass,
        };
        let Some(pass) = pass else {
            return self.as_written(Some(callee), has_returned);
        };
        let calls = &self.frame.recording.calls;
        let place = pass.callees.iter().position(|&it| it == callee).unwrap_or_default();
        let site = pass.path.sites[place];
        let mut states = self.results(&pass, place);
        match calls[callee].result() {
            _ if !has_returned || calls[callee].end() != Some(End::Returned) => {
                states.push((site.term, SiteState::Running))
            }
            value => states.extend(
                value.map(|value| (site.term, SiteState::Returned { value, is_new: true })),
            ),
        }
        let filled = self.filled(site.statement, &pass, calls[callee].life.start, &states);
        let Statement { term, tail_calls, .. } = &self.statements[site.statement];
        let is_all_of_it = term.is_only(site.term);
        let is_running = matches!(states.last(), Some((_, SiteState::Running)));
        FilledStatement {
            is_tail_call: tail_calls.contains(&site.term.span),
            is_a_lone_call: is_running && is_all_of_it,
            ..filled
        }
    }

    pub(super) fn as_it_returns(&self) -> Option<FilledStatement> {
        let last_callee = self.frame.recording.callees(self.frame.index).last();
        let as_written = || {
            let may_return =
                self.frame.call().value().is_some() && self.statements.iter().any(|it| it.returns);
            may_return.then(|| self.as_written(last_callee, true))
        };
        let candidates = self.returns_along(&self.paths);
        match &candidates[..] {
            [] if self.paths.is_empty()
                || last_callee.is_some()
                || self.frame.call().start.fold.is_some() =>
            {
                as_written()
            }
            [] => None,
            _ => agreed(candidates)
                .or_else(|| agreed(self.returns_along(&self.paths_in_known_order())))
                .or_else(as_written),
        }
    }

    fn matcher<'b>(&'b self, paths: &'b [Path<'b>]) -> Matcher<'b> {
        Matcher { frame: self.frame, line: self.statements, paths }
    }

    /// Each `return` that may have ended the call, filled in.
    fn returns_along(&self, paths: &[Path]) -> Vec<FilledStatement> {
        let end = self.frame.call().life.end - 1;
        let passes = self.matcher(paths).last_passes();
        let filled = passes.iter().filter_map(|pass| {
            let statement = pass.path.returns_by.filter(|&it| self.may_give_the_result(it))?;
            Some(self.filled(statement, pass, end, &self.results(pass, pass.callees.len())))
        });
        filled.collect()
    }

    /// A function can also fall off its end after a `return` that it has passed over.
    fn may_give_the_result(&self, statement: usize) -> bool {
        let (call, body) = (self.frame.call(), self.frame.body);
        let Some(value) = self.statements[statement].term.parts.first() else { return true };
        let (locals, changed) = (self.frame.locals_at(call.life.end - 1), []);
        let written = Scope { body, locals: &locals, moment: None, changed: &changed }.value(value);
        match (written, call.result()) {
            _ if self.statements.len() == 1 => true,
            (Some(Value::Text(written)), Some(result)) if result.kind == Kind::Null => {
                written.kind == Kind::Null
            }
            (Some(written), Some(result)) => !surely_differ(&written, &Value::Text(result.clone())),
            _ => true,
        }
    }

    /// A compiler keeps to one order in a line, so another call may show what this one cannot.
    fn paths_in_known_order(&self) -> Vec<Path<'a>> {
        let FrameValues { recording, .. } = self.frame;
        let own = &self.frame.call().start;
        let is_same_function = |&index: &usize| {
            let other = &recording.calls[index].start;
            self.finder.is_order_free && (&other.file, other.line) == (&own.file, own.line)
        };
        let mut witnesses =
            (0..recording.calls.len()).filter(is_same_function).take(MOST_WITNESSES);
        let order = witnesses.find_map(|index| {
            let matcher =
                Matcher { frame: FrameValues { index, ..self.frame }, ..self.matcher(&self.paths) };
            let passes = recording.callees(index).take(MOST_WITNESSES).filter_map(|callee| {
                matcher
                    .pass_of(callee)
                    .filter(|it| it.callees.len() > 1 && it.callees.last() == Some(&callee))
            });
            passes.map(|pass| pass.path.sites[..pass.callees.len()].to_vec()).next()
        });
        let Some(order) = order else { return Vec::new() };
        let keeps_order = |path: &&Path| {
            path.sites.iter().filter_map(|site| order.iter().position(|it| it == site)).is_sorted()
        };
        self.paths.iter().filter(keeps_order).cloned().collect()
    }

    /// Returns the results of the first callees of a pass.
    fn results<'b>(&'b self, pass: &Pass<'b>, count: usize) -> Vec<(&'b Term, SiteState<'b>)> {
        let finished = pass.path.sites.iter().zip(&pass.callees).take(count);
        let result = |callee: usize| self.frame.recording.calls[callee].result();
        finished
            .filter_map(|(site, &it)| {
                Some((site.term, SiteState::Returned { value: result(it)?, is_new: false }))
            })
            .collect()
    }

    /// The frame's variables are those at `event`. What changes during the pass is left alone.
    fn filled(
        &self,
        statement: usize,
        pass: &Pass,
        event: usize,
        calls: &[(&Term, SiteState)],
    ) -> FilledStatement {
        let FrameValues { recording, body, may_have_floats, .. } = self.frame;
        let (call, term) = (self.frame.call(), &self.statements[statement].term);
        let callees = pass
            .path
            .sites
            .iter()
            .zip(&pass.callees)
            .filter(|(site, _)| site.statement == statement);
        let lives = callees.map(|(_, &callee)| &recording.calls[callee].life);
        let mut events: Vec<usize> = lives.flat_map(|life| [life.start, life.end - 1]).collect();
        let has_returned =
            pass.path.returns_by == Some(statement) && call.end() == Some(End::Returned);
        events.extend(has_returned.then(|| call.life.end - 1));
        // A call that is not shown may have changed data before the first that is.
        let has_hidden_change = term.all().any(|it| match it.kind {
            TermKind::Call { .. } => !self.finder.is_site(it),
            _ => it.kind == TermKind::Place && !it.parts.is_empty() && has_returned,
        });
        let earlier = events.first().filter(|_| has_hidden_change).map(|first| first - 1);

        let (locals, changed) =
            (self.frame.locals_at(event), body.names_changed_in(term).collect::<Vec<_>>());
        let now =
            Scope { body, locals: &locals, moment: recording.data.at(event), changed: &changed };
        let later = events.iter().map(|&event| {
            let moment = recording.data.at(event);
            Scope {
                locals: moment.map_or(now.locals, |it| it.variables(self.frame.index)),
                moment,
                ..now
            }
        });
        let earlier = earlier.map(|event| Scope { moment: recording.data.at(event), ..now });
        let scopes: Vec<Scope> = [now].into_iter().chain(later).chain(earlier).collect();
        Filler { body, may_have_floats, scopes: &scopes, calls, statement: term }.fill()
    }

    /// Returns the line with nothing filled in. It has the results of the callees before this one, and
    /// this one's too if it has returned.
    fn as_written(&self, callee: Option<usize>, has_returned: bool) -> FilledStatement {
        let calls = &self.frame.recording.calls;
        let row =
            callee.map(|callee| self.matcher(&[]).whole_row_around(callee)).unwrap_or_default();
        let finished =
            row.into_iter().filter(|&it| Some(it) < callee || has_returned && Some(it) == callee);
        let mut results: Vec<&ValueText> = (finished.map(|it| &calls[it]))
            .filter(|call| call.end() != Some(End::Raised))
            .filter_map(|call| call.result())
            .collect();
        let has_earlier_results = results.len() > MOST_RESULTS;
        if has_earlier_results {
            results.drain(..=results.len() - MOST_RESULTS);
        }
        let (first, last) = (&self.statements[0], &self.statements[self.statements.len() - 1]);
        let code = self.frame.body.text(first.term.span.start..last.term.span.end);
        FilledStatement {
            pieces: vec![Piece::Unknown(vec![Piece::Code(code.into())])],
            loose_results: results.into_iter().cloned().collect(),
            has_earlier_results,
            ..FilledStatement::default()
        }
    }
}

/// Returns what all the candidates come to, if they are the same.
fn agreed(mut candidates: Vec<FilledStatement>) -> Option<FilledStatement> {
    let last = candidates.pop()?;
    candidates.iter().all(|other| *other == last).then_some(last)
}
