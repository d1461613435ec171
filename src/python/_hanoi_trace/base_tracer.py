"""What every way of following a thread has in common."""

from __future__ import annotations

import types
from itertools import count

from .functions import Function, Functions
from .recursion_limit import DepthGuard, RecursionLimit
from .settings import Settings
from .variables import DataLogger
from .work import Work

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .lines import LineRoom
    from .recursion_limit import TraceFunction


class ProcessState:
    """What all the threads of a traced program share."""

    def __init__(self, settings: Settings, functions: Functions) -> None:
        self.settings, self.functions, self.log = settings, functions, functions.log
        # If only one call is traced, the frame that makes it. We touch none beyond it.
        self.outermost: types.FrameType | None = None
        self.data = DataLogger(self.log, self.functions, settings)
        self.limit = RecursionLimit()
        self.work = Work()
        self.thread_numbers = count()
        self.recursive_calls = self.other_calls = 0
        self.paused: dict[int, str] = {}  # The first values of each generator, by its frame.
        self.line_room: LineRoom | None = None
        if settings.lines:
            # Most runs follow no lines, and need not wait for this import.
            from . import lines

            self.line_room = lines.LineRoom(self)


class Tracer(DepthGuard):
    """Follows one thread."""

    def __init__(self, run: ProcessState) -> None:
        super().__init__(run.limit)
        self.run, self.log, self.known = run, run.log, run.functions.known
        self.thread = str(next(run.thread_numbers))
        self.work = run.work
        self.work.admit_this_thread()

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        raise NotImplementedError

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        raise NotImplementedError

    def before_output(self) -> None:
        pass

    def end_lost_calls(self, error: BaseException, lines: Mapping[int, int]) -> bool:
        return False

    def finish(self) -> None:
        pass
