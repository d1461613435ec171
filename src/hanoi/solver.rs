//! The one solver. Everything that this crate shows is made from its events.

use std::convert::Infallible;

use super::{Frame, View};
use crate::puzzle::{Move, Puzzle};

/// Something that happens while the solver runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A call starts: its frame goes onto the stack.
    Call(Frame),
    /// The call on top of the stack moves a disk.
    Move(Move),
    /// A call ends: its frame leaves the stack.
    Return(Frame),
    /// A whole call is skipped, in place of all its events. See [`View`].
    Folded(Frame),
}

/// To move n disks: move n − 1 out of the way, move disk n, move the n − 1 back onto it.
fn hanoi<E>(
    frame: Frame,
    view: &View,
    emit: &mut impl FnMut(Event) -> Result<(), E>,
) -> Result<(), E> {
    if view.folds(frame) {
        return emit(Event::Folded(frame));
    }
    emit(Event::Call(frame))?;
    if !frame.is_base_case() {
        hanoi(frame.first_call(), view, emit)?; //  hanoi(n − 1, from, aux, to)
        emit(Event::Move(frame.own_move()))?; //    disk n: from → to
        hanoi(frame.second_call(), view, emit)?; // hanoi(n − 1, aux, to, from)
    } else if frame.n() == 1 {
        emit(Event::Move(frame.own_move()))?; // Base case 1 moves a disk; base case 0 has none.
    }
    emit(Event::Return(frame))
}

/// Solves the puzzle, and hands each event to `on_event` as it happens.
///
/// The first error from `on_event` stops the run and is returned. Memory is O(n).
///
/// ```
/// use hanoi_trace::{Event, Puzzle, View, solve};
/// use std::fmt::Write;
///
/// let puzzle = Puzzle::new(2)?;
/// let mut moves = String::new();
/// solve(&puzzle, &View::all(), |event| match event {
///     Event::Move(step) => write!(moves, "{}{} ", puzzle.name(step.from()), puzzle.name(step.to())),
///     _ => Ok(()),
/// })?;
/// assert_eq!(moves, "AB AC BC ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve<E>(
    puzzle: &Puzzle,
    view: &View,
    mut on_event: impl FnMut(Event) -> Result<(), E>,
) -> Result<(), E> {
    hanoi(Frame::root(puzzle), view, &mut on_event)
}

/// [`solve`], for one of the run's calls.
pub(super) fn solve_call<E>(
    frame: Frame,
    view: &View,
    mut on_event: impl FnMut(Event) -> Result<(), E>,
) -> Result<(), E> {
    hanoi(frame, view, &mut on_event)
}

/// [`solve`], for an observer that cannot fail.
pub(crate) fn observe(puzzle: &Puzzle, view: &View, mut observer: impl FnMut(Event)) {
    let Ok(()) = solve::<Infallible>(puzzle, view, |event| {
        observer(event);
        Ok(())
    });
}

/// Hands over the moves in the view's window and no others.
pub(crate) fn each_move<E>(
    puzzle: &Puzzle,
    view: &View,
    mut on_move: impl FnMut(Move) -> Result<(), E>,
) -> Result<(), E> {
    solve(puzzle, view, |event| match event {
        Event::Move(made) if view.moves().contains(&made.number) => on_move(made),
        _ => Ok(()),
    })
}
