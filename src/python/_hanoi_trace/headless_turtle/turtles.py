"""A turtle, and the shapes that it draws."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from ..canvas import CANVAS
from . import colors
from .pen import FIRST_SETTINGS, NavigatorWithPen
from .screen import SCREEN, TurtleScreen
from .stubs import accepted, left_out
from .vector import Vec2D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PIXELS_PER_POINT = 96 / 72
NUMBERS = count()


class RawTurtle(NavigatorWithPen):
    __slots__ = (
        *("_number", "_has_drawn", "_fill", "_shapes_before_fill", "_poly", "_is_in_poly"),
        *("__dict__", "__weakref__"),
    )
    screen = SCREEN

    def __init__(
        self,
        canvas: object = None,
        shape: str = "classic",
        undobuffersize: int = 1000,
        visible: bool = True,
    ) -> None:
        super().__init__()
        self._number, self._shape_name, self._has_drawn = next(NUMBERS), "classic", False
        self._poly: list[Vec2D] = []
        self._is_in_poly = False
        SCREEN.all_turtles.append(self)
        self._start_afresh(is_shown=visible)
        RawTurtle.shape(self, shape)

    def _show(self) -> None:
        heading = round(math.degrees(math.atan2(self._direction[1], self._direction[0])), 9) % 360
        is_shown = self._settings["shown"] and self._shape_name != "blank"
        CANVAS.place_turtle(self._number, self._place, heading, is_shown)

    def _draw(self, kind: str, points: list[Vec2D], color: str, details: str) -> None:
        self._has_drawn = True
        CANVAS.draw(kind, points, colors.as_hex(color), details)

    def _follow(self, path: list[Vec2D]) -> None:
        if self._settings["pendown"] and path:
            width = f'"width":{float(self._settings["pensize"]) * SCREEN.pixel}'
            self._draw("line", [self._place, *path], self._settings["pencolor"], width)
        self._move_along(path)

    def _move_along(self, path: list[Vec2D]) -> None:
        if self._fill is not None:
            self._fill += path
        if self._is_in_poly:
            self._poly += path
        self._place = path[-1] if path else self._place
        self._show()

    def reset(self) -> None:
        self._start_afresh(is_shown=True)
        self._show()

    def _start_afresh(self, is_shown: bool) -> None:
        self._erase("reset")
        self._start_at_home(SCREEN.mode_name)
        self._settings = {**FIRST_SETTINGS, "shown": is_shown}

    def clear(self) -> None:
        self._erase("clear")

    def _erase(self, name: str) -> None:
        self._fill: list[Vec2D] | None = None
        if self._has_drawn and CANVAS.shapes:
            CANVAS.leave_out(name)

    def teleport(self, x: Any = None, y: Any = None, *, fill_gap: bool = False) -> None:
        starts_a_new_fill = self.filling() and not fill_gap
        if starts_a_new_fill:
            self.end_fill()
        self._place = Vec2D(self._place[0] if x is None else x, self._place[1] if y is None else y)
        self._show()
        if starts_a_new_fill:
            self.begin_fill()

    def dot(self, size: Any = None, *color: Any) -> None:
        if not color and isinstance(size, (str, tuple)):
            size, color = None, (size,)
        width = self._settings["pensize"]
        diameter = float(size or width + max(width, 4)) * SCREEN.pixel
        name = colors.from_arguments(color or [self._settings["pencolor"]], SCREEN.full_color)
        self._draw("dot", [self._place], name, f'"diameter":{diameter}')
        # Python's dot is a step of no length, which counts as a corner and makes floats of x and y.
        self._move_along([self._place + self._direction * 0])

    def write(
        self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8)
    ) -> None:
        import json

        words = font.split() if isinstance(font, str) else font
        # Tk takes a negative size for a number of pixels.
        points = next((int(it) for it in words if str(it).lstrip("-").isdecimal()), 8)
        size = (points * PIXELS_PER_POINT if points > 0 else -points) * SCREEN.pixel
        side = {"left": "left", "center": "center", "right": "right"}[align.lower()]
        details = f'"text":{json.dumps(str(arg))},"size":{size},"align":"{side}"'
        self._draw("text", [self._place], self._settings["pencolor"], details)
        if move:
            CANVAS.leave_out("write(move=True)")

    def filling(self) -> bool:
        return self._fill is not None

    def begin_fill(self) -> None:
        if self._fill is None:
            self._shapes_before_fill = CANVAS.shapes
        self._fill = [self._place]

    def end_fill(self) -> None:
        """The fill goes under all that was drawn since it began."""
        corners, self._fill = self._fill or [], None
        if len(corners) > 2:
            under = max(0, CANVAS.shapes - self._shapes_before_fill)
            self._draw("fill", corners, self._settings["fillcolor"], f'"under":{under}')

    @contextmanager
    def fill(self) -> Iterator[None]:
        self.begin_fill()
        try:
            yield
        finally:
            self.end_fill()

    def begin_poly(self) -> None:
        self._poly, self._is_in_poly = [self._place], True

    def end_poly(self) -> None:
        self._is_in_poly = False

    def get_poly(self) -> tuple[Vec2D, ...] | None:
        return tuple(self._poly) or None

    @contextmanager
    def poly(self) -> Iterator[None]:
        self.begin_poly()
        try:
            yield
        finally:
            self.end_poly()

    def clone(self) -> RawTurtle:
        import copy

        twin = copy.deepcopy(self, {id(SCREEN): SCREEN})
        twin._number = next(NUMBERS)
        SCREEN.all_turtles.append(twin)
        twin._show()
        return twin

    def getscreen(self) -> TurtleScreen:
        return SCREEN

    def getturtle(self) -> RawTurtle:
        return self

    def undobufferentries(self) -> int:
        CANVAS.leave_out("undo")
        return 0

    getpen = getturtle
    setundobuffer = clearstamp = clearstamps = accepted
    stamp = left_out("stamp")
    undo = left_out("undo")
    onclick = left_out("onclick")
    onrelease = left_out("onrelease")
    ondrag = left_out("ondrag")


class Turtle(RawTurtle):
    def __init__(
        self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True
    ) -> None:
        super().__init__(SCREEN, shape, undobuffersize, visible)
