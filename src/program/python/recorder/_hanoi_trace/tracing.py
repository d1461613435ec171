"""Following the calls of each thread."""

from __future__ import annotations

import gc
import sys
import threading
import types
from itertools import count

from .functions import Function, Functions
from .log import Log
from .recursion_limit import DepthGuard, RecursionLimit
from .settings import Settings
from .values import describe, describe_exception, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .recursion_limit import TraceFunction

UNSEEN: Any = object()


class Run:
    """What all the threads of a traced program share."""

    def __init__(self, settings: Settings, program: str) -> None:
        self.settings = settings
        self.log = Log(settings)
        self.functions = Functions(self.log, program, settings.chosen_names)
        self.limit = RecursionLimit()
        self.tracers: list[Tracer] = []
        self.thread_numbers = count()
        self.this_thread = threading.local()
        self.recursive_calls = self.other_calls = 0
        self.awaits_program = False  # Python is still starting, and runs code of its own.
        self.paused: dict[int, str] = {}  # The first values of each generator, by its frame.

    def tracer(self) -> Tracer | None:
        """The one that follows the calling thread."""
        return getattr(self.this_thread, "tracer", None)

    def start_thread(self, frame: types.FrameType, event: str, _: object) -> TraceFunction | None:
        """The first trace function of each thread."""
        if self.awaits_program:
            if frame.f_back is not None or frame.f_globals is not vars(sys.modules["__main__"]):
                return None
            self.awaits_program = False
            self.functions.main_file = frame.f_code.co_filename
        tracer = CallCounter(self) if self.settings.only_counts else Recorder(self)
        self.this_thread.tracer = tracer
        self.tracers.append(tracer)
        tracer.calibrate(frame)
        sys.settrace(tracer.on_call)
        return tracer.on_call(frame, event, None)

    def finish(self) -> None:
        if self.tracers and sys.gettrace() != self.tracers[0].on_call:
            self.note(
                "The program switched tracing off, as a debugger does, so calls may be missing"
            )
        sys.settrace(None)
        for tracer in self.tracers:
            tracer.finish()

    def note(self, text: str) -> None:
        self.log.write(0, f"note\t{text}")


