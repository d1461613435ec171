"""Following the calls of each thread."""

from __future__ import annotations

import sys
import threading
import types

from .base_tracer import ProcessState, Tracer
from .counting import CallCounter
from .functions import Functions
from .recorder import Recorder
from .settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .recursion_limit import TraceFunction


class TracedProcess(ProcessState):
    """Gives each thread its tracer."""

    def __init__(self, settings: Settings, functions: Functions) -> None:
        super().__init__(settings, functions)
        self.tracers: list[Tracer] = []
        self.this_thread = threading.local()
        self.awaits_program = False  # Python is still starting, and runs code of its own.
        # The variables that our way of loading may have spoilt, each with the reason.
        self.suspects: dict[str, str] = {}

    def tracer(self) -> Tracer | None:
        """The one that follows the calling thread."""
        return getattr(self.this_thread, "tracer", None)

    def start_thread(self, frame: types.FrameType, event: str, _: object) -> TraceFunction | None:
        """The first trace function of each thread."""
        if self.awaits_program:
            if frame.f_back is not None or frame.f_globals is not vars(sys.modules["__main__"]):
                return None
            self.awaits_program = False
            self.functions.files.main_file = frame.f_code.co_filename
        tracer = CallCounter(self) if self.settings.only_counts else Recorder(self)
        self.this_thread.tracer = tracer
        self.tracers.append(tracer)
        tracer.calibrate(frame)
        sys.settrace(tracer.on_call)
        return tracer.on_call(frame, event, None)

    def end_case(self) -> None:
        """One of several cases has finished, and the next is counted from nothing."""
        trace, tracer = sys.gettrace(), self.tracer()
        sys.settrace(None)
        if tracer is not None:
            tracer.finish()
        sys.stdout.flush()
        self.log.measure_output()
        self.log.write(0, "case")
        sys.settrace(trace)

    def finish(self, has_all_calls: bool = False) -> None:
        if self.tracers and sys.gettrace() != self.tracers[0].on_call and not has_all_calls:
            self.note_missing_calls(
                "The program switched tracing off, as a debugger does, so calls may be missing"
            )
        sys.settrace(None)
        for tracer in self.tracers:
            tracer.finish()

    def note_missing_calls(self, text: str) -> None:
        self.log.write(0, f"untraced\t{text}")
