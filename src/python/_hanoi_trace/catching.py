"""Telling where an exception is caught.

Python reports only that one has reached a frame. So the lines that it runs next are followed,
and their place in the syntax tells a handler's body from a test that fails or a `finally`.
"""

from __future__ import annotations

import types

from .files import Files
from .labels import describe_exception
from .syntax import Clause


class Flight:
    """An exception that has reached a frame."""

    def __init__(self, error: BaseException, frame: types.FrameType, files: Files) -> None:
        # A new exception may get the address of one that has just died.
        self.text, self.identity = describe_exception(error), (id(error), id(type(error)))
        self.files, self.file, self.line = files, frame.f_code.co_filename, frame.f_lineno or 0
        self.closes_generator = type(error) is GeneratorExit
        # A loop or an `await` ends with one of these, and its frame may pause at the same place.
        self.is_signal = issubclass(type(error), (StopIteration, StopAsyncIteration))
        self.place = None if self.is_signal else frame.f_lasti
        self.is_over = self.closes_generator
        self.is_told = False
        self.handler = 0  # The last `except` that was tried, or the `with` that has swallowed it.
        self.tried: Clause | None = None

    def is_caught_at(self, line: int) -> bool:
        """Takes note of the next line that the frame runs, and tells if that shows a catch."""
        syntax = self.files.syntax_of(self.file)
        for handler in syntax.handlers:
            if line in handler.heading:
                self.handler, self.tried = handler.line, handler
                return False
        if self.tried and line in self.tried.body:
            return True
        if any(line in it.body and self.line not in it.body for it in syntax.finallies):
            self.handler, self.tried = 0, None
            return False
        guards = [it for it in syntax.withs if self.line in it.body]
        # On its way out, an exception passes the heading of each `with` and `try` around it.
        around = guards + [it for it in syntax.tries if self.line in it.body]
        if self.is_in_a_short_handler():
            return all(line not in it.heading for it in guards)
        if guards and line not in guards[-1].body and all(line not in it.heading for it in around):
            self.handler = guards[-1].line
            return True
        return False

    def is_in_a_short_handler(self) -> bool:
        """Whether the last `except` has its body on the same line, which is not reported again."""
        return bool(self.tried and self.tried.is_on_one_line)
