"""Recording one call in this process, and leaving the process as it was."""

from __future__ import annotations

import functools
import inspect
import mmap
import os
import sys
import threading
from typing import Any, Callable

from _hanoi_trace import kinds, threads
from _hanoi_trace.functions import Functions
from _hanoi_trace.hooks import Hooks
from _hanoi_trace.launch import log_failure
from _hanoi_trace.settings import NAMES, Settings

from . import _command
from ._cells import Cells, shell, text_of
from ._memory import MemoryLog, Output
from ._options import Options
from ._recording import Recording
from ._run import Run

CACHE = type(functools.lru_cache(maxsize=None)(len))

latest: Run[Any] | None = None


def last_run() -> Run[Any] | None:
    """The last run that was traced, even if it ended in an exception."""
    return latest


def record(
    options: Options,
    function: Callable[..., Any],
    arguments: tuple[Any, ...] = (),
    named: dict[str, Any] | None = None,
    main_file: str | None = None,
    namespace: dict[str, Any] | None = None,
) -> Run[Any]:
    """--work names lines of `main_file`. By default that and the globals are the function's."""
    __tracebackhide__ = True
    global latest
    own = inspect.unwrap(function)
    cells = Cells(file_of(function) if main_file is None else main_file)
    recorder = Recorder(
        options, cells, getattr(own, "__globals__", {}) if namespace is None else namespace
    )
    try:
        value = recorder.call(function, arguments, named or {})
    except BaseException as error:
        latest = Run(None, recorder.recording(error), options)
        if shell() and recorder.has_calls():
            sys.modules["IPython.display"].display(latest)
        raise
    latest = Run(value, recorder.recording(None), options)
    return latest


def file_of(function: Any) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return str(code.co_filename) if code else ""


class Recorder:
    def __init__(self, options: Options, cells: Cells, namespace: dict[str, Any]) -> None:
        self.options, self.cells, self.namespace = options, cells, namespace
        settings = settings_for(options, cells.main_file)
        self.log = MemoryLog(settings)
        self.log.on_stop = self.stop_tracing
        self.run = threads.TracedProcess(settings, Functions(self.log, cells, settings))
        self.hooks, self.output = Hooks(self.run), Output(self.run, sys.stdout)

    def call(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        __tracebackhide__ = True
        trace, trace_for_threads = sys.gettrace(), vars(threading)["_trace_hook"]
        self.run.outermost = sys._getframe()
        self.log.write(0, "start")
        try:
            self.hooks.install(stdout=self.output)
            function = self.watch_caches(function)
            threading.settrace(self.run.start_thread)
            sys.settrace(self.run.start_thread)
            return function(*arguments, **named)
        finally:
            sys.settrace(None)
            self.log.is_closed = True
            threading.settrace(trace_for_threads)
            self.hooks.remove()
            self.restore_caches()
            self.run.outermost = None
            sys.settrace(trace)

    def watch_caches(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A cache from an earlier cell was made before we could watch it."""
        for name, cache in list(self.namespace.items()):
            if (
                type(cache) is CACHE
                and (watcher := self.hooks.watched(cache, cache.__wrapped__)) is not cache
            ):
                self.namespace[name] = functools.update_wrapper(watcher, cache)
                function = watcher if function is cache else function
        return function

    def restore_caches(self) -> None:
        for name, value in list(self.namespace.items()):
            watcher, cache = self.hooks.caches.get(id(value), (None, None))
            if watcher is not cache:
                if not hasattr(cache, "__wrapped__"):
                    functools.update_wrapper(cache, watcher.__wrapped__)
                self.namespace[name] = cache

    def has_calls(self) -> bool:
        return any(function and function.starts for function in self.run.functions.known.values())

    def stop_tracing(self) -> None:
        """With no trace function to guard it, the recursion limit must be the real one again."""
        sys.settrace(None)
        limit, tracer = self.run.limit, self.run.tracer()
        limit.has_spare_room = False
        try:
            limit.set_real(limit.value + (tracer.overhead if tracer else 0))
        except RecursionError:  # The function is at its limit already.
            pass

    def recording(self, error: BaseException | None) -> Recording:
        self.log.is_closed, self.log.on_stop = False, lambda: None
        is_interrupted = isinstance(error, KeyboardInterrupt)
        if error is not None and not is_interrupted:
            log_failure(self.run, error)
        self.log.is_closed = True
        log = self.log.memory[: self.log.memory.tell()]
        self.log.memory = mmap.mmap(-1, 1)
        self.run.data.heap.stop_pinning()
        kinds.IDENTITIES.clear()
        self.cells.lines_of(self.cells.main_file)
        facts = {
            "main_file": self.cells.name_of(self.cells.main_file),
            "sources": self.cells.sources_by_name(),
            "functions": self.options.items_of("--function"),
            "counts_work": bool(self.options.values_of("--work")),
            "limit": self.log.limit,
            "is_interrupted": is_interrupted,
            "log_bytes": len(log),
        }
        return Recording(facts, log + self.output.printed)


def settings_for(options: Options, main_file: str) -> Settings:
    values = {**dict.fromkeys(NAMES, ""), **_command.about()["variables"]}
    values["FUNCTIONS"] = " ".join(it.rpartition(".")[2] for it in options.items_of("--function"))
    for item in options.items_of("--work"):
        file, _, line = item.rpartition(":")
        file = os.path.abspath(file) if file else main_file
        values["WORK"] += _command.ask("work", {"file": file, "text": text_of(file), "line": line})[
            0
        ]
    settings = Settings(values)
    settings.shares_only_named = True
    return settings
