"""Tracing a whole process, from its start to its exit."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os
import sys
import threading
import types

from .canvas import CANVAS
from .doubts import doubt_about, doubt_at
from .files import ProgramFiles, is_ours
from .functions import Functions
from .hooks import Hooks, Output, text_stream
from .labels import describe_exception
from .log import FileLog, one_line
from .settings import take_from_environment
from .threads import TracedProcess
from .turtle_finder import FINDER

if sys.platform == "linux":
    import resource

OTHER_PROCESSES = "Calls in other processes are not shown"
# Watching a cache takes native stack, which a deep recursion must not run out of.
STACK_FACTOR = 4


def trace_the_coming_program(loaded_by_python: set[str]) -> None:
    """Python is about to run the file that `sys.argv` names."""
    others = os.environ.pop("PYTHONPATH").partition(os.pathsep)[2]
    if others:
        os.environ["PYTHONPATH"] = others
    run = start(loaded_by_python)
    run.awaits_program = True
    CANVAS.start(run.log, run.settings.only_counts)
    threading.settrace(run.start_thread)
    sys.settrace(run.start_thread)


def start(loaded_by_python: set[str]) -> TracedProcess:
    """Sets up all but the trace functions."""
    settings, files = take_from_environment(), ProgramFiles(sys.argv[0])
    run = TracedProcess(settings, Functions(FileLog(settings), files, settings))
    run.log.write(0, "start")
    forget_our_imports(files.folder, loaded_by_python)
    gc.freeze()  # The collector need not visit our objects, at the exit least of all.
    enlarge_stack()
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)  # Ctrl-C freezes the stack, as a timeout does.
    FINDER.install()
    hooks = Hooks(run)
    if not run.settings.is_off:
        stream = text_stream(Output(run))
        hooks.install(stdout=stream, __stdout__=stream)
    hooks.replace(sys, excepthook=print_exception)
    atexit.register(finish, run, hooks)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            after_in_child=lambda: leave_the_log(run),
            after_in_parent=lambda: run.note_missing_calls(OTHER_PROCESSES),
        )
    return run


def forget_our_imports(folder: str, loaded_by_python: set[str]) -> None:
    """A file beside the program hides a library module, unless Python had loaded that one."""
    for name in sys.modules.keys() - set(sys.builtin_module_names) - loaded_by_python:
        path = os.path.join(folder, name.partition(".")[0])
        if os.path.isfile(f"{path}.py") or os.path.isfile(os.path.join(path, "__init__.py")):
            del sys.modules[name]


def enlarge_stack() -> None:
    if sys.platform == "linux":
        size, most = resource.getrlimit(resource.RLIMIT_STACK)
        if size > 0 and most == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_STACK, (STACK_FACTOR * size, most))


def leave_the_log(run: TracedProcess) -> None:
    run.log.is_closed = True
    threading.settrace(None)
    sys.settrace(None)


def print_exception(
    kind: type[BaseException], error: BaseException, _: types.TracebackType | None
) -> None:
    """As Python would, but without our frames."""
    if issubclass(kind, RecursionError):
        return  # The trace tells it better than a thousand lines of traceback.
    traceback = None
    for entry in reversed(entries_of(error)):
        traceback = types.TracebackType(traceback, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    sys.__excepthook__(kind, error.with_traceback(traceback), traceback)


def entries_of(error: BaseException) -> list[types.TracebackType]:
    """The traceback, outermost first, without our own frames."""
    entries, entry = [], error.__traceback__
    while entry is not None:
        if not is_ours(entry.tb_frame):
            entries.append(entry)
        entry = entry.tb_next
    return entries


def finish(run: TracedProcess, hooks: Hooks) -> None:
    error = getattr(sys, "last_value", None)  # Python keeps the exception that nothing caught.
    run.finish(has_all_calls=end_lost_calls(run, error))
    if any(name.startswith("multiprocessing.popen_") for name in list(sys.modules)):
        run.note_missing_calls(OTHER_PROCESSES)
    if isinstance(error, SyntaxError) and not run.tracers:
        refuse(run, error.lineno or 1, f"{type(error).__name__}: {error.msg}")
    elif error is not None:
        log_failure(run, error)
    run.log.is_closed = True
    hooks.remove()


def end_lost_calls(run: TracedProcess, error: BaseException | None) -> bool:
    """Python 3.12 and 3.13 limit recursion in C too, which stops the tracer with the program."""
    if not isinstance(error, RecursionError) or not run.tracers:
        return False
    lines = {id(entry.tb_frame): entry.tb_lineno for entry in entries_of(error)}
    return run.tracers[0].end_lost_calls(error, lines)


def refuse(run: TracedProcess, line: int, problem: str) -> None:
    run.log.write(0, f"refuse\t{one_line(problem)}\t{line}")


def log_failure(run: TracedProcess, error: BaseException) -> None:
    run.log.write(0, f"fail\t{describe_exception(error)}\t{failing_line(run, error)}")
    doubt, entries = doubt_about(error), entries_of(error)
    if doubt is None and entries and run.suspects:
        doubt = doubt_at(entries[-1], error, run.suspects)
    if doubt is not None:
        run.log.write(0, f"doubt\t{one_line(doubt)}")


def failing_line(run: TracedProcess, error: BaseException) -> int:
    codes = [(entry.tb_frame.f_code, entry.tb_lineno) for entry in entries_of(error)]
    lines = [line for code, line in codes if run.functions.known.get(id(code))]
    lines = lines or [
        line for code, line in codes if code.co_filename == run.functions.files.main_file
    ]
    if isinstance(error, RecursionError):  # Its last frame never started.
        lines = lines[:-1] or lines
    return lines[-1] if lines else 0
