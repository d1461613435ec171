"""Telling where an exception is caught.

Python reports only that one has reached a frame. So the lines that it runs next are followed,
and their layout in the source tells a handler's body from a test that fails or a `finally`.
"""

from __future__ import annotations

import types

from .labels import describe_exception


class Flight:
    """An exception that has reached a frame."""

    def __init__(self, error: BaseException, frame: types.FrameType, source: list[bytes]) -> None:
        self.text, self.identity = describe_exception(error), id(error)
        self.line, self.source = frame.f_lineno or 0, source
        self.closes_generator = type(error) is GeneratorExit
        # A loop or an `await` ends with one of these, and its frame may pause at the same place.
        self.is_signal = issubclass(type(error), (StopIteration, StopAsyncIteration))
        self.place = None if self.is_signal else frame.f_lasti
        self.is_over = self.closes_generator
        self.is_told = False
        self.handler = 0  # The last `except` that was tried, or the `with` that has swallowed it.

    def is_caught_at(self, line: int) -> bool:
        """For each line that the frame runs."""
        if self.code(line).startswith(b"except"):
            self.handler = line
            return False
        around, around_raise = self.headings_around(line), self.headings_around(self.line)
        if self.handler and around[:1] == [self.handler]:
            return self.code(self.code_before(line)).endswith(b":")
        entered = [it for it in [line, *around] if it not in around_raise]
        if any(self.code(it).startswith(b"finally") for it in entered):
            self.handler = 0
            return False
        if self.is_in_a_short_handler():
            return True
        guards = [it for it in around_raise if self.code(it).startswith((b"with", b"async with"))]
        if guards and guards[0] not in [line, *around] and line not in around_raise:
            self.handler = guards[0]
            return True
        return False

    def is_in_a_short_handler(self) -> bool:
        """Whether the last `except` has its body on the same line, which is not reported again."""
        code = self.code(self.handler)
        return b":" in code and not code.endswith(b":")

    def code(self, line: int) -> bytes:
        return (
            self.source[line - 1].partition(b"#")[0].strip()
            if 0 < line <= len(self.source)
            else b""
        )

    def code_before(self, line: int) -> int:
        return next((it for it in range(line - 1, 0, -1) if self.code(it)), 0)

    def headings_around(self, line: int) -> list[int]:
        """The lines above it that are less and less indented."""
        headings: list[int] = []
        earlier = line if self.code(line) else 0
        while earlier and self.indent(line) and (earlier := self.code_before(earlier)):
            if self.indent(earlier) < self.indent(line) and not self.code(earlier).startswith(b")"):
                headings.append(line := earlier)
        return headings

    def indent(self, line: int) -> int:
        return len(self.source[line - 1]) - len(self.source[line - 1].lstrip())
