"""Giving a traced call our turtle, even if the real one was imported before."""

from __future__ import annotations

import sys
import types
from contextlib import contextmanager
from typing import Any, Iterable, Iterator

from _hanoi_trace.canvas import CANVAS
from _hanoi_trace.kinds import STANDARD_LIBRARY
from _hanoi_trace.log import Log
from _hanoi_trace.turtle_finder import FINDER


@contextmanager
def drawing_to(log: Log, namespaces: Iterable[dict[str, Any]]) -> Iterator[None]:
    was_missing = FINDER.install()
    CANVAS.start(log, only_counts=False)
    replaced = replace_real_turtle(namespaces)
    try:
        yield
    finally:
        for namespace, name, real, ours in replaced:
            if namespace.get(name) is ours:
                namespace[name] = real
        CANVAS.log = None
        if was_missing:
            sys.meta_path.remove(FINDER)


def replace_real_turtle(
    namespaces: Iterable[dict[str, Any]],
) -> list[tuple[dict[str, Any], str, object, object]]:
    """Gives each variable that held the real module or a part of it, with its old and new value."""
    real = sys.modules.get("turtle")
    if not isinstance(real, types.ModuleType) or real.__file__ != f"{STANDARD_LIBRARY}turtle.py":
        return []
    from _hanoi_trace.headless_turtle.module import TURTLE

    ours = {id(value): vars(TURTLE).get(name) for name, value in vars(real).items()}
    ours = {**{key: it for key, it in ours.items() if callable(it)}, id(real): TURTLE}
    replaced = []
    for namespace in [sys.modules, *namespaces]:
        for name, value in list(namespace.items()):
            if id(value) in ours:
                namespace[name] = ours[id(value)]
                replaced.append((namespace, name, value, ours[id(value)]))
            elif issubclass(type(value), real.RawTurtle):
                CANVAS.note(f"{name} has a window of its own, so what it draws is not shown")
    return replaced
