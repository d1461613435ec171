//! Narrowing a recording: fewer functions, fewer variables, less depth.

use std::collections::BTreeSet;
use std::mem::take;
use std::ops::Range;
use std::rc::Rc;

use super::builder::Builder;
use super::exceptions::ExceptionFilter;
use super::filter::{CallFilter, EndedCall};
use super::{DrawingChange, End, Exception, Finish, Fold, RecordedCall, RecordedEvent, Recording};
use crate::error::{Error, invalid};
use crate::recording::data::Changes;
use crate::text::{list, shortened};

const ALL_EVENTS: Range<usize> = 0..usize::MAX;

impl Recording {
    /// Keeps the calls of these functions. A method may be named without its class.
    pub(crate) fn only_functions(self, names: &[String]) -> Result<Self, Error> {
        if self.has_folds() {
            return Err(invalid!(
                "this recording was saved with folded calls, which are not known; save it again without --max-depth"
            ));
        }
        let shown = self.calls.iter().filter(|call| !call.start.is_helper);
        let known = shown.map(|call| &*call.start.function).collect();
        check_names(names, known, "function that is called", is_named)?;
        let mut kept: Vec<bool> = Vec::new();
        for RecordedCall { start, parent, .. } in &self.calls {
            kept.push(match parent {
                Some(caller) if start.is_helper => kept[*caller],
                _ => names.iter().any(|name| is_named(&start.function, name)),
            });
        }
        Ok(self.keeping(ALL_EVENTS, |call| kept[call.index]))
    }

    /// Leaves the run as it would be recorded by calls.
    pub(crate) fn without_lines(self) -> Self {
        self.rebuilt(ALL_EVENTS, |call| !call.start.is_helper, Lines::Dropped)
    }

    /// Drops these parameters, and these local and shared variables.
    pub(crate) fn without_variables(mut self, names: &[String]) -> Result<Self, Error> {
        let arguments = self.calls.iter().flat_map(|call| &call.start.arguments);
        let known = arguments.map(|(name, _)| &**name).chain(self.data.variable_names());
        check_names(names, known.collect(), "parameter or variable", str::eq)?;
        // A remark may follow the name, as in `k (in the comprehension)`.
        let is_kept =
            |variable: &str| names.iter().all(|name| variable.split(" (").next() != Some(name));
        for RecordedCall { start, .. } in &mut self.calls {
            start.arguments.retain(|(name, _)| is_kept(name));
            start.partial =
                start.partial.iter().filter(|(name, _)| is_kept(name)).cloned().collect();
        }
        self.data = self.data.keeping(is_kept, is_kept);
        self.ending.different = None;
        Ok(self)
    }

    /// Folds the calls at this depth that make any.
    pub(crate) fn folded_at(mut self, depth: u32) -> Self {
        self.ending.different = self.different_calls();
        let mut outer = 0;
        for index in 0..self.calls.len() {
            let call = &self.calls[index];
            if call.depth == depth {
                outer = index;
            } else if call.depth > depth {
                let (inner, levels) = (call.start.extent(), call.deepest() - depth + 1);
                let (below, work) =
                    ((call.depth - depth) as usize, take(&mut self.calls[index].start.work));
                self.calls[outer].start.add_work(&work, below);
                let so_far = self.calls[outer].start.extent();
                self.calls[outer].start.fold = Some(Fold {
                    calls: so_far.calls + inner.calls,
                    resumptions: so_far.resumptions + inner.resumptions,
                    levels: so_far.levels.max(levels),
                });
            }
        }
        self.keeping(ALL_EVENTS, |call| call.depth <= depth)
    }

    /// Builds the recording again from these events, which are all of them or those of one call.
    pub(super) fn keeping(
        self,
        events: Range<usize>,
        is_kept: impl Fn(&RecordedCall) -> bool,
    ) -> Self {
        self.rebuilt(events, is_kept, Lines::Kept)
    }

