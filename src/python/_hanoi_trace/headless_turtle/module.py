"""The module that a program imports. Its functions are those of the screen and of one turtle."""

from __future__ import annotations

import types

from .colors import TurtleGraphicsError
from .screen import SCREEN, TurtleScreen
from .stubs import accepted
from .turtles import RawTurtle, Turtle
from .vector import Vec2D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

unnamed_turtle: Turtle | None = None


class Terminator(Exception):
    """A real turtle raises this once its window is closed."""


class Shape:
    """The look of a turtle, which is always drawn as an arrowhead here."""

    __init__ = addcomponent = accepted


def of_the_unnamed_turtle(name: str) -> Callable[..., Any]:
    """That turtle appears only when it is first used."""

    def function(*arguments: Any, **named: Any) -> Any:
        global unnamed_turtle
        if unnamed_turtle not in SCREEN.all_turtles:
            unnamed_turtle = Turtle()
        return getattr(unnamed_turtle, name)(*arguments, **named)

    function.__name__ = function.__qualname__ = name
    return function


def methods_of(kind: type) -> list[str]:
    return [name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name))]


def make_module() -> types.ModuleType:
    names: dict[str, Any] = {name: getattr(SCREEN, name) for name in methods_of(TurtleScreen)}
    names.update((name, of_the_unnamed_turtle(name)) for name in methods_of(Turtle))
    for kind in (Turtle, TurtleScreen, Shape, Vec2D, Terminator, TurtleGraphicsError):
        kind.__module__ = "turtle"
        names[kind.__name__] = kind
    names.update(Screen=lambda: SCREEN, done=accepted)
    names.update(Pen=Turtle, RawTurtle=RawTurtle, RawPen=RawTurtle)
    module = types.ModuleType("turtle")
    vars(module).update(names, __all__=[*names], __file__=__file__, _Screen=TurtleScreen)
    return module


TURTLE = make_module()
