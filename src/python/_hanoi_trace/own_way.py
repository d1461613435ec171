"""Running a test inside a submission that is started as its student starts it.

The program runs from its first line, main part and all. When it first calls the tested function,
everything that the function needs has been set up, and the test runs in place of that call.
"""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
import threading
import types

from .loading import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn


def run_in_main(
    program: types.CodeType, plan: Plan, variables: dict[str, Any], test: Callable[[], None]
) -> NoReturn:
    """If the program fails before it gets to the test, no failure is logged."""
    tested = {name.lstrip(".") for name in plan.traced}

    def run_the_test() -> NoReturn:
        threading.settrace(None)
        sys.settrace(None)
        for name in plan.demonstration_data():
            variables.pop(name, None)
        exit_after(test)

    def watch(frame: types.FrameType, _event: str, _: object) -> None:
        if frame.f_code.co_name in tested and frame.f_globals is variables:
            sys.call_tracing(run_the_test, ())

    variables["__name__"] = "__main__"
    threading.settrace(watch)
    sys.settrace(watch)
    try:
        exec(program, variables)
    except SystemExit as request:
        if request.code:
            os._exit(1)
    except BaseException:
        os._exit(1)
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    run_the_test()


def exit_after(test: Callable[[], None]) -> NoReturn:
    """Ends the process as Python would, but without a return to the program's own frames."""
    has_failed = False
    try:
        test()
    except SystemExit as request:
        has_failed = bool(request.code)
    except BaseException as error:
        sys.last_value, has_failed = error, True
    with contextlib.suppress(Exception):  # The program may have closed or replaced it.
        sys.stdout.flush()
    atexit._run_exitfuncs()
    os._exit(int(has_failed))
