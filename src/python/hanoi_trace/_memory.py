"""Where the log and the output go when a call is recorded in this process."""

from __future__ import annotations

import mmap
from typing import Any, Callable, TextIO

from _hanoi_trace import threads
from _hanoi_trace.log import Log
from _hanoi_trace.settings import Settings

from . import _command


class MemoryLog(Log):
    """At a limit it ends the recording, and lets the function go on."""

    def __init__(self, settings: Settings) -> None:
        # Only the pages that are written take room.
        super().__init__(settings, mmap.mmap(-1, settings.most_log_bytes))
        self.limit: str | None = None
        self.on_stop: Callable[[], None] = lambda: None

    def grow(self) -> None:
        self.stop("log")

    def stop(self, limit: str) -> None:
        self.limit, self.is_closed = self.limit or limit, True
        self.on_stop()


class Output:
    """Stands in for standard output. What is printed goes there, and into the recording too."""

    def __init__(self, run: threads.TracedProcess, stream: TextIO) -> None:
        self._run, self._stream, self._most_bytes = run, stream, _command.about()["most_output"]
        self.printed = bytearray()

    def write(self, text: str) -> int:
        tracer, log = self._run.tracer(), self._run.log
        if tracer is not None and not log.is_closed and isinstance(text, str):
            tracer.before_output()
            self.printed += text.encode(errors="replace")
            log.printed = str(len(self.printed))
            if len(self.printed) > self._most_bytes:
                log.stop("output")
        return self._stream.write(text)

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