    fn rebuilt(
        self,
        events: Range<usize>,
        is_kept: impl Fn(&RecordedCall) -> bool,
        lines: Lines,
    ) -> Self {
        let mut changes = self.data.changes();
        let mut narrowing = Narrowing::default();
        narrowing.builder.number_after(self.header.calls_before);
        let outside = self.stack(self.running_after(events.start)).len() as u32;
        let depths: Vec<u32> =
            self.calls.iter().map(|it| it.depth.saturating_sub(outside)).collect();
        let mut calls = self.calls.into_iter().skip_while(|call| call.life.start < events.start);
        for (_, earlier) in changes.extract_if(..events.start, |_, _| true) {
            narrowing.carry(earlier, &depths);
        }
        let mut drawing = self.drawing.changes().into_iter().peekable();
        let mut draw_up_to = |now: usize, builder: &mut Builder| {
            while let Some((_, change)) = drawing.next_if(|&(time, _)| time <= now) {
                // One call's part of a run has only its own shapes, but the turtles as it finds them.
                let is_before_part =
                    now == events.start && !matches!(change, DrawingChange::Draw(_));
                if events == ALL_EVENTS || builder.running().is_some() || is_before_part {
                    builder.draw(change);
                }
            }
        };
        for (index, event) in
            self.events.into_iter().enumerate().take(events.end).skip(events.start)
        {
            draw_up_to(index, &mut narrowing.builder);
            if let RecordedEvent::Enter(_) = event
                && let Some(call) = calls.next()
            {
                narrowing.push(is_kept(&call), call, self.header.main_file());
            }
            let has_data = changes.remove(&index).map(|it| narrowing.carry(it, &depths)).is_some();
            let Narrowing { builder, filter, .. } = &mut narrowing;
            let is_shown = match event {
                RecordedEvent::Enter(_) => filter.is_running_kept(),
                RecordedEvent::Print { text, line, .. } => {
                    builder.print(&self.output[text], filter.line(line));
                    builder.running().is_some()
                }
                RecordedEvent::Leave(_) => narrowing.pop(),
                RecordedEvent::Exception(exception) => narrowing.exception(*exception),
                RecordedEvent::Line { start, .. } => {
                    lines == Lines::Kept && filter.is_running_kept() && builder.line(start)
                }
            };
            if is_shown && has_data {
                narrowing.builder.attach_data();
            }
        }
        draw_up_to(events.end, &mut narrowing.builder);
        let mut narrowed = narrowing.builder.finish(self.header, self.ending);
        narrowed.drop_unused_sources();
        narrowed
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Lines {
    Kept,
    Dropped,
}

#[derive(Default)]
struct Narrowing {
    builder: Builder,
    filter: CallFilter,
    stack: Vec<Live>,
    exception_filter: ExceptionFilter,
}

/// A call on the stack, whether it is kept or not.
struct Live {
    function: Rc<str>,
    file: Option<Rc<str>>,
    finish: Option<Finish>,
}

impl Narrowing {
    fn push(
        &mut self,
        is_kept: bool,
        RecordedCall { mut start, finish, .. }: RecordedCall,
        main_file: Option<&str>,
    ) {
        self.stack.push(Live {
            function: start.function.clone(),
            file: start.file.clone(),
            finish,
        });
        if is_kept {
            start.from_line = self.filter.keep(start.from_line, &self.builder);
            self.builder.enter(start);
        } else {
            self.builder.add_work(&start.work);
            let is_in_main_file = start.file.is_none() || start.file.as_deref() == main_file;
            self.filter.leave_out(start.from_line, is_in_main_file, &self.builder);
        }
    }

    /// What an event changes has happened, whether the event is shown or not.
    fn carry(&mut self, mut changes: Changes, depths: &[u32]) {
        let kept = |(call, variables): (usize, _)| {
            Some((self.filter.kept_at(depths[call] as usize)?, variables))
        };
        changes.frames = changes.frames.into_iter().filter_map(kept).collect();
        self.builder.data().apply(changes);
    }

    /// Says whether this makes an event.
    fn pop(&mut self) -> bool {
        let Some(Live { finish: Some(finish), .. }) = self.stack.pop() else { return false };
        let (ended, has_raised) = (self.filter.leave(), finish.kind == End::Raised);
        if ended == EndedCall::Kept {
            self.builder.leave(finish);
        }
        let told =
            has_raised && self.exception_filter.ends_call(ended, &self.filter, &mut self.builder);
        ended == EndedCall::Kept || told
    }

    /// Says whether this makes an event.
    fn exception(&mut self, mut exception: Exception) -> bool {
        if let Some(live) = self.stack.last().filter(|_| !self.filter.is_running_kept())
            && exception.by.is_none()
        {
            (exception.by, exception.file) = (Some(live.function.clone()), live.file.clone());
        }
        self.exception_filter.take(exception, &self.filter, &mut self.builder)
    }
}

/// Either may give a method's class where the other does not.
pub(crate) fn is_named(function: &str, name: &str) -> bool {
    let ends_in = |whole: &str, end: &str| {
        whole.strip_suffix(end).is_some_and(|class| class.is_empty() || class.ends_with(['.', ':']))
    };
    ends_in(function, name) || ends_in(name, function)
}

pub(crate) fn check_names(
    names: &[String],
    known: BTreeSet<&str>,
    kind: &str,
    is_named: fn(&str, &str) -> bool,
) -> Result<(), Error> {
    const MOST_LISTED: usize = 12;
    let Some(unknown) = names.iter().find(|name| !known.iter().any(|known| is_named(known, name)))
    else {
        return Ok(());
    };
    let choices = list(known.iter().take(MOST_LISTED).map(|name| shortened(name, 40, "...")), "or");
    let fix =
        if known.is_empty() { "drop the option".into() } else { format!("choose from {choices}") };
    Err(invalid!("no {kind} is named '{unknown}'; {fix}"))
}
