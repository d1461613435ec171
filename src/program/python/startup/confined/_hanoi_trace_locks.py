"""The locks of `multiprocessing`, kept in the temporary folder.

The system keeps them in /dev/shm, where submissions could pass each other files.
"""

from __future__ import annotations

import fcntl
import os
import sys
import threading
import time
from importlib import import_module
from typing import Any

RECURSIVE_LOCK = 0
NAP = 0.0005


def adapt_multiprocessing() -> None:
    vars(import_module("_multiprocessing")).update(SemLock=FileSemaphore, sem_unlink=lambda _: None)
    import_module("multiprocessing.heap").Arena._dir_candidates = []
    # The fork server needs a socket. Spawning differs from it only in speed.
    package: Any = sys.modules["multiprocessing"]
    default = package.context._default_context
    if default._default_context.get_start_method() == "forkserver":
        default._default_context = package.get_context("spawn")


class FileSemaphore:
    """A number in a file. It has the members of `_multiprocessing.SemLock`."""

    SEM_VALUE_MAX = 2**31 - 1

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, _unlink: bool) -> None:
        self.attach(os.path.join(os.environ["TMPDIR"], name.strip("/")), kind, maxvalue)
        with open(self.handle, "x") as file:
            file.write(str(value))

    def attach(self, path: str, kind: int, maxvalue: int) -> None:
        self.handle, self.kind, self.maxvalue, self.name = path, kind, maxvalue, None
        self.held, self.holder = 0, 0

    @classmethod
    def _rebuild(cls, handle: str, kind: int, maxvalue: int, _name: None) -> FileSemaphore:
        semaphore = cls.__new__(cls)
        semaphore.attach(handle, kind, maxvalue)
        return semaphore

    def add(self, step: int) -> int:
        """Gives the earlier value. A step that would take it out of its range is not made."""
        with open(self.handle, "r+") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            value = int(file.read())
            if 0 <= value + step <= self.maxvalue:
                file.seek(0)
                file.write(f"{value + step:10}")
                file.flush()
            fcntl.flock(file, fcntl.LOCK_UN)  # A child that was forked meanwhile has the file too.
        return value

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        deadline = float("inf") if timeout is None else time.monotonic() + timeout
        while not (self.kind == RECURSIVE_LOCK and self._is_mine()) and self.add(-1) == 0:
            if not block or time.monotonic() >= deadline:
                return False
            time.sleep(NAP)
        self.held, self.holder = self.held + 1, threading.get_ident()
        return True

    def release(self) -> None:
        self.held -= 1
        if not (self.kind == RECURSIVE_LOCK and self.held) and self.add(1) == self.maxvalue:
            raise ValueError("semaphore or lock released too many times")

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self.release()

    def _count(self) -> int:
        return self.held

    def _is_mine(self) -> bool:
        return self.held > 0 and self.holder == threading.get_ident()

    def _get_value(self) -> int:
        return self.add(0)

    def _is_zero(self) -> bool:
        return self.add(0) == 0

    def _after_fork(self) -> None:
        self.held = 0
