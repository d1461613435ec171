"""What every way of following a thread has in common."""

from __future__ import annotations

import types
from itertools import count

from .functions import Function, Functions
from .log import Log
from .recursion_limit import DepthGuard, RecursionLimit
from .settings import Settings
from .variables import Data
from .work import Work

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .recursion_limit import TraceFunction


class Shared:
    """What all the threads of a traced program share."""

    def __init__(self, settings: Settings, program: str) -> None:
        self.settings = settings
        self.log = Log(settings)
        self.functions = Functions(self.log, program, settings)
        self.data = Data(self.log, self.functions, settings)
        self.limit = RecursionLimit()
        self.thread_numbers = count()
        self.recursive_calls = self.other_calls = 0
        self.paused: dict[int, str] = {}  # The first values of each generator, by its frame.


class Tracer(DepthGuard):
    """Follows one thread."""

    def __init__(self, run: Shared) -> None:
        super().__init__(run.limit)
        self.run, self.log, self.known = run, run.log, run.functions.known
        self.thread = str(next(run.thread_numbers))
        self.work = Work()

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        raise NotImplementedError

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        raise NotImplementedError

    def before_output(self) -> None:
        pass

    def finish(self) -> None:
        pass
