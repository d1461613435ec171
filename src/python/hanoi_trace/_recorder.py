"""Recording one call in this process, and leaving the process as it was."""

from __future__ import annotations

import inspect
import mmap
import os
import sys
import threading
from contextlib import ExitStack
from itertools import chain
from typing import Any, Callable

from _hanoi_trace import kinds, threads
from _hanoi_trace.functions import Functions
from _hanoi_trace.hooks import Hooks
from _hanoi_trace.launch import end_lost_calls, log_failure
from _hanoi_trace.settings import NAMES, Settings

from . import _command
from ._caches import EarlierCaches
from ._cells import Cells, display, shell
from ._memory import MemoryLog, Output
from ._options import Options
from ._recording import Recording
from ._run import Run
from ._turtle import drawing_to
from ._versions import current_text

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
    namespaces: list[dict[str, Any]] | None = None,
) -> Run[Any]:
    """--work names lines of `main_file`. By default that and the globals are the function's."""
    global latest
    own = inspect.unwrap(function)
    cells = Cells(file_of(function) if main_file is None else main_file)
    recorder = Recorder(options, cells, namespaces or [getattr(own, "__globals__", {})])
    try:
        value = recorder.call(function, arguments, named or {})
    except BaseException as error:
        latest = Run(None, recorder.recording(error), options)
        if shell() and recorder.has_calls():
            display(latest)
        raise
    latest = Run(value, recorder.recording(None), options)
    return latest


def file_of(function: Any) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return str(code.co_filename) if code else ""


class Recorder:
    def __init__(self, options: Options, cells: Cells, namespaces: list[dict[str, Any]]) -> None:
        self.options, self.cells = options, cells
        settings = settings_for(options, cells.main_file)
        self.log = MemoryLog(settings)
        self.log.on_stop = self.stop_tracing
        self.run = threads.TracedProcess(settings, Functions(self.log, cells, settings))
        self.hooks, self.output = Hooks(self.run), Output(self.run, sys.stdout)
        self.caches = EarlierCaches(self.hooks, cells, namespaces)

    def call(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        trace, trace_for_threads = sys.gettrace(), vars(threading)["_trace_hook"]
        self.run.outermost = sys._getframe()
        self.log.write(0, "start")
        drawing = ExitStack()
        try:
            namespaces = chain(self.caches.namespaces, self.caches.own_modules())
            drawing.enter_context(drawing_to(self.log, namespaces))
            self.hooks.install(stdout=self.output)
            self.caches.watch()
            function = self.caches.watched(function)
            threading.settrace(self.run.start_thread)
            sys.settrace(self.run.start_thread)
            return function(*arguments, **named)
        finally:
            sys.settrace(None)
            self.log.is_closed = True
            threading.settrace(trace_for_threads)
            self.hooks.remove()
            self.caches.restore()
            drawing.close()
            self.run.outermost = None
            sys.settrace(trace)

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
            if self.log.limit is None:
                end_lost_calls(self.run, error)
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
            "notes": self.cells.notes(),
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
        values["WORK"] += _command.ask(
            "work", {"file": file, "text": current_text(file), "line": line}
        )[0]
    if options.asks_for_lines():
        root = [*options.values_of("--root")[-1:], "0"][0].replace(",", "").replace("_", "")
        number = root if root.isdecimal() else "-1"
        values["LINES"] = f"{_command.about()['most_lines']} {number}"
    settings = Settings(values)
    settings.shares_only_named = True
    return settings
