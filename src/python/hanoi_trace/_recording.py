"""A finished recording, and its views."""

from __future__ import annotations

from typing import Any

from . import _command

NO_CALLS = (
    "None of your own functions was called. "
    "Trace a call, as in fib(5), and use a generator up, as in list(walk(tree))."
)


class Recording:
    """The log is read once a view is wanted, so that no error of ours hides the function's own."""

    def __init__(self, facts: dict[str, Any], log_and_output: bytes) -> None:
        self._facts, self._bytes = facts, log_and_output
        self._calls_by_depth: list[int] | None = None

    def calls_by_depth(self) -> list[int]:
        if self._calls_by_depth is None:
            self._calls_by_depth, self._bytes = _command.ask("recording", self._facts, self._bytes)
        return self._calls_by_depth or []

    def view(self, command: str, options: list[str]) -> tuple[bytes, str]:
        """What the command prints, and its hints."""
        if not self.calls_by_depth():
            raise _command.Error(NO_CALLS)
        return _command.run([command, "-", *options], self._bytes)
