"""Counting calls, in room that grows with the depth and not with their number."""

from __future__ import annotations

import types

from .base_tracer import ProcessState, Tracer
from .functions import Function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .recursion_limit import TraceFunction


class Tally:
    """All the calls that have the same functions on the stack."""

    def __init__(self, caller: Tally | None) -> None:
        self.caller = caller or self
        self.callees: dict[str, Tally] = {}
        self.calls = self.work = 0

    def callee(self, function: Function) -> Tally:
        return self.callees.get(function.number) or self.callees.setdefault(
            function.number, Tally(self)
        )


class CallCounter(Tracer):
    def __init__(self, run: ProcessState) -> None:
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
        if self.work.count:
            self.top.work += self.work.take()
        self.top = self.top.callee(function)
        self.top.calls += frame.f_trace is None
        if function.counted:
            return self.work.counting(frame, function.counted, self.on_event, passes_lines_on=False)
        return self.on_event

    def on_event(self, _frame: types.FrameType, event: str, _: object) -> None:
        if event == "return":
            if self.work.count:
                self.top.work += self.work.take()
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
                self.log.write(self.thread, f"tally\t{number}\t{callee.calls}\t{callee.work}")
                stack.append(callee)
            elif stack.pop() is not self.root:
                self.log.write(self.thread, "return\t0")
