"""Methods that draw nothing here."""

from __future__ import annotations

from ..canvas import CANVAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def accepted(*_: object, **__: object) -> None:
    """For what concerns only the window, or the look of the turtle itself."""


def left_out(name: str) -> Callable[..., None]:
    def method(*_: object, **__: object) -> None:
        CANVAS.leave_out(name)

    return method


class Window:
    """Stands for an object of Tk's, whose every method does nothing."""

    def __getattr__(self, name: str) -> Callable[..., Window]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *_, **__: self
