"""The log of a run."""

from __future__ import annotations

import mmap
import os
import sys

from .settings import Settings

if sys.platform == "linux":
    import fcntl
    from termios import FIONREAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

# Far from the numbers that the program's own files get.
FIRST_OWN_DESCRIPTOR = 100
MARKS_SPELLED_OUT = {0: "\\0", **{code: f"\\x{code:02}" for code in range(1, 6)}}


class Log:
    """The records of a run. Each way of running a program keeps them in its own way."""

    def __init__(self, settings: Settings, memory: mmap.mmap) -> None:
        self.most_bytes, self.memory = settings.most_log_bytes, memory
        self.printed = "0"
        # Measuring the output takes a sixth of the time, and only these make it needed each time.
        self.has_other_writers = False
        self.is_closed = False

    def measure_output(self) -> None:
        pass

    def write(self, thread: object, record: str) -> None:
        if self.is_closed:
            return
        if self.has_other_writers:
            self.measure_output()
        line = f"{thread}\t{self.printed}\t{record}\n".encode()
        while not self.is_closed:
            try:
                self.memory.write(line)
                return
            except ValueError:
                self.grow()

    def grow(self) -> None:
        raise NotImplementedError

    def is_half_full(self) -> bool:
        return self.memory.tell() > self.most_bytes // 2

    def is_a_quarter_full(self) -> bool:
        return self.memory.tell() > self.most_bytes // 4

    def tell_own_time(self, seconds: float) -> None:
        pass

    def stop(self, limit: str) -> None:
        """The run has reached this limit."""
        raise NotImplementedError


class FileLog(Log):
    """A mapped file, so that every record survives a crash and none costs a write."""

    def __init__(self, settings: Settings) -> None:
        with open(settings.log, "r+b") as file:
            super().__init__(settings, mmap.mmap(file.fileno(), 0))
        self.output, self.own_time = OutputGauge(settings.output), settings.own_time

    def measure_output(self) -> None:
        try:
            self.printed = str(self.output.length())
        except OSError:  # The program has closed files that are not its own.
            pass

    def grow(self) -> None:
        if len(self.memory) >= self.most_bytes:
            os._exit(1)
        self.memory.resize(min(4 * len(self.memory), self.most_bytes))

    def tell_own_time(self, seconds: float) -> None:
        try:
            with open(self.own_time, "r+b") as file:
                file.write(b"%12.3f" % seconds)
        except OSError:  # The program has used up its files, say.
            pass

    def stop(self, limit: str) -> NoReturn:
        self.write(0, f"stop\t{limit}")
        os._exit(1)


class OutputGauge:
    """Tells how much the program has printed: what is in the file, and what still waits for it."""

    def __init__(self, path: str) -> None:
        file = os.open(path, os.O_RDONLY)
        self.file, self.pipe = own_copy(file), own_copy(1)
        os.close(file)
        self.stored = 0

    def length(self) -> int:
        while True:
            stored_before, waiting = self.stored, self.waiting()
            self.stored = os.lseek(self.file, 0, os.SEEK_END)
            if self.stored == stored_before:
                return self.stored + waiting

    def waiting(self) -> int:
        if sys.platform == "linux":
            return int.from_bytes(fcntl.ioctl(self.pipe, FIONREAD, bytes(4)), sys.byteorder)
        return 0


def own_copy(descriptor: int) -> int:
    if sys.platform == "linux":
        return fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, FIRST_OWN_DESCRIPTOR)
    return os.dup(descriptor)


def one_line(text: str) -> str:
    """Text as a field of a record."""
    return (
        text.encode("utf-8", "replace")
        .decode()
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .translate(MARKS_SPELLED_OUT)
    )
