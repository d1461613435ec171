//! Leaving calls out of a recording while it is built.

use super::builder::Builder;

/// A stack on which only some calls are kept. Whatever happens in a call that is left out is shown in
/// its nearest kept caller, at the line that made the call.
#[derive(Default)]
pub(crate) struct CallFilter(Vec<FilteredFrame>);

enum FilteredFrame {
    /// This has the index of the call among the kept ones.
    Kept(usize),
    /// This has the line that is shown in place of the call's own lines.
    LeftOut(Option<u32>),
}

impl CallFilter {
    pub(crate) fn depth(&self) -> usize {
        self.0.len()
    }

    /// Returns the index among the kept calls of the call at this depth, if it is kept.
    pub(crate) fn kept_at(&self, depth: usize) -> Option<usize> {
        if let FilteredFrame::Kept(call) = self.0.get(depth.checked_sub(1)?)? {
            Some(*call)
        } else {
            None
        }
    }

    pub(crate) fn is_running_kept(&self) -> bool {
        self.kept_at(self.depth()).is_some()
    }

    /// Returns the line to show for this line of the running call.
    pub(crate) fn line(&self, own: Option<u32>) -> Option<u32> {
        if let Some(&FilteredFrame::LeftOut(stand_in)) = self.0.last() {
            stand_in.or(own)
        } else {
            own
        }
    }

    /// Starts a call that is kept, and returns the line to show for its caller.
    pub(crate) fn keep(&mut self, from_line: Option<u32>, kept: &Builder) -> Option<u32> {
        let line = self.line(from_line);
        self.0.push(FilteredFrame::Kept(kept.so_far().calls.len()));
        line
    }

    /// Outside all kept calls, any line of the main file can be shown as it is.
    pub(crate) fn leave_out(
        &mut self,
        from_line: Option<u32>,
        is_in_main_file: bool,
        kept: &Builder,
    ) {
        let shows_own_lines = is_in_main_file && kept.running().is_none();
        self.0.push(FilteredFrame::LeftOut(self.line(from_line).filter(|_| !shows_own_lines)));
    }

    pub(crate) fn leave(&mut self) -> EndedCall {
        match self.0.pop() {
            Some(FilteredFrame::Kept(_)) => EndedCall::Kept,
            Some(FilteredFrame::LeftOut(stand_in)) => EndedCall::LeftOut(stand_in),
            None => EndedCall::LeftOut(None),
        }
    }
}

/// Whether a call that has just ended was kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EndedCall {
    Kept,
    /// This has the line that was shown in place of the call's own lines.
    LeftOut(Option<u32>),
}
