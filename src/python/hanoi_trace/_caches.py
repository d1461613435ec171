"""Watching the caches that were made before the recording started."""

from __future__ import annotations

import functools
import sys
import types
from typing import Any, Callable, Iterator

from _hanoi_trace.hooks import Hooks

from ._cells import Cells

CACHE = type(functools.lru_cache(maxsize=None)(len))


class EarlierCaches:
    """Puts a watcher in the place of each cache that the user's modules and classes hold."""

    def __init__(self, hooks: Hooks, cells: Cells, namespaces: list[dict[str, Any]]) -> None:
        self.hooks, self.cells, self.namespaces = hooks, cells, namespaces

    def watch(self) -> None:
        for value, replace in self.variables():
            if (watcher := self.watched(value)) is not value:
                replace(watcher)

    def watched(self, value: Any) -> Any:
        """Returns the value itself, unless it is a cache of one of the user's functions."""
        if type(value) is not CACHE:
            return value
        watcher = self.hooks.watched(value, value.__wrapped__)
        return value if watcher is value else functools.update_wrapper(watcher, value)

    def restore(self) -> None:
        for value, replace in self.variables():
            watcher, cache = self.hooks.caches.get(id(value), (None, None))
            if watcher is not cache:
                if not hasattr(cache, "__wrapped__"):
                    functools.update_wrapper(cache, watcher.__wrapped__)
                replace(cache)

    def variables(self) -> Iterator[tuple[Any, Callable[[Any], None]]]:
        """Gives each one's value, and a way to replace that."""
        for namespace in [*self.namespaces, *self.own_modules()]:
            for name, value in list(namespace.items()):
                yield value, functools.partial(namespace.__setitem__, name)
                if type(value) is type and value.__module__ == namespace.get("__name__"):
                    for field, member in list(vars(value).items()):
                        yield member, functools.partial(setattr, value, field)

    def own_modules(self) -> Iterator[dict[str, Any]]:
        for module in list(sys.modules.values()):
            file = vars(module).get("__file__") if type(module) is types.ModuleType else None
            if isinstance(file, str) and self.cells.is_the_users(file):
                yield vars(module)
