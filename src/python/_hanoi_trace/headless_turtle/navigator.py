"""Where a turtle is, and which way it faces."""

from __future__ import annotations

import math

from .vector import Vec2D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Navigator:
    """Every move ends in `_follow`, and every turn in `_show`, which a subclass draws."""

    __slots__ = ("_place", "_direction", "_full_turn", "_is_a_compass")

    def __init__(self) -> None:
        self._full_turn = 360.0

    def _start_at_home(self, mode: str) -> None:
        # In Logo, heading 0 is north, and headings grow clockwise.
        self._is_a_compass = mode == "logo"
        self._place = Vec2D(0.0, 0.0)
        self._direction = Vec2D(0.0, 1.0) if self._is_a_compass else Vec2D(1.0, 0.0)

    def _follow(self, path: list[Vec2D]) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _turn(self, angle: float) -> None:
        self._direction = self._direction.rotate(angle * (360 / self._full_turn))

    def _heading_of(self, direction: Vec2D) -> float:
        degrees = round(math.degrees(math.atan2(direction[1], direction[0])), 10) % 360.0
        angle = degrees / (360 / self._full_turn)
        return (self._full_turn / 4.0 - angle if self._is_a_compass else angle) % self._full_turn

    def _way_to(self, x: Any, y: float | None) -> Vec2D:
        return (x._place if isinstance(x, Navigator) else point(x, y)) - self._place

    def forward(self, distance: float) -> None:
        self._follow([self._place + self._direction * distance])

    def back(self, distance: float) -> None:
        self._follow([self._place + self._direction * -distance])

    def goto(self, x: Any, y: float | None = None) -> None:
        self._follow([point(x, y)])

    def setx(self, x: float) -> None:
        self._follow([Vec2D(x, self._place[1])])

    def sety(self, y: float) -> None:
        self._follow([Vec2D(self._place[0], y)])

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def left(self, angle: float) -> None:
        self._turn(angle)
        self._show()

    def right(self, angle: float) -> None:
        self._turn(-angle)
        self._show()

    def setheading(self, to_angle: float) -> None:
        """Turns the shorter way."""
        angle, half = to_angle - self.heading(), self._full_turn / 2.0
        self._turn(((-angle if self._is_a_compass else angle) + half) % self._full_turn - half)
        self._show()

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """It is a regular polygon, with more sides the larger it is."""
        if extent is None:
            extent = self._full_turn
        if steps is None:
            sides_of_the_whole = min(11 + abs(radius) / 6.0, 59.0)
            steps = 1 + int(sides_of_the_whole * (abs(extent) / self._full_turn))
        corner = extent / steps
        side = 2.0 * abs(radius) * math.sin(math.radians(corner / 2) * (360 / self._full_turn))
        if radius < 0:
            corner = -corner
        path = [self._place]
        self._turn(corner / 2)
        for _ in range(steps):
            path.append(path[-1] + self._direction * side)
            self._turn(corner)
        self._turn(-corner / 2)
        self._follow(path[1:])

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._full_turn = fullcircle

    def radians(self) -> None:
        self._full_turn = math.tau

    def position(self) -> Vec2D:
        return self._place

    def xcor(self) -> Any:
        return self._place[0]

    def ycor(self) -> Any:
        return self._place[1]

    def heading(self) -> float:
        return self._heading_of(self._direction)

    def towards(self, x: Any, y: float | None = None) -> float:
        return self._heading_of(self._way_to(x, y))

    def distance(self, x: Any, y: float | None = None) -> float:
        return abs(self._way_to(x, y))

    fd = forward
    bk = backward = back
    setpos = setposition = goto
    lt = left
    rt = right
    seth = setheading
    pos = position


def point(x: Any, y: float | None) -> Vec2D:
    return Vec2D(*x) if y is None else Vec2D(x, y)
