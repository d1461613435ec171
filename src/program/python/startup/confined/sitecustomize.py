"""Python imports this as a submission starts.

It makes `multiprocessing` work in the sandbox, which has no shared memory and no sockets.
"""

from __future__ import annotations

import os
import sys

from _hanoi_trace_package import join_package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any


class Adapter:
    """Waits for the import, since few programs need the package and it is slow to load."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "multiprocessing":
            return None
        from importlib.util import find_spec

        sys.meta_path.remove(self)
        spec: Any = find_spec(name)
        load = spec.loader.exec_module

        def load_and_adapt(module: ModuleType) -> None:
            load(module)
            if "multiprocessing.context" in sys.modules:  # A student's own file may have the name.
                __import__("_hanoi_trace_locks").adapt_multiprocessing()
                __import__("_hanoi_trace_children").adapt_multiprocessing()

        spec.loader.exec_module = load_and_adapt
        return spec  # type: ignore[no-any-return]


if "HANOI_TRACE_CONFINED" in os.environ:
    sys.meta_path.insert(0, Adapter())
join_package(os.environ.get("HANOI_TRACE_HOME", os.getcwd()))
