"""Counting how often chosen statements start, from Python's reports of the lines that it runs."""

from __future__ import annotations

import dis
import types
from threading import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .recursion_limit import TraceFunction


class Statement:
    """One of those that are counted, in the code of the function that holds it."""

    def __init__(self, lines: range, start: int | None) -> None:
        self.lines = lines
        # The instruction at which it starts again if it is all that a loop runs.
        self.start = start


class Work:
    """That of the calling thread, since it was last taken."""

    def __init__(self) -> None:
        self.statements_started = 0
        self.first_thread = get_ident()

    def admit_this_thread(self) -> None:
        """A count for each thread is much slower, so it is kept only once there are several."""
        if get_ident() != self.first_thread:
            self.__class__ = WorkOfThreads

    def take(self) -> int:
        count, self.statements_started = self.statements_started, 0
        return count

    def counting(
        self,
        frame: types.FrameType,
        statements: dict[int, list[Statement]],
        inner: TraceFunction,
        passes_lines_on: bool,
    ) -> TraceFunction:
        """A frame's trace function that counts, and passes the events on to `inner`.

        Python reports a line again when a loop comes back to it, and when a statement of several
        lines does. So a statement starts only where the line before lies outside it.
        """
        last_line = 0 if frame.f_trace is None else frame.f_lineno
        frame.f_trace_lines = True

        def on_event(frame: types.FrameType, event: str, value: Any) -> TraceFunction:
            nonlocal last_line
            if event == "line":
                line = frame.f_lineno
                if line in statements:
                    for it in statements[line]:
                        if last_line not in it.lines or frame.f_lasti == it.start:
                            self.statements_started += 1
                last_line = line
                if not passes_lines_on:
                    return on_event
            inner(frame, event, value)
            return on_event

        return on_event


class WorkOfThreads(Work):
    def key(self) -> str:
        return "statements_started" if get_ident() == self.first_thread else str(get_ident())

    @property
    def statements_started(self) -> int:
        return int(vars(self).get(self.key(), 0))

    @statements_started.setter
    def statements_started(self, count: int) -> None:
        vars(self)[self.key()] = count


def take_lines_of(file: str, chosen: list[str]) -> set[int]:
    """Removes this file's statements from those chosen, and gives their first lines."""
    own = [it for it in chosen if it.split("\t", 3)[3] == file]
    chosen[:] = [it for it in chosen if it not in own]
    return {int(it.partition("\t")[0]) for it in own}


def statements_in(code: types.CodeType, file: str, chosen: list[str]) -> dict[int, list[Statement]]:
    """The chosen statements that this function holds itself, by each of their lines."""
    found: dict[int, list[Statement]] = {}
    for first, last, is_a_while_loop, its_file in (it.split("\t", 3) for it in chosen):
        lines = range(int(first), int(last) + 1)
        if its_file != file or code.co_name == "<lambda>" or code.co_firstlineno > lines[0]:
            continue
        starts = [offset for offset, line in dis.findlinestarts(code) if line in lines]
        # A while loop comes back to its start without starting again.
        statement = Statement(lines, starts[0] if starts and is_a_while_loop == "0" else None)
        for line in lines if starts else ():
            found.setdefault(line, []).append(statement)
    return found