class Tracer(DepthGuard):
    """Follows one thread."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.limit)
        self.run, self.log, self.known = run, run.log, run.functions.known
        self.thread = str(next(run.thread_numbers))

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


class Raised:
    """The last exception in a frame."""

    def __init__(self, error: BaseException, frame: types.FrameType) -> None:
        self.text = describe_exception(error)
        self.closes_generator = type(error) is GeneratorExit
        # An awaited call ends with StopIteration, and its caller may pause again at the same place.
        is_signal = issubclass(type(error), (StopIteration, StopAsyncIteration))
        self.place = None if is_signal else frame.f_lasti


class Recorder(Tracer):
    """Logs each call. A helper that is called very often goes quiet, since it will not be shown."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.stack: list[tuple[types.FrameType, Function, str]] = []
        self.errors: dict[int, Raised] = {}
        self.last_raised = (0, "")
        self.last_printed = (0, 0)

    def line(self) -> int:
        """Where the innermost logged call stands, or else the main file."""
        if self.stack:
            return self.stack[-1][0].f_lineno or 0
        frame: types.FrameType | None = sys._getframe()
        main_file = self.run.functions.main_file
        while frame and (frame.f_code.co_filename != main_file or self.known.get(id(frame.f_code))):
            frame = frame.f_back
        return frame.f_lineno or 0 if frame else 0

    def admits(self, function: Function, frame: types.FrameType) -> bool:
        """Whether to log this call. docs/recorders.md gives the rule."""
        run, settings = self.run, self.run.settings
        is_candidate = function.is_chosen or not settings.chosen_names
        if (
            not function.recurses
            and function.running
            and is_candidate
            and is_below(function, frame)
        ):
            function.recurses, function.is_quiet = True, False
        if function.recurses:
            run.recursive_calls += 1
            if run.recursive_calls > settings.most_calls:
                self.log.stop("calls")
            if len(self.stack) > settings.most_depth:
                self.log.stop("depth")
        elif not function.is_quiet:
            run.other_calls += 1
            may_be_shown = function.is_chosen or not run.recursive_calls
            has_room = may_be_shown and run.other_calls <= settings.most_calls
            is_frequent = function.starts > settings.most_helper_calls
            if is_frequent and not has_room or self.log.is_half_full():
                function.is_quiet = True
                self.log.write(self.thread, f"quiet\t{function.number}")
        return not function.is_quiet

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        """This and `on_event` run for every call, so their usual paths call little else."""
        self.countdown -= 1
        if self.countdown < 0:
            self.check_depth(frame, self.on_call)
        function = self.known.get(id(frame.f_code), UNSEEN)
        if function is UNSEEN:
            function = self.run.functions.of_frame(frame)
        if function is None:
            return None
        frame.f_trace_lines = False
        function.starts += 1
        is_logged = (function.running or not function.is_quiet) and self.admits(function, frame)
        function.running += 1
        if not is_logged:
            return self.on_quiet_event
        kind, values = "call", ""
        if frame.f_trace is not None:
            kind, values = "resume", self.run.paused.pop(id(frame), "")
        if not values and function.is_plain:
            variables = frame.f_locals
            for name in function.parameters:
                values = f"{values}\t{describe(variables.get(name))}"
        else:
            values = values or function.values(frame.f_locals)
        line = self.stack[-1][0].f_lineno if self.stack else self.line()
        self.log.write(self.thread, f"{kind}\t{function.number}\t{line}{values}")
        self.stack.append((frame, function, values))
        return self.on_event

    def on_quiet_event(self, frame: types.FrameType, event: str, _: object) -> None:
        if event == "return" and (function := self.known[id(frame.f_code)]):
            function.running -= 1

    def on_event(self, frame: types.FrameType, event: str, value: Any) -> None:
        # A generator that a debugger has resumed still has this function, but is not on our stack.
        if not self.stack or self.stack[-1][0] is not frame:
            return
        if event != "return":
            if event == "exception":
                self.on_exception(frame, Raised(value[1], frame))
            return
        _, function, values = self.stack.pop()
        function.running -= 1
        error = self.errors.pop(id(frame), None) if self.errors else None
        place, line = frame.f_lasti, frame.f_lineno or 0
        if place in function.returns:
            result = describe(value) if value is not None or function.gives_results else ""
            self.log.write(self.thread, f"return\t{line}\t{result}")
        elif value is not None or place in function.pauses and not (error and error.place == place):
            self.run.paused[id(frame)] = values
            yielded = describe_async_yield(value) if function.awaits else describe(value)
            self.log.write(self.thread, f"yield\t{line}\t{yielded}")
        elif error and error.closes_generator:
            self.log.write(self.thread, f"close\t{line}")
        else:
            text = error.text if error else ""
            self.log.write(self.thread, f"raise\t{line}\t{text}")
            self.last_raised = (self.log.memory.tell(), text)

    def on_exception(self, frame: types.FrameType, error: Raised) -> None:
        # A bare `raise` is not reported, so only the caller sees which exception it let out.
        if self.last_raised[0] == self.log.memory.tell() and self.last_raised[1] != error.text:
            self.log.write(self.thread, f"exception\t{error.text}")
        self.last_raised = (0, "")
        self.errors[id(frame)] = error

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        if self.admits(function, sys._getframe()):
            self.log.write(
                self.thread, f"cached\t{function.number}\t{self.line()}{function.values(variables)}"
            )
            self.log.write(self.thread, f"return\t0\t{describe(result)}")

    def before_output(self) -> None:
        line = self.line()
        if self.last_printed != (self.log.memory.tell(), line):
            self.log.write(self.thread, f"print\t{line}")
            self.last_printed = (self.log.memory.tell(), line)


def is_below(function: Function, frame: types.FrameType) -> bool:
    """A function that is running may be doing so in another thread."""
    caller = frame.f_back
    while caller is not None and caller.f_code is not function.code:
        caller = caller.f_back
    return caller is not None


def describe_async_yield(value: object) -> str:
    """Python wraps what an async generator yields. All else is an `await`, which yields nothing."""
    is_wrapped = name_of(type(value)) == "async_generator_wrapped_value"
    return describe(gc.get_referents(value)[0]) if is_wrapped else ""


class Tally:
    """All the calls that have the same functions on the stack."""

    def __init__(self, caller: Tally | None) -> None:
        self.caller = caller or self
        self.callees: dict[str, Tally] = {}
        self.calls = 0

    def callee(self, function: Function) -> Tally:
        return self.callees.get(function.number) or self.callees.setdefault(
            function.number, Tally(self)
        )


class CallCounter(Tracer):
    """Only counts, in room that grows with the depth and not with the calls."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.root = self.top = Tally(None)

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        self.countdown -= 1
        if self.countdown < 0:
            self.check_depth(frame, self.on_call)
        function = self.known.get(id(frame.f_code)) or self.run.functions.of_frame(frame)
        if function is None:
            return None
        frame.f_trace_lines = False
        function.starts += 1
        self.top = self.top.callee(function)
        self.top.calls += frame.f_trace is None
        return self.on_event

    def on_event(self, _frame: types.FrameType, event: str, _: object) -> None:
        if event == "return":
            self.top = self.top.caller

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        self.top.callee(function).calls += 1

    def finish(self) -> None:
        stack = [self.root]
        while stack:
            if stack[-1].callees:
                number, callee = stack[-1].callees.popitem()
                self.log.write(self.thread, f"tally\t{number}\t{callee.calls}")
                stack.append(callee)
            elif stack.pop() is not self.root:
                self.log.write(self.thread, "return\t0")
