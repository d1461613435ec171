"""What a trace function cannot see: output, cache hits, and the recursion limit."""

from __future__ import annotations

import functools
import io
import sys
import types

from .threads import TracedProcess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Hooks:
    """Replaces some of Python's own objects, and can put them back."""

    def __init__(self, run: TracedProcess) -> None:
        self.run = run
        self.replaced: list[tuple[object, str, object, object]] = []
        # Each cache with what stands in its place, by the address of that.
        self.caches: dict[int, tuple[Any, Any]] = {}

    def install(self, **streams: object) -> None:
        run = self.run
        self.replace(sys, **streams)
        self.replace(sys, getrecursionlimit=run.limit.get, setrecursionlimit=run.limit.set)
        run.limit.set(run.limit.value)
        self.make_cache = vars(functools)["_lru_cache_wrapper"]
        self.replace(functools, _lru_cache_wrapper=self.new_cache)

    def new_cache(self, inner: Any, *options: object) -> Any:
        return self.watched(self.make_cache(inner, *options), inner)

    def watched(self, cache: Any, inner: Any) -> Any:
        watcher = watched_cache(self.run, cache, inner)
        self.caches[id(watcher)] = watcher, cache
        return watcher

    def replace(self, owner: object, **replacements: object) -> None:
        for name, replacement in replacements.items():
            self.replaced.append((owner, name, getattr(owner, name), replacement))
            setattr(owner, name, replacement)

    def remove(self) -> None:
        """What the program has replaced in its turn stays as the program left it."""
        for owner, name, original, replacement in self.replaced:
            if getattr(owner, name, None) is replacement:
                setattr(owner, name, original)
        self.run.limit.has_spare_room = False
        self.run.limit.set_real(self.run.limit.value)


class Output(io.FileIO):
    """Standard output, which tells the log the line that prints."""

    def __init__(self, run: TracedProcess) -> None:
        super().__init__(1, "w", closefd=False)
        self.name, self.run = "<stdout>", run

    def write(self, data: Any) -> int:
        tracer = self.run.tracer()
        if tracer is not None:
            tracer.before_output()
        written = super().write(data)
        if not self.run.settings.only_counts:
            self.run.log.measure_output()
        return written


def text_stream(raw: Output) -> io.TextIOWrapper[Any]:
    stream = io.TextIOWrapper(raw, "utf-8", sys.stdout.errors, "\n", write_through=True)
    vars(stream)["mode"] = "w"
    return stream


def watched_cache(run: TracedProcess, cache: Any, inner: Any) -> Any:
    """A cache hit makes no frame. It shows as a call of the cache in which no function starts."""
    function = run.functions.of(inner.__code__) if type(inner) is types.FunctionType else None
    if function is None:
        return cache

    def watched(*arguments: Any, **named: Any) -> Any:
        tracer = run.tracer()
        if tracer is None or run.log.is_closed:
            return cache(*arguments, **named)
        starts = function.starts
        tracer.overhead += 1
        try:
            result = cache(*arguments, **named)
        finally:
            tracer.overhead -= 1
        if function.starts == starts:
            run.functions.modules[id(inner.__globals__)] = inner.__globals__
            tracer.answer_from_cache(function, function.bind(inner, arguments, named), result)
        return result

    vars(watched).update(cache_info=cache.cache_info, cache_clear=cache.cache_clear)
    return watched
