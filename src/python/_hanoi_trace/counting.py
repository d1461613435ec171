"""Counting calls, in room that grows with the depth and not with their number."""

from __future__ import annotations

import types

from .base_tracer import ProcessState, Tracer
from .functions import Function
from .write_back import EVERY_FRAME_IS_COPIED, Refresher, has_cells, refreshing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .recursion_limit import TraceFunction


class Tally:
    """All the calls that have the same functions on the stack."""

    def __init__(self, caller: Tally | None) -> None:
        self.caller = caller or self
        self.callees: dict[Function, Tally] = {}
        self.calls = self.work = 0

    def callee(self, function: Function) -> Tally:
        return self.callees.get(function) or self.callees.setdefault(function, Tally(self))


class CallCounter(Tracer):
    def __init__(self, run: ProcessState) -> None:
        super().__init__(run)
        self.root = self.top = Tally(None)
        self.in_frame = self.on_event  # Binding the method anew for each call would take time.

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        self.countdown -= 1
        if self.countdown < 0:
            self.check_depth(frame, self.on_call)
        function = self.known.get(id(frame.f_code)) or self.run.functions.of_frame(frame)
        needs_refreshing = EVERY_FRAME_IS_COPIED and has_cells(frame.f_code)
        if needs_refreshing:
            _refresher = Refresher(frame)
        if function is None:
            return None
        frame.f_trace_lines = False
        function.starts += 1
        top, work = self.top, self.work
        # This is `work.take()`, written out here and below, since it runs twice for every call.
        if work.statements_started:
            top.work += work.statements_started
            work.statements_started = 0
        top = self.top = top.callees.get(function) or top.callee(function)
        if frame.f_trace is None:  # Otherwise it is a generator that resumes.
            top.calls += 1
        trace: TraceFunction = self.in_frame
        if function.counted:
            trace = work.counting(frame, function.counted, trace, passes_lines_on=False)
        return refreshing(trace) if needs_refreshing else trace

    def on_event(self, _frame: types.FrameType, event: str, _: object) -> None:
        if event == "return":
            top, work = self.top, self.work
            if work.statements_started:
                top.work += work.statements_started
                work.statements_started = 0
            self.top = top.caller

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        self.top.callee(function).calls += 1

    def finish(self) -> None:
        stack = [self.root]
        while stack:
            if stack[-1].callees:
                function, callee = stack[-1].callees.popitem()
                record = f"tally\t{function.number}\t{callee.calls}\t{callee.work}"
                self.log.write(self.thread, record)
                stack.append(callee)
            elif stack.pop() is not self.root:
                self.log.write(self.thread, "return\t0")
