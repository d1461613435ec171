"""Logging a step before each statement. docs/recorders.md gives the rules."""

from __future__ import annotations

import sys
import types

from .functions import Function
from .statements import Instructions, Statement, statements_of
from .write_back import EVERY_FRAME_IS_COPIED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .base_tracer import ProcessState
    from .recursion_limit import TraceFunction
    from .variables import Frames

LAST_ROOT = -1


class LineRoom:
    """How many more lines may be logged, in all threads. It is -1 once the log has said so."""

    def __init__(self, run: ProcessState) -> None:
        self.files, self.log = run.functions.files, run.log
        self.most, self.root = map(int, run.settings.lines.split())
        # Outside the functions that may be shown, and inside them.
        self.left = [self.most, self.most]
        self.numbered_calls = 0
        self.numbered_starts: dict[Function, int] = {}
        self.statements: dict[str, list[Statement]] = {}
        self.instructions: dict[Function, Instructions] = {}
        # Python 3.12 reports instructions only if a frame has asked for them beforehand.
        sys._getframe().f_trace_opcodes = sys.version_info[:2] == (3, 12)

    def count_call(self, function: Function) -> None:
        """The root gets the whole room."""
        earlier = self.numbered_calls
        if function.recurses or function.is_chosen:
            self.numbered_calls += function.starts - self.numbered_starts.get(function, 0)
            self.numbered_starts[function] = function.starts
        may_be_last = self.root == LAST_ROOT and not function.running and function.may_be_shown()
        if may_be_last or earlier < self.root <= self.numbered_calls:
            self.left[True] = self.most

    def leave_out(self, function: Function) -> None:
        """Python would change the function's `locals()` at each line that it reports."""
        if function.starts == 1:
            name = function.code.co_name
            self.log.write(
                0, f"note\t{name} calls locals(), so its lines need Python 3.11 or later"
            )

    def for_thread(self, frames: Frames, stack: Sequence[tuple[Any, Function, str, bool]]) -> Lines:
        return Lines(self, frames, stack)

    def instructions_of(self, function: Function) -> Instructions:
        if function not in self.instructions:
            file = function.code.co_filename
            if file not in self.statements:
                self.statements[file] = statements_of(b"\n".join(self.files.lines_of(file)))
            self.instructions[function] = Instructions(function.code, self.statements[file])
        return self.instructions[function]


class Lines:
    """Those of one thread."""

    def __init__(
        self, room: LineRoom, frames: Frames, stack: Sequence[tuple[Any, Function, str, bool]]
    ) -> None:
        self.room, self.frames, self.stack = room, frames, stack
        # The outermost function on the stack that may be shown, and its index there.
        self.outermost: Function | None = None
        self.outermost_index = 0
        self.logged_up_to = 0

    def is_inside_shown(self) -> bool:
        index = self.outermost_index
        return index < len(self.stack) and self.stack[index][1] is self.outermost

    def has_room_for(self, function: Function) -> bool:
        """Takes each call as it starts."""
        self.room.count_call(function)
        is_inside = self.is_inside_shown()
        if not is_inside and function.may_be_shown():
            self.outermost, self.outermost_index, is_inside = function, len(self.stack), True
        if function.holds_its_locals and EVERY_FRAME_IS_COPIED:
            self.room.leave_out(function)
            return False
        return self.room.left[is_inside] >= 0 and (is_inside or function.code.co_name != "main")

    def following(
        self, frame: types.FrameType, function: Function, inner: TraceFunction
    ) -> TraceFunction:
        """A frame's trace function that logs statements, and passes the events on to `inner`."""
        instructions, is_inside = self.room.instructions_of(function), self.is_inside_shown()
        statement_at, unreported = instructions.statement_at, instructions.unreported_starts
        last_offset = frame.f_lasti
        last = None if frame.f_trace is None else statement_at.get(last_offset)
        frame.f_trace_lines = True
        # The data is logged as a call starts, and nothing runs between that and its first line.
        is_fresh = frame.f_trace is None
        self.logged_up_to = self.frames.data.log.memory.tell()

        def on_event(frame: types.FrameType, event: str, value: Any) -> None:
            nonlocal last, last_offset, is_fresh
            if event != "opcode":
                inner(frame, event, value)
            offset = frame.f_lasti
            if event == "return":
                frame.f_trace_opcodes = False
            elif event == "line" or event == "opcode" and offset in unreported:
                # From Python 3.12 on, this has no effect yet as the call starts.
                if unreported and not frame.f_trace_opcodes:
                    frame.f_trace_opcodes = True
                statement = statement_at.get(offset)
                if statement is None:
                    return
                # A line is also reported when a long statement or a comprehension comes back to it.
                has_turned = (
                    not instructions.has_columns and statement.is_a_loop and offset <= last_offset
                )
                is_leaving = last is not None and last.line in statement.guarded_lines
                if has_turned or statement is not last and not is_leaving:
                    objects_may_differ = not is_fresh and (
                        instructions.sets_shared_variables
                        or not instructions.has_columns
                        or not (last and has_set_only_variables(last, frame, function))
                    )
                    self.log(frame, statement, is_inside, objects_may_differ)
                last, last_offset, is_fresh = statement, offset, False

        return on_event

    def log(
        self,
        frame: types.FrameType,
        statement: Statement,
        is_inside: bool,
        objects_may_differ: bool,
    ) -> None:
        left, log = self.room.left, self.frames.data.log
        if left[is_inside] < 0 or not self.stack or self.stack[-1][0] is not frame:
            return
        if left[is_inside] == 0 or log.is_a_quarter_full():
            left[is_inside] = -1
            return log.write(self.frames.thread, "line\t0")
        left[is_inside] -= 1
        # Any call of the user's own code since the last line has left a record.
        is_whole_needed = objects_may_differ or log.memory.tell() != self.logged_up_to
        if is_whole_needed or not self.frames.report_only_variables(self.stack):
            self.frames.report(self.stack, frame)
        log.write(self.frames.thread, f"line\t{statement.line}\t{statement.column}")
        self.logged_up_to = log.memory.tell()


def has_set_only_variables(last: Statement, frame: types.FrameType, function: Function) -> bool:
    if last.counter and not function.holds_its_locals:
        return type(frame.f_locals.get(last.counter)) is int
    return last.only_sets_variables
