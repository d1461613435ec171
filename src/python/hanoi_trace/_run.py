"""A traced call: its result, and its views."""

from __future__ import annotations

import os
import sys
from typing import Any, Generic, TypeVar

from . import _display
from ._cells import shell
from ._command import Error
from ._options import FOR_THE_RECORDER, Options, parse
from ._recording import NO_CALLS, Recording

Result = TypeVar("Result")

# Only `slides` makes these.
SLIDE_FORMATS = ("html", "htm", "gif", "beamer")


class Run(Generic[Result]):
    """`value` is the result. `print(run)` gives the text trace, and a notebook shows the player."""

    def __init__(self, value: Result, recording: Recording, options: Options) -> None:
        self.value = value
        self._recording, self._options = recording, options

    def save(self, path: str | os.PathLike[str], options: str = "") -> None:
        """Writes a file in the format that its ending names, as `-o` does.

        `options` are those of the command line, and may start with a command:
        `run.save("stack.png", "stack --at-call 3")`.
        """
        chosen = parse(options)
        for name in FOR_THE_RECORDER:
            if chosen.values_of(name):
                raise Error(f"{name} settles what is recorded, so give it to %trace")
        self._save(os.fspath(path), chosen)

    def _save(self, path: str, options: Options) -> None:
        formats = options.values_of("--format") or [os.path.splitext(path)[1][1:].lower()]
        is_slides = formats[-1] in SLIDE_FORMATS
        command = options.command or ("slides" if is_slides else _display.usual_command(options))
        own_names = (name for name, _ in options.given)
        # A recording keeps its lines unasked, and no other format of `trace` has any.
        unused = ["--every"] if command == "trace" else []
        inherited = self._options.words_for(command, "--format", "--output", *unused, *own_names)
        _, hints = self._recording.view(
            command, [*inherited, *options.words("--output"), f"--output={path}"]
        )
        print(hints, end="", file=sys.stderr)

    def __str__(self) -> str:
        if not self._recording.calls_by_depth():
            return NO_CALLS
        return _display.text(self._recording, self._options).rstrip("\n")

    def __repr__(self) -> str:
        try:
            return str(self)
        except Error as error:
            return str(error)

    def _repr_mimebundle_(
        self, include: object = None, exclude: object = None
    ) -> dict[str, Any] | None:
        if shell() and "text/html" not in shell().display_formatter.active_types:
            return None
        try:
            return _display.bundle(self._recording, self._options)
        except Error as error:
            return {"text/plain": str(error)}
