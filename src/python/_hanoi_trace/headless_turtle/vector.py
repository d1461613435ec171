"""The type of a turtle's position."""

from __future__ import annotations

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Vec2D(tuple):  # type: ignore[type-arg]
    def __new__(cls, x: float, y: float) -> Vec2D:
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> tuple[float, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"

    def __add__(self, other: Any) -> Vec2D:
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> Vec2D:
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __neg__(self) -> Vec2D:
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __mul__(self, other: Any) -> Any:
        """With another vector, this is the dot product."""
        x, y = self
        return (
            x * other[0] + y * other[1] if isinstance(other, Vec2D) else Vec2D(x * other, y * other)
        )

    def __rmul__(self, factor: Any) -> Any:
        return self * factor if isinstance(factor, (int, float)) else NotImplemented

    def rotate(self, angle: float) -> Vec2D:
        """The angle is in degrees, anticlockwise."""
        x, y = self
        cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return Vec2D(x * cosine - y * sine, y * cosine + x * sine)
