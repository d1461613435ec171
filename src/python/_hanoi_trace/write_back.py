"""Keeping Python's own tracing from undoing a change to a variable that closures share.

Before 3.13, Python copies a frame's variables into `f_locals` before it calls a trace function,
and writes the copy back afterwards. That undoes what another thread has assigned meanwhile.
"""

from __future__ import annotations

import sys
import types
from operator import attrgetter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .recursion_limit import TraceFunction

# Before this version, `f_locals` is a copy that keeps its values alive.
LOCALS_ARE_A_COPY = sys.version_info < (3, 13)
# From this version on, only a frame whose `f_locals` has been read is copied.
EVERY_FRAME_IS_COPIED = sys.version_info < (3, 11)


def has_cells(code: types.CodeType) -> bool:
    return bool(code.co_freevars or code.co_cellvars)


class Refresher:
    """Makes the copy anew as it is deleted. A trace function keeps one in a local variable.

    The deletion runs no Python code, so no thread can come between it and the writing back.
    """

    __slots__ = ("frame",)
    # Looking this up reads `f_locals`, and gives a harmless method for Python to call.
    __del__ = property(attrgetter("frame.f_locals.__len__"))

    def __init__(self, frame: types.FrameType) -> None:
        self.frame = frame


def refreshing(inner: TraceFunction) -> TraceFunction:
    """Wraps the trace function of one frame."""

    def on_event(frame: types.FrameType, event: str, value: Any) -> None:
        _refresher = Refresher(frame)
        inner(frame, event, value)

    return on_event
