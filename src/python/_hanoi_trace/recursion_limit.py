"""Holding a program to its own recursion limit, though tracing takes stack too."""

from __future__ import annotations

import sys
import types

from .files import is_ours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    TraceFunction = Callable[[types.FrameType, str, Any], Any]


class RecursionLimit:
    """The limit as the program sees it. Python's real one is higher, to leave room for tracing."""

    def __init__(self) -> None:
        self.set_real = sys.setrecursionlimit
        self.guards: list[DepthGuard] = []
        self.value = sys.getrecursionlimit()
        self.has_spare_room = True

    def get(self) -> int:
        return self.value

    def set(self, limit: int) -> None:
        if type(limit) is not int or not 1 <= limit < 2**31:
            self.set_real(limit)  # Python refuses it in its own words.
        self.set_real(min(2 * limit + 200, 2**31 - 1) if self.has_spare_room else limit)
        self.value = limit
        for guard in self.guards:
            guard.countdown = 0

    def real_depth(self) -> int:
        """Python counts some calls in C too, and gives its count away only in this message."""
        try:
            self.set_real(1)
        except RecursionError as error:
            return int(str(error).partition("depth ")[2].partition(":")[0])
        raise AssertionError("a limit of 1 is always too low")


class DepthGuard:
    """Raises RecursionError in one thread, at the depth at which Python would without tracing."""

    def __init__(self, limit: RecursionLimit) -> None:
        self.limit = limit
        self.countdown = 0  # The calls that can start before the limit may be near.
        self.overhead = 0  # The depth that is ours.
        limit.guards.append(self)

    def calibrate(self, frame: types.FrameType | None) -> None:
        self.overhead = self.limit.real_depth()
        while frame is not None and not is_ours(frame):
            self.overhead, frame = self.overhead - 1, frame.f_back

    def check_depth(self, frame: types.FrameType, trace: TraceFunction) -> None:
        room = self.limit.value - (self.limit.real_depth() - self.overhead)
        self.countdown = room // 16
        if room < 0 and not is_ours(frame):
            frame.f_trace = TracingRestarter(trace)  # type: ignore[assignment]
            raise RecursionError("maximum recursion depth exceeded")


class TracingRestarter:
    """Starts tracing again at the moment at which it is deleted.

    When a trace function raises an exception, Python switches tracing off, and then deletes the
    frame's own trace function. That deletion is the only code that runs afterwards.
    """

    def __init__(self, trace: TraceFunction) -> None:
        self.trace = trace

    def __del__(self) -> None:
        sys.settrace(self.trace)
