//! A run, recorded as a tree of calls.

use super::{Event, Frame, View, observe};
use crate::error::Error;
use crate::puzzle::{Move, Puzzle};
use crate::view::TREE_LIMIT;

/// The calls of one run, each holding the two that it makes.
///
/// ```
/// use hanoi_trace::{CallTree, Puzzle, View};
///
/// let tree = CallTree::record(&Puzzle::new(3)?, &View::all())?;
/// assert_eq!(tree.root().own_move().unwrap().number(), 4);
/// assert_eq!(tree.root().second().unwrap().frame().moves(), 5..=7);
/// # Ok::<(), hanoi_trace::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallTree {
    puzzle: Puzzle,
    view: View,
    root: Call,
}

/// One call in a [`CallTree`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    frame: Frame,
    callees: Option<Box<[Call; 2]>>,
}

impl CallTree {
    /// Runs the solver and keeps what the view shows: at most 2^20 calls.
    pub fn record(puzzle: &Puzzle, view: &View) -> Result<Self, Error> {
        TREE_LIMIT.check(view.shown(puzzle).calls)?;
        // A call is complete when it returns. By then its callees are the last two completed.
        let mut completed: Vec<Call> = Vec::new();
        observe(puzzle, view, |event| match event {
            Event::Return(frame) if !frame.is_base_case() => {
                let callees = completed.split_off(completed.len() - 2).try_into().ok();
                completed.push(Call { frame, callees });
            }
            Event::Return(frame) | Event::Folded(frame) => {
                completed.push(Call { frame, callees: None })
            }
            Event::Call(_) | Event::Move(_) => {}
        });
        let root = completed.pop().expect("every run ends by completing its root call");
        Ok(Self { puzzle: puzzle.clone(), view: view.clone(), root })
    }

    /// The puzzle that was solved.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The root call.
    pub fn root(&self) -> &Call {
        &self.root
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }
}

impl Call {
    /// The call's arguments and depth.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Whether the view skipped what happens inside this call.
    pub fn is_folded(&self) -> bool {
        self.callees.is_none() && !self.frame.is_base_case()
    }

    /// The call made before the move. A base case or a folded call has none.
    pub fn first(&self) -> Option<&Call> {
        self.callees.as_deref().map(|[first, _]| first)
    }

    /// The move of disk n. A call for 0 disks or a folded call has none.
    pub fn own_move(&self) -> Option<Move> {
        (self.frame.n() > 0 && !self.is_folded()).then(|| self.frame.own_move())
    }

    /// The call made after the move. A base case or a folded call has none.
    pub fn second(&self) -> Option<&Call> {
        self.callees.as_deref().map(|[_, second]| second)
    }
}
