"""Keeping our own frames out of the traceback that the user reads."""

from __future__ import annotations

from _hanoi_trace.launch import entries_of


def drop_our_frames(error: BaseException) -> None:
    """The caller must raise the error again with a bare `raise`, which adds no frame."""
    pending, seen = [error], set()
    while pending:
        error = pending.pop()
        seen.add(id(error))
        relink(error)
        earlier = error.__cause__, error.__context__
        pending += [it for it in earlier if it is not None and id(it) not in seen]


def relink(error: BaseException) -> None:
    first = None
    for entry in reversed(entries_of(error)):
        entry.tb_next, first = first, entry
    # Before Python 3.11, a bare `raise` starts again from the handler's own entry.
    if error.__traceback__ is not None and error.__traceback__ is not first:
        error.__traceback__.tb_next = first
    error.__traceback__ = first
