"""Traces a recursive function in this process, as in a notebook.

>>> run = trace(fib, 5)  # doctest: +SKIP
>>> run.save("tree.png")  # doctest: +SKIP

In IPython, `%load_ext hanoi_trace` adds the magics `%trace` and `%%trace`.
"""

from __future__ import annotations

from types import FunctionType
from typing import TYPE_CHECKING, Any, Callable, TypeVar

from _hanoi_trace.turtle_finder import FINDER

from ._command import Error
from ._options import Options
from ._recorder import last_run, record
from ._run import Run
from ._tracebacks import drop_our_frames

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

__all__ = ["Error", "Run", "last_run", "trace"]

Result = TypeVar("Result")


def trace(function: Callable[..., Result], /, *arguments: Any, **named: Any) -> Run[Result]:
    """Calls the function once with these arguments, and records the calls that it makes.

    An exception reaches the caller as usual. A notebook then shows the run up to that point,
    and `last_run()` gives it.
    """
    __tracebackhide__ = True
    try:
        if not callable(function) or not arguments and not named and _needs_arguments(function):
            raise TypeError("give the function and then its arguments, as in trace(fib, 5)")
        return record(Options(), function, arguments, named)
    except BaseException as error:
        drop_our_frames(error)
        raise


def _needs_arguments(function: object) -> bool:
    """As when `trace` is used as a decorator."""
    if not isinstance(function, FunctionType):
        return False
    return function.__code__.co_argcount > len(function.__defaults__ or ())


def load_ipython_extension(shell: InteractiveShell) -> None:
    from ._magics import TraceMagics

    shell.register_magics(TraceMagics)
    # The cells that import `turtle` and make a turtle come before the one that is traced.
    FINDER.install()
