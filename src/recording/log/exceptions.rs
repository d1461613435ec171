//! Following one thread's exceptions through its log. A recorder may leave out where one is raised,
//! or name it only once it is caught.

use super::survey::LoggedFunction;
use crate::recording::model::builder::Builder;
use crate::recording::model::exceptions::ExceptionFilter;
use crate::recording::model::filter::{CallFilter, EndedCall};
use crate::recording::model::{Exception, Stage};
use crate::value::ValueText;

#[derive(Default)]
pub(super) struct Exceptions {
    exception_filter: ExceptionFilter,
    /// The depths among the logged frames that an exception has reached, and is not yet caught at.
    reached_depths: Vec<usize>,
    /// The events that have no name for their exception, or may have a wrong one.
    unnamed: Vec<usize>,
    last_ended: Option<usize>,
}

/// Where an exception is raised or caught.
pub(super) struct ExceptionPlace<'a> {
    /// `None` is outside all functions.
    pub(super) function: Option<&'a LoggedFunction<'a>>,
    /// Whether that is the function of the running call, and that call is shown.
    pub(super) is_shown: bool,
    pub(super) line: Option<u32>,
}

impl Exceptions {
    pub(super) fn has_reached_the_running_call(&self, filter: &CallFilter) -> bool {
        self.reached_depths.last() == Some(&filter.depth())
    }

    /// Says whether this makes an event.
    pub(super) fn handle(
        &mut self,
        stage: Stage,
        value: Option<ValueText>,
        place: ExceptionPlace,
        filter: &CallFilter,
        builder: &mut Builder,
    ) -> bool {
        self.reached_depths.retain(|&depth| depth < filter.depth());
        self.reached_depths.extend((stage == Stage::Raised).then_some(filter.depth()));
        let hidden = place.function.filter(|_| !place.is_shown);
        let (by, file) = hidden.map(|it| (it.name.clone(), it.file.clone())).unzip();
        let is_named = value.is_some();
        let exception = Exception { stage, call: None, value, by, file, line: place.line };
        let is_event = self.exception_filter.take(exception, filter, builder);
        self.unnamed.extend((is_event && !is_named).then(|| last_event(builder)));
        is_event
    }

    /// Call this when a frame has just left the filter, in whatever way.
    pub(super) fn forget_frame(&mut self, filter: &CallFilter) {
        self.reached_depths.retain(|&depth| depth <= filter.depth());
    }

    /// Takes a frame that an exception has just ended. Says whether this makes one more event.
    pub(super) fn pass_up(
        &mut self,
        ended: EndedCall,
        is_named: bool,
        filter: &CallFilter,
        builder: &mut Builder,
    ) -> bool {
        let was_shown = ended == EndedCall::Kept;
        self.reached_depths.retain(|&depth| depth < filter.depth());
        self.reached_depths.push(filter.depth());
        self.last_ended = was_shown.then(|| last_event(builder));
        let is_event = self.exception_filter.ends_call(ended, filter, builder);
        self.unnamed.extend(((was_shown || is_event) && !is_named).then(|| last_event(builder)));
        is_event
    }

    pub(super) fn name(&mut self, value: ValueText, builder: &mut Builder) {
        for event in self.unnamed.drain(..).chain(self.last_ended.take()) {
            builder.amend_value(event, value.clone());
        }
    }
}

fn last_event(builder: &Builder) -> usize {
    builder.so_far().events.len() - 1
}
