//! Filtering exceptions along with calls. An exception that reaches no kept call is left out.

use super::builder::Builder;
use super::filter::{CallFilter, EndedCall};
use super::{Exception, Stage};

/// Each of its methods says whether it has added an event.
#[derive(Default)]
pub(crate) struct ExceptionFilter {
    /// This exception was raised in a call that is left out, and has not reached a kept one yet.
    held: Option<Exception>,
    /// Whether an exception that is on its way up the stack has an event already.
    is_reported: bool,
}

impl ExceptionFilter {
    pub(crate) fn take(
        &mut self,
        exception: Exception,
        filter: &CallFilter,
        kept: &mut Builder,
    ) -> bool {
        self.held = None;
        let is_raised = exception.stage == Stage::Raised;
        let is_shown = filter.is_running_kept() || self.is_reported && !is_raised;
        self.is_reported = is_shown && is_raised;
        if is_shown {
            kept.exception(exception);
        } else if is_raised {
            self.held = Some(exception);
        }
        is_shown
    }

    /// Takes a call that an exception has just ended, and that has left the filter.
    pub(crate) fn ends_call(
        &mut self,
        ended: EndedCall,
        filter: &CallFilter,
        kept: &mut Builder,
    ) -> bool {
        self.is_reported |= ended == EndedCall::Kept;
        let held = self.held.take_if(|_| filter.is_running_kept());
        let is_event = held.is_some_and(|exception| self.take(exception, filter, kept));
        if let (true, EndedCall::LeftOut(stand_in)) = (is_event, ended) {
            kept.set_exception_line(stand_in);
        }
        is_event
    }
}
