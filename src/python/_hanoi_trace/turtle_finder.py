"""Making `import turtle` give our own module, which needs no window."""

from __future__ import annotations

import sys
import types

from .kinds import STANDARD_LIBRARY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class TurtleFinder:
    """It is also the module's loader."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "turtle":
            return None
        from importlib.machinery import ModuleSpec, PathFinder

        # A course's own turtle.py hides ours, as it hides Python's.
        found = PathFinder.find_spec(name)
        if found and found.origin and found.origin != f"{STANDARD_LIBRARY}turtle.py":
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> types.ModuleType:
        from .headless_turtle.module import TURTLE

        return TURTLE

    def exec_module(self, _: types.ModuleType) -> None:
        pass

    def install(self) -> bool:
        """Says whether it was missing."""
        is_missing = self not in sys.meta_path
        if is_missing:
            sys.meta_path.insert(0, self)
        return is_missing


FINDER = TurtleFinder()
