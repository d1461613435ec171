"""Logging each call, with its data and its exceptions."""

from __future__ import annotations

import gc
import sys
import types
from _io import _IOBase
from dis import opname

from .base_tracer import ProcessState, Tracer
from .catching import Flight
from .functions import RETURNS, Function
from .kinds import name_of
from .labels import describe, describe_exception
from .variables import Frames
from .write_back import EVERY_FRAME_IS_COPIED, LOCALS_ARE_A_COPY, Refresher, has_cells, refreshing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .recursion_limit import TraceFunction

UNSEEN: Any = object()
MOST_FRAMES_TO_A_HANDLER = 8


class Recorder(Tracer):
    """A helper that is called very often goes quiet, since it will not be shown."""

    def __init__(self, run: ProcessState) -> None:
        super().__init__(run)
        # Each logged frame, with its function, its first values, and whether it has data.
        self.stack: list[tuple[Any, Function, str, bool]] = []
        self.most_data_calls = run.settings.most_data_calls
        self.frames = Frames(run.data, self.thread)
        self.lines = run.line_room and run.line_room.for_thread(self.frames, self.stack)
        self.flights: dict[int, Flight] = {}  # The last exception in each frame.
        # The last exception to end a logged call, and where the log then stood.
        self.escaped: Flight | None = None
        self.escaped_at = 0
        self.last_printed = (0, 0)

    def line(self) -> int:
        """Where the innermost logged call stands, or else the main file."""
        if self.stack:
            return self.stack[-1][0].f_lineno or 0
        frame: types.FrameType | None = sys._getframe()
        main_file = self.run.functions.files.main_file
        while frame and (frame.f_code.co_filename != main_file or self.known.get(id(frame.f_code))):
            frame = None if frame is self.run.outermost else frame.f_back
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
            if EVERY_FRAME_IS_COPIED and has_cells(frame.f_code):
                _refresher = Refresher(frame)
            return None
        if function.needs_refreshing:
            _refresher = Refresher(frame)
        frame.f_trace_lines = False
        function.starts += 1
        is_logged = (function.running or not function.is_quiet) and self.admits(function, frame)
        lines = self.lines if self.lines and self.lines.has_room_for(function) else None
        function.running += 1
        if not (is_logged or lines):
            return self.wrapped(frame, function, self.on_quiet_event)
        if self.work.statements_started:
            self.log_work()
        if self.flights:
            self.notice_short_handler(frame)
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
        has_data = lines is not None or (
            function.starts <= self.most_data_calls and self.run.data.has_room_for(function)
        )
        self.stack.append((frame, function, values, has_data))
        if has_data:
            self.frames.report(self.stack, frame)
        self.log.write(self.thread, f"{kind}\t{function.number}\t{line}{values}")
        if lines:
            return self.wrapped(frame, function, lines.following(frame, function, self.on_event))
        if function.counted or function.needs_refreshing:
            return self.wrapped(frame, function, self.on_event)
        return self.on_event

    def wrapped(
        self, frame: types.FrameType, function: Function, inner: TraceFunction
    ) -> TraceFunction:
        if function.counted:
            inner = self.work.counting(frame, function.counted, inner, passes_lines_on=True)
        return refreshing(inner) if function.needs_refreshing else inner

    def log_work(self) -> None:
        self.log.write(self.thread, f"work\t{self.work.take()}")

    def follow_lines(self, frame: types.FrameType, is_wanted: bool) -> None:
        """Counting work and logging lines need them in any case."""
        function = self.known.get(id(frame.f_code))
        frame.f_trace_lines = is_wanted or bool(self.lines or function and function.counted)

    def on_event(self, frame: types.FrameType, event: str, value: Any) -> None:
        # A generator that a debugger has resumed still has this function, but is not on our stack.
        if not self.stack or self.stack[-1][0] is not frame:
            return
        if event != "return":
            return (
                self.on_exception(frame, value[1]) if event == "exception" else self.on_line(frame)
            )
        if self.work.statements_started:
            self.log_work()
        _, function, values, has_data = self.stack[-1]
        place, line = frame.f_lasti, frame.f_lineno or 0
        flight = self.flights.pop(id(frame), None) if self.flights else None
        if place in function.returns:
            if flight:
                self.catch(frame, flight)
            result = describe(value) if value is not None or function.gives_results else ""
            record = f"return\t{line}\t{result}"
        else:
            record = self.other_ending(frame, function, values, value, flight)
        # A generator is known not to have run if its closing directly follows its resumption.
        if has_data and not record.startswith("close"):
            self.frames.report(self.stack, frame, value)
        self.log.write(self.thread, record)
        if has_data or len(self.stack) <= self.frames.waiting + 1:
            self.frames.leave(len(self.stack))
        self.stack.pop()
        function.running -= 1
        if place not in function.returns and record.startswith("raise"):
            self.let_out(frame, flight)

    def other_ending(
        self,
        frame: types.FrameType,
        function: Function,
        values: str,
        value: object,
        flight: Flight | None,
    ) -> str:
        place, line = frame.f_lasti, frame.f_lineno or 0
        if value is not None or place in function.pauses and not (flight and flight.place == place):
            self.run.paused[id(frame)] = values
            frame.f_trace_lines = False
            yielded = describe_async_yield(value) if function.awaits else describe(value)
            return f"yield\t{line}\t{yielded}"
        if flight and flight.closes_generator:
            return f"close\t{line}"
        return f"raise\t{line}\t{flight.text if flight else ''}"

    def on_quiet_event(self, frame: types.FrameType, event: str, value: Any) -> None:
        if event == "return" and (function := self.known[id(frame.f_code)]):
            function.running -= 1
        if self.escaped or self.flights:
            self.on_outer_event(frame, event, value)

    def let_out(self, frame: types.FrameType, flight: Flight | None) -> None:
        """An exception has ended a logged call. The code outside all functions may catch it."""
        self.escaped, self.escaped_at = flight, self.log.memory.tell()
        caller = frame.f_back
        last = self.stack[-1][0] if self.stack else self.run.outermost
        while caller is not None and caller is not last:
            if caller.f_trace is None and self.run.functions.files.lines_of(
                caller.f_code.co_filename
            ):
                caller.f_trace, caller.f_trace_lines = self.on_outer_event, False
            caller = caller.f_back

    def on_outer_event(self, frame: types.FrameType, event: str, value: Any) -> None:
        """For a frame that is not logged, but may catch what a logged one has let out."""
        if event == "exception" and self.escaped:
            self.on_exception(frame, value[1], is_logged=False)
        elif event == "line":
            self.on_line(frame)
        elif event == "return" and (flight := self.flights.pop(id(frame), None)):
            if has_returned(frame):
                self.catch(frame, flight)

    def on_exception(
        self, frame: types.FrameType, error: BaseException, is_logged: bool = True
    ) -> None:
        flight = Flight(error, frame, self.run.functions.files)
        has_just_escaped = self.escaped_at == self.log.memory.tell()
        flight.is_told = has_just_escaped or bool(
            self.escaped and self.escaped.identity == flight.identity
        )
        # A bare `raise` is not reported, so only the caller sees which exception it let out.
        if has_just_escaped and not (self.escaped and self.escaped.text == flight.text):
            self.log.write(self.thread, f"exception\t{flight.text}")
        self.escaped_at = 0
        if is_logged or flight.is_told:
            self.notice_short_handler(frame)
            self.flights[id(frame)] = flight
            self.follow_lines(frame, not flight.is_over)
        if is_logged and not (flight.is_told or flight.is_signal or flight.is_over):
            self.throw(frame, flight)

    def on_line(self, frame: types.FrameType) -> None:
        flight = self.flights.get(id(frame))
        if flight and flight.is_over:
            self.follow_lines(frame, self.may_keep_a_file_open(frame))
        elif flight and flight.is_caught_at(frame.f_lineno):
            self.catch(frame, flight)
        elif flight and flight.is_signal and not flight.is_told and not flight.handler:
            flight.is_over = True
            self.follow_lines(frame, False)

    def notice_short_handler(self, traced: types.FrameType | None) -> None:
        """A frame that does anything on the line of an `except` has caught its exception there."""
        frame: types.FrameType | None = sys._getframe()
        for _ in range(MOST_FRAMES_TO_A_HANDLER):
            flight = self.flights.get(id(frame))
            if (
                frame
                and flight
                and flight.is_in_a_short_handler()
                and frame.f_lineno == flight.handler
            ):
                return self.catch(frame, flight, traced)
            frame = frame and frame.f_back

    def throw(self, frame: types.FrameType, flight: Flight) -> None:
        flight.is_told = True
        self.tell("throw", frame, flight.line, flight.text, frame)

    def catch(
        self, frame: types.FrameType, flight: Flight, traced: types.FrameType | None = None
    ) -> None:
        if not flight.is_over and (flight.is_told or flight.handler):
            if not flight.is_told:
                self.throw(frame, flight)
            self.tell(
                "catch", frame, flight.handler or frame.f_lineno, flight.text, traced or frame
            )
            self.escaped = None
        flight.is_over = True
        self.follow_lines(frame, self.may_keep_a_file_open(frame))

    def may_keep_a_file_open(self, frame: types.FrameType) -> bool:
        """Python's copy of the variables outlives a change, unless each line renews that copy."""
        function = self.known.get(id(frame.f_code))
        if not LOCALS_ARE_A_COPY or not function or function.holds_its_locals:
            return False
        return any(issubclass(type(it), _IOBase) for it in frame.f_locals.values())

    def tell(
        self, kind: str, frame: types.FrameType, line: int, text: str, traced: types.FrameType
    ) -> None:
        function = self.known.get(id(frame.f_code))
        is_in_main_file = frame.f_code.co_filename == self.run.functions.files.main_file
        if self.stack and self.stack[-1][3] and self.run.data.has_spare_step():
            self.frames.report(self.stack, traced)
        number, line = (function.number, line) if function else ("", line * is_in_main_file)
        self.log.write(self.thread, f"{kind}\t{number}\t{line}\t{text}")

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        if not self.admits(function, sys._getframe()):
            return
        function.starts += 1
        if self.work.statements_started:
            self.log_work()
        opening = f"cached\t{function.number}\t{self.line()}{function.values(variables)}"
        stand_in = types.SimpleNamespace(f_locals=variables)
        has_data = function.starts <= self.most_data_calls
        self.stack.append((stand_in, function, "", has_data))
        for record in opening, f"return\t0\t{describe(result)}":
            if has_data:
                self.frames.report(self.stack, stand_in)  # type: ignore[arg-type]
            self.log.write(self.thread, record)
        self.frames.leave(len(self.stack))
        self.stack.pop()

    def end_lost_calls(self, error: BaseException, lines: Mapping[int, int]) -> bool:
        """Ends the open calls that the error has left, and tells whether there were any.

        `lines` has the line of each frame in its traceback, by the frame's address.
        """
        # The deepest call may have failed as it started, before it got a line in the traceback.
        if not self.stack or not all(id(frame) in lines for frame, *_ in self.stack[:-1]):
            return False
        while self.stack:
            line = lines.get(id(self.stack.pop()[0]), 0)
            self.log.write(self.thread, f"raise\t{line}\t{describe_exception(error)}")
        return True

    def before_output(self) -> None:
        if self.flights:
            self.notice_short_handler(None)
        line = self.line()
        if self.last_printed != (self.log.memory.tell(), line):
            is_worth_data = self.stack and (self.stack[-1][3] or not self.stack[-1][1].recurses)
            if is_worth_data and self.run.data.has_spare_step():
                self.frames.report(self.stack, None)
            self.log.write(self.thread, f"print\t{line}")
            self.last_printed = (self.log.memory.tell(), line)


def has_returned(frame: types.FrameType) -> bool:
    return opname[frame.f_code.co_code[frame.f_lasti]] in RETURNS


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
